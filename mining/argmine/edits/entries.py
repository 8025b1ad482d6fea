"""Edits of any statement, connector or stance."""

from dataclasses import replace

from argmine.document.checks.of_debate import claim_form, instances
from argmine.document.checks.of_graph import (
    Scope,
    has_sound_ends,
    identity,
    is_overruled,
    link_references,
)
from argmine.document.cue_links import with_cues_tied
from argmine.document.digests import keeping_bases
from argmine.document.ids import PREFIXES, next_id, retiring
from argmine.document.joining import claims_by_instance
from argmine.document.mentions import without_judgements
from argmine.document.model import (
    Document,
    Entries,
    Entry,
    Issue,
    Judgement,
    Labels,
    Line,
    Link,
    Stance,
    Statement,
)
from argmine.document.proposals import as_accepted
from argmine.document.readings import (
    changes_of,
    edited,
    every_entry,
    every_judgement,
    is_alternative,
)
from argmine.document.traversal import links_like
from argmine.edits.changes import accepting, discard, entry_of, is_proposal, store, with_reading
from argmine.edits.guard import edit, known, refuse, require_entry
from argmine.errors import ArgmineError
from argmine.signatures import checked, wrong
from argmine.storage.conform import misfits
from argmine.text.decoding import canonical


@checked
def new_id(document: Document, kind: type[Entry | Line | Issue | Judgement]) -> str:
    """The ID that the next entry of this class gets. It is never one that the file has had.

    >>> from argmine import Statement, edits, example
    >>> edits.new_id(edits.delete(example(), "S9"), Statement)
    'S10'
    """
    if kind not in tuple(PREFIXES):
        raise wrong(kind, "kind", "a class, such as argmine.Statement")
    return next_id(document, PREFIXES[kind])


@edit
def put(document: Document, id: str, entry: Entry, reading: str | None = None) -> Document:
    """Add or replace an entry. Use it to set any field, such as a rating or a note.

    >>> from argmine import Statement, edits, example
    >>> rated = Statement("It costs too much.", reconstructed=True, strength="strong")
    >>> edits.put(example(), "S8", rated).statements["S8"].strength
    'strong'
    """
    require_entry(document, id, entry)
    if not isinstance(entry, Statement):
        return set_link(document, id, entry, reading)
    after = store(document, id, entry, reading)
    if entry.instances:
        old = edited(document, reading).statements.get(id, Statement())
        refuse(claim_form((id,), entry), claim_form((id,), old) if old.instances else ())
        refuse(instances(Scope.of(after, reading)), instances(Scope.of(document, reading)))
    return after


@edit
def set_label(
    document: Document, id: str | None, name: str, value: str, reading: str | None = None
) -> Document:
    """Label a statement or a link, or with None the document. An empty value removes the label.

    >>> from argmine import edits, example
    >>> edits.set_label(example(), "S1", "kind", "policy").statements["S1"].labels
    {'kind': 'policy'}
    """

    def changed(labels: Labels) -> Labels:
        new = {**labels, canonical(name): canonical(value).strip()}
        return {key: each for key, each in new.items() if each}

    if faults := misfits(Document(labels=changed({}))):
        raise ArgmineError(faults[0].message)
    if id is None:
        return replace(document, labels=changed(document.labels))
    kind = type(every_entry(document)[known(document, id)])
    entry: Entry = entry_of(document, id, kind, reading)
    return store(document, id, replace(entry, labels=changed(entry.labels)), reading)


@edit
def delete(document: Document, id: str, reading: str | None = None) -> Document:
    """Delete a judgement, or an entry and the links that cannot stand without it.

    >>> from argmine import edits, example
    >>> list(edits.delete(example(), "S6").stances)
    ['A3']
    """
    if id in every_judgement(document):
        return _without_judgement(document, id, reading)
    if into := changes_of(document, reading).merge.get(id):
        raise ArgmineError(
            f"{id} is merged into {into} in this reading. Delete that, or revert the merge first."
        )
    if not (document.get(id) or edited(document, reading).get(id)):
        known(document, id)
        raise ArgmineError(f"{id} is not in this reading. Name the reading that adds it.")
    return discard(document, id, reading)


def _without_judgement(document: Document, id: str, reading: str | None) -> Document:
    if is_alternative(document, reading):
        changes = changes_of(document, reading)
        dropped = tuple(dict.fromkeys([*changes.drop, id]))
        return with_reading(document, reading, replace(changes, drop=dropped))
    if id not in document.judgements:
        raise ArgmineError(
            f"{id} belongs to a document, which a debate never changes. Open that document, or "
            "leave the judgement out of another reading of the debate."
        )
    return keeping_bases(document, retiring(document, without_judgements(document, [id])))


def set_link(document: Document, id: str, link: Link, reading: str | None) -> Document:
    """Store a link, unless it could never be right. A fault that it had already stops no edit."""
    if is_proposal(document, id):
        reading = None
    if not link.proposed:
        document = accepting(document, link.target, *link.inputs)
    # A proposal may name other proposals. Mostly the main graph shows at once that it has them.
    is_plain = not link.proposed or (reading is None and has_sound_ends(document, link))
    whole = document if is_plain else as_accepted(document)
    entries = edited(whole, reading)
    old = entries.connectors.get(id) or entries.stances.get(id)
    old = None if old and old.proposed and not link.proposed else old
    if old is None or identity(old) != identity(link):
        if link.target in link.inputs:
            raise ArgmineError(
                f"{link.target} cannot be a reason for itself, or an objection to itself. Choose "
                "another statement."
            )
        if twin := twin_of(entries, link):
            raise ArgmineError(f"{twin} already links these statements.")
        if _attacks_axiom(entries, link):
            raise ArgmineError(
                f"{link.target} is an axiom, which is beyond dispute. Take 'axiom' off it first, "
                "or choose another target."
            )
        if not has_sound_ends(entries, link):
            scope = Scope.of(whole, reading)
            refuse(link_references(scope, id, link), link_references(scope, id, old) if old else ())
    return with_cues_tied(store(document, id, link, reading), [id], reading=reading)


def _attacks_axiom(graph: Entries, link: Link) -> bool:
    """A debate may attack the axiom of a document, and one that is an instance of a claim."""
    if not isinstance(link, Stance) or link.type in ("explains", "undercuts"):
        return False
    if not graph.statements.get(link.target, Statement()).axiom:
        return False
    return not graph.is_brought(link.target) and link.target not in claims_by_instance(graph)


def twin_of(graph: Entries, link: Link) -> str:
    """The link, if any, that a new one would repeat. A proposal keeps out only other proposals."""
    for id, other in links_like(graph, [link]).items():
        counts = (link.proposed or not other.proposed) and not is_overruled(id, other)
        if counts and identity(other) == identity(link):
            return id
    return ""
