"""Deciding the questions of an adjudication: the text above, the versions side by side below."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from argmine.document.model import Document
from argmine.errors import ArgmineError
from argmine.study.adjudication.case import Adjudication
from argmine.study.adjudication.disputes import Decision, Question, QuestionKey
from argmine.study.adjudication.gold import JobStatus, OpenJob, ResultFiles, status_of
from argmine.study.adjudication.pooling import is_about_type
from argmine.study.adjudication.topics import NOTHING, Version
from argmine.suggest.suggester import rule_suggester
from argmine.text.quotes import Span
from argmine.text.words import counted
from argmine_tui.adjudication.versions import (
    describe,
    describe_version,
    edit_version,
    in_a_line,
    span_of,
    subject_of,
    verdict,
)
from argmine_tui.drawing import Highlight, Key, hanging, one_line, plain
from argmine_tui.prompts import Choice, Command, rare_command
from argmine_tui.screens.help import key_terms, term_table
from argmine_tui.screens.keyboard import KeyboardApp
from argmine_tui.screens.prompt_screen import TEXT_AND_PALETTE_KEYS, PromptScreen
from argmine_tui.widgets.keys import key
from argmine_tui.widgets.panes import Page

_FIRST: QuestionKey = (0, "")
_ABOUT = (
    "What all annotators have alike is already merged. Statements come first, then links, main "
    "claims, readings, lines, cues and passages. A speaker, a rating or another value has a "
    "question of its own, and everyone's notes are kept. One decision can end or raise a later "
    "question. The lines in which the versions differ are bold. Each decision is saved at once."
)
_NARROWEST_COLUMN = 24


def adjudicate(statuses: Sequence[JobStatus], by: str = "") -> list[JobStatus]:
    """Let a person settle questions, and return how far each document has then come."""
    adjudication = OpenAdjudication(statuses, by)
    AdjudicateApp(adjudication).run()
    return adjudication.statuses


class _UndoPoint(NamedTuple):
    document: int
    question: QuestionKey
    decisions: tuple[Decision, ...]


class OpenAdjudication:
    """Which document and question are up, with undo and saving. It knows no screen."""

    def __init__(self, statuses: Sequence[JobStatus], by: str = "") -> None:
        """Starts on the first document with something to settle. One must have questions."""
        self.statuses, self.by = list(statuses), by
        self._undone: list[_UndoPoint] = []
        self._done: list[_UndoPoint] = []
        self._opened: dict[int, OpenJob] = {}
        self.document, self._key = 0, _FIRST
        ranks = [(not each.unsettled, not each.states) for each in statuses]
        self.open(ranks.index(min(ranks)))

    @property
    def case(self) -> Adjudication:
        return self._opened[self.document].case

    @property
    def result(self) -> ResultFiles:
        return self._opened[self.document].result

    @property
    def question(self) -> Question | None:
        """The current one or, if a decision has done away with it, the next."""
        questions = self.case.questions
        later = (each for each in questions if each.key >= self._key)
        return next(later, questions[-1] if questions else None)

    def open(self, document: int) -> None:
        if document not in self._opened:
            job = self.statuses[document].job
            if not isinstance(opened := job.open(), OpenJob):
                raise ArgmineError(f"{job.versions.name} now has fewer than 2 annotators.")
            opened.result.save(opened.case)
            self._opened[document] = opened
            self.statuses[document] = status_of(job, opened)
        self.document = document
        self._key = next((q.key for q in self.case.questions if q.state != "settled"), _FIRST)

    def go_to(self, question: Question) -> None:
        self._key = question.key

    def move(self, distance: int) -> None:
        keys = [each.key for each in self.case.questions]
        if self.question:
            self._key = keys[(keys.index(self.question.key) + distance) % len(keys)]

    def advance(self) -> bool:
        """Go to the next unsettled question, in this document or another. Is there one?"""
        left = [each.key for each in self.case.questions if each.state != "settled"]
        if left:
            self._key = next((key for key in left if key > self._key), left[0])
            return True
        return self.next_document()

    def next_document(self) -> bool:
        count = len(self.statuses)
        for index in ((self.document + step) % count for step in range(1, count)):
            if self.statuses[index].unsettled:
                self.open(index)
                return True
        return False

    def record(self, case: Adjudication) -> None:
        """Go on with a changed case. If it cannot be saved, nothing changes."""
        before = _UndoPoint(self.document, self._key, self.case.decisions)
        self._save(case)
        self._done.append(before)
        self._undone.clear()

    def undo(self) -> None:
        self._travel(self._done, self._undone, "there is nothing to undo.")

    def redo(self) -> None:
        self._travel(self._undone, self._done, "there is nothing to redo.")

    def _travel(self, source: list[_UndoPoint], back: list[_UndoPoint], refusal: str) -> None:
        if not source:
            raise ArgmineError(refusal)
        self.document, self._key, decisions = source[-1]
        now = self.case.decisions
        self._save(replace(self.case, decisions=decisions))
        back.append(source.pop()._replace(decisions=now))

    def _save(self, case: Adjudication) -> None:
        self.result.save(case)
        opened = self._opened[self.document] = self._opened[self.document]._replace(case=case)
        self.statuses[self.document] = status_of(self.statuses[self.document].job, opened)


class AdjudicateApp(KeyboardApp):
    TITLE = "argmine"
    CSS_PATH = ["../app.tcss", "app.tcss"]

    def __init__(self, adjudication: OpenAdjudication) -> None:
        super().__init__()
        self._screen = AdjudicateScreen(adjudication)

    async def on_mount(self) -> None:
        await self.push_screen(self._screen)


class AdjudicateScreen(PromptScreen):
    def __init__(self, state: OpenAdjudication) -> None:
        super().__init__(rule_suggester(state.case.document.language or "en"))
        self.state = state
        self._columns = Static()
        self._versions = _Versions(self._columns, id="versions")
        self._cursor = 0
        self._kept: list[Version] = []
        self._last_reason = ""

    def list_panes(self) -> Iterable[Widget]:
        return [self._versions]

    def commands(self) -> Iterator[Command]:
        question = self.state.question
        if question:
            take, show = partial(self._take, question), partial(self._show_version, question)
            yield Command("enter", "take", "Take this version.", partial(take, self._cursor))
            yield Command("right", "version", "Show a version.", partial(show, 1), key_display="←→")
            yield Command("left", "", "", partial(show, -1))
            for index in range(min(9, len(question.versions))):
                yield Command(str(index + 1), "", "", partial(take, index))
            if question.allows_alternatives:
                keep = partial(self._keep, question.versions[self._cursor])
                yield Command(
                    "k", "keep as reading", "Let this version stay as an alternative.", keep
                )
            edit = partial(self._edit, question)
            yield Command("e", "edit", "Change this version, and take the result.", edit)
            reject = partial(self._decide, question, None, "reject all")
            yield Command("x,delete", "reject all", "Take none of the versions.", reject)
        yield Command(
            "n", "next open", "Go to the next question that is not settled.", self._advance
        )
        if question:
            down, up = partial(self._move, 1), partial(self._move, -1)
            yield Command(
                "down",
                "question",
                "Go to the next or the previous question.",
                down,
                key_display="↑↓",
            )
            yield Command("up", "", "", up)
        if self._open_types():
            yield Command("t", "types", "Go to an open question about a type.", self._next_type)
        yield Command("u,ctrl+z", "undo", "Take back the last decision.", self._undo)
        yield rare_command("U,ctrl+y", "redo", "Make the decision that you took back.", self._redo)
        yield Command("d", "documents", "Switch to another document.", self._choose_document)
        yield rare_command("N", "next document", "Leave this one for later.", self._skip)

    def on_mount(self) -> None:
        self.source.border_title = "Text"
        self._arrive("Every decision is saved at once. Press ? for help.")
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def _arrive(self, message: str = "") -> None:
        """Show the question that is now up, with its decision if it has one."""
        question = self.state.question
        self._cursor = question.versions.index(question.taken) if question and question.taken else 0
        self._kept = list(question.kept) if question else []
        self._versions.scroll_home(animate=False)
        result = self.state.result
        alarms = [*(error.message for error in result.errors), *result.notices]
        self.say(alarms[0] if alarms else message, alarm=bool(alarms))

    def redraw(self) -> None:
        state, question = self.state, self.state.question
        status, case = state.statuses[state.document], state.case
        left = counted(sum(each.unsettled for each in state.statuses), "question")
        title = f" {status.job.versions.name}"
        self.bar.update(one_line((title, "bold"), f" · {status.summary} · {left} left in all"))
        if self.asking:
            return
        self.show_pane(self._versions)
        known = case.work.known
        spans: dict[Key, Span] = {id: each.at for id, each in known.statements.items()}
        self.source.show(case.document.text or "", spans, lambda _: "statement")
        self.refresh_bindings()
        if not question:
            self._versions.border_title = "No question"
            self._columns.update(plain(" The annotators agree on this document."))
            self.advise(plain())
            return
        position = f"{case.questions.index(question) + 1} of {len(case.questions)}"
        self._versions.border_title = one_line(
            f"Question {position}: {question.title}, {question.state}"
        )
        self._columns.update(Group(*self._tables(question)))
        self.advise(plain(verdict(question)))
        # A version that has nothing shows where the others have something.
        versions = (question.versions[self._cursor], *question.versions)
        parts = (subject_of(question), *(each.part for each in versions))
        self.source.light(
            Highlight(next(filter(None, (span_of(each, known) for each in parts)), ()))
        )

    def _tables(self, question: Question) -> Iterator[Table | Group]:
        """As many versions beside the current one as fit, then the result of an edit."""
        known = self.state.case.work.known
        if (subject := subject_of(question)) != NOTHING:
            yield hanging(one_line(f" {line}") for line in describe(subject, known))
        said = [describe_version(question, version, known) for version in question.versions]
        common = set(said[0]).intersection(*said)
        room = max(1, self.size.width // _NARROWEST_COLUMN)
        first = max(0, min(self._cursor - room // 2, len(said) - room))
        shown = range(first, min(first + room, len(said)))
        table = Table(box=box.MINIMAL, expand=True, show_edge=False)
        for index in shown:
            table.add_column(self._heading(question, index, shown), ratio=1, overflow="fold")
        table.add_row(*(_cell(said[index], common) for index in shown))
        yield table
        if answer := _edited(question):
            edited = Table("✓ edited", box=None)
            edited.add_row(_cell(describe(answer, known), common))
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

    def _show_version(self, question: Question, distance: int) -> None:
        self._cursor = (self._cursor + distance) % len(question.versions)

    def _keep(self, version: Version) -> None:
        if version in self._kept:
            self._kept.remove(version)
            self.say("It will not be kept. Enter takes a version, and records this.")
        else:
            self._kept.append(version)
            self.say("It will stay as a reading. Now take the version for the main reading.")

    async def _take(self, question: Question, index: int) -> None:
        self._cursor, version = index, question.versions[index]
        await self._decide(question, version, f"take {', '.join(version.annotators)}")

    async def _edit(self, question: Question) -> None:
        start = _edited(question) or question.versions[self._cursor].part
        edited = await edit_version(self, self.state.case, question, start)
        await self._decide(question, edited, "take the edit")

    async def _decide(
        self, question: Question, choice: Version | Document | None, what: str
    ) -> None:
        state = self.state
        decided = partial(state.case.decided, question, choice, keep=self._kept, by=state.by)
        decided("A trial, so that nobody types a reason for what is then refused.")

        def record(typed: str) -> None:
            reason = typed or self._last_reason
            state.record(decided(reason))
            self._last_reason = reason

        self.say(f"Leave it empty to repeat: {self._last_reason}" if self._last_reason else "")
        part = choice.part if isinstance(choice, Version) else choice or Document()
        await self.text(f"Why {what}?", "", record, in_a_line(part, state.case.work.known))
        self._advance(f"Saved: {what}.")

    def _advance(self, done: str = "") -> None:
        try:
            more = self.state.advance()
        except ArgmineError as error:  # the next document cannot be opened
            self._arrive()
            self.say(f"{done} {error}".strip(), alarm=True)
        else:
            self._arrive(done if more else f"{done} Everything is settled. q quits.".strip())

    def _move(self, distance: int) -> None:
        self.state.move(distance)
        self._arrive()

    def _undo(self) -> None:
        self.state.undo()
        self._arrive("Undone.")

    def _redo(self) -> None:
        self.state.redo()
        self._arrive("Redone.")

    def _next_type(self) -> None:
        self.state.go_to(self._open_types()[0])
        self._arrive()

    def _open_types(self) -> list[Question]:
        questions = self.state.case.questions
        return [each for each in questions if each.state != "settled" and is_about_type(each)]

    def _skip(self) -> None:
        self._arrive("" if self.state.next_document() else "No other document is unsettled.")

    async def _choose_document(self) -> None:
        choices = [
            Choice(f"{each.job.versions.name}: {each.summary}", index)
            for index, each in enumerate(self.state.statuses)
            if each.annotators
        ]
        self.state.open(await self.pick("Which document?", choices, current=self.state.document))
        self._arrive()

    def action_help(self) -> None:
        keys = term_table([*key_terms(self), ("1-9", "Take a version by its number.")])
        self.app.push_screen(Page("Help", Group(plain(_ABOUT, "\n\n"), keys)))


class _Versions(VerticalScroll, inherit_bindings=False):
    BINDINGS = [
        key("pagedown", "page_down", "versions down", "Scroll the versions down.", show=False),
        key("pageup", "page_up", "versions up", "Scroll the versions up.", show=False),
        *TEXT_AND_PALETTE_KEYS,
        key("question_mark", "screen.help", "help", "Show the keys."),
        key("q", "app.quit", "quit", "Leave the app. Everything is already saved."),
    ]


def _edited(question: Question) -> Document | None:
    return question.answer if question.decision and question.decision.action == "edit" else None


def _cell(lines: list[str], common: set[str]) -> Group:
    return hanging(one_line((line, "" if line in common else "bold")) for line in lines)
