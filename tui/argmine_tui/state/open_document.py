"""One annotation file while it is worked on: its reading, the selection, undo and saving."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from argmine.document.checks import Checker
from argmine.document.findings import Finding, blocking
from argmine.document.model import Document
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError
from argmine.reasoning.evaluation import statuses
from argmine.reasoning.options import options_from
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.editor import Editor
from argmine.storage.settings import settings_for
from argmine.text.display import counted
from argmine_tui.highlight import Key
from argmine_tui.launch import Launch
from argmine_tui.state import alerts
from argmine_tui.state.autosave import Autosave
from argmine_tui.state.view import View
from argmine_tui.suggestions import Suggestions


class Changed(NamedTuple):
    """The document or its reading has changed. `select` and `settles` are those of `edit`."""

    message: str | None = None
    alarm: bool = False
    select: Key | None = None
    settles: bool = False
    # Only for the first of a run of failures.
    save_failed: bool = False


class Jumped(NamedTuple):
    """The user is to be shown an entry, a step, or an entry in a step."""

    key: Key | None
    step: str


class OpenDocument:
    def __init__(self, file: AnnotationFile, launch: Launch) -> None:
        settings = settings_for(file.path)
        self.editor = Editor(file)
        self.autosave = Autosave(self.editor)
        self.options = options_from(settings)
        self.suggestions = Suggestions(file.document, settings, launch)
        self.view = View(file.document, file.document.main_reading)
        # The entry or the candidate under the cursor.
        self.selected: Key | None = None
        self.listeners: list[Callable[[Changed | Jumped], None]] = []
        self._checker = Checker()
        self._statuses: dict[str, Mapping[str, str]] = {}
        self.findings = self.check()

    @property
    def document(self) -> Document:
        return self.editor.document

    @property
    def reading(self) -> str:
        return self.view.reading

    @property
    def path(self) -> Path:
        return self.editor.file.path

    def check(self) -> list[Finding]:
        file = self.editor.file
        return [*file.form_findings, *file.source_findings, *self._checker.check(file.document)]

    def edit(
        self, document: Document, done: str, *, select: Key | None = None, settles: bool = False
    ) -> None:
        """Make an edit, save it, say `done`, and put the cursor on `select`.

        If the edit `settles` an open decision, the cursor goes to the next one instead.
        """
        view, findings = self.view, self.findings
        self.editor.change(document)
        change = self._save(done)._replace(select=select, settles=settles)
        alert = alerts.broken_reading(findings, self.findings)
        alert = alert or alerts.fallen_main_claim(view, self.view, self.options)
        if alert and not self.autosave.failure:
            change = change._replace(message=f"{done} {alert}", alarm=True)
        self._tell(change)

    def undo(self) -> None:
        self._travel(self.editor.undo(), "undo", "Undone. U makes the edit again.")

    def redo(self) -> None:
        self._travel(self.editor.redo(), "redo", "Redone.")

    def save(self, done: str, *, recreate: bool = False) -> None:
        self._tell(self._save(done, recreate=recreate))

    def refresh(self, message: str | None = None, *, reading: str | None = None) -> None:
        """Catch up with the editor, and perhaps go over to another reading."""
        self._derive(reading or self.reading)
        self._tell(Changed(message))

    def switch_to(self, reading: str) -> None:
        message = f"You are in the reading {reading}. Edits are recorded as its changes."
        if reading == self.document.main_reading:
            message = "You are in the main reading. Edits here change every reading."
        self.refresh(message, reading=reading)

    def go_to(self, key: Key | None, step: str = "") -> None:
        """Select an entry: in the step of this name, or else in one that lists it."""
        self._tell(Jumped(key, step))

    def take_in_changes(self) -> bool:
        """Take in what another program did to the file or to its text. Was there anything?"""
        text_touched = self.autosave.look()
        if self.editor.missing:
            # It is not written back unasked: another branch may have been checked out.
            self.refresh("")
        elif self.autosave.file_gone:
            self.save("The file is back.")
        elif self.editor.unsaved:
            self.save("Saved.")
        changed = self.editor.catch_up()
        if changed := (text_touched and self.editor.reread_source()) or changed:
            self.refresh(
                "The file or its text was changed from outside, and is shown as it is now."
            )
        return changed

    def require_sound(self, reading: str) -> None:
        if errors := blocking(self.findings, reading):
            raise ArgmineError(
                f"the reading {reading} has {counted(len(errors), 'error')}: see step 5."
            )

    def statuses(self, reading: str) -> Mapping[str, str]:
        """Each statement's status in a reading. One that has errors is refused."""
        if reading not in self._statuses:
            self.require_sound(reading)
            self._statuses[reading] = statuses(graph_of(self.document, reading), self.options)
        return self._statuses[reading]

    def _travel(self, moved: bool, verb: str, done: str) -> None:
        if moved:
            before, change = self.view, self._save(done)
            self._tell(change._replace(select=self.view.first_change_from(before)))
        else:
            self._tell(Changed(f"There is nothing to {verb}."))

    def _save(self, done: str, *, recreate: bool = False) -> Changed:
        was_saved = not self.autosave.failure
        if self.autosave.save(recreate=recreate):
            done += " A change from outside was taken in as well."
        self._derive(self.reading)
        return Changed(done, save_failed=was_saved and bool(self.autosave.failure))

    def _derive(self, reading: str) -> None:
        self.view = self.view.next(self.document, reading)
        self.findings, self._statuses = self.check(), {}

    def _tell(self, event: Changed | Jumped) -> None:
        for listener in self.listeners:
            listener(event)
