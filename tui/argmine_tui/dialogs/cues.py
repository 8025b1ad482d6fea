"""Adding a cue, and saying what it is."""

from functools import partial

from argmine import edits
from argmine.document.model import Disposition
from argmine.document.spans import source_text
from argmine.text.display import shorten
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.selection import Selection
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.vocabulary import DISPOSITIONS, MARKER_TESTS


async def add(doc: OpenDocument, ask: Prompts, start: Selection | None = None) -> None:
    text, index = source_text(doc.document), len(doc.document.candidates)
    start = start or Selection.at(text, doc.view.start(doc.selected))
    added = partial(edits.add_candidate, doc.document)
    document = await ask.words("Select the words of a cue", start, added)
    doc.edit(document, "Added the cue.", select=index)
    await choose_disposition(doc, ask, index)


async def adjust(doc: OpenDocument, ask: Prompts, index: int) -> None:
    text, span = source_text(doc.document), doc.view.span(index)
    start = Selection.of(text, span) if span else Selection.at(text, 0)
    adjusted = partial(edits.set_cue, doc.document, index)
    document = await ask.words("Select the words of the cue", start, adjusted)
    doc.edit(document, "The cue has its new words.")


async def choose_disposition(doc: OpenDocument, ask: Prompts, index: int) -> None:
    candidate = doc.document.candidates[index]
    choices = [
        Choice(f"{name:<12}{term.meaning}", name, hint=term.example)
        for name, term in DISPOSITIONS.items()
    ]
    likely = candidate.disposition or doc.suggestions.likely(candidate) or "connector"
    question, cursor = f'What is "{shorten(candidate.cue, 30)}"?', list(DISPOSITIONS).index(likely)
    dispose(doc, index, await ask.pick(question, choices, MARKER_TESTS, cursor))


def dispose(doc: OpenDocument, index: int, disposition: Disposition) -> None:
    done = f'"{shorten(doc.document.candidates[index].cue, 20)}": {disposition}.'
    doc.edit(edits.dispose(doc.document, index, disposition), done, settles=True)
