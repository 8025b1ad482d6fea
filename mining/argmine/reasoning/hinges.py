"""Which single stances a verdict hinges on, and which starting points it rests on.

The grounded labelling is computed once for all cases. Each stance and each starting point gets a
bit, and that bit of a mask says what holds if the stance is left out, or the starting point is
defeated. Only the nodes that bear on the statements asked about are labelled, each once.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from argmine.document.model import Graph
from argmine.ordering import bits, needs_first, union
from argmine.reasoning.arguments import Argumentation, Status
from argmine.reasoning.cancellation import check_cancelled


class Hinges:
    def __init__(self, graph: Graph, built: Argumentation) -> None:
        self._stances, self._built = graph.stances, built
        self._starts = {node.conclusion or node.top for node in built.arguments if not node.parts}
        self._starts &= graph.statements.keys()
        self._place = {id: place for place, id in enumerate([*graph.statements, *graph.stances])}
        self._cases: list[str] = []  # the ID that each bit stands for
        self._bit: dict[str, int] = {}
        self._stance_cases = 0
        self._absent: dict[str, int] = {}
        # For each node that is labelled, the cases in which it is in, and those where it is out.
        self._in: dict[int, int] = {}
        self._out: dict[int, int] = {}

    def of(self, statement: str) -> dict[str, Status]:
        """The status that the statement would have without each stance, where that is another."""
        nodes = self._labelled(statement)
        accepted = union(self._in[index] for index in nodes)
        standing = union(~self._out[index] for index in nodes)
        refuted = union(
            self._in[winner] & ~self._without(attack.stance)
            for index in nodes
            for winner, attack in self._built.defeats_of.get(index, ())
            if self._built.refutes(attack)
        )
        cases: dict[Status, int] = {
            "accepted": accepted,
            "undecided": standing & ~accepted,
            "defeated": refuted & ~standing,
            "unsupported": ~refuted & ~standing,
        }
        del cases[self._built.statuses[statement]]
        found = {
            self._cases[place]: status
            for status, mask in cases.items()
            for place in bits(mask & self._stance_cases)
        }
        return {id: found[id] for id in self._in_order(found)}

    def rests_on(self, statement: str) -> tuple[str, ...]:
        """The starting points of which each, if it alone were defeated, would end its acceptance.

        A statement that is not accepted has none. An accepted starting point is among its own.
        """
        if self._built.statuses[statement] != "accepted":
            return ()
        accepted = union(self._in[index] for index in self._labelled(statement))
        return self._in_order(self._cases[n] for n in bits(~accepted & ~self._stance_cases))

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
        winners = (winner for winner, _ in self._built.defeats_of.get(index, ()))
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
        for winner, attack in self._built.defeats_of.get(index, ()):
            absent = self._without(attack.stance)
            is_in &= self._out[winner] | absent
            is_out |= self._in[winner] & ~absent
        changed = (is_in, is_out) != (self._in[index], self._out[index])
        self._in[index], self._out[index] = is_in, is_out
        return changed

    def _case(self, id: str) -> int:
        if id not in self._bit:
            self._bit[id] = len(self._cases)
            self._cases.append(id)
            if id in self._stances:
                self._stance_cases |= 1 << self._bit[id]
        return 1 << self._bit[id]

    def _without(self, stance: str) -> int:
        """The cases in which a stance is gone. An undercut goes with the stance that it aims at."""
        if stance not in self._absent:
            tower = list(needs_first([stance], self._new_aim))
            for id in tower * 2:  # twice, so as to get round a circle of undercuts
                self._absent[id] = self._case(id) | self._absent.get(self._stances[id].target, 0)
        return self._absent[stance]

    def _new_aim(self, stance: str) -> list[str]:
        target = self._stances[stance].target
        return [target] if target in self._stances and target not in self._absent else []
