"""Pooling what annotators recorded about one thing: a question for each value, and every remark.

The model's declarations say which fields these are. A mapping is asked about key by key. An
argument type is a value too, but it is read from a file of its own, and carried over to one.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from argmine.critique.argument_types import Classification, handoff
from argmine.document.fields import Field, Trait, fields_of
from argmine.document.ids import AnyRecord, disputed
from argmine.document.model import (
    Candidate,
    Document,
    Entry,
    Line,
    Reading,
    Record,
)
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import SIZE_LIMIT, AnnotationFile
from argmine.storage.critique_files import (
    SUFFIX,
    TypeFile,
    TypePlace,
    open_types,
    type_findings,
    types_from,
)
from argmine.storage.side_files import SideFile
from argmine.storage.yaml_tree import sides
from argmine.study.adjudication.disputes import EarlierDecisions, Question, QuestionKey
from argmine.study.adjudication.shared_ids import anchors
from argmine.study.adjudication.topics import (
    NOTHING,
    Subject,
    is_value,
    value_in,
    value_topic,
)
from argmine.text.decoding import read_text


@dataclass(frozen=True)
class Pool:
    """Settles values, and gathers the questions that they raise."""

    earlier: EarlierDecisions
    # By annotator, the name that each ID has in decisions.
    anchors: Mapping[str, Mapping[str, str]]
    questions: dict[QuestionKey, Question]
    # The annotator whose values hold wherever they were kept as a reading.
    seen_by: str = ""

    def value(self, subject: Subject, values: Mapping[str, Any], *, optional: bool = False) -> Any:
        """The value that holds, or None. Those who left an `optional` one out have no vote."""
        if not (filled := {who: each for who, each in values.items() if each is not None}):
            return None
        topic = value_topic(subject, filled if optional else values)
        question = self.earlier.question(subject.number, topic)
        if len(topic.versions) == 1 and not question.decision:
            return value_in(topic.versions[0].part)
        self.questions[question.key] = question
        kept = (each.part for each in question.kept if each.annotators[0] == self.seen_by)
        return value_in(next(kept, question.answer or NOTHING))

    def anchor(self, id: str, holders: Collection[str]) -> str:
        return next((self.anchors[annotator][id] for annotator in holders), id)

    def naming(self, id: str, holders: Collection[str], subject: Subject) -> Subject:
        names = frozenset(self.anchors[annotator][id] for annotator in holders)
        return replace(subject, title=id, about=names)

    def record(
        self, record: AnyRecord, held: Mapping[str, Any], subject: Subject, *, compared: bool = True
    ) -> AnyRecord:
        """A record with the values of all who hold it, at any depth.

        If it was `compared` as a whole, only what that comparison passes over is left to settle.
        """
        changes: dict[str, Any] = {}
        for name, field in fields_of(type(record)).items():
            values = {who: getattr(each, name) for who, each in held.items()}
            if all(value == field.default for value in values.values()):
                continue
            own = getattr(record, name)
            if field.is_section:
                changes[name] = self._section(own, values, subject)
            elif _is_remark(record, field):
                changes[name] = _signed(values, len(self.anchors))
            elif is_value(field) and not (compared and field.disputed):
                changes[name] = self._field(record, field, values, subject)
            elif isinstance(own, Record):
                changes[name] = self._inner(own, field, values, subject)
        if any(each.extra for each in held.values()):
            extras = {who: each.extra for who, each in held.items()}
            changes["extra"] = self._keys(extras, subject, "{}", optional=False, is_text=True)
        return replace(record, **changes) if changes else record

    def _field(
        self, record: Record, field: Field, values: Mapping[str, Any], subject: Subject
    ) -> Any:
        optional = not field.disputed
        if field.key and field.item:
            title, is_text = f"{field.name}.{{}}", field.item.type is str
            return self._keys(values, subject, title, optional=optional, is_text=is_text)
        filled = {who: None if each == field.default else each for who, each in values.items()}
        if optional and isinstance(record, Candidate):  # an engine's hints are nobody's judgement
            return next(each for each in filled.values() if each is not None)
        own = subject.inner(field.name, is_text=field.type is str)
        value = self.value(own, filled, optional=optional)
        return self._inner(value, field, values, subject) if isinstance(value, Record) else value

    def _keys(
        self,
        mappings: Mapping[str, Mapping[str, Any]],
        subject: Subject,
        title: str,
        *,
        optional: bool,
        is_text: bool,
    ) -> dict[str, Any]:
        settled = {}
        for key in dict.fromkeys(key for each in mappings.values() for key in each):
            values = {who: each.get(key) for who, each in mappings.items()}
            own = subject.inner(title.format(key), is_text=is_text)
            if (value := self.value(own, values, optional=optional)) is not None:
                settled[key] = value
        return settled

    def _inner(
        self, record: Record, field: Field, values: Mapping[str, Any], subject: Subject
    ) -> Record:
        """The reasoning for one assessment is no reasoning for another."""
        alike = {
            who: each
            for who, each in values.items()
            if each and (field.refers or disputed(each) == disputed(record))
        }
        return self.record(record, alike, subject if field.refers else subject.inner(field.name))

    def _section(self, section: Any, values: Mapping[str, Any], subject: Subject) -> Any:
        """Lines and readings have each annotator's own names, so they are paired by position."""
        others = {who: _paired(each) for who, each in values.items()}
        pooled = []
        for key, record in _paired(section).items():
            held = {who: each[key] for who, each in others.items() if key in each}
            if isinstance(record, Entry):
                own = subject.inner(key, name=self.anchor(key, held))
            else:
                own = subject.inner(key) if len(section) > 1 else subject
            pooled.append(self.record(record, held, own))
        return dict(zip(section, pooled, strict=True)) if isinstance(section, Mapping) else pooled


