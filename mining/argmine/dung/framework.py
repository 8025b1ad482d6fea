"""A framework, its grounded labelling, and how it comes apart."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from argmine.ordering import strong_components

Semantics = Literal["grounded", "complete", "preferred", "stable", "semi-stable", "stage", "ideal"]
SEMANTICS: tuple[Semantics, ...] = get_args(Semantics)
Label = Literal["in", "out", "undecided"]
Attack = tuple[int, int]
Extension = frozenset[int]


@dataclass(frozen=True)
class Framework:
    """Arguments, known by their index in `names`, and attacks as (attacker, target)."""

    names: tuple[str, ...]
    attacks: tuple[Attack, ...]


def grounded_labelling(framework: Framework) -> tuple[Label, ...]:
    """The label of each argument, in time linear in the size of the framework."""
    return tuple(grounded_labels(len(framework.names), framework.attacks))


def grounded_labels(size: int, attacks: Sequence[Attack]) -> list[Label]:
    # Each argument's attacks form a linked list in two flat ones. A list per argument
    # takes twice the time, most of it in the garbage collector.
    last = [-1] * size
    previous = []
    standing = [0] * size  # attackers that are not out
    for index, (attacker, target) in enumerate(attacks):
        previous.append(last[attacker])
        last[attacker] = index
        standing[target] += 1

    labels: list[Label] = ["undecided"] * size
    accepted = [argument for argument, attackers in enumerate(standing) if not attackers]
    while accepted:
        argument = accepted.pop()
        labels[argument] = "in"
        attack = last[argument]
        while attack >= 0:
            defeated = attacks[attack][1]
            attack = previous[attack]
            if labels[defeated] == "out":
                continue
            labels[defeated] = "out"
            fallen = last[defeated]
            while fallen >= 0:
                defended = attacks[fallen][1]
                fallen = previous[fallen]
                standing[defended] -= 1
                if not standing[defended]:
                    accepted.append(defended)
    return labels


# Frameworks without names, and how they come apart.


@dataclass(frozen=True, slots=True)
class AttackGraph:
    """The attackers of each argument. Parts of one shape are equal, and so are solved once."""

    attackers: tuple[tuple[int, ...], ...]

    @classmethod
    def among(
        cls, members: Sequence[int], attackers: Callable[[int], Iterable[int]]
    ) -> "AttackGraph":
        """Each member is known by its position, and has only members as its attackers."""
        position = {member: index for index, member in enumerate(members)}.__getitem__
        return cls(tuple([tuple(sorted(map(position, attackers(each)))) for each in members]))

    @property
    def size(self) -> int:
        return len(self.attackers)

    def attacks(self) -> list[Attack]:
        return [(a, target) for target, attackers in enumerate(self.attackers) for a in attackers]

    def targets(self) -> list[list[int]]:
        targets: list[list[int]] = [[] for _ in self.attackers]
        for target, attackers in enumerate(self.attackers):
            for attacker in attackers:
                targets[attacker].append(target)
        return targets

    def strong_components(self) -> Iterator[list[int]]:
        """Each comes after those that attack it."""
        return strong_components(range(self.size), self.attackers.__getitem__)


def components(attacks: Iterable[Attack]) -> Iterator[tuple[list[int], AttackGraph]]:
    """The members and the graph of each connected component that the attacks form."""
    targets, attackers = defaultdict(list), defaultdict(set)
    for attacker, target in attacks:
        targets[attacker].append(target)
        attackers[target].add(attacker)
    seen = set()
    for start in sorted(targets):
        if start in seen:
            continue
        seen.add(start)
        members = [start]
        for member in members:
            fresh = attackers[member].union(targets[member]) - seen
            seen |= fresh
            members += fresh
        members.sort()
        yield members, AttackGraph.among(members, attackers.__getitem__)


def preferred_are_stable(graph: AttackGraph) -> bool:
    """Whether the graph's shape ensures it. False says nothing.

    A preferred extension leaves nothing undecided if every subgraph has a non-empty admissible
    set. That is so if each strongly connected component has no cycle of odd length (Dung 1995),
    or no cycle of one-way attacks, for then some argument answers all of its attackers itself.
    """
    attacks = set(graph.attacks())
    one_way = [
        [a for a in attackers if a == target or (target, a) not in attacks]
        for target, attackers in enumerate(graph.attackers)
    ]
    on_one_way_cycles = {
        cycle[0]
        for cycle in strong_components(range(graph.size), one_way.__getitem__)
        if len(cycle) > 1 or cycle[0] in one_way[cycle[0]]
    }
    return all(
        on_one_way_cycles.isdisjoint(component) or not _has_odd_cycle(graph, component)
        for component in graph.strong_components()
    )


def _has_odd_cycle(graph: AttackGraph, component: list[int]) -> bool:
    """A strongly connected component has none just when two colours can alternate in it."""
    inside, colours, queue = set(component), {component[0]: False}, component[:1]
    for argument in queue:
        for attacker in inside.intersection(graph.attackers[argument]):
            if attacker not in colours:
                colours[attacker] = not colours[argument]
                queue.append(attacker)
            elif colours[attacker] == colours[argument]:
                return True
    return False


def settling_order(graph: AttackGraph) -> list[int]:
    """The arguments by strongly connected component, each after those that attack it.

    Each branch is finished before the next begins, the deepest first, so that few
    arguments at a time have some of their attackers behind them and some still ahead.
    """
    depth = [0] * graph.size
    for component in graph.strong_components():
        upstream = (depth[a] for member in component for a in graph.attackers[member])
        level = 1 + max(upstream, default=0)
        for member in component:
            depth[member] = level

    def deepest_first(arguments: Iterable[int]) -> list[int]:
        return sorted(arguments, key=depth.__getitem__, reverse=True)

    attackers = list(map(deepest_first, graph.attackers))
    ordered = strong_components(deepest_first(range(graph.size)), attackers.__getitem__)
    return [member for component in ordered for member in reversed(component)]
