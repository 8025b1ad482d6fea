"""Finding words in a text where a file gives no offsets for them, or wrong ones."""

import re
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, partial

from argmine.text import quotes
from argmine.text.index import Index, tokens_of
from argmine.text.quotes import Fragment, Span

_WORD = re.compile(r"[^\W_]+")
# A wording is looked up by this many of its first letters, and a shorter one is too weak to go by.
_KEY = 8


def words_of(text: str) -> list[str]:
    return [word.casefold() for word in _WORD.findall(text)]


class Search:
    """Each result lists spans in text order. Letter case and white space never count."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._by_letters: dict[str, list[Fragment]] = {}

    def literal(self, *fragments: str) -> Sequence[Span]:
        """Where these fragments stand in turn. Dots in them are dots, and no sign of a gap."""
        return self._index.spans(tuple(map(tokens_of, fragments)))

    def wording(self, words: str) -> Sequence[Span]:
        """Where an analyst's copy of some words stands: perhaps with gaps, or other punctuation."""
        return (
            self.literal(words)
            or quotes.occurrences(self._text, words)
            or self.literal(words.rstrip(" .!?"))
            or [(self._with_marks(place, words),) for place in self._same_letters(words)]
        )

    @cached_property
    def _index(self) -> Index:
        return Index(self._text)

    @cached_property
    def _letters(self) -> "_Letters":
        return _Letters(self._text)

    def _same_letters(self, words: str) -> list[Fragment]:
        letters = "".join(words_of(words))
        if letters not in self._by_letters:
            self._by_letters[letters] = self._letters.find(letters)
        return self._by_letters[letters]

    def _with_marks(self, place: Fragment, words: str) -> Fragment:
        """Take in the marks at either end that the text shares with the wording."""
        (start, end), found = place, list(_WORD.finditer(words))
        before, after = words[: found[0].start()].lstrip(), words[found[-1].end() :].rstrip()
        start -= len(before) if self._text.endswith(before, 0, start) else 0
        return start, end + (len(after) if self._text.startswith(after, end) else 0)


class _Letters:
    """A text as its letters and digits alone, so that `dont` finds `don't`."""

    def __init__(self, text: str) -> None:
        self._letters = "".join(words_of(text))
        # For each word: where it stands in the text, and how many letters come before it.
        self._starts, self._ends, self._counts = array("I"), array("I"), array("I", [0])
        self._words: dict[str, array[int]] = defaultdict(partial(array, "I"))
        for number, word in enumerate(_WORD.finditer(text)):
            count = self._counts[-1]
            self._words[self._letters[count : count + _KEY]].append(number)
            self._starts.append(word.start())
            self._ends.append(word.end())
            self._counts.append(count + len(word[0].casefold()))

    def find(self, letters: str) -> list[Fragment]:
        found = []
        for first in self._words.get(letters[:_KEY], ()) if len(letters) >= _KEY else ():
            if self._letters.startswith(letters, self._counts[first]):
                stop = self._counts[first] + len(letters)
                if self._counts[after := bisect_left(self._counts, stop)] == stop:
                    found.append((self._starts[first], self._ends[after - 1]))
        return found
