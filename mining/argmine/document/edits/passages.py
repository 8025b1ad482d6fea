"""Deciding a whole passage at once. Whatever has some of its words belongs to it."""

from collections.abc import Mapping
from dataclasses import replace

from argmine.document.checks.document import awaits_link
from argmine.document.checks.set_aside import argues
from argmine.document.edits.entries import accepting, delete
from argmine.document.edits.mentions import deleting
from argmine.document.edits.statements import source_text
from argmine.document.ids import retiring
from argmine.document.model import Candidate, Disposition, Document, SetAside, Statement
from argmine.document.spans import pointing_at, quoting_entries, set_aside_in, span_of, stretch_of
from argmine.document.traversal import ends_of
from argmine.errors import ArgmineError
from argmine.text import quotes
from argmine.text.coverage import Coverage
from argmine.text.display import shorten
from argmine.text.quotes import Fragment, Span


def proposals_in(document: Document, passage: Fragment) -> list[str]:
    statements = document.statements.items()
    return [id for id, each in statements if each.proposed and _is_in(document, each, passage)]


def open_cues_in(document: Document, passage: Fragment) -> list[int]:
    cues = enumerate(document.candidates)
    return [i for i, cue in cues if not cue.disposition and _is_in(document, cue, passage)]


def accept_proposals(document: Document, passage: Fragment) -> Document:
    return accepting(document, *proposals_in(document, passage))


def dismiss_proposals(document: Document, passage: Fragment) -> Document:
    """The proposals go, and an open cue that then touches no statement signals no argument."""
    text, document = source_text(document), _without_proposals(document, passage)
    entries = quoting_entries(document).values()
    kept = Coverage(span_of(text, each) for each in entries if isinstance(each, Statement))
    spans = {i: span_of(text, document.candidates[i]) for i in open_cues_in(document, passage)}
    loose = [i for i in spans if not kept.shared(_with_neighbouring_letters(text, spans[i]))]
    return _disposed(document, dict.fromkeys(loose, "no_argument"))


def accept_cues(document: Document, passage: Fragment) -> Document:
    """Each open cue gets the disposition that was suggested for it, if one was."""
    cues = open_cues_in(document, passage)
    return _disposed(document, {index: document.candidates[index].likely for index in cues})


def dismiss_cues(document: Document, passage: Fragment) -> Document:
    return _disposed(document, dict.fromkeys(open_cues_in(document, passage), "no_argument"))


def set_aside(document: Document, passage: Fragment) -> Document:
    """Record that a passage does not argue. Its proposals go, and so do its open cues."""
    text = source_text(document)
    for place, entry in quoting_entries(document).items():
        if argues(entry) and _is_in(document, entry, passage):
            name = f'the cue "{shorten(entry.cue)}"' if isinstance(entry, Candidate) else place[-1]
            raise ArgmineError(
                f"this passage holds {name}, so it cannot be set aside. Delete that first, or "
                "just dismiss the suggestions in the passage."
            )
    document = _without_proposals(document, passage)
    cues = tuple(
        cue
        for cue in document.candidates
        if (cue.disposition and not awaits_link(cue)) or not _is_in(document, cue, passage)
    )
    new = quotes.trimmed(text, quotes.without((passage,), set_aside_in(document)))
    records = [*document.set_aside, *(pointing_at(text, SetAside(), (each,)) for each in new)]
    records.sort(key=lambda record: stretch_of(text, record))
    return replace(document, candidates=cues, set_aside=tuple(records))


def take_back(document: Document, passage: Fragment) -> Document:
    """No word of the passage is set aside any more. What was set aside around it stays so."""
    text = source_text(document)
    records: list[SetAside] = []
    for record in document.set_aside:
        if quotes.overlap(stretch := stretch_of(text, record), (passage,)):
            rest = quotes.trimmed(text, quotes.without(stretch, (passage,)))
            records += (pointing_at(text, record, (each,)) for each in rest)
        else:
            records.append(record)
    return replace(document, set_aside=tuple(records))


def _disposed(document: Document, dispositions: Mapping[int, Disposition | None]) -> Document:
    cues = list(document.candidates)
    for index, disposition in dispositions.items():
        cues[index] = replace(cues[index], disposition=disposition)
    return replace(document, candidates=tuple(cues))


def _is_in(document: Document, entry: Statement | Candidate, passage: Fragment) -> bool:
    return bool(quotes.overlap(span_of(document.text, entry), (passage,)))


def _without_proposals(document: Document, passage: Fragment) -> Document:
    ids = set(proposals_in(document, passage))
    # Deleting one by one is slow, and is needed only where someone linked a proposal by hand.
    for id in ids & ends_of(document.links.values()):
        document = delete(document, id)
    return retiring(document, deleting(document, ids))


def _with_neighbouring_letters(text: str, span: Span) -> Span:
    start, end = quotes.extent(span)
    while start > 0 and not text[start - 1].isalnum():
        start -= 1
    while end < len(text) and not text[end].isalnum():
        end += 1
    return ((start - 1, end + 1),)
