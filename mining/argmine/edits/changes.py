"""What all edits are made of: storing, discarding and redirecting an entry of the graph.

Given a `reading`, each records its change in that reading. Without one it changes the main graph.
"""

from dataclasses import replace
from typing import Any

from argmine.document.assessments import keeping_bases
from argmine.document.checks.graph import identity
from argmine.document.fields import Trait, fields_of, given
from argmine.document.ids import renamed, retiring
from argmine.document.mentions import deleting, forgetting, merging, unchanged, with_entry
from argmine.document.model import AnyEntry, Document, Entries, Entry, Reading, Statement
from argmine.document.qualified import key_of
from argmine.document.readings import changes_of, graph_of, resolve_merges, unchanged_graph
from argmine.document.traversal import consequences, without_inputs
from argmine.errors import ArgmineError
from argmine.text.words import has_words


def entry_of(document: Document, id: str, kind: type[AnyEntry], reading: str | None) -> AnyEntry:
    """An entry as a reading has it. A proposal, though in no reading, can be edited from any."""
    entry = document.get(id) if _is_proposal(document, id) else edited(document, reading).get(id)
    if not isinstance(entry, kind):
        raise ArgmineError(f"there is no {kind.__name__.lower()} {id}.")
    return entry


def store(document: Document, id: str, entry: Entry, reading: str | None = None) -> Document:
    """Add or replace an entry. A proposal that a link names is accepted by that."""
    if not isinstance(entry, Statement):
        document = accepting(document, entry.target, *entry.inputs)
    elif not has_words(entry.text):
        _require_unchanged_wording(document, id, entry, reading)
    _require_own(document, id, reading)
    if not _is_alternative(document, reading) or _is_proposal(document, id):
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
    if _is_proposal(document, id):
        reading = None
    _require_own(document, id, reading)
    return retiring(document, tidied(document, _deleted(document, id, reading), reading))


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
    if entry_of(document, id, Statement, reading).proposed:
        return discard(document, id)
    entry_of(document, into, Statement, reading)
    _require_own(document, id, reading)
    after = accepting(document, into)
    if _is_alternative(document, reading):
        changes = changes_of(document, reading)
        after = with_reading(after, reading, replace(changes, merge={**changes.merge, id: into}))
    else:
        after = keeping_bases(after, merging(after, id, into))
    return retiring(document, tidied(document, after, reading))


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
    return replace(document, readings={**document.readings, name or document.main_reading: reading})


def _deleted(document: Document, id: str, reading: str | None) -> Document:
    alternative = _is_alternative(document, reading)
    graph = edited(document, reading)
    others, weakened = consequences(graph, id)
    gone = dict.fromkeys([id, *others])
    after = document
    for other, link in weakened.items():
        after = store(after, other, link, reading)
    if not alternative:
        return keeping_bases(document, deleting(after, gone))
    for claim, statement in graph.statements.items():
        if id in statement.instances:
            after = store(after, claim, renamed(statement, {id: ""}), reading)
    changes, main = changes_of(after, reading), unchanged_graph(document, reading)
    # What was merged into a deleted entry has lost its place too.
    gone |= {source: None for source, end in resolve_merges(changes.merge).items() if end in gone}
    dropped = dict.fromkeys([*changes.drop, *(each for each in gone if main.get(each))])
    changes = replace(unchanged(changes, gone), drop=tuple(dropped))
    return forgetting(with_reading(after, reading, changes), gone)


def tidied(before: Document, after: Document, reading: str | None) -> Document:
    """Without the links that an edit made pointless, in each reading that it reaches."""
    for name in [reading] if _is_alternative(after, reading) else after.reading_names:
        while pointless := _pointless(graph_of(after, name)):
            old = _pointless(graph_of(before, name))
            if (id := next((id for id in pointless if id not in old), None)) is None:
                break
            twin = pointless[id]
            after = _folded(after, id, twin, name) if twin else _deleted(after, id, name)
    return after


def _pointless(graph: Entries) -> dict[str, str]:
    """Each link that repeats another, with that one, and each that bears on its own input."""
    first: dict[object, str] = {}
    found = {}
    for id, link in graph.links.items():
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
    if not _is_alternative(document, reading):
        return keeping_bases(document, merging(document, id, twin))
    for other, stance in graph_of(document, reading).stances.items():
        if stance.target == id:
            document = store(document, other, replace(stance, target=twin), reading)
    return _deleted(document, id, reading)


def accepting(document: Document, *ids: str) -> Document:
    """The document with those of these entries accepted that are proposals."""
    proposals = (id for id in ids if _is_proposal(document, id))
    accepted = {id: replace(document.statements[id], proposed=False) for id in proposals}
    return (
        replace(document, statements={**document.statements, **accepted}) if accepted else document
    )


def edited(document: Document, reading: str | None) -> Entries:
    """The entries that an edit works on."""
    if _is_alternative(document, reading):
        return graph_of(document, reading)
    return unchanged_graph(document)


def _require_unchanged_wording(
    document: Document, id: str, statement: Statement, reading: str | None
) -> None:
    """A file may hold a wording without words, and its statement can still be edited."""
    old = edited(document, reading).get(id) or document.get(id)
    if not (isinstance(old, Statement) and old.text == statement.text):
        raise ArgmineError("a statement needs a wording, with a letter or a digit. Type one.")


def _require_own(document: Document, id: str, reading: str | None) -> None:
    if (key := key_of(id)) and not _is_alternative(document, reading):
        raise ArgmineError(
            f"{id} belongs to the document {key}, which a debate never changes. "
            "Open that document, or make the change in another reading of the debate."
        )


def _is_proposal(document: Document, id: str) -> bool:
    return id in document.statements and document.statements[id].proposed


def _is_alternative(document: Document, reading: str | None) -> bool:
    return reading not in (None, document.main_reading)
