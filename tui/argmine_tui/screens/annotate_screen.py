"""The screen on which an open document is taken through its steps."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import partial
from math import ceil
from typing import Any

from rich.text import Text
from textual.widget import Widget

from argmine.text.paragraphs import paragraphs
from argmine.text.words import shorten
from argmine_tui import tutorial
from argmine_tui.dialogs import saving
from argmine_tui.drawing import Highlight, one_line, plain
from argmine_tui.prompts import Command
from argmine_tui.screens.help import text_help
from argmine_tui.screens.prompt_screen import TEXT_AND_PALETTE_KEYS, PromptScreen
from argmine_tui.state.open_document import Changed, Event, OpenDocument
from argmine_tui.state.place import Place, PlaceFile
from argmine_tui.state.view import View
from argmine_tui.steps import STEPS
from argmine_tui.steps.paragraph_commands import paragraph_commands
from argmine_tui.steps.step import Step
from argmine_tui.steps.workflow import Workflow, common_commands, suggest, text_commands
from argmine_tui.widgets.keys import LEARN_KEY, key
from argmine_tui.widgets.panes import RowList
from argmine_tui.widgets.source_view import SourceView
from argmine_tui.word_editing import Selection

_WATCH_SECONDS = 1.0
# The guide and the message share these, which leaves 17 of 24 to the text and the list.
_ROWS_BELOW_LIST = 4
# Its share of the room below the text where a row is decided by its detail, as in the style sheet.
_LARGEST_GUIDE = 0.75
_WELCOME = "Every edit is saved at once. Press ? for help."
_PARAGRAPH_KEYS = "Paragraph: Y accept, D dismiss, B set aside, ] next, g list, P one at a time"
_BY_PARAGRAPH = "One paragraph at a time: n goes on, ] skips it, and P lists the whole text."
_SET_ASIDE = "This paragraph is set aside: B takes it back, and P lists the whole text."
_NO_TEXT = "There is no text to select words in. To name one, press F and set the source."

# Each pane that can have the whole screen, in turn, with what is said when it gets it.
_ENLARGED = {
    "": "",
    "list": "The list has the whole screen. Z gives it to the text.",
    "text": "The text has the whole screen. Z brings the list back.",
}


class AnnotateScreen(PromptScreen):
    """To show other texts, override `text_panes`, `show_text` and `show_selected`."""

    STEPS = STEPS

    def __init__(self, doc: OpenDocument, notice: str = "", *, lessons: bool = False) -> None:
        super().__init__(doc.suggestions.engine)
        self.doc, self.workflow = doc, Workflow(doc, self, self.STEPS)
        self._lists = {
            step: StepList(step, self._follow_cursor, partial(self.dialogs.start, step.choose))
            for step in (self.workflow.review, *self.workflow.steps)
        }
        self._notice = notice
        self._step_in_view: Step[Any] | None = None
        self._advice_in_view = ""
        self._signs = ""  # one for each paragraph, where the text pane's title shows them
        self._place_file = PlaceFile(doc.path)
        self._enlarged = pane if (pane := self._place_file.place.enlarged) in _ENLARGED else ""
        self._lessons = lessons and doc.suggestions.enabled  # they build on suggestions
        doc.listeners.append(self._follow_document)

    def list_panes(self) -> Iterable[Widget]:
        return self._lists.values()

    def commands(self) -> Iterable[Command]:
        workflow = self.workflow
        return [
            *workflow.step.commands(),
            *common_commands(workflow),
            *text_commands(workflow),
            *paragraph_commands(workflow),
        ]

    def on_mount(self) -> None:
        welcome = _NO_TEXT if self.doc.document.text is None else _WELCOME
        welcome = _ENLARGED[self._enlarged] or welcome
        self.workflow.begin(self._notice or welcome, self.first_place())
        self.redraw()
        self.dialogs.start(self.first_questions)
        self.set_interval(_WATCH_SECONDS, self.look_for_changes)
        self.set_interval(_WATCH_SECONDS, self._keep_place)  # the terminal may just be closed

    def first_place(self) -> Place:
        return self._place_file.place

    async def first_questions(self) -> None:
        doc = self.doc
        await saving.offer_to_reanchor(doc, self)
        if not doc.suggestions.enabled:
            await saving.offer_to_withdraw(doc, self)
        elif not (doc.path.exists() or doc.document.entries):
            await suggest(self.workflow, self._notice)

    def look_for_changes(self) -> None:
        # A question that is open was asked about the document as it was.
        if self.is_active and not self.dialogs.current and self.doc.autosave.files_changed():
            self.dialogs.start(partial(saving.take_in_changes, self.doc, self))

    def _follow_document(self, event: Event) -> None:
        if isinstance(event, Changed) and event.is_edit and self._advice_in_view != _SET_ASIDE:
            self.practice.count(self._advice_in_view)
        if self.asking or not self.dialogs.current:  # a dialog redraws when it asks or ends
            self.call_next(self.redraw)
        if isinstance(event, Changed) and event.save_failed:
            self.call_later(self.dialogs.start, partial(saving.offer_ways_out, self.doc, self))

    def redraw(self) -> None:
        left, self._step_in_view = self._step_in_view, self.workflow.step
        if left and left is not self._step_in_view and not left.BY_PARAGRAPH:
            self.practice.count(left.GUIDE)  # in such a step, one mostly looks and makes no edit
        pane = self._lists[self.workflow.step]
        self.show_text()
        self._show_bar()
        pane.show_rows()
        if not self.asking:
            self.show_pane(pane)
            self._follow_cursor()

    def show_pane(self, pane: Widget) -> None:
        # A question needs both the text and its own pane.
        body = self.get_child_by_id("body")
        for name in filter(None, _ENLARGED):
            body.set_class(name == self._enlarged and not self.asking, f"-only-{name}")
        super().show_pane(pane)

    def show_text(self) -> None:
        view, missing = self.doc.view, self.doc.document.text is None
        self.source.border_title = "The text is missing" if missing else "Text"
        self.source.show(view.text, view.spans, view.look_of, view.set_aside)
        step, self._signs = self.workflow.step, ""
        if step.BY_PARAGRAPH and (view.is_long or step.paragraph is not None):
            self._signs = _paragraph_signs(view, step.open_by_paragraph(view))
        self._show_paragraph()

    def _show_paragraph(self) -> None:
        if self._signs:
            here = self.workflow.paragraph_here
            self.source.border_title = _text_title(self._signs, here, self.source.size.width)

    def show_selected(self) -> None:
        step = self.workflow.step
        light = step.highlight()
        if step.paragraph is not None and not light.current:
            light = Highlight(shown=(paragraphs(step.view.text)[step.paragraph],))
        self.source.light(light)
        self._show_paragraph()

    def _follow_cursor(self) -> None:
        step, is_narrow = self.workflow.step, not self.has_class("-wide")
        self.show_selected()
        advice, rows = self._advice_on_step(), None
        self._advice_in_view = advice[0] if advice else ""
        if is_narrow:
            advice = [re.split(r"(?<=\.) ", each)[0] for each in advice[:1]]
        if is_narrow and not self._lessons:
            rows = self._rows_for_guide(step)
        self.guide.set_class(not (advice or self._lessons), "-practised")
        self.guide.set_class(rows is not None and rows < _ROWS_BELOW_LIST - 1, "-cramped")
        self.advise(step.detail(), *(plain((each, "dim")) for each in advice), rows=rows)
        self.refresh_bindings()

    def _rows_for_guide(self, step: Step[Any]) -> int:
        if step.needs_whole_detail:
            return int(self.query_one("#side").size.height * _LARGEST_GUIDE) or _ROWS_BELOW_LIST
        return _ROWS_BELOW_LIST - min(max(1, self.message.lines_needed()), _ROWS_BELOW_LIST - 1)

    def _advice_on_step(self) -> list[str]:
        """What the user has yet to practise, the most pressing first."""
        step, view = self.workflow.step, self.doc.view
        if step.paragraph is not None and view.is_set_aside(paragraphs(view.text)[step.paragraph]):
            return [_SET_ASIDE]
        advice = [] if self._lessons or self._enlarged else [step.GUIDE]
        if step.paragraph is not None:
            advice.insert(0, _BY_PARAGRAPH)
        elif self._signs and step.paragraph_decisions:
            advice.append(_PARAGRAPH_KEYS)
        return list(filter(self.practice.needs, advice))

    def advise(self, *parts: Text, rows: int | None = None) -> None:
        lesson = tutorial.lesson(self.workflow, asking=bool(self.asking)) if self._lessons else ""
        super().advise(plain((lesson, "bold")), *parts, rows=rows)

    def say(self, text: str, *, alarm: bool = False) -> None:
        if failure := self.doc.autosave.failure:
            # The way out may itself be refused, and the reason for that must get through.
            text, alarm = f"NOT SAVED: {text if alarm else failure}", True
        super().say(text, alarm=alarm)

    def _show_bar(self) -> None:
        self.bar.update(_step_bar(self.workflow, self.size.width), layout=False)

    def _keep_place(self) -> None:
        self._place_file.keep(self.workflow.place._replace(enlarged=self._enlarged))

    def on_unmount(self) -> None:
        self._keep_place()
        self.doc.stop_evaluating()

    def on_resize(self) -> None:
        self._show_bar()
        self.call_after_refresh(self._fit_to_width)

    def _fit_to_width(self) -> None:
        self._show_paragraph()
        if not self.asking:
            self._follow_cursor()

    def action_enlarge(self) -> None:
        panes = list(_ENLARGED)
        self._enlarged = panes[(panes.index(self._enlarged) + 1) % len(panes)]
        self.say(_ENLARGED[self._enlarged])
        self.redraw()

    def action_help(self) -> None:
        self.app.push_screen(text_help(self, self.workflow.step))

    def on_source_view_clicked(self, event: SourceView.Clicked) -> None:
        if self.asking is self.picker:
            self.picker.pick_at(event.offset)
        elif self.asking is self.selector:
            self.selector.change(self.selector.selection.to(event.offset))
        elif not self.asking:
            keys = self.doc.view.keys_at(((event.offset, event.offset + 1),))
            self.dialogs.start(partial(self.workflow.cycle_through, keys))

    def on_source_view_dragged(self, event: SourceView.Dragged) -> None:
        first, last = sorted((event.start, event.end))
        if self.asking is self.selector:
            self.selector.change(self.selector.selection.over((first, last + 1)))
        elif not self.asking:
            start = Selection.of(self.doc.view.text, ((first, last + 1),))
            self.dialogs.start(partial(self.add_words, start))

    async def add_words(self, start: Selection) -> None:
        await self.workflow.step.add_words(start)


class StepList(RowList[Any]):
    """The rows of one step, and the keys that are about the screen and not the document."""

    COMPONENT_CLASSES = {"step-list--support", "step-list--stance"}
    BINDINGS = [
        LEARN_KEY,
        key(
            "N", "app.next_unfinished", "next document", "Open the next unfinished one.", show=False
        ),
        key(
            "Z",
            "screen.enlarge",
            "whole screen",
            "Give the whole screen to the list, then to the text, and then share it again.",
            show=False,
        ),
        *TEXT_AND_PALETTE_KEYS,
        key(
            "question_mark", "screen.help", "help", "Show the keys, and examples of each decision."
        ),
        key("q", "app.leave", "quit", "Close the document. It is already saved."),
    ]

    def __init__(
        self, step: Step[Any], moved: Callable[[], None], chosen: Callable[[], None]
    ) -> None:
        super().__init__(step, id=step.NAME.lower())
        self._step, self._moved, self._chosen = step, moved, chosen
        self._title = ""

    def show_rows(self) -> None:
        if (title := self._step.title()) != self._title:
            self._title, self.border_title = title, one_line(title)
        self._empty = self._step.why_empty()
        super().show_rows()

    def draw(self, row: Any, position: int) -> Text:
        text = self._step.draw(row, position)
        if style := self._step.style_of(row):
            text.stylize(self.get_component_rich_style(f"step-list--{style}", partial=True))
        return text

    def on_resize(self) -> None:
        if self.size.width not in (0, self._step.width):
            self._step.resize(self.size.width)
            self.show_rows()

    def cursor_moved(self) -> None:
        self._moved()

    def action_choose(self) -> None:
        self._chosen()


# The top line: the steps with their progress, the reading, and the document.


def _step_bar(workflow: Workflow, width: int) -> Text:
    """On a narrow screen the file's name goes first, then what needs no action, then names."""
    flags = _flags(workflow.doc)
    room = width - flags.cell_len
    # The view of a review takes the proposals in, so it tells nothing of the other steps.
    counted = (
        [workflow.step] if workflow.step is workflow.review else [workflow.review, *workflow.steps]
    )
    progress = [
        step.progress(workflow.doc.view) if step in counted else "" for _, step in workflow.numbered
    ]
    steps = _steps(workflow, progress, all_named=True)
    if steps.cell_len > room:
        due = ["" if done[:1] in "✓×" else done for done in progress]
        steps = _steps(workflow, due, all_named=True)
    if steps.cell_len > room:
        steps = _steps(workflow, progress, all_named=False)
    room = max(0, room - steps.cell_len)
    name = one_line((f" {workflow.doc.editor.file.name} ", "italic"))
    if name.cell_len > room:
        name = Text()
    name.align("right", room)
    return steps + name + flags


