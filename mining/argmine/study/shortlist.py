"""Which pairs of two annotators' readings are worth aligning in full.

Aligning every pair takes too long where each has dozens. So the statements of all readings are
aligned once, which turns each reading into a set of features, and pairs are ranked by how many
they share. That is an estimate, since a match can depend on what else is in the two readings.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from itertools import product

from argmine.document.model import Connector, Entries, Graph, Stance, Statement
from argmine.study.alignment import align
from argmine.study.items import Pair, role_of

SHORTLIST = 64

Readings = Mapping[str, Graph]


def shortlist(first: Readings, second: Readings, min_overlap: float) -> list[Pair]:
    """The most promising pairs of names, in the order of the files. Few pairs are all returned."""
    pairs = list(product(first, second))
    if len(pairs) <= SHORTLIST:
        return pairs
    numbers = _numbers({"a": _pooled(first), "b": _pooled(second)}, min_overlap)
    ours, theirs = (
        {name: _numbered(_features(graph, numbers[side])) for name, graph in readings.items()}
        for side, readings in (("a", first), ("b", second))
    )

    def likeness(pair: Pair) -> float:
        a, b = ours[pair[0]], theirs[pair[1]]
        return len(a & b) / (len(a) + len(b)) if a or b else 1.0

    best = set(sorted(pairs, key=likeness, reverse=True)[:SHORTLIST])
    return [pair for pair in pairs if pair in best]


def _versions(graph: Graph) -> dict[str, str]:
    """A name for each statement that is the same in all readings that leave it as it is."""
    return {id: f"{id} {each.at} {each.text}" for id, each in graph.statements.items()}


def _pooled(readings: Readings) -> Entries:
    """One graph with each version of a statement, and with the links that tell its place."""
    statements: dict[str, Statement] = {}
    ends: dict[tuple[str, ...], None] = {}
    for graph in readings.values():
        names = _versions(graph)
        statements.update((names[id], each) for id, each in graph.statements.items())
        for link in graph.links.values():
            ends[tuple(names.get(id, id) for id in (link.target, *link.inputs))] = None
    links = (Connector(target, joint_with=tuple(inputs)) for target, *inputs in ends)
    return Entries(statements, {f" {n}": link for n, link in enumerate(links)})


def _numbers(pools: Mapping[str, Entries], min_overlap: float) -> dict[str, dict[str, int]]:
    """For each side, a number for each version. Versions that can match have the same one."""
    groups = align(pools, min_overlap).statements
    numbers = {
        side: {group[side]: n for n, group in enumerate(groups) if side in group} for side in pools
    }
    # A version that lost its partner to another version can have it in a reading without that one.
    for side, other in (("a", "b"), ("b", "a")):
        pool = pools[side].statements
        alone = {group[side]: pool[group[side]] for group in groups if other not in group}
        rest = {**pools, side: replace(pools[side], statements=alone)}
        for group in align(rest, min_overlap).statements:
            if len(group) == 2:
                numbers[side][group[side]] = numbers[other][group[other]]
    return numbers


def _features(graph: Graph, numbers: Mapping[str, int]) -> Iterator[Hashable]:
    """One for each statement, each input in its role, and each stance with its type."""
    number = {id: numbers[name] for id, name in _versions(graph).items()}
    links = graph.links
    yield from number.values()
    for link in links.values():
        aim: Hashable = number.get(link.target)
        if undercut := links.get(link.target):
            aim = min(number[id] for id in undercut.inputs), number.get(undercut.target)
        yield from ((number[id], aim, role_of(link, id)) for id in link.inputs)
        if isinstance(link, Stance):
            yield number[link.source], aim, link.type


def _numbered(features: Iterator[Hashable]) -> set[Hashable]:
    """A set in which a feature that occurs twice counts twice."""
    return {(each, n) for each, times in Counter(features).items() for n in range(times)}
