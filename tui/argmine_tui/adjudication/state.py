"""The state of the app: which question is up, and the way back through the decisions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from argmine.errors import ArgmineError
from argmine.study.adjudication.case import Adjudication
from argmine.study.adjudication.decisions import Decision
from argmine.study.adjudication.jobs import JobStatus, OpenJob, status_of
from argmine.study.adjudication.questions import Key, Question
from argmine.study.adjudication.results import ResultFiles

_FIRST: Key = (0, "")


class _UndoPoint(NamedTuple):
    document: int
    question: Key
    decisions: tuple[Decision, ...]


class OpenAdjudication:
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
