"""Deciding a paragraph, or any selected passage, at once."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from argmine import edits
from argmine.document.model import Document
from argmine.document.spans import quote_of, with_span_at
from argmine.edits.cues import open_cues_in, proposals_in
from argmine.errors import ArgmineError
from argmine.text.quotes import Fragment, Span, overlap
from argmine.text.words import counted, shorten
from argmine_tui.prompts import Advice, Choice, Prompts, confirm
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.word_editing import Selection

Decision = Callable[[OpenDocument, Prompts, Fragment], Awaitable[None]]

_SELECTING = Advice(
    "p adds the next paragraph and s the next sentence. The arrows move one end, Tab goes to the "
    "other, and End goes to the end of the text. Enter then asks what to do with the passage."
)


async def accept_proposals(doc: OpenDocument, ask: Prompts, passage: Fragment) -> None:
    count = counted(len(proposals_in(doc.document, passage)), "proposal")
    doc.edit(edits.accept_proposals(doc.document, passage), f"Accepted {count}.")


async def dismiss_proposals(doc: OpenDocument, ask: Prompts, passage: Fragment) -> None:
    after = edits.dismiss_proposals(doc.document, passage)
    doc.edit(after, f"Dismissed {_settled(doc.document, after, passage)}.")


async def accept_cues(doc: OpenDocument, ask: Prompts, passage: Fragment) -> None:
    after = edits.accept_cues(doc.document, passage)
    if after == doc.document:
        raise ArgmineError("no disposition was suggested for the cues here. Choose one with d.")
    doc.edit(after, f"Accepted {_settled(doc.document, after, passage)}.")


async def dismiss_cues(doc: OpenDocument, ask: Prompts, passage: Fragment) -> None:
    after = edits.dismiss_cues(doc.document, passage)
    doc.edit(after, f"Dismissed {_settled(doc.document, after, passage)}.")


async def set_aside(doc: OpenDocument, ask: Prompts, passage: Fragment) -> None:
    after = edits.set_aside(doc.document, passage)
    gone = _settled(doc.document, after, passage)
    doc.edit(after, f"Set aside “{_opening(doc, passage)}”{gone and f', with {gone}'}.")


async def take_back(doc: OpenDocument, ask: Prompts, passage: Fragment) -> None:
    after = edits.take_back(doc.document, passage)
    if doc.suggestions.enabled and not doc.suggestions.drafts_whole:  # that is sent only by H
        after = await ask.wait("Suggesting", partial(doc.suggestions.draft, after, passage))
    new = _settled(after, doc.document, passage)
    doc.edit(after, f"Took back “{_opening(doc, passage)}”{new and f', and suggested {new}'}.")


async def select(doc: OpenDocument, ask: Prompts, start: Fragment) -> tuple[Decision, Fragment]:
    """A passage, and what is to be done with it."""
    selection = Selection.of(doc.view.text, (start,))
    passage = await ask.words("Select a passage", selection, _whole, _SELECTING)
    options: list[tuple[str, Decision]] = []
    if proposals := len(proposals_in(doc.document, passage)):
        count = counted(proposals, "proposal")
        options += [(f"Accept {count}", accept_proposals), (f"Dismiss {count}", dismiss_proposals)]
    if cues := len(open_cues_in(doc.document, passage)):
        count = counted(cues, "open cue")
        if doc.suggestions.enabled:
            options.append((f"Accept {count} as suggested", accept_cues))
        options.append((f"Dismiss {count}", dismiss_cues))
    if not doc.view.is_set_aside(passage):
        options.insert(0, ("Set it aside: it does not argue", set_aside))
    if overlap(doc.view.set_aside, (passage,)):
        options.append(("Take back what is set aside in it", take_back))
    choices = [Choice(label, decision, (passage,)) for label, decision in options]
    return await ask.pick(f"“{_opening(doc, passage)}”", choices), passage


async def place_again(doc: OpenDocument, ask: Prompts, index: int) -> None:
    """Mend a passage that was set aside, and whose quote no longer tells where it is."""
    document, record = doc.document, doc.document.set_aside[index]
    question = f"“{shorten(quote_of(record), 40)}” was set aside"
    if await confirm(ask, question, "Select the passage again", "Forget it"):
        start = Selection.at(doc.view.text, record.at[0][0] if record.at else 0)
        placed = partial(with_span_at, document, ("set_aside", index))
        doc.edit(await ask.words("Select the passage", start, placed), "Placed the passage.")
    else:
        others = document.set_aside[:index] + document.set_aside[index + 1 :]
        doc.edit(replace(document, set_aside=others), "The passage is no longer set aside.")


def _whole(span: Span) -> Fragment:
    if len(span) != 1:
        raise ArgmineError("a passage has no gaps. Backspace takes the gap back.")
    return span[0]


def _opening(doc: OpenDocument, passage: Fragment) -> str:
    return shorten(doc.view.text[passage[0] : passage[1]], 24)


def _settled(before: Document, after: Document, passage: Fragment) -> str:
    """How many proposals and cues are open in the one document and not in the other."""
    counts = {
        noun: len(open_in(before, passage)) - len(open_in(after, passage))
        for noun, open_in in (("proposal", proposals_in), ("cue", open_cues_in))
    }
    return " and ".join(counted(count, noun) for noun, count in counts.items() if count)
