"""Where a document's statements and cues stand in its text."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any, TypeVar

from argmine.document.model import FORMAT, AnyEntry, Candidate, Document, SetAside, Statement
from argmine.document.traversal import Key, Records, filed, filed_under, handed_on, refiled
from argmine.errors import ArgmineError
from argmine.text import quotes
from argmine.text.decoding import sha256
from argmine.text.paragraphs import front_matter
from argmine.text.quotes import Fragment, Span

# Whatever quotes the text.
Quoter = Statement | Candidate | SetAside
Quoting = TypeVar("Quoting", bound=Quoter)
# The keys that lead to a value in the file, such as ("statements", "S1", "span").
Place = tuple[str | int, ...]
# The fields of a document that decide where its entries stand.
QUOTING_FIELDS = ("text", "statements", "candidates", "set_aside", "readings")

_WORDS_AT_EACH_END = 6
_PAGE = 256  # characters


def new_document(text: str, source: str = "", language: str = "", annotator: str = "") -> Document:
    """An empty annotation of a canonical text. `source` is relative to the file-to-be."""
    about = front_matter(text)
    return Document(
        title=about.get("title", ""),
        author=about.get("author", ""),
        date=about.get("date", ""),
        format=FORMAT,
        source=source,
        source_sha256=sha256(text),
        language=language,
        annotator=annotator,
        text=text,
    )


def source_text(document: Document) -> str:
    if document.text is None:
        raise ArgmineError("the source text is missing, so no words can be selected.")
    return document.text


def statements_among(entries: Iterable[Quoter]) -> list[Statement]:
    return [each for each in entries if isinstance(each, Statement)]


def quote_of(entry: Quoter) -> str:
    return entry.cue if isinstance(entry, Candidate) else entry.span


def reading_at(place: Place) -> str | None:
    """The reading in whose changes a place lies, if it lies in any."""
    return str(place[1]) if place[:1] == ("readings",) else None


def pointing_at(text: str, entry: Quoting, span: Span) -> Quoting:
    """The entry with both the quote and the offsets of a span."""
    span = quotes.trimmed(text, span)
    if span and isinstance(entry, SetAside):
        span = _ends(text, *quotes.extent(span))
    quote = quotes.quote_for(text, span) if span else ""
    fields: dict[str, Any] = {"cue" if isinstance(entry, Candidate) else "span": quote, "at": span}
    return replace(entry, **fields)


def _ends(text: str, start: int, end: int) -> Span:
    """A passage's first and last words: enough of them that they occur nowhere else."""
    words = [word.span() for word in re.compile(r"\S+").finditer(text, start, end)]
    count = _WORDS_AT_EACH_END
    while 2 * count < len(words):
        ends = (start, words[count - 1][1]), (words[-count][0], end)
        found = (quotes.occurrences(text, quotes.words_at(text, (each,))) for each in ends)
        if all(len(matches) == 1 for matches in found):
            return ends
        count *= 2
    return ((start, end),)


def span_of(text: str | None, entry: Quoter) -> Span:
    """Where an entry stands. The quote is the authority; empty if its words are not there."""
    quote = quote_of(entry)
    if text is None:
        return entry.at
    if not quote:
        return entry.at if all(start < end <= len(text) for start, end in entry.at) else ()
    if quotes.selects(text, entry.at, quote):
        return entry.at
    old_start = entry.at[0][0] if entry.at else 0
    return next(iter(quotes.nearest(quotes.find(text, quote), old_start)), ())


def standing_in(document: Document, passage: Fragment) -> dict[Any, Statement | Candidate]:
    """The main graph's statements by ID, and the cues by index, with some words in a passage."""
    near = filed_under(document, _by_page(document), _pages(passage))
    return {
        key: each
        for key, each in near.items()
        if isinstance(each, Statement | Candidate)
        and quotes.overlap(span_of(document.text, each), (passage,))
    }


def is_stated(document: Document, span: Span) -> bool:
    """Whether a statement, in any reading, has some of these words."""
    near = [each for fragment in span for each in standing_in(document, fragment).values()]
    changed = [
        (*r.add.statements.values(), *r.replace.values()) for r in document.readings.values()
    ]
    statements = (each for each in chain(near, *changed) if isinstance(each, Statement))
    return any(quotes.overlap(span_of(document.text, each), span) for each in statements)


@handed_on(refiled)
def _by_page(document: Document, records: Records) -> dict[int, set[Key]]:
    return filed(
        (page, key)
        for key, record in records.items()
        if isinstance(record, Statement | Candidate)
        for fragment in span_of(document.text, record)
        for page in _pages(fragment)
    )


def _pages(fragment: Fragment) -> range:
    return range(fragment[0] // _PAGE, fragment[1] // _PAGE + 1)


def stretch_of(text: str | None, passage: SetAside) -> Span:
    """A passage from its first word to its last, as one fragment; empty if it is not found."""
    span = span_of(text, passage)
    return (quotes.extent(span),) if span else ()


def set_aside_in(document: Document) -> Span:
    """All the text that is set aside."""
    return quotes.united(
        each for passage in document.set_aside for each in stretch_of(document.text, passage)
    )


def anchored(document: Document) -> Document:
    """The document with `at` filled in on everything that quotes the text, in every reading."""

    def anchor(_: Place, entry: Quoter) -> Quoter:
        span = span_of(document.text, entry)
        return entry if span == entry.at else replace(entry, at=span)

    return map_quoting(document, anchor)


def map_quoting(document: Document, change: Callable[[Place, Quoter], Quoter]) -> Document:
    """Apply a function to everything that quotes the text. It must keep each entry's type."""

    def each(place: Place, section: Mapping[str, AnyEntry]) -> dict[str, AnyEntry]:
        return {
            id: change((*place, id), entry) if isinstance(entry, Statement) else entry  # type: ignore[misc]
            for id, entry in section.items()
        }

    statements = each(("statements",), document.statements)
    candidates = [change(("candidates", i), entry) for i, entry in enumerate(document.candidates)]
    passages = [change(("set_aside", i), entry) for i, entry in enumerate(document.set_aside)]
    readings = {
        name: replace(
            reading,
            add=replace(
                reading.add,
                statements=each(("readings", name, "add", "statements"), reading.add.statements),
            ),
            replace=each(("readings", name, "replace"), reading.replace),
        )
        for name, reading in document.readings.items()
    }
    return replace(
        document,
        statements=statements,
        candidates=tuple(entry for entry in candidates if isinstance(entry, Candidate)),
        set_aside=tuple(entry for entry in passages if isinstance(entry, SetAside)),
        readings=readings,
    )


def with_span_at(document: Document, place: Place, span: Span) -> Document:
    """The document with the entry at one place pointing at other words."""
    text = document.text or ""
    return map_quoting(
        document, lambda at, entry: pointing_at(text, entry, span) if at == place else entry
    )


def quoting_entries(document: Document) -> dict[Place, Quoter]:
    """Everything that quotes the text, by its place in the file."""
    found: dict[Place, Quoter] = {}
    map_quoting(document, found.setdefault)
    return found
