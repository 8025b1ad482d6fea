"""What an export leaves out: what its format cannot keep, and what the user withheld.

A format lists what it keeps, so a field that is new to the model is reported until it is listed.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from argmine.document.fields import Field, Trait, fields_of, given
from argmine.document.ids import renamed
from argmine.document.joining import as_written, joined, reading_of
from argmine.document.model import (
    SECTIONS,
    Assessment,
    Candidate,
    Connector,
    Document,
    Entries,
    Entry,
    Evidence,
    Graph,
    Issue,
    Judgement,
    Line,
    Reading,
    Record,
    Stance,
    Statement,
    qualified,
)
from argmine.document.proposals import changing, changing_own, draft_warning
from argmine.document.readings import changes_of, graph_of, resolve_merges
from argmine.formats.output import (
    HEADING_FIELDS,
    Fields,
    Output,
    Subject,
    documents_by_key,
    parts_by_key,
    with_graph,
)
from argmine.text.words import counted


def named(kind: type[Record], *names: str) -> Fields:
    assert set(names) <= fields_of(kind).keys(), f"{kind.__name__} lacks one of {names}"
    return frozenset((kind, name) for name in names)


def every_field(*kinds: type[Record]) -> Fields:
    """For a format that writes whatever the model declares, nested records included."""
    declared = [(kind, field) for kind in kinds for field in fields_of(kind).values()]
    nested = (every_field(field.record) for _, field in declared if field.record)
    return frozenset((kind, field.name) for kind, field in declared).union(*nested)


TEXT: Fields = frozenset([(Document, "text")])
X_KEYS: Fields = frozenset([(Record, "extra")])
TYPES: Fields = frozenset([(Connector, "argument type")])  # they stand in a file of their own
HEADING = named(Document, *HEADING_FIELDS)
VOICES = named(Statement, "speaker", "origin")
INSTANCES = named(Statement, "instances")
ISSUES = named(Document, "issues") | named(Issue, "note", "presumption")
JUDGEMENTS = named(Document, "judgements") | every_field(Judgement)
SPANS = named(Statement, "span", "at")
MAIN_CLAIMS = named(Document, "main_claims")
MARKS = named(Statement, "reconstructed", "axiom") | MAIN_CLAIMS
LEVERS = named(Connector, "lever_statement")
STANCE_TYPES = named(Stance, "type", "outweighed")
STRENGTHS = named(Statement, "strength") | named(Connector, "strength") | named(Stance, "strength")
EVIDENCE = named(Statement, "evidence") | every_field(Evidence)
NOTES = named(Statement, "note") | named(Connector, "note") | named(Stance, "note")
LABELS: Fields = frozenset((kind, "labels") for kind in (*SECTIONS, Document))
CANDIDATES = (
    named(Document, "candidates")
    | named(Candidate, "cue", "at", "disposition", "connector", "statement", "stance")
    | named(Candidate, "kind", "rule", "likely", "premise_side", "note")
)
ENTRIES = every_field(*SECTIONS) | MAIN_CLAIMS
# For formats that have a place for any data.
DATA = ENTRIES | HEADING | ISSUES | JUDGEMENTS | TYPES | LABELS
# For outputs that nobody takes for a copy of the file. They report only fields added to these.
CORE_FIELDS = TEXT.union(
    *(X_KEYS, SPANS, MARKS, LEVERS, STANCE_TYPES, STRENGTHS, NOTES, CANDIDATES, TYPES),
    named(Document, "language", "annotator", "finished", "note", "lines", "readings"),
    named(Document, "set_aside"),
    named(Statement, "evidence", "context", "assessment"),
    named(Evidence, "sample_size", "uncertainty", "year", "methodology", "review"),
    named(Assessment, "status", "reasoning"),
    named(Stance, "confidence", "conditions_differ"),
    named(Line, "name", "claim", "direction", "members", "description", "note"),
    named(Reading, "note", "confidence"),
)
# These are lost item by item. Other fields of a document are only named.
_ITEMISED = named(
    Document, "main_claims", "lines", "issues", "judgements", "candidates", "readings"
)
# Every format has the statements and links, with the reading's changes applied.
_ALWAYS = (
    named(Document, "source", "documents", "questions", *SECTIONS.values())
    | named(Issue, "text", "positions")
    | named(Statement, "text")
    | named(Connector, "conclusion", "premise", "joint_with")
    | named(Stance, "source", "target", "joint_with")
    | named(Reading, "use", "add", "replace", "merge", "drop")
    | every_field(Entries)
)

# What a field is called, with any irregular plural, in the order of mention. Any other goes by its
# key, after these.
_NOUNS = {
    "span": ("span",),
    "reconstructed": ("'reconstructed' mark",),
    "lever_statement": ("lever role",),
    "type": ("stance type",),
    "outweighed": ("'outweighed' mark",),
    "axiom": ("'axiom' mark",),
    "speaker": ("speaker",),
    "origin": ("origin",),
    "cites": ("list of citations", "lists of citations"),
    "instances": ("list of instances", "lists of instances"),
    "strength": ("strength",),
    "evidence": ("evidence record",),
    "confidence": ("confidence",),
    "conditions_differ": ("differing condition",),
    "context": ("context",),
    "assessment": ("assessment",),
    "labels": ("set of labels", "sets of labels"),
    "note": ("note",),
    "argument type": ("argument type",),
    "questions": ("list of considered questions", "lists of considered questions"),
    "question": ("mark of a critical question", "marks of critical questions"),
    "issues": ("question of an issue", "questions of issues"),
    "presumption": ("presumption",),
    "judgements": ("record of a judgement", "records of judgements"),
    "main_claims": ("'main claim' mark",),
    "lines": ("line of argument", "lines of argument"),
    "candidates": ("candidate",),
    "readings": ("other reading",),
    "extra": ("x- key",),
}


def losses(subjects: Sequence[Subject], output: Output) -> tuple[str, ...]:
    """What the output lacks of these readings of a document, as noun phrases."""
    keeps, document = output.keeps | _ALWAYS, subjects[0].document
    # Of several readings, the one that loses most of a thing gives the count.
    counts = reduce(or_, (Counter(_lost_items(subject, keeps)) for subject in subjects))
    _, *named_documents = documents = documents_by_key(document).values()
    beside = len(output.files.keys() & {file.name for file in subjects[0].text_files.values()})
    texts = 0 if keeps >= TEXT else sum(bool(each.text) for each in documents) - beside
    text = [counted(texts, "source text") if named_documents else "the source text"] * bool(texts)
    nouns = _NOUNS | {name: (f"'{name}' field",) for name in counts if name not in _NOUNS}
    items = [counted(counts[name], *noun) for name, noun in nouns.items() if counts[name]]
    readings = (document.readings.get(subject.reading, Reading()) for subject in subjects)
    details = {
        "file's": _lost_of_files([document], keeps),
        "documents'": _lost_of_files(named_documents, keeps),
        "reading's": list(dict.fromkeys(name for each in readings for name in _lost(each, keeps))),
    }
    keys = [f"the {of} {', '.join(map(repr, names))}" for of, names in details.items() if names]
    return (*output.losses, *text, *items, *keys)


def _lost_of_files(documents: Iterable[Document], keeps: Fields) -> list[str]:
    names = (name for each in documents for name in _lost(each, keeps | _ITEMISED))
    return sorted(dict.fromkeys(names), key=lambda name: name == "finished")


def _lost_items(subject: Subject, keeps: Fields) -> Iterator[str]:
    """The name of its field, for each thing that is lost."""
    document, graph = subject.document, as_written(subject.graph)
    candidates = [cue for each in documents_by_key(document).values() for cue in each.candidates]
    parts: Mapping[str, Iterable[object]] = {
        **{name: getattr(graph, name).values() for name in (*SECTIONS.values(), "lines", "issues")},
        "judgements": graph.judgements.values(),
        "main_claims": graph.main_claims,
        "candidates": candidates,
        "readings": () if subject.with_other_readings else document.reading_names[1:],
    }
    for part, items in parts.items():
        for item in items:
            if (Document, part) not in keeps:
                yield part
            elif isinstance(item, Record):
                yield from dict.fromkeys("span" if n == "at" else n for n in _lost(item, keeps))
    if not keeps >= TYPES:
        yield from ("argument type" for _ in subject.types)
    if not keeps >= X_KEYS:
        records = [document, *graph.entries.values(), *graph.lines.values(), *candidates]
        yield from ("extra" for record in records for _ in record.extra)


def _lost(record: Record, keeps: Fields) -> Iterator[str]:
    """The fields that the record has and the format does not keep, in nested records too."""
    kind = type(record)
    for name, value in given(record).items():
        if (kind, name) not in keeps and not fields_of(kind)[name].bookkeeping:
            yield name
        elif (kind, name) in keeps and isinstance(value, Record):
            yield from _lost(value, keeps)


# Taking out of a reading what the user left out, before any format can see it.

AnyRecord = TypeVar("AnyRecord", bound=Record)
_Noted = TypeVar("_Noted", bound=Entry | Reading)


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
    readings = {}
    if about := document.readings.get(subject.reading):
        readings[subject.reading] = Reading(note=about.note, confidence=about.confidence)
    alone = replace(
        with_graph(document, parts[""]),
        documents=references,
        loaded=loaded,
        main_claims=graph.main_claims,
        candidates=_cues(document, "", graph, merged),
        questions={},
        readings=readings,
    )
    return replace(subject, document=alone, graph=joined(graph_of(alone)))


def marked_as_draft(subject: Subject) -> Subject:
    """A subject that rests on proposals says so where most formats have room: title and notes."""
    if not (warning := draft_warning(subject.draft)):
        return subject
    document = _noting_proposals(subject.document)
    title = f"Unchecked draft: {subject.title}"
    document = replace(document, title=title, note=f"{warning} {document.note}".strip())
    return replace(subject, document=document, graph=joined(graph_of(document, subject.reading)))


def _noting_proposals(document: Document) -> Document:
    loaded = {
        key: replace(each, graphs={n: changing(graph, _noted) for n, graph in each.graphs.items()})
        for key, each in document.loaded.items()
    }
    readings = {
        name: changing_own(_noted(each), _noted) for name, each in document.readings.items()
    }
    return replace(changing(document, _noted), readings=readings, loaded=loaded)


def _noted(record: _Noted) -> _Noted:
    if not record.unchecked:
        return record
    certainty = "" if record.certainty is None else f" (certainty {record.certainty:.2g})"
    note = " ".join(filter(None, [f"Proposed, not checked{certainty}.", record.why, record.note]))
    return replace(record, note=note, certainty=None, why="", revised=False)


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
