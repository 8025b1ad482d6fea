"""Which statements rest on which, and where that runs in a circle."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from argmine.document.joining import starting_points
from argmine.document.model import Connector, Graph
from argmine.ordering import strong_components, union
from argmine.reasoning.cancellation import check_cancelled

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
