"""Cutting an argument map into figures: one for each line of argument, and none over a page."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from argmine.document.model import Graph, Link
from argmine.document.outline import outline
from argmine.document.traversal import bearing_on

# A figure's limits: its layers, and the width of one and of all of them, counted in links.
_LAYERS = 8
_WIDTH = 15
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
