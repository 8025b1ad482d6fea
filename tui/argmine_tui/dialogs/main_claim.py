"""Asking for the main claim before the links, since the suggestions for those build on it."""

from argmine.edits import toggle_main_claim
from argmine_tui.dialogs.choosing import choices
from argmine_tui.dialogs.targets import likely_points
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument

_ADVICE = (
    "The main claim is what the text as a whole argues for. The likeliest comes first. "
    "Later, m marks another main claim or takes the mark away."
)
_GUESSES = 5


async def choose(doc: OpenDocument, ask: Prompts) -> None:
    view, guesses = doc.view, likely_points(doc)[:_GUESSES]
    options = [
        *choices(view, guesses),
        Choice("None, or not yet", ""),
        *choices(view, [id for id in view.order if id not in guesses]),
    ]
    if id := await ask.pick("Which statement is the main claim?", options, _ADVICE):
        doc.edit(toggle_main_claim(doc.document, id), f"{id} is a main claim. Now link the rest.")
    else:
        ask.say("No main claim is marked. Press m on a statement to mark one.")
