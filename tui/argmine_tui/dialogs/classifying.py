"""A connector's type in the Periodic Table of Arguments: its form, substance and lever."""

from collections.abc import Mapping

from argmine import edits
from argmine.document import argument_types
from argmine.document.argument_types import NOVEL, ArgumentType, type_of
from argmine.document.critical_questions import as_because, spelled_lever
from argmine.storage.type_file import choice
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View
from argmine_tui.suggestions import Guess, LikelyType

# How much of each statement is quoted: where it is read, and where it is only recalled.
_READ, _RECALLED = 110, 36


async def classify(doc: OpenDocument, ask: Prompts, id: str) -> None:
    place = doc.reading, id
    if not (code := await _choose_type(doc, ask, id)):
        doc.edit(doc.document, f"{id} has no type now.", select=id, types={place: None})
        return
    done = f"{id} is {code}, {type_of(code).name}. Press C for its questions."
    if not doc.view.graph.connectors[id].lever_statement:
        done += " Press I to write its lever down."
    doc.edit(doc.document, done, select=id, types={place: choice(doc.document, *place, code)})


async def write_lever(doc: OpenDocument, ask: Prompts, id: str) -> None:
    """The type is confirmed with it, since a new lever would otherwise leave that stale."""
    place, code = (doc.reading, id), doc.view.types[id].type
    document = edits.write_lever(doc.document, id, code, doc.reading)
    done = f"{id} has its lever as a reconstructed statement. Press e on that to reword it."
    doc.edit(document, done, select=id, types={place: choice(document, *place, code)})


async def _choose_type(doc: OpenDocument, ask: Prompts, id: str) -> str:
    view, likely = doc.view, _likely(doc, id)
    old = type_of(view.types[id].type) if id in view.types else NOVEL
    argument, span = as_because(view.graph, id, _READ), view.span(id)

    async def pick(part: str, meanings: Mapping[str, str], guess: Guess | None, had: str) -> str:
        choices = [
            Choice(f"{code}  (suggested) {meaning}", code, span, f"Suggested. {guess.why}")
            if guess and code == guess.code
            else Choice(f"{code}  {meaning}", code, span, meaning)
            for code, meaning in meanings.items()
        ]
        if part == "form":
            choices += [Choice("novel: none of these", NOVEL.code), Choice("No type", "")]
        start = had if had in meanings else guess.code if guess else ""
        cursor = list(meanings).index(start) if start else 0
        return await ask.pick(f"The {part} of {id}", choices, argument, cursor)

    forms = argument_types.forms()
    form = await pick("form", forms, likely.form if likely else None, old.form)
    if form not in forms:
        return form
    guess = likely.substances.get(form) if likely else None
    substance = await pick("substance", argument_types.substances(form), guess, old.substance)
    levers = argument_types.levers(form, substance)
    cursor = levers.index(old) if old in levers else 0
    choices = [_lever_choice(view, id, each) for each in levers]
    return await ask.pick(f"The lever of {id}", choices, argument, cursor)


def _lever_choice(view: View, id: str, lever: ArgumentType) -> Choice[str]:
    hint = spelled_lever(view.graph, id, lever.code, _RECALLED)
    if lever.name == NOVEL.name:
        hint = "If none fits, try rewording the statements, or swapping premise and lever."
    words = f"{lever.code}  {lever.name}: {lever.description}"
    return Choice(words, lever.code, view.span(id), hint)


def _likely(doc: OpenDocument, id: str) -> LikelyType | None:
    connector, statements = doc.view.graph.connectors[id], doc.view.graph.statements
    ends = [statements.get(each) for each in (connector.conclusion, connector.premise)]
    conclusion, premise = (each.text if each else "" for each in ends)
    return doc.suggestions.likely_type(conclusion, premise)


def type_note(view: View, id: str) -> str:
    """What the guide says of a connector's type, and of the lever that follows from it."""
    if not (found := view.types.get(id)):
        return "".join(f"\n{fault}" for fault in view.type_faults)
    note = f"\nType: {found.type}, by a {found.by}{', stale' if found.stale else ''}."
    if view.graph.connectors[id].lever_statement:
        return note
    return f"{note} Lever: {spelled_lever(view.graph, id, found.type, _RECALLED)}"
