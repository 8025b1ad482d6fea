"""Quotes and offsets: two ways to point at the same words of a text.

A quote is matched token by token, which is what keeps it to word boundaries and makes it blind
to white space. A closing `(2nd)` picks an occurrence, and `…` or `...` stands for a gap.
"""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from argmine.text.words import TOKEN

Fragment = tuple[int, int]
Span = tuple[Fragment, ...]
_Words = tuple[str, ...]

GAP = " … "

_ELLIPSIS = re.compile(r"…|\.{3,}")
_ORDINAL = re.compile(r"\(([1-9]\d{0,8})(?:st|nd|rd|th)\)\s*\Z", re.IGNORECASE)


def words_at(text: str, span: Span) -> str:
    """The words of a span on one line, with an ellipsis for each gap."""
    return GAP.join(" ".join(text[start:end].split()) for start, end in span)


def quote_for(text: str, span: Span) -> str:
    """The quote that a person would write for a span, with an ordinal where it needs one."""
    quote = words_at(text, span)
    fragments, _ = _parse(quote)
    found = _index(text).spans(fragments)
    position = bisect_left(found, span[0][0], key=_start)
    if len(found) > 1 and position < len(found) and found[position][0] == span[0]:
        return f"{quote} ({ordinal(position + 1)})"
    return quote


def find(text: str, quote: str) -> Sequence[Span]:
    """Every span that a quote could mean, in text order: at most one, if it has an ordinal."""
    fragments, nth = _parse(quote)
    found = _index(text).spans(fragments)
    return found[nth - 1 : nth] if nth else found


def occurrences(text: str, quote: str) -> Sequence[Span]:
    """Every span with the quote's words, whatever its ordinal says."""
    index = _index(text)
    return index.spans(_parse(quote)[0]) or index.spans((tokens_of(quote),))


def nearest(spans: Sequence[Span], offset: int, count: int = 1) -> list[Span]:
    """Of spans in text order, those that start closest to an offset, the closest first."""
    position = bisect_left(spans, offset, key=_start)
    around = spans[max(0, position - count) : position + count]
    return sorted(around, key=lambda span: abs(_start(span) - offset))[:count]


def without_ordinal(quote: str) -> str:
    return _ORDINAL.sub("", quote).rstrip() or quote


def selects(text: str, span: Span, quote: str) -> bool:
    """Do these offsets select what the quote says?"""
    if not span or not all(0 <= start < end <= len(text) for start, end in span):
        return False
    selected = words_at(text, span)
    if selected == quote or tokens_of(selected) == tokens_of(quote):
        return True
    fragments, nth = _parse(quote)
    if _parse(selected + GAP)[0] != fragments:
        return False
    return nth is None or any(match[0] == span[0] for match in find(text, quote))


def ordinal(number: int) -> str:
    suffix = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"


def _start(span: Span) -> int:
    return span[0][0]


def _parse(quote: str) -> tuple[tuple[_Words, ...], int | None]:
    nth = None
    if (match := _ORDINAL.search(quote)) and quote[: match.start()].strip():
        quote, nth = quote[: match.start()], int(match[1])
    return tuple(filter(None, map(tokens_of, _ELLIPSIS.split(quote)))), nth


# Spans as sets of characters.


def united(
    fragments: Iterable[Fragment], bridges: Callable[[int, int], bool] = lambda start, end: False
) -> Span:
    """Fragments in text order, as one where they touch, overlap or have a gap that is bridged."""
    whole: list[Fragment] = []
    for start, end in sorted(fragments):
        if whole and (start <= whole[-1][1] or bridges(whole[-1][1], start)):
            whole[-1] = (whole[-1][0], max(end, whole[-1][1]))
        elif start < end:
            whole.append((start, end))
    return tuple(whole)


def joined(text: str, *spans: Span) -> Span:
    """The union of spans in text order, with no gap that holds only white space."""
    return united(chain(*spans), lambda start, end: text[start:end].isspace())


