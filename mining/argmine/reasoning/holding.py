"""What each document of a debate holds, by the verdicts that it has alone."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from argmine.document.joining import Conflicts
from argmine.document.model import Graph, key_of
from argmine.reasoning.evaluation import Evaluation

_Record = TypeVar("_Record")


def conflicts_in(graph: Graph) -> Conflicts:
    """For a joined graph. The options are the default ones, since an edit knows no others."""
    apart = _apart(graph)
    alone = Evaluation(apart)
    if not (apart.stances or apart.issues) or alone.refusal:
        return Conflicts(graph, set())
    return Conflicts(graph, {id for id, status in alone.statuses.items() if status == "defeated"})


def _apart(graph: Graph) -> Graph:
    """The documents as this reading has them, without all that relates them."""
    written = graph.unmerged
    # A reading may have put one of the debate's own statements into a document's link.
    statements = {
        id: replace(each, instances=()) if each.instances else each
        for id, each in written.statements.items()
    }
    stances = {id: each for id, each in written.stances.items() if id not in graph.issue_of}
    return Graph(
        statements,
        _brought(written.connectors),
        _brought(stances),
        issues=_brought(written.issues),
        judgements=_brought(written.judgements),
    )


def _brought(section: Mapping[str, _Record]) -> dict[str, _Record]:
    return {id: each for id, each in section.items() if key_of(id)}
