"""Graded strength by the quadratic energy model (Potyka 2018)."""

import math
from collections import ChainMap, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple, get_args

from argmine.document.joining import instances_of, with_instances
from argmine.document.model import Entries, Graph
from argmine.document.traversal import components_in_order, origin_key, origins_in, uses
from argmine.dung.stopping import check_cancelled
from argmine.ordering import needs_first, strong_components, union
from argmine.reasoning.arguments import Status
from argmine.reasoning.grounds import Grounds
from argmine.reasoning.options import Options, Standards
from argmine.reasoning.ratings import PLACES, counts, instance_ratings, ratings
from argmine.reasoning.support import support_of

Standard = Literal["scintilla", "preponderance", "clear_and_convincing", "beyond_reasonable_doubt"]

_UNRATED = 0.5
_TOLERANCE = 1e-11
# How far each round moves towards its result. A circle that swings gets smaller steps.
_STEPS = (0.5, 0.1, 0.02)
_ROUNDS = 2000


@dataclass(frozen=True)
class Weights:
    strength: Mapping[str, float]
    standard: Mapping[str, Standard | None]
    # The push of each connector, and of each stance that takes part.
    push: Mapping[str, float]
    # The entries on circles that came to no fixed point. Their numbers, and those of whatever
    # they bear on, are not to be relied on.
    unsettled: tuple[str, ...]
    _: KW_ONLY
    # Whether the statement, or anything that bears on it, is rated or is an axiom.
    rated: Mapping[str, bool]
    # The statuses that the standards agree with. A reading that is too large to evaluate has
    # none, and then no statement meets a standard.
    status: Mapping[str, Status]
    # How many distinct origins the rated statements have that bear on it, for or against.
    sources: Mapping[str, int]


def weigh(graph: Graph, options: Options, grounds: Grounds | None) -> Weights:
    """The strength in 0..1 of each statement, and the highest proof standard that it meets.

    The graph is a joined one. It has no `grounds` if it is too large to evaluate.
    """
    stances = {
        id: stance
        for id, stance in graph.stances.items()
        if counts(replace(stance, outweighed=False) if stance.outweighed else stance, options)
    }
    graph = replace(graph, stances=stances)
    model = _Model(graph, options)
    unsettled: set[str] = set()
    for component in model.components():
        if not model.settle(component):
            unsettled.update(component)
    own_ratings = ratings(graph, options.evidence)
    rated = {*own_ratings, *model.instances}
    push = {id: model.values[model.alike.get(id, id)] for id in graph.links}
    touched = _borne_on(graph, rated)
    met = _standards_met(grounds, push, rated) if grounds else dict.fromkeys(graph.statements)
    return Weights(
        with_instances(graph, {id: round(model.values[id], PLACES) for id in graph.statements}),
        with_instances(graph, met),
        {id: round(value, PLACES) for id, value in push.items()},
        tuple(id for id in graph.entries if model.alike.get(id, id) in unsettled),
        rated=with_instances(graph, {id: id in touched for id in graph.statements}),
        status=with_instances(graph, grounds.built.statuses) if grounds else {},
        sources=with_instances(graph, _source_counts(graph, own_ratings)),
    )


def _rated_instances(graph: Graph, options: Options) -> dict[str, dict[str, float]]:
    """As `instance_ratings`, where a document's axiom is an instance with the rating 1."""
    found = instance_ratings(graph, options.evidence)
    for id, statement in graph.all_statements.items():
        if statement.axiom:
            claim = graph.claim_for(id)
            found[claim] = {id: 1.0} | found.get(claim, {}) | {id: 1.0}
    return found


def _borne_on(graph: Entries, ids: Iterable[str]) -> set[str]:
    """These entries, and all that they bear on, directly or through others."""
    links, users = graph.links, uses(graph)
    return set(
        needs_first(ids, lambda id: [links[id].target] if id in links else users.get(id, ()))
    )


class _Bearing(NamedTuple):
    """The links on an entry. All that bear on a link are against it."""

    pro: list[str]
    con: list[str]
    superseding: list[str]


class _Pushes(NamedTuple):
    alone: list[str]
    groups: list[list[str]]  # each counts as its strongest


