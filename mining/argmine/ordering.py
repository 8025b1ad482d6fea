"""Putting what is needed before what needs it, without recursion.

Proofs record nodes in the order found here, so it must not depend on a library's version.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def needs_first(
    roots: Iterable[Node], needs: Callable[[Node], Iterable[Node]], seen: set[Node] | None = None
) -> Iterator[Node]:
    """All that the roots lead to, in depth-first postorder. It skips and extends `seen`."""
    seen = set() if seen is None else seen
    for root in roots:
        if root in seen:
            continue
        seen.add(root)
        path = [(root, iter(needs(root)))]
        while path:
            for node in path[-1][1]:
                if node not in seen:
                    seen.add(node)
                    path.append((node, iter(needs(node))))
                    break
            else:
                yield path.pop()[0]


def strong_components(
    roots: Iterable[Node], needs: Callable[[Node], Iterable[Node]]
) -> Iterator[list[Node]]:
    """The groups of nodes that need one another, each after those that it needs (Tarjan).

    Within a group, the nodes are in depth-first postorder.
    """
    low: dict[Node, float] = {}  # the earliest unfinished node that each is known to reach
    waiting: list[Node] = []
    for root in roots:
        if root in low:
            continue
        low[root] = len(low)
        path = [(root, 0, iter(needs(root)))]
        while path:
            node, start, pending = path[-1]
            for other in pending:
                if other not in low:
                    low[other] = len(low)
                    path.append((other, len(waiting), iter(needs(other))))
                    break
            else:
                path.pop()
                waiting.append(node)
                reached = min(map(low.__getitem__, needs(node)), default=math.inf)
                if reached < low[node]:
                    low[node] = reached
                else:
                    group = waiting[start:]
                    del waiting[start:]
                    low.update(dict.fromkeys(group, math.inf))
                    yield group


def gathered(needs: Mapping[Node, Sequence[Node]], own: Mapping[Node, int]) -> dict[Node, int]:
    """For each node, the union of the bit masks of itself and of all that it leads to."""
    masks: dict[Node, int] = {}
    for component in strong_components(needs, needs.__getitem__):
        below = union(masks.get(other, 0) for node in component for other in needs[node])
        masks.update(dict.fromkeys(component, below | union(own.get(n, 0) for n in component)))
    return masks


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def bits(mask: int) -> Iterator[int]:
    """The places of the bits that are set, lowest first."""
    digits = f"{mask:b}"[::-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)
