"""The data behind explanations, each against its definition by brute force."""

from dataclasses import replace

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from argmine.document.traversal import consequences, support_circles
from argmine.explaining.cruxes import Crux, Cruxes, Hinges, Side
from argmine.explaining.facts import LostReasons
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.grounds import BLAME_LIMIT, Grounds
from argmine.reasoning.options import DEFAULTS, Options
from tests.reasoning.by_definition import BruteForce
from tests.reasoning.graphs import OPTIONS, chain, graph, graphs, ladder, tangles

STRUCTURED = OPTIONS.map(lambda options: replace(options, framework="structured"))
READINGS = st.one_of(graphs(), tangles(), tangles())
WEAK, MODERATE, STRONG = ({"strength": word} for word in ("weak", "moderate", "strong"))
DISPUTE = "A1: p rebuts q", "A2: q rebuts p"
OPEN = "undecided", "succeeds"  # a stance can beat one argument and be undecided against another


def grounds_of(reading, options=DEFAULTS):
    return Grounds(reading, Evaluation(reading, options).built, options)


def hinges_of(reading, options=DEFAULTS):
    return Hinges(Evaluation(reading, options))


def cruxes_of(reading, options=DEFAULTS):
    return Cruxes(Evaluation(reading, options))


def lost_reasons_of(reading, options=DEFAULTS):
    return LostReasons(grounds_of(reading, options))


def reached(start, following):
    found, pending = set(), [*start]
    while pending:
        if (each := pending.pop()) not in found:
            found.add(each)
            pending += following(each)
    return found


def outcome_of(brute, connector):
    """The fate of its best argument, leaving aside the objections to its conclusion."""
    labels, stances = brute.labels, brute.reading.stances
    undercuts = {
        labels[tree]
        for tree in brute.trees
        if tree[0] in stances and stances[tree[0]].target == connector
    }
    outcomes = set()
    for top, _, parts in brute.trees:
        if top == connector:
            below = {labels[part] for part in parts}
            is_open = "undecided" in below | undercuts
            falls = "out" in below or "in" in undercuts
            outcomes.add("falls" if falls else "undecided" if is_open else "holds")
    return next((each for each in ("holds", "undecided", "falls") if each in outcomes), "baseless")


@settings(max_examples=120)
@given(READINGS, STRUCTURED)
def test_a_reason_fares_as_its_best_argument_and_blames_what_defeats_it(reading, options):
    brute, grounds = BruteForce(reading, options), grounds_of(reading, options)
    for id in reading.connectors:
        reason = grounds.reason(id)
        assert reason.outcome == outcome_of(brute, id)
        undercut = {"succeeds", "undecided"} & {each.outcome for each in reason.undercuts}
        assert bool(reason.causes or undercut) == (reason.outcome in ("falls", "undecided"))
        for cause in reason.causes:
            assert grounds.objection(cause).outcome in ("succeeds", "undecided")


@settings(max_examples=100)
@given(READINGS, STRUCTURED)
def test_an_objection_fares_as_its_best_argument_that_defeats_something(reading, options):
    brute, grounds = BruteForce(reading, options), grounds_of(reading, options)
    for id in reading.stances:
        labels = {brute.labels[winner] for winner, _ in brute.defeats if winner[0] == id}
        outcome = grounds.objection(id).outcome
        assert (outcome == "succeeds") == ("in" in labels)
        assert (outcome == "undecided") == ("undecided" in labels and "in" not in labels)


def test_a_reason_does_not_hold_thanks_to_its_own_conclusion():
    circle = "T1: p < a", "T2: q < b", "T3: p < q", "T4: q < p"
    grounds = grounds_of(graph(*circle, "A1: x rebuts b"))
    assert (grounds.reason("T3").outcome, grounds.reason("T3").causes) == ("falls", ("A1",))
    assert grounds.reason("T4").outcome == "holds"


def test_a_rated_side_keeps_its_strength_against_an_unrated_one():
    reading = graph("T1: c < p", "A1: x rebuts c", T1=STRONG)
    comparison = grounds_of(reading).objection("A1").comparison
    assert (comparison.attacker, comparison.target) == (None, 0.75)


