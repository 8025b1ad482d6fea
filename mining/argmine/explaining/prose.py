"""Sentences as data, so that the command line, the app and the report show the same words.

A user's text only ever stands in a `Quote` or a `Remark`, as it is. Each view makes it safe in its
own way.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar, get_args

from argmine.document.joining import documents_of
from argmine.explaining.facts import Assessed, Critique, QuestionState
from argmine.reasoning.arguments import Status
from argmine.reasoning.evaluation import Evaluation, Tally
from argmine.text.words import counted, shorten

Topic = Literal[
    "instances",
    "issues",
    "clashes",
    "agreed",
    "fallen",
    "reasons",
    "objections",
    "explains",
    "origins",
    "rests_on",
    "cruxes",
    "lost_reasons",
    "hinges",
    "questions",
    "uses",
]


@dataclass(frozen=True)
class Quote:
    """A statement in its own words, with its ID as a label."""

    id: str
    text: str
    # What else the label says: a status other than accepted, and a person's assessment.
    marks: tuple[str, ...] = ()
    is_bare: bool = False  # it has no label, for readers who know no IDs

    def __str__(self) -> str:
        label = "" if self.is_bare else f" ({', '.join([self.id, *self.marks])})"
        return f"“{self.text}”{label}"


@dataclass(frozen=True)
class Label:
    """The ID of the connector or stance that a sentence speaks of."""

    id: str

    def __str__(self) -> str:
        return f"[{self.id}]"


@dataclass(frozen=True)
class Remark:
    """A user's words that are no statement: a name, or the reasoning of an assessment."""

    text: str

    def __str__(self) -> str:
        return self.text


Part = str | Quote | Label | Remark
Sentence = tuple[Part, ...]


class Point(NamedTuple):
    """A sentence, and the points that are indented below it."""

    sentence: Sentence
    details: tuple["Point", ...] = ()
    link: str = ""  # the connector or stance that the point introduces


class Section(NamedTuple):
    topic: Topic
    heading: str
    points: tuple[Point, ...]


class Row(NamedTuple):
    """A line of a view that has only lines. An empty sentence is an empty line."""

    sentence: Sentence = ()
    depth: int = 0
    is_heading: bool = False

    def __str__(self) -> str:
        return "  " * self.depth + plain(self.sentence)


@dataclass(frozen=True)
class Account:
    """All that is said about one statement."""

    title: Sentence
    summary: Sentence  # what happened to it
    assessment: Sentence  # empty where nobody has assessed it
    weight: Sentence
    sections: tuple[Section, ...]
    is_cut: bool  # whether some list in it is cut short

    def rows(self) -> Iterator[Row]:
        yield Row(self.title, is_heading=True)
        yield from map(Row, filter(None, (self.summary, self.assessment, self.weight)))
        yield from section_rows(self.sections)


def section_rows(sections: Iterable[Section]) -> Iterator[Row]:
    """Each section after an empty line."""
    for section in sections:
        yield Row()
        yield Row((section.heading,), is_heading=True)
        yield from rows_of(section.points, depth=1)


def rows_of(points: Iterable[Point], depth: int = 0) -> Iterator[Row]:
    for point in points:
        yield Row(point.sentence, depth)
        yield from rows_of(point.details, depth + 1)


def plain(sentence: Sentence) -> str:
    return "".join(map(str, sentence))


# The pieces that sentences are made of: quotations, clauses about links, and lists kept short.

Item = TypeVar("Item")

_REPEAT_WIDTH = 50


@dataclass(frozen=True)
class Lengths:
    """How many items a list shows. None shows them all."""

    links: int | None = 8  # of a statement's own reasons, objections and uses
    lists: int | None = 5  # of what it rests on, hinges on and has lost
    causes: int | None = 2  # of what makes one reason fail, or answers one objection
    rivals: int | None = None  # of the rebuttals between a position and the others


SHORT, FULL = Lengths(), Lengths(None, None, None)
CUT_SHORT = "Some lists are cut short. To see them whole, add --all."


