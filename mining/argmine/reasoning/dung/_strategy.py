"""Which method solves which part of a framework."""

from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from itertools import chain, islice

from argmine.reasoning.dung._branching import branched_circuit
from argmine.reasoning.dung._circuit import Circuit
from argmine.reasoning.dung._conditioning import full_circuit, quick_circuit
from argmine.reasoning.dung._deadline import Deadline
from argmine.reasoning.dung._family import Family
from argmine.reasoning.dung._framework import Attack, Extension, Semantics, grounded_labels
from argmine.reasoning.dung._graph import AttackGraph, components
from argmine.reasoning.dung._listing import is_small, list_extensions
from argmine.reasoning.dung._merging import MergedFamily, merge_equals
from argmine.reasoning.dung._product import Factor, Product
from argmine.reasoning.dung._search import ClingoSearch


def solve(size: int, attacks: Sequence[Attack], deadline: Deadline, semantics: Semantics) -> Family:
    """Fix what the grounded labelling decides, and solve each connected rest by itself."""
    if semantics == "stage":  # a stage extension need not hold the grounded one
        fixed = frozenset(range(size)).difference(chain.from_iterable(attacks))
    else:
        labels = grounded_labels(size, attacks)
        fixed = frozenset([argument for argument, label in enumerate(labels) if label == "in"])
        if semantics == "grounded":
            return Product(fixed, [], deadline)
        attacks = [pair for pair in attacks if labels[pair[0]] == "undecided" == labels[pair[1]]]

    solved: dict[AttackGraph, Family] = {}
    parts = []
    for members, component in components(attacks):
        if component not in solved:
            deadline.check()
            solved[component] = _solve_merged(component, semantics, deadline)
        parts.append(Factor(members, solved[component]))
    return Product(fixed, parts, deadline)


def _solve_merged(graph: AttackGraph, semantics: Semantics, deadline: Deadline) -> Family:
    if is_small(graph.size) or semantics == "stage":
        return _solve_connected(graph, semantics, deadline)
    smaller, merged_into = merge_equals(graph)
    return MergedFamily(_solve_connected(smaller, semantics, deadline), merged_into)


def _solve_connected(graph: AttackGraph, semantics: Semantics, deadline: Deadline) -> Family:
    if semantics == "ideal":
        preferred = _solve_connected(graph, "preferred", deadline)
        return Circuit.listing([_ideal(graph, preferred.credulous())])
    if is_small(graph.size):
        return Circuit.listing(list_extensions(graph, semantics))
    if semantics in ("semi-stable", "stage"):
        stable = _stable(graph, deadline)
        return stable if stable.first is not None else _ByRange(graph, semantics, deadline)
    return quick_circuit(graph, semantics, deadline) or _Tangled(graph, semantics, deadline)


def _stable(graph: AttackGraph, deadline: Deadline) -> Family:
    return solve(graph.size, graph.attacks(), deadline, "stable")


def _ideal(graph: AttackGraph, credulous: Set[int]) -> tuple[int, ...]:
    """The largest admissible set that no admissible set attacks."""
    attackers, targets = graph.attackers, graph.targets()
    members = {argument for argument in credulous if credulous.isdisjoint(attackers[argument])}
    answers = [len(members.intersection(each)) for each in attackers]
    unanswered = [argument for argument, number in enumerate(answers) if not number]
    for attacker in unanswered:
        for undefended in members.intersection(targets[attacker]):
            members.remove(undefended)
            for target in targets[undefended]:
                answers[target] -= 1
                if not answers[target]:
                    unanswered.append(target)
    return tuple(members)


class _Tangled(ClingoSearch):
    """A graph with no quick circuit. Only counting and listing are worth the cost of a slow one."""

    _circuit: Circuit | None = None

    def __iter__(self) -> Iterator[Extension]:
        found = super().__iter__()
        for first in islice(found, 1):  # which is often all that is wanted
            yield first
            yield from filter(first.__ne__, self._branched or found)

    @cached_property
    def _branched(self) -> Circuit | None:
        return branched_circuit(self._graph, self._semantics, self._deadline)

    def count(self) -> int:
        if self._circuit is None:
            self._circuit = self._branched or full_circuit(
                self._graph, self._semantics, self._deadline
            )
        return self._circuit.count()

    def credulous(self) -> Set[int]:
        return self._circuit.credulous() if self._circuit else super().credulous()

    def skeptical(self, groups: Sequence[Set[int]]) -> list[bool]:
        return self._circuit.skeptical(groups) if self._circuit else super().skeptical(groups)


class _ByRange(ClingoSearch):
    """Semi-stable or stage extensions, as the stable ones of each maximal range."""

    def __iter__(self) -> Iterator[Extension]:
        return chain.from_iterable(self._ranges())

    def count(self) -> int:
        return sum(family.count() for family in self._ranges())

    def _ranges(self) -> Iterator[Family]:
        return map(self._with_range_of, super().__iter__())

    def _with_range_of(self, example: Extension) -> Family:
        attackers = self._graph.attackers
        inside = example | {a for a, each in enumerate(attackers) if not example.isdisjoint(each)}

        def attackers_inside(argument: int) -> Set[int]:
            # What is attacked from outside the range cannot be defended, so is barred.
            barred = self._semantics == "semi-stable" and not inside.issuperset(attackers[argument])
            return inside.intersection(attackers[argument]) | ({argument} if barred else set())

        members = sorted(inside)
        stable = _stable(AttackGraph.among(members, attackers_inside), self._deadline)
        return Product(frozenset(), [Factor(members, stable)], self._deadline)
