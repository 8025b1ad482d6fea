"""The extensions of a small graph, straight from the definitions. Sets are bit masks here."""

from collections.abc import Iterable

from argmine.reasoning.dung._framework import Semantics
from argmine.reasoning.dung._graph import AttackGraph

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
