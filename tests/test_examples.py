from typing import get_args

import pytest

import argmine
from argmine.document.model import StanceType
from argmine.document.readings import every_entry
from argmine.reasoning.evaluation import Evaluation
from argmine.resources import DATA
from argmine.storage.annotation_file import open_file

NAMES = ["editorial", "abstract", "ruling", "reply"]


def example(name):
    return open_file(DATA / "annotations" / f"{name}.yaml")


@pytest.mark.parametrize("name", NAMES)
def test_an_example_is_complete_and_says_who_labelled_it(name, run):
    file = example(name)
    document = file.document
    assert run("validate", "--strict", file.path).exit_code == 0
    assert 120 <= len(document.text.split()) <= 200
    assert document.finished
    assert document.source_sha256
    assert document.candidates
    assert document == file.anchored
    assert document.annotator == "model"
    assert "model-labelled" in document.note


@pytest.mark.parametrize("name", NAMES)
def test_the_main_claim_of_an_example_holds(name):
    graph = example(name).graph()
    assert [Evaluation(graph).statuses[id] for id in graph.main_claims] == ["accepted"]


def test_the_examples_show_each_feature():
    graphs = [example(name).graph() for name in NAMES]
    statements = [each for graph in graphs for each in graph.statements.values()]
    stances = [each for graph in graphs for each in graph.stances.values()]
    arguments = [(graph, each) for graph in graphs for each in graph.connectors.values()]

    assert any(
        connector.lever_statement == other.conclusion
        for graph, connector in arguments
        for other in graph.connectors.values()
    )
    assert any(graph.statements[each.premise].reconstructed for graph, each in arguments)
    assert any(connector.joint_with for _, connector in arguments)
    assert {stance.type for stance in stances} == set(get_args(StanceType))
    assert any(stance.outweighed for stance in stances)
    assert any(graph.lines for graph in graphs)
    for field in ("evidence", "strength", "context", "assessment"):
        assert any(getattr(statement, field) for statement in statements), field


def test_the_ruling_holds_in_one_reading_and_falls_in_the_other():
    file = example("ruling")
    verdicts = {
        name: Evaluation(file.graph(name)).statuses["S1"] for name in file.document.reading_names
    }
    assert verdicts == {"R-answered": "accepted", "R-aside": "unsupported"}


def test_the_debate_is_free_of_findings_and_says_who_labelled_it():
    file = example("debate")
    assert file.findings == []
    assert "model-labelled" in file.document.note


def test_the_editorial_is_the_simplest():
    assert min(NAMES, key=lambda name: len(every_entry(example(name).document))) == "editorial"


def test_the_abstract_is_typed_and_tested_and_has_two_reports_of_one_trial():
    path = example("abstract").path
    types = argmine.show(path).readings["main"]["types"]
    assert {id: each["stale"] for id, each in types.items()} == dict.fromkeys(
        ["T1", "T2", "T3"], False
    )
    kinds = {each.kind for each in argmine.questions(path) if each.state != "unconsidered"}
    assert kinds == {"premise", "assumption", "exception", "counter"}
    added, once = (argmine.weigh(path, aggregate=each) for each in ("sum", "independent"))
    assert once.strength["S2"] < added.strength["S2"]
