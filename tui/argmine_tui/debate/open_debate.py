"""A debate while it is worked on: its texts as one, its proposed pairs, and its answer."""

from bisect import bisect_right
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from argmine.debates.answer import Answer, answer
from argmine.debates.matcher import ProposedPair, matcher_for, proposed_pairs
from argmine.debates.model_matching import Matched, match_by_model
from argmine.document.findings import UNFINISHED
from argmine.document.joining import claims_by_instance, reading_of
from argmine.document.model import Document, Graph, LoadedDocument, Statement, key_of
from argmine.document.proposals import has_proposals
from argmine.document.readings import changes_of
from argmine.errors import ArgmineError
from argmine.explaining.prose import FULL, SHORT
from argmine.reasoning.evaluation import Evaluation
from argmine.storage.annotation_file import AnnotationFile, unchanged_on_disk
from argmine.storage.project import Settings, settings_for
from argmine.suggest.engine import LLM
from argmine.suggest.llm.asking import Asker
from argmine.suggest.llm.metering import Meter, metered
from argmine.text.quotes import Fragment, Span
from argmine.text.words import counted, shorten
from argmine_tui.background import Deferred
from argmine_tui.drawing import Key
from argmine_tui.state.open_document import (
    Changed,
    Evaluated,
    Event,
    Fallen,
    OpenDocument,
    Verdicts,
)
from argmine_tui.state.view import View
from argmine_tui.suggestions import Launch

_TOLD_CHANGES = 2
# What stands in for a reading that cannot be evaluated.
_NOTHING = Evaluation(Graph())


class DebateView(View):
    texts: "Texts"

    def __init__(
        self,
        document: Document,
        reading: str,
        before: View | None = None,
        path: Path | None = None,
        *,
        for_review: bool = False,
    ) -> None:
        if isinstance(before, DebateView) and before.texts.loaded == document.loaded:
            self.texts = before.texts
        else:
            self.texts = Texts(document.loaded)
        use = changes_of(document, reading if reading in document.readings else None).use
        # The reading that each document brings.
        self.brought = {key: reading_of(document, key, use) for key in document.documents}
        super().__init__(document, reading, before, path, for_review=for_review)
        self.text = self.texts.text

    def _has_words_of(self, other: View) -> bool:
        return (
            isinstance(other, DebateView)
            and other.texts is self.texts
            and other.brought == self.brought
            and super()._has_words_of(other)
        )

    def _statement_spans(self) -> dict[Key, Span]:
        found = {id: span for key in self.brought for id, span in self.spans_in(key).items()}
        return {id: found.get(id, ()) for id in self.statements}

    def spans_in(self, key: str) -> Mapping[str, Span]:
        return self.texts.spans.get((key, self.brought[key]), {})

    @cached_property
    def claim_of(self) -> dict[str, str]:
        return claims_by_instance(self.graph)

    @cached_property
    def unchecked(self) -> set[str]:
        """The keys of the documents with open proposals, which the debate leaves out."""
        loaded = self.document.loaded.items()
        return {key for key, each in loaded if each.document and has_proposals(each.document)}

    def instances(self, id: str) -> list[str]:
        """Those of a claim. Anything else is its own only instance."""
        named = statement.instances if (statement := self.statements.get(id)) else ()
        return [each for each in named if self.claim_of.get(each) == id] or [id]

    def span(self, key: Key | None) -> Span:
        """A claim has the words of its first instance."""
        return super().span(self.instances(key)[0] if isinstance(key, str) else key)

    def document_of(self, id: str) -> str:
        """The key of the document that has an entry's words. It is empty if none has."""
        return self.texts.key_at(span[0][0]) if (span := self.span(id)) else key_of(id)

    def counterparts(self, id: str) -> list[str]:
        """An entry, and then what the debate ties it to. For one of its own, only its ends."""
        graph, claim = self.graph, self.claim_of.get(id, id)
        entry, same = graph.get(id), self.instances(claim)
        if issue := graph.issues.get(id):
            return [self.instances(each)[0] for each in issue.positions]
        if entry and not isinstance(entry, Statement) and not key_of(id):
            return [*entry.inputs[:1], entry.target, *entry.inputs[1:]]
        ends = [id, *same] if key_of(id) else same
        for each in (claim, *same):
            for name in (*self.bearing.get(each, ()), *self.uses.get(each, ())):
                link = graph.connectors.get(name) or graph.stances[name]
                ends += [] if key_of(name) else [link.target, *link.inputs]
        for issue in graph.issues.values():
            ends += issue.positions if {claim, *same} & {*issue.positions} else ()
        return list(dict.fromkeys(ends))

    def first_change_from(self, other: View) -> Key | None:
        issues = self.graph.issues.items()
        changed = (id for id, issue in issues if issue != other.graph.issues.get(id))
        return super().first_change_from(other) or next(changed, None)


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
        self._proposes = launch.suggests_under(self._settings)
        engine = launch.engine_under(self._settings)
        # How to reach the language model that the user has chosen, if any.
        self.llm = launch.llm_under(self._settings) if self._proposes and engine == LLM else None
        self._matched_texts: Texts | None = None
        self._matched: dict[tuple[str, ...], Deferred[Proposals]] = {}
        self._last_standing, self._last_said = _NOTHING, ""
        self._whole_answer = False
        # What an open question is about, for the text panes to show in place of the cursor's row.
        self.in_question: Sequence[str] = ()
        # The engine's suggestions are for one text. A debate has the proposed pairs instead.
        super().__init__(file, replace(launch, suggestions=False))

    def reload_suggestions(self, launch: Launch) -> None:
        """A learned model has nothing to suggest for a debate."""

    def matched_by(self, asker: Asker, debate: Document) -> Matched:
        with metered(meter := Meter()):
            found = match_by_model(debate, self._settings, matcher_for(self._settings), asker)
        return found._replace(
            notices=[*found.notices, *([] if asker.by_hand else [str(meter.usage)])]
        )

    def documents_changed(self) -> bool:
        return len(unchanged_on_disk(self.document.loaded)) < len(self.document.loaded)

    def take_in_documents(self) -> None:
        """Read again those documents that have changed on disk, and no others."""
        if keys := self.editor.reread_documents():
            self._derive(self.reading)
            message = f"Took in the changes of {shorten(', '.join(keys))}."
            faults = (each for each in self.findings if each.code not in UNFINISHED)
            if due := sum(each.severity != "notice" for each in faults):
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
        self.fallen = self._deferred(partial(Fallen, False, False, {}))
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
        return self._matched.setdefault(tuple(self.view.brought.values()), self._deferred(work))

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

        return self._deferred(work)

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


