"""A reading as boxes and arrows, for the formats that draw it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from argmine.document.model import Connector, Document, Graph, Link
from argmine.exporting import losses
from argmine.exporting.documents import as_written, caption, documents_by_key, parts_by_key
from argmine.exporting.output import Subject
from argmine.text.display import printable

KEEPS = losses.MARKS.union(
    *(losses.LEVERS, losses.STANCE_TYPES, losses.STRENGTHS, losses.TYPES),
    *(losses.HEADING, losses.VOICES, losses.INSTANCES, losses.named(Document, "issues")),
)

NodeKind = Literal["statement", "reconstructed", "main", "support", "attack", "aside", "issue"]
# Fill and outline. Colour only repeats what the labels say.
COLOURS: dict[NodeKind, tuple[str, str]] = {
    "statement": ("#f6f8fa", "#57606a"),
    "reconstructed": ("#ffffff", "#57606a"),
    "main": ("#fff3c4", "#7d5a00"),
    "support": ("#dff3e4", "#1a7f37"),
    "attack": ("#ffe3e0", "#c62828"),
    "aside": ("#eeeeee", "#6e7781"),
    "issue": ("#e7e0ff", "#5e35b1"),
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


class Group(NamedTuple):
    """The nodes of one document. Those of the file itself have no key, and no frame."""

    key: str
    caption: str
    nodes: list[Node]


def groups(subject: Subject) -> list[Group]:
    parts = parts_by_key(subject.graph)
    return [
        Group(key, caption(each, key), list(_nodes(subject, parts[key])))
        for key, each in documents_by_key(subject.document).items()
    ]


def _nodes(subject: Subject, graph: Graph) -> Iterator[Node]:
    """Links are nodes too, since they have several inputs and can be undercut."""
    types, main_claims = subject.types, as_written(subject.graph).main_claims
    for id, statement in graph.statements.items():
        main, reconstructed = id in main_claims, statement.reconstructed
        marks = {"main claim": main, "reconstructed": reconstructed, "axiom": statement.axiom}
        voices = {"speaker": statement.speaker, "origin": statement.origin}
        remarks = (f"{name}: {_one_line(value)}" for name, value in voices.items() if value)
        yield Node(
            id,
            "main" if main else "reconstructed" if reconstructed else "statement",
            _marked(id, *(mark for mark in marks if marks[mark]), statement.strength, *remarks),
            _one_line(statement.text),
        )
    for id, connector in graph.connectors.items():
        kind = types[id].label if id in types else None
        yield Node(id, "support", _marked(f"{id} supports", kind, connector.strength))
    for id, stance in graph.stances.items():
        mark = "outweighed" if stance.outweighed else None
        yield Node(id, _kind(stance), _marked(f"{id} {stance.type}", mark, stance.strength))
    for id, issue in graph.issues.items():
        heading = f"{id} (issue: its positions rebut each other)"
        yield Node(_issue_node(id), "issue", heading, _one_line(issue.text))


def edges(graph: Graph) -> Iterator[Edge]:
    written = as_written(graph)
    for id, link in written.links.items():
        kind = _kind(link)
        yield from (Edge(input, id, kind, label) for label, input in input_labels(link))
        yield Edge(id, link.target, kind)
    for id, statement in written.statements.items():
        yield from (Edge(each, id, "aside", "same claim") for each in statement.instances)
    for id, issue in written.issues.items():
        yield from (Edge(each, _issue_node(id), "issue", "position") for each in issue.positions)


def _issue_node(id: str) -> str:
    """An issue may have the ID of an entry, but no ID has a space."""
    return f"{id} issue"


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))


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
