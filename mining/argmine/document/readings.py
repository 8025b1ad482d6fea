"""From a document and a reading's changes to that reading's graph."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from argmine.document.ids import disputed, renamed
from argmine.document.joining import brought_graphs, together
from argmine.document.model import (
    AnyEntry,
    Document,
    Entries,
    Entry,
    Graph,
    Proposable,
    Reading,
)
from argmine.document.traversal import outer_part
from argmine.errors import ArgmineError

_Proposable = TypeVar("_Proposable", bound=Proposable)
_NO_CHANGES = Reading()


def graph_of(document: Document, reading: str | None = None) -> Graph:
    """The graph of a reading (by default the main one). Proposals are in no reading.

    A debate's has the entries of its documents too. To evaluate it, see `joining.joined`.
    """
    changes = changes_of(document, reading)
    merged = resolve_merges(changes.merge)
    main = unchanged_graph(document, reading)
    base = main if changes is _NO_CHANGES else _changed(main, changes, merged)
    statements = _decided(base.statements)
    connectors, stances = _decided(base.connectors), _decided(base.stances)

    # The rest belongs to the document: a reading has the part that it kept.
    def kept(ids: Iterable[str], *sections: Mapping[str, Entry]) -> tuple[str, ...]:
        renamed = dict.fromkeys(merged.get(id, id) for id in ids)
        return tuple(id for id in renamed if any(id in section for section in sections))

    lines = {
        id: replace(line, claim=claim, members=kept(line.members, connectors, stances))
        for id, line in main.lines.items()
        for claim in kept([line.claim], statements)
    }
    issues = {
        id: replace(
            issue,
            positions=kept(issue.positions, statements),
            presumption=next(iter(kept([issue.presumption], statements)), ""),
        )
        for id, issue in _decided(main.issues).items()
    }
    judgements = {
        id: renamed(judgement, merged)
        for id, judgement in main.judgements.items()
        if id not in changes.drop and len(kept(judgement.mentions, statements)) == 2
    }
    claims = kept(main.main_claims, statements)
    return Graph(statements, connectors, stances, claims, lines, issues, judgements=judgements)


def _decided(section: Mapping[str, _Proposable]) -> Mapping[str, _Proposable]:
    if not any(entry.proposed for entry in section.values()):
        return section
    return {id: entry for id, entry in section.items() if not entry.proposed}


def unchanged_graph(document: Document, reading: str | None = None) -> Document | Graph:
    """What a reading's changes apply to: the file's own entries, after those of its documents.

    A debate that names no main claims has those of its documents.
    """
    if not document.is_debate:
        return document
    brought = brought_graphs(document, changes_of(document, reading).use)
    own = Graph(
        document.statements,
        document.connectors,
        document.stances,
        lines=document.lines,
        issues=document.issues,
        judgements=document.judgements,
    )
    graph = together([*brought.values(), own])
    considered = {
        id: replace(connector, questions={**connector.questions, **states})
        for id, states in document.questions.items()
        if (connector := graph.connectors.get(id))
    }
    claims = document.main_claims or graph.main_claims
    return replace(graph, connectors={**graph.connectors, **considered}, main_claims=claims)


def edited(document: Document, reading: str | None) -> Entries:
    """The entries that an edit works on. Those of the main reading include the proposals."""
    if is_alternative(document, reading):
        return graph_of(document, reading)
    return unchanged_graph(document)


def is_alternative(document: Document, reading: str | None) -> bool:
    return reading not in (None, document.main_reading)


def changes_of(document: Document, reading: str | None) -> Reading:
    """A reading's changes. The main reading has none, whatever the file says."""
    if reading is None or reading == document.main_reading:
        return _NO_CHANGES
    if reading not in document.readings:
        names = ", ".join(document.reading_names)
        raise ArgmineError(f"there is no reading '{reading}'. Choose one of: {names}.")
    return document.readings[reading]


def has_changes(reading: Reading) -> bool:
    return any(disputed(replace(reading, proposed=False)).values())


def _changed(main: Entries, changes: Reading, merged: Mapping[str, str]) -> Entries:
    gone = {*merged, *changes.drop}

    def section(own: Mapping[str, AnyEntry], added: Mapping[str, AnyEntry]) -> dict[str, AnyEntry]:
        entries = {**own, **added}
        for id, entry in changes.replace.items():
            if id in entries and isinstance(entry, type(entries[id])) and not entry.proposed:
                entries[id] = entry
        for id in gone:
            entries.pop(id, None)
        return {id: renamed(entry, merged) for id, entry in entries.items()} if merged else entries

    return Entries(
        section(main.statements, changes.add.statements),
        section(main.connectors, changes.add.connectors),
        section(main.stances, changes.add.stances),
    )


def resolve_merges(merge: Mapping[str, str]) -> dict[str, str]:
    """Follow each chain of merges to its end. An ID that leads into a circle is left out."""
    ends: dict[str, str | None] = {}
    for id in merge:
        chain: dict[str, None] = {}
        while id in merge and id not in ends and id not in chain:
            chain[id] = None
            id = merge[id]
        ends.update(dict.fromkeys(chain, None if id in chain else ends.get(id, id)))
    return {id: end for id, end in ends.items() if end is not None}


def every_entry(document: Document) -> dict[str, Entry]:
    """The entries of the main graph, and those that any reading adds or has a document bring."""
    entries = unchanged_graph(document).entries
    for reading in document.readings.values():
        brought = brought_graphs(document, reading.use)
        for graph in (*(brought[key] for key in reading.use if key in brought), reading.add):
            for id, entry in graph.entries.items():
                entries.setdefault(id, entry)
    return entries


def absent_among(document: Document, ids: Iterable[str]) -> list[str]:
    """Those of the IDs that `every_entry` lacks. It is quick in a long document."""
    absent = [id for id in ids if not document.get(id)]
    elsewhere = every_entry(outer_part(document)) if absent else {}
    return [id for id in absent if id not in elsewhere]


def every_judgement(document: Document) -> set[str]:
    """The IDs of the file's own judgements, and of those that a debate's documents bring."""
    graphs = (graph for loaded in document.loaded.values() for graph in loaded.graphs.values())
    return {*document.judgements, *(id for graph in graphs for id in graph.judgements)}


@dataclass(frozen=True)
class Difference:
    id: str
    kind: Literal["added", "replaced", "merged", "dropped"]
    into: str = ""


def differences(reading: Reading) -> Iterator[Difference]:
    """How a reading differs from the main graph, entry by entry."""
    yield from (Difference(id, "added") for id in reading.add.entries)
    yield from (Difference(id, "replaced") for id in reading.replace)
    yield from (Difference(id, "merged", into) for id, into in reading.merge.items())
    yield from (Difference(id, "dropped") for id in reading.drop)
