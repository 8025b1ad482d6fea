"""Build a circuit by labelling one argument at a time, which cuts sparse components apart.

This holds for complete and stable semantics, where a label depends on the attackers' alone.
"""

from collections.abc import Iterator, Sequence

from argmine.reasoning.dung._circuit import Circuit
from argmine.reasoning.dung._conditioning import (
    BARRED,
    HUB,
    OPEN,
    SETTLED,
    Conditioning,
    Transition,
)
from argmine.reasoning.dung._deadline import Deadline
from argmine.reasoning.dung._framework import Semantics
from argmine.reasoning.dung._graph import AttackGraph, preferred_are_stable

# An open or barred argument has no label yet. These have one, and still bind their attackers.
_OUT = 3  # one of them must be in
_UNDECIDED = 4  # one must be undecided, and none in
_UNDECIDED_BY_ATTACKER = 5  # one is undecided, and none may be in


def branched_circuit(
    graph: AttackGraph, semantics: Semantics, deadline: Deadline
) -> Circuit | None:
    """The circuit of a graph whose large components are sparse, such as chains and trees."""
    if sum(map(len, graph.attackers)) > HUB * graph.size:
        return None  # no branch cuts so dense a graph, and each is slow
    if semantics == "preferred":
        if not preferred_are_stable(graph):
            return None
        semantics = "stable"
    return _Branching(graph, semantics, deadline).circuit_in_proportion()


class _Branching(Conditioning):
    def _steps(self, first: int, before: bytes) -> Iterator[Transition]:
        pivot = next(a for a in range(first, len(before)) if before[a] in (OPEN, BARRED))
        choices = [_Labelling.accept, _Labelling.reject]
        if self._semantics == "complete":
            choices.append(_Labelling.leave_undecided)
        for choose in choices:
            labelling = _Labelling(self._attackers, self._targets, bytearray(before))
            try:
                choose(labelling, pivot)
                labelling.propagate()
            except _DeadEndError:
                continue
            yield Transition(labelling.accepted, labelling.settled, labelling.state)


class _DeadEndError(Exception):
    """The labels that were chosen contradict each other."""


class _Labelling:
    """One choice of a label, and all that it forces."""

    def __init__(
        self, attackers: Sequence[Sequence[int]], targets: Sequence[Sequence[int]], state: bytearray
    ) -> None:
        self._attackers = attackers
        self._targets = targets
        self.state = state
        self.accepted: list[int] = []
        self.settled: list[int] = []
        self._affected: set[int] = set()

    def accept(self, argument: int) -> None:
        if self.state[argument] != OPEN or argument in self._targets[argument]:
            raise _DeadEndError
        self.accepted.append(argument)
        self._mark(argument, SETTLED)
        for target in filter(self.state.__getitem__, self._targets[argument]):
            if self.state[target] in (_UNDECIDED, _UNDECIDED_BY_ATTACKER):
                raise _DeadEndError
            self._mark(target, SETTLED)
        for attacker in self._unlabelled(argument):
            self.reject(attacker)

    def reject(self, argument: int) -> None:
        self._mark(argument, _OUT)

    def leave_undecided(self, argument: int) -> None:
        is_barred = self.state[argument] == BARRED
        self._mark(argument, _UNDECIDED_BY_ATTACKER if is_barred else _UNDECIDED)
        for target in self._targets[argument]:
            if self.state[target] == OPEN:
                self._mark(target, BARRED)
            elif self.state[target] == _UNDECIDED:
                self._mark(target, _UNDECIDED_BY_ATTACKER)

    def propagate(self) -> None:
        while self._affected:
            argument = self._affected.pop()
            if (flag := self.state[argument]) == SETTLED:
                continue
            unlabelled = self._unlabelled(argument)
            could_be_in = [attacker for attacker in unlabelled if self.state[attacker] == OPEN]
            if (flag == _OUT and not could_be_in) or (flag == _UNDECIDED and not unlabelled):
                raise _DeadEndError
            if flag == OPEN and not unlabelled:
                self.accept(argument)
            elif flag == BARRED and not could_be_in:
                self.leave_undecided(argument)
            elif flag == _OUT and len(could_be_in) == 1:
                self.accept(could_be_in[0])
            elif flag == _UNDECIDED and len(unlabelled) == 1:
                self.leave_undecided(unlabelled[0])
            elif flag == _UNDECIDED_BY_ATTACKER and not could_be_in:
                self._mark(argument, SETTLED)

    def _unlabelled(self, target: int) -> list[int]:
        """The target's attackers that have no label yet."""
        return [a for a in self._attackers[target] if self.state[a] in (OPEN, BARRED)]

    def _mark(self, argument: int, flag: int) -> None:
        self.state[argument] = flag
        self._affected.update((argument, *self._targets[argument]))
        if flag == SETTLED:
            self.settled.append(argument)
