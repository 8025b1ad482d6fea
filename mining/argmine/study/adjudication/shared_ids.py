"""Giving aligned entries one ID, and naming entries in a way that outlasts their IDs."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from argmine.document.ids import PREFIXES, highest, next_number, renamed
from argmine.document.model import Connector, Document, Entries, Entry, Stance, Statement
from argmine.document.proposals import without_proposals
from argmine.document.readings import every_entry
from argmine.study.alignment import align
from argmine.text.decoding import canonical
from argmine.text.quotes import Span
from argmine.text.words import shorten


def as_graph(entries: Mapping[str, Entry]) -> Entries:
    return Entries(
        {id: entry for id, entry in entries.items() if isinstance(entry, Statement)},
        {id: entry for id, entry in entries.items() if isinstance(entry, Connector)},
        {id: entry for id, entry in entries.items() if isinstance(entry, Stance)},
    )


def unified(documents: Mapping[str, Document]) -> dict[str, Document]:
    """The documents with equal IDs for aligned entries only. The first annotator's IDs stay."""
    first = next(iter(documents))
    decided = {name: _accepted(each) for name, each in documents.items()}
    entries = {name: every_entry(each) for name, each in decided.items()}
    alignment = align({name: as_graph(own) for name, own in entries.items()}, denials=True)
    taken = {id for each in documents.values() for id in (*every_entry(each), *each.lines)}
    fresh = {}
    for kind in (Statement, Connector, Stance):
        numbers = count(next_number(documents[first], PREFIXES[kind]))
        ids = map(f"{PREFIXES[kind]}{{}}".format, numbers)
        fresh[kind] = (id for id in ids if id not in taken)
    names: dict[str, dict[str, str]] = {name: {} for name in documents}
    for group in (*alignment.statements, *alignment.links):
        for kind, unused in fresh.items():  # an ID has one section, so kinds are kept apart
            if same := {n: id for n, id in group.items() if isinstance(entries[n][id], kind)}:
                shared = same.get(first) or next(unused)
                for name, id in same.items():
                    names[name][id] = shared
    _name_judgements(decided, names)
    return {name: renamed(each, names[name]) for name, each in decided.items()}


def _name_judgements(documents: Mapping[str, Document], names: dict[str, dict[str, str]]) -> None:
    """Judgements that decide one conflict in the same way share an ID, and no others do."""
    first = next(iter(documents.values()))
    fresh = map("J{}".format, count(max(next_number(each, "J") for each in documents.values())))
    shared: dict[tuple[str, ...], str] = {}
    for name, document in documents.items():
        for id, judgement in document.judgements.items():
            ends = renamed(judgement, names[name]).mentions
            if ends not in shared or shared[ends] in names[name].values():
                shared[ends] = id if document is first else next(fresh)
            names[name][id] = shared[ends]


def keeping_meanings(documents: dict[str, Document], had: Mapping[str, str]) -> dict[str, Document]:
    """Unified documents, renamed so that no ID of an earlier result comes to mean another entry.

    `had` gives the anchor of each such ID.
    """
    if not had:
        return documents
    known: dict[str, list[str]] = defaultdict(list)
    for document in documents.values():
        for id, anchor in anchors(document).items():
            known[id].append(anchor)
    current = {anchor for own in known.values() for anchor in own}
    # An entry that kept its ID and its words is the same one, even if the text around it changed.
    names = {
        id: id
        for id, own in known.items()
        if id in had
        and (had[id] in own or (had[id] not in current and _wording(had[id]) in map(_wording, own)))
    }
    free = {anchor: id for id, anchor in had.items() if id not in names}
    numbers = highest([*had, *(id for each in documents.values() for id in each.mentions)])
    entries = {id: entry for each in documents.values() for id, entry in every_entry(each).items()}
    for id in (id for id in known if id not in names):
        if anchor := next((anchor for anchor in known[id] if anchor in free), ""):
            names[id] = free.pop(anchor)
        elif id in had:
            prefix = PREFIXES[type(entries[id])]
            numbers[prefix] = numbers.get(prefix, 0) + 1
            names[id] = f"{prefix}{numbers[prefix]}"
    return {name: renamed(document, names) for name, document in documents.items()}


def _wording(anchor: str) -> str:
    return re.sub(r"\d+-\d+[, ]", "", anchor)


def _accepted(document: Document) -> Document:
    """The document without the suggestions that nobody has taken up."""
    rest = without_proposals(document)
    return replace(rest, candidates=tuple(each for each in rest.candidates if each.disposition))


def anchors(document: Document) -> dict[str, str]:
    """For each ID, a name made of the entry's place in the text."""
    entries = every_entry(document)

    def anchor(id: str, depth: int = 0) -> str:
        entry = entries.get(id)
        if entry is None or depth > 2:  # undercuts can run in circles
            return "…"
        if isinstance(entry, Statement):
            return place(entry.at, entry.span) if entry.at else canonical(entry.text)
        inputs = " + ".join(sorted(anchor(each) for each in entry.inputs))
        verb = entry.type if isinstance(entry, Stance) else "supports"
        return f"({inputs}) {verb} ({anchor(entry.target, depth + 1)})"

    seen: Counter[str] = Counter()
    found = {}
    for id in entries:
        seen[name := anchor(id)] += 1
        found[id] = name if seen[name] == 1 else f"{name} #{seen[name]}"
    return found


def place(span: Span, quote: str) -> str:
    offsets = ",".join(f"{start}-{end}" for start, end in span)
    return f"{offsets} {shorten(canonical(quote), 40)}".strip()
