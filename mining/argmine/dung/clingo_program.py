"""A graph as a logic program, with a few rules for each argument and nothing to ground.

Preferred, semi-stable and stage extensions are maximal in a *measure*: the arguments that are
in, or those in the range. clingo is told to decide the measure's atoms first, and to try true
first, so every model that it finds is maximal among those that the constraints allow.
"""

import weakref
from collections.abc import Generator, Iterator, Sequence, Set
from contextlib import closing
from typing import NamedTuple

from clingo import Backend, Control, HeuristicType, Model, SolveHandle, TruthValue

from argmine.dung.framework import AttackGraph, Extension, Semantics
from argmine.dung.stopping import Deadline

# The equivalence preprocessing of clingo 5.8 loses models of some long, thin frameworks.
_OPTIONS = ("--models=0", "--eq=0")
# Python sees Ctrl-C and the deadline only between waits for clingo's thread.
_POLL_SECONDS = 0.05
# Up to this many arguments no search is long, and handing over to a thread would cost more.
_BRIEF = 30


class _Answer(NamedTuple):
    extension: Extension
    reached: list[int]  # the atoms of the measure that are true
    missed: list[int]


class Program:
    def __init__(self, graph: AttackGraph, semantics: Semantics, deadline: Deadline) -> None:
        self._deadline = deadline
        self._threaded = graph.size > _BRIEF
        maximal = semantics not in ("complete", "stable")
        # Backtracking from a model would flip decisions on the measure, so record it instead.
        options = ["--heuristic=Domain", "--enum-mode=record"] if maximal else []
        self._control = Control([*_OPTIONS, *options])
        with self._control.backend() as backend:
            self._accepted, self._measure = _encode(graph, semantics, backend)
            for atom in self._measure:
                backend.add_heuristic(atom, HeuristicType.True_, 1, 1, [])

    def extensions(self) -> Iterator[Extension]:
        for model in self._models():
            answer = self._read(model)
            if self._measure:
                model.context.add_clause(answer.missed)
            yield answer.extension

    def holding(self, group: Set[int]) -> Extension | None:
        return self._find([[self._accepted[argument] for argument in sorted(group)]])

    def avoiding(self, group: Set[int]) -> Extension | None:
        return self._find([[-self._accepted[argument]] for argument in sorted(group)])

    def _find(self, clauses: list[list[int]]) -> Extension | None:
        """An extension that makes some literal of each clause true."""
        with self._control.backend() as backend:
            switch = backend.add_atom()
            backend.add_external(switch, TruthValue.Free)
        try:
            while True:
                with self._control.backend() as backend:
                    for clause in clauses:
                        backend.add_rule([], [switch, *(-literal for literal in clause)])
                candidate = self._solve([switch])
                if candidate is None:
                    return None
                # It is maximal among those that meet the clauses, but is it among all?
                best = self._solve([-switch, *candidate.reached]) if candidate.missed else None
                if best is None or best.missed == candidate.missed:
                    return candidate.extension
                clauses = [best.missed]
        finally:
            self._control.release_external(switch)

    def _solve(self, assumptions: Sequence[int]) -> _Answer | None:
        with closing(self._models(assumptions)) as models:
            return next(map(self._read, models), None)

    def _models(self, assumptions: Sequence[int] = ()) -> Generator[Model, None, None]:
        with self._control.solve(assumptions, yield_=True, async_=self._threaded) as handle:
            # A thread that still waits to be resumed when Python exits aborts the process.
            cancel_at_exit = weakref.finalize(self, handle.cancel)
            try:
                while (model := self._wait_for_model(handle)) is not None:
                    yield model
                    handle.resume()
            finally:
                cancel_at_exit.detach()

    def _wait_for_model(self, handle: SolveHandle) -> Model | None:
        while True:
            self._deadline.check()
            if not self._threaded or handle.wait(_POLL_SECONDS):
                return handle.model()

    def _read(self, model: Model) -> _Answer:
        answer = _Answer(
            frozenset(a for a, atom in enumerate(self._accepted) if model.is_true(atom)), [], []
        )
        for atom in self._measure:
            (answer.reached if model.is_true(atom) else answer.missed).append(atom)
        return answer


def _encode(
    graph: AttackGraph, semantics: Semantics, backend: Backend
) -> tuple[list[int], list[int]]:
    """Add the rules. Return the atoms that say an argument is in, and those of the measure."""

    def atoms() -> list[int]:
        return [backend.add_atom() for _ in range(graph.size)]

    accepted = atoms()
    if semantics == "stable":
        for argument, attackers in enumerate(graph.attackers):
            backend.add_rule([accepted[argument]], [-accepted[a] for a in attackers])
        return accepted, []

    standing = atoms()  # not out
    for argument, attackers in enumerate(graph.attackers):
        backend.add_rule([standing[argument]], [-accepted[a] for a in attackers])
        backend.add_rule([], [accepted[argument], -standing[argument]])
        if semantics == "stage":
            backend.add_rule([accepted[argument]], choice=True)
        else:
            backend.add_rule([accepted[argument]], [-standing[a] for a in attackers])
    if semantics in ("complete", "preferred"):
        return accepted, accepted if semantics == "preferred" else []

    in_range = atoms()
    for argument in range(graph.size):
        backend.add_rule([in_range[argument]], [accepted[argument]])
        backend.add_rule([in_range[argument]], [-standing[argument]])
    return accepted, in_range
