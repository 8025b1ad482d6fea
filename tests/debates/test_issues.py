"""The positions on an issue fare as they would if a rebuttal were written for each pair."""

from dataclasses import replace
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from argmine.document.joining import joined
from argmine.document.model import Graph, Issue, Judgement, Statement
from argmine.dung import SEMANTICS
from argmine.explaining.cruxes import Cruxes, Hinges
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import CHOICES
from tests.reasoning.graphs import OPTIONS, graphs, tangles


@st.composite
def with_issues(draw):
    graph, random = draw(graphs() | tangles()), draw(st.randoms(use_true_random=True))
    statements = {id: replace(each, axiom=False) for id, each in graph.statements.items()}
    ids = list(statements)
    issues = {
        f"I{n}": Issue("Which?", random.sample(ids, random.randint(3, min(5, len(ids)))))
        for n in range(random.randint(1, 2))
    }
    judged = random.sample(list(combinations(issues["I0"].positions, 2)), random.randint(0, 2))
    judgements = {f"J{n}": Judgement(*pair) for n, pair in enumerate(judged)}
    return joined(replace(graph, statements=statements, issues=issues, judgements=judgements))


def results(graph, options):
    found = Evaluation(graph, options)
    hinges, grounds = Hinges(found), found.grounds
    return {
        "extensions": found.extensions(),
        "cruxes": Cruxes(found).all,
        "hinges": [(hinges.of(id), hinges.rests_on(id)) for id in graph.statements],
        "statements": [(grounds.reasons(id), grounds.objections(id)) for id in graph.statements],
        "stances": list(map(grounds.objection, graph.stances)),
        "weights": found.weights,
    }


@settings(max_examples=40)
@given(
    with_issues(),
    OPTIONS,
    st.sampled_from([each for each in SEMANTICS if each != "stage"]),  # that lists every argument
    st.sampled_from(CHOICES["aggregate"]),
)
def test_all_results_are_those_of_written_rebuttals(graph, options, semantics, aggregate):
    options = replace(options, semantics=semantics, aggregate=aggregate)
    assert results(graph, options) == results(replace(graph, issue_of={}), options)


def test_the_framework_has_one_node_for_each_position():
    statements = {f"S{n}": Statement("A position.") for n in range(20)}
    built = Evaluation(Graph(statements, issues={"I1": Issue("Which?", tuple(statements))})).built
    assert built.compact.framework.names == tuple(statements)