def extent(span: Span) -> Fragment:
    """A span from its start to its end, gaps included."""
    return span[0][0], span[-1][1]


def trimmed(text: str, span: Span) -> Span:
    """The span without white space at the ends of its fragments, and without empty ones."""
    kept = []
    for start, end in span:
        words = text[start:end]
        if stripped := words.strip():
            start += len(words) - len(words.lstrip())
            kept.append((start, start + len(stripped)))
    return tuple(kept)


def without(span: Span, other: Span) -> Span:
    """What is left of a span where the other is not."""
    for cut_start, cut_end in other:
        parts = (part for a, b in span for part in ((a, min(b, cut_start)), (max(a, cut_end), b)))
        span = tuple((start, end) for start, end in parts if start < end)
    return span


def overlap(first: Span, second: Span) -> int:
    """How many characters two spans share."""
    return sum(max(0, min(b, d) - max(a, c)) for a, b in first for c, d in second)


class Coverage:
    """How much of a span other spans cover, at a cost that does not grow with their number."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._merged = united(fragment for span in spans for fragment in span)

    def shared(self, span: Span) -> int:
        """How many of a span's characters are covered."""
        first = bisect_right(self._merged, span[0][0], key=lambda fragment: fragment[1])
        stop = bisect_right(self._merged, span[-1][1], key=lambda fragment: fragment[0])
        return overlap(span, self._merged[first:stop])


# Finding a quote's tokens in a text.

_STRAIGHT = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"")


def tokens_of(text: str) -> _Words:
    """A text's tokens, with no regard to letter case or to the curl of quotation marks."""
    return tuple(map(str.casefold, TOKEN.findall(text.translate(_STRAIGHT))))


class Index:
    """A place is the number of a token."""

    def __init__(self, text: str) -> None:
        self._starts, self._ends = array("I"), array("I")
        self._places: dict[str, array[int]] = defaultdict(partial(array, "I"))
        self._found: dict[_Words, list[int]] = {}
        tokens = []
        spellings: dict[str, str] = {}  # one string per distinct word keeps the index small
        for place, match in enumerate(TOKEN.finditer(text.translate(_STRAIGHT))):
            token = spellings.get(match[0]) or spellings.setdefault(match[0], match[0].casefold())
            tokens.append(token)
            self._starts.append(match.start())
            self._ends.append(match.end())
            self._places[token].append(place)
        self._tokens = tuple(tokens)

    def spans(self, fragments: tuple[_Words, ...]) -> Sequence[Span]:
        """From each match of the first fragment, the nearest match of each later one."""
        if not (fragments and all(fragments)):
            return ()
        # Going backwards finds the last match of each fragment that leaves room for the rest.
        limit, count = len(self._tokens), 0
        for words in reversed(fragments):
            places = self._matches(words)
            if not (count := bisect_right(places, limit - len(words))):
                return ()
            limit = places[count - 1]
        return _Lazy(partial(self._span, fragments), range(count))

    def _span(self, fragments: tuple[_Words, ...], number: int) -> Span:
        span = []
        place = self._matches(fragments[0])[number]
        for words in fragments:
            places = self._matches(words)
            first = places[bisect_left(places, place)]
            place = first + len(words)
            span.append((self._starts[first], self._ends[place - 1]))
        return tuple(span)

    def _matches(self, words: _Words) -> list[int]:
        if words not in self._found:
            rarest = min(range(len(words)), key=lambda i: len(self._places.get(words[i], ())))
            firsts = (place - rarest for place in self._places.get(words[rarest], ()))
            self._found[words] = [
                at for at in firsts if at >= 0 and self._tokens[at : at + len(words)] == words
            ]
        return self._found[words]


class _Lazy(Sequence[Span]):
    """Spans that are worked out on demand: `the … end` may have thousands, and one is wanted."""

    def __init__(self, span: Callable[[int], Span], numbers: range) -> None:
        self._span, self._numbers = span, numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return _Lazy(self._span, self._numbers[index])
        return self._span(self._numbers[index])


_index = lru_cache(maxsize=2)(Index)
