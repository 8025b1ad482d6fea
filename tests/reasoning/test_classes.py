"""Evaluation by classes against brute force, and on readings too large for that."""

import json
import threading
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import argmine
from argmine.document.model import Evidence
from argmine.dung import SEMANTICS, Solver
from argmine.dung.stopping import CancelledError, cancelled_when
from argmine.reasoning import classes
from argmine.reasoning.arguments import TooManyArgumentsError
from argmine.reasoning.evaluation import (
    Evaluation,
)
from argmine.reasoning.options import DEFAULTS, Options
from tests.reasoning.by_definition import BruteForce
from tests.reasoning.graphs import OPTIONS, WIDE, clique, graph, graphs, ladder, tangles

STRUCTURED = OPTIONS.map(lambda options: replace(options, framework="structured"))
READINGS = st.one_of(graphs(), tangles(), tangles())
WEAK, MODERATE, STRONG = ({"strength": word} for word in ("weak", "moderate", "strong"))
DEMOCRATIC = Options(preference="weakest_link", set_comparison="democratic")
# Nothing on these circles is rated, yet going round them would make p the stronger side.
BORROWED = graph(
    "T1: p < a", "T2: q < p r", "T3: q < b", "T4: p < q", "A1: x rebuts p", "A2: y rebuts b",
    a=WEAK, r=STRONG, x=MODERATE,
)  # fmt: skip
BRANCHING = graph(
    "T1: p < a", "T2: q < b", "T3: p < q r", "T4: r < p", "T5: q < r", "T6: r < c",
    "A1: x rebuts r", "A2: y rebuts c", "A3: z rebuts p",
    a=WEAK, b=STRONG, c=WEAK, z=MODERATE,
)  # fmt: skip


@settings(max_examples=300)
@given(READINGS, STRUCTURED)
@example(BORROWED, DEMOCRATIC)
@example(BRANCHING, DEMOCRATIC)
def test_statuses_are_those_of_brute_force(reading, options):
    assert Evaluation(reading, options).statuses == BruteForce(reading, options).statuses()


@settings(max_examples=70)
@given(READINGS, STRUCTURED)
def test_extensions_and_counts_are_those_of_brute_force(reading, options):
    brute = BruteForce(reading, options)
    assume(len(brute.trees) < 40)
    for semantics in SEMANTICS:
        held = [
            {brute.trees[index][1] for index in extension} - {""}
            for extension in Solver(brute.framework, semantics).extensions()
        ]
        evaluation = Evaluation(reading, replace(options, semantics=semantics))
        found = evaluation.extensions(len(held) + 1)
        assert found.count == len(held)
        assert sorted(map(sorted, found.extensions)) == sorted(map(sorted, held))
        assert set(found.credulous) == set().union(*held)
        assert set(found.skeptical) == (set.intersection(*held) if held else set())
        for id in reading.statements:
            share = {0: "none", len(held): "every"}.get(sum(id in each for each in held), "some")
            assert evaluation.acceptance(id) == (share if held else "no_extension")


