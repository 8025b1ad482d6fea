"""A debate as the annotation of one text, for the formats that can hold no more than one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from argmine.document.checks.of_graph import identity
from argmine.document.ids import renamed
from argmine.document.joining import as_written, joined, starting_points
from argmine.document.model import Candidate, Connector, Document, Graph, Statement, key_of
from argmine.document.spans import new_document, pointing_at
from argmine.document.traversal import ends_of
from argmine.formats.output import (
    Subject,
    candidates_of,
    caption,
    documents_by_key,
    identifiers,
    with_graph,
)
from argmine.text.decoding import canonical

Quoting = TypeVar("Quoting", Statement, Candidate)


def on_one_text(subject: Subject) -> Subject:
    """The texts of a debate follow one another, each under a line that names it.

    Any other subject stays as it is.
    """
    debate = subject.document
    if not debate.is_debate:
        return subject
    text, starts = _texts(debate)

    def moved(key: str, entry: Quoting) -> Quoting:
        span = entry.at if key in starts else ()
        return pointing_at(text, entry, tuple((a + starts[key], b + starts[key]) for a, b in span))

    graph = as_written(subject.graph)
    statements = {id: moved(key_of(id), each) for id, each in graph.statements.items()}
    languages = {each.language for each in debate.annotations.values()}
    document = replace(
        new_document(text) if text else Document(),
        language=languages.pop() if len(languages) == 1 else "",
        title=debate.title,
        author=debate.author,
        date=debate.date,
        labels=debate.labels,
        candidates=tuple(moved(key, each) for key, each in candidates_of(debate) if key in starts),
    )
    return _with_reading(subject, document, replace(graph, statements=statements))


def as_one_document(subject: Subject) -> Subject:
    """The same, with the IDs of an ordinary file: `reply:S1` is `reply_S1`.

    What a document says without naming a speaker is given to its author, or else to its key.
    """
    if not subject.document.is_debate:
        return subject
    documents, subject = documents_by_key(subject.document), on_one_text(subject)
    graph = as_written(subject.graph)
    # A debate may attack an axiom of its documents, which no ordinary file may.
    statements = {
        id: replace(each, axiom=False, speaker=each.speaker or documents[key].author or key)
        if (key := key_of(id))
        else each
        for id, each in graph.statements.items()
    }
    names = _plain_ids(graph)
    candidates = tuple(renamed(each, names) for each in subject.document.candidates)
    return _with_reading(
        replace(subject, types={names[id]: each for id, each in subject.types.items()}),
        replace(subject.document, candidates=candidates),
        renamed(replace(graph, statements=statements), names),
    )


def as_ordinary_file(subject: Subject) -> Subject:
    """The same, with the premises that it needs to have no errors and the debate's verdicts."""
    whole = as_one_document(subject)
    if whole is subject:
        return subject
    graph, names = as_written(whole.graph), _plain_ids(subject.graph)
    statements, connectors = dict(graph.statements), dict(graph.connectors)

    # In one document, what has reasons stands only through them. So an assertion becomes a reason.
    standing = set(_standing(whole.graph))
    for id in _standing(subject.graph):
        if names[id] not in standing:
            premise, note = f"{names[id]}-asserted", f"{id} stands by itself in its document."
            statements[premise] = Statement(
                statements[names[id]].text, reconstructed=True, note=note
            )
            connectors[f"{premise}-step"] = Connector(names[id], premise)

    # A debate may repeat a step of its documents, with a rating and objections of its own.
    first: dict[object, str] = {}
    for id, connector in graph.connectors.items():
        if (twin := first.setdefault(identity(connector), id)) != id:
            premise = f"{id}-repeated"
            statements[premise] = Statement(f"The step {twin} is made again.", reconstructed=True)
            connectors[id] = replace(connector, joint_with=(*connector.joint_with, premise))

    # A reading of the debate may have dropped the link that a reconstruction was made for.
    used = ends_of([*connectors.values(), *graph.stances.values()])
    used.update(id for issue in graph.issues.values() for id in issue.positions)
    for id in statements.keys() - used:
        statements[id] = replace(statements[id], reconstructed=False)
    graph = replace(graph, statements=statements, connectors=connectors)
    return _with_reading(whole, whole.document, graph)


def _standing(graph: Graph) -> list[str]:
    """The statements that need no reason."""
    return [id for ids in starting_points(graph).values() for id in ids]


def _plain_ids(graph: Graph) -> Mapping[str, str]:
    """The ID that each part of a debate has in `as_one_document`."""
    graph = as_written(graph)
    return identifiers([*graph.entries, *graph.lines, *graph.issues, *graph.judgements])


def _texts(debate: Document) -> tuple[str, dict[str, int]]:
    """All the texts, and by key where each starts."""
    text, starts = "", {}
    for key, document in documents_by_key(debate).items():
        if document.text is not None:
            text += canonical(f"[{caption(document, key)}]\n\n")
            starts[key] = len(text)
            text += f"{document.text}\n\n"
    return text, starts


def _with_reading(subject: Subject, document: Document, graph: Graph) -> Subject:
    """The subject with this document, whose one reading is this graph."""
    return replace(subject, document=with_graph(document, graph), graph=joined(graph))
