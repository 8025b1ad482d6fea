"""The pieces that sentences are made of: quotations, clauses about links, and lists kept short."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from argmine.document.joining import documents_of
from argmine.reasoning.assessed import Assessed
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.wording.prose import Label, Part, Point, Quote, Remark, Sentence
from argmine.text.display import shorten

Item = TypeVar("Item")

_REPEAT_WIDTH = 50


@dataclass(frozen=True)
class Lengths:
    """How many items a list shows. None shows them all."""

    links: int | None = 8  # of a statement's own reasons, objections and uses
    lists: int | None = 5  # of what it rests on, hinges on and has lost
    causes: int | None = 2  # of what makes one reason fail, or answers one objection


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
        text = _opening_words(self.text(id)) if id in self.told else self.text(id)
        self.told.add(id)
        return Quote(id, text, () if text != self.text(id) else self._voice(id))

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
        return (" from ", *self.documents(keys)) if keys else ()

    def documents(self, keys: Sequence[str]) -> Sentence:
        return self.in_a_row([Remark(key) for key in keys])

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


def _opening_words(text: str) -> str:
    short = shorten(text, _REPEAT_WIDTH)
    whole_words = short.rpartition(" ")[0].rstrip(",;:")
    return f"{whole_words} …" if short != text and whole_words else short


def joined(parts: Iterable[Part]) -> Sentence:
    """A, B and C."""
    *others, last = parts
    sentence = [piece for part in others for piece in (part, ", ")]
    return (*sentence[:-1], " and ", last) if others else (last,)
