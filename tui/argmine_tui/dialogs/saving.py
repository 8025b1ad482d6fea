"""Changes from outside, and what to do when saving fails."""

from pathlib import Path

from argmine.errors import ArgmineError
from argmine_tui.dialogs import reanchoring
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument


async def take_in_changes(doc: OpenDocument, ask: Prompts) -> None:
    if doc.take_in_changes():
        await reanchoring.offer(doc, ask)


async def offer_ways_out(doc: OpenDocument, ask: Prompts, *, leaving: bool = False) -> bool:
    """Does the user choose to leave, and lose the unsaved edits?"""
    choices = [
        Choice("Save my work in another place", "elsewhere"),
        Choice("Write it again" if doc.autosave.file_gone else "Try again", "again"),
        Choice("Go on, with my work in memory only", "go on"),
    ]
    if doc.autosave.clashed:
        choices.append(Choice("Give up my unsaved edits, and read the file again", "reload"))
    if leaving:
        choices.append(Choice("Leave, and lose my unsaved edits", "leave"))
    advice = "Your edits are safe in memory, and nothing on disk was overwritten."
    answer = await ask.pick("Your work is not saved", choices, advice)
    if answer == "elsewhere":
        folder = doc.path.parent if doc.autosave.clashed else Path("~")
        rescue = folder / f"{doc.path.stem}-rescued{doc.path.suffix}"
        await ask.text("Save as", str(rescue), lambda name: doc.editor.save_as(user_path(name)))
        doc.save(f"Saved. You now work in {doc.path}.")
    elif answer == "again":
        doc.save("Saved.", recreate=doc.autosave.file_gone)
    elif answer == "reload":
        doc.editor.reload()
        doc.save("The file is shown as it is on disk.")
    return answer == "leave"


def user_path(typed: str) -> Path:
    if not typed or "\0" in typed:
        raise ArgmineError("type the name of a file.")
    try:
        return Path(typed).expanduser()
    except RuntimeError:
        raise ArgmineError(f"{typed}: there is no such home folder. Type the whole path.") from None
