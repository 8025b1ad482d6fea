from dataclasses import replace

import pytest
from hypothesis import given, settings

from argmine.dung import Framework, grounded_labelling
from argmine.formats.propstore.same_verdicts import divergences
from argmine.reasoning.claims_framework import claim_store
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import DEFAULTS, Options
from tests.reasoning.graphs import OPTIONS, graph, graphs

CLAIMS = Options(framework="claims")
WEAK, STRONG = {"strength": "weak"}, {"strength": "strong"}


@pytest.mark.parametrize(
    ("reading", "rows"),
    [
        (graph("T1: c < p q"), "p supports c; q supports c"),
        (graph("A1: p q explains c"), "p explains c; q explains c"),
        (graph("T1: c < p", "A1: u undercuts T1"), "p supports c; u undercuts c"),
        (
            graph("T1: c < p", "T2: c < q", "A1: u undercuts T1"),
            "p supports c; T1 supports c; q supports c; u undercuts T1",
        ),
        (
            graph("T1: c < p", "A1: u undercuts T1", c={"axiom": True}),
            "p supports c; T1 supports c; u undercuts T1",
        ),
        (
            graph("A1: p q rebuts c", "A2: u undercuts A1"),
            "p rebuts c; q rebuts c; u undercuts p; u undercuts q",
        ),
        (
            graph("A1: p rebuts c", "A2: u undercuts A1", A1={"outweighed": True}),
            "p none c; u none p",
        ),
        (
            graph("A1: p rebuts c", "A2: u undercuts A1", A1={"confidence": 0.4}),
            "p rebuts c; u none p",
        ),
    ],
)
def test_rows(reading, rows):
    store = claim_store(reading, DEFAULTS)
    assert "; ".join(f"{row.source} {row.type} {row.target}" for row in store.rows) == rows
    assert set(store.claims) == {id for row in store.rows for id in (row.source, row.target)}


def test_rows_carry_what_their_link_says():
    fields = {"outweighed": True, "confidence": 0.9, "conditions_differ": "at night", **WEAK}
    first, second, last = claim_store(
        graph("T1: c < p q", "A1: r rebuts c", A1=fields), CLAIMS
    ).rows
    assert (first.note, second.note) == ("T1: premise", "T1: joint")
    assert (last.strength, last.confidence, last.conditions_differ) == ("weak", 0.9, "at night")
    assert last.note == "A1: rebuts c, but is outweighed"


def test_a_pair_that_a_failed_attack_leaves_standing_is_named():
    result = Evaluation(graph("A1: p rebuts q", p=WEAK, q=STRONG), CLAIMS).extensions()
    assert result.extensions == (("q", "p"),)
    assert [note[:51] for note in result.notes] == [
        "p and q are both accepted, although p rebuts q (A1)"
    ]
    assert (
        not Evaluation(graph("A1: p rebuts q", "A2: q rebuts p", p=WEAK, q=STRONG), CLAIMS)
        .extensions()
        .notes
    )


@pytest.mark.parametrize(
    ("preference", "comparison", "status"),
    [
        ("last_link", "elitist", "defeated"),
        ("weakest_link", "elitist", "accepted"),
        ("weakest_link", "democratic", "defeated"),
    ],
)
def test_weakest_link_adds_all_that_a_side_rests_on(preference, comparison, status):
    links = "T1: b < a", "T2: p < b", "T3: a < p", "A1: p rebuts q"
    reading = graph(*links, a=WEAK, p=STRONG, q={"strength": "moderate"})
    options = replace(CLAIMS, preference=preference, set_comparison=comparison)
    assert Evaluation(reading, options).statuses["q"] == status


@pytest.mark.parametrize(
    ("reading", "threshold", "why"),
    [
        (graph("T1: c < p", "A1: q rebuts p"), 0.5, "its reasons do not hold"),
        (graph("T1: c < p", "T2: p < c"), 0.5, "rests on a circle"),
        (graph("T1: c < p", "A1: q undercuts T1"), 0.5, "can only aim at a claim"),
        (graph("A1: p rebuts c", p=WEAK, c=STRONG), 0.5, "ranks all observations equal"),
        (graph("A1: p q rebuts c", "A2: r rebuts p"), 0.5, "q attacks alone"),
        (graph("A1: p rebuts c", A1={"confidence": 0.6}), 0.7, "under your confidence"),
        (graph("A1: p rebuts c", A1={"confidence": 0.4}), 0.3, "under propstore's confidence"),
        (graph("A1: p rebuts c", "T1: p < q", "A2: r rebuts q"), 0.5, "more force"),
        (graph("A1: p rebuts c", "A2: q rebuts p", p=STRONG, q=WEAK), 0.5, "less force"),
    ],
)
def test_why_propstore_differs(reading, threshold, why):
    found = {each.id: each.why for each in divergences(reading, Options(min_confidence=threshold))}
    assert why in found["c"]


@settings(max_examples=150)
@given(graphs(), OPTIONS)
def test_every_verdict_that_the_rows_change_is_listed(reading, options):
    store = claim_store(reading, options)
    names = tuple(store.claims)
    attacks = tuple(
        (names.index(row.source), names.index(row.target))
        for row in store.rows
        if row.type not in ("supports", "explains", "none") and (row.confidence or 1) >= 0.5
    )
    words = {"in": "accepted", "out": "defeated", "undecided": "undecided"}
    labels = grounded_labelling(Framework(names, attacks))
    there = dict(zip(names, map(words.get, labels), strict=True))
    here = Evaluation(reading, replace(options, framework="structured")).statuses
    listed = [(each.id, each.structured, each.propstore) for each in divergences(reading, options)]
    assert listed == [(id, here[id], there[id]) for id in here if here[id] != there[id]]
