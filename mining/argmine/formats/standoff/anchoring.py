"""Checking offsets against the text, since files differ in what they count."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, product
from typing import Literal, NamedTuple

from argmine.formats.standoff.model import Annotation
from argmine.importing.assembly import check_references
from argmine.importing.offsets import Utf16, from_bytes
from argmine.importing.search import Search
from argmine.text import quotes
from argmine.text.quotes import Span
from argmine.text.source import canonical
from argmine.text.words import TOKEN

# How far from its offsets a quote that starts or ends inside a word is looked for.
_NEARBY = 2_000
_NO_START = re.compile(r"[\s.,;:!?)\]\u0300-\u036f]")

Measure = Literal["code points", "utf-16", "bytes"]
POINTS_FIRST: Sequence[Measure] = ("code points", "utf-16", "bytes")


class _Count(NamedTuple):
    """One way to read the offsets: the form of the text, and the spans that result in it."""

    text: str
    spans: Mapping[str, Span]
    fitting: set[str]
    neat: set[str]
    unit: Measure


def anchored(
    saved: str,
    annotations: Sequence[Annotation],
    *,
    bom: bool = False,
    units: Sequence[Measure] = POINTS_FIRST,
) -> tuple[str, list[Annotation]]:
    """The form of the text that most spans fit, and the annotations with their spans in it.

    `units` are what the offsets may count, the likeliest first. That decides where several fit.
    """
    check_references(sum(len(annotation.span) for annotation in annotations))
    marks = sorted((each for each in annotations if each.span), key=lambda mark: mark.span)
    forms = [saved, unix := saved.replace("\r\n", "\n"), unicodedata.normalize("NFC", saved)]
    forms.append(canonical(saved))
    if any(mark.quote for mark in marks):  # only a quote can vouch for the less likely forms
        forms.append(unix.replace("\n", "\r\n"))
        forms += [f"\ufeff{form}" for form in forms if bom]
    tried = []
    for form, unit in product(dict.fromkeys(forms), units):
        tried.append(_count(form, unit, marks))
        if len(tried[-1].neat) == len(marks):
            break
    best = max(tried, key=_merit)
    placed = _placed(best.text, [_recounted(mark, best) for mark in marks], best.fitting)
    return best.text, [placed.get(annotation.key, annotation) for annotation in annotations]


def _count(text: str, unit: Measure, marks: Sequence[Annotation]) -> _Count:
    point: Callable[[int], int] = Utf16(text).point if unit == "utf-16" else int
    if unit == "bytes":
        offsets = (offset for mark in marks for fragment in mark.span for offset in fragment)
        point = from_bytes(text, offsets).__getitem__
    spans = {m.key: tuple((point(start), point(end)) for start, end in m.span) for m in marks}
    fitting = {m.key for m in marks if _fits(text, spans[m.key], m.quote)}
    neat = {m.key for m in marks if m.key in fitting and (m.quote or _is_neat(text, spans[m.key]))}
    return _Count(text, spans, fitting, neat, unit)


def _merit(count: _Count) -> tuple[int, int]:
    """Annotation tools do not count bytes, so it takes more to believe that a script did."""
    return len(count.neat if count.unit == "bytes" else count.fitting), len(count.neat)


def _recounted(mark: Annotation, count: _Count) -> Annotation:
    span = count.spans[mark.key]
    if count.unit == "bytes" and span != mark.span and not mark.quote:
        return replace(mark, span=span, remark="its offsets were read as a count of bytes")
    return replace(mark, span=span)


def _is_neat(text: str, span: Span) -> bool:
    """A span that is out by a little may cut no word, and yet start with a space or a comma."""
    return all(
        start == end or not (_NO_START.match(text, start) or text[end - 1].isspace())
        for start, end in span
    )


def _fits(text: str, span: Span, quote: str | None) -> bool:
    """A span fits if it selects its quote or, in a format that has none, cuts no word."""
    if not _is_inside(text, span):
        return False
    if quote is None:
        pairs = (text[max(offset - 1, 0) : offset + 1] for part in span for offset in part)
        return not any(len(pair) == 2 and TOKEN.fullmatch(pair) for pair in pairs)
    # Far more text than its quote cannot match, and need not be copied to find that out.
    if sum(end - start for start, end in span) > 4 * len(quote) + 100:
        return False
    return _letters(" ".join(text[start:end] for start, end in span)) == _letters(quote)


def _is_inside(text: str, span: Span) -> bool:
    return all(0 <= start <= end <= len(text) for start, end in span)


def _letters(words: str) -> str:
    return "".join(unicodedata.normalize("NFC", words).split())


def _placed(text: str, marks: Sequence[Annotation], fitting: set[str]) -> Mapping[str, Annotation]:
    """Where offsets and quote disagree, the quote is the authority."""
    placed, search = {}, Search(text)
    shift = 0  # how far off the last span was, which tells apart the places of a repeated quote
    for mark in marks:
        start, span, remark = mark.span[0][0], mark.span, ""
        if mark.key in fitting:
            shift = 0
        elif not mark.quote and not _is_inside(text, span):
            span, remark = (), "its offsets lie outside the text"
        elif mark.quote is None:
            remark = "it starts or ends inside a word, so check its span"
        elif not mark.quote:
            remark = "it has no quote by which to check its offsets"
        elif span := _sought(text, search, mark.quote, mark.span, start + shift):
            shift, remark = span[0][0] - start, "its offsets missed its quote, and were moved to it"
        else:
            remark = "its quote is not in the text, so it has no span"
            mark = replace(mark, values={"text": mark.quote, **mark.values})
        placed[mark.key] = replace(mark, span=span, remark=remark or mark.remark)
    return placed


def _sought(text: str, search: Search, quote: str, span: Span, near: int) -> Span:
    # A quote is its fragments with a space between them, so their lengths say where it divides.
    cuts = list(accumulate((end - start + 1 for start, end in span), initial=0))
    found = search.literal(quote)
    if not found and cuts[-1] == len(quote) + 1:
        found = search.literal(*map(quote.__getitem__, map(slice, cuts, cuts[1:])))
    if found:
        return quotes.nearest(found, near)[0]
    low, high = max(near - _NEARBY, 0), near + _NEARBY + len(quote)
    starts = (
        text.rfind(quote, low, max(near, 0) + len(quote)),
        text.find(quote, max(near, 0), high),
    )
    inside = [((start, start + len(quote)),) for start in starts if start >= 0]
    return next(iter(quotes.nearest(inside or quotes.occurrences(text, quote), near)), ())
