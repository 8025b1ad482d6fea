"""A debate while it is worked on: its proposed pairs, its verdicts, and its answer."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from argmine.document.model import Document, Graph
from argmine.errors import ArgmineError
from argmine.matching.pairs import ProposedPair, proposed_pairs
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.wording.answer import Answer, answer
from argmine.reasoning.wording.phrases import FULL, SHORT
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.debate_documents import unchanged_on_disk
from argmine.storage.settings import Settings, settings_for
from argmine.text.display import counted, shorten
from argmine_tui.background import Deferred
from argmine_tui.launch import Launch
from argmine_tui.state.debate_view import DebateView, Texts
from argmine_tui.state.open_document import Changed, Evaluated, Event, OpenDocument
from argmine_tui.state.verdicts import Fallen, Verdicts

_TOLD_CHANGES = 2
# What stands in for a reading that cannot be evaluated.
_NOTHING = Evaluation(Graph())


class Proposals(NamedTuple):
    pairs: Sequence[ProposedPair] = ()
    refusal: str = ""


class OpenDebate(OpenDocument):
    VIEW = DebateView

    view: DebateView
    # These are worked out in the background. Only a change of the documents starts the first anew.
    proposals: Deferred[Proposals]
    standing: Deferred[Evaluation]
    # The answer, or why there is none.
    answer: Deferred[Answer | str]
    # Opens the document with this key at one of its entries. The app sets it.
    visit: Callable[[str, str], Awaitable[None]]

    def __init__(self, file: AnnotationFile, launch: Launch) -> None:
        self._settings = settings_for(file.path)
        self._proposes = launch.suggestions and self._settings.table("suggest").get("enabled", True)
        self._matched_texts: Texts | None = None
        self._matched: dict[tuple[str, ...], Deferred[Proposals]] = {}
        self._last_standing, self._last_said = _NOTHING, ""
        self._whole_answer = False
        # What an open question is about, for the text panes to show in place of the cursor's row.
        self.in_question: Sequence[str] = ()
        # The engine's suggestions are for one text. A debate has the proposed pairs instead.
        super().__init__(file, replace(launch, suggestions=False))

    def reload_suggestions(self, launch: Launch) -> None:
        pass

    def documents_changed(self) -> bool:
        return len(unchanged_on_disk(self.document.loaded)) < len(self.document.loaded)

    def take_in_documents(self) -> None:
        """Read again those documents that have changed on disk, and no others."""
        if keys := self.editor.reread_documents():
            self._derive(self.reading)
            message = f"Took in the changes of {shorten(', '.join(keys))}."
            if due := sum(each.severity != "notice" for each in self.findings):
                message += f" Step 5 has {counted(due, 'finding')} for you."
            self._tell(Changed(message, alarm=bool(due)))

    def toggle_whole_answer(self) -> None:
        self._whole_answer = not self._whole_answer
        self.answer.cancel()
        self.answer = self._deferred_answer()

    @property
    def is_evaluating(self) -> bool:
        return super().is_evaluating or self.proposals.is_running

    def _evaluations(self) -> tuple[Deferred[Any], ...]:
        return *super()._evaluations(), self.standing, self.answer

    def _check_and_evaluate(self, before_edit: Callable[[], dict[str, Verdicts]]) -> None:
        super()._check_and_evaluate(before_edit)
        # A main claim that falls in a debate is a result, and no sign of a missing link.
        self.fallen = Deferred(partial(Fallen, False, False, {}), lambda _: self._tell(Evaluated()))
        evaluated = partial(_evaluated, self.evaluation_of, self.reading)
        standing = (lambda: _NOTHING) if self.reading in self.refusals else evaluated
        self.standing = Deferred(standing, self._report_changes)
        self.answer, self._last_said = self._deferred_answer(), ""
        self.proposals = self._deferred_proposals()

    def _deferred_proposals(self) -> Deferred[Proposals]:
        """Matching may be slow, so it is done once for each choice of the documents' readings."""
        if self.view.texts is not self._matched_texts:
            for each in self._matched.values():
                each.cancel()
            self._matched_texts, self._matched = self.view.texts, {}
        match = partial(_proposals, self.document, self.reading, self._settings)
        work = match if self._proposes else partial(Proposals, (), "Suggestions are off.")
        fresh = Deferred(work, lambda _: self._tell(Evaluated()))
        return self._matched.setdefault(tuple(self.view.brought.values()), fresh)

    def _deferred_answer(self) -> Deferred[Answer | str]:
        view, refusal = self.view, self.refusals.get(self.reading)
        evaluation_of, lengths = self.evaluation_of, FULL if self._whole_answer else SHORT

        def work() -> Answer | str:
            try:
                return refusal or answer(
                    view.document, view.reading, evaluation_of(view.reading), lengths
                )
            except ArgmineError as error:
                return str(error)

        return Deferred(work, lambda _: self._tell(Evaluated()))

    def _tell(self, event: Event) -> None:
        if isinstance(event, Changed) and event.message and not event.alarm:
            self._last_said = event.message
        super()._tell(event)

    def _report_changes(self, now: Evaluation) -> None:
        news = _changes(self._last_standing, now, self.view) if self._last_said else ""
        self._last_standing = now
        self._tell(Evaluated(news and f"{self._last_said} {news}", alarm=False))


def _proposals(debate: Document, reading: str, settings: Settings) -> Proposals:
    try:
        return Proposals(proposed_pairs(debate, reading, settings))
    except ArgmineError as error:
        return Proposals(refusal=str(error))


def _evaluated(evaluation_of: Callable[[str], Evaluation], reading: str) -> Evaluation:
    evaluation = evaluation_of(reading)
    if evaluation.refusal:  # step 5 says why
        return _NOTHING
    _ = evaluation.issues  # so that the screen never waits for it, or for the statuses
    return evaluation


def _changes(before: Evaluation, now: Evaluation, view: DebateView) -> str:
    """What has come out otherwise: the issues first, then the main claims, then the rest."""
    if not before.statuses:
        return ""
    told = [
        f"{id} is resolved for {issue.winner}" if issue.winner else f"{id} is {issue.outcome}"
        for id, issue in now.issues.items()
        if (old := before.issues.get(id)) is None
        or (old.outcome, old.winner) != (issue.outcome, issue.winner)
    ]
    changed = [
        id for id, status in now.statuses.items() if before.statuses.get(id, status) != status
    ]
    main = set(view.graph.main_claims)
    changed.sort(key=lambda id: id not in main)
    told += [f"{id}{' ★' if id in main else ''} is {now.statuses[id]}" for id in changed]
    if rest := told[_TOLD_CHANGES:]:
        told[_TOLD_CHANGES:] = [f"{counted(len(rest), 'more verdict has', 'more have')} changed"]
    return f"Now {'; '.join(told)}." if told else ""
