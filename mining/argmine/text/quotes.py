"""Quotes and offsets: two ways to point at the same words of a text.

A quote is matched token by token, which is what keeps it to word boundaries and makes it blind
to white space. A closing `(2nd)` picks an occurrence, and `…` or `...` stands for a gap.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain

from argmine.text.index import Index, Words, tokens_of

Fragment = tuple[int, int]
Span = tuple[Fragment, ...]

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


def ordinal(number: int) -> str:
    suffix = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"


def _start(span: Span) -> int:
    return span[0][0]


def _parse(quote: str) -> tuple[tuple[Words, ...], int | None]:
    nth = None
    if (match := _ORDINAL.search(quote)) and quote[: match.start()].strip():
        quote, nth = quote[: match.start()], int(match[1])
    return tuple(filter(None, map(tokens_of, _ELLIPSIS.split(quote)))), nth


_index = lru_cache(maxsize=2)(Index)
