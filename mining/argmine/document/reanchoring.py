"""Moving spans after the source text was edited.

The old text is gone, so a span is known by its quote and by how far its neighbours moved.
"""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import pairwise, product
from typing import NamedTuple

from argmine.document.checks.of_file import source_changed
from argmine.document.model import Candidate, Document, Statement
from argmine.document.spans import (
    Place,
    Quoter,
    map_quoting,
    pointing_at,
    quote_of,
    quoting_entries,
    source_text,
    span_of,
)
from argmine.text import quotes
from argmine.text.decoding import sha256
from argmine.text.quotes import Fragment, Span
from argmine.text.words import TOKEN

# A quote this long that occurs once is itself wherever it went, even in a paragraph that moved.
_DISTINCTIVE_WORDS = 3
_MOST_CHOICES = 9
_MOST_NEIGHBOURS = 3  # on each side


@dataclass(frozen=True)
class Doubt:
    """A span that a person has to place. With no choices, its words are gone."""

    place: Place
    quote: str
    near: int  # where its neighbours would put it
    choices: tuple[Span, ...]  # the likeliest first


@dataclass(frozen=True)
class Reanchoring:
    document: Document
    moved: int
    doubts: tuple[Doubt, ...]
    # The old quote of each span that followed a correction of its words.
    corrections: Mapping[Place, str]


class _Landmark(NamedTuple):
    """Where a span that is sure started, and where it starts now."""

    old: int
    new: int

    @property
    def shift(self) -> int:
        return self.new - self.old


def reanchor(document: Document) -> Reanchoring:
    """Move every span that is sure, and record the text's hash. The doubtful stay flagged."""
    text, edited = source_text(document), source_changed(document)
    if edited:
        document = map_quoting(document, _with_some_quote)
    entries = quoting_entries(document)
    landmarks = sorted(
        _Landmark(entry.at[0][0], span[0][0])
        for entry in entries.values()
        if entry.at and (span := _landmark(text, entry))
    )
    by_offsets = {each.at: each for each in entries.values() if each.at and quote_of(each)}
    in_order = sorted(by_offsets.values(), key=_at)
    doubts, moved, corrections = [], [], {}

    def move(place: Place, entry: Quoter) -> Quoter:
        quote = quote_of(entry)
        if not (quote or entry.at) or (not edited and quotes.selects(text, entry.at, quote)):
            return entry
        span = _sure_span(text, entry, landmarks, edited)
        if not span and quote and entry.at:
            span = _moved_alike(text, entry, in_order, landmarks)
            if not span and (span := _sure_correction(text, entry, landmarks)):
                corrections[place] = quote
        if span:
            if span != entry.at or place in corrections:
                moved.append(place)
            as_typed = quotes.selects(text, span, quote)
            return replace(entry, at=span) if as_typed else pointing_at(text, entry, span)
        doubts.append(_doubt(text, place, entry, landmarks))
        return _flagged(text, entry)

    after = replace(map_quoting(document, move), source_sha256=sha256(text))
    return Reanchoring(after, len(moved), tuple(doubts), corrections)


def _with_some_quote(_: Place, entry: Quoter) -> Quoter:
    """Offsets alone mean nothing in another text, so the wording has to serve as the quote."""
    if isinstance(entry, Statement) and entry.at and not entry.span:
        return replace(entry, span=entry.text.strip().removesuffix("."))
    return entry


def _landmark(text: str, entry: Quoter) -> Span:
    long_enough = len(quote_of(entry).split()) >= _DISTINCTIVE_WORDS
    return _only_match(text, entry) if long_enough else ()


def _only_match(text: str, entry: Quoter) -> Span:
    """Where the words are now, if they occur once and needed no ordinal before."""
    quote = quote_of(entry)
    found = quotes.occurrences(text, quote) if quote == quotes.without_ordinal(quote) else ()
    return _with_old_gaps(text, entry, found[0]) if len(found) == 1 else ()


