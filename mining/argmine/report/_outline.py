"""The outline for a reader, in which a link shares the row of its first statement."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from argmine.document.model import Graph
from argmine.document.outline import ROLE_LETTERS, outline
from argmine.document.traversal import bearing_on

_ROLES = {letter: role for role, letter in ROLE_LETTERS.items()}
_ROWS_AT_FIRST = 40


@dataclass(frozen=True)
class Row:
    id: str  # of a statement or a line of argument
    depth: int
    link: str  # the one that the statement is an input of
    role: str
    repeat: bool  # whether what bears on it stands further up
    below: int = 0  # the number of rows that fold into it
    folded: bool = False


def outline_rows(graph: Graph) -> list[Row]:
    """As many levels are unfolded as fit on a screen or two."""
    rows = list(_rows(graph))
    ends, unclosed = [len(rows)] * len(rows), list[int]()
    for index, row in enumerate(rows):
        while unclosed and rows[unclosed[-1]].depth >= row.depth:
            ends[unclosed.pop()] = index
        unclosed.append(index)
    sizes = Counter(row.depth for row in rows)
    totals = accumulate(sizes[depth] for depth in range(len(sizes)))
    levels = sum(total <= _ROWS_AT_FIRST for total in totals)
    return [
        replace(row, below=end - index - 1, folded=row.depth >= levels - 1)
        for index, (row, end) in enumerate(zip(rows, ends, strict=True))
    ]


def _rows(graph: Graph) -> Iterator[Row]:
    """Statements that are in no argument are left out."""
    links, bearing = graph.links, bearing_on(graph)
    depths = [0]  # by depth in the whole outline, the depth here
    for row in outline(graph):
        depth, is_link = depths[row.depth], row.id in links
        depths[row.depth + 1 :] = [depth if is_link else depth + 1]
        if not is_link and (row.depth or row.id in bearing):
            repeat = row.repeat and row.id in bearing
            yield Row(row.id, depth, row.parent, _ROLES.get(row.role, ""), repeat)
