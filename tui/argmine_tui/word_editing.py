"""Selecting words in the text, and rewording a sentence with few keys."""

import re
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from heapq import nlargest
from typing import NamedTuple, Self

import regex

from argmine.text import quotes
from argmine.text.quotes import Fragment, Span
from argmine.text.words import OTHER_COMMAS, OTHER_STOPS, Word, capitalised, word_before, word_from

# The clause, or the sentence, at an offset of a text.
_Unit = Callable[[str, int], Fragment]
# Whether a clause begins there.
_BeginsClause = Callable[[str, int], bool]

_CLOSING = re.compile(f"[,;:.!?…–—)）{OTHER_COMMAS}{OTHER_STOPS}]")


@dataclass(frozen=True)
class Selection:
    """The words from the anchor to the cursor, or with no anchor the cursor's word alone."""

    text: str = field(repr=False)
    cursor: Word
    anchor: Word | None = None
    # The fragments before a gap.
    kept: Span = ()

    @classmethod
    def at(cls, text: str, offset: int) -> Self:
        return cls(text, _word_near(text, offset))

    @classmethod
    def of(cls, text: str, span: Span) -> Self:
        """A span to adjust, with the cursor on its last word."""
        return replace(cls.at(text, 0).over(span[-1]), kept=span[:-1])

    @property
    def fragment(self) -> Fragment:
        anchor = self.anchor or self.cursor
        return min(anchor[0], self.cursor[0]), max(anchor[1], self.cursor[1])

    @property
    def span(self) -> Span:
        return quotes.joined(self.text, self.kept, (self.fragment,))

    def to(self, offset: int) -> Self:
        return replace(self, cursor=_word_near(self.text, offset))

    def stepped(self, direction: int) -> Self:
        start, end = self.cursor
        word = word_from(self.text, end) if direction > 0 else word_before(self.text, start)
        return replace(self, cursor=word or self.cursor)

    def leapt(self, direction: int, begins_clause: _BeginsClause) -> Self:
        """To the next first word after a comma or of a clause; at the far end, to a last word."""
        ends = self.anchor is not None and self.cursor >= self.anchor
        moved = self
        while (after := moved.stepped(direction)) != moved:
            moved = after
            probe = moved.stepped(1) if ends else moved
            start = probe.cursor[0]
            before = word_before(self.text, start) or (0, 0)
            if _CLOSING.fullmatch(self.text, *before) or begins_clause(self.text, start):
                break
        return moved

    def over(self, fragment: Fragment) -> Self:
        start, end = fragment
        last = word_before(self.text, end) or self.cursor
        return replace(self, anchor=_word_near(self.text, start), cursor=last)

    def by(self, unit_at: _Unit) -> Self:
        """The clause or sentence at the cursor; if that is all selected, the next one as well."""
        start, end = self.fragment
        unit = unit_at(self.text, self.cursor[0])
        if self.anchor and start <= unit[0] and unit[1] <= end:
            return self.over((start, max(end, unit_at(self.text, self.stepped(1).cursor[0])[1])))
        return self.over(unit)

    def toggled(self) -> Self:
        return replace(self, anchor=None if self.anchor else self.cursor)

    def flipped(self) -> Self:
        return replace(self, anchor=self.cursor, cursor=self.anchor) if self.anchor else self

    def with_gap(self) -> Self:
        after = replace(self.to(self.fragment[1]), anchor=None, kept=self.span)
        return after.stepped(1)

    def without_last(self) -> Self:
        return self.of(self.text, self.kept) if self.kept else replace(self, anchor=None)


def _word_near(text: str, offset: int) -> Word:
    return word_from(text, offset) or word_before(text, len(text)) or (0, 0)


# What the keys of rewording do to a sentence.


