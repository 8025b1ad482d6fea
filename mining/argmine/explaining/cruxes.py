"""What a verdict turns on: unsettled conflicts, single stances, and starting points."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse

from argmine.document.joining import is_denial, unjudged, upheld
from argmine.document.model import Graph
from argmine.dung import Label
from argmine.dung.stopping import check_cancelled
from argmine.ordering import bits, gathered, needs_first, strong_components, union
from argmine.reasoning.arguments import Attack, Status, status_from
from argmine.reasoning.evaluation import Evaluation


@dataclass(frozen=True)
class Side:
    """One way to settle a conflict: `stances` win once those in `against` are set aside."""

    stances: tuple[str, ...]
    against: tuple[str, ...]
    # The new status of each undecided statement that this settles.
    follows: Mapping[str, Status]


@dataclass(frozen=True)
class Crux:
    """Stances that keep one another undecided, and that wait on no other conflict."""

    stances: tuple[str, ...]
    # A stance that cannot win, such as one that attacks its own source, is on no side.
    sides: tuple[Side, ...]


class Cruxes:
    """Everything is in the order of the file."""

    def __init__(self, evaluation: Evaluation) -> None:
        graph, built = evaluation.graph, evaluation.built
        self._built, self._labels = built, built.labels
        self._place = {id: place for place, id in enumerate([*graph.statements, *graph.stances])}
        # Each stance's defeats with both ends undecided.
        self._open: dict[str, list[Attack]] = defaultdict(list)
        # For each undecided node, the parts that keep it so, and the stances that do.
        self._parts: dict[int, list[int]] = {}
        for index, node in enumerate(built.arguments):
            if self._labels[index] == "undecided":
                served = not node.needs_all and any(self._labels[n] == "in" for n in node.parts)
                self._parts[index] = [] if served else [n for n in node.parts if self._is_open(n)]
        self._against: dict[int, list[str]] = defaultdict(list)
        needs = {index: [*parts] for index, parts in self._parts.items()}
        for winner, loser, attack in built.direct_defeats():
            if winner in needs and loser in needs:
                if attack.defeats:
                    self._open[attack.stance].append(attack)
                    self._against[loser].append(attack.stance)
                else:
                    needs[loser].append(winner)
        # A stance is settled as a whole, so what it defeats waits on all of its objections.
        for index, stances in self._against.items():
            needs[index] += (each.attacker for id in set(stances) for each in self._open[id])

        conflicts = (
            self._in_order(self._stances_against(component))
            for component in strong_components(needs, needs.__getitem__)
            if set().union(*map(needs.__getitem__, component)).issubset(component)
        )
        self._conflicts = sorted(conflicts, key=lambda stances: self._place[stances[0]])
        own = {self._open[each[0]][0].attacker: 1 << n for n, each in enumerate(self._conflicts)}
        self._reached = gathered(needs, own)
        self._cruxes: dict[int, Crux] = {}

    @property
    def all(self) -> tuple[Crux, ...]:
        return tuple(map(self._crux, range(len(self._conflicts))))

    def of(self, statement: str) -> tuple[Crux, ...]:
        """The cruxes that an undecided statement depends on. Any other statement has none."""
        if self._built.statuses[statement] != "undecided":
            return ()
        mask = union(self._reached.get(index, 0) for index in self._built.arguments_for[statement])
        return tuple(map(self._crux, bits(mask)))

    def _crux(self, number: int) -> Crux:
        if number not in self._cruxes:
            stances = self._conflicts[number]
            self._cruxes[number] = Crux(stances, tuple(self._sides(stances)))
        return self._cruxes[number]

    def _sides(self, stances: Sequence[str]) -> Iterator[Side]:
        """Each stance that has not won on an earlier side starts one, if it can win."""
        members, placed = set(stances), set()
        for id in stances:
            if id in placed or id in (against := self._opponents(id)):
                continue
            settled = self._settled(against)
            accepted = (index for index, label in settled.items() if label == "in")
            made = {stance for index in accepted for stance in self._stances_from.get(index, ())}
            if id in (winners := (made & members) - against):
                placed |= winners
                follows = self._follows(settled, against)
                yield Side(self._in_order(winners), self._in_order(against), follows)

    def _opponents(self, stance: str) -> set[str]:
        """The stances that attack a stance's undecided objections, or something inside them."""
        check_cancelled()
        objections = (attack.attacker for attack in self._open[stance])
        return self._stances_against(needs_first(objections, self._parts.__getitem__))

    def _stances_against(self, nodes: Iterable[int]) -> set[str]:
        return set().union(*(self._against.get(index, ()) for index in nodes))

    def _settled(self, against: Collection[str]) -> dict[int, Label]:
        """The labels that change when the grounded labelling goes on without these defeats.

        It goes by whole sets, because an issue has a side for each position, and each position
        attacks all the others.
        """
        targets, attackers = self._open_framework
        gone = Counter((each.attacker, each.target) for id in against for each in self._open[id])
        spared, harmless = defaultdict(set), defaultdict(set)
        for (attacker, target), number in gone.items():
            if number == targets[attacker][target]:  # no other stance makes the same defeat
                spared[attacker].add(target)
                harmless[target].add(attacker)

        accepted: set[int] = set()
        out: set[int] = set()

        def is_defended(index: int) -> bool:
            standing = filterfalse(out.__contains__, attackers[index])
            return all(attacker in harmless[index] for attacker in standing)

        candidates = set(harmless)
        while newly_in := set(filter(is_defended, candidates)):
            check_cancelled()
            accepted |= newly_in
            newly_out = {
                t for index in newly_in for t in targets[index].keys() - spared[index]
            } - out
            out |= newly_out
            freed = [targets[index] for index in newly_out]
            is_dense = sum(map(len, freed)) > len(attackers)  # then it is quicker to try all
            candidates = (set(attackers) if is_dense else set().union(*freed)) - out - accepted
        return {**dict.fromkeys(out, "out"), **dict.fromkeys(accepted, "in")}

    def _follows(self, settled: Mapping[int, Label], against: Collection[str]) -> dict[str, Status]:
        built = self._built
        newly_refuted = {
            built.arguments[attack.target].conclusion
            for index, label in settled.items()
            if label == "in"
            for attack in self._refutations.get(index, ())
            if attack.stance not in against
        }
        follows: dict[str, Status] = {}
        touched = {built.compact.nodes[index].conclusion for index in settled}
        for id in self._in_order([id for id in touched if built.statuses.get(id) == "undecided"]):
            labels = {settled.get(index, self._labels[index]) for index in built.arguments_for[id]}
            refuted = id in newly_refuted or id in built.refuted
            if (status := status_from(labels, refuted=refuted)) != "undecided":
                follows[id] = status
        return follows

    @cached_property
    def _refutations(self) -> Mapping[int, list[Attack]]:
        """For each node, its defeats of statements."""
        found = defaultdict(list)
        for attack in filter(self._built.refutes, self._built.attacks):
            found[attack.attacker].append(attack)
        return found

    @cached_property
    def _open_framework(self) -> tuple[Mapping[int, Counter[int]], Mapping[int, list[int]]]:
        """The undecided part of the Dung framework: each node's targets, and its attackers."""
        labels = self._built.compact_labels
        targets: dict[int, Counter[int]] = defaultdict(Counter)
        attackers = defaultdict(list)
        for attacker, target in self._built.compact.framework.attacks:
            if labels[attacker] == labels[target] == "undecided":
                targets[attacker][target] += 1
                attackers[target].append(attacker)
        return targets, attackers

    @cached_property
    def _stances_from(self) -> Mapping[int, set[str]]:
        found = defaultdict(set)
        for id, attacks in self._open.items():
            for attack in attacks:
                found[attack.attacker].add(id)
        return found

    def _is_open(self, index: int) -> bool:
        return self._labels[index] == "undecided"

    def _in_order(self, ids: Collection[str]) -> tuple[str, ...]:
        return tuple(sorted(ids, key=self._place.__getitem__))


