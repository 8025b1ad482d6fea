"""Which stances count, how strong an entry is, and which side of an attack is the weaker."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Context, Decimal
from functools import lru_cache

from argmine.document.joining import instances_of
from argmine.document.model import CONTESTED, Entry, Evidence, Graph, Stance, Statement
from argmine.reasoning.options import AXES, Axis, EvidenceScale, Options

_STRENGTHS = {"weak": 0.25, "moderate": 0.5, "strong": 0.75}
# Results are rounded to this many places, so that what is equal on paper ties.
PLACES = 9


def is_confident(confidence: float | None, threshold: float) -> bool:
    return confidence is None or confidence >= threshold


def counts(stance: Stance, options: Options) -> bool:
    return (
        stance.type not in ("explains", None)
        and not stance.outweighed
        and is_confident(stance.confidence, options.min_confidence)
    )


def ratings(graph: Graph, scale: EvidenceScale) -> dict[str, float]:
    """The rating in 0..1 of each entry that has one, and of each instance."""
    entries: dict[str, Entry] = {**graph.all_statements, **graph.links}
    return {id: n for id, entry in entries.items() if (n := _rating(entry, scale)) is not None}


def instance_ratings(graph: Graph, scale: EvidenceScale) -> dict[str, dict[str, float]]:
    """For each claim that has rated instances, those with their ratings, best first."""
    found: dict[str, dict[str, float]] = {}
    claims = (id for id, statement in graph.statements.items() if statement.instances)
    instances = (pair for claim in claims for pair in instances_of(graph, claim).items())
    rated = ((id, _rating(each, scale)) for id, each in instances if graph.claim_for(id) != id)
    for id, rating in sorted(((i, r) for i, r in rated if r is not None), key=lambda p: -p[1]):
        found.setdefault(graph.claim_for(id), {})[id] = rating
    return found


def _rating(entry: Entry, scale: EvidenceScale) -> float | None:
    if entry.strength:
        return _STRENGTHS[entry.strength]
    if not isinstance(entry, Statement) or entry.evidence is None:
        return None
    merits = {axis: m for axis in AXES if (m := _merit(entry.evidence, axis, scale)) is not None}
    if not (total := math.fsum(scale.weights[axis] for axis in merits)):
        return None
    weighted = (scale.weights[axis] * _scaled(axis, merit, scale) for axis, merit in merits.items())
    return round(math.fsum(weighted) / total, PLACES)


def _merit(evidence: Evidence | None, axis: Axis, scale: EvidenceScale) -> float | None:
    """The evidence on one axis, as a number of which more is better."""
    value = getattr(evidence, axis, None)
    if value is None:
        return None
    if axis == "methodology":
        return scale.methodology[value]
    if axis == "review":
        return scale.review[value]
    number: float = -value if axis == "uncertainty" else value
    return number


def _scaled(axis: Axis, merit: float, scale: EvidenceScale) -> float:
    if axis == "sample_size":
        merit = _log(merit) / _log(scale.full_sample_size)
    elif axis == "uncertainty":
        merit = scale.half_uncertainty / (scale.half_uncertainty - merit)
    elif axis == "year":
        merit = (merit - scale.first_year) / (scale.last_year - scale.first_year)
    return min(1.0, max(0.0, merit))


def _log(number: float) -> float:
    """The last digit of `math.log10` depends on the platform, and a proof must not."""
    return float(Context(prec=17).log10(Decimal(number)))


def set_strength(members: Iterable[float | None], options: Options) -> float | None:
    """The one member that decides how a set of ratings compares; None if nothing is rated.

    Some member of A is below all of B (elitist) just when min A < min B, and every member of A
    is below some member of B (democratic) just when max A < max B.
    """
    pick = min if options.set_comparison == "elitist" else max
    return pick((member for member in members if member is not None), default=None)


@dataclass(frozen=True, slots=True)
class Comparison:
    """The two sides of an attack. The lexicographic preference has an axis, and no strengths."""

    weaker: bool = False  # whether the attacker is strictly the weaker
    attacker: float | None = None
    target: float | None = None
    axis: Axis | None = None


def compare(
    graph: Graph, id: str, attacker: float | None, target: float | None, options: Options
) -> Comparison:
    """Compare the sides of a stance. Only a rebuttal or an undermining can fail."""
    contested = graph.stances[id].type in CONTESTED
    if options.preference == "lexicographic":
        return _by_axis(graph, id, options.evidence) if contested else Comparison()
    weaker = contested and attacker is not None and target is not None and attacker < target
    return _shared_comparison(weaker, attacker, target)


_shared_comparison = lru_cache(Comparison)  # few differ, and there is one for each attack


def _by_axis(graph: Graph, id: str, scale: EvidenceScale) -> Comparison:
    # The evidence is that of the very statements which the stance names.
    stance = graph.link_as_written(id)
    sides = graph.all_statements[stance.inputs[0]], graph.all_statements[stance.target]
    for axis in scale.order:
        source, target = (_merit(side.evidence, axis, scale) for side in sides)
        if source is not None and target is not None and source != target:
            return Comparison(source < target, axis=axis)
    return Comparison()
