"""Checking offsets against the text, since files differ in how they count line ends and emoji."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, product

from argmine.formats.standoff.model import Annotation
from argmine.importing.assembly import check_references
from argmine.importing.offsets import Utf16
from argmine.importing.search import Search
from argmine.text import quotes
from argmine.text.quotes import Span
from argmine.text.source import canonical
from argmine.text.words import TOKEN

# How far from its offsets a quote that starts or ends inside a word is looked for.
_NEARBY = 2_000


def anchored(
    saved: str, annotations: Sequence[Annotation], *, bom: bool = False, utf16: bool = False
) -> tuple[str, list[Annotation]]:
    """The form of the text that most spans fit, and the annotations with their spans in it.

    `utf16` says which count the tool is known for. That decides where both fit equally well.
    """
    check_references(sum(len(annotation.span) for annotation in annotations))
    marks = sorted((each for each in annotations if each.span), key=lambda mark: mark.span)
    forms = [saved, unix := saved.replace("\r\n", "\n"), canonical(saved)]
    if any(mark.quote for mark in marks):  # only a quote can vouch for the less likely forms
        forms.append(unix.replace("\n", "\r\n"))
        forms += [f"\ufeff{form}" for form in forms if bom]
    tried = []
    for form, in_units in product(dict.fromkeys(forms), (utf16, not utf16)):
        point = Utf16(form).point if in_units else int
        tried.append((_fitting(form, point, marks), form, point))
        if len(tried[-1][0]) == len(marks):
            break
    found, text, point = max(tried, key=lambda each: len(each[0]))
    placed = _placed(text, [replace(m, span=_counted(m.span, point)) for m in marks], found)
    return text, [placed.get(annotation.key, annotation) for annotation in annotations]


def _counted(span: Span, point: Callable[[int], int]) -> Span:
    return tuple((point(start), point(end)) for start, end in span)


def _fitting(text: str, point: Callable[[int], int], marks: Sequence[Annotation]) -> set[str]:
    return {mark.key for mark in marks if _fits(text, _counted(mark.span, point), mark.quote)}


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
