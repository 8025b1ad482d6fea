"""A reading as a map to draw: in Graphviz's DOT language, in Mermaid and in Argdown."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from argmine.document.ids import to_data
from argmine.document.joining import as_written, instances_of
from argmine.document.model import Connector, Document, Graph, Link, Stance, Statement
from argmine.formats import losses
from argmine.formats.output import (
    Output,
    Subject,
    caption,
    documents_by_key,
    heading_of,
    identifiers,
    parts_by_key,
)
from argmine.text.words import printable, printable_line

_KEEPS = losses.MARKS.union(
    *(losses.LEVERS, losses.STANCE_TYPES, losses.STRENGTHS, losses.TYPES),
    *(losses.HEADING, losses.VOICES, losses.INSTANCES, losses.named(Document, "issues")),
)

NodeKind = Literal["statement", "reconstructed", "main", "support", "attack", "aside", "issue"]
# Fill and outline. Colour only repeats what the labels say.
_COLOURS: dict[NodeKind, tuple[str, str]] = {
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


def _groups_of(subject: Subject) -> list[Group]:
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
        marks["proposed"] = statement.unchecked
        voices = {"speaker": statement.speaker, "origin": statement.origin}
        remarks = (f"{name}: {printable_line(value)}" for name, value in voices.items() if value)
        yield Node(
            id,
            "main" if main else "reconstructed" if reconstructed else "statement",
            _marked(id, *(mark for mark in marks if marks[mark]), statement.strength, *remarks),
            printable_line(statement.text),
        )
    for id, connector in graph.connectors.items():
        kind = types[id].label if id in types else None
        yield Node(
            id, "support", _marked(f"{id} supports", kind, connector.strength, _proposed(connector))
        )
    for id, stance in graph.stances.items():
        mark = "outweighed" if stance.outweighed else None
        yield Node(
            id,
            _kind(stance),
            _marked(f"{id} {stance.type}", mark, stance.strength, _proposed(stance)),
        )
    for id, issue in graph.issues.items():
        heading = f"{id} (issue: its positions rebut each other)"
        yield Node(_issue_node(id), "issue", heading, printable_line(issue.text))


def _edges_of(graph: Graph) -> Iterator[Edge]:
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


def input_labels(link: Link) -> Iterator[tuple[str, str]]:
    """Each input of a link, after the label of its arrow. A stance's source needs none."""
    if isinstance(link, Connector):
        return iter(link.roles)
    return (("" if id == link.source else "joint", id) for id in link.inputs)


def _kind(link: Link) -> NodeKind:
    if isinstance(link, Connector):
        return "support"
    return "aside" if link.outweighed or link.type == "explains" else "attack"


def _proposed(link: Link) -> str | None:
    return "proposed" if link.unchecked else None


def _marked(heading: str, *marks: str | None) -> str:
    return f"{heading} ({', '.join(filter(None, marks))})" if any(marks) else heading


# Graphviz's DOT language.

_WIDTH = 36
# Graphviz refuses a string of over 16 kB, but joins several with +.
_LINES_A_STRING = 40


def write_dot(subject: Subject) -> Output:
    lines = [
        f"digraph {_string(printable(f'{subject.name}, reading {subject.reading}'))} {{",
        "  rankdir=BT;",
        '  node [fontname="Helvetica", fontsize=11, margin="0.15,0.08"];',
        '  edge [fontname="Helvetica", fontsize=9];',
        *(line for group in _groups_of(subject) for line in _dot_group(group)),
        *map(_dot_edge, _edges_of(subject.graph)),
        "}",
    ]
    return Output({".dot": "\n".join(lines) + "\n"}, _KEEPS)


def _dot_group(group: Group) -> Iterator[str]:
    if group.key:
        yield f"  subgraph {_string(f'cluster {group.key}')} {{"
    if group.caption:
        caption = _string(*textwrap.wrap(group.caption, 2 * _WIDTH, break_on_hyphens=False))
        # Graphviz turns the drawing upside down for rankdir=BT, and the frames' labels with it.
        place = "b" if group.key else "t"
        yield f'  label={caption}; labelloc={place}; fontname="Helvetica";'
    yield from map(_dot_node, group.nodes)
    if group.key:
        yield "  }"


def _dot_node(node: Node) -> str:
    fill, outline = _COLOURS[node.kind]
    heading = textwrap.wrap(node.heading, 2 * _WIDTH, break_on_hyphens=False)
    label = _string(*heading, *textwrap.wrap(node.text or "", _WIDTH, break_on_hyphens=False))
    style = "filled,rounded" if node.text is None else "filled"
    if node.kind == "reconstructed":
        style += ",dashed"
    return (
        f'  {_string(node.id)} [label={label}, shape=box, style="{style}", height=0.3, '
        f'fillcolor="{fill}", color="{outline}"];'
    )


