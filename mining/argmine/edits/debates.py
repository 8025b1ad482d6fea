"""Edits of a debate: its documents, and what a person says of two statements from them.

Statements and links are named as in the debate, such as `reply:S1`. Two statements are set
against each other with `contradict`.
"""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from argmine.document.digests import confirmed
from argmine.document.ids import next_id
from argmine.document.joining import claims_by_instance, joined
from argmine.document.model import (
    CONTESTED,
    Connector,
    Document,
    DocumentReference,
    Graph,
    Pair,
    Stance,
    Statement,
    key_of,
)
from argmine.document.readings import changes_of, graph_of
from argmine.edits.changes import (
    discard,
    entry_of,
    keeping_reading,
    merge_claims,
    redirect,
    store,
    with_reading,
)
from argmine.edits.guard import edit, known, require_fit, require_sound_reading
from argmine.edits.links import add_link, objection_type
from argmine.errors import ArgmineError
from argmine.reasoning.evaluation import Evaluation
from argmine.storage.inputs import with_its_documents

# By this note, `separate` knows the stances that `same` has added.
OTHER_DIRECTION = "Added as the other direction of a denial between two documents."


@edit
def add_document(document: Document, key: str, file: str | os.PathLike[str]) -> Document:
    """Add an annotation file to a debate, and read it.

    `file` is relative to the debate's file, or to the current folder if it has none yet.

    >>> from argmine import edits, example, extensions
    >>> from argmine import Document, save
    >>> save(example(), "library.yaml")
    >>> extensions(edits.add_document(Document(), "first", "library.yaml")).status["first:S1"]
    'accepted'
    """
    if document.source:
        raise ArgmineError("this is the annotation of a text, not a debate. Start a new debate.")
    if key in document.documents:
        raise ArgmineError(f"the debate has a document {key} already. Choose another key.")
    reference = DocumentReference(Path(file).as_posix())
    require_fit("documents", key, reference)
    after = with_its_documents(replace(document, documents={**document.documents, key: reference}))
    if fault := after.loaded[key].fault:
        raise ArgmineError(fault)
    return after


@edit
def remove_document(document: Document, key: str) -> Document:
    """Take out a document that nothing in the debate names any more.

    >>> from argmine import edits, example
    >>> from argmine import save
    >>> save(example("ruling"), "ruling.yaml")
    >>> debate = edits.add_document(example("debate"), "ruling", "ruling.yaml")
    >>> list(edits.remove_document(debate, "ruling").documents)
    ['editorial', 'reply']
    """
    _reference(document, key)
    if linked := [id for id in document.mentions if key_of(id) == key]:
        raise ArgmineError(
            f"the debate still names {linked[0]}. Delete the links to this document first."
        )
    if len(document.documents) == 1:
        raise ArgmineError("a debate needs a document. Add another one first.")
    return replace(
        document,
        documents={other: each for other, each in document.documents.items() if other != key},
        loaded={other: each for other, each in document.loaded.items() if other != key},
        readings={
            name: replace(reading, use={k: v for k, v in reading.use.items() if k != key})
            for name, reading in document.readings.items()
        },
        rejected=tuple(pair for pair in document.rejected if key not in map(key_of, pair.ends)),
    )


@edit
def use(document: Document, key: str, chosen: str, reading: str | None = None) -> Document:
    """Choose the reading that a document brings: to one reading of the debate, or by default.

    >>> from argmine import edits, example, extensions
    >>> from argmine import Document, save
    >>> save(example("ruling"), "ruling.yaml")
    >>> debate = edits.add_document(Document(), "ruling", "ruling.yaml")
    >>> extensions(edits.use(debate, "ruling", "R-aside")).status["ruling:S1"]
    'unsupported'
    """
    reference, loaded = _reference(document, key), document.loaded.get(key)
    if not (loaded and loaded.document):
        raise ArgmineError(f"the document {key} could not be read. Mend it first.")
    changes_of(loaded.document, chosen)  # refuses an unknown name
    main = loaded.document.main_reading
    if reading is None or reading == document.main_reading:
        reference = replace(reference, reading="" if chosen == main else chosen)
        after = replace(document, documents={**document.documents, key: reference})
        return require_sound_reading(document, after, reading)
    changes = changes_of(document, reading)
    used = {**changes.use, key: chosen}
    if chosen == (reference.reading or main):
        del used[key]
    after = with_reading(document, reading, replace(changes, use=used))
    after = keeping_reading(document, after, reading)
    return require_sound_reading(document, after, reading)


