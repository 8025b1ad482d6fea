"""When an entry goes: keeping true what mentions it in candidates, claims, lines and readings."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from argmine.document.ids import renamed
from argmine.document.model import (
    Document,
    Entry,
    Reading,
    Statement,
)
from argmine.document.readings import absent_among, resolve_merges
from argmine.document.traversal import AnyEntries, naming, outer_part, with_fields, with_records


def deleting(document: Document, ids: Collection[str]) -> Document:
    """The main graph without some entries. A reading keeps those that its own changes need."""
    gone = {id: entry for id in ids if (entry := document.get(id))}
    readings = {name: _adopting(changes, gone) for name, changes in document.readings.items()}
    return forgetting(with_fields(without(document, gone), readings=readings), gone)


def merging(document: Document, id: str, into: str) -> Document:
    """The main graph without an entry, and with whatever named it naming another."""
    readings = {name: _following(each, id, into) for name, each in document.readings.items()}
    main = with_fields(without(document, [id]), readings={})
    merged = with_fields(_renamed_in(main, {id: into}), readings=readings)
    return without_judgements(
        merged, [name for name, each in merged.judgements.items() if each.prefer == each.over]
    )


def forgetting(document: Document, ids: Collection[str]) -> Document:
    """Take those of the IDs that no reading has out of all that merely mentions them."""
    gone = dict.fromkeys(absent_among(document, ids), "")
    lines = {id: line for id, line in document.lines.items() if line.claim not in gone}
    moot = [id for id, each in document.judgements.items() if gone.keys() & each.mentions]
    return _renamed_in(without_judgements(with_fields(document, lines=lines), moot), gone)


def _renamed_in(document: Document, names: Mapping[str, str]) -> Document:
    """`renamed` for IDs whose entries have gone. Mostly only a few links and cues name them."""
    if not names.keys().isdisjoint(outer_part(document).mentions):
        return renamed(document, names)
    found = naming(document, names)
    return with_records(document, {key: renamed(each, names) for key, each in found.items()})


def without_judgements(document: Document, ids: Collection[str]) -> Document:
    if not ids:
        return document
    return replace(
        document,
        judgements={id: each for id, each in document.judgements.items() if id not in ids},
        readings={name: unchanged(each, ids) for name, each in document.readings.items()},
    )


def unchanged(reading: Reading, ids: Collection[str]) -> Reading:
    """The reading without its changes to some entries."""
    return replace(
        reading,
        add=without(reading.add, ids),
        replace={id: entry for id, entry in reading.replace.items() if id not in ids},
        merge={id: into for id, into in reading.merge.items() if id not in ids},
        drop=tuple(id for id in reading.drop if id not in ids),
    )


def with_entry(graph: AnyEntries, id: str, entry: Entry) -> AnyEntries:
    return with_records(graph, {id: entry})


def _adopting(reading: Reading, gone: Mapping[str, Entry]) -> Reading:
    """The reading, adding for itself what it needs of the entries that the main graph loses."""
    entries = {**gone, **reading.add.entries, **reading.replace}
    own = [*reading.add.entries, *reading.replace, *(id for id in reading.merge if id not in gone)]
    needed: set[str] = set()
    pending = [id for id in own if id not in reading.drop]
    while pending:
        if (id := pending.pop()) in needed:
            continue
        needed.add(id)
        if id in reading.merge:
            pending.append(reading.merge[id])
        elif (entry := entries.get(id)) and not isinstance(entry, Statement):
            pending += [entry.target, *entry.inputs]
    reading = unchanged(reading, gone.keys() - needed)
    added = reading.add
    for id in gone:
        if id in needed:
            added = with_entry(added, id, entries[id])
    replaced = {id: entry for id, entry in reading.replace.items() if id not in gone}
    return replace(reading, add=added, replace=replaced)


def _following(reading: Reading, id: str, into: str) -> Reading:
    """The reading after the main graph merged two entries. It has the one if it had either."""
    if id not in reading.drop:
        reading = replace(reading, drop=tuple(each for each in reading.drop if each != into))
        if id in reading.replace:  # its own version is nobody else's to merge
            return _adopting(reading, {id: reading.replace[id]})
    names = {id: into}
    merge = {source: names.get(end, end) for source, end in reading.merge.items() if source != id}
    if into in merge and into not in resolve_merges(merge):  # it led to the entry that went
        del merge[into]
    return renamed(replace(unchanged(reading, [id]), merge=merge), names)


def without(graph: AnyEntries, ids: Collection[str]) -> AnyEntries:
    return with_records(graph, dict.fromkeys(ids))
