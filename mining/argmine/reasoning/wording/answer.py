"""The answer of a debate in words. The command line, the app and the report all show this."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from functools import partial
from typing import Any, TypeVar

from argmine.document.model import Document
from argmine.reasoning.answers import (
    FallenStatement,
    Held,
    IssueAnswer,
    Result,
    Unanswered,
    result_of,
)
from argmine.reasoning.cruxes import Crux, Side
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.wording.phrases import SHORT, Lengths, Phrases
from argmine.reasoning.wording.prose import (
    Point,
    Quote,
    Remark,
    Row,
    Section,
    Sentence,
    Topic,
    rows_of,
)
from argmine.reasoning.wording.summary import grounded_verdict
from argmine.reasoning.wording.turning_points import conflict, if_it_wins
from argmine.text.display import counted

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
            _listed(words, result.agreed, _agreed),
            "No linked claim is made by two of them and left standing by both.",
        ),
        (
            "unanswered",
            "Objections that stand unanswered",
            _listed(words, result.unanswered, _unanswered),
            "No objection between the documents succeeds.",
        ),
        (
            "fallen",
            "What holds alone, but not in the debate",
            _listed(words, result.fallen, _fallen),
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


def _agreed(words: Phrases, claim: Held) -> Point:
    yet = () if claim.status == "accepted" else (f" Even so, it is {claim.status}.",)
    return Point((_in_full(words, claim.id), " is held by ", *_holders(words, claim), ".", *yet))


def _unanswered(words: Phrases, objection: Unanswered) -> Point:
    sentence = *words.clause(objection.stance), "."
    replies = words.listed(
        objection.failed_replies, lambda id: Point(("This reply fails: ", *words.clause(id), "."))
    )
    return Point(sentence, tuple(replies), objection.stance)


def _fallen(words: Phrases, fallen: FallenStatement) -> Point:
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
