"""A debate's claims as ordinary statements. In AIF, a claim that several make is one node."""

from collections.abc import Iterable
from dataclasses import replace

from argmine.document.checks.graph import identity
from argmine.document.ids import renamed
from argmine.document.joining import instances_of, starting_points
from argmine.document.model import Connector, Graph, Statement
from argmine.document.spans import pointing_at
from argmine.document.traversal import bearing_on
from argmine.exporting.one_text import plain_ids, with_graph
from argmine.exporting.output import Subject
from argmine.reasoning.ratings import instance_ratings
from argmine.text.quotes import united


def merged(debate: Subject, subject: Subject) -> Subject:
    """`subject` is the debate as one document. The result has no instances, as no such file may."""
    graph, names = subject.graph, plain_ids(debate.graph)
    ratings = instance_ratings(graph, subject.options.evidence)
    statements = {
        id: _claim(subject, id, ratings.get(id, ())) if each.instances else each
        for id, each in graph.statements.items()
    }
    gone = _without_effect(graph)
    connectors = {id: each for id, each in graph.connectors.items() if id not in gone}
    stances = {
        id: each
        for id, each in graph.stances.items()
        if id not in gone and id not in graph.issue_of
    }
    # In one document, what has reasons stands only through them. So an assertion becomes a reason.
    concluded = {each.conclusion for each in connectors.values()}
    for id, (asserted, *_) in starting_points(debate.graph).items():
        if names[id] in concluded:
            premise, note = f"{names[id]}-asserted", f"{asserted} stands by itself in its document."
            statements[premise] = replace(graph.unmerged.statements[names[asserted]], note=note)
            connectors[f"{premise}-step"] = Connector(names[id], premise)
    used = {id for link in (*connectors.values(), *stances.values()) for id in link.mentions}
    used.update(id for issue in graph.issues.values() for id in issue.positions)
    plain = Graph(
        {id: s if id in used else replace(s, reconstructed=False) for id, s in statements.items()},
        connectors,
        stances,
        graph.main_claims,
        {id: renamed(line, dict.fromkeys(gone, "")) for id, line in graph.lines.items()},
        issues=graph.issues,
    )
    candidates = tuple(renamed(each, graph.claim_of) for each in subject.document.candidates)
    types = {id: each for id, each in subject.types.items() if id in connectors}
    document = replace(subject.document, candidates=candidates)
    return with_graph(replace(subject, types=types), document, plain)


def _claim(subject: Subject, id: str, best_first: Iterable[str]) -> Statement:
    """It has the spans of all its instances, their wordings as notes, and the best rating."""
    claim, instances = subject.graph.statements[id], instances_of(subject.graph, id)
    best = instances[next(iter(best_first), next(iter(instances)))]
    wordings = (f"{each.speaker}: {each.text}" for each in instances.values())
    claim = replace(
        claim,
        instances=(),
        speaker=", ".join(dict.fromkeys(each.speaker for each in instances.values())),
        origin=best.origin,
        strength=best.strength,
        evidence=best.evidence,
        note=" ".join(filter(None, [claim.note, *wordings])),
    )
    span = united(part for each in instances.values() for part in each.at)
    return pointing_at(subject.document.text or "", claim, span)


def _without_effect(graph: Graph) -> set[str]:
    """The connectors that support their own input or repeat another, and what is aimed at them."""
    bearing = bearing_on(graph)
    first: dict[object, str] = {}
    # Of two equal steps, one that nobody undercuts is kept.
    pending = [
        id
        for id, each in sorted(graph.connectors.items(), key=lambda item: item[0] in bearing)
        if each.conclusion in each.inputs or first.setdefault(identity(each), id) != id
    ]
    gone = set()
    while pending:
        if (id := pending.pop()) not in gone:
            gone.add(id)
            pending += bearing.get(id, ())
    return gone
