"""The adjudication of one document: a value, which each decision turns into the next."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from argmine.document.checks import validate
from argmine.document.data import to_data
from argmine.document.fields import given
from argmine.document.findings import UNFINISHED, Finding
from argmine.document.ids import PREFIXES, RETIRED, retiring
from argmine.document.model import FORMAT, SECTIONS, Document, Entries
from argmine.document.readings import every_entry
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.project import source_reference
from argmine.study.adjudication.argument_types import Votes, votes_in
from argmine.study.adjudication.decisions import Action, Decision
from argmine.study.adjudication.ids import anchors, as_graph, keeping_meanings, unified
from argmine.study.adjudication.merging import Merged, merge
from argmine.study.adjudication.questions import EarlierDecisions, Question
from argmine.study.adjudication.topics import (
    NOTHING,
    SHARED_FIELDS,
    Topic,
    Version,
    part_with,
    topics_of,
)
from argmine.study.set_aside import set_aside_by_all, with_implied_cues
from argmine.text.source import sha256


@dataclass(frozen=True)
class Adjudication:
    # The annotators' documents, with IDs that they share.
    documents: Mapping[str, Document]
    decisions: tuple[Decision, ...]
    # Some version of every entry that anyone has.
    known: Entries
    # For each ID, a name that does not depend on IDs.
    anchors: Mapping[str, str]
    _header: Document
    # It has every ID that the result has had or could have had.
    _used: Document
    _topics: Sequence[Topic]
    _ids: Mapping[str, str]
    type_votes: Votes

    @cached_property
    def _merged(self) -> Merged:
        earlier = EarlierDecisions(self.decisions, self._topics, self._ids)
        return merge(self._topics, self.known, earlier)

    @property
    def questions(self) -> Sequence[Question]:
        return self._merged.questions

    @property
    def states(self) -> Counter[str]:
        return Counter(question.state for question in self.questions)

    @property
    def unmatched(self) -> list[Decision]:
        """Decisions about entries that no annotator has any more. They stay on file."""
        used = {id(question.decision) for question in self.questions}
        return [decision for decision in self.decisions if id(decision) not in used]

    @cached_property
    def _unfinished(self) -> Document:
        return retiring(self._used, replace(self._header, **given(self._merged.document)))

    @cached_property
    def errors(self) -> list[Finding]:
        """Decisions that are each sound can clash, as in an attack on an axiom."""
        found = validate(self._unfinished)
        return [each for each in found if each.severity == "error" and each.code not in UNFINISHED]

    @property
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
        if any(q.number == question.number and q.state != "settled" for q in after.questions):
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
        overruled = [each for each in keep if each != choice and question.allows_alternatives]
        return Decision(
            topic.kind,
            sorted(topic.about),
            topic.digests,
            action,
            reason,
            take,
            sorted(version.annotators[0] for version in overruled),
            to_data(edit),
            {id: self.anchors[id] for id in sorted(edit.mentions) if id in self.anchors},
            by,
        )

    def reopened(self, question: Question) -> "Adjudication":
        """Take back the decision on a question, unless it is what settles another."""
        if question.state != "settled" and any(
            other.decision is question.decision and other.state == "settled"
            for other in self.questions
        ):
            return self
        rest = tuple(each for each in self.decisions if each is not question.decision)
        return replace(self, decisions=rest)

    def by_majority(self) -> "Adjudication":
        """Settle each open question on which more than half of the annotators agree."""
        case, voters = self, len(self.documents)
        # Statements first, then links and so on, since each kind can end disputes of the next.
        for kind in dict.fromkeys(topic.kind for topic in self._topics):
            votes = [
                case._decision(question, winner, f"Majority: {len(winner.annotators)} of {voters}.")
                for question in case.questions
                if question.state == "open" and question.topic.kind == kind
                if voters / 2 < len((winner := question.versions[0]).annotators) < voters
            ]
            case = replace(case, decisions=(*case.decisions, *votes)) if votes else case
        return case


def open_case(
    files: Mapping[str, AnnotationFile],
    out: Path,
    decisions: Sequence[Decision] = (),
    had: Mapping[str, str] | None = None,
) -> Adjudication:
    """Set usable files of one text side by side, for a result that is to be saved as `out`.

    `had` gives the anchor of each ID that the result has had before.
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
        note=f"Adjudicated from the work of {', '.join(documents)}.",
        set_aside=set_aside_by_all(documents.values()),
        text=text,
    )
    # Reversed, so that the first annotator's entries and names prevail.
    last_first = list(reversed(documents.values()))
    undisputed = {
        name: value
        for each in last_first
        for name, value in given(each).items()
        if name in SHARED_FIELDS and not SHARED_FIELDS[name].disputed
    }
    header = replace(header, **undisputed)
    known = {id: entry for each in last_first for id, entry in every_entry(each).items()}
    named = [pair for each in last_first for pair in anchors(each).items()]
    ids = {anchor: id for id, anchor in named}
    topics = topics_of(documents)
    earlier: dict[str, Any] = {
        RETIRED[section]: [id for id in had or () if id.startswith(PREFIXES[kind])]
        for kind, section in SECTIONS.items()
    }
    used = replace(part_with(known), **earlier)
    votes = votes_in(files, documents)
    return Adjudication(
        documents, tuple(decisions), as_graph(known), dict(named), header, used, topics, ids, votes
    )