def _sure_span(text: str, entry: Quoter, landmarks: list[_Landmark], edited: bool) -> Span:
    quote = quote_of(entry)
    words = quotes.without_ordinal(quote)
    if not quote:
        return () if edited else span_of(text, entry)
    if not entry.at:
        found = quotes.find(text, quote)
        return found[0] if len(found) == 1 and (quote == words or not edited) else ()
    if span := _landmark(text, entry):
        return span
    before, after = _neighbours(landmarks, entry.at[0][0])
    predicted = {_shifted(entry.at, each.shift) for each in (*before, *after)}
    hits = [span for span in predicted if quotes.selects(text, span, words)]
    if len(hits) == 1:
        return hits[0]
    span = _only_match(text, entry)
    return span if span and _keeps_order(landmarks, entry.at, span) else ()


def _keeps_order(landmarks: list[_Landmark], old: Span, new: Span) -> bool:
    (before, after), now = _neighbours(landmarks, old[0][0]), new[0][0]
    return all(each.new <= now for each in before) and all(now <= each.new for each in after)


def _moved_alike(
    text: str,
    entry: Quoter,
    in_order: list[Quoter],
    landmarks: list[_Landmark],
) -> Span:
    """The one place where the words stand as they stood among their neighbours, however short."""
    position = bisect_left(in_order, entry.at, key=_at)
    for reach in range(1, _MOST_NEIGHBOURS + 1):
        group = in_order[max(0, position - reach) : position + reach + 1]
        shifts = _common_shifts(text, group) if len(group) > 1 else []
        if len(shifts) < 2:
            span = _shifted(entry.at, shifts[0]) if shifts else ()
            return span if span and _keeps_order(landmarks, entry.at, span) else ()
    return ()


def _common_shifts(text: str, group: list[Quoter]) -> list[int]:
    """Each distance by which all of these could have moved together."""
    members = [(each.at, quotes.without_ordinal(quote_of(each))) for each in group]
    old, rarest = min(members, key=lambda member: len(quotes.occurrences(text, member[1])))
    return [
        shift
        for shift in (match[0][0] - old[0][0] for match in quotes.occurrences(text, rarest))
        if all(quotes.selects(text, _shifted(at, shift), words) for at, words in members)
    ]


def _sure_correction(text: str, entry: Quoter, landmarks: list[_Landmark]) -> Span:
    """Nearly the same words, where the neighbours on both sides would put them.

    One side is not enough: when a sentence is deleted, a similar one may slide into its place.
    """
    shifts = _likely_shifts(landmarks, entry.at)
    span = corrected(text, quote_of(entry), _shifted(entry.at, shifts[0]))
    slack = (entry.at[-1][1] - entry.at[0][0]) / 3
    agreed = span and all(abs(span[0][0] - entry.at[0][0] - shift) <= slack for shift in shifts)
    return span if agreed else ()


def _likely_shifts(landmarks: list[_Landmark], old: Span) -> list[int]:
    before, after = _neighbours(landmarks, old[0][0] if old else 0)
    return [each.shift for each in (*before, *after)] or [0]


def _at(entry: Quoter) -> Span:
    return entry.at


def _with_old_gaps(text: str, entry: Quoter, match: Span) -> Span:
    """A match of the quote, with the gaps that the span had if they still fit."""
    if len(entry.at) < 2:
        return match
    shifted = _shifted(entry.at, match[0][0] - entry.at[0][0])
    fits = quotes.selects(text, shifted, quotes.without_ordinal(quote_of(entry)))
    return shifted if fits else match


def _doubt(text: str, place: Place, entry: Quoter, landmarks: list[_Landmark]) -> Doubt:
    quote, start = quote_of(entry), entry.at[0][0] if entry.at else 0
    shifts = _likely_shifts(landmarks, entry.at)
    expected = start + shifts[0]
    found = quotes.occurrences(text, quotes.without_ordinal(quote))
    matches = quotes.nearest(found, expected, _MOST_CHOICES)
    similar = (corrected(text, quote, _shifted(entry.at, shift)) for shift in shifts if entry.at)
    choices = [*filter(None, similar), *(_with_old_gaps(text, entry, match) for match in matches)]
    return Doubt(place, quote, max(0, expected), tuple(dict.fromkeys(choices))[:_MOST_CHOICES])


