"""What a debate comes to: its issues, its clashes, its common ground, and what falls in it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from argmine.debates.clashes import Citations, Clash, below, clashes
from argmine.document.joining import (
    as_written,
    brought_graphs,
    documents_of,
    instances_of,
    together,
)
from argmine.document.model import Document, Stance, key_of
from argmine.document.readings import changes_of
from argmine.explaining.cruxes import Crux, Cruxes, Hinges
from argmine.reasoning.arguments import Status
from argmine.reasoning.evaluation import Evaluation, IssueOutcome, positions_of


@dataclass(frozen=True)
class Holder:
    """Who makes a statement. `document` is empty for the file's own, `speaker` for the author."""

    statement: str
    document: str
    speaker: str


@dataclass(frozen=True)
class Held:
    """A claim or a position, and who holds it."""

    id: str
    status: Status
    holders: tuple[Holder, ...]


@dataclass(frozen=True)
class IssueAnswer(IssueOutcome):
    id: str
    text: str
    positions: tuple[Held, ...]
    # The unsettled conflicts that keep a position undecided.
    cruxes: tuple[Crux, ...]
    # The stances and judgements without any one of which its outcome would differ.
    hinges: tuple[str, ...]
    # The denials between documents that go one way only, if it would come out otherwise were
    # they mutual.
    one_way: tuple[str, ...]


@dataclass(frozen=True)
class Unanswered:
    """An objection that reaches beyond its own document, and succeeds."""

    stance: str
    # The stances that aim at it or at its statements. None of them stops it.
    failed_replies: tuple[str, ...]


@dataclass(frozen=True)
class FallenStatement:
    """A statement that is accepted in its own document, and not in the debate."""

    id: str
    status: Status
    # The stances to blame: objections to it, or else those that bring its reasons down.
    causes: tuple[str, ...]
    # Its reasons that rest on a circle, for which no stance is to blame.
    circular: tuple[str, ...]


@dataclass(frozen=True)
class Result:
    """Only a debate has the last three lists. In those, main claims come first."""

    issues: tuple[IssueAnswer, ...]
    clashes: tuple[Clash, ...]
    agreed: tuple[Held, ...]
    unanswered: tuple[Unanswered, ...]
    fallen: tuple[FallenStatement, ...]


def result_of(
    document: Document, reading: str | None, evaluation: Evaluation, citations: Citations
) -> Result:
    """`evaluation` is that of this reading of the document."""
    graph = evaluation.graph
    issues = tuple(issue_answers(evaluation, graph.issues))
    table = tuple(clashes(document, evaluation, citations))
    if not document.is_debate:
        return Result(issues, table, (), (), ())
    changes = changes_of(document, reading)
    brought = together(brought_graphs(document, changes.use).values())
    # What falls only because the reading changes its document has fallen too.
    is_changed = any(map(key_of, (*changes.replace, *changes.merge, *changes.drop)))
    alone = Evaluation(brought, evaluation.options) if is_changed else evaluation.alone
    main = {graph.claim_for(id) for id in (*graph.main_claims, *brought.main_claims)}

    def is_minor(id: str) -> bool:
        return graph.claim_for(id) not in main

    def aim(objection: Unanswered) -> str:
        target = graph.stances[objection.stance].target
        return graph.connectors[target].conclusion if target in graph.connectors else target

    return Result(
        issues,
        table,
        tuple(sorted(_agreed(evaluation), key=lambda each: is_minor(each.id))),
        tuple(sorted(_unanswered(evaluation), key=lambda each: is_minor(aim(each)))),
        tuple(sorted(_fallen(evaluation, alone.statuses), key=lambda each: is_minor(each.id))),
    )


def held(evaluation: Evaluation, id: str) -> Held:
    """Who holds a statement: the makers of all instances of its claim."""
    graph = evaluation.graph
    instances = instances_of(graph, graph.claim_for(id)).items()
    holders = (Holder(each, key_of(each), statement.speaker) for each, statement in instances)
    return Held(id, evaluation.statuses[id], tuple(holders))


def issue_answers(evaluation: Evaluation, ids: Collection[str]) -> Iterator[IssueAnswer]:
    if not ids:
        return
    graph = evaluation.graph
    cruxes = Cruxes(evaluation)
    hinges = Hinges(evaluation, {*graph.statements, *graph.issue_of})
    one_way = evaluation.conflicts.one_way()
    if_mutual = _made_mutual(evaluation, one_way).issues
    for id in ids:
        outcome = evaluation.issues[id]
        claims = (graph.claim_for(each) for each in outcome.standing)
        conflicts = {crux.stances[0]: crux for claim in claims for crux in cruxes.of(claim)}
        positions = graph.issues[id].positions
        turning = hinges.of_issue(positions)
        deciding = []
        if (if_mutual[id].outcome, if_mutual[id].winner) != (outcome.outcome, outcome.winner):
            deciding = [each for each in turning if each in one_way] or [
                each for each, _ in below(evaluation, positions) if each in one_way
            ]
        yield IssueAnswer(
            **vars(outcome),
            id=id,
            text=graph.issues[id].text,
            positions=tuple(held(evaluation, each) for each in positions_of(graph, id)),
            cruxes=tuple(conflicts.values()),
            hinges=turning,
            one_way=tuple(deciding),
        )


def _made_mutual(evaluation: Evaluation, one_way: Mapping[str, str]) -> Evaluation:
    if not one_way:
        return evaluation
    graph = as_written(evaluation.graph)
    # No ID has a space.
    back = {f"{id} back": Stance("rebuts", one_way[id], graph.stances[id].source) for id in one_way}
    return Evaluation(replace(graph, stances={**graph.stances, **back}), evaluation.options)


def _agreed(evaluation: Evaluation) -> Iterator[Held]:
    """A document that only reports a claim, or that refutes it, does not agree with it."""
    is_held = evaluation.conflicts.is_held
    for id in dict.fromkeys(evaluation.graph.claim_of.values()):
        claim = held(evaluation, id)
        holders = tuple(each for each in claim.holders if is_held(each.statement))
        if len({each.document for each in holders}) > 1:
            yield Held(id, claim.status, holders)


def _unanswered(evaluation: Evaluation) -> Iterator[Unanswered]:
    graph = evaluation.graph
    shared = {id for id in set(graph.claim_of.values()) if len(documents_of(graph, id)) > 1}
    for id, stance in graph.stances.items():
        # A document's own stance reaches another document only through a claim of both.
        if id in graph.issue_of or (key_of(id) and stance.target not in shared):
            continue
        if evaluation.grounds.objection(id).outcome == "succeeds":
            yield Unanswered(id, tuple(evaluation.grounds.replies(id)))


def _fallen(evaluation: Evaluation, alone: Mapping[str, Status]) -> Iterator[FallenStatement]:
    grounds = evaluation.grounds

    @cache
    def why(claim: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        circular = (each.connector for each in grounds.reasons(claim) if each.outcome == "baseless")
        return grounds.causes(claim), tuple(circular)

    for id, status in evaluation.statuses.items():
        if status != "accepted" and alone.get(id) == "accepted":
            yield FallenStatement(id, status, *why(evaluation.graph.claim_for(id)))
