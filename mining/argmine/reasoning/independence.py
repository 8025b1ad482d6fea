"""Which pushes are the same evidence, and how many sources bear on a statement."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from argmine.document.joining import instances_of
from argmine.document.model import Entries, Graph
from argmine.document.origins import origin_key, origins_in
from argmine.document.traversal import components_in_order, uses
from argmine.ordering import union


@dataclass(frozen=True)
class SharedOrigin:
    """Reasons, instances or objections that are one piece of evidence, and what ties them."""

    ids: tuple[str, ...]
    origins: tuple[str, ...]


class Origins:
    """The origins behind each push. Sets of them grow large, so each is the bits of an int."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._statements = graph, graph.all_statements
        self._names = origins_in(self._statements.values())
        self._bits = {origin_key(name): 1 << place for place, name in enumerate(self._names)}

    def __bool__(self) -> bool:
        return bool(self._names)

    def groups(self, ids: Iterable[str]) -> list[list[str]]:
        """These links and instances, together where they share an origin, even through others."""
        groups: list[tuple[int, list[str]]] = []
        seen = 0
        for id in ids:
            origins, members = self._of(id), [id]
            if origins & seen:
                tied = [group for group in groups if group[0] & origins]
                groups = [group for group in groups if not group[0] & origins]
                origins |= union(each for each, _ in tied)
                members = [*(member for _, each in tied for member in each), id]
            groups.append((origins, members))
            seen |= origins
        return [members for _, members in groups]

    def shared(self, ids: Iterable[str]) -> Iterator[SharedOrigin]:
        for group in self.groups(ids):
            seen = twice = 0
            for origins in map(self._of, group):
                seen, twice = seen | origins, twice | seen & origins
            if twice:
                names = (name for name in self._names if self._bits[origin_key(name)] & twice)
                yield SharedOrigin(tuple(group), tuple(names))

    def _of(self, id: str) -> int:
        if link := self._graph.connectors.get(id) or self._graph.stances.get(id):
            return union(self._below.get(input, 0) for input in link.inputs)
        return self._bits.get(origin_key(self._statements[id].origin), 0)

    @cached_property
    def _below(self) -> dict[str, int]:
        """For each statement, its own origins and those of all that it rests on."""
        graph = self._graph
        own = {id: union(map(self._of, {id, *instances_of(graph, id)})) for id in graph.statements}
        return dict(_gathered(Entries(graph.statements, graph.connectors), own)) if self else {}


def source_counts(graph: Graph, rated: Container[str]) -> dict[str, int]:
    """How many origins the rated statements have that bear on each statement, itself included.

    `rated` has the IDs of statements and instances. One with no origin is a source of its own.
    """
    places: dict[tuple[str, str], int] = {}
    own: dict[str, int] = {}
    for id, statement in graph.all_statements.items():
        if id in rated:
            origin, claim = origin_key(statement.origin), graph.claim_for(id)
            place = places.setdefault((origin, "" if origin else id), len(places))
            own[claim] = own.get(claim, 0) | 1 << place
    counts = {id: found.bit_count() for id, found in _gathered(graph, own)} if own else {}
    return {id: counts.get(id, 0) for id in graph.statements}


def _gathered(graph: Entries, own: Mapping[str, int]) -> Iterator[tuple[str, int]]:
    """Each entry with its own bits and those of all that bears on it."""
    links, users = graph.links, uses(graph)
    received: dict[str, int] = {}
    for component in components_in_order(graph):
        bits = union(own.get(id, 0) | received.pop(id, 0) for id in component)
        for id in component:
            yield id, bits
            for onward in [links[id].target] if id in links else users.get(id, ()):
                received[onward] = received.get(onward, 0) | bits
