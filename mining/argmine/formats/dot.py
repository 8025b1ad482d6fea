"""Graphviz's DOT language."""

import textwrap
from collections.abc import Iterator

from argmine.exporting import diagram
from argmine.exporting.output import Output, Subject
from argmine.text.display import printable

_WIDTH = 36
# Graphviz refuses a string of over 16 kB, but joins several with +.
_LINES_A_STRING = 40


def write(subject: Subject) -> Output:
    lines = [
        f"digraph {_string(printable(f'{subject.name}, reading {subject.reading}'))} {{",
        "  rankdir=BT;",
        '  node [fontname="Helvetica", fontsize=11, margin="0.15,0.08"];',
        '  edge [fontname="Helvetica", fontsize=9];',
        *(line for group in diagram.groups(subject) for line in _group(group)),
        *map(_edge, diagram.edges(subject.graph)),
        "}",
    ]
    return Output({".dot": "\n".join(lines) + "\n"}, diagram.KEEPS)


def _group(group: diagram.Group) -> Iterator[str]:
    if group.key:
        yield f"  subgraph {_string(f'cluster {group.key}')} {{"
    if group.caption:
        caption = _string(*textwrap.wrap(group.caption, 2 * _WIDTH, break_on_hyphens=False))
        # Graphviz turns the drawing upside down for rankdir=BT, and the frames' labels with it.
        place = "b" if group.key else "t"
        yield f'  label={caption}; labelloc={place}; fontname="Helvetica";'
    yield from map(_node, group.nodes)
    if group.key:
        yield "  }"


def _node(node: diagram.Node) -> str:
    fill, outline = diagram.COLOURS[node.kind]
    heading = textwrap.wrap(node.heading, 2 * _WIDTH, break_on_hyphens=False)
    label = _string(*heading, *textwrap.wrap(node.text or "", _WIDTH, break_on_hyphens=False))
    style = "filled,rounded" if node.text is None else "filled"
    if node.kind == "reconstructed":
        style += ",dashed"
    return (
        f'  {_string(node.id)} [label={label}, shape=box, style="{style}", height=0.3, '
        f'fillcolor="{fill}", color="{outline}"];'
    )


def _edge(edge: diagram.Edge) -> str:
    label = f', label=" {edge.label}"' if edge.label else ""
    style = ", style=dashed" if edge.kind == "aside" else ""
    colour = diagram.COLOURS[edge.kind][1]
    return f'  {_string(edge.tail)} -> {_string(edge.head)} [color="{colour}"{label}{style}];'


def _string(*lines: str) -> str:
    # Graphviz reads HTML entities even in a plain label.
    escaped = [
        line.replace("\\", r"\\").replace('"', r"\"").replace("&", "&amp;") for line in lines
    ]
    starts = range(0, len(escaped), _LINES_A_STRING)
    return '"' + r'\n" + "'.join(r"\n".join(escaped[i : i + _LINES_A_STRING]) for i in starts) + '"'
