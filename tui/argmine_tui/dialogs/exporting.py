"""Exporting, through the same function as `argmine export`. The app's only use of the formats."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import argmine
from argmine.errors import ArgmineError
from argmine.formats.table import EXPORT_FORMATS, ExportFormat
from argmine.reasoning.cancellation import check_cancelled
from argmine.storage.project import EXPORTS
from argmine_tui.dialogs.saving import user_path
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument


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
