"""Checks of a document against its source text."""

from collections.abc import Iterator
from functools import lru_cache

from argmine.document.findings import Finding
from argmine.document.model import Candidate, Document, SetAside, Statement
from argmine.document.spans import Place, Quoter, quote_of, reading_at, span_of
from argmine.document.voices import is_analysts
from argmine.text import quotes
from argmine.text.display import counted, shorten
from argmine.text.source import sha256

_digest = lru_cache(maxsize=1)(sha256)


def source_changed(document: Document) -> bool:
    recorded = document.source_sha256.lower()
    return bool(recorded) and document.text is not None and recorded != _digest(document.text)


def check_source(document: Document) -> Iterator[Finding]:
    if document.is_debate:
        return
    if document.text is None and not document.source:
        yield Finding(
            "no-source",
            "this file names no text, so its quotes cannot be checked. Add 'source:' with the "
            "path of the text.",
        )
    elif source_changed(document):
        message = (
            "the source text was edited after it was annotated. To find the annotated words in it "
            "again, run: argmine reanchor"
        )
        yield Finding("source-changed", message, ("source_sha256",))


def check_span(text: str | None, place: Place, entry: Quoter) -> Iterator[Finding]:
    reading = reading_at(place)
    quote = quote_of(entry)
    if isinstance(entry, Statement) and not (quote or entry.at or entry.reconstructed):
        if not is_analysts(entry):
            message = (
                f"{place[-1]} quotes no words of the text. Select its words, or mark it as "
                "reconstructed if the text leaves it unsaid."
            )
            yield Finding("no-span", message, place, reading)
    elif text is None and any(start >= end for start, end in entry.at):
        message = (
            "each [start, end] under 'at' must start before it ends. Correct the numbers, or "
            "delete 'at'."
        )
        yield Finding("span-not-found", message, (*place, "at"), reading)
    elif text is not None and (fault := _fault(text, entry)):
        code, message = fault
        if code == "span-not-found" and isinstance(entry, SetAside):
            code = "passage-not-found"  # no verdict depends on it, so it is no error
        field = "at" if not quote else "cue" if isinstance(entry, Candidate) else "span"
        yield Finding(code, message, (*place, field), reading)


def _fault(text: str, entry: Quoter) -> tuple[str, str] | None:
    quote = quote_of(entry)
    if not quote:
        if entry.at and not span_of(text, entry):
            return (
                "span-not-found",
                "the positions under 'at' lie outside the text. Delete 'at', and quote the words "
                "instead.",
            )
        return None
    if quotes.selects(text, entry.at, quote):
        return None
    found, shown = quotes.find(text, quote), f'"{shorten(quote)}"'
    if not found:
        times = len(quotes.occurrences(text, quote))
        where = f"occurs only {counted(times, 'time')}" if times else "is not"
        return "span-not-found", f"{shown} {where} in the text. Quote or select the words again."
    if entry.at:
        return (
            "span-moved",
            f"{shown} is no longer at the position that 'at' records. To update it, run: argmine "
            "reanchor",
        )
    if len(found) > 1:
        return "ambiguous-span", (
            f"{shown} occurs {len(found)} times, and the first is used. "
            "End the quote with (1st), (2nd) and so on, or quote more words."
        )
    return None
