"""A Mermaid flowchart, which GitHub, GitLab and many editors draw in Markdown."""

import re

from argmine.exporting import diagram
from argmine.exporting.identifiers import identifiers
from argmine.exporting.output import Output, Subject

_EDGE_LIMIT = 500
_TEXT_LIMIT = 50_000
# Labels are read as HTML, Markdown, TeX and icon names. Mermaid also marks entities with ° and ¶
# inside, and takes "direction TB" for a command even between quotes.
_MARKUP = re.compile(r"""["#$%&*+/:;<=>@\[\\\]^_`{|}~°¶]|d(?=irection\s+(?:T[BD]|BT|RL|LR))""")


def write(subject: Subject) -> Output:
    # The prefix keeps an ID such as `end` from being a keyword.
    names = {id: f"n_{name}" for id, name in identifiers(subject.graph.entries).items()}
    nodes, edges = list(diagram.nodes(subject)), list(diagram.edges(subject.graph))
    kinds = {node.kind for node in nodes}
    lines = [
        *(f"{names[node.id]}{_shape(node)}:::{node.kind}" for node in nodes),
        *(f"{names[edge.tail]} {_arrow(edge)} {names[edge.head]}" for edge in edges),
        *(_style(kind) for kind in diagram.COLOURS if kind in kinds),
    ]
    text = "flowchart BT\n" + "".join(f"  {line}\n" for line in lines)
    too_large = len(edges) > _EDGE_LIMIT or len(text) > _TEXT_LIMIT
    notice = (
        f"Mermaid draws up to {_EDGE_LIMIT} arrows and {_TEXT_LIMIT:,} characters, and this is "
        "more. Raise its maxEdges and maxTextSize, or export to dot."
    )
    return Output({".mmd": text}, diagram.KEEPS, notices=(notice,) if too_large else ())


def _shape(node: diagram.Node) -> str:
    if node.text is None:
        return f'(["{_escaped(node.heading)}"])'
    return f'["{_escaped(node.heading)}<br>{_escaped(node.text)}"]'


def _arrow(edge: diagram.Edge) -> str:
    return ("-.->" if edge.kind == "aside" else "-->") + (edge.label and f"|{edge.label}|")


def _style(kind: diagram.NodeKind) -> str:
    fill, outline = diagram.COLOURS[kind]
    dashes = ",stroke-dasharray:4 3" if kind == "reconstructed" else ""
    return f"classDef {kind} fill:{fill},stroke:{outline},color:#1f2328{dashes}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda match: f"#{ord(match[0])};", text)
