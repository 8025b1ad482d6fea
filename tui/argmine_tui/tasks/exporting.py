"""Exporting from the app, through the same function as `argmine export`."""

from functools import partial
from typing import TYPE_CHECKING

from argmine.errors import ArgmineError
from argmine.formats.registry import FORMATS, Format
from argmine.storage.project import EXPORTS
from argmine_tui.tasks.saving import user_path
from argmine_tui.widgets.page import Page
from argmine_tui.widgets.picker import Choice
from argmine_tui.widgets.text import hanging

if TYPE_CHECKING:
    from argmine_tui.workbench import Workbench


def choose_format(bench: "Workbench") -> None:
    if bench.keeper.trouble:
        raise ArgmineError("an export reads the saved file, so save your work first.")
    bench.workspace.require_sound(bench.view.reading)
    choices = [
        Choice(f"{format.name:<16}{format.summary}", partial(_ask_where, bench, format))
        for format in FORMATS.values()
    ]
    bench.pick(f"Export the reading {bench.view.reading} as…", choices)


def _ask_where(bench: "Workbench", format: Format) -> None:
    name = bench.workspace.editor.file.name + (format.suffix or f"-{format.name}")
    bench.ask("Write it to", f"{EXPORTS}/{name}", partial(_export, bench, format))


def _export(bench: "Workbench", format: Format, typed: str, *, force: bool = False) -> None:
    from argmine.exporting.run import export

    out, view = user_path(typed), bench.view
    if out.is_file() and not force:
        choices = [
            Choice("Choose another name", partial(_ask_where, bench, format)),
            Choice("Replace it", partial(_export, bench, format, typed, force=True)),
        ]
        bench.pick(f"{out} exists", choices)
        return
    reading = view.reading if view.is_alternative and not format.all_readings else None
    done = export(bench.workspace.editor.file.path, format.name, out, reading=reading, force=force)
    if done.errors and not done.written:
        raise ArgmineError(" ".join(done.errors))
    bench.say(f"Exported to {out}.")
    if remarks := [*done.errors, *done.losses, *done.notices]:
        bench.app.push_screen(Page(f"Exported to {out}", hanging(remarks)))
