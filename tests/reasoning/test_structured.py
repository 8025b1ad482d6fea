"""The listed structured framework against a direct reading of its definition, and at its limits."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import assume, given, settings

from argmine.document.model import Connector, Stance
from argmine.dung import SEMANTICS, Solver, grounded_labelling
from argmine.reasoning.arguments import TooManyArgumentsError
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import Options
from tests.reasoning.by_definition import by_definition, inside
from tests.reasoning.graphs import OPTIONS, chain, disputes, graph, graphs, ladder

STRUCTURED = OPTIONS.map(lambda options: replace(options, framework="structured"))


def trees_of(built):
    trees = []
    for argument in built.arguments:
        trees.append((argument.top, argument.conclusion, tuple(trees[p] for p in argument.parts)))
    return trees


@settings(max_examples=200)
@given(graphs(), STRUCTURED)
def test_arguments_and_defeats_are_those_of_the_definition(reading, options):
    built = Evaluation(reading, options).listed
    nodes, _, defeats = by_definition(reading, options)
    trees, framework = trees_of(built), built.framework()
    assert sorted(trees) == sorted(nodes)
    assert {(trees[winner], trees[loser]) for winner, loser in framework.attacks} == defeats
    assert len(set(framework.names)) == len(nodes)
    assert built.labels == grounded_labelling(framework)


@settings(max_examples=120)
@given(graphs(), STRUCTURED)
def test_extensions_are_closed_and_free_of_attacks(reading, options):
    built = Evaluation(reading, options).listed
    assume(len(built.arguments) < 25)
    trees, (_, attacks, _) = trees_of(built), by_definition(reading, options)
    for semantics in SEMANTICS:
        search = Evaluation(
            reading, replace(options, semantics=semantics), by_classes=False
        )._search
        found = [
            sorted(index for index in extension if index < len(trees))
            for extension in search.solver.extensions()
        ]
        in_full = Solver(built.framework(), semantics).extensions()
        assert sorted(found) == sorted(map(sorted, in_full))
        for extension in found if semantics != "stage" else ():
            members = {trees[index] for index in extension}
            assert all(inside(member) <= members for member in members)
            assert attacks.isdisjoint(product(members, repeat=2))


def test_arguments_that_share_a_top_are_numbered():
    built = Evaluation(graph("T1: b < p", "T2: b < q", "T3: c < b", "A1: b rebuts r")).listed
    names = [argument.name for argument in built.arguments]
    assert names == ["p", "q", "r", "T1", "T2", "T3.1", "T3.2", "A1.1", "A1.2"]


def test_an_axiom_stands_when_its_reason_falls():
    reading = graph("T1: law < p", "A1: q rebuts p", law={"axiom": True})
    assert Evaluation(reading).statuses == {"law": "accepted", "p": "defeated", "q": "accepted"}


def test_a_long_chain_needs_no_recursion():
    reading = graph(*chain(2000), "A1: doubt rebuts S1000")
    result = Evaluation(
        reading, Options(semantics="preferred", preference="weakest_link")
    ).extensions()
    picked = [result.status[id] for id in ("S999", "S1000", "S2000")]
    assert picked == ["accepted", "defeated", "unsupported"]


def test_the_listing_of_a_ladder_is_refused_with_its_place():
    with pytest.raises(TooManyArgumentsError, match=r"200,000 arguments\. They multiply at S17,"):
        _ = Evaluation(graph(*ladder(40))).listed


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ([*ladder(11), "A1: S11 rebuts S11"], "attacks. They multiply where A1"),
        ([*ladder(11), "T: c < S11 " + " ".join(f"p{n}" for n in range(1000))], "inputs in all"),
    ],
)
def test_other_things_that_multiply_are_refused(links, message):
    with pytest.raises(TooManyArgumentsError, match=message):
        _ = Evaluation(graph(*links)).listed


def test_inherited_defeats_are_limited_only_when_written_out():
    built = Evaluation(graph(*chain(2000), *(f"A{n}: o{n} rebuts S0" for n in range(1100)))).listed
    assert built.statuses["S2000"] == "unsupported"
    with pytest.raises(TooManyArgumentsError, match="pile up at T"):
        built.framework()


def test_the_count_is_exact_where_the_list_is_cut():
    result = Evaluation(graph(*disputes(70)), Options(semantics="preferred")).extensions(limit=3)
    assert (result.count, len(result.extensions), len(result.credulous)) == (2**70, 3, 140)


@pytest.mark.parametrize("framework", ["structured", "claims"])
def test_unfinished_links_have_no_effect(framework):
    reading = graph("T1: c < p")
    reading = replace(
        reading,
        connectors={**reading.connectors, "T2": Connector("gone", "p"), "T3": Connector("c")},
        stances={
            "A1": Stance("rebuts", "gone", "c", ("p",)),
            "A2": Stance("rebuts", "p", "T1"),
            "A3": Stance("undercuts", "p", "c"),
            "A4": Stance(None, "p", "c"),
        },
    )
    assert Evaluation(reading, Options(framework=framework)).statuses == {
        "c": "accepted",
        "p": "accepted",
    }
