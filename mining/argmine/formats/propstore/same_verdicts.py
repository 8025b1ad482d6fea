"""Changing a few rows, so that propstore accepts exactly the statements that argmine accepts.

propstore has rows between claims and nothing else, so the plain rows often give other verdicts.
Two kinds of change mend that. A row that would bring down an accepted claim is *muted*: its type
becomes `none`. A claim that would stand although it is not accepted gets a *derived* row.

With every such change made, the verdicts are plainly right: nothing attacks an accepted claim, and
every other is attacked by an accepted one or by itself. From there, each change that is not needed
is taken back, so that the store still responds to new claims.
"""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import NamedTuple

from argmine.document.joining import instances_of
from argmine.document.model import ATTACKING, Graph
from argmine.dung import Framework, grounded_labelling
from argmine.dung.stopping import check_cancelled
from argmine.errors import ArgmineError
from argmine.formats.output import Subject
from argmine.ordering import needs_first
from argmine.reasoning.arguments import ATTACK_LIMIT, Argumentation, Attack, Status
from argmine.reasoning.claims_framework import StanceRow, claims_framework
from argmine.reasoning.classes import class_framework
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import DEFAULTS, Options
from argmine.reasoning.ratings import Comparison, counts, is_confident
from argmine.text.words import counted

# The defeats that may be looked at to take back the changes in one tangle of attacks. Changes that
# are left over do no harm to a verdict.
_EFFORT = 2_000_000
_LEAST_TRIALS = 8
_WHY_IT_FAILS = {
    "weaker": "it is weaker than its target",
    "answered": "it is answered",
    "doubtful": "it is under the confidence threshold",
    "baseless": "it rests on a circle",
}

_Edge = tuple[str, str]  # from one claim to another


class Version(NamedTuple):
    """How a version of propstore reads rows. In both, all of our claims are equally strong."""

    min_confidence: float
    # Along rows of these types, a defeat travels down and a power to defeat travels up.
    carrying: tuple[str, ...]

    def attacks(self, row: StanceRow) -> bool:
        return row.type in ATTACKING and is_confident(row.confidence, self.min_confidence)


CLASSIC = Version(0.5, ())
CURRENT = Version(0, ("supports", "explains"))


class Changed(NamedTuple):
    rows: list[StanceRow]  # the plain ones in their order, and then the derived ones
    muted: list[StanceRow]  # as they were before
    derived: list[StanceRow]

    @property
    def notices(self) -> tuple[str, ...]:
        muted = counted(len(self.muted), "row has", "rows have")
        derived = counted(len(self.derived), "derived row was", "derived rows were")
        changes = [f"{muted} the type none"] * bool(self.muted)
        changes += [f"{derived} added"] * bool(self.derived)
        notice = (
            f"so that propstore gives the same verdicts, {' and '.join(changes)}. Their notes say "
            "why. For the plain rows, add --framework claims."
        )
        return (notice,) if changes else ()


def evaluated(subject: Subject) -> Evaluation:
    evaluation = Evaluation(subject.graph, subject.options)
    if why := evaluation.refusal:
        raise ArgmineError(
            f"{why} For the plain rows, without our verdicts, add --framework claims."
        )
    return evaluation


def grounded(claims: Iterable[str], defeats: Iterable[_Edge]) -> set[str]:
    index = {id: position for position, id in enumerate(claims)}
    pairs = tuple((index[winner], index[loser]) for winner, loser in defeats)
    labels = grounded_labelling(Framework(tuple(index), pairs))
    return {id for id, label in zip(index, labels, strict=True) if label == "in"}


