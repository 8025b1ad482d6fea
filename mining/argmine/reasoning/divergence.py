"""Where classic propstore, given a reading's rows, will reach other verdicts, and why."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from argmine.document.model import Graph
from argmine.reasoning.arguments import Argumentation, Attack, Status
from argmine.reasoning.claims import claims_framework
from argmine.reasoning.classes import class_framework
from argmine.reasoning.options import DEFAULTS, Options
from argmine.reasoning.ratings import Comparison, counts, is_confident

_PROPSTORE_THRESHOLD = 0.5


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
    built = claims_framework(graph, options, threshold=_PROPSTORE_THRESHOLD)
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
    if not is_confident(stance.confidence, _PROPSTORE_THRESHOLD):
        return f"{id} counts here, but is under propstore's confidence threshold, which is 0.5"
    return f"the attack from {stance.source} ({id}) has less force in propstore than here"
