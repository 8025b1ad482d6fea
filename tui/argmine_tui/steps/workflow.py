"""Which step is shown, the ways from one to another, and the keys that work in all."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from argmine.document.findings import UNFINISHED, blocking
from argmine.document.spans import source_text
from argmine.text.paragraphs import paragraphs
from argmine.text.quotes import Fragment
from argmine.text.words import counted
from argmine_tui.dialogs import choosing, inspecting, labelling, questioning, saving
from argmine_tui.dialogs.reviewing import awaits_review
from argmine_tui.drawing import Key
from argmine_tui.prompts import Command, Prompts, rare_command
from argmine_tui.state.open_document import Changed, Evaluated, Event, OpenDocument
from argmine_tui.state.place import Place
from argmine_tui.steps import d4_readings
from argmine_tui.steps.step import Step
from argmine_tui.word_editing import Selection


class Workflow:
    """The review comes before the steps that are numbered from 1. One of those is called Check."""

    def __init__(self, doc: OpenDocument, ask: Prompts, steps: Sequence[type[Step[Any]]]) -> None:
        self.doc, self.ask = doc, ask
        self.review, *self.steps = (kind(doc, ask) for kind in steps)
        self.step = self.steps[0]
        self._named = {step.NAME: step for step in (self.review, *self.steps)}
        # The index of the paragraph that is being taken through the steps, if one is.
        self.paragraph: int | None = None
        doc.listeners.append(self._follow)

    def begin(self, welcome: str, place: Place) -> None:
        """Go to the errors, else to a draft, the user's last place, or what is open or linked."""
        document, findings = self.doc.document, self.doc.findings
        errors = {error for name in document.reading_names for error in blocking(findings, name)}
        if errors:
            self.go(self._named["Check"])
            welcome = f"This file has {counted(len(errors), 'error')}. Enter goes to one."
        elif awaits_review(document):
            self.start_review()
        elif place.step in (step.NAME for step in self.steps):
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
    def numbered(self) -> list[tuple[int, Step[Any]]]:
        """The steps that are offered, each with its key. The review is there while it has work."""
        is_offered = self.step is self.review or awaits_review(self.doc.document)
        return list(enumerate((self.review, *self.steps)))[0 if is_offered else 1 :]

    def start_review(self) -> None:
        self.confine(None)
        self.go(self.review)
        self.review.move_to(0)
        self.review.advance(include_current=True)

    @property
    def place(self) -> Place:
        key = self.step.key
        entry = key if isinstance(key, str) else ""
        place = Place(self.step.NAME, self.doc.reading, self.step.cursor, entry)
        if self.paragraph is not None:
            place = place._replace(paragraph=self.paragraph + 1)
        for step in self.steps:
            place = step.note_place(place)
        return place

    def _resume(self, place: Place) -> None:
        for step in self.steps:
            step.resume(place)
        if place.reading != self.doc.reading:
            self.doc.refresh(reading=place.reading)
        if 0 < place.paragraph <= len(paragraphs(self.doc.view.text)):
            self.confine(place.paragraph - 1)
        self.go(self._named[place.step])
        self.step.move_to(place.row)
        self.step.point_at(place.entry or None)

    def go(self, step: Step[Any], key: Key | None = None) -> None:
        if step is not self.step:
            self.ask.say("")
        self.step = step
        self.doc.show_proposals(step.SHOWS_PROPOSALS)
        step.reload()
        self._move_paragraph_to(key)
        step.point_at(key)

    @property
    def paragraph_here(self) -> int | None:
        """The paragraph that is worked on, or else the one of the row under the cursor."""
        return (
            self.step.view.paragraph_of(self.step.key) if self.paragraph is None else self.paragraph
        )

    def confine(self, paragraph: int | None) -> None:
        """Work on one paragraph, or with None on the whole text."""
        self.paragraph = paragraph
        for step in self.steps:
            if step.BY_PARAGRAPH:
                step.paragraph, row = paragraph, step.row
                step.relist()
                if row not in step.rows:
                    step.move_to(0)
        self.step.reload()

    def _move_paragraph_to(self, key: Key | None) -> None:
        if self.paragraph is not None:
            paragraph = self.doc.view.paragraph_of(key)
            if paragraph not in (None, self.paragraph):
                self.confine(paragraph)

    def _next_open_by_paragraph(self, here: int, *, include_current: bool) -> bool:
        """In this step, in this paragraph's other steps, and then in the paragraphs after it."""
        steps = [step for step in self.steps if step.BY_PARAGRAPH]
        if self.step in steps and self.step.advance(include_current=include_current):
            return True
        view = self.doc.view
        waiting = [
            (paragraph < here, paragraph, number)
            for number, step in enumerate(steps)
            for paragraph in step.open_by_paragraph(view)
            if paragraph is not None
        ]
        if not waiting:
            return False
        _, paragraph, number = min(waiting)
        self.confine(paragraph)
        self.go(steps[number])
        return self.step.advance(include_current=True)

    def next_open(self, *, include_current: bool = False) -> None:
        """Go to the next open decision, in this step or in the next that has one."""
        if self.paragraph is not None:
            if self._next_open_by_paragraph(self.paragraph, include_current=include_current):
                return
            self.confine(None)
        steps, check = [step for _, step in self.numbered], self._named["Check"]
        first = steps.index(self.step)
        for step in sorted((*steps[first:], *steps[:first]), key=lambda step: step is check):
            self.doc.show_proposals(step.SHOWS_PROPOSALS)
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
            if self.paragraph is not None and self.paragraph >= len(paragraphs(self.doc.view.text)):
                self.confine(None)  # the text was shortened from outside
            if self.step.paragraph_decisions and not event.settles:  # it lists one paragraph only
                self._move_paragraph_to(event.select)
            self.step.follow(event)
        elif isinstance(event, Evaluated):
            self.step.reload()
            if event.message:
                self.ask.say(event.message, alarm=event.alarm)
        elif event.step:
            self.go(self._named[event.step], event.key)
        elif event.key is not None:
            steps = (self.step, *self.steps, self.review)
            if step := next((each for each in steps if each.lists(self.doc.view, event.key)), None):
                self.go(step, event.key)


