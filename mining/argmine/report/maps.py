"""The maps of a reading: cutting it into figures, numbering them, and laying each out."""

import math
import textwrap
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import graphlay
from rich.cells import cell_len

from argmine.document.model import Connector, Graph, Link
from argmine.document.outline import outline, voiced
from argmine.document.traversal import bearing_on
from argmine.formats.diagrams import input_labels


@dataclass(frozen=True)
class Map:
    number: int
    head: str  # a statement, or one of some stances that undercut one another in a circle
    line: str
    links: dict[str, Link]

    @cached_property
    def _top_links(self) -> list[Link]:
        return [link for link in self.links.values() if link.target == self.head]

    @property
    def top_inputs(self) -> list[str]:
        """The first input of each link on its head."""
        return [link.inputs[0] for link in self._top_links]

    @property
    def subject(self) -> str:
        """The words before its head in a caption, such as "Reasons for and objections to"."""
        found = set(map(_relation, self._top_links))
        return " and ".join(sorted(found, reverse=True)).capitalize()


class Maps:
    def __init__(self, graph: Graph) -> None:
        links = graph.links
        self.all = [
            Map(number, each.head, each.line, {id: links[id] for id in each.layers})
            for number, each in enumerate(figures(graph), 1)
        ]
        self._bearing_on: dict[str, list[int]] = defaultdict(list)
        self._first_use: dict[str, int] = {}
        for each in self.all:
            for target in {link.target for link in each.links.values()}:
                self._bearing_on[target].append(each.number)
            for id in {id for link in each.links.values() for id in link.inputs} - {each.head}:
                self._first_use.setdefault(id, each.number)

    def continued_in(self, id: str, map: Map) -> int | None:
        """The next map that shows more of what bears on a statement of this one."""
        numbers = self._bearing_on.get(id, [])
        later = bisect_right(numbers, map.number)
        if later and numbers[later - 1] == map.number:
            return numbers[later] if later < len(numbers) else None
        return numbers[0] if numbers else None

    def continued_from(self, map: Map) -> list[int]:
        """The map in which its head bears on something, and the last one about the same head."""
        numbers = self._bearing_on[map.head]
        earlier = bisect_left(numbers, map.number)
        found = self._first_use.get(map.head), numbers[earlier - 1] if earlier else None
        return list(dict.fromkeys(filter(None, found)))

    def part(self, map: Map) -> str:
        """Its place among several maps about the same head."""
        numbers = self._bearing_on[map.head]
        place = bisect_right(numbers, map.number)
        return f"part {place:,} of {len(numbers):,}" if len(numbers) > 1 else ""


def _relation(link: Link) -> str:
    if isinstance(link, Connector):
        return "reasons for"
    return "explanations of" if link.type == "explains" else "objections to"


# Cutting an argument map into figures: one for each line of argument, and none over a page.

# A figure's limits: its layers, and the width of one and of all of them, counted in links.
_LAYERS = 8
_WIDTH = 12
_AREA = 56
_BOX = 3


@dataclass(frozen=True)
class Figure:
    head: str
    line: str
    layers: Mapping[str, int]  # of its links, counted down from the head
    widths: Counter[int]  # of its layers

    def plus(self, other: "Figure", layer: int = 0) -> "Figure | None":
        """With another figure hung in at a layer, if there is room."""
        widths = self.widths + Counter({layer + at: width for at, width in other.widths.items()})
        if max(widths) >= _LAYERS or max(widths.values()) > _WIDTH or widths.total() > _AREA:
            return None
        layers = {id: layer + at for id, at in other.layers.items()}
        return replace(self, layers={**self.layers, **layers}, widths=widths)


def figures(graph: Graph) -> list[Figure]:
    """The figures, main claims first. Every link is in exactly one."""
    bearing, links = bearing_on(graph), graph.links
    line_of = {
        member: id for id, line in reversed([*graph.lines.items()]) for member in line.members
    }
    # Stances that undercut one another in a circle hang below no statement.
    heads = [
        row.id
        for row in outline(replace(graph, lines={}))
        if not row.repeat and (row.id in graph.statements or not row.depth)
    ]
    below: dict[str, list[Figure]] = defaultdict(list)
    for head in reversed(heads):
        by_line: dict[str, list[Figure]] = defaultdict(list)
        for id in [head] if head in links else bearing.get(head, ()):
            figure = Figure(head, line_of.get(id, ""), *_with_undercuts(links, bearing, id))
            row = by_line[figure.line]
            if row and (both := row[-1].plus(figure)):
                row[-1] = both
            else:
                row.append(figure)
        below[head] = [_taking_in(links, each, below) for row in by_line.values() for each in row]
    return [figure for head in heads for figure in below[head]]


def _with_undercuts(
    links: Mapping[str, Link], bearing: Mapping[str, Sequence[str]], id: str
) -> tuple[dict[str, int], Counter[int]]:
    """The layers and widths of a link and all that undercuts it. These are never drawn apart."""
    layers: dict[str, int] = {}
    widths: Counter[int] = Counter()
    pending = [(id, 1)]
    while pending:
        id, layer = pending.pop()
        if id not in layers:
            layers[id] = layer
            widths.update({layer: 1, layer + 1: _BOX * len(links[id].inputs)})
            pending += [(stance, layer + 1) for stance in reversed(bearing.get(id, ()))]
    return layers, widths


def _taking_in(
    links: Mapping[str, Link], figure: Figure, below: Mapping[str, list[Figure]]
) -> Figure:
    """Move the figures of its inputs into a figure, smallest first, while there is room."""
    inputs = {id: layer + 1 for link, layer in figure.layers.items() for id in links[link].inputs}
    others = [each for id in inputs for each in below[id] if each.line in ("", figure.line)]
    for other in sorted(others, key=lambda each: len(each.layers)):
        if both := figure.plus(other, inputs[other.head]):
            figure = both
            below[other.head].remove(other)
    return figure


