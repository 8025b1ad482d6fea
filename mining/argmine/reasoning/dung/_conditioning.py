"""Build a circuit by settling one initial strongly connected component at a time.

This holds for complete, preferred and stable semantics, in which what is settled bears on the
rest in only two ways: an attacker that is in puts its target out, and one that is undecided
bars its target from being in, just as an attack on itself would.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from argmine.reasoning.dung._circuit import Alternatives, Circuit, Option
from argmine.reasoning.dung._deadline import Deadline
from argmine.reasoning.dung._framework import Semantics
from argmine.reasoning.dung._graph import AttackGraph, settling_order
from argmine.reasoning.dung._listing import is_small, list_extensions
from argmine.reasoning.dung._search import new_program

# A state has one of these for each argument.
SETTLED, OPEN, BARRED = range(3)
# What is left to settle of some part: its first argument, and the state from there to its last.
_Remainder = tuple[int, bytes]
# Documents need a few options per argument. Far more means that the remainders multiply.
_OPTIONS_PER_ARGUMENT = 25
# With more attackers than this an argument is a hub.
HUB = 16


def quick_circuit(graph: AttackGraph, semantics: Semantics, deadline: Deadline) -> Circuit | None:
    """The circuit, if it takes no search and its size is in proportion to the graph's."""
    if not all(is_small(len(component)) for component in graph.strong_components()):
        return None
    return Conditioning(graph, semantics, deadline).circuit_in_proportion()


def full_circuit(graph: AttackGraph, semantics: Semantics, deadline: Deadline) -> Circuit:
    return Conditioning(graph, semantics, deadline).circuit(math.inf)


class Transition(NamedTuple):
    """One way to go on from a remainder, and the state that it leaves."""

    accepted: list[int]
    settled: list[int]
    state: bytearray


class _OverBudgetError(Exception):
    pass