def _flagged(text: str, entry: Quoter) -> Quoter:
    """The entry in a form that `validate` keeps reporting once the hash is up to date."""
    quote = quote_of(entry)
    looks_fine = quotes.selects(text, entry.at, quote) if entry.at else quotes.find(text, quote)
    if not looks_fine or len(quotes.occurrences(text, quote)) < 2:
        return entry
    words = quotes.without_ordinal(quote)
    if isinstance(entry, Candidate):
        return replace(entry, cue=words, at=())
    return replace(entry, span=words, at=())


def _neighbours(landmarks: list[_Landmark], start: int) -> tuple[list[_Landmark], list[_Landmark]]:
    """The nearest landmark on each side of an old offset, where there is one."""
    position = bisect_left(landmarks, (start + 1, 0))
    return landmarks[max(0, position - 1) : position], landmarks[position : position + 1]


def _shifted(span: Span, distance: int) -> Span:
    return tuple((start + distance, end + distance) for start, end in span)


def in_context(text: str, span: Span, margin: int = 30) -> str:
    """A span between » and «, with the words around it, to help a person choose."""
    start, end = quotes.extent(span)
    marked = f"{text[max(0, start - margin) : start]}»{text[start:end]}«{text[end : end + margin]}"
    return " ".join(marked.split())


# Finding a quote again after a few of its letters were corrected in the text.

# A correction is small if it changes at most one character in so many, and so many in all.
_CHARACTERS_PER_CHANGE = 6
_MOST_CHANGES = 12
_SHORTEST_RUN = 3  # shorter runs of equal characters are chance


def corrected(text: str, quote: str, expected: Span) -> Span:
    """The words near the expected offsets that differ from a quote in a few characters."""
    words = quotes.without_ordinal(quote)
    parts = words.replace("...", "…").split("…") if len(expected) > 1 else [words]
    if len(parts) != len(expected):
        return ()
    allowed = min(len(words) // _CHARACTERS_PER_CHANGE, _MOST_CHANGES)
    changes, span = 0, []
    for part, fragment in zip(parts, expected, strict=True):
        if not (closest := _closest(text, _folded(part), fragment, allowed)):
            return ()
        changes += closest[0]
        span.append(closest[1])
    in_order = all(a[1] <= b[0] for a, b in pairwise(span))
    return tuple(span) if 0 < changes <= allowed and in_order else ()


def _closest(text: str, words: str, near: Fragment, allowed: int) -> tuple[int, Fragment] | None:
    """The run of whole words that is most like these, and in how many characters it differs."""
    reach = allowed + len(words) // 2
    offset = max(0, near[0] - reach)
    window = text[offset : max(0, near[1] + reach)]
    # One character for one, so that offsets hold.
    letters = [" " if char.isspace() else char.lower() for char in window]
    blocks = SequenceMatcher(None, words, letters, autojunk=False).get_matching_blocks()
    runs = [block for block in blocks if block.size >= min(_SHORTEST_RUN, len(words))]
    if not runs or sum(block.size for block in blocks) < len(words) - allowed:
        return None
    start, end = runs[0].b - runs[0].a, runs[-1].b + len(words) - runs[-1].a
    tokens = [token.span() for token in TOKEN.finditer(window)]
    starts = [offset + a for a, _ in tokens if abs(a - start) <= allowed]
    ends = [offset + b for _, b in tokens if abs(b - end) <= allowed]
    scored = [
        (_changes(words, _folded(text[a:b])), abs(b - a - len(words)), (a, b))
        for a, b in product(starts, ends)
        if a < b
    ]
    return min(scored)[::2] if scored else None


def _changes(old: str, new: str) -> int:
    edits = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return sum(max(b - a, d - c) for tag, a, b, c, d in edits if tag != "equal")


def _folded(words: str) -> str:
    return " ".join(words.lower().split())
