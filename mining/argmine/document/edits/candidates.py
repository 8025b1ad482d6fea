"""D2: candidates and their dispositions. A candidate is known by its index."""

from dataclasses import replace
from typing import Any

from argmine.document.checks.document import NEEDS
from argmine.document.edits.statements import source_text
from argmine.document.model import Candidate, Disposition, Document
from argmine.document.spans import pointing_at
from argmine.errors import ArgmineError
from argmine.text.quotes import Span


def add_candidate(document: Document, span: Span) -> Document:
    """Add an open candidate, at the end, for a cue that was missed."""
    candidate = _on(document, Candidate(), span)
    return replace(document, candidates=(*document.candidates, candidate))


def set_candidate(document: Document, index: int, candidate: Candidate | None) -> Document:
    """Replace a candidate, or with None delete it."""
    before, after = document.candidates[:index], document.candidates[index + 1 :]
    return replace(document, candidates=(*before, *filter(None, [candidate]), *after))


def set_cue(document: Document, index: int, span: Span) -> Document:
    return set_candidate(document, index, _on(document, document.candidates[index], span))


def dispose(
    document: Document,
    index: int,
    disposition: Disposition | None,
    *,
    connector: str = "",
    statement: str = "",
    stance: str = "",
) -> Document:
    """Say what a candidate is. It keeps those of its links that the disposition needs."""
    candidate = document.candidates[index]
    given = {"connector": connector, "statement": statement, "stance": stance}
    needed = NEEDS.get(disposition, ())
    links: dict[str, Any] = {
        field: (id or getattr(candidate, field)) if field in needed else ""
        for field, id in given.items()
    }
    disposed = replace(candidate, disposition=disposition, **links)
    return set_candidate(document, index, disposed)


def _on(document: Document, candidate: Candidate, span: Span) -> Candidate:
    pointed = pointing_at(source_text(document), candidate, span)
    if not pointed.at:
        raise ArgmineError("the selection holds no words. Select at least one word.")
    return pointed
