"""How the proposals follow an edit, and what is recorded of it for the next draft.

No edit leaves a proposal that could not be accepted. What a person changed or deleted is
remembered, so that drafting again neither replaces it nor brings it back.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import TypeVar

from argmine.document.checks import errors_of_reading
from argmine.document.fields import fields_of
from argmine.document.ids import retiring
from argmine.document.mentions import deleting, forgetting, merging
from argmine.document.model import SECTIONS, Dismissed, Document, Entry, Pair, Proposable, Statement
from argmine.document.proposals import (
    as_accepted,
    gist,
    pairs_of,
    proposed_in,
    settling,
    with_claims_joined,
    without_readings,
)
from argmine.document.readings import absent_among, every_entry, has_changes
from argmine.document.spans import (
    is_stated,
    set_aside_in,
    span_of,
)
from argmine.document.traversal import (
    changed_ids,
    consequences,
    links_like,
    links_naming,
    outer_part,
    records_at,
    with_fields,
    with_records,
)
from argmine.edits.changes import is_proposal, reached, tidied
from argmine.text.quotes import Coverage

_Record = TypeVar("_Record", bound=Dismissed | Pair)


def joining_claims(before: Document, after: Document) -> Document:
    """Any edit may accept a proposed claim, by naming or changing it. It then joins its like."""
    changed = map(before.statements.get, changed_ids(before, after, "statements"))
    if not any(each and each.proposed and each.instances for each in changed):
        return after
    joined = with_claims_joined(before, after)
    return after if joined is after else retiring(after, tidied(before, joined, None))


def keeping_proposals(before: Document, after: Document) -> Document:
    """The result of an edit, with its proposals in order."""
    parts = (*SECTIONS.values(), "readings")
    if all(getattr(before, part) is getattr(after, part) for part in parts):
        return after
    changed = changed_ids(before, after)
    tidy = _without_spoilt_readings(before, _without_pointless(before, after, changed))
    if tidy is not after:
        tidy, changed = retiring(after, tidy), changed_ids(before, tidy)
    # What was there, if it was an engine's work.
    old = {id: each for id in changed if (each := before.get(id)) and _is_drafted(before, each)}
    tidy = _marking_revised(before, tidy, changed)
    dismissed = [*_dismissed_statements(old, tidy), *_dismissed_readings(before, tidy)]
    rejected = list(_rejected(old, tidy))
    if not (dismissed or rejected):
        return tidy
    return with_fields(
        tidy, dismissed=_with(tidy.dismissed, dismissed), rejected=_with(tidy.rejected, rejected)
    )


def _is_drafted(document: Document, record: Proposable) -> bool:
    return record.proposed or bool(document.drafted_by)


def _without_pointless(before: Document, after: Document, changed: list[str]) -> Document:
    """Without the proposals that the edit made pointless. A twin's cues pass to the other link."""
    while new := _newly_pointless(before, after, changed):
        id, twin = next(iter(new.items()))
        if twin:
            after = merging(after, id, twin)
            if not is_proposal(after, twin):
                after = settling(after, {twin})
        else:
            gone = [id for id, twin in new.items() if not twin]
            after = deleting(after, [*gone, *consequences(after, *gone)[0]])
        changed = changed_ids(before, after)
    return after


def _newly_pointless(before: Document, after: Document, changed: list[str]) -> dict[str, str]:
    ids = [*changed, *(id for each in records_at(before, changed).values() for id in each.mentions)]
    if before.readings is not after.readings:
        ids += outer_part(before).mentions
    # A new statement is only waiting for its link.
    ids = [id for id in ids if id in before.statements or id not in after.statements]
    found = _pointless(after, ids)
    old = _pointless(before, found)
    return {id: twin for id, twin in found.items() if id not in old}


def _pointless(document: Document, ids: Collection[str]) -> dict[str, str]:
    """Each proposed link that repeats another, with that one, and each proposal that is of no use.

    Those are a link that bears on its own input, and an implicit statement that nothing needs.
    Only these entries are looked at, and the links with the same ends.
    """
    entries = records_at(document, ids)
    links = links_like(document, entries.values())
    first = {gist(link): id for id, link in links.items() if not link.proposed}
    found = {}
    for id, link in links.items():
        if link.proposed and link.target in link.inputs:
            found[id] = ""
        elif link.proposed and (twin := first.setdefault(gist(link), id)) != id:
            found[id] = twin
    unlinked = [
        id
        for id, each in entries.items()
        if isinstance(each, Statement)
        and each.proposed
        and each.reconstructed
        and not links_naming(document, [id])
    ]
    needed = set(outer_part(document).mentions) if unlinked else ()
    return found | {id: "" for id in unlinked if id not in needed}


def _without_spoilt_readings(before: Document, after: Document) -> Document:
    """Without the proposed readings that have lost what they need, or all that they changed."""
    names = proposed_in(before.readings) & proposed_in(after.readings) - {after.main_reading}
    rewritten = [name for name in names if before.readings[name] != after.readings[name]]
    if not (names := {*rewritten, *reached(before, after, names)}):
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


def _marking_revised(before: Document, after: Document, ids: Iterable[str]) -> Document:
    revised = {
        id: replace(entry, revised=True)
        for id in ids
        if (entry := after.get(id)) and entry.proposed and before.get(id) not in (None, entry)
    }
    readings = {
        name: replace(reading, revised=True)
        for name, reading in after.readings.items()
        if reading.proposed and before.readings.get(name) != reading
    }
    after = with_records(after, revised)
    return with_fields(after, readings={**after.readings, **readings}) if readings else after


def _dismissed_statements(old: Mapping[str, Entry], after: Document) -> Iterator[Dismissed]:
    """Words that another statement has now, or that are set aside, need no record."""
    gone = [each for id, each in old.items() if isinstance(each, Statement) and not after.get(id)]
    aside = Coverage([set_aside_in(after)] if gone else [])
    for statement in gone:
        if not statement.span:
            yield Dismissed(text=statement.text)
        elif (span := span_of(after.text, statement)) and not (
            aside.shared(span) or is_stated(after, span)
        ):
            yield Dismissed(statement.span)


def _dismissed_readings(before: Document, after: Document) -> Iterator[Dismissed]:
    for name, reading in list(before.readings.items())[1:]:
        if name not in after.readings and _is_drafted(before, reading):
            yield Dismissed(reading=name)


def _rejected(old: Mapping[str, Entry], after: Document) -> Iterator[Pair]:
    """The ends of each link that went or was aimed elsewhere, if both are still there."""
    gone = [each for each in old.values() if not isinstance(each, Statement)]
    pairs = [pair for link in gone for pair in pairs_of(link)[:1]]
    absent = set(absent_among(after, {id for pair in pairs for id in pair.ends}))
    for pair in pairs:
        links = links_naming(after, [pair.a]).values()
        linked = {frozenset((id, link.target)) for link in links for id in link.inputs}
        if pair.ends not in linked and absent.isdisjoint(pair.ends):
            yield pair


def _with(log: tuple[_Record, ...], records: list[_Record]) -> tuple[_Record, ...]:
    """The log with those of the records that it lacks."""
    if not records:
        return log
    values = attrgetter(*fields_of(type(records[0])))  # a long log is slow to search with ==
    new = {values(record): record for record in records}
    known = new.keys() & map(values, log)
    return (*log, *(record for key, record in new.items() if key not in known))
