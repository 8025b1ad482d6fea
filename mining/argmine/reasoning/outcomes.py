"""What became of every statement, link and line of argument in one reading."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from argmine.document.joining import joined, starting_points, with_instances
from argmine.document.model import Graph
from argmine.document.traversal import bearing_on, uses
from argmine.reasoning.evaluation import argumentation
from argmine.reasoning.grounds import Grounds
from argmine.reasoning.options import DEFAULTS, Options

# Links with these outcomes are never evaluated, so they neither hold nor fail.
_NOT_EVALUATED = ("ignored", "explains")


@dataclass(frozen=True)
class Tally:
    """How many links of a line of argument hold. A stance holds if it succeeds."""

    holding: int
    links: int


class Outcomes:
    """One evaluation, which statuses, standards and explanations share, and so agree on."""

    def __init__(self, graph: Graph, options: Options = DEFAULTS) -> None:
        graph = joined(graph)
        self.graph, self.options = graph, options
        self.built = argumentation(graph, options)
        self.statuses = with_instances(graph, self.built.statuses)
        self.grounds = Grounds(graph, self.built, options)
        self.reason, self.objection = self.grounds.reason, cache(self.grounds.objection)
        self.bearing_on, self.uses = bearing_on(graph), uses(graph)

    def of_link(self, id: str) -> str:
        return (self.reason if id in self.graph.connectors else self.objection)(id).outcome

    @cached_property
    def starting_points(self) -> Mapping[str, list[str]]:
        return starting_points(self.graph)

    @cached_property
    def tallies(self) -> Mapping[str, Tally]:
        """The tally of each line of argument."""
        tallies = {}
        for id, line in self.graph.lines.items():
            found = [each for each in map(self.of_link, line.members) if each not in _NOT_EVALUATED]
            tallies[id] = Tally(sum(each in ("holds", "succeeds") for each in found), len(found))
        return tallies

    @cached_property
    def lines_of(self) -> Mapping[str, list[str]]:
        """For each link, the lines of argument that it belongs to."""
        lines = defaultdict(list)
        for id, line in self.graph.lines.items():
            for member in line.members:
                lines[member].append(id)
        return dict(lines)
