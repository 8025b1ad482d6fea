"""A connector's type in the Periodic Table of Arguments: its form, substance and lever."""

from argmine.document import argument_types
from argmine.errors import ArgmineError
from argmine.storage.type_file import open_types
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument


async def classify(doc: OpenDocument, ask: Prompts, id: str) -> None:
    code, types = await _choose_type(ask, id), open_types(doc.path)
    if code:
        types.chosen(doc.document, doc.reading, id, code).save(doc.document)
        ask.say(f"{id} is {code}. t changes that; u does not.")
    else:
        types.cleared(doc.reading, id).save(doc.document)
        ask.say(f"{id} has no type now.")


async def _choose_type(ask: Prompts, id: str) -> str:
    forms = argument_types.forms()
    choices = [Choice(f"{form}  {meaning}", form, hint=meaning) for form, meaning in forms.items()]
    choices += [Choice("novel: none of these", argument_types.NOVEL.code), Choice("No type", "")]
    form = await ask.pick(f"The form of {id}", choices, 'Read it as "conclusion, because premise".')
    if form not in forms:
        return form
    choices = [
        Choice(f"{substance}  {meaning}", substance, hint=meaning)
        for substance, meaning in argument_types.substances(form).items()
    ]
    substance = await ask.pick(f"The substance of {id}", choices)
    choices = [
        Choice(f"{each.code}  {each.name}", each.code, hint=each.description)
        for each in argument_types.levers(form, substance)
    ]
    advice = "If none fits, try swapping premise and lever."
    return await ask.pick(f"The lever of {id}", choices, advice)


def type_note(doc: OpenDocument, id: str) -> str:
    """What the guide says of a connector's type, if it has one."""
    try:
        types = open_types(doc.path)
    except ArgmineError as error:
        return f"\n{error}"
    found = types.in_reading(doc.document, doc.reading).get(id)
    if not found:
        return ""
    return f"\nType: {found.type}, by a {found.by}{', stale' if found.stale else ''}."
