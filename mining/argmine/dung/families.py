"""Ways of holding extensions, which all answer the same questions."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain, compress, islice
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from argmine.dung.framework import AttackGraph, Extension, Semantics
from argmine.dung.stopping import Deadline

if TYPE_CHECKING:
    from argmine.dung.clingo_program import Program


class Family(ABC):
    """The extensions of one graph under one semantics, which may be far too many to list."""

    @abstractmethod
    def __iter__(self) -> Iterator[Extension]:
        """Every extension, in the same order each time."""

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def holding(self, group: Set[int]) -> Extension | None:
        """An extension with some member of the group."""

    @abstractmethod
    def avoiding(self, group: Set[int]) -> Extension | None:
        """An extension with no member of the group."""

    @abstractmethod
    def credulous(self) -> Set[int]:
        """The arguments that are in some extension."""

    @abstractmethod
    def skeptical(self, groups: Sequence[Set[int]]) -> list[bool]:
        """For each group, whether every extension holds some member of it."""

    @cached_property
    def first(self) -> Extension | None:
        return next(iter(self), None)


# The extensions of a small graph, straight from the definitions. Sets are bit masks here.

# Up to this many arguments, trying every conflict-free set is quicker than starting clingo.
_SMALL = 10


def is_small(size: int) -> bool:
    return size <= _SMALL


def list_extensions(graph: AttackGraph, semantics: Semantics) -> list[tuple[int, ...]]:
    """Under complete, preferred, stable, semi-stable or stage semantics."""
    arguments = range(graph.size)
    attackers, targets = [0] * graph.size, [0] * graph.size
    for attacker, target in graph.attacks():
        attackers[target] |= 1 << attacker
        targets[attacker] |= 1 << target

    # Each conflict-free set, with what it attacks and what attacks it.
    sets = [(0, 0, 0)]
    for argument in arguments:
        bit, hits, hit_by = 1 << argument, targets[argument], attackers[argument]
        if not bit & hits:
            sets += [
                (members | bit, out | hits, threats | hit_by)
                for members, out, threats in sets
                if not members & (hits | hit_by)
            ]
    ranges = {
        members: members | out
        for members, out, threats in sets
        if semantics == "stage" or not threats & ~out
    }

    if semantics == "complete":
        chosen = [
            members
            for members, covered in ranges.items()
            if all(covered >> a & 1 or attackers[a] & ~covered for a in arguments)
        ]
    elif semantics == "preferred":
        chosen = sorted(_maximal(ranges))
    else:
        best = {(1 << graph.size) - 1} if semantics == "stable" else _maximal(ranges.values())
        chosen = [members for members, covered in ranges.items() if covered in best]
    return [tuple(a for a in arguments if members >> a & 1) for members in chosen]


def _maximal(sets: Iterable[int]) -> set[int]:
    kept: set[int] = set()
    for candidate in sorted(sets, reverse=True):  # a superset is the greater number
        if all(candidate & ~other for other in kept):
            kept.add(candidate)
    return kept


# The extensions of a hard graph, found by clingo.


def new_program(graph: AttackGraph, semantics: Semantics, deadline: Deadline) -> "Program":
    from argmine.dung.clingo_program import Program  # most frameworks never need clingo

    return Program(graph, semantics, deadline)


class ClingoSearch(Family):
    """Under semi-stable and stage semantics, iteration gives one extension for each range."""

    def __init__(self, graph: AttackGraph, semantics: Semantics, deadline: Deadline) -> None:
        self._graph = graph
        self._semantics = semantics
        self._deadline = deadline
        self._witnesses: list[Extension] = []

    def __iter__(self) -> Iterator[Extension]:
        return new_program(self._graph, self._semantics, self._deadline).extensions()

    def holding(self, group: Set[int]) -> Extension | None:
        for witness in self._witnesses:
            if not witness.isdisjoint(group):
                return witness
        return self._remember(self._program.holding(group))

    def avoiding(self, group: Set[int]) -> Extension | None:
        for witness in self._witnesses:
            if witness.isdisjoint(group):
                return witness
        return self._remember(self._program.avoiding(group))

    def credulous(self) -> Set[int]:
        everything = set(range(self._graph.size))
        unseen = everything.copy()
        while unseen and (witness := self.holding(unseen)):
            unseen -= witness
        return everything - unseen

    def skeptical(self, groups: Sequence[Set[int]]) -> list[bool]:
        return [self.avoiding(group) is None for group in groups]

    def _remember(self, witness: Extension | None) -> Extension | None:
        if witness is not None:
            self._witnesses.append(witness)
        return witness

    @cached_property
    def _program(self) -> "Program":
        """Shared by the questions of acceptance, so that each profits from what clingo learnt."""
        return new_program(self._graph, self._semantics, self._deadline)


# Independent parts, whose extensions combine freely and are never listed to be counted.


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


# Arguments that have the same label in every complete labelling are solved as one.
#
# That is so for two with the same attackers, and for the two ends of a path x -> y -> z in which y
# and z have no other attacker. It shrinks the long cycles that classes of arguments form to the
# mutual attacks that they stand for. Stage extensions are not complete, so it does not serve them.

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
