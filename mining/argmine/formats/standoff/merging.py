"""Spans that are one statement: its parts, and the places where it is said again."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from argmine.importing.account import Item
from argmine.importing.assembly import Unit
from argmine.text import quotes

_REMARKS = {
    "parts": "a further part of a statement",
    "same": "the same claim said again, and now a further fragment of its span",
}
_NO_ENDS = "it does not join two statements"


class Merger:
    """Each group of units goes on under the key of the one that comes first in the text."""

    def __init__(self, text: str, units: Iterable[Unit]) -> None:
        self.items: list[Item] = []
        self._text = text
        self._units = {unit.key: unit for unit in units}
        self._merged_into: dict[str, str] = {}

    @property
    def units(self) -> list[Unit]:
        return list(self._units.values())

    def kept_as(self, key: str) -> str:
        while key in self._merged_into:
            parent = self._merged_into[key]
            self._merged_into[key] = self._merged_into.get(parent, parent)  # keeps chains short
            key = parent
        return key

    def merge(self, meaning: str, relations: Mapping[str, Sequence[str]]) -> None:
        """`relations` has the keys that each relation of this meaning joins."""
        for key, ends in relations.items():
            known = [end for end in dict.fromkeys(ends) if self.kept_as(end) in self._units]
            if len(known) < 2:
                self.items.append(Item(key, "relation", "left_out", _NO_ENDS))
                continue
            remark = "" if set(ends) == set(known) else "one of its ends is no statement"
            self.items.append(Item(key, "relation", "merged", remark))
            first, *others = sorted(set(map(self.kept_as, known)), key=self._position)
            self._merged_into.update(dict.fromkeys(others, first))
        groups = defaultdict(list)
        for key in sorted(self._merged_into.keys() & self._units, key=self._position):
            unit = self._units.pop(key)
            groups[self.kept_as(key)].append(unit)
            remark = "; ".join(filter(None, [_REMARKS[meaning], unit.remark]))
            self.items.append(Item(key, "unit", "merged", remark))
        for key, further in groups.items():
            self._units[key] = self._united([self._units[key], *further], meaning)

    def _position(self, key: str) -> tuple[bool, quotes.Span, str]:
        span = self._units[key].span
        return not span, span, key

    def _united(self, units: Sequence[Unit], meaning: str) -> Unit:
        first, statements = units[0], [unit.statement for unit in units]
        wordings = [u.statement.text or quotes.words_at(self._text, u.span) for u in units]
        notes = [part for statement in statements for part in statement.note.split("; ")]
        if meaning == "same":  # a wording that the annotator typed is in no span, and would be lost
            notes += [f"Also worded: {each.text}" for each in statements[1:] if each.text]
        statement = replace(
            first.statement,
            text=" ".join(wordings) if meaning == "parts" else wordings[0],
            axiom=any(each.axiom for each in statements),
            strength=next((each.strength for each in statements if each.strength), None),
            note="; ".join(dict.fromkeys(filter(None, notes))),
        )
        return replace(
            first,
            statement=statement,
            span=quotes.joined(self._text, *(unit.span for unit in units)),
            main_claim=any(unit.main_claim for unit in units),
        )