def _steps(workflow: Workflow, progress: list[str], *, all_named: bool) -> Text:
    text = Text()
    for (number, step), done in zip(workflow.numbered, progress, strict=True):
        here = step is workflow.step
        label = f"{number} {step.NAME} {done}" if here or all_named else f"{number} {done}"
        label = label.rstrip()
        text += one_line((f"[{label}]", "bold reverse") if here else f" {label} ")
    return text


def _flags(doc: OpenDocument) -> Text:
    flags = Text()
    if doc.view.is_alternative:
        flags += one_line((f" in {shorten(doc.view.reading, 16)} ", "bold reverse"))
    if doc.drafting:
        flags += one_line((f" {doc.drafting}… ", "bold"))
    if doc.autosave.failure:
        flags += one_line((" NOT SAVED ", "bold"))
    elif doc.document.finished:
        flags += one_line((" finished ", "bold"))
    return flags


# The title of the text pane: which paragraph this is, and where the step's open work lies.

_BORDER = 8  # the columns that a title leaves to the line on each side


def _paragraph_signs(view: View, with_open_work: Collection[int | None]) -> str:
    return "".join(
        "?" if index in with_open_work else "-" if view.is_set_aside(paragraph) else "·"
        for index, paragraph in enumerate(paragraphs(view.text))
    )


def _text_title(signs: str, here: int | None, width: int) -> Text:
    """Where room is short, one sign stands for several paragraphs."""
    where = f"{len(signs)} paragraphs" if here is None else f"¶ {here + 1} of {len(signs)}"
    title = one_line(f"Text · {where}".ljust(len(f"Text · {len(signs)} paragraphs ")))
    size = ceil(len(signs) / max(1, width - _BORDER - len(title)))
    for first in range(0, len(signs), size):
        sign = next(each for each in "?·-" if each in signs[first : first + size])
        title.append(sign, "reverse" if here in range(first, first + size) else "")
    return title