def keeping_verdicts(
    claims: Iterable[str], rows: Sequence[StanceRow], evaluation: Evaluation, version: Version
) -> Changed:
    """A claim that only stands for a connector has no verdict to keep, and attacks nothing."""
    statuses = {id: evaluation.statuses[id] for id in claims if id in evaluation.statuses}
    accepted = {id for id, status in statuses.items() if status == "accepted"}
    causes = {id: _cause(evaluation, id) for id in statuses if id not in accepted}

    # What is not accepted has a defeater, which it would hand on to whatever it supports.
    carrying = [(row.source, row.target) for row in rows if row.type in version.carrying]
    cut = {edge for edge in carrying if edge[0] in causes and edge[1] in accepted}
    support = _Support([edge for edge in carrying if edge not in cut])
    plain = [(r.source, r.target) for r in rows if version.attacks(r) and r.target in statuses]
    attacks = _attacks(plain, {id: each.source for id, each in causes.items()}, accepted, support)

    def is_muted(row: StanceRow) -> bool:
        edge = row.source, row.target
        if version.attacks(row):
            return row.target in accepted and edge not in attacks
        return row.type in version.carrying and edge in cut

    added = attacks.difference(plain)
    derived = [
        _derived(evaluation, source, id, cause.stance)
        for id, cause in causes.items()
        for source in dict.fromkeys([cause.source, id])
        if (source, id) in added
    ]
    changed = [_muted(evaluation, row) if is_muted(row) else row for row in rows]
    return Changed([*changed, *derived], [*filter(is_muted, rows)], derived)


class _Cause(NamedTuple):
    stance: str
    source: str


def _cause(evaluation: Evaluation, id: str) -> _Cause:
    """What brings a claim down or keeps it undecided. On a circle of support, that is itself."""
    graph, grounds = evaluation.graph, evaluation.grounds
    statement, status = graph.claim_for(id), evaluation.statuses[id]
    striking, failing = ("undecided",) * 2 if status == "undecided" else ("succeeds", "falls")
    stances = [each.stance for each in grounds.objections(statement) if each.outcome == striking]
    for reason in grounds.reasons(statement):
        if reason.outcome == failing:
            stances += (each.stance for each in reason.undercuts if each.outcome == striking)
            stances += reason.causes
    if not stances:
        return _Cause("", id)
    inputs = graph.stances[stances[0]].inputs
    source = next((each for each in inputs if evaluation.statuses[each] != "accepted"), inputs[0])
    return _Cause(stances[0], next(iter(instances_of(graph, source))))


def _muted(evaluation: Evaluation, row: StanceRow) -> StanceRow:
    stance = evaluation.graph.stances.get(row.link)
    if stance is None or stance.type == "explains":
        why = f"its source is {evaluation.statuses[row.source]}, and its target stands without it"
    elif (outcome := evaluation.grounds.outcome(row.link)) in _WHY_IT_FAILS:
        why = _WHY_IT_FAILS[outcome]
    elif stance.type == "undercuts":
        why = f"it aims only at {stance.target}, and not at this claim"
    else:
        why = "its target has an argument that it does not defeat"
    note = f"{row.note or row.link} [not counted as {row.type}: {why}]"
    return replace(row, type="none", note=note)


def _derived(evaluation: Evaluation, source: str, target: str, stance: str) -> StanceRow:
    why = f"because of {stance}" if stance else "because it rests on a circle"
    note = f"derived: {target} is {evaluation.statuses[target]} in argmine, {why}"
    return StanceRow(source, target, "undercuts", stance, note)


class _Support:
    """The rows that carry defeat."""

    def __init__(self, edges: Sequence[_Edge]) -> None:
        self.supported = _neighbours(edges)
        self.supporters = _neighbours((target, source) for source, target in edges)

    def foremost(self, claims: Collection[str]) -> tuple[list[str], list[str]]:
        """The claims whose defeat reaches all the others: the roots, and one on each circle."""
        roots = [id for id in claims if not any(s in claims for s in self.supporters.get(id, ()))]
        on_circles, reached = [], _reach(roots, self.supported)
        for id in claims:
            if id not in reached:
                on_circles.append(id)
                reached.update(needs_first([id], lambda on: self.supported.get(on, ()), reached))
        return roots, on_circles

    def defeats_by(self, attacks: Iterable[_Edge]) -> dict[_Edge, list[_Edge]] | None:
        """None if there are too many."""
        defeats, room = {}, ATTACK_LIMIT
        for attack in attacks:
            defeats[attack] = list(islice(self._defeats(attack), room))
            if not (room := room - len(defeats[attack])):
                return None
        return defeats

    def _defeats(self, attack: _Edge) -> Iterator[_Edge]:
        """Its source and all that support it defeat its target and all that this supports."""
        source, target = attack
        yield attack
        for pair in product(_reach([source], self.supporters), _reach([target], self.supported)):
            # propstore derives no defeat of a claim by itself, nor any by way of such a one.
            if pair[0] != pair[1] and pair not in (attack, (target, source)):
                yield pair


