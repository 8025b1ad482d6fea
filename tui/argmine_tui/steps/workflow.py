"""Which step is shown, and the ways from one to another."""

from collections.abc import Sequence
from typing import Any

from argmine.document.findings import UNFINISHED, blocking
from argmine.text.display import counted
from argmine_tui.highlight import Key
from argmine_tui.prompts import Prompts
from argmine_tui.state.open_document import Changed, Evaluated, Event, OpenDocument
from argmine_tui.state.place import Place
from argmine_tui.steps.step import Step


class Workflow:
    """One of the steps has to be called Check."""

    def __init__(self, doc: OpenDocument, ask: Prompts, steps: Sequence[type[Step[Any]]]) -> None:
        self.doc, self.ask = doc, ask
        self.steps = [kind(doc, ask) for kind in steps]
        self.step = self.steps[0]
        self._named = {step.NAME: step for step in self.steps}
        doc.listeners.append(self._follow)

    def begin(self, welcome: str, place: Place) -> None:
        """Go to the errors, else to where the user was, the first open decision, or the links."""
        document, findings = self.doc.document, self.doc.findings
        errors = {error for name in document.reading_names for error in blocking(findings, name)}
        if errors:
            self.go(self._named["Check"])
            welcome = f"This file has {counted(len(errors), 'error')}. Enter goes to one."
        elif place.step in self._named:
            self._resume(place)
            if self.doc.view.is_alternative:
                welcome = f"You are back in the reading {self.doc.reading}. {welcome}"
        elif any(finding.code in UNFINISHED for finding in findings):
            self.go(self.step)
            self.next_open(include_current=True)
        else:
            self.go(self._named.get("Links", self.step) if document.links else self.step)
        self.ask.say(welcome)

    @property
    def place(self) -> Place:
        key = self.step.key
        entry = key if isinstance(key, str) else ""
        place = Place(self.step.NAME, self.doc.reading, self.step.cursor, entry)
        for step in self.steps:
            place = step.note_place(place)
        return place

    def _resume(self, place: Place) -> None:
        for step in self.steps:
            step.resume(place)
        if place.reading != self.doc.reading:
            self.doc.refresh(reading=place.reading)
        self.go(self._named[place.step])
        self.step.move_to(place.row)
        self.step.point_at(place.entry or None)

    def go(self, step: Step[Any], key: Key | None = None) -> None:
        if step is not self.step:
            self.ask.say("")
        self.step = step
        step.reload()
        step.point_at(key)

    def next_open(self, *, include_current: bool = False) -> None:
        """Go to the next open decision, in this step or in the next that has one."""
        first, check = self.steps.index(self.step), self._named["Check"]
        in_turn = (*self.steps[first:], *self.steps[:first])
        for step in sorted(in_turn, key=lambda step: step is check):
            step.reload()
            if step.advance(include_current=include_current or step is not self.step):
                self.go(step)
                return
        self.go(check)
        self.ask.say("Nothing is open. Press d to mark the document as finished.")

    def cycle_through(self, keys: list[Key]) -> None:
        """Go to the one of these entries that follows the selected one."""
        if keys:
            current = self.doc.selected
            self.doc.go_to(keys[(keys.index(current) + 1) % len(keys) if current in keys else 0])

    def _follow(self, event: Event) -> None:
        if isinstance(event, Changed):
            if event.message is not None:
                self.ask.say(event.message, alarm=event.alarm)
            self.step.follow(event)
        elif isinstance(event, Evaluated):
            self.step.reload()
            if event.alert:
                self.ask.say(event.alert, alarm=True)
        elif event.step:
            self.go(self._named[event.step], event.key)
        elif event.key is not None:
            steps = (self.step, *self.steps)
            if step := next((each for each in steps if each.lists(self.doc.view, event.key)), None):
                self.go(step, event.key)