class Conditioning:
    def __init__(self, graph: AttackGraph, semantics: Semantics, deadline: Deadline) -> None:
        self._semantics = semantics
        self._deadline = deadline
        # In this numbering, a remainder's first argument is in or near an initial component.
        self._original = settling_order(graph)
        graph = AttackGraph.among(self._original, graph.attackers.__getitem__)
        self._attackers, self._targets = graph.attackers, graph.targets()
        self._neighbours = [(*a, *t) for a, t in zip(self._attackers, self._targets, strict=True)]
        # A hub can fall in as many ways as it has attackers, and to split them apart for each
        # would take quadratic time. They stay together, and are settled one after the other.
        self._bordering = [
            targets if len(attackers) > HUB else (*attackers, *targets)
            for attackers, targets in zip(self._attackers, self._targets, strict=True)
        ]
        self._listed = cache(list_extensions)

    def circuit_in_proportion(self) -> Circuit | None:
        try:
            return self.circuit(_OPTIONS_PER_ARGUMENT * len(self._original))
        except _OverBudgetError:
            return None

    def circuit(self, budget: float) -> Circuit:
        """One choice for each remainder that can occur, however many ways lead to it."""
        whole = (0, bytes([OPEN]) * len(self._original))
        choices = {whole: Alternatives()}
        pending = [whole]
        while pending:
            remainder = pending.pop()
            for step in self._steps(remainder[0], self._state(remainder)):
                self._deadline.check()
                if (budget := budget - 1) < 0:
                    raise _OverBudgetError
                accepted = tuple(self._original[a] for a in step.accepted)
                parts = self._split(step.settled, step.state)
                for part in parts:
                    if part not in choices:
                        choices[part] = Alternatives()
                        pending.append(part)
                choices[remainder].options.append(Option(accepted, [choices[p] for p in parts]))
        return Circuit([choices[remainder] for remainder in sorted(choices, key=_size)])

    def _steps(self, first: int, before: bytes) -> Iterator[Transition]:
        """One for each extension of an initial component."""
        block = self._initial_component(first, before)

        def attackers(argument: int) -> set[int]:
            unsettled = set(filter(before.__getitem__, self._attackers[argument]))
            return unsettled | {argument} if before[argument] == BARRED else unsettled

        graph = AttackGraph.among(block, attackers)
        extensions: Iterable[Iterable[int]] = (
            self._listed(graph, self._semantics)
            if is_small(graph.size)
            else new_program(graph, self._semantics, self._deadline).extensions()
        )
        for extension in extensions:
            yield self._settle(block, {block[a] for a in extension}, bytearray(before))

    def _state(self, remainder: _Remainder) -> bytes:
        first, flags = remainder
        return (bytes(first) + flags).ljust(len(self._original), b"\0")

    def _initial_component(self, start: int, state: bytes) -> list[int]:
        while True:
            upstream = dict.fromkeys(_reach(start, self._attackers, state.__getitem__))
            cycle = set(_reach(start, self._targets, upstream.__contains__))
            if len(cycle) == len(upstream):
                return sorted(cycle)
            start = next(argument for argument in reversed(upstream) if argument not in cycle)

    def _settle(self, block: list[int], extension: set[int], state: bytearray) -> Transition:
        """Label the block and all that follows from it."""
        accepted: list[int] = []
        settled: list[int] = []
        ready = sorted(block, key=extension.__contains__)  # popped with the extension first
        for argument in block:
            state[argument] = OPEN if argument in extension else BARRED
        while ready:
            argument = ready.pop()
            if not state[argument]:
                continue
            is_in = state[argument] == OPEN
            state[argument] = SETTLED
            targets = [target for target in self._targets[argument] if state[target]]
            for target in targets:
                state[target] = SETTLED if is_in else BARRED
            newly = [argument, *targets] if is_in else [argument]
            if is_in:
                accepted.append(argument)
            settled += newly
            freed = _unsettled(newly, self._targets, state)
            # Later attackers are settled last, so looking at them first ends the look soonest.
            ready += sorted(
                a for a in freed if not any(state[b] for b in reversed(self._attackers[a]))
            )
        return Transition(accepted, settled, state)

    def _split(self, settled: list[int], state: bytearray) -> list[_Remainder]:
        """Independent parts of what is left. New ones border on something newly settled."""
        border = _unsettled(settled, self._bordering, state)
        parts = []
        for start in sorted(border):
            if start not in border:
                continue
            members = []
            for member in _reach(start, self._neighbours, state.__getitem__):
                members.append(member)
                border.discard(member)
                if not border:  # so the last part, often nearly everything, is never walked
                    break
            else:
                parts.append(_take(members, state))
        if rest := bytes(state).lstrip(b"\0"):
            parts.append((len(state) - len(rest), rest.rstrip(b"\0")))
        return parts


def _size(remainder: _Remainder) -> tuple[int, int]:
    """It is greater than that of any remainder that this one leads to."""
    _, flags = remainder
    return len(flags) - flags.count(SETTLED), flags.count(OPEN) + flags.count(BARRED)


def _unsettled(
    starts: list[int], successors: Sequence[Sequence[int]], state: bytearray
) -> set[int]:
    """The arguments one step from any of the starts that are not settled."""
    return set(filter(state.__getitem__, set().union(*map(successors.__getitem__, starts))))


def _reach(
    start: int, successors: Sequence[Sequence[int]], allowed: Callable[[int], object]
) -> Iterator[int]:
    """What can be reached from the start through allowed arguments, the nearest first."""
    seen, queue = {start}, [start]
    for argument in queue:
        yield argument
        for successor in successors[argument]:
            if successor not in seen and allowed(successor):
                seen.add(successor)
                queue.append(successor)


def _take(members: list[int], state: bytearray) -> _Remainder:
    first = min(members)
    flags = bytearray(max(members) - first + 1)
    for member in members:
        flags[member - first], state[member] = state[member], SETTLED
    return first, bytes(flags)
