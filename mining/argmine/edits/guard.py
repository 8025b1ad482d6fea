"""The rules that all edits share: what their arguments may be, and what they may leave behind."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import wraps
from numbers import Integral
from typing import Any, ParamSpec

from argmine.document.checks import validate
from argmine.document.checks.of_debate import claim_form, contradictory_judgements, instances
from argmine.document.checks.of_graph import Scope
from argmine.document.digests import recording
from argmine.document.findings import Finding, FindingsError
from argmine.document.model import SECTIONS, Document, Entry, Record, Statement
from argmine.document.readings import (
    absent_among,
    changes_of,
    edited,
    every_entry,
    every_judgement,
)
from argmine.document.spans import Place, source_text, span_of
from argmine.edits.aftermath import joining_claims, keeping_proposals
from argmine.edits.changes import keeping_readings
from argmine.errors import ArgmineError, did_you_mean
from argmine.signatures import checked, wrong
from argmine.storage.conform import misfits
from argmine.storage.inputs import with_its_documents
from argmine.text import quotes
from argmine.text.decoding import canonical
from argmine.text.quotes import Fragment, Span
from argmine.text.words import shorten

Arguments = ParamSpec("Arguments")
# A quote as in a file, a start and an end, or several of those.
Words = str | Sequence[int] | Sequence[Sequence[int]]
# The errors of entries that may each be right, but not together.
_MISFITS = (
    "unknown-reference",
    "wrong-target",
    "self-support",
    "duplicate-connector",
    "duplicate-instance",
    "attacked-axiom",
    "unused-reconstruction",
)


def edit(function: Callable[Arguments, Document]) -> Callable[Arguments, Document]:
    """Make an edit of a function from a `document` to a document.

    Arguments that do not fit their annotations are refused, and so is an unknown `reading`.
    Afterwards the readings and the proposals are kept whole, and a debate records what it names.
    """
    signature = inspect.signature(function)

    @checked
    @wraps(function)
    def editing(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Document:
        bound = signature.bind(*args, **kwargs)
        before = bound.arguments["document"] = with_its_documents(bound.arguments["document"])
        changes_of(before, bound.arguments.get("reading"))  # refuses an unknown name
        after = joining_claims(before, function(*bound.args, **bound.kwargs))
        after = keeping_readings(before, after)
        if len(every_judgement(after)) > 1:
            refuse(_contradictions(after), _contradictions(before))
        return recording(keeping_proposals(before, after))

    return editing


def _contradictions(document: Document) -> Iterator[Finding]:
    """Judgements meet through claims, and so in readings that are nowhere near the edit."""
    for name in document.reading_names:
        for finding in contradictory_judgements(Scope.of(document, name)):
            message = f"two judgements would contradict each other: {finding.message}"
            yield replace(finding, message=message)


def refuse(faults: Iterable[Finding], old: Iterable[Finding] = ()) -> None:
    """Raise the first of the faults that an edit would add. Those that were there stop no edit."""
    if found := [fault.message for fault in faults]:
        excused = {fault.message for fault in old}
        for message in found:
            if message not in excused:
                raise ArgmineError(message)


def require_sound_reading(before: Document, after: Document, reading: str | None) -> Document:
    """The result of an edit that swaps a reading's entries, unless they do not fit the rest."""
    name = reading or after.main_reading

    def misfitting(document: Document) -> Iterator[Finding]:
        for each in validate(replace(document, text=None)):  # spans are slow to check
            if each.code in _MISFITS and each.severity == "error" and each.reading in (None, name):
                message = f"that would break the reading {name}, where {each.message}"
                yield replace(each, message=message)

    refuse(misfitting(after), misfitting(before))
    return after


def require_sound_claims(before: Document, after: Document, reading: str | None) -> Document:
    """The result of making one statement of two, unless that gives a claim a new fault."""

    def faults(document: Document) -> set[tuple[str, Place]]:
        statements = edited(document, reading).statements
        claims = {id: each for id, each in statements.items() if each.instances}
        found = [fault for id, each in claims.items() for fault in claim_form((id,), each)]
        found += instances(Scope.of(document, reading)) if claims else ()
        return {(fault.code, fault.place[:2]) for fault in found}

    if (now := faults(after)) and now - faults(before):
        raise ArgmineError(
            "these two cannot become one statement, because that would spoil a claim that has "
            "instances. Mark them as the same claim instead, or separate them from theirs first."
        )
    return after


def known(document: Document, id: str) -> str:
    if absent_among(document, [id]):
        raise ArgmineError(f"there is no entry {id}.{did_you_mean(id, every_entry(document))}")
    return id


def require_fit(section: str, id: str | None, record: Record, old: Record | None = None) -> None:
    """Refuse a record that a file could not hold, unless the one that it replaces has that fault.

    `id` is None in a section that is a list.
    """

    def faults(each: Record) -> list[Finding]:
        fields: dict[str, Any] = {section: [each] if id is None else {id: each}}
        return misfits(Document(**fields))

    if errors := faults(record):
        excused = faults(old) if old else []
        if new := [error for error in errors if error not in excused]:
            raise FindingsError("document", new)


def require_entry(document: Document, id: str, entry: Entry) -> None:
    old = document.get(id) or every_entry(document).get(id)
    if old and type(old) is not type(entry):
        raise ArgmineError(f"{id} is a {type(old).__name__.lower()}. Get an unused ID from new_id.")
    require_fit(SECTIONS[type(entry)], id, entry, old)
    if isinstance(entry, Statement) and entry.span and (text := document.text):
        is_new = not isinstance(old, Statement) or old.span != entry.span
        if is_new and not span_of(text, entry):
            raise _not_in_text(entry.span)


def cue_index(document: Document, index: int) -> int:
    if index >= (count := len(document.candidates)):
        raise wrong(index, "index", f"a number below {count}, which is how many cues there are")
    return index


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
