"""Where the boxes, links and arrows of one figure go. Lengths are CSS pixels."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import graphlay
from rich.cells import cell_len

from argmine.document.model import Connector, Graph, Link
from argmine.document.outline import voiced
from argmine.exporting.diagram import input_labels

Point = tuple[int, int]

_BOX_WIDTH = 164
_LINK_WIDTH = 68
_LINK_HEIGHT = 34
_MARGIN = 12
# These follow the type sizes of the style sheet.
_BOX_HEADING = 32
_LINE_HEIGHT = 16
_LINE_LENGTH = 23
_MOST_LINES = 9
_ID_LETTER = 7
_LINK_PADDING = 20
_LABEL_LETTER = 6.2
_LABEL_HEIGHT = 11
_OPTIONS = {
    "direction": "topbottom",
    "spacing": {"layer_gap": 28, "node_gap": 18, "stub": 10, "edge_label_margin": 14},
    "coords": {"branch_style": "symmetric"},
    "compaction": {"mode": "priority"},
}


class Shape(NamedTuple):
    id: str
    x: int
    y: int
    width: int
    height: int


class Arrow(NamedTuple):
    """From an input to its link, or from a link to its target."""

    source: str
    target: str
    label: str
    points: Sequence[Point] = ()
    label_at: Point | None = None


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    shapes: list[Shape]
    arrows: list[Arrow]


def draw(graph: Graph, links: Mapping[str, Link]) -> Drawing:
    """Lay out some links of a graph, with the statements at their ends."""
    arrows = [arrow for id, link in links.items() for arrow in _arrows(id, link)]
    net = graphlay.Graph()
    for id in dict.fromkeys(id for arrow in arrows for id in (arrow.target, arrow.source)):
        if statement := graph.statements.get(id):
            net.node(id, width=_BOX_WIDTH, height=_box_height(voiced(statement)))
        else:
            width = max(_LINK_WIDTH, round(_ID_LETTER * _letters(id)) + _LINK_PADDING)
            net.node(id, width=width, height=_LINK_HEIGHT)
    for arrow in arrows:
        size = {"width": _LABEL_LETTER * len(arrow.label), "height": _LABEL_HEIGHT}
        # Each edge is laid out backwards, which puts conclusions on top.
        net.edge(arrow.target, arrow.source, label_size=size if arrow.label else None)
    layout = graphlay.layout(net, options=_OPTIONS)

    def place(point: Mapping[str, float]) -> Point:
        x, y = (round(point[axis] - layout.bounds["min"][axis]) + _MARGIN for axis in "xy")
        return x, y

    def shape(id: str, node: Mapping[str, Any]) -> Shape:
        x, y = place(node["center"])
        width, height = round(node["size"]["width"]), round(node["size"]["height"])
        return Shape(id, x - width // 2, y - height // 2, width, height)

    def routed(arrow: Arrow, edge: Mapping[str, Any]) -> Arrow:
        points = [place(point) for point in reversed(edge["points"])]
        anchor = edge.get("label_anchor")
        return arrow._replace(points=points, label_at=anchor and place(anchor))

    right, bottom = place(layout.bounds["max"])
    return Drawing(
        right + _MARGIN,
        bottom + _MARGIN,
        list(map(shape, layout.ids, layout.nodes)),
        list(map(routed, arrows, layout.edges)),
    )


def _arrows(id: str, link: Link) -> Iterator[Arrow]:
    yield Arrow(id, link.target, "supports" if isinstance(link, Connector) else str(link.type))
    yield from (Arrow(input, id, label) for label, input in input_labels(link))


def _letters(text: str) -> float:
    """Its width in ordinary letters. This errs on the wide side."""
    return cell_len(text) + sum(map(str.isupper, text)) / 2


def _box_height(text: str) -> int:
    """The browser does the wrapping, so this is an estimate."""
    width = _letters(text)
    length = round(_LINE_LENGTH * len(text) / width) if width > len(text) else _LINE_LENGTH
    return _BOX_HEADING + _LINE_HEIGHT * len(textwrap.wrap(text, length, max_lines=_MOST_LINES))
