"""Nothing should argue in a passage that is set aside."""

from collections.abc import Iterator
from typing import TypeGuard

from argmine.document.findings import Finding
from argmine.document.model import Candidate, Document, Statement
from argmine.document.spans import Quoter, quoting_entries, reading_at, set_aside_in, span_of
from argmine.text.coverage import Coverage
from argmine.text.display import shorten


def argues(entry: Quoter) -> TypeGuard[Statement | Candidate]:
    """Is it an accepted statement, or the cue of a link?"""
    if isinstance(entry, Candidate):
        return bool(entry.connector or entry.stance)
    return isinstance(entry, Statement) and not entry.proposed


def check_set_aside(document: Document) -> Iterator[Finding]:
    if not document.set_aside:
        return
    aside = Coverage([set_aside_in(document)])
    for place, entry in quoting_entries(document).items():
        if argues(entry) and (span := span_of(document.text, entry)) and aside.shared(span):
            name = f'"{shorten(entry.cue)}"' if isinstance(entry, Candidate) else place[-1]
            message = (
                f"{name} stands in a passage that is set aside as not arguing. Delete it, or take "
                "the passage out of 'set_aside'."
            )
            reading = reading_at(place)
            yield Finding("in-set-aside", message, place, reading)