class _Step(NamedTuple):
    """Taking back a change: one attack no longer counts, or one counts again, or both."""

    off: _Edge | None = None
    on: _Edge | None = None

    @property
    def claim(self) -> str:
        return next(edge[1] for edge in self if edge)

    def fits(self, attacks: Container[_Edge | None]) -> bool:
        return self.off is None or self.off in attacks


def _attacks(
    plain: Sequence[_Edge], causes: Mapping[str, str], accepted: set[str], support: _Support
) -> set[_Edge]:
    """The attacks that propstore is to count. `causes` has one for each claim that must fall."""
    kept = dict.fromkeys(edge for edge in plain if edge[1] in causes)
    roots, on_circles = support.foremost(causes)
    derived = [(causes[id] if causes[id] in accepted else id, id) for id in (*roots, *on_circles)]
    derived = [edge for edge in derived if edge not in kept]
    # An attack that an accepted claim makes or inherits cannot be answered, so it stays muted.
    unanswerable = _reach(accepted, support.supported)
    muted = dict.fromkeys(e for e in plain if e[1] in accepted and e[0] not in unanswerable)
    # And a claim that nothing else could defeat keeps its derived row.
    exposed = _reach([*(target for _, target in kept), *on_circles], support.supported)
    # A claim undercuts itself only where a row from its undecided cause would not do.
    better = {
        (source, id): (causes[id], id)
        for source, id in derived
        if source != causes[id] and (causes[id], id) not in kept
    }
    stages = [
        [_Step(on=edge) for edge in muted],
        [_Step(off=edge) for edge in (*derived, *better.values()) if edge[1] in exposed],
        [_Step(off=own, on=edge) for own, edge in better.items()],
    ]
    attacks = {*kept, *derived}
    defeats = support.defeats_by([*kept, *derived, *muted, *better.values()])
    if defeats is None:
        return attacks
    return {
        edge
        for tangle in _tangles(defeats, stages)
        for edge in _taken_back(tangle, attacks.intersection(tangle.defeats), accepted)
    }


@dataclass
class _Tangle:
    """Claims whose verdicts depend on no others, with the steps to try among them."""

    claims: Collection[str]
    stages: list[list[_Step]]
    defeats: dict[_Edge, list[_Edge]] = field(default_factory=dict)  # by the attack behind them


def _tangles(defeats: Mapping[_Edge, list[_Edge]], stages: list[list[_Step]]) -> list[_Tangle]:
    near = _neighbours(e for each in defeats.values() for a, b in each for e in ((a, b), (b, a)))
    tangles: list[_Tangle] = []
    tangle_of: dict[str, _Tangle] = {}
    for attack in defeats:
        if attack[1] not in tangle_of:
            tangles.append(_Tangle(_reach(attack, near), [[] for _ in stages]))
            tangle_of |= dict.fromkeys(tangles[-1].claims, tangles[-1])
        tangle_of[attack[1]].defeats[attack] = defeats[attack]
    for number, steps in enumerate(stages):
        for step in steps:
            tangle_of[step.claim].stages[number].append(step)
    return tangles


