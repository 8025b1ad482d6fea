"""Edits of a debate: its documents, and what a person says of two statements from them.

Statements and links are named as in the debate, such as `reply:S1`. Two statements are set
against each other with `links.contradict`.
"""

from collections.abc import Iterable
from dataclasses import replace

from argmine.document.edits.entries import combined, entry_of, new_id, put, redirect, with_reading
from argmine.document.edits.links import add_link
from argmine.document.joining import claims_by_instance
from argmine.document.model import (
    Connector,
    Document,
    DocumentReference,
    Pair,
    Stance,
    StanceType,
    Statement,
)
from argmine.document.qualified import key_of
from argmine.document.readings import changes_of, graph_of
from argmine.errors import ArgmineError


def add_document(debate: Document, key: str, file: str) -> Document:
    """Add a document. `file` is relative to the debate's file, which reads it with the edit."""
    if debate.source:
        raise ArgmineError("this is the annotation of a text, not a debate. Start a new debate.")
    if key in debate.documents:
        raise ArgmineError(f"the debate has a document {key} already. Choose another key.")
    return replace(debate, documents={**debate.documents, key: DocumentReference(file)})


def remove_document(debate: Document, key: str) -> Document:
    """Take out a document that nothing in the debate names any more."""
    _reference(debate, key)
    if linked := [id for id in debate.mentions if key_of(id) == key]:
        raise ArgmineError(
            f"the debate still names {linked[0]}. Delete the links to this document first."
        )
    if len(debate.documents) == 1:
        raise ArgmineError("a debate needs a document. Add another one first.")
    return replace(
        debate,
        documents={other: each for other, each in debate.documents.items() if other != key},
        readings={
            name: replace(reading, use={k: v for k, v in reading.use.items() if k != key})
            for name, reading in debate.readings.items()
        },
        rejected=tuple(pair for pair in debate.rejected if key not in map(key_of, pair.ends)),
    )


def use(debate: Document, key: str, chosen: str, reading: str | None = None) -> Document:
    """Choose the reading that a document brings: to one reading of the debate, or by default."""
    reference, loaded = _reference(debate, key), debate.loaded.get(key)
    if not (loaded and loaded.document):
        raise ArgmineError(f"the document {key} could not be read. Mend it first.")
    changes_of(loaded.document, chosen)  # refuses an unknown name
    main = loaded.document.main_reading
    if reading in (None, debate.main_reading):
        reference = replace(reference, reading="" if chosen == main else chosen)
        return replace(debate, documents={**debate.documents, key: reference})
    changes = changes_of(debate, reading)
    used = {**changes.use, key: chosen}
    if chosen == (reference.reading or main):
        del used[key]
    return with_reading(debate, reading, replace(changes, use=used))


def same(debate: Document, first: str, second: str, reading: str | None = None) -> Document:
    """Say that two statements make the same claim. A new claim is worded as the first one is."""
    claim_of = claims_by_instance(graph_of(debate, reading))
    ids = [claim_of.get(id, id) for id in (first, second)]
    if ids[0] == ids[1]:
        raise ArgmineError(f"{first} and {second} are already marked as the same claim.")
    statements = {id: entry_of(debate, id, Statement, reading) for id in ids}
    kept, other = sorted(ids, key=lambda id: not statements[id].instances)
    claim = statements[kept]
    if not claim.instances:
        claim = Statement(claim.text, instances=(first, second))
        return put(debate, new_id(debate, Statement, prefix="C"), claim, reading)
    if not statements[other].instances:
        return put(debate, kept, replace(claim, instances=(*claim.instances, other)), reading)
    both = put(debate, kept, combined(claim, statements[other]), reading)
    return redirect(both, other, kept, reading)


def separate(debate: Document, instance: str, reading: str | None = None) -> Document:
    """Take a statement out of its claim. A claim that only repeats its last instance goes."""
    if (id := claims_by_instance(graph_of(debate, reading)).get(instance)) is None:
        raise ArgmineError(
            f"{instance} is not marked as making the same claim as another statement."
        )
    claim = entry_of(debate, id, Statement, reading)
    rest = tuple(each for each in claim.instances if each != instance)
    after = put(debate, id, replace(claim, instances=rest), reading)
    if rest[1:] or (rest and claim != Statement(claim.text, instances=claim.instances)):
        return after
    return redirect(after, id, rest[0] if rest else instance, reading)


def support(debate: Document, source: str, target: str, reading: str | None = None) -> Document:
    """Make one statement a reason for another."""
    _require_apart(debate, source, target, reading)
    entry_of(debate, target, Statement, reading)
    return add_link(debate, Connector(target, source), reading)


def object_to(
    debate: Document,
    source: str,
    target: str,
    reading: str | None = None,
    kind: StanceType | None = None,
) -> Document:
    """Make a statement an objection to a statement, a connector or a stance.

    Unless `kind` says otherwise, it undercuts a link, rebuts a conclusion and undermines any
    other statement.
    """
    _require_apart(debate, source, target, reading)
    graph = graph_of(debate, reading)
    if target in graph.connectors or target in graph.stances:
        return add_link(debate, Stance("undercuts", source, target), reading)
    if kind == "undercuts":
        raise ArgmineError(
            f"only a connector or a stance can be undercut, and {target} is neither."
        )
    aims = {target, *entry_of(debate, target, Statement, reading).instances}
    concluded = any(connector.conclusion in aims for connector in graph.connectors.values())
    kind = kind or ("rebuts" if concluded else "undermines")
    return add_link(debate, Stance(kind, source, target), reading)


def reject(debate: Document, first: str, second: str) -> Document:
    """Record that two statements are unrelated, so that they are not proposed again."""
    if not (key_of(first) and key_of(second)):
        raise ArgmineError(
            "only statements from the debate's documents can be marked as unrelated. Choose two "
            "of those."
        )
    if frozenset((first, second)) in rejected_pairs(debate):
        return debate
    return replace(debate, rejected=(*debate.rejected, Pair(first, second)))


def unreject(debate: Document, ids: Iterable[str]) -> Document:
    """Let a pair be proposed again."""
    ends = frozenset(ids)
    return replace(debate, rejected=tuple(pair for pair in debate.rejected if pair.ends != ends))


def rejected_pairs(debate: Document) -> set[frozenset[str]]:
    return {pair.ends for pair in debate.rejected}


def _reference(debate: Document, key: str) -> DocumentReference:
    if key not in debate.documents:
        raise ArgmineError(f"the debate has no document {key}.")
    return debate.documents[key]


def _require_apart(debate: Document, source: str, target: str, reading: str | None) -> None:
    entry_of(debate, source, Statement, reading)
    claim_of = claims_by_instance(graph_of(debate, reading))
    if source != target and claim_of.get(source, source) == claim_of.get(target, target):
        raise ArgmineError(
            f"{source} and {target} are marked as the same claim. Separate them first."
        )
