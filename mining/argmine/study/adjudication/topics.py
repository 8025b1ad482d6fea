"""A document cut into topics, each small enough for one decision.

What an annotator has on a topic is a *part*: a document with only those entries in it.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from argmine.document.data import disputed
from argmine.document.fields import Trait, fields_of, given
from argmine.document.ids import renamed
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
from argmine.study.adjudication.ids import anchors, as_graph, place
from argmine.study.alignment import align_cues, normalised
from argmine.text.source import sha256

TopicKind = Literal["statement", "links", "main claims", "reading", "line", "cue", "field"]
NOTHING = Document()

_OWN_TOPICS = {
    "main_claims",
    "statements",
    "candidates",
    "connectors",
    "stances",
    "lines",
    "readings",
}
# The other fields that annotators may share. Each is a topic as a whole.
SHARED_FIELDS = {
    name: field
    for name, field in fields_of(Document).items()
    if name not in _OWN_TOPICS and not field.traits & (Trait.OWN | Trait.BOOKKEEPING)
}


@dataclass(frozen=True)
class Version:
    """What some annotators have alike. The notes in it are those of the first of them."""

    annotators: tuple[str, ...]
    part: Document


@dataclass(frozen=True, eq=False)
class Topic:
    kind: TopicKind
    parts: Mapping[str, Document]
    # Where the topic is, and what each annotator has there, in terms that do not depend on IDs.
    about: frozenset[str]
    digests: Mapping[str, str]

    @cached_property
    def versions(self) -> list[Version]:
        """The different parts, the most common first."""
        alike = defaultdict(list)
        for annotator, part in self.parts.items():
            alike[_gist(part)].append(annotator)
        teams = sorted(alike.values(), key=len, reverse=True)
        return [Version(tuple(team), self.parts[team[0]]) for team in teams]

    def adapted(self, change: Callable[[Document], Document]) -> "Topic":
        """The topic as it stands after earlier decisions."""
        parts = {annotator: change(part) for annotator, part in self.parts.items()}
        return self if parts == self.parts else replace(self, parts=parts)


def part_with(entries: Mapping[str, Entry]) -> Document:
    return with_entries(NOTHING, entries)


def with_entries(part: Document, entries: Mapping[str, Entry]) -> Document:
    new = as_graph(entries)
    return replace(part, statements=new.statements, connectors=new.connectors, stances=new.stances)


def topics_of(documents: Mapping[str, Document]) -> list[Topic]:
    """The topics of documents that share their IDs."""
    names = {annotator: anchors(document) for annotator, document in documents.items()}

    def topic(kind: TopicKind, parts: Mapping[str, Document]) -> Topic:
        lasting = {annotator: renamed(part, names[annotator]) for annotator, part in parts.items()}
        return Topic(
            kind,
            {annotator: parts.get(annotator, NOTHING) for annotator in documents},
            frozenset(name for part in lasting.values() for name in _about(part)),
            {each: sha256(_gist(lasting.get(each, NOTHING)))[:12] for each in documents},
        )

    return [topic(kind, parts) for kind, cut in _CUTS.items() for parts in cut(documents)]


def _about(part: Document) -> Iterator[str]:
    yield from part.links or part.statements
    yield from ("the main claims" for _ in part.main_claims)
    yield from (place(candidate.at, candidate.cue) for candidate in part.candidates)
    yield from (f"a line {line.direction} ({line.claim})" for line in part.lines.values())
    for reading in part.readings.values():
        changed = sorted([*reading.add.entries, *reading.replace, *reading.merge, *reading.drop])
        yield f"a reading that changes {', '.join(changed)}"
    yield from (f"the {name}" for name in given(part) if name in SHARED_FIELDS)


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


_Parts = Mapping[str, Document]


def _in_all(documents: Mapping[str, Entries], id: str) -> bool:
    return all(id in document.statements for document in documents.values())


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

    differing = {
        id: own
        for id, own in found.items()
        if len({_gist(part(annotator, [id])) for annotator in documents}) > 1
    }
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


def _main_claims(documents: _Parts) -> Iterator[_Parts]:
    yield {name: Document(main_claims=each.main_claims) for name, each in documents.items()}


def _readings(documents: _Parts) -> Iterator[_Parts]:
    found: dict[str, dict[str, Document]] = defaultdict(dict)
    for annotator, document in documents.items():
        for name in document.reading_names[1:]:
            part = Document(readings={name: document.readings[name]})
            found[_gist(part)][annotator] = part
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
    for name, field in SHARED_FIELDS.items():
        values = {annotator: getattr(each, name) for annotator, each in documents.items()}
        if field.disputed and any(value != field.default for value in values.values()):
            yield {annotator: Document(**{name: value}) for annotator, value in values.items()}


_CUTS: Mapping[TopicKind, Callable[[_Parts], Iterator[_Parts]]] = {
    "statement": _statements,
    "links": _links,
    "main claims": _main_claims,
    "reading": _readings,
    "line": _lines,
    "cue": _cues,
    "field": _fields,
}
