"""The screen on which a question is decided: the text above, the versions side by side below."""

from collections.abc import Iterator
from functools import partial

from rich import box
from rich.console import Group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from argmine.document.model import Document
from argmine.errors import ArgmineError
from argmine.study.adjudication.questions import Question
from argmine.study.adjudication.topics import Version
from argmine.text.display import counted
from argmine_tui.adjudication.describing import describe, in_a_line, span_of, verdict
from argmine_tui.adjudication.editing import Editing
from argmine_tui.adjudication.sitting import Sitting
from argmine_tui.desk import Desk
from argmine_tui.help import key_terms, term_table
from argmine_tui.keyboard import key
from argmine_tui.widgets.page import Page
from argmine_tui.widgets.picker import Choice
from argmine_tui.widgets.source_view import Light, SourceView
from argmine_tui.widgets.text import one_line, plain

_ABOUT = (
    "What all annotators have alike is already merged. Statements come first, then links, main "
    "claims, readings, lines and cues, and one decision can end or raise a later question. "
    "Bold lines are those that not every version has. Each decision is saved at once."
)
_ON_A_QUESTION = ("take", "choose", "keep", "edit", "reject", "move")
_NARROWEST_COLUMN = 24


class _Versions(VerticalScroll, inherit_bindings=False):
    """Holds the keys, so that they rest while something is being asked."""

    BINDINGS = [
        key("enter", "screen.take", "take", "Take this version."),
        Binding(
            "right", "screen.choose(1)", "version", key_display="←→", tooltip="Show a version."
        ),
        Binding("left", "screen.choose(-1)", show=False),
        *(Binding(str(n), f"screen.take({n})", show=False) for n in range(1, 10)),
        key("k", "screen.keep", "keep as reading", "Let this version stay as an alternative."),
        key("e", "screen.edit", "edit", "Change this version, and take the result."),
        key("x,delete", "screen.reject", "reject all", "Take none of the versions."),
        key("n", "screen.next_open", "next open", "Go to the next question that is not settled."),
        Binding("down", "screen.move(1)", "question", key_display="↑↓", tooltip="Change question."),
        Binding("up", "screen.move(-1)", show=False),
        key("u,ctrl+z", "screen.undo", "undo", "Take back the last decision."),
        key("U,ctrl+y", "screen.redo", "redo", "Make the decision that you took back.", show=False),
        key("d", "screen.documents", "documents", "Go over to another document."),
        key("N", "screen.next_document", "next document", "Leave this one for later.", show=False),
        key("pagedown", "page_down", "versions down", "Scroll the versions down.", show=False),
        key("pageup", "page_up", "versions up", "Scroll the versions up.", show=False),
        key("ctrl+d", "screen.scroll_text(1)", "text down", "Scroll the text down.", show=False),
        key("ctrl+u", "screen.scroll_text(-1)", "text up", "Scroll the text up.", show=False),
        key("colon", "app.command_palette", "commands", "Find a command by name.", show=False),
        key("question_mark", "screen.help", "help", "Show the keys."),
        key("q", "app.quit", "quit", "Leave the app. Everything is already saved."),
    ]


