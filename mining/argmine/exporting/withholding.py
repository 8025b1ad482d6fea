"""Taking out of a reading what the user left out, before any format can see it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from argmine.document.debate import reading_of
from argmine.document.fields import Field, Trait, fields_of
from argmine.document.ids import renamed
from argmine.document.joining import joined
from argmine.document.model import Candidate, Document, Graph, Line, Reading, Record, Statement
from argmine.document.qualified import qualified
from argmine.document.readings import changes_of, graph_of, resolve_merges
from argmine.exporting.documents import as_written, parts_by_key
from argmine.exporting.output import Subject

AnyRecord = TypeVar("AnyRecord", bound=Record)


def with_only(record: AnyRecord, keeps: Callable[[type[Record], Field], bool]) -> AnyRecord:
    """The record with these fields alone, at any depth, and without `x-` keys."""

    def kept(value: Any) -> Any:
        if isinstance(value, Record):
            return with_only(value, keeps)
        if isinstance(value, Mapping):
            return {key: kept(each) for key, each in value.items()}
        return tuple(map(kept, value)) if isinstance(value, tuple) else value

    values: dict[str, Any] = {
        name: kept(getattr(record, name)) if keeps(type(record), field) else field.default
        for name, field in fields_of(type(record)).items()
    }
    return replace(record, extra={}, **values)


def without_remarks(document: Document) -> Document:
    """Without the annotator's name, notes, assessments and `x-` keys. No verdict rests on them."""
    loaded = {
        key: replace(
            each,
            document=each.document and without_remarks(each.document),
            graphs={name: with_only(graph, _is_no_remark) for name, graph in each.graphs.items()},
        )
        for key, each in document.loaded.items()
    }
    return replace(with_only(document, _is_no_remark), loaded=loaded)


def _is_no_remark(kind: type[Record], field: Field) -> bool:
    if (kind, field.name) in ((Document, "annotator"), (Statement, "assessment")):
        return False
    return (kind, field.name) == (Line, "name") or not field.has(Trait.REMARK)


def with_one_reading(subject: Subject) -> Subject:
    """The subject with a document that has this reading as its main one, and knows no other."""
    document, graph = subject.document, as_written(subject.graph)
    parts = parts_by_key(subject.graph)
    changes = changes_of(document, subject.reading)
    merged = resolve_merges(changes.merge)
    references, loaded = {}, {}
    for key, each in document.loaded.items():
        assert each.document is not None  # or the reading would have errors
        name = reading_of(document, key, changes.use)
        cues = _cues(each.document, key, graph, merged)
        references[key] = replace(document.documents[key], reading=name)
        loaded[key] = replace(
            each, document=replace(each.document, candidates=cues), graphs={name: parts[key]}
        )
    own, readings = parts[""], {}
    if about := document.readings.get(subject.reading):
        readings[subject.reading] = Reading(note=about.note, confidence=about.confidence)
    proposals = {id: each for id, each in document.statements.items() if each.proposed}
    alone = replace(
        document,
        documents=references,
        loaded=loaded,
        main_claims=graph.main_claims,
        statements={**own.statements, **proposals},
        candidates=_cues(document, "", graph, merged),
        connectors=own.connectors,
        stances=own.stances,
        lines=own.lines,
        issues=own.issues,
        questions={},
        readings=readings,
    )
    return replace(subject, document=alone, graph=joined(graph_of(alone)))


def _cues(
    document: Document, key: str, graph: Graph, merged: Mapping[str, str]
) -> tuple[Candidate, ...]:
    """A cue leaves with the entry that it signals."""
    cues = (each if key else renamed(each, merged) for each in document.candidates)
    return tuple(
        cue
        for cue in cues
        if all(graph.get(qualified(key, id) if key else id) for id in cue.mentions)
    )