def _dot_edge(edge: Edge) -> str:
    label = f', label=" {edge.label}"' if edge.label else ""
    style = ", style=dashed" if edge.kind == "aside" else ""
    colour = _COLOURS[edge.kind][1]
    return f'  {_string(edge.tail)} -> {_string(edge.head)} [color="{colour}"{label}{style}];'


def _string(*lines: str) -> str:
    # Graphviz reads HTML entities even in a plain label.
    escaped = [
        line.replace("\\", r"\\").replace('"', r"\"").replace("&", "&amp;") for line in lines
    ]
    starts = range(0, len(escaped), _LINES_A_STRING)
    return '"' + r'\n" + "'.join(r"\n".join(escaped[i : i + _LINES_A_STRING]) for i in starts) + '"'


# A Mermaid flowchart, which GitHub, GitLab and many editors draw in Markdown.

_EDGE_LIMIT = 500
_TEXT_LIMIT = 50_000
# Labels are read as HTML, Markdown, TeX and icon names. Mermaid also marks entities with ° and ¶
# inside, and takes "direction TB" for a command even between quotes.
_MERMAID_MARKUP = re.compile(
    r"""["#$%&*+/:;<=>@\[\\\]^_`{|}~°¶]|d(?=irection\s+(?:T[BD]|BT|RL|LR))"""
)


def write_mermaid(subject: Subject) -> Output:
    groups, edges = _groups_of(subject), list(_edges_of(subject.graph))
    nodes = [node for group in groups for node in group.nodes]
    # The prefix keeps an ID such as `end` from being a keyword.
    names = {id: f"n_{name}" for id, name in identifiers([node.id for node in nodes]).items()}
    kinds = {node.kind for node in nodes}
    lines = [
        *(
            line
            for number, group in enumerate(groups)
            for line in _mermaid_group(number, group, names)
        ),
        *(f"{names[edge.tail]} {_arrow(edge)} {names[edge.head]}" for edge in edges),
        *(_style(kind) for kind in _COLOURS if kind in kinds),
    ]
    text = _title(groups[0].caption) + "flowchart BT\n" + "".join(f"  {line}\n" for line in lines)
    too_large = len(edges) > _EDGE_LIMIT or len(text) > _TEXT_LIMIT
    notice = (
        f"Mermaid draws up to {_EDGE_LIMIT} arrows and {_TEXT_LIMIT:,} characters, and this is "
        "more. Raise its maxEdges and maxTextSize, or export to dot."
    )
    return Output({".mmd": text}, _KEEPS, notices=(notice,) if too_large else ())


def _title(caption: str) -> str:
    """It stands in YAML, whose escapes keep Mermaid from finding its own markup there."""
    # Mermaid removes what looks like a tag from a title, and reads no entity there.
    caption = caption.replace("<", "\N{FULLWIDTH LESS-THAN SIGN}")
    escaped = _MERMAID_MARKUP.sub(lambda match: f"\\x{ord(match[0]):02x}", caption)
    return f'---\ntitle: "{escaped}"\n---\n' if caption else ""


def _mermaid_group(number: int, group: Group, names: Mapping[str, str]) -> Iterator[str]:
    if group.key:
        yield f'subgraph d_{number}["{_escaped(group.caption)}"]'
    yield from (f"{names[node.id]}{_shape(node)}:::{node.kind}" for node in group.nodes)
    if group.key:
        yield "end"


def _shape(node: Node) -> str:
    if node.text is None:
        return f'(["{_escaped(node.heading)}"])'
    return f'["{_escaped(node.heading)}<br>{_escaped(node.text)}"]'


def _arrow(edge: Edge) -> str:
    return ("-.->" if edge.kind == "aside" else "-->") + (edge.label and f"|{edge.label}|")


def _style(kind: NodeKind) -> str:
    fill, outline = _COLOURS[kind]
    dashes = ",stroke-dasharray:4 3" if kind == "reconstructed" else ""
    return f"classDef {kind} fill:{fill},stroke:{outline},color:#1f2328{dashes}"


def _escaped(text: str) -> str:
    return _MERMAID_MARKUP.sub(lambda match: f"#{ord(match[0])};", text)


# Argdown: the statements first, then an argument for each connector, then the stances.

# A dot or a colon inside a word may open a shorthand, such as .A. or :love:.
_ARGDOWN_MARKUP = re.compile(r"[\\\[\]<>{}*_#@/]|[.:](?=\S)")
_SHOWN = {"text", "conclusion", "premise", "lever_statement", "joint_with", "source"}


