"""Several extensions in words: what all share, and then how they differ, crux by crux."""

from collections.abc import Iterable, Iterator

from argmine.reasoning.cruxes import Crux, Cruxes, Side
from argmine.reasoning.evaluation import Extensions
from argmine.reasoning.wording.phrases import Phrases
from argmine.reasoning.wording.prose import Point
from argmine.reasoning.wording.turning_points import conflict, if_it_wins


def differences(words: Phrases, found: Extensions) -> Iterator[Point]:
    """The extensions themselves are listed too, if nothing is cut or the cruxes do not tell all."""
    yield Point((f"In every one: {id_set(found.skeptical)}",))
    varying = set(found.credulous).difference(found.skeptical)
    if not varying:
        yield Point(("They all hold the same statements, and differ only in the arguments.",))
        return

    def gains(side: Side) -> list[str]:
        return [id for id in _accepted(side) if id in varying]

    def outcome(side: Side) -> Point:
        added = id_set(gains(side)) if gains(side) else "no statement"
        return Point((*if_it_wins(words, side), f", that adds {added}."))

    cruxes = [crux for crux in _possible(words, found) if any(map(gains, crux.sides))]
    shown, rest = words.cut(cruxes, words.lengths.links)
    for crux in shown:
        opening = conflict(words, crux)
        yield Point(opening.sentence, (*opening.details, *words.listed(crux.sides, outcome)))
    if rest:
        yield Point((f"They differ by {len(rest):,} more conflicts.",))
    unexplained = varying.difference(*(gains(side) for crux in cruxes for side in crux.sides))
    if unexplained:
        others = id_set(id for id in found.credulous if id in unexplained)
        yield Point((f"In some, and settled by no single conflict: {others}",))
    if unexplained or words.lengths.links is None:
        yield from _one_by_one(words, found)


def id_set(ids: Iterable[str]) -> str:
    return f"{{{', '.join(ids)}}}"


def _possible(words: Phrases, found: Extensions) -> Iterator[Crux]:
    """The cruxes, without the sides that are known to win in no extension."""
    evaluation = words.evaluation
    is_complete = len(found.extensions) == found.count
    bounds = [set(each) for each in (found.extensions if is_complete else [found.credulous])]

    def fits(side: Side) -> bool:
        return any(map(set(_accepted(side)).issubset, bounds))

    # What follows from a side is a grounded result, which a stage extension need not respect.
    if evaluation.options.semantics != "stage":
        for crux in Cruxes(evaluation.graph, evaluation.built).all:
            yield Crux(crux.stances, tuple(filter(fits, crux.sides)))


def _accepted(side: Side) -> list[str]:
    return [id for id, status in side.follows.items() if status == "accepted"]


def _one_by_one(words: Phrases, found: Extensions) -> Iterator[Point]:
    shared = set(found.skeptical)
    shown, _ = words.cut(found.extensions, words.lengths.links)
    added = (Point((id_set(id for id in each if id not in shared),)) for each in shown)
    which = "each one" if len(shown) == found.count else f"each of {len(shown):,} of them"
    if shown:
        yield Point((f"What {which} adds to what they share:",), tuple(added))
