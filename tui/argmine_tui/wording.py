"""What the keys of rewording do to a sentence."""

import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from argmine_tui.selection import Selection

BeginsClause = Callable[[str, int], bool]

_FULL_STOP = re.compile(r"[.!?…。！？]*\s*\Z")
_SPACE_BEFORE_MARK = re.compile(r" (?=[.,](?: |\Z))")


class WordingAids(NamedTuple):
    # What Tab adds to the text before the cursor.
    completion: Callable[[str], str]
    # A dialog that gives words from elsewhere in the document.
    other_words: Callable[[], Awaitable[str]]


class Wording(NamedTuple):
    """A sentence that is being edited, cut at the cursor."""

    before: str
    after: str

    def at_next_clause(self, begins_clause: BeginsClause) -> "Wording":
        """After the last clause comes the first again."""
        text = self.before + self.after
        starts = clause_starts(text, begins_clause)
        cursor = next((start for start in starts if start > len(self.before)), 0)
        return Wording(text[:cursor], text[cursor:])

    def without_clause(self, begins_clause: BeginsClause) -> "Wording":
        """Drop the clause at the cursor. The sentence keeps its capital and its full stop."""
        text, cursor = self.before + self.after, len(self.before)
        starts = clause_starts(text, begins_clause)
        before = text[: max(start for start in starts if start <= cursor)]
        end = next((start for start in starts if start > cursor), None)
        if end is None:
            full_stop = _FULL_STOP.search(text)
            return Wording(before.rstrip(" ,;:–—"), full_stop[0] if full_stop else "")
        if not before:
            return Wording("", text[end].upper() + text[end + 1 :])
        if before.endswith(", ") and text[:end].endswith(", "):  # the commas only set it off
            before = f"{before[:-2]} "
        return Wording(before, text[end:])

    def completed(self, rest: str) -> "Wording":
        """With a space, so that the next word can follow. `tidied` removes it where none does."""
        return Wording(f"{self.before}{rest} ", self.after) if rest else self

    def with_words(self, words: str) -> "Wording":
        before = f"{self.before.rstrip()} ".lstrip()
        words = words if before else words[:1].upper() + words[1:]
        return Wording(before, self.after.lstrip()).completed(words)


def clause_starts(text: str, begins_clause: BeginsClause) -> list[int]:
    """The words at which the selector's keys would stop, too."""
    starts, selection = [0], Selection.at(text, 0)
    while (moved := selection.leapt(1, begins_clause)).stepped(1) != moved:
        if text[moved.cursor[0] - 1].isspace():
            starts.append(moved.cursor[0])
        selection = moved
    return starts


def tidied(text: str) -> str:
    return _SPACE_BEFORE_MARK.sub("", re.sub(" +", " ", text)).strip()
