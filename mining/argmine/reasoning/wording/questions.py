"""What is said of the critical questions of a statement's reasons."""

from collections.abc import Iterator, Mapping, Sequence

from argmine.document.argument_types import type_of
from argmine.document.critical_questions import Asked, filled
from argmine.reasoning.critique import Critique, QuestionState
from argmine.reasoning.facts import Facts
from argmine.reasoning.wording.phrases import Phrases
from argmine.reasoning.wording.prose import Label, Part, Point, Remark, Sentence

# In the order in which they are told.
_STATES: Mapping[QuestionState, str] = {
    "stands": "Raised, and standing",
    "undecided": "Raised, and in dispute",
    "open": "Open, with no effect",
    "answered": "Raised, and answered",
    "settled": "Settled",
    "unconsidered": "Not considered by anyone",
}


def questions(words: Phrases, critique: Critique, facts: Facts) -> Iterator[Point]:
    """The questions of each reason that has a type or was tested, and then the rest in brief."""
    reasons = [each.connector for each in facts.reasons]
    plain = [id for id in reasons if _is_plain(critique, id)]
    tested = [id for id in reasons if not _is_plain(critique, id)]
    shown, rest = words.cut(tested, words.lengths.links)
    yield from (_of_reason(words, critique, id) for id in shown)
    if rest:
        yield Point((f"And the questions of {len(rest):,} more reasons.",))
    if words.lengths.lists is None:
        yield from (_of_reason(words, critique, id) for id in plain)
    elif plain:
        which = words.in_a_row([Label(id) for id in plain])
        noun = "reasons" if plain[1:] else "reason"
        yield Point((f"Nobody has considered the questions of the {noun} ", *which, "."))
    if below := critique.further_down(words.subject):
        points = _by_state(words, critique, below, further_down=True)
        yield Point(("About the steps further down:",), tuple(points))


def questions_of(words: Phrases, critique: Critique, connector: str) -> Iterator[Point]:
    """All questions of one reason, by what became of them."""
    return _by_state(words, critique, critique.asked(connector))


def _is_plain(critique: Critique, id: str) -> bool:
    states = map(critique.state, critique.asked(id))
    return id not in critique.questionnaire.types and set(states) <= {"unconsidered"}


def _of_reason(words: Phrases, critique: Critique, id: str) -> Point:
    kind = ""
    if found := critique.questionnaire.types.get(id):
        stale = ", chosen before its statements changed" if found.stale else ""
        kind = f", of the type {type_of(found.type).name} ({found.type}){stale}"
    points = questions_of(words, critique, id)
    return Point(("About the reason ", Label(id), f"{kind}:"), tuple(points))


def _by_state(
    words: Phrases, critique: Critique, asked: Sequence[Asked], *, further_down: bool = False
) -> Iterator[Point]:
    # A reason has few questions, but there may be any number below it.
    most = words.lengths.lists if further_down else words.lengths.links
    for state, heading in _STATES.items():
        in_state = [each for each in asked if critique.state(each) == state]
        if points := [
            *words.up_to(most, in_state, lambda each: _question(words, each, further_down))
        ]:
            yield Point((f"{heading}:",), tuple(points))


def _question(words: Phrases, asked: Asked, with_connector: bool) -> Point:
    def quote(id: str) -> Part:
        return words.quote(words.graph.claim_for(id))

    pieces = filled(asked.ask, asked.ends, quote)
    wording = (Remark(each) if isinstance(each, str) else each for each in pieces)
    labels = [asked.connector, *asked.doubts] if with_connector else asked.doubts
    after: Sentence = tuple(part for id in labels for part in (" ", Label(id)))
    return Point((*wording, *after))