def common_commands(workflow: Workflow) -> Iterator[Command]:
    """The keys that work in every step."""
    doc, dialog = workflow.doc, workflow.step.dialog
    yield Command(
        "n", "next open", "Go to the next open decision, in whichever step.", workflow.next_open
    )
    yield Command("u,ctrl+z", "undo", "Take back the last edit.", doc.undo)
    first, *others = (partial(workflow.go, step) for step in workflow.steps)
    yield Command("1", "steps", "Go to a step.", first, key_display=f"1-{len(workflow.steps)}")
    yield from (Command(str(number), "", "", go) for number, go in enumerate(others, 2))
    if workflow.step is not workflow.review:
        # Once the links are checked, it still offers to settle the cues and to finish.
        command = Command if awaits_review(doc.document) else rare_command
        yield command(
            "0", "review", "Check the draft, argument by argument.", workflow.start_review
        )
    if len(doc.document.reading_names) > 1:
        yield Command(
            "r",
            "reading",
            "Switch to another reading (interpretation) of the text.",
            dialog(d4_readings.switch_reading),
        )
    yield rare_command("U,ctrl+y", "redo", "Make the edit that you took back.", doc.redo)
    queue = dialog(questioning.go_through_queue)
    yield rare_command(
        "Q",
        "test arguments",
        "Test the arguments with critical questions, one argument at a time.",
        queue,
    )
    yield rare_command(
        "F", "document", "Edit the fields of the whole document.", dialog(inspecting.edit_document)
    )
    yield labelling.rest_command(doc, workflow.ask)
    if doc.suggestions.enabled:
        yield from _drafting_commands(workflow)
    if doc.autosave.failure:
        yield Command(
            "S", "save", "Try again to save, or save elsewhere.", dialog(saving.offer_ways_out)
        )


def text_commands(workflow: Workflow) -> Iterator[Command]:
    """Those that need a text of the file's own."""
    yield Command("/", "search", "Search the statements and the text.", partial(_search, workflow))
    yield rare_command(
        "tab",
        "overlap",
        "Go to the next statement or cue that has the same words.",
        partial(_overlap, workflow),
    )
    yield rare_command(
        "R",
        "reanchor",
        "Find the annotated words again after the text was edited.",
        workflow.step.dialog(saving.move_spans),
    )


def _drafting_commands(workflow: Workflow) -> Iterator[Command]:
    doc, ask = workflow.doc, workflow.ask
    if doc.drafting:
        stop = partial(saving.stop_drafting, doc, ask)
        yield Command("escape", "stop drafting", "Give up the draft that is under way.", stop)
        return
    anew, linked = partial(suggest, workflow), partial(suggest, workflow, links=True)
    yield rare_command("G", "suggest", "Make the open suggestions anew.", anew)
    command = rare_command if doc.document.connectors or doc.document.stances else Command
    yield command("K", "draft links", "Draft the whole argument, and check that draft.", linked)
    passage = partial(_draft_passage, workflow)
    yield rare_command("H", "draft passage", "Draft the argument of one passage.", passage)
    if faults := doc.suggestions.faults:
        show = partial(ask.show_page, "What the draft lacks", faults)
        yield Command("exclamation_mark", "faults", "Show what the last draft lacks.", show)


async def suggest(
    workflow: Workflow, notice: str = "", *, within: Fragment | None = None, links: bool = False
) -> None:
    """`notice` was just said, and must not be lost. Whoever works on meanwhile stays in place."""
    doc, before, step = workflow.doc, workflow.doc.document, workflow.step
    links = links or awaits_review(before)
    found = await saving.draft(doc, workflow.ask, notice, within, links)
    was_idle = doc.document is before and workflow.step is step
    after, done = await saving.fitted(doc, workflow.ask, found, within)
    done = f"{done} {notice}".rstrip()
    if not awaits_review(after):
        doc.edit(after, done)
        workflow.step.advance(include_current=True)
    elif was_idle:
        workflow.go(workflow.review)
        doc.edit(after, done)
        workflow.start_review()
    else:
        doc.edit(after, f"{done} Press 0 to check the draft.")


async def _draft_passage(workflow: Workflow) -> None:
    found = paragraphs(source_text(workflow.doc.document)) or [(0, 0)]
    start = found[workflow.paragraph_here or 0]
    passage = await saving.select_passage(workflow.doc, workflow.ask, start)
    await suggest(workflow, within=passage, links=True)


async def _search(workflow: Workflow) -> None:
    found = await choosing.search(workflow.doc, workflow.ask)
    if isinstance(found, str):
        workflow.doc.go_to(found)
    else:
        await workflow.step.add_words(Selection.of(workflow.doc.view.text, found))


def _overlap(workflow: Workflow) -> None:
    view = workflow.doc.view
    keys = view.keys_at(view.span(workflow.doc.selected))
    workflow.ask.say(f"These words belong to {counted(len(keys), 'entry', 'entries')}.")
    workflow.cycle_through(keys)
