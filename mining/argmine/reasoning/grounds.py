"""What became of each reason for a statement, and of each objection to it."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import and_
from typing import Literal, NamedTuple

from argmine.document.joining import starting_points, upheld
from argmine.document.model import CONTESTED, Graph, Stance
from argmine.document.traversal import bearing_on, uses
from argmine.dung import Label
from argmine.dung.stopping import check_cancelled
from argmine.ordering import union
from argmine.reasoning.arguments import Argumentation, Attack
from argmine.reasoning.options import Options
from argmine.reasoning.ratings import Comparison, counts
from argmine.reasoning.support import Strengths

# How many stances are blamed for one input. Without a bound, each step of a long chain could
# repeat all that went wrong below it.
BLAME_LIMIT = 10

ReasonOutcome = Literal["holds", "undecided", "falls", "baseless", "ignored"]
ObjectionOutcome = Literal[
    "succeeds",
    "undecided",
    "answered",
    "weaker",
    "baseless",  # an input has no argument
    "idle",  # what it aims at has no argument
    "outweighed",
    "judged",  # the analyst prefers what it aims at
    "doubtful",  # under the confidence threshold
    "explains",
]


@dataclass(frozen=True)
class Objection:
    stance: str
    outcome: ObjectionOutcome
    # For a rebuttal or an undermining that got as far as being compared with its target.
    comparison: Comparison | None = None
    # The stances that defend its target: they defeat this objection, or keep it undecided.
    defenders: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reason:
    """A connector, judged by its inputs and undercuts, whatever is said against its conclusion."""

    connector: str
    outcome: ReasonOutcome
    # The stances further down that bring an input down, or keep it undecided.
    causes: tuple[str, ...] = ()
    undercuts: tuple[Objection, ...] = ()

    @property
    def blamed(self) -> tuple[str, ...]:
        """The stances that make it fail, or keep it undecided. Its own undercuts come first."""
        decisive = "succeeds" if self.outcome == "falls" else "undecided"
        return *(each.stance for each in self.undercuts if each.outcome == decisive), *self.causes


class Grounds:
    """Build it once for a reading. Each answer then costs about as much as the links it names."""

    def __init__(self, graph: Graph, built: Argumentation, options: Options) -> None:
        self.graph, self.built, self.options = graph, built, options
        self._labels, self.bearing_on = built.labels, bearing_on(graph)
        self._detours = Detours(built)
        self._used = {node.top for node in built.arguments if node.kind == "way"}
        self._by_stance: dict[str, list[Attack]] = defaultdict(list)
        self._on: dict[int, list[Attack]] = defaultdict(list)
        for attack in built.attacks:
            self._by_stance[attack.stance].append(attack)
            self._on[attack.target].append(attack)
        self._reasons: dict[str, Reason] = {}
        self._objections: dict[str, Objection] = {}
        # For each node that is not in, stances that are to blame: one for each of its arguments.
        self._blame: dict[int, tuple[str, ...]] = {}
        for index, node in enumerate(built.arguments):
            if (label := self._labels[index]) == "in":
                continue
            check_cancelled()
            if direct := self._defeaters(index, label):
                self._blame[index] = (direct[0],)
            else:
                parts = self._failing_parts(index)[: 1 if node.needs_all else None]
                self._blame[index] = _few(id for part in parts for id in self._blame[part])

    def reasons(self, statement: str) -> tuple[Reason, ...]:
        ids = self.bearing_on.get(statement, ())
        return tuple(self.reason(id) for id in ids if id in self.graph.connectors)

    def objections(self, statement: str) -> tuple[Objection, ...]:
        """In the claims framework, the undercuts that land on the statement are among them."""
        attacks: dict[str, list[Attack]] = {id: [] for id in self._stances_on(statement)}
        for index in self.built.arguments_for[statement]:
            for attack in filter(self.built.aims_at_statement, self._on[index]):
                attacks.setdefault(attack.stance, []).append(attack)
        return tuple(self._objection(id, each) for id, each in attacks.items())

    def reason(self, connector: str) -> Reason:
        if connector not in self._reasons:
            self._reasons[connector] = self._reason(connector)
        return self._reasons[connector]

    def objection(self, stance: str) -> Objection:
        if stance not in self._objections:
            self._objections[stance] = self._objection(stance, self._by_stance[stance])
        return self._objections[stance]

    def outcome(self, link: str) -> str:
        return (self.reason if link in self.graph.connectors else self.objection)(link).outcome

    def causes(self, statement: str) -> tuple[str, ...]:
        """The stances to blame: objections to it, or else those that bring its reasons down."""
        undecided = self.built.statuses[statement] == "undecided"
        objections, reasons = self._at_fault(statement)
        direct = [each.stance for each in objections if undecided or each.outcome == "succeeds"]
        # A rival position wins by default over one that has lost its reasons, so those tell more.
        if not all(id in self.graph.issue_of for id in direct):
            return tuple(direct)
        decisive = "undecided" if undecided else "falls"
        below = (id for each in reasons if each.outcome == decisive for id in each.blamed)
        return _distinct([*below, *direct])

    def felling(self, claims: Iterable[str]) -> dict[str, str]:
        """Each objection at the root of these claims' fall, with a claim that it brings down.

        Unlike `causes`, it goes all the way down. An objection that succeeds only because a reply
        to it fell is no root: what brought the reply down is.
        """
        found: dict[str, str] = {}
        seen: set[str] = set()
        for claim in claims:
            pending = deque([claim])
            while pending:
                check_cancelled()
                if (id := pending.popleft()) in seen:
                    continue
                seen.add(id)
                objections, below = self._behind(id)
                pending += below
                for objection in objections:
                    replies = self.replies(objection)
                    fallen = [each for each in replies if self.outcome(each) == "answered"]
                    pending += fallen
                    if not fallen:
                        found.setdefault(objection, claim)
        return found

    def replies(self, stance: str) -> list[str]:
        """The stances that count, and that aim at a stance or at its statements."""
        ends = stance, *self.graph.stances[stance].inputs
        aiming = (id for end in ends for id in self._stances_on(end))
        return [id for id in aiming if counts(self.graph.stances[id], self.options)]

    @cached_property
    def uses(self) -> Mapping[str, list[str]]:
        return uses(self.graph)

    @cached_property
    def starting_points(self) -> Mapping[str, list[str]]:
        return starting_points(self.graph)

    @cached_property
    def upheld(self) -> Mapping[str, tuple[str, ...]]:
        return upheld(self.graph)

    def _at_fault(self, statement: str) -> tuple[list[Objection], tuple[Reason, ...]]:
        """The objections that have not failed, and its reasons unless it has a footing."""
        if self.built.statuses[statement] == "accepted":
            return [], ()
        objections, reasons = self.objections(statement), self.reasons(statement)
        stands = statement in self.starting_points or any(r.outcome == "holds" for r in reasons)
        live = [each for each in objections if each.outcome in ("succeeds", "undecided")]
        return live, () if stands else reasons

    def _behind(self, id: str) -> tuple[list[str], Sequence[str]]:
        """The objections to an entry that succeed, and the entries that it may have fallen with."""
        if link := self.graph.connectors.get(id) or self.graph.stances.get(id):
            objections, below = list(map(self.objection, self._stances_on(id))), link.inputs
        else:
            objections, reasons = self._at_fault(id)
            below = tuple(r.connector for r in reasons if r.outcome in ("falls", "undecided"))
        return [each.stance for each in objections if each.outcome == "succeeds"], below

    def _stances_on(self, id: str) -> list[str]:
        return [each for each in self.bearing_on.get(id, ()) if each in self.graph.stances]

    def _reason(self, id: str) -> Reason:
        check_cancelled()
        if self.built.kind == "claims":
            return Reason(id, "ignored")
        undercuts = tuple(map(self.objection, self._stances_on(id)))
        if id not in self._used:
            return Reason(id, "baseless", (), undercuts)
        connector = self.graph.connectors[id]
        conclusion = connector.conclusion
        inputs = [self.built.arguments_for[each] for each in connector.inputs]
        labels = [
            _best(filter(None, (self._detours.label(node, conclusion) for node in nodes)))
            for nodes in inputs
        ]
        label = _worst(labels)
        causes = _distinct(
            cause
            for nodes, own in zip(inputs, labels, strict=True)
            if own == label != "in"
            for cause in _few(self._blamed(nodes, label, conclusion))
        )
        outcomes = {undercut.outcome for undercut in undercuts}
        if label == "out" or "succeeds" in outcomes:
            return Reason(id, "falls", causes, undercuts)
        is_open = label == "undecided" or "undecided" in outcomes
        return Reason(id, "undecided" if is_open else "holds", causes, undercuts)

    def _objection(self, id: str, attacks: Sequence[Attack]) -> Objection:
        stance = self.graph.stances[id]
        if not attacks:
            return Objection(id, self._why_no_attack(id, stance))
        if not (defeats := [attack for attack in attacks if attack.defeats]):
            return Objection(id, "weaker", self._comparison(attacks[0]))
        label = _best(self._labels[attack.attacker] for attack in defeats)
        defeats = [attack for attack in defeats if self._labels[attack.attacker] == label]
        attackers = dict.fromkeys(attack.attacker for attack in defeats)
        defenders = _distinct(cause for index in attackers for cause in self._causes(index, id))
        if label == "out" and not defenders:
            # It beats one argument for its target, and is beaten by a stronger one.
            lost = (a for a in attacks if not a.defeats and self._labels[a.target] == "in")
            return Objection(id, "weaker", next(lost).comparison)
        # Where only some arguments for its target are rated, those tell more.
        example = next((each for each in defeats if _is_rated(each.comparison)), defeats[0])
        comparison = self._comparison(example) if stance.type in CONTESTED else None
        if label == "in":
            return Objection(id, "succeeds", comparison)
        return Objection(id, "answered" if label == "out" else "undecided", comparison, defenders)

    def _why_no_attack(self, id: str, stance: Stance) -> ObjectionOutcome:
        if stance.type == "explains":
            return "explains"
        if id in self.graph.judged_by:
            return "judged"
        if not counts(stance, self.options):
            return "outweighed" if stance.outweighed else "doubtful"
        is_made = stance.source and all(map(self.built.arguments_for.get, stance.inputs))
        return "idle" if is_made or self.built.kind == "claims" else "baseless"

    def _comparison(self, attack: Attack) -> Comparison:
        """Classes keep no strength for a side whose opponent is unrated, so it is added here."""
        found = attack.comparison
        if not self.built.by_classes or _is_rated(found):
            return found
        strengths = self._example_strengths
        return replace(found, attacker=strengths[attack.attacker], target=strengths[attack.target])

    @cached_property
    def _example_strengths(self) -> list[float | None]:
        """For each node, the strength of one of its best arguments."""
        strengths = Strengths(self.graph, self.options)
        found: list[float | None] = []
        for node in self.built.arguments:
            parts = (found[part] for part in node.parts)
            if node.kind == "way":
                found.append(strengths.of(node.top, parts))
            elif node.needs_all:
                found.append(strengths.joined(parts))
            else:
                found.append(found[min(node.parts, key=lambda n: _rank(self._labels[n]))])
        return found

    def _causes(self, index: int, stance: str) -> Iterator[str]:
        """The stances that give an objection its label, directly or through a part."""
        node, label = self.built.arguments[index], self._labels[index]
        if label == "in":
            return
        if self.built.by_classes and node.top != stance:  # a position, in its objection's place
            yield from self._blame[index]
            return
        yield from self._defeaters(index, label)
        for part in self._failing_parts(index):
            yield from self._causes(part, stance) if node.kind == "class" else self._blame[part]

    def _blamed(self, nodes: Sequence[int], label: Label, conclusion: str) -> Iterator[str]:
        """The stances that give this label to those arguments which do without the conclusion."""
        pending, seen = list(reversed(nodes)), set()
        while pending:
            index = pending.pop()
            if index in seen or self._detours.label(index, conclusion) != label:
                continue
            seen.add(index)
            if not self._detours.may_hold(index, conclusion):
                yield from self._blame[index]
            elif direct := self._defeaters(index, label):
                yield direct[0]
            else:
                node = self.built.arguments[index]
                labels = (self._detours.label(part, conclusion) for part in node.parts)
                if node.needs_all or _best(filter(None, labels)) == label:
                    pending += reversed(node.parts)

    def _defeaters(self, index: int, label: Label) -> list[str]:
        """The stances whose attacks on this very node are enough to give it the label."""
        decisive = "in" if label == "out" else "undecided"
        attacks = self._on.get(index, ())
        return [a.stance for a in attacks if a.defeats and self._labels[a.attacker] == decisive]

    def _failing_parts(self, index: int) -> list[int]:
        """The parts that are enough to give a node its label."""
        node, label = self.built.arguments[index], self._labels[index]
        if not node.needs_all and _best(self._labels[part] for part in node.parts) != label:
            return []
        return [part for part in node.parts if self._labels[part] == label]


def _is_rated(comparison: Comparison) -> bool:
    return None not in (comparison.attacker, comparison.target)


def _rank(label: Label) -> int:
    return ("in", "undecided", "out").index(label)


def _best(labels: Iterable[Label]) -> Label:
    return min(labels, key=_rank)


def _worst(labels: Iterable[Label]) -> Label:
    return max(labels, key=_rank)


def _distinct(ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ids))


def _few(ids: Iterable[str]) -> tuple[str, ...]:
    found: dict[str, None] = {}
    for id in ids:
        found[id] = None
        if len(found) == BLAME_LIMIT:
            break
    return tuple(found)


# How the arguments on a circle of support fare when they must do without one of its statements.
#
# A connector is no reason for its conclusion if its inputs hold only thanks to that conclusion.

_ALL = -1  # what occurs in each one of no arguments


class _Unavoidable(NamedTuple):
    """The statements of the circle, as bits, that occur in each of a node's arguments…"""

    accepted: int  # … that is in
    standing: int  # … that is not out
    at_all: int