class Phrases:
    """Words for one text. Each statement and stance is given in full once, and then briefly."""

    def __init__(
        self,
        evaluation: Evaluation,
        assessments: Mapping[str, Assessed],
        lengths: Lengths,
        subject: str = "",
    ) -> None:
        self.evaluation, self.graph, self.lengths = evaluation, evaluation.graph, lengths
        self.grounds, self.subject = evaluation.grounds, subject
        self.is_cut = False
        self._assessments = assessments
        self.told: set[str] = set()  # the statements and stances that have been given in full

    def text(self, id: str) -> str:
        statement = self.graph.all_statements.get(id)
        return " ".join(statement.text.split()) if statement else ""

    def quote(self, id: str) -> Quote:
        whole = self.text(id)
        text = opening_words(whole) if id in self.told else whole
        self.told.add(id)
        return Quote(id, text, self._voice(id) if text == whole else ())

    def judged(self, id: str) -> Quote:
        """The statement in full, with its status unless it is accepted and not assessed."""
        self.told.add(id)
        status = self.evaluation.statuses.get(id, "missing")
        notes: tuple[str, ...] = () if status == "accepted" else (status,)
        if assessment := self._assessments.get(id):
            notes = status, f"assessed {assessment.verdict}"
        elif status == "accepted" and self.graph.all_statements[id].axiom:
            notes = ("an axiom",)
        return Quote(id, self.text(id), (*self._voice(id), *notes))

    def _voice(self, id: str) -> tuple[str, ...]:
        statement = self.graph.all_statements.get(id)
        return (f"speaker: {statement.speaker}",) if statement and statement.speaker else ()

    def origin(self, id: str) -> Sentence:
        """In a debate, the documents that an entry comes from: " from hamilton and brutus"."""
        keys = documents_of(self.graph, id)
        return (" from ", *self.in_a_row([*map(Remark, keys)])) if keys else ()

    def name(self, id: str) -> Part:
        """A statement in the middle of a sentence."""
        return "this statement" if id == self.subject else self.quote(id)

    def together(self, inputs: Sequence[str]) -> Sentence:
        first, *others = map(self.name, inputs)
        return (first, " together with ", *joined(others)) if others else (first,)

    def step(self, id: str) -> Sentence:
        """A connector. Its conclusion is enough to identify it, if that has no other."""
        connector = self.graph.connectors[id]
        # Connectors come first among the links on a statement.
        first_two = self.grounds.bearing_on[connector.conclusion][:2]
        if sum(link in self.graph.connectors for link in first_two) == 1:
            return "the step to ", self.name(connector.conclusion)
        inputs = self.together(connector.inputs)
        return "the step from ", *inputs, " to ", self.name(connector.conclusion)

    def target(self, id: str) -> Sentence:
        """What a stance aims at."""
        if id in self.graph.connectors:
            return self.step(id)
        if stance := self.graph.stances.get(id):
            return "the objection based on ", *self.together(stance.inputs)
        return (self.name(id),)

    def clause(self, id: str, *, negated: bool = False) -> Sentence:
        """What a stance does: “A” rebuts “B”, or “A” did not rebut “B”."""
        stance = self.graph.stances[id]
        verb = f"did not {str(stance.type).removesuffix('s')}" if negated else stance.type
        source = self.together(stance.inputs)
        target = ("itself",) if stance.inputs == (stance.target,) else self.target(stance.target)
        self.told.add(id)
        return *source, f" {verb} ", *target, " ", Label(id)

    def recalled(self, id: str) -> Sentence:
        """A stance that has been told, by its inputs alone."""
        stance = self.graph.stances[id]
        noun = "the reply " if stance.target in self.graph.stances else "the objection "
        return noun, *self.together(stance.inputs), " ", Label(id)

    def can_recall(self, id: str) -> bool:
        return id in self.told and self.graph.stances[id].source != self.subject

    def because(self, id: str) -> Sentence:
        if self.can_recall(id):
            return "because of ", *self.recalled(id)
        return "because ", *self.clause(id)

    def cut(
        self, items: Sequence[Item], most: int | None, first: Callable[[Item], int] | None = None
    ) -> tuple[Sequence[Item], Sequence[Item]]:
        """The items to show, and the rest. `first` ranks them, if some have to be left out."""
        # To say "and 1 more" would take as much room as the item does.
        if most is None or len(items) <= most + 1:
            return items, ()
        self.is_cut = True
        ranked = sorted(items, key=first) if first else items
        return ranked[:most], ranked[most:]

    def cut_links(
        self, links: Sequence[str], first: Callable[[str], int] | None = None
    ) -> tuple[Sequence[str], Sequence[str]]:
        """`cut` for a statement's own links."""
        if not self.graph.issue_of:
            return self.cut(links, self.lengths.links, first)
        between_rivals = [id for id in links if id in self.graph.issue_of]
        left_out = dict.fromkeys(self.cut(between_rivals, self.lengths.rivals, first)[1])
        shown, rest = self.cut(
            [id for id in links if id not in left_out], self.lengths.links, first
        )
        return shown, [*rest, *left_out]

    def listed(self, items: Sequence[Item], point: Callable[[Item], Point]) -> Iterator[Point]:
        return self.up_to(self.lengths.lists, items, point)

    def up_to(
        self, most: int | None, items: Sequence[Item], point: Callable[[Item], Point]
    ) -> Iterator[Point]:
        """A point for each item that is shown, and one that counts the rest."""
        shown, rest = self.cut(items, most)
        yield from map(point, shown)
        if rest:
            yield Point((f"And {len(rest):,} more.",))

    def in_a_row(self, parts: Sequence[Part]) -> Sentence:
        """A, B and 7 more."""
        shown, rest = self.cut(parts, self.lengths.lists)
        return joined([*shown, f"{len(rest):,} more"] if rest else shown)


