"""Several extensions in words: what all share, and then how they differ, crux by crux."""

from collections.abc import Iterable, Iterator, Sequence

from argmine.reasoning.cruxes import Crux, Side
from argmine.reasoning.evaluation import Extensions
from argmine.reasoning.wording.phrases import Phrases
from argmine.reasoning.wording.prose import Point
from argmine.reasoning.wording.turning_points import conflict, if_it_wins


def differences(words: Phrases, found: Extensions, cruxes: Iterable[Crux]) -> Iterator[Point]:
    yield Point((f"In every one: {id_set(found.skeptical)}",))
    possible = set(found.credulous)
    varying = possible.difference(found.skeptical)
    if not varying:
        yield Point(("They all hold the same statements, and differ only in the arguments.",))
        return

    def gains(side: Side) -> list[str]:
        return [id for id in _accepted(side) if id in varying]

    def sides(crux: Crux) -> Sequence[Side]:
        # A side that brings a statement which is in no extension wins in none of them.
        return [side for side in crux.sides if possible.issuperset(_accepted(side))]

    def outcome(side: Side) -> Point:
        result = f"also holds {id_set(gains(side))}" if gains(side) else "gains no statement by it"
        return Point((*if_it_wins(words, side), f", an extension {result}."))

    def point(crux: Crux) -> Point:
        opening = conflict(words, crux)
        return Point(opening.sentence, (*opening.details, *words.listed(sides(crux), outcome)))

    deciding = [crux for crux in cruxes if any(map(gains, sides(crux)))]
    shown, rest = words.cut(deciding, words.lengths.links)
    yield from map(point, shown)
    if rest:
        yield Point((f"They differ by {len(rest):,} more conflicts.",))
    varying -= {id for crux in deciding for side in sides(crux) for id in gains(side)}
    if others := [id for id in found.credulous if id in varying]:
        yield Point((f"In some, and settled by no single conflict: {id_set(others)}",))


def id_set(ids: Iterable[str]) -> str:
    return f"{{{', '.join(ids)}}}"


def _accepted(side: Side) -> list[str]:
    return [id for id, status in side.follows.items() if status == "accepted"]
