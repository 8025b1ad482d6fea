"""The screen of a debate: two of its documents, each at the statement in question."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from textual.containers import Container
from textual.widget import Widget

from argmine.document.model import Statement, local_id
from argmine.edits import new_id
from argmine.text.quotes import Span
from argmine.text.words import shorten
from argmine_tui.debate import DEBATE_STEPS, middle_steps, relating
from argmine_tui.debate.answer_step import AnswerStep
from argmine_tui.debate.open_debate import DebateView, OpenDebate
from argmine_tui.debate.pairs_step import PairsStep
from argmine_tui.dialogs import stating
from argmine_tui.drawing import Highlight, Key, one_line
from argmine_tui.prompts import Command, one_for_each_key
from argmine_tui.screens.annotate_screen import AnnotateScreen
from argmine_tui.screens.help import debate_help
from argmine_tui.state.place import Place
from argmine_tui.steps.step import neighbours
from argmine_tui.steps.workflow import common_commands
from argmine_tui.widgets.source_view import SourceView
from argmine_tui.word_editing import Selection

_WELCOME = "Every edit is saved at once, in the debate's file alone. Press ? for help."


class DebateScreen(AnnotateScreen):
    STEPS = DEBATE_STEPS

    doc: OpenDebate

    def __init__(self, doc: OpenDebate) -> None:
        super().__init__(doc, _welcome(doc.view))
        self.panes = DocumentPane(doc), DocumentPane(doc)
        self.source = self.panes[1]

    def text_panes(self) -> Iterable[Widget]:
        return [Container(*self.panes, id="texts")]

    def first_place(self) -> Place:
        place = super().first_place()
        return place if place.step else Place("Answer" if self.doc.document.finished else "Pairs")

    def commands(self) -> Iterable[Command]:
        own = [
            Command("/", "search", "Find any statement or link of any document.", self._search),
            Command(
                "D", "open document", "Edit a document here, and come back with q.", self._visit
            ),
            Command("+", "own", "Add a statement in your own voice.", self._add_own),
        ]
        workflow = self.workflow
        return one_for_each_key([*workflow.step.commands(), *own, *common_commands(workflow)])

    def action_help(self) -> None:
        self.app.push_screen(debate_help(self, self.workflow.step))

    async def _search(self) -> None:
        advice = "Enter shows it in the outline, where you can link it."
        self.doc.go_to(await relating.find(self.doc, self, "Search", advice, links=True), "Links")

    async def _visit(self) -> None:
        step, shown = self.workflow.step, self._in_question()
        is_one = not isinstance(step, PairsStep) and step.key in shown
        await middle_steps.visit(self.doc, self, shown[: 1 if is_one else 2])

    async def _add_own(self) -> None:
        id = new_id(self.doc.document, Statement)
        await stating.add_own(self.doc, self)
        self.doc.go_to(id, "Links")
        self.say(f"Added {id}, in your own voice. Link it with l, o or c.")

    async def first_questions(self) -> None:
        """A debate has no text to draft or to follow."""

    def look_for_changes(self) -> None:
        if self.is_active and not self.dialogs.current and self.doc.documents_changed():
            self.dialogs.start(self.doc.take_in_documents)
        super().look_for_changes()

    def on_screen_resume(self) -> None:
        self.look_for_changes()

    def redraw(self) -> None:
        if not self.dialogs.current:
            self.doc.in_question = ()
        super().redraw()

    def show_pane(self, pane: Widget) -> None:
        self.set_class(isinstance(self.workflow.step, AnswerStep) and not self.asking, "-answer")
        self.set_class(self.workflow.step is self.workflow.review and not self.asking, "-review")
        super().show_pane(pane)

    def show_text(self) -> None:
        for pane in self.panes:  # which documents they show depends on the cursor
            # The verdicts leave the proposals out, so they would mislead beside one.
            pane.shows_status = not self.workflow.step.SHOWS_PROPOSALS
            pane.show_title()

    def _in_question(self) -> list[str]:
        step, view = self.workflow.step, self.doc.view
        if self.doc.in_question:
            return list(self.doc.in_question)
        if isinstance(step, PairsStep) and step.row:
            return list(step.ends(step.row))
        if isinstance(step, AnswerStep) and step.row:
            return [each for id in step.row.ids for each in view.counterparts(id)]
        return view.counterparts(step.key) if isinstance(step.key, str) else []

    def show_selected(self) -> None:
        view, step = self.doc.view, self.workflow.step
        shown = [(view.document_of(id), id) for id in self._in_question() if view.span(id)]
        is_pair = isinstance(step, PairsStep) and len(shown) == 2 and not self.doc.in_question
        subject, other = shown if is_pair else self._two_documents(shown)
        # Except in a pair, the documents keep their order, and so their sides.
        order = list(view.texts.bounds)
        is_turned = not is_pair and all((subject[0], other[0]))
        is_turned = is_turned and order.index(other[0]) < order.index(subject[0])
        first, second = reversed(self.panes) if is_turned else self.panes
        for pane, (key, id) in ((first, subject), (second, other)):
            pane.leaves_to = None
            pane.show_document(key)
            pane.light(Highlight(view.span(id), neighbours=neighbours(view, id)))
        # A question shows its choices beside the statement that it is about.
        self.source = second
        if isinstance(step, AnswerStep) and not self.doc.in_question:
            second.leaves_to = first  # a choice between sides keeps both in view

    def _two_documents(self, shown: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
        """Two keys, each with the entry to show. A pane with nothing new keeps its document."""
        keys, found = self.doc.view.texts.bounds, dict[str, str]()
        for key, id in (*shown, *((pane.key, "") for pane in self.panes), *((k, "") for k in keys)):
            if key in keys:
                found.setdefault(key, id)
        return [*found.items(), ("", ""), ("", "")][:2]

    async def add_words(self, start: Selection) -> None:
        self.say("A statement is added in its document. Press D to open that.")


def _welcome(view: DebateView) -> str:
    if keys := shorten(", ".join(sorted(view.unchecked)), 24):
        return f"First check each document's own draft ({keys}). Step 2 opens it."
    return _WELCOME


class DocumentPane(SourceView):
    """It shows whichever document has the words that are to stand out."""

    def __init__(self, doc: OpenDebate) -> None:
        super().__init__()
        self.key, self._title, self._doc = "", "", doc
        self._view: DebateView | None = None
        self._own_spans: Mapping[Key, Span] = {}
        self._current: Span = ()
        self.shows_status = True
        # The pane that lights the words of its own document, in place of this one.
        self.leaves_to: DocumentPane | None = None

    def show_document(self, key: str) -> None:
        view = self._doc.view
        if key == self.key and view is self._view:
            return
        spans = view.spans_in(key) if key in view.brought else {}
        self._own_spans = {id: span for id, span in spans.items() if id in view.statements}
        within = view.texts.bounds.get(key, (0, 0))
        self.show(view.text, self._own_spans, lambda _: "statement", within=within)
        if key != self.key:
            self.scroll_to(y=0, animate=False, immediate=True)
        self.key, self._view = key, view

    def light(self, light: Highlight) -> None:
        texts = self._doc.view.texts
        if span := light.cursor or light.current:
            key = texts.key_at(span[0][0])
            if self.leaves_to and self.leaves_to.key == key:
                self.leaves_to.light(light)
                return
            self.show_document(key)
        start, end = texts.bounds.get(self.key, (0, 0))
        current = tuple(each for each in light.current if start <= each[0] < end)
        super().light(replace(light, current=current))
        if not light.jump_labels:
            self._current = current
            self.show_title()

    def show_title(self) -> None:
        view, standing, current = self._doc.view, self._doc.standing.get(), self._current
        parts, loaded = [self.key], view.document.loaded.get(self.key)
        if loaded and (document := loaded.document):
            if view.brought[self.key] != document.main_reading:
                parts[0] += f" in {view.brought[self.key]}"
            parts.append(shorten(document.title, 28))
        if id := next((str(id) for id, span in self._own_spans.items() if span == current), ""):
            star = " ★" if id in view.graph.main_claims else ""
            status = standing.statuses.get(id, "") if standing else "…"
            status = status if self.shows_status else ""
            parts.append(f"{local_id(id)}{star} {status}".rstrip())
        if (title := " · ".join(filter(None, parts))) != self._title:
            self._title, self.border_title = title, one_line(title)

    def _name_of(self, id: str) -> str:
        return super()._name_of(id).replace(id, local_id(id))
