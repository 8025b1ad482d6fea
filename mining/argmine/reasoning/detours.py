"""How the arguments on a circle of support fare when they must do without one of its statements.

A connector is no reason for its conclusion if its inputs hold only thanks to that conclusion.
"""

from functools import reduce
from operator import and_
from typing import NamedTuple

from argmine.ordering import union
from argmine.reasoning.arguments import Argumentation
from argmine.reasoning.cancellation import check_cancelled
from argmine.reasoning.dung import Label

_ALL = -1  # what occurs in each one of no arguments


class _Unavoidable(NamedTuple):
    """The statements of the circle, as bits, that occur in each of a node's arguments…"""

    accepted: int  # … that is in
    standing: int  # … that is not out
    at_all: int


class Detours:
    def __init__(self, built: Argumentation) -> None:
        self._labels = built.labels
        self._circle_of: dict[str, range] = {}
        self._bit: dict[str, int] = {}
        self._unavoidable: dict[int, _Unavoidable] = {}
        for circle in built.circles:
            members = dict.fromkeys(filter(None, (built.arguments[n].conclusion for n in circle)))
            self._circle_of.update(dict.fromkeys(members, circle))
            self._bit.update((id, 1 << place) for place, id in enumerate(members))
            for index in circle:
                check_cancelled()
                self._unavoidable[index] = self._find(built, index, circle)

    def may_hold(self, index: int, statement: str) -> bool:
        """Whether a node below a statement is on the same circle."""
        return index in self._circle_of.get(statement, ())

    def label(self, index: int, without: str) -> Label | None:
        """The best label among a node's arguments that lack a statement. None if all hold it."""
        if not self.may_hold(index, without):
            return self._labels[index]
        unavoidable, bit = self._unavoidable[index], self._bit[without]
        if unavoidable.at_all & bit:
            return None
        if unavoidable.standing & bit:
            return "out"
        return "undecided" if unavoidable.accepted & bit else "in"

    def _find(self, built: Argumentation, index: int, circle: range) -> _Unavoidable:
        node = built.arguments[index]
        parts = [
            self._unavoidable[part] if part in circle else self._limited(part, 0, 0, 0)
            for part in node.parts
        ]
        columns = list(zip(*parts, strict=True)) or [(), (), ()]
        masks = (union(each) if node.needs_all else reduce(and_, each) for each in columns)
        own = self._bit.get(node.conclusion, 0)
        return self._limited(index, *(mask | own for mask in masks))

    def _limited(self, index: int, accepted: int, standing: int, at_all: int) -> _Unavoidable:
        """No argument of a node fares better than the node."""
        label = self._labels[index]
        return _Unavoidable(
            accepted if label == "in" else _ALL, _ALL if label == "out" else standing, at_all
        )