@edit
def same(document: Document, first: str, second: str, reading: str | None = None) -> Document:
    """Say that two statements make the same claim. A new claim is worded as the first one is.

    If one document then denies what another holds, the stance in the other direction is added.

    >>> from argmine import edits, example
    >>> edits.same(example("debate"), "editorial:S2", "reply:S2").statements["C3"].instances
    ('editorial:S2', 'reply:S2')
    """
    if not document.is_debate:
        raise ArgmineError("only a debate has claims with instances. Merge the two instead.")
    after = _one_claim(document, first, second, reading)
    old = Evaluation(graph_of(document, reading)).conflicts.one_way()
    others = [id for id in graph_of(after, reading).stances if id not in old]
    return _made_mutual(after, others, reading, OTHER_DIRECTION)


def _one_claim(document: Document, first: str, second: str, reading: str | None) -> Document:
    claim_of = claims_by_instance(graph_of(document, reading))
    ids = [claim_of.get(id, id) for id in (first, second)]
    if ids[0] == ids[1]:
        raise ArgmineError(f"{first} and {second} are already marked as the same claim.")
    statements = {id: entry_of(document, id, Statement, reading) for id in ids}
    kept, other = sorted(ids, key=lambda id: not statements[id].instances)
    claim = statements[kept]
    if not claim.instances:
        claim = Statement(claim.text, instances=(first, second))
        return store(document, next_id(document, "C"), claim, reading)
    if not statements[other].instances:
        return store(document, kept, replace(claim, instances=(*claim.instances, other)), reading)
    return merge_claims(document, other, kept, reading)


@edit
def separate(document: Document, instance: str, reading: str | None = None) -> Document:
    """Take a statement out of its claim. A claim that only repeats its last instance goes.

    So does a stance that `same` added, if nothing is left for it to answer.

    >>> from argmine import edits, example
    >>> list(edits.separate(example("debate"), "reply:S11").statements)
    ['C2']
    """
    if (id := claims_by_instance(graph_of(document, reading)).get(instance)) is None:
        raise ArgmineError(
            f"{instance} is not marked as making the same claim as another statement."
        )
    claim = entry_of(document, id, Statement, reading)
    rest = tuple(each for each in claim.instances if each != instance)
    after = store(document, id, replace(claim, instances=rest), reading)
    if not (rest[1:] or (rest and claim != Statement(claim.text, instances=claim.instances))):
        after = redirect(after, id, rest[0] if rest else instance, reading)
    answered, still = (_answered(joined(graph_of(each, reading))) for each in (document, after))
    for added in (each for each in still if not still[each]):
        after = discard(after, added, reading)
    # Another document may hold the claim too, and then the denial stays mutual.
    denials = (each for added in answered if not still.get(added) for each in answered[added])
    return _made_mutual(after, denials, reading, OTHER_DIRECTION)


def _answered(graph: Graph) -> dict[str, list[str]]:
    """Each stance that `same` has added, with the denials of which it is the other direction."""
    denials = defaultdict(list)
    for id, stance in graph.stances.items():
        if stance.type in CONTESTED and id not in graph.issue_of:
            denials[stance.source, stance.target].append(id)
    return {
        id: denials[stance.target, stance.source]
        for id, stance in graph.stances.items()
        if stance.note == OTHER_DIRECTION and not key_of(id)
    }


def _made_mutual(
    document: Document, stances: Iterable[str], reading: str | None, note: str = ""
) -> Document:
    graph = joined(graph_of(document, reading))
    one_way, added = Evaluation(graph).conflicts.one_way(), set()
    for id in filter(one_way.__contains__, stances):
        if (ends := (graph.stances[id].source, graph.stances[id].target)) not in added:
            added.add(ends)
            denier = graph.link_as_written(id).inputs[0]
            back = Stance(objection_type(graph.unmerged, denier), one_way[id], denier, note=note)
            document = add_link(document, back, reading)
    return document