def test_an_objection_is_compared_with_a_rated_argument_where_there_is_one():
    reading = graph("T1: c < p", "T2: c < q", "A1: x rebuts c", T2={"strength": "weak"}, x=STRONG)
    comparison = grounds_of(reading).objection("A1").comparison
    assert (comparison.attacker, comparison.target) == (0.75, 0.25)


def test_the_blame_for_one_input_is_bounded():
    reasons = [f"T{n}: q < p{n}" for n in range(30)]
    reading = graph(*reasons, *(f"A{n}: x rebuts p{n}" for n in range(30)), "T: c < q")
    assert grounds_of(reading).reason("T").causes == tuple(f"A{n}" for n in range(BLAME_LIMIT))


@settings(max_examples=70)
@given(tangles(), STRUCTURED)
def test_hinges_are_the_removals_that_change_a_status(reading, options):
    before, hinges = BruteForce(reading, options).statuses(), hinges_of(reading, options)
    without = {}
    for id in reading.stances:
        gone = {id, *consequences(reading, id)[0]}
        rest = {other: stance for other, stance in reading.stances.items() if other not in gone}
        without[id] = BruteForce(replace(reading, stances=rest), options).statuses()
    for id, status in before.items():
        assert hinges.of(id) == {
            k: after[id] for k, after in without.items() if after[id] != status
        }


@settings(max_examples=80)
@given(READINGS, STRUCTURED)
def test_a_statement_rests_on_the_starting_points_whose_defeat_it_would_not_survive(
    reading, options
):
    brute, hinges = BruteForce(reading, options), hinges_of(reading, options)
    starts = [top for top, _, parts in brute.trees if not parts]
    after = {start: BruteForce(reading, options, fallen=start).statuses() for start in starts}
    for id, status in brute.statuses().items():
        needed = [each for each in starts if after[each][id] != status == "accepted"]
        assert list(hinges.rests_on(id)) == needed


def test_a_statement_rests_on_its_defenders_but_not_on_one_of_two_reasons():
    reading = graph(*ladder(40), "A1: x rebuts S40", "A2: y rebuts x")
    assert hinges_of(reading).rests_on("S40") == ("S0", "y")
    assert hinges_of(reading, Options(framework="claims")).rests_on("S40") == ("S40", "y")


@settings(max_examples=120)
@given(READINGS, STRUCTURED)
def test_lost_reasons_are_the_fallen_ones_that_are_not_behind_the_status(reading, options):
    brute, lost = BruteForce(reading, options), lost_reasons_of(reading, options)
    outcomes = {id: outcome_of(brute, id) for id in reading.connectors}

    def reasons(statement, *among):
        links = reading.connectors.items()
        return [id for id, link in links if link.conclusion == statement and outcomes[id] in among]

    def owed_to_reasons(statement):
        status = brute.status(statement)
        enough = {"in", "undecided"} if status == "undecided" else {"in"}
        return status != "accepted" and any(
            enough.isdisjoint(brute.labels[each] for each in brute.refuters(tree))
            for tree in brute.arguments_for(statement)
        )

    def fallen(statement, passes, *among):
        def inputs(id):
            return filter(passes, (i for t in reasons(id, *among) for i in reading.links[t].inputs))

        below = reached(filter(passes, [statement]), inputs)
        return {connector for each in below for connector in reasons(each, "falls")}

    for id in reading.statements:
        every = fallen(id, bool, "holds", "undecided", "falls")
        assert set(lost.of(id)) == every - fallen(id, owed_to_reasons, "undecided", "falls")


def test_a_reason_is_lost_only_where_its_fall_changes_nothing():
    links = "T1: p < a", "T2: p < b", "A1: x rebuts a", "T3: c < p", "T4: d < p a", "T5: e < a"
    lost = lost_reasons_of(graph(*links, "A2: y rebuts e"))
    assert [lost.of(id) for id in "pcde"] == [("T1",), ("T1",), ("T1",), ("T5",)]


def test_a_crux_and_what_follows_from_each_side():
    cruxes = cruxes_of(graph(*DISPUTE, "T1: c < p", "A3: c rebuts d", "A4: x rebuts y"))
    if_p = {"q": "defeated", "p": "accepted", "c": "accepted", "d": "defeated"}
    if_q = {"q": "accepted", "p": "defeated", "c": "unsupported", "d": "accepted"}
    crux = Crux(("A1", "A2"), (Side(("A1",), ("A2",), if_p), Side(("A2",), ("A1",), if_q)))
    assert (cruxes.all, cruxes.of("d"), cruxes.of("y")) == ((crux,), (crux,), ())