def most_settling(evaluation: Evaluation) -> list[Crux]:
    """All cruxes: first those that can settle most issues, and then most statements."""
    graph = evaluation.graph
    positions = {id for issue in graph.issues.values() for id in issue.positions}

    def settles(side: Side) -> tuple[int, int]:
        won = sum(status == "accepted" and id in positions for id, status in side.follows.items())
        return won, len(side.follows)

    cruxes = Cruxes(evaluation).all
    return sorted(cruxes, key=lambda crux: max(map(settles, crux.sides), default=()), reverse=True)


def judgements_for(graph: Graph, side: Side) -> list[tuple[str, str]]:
    """What to prefer over what, so that a side wins. No judgement can set an undercut aside."""
    if not all(is_denial(graph.stances[id]) for id in side.against):
        return []
    pairs = {}
    for id in side.against:
        stance, written = graph.stances[id], graph.link_as_written(id)
        pairs[stance.target, stance.source] = written.target, written.inputs[0]
    return list(pairs.values())


# Which single stances a verdict hinges on, and which starting points it rests on.
#
# The grounded labelling is computed once for all cases. Each stance, judgement and starting point
# gets a bit, and that bit of a mask says what holds if it is left out, or the starting point is
# defeated. All higher bits stand for the reading as it is, so a mask is negative if it holds there.
# Only the nodes that bear on the statements asked about are labelled, each once.


