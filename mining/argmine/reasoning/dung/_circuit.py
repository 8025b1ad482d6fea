"""Extensions as nested choices that share their remainders, so that they need not be listed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain
from math import prod
from operator import or_
from typing import NamedTuple

from argmine.reasoning.dung._family import Family
from argmine.reasoning.dung._framework import Extension


class Option(NamedTuple):
    """Accept these arguments, and then make each of these independent choices."""

    accepted: tuple[int, ...]
    then: Sequence["Alternatives"] = ()

    def ways(self) -> int:
        return prod(choice.ways for choice in self.then)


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
                held[choice] &= reduce(or_, chain(here, map(held.__getitem__, then)), 0)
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