def _taken_back(tangle: _Tangle, attacks: set[_Edge], accepted: set[str]) -> set[_Edge]:
    """The attacks after every step that leaves the verdicts right. Steps are tried by halves."""
    wanted = accepted.intersection(tangle.claims)
    trials = max(_LEAST_TRIALS, _EFFORT // sum(map(len, tangle.defeats.values())))
    taken: set[_Step] = set()
    before = None
    while before != len(taken):
        before, pending = len(taken), tangle.stages[::-1]
        while pending and trials:
            steps = [each for each in pending.pop() if each not in taken and each.fits(attacks)]
            if not steps:
                continue
            check_cancelled()
            trials -= 1
            trial = attacks - {step.off for step in steps} | {step.on for step in steps if step.on}
            defeats = (defeat for attack in trial for defeat in tangle.defeats[attack])
            if grounded(tangle.claims, defeats) == wanted:
                attacks = trial
                taken.update(steps)
            elif half := len(steps) // 2:
                pending += [steps[half:], steps[:half]]
    return attacks


def _neighbours(edges: Iterable[_Edge]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for start, end in edges:
        found[start].append(end)
    return dict(found)


def _reach(starts: Iterable[str], neighbours: Mapping[str, list[str]]) -> set[str]:
    return set(needs_first(starts, lambda id: neighbours.get(id, ())))


# Where classic propstore, given a reading's rows, will reach other verdicts, and why.


@dataclass(frozen=True)
class Divergence:
    id: str
    structured: Status
    propstore: Status
    why: str


def divergences(graph: Graph, options: Options = DEFAULTS) -> list[Divergence]:
    """The statements whose status in classic propstore is not the structured one."""
    ours, theirs = class_framework(graph, options), _classic(graph, options)
    our_threats, their_threats = _threats(ours), _threats(theirs)
    rebounded = {attack.stance for attack in ours.attacks if not attack.defeats}
    found = []
    for id, here in ours.statuses.items():
        if (there := theirs.statuses[id]) == here:
            continue
        if not ours.arguments_for[id]:
            why = "it rests on a circle, but propstore ignores support"
        elif here == "accepted" or there == "defeated":
            attack = their_threats[id][0]
            source = theirs.arguments[attack.attacker].name
            why = _harsher_there(graph, attack.stance, source, attack.stance in rebounded, options)
        else:
            why = _milder_there(graph, [] if here == "unsupported" else our_threats[id])
        found.append(Divergence(id, here, there, why))
    return found


def _classic(graph: Graph, options: Options) -> Argumentation:
    """The rows as classic propstore reads them: all claims tie, and its threshold is fixed."""
    built = claims_framework(graph, options, threshold=CLASSIC.min_confidence)
    attacks = (attack._replace(comparison=Comparison()) for attack in built.attacks)
    return replace(built, attacks=tuple(attacks))


def _threats(built: Argumentation) -> dict[str, list[Attack]]:
    """For each statement, the defeats of it whose attacker is in, and then the undecided ones."""
    threats = defaultdict(list)
    for label in ("in", "undecided"):
        for attack in filter(built.refutes, built.attacks):
            if built.labels[attack.attacker] == label:
                threats[built.arguments[attack.target].conclusion].append(attack)
    return threats


def _harsher_there(graph: Graph, id: str, source: str, weaker: bool, options: Options) -> str:
    stance = graph.stances[id]
    if not counts(stance, options):
        return f"{id} is under your confidence threshold, but not under propstore's, which is 0.5"
    if stance.type == "undercuts":
        return (
            f"{id} undercuts {stance.target}, but in propstore an objection can only aim at a claim"
        )
    if weaker:
        return f"{id} is too weak here, but propstore ranks all observations equal"
    if stance.joint_with:
        return f"{id} needs all of its inputs here, but in propstore {source} attacks alone"
    return f"the attack from {source} ({id}) has more force in propstore than here"


def _milder_there(graph: Graph, threats: Sequence[Attack]) -> str:
    if not threats:
        return "its reasons do not hold here, but propstore ignores support"
    id = threats[0].stance
    stance = graph.stances[id]
    if not is_confident(stance.confidence, CLASSIC.min_confidence):
        return f"{id} counts here, but is under propstore's confidence threshold, which is 0.5"
    return f"the attack from {stance.source} ({id}) has less force in propstore than here"
