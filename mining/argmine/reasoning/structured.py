"""The structured framework (ASPIC+): what its two forms, classes and the listing, share."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from argmine.document.model import Graph, Stance
from argmine.reasoning.arguments import ATTACK_LIMIT, Argument, Attack, TooManyArgumentsError
from argmine.reasoning.cancellation import check_cancelled
from argmine.reasoning.options import Options
from argmine.reasoning.ratings import compare, counts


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


def attacks_among(nodes: Sequence[Argument], graph: Graph, options: Options) -> Iterator[Attack]:
    """An undercut aims at the ways through a link. Any other stance aims at a conclusion."""
    in_class = {part for node in nodes if node.kind == "class" for part in node.parts}
    ways, objections, concluding = defaultdict(list), defaultdict(list), defaultdict(list)
    for index, node in enumerate(nodes):
        if node.kind == "way" and node.parts:
            ways[node.top].append(index)
        if node.top in graph.stances and node.kind in ("way", "class") and index not in in_class:
            objections[node.top].append(index)
        if node.conclusion and not graph.statements[node.conclusion].axiom:
            concluding[node.conclusion].append(index)
    total = 0
    for id, stance in graph.stances.items():
        targets = (ways if stance.type == "undercuts" else concluding)[stance.target]
        if (total := total + len(objections[id]) * len(targets)) > ATTACK_LIMIT:
            raise TooManyArgumentsError(
                f"this reading has more than {ATTACK_LIMIT:,} attacks. They multiply where {id} "
                f"meets the {len(targets):,} arguments of {stance.target}."
            )
        for attacker, target in product(objections[id], targets):
            check_cancelled()
            strengths = nodes[attacker].strength, nodes[target].strength
            comparison = compare(graph, id, *strengths, options)
            yield Attack(attacker, target, id, stance.type or "", comparison)
