"""Whose statements they are: the author's, another speaker's, or the analyst's own."""

from collections import Counter

from argmine.document.model import Connector, Entries, Statement
from argmine.document.traversal import bearing_on

ANALYST = "analyst"


def is_analysts(statement: Statement) -> bool:
    return statement.speaker.strip().casefold() == ANALYST


def speakers(graph: Entries) -> list[str]:
    """The speakers that a graph names, the most frequent first."""
    counts = Counter(each.speaker for each in graph.statements.values() if each.speaker)
    return [speaker for speaker, _ in counts.most_common()]


def critique_in(graph: Entries) -> set[str]:
    """The analyst's statements, the stances that come from questions, and the links that need them.

    A connector does not need its lever statement: it is the author's argument without it too.
    """
    found = {id for id, statement in graph.statements.items() if is_analysts(statement)}
    pending = [*found, *(id for id, stance in graph.stances.items() if stance.question)]
    for id, link in graph.links.items():
        reasons = (link.premise, *link.joint_with) if isinstance(link, Connector) else link.inputs
        if not found.isdisjoint(reasons):
            pending.append(id)
    bearing, gone = bearing_on(graph) if pending else {}, set()
    while pending:
        if (id := pending.pop()) not in gone:
            gone.add(id)
            pending += bearing.get(id, ())
    return gone
