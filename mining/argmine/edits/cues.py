"""D2: edits of cues, each known by its index in `document.candidates`, and of whole passages.

Whatever has some of the words of a passage belongs to it.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from argmine.document.checks.of_file import NEEDS, argues, awaits_link, candidate_references
from argmine.document.cue_links import with_cues_tied
from argmine.document.model import Candidate, Disposition, Document, SetAside, Statement
from argmine.document.readings import every_entry
from argmine.document.spans import (
    is_stated,
    pointing_at,
    quoting_entries,
    set_aside_in,
    source_text,
    span_of,
    standing_in,
    stretch_of,
)
from argmine.document.traversal import with_records
from argmine.edits.changes import accepting, dismissing
from argmine.edits.guard import Words, as_passage, as_span, cue_index, edit, refuse, require_fit
from argmine.errors import ArgmineError
from argmine.text import quotes
from argmine.text.quotes import Fragment, Span
from argmine.text.words import shorten


@edit
def add_candidate(document: Document, words: Words) -> Document:
    """Add an open candidate, at the end, for a cue that was missed.

    >>> from argmine import edits, example
    >>> edits.add_candidate(example(), "Next week").candidates[-1].at
    ((29, 38),)
    """
    candidate = _on(document, Candidate(), as_span(document, words))
    return with_records(document, {len(document.candidates): candidate})


@edit
def set_candidate(document: Document, index: int, candidate: Candidate | None) -> Document:
    """Replace a candidate, or with None delete it.

    >>> from argmine import edits, example
    >>> edits.set_candidate(example(), 0, None).candidates[0].cue
    'because'
    """
    index = cue_index(document, index)
    cues = document.candidates
    if candidate is None:
        return replace(document, candidates=(*cues[:index], *cues[index + 1 :]))
    require_fit("candidates", None, candidate, old := cues[index])
    entries = {id: entry for id in candidate.mentions if (entry := document.get(id))}
    if any(candidate_references(entries, candidate)):  # another reading may have what it names
        entries = every_entry(document)
        refuse(candidate_references(entries, candidate), candidate_references(entries, old))
    return with_records(document, {index: candidate})


@edit
def set_cue(document: Document, index: int, words: Words) -> Document:
    """Point a candidate at other words.

    >>> from argmine import edits, example
    >>> edits.set_cue(example(), 4, "reply that").candidates[4].cue
    'reply that'
    """
    candidate = document.candidates[cue_index(document, index)]
    return set_candidate(document, index, _on(document, candidate, as_span(document, words)))


@edit
def dispose(
    document: Document,
    index: int,
    disposition: Disposition | None,
    *,
    connector: str = "",
    statement: str = "",
    stance: str = "",
) -> Document:
    """Say what a candidate is, and which link it signals. None opens it again.

    If no link is named, it is tied to one that it marks, where there is such a link.

    >>> from argmine import edits, example
    >>> edits.dispose(example(), 0, "connector", connector="T1").candidates[0].connector
    'T1'
    """
    candidate = document.candidates[cue_index(document, index)]
    given = {"connector": connector, "statement": statement, "stance": stance}
    ties: dict[str, Any] = {field: id for field, id in given.items() if id}
    disposed = _with_disposition(replace(candidate, **ties), disposition)
    document = set_candidate(document, index, disposed)
    return with_cues_tied(document, cues=[index]) if disposition else document


@edit
def accept_proposals(document: Document, words: Words) -> Document:
    """Accept the proposed statements in a passage.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.")
    >>> [each.proposed for each in edits.accept_proposals(draft, "We … tram").statements.values()]
    [False, True]
    """
    passage = as_passage(document, words)
    return accepting(document, *proposals_in(document, passage))


@edit
def dismiss_proposals(document: Document, words: Words) -> Document:
    """Delete the proposed statements in a passage, and dismiss the cues that then touch none.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.")
    >>> list(edits.dismiss_proposals(draft, "We … tram").statements)
    ['S2']
    """
    passage = as_passage(document, words)
    text, document = source_text(document), dismissing(document, proposals_in(document, passage))
    spans = {i: span_of(text, document.candidates[i]) for i in open_cues_in(document, passage)}
    loose = [
        i for i in spans if not is_stated(document, _with_neighbouring_letters(text, spans[i]))
    ]
    return _disposed(document, dict.fromkeys(loose, "no_argument"))


@edit
def accept_cues(document: Document, words: Words | None = None) -> Document:
    """Give each open cue in a passage, or in the whole text, its suggested disposition.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.")
    >>> edits.accept_cues(draft, "We … full").candidates[0].disposition
    'connector'
    """
    if words is None:
        cues = [index for index, cue in enumerate(document.candidates) if not cue.disposition]
    else:
        cues = open_cues_in(document, as_passage(document, words))
    likely = {index: document.candidates[index].likely for index in cues}
    return with_cues_tied(_disposed(document, likely), cues=cues)


def without_unlinked_cues(document: Document) -> Document:
    """Say that the cues which still await a link signal no argument after all."""
    waiting = (index for index, cue in enumerate(document.candidates) if awaits_link(cue))
    return _disposed(document, dict.fromkeys(waiting, "no_argument"))


@edit
def dismiss_cues(document: Document, words: Words) -> Document:
    """Say that the open cues in a passage signal no argument.

    >>> from argmine import edits, mine
    >>> draft = mine("We should build the tram, because the buses are full.")
    >>> edits.dismiss_cues(draft, "We … full").candidates[0].disposition
    'no_argument'
    """
    passage = as_passage(document, words)
    return _disposed(document, dict.fromkeys(open_cues_in(document, passage), "no_argument"))


@edit
def set_aside(document: Document, words: Words) -> Document:
    """Record that a passage does not argue. Its proposals go, and so do its open cues.

    >>> from argmine import edits, example
    >>> edits.set_aside(example(), "Next week … its budget.").set_aside[0].at
    ((29, 76),)
    """
    passage = as_passage(document, words)
    text = source_text(document)
    for place, entry in quoting_entries(document).items():
        if argues(entry) and _is_in(document, entry, passage):
            name = f'the cue "{shorten(entry.cue)}"' if isinstance(entry, Candidate) else place[-1]
            raise ArgmineError(
                f"this passage holds {name}, so it cannot be set aside. Delete that first, or "
                "just dismiss the suggestions in the passage."
            )
    document = dismissing(document, proposals_in(document, passage))
    cues = tuple(
        cue
        for cue in document.candidates
        if (cue.disposition and not awaits_link(cue)) or not _is_in(document, cue, passage)
    )
    new = quotes.trimmed(text, quotes.without((passage,), set_aside_in(document)))
    records = [*document.set_aside, *(pointing_at(text, SetAside(), (each,)) for each in new)]
    records.sort(key=lambda record: stretch_of(text, record))
    return replace(document, candidates=cues, set_aside=tuple(records))


@edit
def take_back(document: Document, words: Words) -> Document:
    """Undo `set_aside` for a passage.

    >>> from argmine import edits, example
    >>> edits.take_back(edits.set_aside(example(), (29, 76)), (29, 76)).set_aside
    ()
    """
    passage = as_passage(document, words)
    text = source_text(document)
    records: list[SetAside] = []
    for record in document.set_aside:
        if quotes.overlap(stretch := stretch_of(text, record), (passage,)):
            rest = quotes.trimmed(text, quotes.without(stretch, (passage,)))
            records += (pointing_at(text, record, (each,)) for each in rest)
        else:
            records.append(record)
    return replace(document, set_aside=tuple(records))


def proposals_in(document: Document, passage: Fragment) -> list[str]:
    found = standing_in(document, passage).items()
    return [id for id, each in found if isinstance(each, Statement) and each.proposed]


def open_cues_in(document: Document, passage: Fragment) -> list[int]:
    found = standing_in(document, passage).items()
    return [index for index, each in found if isinstance(each, Candidate) and not each.disposition]


def _on(document: Document, candidate: Candidate, span: Span) -> Candidate:
    pointed = pointing_at(source_text(document), candidate, span)
    if not pointed.at:
        raise ArgmineError("the selection holds no words. Select at least one word.")
    return pointed


def _disposed(document: Document, dispositions: Mapping[int, Disposition | None]) -> Document:
    cues = {i: _with_disposition(document.candidates[i], each) for i, each in dispositions.items()}
    return with_records(document, cues)


def _with_disposition(cue: Candidate, disposition: Disposition | None) -> Candidate:
    """It names only what the disposition calls for."""
    needless = {"connector", "statement", "stance"} - set(NEEDS.get(str(disposition), ()))
    untied: dict[str, Any] = dict.fromkeys(needless, "")
    return replace(cue, disposition=disposition, **untied)


def _is_in(document: Document, entry: Statement | Candidate, passage: Fragment) -> bool:
    return bool(quotes.overlap(span_of(document.text, entry), (passage,)))


def _with_neighbouring_letters(text: str, span: Span) -> Span:
    start, end = quotes.extent(span)
    while start > 0 and not text[start - 1].isalnum():
        start -= 1
    while end < len(text) and not text[end].isalnum():
        end += 1
    return ((start - 1, end + 1),)