# Where the boxes, links and arrows of one figure go. Lengths are CSS pixels.

Point = tuple[int, int]
_Box = tuple[int, int, int, int]  # as in a `Shape`
_Route = tuple[Sequence[Point], Point | None]  # as in an `Arrow`

_BOX_WIDTH = 164
_LINK_WIDTH = 68
_LINK_HEIGHT = 34
_MARGIN = 12
# These follow the type sizes of the style sheet.
_BOX_HEADING = 32
_LINE_HEIGHT = 16
_LINE_LENGTH = 23
_MOST_LINES = 9
_ID_BESIDE_STATUS = 8  # letters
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
    points: Sequence[Point]
    label_at: Point | None


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    shapes: list[Shape]
    arrows: list[Arrow]


def draw(graph: Graph, links: Mapping[str, Link]) -> Drawing:
    """Lay out some links of a graph, with the statements at their ends."""
    ends = [each for id, link in links.items() for each in _arrows(id, link)]
    ids = dict.fromkeys(id for source, target, _ in ends for id in (target, source))
    number = {id: place for place, id in enumerate(ids)}
    (width, height), boxes, routes = _laid_out(
        tuple(_size(graph, id) for id in ids),
        tuple((number[source], number[target], len(label)) for source, target, label in ends),
    )
    shapes = [Shape(id, *box) for id, box in zip(ids, boxes, strict=True)]
    arrows = [Arrow(*each, *route) for each, route in zip(ends, routes, strict=True)]
    return Drawing(width, height, shapes, arrows)


def _size(graph: Graph, id: str) -> tuple[int, int]:
    if statement := graph.statements.get(id):
        return _BOX_WIDTH, _box_height(id, voiced(statement))
    return max(_LINK_WIDTH, round(_ID_LETTER * _letters(id)) + _LINK_PADDING), _LINK_HEIGHT


@lru_cache(1024)
def _laid_out(
    sizes: Sequence[tuple[int, int]], arrows: Sequence[tuple[int, int, int]]
) -> tuple[Point, list[_Box], list[_Route]]:
    """An arrow is the numbers of its ends and the length of its label.

    No ID or text gets here, so figures of one form share a layout, within a reading and across.
    """
    net = graphlay.Graph()
    for number, (width, height) in enumerate(sizes):
        net.node(width=width, height=height, label=f"{number:06}")  # ties go by the label
    for source, target, letters in arrows:
        size = {"width": _LABEL_LETTER * letters, "height": _LABEL_HEIGHT}
        # Each edge is laid out backwards, which puts conclusions on top.
        net.edge(target, source, label_size=size if letters else None)
    layout = graphlay.layout(net, options=_OPTIONS)
    left, top = layout.bounds["min"]["x"], layout.bounds["min"]["y"]

    def place(point: Mapping[str, float]) -> Point:
        return round(point["x"] - left) + _MARGIN, round(point["y"] - top) + _MARGIN

    def box(node: Mapping[str, Any]) -> _Box:
        x, y = place(node["center"])
        width, height = round(node["size"]["width"]), round(node["size"]["height"])
        return x - width // 2, y - height // 2, width, height

    def route(edge: Mapping[str, Any]) -> _Route:
        anchor = edge.get("label_anchor")
        return list(map(place, reversed(edge["points"]))), anchor and place(anchor)

    right, bottom = place(layout.bounds["max"])
    corner = right + _MARGIN, bottom + _MARGIN
    return corner, list(map(box, layout.nodes)), list(map(route, layout.edges))


def _arrows(id: str, link: Link) -> Iterator[tuple[str, str, str]]:
    """The source, the target and the label of each."""
    yield id, link.target, "supports" if isinstance(link, Connector) else str(link.type)
    yield from ((input, id, label) for label, input in input_labels(link))


def _letters(text: str) -> float:
    """Its width in ordinary letters. This errs on the wide side."""
    return cell_len(text) + sum(map(str.isupper, text)) / 2


@lru_cache(8192)
def _box_height(id: str, text: str) -> int:
    """The browser does the wrapping, so this is an estimate."""
    width = _letters(text)
    length = round(_LINE_LENGTH * len(text) / width) if width > len(text) else _LINE_LENGTH
    lines = len(textwrap.wrap(text, length, max_lines=_MOST_LINES))
    if _letters(id) > _ID_BESIDE_STATUS:
        lines += math.ceil(_letters(f"★ {id}") / _LINE_LENGTH)
    return _BOX_HEADING + _LINE_HEIGHT * lines


# On paper, the maps that share a page are scaled to fill it.

_PAGE_HEIGHT = 985  # of A4, within its margins
_HEADING_HEIGHT = 110  # with the legend, on the first page
_CAPTION_HEIGHT = 72
# At the least scale, the wording in a box has 7 pt.
_LEAST_SCALE = 0.76
_GREATEST_SCALE = 1.25


def printed_scales(drawings: Sequence[Drawing]) -> Iterator[float]:
    def filling(heights: Sequence[int], number: int) -> float:
        room = _PAGE_HEIGHT - (0 if number else _HEADING_HEIGHT)
        return (room - _CAPTION_HEIGHT * len(heights)) / sum(heights)

    pages: list[list[int]] = []
    for drawing in drawings:
        if not pages or filling([*pages[-1], drawing.height], len(pages) - 1) < _LEAST_SCALE:
            pages.append([])
        pages[-1].append(drawing.height)
    for number, page in enumerate(pages):
        # The last page need not be full.
        most = _LEAST_SCALE if page is pages[-1] else _GREATEST_SCALE
        yield from [min(filling(page, number), most)] * len(page)