class _Model:
    """`values` holds the strength of each statement, and the push of each link."""

    def __init__(self, graph: Graph, options: Options) -> None:
        self._graph, self._links = graph, graph.links
        self._ratings = dict.fromkeys(graph.entries, _UNRATED) | ratings(graph, options.evidence)
        # A claim starts from its best-rated instance, and each of the others pushes for it.
        self.instances = _rated_instances(graph, options)
        self._ratings |= {id: max(each.values()) for id, each in self.instances.items()}
        support = support_of(graph)  # a bare circle of support has no argument, and no push
        self._founded = support.starting_points.union(filter(support.reasons.get, graph.statements))
        self._bearing: dict[str, _Bearing] = defaultdict(lambda: _Bearing([], [], []))
        for id, connector in graph.connectors.items():
            self._bearing[connector.conclusion].pro.append(id)
        # A position pushes alike against all its rivals, so one of its rebuttals stands for all.
        first: dict[str, str] = {}
        self.alike = {id: first.setdefault(graph.stances[id].source, id) for id in graph.issue_of}
        for id, stance in graph.stances.items():
            bearing = self._bearing[stance.target]
            side = bearing.superseding if stance.type == "supersedes" else bearing.con
            side.append(self.alike.get(id, id))
        self._aggregate = options.aggregate
        self._origins = Origins(graph)
        self._sides: dict[str, tuple[_Pushes, _Pushes]] = {}
        self.values: dict[str, float] = {}

    def components(self) -> Iterator[list[str]]:
        """The strongly connected components, each after all that bear on it."""
        ids = (id for id in self._graph.entries if self.alike.get(id, id) == id)
        needs = {id: [*chain(*self._bearing[id])] for id in ids}
        for id in needs.keys() & self._links:
            needs[id] += filter(needs.__contains__, self._links[id].inputs)
        return strong_components(needs, needs.__getitem__)

    def settle(self, component: Sequence[str]) -> bool:
        """Find the values of a component. All move at once, so their order plays no part."""
        if len(component) == 1 and component[0] not in self._bearing[component[0]].con:
            self.values[component[0]] = self._value(component[0])
            return True
        statements = [id for id in component if id in self._graph.statements]
        # Pushes follow the statements at once: a lag would make circles swing that need not.
        followers = self._links_on(statements, set(component))
        moving = statements or component  # else these are undercuts in a circle of their own
        for step in _STEPS:
            self.values.update({id: self._ratings[id] for id in moving})
            for _ in range(_ROUNDS):
                check_cancelled()
                for id in followers:
                    self.values[id] = self._push(id)
                gaps = {id: self._value(id) - self.values[id] for id in moving}
                if max(map(abs, gaps.values())) < _TOLERANCE:
                    return True
                for id, gap in gaps.items():
                    self.values[id] += step * gap
        return False

    def _links_on(self, statements: Sequence[str], among: set[str]) -> list[str]:
        """The links that bear on these statements, each after its undercutters."""

        def bearing(id: str) -> Iterator[str]:
            return filter(among.__contains__, chain(*self._bearing[id]))

        return [id for id in needs_first(statements, bearing) if id in self._links]

    def _value(self, id: str) -> float:
        return self._push(id) if id in self._links else self._strength(id)

    def _push(self, id: str) -> float:
        inputs = self._links[id].inputs
        if not inputs or not self._founded.issuperset(inputs):
            return 0.0
        if id in self._graph.connectors and self._links[id].target in inputs:
            return 0.0  # it links two instances of one claim
        force = min(1.0, min(map(self.values.__getitem__, inputs)) * 2 * self._ratings[id])
        undercuts = self._bearing[id].con
        return force * (1 - max((self.values[each] for each in undercuts), default=0))

    def _strength(self, id: str) -> float:
        if self._graph.statements[id].axiom:
            return 1.0
        rated = self.instances.get(id)
        push_of = (ChainMap(rated, self.values) if rated else self.values).__getitem__
        pro, con = (
            math.fsum(chain(map(push_of, alone), (max(map(push_of, each)) for each in groups)))
            for alone, groups in self._sides_of(id)
        )
        energy = pro - con
        base = self._ratings[id]
        strength = base + (1 - base if energy > 0 else -base) * energy**2 / (1 + energy**2)
        for link in self._bearing[id].superseding:
            strength *= 1 - self.values[link]
        return strength

    def _sides_of(self, id: str) -> tuple[_Pushes, _Pushes]:
        """What pushes for and against it."""
        if id not in self._sides:
            pro, con, _ = self._bearing[id]
            self._sides[id] = self._grouped([*pro, *self._repeats(id)]), self._grouped(con)
        return self._sides[id]

    def _repeats(self, id: str) -> list[str]:
        """The rated instances of a claim, but for the best one, from which it starts."""
        rated, statements = self.instances.get(id, {}), self._graph.all_statements
        origins = {each: origin_key(statements[each].origin) for each in rated}
        # The origin settles a tie, so that the order of the documents does not.
        best = max(rated, key=lambda each: (rated[each], origins[each]), default="")
        counted = origins.get(best) if self._aggregate == "independent" else None
        return [
            each for each in rated if each != best and not (counted and origins[each] == counted)
        ]

    def _grouped(self, pushes: list[str]) -> _Pushes:
        if self._aggregate == "independent" and self._origins:
            return _Pushes([], self._origins.groups(pushes))
        return _Pushes([], [pushes]) if self._aggregate == "top" and pushes else _Pushes(pushes, [])


