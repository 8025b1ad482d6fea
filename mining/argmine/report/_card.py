"""What a statement's card says of its status, and of the links that bear on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from argmine.document.model import Graph, Line
from argmine.reasoning.explanation import Explanation
from argmine.reasoning.grounds import Objection

Grounds = list[tuple[Line | None, list[str]]]

# Any other outcome goes by its own name.
_OUTCOMES = {
    "baseless": "rests on a circle",
    "ignored": "plays no part in this framework",
    "weaker": "fails as the weaker side",
    "idle": "finds no argument to defeat",
    "outweighed": "overruled by the author",
    "doubtful": "too doubtful to count",
    "explains": "not evaluated",
}


@dataclass(frozen=True)
class Account:
    summary: str
    outcomes: Mapping[str, str] = field(default_factory=dict)  # of the links
    # The status that it would have without each stance, and has in other readings.
    hinges: Mapping[str, str] = field(default_factory=dict)
    elsewhere: Mapping[str, str] = field(default_factory=dict)


def account(found: Explanation) -> Account:
    return Account(
        " ".join(takewhile(bool, found.lines[1:])),
        dict(_outcomes(found)),
        found.hinge_stances,
        {name: status for name, status in found.hinge_readings.items() if status},
    )


def grounds(graph: Graph, bearing: Mapping[str, Sequence[str]], statement: str) -> Grounds:
    """The links on a statement by line of argument, each followed by what undercuts it."""

    def with_undercuts(links: list[str]) -> list[str]:
        listed, pending = [], links[::-1]
        while pending:
            listed.append(pending.pop())
            pending += reversed(bearing.get(listed[-1], ()))
        return listed

    own = bearing.get(statement, ())
    lines = [line for line in graph.lines.values() if line.claim == statement]
    groups: Grounds = [
        *((line, [id for id in own if id in line.members]) for line in lines),
        (None, [id for id in own if all(id not in line.members for line in lines)]),
    ]
    return [(line, with_undercuts(links)) for line, links in groups if links]


def _outcomes(found: Explanation) -> Iterator[tuple[str, str]]:
    for reason in found.reasons:
        outcome = _OUTCOMES.get(reason.outcome, reason.outcome)
        causes = f" through {', '.join(reason.causes)}" if reason.causes else ""
        yield reason.connector, outcome + causes
        yield from map(_objection, reason.undercuts)
    yield from map(_objection, found.objections)


def _objection(objection: Objection) -> tuple[str, str]:
    outcome = _OUTCOMES.get(objection.outcome, objection.outcome)
    if objection.defenders:
        outcome += " by " if objection.outcome == "answered" else ", contested by "
        outcome += ", ".join(objection.defenders)
    elif (sides := objection.comparison) and sides.axis:
        outcome += f", on {sides.axis.replace('_', ' ')}"
    elif sides and sides.attacker is not None and sides.target is not None:
        outcome += f", {sides.attacker:.2f} against {sides.target:.2f}"
    return objection.stance, outcome
