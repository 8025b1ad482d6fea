"""The questions that can be asked of a framework."""

from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from decimal import Decimal
from functools import cached_property, partial
from itertools import chain, islice

from argmine.dung.circuits import Circuit, branched_circuit, full_circuit, quick_circuit
from argmine.dung.families import (
    ClingoSearch,
    Factor,
    Family,
    MergedFamily,
    Product,
    is_small,
    list_extensions,
    merge_equals,
)
from argmine.dung.framework import (
    Attack,
    AttackGraph,
    Extension,
    Framework,
    Semantics,
    components,
    grounded_labels,
)
from argmine.dung.stopping import Deadline


class Solver:
    """The extensions of one framework under one semantics. Its answers share their work.

    `timeout` is in seconds from now, for all questions together; past it they raise
    SolverTimeoutError. A group is a collection of arguments, and an extension holds a group
    when it holds any of its members.
    """

    def __init__(
        self, framework: Framework, semantics: Semantics, timeout: float | None = None
    ) -> None:
        self._solve = partial(solve, len(framework.names), framework.attacks, Deadline(timeout))
        self._semantics = semantics

    def one(self) -> Extension | None:
        """Some extension. Only stable semantics can have none."""
        return self._least.first

    def extensions(self) -> Iterator[Extension]:
        """Every extension, lazily, in an order that depends on the framework alone."""
        return iter(self._family)

    def count(self) -> int:
        """The exact number of extensions. Print it with `in_full`."""
        return self._family.count()

    def extension_with(self, group: Collection[int]) -> Extension | None:
        """An extension that holds a member of the group: a witness of credulous acceptance."""
        return self._family.holding(set(group))

    def extension_without(self, group: Collection[int]) -> Extension | None:
        """An extension that holds no member of the group: it refutes skeptical acceptance."""
        return self._least.avoiding(set(group))

    def credulous(self, groups: Iterable[Collection[int]]) -> list[bool]:
        """For each group, whether some extension holds it."""
        accepted = self._family.credulous()
        return [not accepted.isdisjoint(group) for group in groups]

    def skeptical(self, groups: Iterable[Collection[int]]) -> list[bool]:
        """For each group, whether every extension holds it: true, too, if there is none."""
        return self._least.skeptical([set(group) for group in groups])

    @cached_property
    def _family(self) -> Family:
        return self._solve(self._semantics)

    @cached_property
    def _least(self) -> Family:
        """Enough to say what every extension holds: each complete one holds the grounded one."""
        if self._semantics == "complete":
            return self._solve("grounded")
        return self._family


def in_full(count: int) -> str:
    """All the digits of a count, of which `str` refuses to give more than 4,300."""
    return f"{Decimal(count):f}"


# Which method solves which part of a framework.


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
