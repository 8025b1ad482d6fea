"""D4: keep other readings of the text beside the main one."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from rich.text import Text

from argmine import edits
from argmine.document.model import Document
from argmine.document.readings import Difference, changes_of, differences, graph_of
from argmine.errors import ArgmineError
from argmine.text.words import counted, shorten
from argmine_tui.dialogs import inspecting
from argmine_tui.drawing import Highlight, Key, describe, one_line, plain, sentence
from argmine_tui.prompts import Choice, Command, Prompts, confirm, rare_command
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View
from argmine_tui.steps.step import Step

_SIGNS = {"added": "+", "replaced": "~", "merged": "=", "dropped": "−"}


class ReadingRow(NamedTuple):
    reading: str
    change: Difference | None = None


class ReadingsStep(Step[ReadingRow]):
    NAME = "Readings"
    TITLE = "D4 · Can the text be read another way?"
    GUIDE = (
        "A reading is one interpretation of the text, and most texts need only one. To add "
        "another, press a. Then edit as usual in steps 1 and 3, and the app records how it "
        "differs from the main reading."
    )

    def commands(self) -> Iterator[Command]:
        dialog, name = self.dialog, self._reading
        add, copy = dialog(_start_reading, self.document.main_reading), dialog(_start_reading, name)
        yield Command("a", "new reading", "Start a new reading from the main one.", add)
        yield Command("enter", "open", "Switch to this reading, and show its outline.", self.choose)
        yield Command("e", "rename", "Change the reading's name.", dialog(_change_name, name))
        edit = dialog(inspecting.edit_reading, name)
        yield Command("f", "note", "Edit the reading's note and confidence.", edit)
        yield Command(
            "x,delete", "delete", "Delete the reading, or take back this change.", self._delete
        )
        yield rare_command("c", "copy", "Start a new reading from this one.", copy)

    def list_rows(self) -> Sequence[ReadingRow]:
        self._graph_of = cache(partial(graph_of, self.document))  # only rows in view need one
        return [
            ReadingRow(name, change)
            for name in self.document.reading_names
            for change in (None, *differences(changes_of(self.document, name)))
        ]

    def reload(self) -> None:
        """The keys act on the row under the cursor, so it follows a change of reading."""
        switched = not self.rows or self.view.reading != self.doc.reading
        super().reload()
        if switched:
            self.move_to(self.rows.index(ReadingRow(self.view.reading)))

    def subject_of(self, row: ReadingRow) -> Key | None:
        return row.change.id if row.change else None

    def progress(self, view: View) -> str:
        return f"×{len(view.document.readings)}" if len(view.document.readings) > 1 else ""

    @property
    def _reading(self) -> str:
        return self.rows[self.cursor].reading

    def draw(self, row: ReadingRow, position: int) -> Text:
        if row.change:
            return one_line(
                f"    {_SIGNS[row.change.kind]} {self._describe(row.reading, row.change)}"
            )
        reading = self.document.readings.get(row.reading)
        return one_line(
            (f"{'●' if row.reading == self.view.reading else '○'} {row.reading} ", "bold"),
            "(the main reading) " if position == 0 else "",
            (reading.note if reading else "", "italic"),
        )

    def _describe(self, name: str, change: Difference) -> str:
        id = change.id
        if change.kind == "merged":
            return f"{id} is the same as {change.into}"
        own, main = self._graph_of(name), self._graph_of(self.document.main_reading)
        if change.kind == "replaced":
            return f"{describe(own, id)} (was: {describe(main, id).removeprefix(f'{id} ')})"
        words = describe(own if change.kind == "added" else main, id)
        return words.replace(" ", f" {change.kind}: ", 1)

    def highlight(self) -> Highlight:
        """The words of a change; on a reading's own row, those of its first change."""
        name, change = self.rows[self.cursor]
        changes = [change] if change else list(differences(changes_of(self.document, name)))
        if not changes:
            return Highlight()
        views = (self.view.next(self.document, each) for each in (name, self.document.main_reading))
        span = next(filter(None, (view.span(changes[0].id) for view in views)), ())
        return Highlight(span, neighbours={each.id: _SIGNS[each.kind] for each in changes})

    def detail(self) -> Text:
        name, doc = self._reading, self.doc
        if name == self.document.main_reading:
            return Text()
        if not (verdicts := doc.verdicts.get()):
            return plain((f"Evaluating {name}…", "italic"))
        pair = verdicts[self.document.main_reading], verdicts[name]
        if refusal := pair[0].refusal or pair[1].refusal:
            return plain((sentence(refusal), "bold"))
        main, own = (each.statuses for each in pair)
        moved = [f"{id} {main[id]} → {own[id]}" for id in own if main.get(id, own[id]) != own[id]]
        return plain(
            (f"In {name}: ", "bold"), shorten(", ".join(moved), 140) or "no status changes."
        )

    def choose(self) -> None:
        name, key = self._reading, self.key
        self.doc.go_to(None, "Links")
        self.doc.switch_to(name)
        self.doc.go_to(key, "Links")

    async def _delete(self) -> None:
        name, change = self.rows[self.cursor]
        if change:
            done = f"{name} no longer changes {change.id}."
            self.doc.edit(edits.revert(self.document, name, change.id), done)
        else:
            await _remove_reading(self.doc, self.ask, name)


# Starting, naming, deleting and going over to a reading.

_PREFIX = "R-"


async def switch_reading(doc: OpenDocument, ask: Prompts) -> None:
    names = doc.document.reading_names
    name = names[(names.index(doc.reading) + 1) % len(names)]
    if len(names) > 2:
        choices = [Choice(each, each, hint=doc.document.readings[each].note) for each in names]
        name = await ask.pick("Which reading?", choices, current=name)
    doc.switch_to(name)


async def _start_reading(doc: OpenDocument, ask: Prompts, like: str) -> None:
    def named(name: str) -> tuple[str, Document]:
        if name == _PREFIX:
            raise ArgmineError("type the rest of the name.")
        return name, edits.add_reading(doc.document, name, like)

    advice = "Name it after the choice that it makes, such as R-causal."
    name, document = await ask.text("The name of the new reading", _PREFIX, named, advice)
    doc.edit(document, f"Added {name}.")
    doc.go_to(None, "Links")
    doc.switch_to(name)


async def _change_name(doc: OpenDocument, ask: Prompts, old: str) -> None:
    def renamed(name: str) -> tuple[str, Document]:
        return name, edits.rename_reading(doc.document, old, name)

    current = doc.reading
    name, document = await ask.text(f"A new name for {old}", old, renamed)
    doc.edit(document, f"Renamed {old}.")
    doc.refresh(reading=name if old == current else current)


async def _remove_reading(doc: OpenDocument, ask: Prompts, name: str) -> None:
    without = edits.delete_reading(doc.document, name)
    changes = counted(len([*differences(doc.document.readings[name])]), "change")
    advice = f"With it will go its {changes}."
    if await confirm(ask, f"Delete {name}?", f"Delete {name}", "Keep it", advice):
        doc.edit(without, f"Deleted {name}.")
