"""Making suggestions off the main thread, so that the text appears before spaCy has loaded."""

from functools import partial

from argmine.document.model import Document
from argmine.errors import ArgmineError
from argmine.text.display import counted
from argmine_tui.prompts import Prompts, confirm
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.suggestions import withdrawn


async def suggest(doc: OpenDocument, ask: Prompts, notice: str = "") -> None:
    """`notice` is something that was just said, and must not be lost under the result."""
    if doc.document.finished:
        raise ArgmineError("this document is finished. To reopen it, press d in step 5.")
    ask.say(f"Looking for statements and cues… {notice or 'You can read meanwhile.'}")
    before = drafted = None
    # If the annotator was quicker, start again from their document; spaCy is loaded by then.
    while drafted is None or doc.document is not before:
        before = doc.document
        drafted = await ask.meanwhile("suggest", partial(doc.suggestions.draft, before))
    statements, cues = _only_in(drafted, doc.document)
    remarks = [f"Suggested {counted(statements, 'statement')} and {counted(cues, 'cue')}."]
    if gone := sum(_only_in(doc.document, drafted)):
        remarks.append(f"Withdrew {counted(gone, 'older suggestion')}. u undoes that.")
    remarks += [notice, *doc.suggestions.engine.notices]
    doc.edit(drafted, " ".join(filter(None, remarks)))


def _only_in(document: Document, other: Document) -> tuple[int, int]:
    """How many statements, and how many cues."""
    statements = document.statements.keys() - other.statements.keys()
    return len(statements), len(set(document.candidates) - set(other.candidates))


async def offer_to_withdraw(doc: OpenDocument, ask: Prompts) -> None:
    """In a blind study, a file that was drafted earlier would give the suggestions away."""
    blind = withdrawn(doc.document)
    count = sum(_only_in(doc.document, blind))
    question = f"This file holds {counted(count, 'open suggestion')}"
    advice = "Suggestions are off, but these were made earlier. What you have decided stays."
    if count and await confirm(ask, question, "Remove them", "Keep them", advice):
        doc.edit(blind, "Removed the suggestions.")