class Hinges:
    def __init__(self, evaluation: Evaluation, fixed: Container[str] = ()) -> None:
        """What is `fixed` is never left out."""
        graph = evaluation.graph
        # The framework has to hold the attacks that judgements take away.
        before = Evaluation(unjudged(graph), evaluation.options) if graph.judged_by else evaluation
        built = before.built
        self._stances, self._judged_by = graph.stances, graph.judged_by
        self._built, self._fixed, self._upheld = built, fixed, upheld(graph)
        self._spare = _spare_rebuttals(evaluation) if graph.issues else set()
        # For each node, its defeats in any case. An attack that is upheld may go either way.
        self._defeats = defaultdict(list, {n: [*each] for n, each in built.defeats_of.items()})
        for attack in built.attacks if self._upheld else ():
            if attack.stance in self._upheld and not attack.defeats:
                self._defeats[attack.target].append((attack.attacker, attack._replace(upheld=True)))
        self._starts = {node.conclusion or node.top for node in built.arguments if not node.parts}
        self._starts &= graph.statements.keys()
        ids = *graph.statements, *graph.stances, *graph.judgements
        self._place = {id: place for place, id in enumerate(ids)}
        self._cases: list[str] = []  # the ID that each bit stands for
        self._bit: dict[str, int] = {}
        self._stance_cases = 0
        self._absent: dict[str, int] = {}
        # For each node that is labelled, the cases in which it is in, and those where it is out.
        self._in: dict[int, int] = {}
        self._out: dict[int, int] = {}

    def of(self, statement: str) -> dict[str, Status]:
        """The statement's status without each stance or judgement, where that is another."""
        accepted, standing = self._accepted_and_standing(statement)
        refuted = union(
            self._in[winner] & ~self._not_in(attack)
            for index in self._built.arguments_for[statement]
            for winner, attack in self._defeats[index]
            if self._built.refutes(attack)
        )
        cases: dict[Status, int] = {
            "accepted": accepted,
            "undecided": standing & ~accepted,
            "defeated": refuted & ~standing,
            "unsupported": ~refuted & ~standing,
        }
        found = {
            self._cases[place]: status
            for status, mask in cases.items()
            if mask >= 0
            for place in bits(mask & self._stance_cases)
        }
        return {id: found[id] for id in self._in_order(found)}

    def of_issue(self, positions: Iterable[str]) -> tuple[str, ...]:
        """The stances and judgements without any one of which its outcome or winner is another."""
        masks = [self._accepted_and_standing(id) for id in positions]
        some = several = 0
        for accepted, _ in masks:
            some, several = some | accepted, several | some & accepted
        standing, resolved = union(each for _, each in masks), some & ~several
        outcomes = [
            *(accepted & resolved for accepted, _ in masks),
            standing & ~resolved,
            ~standing,
        ]
        changed = union(mask for mask in outcomes if mask >= 0)
        return self._in_order(self._cases[n] for n in bits(changed & self._stance_cases))

    def rests_on(self, statement: str) -> tuple[str, ...]:
        """The starting points of which each, if it alone were defeated, would end its acceptance.

        A statement that is not accepted has none. An accepted starting point is among its own.
        """
        accepted, _ = self._accepted_and_standing(statement)
        if accepted >= 0:
            return ()
        return self._in_order(self._cases[n] for n in bits(~accepted & ~self._stance_cases))

    def _accepted_and_standing(self, statement: str) -> tuple[int, int]:
        nodes = self._labelled(statement)
        return union(self._in[n] for n in nodes), union(~self._out[n] for n in nodes)

    def _in_order(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(ids, key=self._place.__getitem__))

    def _labelled(self, statement: str) -> Sequence[int]:
        """The statement's nodes, once they and all that bears on them are labelled."""
        nodes = self._built.arguments_for[statement]
        # In this order, a node is visited twice only if a circle of attacks leads to it.
        queue = deque(needs_first((n for n in nodes if n not in self._in), self._unlabelled_needs))
        affects = defaultdict(list)
        for index in queue:
            for other in self._unlabelled_needs(index):
                affects[other].append(index)
        queued = set(queue)
        self._in.update(dict.fromkeys(queue, 0))
        self._out.update(dict.fromkeys(queue, 0))
        while queue:
            check_cancelled()
            queued.remove(index := queue.popleft())
            if self._update(index):
                stale = [other for other in dict.fromkeys(affects[index]) if other not in queued]
                queue += stale
                queued.update(stale)
        return nodes

    def _unlabelled_needs(self, index: int) -> list[int]:
        winners = (winner for winner, _ in self._defeats[index])
        needs = *self._built.arguments[index].parts, *winners
        return [other for other in needs if other not in self._in]

    def _update(self, index: int) -> bool:
        node = self._built.arguments[index]
        if node.needs_all:
            is_in = ~union(~self._in[part] for part in node.parts)
            is_out = union(self._out[part] for part in node.parts)
        else:
            is_in = union(self._in[part] for part in node.parts)
            is_out = ~union(~self._out[part] for part in node.parts)
        if node.conclusion in self._starts:
            is_in &= ~self._case(node.conclusion)
            is_out |= self._case(node.conclusion)
        for winner, attack in self._defeats[index]:
            absent = self._not_in(attack)
            is_in &= self._out[winner] | absent
            is_out |= self._in[winner] & ~absent
        changed = (is_in, is_out) != (self._in[index], self._out[index])
        self._in[index], self._out[index] = is_in, is_out
        return changed

    def _case(self, id: str) -> int:
        if id in self._fixed:
            return 0
        if id not in self._bit:
            self._bit[id] = len(self._cases)
            self._cases.append(id)
            if id not in self._starts:
                self._stance_cases |= 1 << self._bit[id]
        return 1 << self._bit[id]

    def _not_in(self, attack: Attack) -> int:
        """The cases that lack the defeat which this attack makes, or its rebound."""
        id = attack.stance
        absent = 0 if id in self._spare else self._without(id)
        if not (attack.comparison.weaker and id in self._upheld):
            return absent
        judged = union(~self._case(each) for each in self._upheld[id])
        return absent | (~judged if attack.upheld else judged)

    def _without(self, stance: str) -> int:
        """The cases in which a stance is gone. An undercut goes with the stance that it aims at."""
        if stance not in self._absent:
            tower = [stance]
            if self._new_aim(stance):  # twice, so as to get round a circle of undercuts
                tower = list(needs_first(tower, self._new_aim)) * 2
            for id in tower:
                judged = union(~self._case(each) for each in self._judged_by.get(id, ()))
                with_its_aim = self._absent.get(self._stances[id].target, 0)
                self._absent[id] = self._case(id) | judged | with_its_aim
        return self._absent[stance]

    def _new_aim(self, stance: str) -> list[str]:
        target = self._stances[stance].target
        return [target] if target in self._stances and target not in self._absent else []


def _spare_rebuttals(evaluation: Evaluation) -> set[str]:
    """Those between positions that cannot be hinges, which is nearly all. They need no bit.

    A defeat can only matter if its winner is in, or if nothing else keeps its loser undecided.
    """
    graph, labels = evaluation.graph, evaluation.built.labels
    spare = graph.issue_of.keys() - graph.judged_by.keys()
    for defeats in evaluation.built.defeats_of.values():
        spare -= {each.stance for winner, each in defeats if labels[winner] == "in"}
        doubts = {each.stance for winner, each in defeats if labels[winner] == "undecided"}
        if len(doubts) == 1:
            spare -= doubts
    return spare
