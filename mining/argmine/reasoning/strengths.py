"""How strong an argument of the structured framework is, and where that can matter."""

import math
from collections.abc import Iterable

from argmine.document.joining import starting_points
from argmine.document.model import Graph
from argmine.ordering import needs_first
from argmine.reasoning.options import Options
from argmine.reasoning.ratings import CONTESTED, counts, ratings, set_strength
from argmine.reasoning.support import Support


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
