"""The reasons that have fallen without consequence for a statement."""

from argmine.document.model import Graph
from argmine.ordering import bits, gathered
from argmine.reasoning.arguments import Argumentation
from argmine.reasoning.grounds import Grounds


class LostReasons:
    def __init__(self, graph: Graph, built: Argumentation, grounds: Grounds) -> None:
        self._built = built
        self._fallen: list[str] = []
        needy = set(filter(self._lacks_reasons, graph.statements))
        inputs: dict[str, list[str]] = {id: [] for id in graph.statements}
        failing: dict[str, list[str]] = {id: [] for id in needy}
        own = dict.fromkeys(graph.statements, 0)
        for id, connector in graph.connectors.items():
            outcome = grounds.reason(id).outcome
            if outcome in ("baseless", "ignored"):
                continue
            inputs[connector.conclusion] += connector.inputs
            if outcome != "holds" and connector.conclusion in needy:
                failing[connector.conclusion] += filter(needy.__contains__, connector.inputs)
            if outcome == "falls":
                own[connector.conclusion] |= 1 << len(self._fallen)
                self._fallen.append(id)
        # As bits: the fallen connectors below each statement, and those behind its status.
        self._below, self._decisive = gathered(inputs, own), gathered(failing, own)

    def of(self, statement: str) -> tuple[str, ...]:
        """The fallen connectors of it and below it, but for those to which it owes its status."""
        lost = self._below[statement] & ~self._decisive.get(statement, 0)
        return tuple(self._fallen[place] for place in bits(lost))

    def _lacks_reasons(self, statement: str) -> bool:
        """Whether the objections to the statement itself are not enough to explain its status."""
        built = self._built
        if (status := built.statuses[statement]) == "accepted":
            return False
        enough = ("in", "undecided") if status == "undecided" else ("in",)
        return not all(
            any(
                built.refutes(attack) and built.labels[winner] in enough
                for winner, attack in built.defeats_of.get(index, ())
            )
            for index in built.arguments_for[statement]
        )
