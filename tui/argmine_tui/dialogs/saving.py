"""Dialogs about the whole file: saving, changes from outside, drafting and exporting."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import argmine
from argmine.document.checks.of_file import source_changed
from argmine.document.model import Document
from argmine.document.reanchoring import in_context, reanchor
from argmine.document.spans import with_span_at
from argmine.dung.stopping import check_cancelled
from argmine.errors import ArgmineError
from argmine.formats.table import EXPORT_FORMATS, ExportFormat
from argmine.storage.linked_files import find_source
from argmine.storage.project import EXPORTS
from argmine.suggest.redrafting import withdrawn
from argmine.text.quotes import Span
from argmine.text.words import counted, shorten
from argmine_tui.prompts import Choice, Prompts, confirm
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.word_editing import Selection


async def take_in_changes(doc: OpenDocument, ask: Prompts) -> None:
    if doc.take_in_changes():
        await offer_to_reanchor(doc, ask)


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


# After the source text was edited: move what is sure, and ask about the rest.


async def offer_to_reanchor(doc: OpenDocument, ask: Prompts) -> None:
    if not source_changed(doc.document):
        return
    question = "The text was edited after it was annotated"
    advice = (
        "The app can look for the annotated words in the edited text. It asks you wherever it is "
        "unsure."
    )
    if await confirm(ask, question, "Find the words again now", "Later (press R)", advice):
        await move_spans(doc, ask)


async def move_spans(doc: OpenDocument, ask: Prompts) -> None:
    if doc.document.text is None and doc.document.source:
        source = find_source(doc.editor.file)
        doc.edit(replace(doc.document, source=source), f"The text is now at {source}.")
        doc.editor.reread_source()
        doc.refresh()
    result, text = reanchor(doc.document), doc.view.text
    done = f"Placed {counted(result.moved, 'span')}."
    if result.corrections:
        done += f" {len(result.corrections)} followed a small correction of the words."
    doc.edit(result.document, done)
    for asked, doubt in enumerate(result.doubts):
        quote, left = f'"{shorten(doubt.quote, 40)}"', counted(len(result.doubts) - asked, "span")
        choices: list[Choice[Span | str]] = [
            *(Choice(in_context(text, span), span, span) for span in doubt.choices),
            Choice("Select other words", "select"),
            Choice("Leave it flagged in step 5", "leave"),
        ]
        question = f"Where is {quote} now?" if doubt.choices else f"{quote} is gone"
        answer = await ask.pick(question, choices, f"{left} to go.")
        placed = partial(with_span_at, doc.document, doubt.place)
        if answer == "select":
            start = Selection.at(text, doubt.near)
            document = await ask.words(f"Select the words for {quote}", start, placed)
            doc.edit(document, f"Placed {quote}.")
        elif not isinstance(answer, str):
            doc.edit(placed(answer), f"Placed {quote}.")


# Making suggestions off the main thread, so that the text appears before spaCy has loaded.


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


# Exporting, through the same function as `argmine export`. The app's only use of the formats.


async def export(doc: OpenDocument, ask: Prompts) -> None:
    if doc.autosave.failure:
        raise ArgmineError("an export reads the saved file, so save your work first.")
    doc.require_sound(doc.reading)
    formats = [Choice(f"{each.name:<16}{each.summary}", each) for each in EXPORT_FORMATS.values()]
    format = await ask.pick(f"Export the reading {doc.reading} as…", formats)
    out = Path(EXPORTS, doc.editor.file.name + (format.suffix or f"-{format.name}"))
    ways = [Choice("Choose another name", False), Choice("Replace it", True)]
    while True:
        out = await ask.text("Write it to", str(out), user_path)
        if (force := out.is_file()) and not await ask.pick(f"{out} exists", ways):
            continue
        try:
            return await _write(doc, ask, format, out, force)
        except ArgmineError as error:
            ask.say(str(error), alarm=True)


async def _write(
    doc: OpenDocument, ask: Prompts, format: ExportFormat, out: Path, force: bool
) -> None:
    reading = doc.reading if doc.document.readings and not format.all_readings else None
    work = partial(argmine.export, reading=reading, force=force, progress=_unless_cancelled)
    done = await ask.wait(f"Exporting to {out}", partial(work, doc.path, format.name, out))
    if done.errors and not done.written:
        raise ArgmineError(" ".join(done.errors))
    ask.say(f"Exported to {out}.")
    if remarks := [*done.errors, *done.losses, *done.notices]:
        ask.show_page(f"Exported to {out}", remarks)


def _unless_cancelled(converted: Iterable[Any], count: int) -> Iterator[Any]:
    """Stands between converting and writing, so that a cancelled export writes nothing."""
    for each in converted:
        check_cancelled()
        yield each
