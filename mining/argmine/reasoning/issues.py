"""How each issue comes out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from argmine.document.model import Graph
from argmine.reasoning.arguments import Status


@dataclass(frozen=True)
class IssueOutcome:
    """Positions have the IDs under which the issue names them."""

    outcome: Literal["resolved", "conflicted", "underdetermined"]
    # The one accepted position of an issue that is resolved.
    winner: str | None
    # The positions that are accepted or undecided.
    standing: tuple[str, ...]


def positions_of(graph: Graph, issue: str) -> list[str]:
    """The positions as the issue names them. Instances of one claim count once."""
    first: dict[str, str] = {}
    for id in graph.unmerged.issues[issue].positions:
        first.setdefault(graph.claim_for(id), id)
    return list(first.values())


def issue_outcomes(graph: Graph, statuses: Mapping[str, Status]) -> dict[str, IssueOutcome]:
    """The outcome of each issue of a joined graph."""
    return {id: _outcome(positions_of(graph, id), statuses) for id in graph.issues}


def _outcome(positions: list[str], statuses: Mapping[str, Status]) -> IssueOutcome:
    standing = tuple(id for id in positions if statuses[id] in ("accepted", "undecided"))
    accepted = [id for id in standing if statuses[id] == "accepted"]
    if len(accepted) == 1:
        return IssueOutcome("resolved", accepted[0], standing)
    return IssueOutcome("conflicted" if standing else "underdetermined", None, standing)
