"""A reading as arguments and attacks: the form that both frameworks take."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from argmine.dung import Framework, Label, grounded_labelling
from argmine.dung.stopping import check_cancelled
from argmine.errors import ArgmineError
from argmine.reasoning.options import FrameworkKind
from argmine.reasoning.ratings import Comparison

Status = Literal["accepted", "undecided", "defeated", "unsupported"]
NodeKind = Literal[
    "way",  # a starting point, or a link with all of its parts; every listed argument is one
    "class",  # any of its parts, which are ways of one strength
    "inputs",  # all of its parts, which serve the first inputs of a link
    "choice",  # any of its parts, which a link cannot tell apart
    "falls",  # only in a Dung framework: its part is out
    "no way",  # only in a Dung framework: all of its parts are out
]

ARGUMENT_LIMIT = 200_000
ATTACK_LIMIT = 2_000_000


class TooManyArgumentsError(ArgmineError):
    """The reading has more arguments or attacks than can be evaluated."""


class Argument(NamedTuple):
    """A node of a framework: one argument or objection, a class of them, or a step to a class."""

    # The ID in `top`, with .1, .2, … where several nodes share it. No ID has a dot.
    name: str
    # The statement that stands by itself, or the last connector, or the stance of an objection.
    # For a class of several ways, it is their statement or their stance.
    top: str
    # A statement. It is empty for an objection, for a claim that stands for a connector, and for
    # a node that only leads to a class.
    conclusion: str = ""
    # The nodes that it is built from, by index. Parts come before their wholes.
    parts: tuple[int, ...] = ()
    # In classes, it is None wherever no comparison depends on it.
    strength: float | None = None
    kind: NodeKind = "way"

    @property
    def needs_all(self) -> bool:
        """Whether it needs all of its parts, and not just one."""
        return self.kind not in ("class", "choice")


class Attack(NamedTuple):
    """An attack on the very argument that a stance aims at. Both ends are indexes."""

    attacker: int
    target: int
    stance: str
    type: str
    comparison: Comparison
    upheld: bool = False  # by a judgement, whatever the comparison says

    @property
    def defeats(self) -> bool:
        return self.upheld or not self.comparison.weaker


class Dung(NamedTuple):
    """A Dung framework, with what each of its arguments stands for."""

    nodes: Sequence[Argument]
    framework: Framework


@dataclass(frozen=True)
class Argumentation:
    kind: FrameworkKind
    statements: tuple[str, ...]
    arguments: tuple[Argument, ...]
    attacks: tuple[Attack, ...]
    by_classes: bool = False
    # The nodes of each circle of support, in which an argument may hold its own conclusion.
    circles: tuple[range, ...] = ()

    @cached_property
    def arguments_for(self) -> Mapping[str, list[int]]:
        """The arguments for each statement, in the order of the file."""
        found: dict[str, list[int]] = {id: [] for id in self.statements}
        for index, argument in enumerate(self.arguments):
            if argument.conclusion:
                found[argument.conclusion].append(index)
        return found

    def direct_defeats(self) -> Iterator[tuple[int, int, Attack]]:
        """Each (winner, loser, attack). In the structured framework a failed attack rebounds."""
        for attack in self.attacks:
            if attack.defeats:
                yield attack.attacker, attack.target, attack
            elif self.kind == "structured":
                yield attack.target, attack.attacker, attack

    @cached_property
    def defeats_of(self) -> Mapping[int, Sequence[tuple[int, Attack]]]:
        """Each (winner, attack), for the nodes that are directly defeated."""
        found = defaultdict(list)
        for winner, loser, attack in self.direct_defeats():
            found[loser].append((winner, attack))
        return dict(found)

    def aims_at_statement(self, attack: Attack) -> bool:
        """Whether it aims at a statement itself, and not just at a step towards it."""
        on_step = self.kind == "structured" and attack.type == "undercuts"
        return not on_step and bool(self.arguments[attack.target].conclusion)

    def refutes(self, attack: Attack) -> bool:
        return attack.defeats and self.aims_at_statement(attack)

    def framework(self) -> Framework:
        """The Dung framework of a listing: what defeats an argument defeats all that contain it."""
        assert not self.by_classes
        direct = defaultdict(set)
        for winner, loser, _ in self.direct_defeats():
            direct[loser].add(winner)
        defeaters: list[tuple[int, ...]] = []
        total = 0
        for index, argument in enumerate(self.arguments):
            check_cancelled()
            inherited = (defeaters[part] for part in argument.parts)
            defeaters.append(tuple(sorted(direct.pop(index, set()).union(*inherited))))
            if (total := total + len(defeaters[index])) > ATTACK_LIMIT:
                raise TooManyArgumentsError(
                    f"written out in full, this reading has more than {ATTACK_LIMIT:,} defeats; "
                    f"they pile up at {argument.top}."
                )
        defeats = [(winner, loser) for loser, each in enumerate(defeaters) for winner in each]
        return Framework(tuple(argument.name for argument in self.arguments), tuple(defeats))

    @cached_property
    def compact(self) -> Dung:
        """A Dung framework of linear size, with the complete labellings of the one in full.

        A part does not hand its defeaters on. It attacks a node of its own, "the part falls",
        which attacks what needs it. The parts of a class or a choice all attack one node, "no
        way", which attacks it. These nodes come last, and only where something can fall.
        """
        nodes = list(self.arguments)
        defeats = [(winner, loser) for winner, loser, _ in self.direct_defeats()]
        exposed = {loser for _, loser in defeats}
        falls: dict[int, int] = {}

        def add(kind: NodeKind, about: Argument, parts: tuple[int, ...]) -> int:
            defeats.extend((part, len(nodes)) for part in parts)
            nodes.append(Argument(f"{about.name} {kind}", about.top, parts=parts, kind=kind))
            return len(nodes) - 1

        for index, node in enumerate(self.arguments):
            if exposed.isdisjoint(node.parts):
                continue
            check_cancelled()
            if node.needs_all:
                for part in filter(exposed.__contains__, node.parts):
                    if part not in falls:
                        falls[part] = add("falls", nodes[part], (part,))
                    defeats.append((falls[part], index))
                exposed.add(index)
            elif exposed.issuperset(node.parts):
                defeats.append((add("no way", node, node.parts), index))
                exposed.add(index)
        return Dung(nodes, Framework(tuple(node.name for node in nodes), tuple(defeats)))

    @cached_property
    def compact_labels(self) -> tuple[Label, ...]:
        return grounded_labelling(self.compact.framework)

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """The grounded label of each argument."""
        return self.compact_labels[: len(self.arguments)]

    @cached_property
    def refuted(self) -> set[str]:
        """The statements of which an objection that is in defeats an argument directly."""
        return {
            self.arguments[attack.target].conclusion
            for attack in filter(self.refutes, self.attacks)
            if self.labels[attack.attacker] == "in"
        }

    @cached_property
    def statuses(self) -> dict[str, Status]:
        labels, refuted = self.labels, self.refuted
        return {
            id: status_from({labels[index] for index in indexes}, refuted=id in refuted)
            for id, indexes in self.arguments_for.items()
        }


def status_from(labels: Collection[Label], *, refuted: bool) -> Status:
    """A statement's status. It is `refuted` if an objection that is in defeats it directly."""
    if "in" in labels:
        return "accepted"
    if "undecided" in labels:
        return "undecided"
    return "defeated" if refuted else "unsupported"
