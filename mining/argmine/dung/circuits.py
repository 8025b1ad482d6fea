"""Extensions as nested choices that share their remainders, so that they need not be listed."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from typing import NamedTuple

from argmine.dung.families import Family, is_small, list_extensions, new_program
from argmine.dung.framework import (
    AttackGraph,
    Extension,
    Semantics,
    preferred_are_stable,
    settling_order,
)
from argmine.dung.stopping import Deadline
from argmine.ordering import union


class Option(NamedTuple):
    """Accept these arguments, and then make each of these independent choices."""

    accepted: tuple[int, ...]
    then: Sequence["Alternatives"] = ()

    def ways(self) -> int:
        return math.prod(choice.ways for choice in self.then)


@dataclass(eq=False, slots=True)
class Alternatives:
    """Options that exclude each other."""

    options: list[Option] = field(default_factory=list, repr=False)
    ways: int = 0


class Circuit(Family):
    """Each question takes one pass over the choices, however many extensions they stand for."""

    def __init__(self, choices: Sequence[Alternatives]) -> None:
        """Each choice comes after those that it leads to, so the last one is the first to make."""
        for choice in choices:
            choice.options = [option for option in choice.options if option.ways()]
            choice.ways = sum(option.ways() for option in choice.options)
        self._choices = choices
        self._root = choices[-1]

    @classmethod
    def listing(cls, extensions: Iterable[tuple[int, ...]]) -> "Circuit":
        return cls([Alternatives([Option(extension) for extension in extensions])])

    def __iter__(self) -> Iterator[Extension]:
        return map(self._numbered, range(self._root.ways))

    def count(self) -> int:
        return self._root.ways

    def holding(self, group: Set[int]) -> Extension | None:
        leads_there: dict[Alternatives, Option] = {}
        for choice in self._choices:
            for option in choice.options:
                if not group.isdisjoint(option.accepted) or leads_there.keys() & option.then:
                    leads_there[choice] = option
                    break
        if self._root not in leads_there:
            return None
        return self._following(lambda choice: leads_there.get(choice, choice.options[0]))

    def avoiding(self, group: Set[int]) -> Extension | None:
        keeps_clear: dict[Alternatives, Option] = {}
        for choice in self._choices:
            for option in choice.options:
                if group.isdisjoint(option.accepted) and all(c in keeps_clear for c in option.then):
                    keeps_clear[choice] = option
                    break
        return self._following(keeps_clear.__getitem__) if self._root in keeps_clear else None

    def credulous(self) -> Set[int]:
        accepted: set[int] = set()
        reached = {self._root}
        for choice in reversed(self._choices):
            if choice in reached:
                for option in choice.options:
                    accepted.update(option.accepted)
                    reached.update(option.then)
        return accepted

    def skeptical(self, groups: Sequence[Set[int]]) -> list[bool]:
        groups_of = defaultdict(list)
        for index, group in enumerate(groups):
            for member in group:
                groups_of[member].append(index)
        # For each choice, a bit for each group that it holds whichever way it goes.
        held: dict[Alternatives, int] = {}
        for choice in self._choices:
            held[choice] = (1 << len(groups)) - 1
            for accepted, then in choice.options:
                here = (1 << index for argument in accepted for index in groups_of[argument])
                held[choice] &= union(chain(here, map(held.__getitem__, then)))
        return [bool(held[self._root] & 1 << index) for index in range(len(groups))]

    def _following(self, pick: Callable[[Alternatives], Option]) -> Extension:
        options = [pick(self._root)]
        for option in options:
            options.extend(map(pick, option.then))
        return frozenset(argument for option in options for argument in option.accepted)

    def _numbered(self, number: int) -> Extension:
        """Read the number as digits: one picks an option, and the rest go to what follows it."""
        numbers = {self._root: number}

        def pick(choice: Alternatives) -> Option:
            rest = numbers[choice]
            for option in choice.options:
                if rest < (ways := option.ways()):
                    break
                rest -= ways
            for later in option.then:
                rest, numbers[later] = divmod(rest, later.ways)
            return option

        return self._following(pick)


# Build a circuit by settling one initial strongly connected component at a time.
#
# This holds for complete, preferred and stable semantics, in which what is settled bears on the
# rest in only two ways: an attacker that is in puts its target out, and one that is undecided bars
# its target from being in, just as an attack on itself would.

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


# Build a circuit by labelling one argument at a time, which cuts sparse components apart.
#
# This holds for complete and stable semantics, where a label depends on the attackers' alone.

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
