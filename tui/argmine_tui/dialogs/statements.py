"""Adding statements, and changing their wording and their words in the text."""

from dataclasses import replace
from functools import partial

from argmine import edits
from argmine.document.model import Document, Statement
from argmine.document.readings import graph_of
from argmine.document.spans import source_text
from argmine.edits.changes import entry_of
from argmine.errors import ArgmineError
from argmine.text.quotes import Span, extent
from argmine_tui.dialogs.choosing import pick_statement
from argmine_tui.dialogs.rewording import wording_aids
from argmine_tui.prompts import Prompts
from argmine_tui.selection import Selection
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.suggestions import begins_clause

_RECONSTRUCTING = (
    "Add what the text leaves unsaid only if an argument cannot be stated without it, "
    "and do not make the argument stronger than the author did."
)
_SPLITTING = (
    "Type the number of a place in the text. Or put the cursor on the first word of the second "
    "statement, and press Enter."
)


async def add(doc: OpenDocument, ask: Prompts, start: Selection | None = None) -> None:
    text, id = source_text(doc.document), edits.new_id(doc.document, Statement)
    start = start or Selection.at(text, doc.view.start(doc.selected))
    added = partial(edits.add_statement, doc.document, reading=doc.reading)
    document = await ask.words("Select the words of a new statement", start, added)
    doc.edit(_without_joiners(doc, document, id), f"Added {id}. Press e to reword it.")
    doc.go_to(id)


async def reconstruct(doc: OpenDocument, ask: Prompts) -> None:
    id = edits.new_id(doc.document, Statement)
    added = partial(edits.add_reconstructed, doc.document, reading=doc.reading)
    question = "A statement that the text leaves implicit"
    aids = wording_aids(doc.view, ask, doc.selected)
    document = await ask.wording(question, "", added, aids, _RECONSTRUCTING)
    doc.edit(document, f"Added {id}, reconstructed. Link it in step 3.", select=id)


async def adjust(doc: OpenDocument, ask: Prompts, id: str) -> None:
    text = source_text(doc.document)
    span, old = doc.view.span(id), doc.view.statements[id].at
    start = Selection.of(text, span) if span else Selection.at(text, old[0][0] if old else 0)
    adjusted = partial(edits.set_span, doc.document, id, reading=doc.reading)
    document = await ask.words(f"Select the words of {id}", start, adjusted)
    doc.edit(document, f"{id} has its new words.")


async def split(doc: OpenDocument, ask: Prompts, id: str) -> None:
    if not (span := doc.view.span(id)):
        raise ArgmineError(f"{id} has no words in the text to split. Reword it, and add another.")

    def split_before(word: Span) -> Document:
        return edits.split(doc.document, id, word[0][0], doc.reading)

    first, last = extent(span)
    second = edits.new_id(doc.document, Statement)
    likely = Selection.at(doc.view.text, first).leapt(
        1, partial(begins_clause, doc.suggestions.engine)
    )
    if likely.cursor[1] >= last:
        likely = likely.to((first + last) // 2)
    question = f"Where does {id} split?"
    document = await ask.words(question, likely, split_before, _SPLITTING, (first, last))
    if doc.view.statements[id].proposed:
        document = edits.accept(document, id)
    document = _without_joiners(doc, document, second)
    doc.edit(document, f"Split into {id} and {second}.", select=second)


async def join(doc: OpenDocument, ask: Prompts, id: str, other: str = "") -> None:
    other = other or await pick_statement(doc.view, ask, f"Join {id} with…", near=id)
    document = edits.join(doc.document, id, other, doc.reading)
    doc.edit(document, f"Joined {other} to {id}.", select=id)


async def merge(doc: OpenDocument, ask: Prompts, id: str) -> None:
    advice = f"{id} goes, and whatever named it names the statement that you choose."
    other = await pick_statement(doc.view, ask, f"{id} says the same as…", advice, near=id)
    document = edits.merge(doc.document, id, other, doc.reading)
    gone = doc.view.graph.links.keys() - graph_of(document, doc.reading).links.keys()
    went = f" {', '.join(sorted(gone))} went with that." if gone else ""
    doc.edit(document, f"{id} is merged into {other}.{went}", select=other)


def _without_joiners(doc: OpenDocument, document: Document, id: str) -> Document:
    """Take a leading "but" or "because" off the wording that a new statement got."""
    statement = entry_of(document, id, Statement, doc.reading)
    text = doc.suggestions.engine.without_joiners(statement.text)
    return edits.put(document, id, replace(statement, text=text), doc.reading)