def test_a_conflict_that_waits_on_another_is_no_crux():
    later = "A3: r rebuts s", "A4: s rebuts r", "T1: r < p"
    assert [crux.stances for crux in cruxes_of(graph(*DISPUTE, *later)).of("s")] == [("A1", "A2")]


def test_a_conflict_that_an_accepted_input_can_do_without_is_not_its_crux():
    other = "A3: r rebuts s", "A4: s rebuts r"
    reading = graph(*DISPUTE, *other, "T1: b < p", "T2: b < safe", "T3: c < b r")
    assert [crux.stances for crux in cruxes_of(reading).of("c")] == [("A3", "A4")]


def test_a_stance_against_its_own_source_has_no_side():
    assert cruxes_of(graph("A1: p rebuts p")).of("p") == (Crux(("A1",), ()),)


def test_stances_that_win_together_are_one_side():
    links = [each for n in range(50) for each in (f"A{n}: r{n} rebuts c", f"B{n}: c rebuts r{n}")]
    [crux] = cruxes_of(graph(*links)).all
    assert [(len(side.stances), side.follows["c"]) for side in crux.sides] == [
        (50, "defeated"),
        (50, "accepted"),
    ]


@settings(max_examples=120)
@given(tangles(rated=False))
def test_cruxes_are_the_conflicts_that_wait_on_no_other(reading):
    assume(not support_circles(reading))
    brute, cruxes = BruteForce(reading, DEFAULTS), cruxes_of(reading)
    statuses, links = brute.statuses(), reading.links

    def best(id):
        return {brute.labels[tree] for tree in brute.trees if tree[0] == id} - {"out"}

    def is_open(id):
        return statuses[id] == "undecided" if id in statuses else best(id) == {"undecided"}

    def waits_on(id):
        on = [each for each, link in links.items() if link.target == id]
        if id in statuses and "holds" in (outcome_of(brute, t) for t in on if t[0] == "T"):
            on = [each for each in on if each in reading.stances]
        return filter(is_open, [*on, *(links[id].inputs if id in links else ())])

    below = {id: reached([id], waits_on) for id in filter(is_open, reading.entries)}
    for id in statuses:
        last = (below[v] for v in below.get(id, ()) if all(v in below[w] for w in below[v]))
        expected = {frozenset(each & reading.stances.keys()) for each in last}
        assert {frozenset(crux.stances) for crux in cruxes.of(id)} == expected


@settings(max_examples=150)
@given(READINGS, STRUCTURED)
def test_what_follows_is_what_holds_without_the_other_sides_defeats(reading, options):
    brute, cruxes = BruteForce(reading, options), cruxes_of(reading, options)
    before = brute.statuses()
    assert all(bool(cruxes.of(id)) == (status == "undecided") for id, status in before.items())
    for crux in cruxes.all:
        assert all(
            grounds_of(reading, options).objection(id).outcome in OPEN for id in crux.stances
        )
        for side in crux.sides:
            gone = {
                (winner, loser)
                for winner, loser in brute.defeats
                if winner[0] in side.against and brute.labels[winner] == "undecided"
            }
            after = BruteForce(reading, options, without=gone)
            assert side.follows == {
                id: status
                for id, status in after.statuses().items()
                if before[id] == "undecided" != status
            }
            winners = {winner[0] for winner, _ in after.defeats if after.labels[winner] == "in"}
            assert set(side.stances) <= winners
            assert set(side.against) <= set(crux.stances)


def test_nothing_recurses_down_a_long_chain():
    reading = graph(*chain(2000), "A1: S0 rebuts q", "A2: q rebuts S0")
    [crux] = cruxes_of(reading).of("S2000")
    assert [side.follows["S2000"] for side in crux.sides] == ["accepted", "unsupported"]
    assert hinges_of(reading).of("S2000") == {"A1": "unsupported", "A2": "accepted"}
    assert lost_reasons_of(reading).of("S2000") == ()
