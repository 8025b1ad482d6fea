"""A debate's last step: its issues, and what it comes to, in the words of `argmine extensions`."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from argmine.debates.answer import Answer
from argmine.explaining.prose import Point, Quote, Remark, Row
from argmine_tui.debate import relating
from argmine_tui.debate.open_debate import DebateView, OpenDebate
from argmine_tui.dialogs import inspecting, judging, saving
from argmine_tui.drawing import Key, one_line, plain
from argmine_tui.prompts import Command, Prompts, rare_command
from argmine_tui.state.view import View
from argmine_tui.steps.step import Step


class AnswerLine(NamedTuple):
    """A sentence of the answer, or once that is wrapped, one line of it."""

    words: Text
    depth: int = 0
    # The entries that its sentence names, and the issue that it stands under.
    ids: tuple[str, ...] = ()
    issue: str = ""
    link: str = ""  # the first stance of the clash that it belongs to


class AnswerStep(Step[AnswerLine]):
    NAME = "Answer"
    TITLE = "What does the debate come to?"
    GUIDE = (
        "i raises an issue: a question whose positions exclude each other. d decides an open "
        "issue or a clash. Enter shows a statement in the outline, and w says why it stands."
    )
    EMPTY = "Evaluating…"

    doc: OpenDebate
    view: DebateView

    def __init__(self, doc: OpenDebate, ask: Prompts) -> None:
        super().__init__(doc, ask)
        # It stays on the screen until the next one is ready.
        self._answer: Answer | str | None = None
        self._awaited: Key | None = None

    def commands(self) -> Iterator[Command]:
        doc, ask, row = self.doc, self.ask, self.row
        yield Command("i,a", "new issue", "Raise an issue.", partial(relating.add_issue, doc, ask))
        yield from self._deciding(row) if row else ()
        if row and row.issue in self.document.issues:
            presume = partial(relating.presume, doc, ask, row.issue)
            yield Command("b", "burden", "Say who prevails if nothing is settled.", presume)
            choose = partial(relating.choose_positions, doc, ask, row.issue)
            yield Command(
                "p", "positions", "Add positions to this issue, or take some out.", choose
            )
            if row.ids[:1] == (row.issue,):
                reword = partial(relating.reword_issue, doc, ask, row.issue)
                yield Command("e", "reword", "Change the issue's question.", reword)
                delete = partial(relating.delete_issue, doc, row.issue)
                yield Command("x,delete", "delete", "Delete the issue.", delete)
        named = row.ids if row else ()
        if any(map(self.view.in_outline, named)):
            yield Command("enter", "go there", "Show this in the outline.", self.choose)
        if id := next((id for id in named if id in self.view.statements), ""):
            explain = self.dialog(inspecting.explain_status, id)
            yield Command("w", "why", "Explain the statement's status.", explain)
            yield inspecting.in_full_command(doc, ask, id)
        whole = (
            Command if isinstance(self._answer, Answer) and self._answer.is_cut else rare_command
        )
        yield whole("f", "full lists", "Cut no list short, or cut them again.", self._toggle_whole)
        export = self.dialog(saving.export)
        yield Command("E", "export", "Write the debate as a report, or in another format.", export)

    def _deciding(self, row: AnswerLine) -> Iterator[Command]:
        doc, ask, answer = self.doc, self.ask, self._answer
        if not isinstance(answer, Answer) or answer is not doc.answer.get():
            return
        decide = partial(Command, "d", "decide", "Say which side prevails, and why.")
        for issue in (each for each in answer.issues if each.id == row.issue):
            if issue.cruxes:
                yield decide(partial(judging.decide_issue, doc, ask, issue.cruxes))
            if issue.one_way:
                mutual = partial(relating.make_mutual, doc, issue.one_way)
                yield Command("m", "make mutual", "Have its one-way denials go both ways.", mutual)
        for clash in (each for each in answer.clashes if each.stances[0] == row.link):
            yield decide(partial(judging.decide_clash, doc, ask, clash.stances))

    def _toggle_whole(self) -> None:
        self.doc.toggle_whole_answer()
        self.reload()

    def list_rows(self) -> Sequence[AnswerLine]:
        console, lines = Console(), []
        for whole in self._sentences():
            # Lines that wrap hang below their first.
            indent = "  " * whole.depth
            wrapped = whole.words.wrap(console, max(20, self.width - len(indent) - 3))
            for number, line in enumerate(wrapped):
                line.rstrip()
                lines.append(whole._replace(words=one_line(indent, " " if number else "") + line))
        return lines

    def _sentences(self) -> Iterator[AnswerLine]:
        answer = self._answer
        if isinstance(answer, str):  # the issues can be mended all the same
            yield AnswerLine(plain((f"There is no answer, since {answer}", "bold")))
            for id, issue in self.document.issues.items():
                yield AnswerLine(plain(f"{issue.text} ({id})"), 1, (id,), id)
        if not isinstance(answer, Answer):
            return
        for number, section in enumerate(answer.sections):
            if number:
                yield AnswerLine(Text())
            yield AnswerLine(plain((section.heading, "bold")))
            # Each issue has one point, and a last one may say how many are left out.
            ids = (each.id for each in answer.issues if section.topic == "issues")
            for point in section.points:
                id = next(ids, "") if Remark in map(type, point.sentence) else ""
                yield from _sentences_of(point, 1, id)

    def reload(self) -> None:
        found, position, key = self.doc.answer.get(), self.cursor, self.key
        is_new = found is not None and found is not self._answer
        if is_new:
            self._answer, self._listed = found, False
        super().reload()
        self.move_to(position)
        if is_new:
            key, self._awaited = self._awaited or key, None
            self.point_at(key)

    def point_at(self, key: Key | None) -> None:
        """What is asked for may only come with the next answer."""
        if self.doc.answer.get() is None:
            self._awaited = key or self._awaited
        super().point_at(key)

    def resize(self, width: int) -> None:
        key = self.key
        super().resize(width)
        if self.rows:
            self.relist()
            self.point_at(key)

    def subject_of(self, row: AnswerLine) -> Key | None:
        return row.ids[0] if row.ids else None

    def lists(self, view: View, key: Key) -> bool:
        return key in view.graph.issues

    def draw(self, row: AnswerLine, position: int) -> Text:
        return row.words

    def title(self) -> str:
        return self.TITLE if self.doc.answer.get() else f"{self.TITLE} Evaluating…"

    def progress(self, view: View) -> str:
        if (standing := self.doc.standing.get()) is None:
            return "…"
        resolved = sum(each.outcome == "resolved" for each in standing.issues.values())
        return f"{resolved}/{len(standing.issues)}" if standing.issues else ""

    def choose(self) -> None:
        named = self.row.ids if self.row else ()
        if id := next(filter(self.view.in_outline, named), ""):
            self.doc.go_to(id, "Links")


def _sentences_of(point: Point, depth: int, issue: str, link: str = "") -> Iterator[AnswerLine]:
    named = (part.id for part in point.sentence if isinstance(part, Quote))
    ids = (issue,) if issue and depth == 1 else (*named, *filter(None, [point.link]))
    link = point.link or link
    yield AnswerLine(inspecting.styled(Row(point.sentence)), depth, ids, issue, link)
    for detail in point.details:
        yield from _sentences_of(detail, depth + 1, issue, link)
