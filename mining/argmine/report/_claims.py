"""Who says what: a debate's claims and statements by its documents."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from argmine.document.joining import documents_of, instances_of
from argmine.document.model import Graph
from argmine.document.qualified import key_of
from argmine.document.traversal import bearing_on
from argmine.document.voices import is_analysts


class Act(NamedTuple):
    """What a document does about a claim, with which statement, and through which link."""

    verb: str
    statement: str
    link: str = ""


def by_voice(graph: Graph) -> dict[str | None, list[str]]:
    """The statements by their document's key, and last the analyst's under None."""
    groups: dict[str | None, list[str]] = defaultdict(list)
    for id, statement in graph.statements.items():
        groups[None if is_analysts(statement) else key_of(id)].append(id)
    return dict(sorted(groups.items(), key=lambda group: group[0] is None))


def claims_by_document(graph: Graph) -> dict[str, dict[str, list[Act]]]:
    """For each claim at stake in a debate, what each document does about it.

    The debate's own statements stand under the empty key.
    """
    bearing = bearing_on(graph)
    own_links = (link for id, link in graph.links.items() if not key_of(id))
    at_stake = [
        *graph.main_claims,
        *(id for issue in graph.issues.values() for id in issue.positions),
        *graph.claim_of.values(),
        *(_statement_at(graph, link.target) for link in own_links),
    ]
    table: dict[str, dict[str, list[Act]]] = {}
    for claim in dict.fromkeys(at_stake):
        if claim in graph.statements:
            table[claim] = {}
            for act in _acts(graph, bearing, claim):
                for key in documents_of(graph, act.statement) or ("",):
                    table[claim].setdefault(key, []).append(act)
    return table


def _statement_at(graph: Graph, target: str) -> str:
    """The statement that a link is about, if it aims at that, or at a link on it."""
    if stance := graph.stances.get(target):
        target = stance.target
    return graph.connectors[target].conclusion if target in graph.connectors else target


def _acts(graph: Graph, bearing: Mapping[str, Sequence[str]], claim: str) -> Iterator[Act]:
    """A document's own reasons for a claim that it makes, and its own undercuts, are left out."""
    instances = instances_of(graph, claim)
    for id, statement in instances.items():
        yield Act("reports it" if statement.speaker and key_of(id) else "states it", id)
    makers = set(map(key_of, instances))
    written = graph.unmerged
    for id in bearing.get(claim, ()):
        if connector := written.connectors.get(id):
            if key_of(connector.premise) not in makers:
                yield Act("supports it", connector.premise, id)
        elif id in graph.issue_of:
            yield Act("holds a rival position", written.stances[id].source, id)
        else:
            stance = written.stances[id]
            verb = "considers an objection" if key_of(id) else "objects"
            yield Act("explains it" if stance.type == "explains" else verb, stance.source, id)
        for undercut in bearing.get(id, ()):
            if not key_of(undercut):
                verb = "objects to a reason" if connector else "answers an objection"
                yield Act(verb, written.stances[undercut].source, undercut)