def _paired(section: Any) -> dict[str, Record]:
    by_key = isinstance(section, Mapping)
    if by_key and not any(isinstance(each, Line | Reading) for each in section.values()):
        return dict(section)
    records = section.values() if by_key else section
    return {f"no. {number}": each for number, each in enumerate(records, 1)}


def _is_remark(record: Record, field: Field) -> bool:
    """A line can have only one name."""
    is_name = isinstance(record, Line) and field.name == "name"
    return Trait.REMARK in field.traits and not field.disputed and not is_name


def _signed(remarks: Mapping[str, str], annotators: int) -> str:
    """Every remark after its writers' names. One that all annotators wrote alike needs none."""
    writers = defaultdict(list)
    for annotator, remark in remarks.items():
        writers[remark].append(annotator)
    if len(writers) == 1 and len(remarks) == annotators:
        return next(iter(writers))
    return "\n".join(f"{', '.join(names)}: {text}" for text, names in writers.items() if text)


def about_the_file(document: Document) -> Document:
    """What a file says of itself, such as its title and its note."""
    names = [name for name, field in fields_of(Document).items() if is_value(field)]
    return Document(**{name: getattr(document, name) for name in names}, extra=document.extra)


# Carrying the annotators' argument types over to the result of an adjudication.

# What the value is called in questions.
TYPE = "argument type"
# By reading and connector, the type that each annotator gave. The main reading has no name here.
Votes = Mapping[TypePlace, Mapping[str, Classification]]
# By reading and connector of the result, the votes for the type that holds.
Types = Mapping[TypePlace, Sequence[Classification]]


def is_about_type(question: Question) -> bool:
    return question.title.startswith(TYPE)


def votes_in(files: Mapping[str, AnnotationFile], unified: Mapping[str, Document]) -> Votes:
    """The types that are not stale, under the IDs that the annotators share.

    A type file that cannot be read is passed over, and `status_of` names it.
    """
    votes: dict[TypePlace, dict[str, Classification]] = defaultdict(dict)
    for annotator, document in unified.items():
        path = files[annotator].path
        if type_findings(path) or not (stored := open_types(path)).types:
            continue
        own = files[annotator].anchored
        places, ids = anchors(own), {anchor: id for id, anchor in anchors(document).items()}
        for reading in own.reading_names:
            name = "" if reading == own.main_reading else reading
            for id, found in stored.in_reading(own, reading).items():
                if not found.stale and places[id] in ids:
                    votes[name, ids[places[id]]][annotator] = found
    return votes


def types_beside(result: Path) -> TypeFile:
    """The types of a result. Where git has marked a conflict, those of both branches."""
    try:
        return open_types(result)
    except ArgmineError as error:
        path = result.with_suffix(SUFFIX)
        try:
            both = [json.loads(side) for side in sides(read_text(path, SIZE_LIMIT))]
        except (ValueError, RecursionError):
            raise error from None
        if len(both) == 1:
            raise
    ours, theirs = (types_from(SideFile(path, data)).types for data in both)
    return TypeFile(path, {**theirs, **ours})


def own_types(
    stored: TypeFile, carried: Mapping[TypePlace, str]
) -> dict[TypePlace, Classification]:
    """The types that were chosen for the result itself, and not `carried` over to it."""
    return {place: each for place, each in stored.types.items() if carried.get(place) != each.type}


def carried_over(
    types: Types, result: Document, path: Path, earlier: Mapping[TypePlace, str]
) -> tuple[TypeFile, dict[TypePlace, str]]:
    """The result's types, and the codes of those among them that come from the annotators.

    `earlier` has those codes from the last time.
    """
    stored = types_beside(path)
    own, carried = own_types(stored, earlier), {}
    graphs = {name: graph_of(result, name) for name in result.reading_names} if types else {}
    for (reading, id), votes in types.items():
        if (reading, id) not in own and reading in graphs and id in graphs[reading].connectors:
            # Where the result is worded as none of them has it, the type is stale.
            current = handoff(result.text, graphs[reading], id).input_hash
            carried[reading, id] = min(votes, key=lambda each: each.input_hash != current)
    codes = {place: each.type for place, each in carried.items()}
    return TypeFile(stored.path, {**own, **carried}), codes