class Hearing(Desk):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(SourceView(), sitting.case.document.language or "en")
        self.sitting = sitting
        self._columns = Static()
        self._versions = _Versions(self._columns, id="versions")
        self._cursor = 0
        self._kept: list[Version] = []
        self._last_reason = ""

    def main_pane(self) -> Widget:
        return self._versions

    def on_mount(self) -> None:
        self.source.border_title = "Text"
        self._arrive("Every decision is saved at once. Press ? for help.")

    def on_resize(self) -> None:
        self._draw()

    def _arrive(self, message: str = "") -> None:
        """Show the question that is now up, with its decision if it has one."""
        question = self.sitting.question
        self._cursor = question.versions.index(question.taken) if question and question.taken else 0
        self._kept = list(question.kept) if question else []
        self._versions.scroll_home(animate=False)
        self.back_to_list()
        errors = self.sitting.case.errors
        self.say(errors[0].message if errors else message, alarm=bool(errors))

    def back_to_list(self) -> None:
        self.show_pane(self._versions)
        self._draw()

    def _draw(self) -> None:
        sitting, question = self.sitting, self.sitting.question
        status, case = sitting.statuses[sitting.document], sitting.case
        left = counted(sum(each.unsettled for each in sitting.statuses), "question")
        title = f" {status.job.versions.name}"
        self.bar.update(one_line((title, "bold"), f" · {status.summary} · {left} left in all"))
        if self.asking:
            return
        known = case.known
        self.source.show(case.document.text or "", {i: s.at for i, s in known.statements.items()})
        self.refresh_bindings()
        if not question:
            self._versions.border_title = "No question"
            self._columns.update(plain(" The annotators agree on this document."))
            self.advise(plain())
            return
        position = f"{case.questions.index(question) + 1} of {len(case.questions)}"
        self._versions.border_title = (
            f"Question {position}: {question.topic.kind}, {question.state}"
        )
        self._columns.update(Group(*self._tables(question)))
        self.advise(plain(verdict(question)))
        # A version that has nothing shows where the others have something.
        parts = (each.part for each in (question.versions[self._cursor], *question.versions))
        self.source.light(Light(next(filter(None, (span_of(each, known) for each in parts)), ())))

    def _tables(self, question: Question) -> Iterator[Table]:
        """As many versions beside the current one as fit, then the result of an edit."""
        known = self.sitting.case.known
        said = [describe(version.part, known) for version in question.versions]
        common = set(said[0]).intersection(*said)
        room = max(1, self.size.width // _NARROWEST_COLUMN)
        first = max(0, min(self._cursor - room // 2, len(said) - room))
        shown = range(first, min(first + room, len(said)))
        table = Table(box=box.MINIMAL, expand=True, show_edge=False)
        for index in shown:
            table.add_column(self._heading(question, index, shown), ratio=1, overflow="fold")
        table.add_row(*(_cell(said[index], common) for index in shown))
        yield table
        if question.answer and question.decision and question.decision.action == "edit":
            edited = Table("✓ edited", box=None)
            edited.add_row(_cell(describe(question.answer, known), common))
            yield edited

    def _heading(self, question: Question, index: int, shown: range) -> Text:
        version, current = question.versions[index], index == self._cursor
        marks = " ✓" if version == question.taken else ""
        if version in self._kept:
            marks += " (kept)"
        title = f"{'>' if current else ' '}{index + 1} {', '.join(version.annotators)}{marks} "
        before = "‹" if 0 < shown[0] == index else ""
        after = "›" if shown[-1] == index < len(question.versions) - 1 else ""
        return one_line(before, (title, "reverse" if current else ""), after)

    @property
    def _question(self) -> Question:
        assert self.sitting.question, "check_action rules this out"
        return self.sitting.question

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _ON_A_QUESTION:
            question = self.sitting.question
            return question is not None and (action != "keep" or question.allows_alternatives)
        return super().check_action(action, parameters)

    def action_choose(self, distance: int) -> None:
        self._cursor = (self._cursor + distance) % len(self._question.versions)
        self._draw()

    def action_keep(self) -> None:
        version = self._question.versions[self._cursor]
        if version in self._kept:
            self._kept.remove(version)
            self.say("It will not be kept. Enter takes a version, and records this.")
        else:
            self._kept.append(version)
            self.say("It will stay as a reading. Now take the version for the main reading.")
        self._draw()

    def action_take(self, number: int = 0) -> None:
        versions = self._question.versions
        if number <= len(versions):
            self._cursor = number - 1 if number else self._cursor
            version = versions[self._cursor]
            self._decide(version, f"take {', '.join(version.annotators)}")

    def action_reject(self) -> None:
        self._decide(None, "reject all")

    def action_edit(self) -> None:
        question = self._question
        start = question.versions[self._cursor].part
        if question.answer and question.decision and question.decision.action == "edit":
            start = question.answer
        then = partial(self._decide, what="take the edit")
        Editing(self, self.sitting.case, question, then).show(start)

    def _decide(self, choice: Version | Document | None, what: str) -> None:
        sitting, question = self.sitting, self._question
        decided = partial(sitting.case.decided, question, choice, keep=self._kept, by=sitting.by)
        decided("A trial, so that nobody types a reason for what is then refused.")

        def record(typed: str) -> None:
            reason = typed or self._last_reason
            sitting.record(decided(reason))
            self._last_reason = reason
            self._advance(f"Saved: {what}.")

        self._draw()
        self.say(f"Leave it empty to repeat: {self._last_reason}" if self._last_reason else "")
        part = choice.part if isinstance(choice, Version) else choice or Document()
        self.ask(f"Why {what}?", "", record, in_a_line(part, sitting.case.known))

    def _advance(self, done: str = "") -> None:
        try:
            more = self.sitting.advance()
        except ArgmineError as error:  # the next document cannot be opened
            self._arrive()
            self.say(f"{done} {error}".strip(), alarm=True)
        else:
            self._arrive(done if more else f"{done} Everything is settled. q quits.".strip())

    def action_next_open(self) -> None:
        self._advance()

    def action_move(self, distance: int) -> None:
        self.sitting.move(distance)
        self._arrive()

    def action_undo(self) -> None:
        self.sitting.undo()
        self._arrive("Undone.")

    def action_redo(self) -> None:
        self.sitting.redo()
        self._arrive("Redone.")

    def action_next_document(self) -> None:
        self._arrive("" if self.sitting.next_document() else "No other document is unsettled.")

    def action_documents(self) -> None:
        def go(index: int) -> None:
            self.sitting.open(index)
            self._arrive()

        usable = {i: each for i, each in enumerate(self.sitting.statuses) if each.annotators}
        choices = [
            Choice(f"{each.job.versions.name}: {each.summary}", partial(go, index))
            for index, each in usable.items()
        ]
        self.pick("Which document?", choices, cursor=list(usable).index(self.sitting.document))

    def action_help(self) -> None:
        keys = term_table([*key_terms(self), ("1-9", "Take a version by its number.")])
        self.app.push_screen(Page("Help", Group(plain(_ABOUT, "\n\n"), keys)))


def _cell(lines: list[str], common: set[str]) -> Group:
    def indented(line: str) -> Padding:
        words = line.lstrip(" ")
        text = one_line((words, "" if line in common else "bold"))
        text.end = "\n"
        return Padding(text, (0, 0, 0, len(line) - len(words)))

    return Group(*map(indented, lines))
