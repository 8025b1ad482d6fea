"""Making suggestions off the main thread, so that the text appears before spaCy has loaded."""

from dataclasses import replace
from functools import partial

from argmine.text.display import counted
from argmine_tui.prompts import Prompts, confirm
from argmine_tui.state.open_document import OpenDocument


async def suggest(doc: OpenDocument, ask: Prompts, notice: str = "") -> None:
    """`notice` is something that was just said, and must not be lost under the result."""
    ask.say(f"Looking for statements and cues… {notice or 'You can read meanwhile.'}")
    before = drafted = None
    # If the annotator was quicker, start again from their document; spaCy is loaded by then.
    while drafted is None or doc.document is not before:
        before = doc.document
        drafted = await ask.meanwhile("suggest", partial(doc.suggestions.draft, before))
    statements = counted(len(drafted.statements) - len(doc.document.statements), "statement")
    cues = counted(len(drafted.candidates) - len(doc.document.candidates), "cue")
    remarks = [f"Suggested {statements} and {cues}.", notice, *doc.suggestions.engine.notices]
    doc.edit(drafted, " ".join(filter(None, remarks)))


async def offer_to_withdraw(doc: OpenDocument, ask: Prompts) -> None:
    """In a blind study, a file that was drafted earlier would give the suggestions away."""
    document = doc.document
    statements = {id: each for id, each in document.statements.items() if not each.proposed}
    cues = tuple(each for each in document.candidates if each.disposition or not each.rule)
    count = len(document.statements) - len(statements) + len(document.candidates) - len(cues)
    question = f"This file holds {counted(count, 'open suggestion')}"
    advice = "Suggestions are off, but these were made earlier. What you have decided stays."
    if count and await confirm(ask, question, "Remove them", "Keep them", advice):
        blind = replace(document, statements=statements, candidates=cues)
        doc.edit(blind, "Removed the suggestions.")
