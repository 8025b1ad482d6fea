"""What the keys of rewording do to a sentence."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from argmine_tui.selection import Selection

BeginsClause = Callable[[str, int], bool]

_FULL_STOP = re.compile(r"[.!?…。！？]*\s*\Z")
_REST_OF_WORD = re.compile(r"\A\w*")
_DIVIDERS = " ,;:–—"
_SPACE_BEFORE_MARK = re.compile(r" (?=[.,](?: |\Z))")


class WordingAids(NamedTuple):
    # What Tab, and what Shift+Tab, adds to the text before the cursor.
    completions: Callable[[str], Sequence[str]]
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
        """Drop the rest of the clause at the cursor, or at the end the whole last clause.

        The sentence keeps its capital and its full stop.
        """
        text, before = self.before + self.after, self.before
        starts = clause_starts(text, begins_clause)
        if _FULL_STOP.match(self.after):
            before = text[: starts[-1]]
        elif before[-1:].isalnum():  # a word is never cut
            before += _REST_OF_WORD.findall(self.after)[0]
        rest = next((text[start:] for start in starts if start > len(before)), "")
        if not rest:
            return Wording(before.rstrip(_DIVIDERS), _FULL_STOP.findall(text)[0])
        if not before:
            return Wording("", rest[0].upper() + rest[1:])
        up_to_rest = text.removesuffix(rest)
        if len(before) not in starts:
            return Wording(before.rstrip(_DIVIDERS), text[len(up_to_rest.rstrip(_DIVIDERS)) :])
        if before.endswith(", ") and up_to_rest.endswith(", "):  # the commas only set it off
            before = f"{before[:-2]} "
        return Wording(before, rest)

    def completed(self, rest: str) -> "Wording":
        """With a space, so that the next word can follow. `tidied` removes it where none does."""
        return Wording(f"{self.before}{rest} ", self.after) if rest else self

    def with_words(self, words: str) -> "Wording":
        before = f"{self.before.rstrip()} ".lstrip()
        words = words if before else words[:1].upper() + words[1:]
        return Wording(before, self.after.lstrip()).completed(words)


def clause_starts(text: str, begins_clause: BeginsClause) -> list[int]:
    """Where the text starts, and each word that follows a comma or the like, or begins a clause."""
    starts, selection = [0], Selection.at(text, 0)
    while (moved := selection.leapt(1, begins_clause)).stepped(1) != moved:
        if text[moved.cursor[0] - 1].isspace():
            starts.append(moved.cursor[0])
        selection = moved
    return starts


def tidied(text: str) -> str:
    return _SPACE_BEFORE_MARK.sub("", re.sub(" +", " ", text)).strip()
