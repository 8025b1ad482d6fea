"""Starting, naming, deleting and going over to a reading."""

from argmine import edits
from argmine.document.model import Document
from argmine.document.readings import differences
from argmine.errors import ArgmineError
from argmine.text.display import counted
from argmine_tui.prompts import Choice, Prompts, confirm
from argmine_tui.state.open_document import OpenDocument

_PREFIX = "R-"


async def switch(doc: OpenDocument, ask: Prompts) -> None:
    names = doc.document.reading_names
    following = (names.index(doc.reading) + 1) % len(names)
    if len(names) == 2:
        doc.switch_to(names[following])
    else:
        choices = [Choice(name, name, hint=doc.document.readings[name].note) for name in names]
        doc.switch_to(await ask.pick("Which reading?", choices, cursor=following))


async def add(doc: OpenDocument, ask: Prompts, like: str) -> None:
    def named(name: str) -> tuple[str, Document]:
        if name == _PREFIX:
            raise ArgmineError("type the rest of the name.")
        return name, edits.add_reading(doc.document, name, like)

    advice = "Name it after the choice that it makes, such as R-causal."
    name, document = await ask.text("The name of the new reading", _PREFIX, named, advice)
    doc.edit(document, f"Added {name}.")
    doc.go_to(None, "Links")
    doc.switch_to(name)


async def rename(doc: OpenDocument, ask: Prompts, old: str) -> None:
    def renamed(name: str) -> tuple[str, Document]:
        return name, edits.rename_reading(doc.document, old, name)

    current = doc.reading
    name, document = await ask.text(f"A new name for {old}", old, renamed)
    doc.edit(document, f"Renamed {old}.")
    doc.refresh(reading=name if old == current else current)


async def delete(doc: OpenDocument, ask: Prompts, name: str) -> None:
    without = edits.delete_reading(doc.document, name)
    changes = counted(len([*differences(doc.document.readings[name])]), "change")
    advice = f"With it will go its {changes}."
    if await confirm(ask, f"Delete {name}?", f"Delete {name}", "Keep it", advice):
        doc.edit(without, f"Deleted {name}.")
