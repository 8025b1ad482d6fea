"""What the app ensures by offering only sound choices, and a script's arguments must be held to."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from numbers import Integral
from typing import Any, ParamSpec

from argmine.api.arguments import as_count, as_document, as_optional_text, as_text, wrong
from argmine.document.checks import validate
from argmine.document.edits.statements import source_text
from argmine.document.findings import FindingsError
from argmine.document.model import SECTIONS, Document, Entry, Record, Statement
from argmine.document.readings import changes_of, every_entry
from argmine.document.spans import span_of
from argmine.errors import ArgmineError, did_you_mean
from argmine.storage.in_memory import with_its_documents
from argmine.storage.misfits import misfits
from argmine.text import quotes
from argmine.text.display import shorten
from argmine.text.quotes import Fragment, Span
from argmine.text.source import canonical

Arguments = ParamSpec("Arguments")
# A quote as in a file, a start and an end, or several of those.
Words = str | Sequence[int] | Sequence[Sequence[int]]

_BY_ANNOTATION = {str: as_text, int: as_count, str | None: as_optional_text}


def checked(edit: Callable[Arguments, Document]) -> Callable[Arguments, Document]:
    """Refuse plain arguments of another type than declared, and an edit that names nothing."""
    signature = inspect.signature(edit)

    @wraps(edit)
    def checking(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Document:
        bound = signature.bind(*args, **kwargs)
        given = bound.arguments
        for name, value in given.items():
            if check := _BY_ANNOTATION.get(signature.parameters[name].annotation):
                check(value, name)
        before = given["document"] = with_its_documents(as_document(given["document"]))
        reading = given.get("reading")
        changes_of(before, reading)  # refuses an unknown name
        after = edit(*bound.args, **bound.kwargs)
        if faults := _false_references(after, reading):
            old = _false_references(before, reading)
            if new := [message for message in faults if message not in old]:
                raise ArgmineError(new[0])
        return after

    return checking


def _false_references(document: Document, reading: str | None) -> list[str]:
    return [
        finding.message
        for finding in validate(replace(document, text=None))  # spans are slow to check
        if finding.code in ("unknown-reference", "wrong-target")
        and finding.reading in (None, reading)
    ]


def known(document: Document, id: str) -> str:
    if id not in (entries := every_entry(document)):
        raise ArgmineError(f"there is no entry {id}.{did_you_mean(id, entries)}")
    return id


def require_kind(value: Any, name: str, *kinds: type[Record]) -> None:
    if not isinstance(value, kinds):
        raise wrong(value, name, " or ".join(f"an argmine.{kind.__name__}" for kind in kinds))


def require_fit(**fields: Any) -> None:
    """Refuse these parts of a document unless a file could hold them."""
    if errors := misfits(Document(**fields)):
        raise FindingsError("document", errors)


def require_entry(document: Document, id: str, entry: Entry) -> None:
    require_fit(**{SECTIONS[type(entry)]: {id: entry}})
    if (old := every_entry(document).get(id)) and type(old) is not type(entry):
        raise ArgmineError(f"{id} is a {type(old).__name__.lower()}. Get an unused ID from new_id.")
    if isinstance(entry, Statement) and entry.span and (text := document.text):
        is_new = not isinstance(old, Statement) or old.span != entry.span
        if is_new and not span_of(text, entry):
            raise _not_in_text(entry.span)


def cue_index(document: Document, index: int) -> int:
    if index >= (count := len(document.candidates)):
        raise wrong(index, "index", f"a number below {count}, which is how many cues there are")
    return int(index)


def as_span(document: Document, words: Any) -> Span:
    text = source_text(document)
    if isinstance(words, str):
        return _quoted(text, canonical(words))
    given = words.tolist() if hasattr(words, "tolist") else words
    pairs = [given] if _is_pair(given) else given
    if not (isinstance(pairs, Sequence) and pairs and all(map(_is_pair, pairs))):
        raise wrong(words, "words", "a quote, or offsets such as (0, 12)")
    offsets = [offset for pair in pairs for offset in pair]
    if [0, *offsets, len(text)] != sorted([0, *offsets, len(text)]):
        raise wrong(words, "words", f"offsets in rising order, from 0 to {len(text):,}")
    return tuple((int(start), int(end)) for start, end in pairs)


def as_passage(document: Document, words: Any) -> Fragment:
    span = as_span(document, words)
    return quotes.extent(span)


def _is_pair(value: Any) -> bool:
    is_two = isinstance(value, Sequence) and len(value) == 2
    return is_two and all(isinstance(each, Integral) for each in value)


def _not_in_text(quote: str) -> ArgmineError:
    return ArgmineError(f'"{shorten(quote)}" is not in the text. Quote it as it stands there.')


def _quoted(text: str, quote: str) -> Span:
    if not (found := quotes.find(text, quote)):
        raise _not_in_text(quote)
    if len(found) > 1:
        raise ArgmineError(
            f'"{shorten(quote)}" stands {len(found):,} times in the text. Give more words, '
            f'offsets, or its number, as in "{shorten(quotes.quote_for(text, found[1]))}".'
        )
    return found[0]