def write_argdown(subject: Subject) -> Output:
    graph = subject.graph
    undercut = {stance.target for stance in graph.stances.values()}
    blocks = [
        "\n".join(["===", *_front_matter(subject), "==="]),
        *(block for id in graph.statements for block in _statement(graph, id)),
        *(_argument(subject, id) for id in graph.connectors),
        *("\n".join(_stance(graph, id, id in undercut)) for id in graph.stances),
    ]
    if not graph.statements:  # Argdown cannot parse a file with nothing in it
        blocks.append("# No statements")
    files = {".argdown": "\n\n".join(blocks) + "\n", **dict(subject.text_files.values())}
    return Output(files, losses.DATA)


def _front_matter(subject: Subject) -> Iterator[str]:
    name, heading = f"{subject.name}, reading {subject.reading}", heading_of(subject.document)
    documents = documents_by_key(subject.document)
    fields = {
        **heading,
        "subTitle" if "title" in heading else "title": name,
        "labels": subject.document.labels,
        "documents": {key: heading_of(each) for key, each in documents.items() if key},
        "text_files": list(dict.fromkeys(file.name for file in subject.text_files.values())),
        "issues": {
            id: _fields(issue) | {"text": issue.text} for id, issue in subject.graph.issues.items()
        },
        "judgements": {id: _fields(each) for id, each in subject.graph.judgements.items()},
    }
    return (f"{key}: {_json(value)}" for key, value in fields.items() if value)


def _statement(graph: Graph, id: str) -> Iterator[str]:
    """Statements of one title are equivalent in Argdown, so an instance has that of its claim."""
    statement = graph.all_statements[id]
    data = _fields(statement) | ({"main_claim": True} if id in graph.main_claims else {})
    instances = instances_of(graph, id) if statement.instances else {}
    if instances:
        data["instances"] = {name: _fields(each) for name, each in instances.items()}
    yield _definition(id, statement) + _data(data)
    yield from (f"// {name}\n{_definition(id, each)}" for name, each in instances.items())


def _definition(title: str, statement: Statement) -> str:
    text = _ARGDOWN_MARKUP.sub(r"\\\g<0>", printable(" ".join(statement.text.split())))
    return f"[{title}]: {text}" if text else f"[{title}]"


def _argument(subject: Subject, id: str) -> str:
    connector = subject.graph.connectors[id]
    premises = (f"({number}) [{input}]\n" for number, input in enumerate(connector.inputs, 1))
    # Data on a premise would be merged into the statement, whose role differs from use to use.
    lever = {"lever": connector.lever_statement} if connector.lever_statement else {}
    type = {"argument_type": subject.type_codes[id]} if id in subject.types else {}
    return (
        f"<{id}>{_data(lever | type | _fields(connector))}\n\n{''.join(premises)}"
        f"----\n({len(connector.inputs) + 1}) [{connector.conclusion}]"
    )


def _stance(graph: Graph, id: str, undercut: bool) -> Iterator[str]:
    """A plain attack is one arrow. Any other stance is an argument, which can hold data."""
    stance = graph.stances[id]
    on_statement = stance.target in graph.statements
    attack = f"  -> [{stance.target}]" if on_statement else f"  _> <{stance.target}>"
    plain = Stance("rebuts" if on_statement else "undercuts", stance.source, stance.target)
    if stance == plain and not undercut:
        yield from (f"// {id}", f"[{stance.source}]", attack)
        return
    mark = " (outweighed)" if stance.outweighed else ""
    yield f"<{id}>: {stance.type}{mark}{_data(_fields(stance))}"
    yield from (f"  <+ [{input}]" for input in stance.inputs)
    if stance.type != "explains":
        yield attack


def _fields(entry: Any) -> dict[str, Any]:
    """What Argdown has no syntax for."""
    return {k: v for k, v in to_data(entry).items() if k not in _SHOWN and k not in entry.extra}


def _data(fields: dict[str, Any]) -> str:
    return f" {_json(fields)}" if fields else ""


def _json(value: Any) -> str:
    """JSON, which is YAML too. Argdown finds the end of data by its braces, even in a string."""
    text = json.dumps(value, ensure_ascii=False)
    return re.sub(r'"(?:[^"\\]|\\.)*"', lambda string: "".join(map(_safe, string[0])), text)


def _safe(char: str) -> str:
    unsafe = char in "{}=" or not (char.isprintable() or char > "\uffff")
    return f"\\u{ord(char):04x}" if unsafe else char
