"""How the proposals follow an edit, and what is recorded of it for the next draft.

No edit leaves a proposal that could not be accepted. What a person changed or deleted is
remembered, so that drafting again neither replaces it nor brings it back.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from argmine.document.checks import errors_of_reading
from argmine.document.ids import retiring
from argmine.document.mentions import deleting, forgetting, merging, with_entry
from argmine.document.model import SECTIONS, Dismissed, Document, Pair
from argmine.document.proposals import (
    as_accepted,
    gist,
    pairs_of,
    proposed_in,
    settled,
    without_readings,
)
from argmine.document.readings import every_entry, has_changes
from argmine.document.spans import quoting_entries, set_aside_in, span_of, statements_among
from argmine.document.traversal import consequences, proposed_entries
from argmine.text.quotes import Coverage

_Record = TypeVar("_Record", Dismissed, Pair)


def keeping_proposals(before: Document, after: Document) -> Document:
    """The result of an edit, with its proposals in order."""
    parts = (*SECTIONS.values(), "readings")
    if all(getattr(before, part) is getattr(after, part) for part in parts):
        return after
    if not (before.drafted_by or proposed_entries(before) or proposed_in(before.readings)):
        return after
    tidy = _without_spoilt_readings(before, _without_pointless(before, after))
    tidy = _marking_revised(before, retiring(after, tidy))
    dismissed = (*_dismissed_statements(before, tidy), *_dismissed_readings(before, tidy))
    rejected = tuple(_rejected(before, tidy))
    if not (dismissed or rejected):
        return tidy
    return replace(
        tidy,
        dismissed=_distinct(*tidy.dismissed, *dismissed),
        rejected=_distinct(*tidy.rejected, *rejected),
    )


def _without_pointless(before: Document, after: Document) -> Document:
    """Without the proposals that the edit made pointless. A twin's cues pass to the other link."""
    if not _pointless(after):
        return after
    # A new statement is only waiting for its link.
    old = {*_pointless(before), *(after.statements.keys() - before.statements.keys())}
    while new := {id: twin for id, twin in _pointless(after).items() if id not in old}:
        id, twin = next(iter(new.items()))
        if twin:
            after = merging(after, id, twin)
            if not after.links[twin].proposed:
                after = replace(after, candidates=settled(after.candidates, {twin}))
        else:
            gone = [id for id, twin in new.items() if not twin]
            after = deleting(after, [*gone, *consequences(after, *gone)[0]])
    return after


def _pointless(document: Document) -> dict[str, str]:
    """Each proposed link that repeats another, with that one, and each proposal that is of no use.

    Those are a link that bears on its own input, and an implicit statement that nothing needs.
    """
    links = document.links
    found = {}
    if proposed := [id for id, link in links.items() if link.proposed]:
        first = {gist(link): id for id, link in links.items() if not link.proposed}
        for id in proposed:
            if links[id].target in links[id].inputs:
                found[id] = ""
            elif (twin := first.setdefault(gist(links[id]), id)) != id:
                found[id] = twin
    implicit = [id for id, s in document.statements.items() if s.proposed and s.reconstructed]
    if implicit:
        needed = set(replace(document, statements={}, candidates=()).mentions)
        found |= {id: "" for id in implicit if id not in needed}
    return found


def _without_spoilt_readings(before: Document, after: Document) -> Document:
    """Without the proposed readings that have lost what they need, or all that they changed."""
    names = proposed_in(before.readings) & proposed_in(after.readings) - {after.main_reading}
    if not names:
        return after
    gone = before.entries.keys() - after.entries.keys()
    old, new = as_accepted(before), as_accepted(after)

    def faults(document: Document, name: str) -> int:
        return len(errors_of_reading(document, name)) - len(errors_of_reading(document, None))

    def is_spoilt(name: str) -> bool:
        reading = after.readings[name]
        is_emptied = has_changes(before.readings[name]) and not has_changes(reading)
        if is_emptied or not gone.isdisjoint(reading.add.entries):
            return True
        return (now := faults(new, name)) > 0 and now > faults(old, name)

    if not (spoilt := set(filter(is_spoilt, names))):
        return after
    return forgetting(without_readings(after, spoilt), every_entry(after))


def _marking_revised(before: Document, after: Document) -> Document:
    old = before.entries
    for id, entry in after.entries.items():
        was = old.get(id, entry)
        if was is not entry and entry.proposed and not entry.revised and was != entry:
            after = with_entry(after, id, replace(entry, revised=True))
    changed = {
        name: replace(reading, revised=True)
        for name, reading in after.readings.items()
        if reading.proposed and before.readings.get(name) != reading
    }
    return replace(after, readings={**after.readings, **changed}) if changed else after


def _dismissed_statements(before: Document, after: Document) -> Iterator[Dismissed]:
    """Words that another statement has now, or that are set aside, need no record."""
    gone = [
        each
        for id, each in before.statements.items()
        if id not in after.statements and (each.proposed or before.drafted_by)
    ]
    if not gone:
        return
    others = statements_among(quoting_entries(after).values())
    closed = Coverage([set_aside_in(after), *(span_of(after.text, each) for each in others)])
    for statement in gone:
        if not statement.span:
            yield Dismissed(text=statement.text)
        elif (span := span_of(before.text, statement)) and not closed.shared(span):
            yield Dismissed(statement.span)


def _dismissed_readings(before: Document, after: Document) -> Iterator[Dismissed]:
    for name, reading in list(before.readings.items())[1:]:
        if name not in after.readings and (reading.proposed or before.drafted_by):
            yield Dismissed(reading=name)


def _rejected(before: Document, after: Document) -> Iterator[Pair]:
    """The ends of each link that went or was aimed elsewhere, if both are still there."""
    now = after.links
    changed = [
        link
        for id, link in before.links.items()
        if now.get(id) is not link and (link.proposed or before.drafted_by)
    ]
    if not changed:
        return
    present = every_entry(after)
    linked = {frozenset((id, link.target)) for link in now.values() for id in link.inputs}
    for link in changed:
        for pair in pairs_of(link)[:1]:
            if pair.ends not in linked and pair.ends <= present.keys():
                yield pair


def _distinct(*records: _Record) -> tuple[_Record, ...]:
    return tuple(dict.fromkeys(records))
