"""The structured framework (ASPIC+), with every argument listed. `classes` is its quick form."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product

from argmine.document.joining import starting_points, upheld
from argmine.document.model import Connector, Graph, Link, Stance
from argmine.document.traversal import support_circles, uses
from argmine.dung.stopping import check_cancelled
from argmine.reasoning.arguments import (
    ARGUMENT_LIMIT,
    ATTACK_LIMIT,
    Argument,
    Argumentation,
    Attack,
    TooManyArgumentsError,
)
from argmine.reasoning.options import Options
from argmine.reasoning.ratings import compare, counts
from argmine.reasoning.support import Strengths


def objects(stance: Stance, options: Options) -> bool:
    """Whether a stance makes objections out of the arguments for its inputs."""
    return bool(stance.source) and counts(stance, options)


def numbered(arguments: list[Argument]) -> tuple[Argument, ...]:
    """The nodes, with .1, .2, … after each name that several share."""
    sharing = Counter(argument.top for argument in arguments)
    seen: Counter[str] = Counter()
    for index, argument in enumerate(arguments):
        if sharing[argument.top] > 1:
            seen[argument.top] += 1
            arguments[index] = argument._replace(name=f"{argument.top}.{seen[argument.top]}")
    return tuple(arguments)


def attacks_among(
    nodes: Sequence[Argument],
    graph: Graph,
    options: Options,
    attackers: Mapping[str, Collection[int]],
) -> Iterator[Attack]:
    """An undercut aims at the ways through a link. Any other stance aims at a conclusion.

    `attackers` are those of the stances that have no objections among the nodes.
    """
    in_class = {part for node in nodes if node.kind == "class" for part in node.parts}
    ways, objections, concluding = defaultdict(list), defaultdict(list), defaultdict(list)
    for index, node in enumerate(nodes):
        if node.kind == "way" and node.parts:
            ways[node.top].append(index)
        if node.top in graph.stances and node.kind in ("way", "class") and index not in in_class:
            objections[node.top].append(index)
        if node.conclusion and not graph.statements[node.conclusion].axiom:
            concluding[node.conclusion].append(index)
    total, preferred = 0, upheld(graph)
    for id, stance in graph.stances.items():
        targets = (ways if stance.type == "undercuts" else concluding)[stance.target]
        sources = attackers.get(id) or objections.get(id, ())
        if (total := total + len(sources) * len(targets)) > ATTACK_LIMIT:
            raise TooManyArgumentsError(
                f"this reading has more than {ATTACK_LIMIT:,} attacks. They multiply where {id} "
                f"meets the {len(targets):,} arguments of {stance.target}."
            )
        for attacker, target in product(sources, targets):
            check_cancelled()
            strengths = nodes[attacker].strength, nodes[target].strength
            comparison = compare(graph, id, *strengths, options)
            yield Attack(attacker, target, id, stance.type or "", comparison, id in preferred)


# The structured framework with every argument listed. Their number can be exponential.
#
# Only what depends on single arguments needs this: stage and semi-stable semantics, exports of the
# framework, and proofs of format 1.


def listed_framework(graph: Graph, options: Options) -> Argumentation:
    """A link that names a missing or unfit entry, as in unfinished work, has no effect."""
    arguments = numbered(_ArgumentBuilder(graph, options).build())
    attacks = tuple(attacks_among(arguments, graph, options, {}))
    return Argumentation("structured", tuple(graph.statements), arguments, attacks)


class _ArgumentBuilder:
    """Builds each argument once, from the starting points upwards."""

    def __init__(self, graph: Graph, options: Options) -> None:
        self._graph, self._options = graph, options
        self._strengths = Strengths(graph, options)
        self._arguments: list[Argument] = []
        self._parts = 0
        # Each statement's arguments: those that links have used, and those still to be used.
        self._used: dict[str, list[int]] = defaultdict(list)
        self._fresh: dict[str, list[int]] = {}
        self._queue: deque[str] = deque()
        # Only a statement on a circle can recur, so only those are tracked: one bit for each.
        circular = (graph.connectors[id] for circle in support_circles(graph) for id in circle)
        on_circle = dict.fromkeys(connector.conclusion for connector in circular)
        self._bit = {id: 1 << place for place, id in enumerate(on_circle)}
        self._inside: list[int] = []

    def build(self) -> list[Argument]:
        links = {id: link for id, link in self._graph.links.items() if self._takes_part(link)}
        lacking = {id: set(link.inputs) for id, link in links.items()}
        users = uses(self._graph)
        for statement in starting_points(self._graph):
            for strength in self._strengths.starting(statement):
                self._add(statement, statement, (), strength)
        while self._queue:
            statement = self._queue.popleft()
            fresh = self._fresh.pop(statement)
            self._used[statement] += fresh
            for id in filter(links.__contains__, users.get(statement, ())):
                lacking[id].discard(statement)
                if not lacking[id]:
                    pools = [fresh if i == statement else self._used[i] for i in links[id].inputs]
                    self._apply(id, links[id], pools)
        return self._arguments

    def _takes_part(self, link: Link) -> bool:
        if isinstance(link, Stance):
            return objects(link, self._options)
        return link.conclusion in self._graph.statements and link.conclusion not in link.inputs

    def _apply(self, id: str, link: Link, pools: Sequence[Sequence[int]]) -> None:
        conclusion = link.conclusion if isinstance(link, Connector) else ""
        if bit := self._bit.get(conclusion):
            pools = [[part for part in pool if not self._inside[part] & bit] for pool in pools]
        number = math.prod(map(len, pools))
        self._parts += number * len(pools)
        if number > 1 or len(self._arguments) >= ARGUMENT_LIMIT:
            self._check_room(conclusion or id, number)
        for parts in product(*pools):
            strength = self._strengths.of(id, (self._arguments[part].strength for part in parts))
            self._add(id, conclusion, parts, strength)

    def _check_room(self, place: str, number: int) -> None:
        if len(self._arguments) + number > ARGUMENT_LIMIT:
            excess = f"more than {ARGUMENT_LIMIT:,} arguments"
        elif self._parts > ATTACK_LIMIT:
            excess = f"arguments with more than {ATTACK_LIMIT:,} inputs in all"
        else:
            return
        tally = Counter(argument.conclusion or argument.top for argument in self._arguments)
        tally[place] += number
        [(place, number)] = tally.most_common(1)
        raise TooManyArgumentsError(
            f"this reading has {excess}. They multiply at {place}, which has at least "
            f"{min(number, ARGUMENT_LIMIT):,}: one for each choice among the reasons below it."
        )

    def _add(
        self, top: str, conclusion: str, parts: tuple[int, ...], strength: float | None
    ) -> None:
        check_cancelled()
        if conclusion:
            if conclusion not in self._fresh:
                self._queue.append(conclusion)
            self._fresh.setdefault(conclusion, []).append(len(self._arguments))
        inside = self._bit.get(conclusion, 0)
        for part in parts:
            inside |= self._inside[part]
        self._inside.append(inside)
        self._arguments.append(Argument(top, top, conclusion, parts, strength))
