"""Arguments that have the same label in every complete labelling are solved as one.

That is so for two with the same attackers, and for the two ends of a path x -> y -> z in which
y and z have no other attacker. It shrinks the long cycles that classes of arguments form to the
mutual attacks that they stand for. Stage extensions are not complete, so it does not serve them.
"""

from collections.abc import Iterator, Sequence, Set
from itertools import chain

from argmine.reasoning.dung._family import Family
from argmine.reasoning.dung._framework import Extension
from argmine.reasoning.dung._graph import AttackGraph

# One merger can allow another. Rounds go on while they shrink the graph to this share of its
# size, so that all of them together take linear time.
_WORTH_ANOTHER_ROUND = 0.9


def merge_equals(graph: AttackGraph) -> tuple[AttackGraph, list[int]]:
    """The smaller graph, and for each argument the one that stands for it there."""
    merged_into = list(range(graph.size))
    while True:
        before = graph.size
        graph, step = _merge_once(graph)
        merged_into = [step[argument] for argument in merged_into]
        if graph.size > _WORTH_ANOTHER_ROUND * before:
            return graph, merged_into


def _merge_once(graph: AttackGraph) -> tuple[AttackGraph, list[int]]:
    equal_to = list(range(graph.size))

    def leader(argument: int) -> int:
        while equal_to[argument] != argument:
            equal_to[argument] = equal_to[equal_to[argument]]
            argument = equal_to[argument]
        return argument

    def attackers(argument: int) -> frozenset[int]:
        return frozenset(map(leader, graph.attackers[argument]))

    first_with: dict[frozenset[int], int] = {}
    for argument in chain.from_iterable(graph.strong_components()):
        direct = attackers(argument)
        if len(direct) == 1 and len(defenders := attackers(min(direct))) == 1:
            equal_to[argument] = min(defenders)
        if equal_to[argument] == argument:
            equal_to[argument] = leader(first_with.setdefault(direct, argument))

    leaders = list(map(leader, range(graph.size)))
    position = {argument: index for index, argument in enumerate(dict.fromkeys(leaders))}
    return AttackGraph.among(list(position), attackers), [position[each] for each in leaders]


class MergedFamily(Family):
    """The extensions of a graph, given those of the smaller one that `merge_equals` makes."""

    def __init__(self, family: Family, merged_into: Sequence[int]) -> None:
        self._family = family
        self._merged_into = merged_into
        self._members: list[list[int]] = [[] for _ in range(max(merged_into) + 1)]
        for argument, merged in enumerate(merged_into):
            self._members[merged].append(argument)

    def __iter__(self) -> Iterator[Extension]:
        return map(self._expand, self._family)

    def count(self) -> int:
        return self._family.count()

    def holding(self, group: Set[int]) -> Extension | None:
        witness = self._family.holding(self._shrink(group))
        return None if witness is None else self._expand(witness)

    def avoiding(self, group: Set[int]) -> Extension | None:
        witness = self._family.avoiding(self._shrink(group))
        return None if witness is None else self._expand(witness)

    def credulous(self) -> Set[int]:
        return self._expand(self._family.credulous())

    def skeptical(self, groups: Sequence[Set[int]]) -> list[bool]:
        return self._family.skeptical(list(map(self._shrink, groups)))

    def _shrink(self, group: Set[int]) -> set[int]:
        return {self._merged_into[argument] for argument in group}

    def _expand(self, merged: Set[int]) -> Extension:
        return frozenset(chain.from_iterable(map(self._members.__getitem__, merged)))
