"""Dialogs about the whole file: saving, changes from outside, drafting and exporting."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import argmine
from argmine.document.checks.of_file import source_changed
from argmine.document.model import Document
from argmine.document.reanchoring import in_context, reanchor
from argmine.document.spans import source_text, with_span_at
from argmine.dung.stopping import check_cancelled
from argmine.errors import ArgmineError
from argmine.formats.table import EXPORT_FORMATS, ExportFormat
from argmine.storage.linked_files import find_source
from argmine.storage.project import EXPORTS
from argmine.suggest.drafting import redraft, withdrawn
from argmine.suggest.engine import Draft
from argmine.suggest.llm.asking import AwaitedError
from argmine.text.quotes import Fragment, Span, extent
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
        path = Path(typed).expanduser()
        path.exists()  # raises if the name is too long, or its folder is closed to the user
    except RuntimeError:
        raise ArgmineError(f"{typed}: there is no such home folder. Type the whole path.") from None
    except OSError as error:
        raise ArgmineError(f"{shorten(typed)}: {error.strerror}. Type another path.") from None
    return path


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


# Drafting off the main thread. A model takes minutes, and even the rules wait for spaCy to load.

_DRAFTING = "drafting"


async def draft(
    doc: OpenDocument, ask: Prompts, notice: str, within: Fragment | None, links: bool
) -> Draft:
    """The engine's proposals, once no other dialog is open. The user goes on meanwhile."""
    if doc.document.finished:
        raise ArgmineError("this document is finished. To reopen it, press d in step 5.")
    suggestions, text = doc.suggestions, source_text(doc.document)
    if suggestions.drafts_whole:
        ask.say(f"{suggestions.destination} You can go on meanwhile. Escape stops it. {notice}")
    else:
        ask.say(f"Looking for statements and cues… {notice or 'You can read meanwhile.'}")
    found = await _with_progress(
        doc, ask, partial(suggestions.propose, doc.document, within, links)
    )
    if doc.document.text != text:
        raise ArgmineError("the text was edited while it was drafted. Press G to draft it again.")
    return found


async def fitted(
    doc: OpenDocument, ask: Prompts, found: Draft, within: Fragment | None
) -> tuple[Document, str]:
    """The document as it is now with the proposals, and what is to be said of them."""
    before, doc.suggestions.faults = doc.document, found.notices
    fit = partial(redraft, before, found.proposals, within)
    after = await ask.wait("Fitting the draft in", fit)
    remarks = [f"Suggested {_listed(_only_in(after, before))}."]
    if gone := sum(_only_in(before, after).values()):
        remarks.append(f"Withdrew {counted(gone, 'older suggestion')}. u undoes that.")
    remarks += [*doc.suggestions.engine.notices, *found.notices[:1]]
    if found.notices[1:]:
        remarks.append(f"! shows all {len(found.notices)} faults of this draft.")
    return after, " ".join(remarks)


async def _with_progress(
    doc: OpenDocument, ask: Prompts, propose: Callable[[Callable[[str], object]], Draft]
) -> Draft:
    """Meanwhile the top line tells how far the work is."""
    loop, is_wanted = asyncio.get_running_loop(), True

    def show(progress: str) -> None:
        if is_wanted:
            doc.show_drafting(f"{_DRAFTING} {progress}".rstrip())

    def tell(progress: str) -> None:
        if is_wanted:  # or the app may be gone, and its loop with it
            loop.call_soon_threadsafe(show, progress)

    show("")
    try:
        return await ask.meanwhile(_DRAFTING, partial(propose, tell))
    except AwaitedError as error:
        raise ArgmineError(f"{error}\nHere K runs it again, or H for a passage.") from None
    finally:
        is_wanted = False
        doc.show_drafting("")


async def stop_drafting(doc: OpenDocument, ask: Prompts) -> None:
    await ask.meanwhile(_DRAFTING, lambda: None)  # which gives up the earlier work of this name
    ask.say("The drafting is stopped, and the file is as it was.")


async def select_passage(doc: OpenDocument, ask: Prompts, start: Fragment) -> Fragment:
    selection = Selection.of(source_text(doc.document), (start,))
    advice = f"p adds the next paragraph, and s the next sentence. {doc.suggestions.destination}"
    return await ask.words("Select the passage to draft", selection, extent, advice)


def _only_in(document: Document, other: Document) -> dict[str, int]:
    # A cue is the same though it has come to name a link.
    cues, known = ({(cue.cue, cue.at) for cue in each.candidates} for each in (document, other))
    return {
        "statement": len(document.statements.keys() - other.statements.keys()),
        "link": len(document.links.keys() - other.links.keys()),
        "cue": len(cues - known),
    }


def _listed(counts: dict[str, int]) -> str:
    *most, last = (counted(n, noun) for noun, n in counts.items() if n or noun != "link")
    return f"{', '.join(most)} and {last}"


async def offer_to_withdraw(doc: OpenDocument, ask: Prompts) -> None:
    """In a blind study, a file that was drafted earlier would give the suggestions away."""
    blind = withdrawn(doc.document)
    count = sum(_only_in(doc.document, blind).values())
    question = f"This file holds {counted(count, 'open suggestion')}"
    advice = "Suggestions are off, but these were made earlier. What you have decided stays."
    if count and await confirm(ask, question, "Remove them", "Keep them", advice):
        doc.edit(blind, "Removed the suggestions.")


# Exporting, through the same function as `argmine export`.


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
