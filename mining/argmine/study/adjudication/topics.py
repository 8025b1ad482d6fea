"""A document cut into topics, each small enough for one decision.

What an annotator has on a topic is a *part*: a document with only those entries in it. A topic on
entries is about their words and their ends. Each of their other values is a topic of its own.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from argmine.document.fields import Field, Trait, fields_of, given
from argmine.document.ids import disputed, renamed
from argmine.document.model import (
    Connector,
    Document,
    Entries,
    Entry,
    Line,
    Link,
    Reading,
    Record,
    Statement,
)
from argmine.study.adjudication.shared_ids import anchors, as_graph, place
from argmine.study.alignment import align_cues, normalised, stretches
from argmine.text.decoding import sha256

TopicKind = Literal[
    "statement", "links", "main claims", "reading", "line", "cue", "field", "passage", "value"
]
NOTHING = Document()
# The key under which a part holds a single value.
_VALUE = "x-value"

_OWN_TOPICS = {
    "main_claims",
    "statements",
    "candidates",
    "connectors",
    "stances",
    "lines",
    "readings",
}


def is_value(field: Field) -> bool:
    """Whether a field can be settled by itself, without changing what its record is."""
    if field.is_section or field.bookkeeping:
        return False
    return not (field.disputed and (field.refers or field.has(Trait.OWN)))


# The other fields of a file that name entries, such as its issues. Each is a topic as a whole.
SHARED_FIELDS = [
    name
    for name, each in fields_of(Document).items()
    if each.disputed and not (name in _OWN_TOPICS or Trait.OWN in each.traits or is_value(each))
]


@dataclass(frozen=True)
class Subject:
    """A value, or what holds some."""

    # The topic in which it stands, and a part that shows it.
    number: int
    part: Document
    # What people call it, and what decisions do.
    title: str = ""
    about: frozenset[str] = frozenset()
    # Whether any text can be typed in its place.
    is_text: bool = False
    # Whether a reading can give it another value.
    in_graph: bool = False

    def inner(self, title: str, *, name: str = "", is_text: bool = False) -> "Subject":
        about = frozenset(f"{name or title} of {each}" for each in self.about)
        return replace(self, title=f"{title} of {self.title}", about=about, is_text=is_text)


@dataclass(frozen=True)
class Version:
    """What some annotators have alike, as the first of them wrote it."""

    annotators: tuple[str, ...]
    part: Document


@dataclass(frozen=True, eq=False)
class Topic:
    kind: TopicKind
    parts: Mapping[str, Document]
    # Where the topic is, and what each annotator has there, in terms that do not depend on IDs.
    about: frozenset[str]
    lasting: Mapping[str, Document]
    # Whether its entries are compared with their values, as in the decisions of earlier releases.
    whole: bool = field(default=True, kw_only=True)
    # For a single value, which one it is.
    subject: Subject | None = field(default=None, kw_only=True)

    def _gist(self, part: Document) -> str:
        if self.subject:
            return json.dumps(disputed(value_in(part)), sort_keys=True, default=str)
        return _gist(part if self.whole else without_values(part))

    @cached_property
    def digests(self) -> dict[str, str]:
        return {who: sha256(self._gist(part))[:12] for who, part in self.lasting.items()}

    @cached_property
    def versions(self) -> list[Version]:
        """The different parts, the most common first."""
        first = next(iter(self.parts.values()))
        if all(part == first for part in self.parts.values()):  # as most are, and a gist is slow
            return [Version(tuple(self.parts), first)]
        alike = defaultdict(list)
        for annotator, part in self.parts.items():
            alike[self._gist(part)].append(annotator)
        teams = sorted(alike.values(), key=len, reverse=True)
        return [Version(tuple(team), self.parts[team[0]]) for team in teams]

    def adapted(self, change: Callable[[Document], Document]) -> "Topic":
        """The topic as it stands after earlier decisions."""
        parts = {annotator: change(part) for annotator, part in self.parts.items()}
        return self if parts == self.parts else replace(self, parts=parts)

    def narrowed(self, decided: Container[str]) -> "Topic":
        """The topic apart from its entries' values, unless a decision has digests with them."""
        narrow = replace(self, whole=False)
        if not decided or all(without_values(part) is part for part in self.parts.values()):
            return narrow
        with_values = set(self.digests.values()).difference(narrow.digests.values())
        return self if any(digest in decided for digest in with_values) else narrow