@edit
def support(document: Document, source: str, target: str, reading: str | None = None) -> Document:
    """Make one statement a reason for another.

    >>> from argmine import edits, example
    >>> edits.support(example("debate"), "reply:S2", "editorial:S1").connectors["T1"].premise
    'reply:S2'
    """
    _require_apart(document, source, target, reading)
    entry_of(document, target, Statement, reading)
    return add_link(document, Connector(target, source), reading)


@edit
def object_to(
    document: Document, source: str, target: str, reading: str | None = None, *, mutual: bool = True
) -> Document:
    """Make a statement an objection. It undercuts a link, undermines a premise, and else rebuts.

    To deny what another document holds is a conflict, so the stance in the other direction is
    added too, unless `mutual` is false.

    >>> from argmine import edits, example
    >>> stances = edits.object_to(example("debate"), "reply:S3", "editorial:S5").stances
    >>> stances["A4"].type, stances["A5"].source
    ('undermines', 'editorial:S5')
    """
    _require_apart(document, source, target, reading)
    kind, id = objection_type(graph_of(document, reading), target), next_id(document, "A")
    after = add_link(document, Stance(kind, source, target), reading)
    return _made_mutual(after, [id], reading) if mutual else after


@edit
def make_mutual(document: Document, id: str, reading: str | None = None) -> Document:
    """Add the other direction to a stance by which one document denies what another holds.

    >>> from argmine import answer, edits, example
    >>> [one_way] = answer(example("debate")).issues[0].one_way
    >>> answer(edits.make_mutual(example("debate"), one_way)).issues[0].outcome
    'conflicted'
    """
    entry_of(document, id, Stance, reading)
    if (after := _made_mutual(document, [id], reading)) is document:
        raise ArgmineError(
            f"{id} is mutual already, or it does not deny what another document holds."
        )
    return after


@edit
def reject(document: Document, first: str, second: str) -> Document:
    """Record that two statements are unrelated, so that they are not proposed again.

    >>> from argmine import edits, example
    >>> edits.reject(example("debate"), "editorial:S3", "reply:S3").rejected
    (Pair(a='editorial:S3', b='reply:S3'),)
    """
    first, second = known(document, first), known(document, second)
    if not (key_of(first) and key_of(second)):
        raise ArgmineError(
            "only statements from the debate's documents can be marked as unrelated. Choose two "
            "of those."
        )
    if any(pair.ends == {first, second} for pair in document.rejected):
        return document
    return replace(document, rejected=(*document.rejected, Pair(first, second)))


@edit
def unreject(document: Document, first: str, second: str) -> Document:
    """Let a pair of statements be proposed again.

    >>> from argmine import edits, example
    >>> debate = edits.reject(example("debate"), "editorial:S3", "reply:S3")
    >>> edits.unreject(debate, "reply:S3", "editorial:S3").rejected
    ()
    """
    ends = frozenset((first, second))
    return replace(
        document, rejected=tuple(pair for pair in document.rejected if pair.ends != ends)
    )


@edit
def confirm(document: Document, id: str) -> Document:
    """Record that the debate's links to an entry still hold, after its document changed it.

    >>> from argmine import edits, example
    >>> from dataclasses import replace
    >>> outdated = replace(example("debate"), wordings={"reply:S5": "0123456789ab"})
    >>> edits.confirm(outdated, "reply:S5").wordings["reply:S5"]
    '16b3ef7312d5'
    """
    return confirmed(document, known(document, id))


def _reference(document: Document, key: str) -> DocumentReference:
    if key not in document.documents:
        raise ArgmineError(f"the debate has no document {key}.")
    return document.documents[key]


def _require_apart(document: Document, source: str, target: str, reading: str | None) -> None:
    entry_of(document, source, Statement, reading)
    claim_of = claims_by_instance(graph_of(document, reading))
    if source != target and claim_of.get(source, source) == claim_of.get(target, target):
        raise ArgmineError(
            f"{source} and {target} are marked as the same claim. Separate them first."
        )
