"""How the other readings follow an edit of the main graph, so that the edit breaks none of them.

A reading that lacks what a new link needs leaves that link out as well, just as if the link had
been there first. An edit that a reading cannot follow in some such way is refused.
"""

from collections.abc import Iterator

from argmine.document.checks import errors_of_reading
from argmine.document.debate import brought_graphs
from argmine.document.findings import Finding
from argmine.document.model import SECTIONS, Document, Record, Statement
from argmine.edits.changes import discard, tidied, weaken
from argmine.errors import ArgmineError


def keeping_readings(before: Document, after: Document) -> Document:
    for name in _reached(before, after):
        after = keeping_reading(before, after, name)
    return after


def keeping_reading(before: Document, after: Document, name: str) -> Document:
    """The edit's result, with the changes that one reading needs in order to have no new error."""
    while fault := next(_new_errors(before, after, name), None):
        mended = _mended(before, after, name, fault)
        if mended == after:
            raise ArgmineError(f"that would break the reading {name}, where {fault.message}")
        after = mended
    return after


def _mended(before: Document, after: Document, name: str, fault: Finding) -> Document:
    section, id = fault.place[0], str(fault.place[1])
    if fault.code == "unknown-reference" and section in SECTIONS.values():
        return weaken(after, id, fault.missing, name)
    if fault.code == "unused-reconstruction" and id in after.statements:
        return discard(after, id, name)
    return tidied(before, after, name)


def _new_errors(before: Document, after: Document, name: str) -> Iterator[Finding]:
    """The errors that the edit gave to a reading, and not to the main graph as well."""
    if not (errors := errors_of_reading(after, name)):
        return
    old = set(map(_kind, errors_of_reading(before, name)))
    # A reconstruction that only waited for its first link was no fault of the reading's.
    if unused := {_kind(error) for error in errors if error.code == "unused-reconstruction"} & old:
        old -= unused & set(map(_kind, errors_of_reading(before, None)))
    excused = old | set(map(_kind, errors_of_reading(after, None)))
    yield from (error for error in errors if _kind(error) not in excused)


def _kind(error: Finding) -> tuple[object, ...]:
    return error.code, error.place[:2], error.missing or error.message


def _reached(before: Document, after: Document) -> list[str]:
    """The readings whose changes come near the edit. Checking the others would only cost time."""
    names = [name for name in after.reading_names[1:] if name in before.readings]
    if not names or before.documents != after.documents:
        return names
    touched = set(_touched(before, after))
    return [name for name in names if touched and _reaches(before, name, touched)]


def _reaches(document: Document, name: str, touched: set[str]) -> bool:
    changes = document.readings[name]
    ends = (end for id in changes.mentions if (entry := document.get(id)) for end in entry.mentions)
    if not touched.isdisjoint((*changes.mentions, *ends)):
        return True
    usual, used = brought_graphs(document, {}), brought_graphs(document, changes.use)
    pairs = ((usual[key], used[key]) for key in changes.use if key in usual and key in used)
    return any(own.get(id) and not other.get(id) for own, other in pairs for id in touched)


def _touched(before: Document, after: Document) -> Iterator[str]:
    """The entries and issues whose part in the graph has changed, and all that they name."""
    for section in (*SECTIONS.values(), "issues"):
        old, new = getattr(before, section), getattr(after, section)
        changed = () if old is new else (id for id in old | new if old.get(id) is not new.get(id))
        for id in changed:
            if _part(old.get(id)) != _part(new.get(id)):
                versions = filter(None, (old.get(id), new.get(id)))
                yield from (id, *(end for record in versions for end in record.mentions))


def _part(record: Record | None) -> object:
    if isinstance(record, Statement):
        return record.axiom, record.reconstructed, record.proposed, record.instances
    return record