def topics_of(documents: Mapping[str, Document]) -> list[Topic]:
    """The topics of documents that share their IDs."""
    names = {annotator: anchors(document) for annotator, document in documents.items()}
    seen: Counter[str] = Counter()

    def topic(kind: TopicKind, parts: Mapping[str, Document]) -> Topic:
        parts = {annotator: parts.get(annotator, NOTHING) for annotator in documents}
        lasting = {annotator: renamed(part, names[annotator]) for annotator, part in parts.items()}
        about = frozenset(name for part in lasting.values() for name in _about(part))
        if kind == "reading":  # two of one person's readings may make the same changes
            seen[gist := max(_gist(part) for part in parts.values() if part.readings)] += 1
            if seen[gist] > 1:
                about = frozenset(f"{each} #{seen[gist]}" for each in about)
        return Topic(kind, parts, about, lasting)

    return [topic(kind, parts) for kind, cut in _CUTS.items() for parts in cut(documents)]


def _about(part: Document) -> Iterator[str]:
    yield from part.links or part.statements
    yield from ("the main claims" for _ in part.main_claims)
    yield from (place(candidate.at, candidate.cue) for candidate in part.candidates)
    yield from (f"the passage {place(each.at, each.span)}" for each in part.set_aside)
    yield from (f"a line {line.direction} ({line.claim})" for line in part.lines.values())
    for reading in part.readings.values():
        changed = sorted([*reading.add.entries, *reading.replace, *reading.merge, *reading.drop])
        yield f"a reading that changes {', '.join(changed)}"
    yield from (f"the {name}" for name in given(part) if name in SHARED_FIELDS)


def without_values(part: Document) -> Document:
    bare = {}
    for id, entry in part.entries.items():
        fields = fields_of(type(entry))
        if names := [name for name in given(entry) if is_value(fields[name])]:
            bare[id] = replace(entry, **{name: fields[name].default for name in names})
    return with_entries(part, {**part.entries, **bare}) if bare else part


def holding(value: Any) -> Document:
    """The part for a single value."""
    return NOTHING if value is None else Document(extra={_VALUE: value})


def value_in(part: Document) -> Any:
    return part.extra.get(_VALUE)


def value_topic(subject: Subject, values: Mapping[str, Any]) -> Topic:
    parts = {annotator: holding(value) for annotator, value in values.items()}
    return Topic("value", parts, subject.about, parts, subject=subject)


def part_with(entries: Mapping[str, Entry]) -> Document:
    return with_entries(NOTHING, entries)


def with_entries(part: Document, entries: Mapping[str, Entry]) -> Document:
    new = as_graph(entries)
    return replace(part, statements=new.statements, connectors=new.connectors, stances=new.stances)


# The digests by which decisions know a part.


def _gist(part: Document) -> str:
    """What a part claims, without the remarks and spellings in which people are free to differ.

    Decisions store digests of this. So a field that the model gains shows only where it is set.
    """
    claims = [
        _entries_gist(part.entries),
        sorted(part.main_claims),
        [disputed(replace(c, cue="" if c.at else normalised(c.cue))) for c in part.candidates],
        [_line_gist(line) for line in part.lines.values()],
        [_reading_gist(reading) for reading in part.readings.values()],
        *_other_fields(part, *_OWN_TOPICS),
    ]
    return json.dumps(claims, sort_keys=True)


def _line_gist(line: Line) -> list[Any]:
    others = _other_fields(line, "claim", "direction", "members")
    return [line.claim, line.direction, sorted(line.members), *others]


def _reading_gist(reading: Reading) -> list[Any]:
    entries = _entries_gist({**reading.add.entries, **reading.replace})
    others = _other_fields(reading, "add", "replace", "merge", "drop")
    return [entries, reading.merge, sorted(reading.drop), *others]


def _other_fields(record: Record, *names: str) -> list[Any]:
    fields = fields_of(type(record))
    others = (name for name in given(record) if name not in names and fields[name].disputed)
    return [{name: disputed(getattr(record, name))} for name in sorted(others)]


def _entries_gist(entries: Mapping[str, Entry]) -> dict[str, Any]:
    return {id: disputed(_normalised(entry)) for id, entry in entries.items()}


def _normalised(entry: Entry) -> Entry:
    if isinstance(entry, Statement):
        span = "" if entry.at else normalised(entry.span)
        return replace(entry, text=normalised(entry.text), span=span)
    # Which of several joint inputs is written first means nothing.
    if isinstance(entry, Connector):
        premise, *joint = sorted([entry.premise, *entry.joint_with])
        return replace(entry, premise=premise, joint_with=tuple(joint))
    source, *joint = sorted(entry.inputs)
    return replace(entry, source=source, joint_with=tuple(joint))


# How documents are cut into topics of each kind.

_Parts = Mapping[str, Document]


