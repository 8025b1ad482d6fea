"""A Mermaid flowchart, which GitHub, GitLab and many editors draw in Markdown."""

import re
from collections.abc import Iterator, Mapping

from argmine.exporting import diagram
from argmine.exporting.identifiers import identifiers
from argmine.exporting.output import Output, Subject

_EDGE_LIMIT = 500
_TEXT_LIMIT = 50_000
# Labels are read as HTML, Markdown, TeX and icon names. Mermaid also marks entities with ° and ¶
# inside, and takes "direction TB" for a command even between quotes.
_MARKUP = re.compile(r"""["#$%&*+/:;<=>@\[\\\]^_`{|}~°¶]|d(?=irection\s+(?:T[BD]|BT|RL|LR))""")


def write(subject: Subject) -> Output:
    groups, edges = diagram.groups(subject), list(diagram.edges(subject.graph))
    nodes = [node for group in groups for node in group.nodes]
    # The prefix keeps an ID such as `end` from being a keyword.
    names = {id: f"n_{name}" for id, name in identifiers([node.id for node in nodes]).items()}
    kinds = {node.kind for node in nodes}
    lines = [
        *(line for number, group in enumerate(groups) for line in _group(number, group, names)),
        *(f"{names[edge.tail]} {_arrow(edge)} {names[edge.head]}" for edge in edges),
        *(_style(kind) for kind in diagram.COLOURS if kind in kinds),
    ]
    text = _title(groups[0].caption) + "flowchart BT\n" + "".join(f"  {line}\n" for line in lines)
    too_large = len(edges) > _EDGE_LIMIT or len(text) > _TEXT_LIMIT
    notice = (
        f"Mermaid draws up to {_EDGE_LIMIT} arrows and {_TEXT_LIMIT:,} characters, and this is "
        "more. Raise its maxEdges and maxTextSize, or export to dot."
    )
    return Output({".mmd": text}, diagram.KEEPS, notices=(notice,) if too_large else ())


def _title(caption: str) -> str:
    """It stands in YAML, whose escapes keep Mermaid from finding its own markup there."""
    # Mermaid removes what looks like a tag from a title, and reads no entity there.
    caption = caption.replace("<", "\N{FULLWIDTH LESS-THAN SIGN}")
    escaped = _MARKUP.sub(lambda match: f"\\x{ord(match[0]):02x}", caption)
    return f'---\ntitle: "{escaped}"\n---\n' if caption else ""


def _group(number: int, group: diagram.Group, names: Mapping[str, str]) -> Iterator[str]:
    if group.key:
        yield f'subgraph d_{number}["{_escaped(group.caption)}"]'
    yield from (f"{names[node.id]}{_shape(node)}:::{node.kind}" for node in group.nodes)
    if group.key:
        yield "end"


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
