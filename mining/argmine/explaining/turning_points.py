"""What is said of all that a verdict turns on: starting points, conflicts, stances and readings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from argmine.explaining.cruxes import Crux, Cruxes, Side
from argmine.explaining.facts import Facts
from argmine.explaining.prose import Label, Phrases, Point, Remark, Sentence, joined
from argmine.reasoning.evaluation import Extensions
from argmine.text.words import counted


def rests_on(words: Phrases, facts: Facts) -> Iterator[Point]:
    if others := [id for id in facts.rests_on if id != facts.id]:
        which = "this starting point" if len(others) == 1 else "any one of these starting points"
        points = words.listed(others, lambda id: Point((words.judged(id),)))
        yield Point((f"It would no longer be accepted if {which} were defeated:",), tuple(points))
    elif facts.status == "accepted" and not facts.rests_on and facts.reasons:
        yield Point(("It would stay accepted if any single starting point were defeated.",))


def cruxes(words: Phrases, facts: Facts) -> Iterator[Point]:
    return words.listed(facts.cruxes, partial(crux_point, words))


def crux_point(words: Phrases, crux: Crux) -> Point:
    """A crux, and what follows from each of its sides: for the subject, if there is one."""

    def outcome(side: Side) -> Point:
        if words.subject:
            status = side.follows.get(words.subject)
            result = f"it is {status}" if status else "it stays undecided"
            if others := len(side.follows) - bool(status):
                settled = counted(others, "other statement is", "other statements are")
                result += f" ({settled} settled)"
        else:
            result = f"that settles {counted(len(side.follows), 'statement')}"
        return Point((*_if_it_wins(words, side), f", {result}."))

    opening = conflict(words, crux)
    sides = tuple(words.listed(crux.sides, outcome))
    no_winner = Point(("No side can win, because each would bring itself down.",))
    return Point(opening.sentence, (*opening.details, *(sides or [no_winner])))


def conflict(words: Phrases, crux: Crux) -> Point:
    """The stances of a crux, in a sentence if they are few."""
    if len(crux.stances) > 2:
        stances = words.listed(crux.stances, lambda id: Point(_as_sentence(words.clause(id))))
        return Point(
            (f"Nothing settles this conflict of {len(crux.stances):,} stances:",), tuple(stances)
        )
    first, *others = map(words.clause, crux.stances)
    second = (", and ", *others[0]) if others else ()
    return Point(("Nothing settles this conflict: ", *first, *second, "."))


def _as_sentence(clause: Sentence) -> Sentence:
    first, *rest = clause
    return "This statement" if first == "this statement" else first, *rest, "."


def _if_it_wins(words: Phrases, side: Side) -> Sentence:
    shown, rest = words.cut(side.stances, words.lengths.causes)
    sources = dict.fromkeys(words.graph.stances[id].source for id in shown)
    labels = [part for id in shown for part in (" ", Label(id))]
    verb = " wins" if len(sources) == 1 else " win"
    more = [f" with {len(rest):,} more stances"] if rest else []
    return "If ", *joined(map(words.name, sources)), verb, *labels, *more


def lost_reasons(words: Phrases, facts: Facts) -> Iterator[Point]:
    """The lost steps, each below the first stance that is to blame for it."""
    lost: dict[str, list[str]] = defaultdict(list)
    for reason in map(words.grounds.reason, facts.lost_reasons):
        lost[reason.blamed[0]].append(reason.connector)

    def point(stance: str) -> Point:
        steps = lost[stance]
        if len(steps) > 1:
            opening = f"{len(steps):,} steps fail ", *words.because(stance), ":"
            listed = words.listed(steps, lambda id: Point((*words.step(id), " ", Label(id))))
            return Point(opening, tuple(listed))
        step = "It loses ", *words.step(steps[0]), " ", Label(steps[0])
        if (undercut := words.graph.stances[stance]).target != steps[0]:
            return Point((*step, ", ", *words.because(stance), "."))
        inputs = words.together(undercut.inputs)
        words.told.add(stance)
        return Point((*step, ", which is undercut by ", *inputs, " ", Label(stance), "."))

    return words.listed(list(lost), point)


def hinges(words: Phrases, facts: Facts) -> Iterator[Point]:
    def without(id: str) -> Point:
        status = facts.hinge_stances[id]
        if words.can_recall(id):
            return Point((f"It would be {status} without ", *words.recalled(id), "."))
        return Point((f"It would be {status} if ", *words.clause(id, negated=True), "."))

    def without_judgement(id: str) -> Point:
        judgement, status = words.graph.judgements[id], facts.hinge_judgements[id]
        ends = words.name(judgement.prefer), " over ", words.name(judgement.over)
        return Point((f"It would be {status} if the analyst did not prefer ", *ends, f" ({id})."))

    yield from words.listed(list(facts.hinge_judgements), without_judgement)
    yield from words.listed(list(facts.hinge_stances), without)
    if not facts.hinge_stances and facts.status != "accepted":
        yield Point((f"It would stay {facts.status} if any single stance were left out.",))
    by_status = defaultdict(list)
    for name, status in facts.hinge_readings.items():
        by_status[status or "left out"].append(name)
    for state, names in by_status.items():
        yield Point((f"It is {state} in ", *_readings(words, names), "."))
    if facts.not_compared:
        yield Point(("Too large to be compared: ", *_readings(words, facts.not_compared), "."))


def _readings(words: Phrases, names: Sequence[str]) -> Sentence:
    return "the readings " if names[1:] else "the reading ", *words.in_a_row([*map(Remark, names)])


# Several extensions in words: what all share, and then how they differ, crux by crux.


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
        return Point((*_if_it_wins(words, side), f", that adds {added}."))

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
        for crux in Cruxes(evaluation).all:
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