# The standards of proof.

_BY_RANK: tuple[Standard | None, ...] = (None, *get_args(Standard))
_NONE, _SCINTILLA, _PREPONDERANCE, _CLEAR, _BEYOND_DOUBT = range(len(_BY_RANK))
# The most that a statement or a connector can reach, by what became of it.
_CEILINGS = {
    "defeated": _NONE,
    "unsupported": _NONE,
    "falls": _NONE,
    "baseless": _NONE,
    "undecided": _PREPONDERANCE,
}


def _standards_met(
    grounds: Grounds, push: Mapping[str, float], rated: Container[str]
) -> dict[str, Standard | None]:
    """The highest standard that each statement meets through any one of its connectors."""
    graph = grounds.graph
    concluded = {connector.conclusion for connector in graph.connectors.values()}
    # What stood by itself in its own document loses nothing by a reason from another.
    concluded -= {
        claim
        for claim, standing in grounds.starting_points.items()
        if not all(graph.all_statements[id].axiom for id in standing)
    }
    against = _strongest_objections(graph, push)

    def own_rank(id: str) -> int:
        connector = graph.connectors[id]
        ends = connector.conclusion, *connector.inputs
        states = grounds.reason(id).outcome, *(grounds.built.statuses[end] for end in ends)
        # An input with reasons passes preponderance only if something below it is rated.
        has_rating = id in rated or any(i in rated or i in concluded for i in connector.inputs)
        return min(
            _rank(push[id], against.get(connector.conclusion, 0.0), grounds.options.standards),
            _BEYOND_DOUBT if has_rating else _PREPONDERANCE,
            *(_CEILINGS.get(state, _BEYOND_DOUBT) for state in states),
        )

    own = {
        id: own_rank(id)
        for id, connector in graph.connectors.items()
        if push[id] and connector.conclusion in graph.statements
    }
    # Ranks only rise, from none, so a circle cannot lift itself.
    ranks = dict.fromkeys(graph.statements, _NONE)
    users, pending = uses(Entries(connectors=graph.connectors)), list(own)
    while pending:
        connector = graph.connectors[id := pending.pop()]
        rank = min([own[id], *(ranks[input] for input in connector.inputs if input in concluded)])
        if rank > ranks[connector.conclusion]:
            ranks[connector.conclusion] = rank
            pending += (user for user in users.get(connector.conclusion, ()) if user in own)
    return {id: _BY_RANK[rank] for id, rank in ranks.items()}


def _strongest_objections(graph: Graph, push: Mapping[str, float]) -> dict[str, float]:
    strongest: dict[str, float] = {}
    for id, stance in graph.stances.items():
        strongest[stance.target] = max(strongest.get(stance.target, 0.0), push.get(id, 0.0))
    return strongest


def _rank(pro: float, con: float, limits: Standards) -> int:
    pro, con, margin = (round(value, PLACES) for value in (pro, con, pro - con))
    if pro <= 0:
        return _NONE
    if margin <= 0:
        return _SCINTILLA
    if pro <= limits.clear_pro or margin <= limits.clear_margin:
        return _PREPONDERANCE
    return _BEYOND_DOUBT if con < limits.reasonable_doubt else _CLEAR


# Which pushes are the same evidence, and how many sources bear on a statement.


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


def _source_counts(graph: Graph, rated: Container[str]) -> dict[str, int]:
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
