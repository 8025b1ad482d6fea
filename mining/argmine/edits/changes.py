"""What all edits are made of: storing and discarding entries, and how other readings follow.

Given a `reading`, each records its change in that reading. Without one it changes the main graph.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

from argmine.document.checks import errors_of_reading
from argmine.document.checks.of_graph import identity
from argmine.document.cue_links import with_cues_tied
from argmine.document.digests import keeping_bases
from argmine.document.fields import Trait, fields_of, given
from argmine.document.findings import Finding
from argmine.document.ids import renamed, retiring
from argmine.document.joining import brought_graphs
from argmine.document.mentions import deleting, forgetting, merging, unchanged, with_entry
from argmine.document.model import (
    SECTIONS,
    AnyEntry,
    Document,
    Entry,
    Reading,
    Record,
    Statement,
    key_of,
)
from argmine.document.proposals import accepted, settling
from argmine.document.readings import (
    changes_of,
    edited,
    graph_of,
    is_alternative,
    resolve_merges,
    unchanged_graph,
)
from argmine.document.traversal import (
    changed_ids,
    consequences,
    links_like,
    with_fields,
    with_records,
    without_inputs,
)
from argmine.errors import ArgmineError
from argmine.ordering import needs_first
from argmine.text.words import has_words


def entry_of(document: Document, id: str, kind: type[AnyEntry], reading: str | None) -> AnyEntry:
    """An entry as a reading has it. A proposal, though in no reading, can be edited from any."""
    entry = document.get(id) if is_proposal(document, id) else edited(document, reading).get(id)
    if not isinstance(entry, kind):
        raise ArgmineError(f"there is no {kind.__name__.lower()} {id}.")
    return entry


def store(document: Document, id: str, entry: Entry, reading: str | None = None) -> Document:
    """Add or replace an entry. A proposal that an accepted link names is accepted by that."""
    if isinstance(entry, Statement):
        if not has_words(entry.text):
            _require_unchanged_wording(document, id, entry, reading)
    elif not entry.proposed:
        document = accepting(document, entry.target, *entry.inputs)
    _require_own(document, id, reading)
    if is_proposal(document, id):
        reading = None
        if not entry.proposed:
            entry = accepted(entry)
            document = settling(document, {id})
    if not is_alternative(document, reading):
        return keeping_bases(document, with_entry(document, id, entry))
    main = unchanged_graph(document, reading).get(id)
    changes = changes_of(document, reading)
    replaced = {other: value for other, value in changes.replace.items() if other != id}
    if main is None:
        changes = replace(changes, add=with_entry(changes.add, id, entry), replace=replaced)
    elif entry == renamed(main, resolve_merges(changes.merge)):
        changes = replace(changes, replace=replaced)
    else:
        changes = replace(changes, replace={**changes.replace, id: entry})
    return with_reading(document, reading, changes)


def discard(document: Document, id: str, reading: str | None = None) -> Document:
    """Delete an entry, and the links that cannot stand without it."""
    if is_proposal(document, id):
        reading = None
    _require_own(document, id, reading)
    return retiring(document, tidied(document, _deleted(document, [id], reading), reading))


def dismissing(document: Document, ids: Collection[str]) -> Document:
    """`discard` for many proposals at once."""
    return retiring(document, tidied(document, _deleted(document, ids, None), None))


def weaken(document: Document, id: str, gone: str, reading: str | None) -> Document:
    """Have an entry do without another that it names. A link that cannot stand so goes."""
    entry = edited(document, reading).entries[id]
    if isinstance(entry, Statement):
        return store(document, id, renamed(entry, {gone: ""}), reading)
    rest = without_inputs(entry, [gone])
    return store(document, id, rest, reading) if rest else discard(document, id, reading)


def redirect(document: Document, id: str, into: str, reading: str | None) -> Document:
    """Put one statement in another's place. Links that then support themselves or repeat go."""
    if id == into:
        raise ArgmineError("a statement cannot be merged with itself. Choose another.")
    statement = entry_of(document, id, Statement, reading)
    entry_of(document, into, Statement, reading)
    if statement.proposed:  # it is in no reading, and can hand its links only to the main graph
        if into not in document.statements:
            return discard(document, id)
        return retiring(document, tidied(document, merging(document, id, into), None))
    _require_own(document, id, reading)
    after = accepting(document, into)
    if is_alternative(document, reading):
        changes = changes_of(document, reading)
        after = with_reading(after, reading, replace(changes, merge={**changes.merge, id: into}))
    else:
        after = keeping_bases(after, merging(after, id, into))
    return retiring(document, tidied(document, after, reading))


def merge_claims(document: Document, id: str, into: str, reading: str | None) -> Document:
    """Merge a claim into another, which takes over its instances."""
    kept, other = (entry_of(document, each, Statement, reading) for each in (into, id))
    return redirect(store(document, into, combined(kept, other), reading), id, into, reading)


def combined(kept: AnyEntry, other: AnyEntry) -> AnyEntry:
    """An entry with the remarks and the lists of both, and the other's values where it has none."""
    taken: dict[str, Any] = {"extra": {**other.extra, **kept.extra}}
    for name, theirs in given(other).items():
        field, own = fields_of(type(kept))[name], getattr(kept, name)
        if field.has(Trait.OWN) or own == theirs:
            continue
        if field.has(Trait.REMARK):
            taken[name] = f"{own} {theirs}".strip()
        elif own == field.default:
            taken[name] = theirs
        elif field.key:
            taken[name] = {**own, **theirs, **own}
        elif field.item:
            taken[name] = (*own, *(each for each in theirs if each not in own))
    return replace(kept, **taken)


def with_reading(document: Document, name: str | None, reading: Reading) -> Document:
    readings = {**document.readings, name or document.main_reading: reading}
    return with_fields(document, readings=readings)