def opening_words(text: str, width: int = _REPEAT_WIDTH) -> str:
    short = shorten(text, width)
    whole_words = short.rpartition(" ")[0].rstrip(",;:")
    return f"{whole_words} …" if short != text and whole_words else short


def joined(items: Iterable[Part | Sentence]) -> Sentence:
    """A, B and C."""
    *others, last = (each if isinstance(each, tuple) else (each,) for each in items)
    listed = [part for each in others for part in (*each, ", ")]
    return (*listed[:-1], " and ", *last) if others else last


# The short forms of verdicts, for tables, labels and legends.

UNRATED = "unrated"
MEANINGS: Mapping[Status, str] = {
    "accepted": "It is asserted or argued for, and it survives every objection.",
    "undecided": "It depends on a conflict that nothing settles.",
    "defeated": "An objection to this very statement succeeds.",
    "unsupported": "None of its reasons holds. That does not make it false.",
}
# For each outcome of a connector or a stance: the word for it, and what that means.
LINK_OUTCOMES: Mapping[str, tuple[str, str]] = {
    "holds": ("holds", "The reason's statements are accepted, and no undercut of it succeeds."),
    "falls": ("fails", "One of the reason's statements has fallen, or an undercut of it succeeds."),
    "succeeds": ("succeeds", "The objection stands, and defeats what it aims at."),
    "answered": ("answered", "The objection is itself brought down by another."),
    "undecided": ("undecided", "The link depends on a conflict that nothing settles."),
    "weaker": ("weaker", "The objection is rated lower than what it aims at."),
    "baseless": ("circular", "The link rests on statements that only support one another."),
    "idle": ("no effect", "There is no argument for what the objection aims at."),
    "outweighed": ("outweighed", "The author overrules the objection. It only lowers the weight."),
    "judged": ("overruled", "The analyst prefers what it aims at. It only lowers the weight."),
    "doubtful": ("doubtful", "The annotator's confidence in the objection is too low to count."),
    "explains": ("recorded", "The stance explains a statement, and is never evaluated."),
    "ignored": ("not used", "The claims framework evaluates objections, and no reasons."),
}


def weight_text(strength: float, rated: bool, places: int = 2) -> str:
    """A weight that no rating went into only counts links, so its number is not shown."""
    return f"{strength:.{places}f}" if rated else UNRATED


def tally_text(tally: Tally) -> str:
    if not tally.links:
        return "none of its links is evaluated"
    verb = "holds" if 1 in (tally.holding, tally.links) else "hold"
    return f"{tally.holding:,} of {counted(tally.links, 'link')} {verb}"


def connector_note(critique: Critique, id: str) -> str:
    """A connector's type, and how its questions stand if any was considered."""
    found, states = critique.questionnaire.types.get(id), map(critique.state, critique.asked(id))
    counts = Counter(states)
    tally = ", ".join(
        f"{counts[state]} {'stand' if state == 'stands' and counts[state] > 1 else state}"
        for state in get_args(QuestionState)
        if counts[state]
    )
    tested = counts.keys() - {"unconsidered"}
    return "; ".join(
        filter(None, [found.label if found else "", f"questions: {tally}" if tested else ""])
    )
