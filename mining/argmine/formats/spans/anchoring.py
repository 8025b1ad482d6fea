"""A span tool's annotations, and checking their offsets, since files differ in what they count."""

import json
import re
import unicodedata
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import accumulate, product
from typing import Literal, NamedTuple
from unicodedata import is_normalized, normalize

from argmine.formats.assembly import check_references
from argmine.text import quotes
from argmine.text.decoding import canonical
from argmine.text.quotes import Fragment, Index, Span, tokens_of
from argmine.text.words import TOKEN


@dataclass(frozen=True)
class Annotation:
    """A span, an event or a relation. One that stands nowhere has an empty span."""

    key: str
    layer: str
    span: Span = ()
    links: Sequence[tuple[str, str]] = ()  # a role, and the key of what fills it
    values: Mapping[str, str] = field(default_factory=dict)
    remark: str = ""
    quote: str | None = None  # the words of the span, in a format that repeats them
    value_ids: Mapping[str, Sequence[str]] = field(default_factory=dict)  # where values have IDs


def escaped(value: str, unfit: re.Pattern[str]) -> str:
    """A value as it is or, if it would not be read back so, as a JSON string.

    `unfit` finds the characters that the format cannot hold.
    """
    if _is_writable(value, unfit) and unescaped(value, unfit) == value:
        return value
    quoted = json.dumps(value, ensure_ascii=not is_normalized("NFC", value))
    return unfit.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)


def unescaped(written: str, unfit: re.Pattern[str]) -> str:
    """The reverse of `escaped`. An ordinary quotation keeps its quotation marks."""
    # What looks like an escaped value is escaped in turn, so there may be several rounds.
    rounds = [written]
    with suppress(ValueError):
        while rounds[-1].startswith('"'):
            rounds.append(json.loads(rounds[-1]))
            if not _is_writable(rounds[-1], unfit) and is_normalized("NFC", written):
                return rounds[1].encode(errors="replace").decode()
    return normalize("NFC", written)


def _is_writable(value: str, unfit: re.Pattern[str]) -> bool:
    return not unfit.search(value) and is_normalized("NFC", value)


# Finding words in a text where a file gives no offsets for them, or wrong ones.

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


# Checking offsets against the text, since files differ in what they count.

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


# Other tools count in a text as it was saved, and some count UTF-16 units or bytes.

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
# Enough characters to see whether an offset cuts a CRLF, or a letter from its accents.
_CONTEXT = 8
_FURTHER_BYTES = bytes(range(0x80, 0xC0))  # in UTF-8, those that begin no character


class Utf16:
    """Converts offsets between code points and UTF-16 units, of which an emoji has two."""

    def __init__(self, text: str) -> None:
        self._points = [match.start() for match in _ASTRAL.finditer(text)]
        self._units = [point + number for number, point in enumerate(self._points)]

    def units(self, point: int) -> int:
        return point + bisect_left(self._points, point)

    def point(self, units: int) -> int:
        return units - bisect_left(self._units, units)


def from_bytes(text: str, offsets: Iterable[int]) -> dict[int, int]:
    """The code point at each offset into the text's UTF-8, or -1 if the offset cuts one."""
    data, points = text.encode(), {}
    last = further = 0
    for offset in sorted(set(offsets)):
        piece = data[last:offset]
        further += len(piece) - len(piece.translate(None, _FURTHER_BYTES))
        cuts = offset < len(data) and data[offset] in _FURTHER_BYTES
        points[offset], last = -1 if cuts else offset - further, offset
    return points


def to_canonical(raw: str, offsets: Iterable[int]) -> tuple[str, dict[int, int]]:
    """The canonical form of a text, and where each offset into the raw text stands in it."""
    body = raw.lstrip("\ufeff")
    marks, text = len(raw) - len(body), canonical(body)
    moved = {}
    cut = length = 0  # the last clean cut in the body, and the canonical length up to it
    for offset in sorted(set(offsets)):
        place = max(offset - marks, 0)
        moved[offset] = min(length + len(_piece(body[cut:place])), len(text))
        before, after = body[max(place - _CONTEXT, 0) : place], body[place : place + _CONTEXT]
        if len(_piece(before + after)) == len(_piece(before)) + len(_piece(after)):
            cut, length = place, moved[offset]
    return text, moved


def _piece(raw: str) -> str:
    # Inside a text U+FEFF is no BOM, and stays.
    return canonical(f" {raw}")[1:]
