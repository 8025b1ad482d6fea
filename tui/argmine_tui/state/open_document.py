"""One annotation file while it is worked on: its reading, the selection, undo and saving."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from argmine.document.checks import Checker
from argmine.document.findings import Finding, blocking
from argmine.document.model import Document, Graph
from argmine.errors import ArgmineError
from argmine.reasoning.options import options_from
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.editor import Editor
from argmine.storage.settings import settings_for
from argmine.storage.type_file import Retyping
from argmine.text.display import counted
from argmine_tui.background import Deferred
from argmine_tui.highlight import Key
from argmine_tui.launch import Launch
from argmine_tui.state.autosave import Autosave
from argmine_tui.state.verdicts import Fallen, Verdicts, evaluations_of, fallen_in, verdicts_of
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


class Evaluated(NamedTuple):
    """Some work in the background is ready, perhaps with something to say of the last edit."""

    message: str = ""
    alarm: bool = True


Event = Changed | Jumped | Evaluated


class OpenDocument:
    VIEW = View

    findings: list[Finding]
    # Why a reading cannot be evaluated, for each that has errors.
    refusals: dict[str, str]
    # These three are worked out in the background. An edit cancels them, and they start anew.
    verdicts: Deferred[dict[str, Verdicts]]
    verdicts_before_edit: Deferred[dict[str, Verdicts]]
    fallen: Deferred[Fallen]
    # What was said of the last edit, if that changed the links or the main claims.
    _last_relinking: str

    def __init__(self, file: AnnotationFile, launch: Launch) -> None:
        settings = settings_for(file.path)
        self.editor = Editor(file)
        self.autosave = Autosave(self.editor)
        self.options = options_from(settings)
        self.suggestions = Suggestions(file.document, settings, launch)
        self.view = self.VIEW(file.document, file.document.main_reading, path=file.path)
        # The entry or the candidate under the cursor.
        self.selected: Key | None = None
        # Where it was opened from a debate, the origins that the other documents name.
        self.other_origins: Sequence[str] = ()
        self.listeners: list[Callable[[Event], None]] = []
        self._checker = Checker()
        self._check_and_evaluate(before_edit=dict)

    @property
    def document(self) -> Document:
        return self.editor.document

    @property
    def reading(self) -> str:
        return self.view.reading

    @property
    def path(self) -> Path:
        return self.editor.file.path

    def reload_suggestions(self, launch: Launch) -> None:
        self.suggestions = Suggestions(self.document, settings_for(self.path), launch)

    def check(self) -> list[Finding]:
        file = self.editor.file
        return [*file.form_findings, *file.source_findings, *self._checker.check(file.document)]

    def edit(
        self,
        document: Document,
        done: str,
        *,
        select: Key | None = None,
        settles: bool = False,
        types: Retyping | None = None,
    ) -> None:
        """Make an edit, save it, say `done`, and put the cursor on `select`.

        If the edit `settles` an open decision, the cursor goes to the next one instead.
        """
        graph, known = self.view.graph, self._reading_errors()
        done += _left_out(self.document, document, self.reading)
        self.editor.change(document, types)
        change = self._save(done)._replace(select=select, settles=settles)
        broken = [found for what, found in self._reading_errors().items() if what not in known]
        if broken and not self.autosave.failure:
            alert = f"That breaks the reading {broken[0].reading}: {broken[0].message}"
            change = change._replace(message=f"{done} {alert}", alarm=True)
        elif _links_and_claims(graph) != _links_and_claims(self.view.graph):
            self._last_relinking = done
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
                "The file or its text was changed by another program, and is shown as it is now."
            )
        return changed

    def require_sound(self, reading: str) -> None:
        if refusal := self.refusals.get(reading):
            raise ArgmineError(refusal)

    @property
    def is_evaluating(self) -> bool:
        return any(each.is_running for each in self._evaluations())

    def stop_evaluating(self) -> None:
        for each in self._evaluations():
            each.cancel()

    def _evaluations(self) -> tuple[Deferred[Any], ...]:
        return self.verdicts, self.verdicts_before_edit, self.fallen

    def _reading_errors(self) -> dict[tuple[str, str], Finding]:
        errors = (each for each in self.findings if each.reading and each.severity == "error")
        return {(each.code, each.message): each for each in errors}

    def _travel(self, moved: bool, verb: str, done: str) -> None:
        if moved:
            before, change = self.view, self._save(done)
            self._tell(change._replace(select=self.view.first_change_from(before)))
        else:
            self._tell(Changed(f"There is nothing to {verb}."))

    def _save(self, done: str, *, recreate: bool = False) -> Changed:
        was_saved = not self.autosave.failure
        if self.autosave.save(recreate=recreate):
            done += " Another program's change was taken in as well."
        self._derive(self.reading)
        return Changed(done, save_failed=was_saved and bool(self.autosave.failure))

    def _derive(self, reading: str) -> None:
        self.stop_evaluating()
        is_edit = self.document is not self.view.document
        self.view = self.view.next(self.document, reading, self.path)
        self._check_and_evaluate((self.verdicts if is_edit else self.verdicts_before_edit).work)

    def _check_and_evaluate(self, before_edit: Callable[[], dict[str, Verdicts]]) -> None:
        document, self.findings, self._last_relinking = self.document, self.check(), ""
        self.refusals = {
            name: f"the reading {name} has {counted(len(errors), 'error')}: see step 5."
            for name in document.reading_names
            if (errors := blocking(self.findings, name))
        }
        self.evaluation_of = evaluations_of(document, self.options)
        every = partial(verdicts_of, document, self.refusals, self.evaluation_of)
        self.verdicts = Deferred(every, lambda _: self._tell(Evaluated()))
        self.verdicts_before_edit = Deferred(before_edit, lambda _: self._tell(Evaluated()))
        claims = partial(fallen_in, document, self.reading, self.options)
        self.fallen = Deferred(claims, self._report_fallen)

    def _report_fallen(self, fallen: Fallen) -> None:
        alert = ""
        if self._last_relinking and fallen.objections and not self.autosave.failure:
            objection, claim = next(iter(fallen.objections.items()))
            alert = (
                f"{self._last_relinking} {objection} is unanswered, and brings down the main "
                f"claim {claim}. Link the reply (o), or mark it outweighed (-)."
            )
        self._tell(Evaluated(alert))

    def _tell(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)


def _left_out(before: Document, after: Document, shown: str) -> str:
    """A sentence on each other reading that cannot have something that the edit added."""
    sentences = ""
    for name, changes in after.readings.items():
        old = before.readings.get(name, changes)
        if name != shown and (new := [id for id in changes.drop if id not in old.drop]):
            sentences += f" The reading {name} leaves out {', '.join(new)}."
    return sentences


def _links_and_claims(graph: Graph) -> tuple[object, ...]:
    return graph.connectors, graph.stances, graph.main_claims