class Detours:
    def __init__(self, built: Argumentation) -> None:
        self._labels = built.labels
        self._circle_of: dict[str, range] = {}
        self._bit: dict[str, int] = {}
        self._unavoidable: dict[int, _Unavoidable] = {}
        for circle in built.circles:
            members = dict.fromkeys(filter(None, (built.arguments[n].conclusion for n in circle)))
            self._circle_of.update(dict.fromkeys(members, circle))
            self._bit.update((id, 1 << place) for place, id in enumerate(members))
            for index in circle:
                check_cancelled()
                self._unavoidable[index] = self._find(built, index, circle)

    def may_hold(self, index: int, statement: str) -> bool:
        """Whether a node below a statement is on the same circle."""
        return index in self._circle_of.get(statement, ())

    def label(self, index: int, without: str) -> Label | None:
        """The best label among a node's arguments that lack a statement. None if all hold it."""
        if not self.may_hold(index, without):
            return self._labels[index]
        unavoidable, bit = self._unavoidable[index], self._bit[without]
        if unavoidable.at_all & bit:
            return None
        if unavoidable.standing & bit:
            return "out"
        return "undecided" if unavoidable.accepted & bit else "in"

    def _find(self, built: Argumentation, index: int, circle: range) -> _Unavoidable:
        node = built.arguments[index]
        parts = [
            self._unavoidable[part] if part in circle else self._limited(part, 0, 0, 0)
            for part in node.parts
        ]
        columns = list(zip(*parts, strict=True)) or [(), (), ()]
        masks = (union(each) if node.needs_all else reduce(and_, each) for each in columns)
        own = self._bit.get(node.conclusion, 0)
        return self._limited(index, *(mask | own for mask in masks))

    def _limited(self, index: int, accepted: int, standing: int, at_all: int) -> _Unavoidable:
        """No argument of a node fares better than the node."""
        label = self._labels[index]
        return _Unavoidable(
            accepted if label == "in" else _ALL, _ALL if label == "out" else standing, at_all
        )
