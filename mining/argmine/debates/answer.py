"""What a debate comes to: its issues, its common ground, and all that in words."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cache, partial
from typing import Any, TypeVar

from argmine.document.joining import brought_graphs, documents_of, instances_of, together
from argmine.document.model import Document, Graph, key_of
from argmine.document.readings import changes_of
from argmine.explaining.cruxes import Crux, Cruxes, Side
from argmine.explaining.prose import (
    SHORT,
    Lengths,
    Phrases,
    Point,
    Quote,
    Remark,
    Row,
    Section,
    Sentence,
    Topic,
    rows_of,
)
from argmine.explaining.summary import grounded_verdict
from argmine.explaining.turning_points import conflict, if_it_wins
from argmine.reasoning.arguments import Status
from argmine.reasoning.evaluation import Evaluation, IssueOutcome, positions_of
from argmine.text.words import counted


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
    """A file that is no debate has only `issues`. In the other lists, main claims come first."""

    issues: tuple[IssueAnswer, ...]
    agreed: tuple[Held, ...]
    unanswered: tuple[Unanswered, ...]
    fallen: tuple[FallenStatement, ...]


def has_answer(document: Document, graph: Graph) -> bool:
    return document.is_debate or bool(graph.issues)


def result_of(document: Document, reading: str | None, evaluation: Evaluation) -> Result:
    """`evaluation` is that of this reading of the document."""
    graph, issues = evaluation.graph, tuple(_issues(evaluation))
    if not document.is_debate:
        return Result(issues, (), (), ())
    # Nothing links the documents here, so each statement has the status that it has alone.
    apart = together(brought_graphs(document, changes_of(document, reading).use).values())
    alone = Evaluation(apart, evaluation.options).statuses
    main = {graph.claim_for(id) for id in (*graph.main_claims, *apart.main_claims)}

    def is_minor(id: str) -> bool:
        return graph.claim_for(id) not in main

    def aim(objection: Unanswered) -> str:
        target = graph.stances[objection.stance].target
        return graph.connectors[target].conclusion if target in graph.connectors else target

    return Result(
        issues,
        tuple(sorted(_agreed(evaluation, alone), key=lambda each: is_minor(each.id))),
        tuple(sorted(_unanswered(evaluation), key=lambda each: is_minor(aim(each)))),
        tuple(sorted(_fallen(evaluation, alone), key=lambda each: is_minor(each.id))),
    )


def held(evaluation: Evaluation, id: str) -> Held:
    """Who holds a statement: the makers of all instances of its claim."""
    graph = evaluation.graph
    instances = instances_of(graph, graph.claim_for(id)).items()
    holders = (Holder(each, key_of(each), statement.speaker) for each, statement in instances)
    return Held(id, evaluation.statuses[id], tuple(holders))


def _issues(evaluation: Evaluation) -> Iterator[IssueAnswer]:
    graph = evaluation.graph
    cruxes = Cruxes(graph, evaluation.built)
    for id, outcome in evaluation.issues.items():
        claims = (graph.claim_for(each) for each in outcome.standing)
        conflicts = {crux.stances[0]: crux for claim in claims for crux in cruxes.of(claim)}
        yield IssueAnswer(
            **vars(outcome),
            id=id,
            text=graph.issues[id].text,
            positions=tuple(held(evaluation, each) for each in positions_of(graph, id)),
            cruxes=tuple(conflicts.values()),
        )


def _agreed(evaluation: Evaluation, alone: Mapping[str, Status]) -> Iterator[Held]:
    """A document that only reports a claim, or that refutes it, does not agree with it."""
    for id in dict.fromkeys(evaluation.graph.claim_of.values()):
        claim = held(evaluation, id)
        holders = tuple(
            each
            for each in claim.holders
            if each.document and not each.speaker and alone.get(each.statement) != "defeated"
        )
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


# The answer of a debate in words. The command line, the app and the report all show this.

Item = TypeVar("Item")


@dataclass(frozen=True)
class Answer(Result):
    sections: tuple[Section, ...]  # the result in words
    is_cut: bool  # whether some list in them is cut short

    def rows(self) -> Iterator[Row]:
        for number, section in enumerate(self.sections):
            if number:
                yield Row()
            yield Row((section.heading,), is_heading=True)
            yield from rows_of(section.points, depth=1)

    @property
    def lines(self) -> tuple[str, ...]:
        """The sections as plain text. Make each line `printable` before it reaches a terminal."""
        return tuple(map(str, self.rows()))

    def record(self) -> dict[str, Any]:
        """What `extensions --json` prints under `answer`."""
        return {each.name: list(map(asdict, getattr(self, each.name))) for each in fields(Result)}


def answer(
    document: Document, reading: str | None, evaluation: Evaluation, lengths: Lengths = SHORT
) -> Answer:
    """The answer of the reading that was evaluated. With no debate or issue, it is empty."""
    result, words = result_of(document, reading, evaluation), Phrases(evaluation, {}, lengths)
    parts: list[tuple[Topic, str, Iterable[Point], str]] = [
        ("issues", "Issues", _listed(words, result.issues, _issue), "No issue has been raised."),
        (
            "agreed",
            "What the documents agree on",
            _listed(words, result.agreed, _agreed_point),
            "No linked claim is made by two of them and left standing by both.",
        ),
        (
            "unanswered",
            "Objections that stand unanswered",
            _listed(words, result.unanswered, _unanswered_point),
            "No objection between the documents succeeds.",
        ),
        (
            "fallen",
            "What holds alone, but not in the debate",
            _listed(words, result.fallen, _fallen_point),
            "Every statement that is accepted in its own document is accepted here.",
        ),
    ]
    sections = []
    for topic, heading, found, nothing in parts:
        if (points := tuple(found)) or document.is_debate:
            sections.append(Section(topic, heading, points or (Point((nothing,)),)))
    return Answer(**vars(result), sections=tuple(sections), is_cut=words.is_cut)


def _listed(
    words: Phrases, items: Sequence[Item], point: Callable[[Phrases, Item], Point]
) -> Iterator[Point]:
    return words.up_to(words.lengths.links, items, partial(point, words))


def _in_full(words: Phrases, id: str) -> Quote:
    words.told.add(id)
    return Quote(id, words.text(id))


def _issue(words: Phrases, issue: IssueAnswer) -> Point:
    verdict = {
        "resolved": "resolved: one position is accepted",
        "conflicted": "conflicted: no position prevails",
        "underdetermined": "underdetermined: no position stands",
    }[issue.outcome]
    question = "“", Remark(" ".join(issue.text.split())), f"” ({issue.id}) is {verdict}."
    positions = sorted(issue.positions, key=lambda each: each.id not in issue.standing)
    details = [*_listed(words, positions, _position)]
    details += words.listed(issue.cruxes, lambda crux: _crux(words, issue, crux))
    return Point(question, tuple(details))


def _position(words: Phrases, position: Held) -> Point:
    who = _holders(words, position)
    held = (", and held by ", *who) if who else ()
    return Point((position.status.capitalize(), *held, ": ", _in_full(words, position.id)))


def _holders(words: Phrases, claim: Held) -> Sentence:
    names = (
        f"{each.speaker} (in {each.document})"
        if each.speaker and each.document
        else each.speaker or each.document
        for each in claim.holders
    )
    distinct = list(dict.fromkeys(filter(None, names)))
    return words.documents(distinct) if distinct else ()


def _crux(words: Phrases, issue: IssueAnswer, crux: Crux) -> Point:
    graph = words.graph
    if all(graph.issue_of.get(id) == issue.id for id in crux.stances):
        return Point(("The crux is the issue itself: nothing decides between these positions.",))

    def outcome(side: Side) -> Point:
        opening = if_it_wins(words, side)
        follows = {id: side.follows.get(graph.claim_for(id)) for id in issue.standing}
        if winner := next((id for id, status in follows.items() if status == "accepted"), None):
            return Point((*opening, ", ", words.quote(winner), " prevails."))
        result = "no position stands" if all(follows.values()) else "the issue stays open"
        return Point((*opening, f", {result}."))

    opening = conflict(words, crux)
    return Point(opening.sentence, (*opening.details, *words.listed(crux.sides, outcome)))


def _agreed_point(words: Phrases, claim: Held) -> Point:
    yet = () if claim.status == "accepted" else (f" Even so, it is {claim.status}.",)
    return Point((_in_full(words, claim.id), " is held by ", *_holders(words, claim), ".", *yet))


def _unanswered_point(words: Phrases, objection: Unanswered) -> Point:
    sentence = *words.clause(objection.stance), "."
    replies = words.listed(
        objection.failed_replies, lambda id: Point(("This reply fails: ", *words.clause(id), "."))
    )
    return Point(sentence, tuple(replies), objection.stance)


def _fallen_point(words: Phrases, fallen: FallenStatement) -> Point:
    subject = _in_full(words, fallen.id), f" is {fallen.status}"
    if not fallen.causes:
        return Point((*subject, ". ", *grounded_verdict(words, words.graph.claim_for(fallen.id))))
    first, *others = fallen.causes
    if issue := words.graph.issue_of.get(first):
        rival = words.quote(words.graph.link_as_written(first).inputs[0])
        cause: Sentence = "because of ", rival, f", a position on {issue}"
    else:
        cause = words.because(first)
    further = counted(len(others), "other stance adds", "other stances add")
    more = f" {further} to that." if others else ""
    return Point((*subject, ", ", *cause, f".{more}"))
