"""Checks of what lies outside any one reading. To add one, list it in DOCUMENT_CHECKS."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from argmine.document.findings import Finding
from argmine.document.joining import POSITION_LIMIT
from argmine.document.model import (
    SECTIONS,
    Candidate,
    Connector,
    Document,
    Entry,
    Reading,
    Stance,
    Statement,
)
from argmine.document.readings import every_entry, has_changes, resolve_merges, unchanged_graph
from argmine.document.spans import Place, reading_at
from argmine.text.display import shorten

# The fields that each disposition needs.
NEEDS: Mapping[str | None, tuple[str, ...]] = {
    "connector": ("connector",),
    "lever": ("connector", "statement"),
    "stance": ("stance",),
}


def awaits_link(candidate: Candidate) -> bool:
    """Was it decided in D2, with its part of D3 still to do?"""
    return not all(getattr(candidate, field) for field in NEEDS.get(candidate.disposition, ()))


def unique_ids(document: Document) -> Iterator[Finding]:
    def claim(taken: dict[str, Place], sections: object, place: Place) -> Iterator[Finding]:
        for section in (*SECTIONS.values(), "lines", "issues"):
            for id in getattr(sections, section, ()):
                if id in taken:
                    message = (
                        f"{id} is the ID of two entries. Give one of them a new ID, also in the "
                        "links that mean it."
                    )
                    reading = reading_at(place)
                    yield Finding(
                        "duplicate-key", message, (*place, section, id), reading, other=taken[id]
                    )
                taken[id] = (*place, section, id)

    main: dict[str, Place] = {}
    yield from claim(main, document, ())
    for name, reading in document.readings.items():
        yield from claim(dict(main), reading.add, ("readings", name, "add"))


def proposals(document: Document) -> Iterator[Finding]:
    for place, entry in _statements(document):
        if entry.proposed:
            message = (
                f"{place[-1]} is a suggested statement that nobody has accepted yet. Accept it or "
                "dismiss it in step 1 of the app."
            )
            yield Finding("open-proposal", message, place)


def _statements(document: Document) -> Iterator[tuple[Place, Statement]]:
    for id, statement in document.statements.items():
        yield ("statements", id), statement
    for name, reading in document.readings.items():
        for id, entry in {**reading.add.statements, **reading.replace}.items():
            if isinstance(entry, Statement):
                keys = ("replace",) if id in reading.replace else ("add", "statements")
                yield ("readings", name, *keys, id), entry


def candidates(document: Document) -> Iterator[Finding]:
    entries = every_entry(document)
    for index, candidate in enumerate(document.candidates):
        place: Place = ("candidates", index)
        if candidate.disposition is None:
            message = (
                f'"{shorten(candidate.cue)}" has no disposition: nobody has said yet whether '
                "these words signal an argument. Decide that in step 2 of the app."
            )
            yield Finding("open-candidate", message, place)
        elif awaits_link(candidate):
            needed = " and ".join(NEEDS[candidate.disposition])
            message = (
                f'"{shorten(candidate.cue)}" is marked as the cue of a {candidate.disposition}, '
                f"so it must name its {needed}. Link it in step 3 of the app, or give it another "
                "disposition."
            )
            yield Finding("open-candidate", message, place)
        yield from candidate_references(entries, candidate, place)


def candidate_references(
    entries: Mapping[str, Entry], candidate: Candidate, place: Place = ()
) -> Iterator[Finding]:
    yield from named(entries, candidate.connector, (Connector,), (*place, "connector"))
    yield from named(entries, candidate.statement, (Statement,), (*place, "statement"))
    yield from named(entries, candidate.stance, (Stance,), (*place, "stance"))


def main_claims(document: Document) -> Iterator[Finding]:
    entries = every_entry(document)
    for index, id in enumerate(document.main_claims):
        yield from named(entries, id, (Statement,), ("main_claims", index))


def issues(document: Document) -> Iterator[Finding]:
    entries = every_entry(document) if document.issues else {}
    for id, issue in document.issues.items():
        place = ("issues", id, "positions")
        if len(issue.positions) > POSITION_LIMIT:
            message = (
                f"{id} has more than {POSITION_LIMIT} positions. Split it into several issues."
            )
            yield Finding("too-large", message, place)
        for index, position in enumerate(issue.positions):
            yield from named(entries, position, (Statement,), (*place, index))


def lines(document: Document) -> Iterator[Finding]:
    if not document.lines:
        return
    entries, above = every_entry(document), _above(document)
    for id, line in document.lines.items():
        yield from named(entries, line.claim, (Statement,), ("lines", id, "claim"))
        for index, member in enumerate(line.members):
            place = ("lines", id, "members", index)
            faults = list(named(entries, member, (Connector, Stance), place))
            yield from faults
            if not faults and line.claim in entries and not _leads_to(above, member, line.claim):
                message = (
                    f"{member} is in the line of argument {id}, but does not lead to that line's "
                    f"claim, {line.claim}. Take it out of the line, or link it to the claim."
                )
                yield Finding("unrelated-member", message, place)


def _above(document: Document) -> dict[str, list[str]]:
    """For each ID, what it bears on directly in any reading."""
    above = defaultdict(list)
    replacements = [reading.replace for reading in document.readings.values()]
    for entries in (every_entry(document), *replacements):
        for id, link in entries.items():
            if isinstance(link, Statement):  # a claim and its instances are one
                for instance in link.instances:
                    above[id].append(instance)
                    above[instance].append(id)
            else:
                above[id].append(link.target)
                for statement in link.inputs:
                    above[statement].append(id)
    return above


def _leads_to(above: Mapping[str, list[str]], start: str, claim: str) -> bool:
    seen: set[str] = set()
    level = {start}
    while level and claim not in level:
        seen |= level
        level = {each for id in level for each in above.get(id, ())} - seen
    return bool(level)


def unconfirmed_assessments(document: Document) -> Iterator[Finding]:
    for id, statement in document.statements.items():
        if statement.assessment and not statement.assessment.basis:
            message = (
                f"the assessment of {id} has no 'basis', so argmine cannot tell you when the "
                "reasons behind it change. Confirm it in the app, which adds one."
            )
            yield Finding("unconfirmed-assessment", message, ("statements", id, "assessment"))


def readings(document: Document) -> Iterator[Finding]:
    for name, reading in document.readings.items():
        if name != document.main_reading:
            entries = {**unchanged_graph(document, name).entries, **reading.add.entries}
            yield from _changes(entries, name, reading)
        elif has_changes(reading):
            message = (
                f"{name} comes first, so it is the main reading, and the main reading cannot list "
                "changes. Put 'main: {}' above it."
            )
            yield Finding("schema", message, ("readings", name))


def _changes(entries: Mapping[str, Entry], name: str, reading: Reading) -> Iterator[Finding]:
    place: Place = ("readings", name)
    for id, entry in reading.replace.items():
        yield from named(entries, id, (type(entry),), (*place, "replace", id), name)
    ends = resolve_merges(reading.merge)
    for id, into in reading.merge.items():
        kinds = (type(entries.get(id, Statement())),)
        yield from named(entries, id, kinds, (*place, "merge", id), name)
        yield from named(entries, into, kinds, (*place, "merge", id), name)
    if circular := [id for id in reading.merge if id not in ends]:
        message = (
            f"the merges of {shorten(', '.join(circular))} run in a circle, so none of these "
            "statements would be left. Delete one of the merges."
        )
        yield Finding("merge-cycle", message, (*place, "merge", circular[0]), name)
    for index, id in enumerate(reading.drop):
        yield from named(entries, id, tuple(SECTIONS), (*place, "drop", index), name)


def named(
    entries: Mapping[str, Entry],
    id: str,
    kinds: tuple[type[Entry], ...],
    place: Place,
    reading: str | None = None,
) -> Iterator[Finding]:
    """An ID that is given must name an entry of one of these kinds."""
    if not id or isinstance(entries.get(id), kinds):
        return
    if id not in entries:
        message = f"{id} does not exist. Name another entry, or take this out."
        yield Finding("unknown-reference", message, place, reading, missing=id)
    else:
        wanted = " or a ".join(kind.__name__.lower() for kind in kinds)
        message = f"{id} is a {type(entries[id]).__name__.lower()}. Name a {wanted} here."
        yield Finding("wrong-target", message, place, reading)


DOCUMENT_CHECKS: tuple[Callable[[Document], Iterator[Finding]], ...] = (
    unique_ids,
    proposals,
    candidates,
    main_claims,
    lines,
    issues,
    unconfirmed_assessments,
    readings,
)