@given(tangles(), STRUCTURED)
def test_a_circle_too_long_to_unroll_has_the_same_statuses(reading, options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(classes, "UNROLLING_LIMIT", 0)
        assert Evaluation(reading, options).statuses == BruteForce(reading, options).statuses()


def test_the_deep_cases(shared):
    folder = shared / "cases" / "deep"
    for case in map(json.loads, (folder / "expected.jsonl").read_text().splitlines()):
        assert argmine.extensions(argmine.load(folder / case["file"])).status == case["status"]


def test_choices_add_and_never_multiply():
    elements = [f"T{e}x{n}: e{e} < r{e}x{n}" for e in range(30) for n in range(3)]
    ratings = {f"r{e}x{n}": each for e in range(30) for n, each in enumerate([WEAK, STRONG, {}])}
    test = "T: c < " + " ".join(f"e{e}" for e in range(30))
    reading = graph(*elements, test, "A1: x rebuts c", x=MODERATE, **ratings)
    built = Evaluation(reading, Options(preference="weakest_link")).built
    strengths = {built.arguments[n].strength for n in built.arguments_for["c"]}
    assert (built.statuses["c"], strengths) == ("accepted", {0.25, 0.75, None})
    assert len(built.arguments) < 700


def test_strengths_are_kept_only_below_a_rebuttal_with_two_rated_sides():
    links = "T1: c < p", "T2: c < q", "A1: x rebuts c"
    unopposed = Evaluation(graph(*links, T1=WEAK, T2=STRONG)).built
    opposed = Evaluation(graph(*links, T1=WEAK, T2=STRONG, x=MODERATE)).built
    assert [len(each.arguments_for["c"]) for each in (unopposed, opposed)] == [1, 2]


@pytest.mark.parametrize("options", [DEFAULTS, DEMOCRATIC])
def test_a_dense_unrated_circle_is_unrolled(options):
    undercuts = [f"U{n}: u undercuts E{n}" for n in range(1, 16)]
    rated = {f"p{n}": STRONG if n % 2 else WEAK for n in range(16)}
    links = *clique(16), *undercuts, "A1: x rebuts S9"
    assert Evaluation(graph(*links, x=MODERATE, **rated), options).statuses["S7"] == "accepted"
    assert Evaluation(graph(*links, "U0: u undercuts E0"), options).statuses["S7"] == "unsupported"


def test_a_long_ring_takes_two_rounds():
    ring = [f"T{n}: S{(n + 1) % 500} < S{n}" for n in range(500)]
    built = Evaluation(graph(*ring, *(f"E{n}: S{n} < p{n}" for n in range(500)))).built
    assert set(built.statuses.values()) == {"accepted"}
    assert len(built.arguments) <= 6 * 500


def test_a_dense_rated_circle_is_refused_only_where_its_strengths_matter(monkeypatch):
    monkeypatch.setattr(classes, "CIRCLE_LIMIT", 20_000)
    reading = graph(*clique(14), "A1: x rebuts S0", x=MODERATE, T0x1=STRONG, T1x2=WEAK)
    assert Evaluation(reading).statuses["S0"] == "accepted"
    with pytest.raises(TooManyArgumentsError, match=r"14 statements .* circle \(S0, S1, .*Drop"):
        _ = Evaluation(reading, Options(preference="weakest_link")).statuses


def test_many_different_strengths_add_up_too_and_have_a_limit(monkeypatch):
    reasons = [f"T{e}{n}: {e} < {e}{n}" for e in "ab" for n in range(80)]
    rated = {f"{e}{n}": {"evidence": Evidence(sample_size=n + 2)} for e in "ab" for n in range(80)}
    reading = graph(*reasons, "T: c < a b", "A1: x rebuts c", x=WEAK, **rated)
    built = Evaluation(reading, DEMOCRATIC).built
    assert (len(built.arguments_for["c"]), built.statuses["c"]) == (80, "accepted")
    assert len(built.arguments) < 10 * 80
    monkeypatch.setattr(classes, "STEP_LIMIT", 200)
    monkeypatch.setattr(classes, "STEPS_PER_INPUT", 0)
    with pytest.raises(TooManyArgumentsError, match=r"too many classes .* as of c. Rate"):
        _ = Evaluation(reading, DEMOCRATIC).statuses


@pytest.mark.parametrize("semantics", ["semi-stable", "stage"])
def test_two_semantics_need_the_listing_only_without_a_stable_extension(semantics):
    options = Options(semantics=semantics)
    assert (
        Evaluation(graph(*WIDE, "A1: a0 rebuts b0", "A2: b0 rebuts a0"), options).extensions().count
        == 2
    )
    with pytest.raises(TooManyArgumentsError, match=r"multiply at c.*ideal semantics have no such"):
        Evaluation(graph(*WIDE, "A1: a0 rebuts a0"), options).extensions()


def test_an_export_is_the_listing_while_that_fits_and_then_the_classes():
    small = graph(*ladder(3), "A1: x rebuts a0")
    assert Evaluation(small, DEFAULTS).for_export()[1:] == (
        (Evaluation(small).listed.arguments, Evaluation(small).listed.framework()),
        (),
    )
    large = graph(*WIDE, "A1: x rebuts a0", "A2: x rebuts b3", "A3: x undercuts Ta3")
    _, (nodes, framework), [notice] = Evaluation(large, DEFAULTS).for_export()
    held = {nodes[n].conclusion for n in Solver(framework, "grounded").one()} - {""}
    assert held == {id for id, status in Evaluation(large).statuses.items() if status == "accepted"}
    assert held & {"S3", "S4"} == {"S3"}
    assert "classes of arguments were written" in notice


def test_another_thread_can_cancel_an_evaluation():
    started, cancelled, outcome = threading.Event(), threading.Event(), []
    checks = count()

    def is_cancelled():
        if next(checks) == 50:  # well into the work
            started.set()
            cancelled.wait(10)
        return cancelled.is_set()

    def work():
        with cancelled_when(is_cancelled), pytest.raises(CancelledError):
            _ = Evaluation(graph(*ladder(40))).statuses
        outcome.append(Evaluation(graph(*ladder(1))).statuses["S1"])

    worker = threading.Thread(target=work)
    worker.start()
    assert started.wait(10)
    cancelled.set()
    assert Evaluation(graph(*ladder(40))).statuses["S40"] == "accepted"
    worker.join()
    assert outcome == ["accepted"]
