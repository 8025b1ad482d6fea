"""The claims framework: a reading as the rows of a flat store of claims, such as propstore."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from argmine.document.joining import starting_points, upheld
from argmine.document.model import ATTACKING, Graph, Stance, Strength
from argmine.document.traversal import uses
from argmine.reasoning.arguments import (
    ATTACK_LIMIT,
    Argument,
    Argumentation,
    Attack,
    TooManyArgumentsError,
)
from argmine.reasoning.options import Options
from argmine.reasoning.ratings import compare, counts, instance_ratings, is_confident, ratings


@dataclass(frozen=True)
class StanceRow:
    """A row of propstore's `claim_stance`. `link` is the connector or stance that it comes from."""

    source: str
    target: str
    type: str
    link: str
    note: str
    strength: Strength | None = None
    confidence: float | None = None
    conditions_differ: str = ""


@dataclass(frozen=True)
class ClaimStore:
    # The text of each claim: the statements, then the extra claims, by their connector's ID.
    claims: Mapping[str, str]
    rows: tuple[StanceRow, ...]


def claim_store(graph: Graph, options: Options) -> ClaimStore:
    """A row that would name a missing entry, as in unfinished work, is left out."""
    claims = {id: statement.text for id, statement in graph.statements.items()}
    stand_ins = _stand_ins(graph)
    rows = []
    for id, connector in graph.connectors.items():
        conclusion, strength = connector.conclusion, connector.strength
        for role, source in connector.roles:
            rows.append(StanceRow(source, conclusion, "supports", id, f"{id}: {role}", strength))
        if id in stand_ins:
            claims[id] = f"The step {id} from {', '.join(connector.inputs)} to {conclusion} holds."
            rows.append(
                StanceRow(id, conclusion, "supports", id, f"{id}: the step itself", strength)
            )
    for id, stance in graph.stances.items():
        targets = _targets(graph, stance, stand_ins)
        if len(rows) + len(stance.inputs) * len(targets) > ATTACK_LIMIT:
            raise TooManyArgumentsError(
                f"this reading has more than {ATTACK_LIMIT:,} attacks and supports in the claims "
                f"framework, as of {id}. Split the document."
            )
        rows += _stance_rows(graph, id, targets, options)
    known = tuple(row for row in rows if row.source in claims and row.target in claims)
    return ClaimStore(claims, known)


def _stand_ins(graph: Graph) -> set[str]:
    """The undercut connectors whose conclusion must not take the blow for them."""
    reasons = Counter(connector.conclusion for connector in graph.connectors.values())
    undercut = {stance.target for stance in graph.stances.values() if stance.type == "undercuts"}
    starts = starting_points(graph)
    return {
        id
        for id, connector in graph.connectors.items()
        if id in undercut and (reasons[connector.conclusion] > 1 or connector.conclusion in starts)
    }


def _targets(graph: Graph, stance: Stance, stand_ins: set[str]) -> tuple[str, ...]:
    if stance.type != "undercuts":
        return (stance.target,) if stance.source and stance.target in graph.statements else ()
    if stance.target in stand_ins:
        return (stance.target,)
    if connector := graph.connectors.get(stance.target):
        return (connector.conclusion,)
    return graph.stances[stance.target].inputs if stance.target in graph.stances else ()


def _stance_rows(
    graph: Graph, id: str, targets: Iterable[str], options: Options
) -> Iterator[StanceRow]:
    stance = graph.stances[id]
    kind, note = stance.type or "none", f"{id}: {stance.type} {stance.target}"
    if stance.outweighed:
        kind, note = "none", f"{note}, but is outweighed"
    elif (undercut := graph.stances.get(stance.target)) and not counts(undercut, options):
        kind, note = "none", f"{note}, which does not count"
    if stance.joint_with:
        note += f"; jointly from {', '.join(stance.inputs)}"
    row = StanceRow(
        "", "", kind, id, note, stance.strength, stance.confidence, stance.conditions_differ
    )
    for target in targets:
        yield from (replace(row, source=source, target=target) for source in stance.inputs)


def claims_framework(
    graph: Graph, options: Options, threshold: float | None = None
) -> Argumentation:
    """One argument for each claim, named by its ID, and one attack for each row that is one.

    `threshold` is the confidence that a row needs, where its reader has a threshold of its own.
    """
    threshold = options.min_confidence if threshold is None else threshold
    store = claim_store(graph, options)
    strengths = _strengths(graph, options)
    index = {id: position for position, id in enumerate(store.claims)}
    arguments = tuple(
        Argument(id, id, id if id in graph.statements else "", strength=strengths.get(id))
        for id in store.claims
    )
    attacks, preferred = [], upheld(graph)
    for row in store.rows:
        if row.type in ATTACKING and is_confident(row.confidence, threshold):
            stance = graph.stances[row.link]
            if stance.source in graph.statements:
                sides = strengths.get(row.source), strengths.get(row.target)
                comparison = compare(graph, row.link, *sides, options)
                ends = index[row.source], index[row.target]
                attacks.append(Attack(*ends, row.link, row.type, comparison, row.link in preferred))
    return Argumentation("claims", tuple(graph.statements), arguments, tuple(attacks))


def _strengths(graph: Graph, options: Options) -> dict[str, float]:
    if options.preference == "lexicographic":
        return {}
    # A claim is one argument here, so it is as strong as its best-rated instance.
    best = {
        id: max(each.values()) for id, each in instance_ratings(graph, options.evidence).items()
    }
    rated = ratings(graph, options.evidence) | best
    if options.preference != "weakest_link":
        return rated
    # Each rating, the decisive end first, flows up to whatever rests on it and has none yet.
    users = uses(graph)
    strengths: dict[str, float] = {}
    democratic = options.set_comparison == "democratic"
    for start in sorted(rated, key=rated.__getitem__, reverse=democratic):
        pending = [start]
        while pending:
            if (id := pending.pop()) not in strengths:
                strengths[id] = rated[start]
                connector = graph.connectors.get(id)
                pending += [connector.conclusion] if connector else users.get(id, ())
    return strengths