def _deleted(document: Document, ids: Collection[str], reading: str | None) -> Document:
    alternative = is_alternative(document, reading)
    graph = edited(document, reading)
    others, weakened = consequences(graph, *ids)
    gone = dict.fromkeys([*ids, *others])
    after = document
    for other, link in weakened.items():
        after = store(after, other, link, reading)
    if alternative or document.is_debate:  # a claim loses even what another reading keeps
        for claim, statement in graph.statements.items():
            if any(id in ids for id in statement.instances):
                after = store(after, claim, renamed(statement, dict.fromkeys(ids, "")), reading)
    if not alternative:
        return keeping_bases(document, deleting(after, gone))
    changes, main = changes_of(after, reading), unchanged_graph(document, reading)
    # What was merged into a deleted entry has lost its place too.
    gone |= {source: None for source, end in resolve_merges(changes.merge).items() if end in gone}
    dropped = dict.fromkeys([*changes.drop, *(each for each in gone if main.get(each))])
    changes = replace(unchanged(changes, gone), drop=tuple(dropped))
    return forgetting(with_reading(after, reading, changes), gone)


def tidied(before: Document, after: Document, reading: str | None) -> Document:
    """Without the links that an edit made pointless, in each reading that it reaches."""
    names = [reading]
    if not is_alternative(after, reading):
        names = [None, *reached(before, after, after.reading_names[1:])]
    for name in names:
        while pointless := _pointless(after, name, changed_ids(before, after)):
            old = _pointless(before, name, pointless)
            if (id := next((id for id in pointless if id not in old), None)) is None:
                break
            twin = pointless[id]
            after = _folded(after, id, twin, name) if twin else _deleted(after, [id], name)
    return after


def _pointless(document: Document, reading: str | None, ids: Iterable[str]) -> dict[str, str]:
    """Each link that repeats another, with that one, and each that bears on its own input.

    In the main graph, only those are looked at that have the same ends as one of `ids`.
    """
    if reading is None:
        alike = links_like(document, map(document.get, ids))
        links = {id: link for id, link in alike.items() if not link.proposed}
    else:
        links = graph_of(document, reading).links
    first: dict[object, str] = {}
    found = {}
    for id, link in links.items():
        if link.target in link.inputs:
            found[id] = ""
        elif (twin := first.setdefault((key_of(id), identity(link)), id)) != id:
            found[id] = twin
    return found


def _folded(document: Document, id: str, twin: str, reading: str | None) -> Document:
    """Without a link that repeats another. That one takes its notes and what was aimed at it."""
    links = graph_of(document, reading).links
    if (both := combined(links[twin], links[id])) != links[twin]:
        document = store(document, twin, both, reading)
    if not is_alternative(document, reading):
        return keeping_bases(document, merging(document, id, twin))
    for other, stance in graph_of(document, reading).stances.items():
        if stance.target == id:
            document = store(document, other, replace(stance, target=twin), reading)
    return _deleted(document, [id], reading)


def accepting(document: Document, *ids: str) -> Document:
    """The document with these entries accepted, and with the proposals that they need."""

    def needs(id: str) -> Iterator[str]:
        return (each for each in entry(id).mentions if is_proposal(document, each))

    def entry(id: str) -> Entry:
        return document.statements.get(id) or document.connectors.get(id) or document.stances[id]

    if not (proposals := [id for id in ids if is_proposal(document, id)]):
        return document
    taken = {id: accepted(entry(id)) for id in needs_first(proposals, needs)}
    after = with_records(document, taken)
    if links := [id for id, each in taken.items() if not isinstance(each, Statement)]:
        after = with_cues_tied(settling(after, set(links)), links)
    return keeping_bases(document, after)


def _require_unchanged_wording(
    document: Document, id: str, statement: Statement, reading: str | None
) -> None:
    """A file may hold a wording without words, and its statement can still be edited."""
    old = edited(document, reading).get(id) or document.get(id)
    if not (isinstance(old, Statement) and old.text == statement.text):
        raise ArgmineError("a statement needs a wording, with a letter or a digit. Type one.")


def _require_own(document: Document, id: str, reading: str | None) -> None:
    if (key := key_of(id)) and not is_alternative(document, reading):
        raise ArgmineError(
            f"{id} belongs to the document {key}, which a debate never changes. "
            "Open that document, or make the change in another reading of the debate."
        )


def is_proposal(document: Document, id: str) -> bool:
    return (entry := document.get(id)) is not None and entry.proposed


# How the other readings follow an edit of the main graph, so that the edit breaks none of them.
#
# A reading that lacks what a new link needs leaves that link out as well, just as if the link had
# been there first. An edit that a reading cannot follow in some such way is refused.


def keeping_readings(before: Document, after: Document) -> Document:
    for name in reached(before, after, after.reading_names[1:]):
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
    if fault.code == "duplicate-instance":
        return merge_claims(after, str(fault.other[1]), id, name)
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


def reached(before: Document, after: Document, readings: Iterable[str]) -> list[str]:
    """Those readings whose changes come near the edit. Checking others would only cost time."""
    names = [name for name in readings if name in before.readings]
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
    """All whose part in the graph has changed, and all that it names."""
    for section in (*SECTIONS.values(), "issues", "judgements"):
        old, new = getattr(before, section), getattr(after, section)
        for id in changed_ids(before, after, section):
            if _part(old.get(id)) != _part(new.get(id)):
                versions = filter(None, (old.get(id), new.get(id)))
                yield from (id, *(end for record in versions for end in record.mentions))


def _part(record: Record | None) -> object:
    if isinstance(record, Statement):
        return record.axiom, record.reconstructed, record.proposed, record.instances
    return record