_FULL_STOP = re.compile(rf"[.!?…{OTHER_STOPS}]*\s*\Z")
_REST_OF_WORD = re.compile(r"\A\w*")
_DIVIDERS = f" ,;:–—{OTHER_COMMAS}"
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

    def at_next_clause(self, begins_clause: _BeginsClause) -> "Wording":
        """After the last clause comes the first again."""
        text = self.before + self.after
        starts = clause_starts(text, begins_clause)
        cursor = next((start for start in starts if start > len(self.before)), 0)
        return Wording(text[:cursor], text[cursor:])

    def without_clause(self, begins_clause: _BeginsClause) -> "Wording":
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
            return Wording("", capitalised(rest))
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
        words = words if before else capitalised(words)
        return Wording(before, self.after.lstrip()).completed(words)


def clause_starts(text: str, begins_clause: _BeginsClause) -> list[int]:
    return [0, *later_clauses(text, (0, len(text)), begins_clause)]


def later_clauses(text: str, within: Fragment, begins_clause: _BeginsClause) -> Iterator[int]:
    """Where each word starts that follows a comma or the like, or begins a clause."""
    first, last = within
    selection = Selection.at(text, first).leapt(1, begins_clause)
    while selection.cursor[1] < last and selection.stepped(1) != selection:
        start = selection.cursor[0]
        if text[start - 1].isspace() or text[start - 1] in OTHER_COMMAS:
            yield start
        selection = selection.leapt(1, begins_clause)


def character_at(line: str, column: int) -> Fragment:
    """What a reader sees as one character, such as a flag or a letter with its accents."""
    characters = (match.span() for match in regex.finditer(r"\X", line))
    return next((each for each in characters if column < each[1]), (column, column))


def tidied(text: str) -> str:
    return _SPACE_BEFORE_MARK.sub("", re.sub(" +", " ", text)).strip()


# Guessing the word that is being typed, from the words of the document.

_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_BEGUN = re.compile(r"(?:\w[\w'’-]*)?\Z")
# How much it counts that a word has been seen after none, one and two of the words before it.
_CONTEXT_WEIGHTS = (1, 3, 9)
_OFFERED = 2


class Completer:
    """A word is as likely as it is frequent after the last two words, after the last, or at all."""

    def __init__(self, sources: Iterable[tuple[str, int]]) -> None:
        """Each source is a text, with how many times its words count."""
        self._after: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        self._spellings: dict[str, str] = {}
        for text, weight in sources:
            before = ["", ""]
            for spelling in _WORD.findall(text):
                word = spelling.lower()
                for context in _contexts(before):
                    self._after[context][word] += weight
                before = [before[1], word]
                # Only a word that never occurs in small letters keeps its capitals.
                self._spellings[word] = max(spelling, self._spellings.get(word, spelling))

    def completions(self, before: str) -> list[str]:
        """What to add to a text to finish its last word or, if that is whole, to give the next.

        The likeliest comes first.
        """
        typed = _BEGUN.findall(before)[0]
        found = []
        for word in self._likeliest(before.removesuffix(typed), typed.lower()):
            if len(word) <= len(typed):
                found += [f" {following}" for following in self.completions(f"{before} ")[:1]]
            elif not before.strip():
                found.append(capitalised(word))
            else:
                gap = " " if before.endswith(tuple(",;:.")) else ""
                found.append(gap + word[len(typed) :])
        return found

    def _likeliest(self, before: str, begun: str) -> list[str]:
        scores: dict[str, float] = defaultdict(float)
        contexts = _contexts(["", "", *_WORD.findall(before.lower())])
        for context, weight in zip(contexts, _CONTEXT_WEIGHTS, strict=True):
            counts = self._after.get(context, Counter())
            total = counts.total()
            for word, count in counts.items():
                if word.startswith(begun):
                    # A short word is as quickly typed as completed, so letters saved count too.
                    scores[word] += weight * count / total * (1 + len(word) - len(begun))
        return [self._spellings[word] for word in nlargest(_OFFERED, scores, scores.__getitem__)]


def _contexts(words: list[str]) -> tuple[tuple[str, ...], ...]:
    return (), tuple(words[-1:]), tuple(words[-2:])
