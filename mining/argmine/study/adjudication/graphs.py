"""Putting parts together into a graph that stands, and a second graph into a reading."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from argmine.document.checks.graph import identity
from argmine.document.ids import renamed
from argmine.document.model import MAIN, Document, Entry, Reading, Statement
from argmine.document.readings import graph_of
from argmine.document.traversal import consequences, ends_of
from argmine.study.adjudication.ids import as_graph
from argmine.study.adjudication.topics import part_with, with_entries


def without(part: Document, gone: Collection[str]) -> Document:
    """A part without some entries, and without the links that cannot stand then."""
    if not (missing := sorted({id for id in part.mentions if id in gone})):
        return part
    entries = part.entries
    for id in missing:
        falling, weakened = consequences(as_graph(entries), id)
        entries = {k: e for k, e in {**entries, **weakened}.items() if k not in (id, *falling)}
    if part.links:  # reconstructions were there for the links' sake
        needed = ends_of(as_graph(entries).links.values())
        entries = {id: e for id, e in entries.items() if id in needed or not _reconstructed(e)}
    return renamed(with_entries(part, entries), dict.fromkeys(missing, ""))


def assembled(entries: Mapping[str, Entry], spare: Mapping[str, Statement]) -> Document:
    """The entries as a graph. Statements that its links lack come from `spare`, if they can."""
    needed = ends_of(as_graph(entries).links.values())
    graph = part_with({**{id: spare[id] for id in needed if id in spare}, **entries})
    graph = without(graph, needed - graph.entries.keys())
    first: dict[object, str] = {}
    faulty = {
        id
        for id, link in graph.links.items()
        if link.target in link.inputs or first.setdefault(identity(link), id) != id
    }
    graph = without(graph, faulty)
    needed, entries = ends_of(graph.links.values()), graph.entries
    kept = [id for id, entry in entries.items() if id in needed or not _reconstructed(entry)]
    return part_with({id: entries[id] for id in sorted(kept, key=_natural_order)})


def reapplied(main: Document, reading: Reading, spare: Mapping[str, Statement]) -> Reading:
    """An annotator's reading as a change to another main graph than its own."""
    added = {**reading.add.entries, **reading.replace}
    known = {*main.entries, *added}
    merge = {id: into for id, into in reading.merge.items() if id in known and into in known}
    graph = _changed(main, Reading(add=as_graph(added), merge=merge, drop=reading.drop))
    gone = {*merge, *reading.drop}
    wanted = assembled(graph, {id: each for id, each in spare.items() if id not in gone})
    # What is merged has to be there first.
    merge = {id: into for id, into in merge.items() if main.get(id) and main.get(into)}
    new = difference(main, wanted, merge)
    return replace(reading, add=new.add, replace=new.replace, merge=merge, drop=new.drop)


def difference(main: Document, other: Document, merge: Mapping[str, str]) -> Reading:
    """The reading that turns one graph into another, with these merges."""
    base, wanted = _changed(main, Reading(merge=merge)), other.entries
    return Reading(
        add=as_graph({id: entry for id, entry in wanted.items() if id not in base}),
        replace={id: entry for id, entry in wanted.items() if base.get(id, entry) != entry},
        merge=merge,
        drop=tuple(id for id in base if id not in wanted),
    )


def _changed(main: Document, changes: Reading) -> dict[str, Entry]:
    return graph_of(replace(main, readings={MAIN: Reading(), "other": changes}), "other").entries


def _reconstructed(entry: Entry) -> bool:
    return isinstance(entry, Statement) and entry.reconstructed


def _natural_order(id: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), id)
