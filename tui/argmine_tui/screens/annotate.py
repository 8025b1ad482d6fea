"""The screen on which an open document is taken through its steps."""

from collections.abc import Iterable
from functools import partial

from rich.text import Text
from textual.widget import Widget

from argmine.text.paragraphs import paragraphs
from argmine_tui import tutorial
from argmine_tui.commands import Command
from argmine_tui.dialogs import drafting, reanchoring, saving
from argmine_tui.highlight import Highlight
from argmine_tui.screens.help import help_page
from argmine_tui.screens.prompt_screen import PromptScreen
from argmine_tui.screens.step_bar import step_bar
from argmine_tui.screens.step_list import StepList
from argmine_tui.screens.text_title import paragraph_signs, text_title
from argmine_tui.selection import Selection
from argmine_tui.state.open_document import Changed, Event, OpenDocument
from argmine_tui.state.place import Place, PlaceFile
from argmine_tui.steps import STEPS
from argmine_tui.steps.common_commands import common_commands, suggest, text_commands
from argmine_tui.steps.paragraph_commands import paragraph_commands
from argmine_tui.steps.workflow import Workflow
from argmine_tui.text import plain
from argmine_tui.widgets.source_view import SourceView

_WATCH_SECONDS = 1.0
_WELCOME = "Every edit is saved at once. Press ? for help."
_PARAGRAPH_KEYS = "Paragraph: Y accept, D dismiss, B set aside, ] next, g list, P one at a time"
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
            for step in self.workflow.steps
        }
        self._notice = notice
        self._signs = ""  # one for each paragraph, where the text pane's title shows them
        self._place_file = PlaceFile(doc.path)
        self._enlarged = pane if (pane := self._place_file.place.enlarged) in _ENLARGED else ""
        self._lessons = lessons and doc.suggestions.enabled  # they build on suggestions
        if self._lessons:
            doc.suggestions.fixed_targets = partial(tutorial.targets, doc)
        doc.listeners.append(self._follow_document)

    def list_panes(self) -> Iterable[Widget]:
        return self._lists.values()

    def commands(self) -> Iterable[Command]:
        workflow = self.workflow
        strays = self._lessons and tutorial.enter_would_stray(workflow)
        return [
            *(each for each in workflow.step.commands() if not (strays and each.keys == "enter")),
            *common_commands(workflow),
            *text_commands(workflow),
            *paragraph_commands(workflow),
        ]

    def on_mount(self) -> None:
        welcome = _NO_TEXT if self.doc.document.text is None else _WELCOME
        welcome = _ENLARGED[self._enlarged] or welcome
        self.workflow.begin(self._notice or welcome, self.first_place())
        self.redraw()
        self.dialogs.start(self._first_questions)
        self.set_interval(_WATCH_SECONDS, self.look_for_changes)
        self.set_interval(_WATCH_SECONDS, self._keep_place)  # the terminal may just be closed

    def first_place(self) -> Place:
        return self._place_file.place

    async def _first_questions(self) -> None:
        doc = self.doc
        await reanchoring.offer(doc, self)
        if not doc.suggestions.enabled:
            await drafting.offer_to_withdraw(doc, self)
        elif not (doc.path.exists() or doc.document.entries):
            await suggest(self.workflow, self._notice)

    def look_for_changes(self) -> None:
        # A question that is open was asked about the document as it was.
        if self.is_active and not self.dialogs.current and self.doc.autosave.files_changed():
            self.dialogs.start(partial(saving.take_in_changes, self.doc, self))

    def _follow_document(self, event: Event) -> None:
        if self.asking or not self.dialogs.current:  # a dialog redraws when it asks or ends
            self.call_next(self.redraw)
        if isinstance(event, Changed) and event.save_failed:
            self.call_later(self.dialogs.start, partial(saving.offer_ways_out, self.doc, self))

    def redraw(self) -> None:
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
            self._signs = paragraph_signs(view, step.open_by_paragraph(view))
        self._show_paragraph()

    def _show_paragraph(self) -> None:
        if self._signs:
            here = self.workflow.paragraph_here
            self.source.border_title = text_title(self._signs, here, self.source.size.width)

    def show_selected(self) -> None:
        step = self.workflow.step
        light = step.highlight()
        if step.paragraph is not None and not light.current:
            light = Highlight(shown=(paragraphs(step.view.text)[step.paragraph],))
        self.source.light(light)
        self._show_paragraph()

    def _follow_cursor(self) -> None:
        step = self.workflow.step
        self.show_selected()
        guide = "" if self._lessons or self._enlarged else step.GUIDE
        self.advise(step.detail(), plain(self._paragraph_keys()), plain((guide, "dim")))
        self.refresh_bindings()

    def _paragraph_keys(self) -> str:
        """The key bar has no room for these on a narrow screen."""
        step, view = self.workflow.step, self.doc.view
        if step.paragraph is None:
            is_news = self._signs and step.paragraph_decisions and not view.set_aside
            return _PARAGRAPH_KEYS if is_news else ""
        if view.is_set_aside(paragraphs(view.text)[step.paragraph]):
            return "This paragraph is set aside. B takes it back, and P lists the whole text."
        return "One paragraph at a time: n goes on, ] skips it, and P lists the whole text."

    def advise(self, *parts: Text) -> None:
        lesson = tutorial.lesson(self.workflow, asking=bool(self.asking)) if self._lessons else ""
        super().advise(plain((lesson, "bold")), *parts)

    def say(self, text: str, *, alarm: bool = False) -> None:
        if failure := self.doc.autosave.failure:
            # The way out may itself be refused, and the reason for that must get through.
            text, alarm = f"NOT SAVED: {text if alarm else failure}", True
        super().say(text, alarm=alarm)

    def _show_bar(self) -> None:
        self.bar.update(step_bar(self.workflow, self.size.width), layout=False)

    def _keep_place(self) -> None:
        self._place_file.keep(self.workflow.place._replace(enlarged=self._enlarged))

    def on_unmount(self) -> None:
        self._keep_place()
        self.doc.stop_evaluating()

    def on_resize(self) -> None:
        self._show_bar()
        self.call_after_refresh(self._show_paragraph)

    def action_enlarge(self) -> None:
        panes = list(_ENLARGED)
        self._enlarged = panes[(panes.index(self._enlarged) + 1) % len(panes)]
        self.say(_ENLARGED[self._enlarged])
        self.redraw()

    def action_help(self) -> None:
        self.app.push_screen(help_page(self, self.workflow.step))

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
