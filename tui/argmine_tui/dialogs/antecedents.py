"""Putting what a pronoun stands for in its place."""

from functools import partial

from argmine import edits
from argmine_tui.dialogs.rewording import wording_aids
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument

_CHOOSING = "These words come shortly before it in the text. The likeliest are first."
_TYPING = "Replace the first word with what it stands for."


async def resolve(doc: OpenDocument, ask: Prompts, id: str) -> None:
    old, span = doc.view.statements[id].text, doc.view.span(id)
    reworded = partial(edits.reword, doc.document, id, reading=doc.reading)
    offers = doc.suggestions.resolutions(doc.view.text, span[0][0], old) if span else {}
    choices = [Choice(antecedent, new, hint=new) for antecedent, new in offers.items()]
    question = f"What does '{doc.suggestions.open_pronoun(old)}' stand for in {id}?"
    other = Choice("Something else, which I will type", "")
    if choices and (new := await ask.pick(question, [*choices, other], _CHOOSING)):
        document = reworded(new)
    else:
        aids = wording_aids(doc.view, ask, id)
        document = await ask.wording(question, old, reworded, aids, _TYPING)
    doc.edit(document, f"Reworded {id}.")
