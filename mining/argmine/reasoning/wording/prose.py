"""Sentences as data, so that the command line, the app and the report show the same words.

A user's text only ever stands in a `Quote` or a `Remark`, as it is. Each view makes it safe in its
own way.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

Topic = Literal[
    "instances",
    "issues",
    "agreed",
    "unanswered",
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

    def __str__(self) -> str:
        return f"“{self.text}” ({', '.join([self.id, *self.marks])})"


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


@dataclass(frozen=True)
class Point:
    """A sentence, and the points that are indented below it."""

    sentence: Sentence
    details: tuple["Point", ...] = ()
    link: str = ""  # the connector or stance that the point introduces


@dataclass(frozen=True)
class Section:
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
        for section in self.sections:
            yield Row()
            yield Row((section.heading,), is_heading=True)
            yield from rows_of(section.points, depth=1)


def rows_of(points: Iterable[Point], depth: int = 0) -> Iterator[Row]:
    for point in points:
        yield Row(point.sentence, depth)
        yield from rows_of(point.details, depth + 1)


def plain(sentence: Sentence) -> str:
    return "".join(map(str, sentence))