def _statements(documents: _Parts) -> Iterator[_Parts]:
    """A reconstruction that only some have is no topic: it comes with the link that needs it."""
    found: dict[str, dict[str, Statement]] = defaultdict(dict)
    for annotator, document in documents.items():
        for id, statement in document.statements.items():
            found[id][annotator] = statement
    for id, own in sorted(found.items(), key=lambda item: min(s.at for s in item[1].values())):
        if _in_all(documents, id) or not all(each.reconstructed for each in own.values()):
            yield {annotator: part_with({id: each}) for annotator, each in own.items()}


def _links(documents: _Parts) -> Iterator[_Parts]:
    found: dict[str, dict[str, Link]] = defaultdict(dict)
    for annotator, document in documents.items():
        for id, link in document.links.items():
            found[id][annotator] = link

    def part(annotator: str, ids: list[str]) -> Document:
        links = {id: found[id][annotator] for id in ids if annotator in found[id]}
        reconstructions = {
            id: statement
            for link in links.values()
            for id in (link.target, *link.inputs)
            if (statement := documents[annotator].statements.get(id))
            and statement.reconstructed
            and not _in_all(documents, id)
        }
        return part_with({**reconstructions, **links})

    def depth(ids: list[str]) -> int:
        """An undercut is asked about after what it undercuts."""
        undercut = [found[k.target] for id in ids for k in found[id].values() if k.target in found]
        return max(
            (1 + any(k.target in found for k in own.values()) for own in undercut), default=0
        )

    def differs(id: str) -> bool:
        first, *others = (part(annotator, [id]) for annotator in documents)
        return any(each != first and _gist(each) != _gist(first) for each in others)

    differing = {id: own for id, own in found.items() if differs(id)}
    for ids in sorted(
        [*([id] for id in found if id not in differing), *_rivals(differing)], key=depth
    ):
        yield {annotator: part(annotator, ids) for annotator in documents}


def _rivals(links: Mapping[str, Mapping[str, Link]]) -> list[list[str]]:
    """Disputed links compete if they share an input, or join two statements in either direction."""
    import networkx as nx

    graph: nx.Graph[Hashable] = nx.Graph()
    for id, own in links.items():
        for link in own.values():
            for each in link.inputs:
                graph.add_edges_from([(id, (each,)), (id, frozenset((each, link.target)))])
    order = {id: index for index, id in enumerate(links)}
    return [
        sorted((id for id in part if isinstance(id, str)), key=order.__getitem__)
        for part in nx.connected_components(graph)
    ]


def _in_all(documents: Mapping[str, Entries], id: str) -> bool:
    return all(id in document.statements for document in documents.values())


def _main_claims(documents: _Parts) -> Iterator[_Parts]:
    yield {name: Document(main_claims=each.main_claims) for name, each in documents.items()}


def _readings(documents: _Parts) -> Iterator[_Parts]:
    found: dict[Hashable, dict[str, Document]] = defaultdict(dict)
    for annotator, document in documents.items():
        seen: Counter[str] = Counter()
        for name in document.reading_names[1:]:
            part = Document(readings={name: document.readings[name]})
            seen[gist := _gist(part)] += 1
            found[gist, seen[gist]][annotator] = part
    yield from found.values()


def _lines(documents: _Parts) -> Iterator[_Parts]:
    found: dict[Hashable, dict[str, Document]] = defaultdict(dict)
    for annotator, document in documents.items():
        for id, line in document.lines.items():
            parts = found[line.claim, line.direction]
            parts[annotator] = Document(lines={**parts.get(annotator, NOTHING).lines, id: line})
    yield from found.values()


def _cues(documents: _Parts) -> Iterator[_Parts]:
    for group in align_cues({name: each.candidates for name, each in documents.items()}):
        yield {
            name: Document(candidates=(documents[name].candidates[index],))
            for name, index in group.items()
        }


def _fields(documents: _Parts) -> Iterator[_Parts]:
    for name in SHARED_FIELDS:
        parts = {who: Document(**{name: getattr(each, name)}) for who, each in documents.items()}
        if any(part != NOTHING for part in parts.values()):
            yield parts


def _passages(documents: _Parts) -> Iterator[_Parts]:
    for own in stretches(documents):
        yield {annotator: Document(set_aside=(each,)) for annotator, each in own.items()}


_CUTS: Mapping[TopicKind, Callable[[_Parts], Iterator[_Parts]]] = {
    "statement": _statements,
    "links": _links,
    "main claims": _main_claims,
    "reading": _readings,
    "line": _lines,
    "cue": _cues,
    "field": _fields,
    "passage": _passages,
}
