"""The structured framework by classes, which never lists the arguments.

An attack can tell two arguments for a statement apart only by their strength, so those of one
strength share a node: their class. A class is in when one of its ways is, and no defeater is. A
way is a starting point, or a link with a class for each input. A class that has only one way is
the same node as that way.

The rebuttals between the positions on an issue are many, so they have no nodes of their own unless
they can rebound. The position attacks in their place, since it fares as they would.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple, TypeVar

from argmine.document.model import Graph, Link, Stance
from argmine.dung.stopping import check_cancelled
from argmine.reasoning.arguments import Argument, Argumentation, NodeKind, TooManyArgumentsError
from argmine.reasoning.options import Options
from argmine.reasoning.ratings import compare
from argmine.reasoning.structured import attacks_among, numbered, objects
from argmine.reasoning.support import Strengths, support_of

# Work is counted in steps: about one for each class of each input of each link.
STEP_LIMIT = 2_000_000
STEPS_PER_INPUT = 20  # allowed on top of that, so that mere length is never refused
UNROLLING_LIMIT = 1_000_000  # for one circle: its rounds times the inputs of its connectors
CIRCLE_LIMIT = 300_000  # for one circle whose classes record which statements they hold


class _Key(NamedTuple):
    """What the arguments of one class have in common."""

    strength: float | None
    holds: int  # a bit for each recorded statement of the circle that occurs in them


_Classes = Mapping[_Key, int]
_Parts = tuple[int, ...]
_Value = TypeVar("_Value")


def class_framework(graph: Graph, options: Options) -> Argumentation:
    """A link that names a missing or unfit entry, as in unfinished work, has no effect."""
    builder = _ClassBuilder(graph, options)
    nodes = numbered(builder.build())
    attacks = tuple(attacks_among(nodes, graph, options, builder.attackers))
    circles = tuple(builder.circles)
    return Argumentation("structured", tuple(graph.statements), nodes, attacks, True, circles)


class _ClassBuilder:
    def __init__(self, graph: Graph, options: Options) -> None:
        self._graph, self._options = graph, options
        self._support, self._strengths = support_of(graph), Strengths(graph, options)
        self._compared = self._strengths.compared(self._support)
        self._nodes: dict[Argument, int] = {}
        self._classes: dict[str, _Classes] = {}
        # For each stance that has no nodes, those that attack in their place.
        self.attackers: dict[str, Collection[int]] = {}
        self.circles: list[range] = []
        # The circle that is being built, with a bit for each statement that is recorded, else 0.
        self._bit: Mapping[str, int] = {}
        self._steps = 0
        inputs = sum(len(link.inputs) for link in graph.links.values())
        self._limit = STEP_LIMIT + STEPS_PER_INPUT * inputs
        self._circle_limit: int | None = None

    def build(self) -> list[Argument]:
        for group in self._support.groups:
            if len(group) == 1:
                self._conclude(group[0])
            else:
                self._unroll(group)
        as_input = cache(self._as_input)
        for id, stance in self._graph.stances.items():
            if not objects(stance, self._options):
                continue
            compared = id in self._compared
            if id in self._graph.issue_of and not self._can_rebound(id, stance):
                self.attackers[id] = as_input(stance.source, compared, 0).values()
            else:
                for key, choices in self._ways(id, stance, compared).items():
                    self._class(id, "", key, [(id, parts) for parts in choices])
        return list(self._nodes)

    def _can_rebound(self, id: str, stance: Stance) -> bool:
        if id not in self._compared and self._options.preference != "lexicographic":
            return False
        sides = (self._classes.get(end, ()) for end in (stance.source, stance.target))
        return any(
            compare(self._graph, id, own.strength, other.strength, self._options).weaker
            for own, other in product(*sides)
        )

    def _conclude(self, statement: str) -> None:
        """Build a statement's classes from those that its inputs have so far."""
        compared, bit = statement in self._compared, self._bit.get(statement, 0)
        ways: dict[_Key, list[tuple[str, _Parts]]] = defaultdict(list)
        if statement in self._support.starting_points:
            for strength in self._strengths.starting(statement) if compared else [None]:
                ways[_Key(strength, bit)].append((statement, ()))
        for id, connector in self._support.reasons[statement].items():
            for key, choices in self._ways(id, connector, compared, bit).items():
                ways[key] += ((id, parts) for parts in choices)
        self._classes[statement] = {
            key: self._class(statement, statement, key, each) for key, each in ways.items()
        }

    def _ways(self, id: str, link: Link, compared: bool, bit: int = 0) -> dict[_Key, list[_Parts]]:
        """The parts of each way through a link. `bit` is its conclusion's, which may not recur.

        Inputs are taken one at a time, and the choices so far that have the same key become one
        node. So choices add up, and never multiply.
        """
        if not (compared or self._bit):  # as for most links: each input has one class, or none
            nodes = [
                node for each in link.inputs for node in self._as_input(each, False, 0).values()
            ]
            self._spend(len(nodes), link.target)
            return {_Key(None, 0): [tuple(nodes)]} if len(nodes) == len(link.inputs) else {}
        by_strength = compared and self._strengths.inherits(id)
        ways: dict[_Key, list[_Parts]] = {
            _Key(self._strengths.own(id) if compared else None, bit): [()]
        }
        for statement in link.inputs:
            classes = self._as_input(statement, by_strength, bit)
            before, ways = ways, defaultdict(list)
            for (held, left), (holds, right) in product(_by_holds(before), _by_holds(classes)):
                self._spend(len(left) + len(right) - 1, link.target)
                for strength, parts in self._joined(id, left, right):
                    ways[_Key(strength, held | holds)].append(parts)
        return ways

    def _joined(
        self,
        link: str,
        left: Mapping[float | None, Sequence[_Parts]],
        right: Mapping[float | None, int],
    ) -> Iterator[tuple[float | None, _Parts]]:
        """The choices so far with the classes of the next input, each pair with its strength.

        A pair has the strength of its more decisive half. So each half is joined to one node for
        all on the other side that are less decisive, and not to each of them.
        """
        any_left: list[_Parts] = []
        any_right: list[_Parts] = []
        for strength in self._strengths.least_decisive_first(left.keys() | right.keys()):
            if strength in right:
                any_right.append((right[strength],))
                if any_left:
                    any_left = [self._as_one(link, any_left)]
                    yield strength, (*any_left[0], right[strength])
            if strength in left:
                any_left += left[strength]
                if any_right:
                    any_right = [self._as_one(link, any_right)]
                    yield strength, self._as_one(link, left[strength]) + any_right[0]

    def _as_input(self, statement: str, by_strength: bool, without: int) -> _Classes:
        """A statement's classes, with those that the link cannot tell apart made one."""
        classes = self._classes.get(statement, {})
        on_circle = statement in self._bit
        if on_circle:
            self._spend(len(classes) - 1 if classes else 0, statement)
        alike = defaultdict(list)
        for key, node in classes.items():
            holds = key.holds if on_circle else 0
            if not holds & without:
                alike[_Key(key.strength if by_strength else None, holds)].append(node)
        return {
            key: nodes[0] if len(nodes) == 1 else self._add("choice", statement, tuple(nodes))
            for key, nodes in alike.items()
        }

    def _as_one(self, link: str, choices: Sequence[_Parts]) -> _Parts:
        if len(choices) == 1:
            return choices[0]
        nodes = tuple(p[0] if len(p) == 1 else self._add("inputs", link, p) for p in choices)
        return (self._add("choice", link, nodes),)

    def _class(
        self, id: str, conclusion: str, key: _Key, ways: Sequence[tuple[str, _Parts]]
    ) -> int:
        if len(ways) == 1:
            return self._add("way", *ways[0], conclusion, key.strength)
        nodes = tuple(self._add("way", top, parts, "", key.strength) for top, parts in ways)
        return self._add("class", id, nodes, conclusion, key.strength)

    def _add(
        self,
        kind: NodeKind,
        top: str,
        parts: _Parts,
        conclusion: str = "",
        strength: float | None = None,
    ) -> int:
        node = Argument(top, top, conclusion, parts, strength, kind)
        return self._nodes.setdefault(node, len(self._nodes))

    def _unroll(self, circle: Sequence[str]) -> None:
        """Go round a circle, each time from the classes so far, until no argument is missing.

        That lets a statement occur inside an argument for itself. This does no harm where the
        inner argument could replace the outer one without a change of strength. Where it could
        not, the classes record the statement, and it does not recur.
        """
        reasons = self._support.reasons
        place = {id: n for n, id in enumerate(circle)}
        inputs = {id: [i for link in reasons[id].values() for i in link.inputs] for id in circle}
        # An argument needs a new round only where it takes an input from later in the order.
        back = [(id, i) for id in circle for i in inputs[id] if place.get(i, -1) > place[id]]
        rounds = 1 + min(len(set(ends)) for ends in zip(*back, strict=True))
        size = rounds * sum(map(len, inputs.values()))
        start = len(self._nodes)
        recorded = set(self._sensitive(circle) if size <= UNROLLING_LIMIT else circle)
        self._bit = {id: 1 << place[id] if id in recorded else 0 for id in circle}
        if recorded:
            self._circle_limit = self._steps + CIRCLE_LIMIT
        users = defaultdict(list)
        for id in circle:
            for each in inputs[id]:
                users[each].append(id)
        stale = set(circle)
        for _ in range(rounds):
            for id in filter(stale.__contains__, circle):
                stale.remove(id)
                before = self._classes.get(id, {})
                self._conclude(id)
                if self._classes[id] != before:
                    stale.update(users[id])
            if not stale:
                break
        self.circles.append(range(start, len(self._nodes)))
        self._bit, self._circle_limit = {}, None

    def _sensitive(self, circle: Sequence[str]) -> list[str]:
        """The statements of a circle that might change a strength by recurring."""
        strengths, support = self._strengths, self._support
        compared = [id for id in circle if id in self._compared]
        starts = [id for id in compared if id in support.starting_points]
        if self._options.preference != "weakest_link":
            found = {id: set(map(strengths.own, support.reasons[id])) for id in compared}
            for id in starts:
                found[id].update(strengths.starting(id))
            return [id for id in compared if len(found[id]) > 1]

        members, branches = set(circle), False
        entering = {strength for id in starts for strength in strengths.starting(id)}
        added: set[float | None] = set()
        links = {id: link for each in compared for id, link in support.reasons[each].items()}
        for id, link in links.items():
            outside = [each for each in link.inputs if each not in members]
            below = [[key.strength for key in self._classes[each]] for each in outside]
            if len(outside) == len(link.inputs):
                entering.update(key.strength for key in self._ways(id, link, True))
            else:
                added.update([strengths.own(id)], *below)
                branches |= len(link.inputs) - len(outside) > 1
        # Then each argument keeps the strength with which it entered the circle.
        kept = all(strengths.joined([strength, *added]) == strength for strength in entering)
        return [] if kept and not (branches and len(entering) > 1) else compared

    def _spend(self, steps: int, place: str) -> None:
        self._steps += steps
        check_cancelled()
        if self._circle_limit is not None and self._steps > self._circle_limit:
            members = [id for id in self._graph.statements if id in self._bit]
            raise TooManyArgumentsError(
                f"{len(members):,} statements support one another in a circle "
                f"({', '.join(members[:5])}{', …' if len(members) > 5 else ''}), in too many ways "
                "to evaluate. Drop connectors that close the circle (argmine validate lists "
                "them), or use --framework claims."
            )
        if self._steps > self._limit:
            remedy = (
                "Drop connectors that close its circle of support"
                if self._bit
                else "Rate with strength rather than evidence, so that fewer strengths differ"
            )
            raise TooManyArgumentsError(
                f"this reading has too many classes of arguments to evaluate, as of {place}. "
                f"{remedy}, or use --framework claims."
            )


def _by_holds(classes: Mapping[_Key, _Value]) -> list[tuple[int, dict[float | None, _Value]]]:
    groups: dict[int, dict[float | None, _Value]] = defaultdict(dict)
    for key, value in classes.items():
        groups[key.holds][key.strength] = value
    return list(groups.items())
