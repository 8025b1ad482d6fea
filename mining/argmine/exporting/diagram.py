"""A reading as boxes and arrows, for the formats that draw it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from argmine.document.model import Connector, Graph, Link
from argmine.exporting.losses import LEVERS, MARKS, STANCE_TYPES, STRENGTHS
from argmine.exporting.output import Subject
from argmine.storage.type_file import types_in
from argmine.text.display import printable

KEEPS = MARKS | LEVERS | STANCE_TYPES | STRENGTHS

NodeKind = Literal["statement", "reconstructed", "main", "support", "attack", "aside"]
# Fill and outline. Colour only repeats what the labels say.
COLOURS: dict[NodeKind, tuple[str, str]] = {
    "statement": ("#f6f8fa", "#57606a"),
    "reconstructed": ("#ffffff", "#57606a"),
    "main": ("#fff3c4", "#7d5a00"),
    "support": ("#dff3e4", "#1a7f37"),
    "attack": ("#ffe3e0", "#c62828"),
    "aside": ("#eeeeee", "#6e7781"),
}


class Node(NamedTuple):
    id: str
    kind: NodeKind
    heading: str
    text: str | None = None  # on one line; a link has none


class Edge(NamedTuple):
    tail: str
    head: str
    kind: NodeKind
    label: str = ""


def nodes(subject: Subject) -> Iterator[Node]:
    """Links are nodes too, since they have several inputs and can be undercut."""
    graph, (types, _) = subject.graph, types_in(subject.path, subject.document, subject.reading)
    for id, statement in graph.statements.items():
        main, reconstructed = id in graph.main_claims, statement.reconstructed
        marks = {"main claim": main, "reconstructed": reconstructed, "axiom": statement.axiom}
        yield Node(
            id,
            "main" if main else "reconstructed" if reconstructed else "statement",
            _marked(id, *(mark for mark in marks if marks[mark]), statement.strength),
            printable(" ".join(statement.text.split())),
        )
    for id, connector in graph.connectors.items():
        kind = types[id].label if id in types else None
        yield Node(id, "support", _marked(f"{id} supports", kind, connector.strength))
    for id, stance in graph.stances.items():
        mark = "outweighed" if stance.outweighed else None
        yield Node(id, _kind(stance), _marked(f"{id} {stance.type}", mark, stance.strength))


def edges(graph: Graph) -> Iterator[Edge]:
    for id, link in graph.links.items():
        kind = _kind(link)
        yield from (Edge(input, id, kind, label) for label, input in input_labels(link))
        yield Edge(id, link.target, kind)


def input_labels(link: Link) -> Iterator[tuple[str, str]]:
    """Each input of a link, after the label of its arrow. A stance's source needs none."""
    if isinstance(link, Connector):
        return iter(link.roles)
    return (("" if id == link.source else "joint", id) for id in link.inputs)


def _kind(link: Link) -> NodeKind:
    if isinstance(link, Connector):
        return "support"
    return "aside" if link.outweighed or link.type == "explains" else "attack"


def _marked(heading: str, *marks: str | None) -> str:
    return f"{heading} ({', '.join(filter(None, marks))})" if any(marks) else heading
