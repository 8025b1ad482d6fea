"""Pooling what annotators recorded about one thing: a question for each value, and every remark.

The model's declarations say which fields these are. A mapping is asked about key by key.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from argmine.document.data import disputed
from argmine.document.fields import Field, Trait, fields_of
from argmine.document.ids import AnyRecord
from argmine.document.model import Candidate, Document, Entry, Line, Reading, Record
from argmine.study.adjudication.questions import EarlierDecisions, Key, Question
from argmine.study.adjudication.topics import NOTHING, Subject, is_value, value_in, value_topic


@dataclass(frozen=True)
class Pool:
    """Settles values, and gathers the questions that they raise."""

    earlier: EarlierDecisions
    # By annotator, the name that each ID has in decisions.
    anchors: Mapping[str, Mapping[str, str]]
    questions: dict[Key, Question]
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
