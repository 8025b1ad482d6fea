"""Carneades' proof standards, kept in agreement with the statuses."""

from collections.abc import Container, Mapping
from typing import Literal, get_args

from argmine.document.model import Entries, Graph
from argmine.document.traversal import uses
from argmine.reasoning.grounds import Grounds
from argmine.reasoning.options import Standards
from argmine.reasoning.ratings import PLACES

Standard = Literal["scintilla", "preponderance", "clear_and_convincing", "beyond_reasonable_doubt"]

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


def standards_met(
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
