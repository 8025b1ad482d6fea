"""Which statements rest on which, where that runs in a circle, and how strong an argument is."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from argmine.document.joining import starting_points
from argmine.document.model import CONTESTED, Connector, Graph
from argmine.dung.stopping import check_cancelled
from argmine.ordering import needs_first, strong_components, union
from argmine.reasoning.options import Options
from argmine.reasoning.ratings import counts, ratings, set_strength

Reasons = Mapping[str, Mapping[str, Connector]]


@dataclass(frozen=True)
class Support:
    starting_points: frozenset[str]
    # For each statement, by ID, the connectors that give it an argument.
    reasons: Reasons
    # Each statement alone, or with the others of its circle, after all that it rests on.
    groups: Sequence[Sequence[str]]


def support_of(graph: Graph) -> Support:
    """Connectors that give no argument are left out, which breaks most circles."""
    starts = frozenset(starting_points(graph))
    reasons: dict[str, dict[str, Connector]] = {id: {} for id in graph.statements}
    for id, connector in graph.connectors.items():
        ends = connector.conclusion, *connector.inputs
        if connector.inputs and all(end in reasons for end in ends) and ends[0] not in ends[1:]:
            reasons[connector.conclusion][id] = connector

    groups: list[Sequence[str]] = []
    founded: set[str] = set()
    for group in _groups(list(reasons), reasons):
        check_cancelled()
        unavoidable = _unavoidable(group, reasons, starts, founded) if len(group) > 1 else {}
        founded.update(unavoidable)
        for place, statement in enumerate(group):
            reasons[statement] = {
                id: connector
                for id, connector in reasons[statement].items()
                if founded.issuperset(connector.inputs)
                and not any(unavoidable.get(each, 0) >> place & 1 for each in connector.inputs)
            }
            if statement in starts or reasons[statement]:
                founded.add(statement)
        groups += _groups(group, reasons) if len(group) > 1 else [group]
    return Support(starts, reasons, groups)


def _groups(statements: Sequence[str], reasons: Reasons) -> list[list[str]]:
    among = set(statements)
    inputs = {
        id: [each for link in reasons[id].values() for each in link.inputs if each in among]
        for id in statements
    }
    return list(strong_components(inputs, inputs.__getitem__))


def _unavoidable(
    circle: Sequence[str], reasons: Reasons, starts: frozenset[str], founded: set[str]
) -> dict[str, int]:
    """For each statement that has arguments, those of the circle that occur in all of them.

    They are bits, by their place in the circle. `founded` has arguments, and lies below it.
    """
    bit = {id: 1 << place for place, id in enumerate(circle)}
    found = {id: bit[id] for id in circle if id in starts}
    pending = deque(link for id in circle for link in reasons[id].values())
    users = defaultdict(list)
    for link in pending:
        for each in link.inputs:
            users[each].append(link)
    while pending:
        check_cancelled()
        link = pending.popleft()
        if all(each in found or each in founded for each in link.inputs):
            id = link.conclusion
            inside = bit[id] | union(found.get(each, 0) for each in link.inputs)
            if id not in found or found[id] & ~inside:
                found[id] = found.get(id, inside) & inside
                pending += users[id]
    return found


# How strong an argument of the structured framework is, and where that can matter.


class Strengths:
    """A strength is the one rating that decides comparisons. None means unrated."""

    def __init__(self, graph: Graph, options: Options) -> None:
        self._graph, self._options = graph, options
        unused = options.preference == "lexicographic"
        self._ratings = {} if unused else ratings(graph, options.evidence)
        has_claims = any(statement.instances for statement in graph.statements.values())
        self._standing = starting_points(graph) if has_claims else {}

    def starting(self, statement: str) -> list[float | None]:
        """The strengths of a starting point, best first. A claim has those of its instances."""
        found = {self._ratings.get(id) for id in self._standing.get(statement, [statement])}
        return sorted(found, key=lambda each: math.inf if each is None else -each)

    def own(self, top: str) -> float | None:
        """What a starting point, connector or stance itself adds to an argument."""
        if top in self._graph.stances:
            return None  # else two strong opposites could both be accepted
        if top in self._graph.connectors:
            conclusion = self._graph.link_as_written(top).target
            return self.joined([self._ratings.get(conclusion), self._ratings.get(top)])
        return self.starting(top)[0]

    def inherits(self, link: str) -> bool:
        """Whether the strengths of a link's inputs are part of its own."""
        return link in self._graph.stances or self._options.preference == "weakest_link"

    def joined(self, strengths: Iterable[float | None]) -> float | None:
        return set_strength(strengths, self._options)

    def least_decisive_first(self, strengths: Iterable[float | None]) -> list[float | None]:
        """In this order, `joined` gives the later of any two."""
        sign = -1 if self._options.set_comparison == "elitist" else 1
        return sorted(strengths, key=lambda each: -math.inf if each is None else sign * each)

    def of(self, top: str, parts: Iterable[float | None]) -> float | None:
        """The strength of an argument whose parts have these strengths."""
        if not self._ratings:
            return None
        return self.joined([self.own(top), *(parts if self.inherits(top) else ())])

    def compared(self, support: Support) -> set[str]:
        """The stances with two rated sides, and the statements whose strengths those depend on."""
        if not self._ratings:
            return set()

        def inherited(statement: str) -> list[str]:
            reasons = support.reasons[statement].items()
            return [each for id, link in reasons if self.inherits(id) for each in link.inputs]

        rated: set[str] = set()
        for group in support.groups:
            own = {
                id
                for id in group
                if any(self.own(top) is not None for top in (id, *support.reasons[id]))
            }
            below = {each for id in group for each in inherited(id)}
            # On a circle, what one statement inherits may reach all the others.
            rated.update(group if below & own or not rated.isdisjoint(below) else own)
        stances = {
            id: stance
            for id, stance in self._graph.stances.items()
            if stance.type in CONTESTED
            and counts(stance, self._options)
            and stance.target in rated
            and not rated.isdisjoint(stance.inputs)
        }
        ends = (end for stance in stances.values() for end in (stance.target, *stance.inputs))
        return {*stances, *needs_first(filter(support.reasons.__contains__, ends), inherited)}
