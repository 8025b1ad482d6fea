"""Expected values are worked from the formula, with h(0.25) = 1/17, h(0.5) = 1/5 and h(1) = 1/2."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

from argmine.reasoning import weights
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import Options, Standards
from tests.reasoning.graphs import chain, graph, graphs, ladder

WEAK, STRONG, AXIOM = {"strength": "weak"}, {"strength": "strong"}, {"axiom": True}
OUTWEIGHED = {"outweighed": True}


@pytest.mark.parametrize(
    ("reading", "strength"),
    [
        (graph("T1: c < p"), 0.5 + 0.5 / 5),
        (graph("T1: c < p", T1={"strength": "moderate"}), 0.6),
        (graph("T1: c < p", "T2: c < q", c=WEAK), 0.25 + 0.75 / 2),
        (graph("T1: c < p q", q=WEAK), 0.5 + 0.5 / 17),
        (graph("T1: c < p", p=AXIOM, T1=STRONG), 0.75),
        (graph("T1: c < p", "A1: q rebuts c"), 0.5),
        (graph("A1: p undermines c", c=STRONG), 0.75 - 0.75 / 5),
        (graph("A1: p rebuts c", A1=WEAK), 0.5 - 0.5 / 17),
        (graph("A1: p rebuts c", A1={"outweighed": True}), 0.4),
        (graph("A1: p rebuts c", A1={"confidence": 0.4}), 0.5),
        (graph("A1: p explains c"), 0.5),
        (graph("T1: c < p", "A1: q undercuts T1", "A2: r undercuts T1", r=WEAK), 0.5 + 0.5 / 17),
        (graph("T1: c < p", "A1: q undercuts T1", q=AXIOM), 0.5),
        (graph("T1: c < p", "A1: q supersedes c", q=STRONG), 0.6 * 0.25),
        (graph("T1: c < p", c=AXIOM), 1),
        (graph("T1: c < p", "T2: p < c"), 0.5),
        (graph("T1: q < p", "T2: p < q", "A1: p rebuts c"), 0.5),
    ],
)
def test_strength(reading, strength):
    assert Evaluation(reading).weights.strength["c"] == pytest.approx(strength)


def test_many_weak_reasons_outweigh_a_strong_objection_only_in_sum():
    reasons = [f"T{n}: c < p{n}" for n in range(10)]
    reading = graph(*reasons, "A1: q rebuts c", q=STRONG, **{f"p{n}": WEAK for n in range(10)})
    assert Evaluation(reading).weights.strength["c"] == pytest.approx(0.5 + 0.5 * 49 / 65)
    assert Evaluation(reading, Options(aggregate="top")).weights.strength["c"] == pytest.approx(0.4)


def test_a_dispute_comes_to_its_fixed_point():
    found = Evaluation(graph("A1: p rebuts q", "A2: q rebuts p")).weights
    p, q = found.strength["p"], found.strength["q"]
    assert p == q == pytest.approx(0.5 / (1 + q**2))
    assert not found.unsettled


def test_a_circle_that_swings_settles_with_smaller_steps(monkeypatch):
    shapes = "T{}: q < p", "A{}: q rebuts p", "B{}: r rebuts q", "U{}: p < s"
    reading = graph(*(shape.format(n) for shape in shapes for n in range(20)), "T: p < a", a=WEAK)
    monkeypatch.setattr(weights, "_ROUNDS", 400)
    assert not Evaluation(reading).weights.unsettled
    monkeypatch.setattr(weights, "_STEPS", weights._STEPS[:1])
    assert Evaluation(reading).weights.unsettled


def test_undercuts_in_a_circle_of_their_own():
    # The push x of an undercut of itself solves x = 0.5 (1 - x).
    assert Evaluation(graph("A1: p undercuts A1")).weights.push["A1"] == pytest.approx(1 / 3)


def test_a_failure_to_converge_is_reported(monkeypatch):
    monkeypatch.setattr(weights, "_ROUNDS", 2)
    found = Evaluation(graph("A1: p rebuts q", "A2: q rebuts p", "T1: c < r")).weights
    assert found.unsettled == ("q", "p", "A1", "A2")


@pytest.mark.parametrize(
    ("reading", "standard"),
    [
        (graph("A1: c rebuts p"), None),
        (graph("T1: c < p", "A1: q rebuts c", A1=OUTWEIGHED), "scintilla"),
        (graph("T1: c < p", "T2: c < q"), "preponderance"),
        (graph("T1: c < p", "A1: q rebuts c", p=STRONG, A1=OUTWEIGHED), "preponderance"),
        (graph("T1: c < p", "A1: q rebuts c", p=STRONG, c=STRONG, q=WEAK), "clear_and_convincing"),
        (graph("T1: c < p", p=STRONG), "beyond_reasonable_doubt"),
        (graph("T1: c < p", "A1: q supersedes c", p=STRONG, q=AXIOM, A1=OUTWEIGHED), "scintilla"),
        # Defeated, unsupported, and undecided.
        (graph("T1: c < p", "A1: q rebuts c", p=STRONG), None),
        (graph("T1: c < p", "A1: q undercuts T1", p=AXIOM, q=WEAK), None),
        (graph("T1: c < p", "A1: q rebuts p", "A2: p rebuts q", p=STRONG), "preponderance"),
        # A reason that fails proves nothing, however hard it pushes.
        (graph("T1: c < p", "T2: c < r", "A1: q undercuts T1", p=AXIOM, q=WEAK), "preponderance"),
        # No conclusion is better proved than an input that has reasons.
        (graph("T1: c < p", "T2: p < q", p=STRONG), "preponderance"),
        (graph("T1: c < p", "T2: p < q", q=STRONG), "beyond_reasonable_doubt"),
        (graph("T1: c < p", "T2: p < q", "A1: r rebuts p", p=STRONG, A1=OUTWEIGHED), "scintilla"),
        (graph("T1: c < p", "T2: p < c", "T3: p < q", c=STRONG, p=STRONG), "preponderance"),
        # Unrated reasons, however many, prove nothing clearly.
        (graph("T1: c < p", "T2: p < q", "T3: p < r"), "preponderance"),
    ],
)
def test_proof_standards(reading, standard):
    assert Evaluation(reading).weights.standard["c"] == standard


def test_the_thresholds_can_be_set():
    reading = graph("T1: c < p", p={"strength": "moderate"})
    assert Evaluation(reading).weights.standard["c"] == "preponderance"
    options = Options(standards=Standards(clear_pro=0.4))
    assert Evaluation(reading, options).weights.standard["c"] == "beyond_reasonable_doubt"


@pytest.mark.parametrize(
    ("reading", "rated"),
    [
        (graph("T1: c < p", "T2: d < c", d=STRONG), False),
        (graph("T1: c < p", c=WEAK), True),
        (graph("T1: c < p", "T2: p < q", q=AXIOM), True),
        (graph("T1: c < p", "A1: q undercuts T1", A1=WEAK), True),
        (graph("A1: q rebuts c", q=WEAK, A1=OUTWEIGHED), True),
        (graph("A1: q explains c", q=WEAK), False),
    ],
)
def test_a_weight_is_rated_if_anything_that_bears_on_it_is(reading, rated):
    assert Evaluation(reading).weights.rated["c"] is rated


def test_depth_and_many_arguments_are_no_obstacle():
    assert Evaluation(graph(*chain(2000))).weights.strength["S2000"] > 0.6
    assert Evaluation(graph(*ladder(40))).weights.strength["S40"] == 0.75


@settings(max_examples=60)
@given(graphs())
def test_an_undercut_never_reverses_a_push_and_order_plays_no_part(reading):
    found = Evaluation(reading).weights
    assert all(0 <= value <= 1 for value in [*found.strength.values(), *found.push.values()])
    sections = ("statements", "connectors", "stances")
    backwards = {name: dict(reversed(getattr(reading, name).items())) for name in sections}
    assert Evaluation(replace(reading, **backwards)).weights.strength == pytest.approx(
        found.strength
    )
