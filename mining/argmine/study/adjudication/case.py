"""The adjudication of one document: a value, which each decision turns into the next."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from argmine.document.checks import validate
from argmine.document.fields import given
from argmine.document.findings import UNFINISHED, Finding
from argmine.document.ids import PREFIXES, RETIRED, retiring, to_data
from argmine.document.model import FORMAT, SECTIONS, Document
from argmine.document.readings import every_entry
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.critique_files import TypePlace
from argmine.storage.project import source_reference
from argmine.study.adjudication.disputes import Action, Decision, EarlierDecisions, Question
from argmine.study.adjudication.merging import Merged, Work, merge
from argmine.study.adjudication.pooling import Types, votes_in
from argmine.study.adjudication.shared_ids import anchors, as_graph, keeping_meanings, unified
from argmine.study.adjudication.topics import NOTHING, TopicKind, Version, part_with, topics_of
from argmine.study.alignment import with_implied_cues
from argmine.text.decoding import sha256


@dataclass(frozen=True)
class Adjudication:
    work: Work
    decisions: tuple[Decision, ...]
    # For each ID, a name that does not depend on IDs.
    anchors: Mapping[str, str]
    _header: Document
    # It has every ID that the result has had or could have had.
    _used: Document
    _ids: Mapping[str, str]
    # The connectors that have an argument type of their own in the result.
    _typed: Collection[TypePlace]

    @cached_property
    def _merged(self) -> Merged:
        earlier = EarlierDecisions(self.decisions, self.work.topics, self._ids)
        return merge(self.work, earlier, self._typed)

    @property
    def types(self) -> Types:
        return self._merged.types

    @property
    def questions(self) -> Sequence[Question]:
        return self._merged.questions

    @property
    def states(self) -> Counter[str]:
        return Counter(question.state for question in self.questions)

    @property
    def unmatched(self) -> list[Decision]:
        """Decisions about entries that no annotator has any more. They stay on file."""
        used = {id(each) for question in self.questions for each in question.decisions}
        return [decision for decision in self.decisions if id(decision) not in used]

    @cached_property
    def _unfinished(self) -> Document:
        header = {**given(self._header), "text": self._header.text}
        return retiring(self._used, replace(self._merged.document, **header))

    @cached_property
    def errors(self) -> list[Finding]:
        """Decisions that are each sound can clash, as in an attack on an axiom."""
        return errors_in(self._unfinished)

    @cached_property
    def document(self) -> Document:
        settled = all(question.state == "settled" for question in self.questions)
        return replace(self._unfinished, finished=settled and not self.errors)

    def decided(
        self,
        question: Question,
        choice: Version | Document | None,
        reason: str,
        *,
        keep: Collection[Version] = (),
        by: str = "",
    ) -> "Adjudication":
        """Take a version, put an edited part in its place, or with None reject them all."""
        if not reason.strip():
            raise ArgmineError("a decision needs its reason. Type one.")
        decision = self._decision(question, choice, reason.strip(), keep, by)
        after = replace(self, decisions=(*self.reopened(question).decisions, decision))
        if any(q.key == question.key and q.state != "settled" for q in after.questions):
            raise ArgmineError(
                "the link that this cue marks was not kept. Give the cue another disposition, or "
                "reject it."
            )
        if errors := [error for error in after.errors if error not in self.errors]:
            raise ArgmineError(f"that would be an error: {errors[0].message}")
        return after

    def _decision(
        self,
        question: Question,
        choice: Version | Document | None,
        reason: str,
        keep: Collection[Version] = (),
        by: str = "",
    ) -> Decision:
        topic = question.topic
        edit = choice if isinstance(choice, Document) else NOTHING
        take = choice.annotators[0] if isinstance(choice, Version) else ""
        action: Action = "take" if take else "reject" if edit == NOTHING else "edit"
        kept = [each for each in keep if each != choice and question.allows_alternatives]
        overruled = {
            annotator: to_data(part)
            for version in question.versions
            for annotator in version.annotators
            if version != choice and (part := topic.parts[annotator]) != NOTHING
        }
        return Decision(
            topic.kind,
            sorted(topic.about),
            topic.digests,
            action,
            reason,
            take,
            sorted(version.annotators[0] for version in kept),
            to_data(edit),
            {id: self.anchors[id] for id in sorted(edit.mentions) if id in self.anchors},
            by,
            overruled,
        )

    def reopened(self, question: Question) -> "Adjudication":
        """Take back the decision on a question, unless it is what settles another."""
        if question.state != "settled" and any(
            other.decision is question.decision and other.state == "settled"
            for other in self.questions
        ):
            return self
        rest = tuple(each for each in self.decisions if each not in question.decisions)
        return replace(self, decisions=rest)

    def by_majority(self, only: Callable[[Question], bool] = lambda _: True) -> "Adjudication":
        """Settle each open question on which more than half of the annotators agree."""
        case = self
        # Statements first, then links and so on, since each kind can end disputes of the next.
        # Values come twice, because one can hold others.
        for kind in (*get_args(TopicKind), "value"):
            votes = [
                case._decision(question, winner, _tally(question, winner))
                for question in case.questions
                if question.state == "open" and question.topic.kind == kind and only(question)
                if (winner := _majority(question))
            ]
            case = replace(case, decisions=(*case.decisions, *votes)) if votes else case
        return case


def open_case(
    files: Mapping[str, AnnotationFile],
    out: Path,
    decisions: Sequence[Decision] = (),
    had: Mapping[str, str] | None = None,
    typed: Collection[TypePlace] = (),
) -> Adjudication:
    """Set usable files of one text side by side, for a result that is to be saved as `out`.

    `had` gives the anchor of each ID that the result has had before, and `typed` its connectors
    that have an argument type of their own.
    """
    documents = unified(with_implied_cues({name: files[name].anchored for name in sorted(files)}))
    documents = keeping_meanings(documents, had or {})
    first = files[min(files)]
    text = first.document.text
    header = Document(
        format=FORMAT,
        source=source_reference(first.source_path, out) if first.source_path else "",
        source_sha256=first.document.source_sha256 if text is None else sha256(text),
        encoding=first.document.encoding,
        drafted_by=tuple(sorted({name for each in documents.values() for name in each.drafted_by})),
        text=text,
    )
    names = {annotator: anchors(each) for annotator, each in documents.items()}
    # Reversed, so that the first annotator's entries and names prevail.
    known = {id: e for each in reversed(documents.values()) for id, e in every_entry(each).items()}
    named = [pair for each in reversed(names.values()) for pair in each.items()]
    ids = {anchor: id for id, anchor in named}
    decided = {digest for each in decisions for digest in each.versions.values()}
    topics = [topic.narrowed(decided) for topic in topics_of(documents)]
    earlier: dict[str, Any] = {
        RETIRED[section]: [id for id in had or () if id.startswith(PREFIXES[kind])]
        for kind, section in SECTIONS.items()
    }
    used = replace(part_with(known), **earlier)
    work = Work(documents, topics, as_graph(known), names, votes_in(files, documents))
    return Adjudication(work, tuple(decisions), dict(named), header, used, ids, typed)


def errors_in(result: Document) -> list[Finding]:
    found = validate(result)
    return [each for each in found if each.severity == "error" and each.code not in UNFINISHED]


def _majority(question: Question) -> Version | None:
    """Whoever left a value out has not spoken against it, so they outvote nobody."""
    winner, voters = question.versions[0], len(question.topic.parts)
    if question.topic.kind == "value" and winner.part == NOTHING:
        return None
    return winner if voters / 2 < len(winner.annotators) < voters else None


def _tally(question: Question, winner: Version) -> str:
    return f"Majority: {len(winner.annotators)} of {len(question.topic.parts)}."
