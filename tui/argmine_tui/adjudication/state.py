"""The state of the app: which question is up, and the way back through the decisions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from argmine.errors import ArgmineError
from argmine.study.adjudication.case import Adjudication
from argmine.study.adjudication.decisions import Decision, ResultFiles
from argmine.study.adjudication.jobs import JobStatus, status_of
from argmine.study.adjudication.questions import Question


class _UndoPoint(NamedTuple):
    document: int
    question: int
    decisions: tuple[Decision, ...]


class OpenAdjudication:
    def __init__(self, statuses: Sequence[JobStatus], by: str = "") -> None:
        """Starts on the first document with something to settle. One must have questions."""
        self.statuses, self.by = list(statuses), by
        self._undone: list[_UndoPoint] = []
        self._done: list[_UndoPoint] = []
        self._opened: dict[int, tuple[Adjudication, ResultFiles]] = {}
        self.document = self._number = 0
        ranks = [(not each.unsettled, not each.tied_types, not each.states) for each in statuses]
        self.open(ranks.index(min(ranks)))

    @property
    def case(self) -> Adjudication:
        return self._opened[self.document][0]

    @property
    def question(self) -> Question | None:
        """The current one or, if a decision has done away with it, the nearest."""
        questions = self.case.questions
        return min(questions, key=lambda each: abs(each.number - self._number), default=None)

    def open(self, document: int) -> None:
        if document not in self._opened:
            job = self.statuses[document].job
            if not (opened := job.open()):
                raise ArgmineError(f"{job.versions.name} now has fewer than 2 annotators.")
            self._opened[document] = opened
            self.statuses[document] = status_of(job, opened[0])
        self.document = document
        self._number = next((q.number for q in self.case.questions if q.state != "settled"), 0)

    def move(self, distance: int) -> None:
        numbers = [each.number for each in self.case.questions]
        if self.question:
            self._number = numbers[(numbers.index(self.question.number) + distance) % len(numbers)]

    def advance(self) -> bool:
        """Go to the next unsettled question, in this document or another. Is there one?"""
        left = [each.number for each in self.case.questions if each.state != "settled"]
        if left:
            self._number = next((number for number in left if number > self._number), left[0])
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
        before = _UndoPoint(self.document, self._number, self.case.decisions)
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
        self.document, self._number, decisions = source[-1]
        now = self.case.decisions
        self._save(replace(self.case, decisions=decisions))
        back.append(source.pop()._replace(decisions=now))

    def _save(self, case: Adjudication) -> None:
        _, result_files = self._opened[self.document]
        result_files.save(case.document, case.decisions)
        self._opened[self.document] = case, result_files
        self.update_status()

    def update_status(self) -> None:
        self.statuses[self.document] = status_of(self.statuses[self.document].job, self.case)
