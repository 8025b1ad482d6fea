"""The extensions of a hard graph, found by clingo."""

from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from typing import TYPE_CHECKING

from argmine.reasoning.dung._deadline import Deadline
from argmine.reasoning.dung._family import Family
from argmine.reasoning.dung._framework import Extension, Semantics
from argmine.reasoning.dung._graph import AttackGraph

if TYPE_CHECKING:
    from argmine.reasoning.dung._program import Program


def new_program(graph: AttackGraph, semantics: Semantics, deadline: Deadline) -> "Program":
    from argmine.reasoning.dung._program import Program  # most frameworks never need clingo

    return Program(graph, semantics, deadline)


class ClingoSearch(Family):
    """Under semi-stable and stage semantics, iteration gives one extension for each range."""

    def __init__(self, graph: AttackGraph, semantics: Semantics, deadline: Deadline) -> None:
        self._graph = graph
        self._semantics = semantics
        self._deadline = deadline
        self._witnesses: list[Extension] = []

    def __iter__(self) -> Iterator[Extension]:
        return new_program(self._graph, self._semantics, self._deadline).extensions()

    def holding(self, group: Set[int]) -> Extension | None:
        for witness in self._witnesses:
            if not witness.isdisjoint(group):
                return witness
        return self._remember(self._program.holding(group))

    def avoiding(self, group: Set[int]) -> Extension | None:
        for witness in self._witnesses:
            if witness.isdisjoint(group):
                return witness
        return self._remember(self._program.avoiding(group))

    def credulous(self) -> Set[int]:
        everything = set(range(self._graph.size))
        unseen = everything.copy()
        while unseen and (witness := self.holding(unseen)):
            unseen -= witness
        return everything - unseen

    def skeptical(self, groups: Sequence[Set[int]]) -> list[bool]:
        return [self.avoiding(group) is None for group in groups]

    def _remember(self, witness: Extension | None) -> Extension | None:
        if witness is not None:
            self._witnesses.append(witness)
        return witness

    @cached_property
    def _program(self) -> "Program":
        """Shared by the questions of acceptance, so that each profits from what clingo learnt."""
        return new_program(self._graph, self._semantics, self._deadline)
