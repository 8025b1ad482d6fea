"""Independent parts, whose extensions combine freely and are never listed to be counted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import compress, islice
from math import prod
from typing import NamedTuple

from argmine.reasoning.dung._deadline import Deadline
from argmine.reasoning.dung._family import Family
from argmine.reasoning.dung._framework import Extension


class Factor(NamedTuple):
    """A family that knows each of these arguments by its position."""

    members: Sequence[int]
    family: Family


class Product(Family):
    def __init__(self, fixed: Extension, parts: Iterable[Factor], deadline: Deadline) -> None:
        """Every extension holds the fixed arguments, and one extension of each part."""
        self._fixed = fixed
        # A small part with no extension spares the work on the large ones.
        self._parts = sorted(parts, key=lambda part: len(part.members))
        self._families = Counter(part.family for part in self._parts)
        self._deadline = deadline

    def __iter__(self) -> Iterator[Extension]:
        """Turn the parts like the wheels of an odometer."""
        turning: dict[int, Iterator[Extension]] = {}
        turned: dict[int, Extension] = {}
        while (extension := self._combine(turned)) is not None:
            yield extension
            self._deadline.check()
            for index, part in enumerate(self._parts):
                if index not in turning:
                    turning[index] = islice(part.family, 1, None)
                if (following := next(turning[index], None)) is not None:
                    turned[index] = following
                    break
                del turning[index]
                turned.pop(index, None)
            else:
                return

    def count(self) -> int:
        if self.first is None:
            return 0
        return prod(family.count() ** times for family, times in self._families.items())

    def holding(self, group: Set[int]) -> Extension | None:
        if not self._fixed.isdisjoint(group):
            return self.first
        for index, members in self._by_part(group):
            if (witness := self._parts[index].family.holding(members)) is not None:
                return self._combine({index: witness})
        return None

    def avoiding(self, group: Set[int]) -> Extension | None:
        if not self._fixed.isdisjoint(group):
            return None
        witnesses = {}
        for index, members in self._by_part(group):
            if (witness := self._parts[index].family.avoiding(members)) is None:
                return None
            witnesses[index] = witness
        return self._combine(witnesses)

    def credulous(self) -> Set[int]:
        if self.first is None:
            return frozenset()
        found = {family: family.credulous() for family in self._families}
        return self._fixed.union(
            part.members[a] for part in self._parts for a in found[part.family]
        )

    def skeptical(self, groups: Sequence[Set[int]]) -> list[bool]:
        """If each part could avoid its share of a group, they could all do so at once."""
        if self.first is None:
            return [True] * len(groups)
        held = [not self._fixed.isdisjoint(group) for group in groups]
        # For each family, the shares that it is asked about, and the groups that ask.
        asked: dict[Family, dict[frozenset[int], list[int]]] = defaultdict(dict)
        for number, group in enumerate(groups):
            for index, share in [] if held[number] else self._by_part(group):
                asked[self._parts[index].family].setdefault(frozenset(share), []).append(number)
        for family, shares in asked.items():
            for numbers in compress(shares.values(), family.skeptical(list(shares))):
                for number in numbers:
                    held[number] = True
        return held

    def _combine(self, chosen: Mapping[int, Extension]) -> Extension | None:
        """The whole with these extensions of some parts, and the first of each other one."""
        accepted: list[int] = []
        for index, (members, family) in enumerate(self._parts):
            extension = chosen.get(index)
            if extension is None:  # not get's default, which would solve the part needlessly
                extension = family.first
            if extension is None:
                return None
            accepted += map(members.__getitem__, extension)
        return self._fixed.union(accepted) if accepted else self._fixed

    def _by_part(self, group: Set[int]) -> list[tuple[int, set[int]]]:
        shares = defaultdict(set)
        for argument in group:
            if argument in self._places:
                index, position = self._places[argument]
                shares[index].add(position)
        return sorted(shares.items())

    @cached_property
    def _places(self) -> dict[int, tuple[int, int]]:
        return {
            member: (index, position)
            for index, part in enumerate(self._parts)
            for position, member in enumerate(part.members)
        }