class Texts:
    """The documents' texts as one, so that a span also says which document it is in."""

    def __init__(self, loaded: Mapping[str, LoadedDocument]) -> None:
        self.loaded = loaded
        self.bounds: dict[str, Fragment] = {}
        # By a document's key and its reading, the span of each statement.
        self.spans: dict[tuple[str, str], dict[str, Span]] = {}
        parts, start = [], 0
        for key, document in loaded.items():
            parts.append(self._part(key, document, start))
            self.bounds[key] = start, (start := start + len(parts[-1]))
        self.text = "".join(parts)
        self._keys = list(self.bounds)

    def _part(self, key: str, loaded: LoadedDocument, start: int) -> str:
        """A document's text, and then the wordings of the statements that have no words in it."""
        text = (loaded.document.text or "") if loaded.document else ""
        part = f"{text or loaded.fault}\n" if text or loaded.fault else ""
        wordings: dict[tuple[str, str], Span] = {}
        heading = "\n(Not in the text)\n" if text else ""
        for reading, graph in loaded.graphs.items():
            spans = self.spans[key, reading] = {}
            for id, statement in graph.statements.items():
                at, words = statement.at, " ".join(statement.text.split())
                if not at or at[-1][1] > len(text):
                    if (id, words) not in wordings:
                        part, heading = f"{part}{heading}{words}\n", ""
                        wordings[id, words] = ((len(part) - len(words) - 1, len(part) - 1),)
                    at = wordings[id, words]
                spans[id] = tuple((start + first, start + last) for first, last in at)
        return part or "\n"

    def key_at(self, offset: int) -> str:
        return self._keys[bisect_right(self._keys, offset, key=lambda k: self.bounds[k][0]) - 1]
