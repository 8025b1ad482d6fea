"""The parts of an evaluation share their work."""

import pytest

import argmine
from argmine.reasoning import evaluation
from argmine.reasoning.arguments import TooManyArgumentsError
from argmine.reasoning.evaluation import Evaluation
from tests.reasoning.graphs import graph, rated_circle


@pytest.fixture
def built(monkeypatch):
    """The graphs for which a framework is built."""
    graphs, build = [], evaluation.class_framework

    def recording(graph, options):
        graphs.append(graph)
        return build(graph, options)

    monkeypatch.setattr(evaluation, "class_framework", recording)
    return graphs


@pytest.mark.parametrize(
    ("job", "tells_what_holds_alone"),
    [
        (argmine.status_table, True),
        (lambda debate: argmine.export(debate, "html", "report.html"), True),
        (argmine.weight_table, False),
        (argmine.show, False),
        (lambda debate: argmine.explain(debate, "editorial:S1", semantics="preferred"), False),
    ],
)
def test_each_reading_of_a_debate_gets_one_framework(
    built, job, tells_what_holds_alone, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    debate = argmine.example("debate")
    job(debate)
    readings = [argmine.reading(debate, name) for name in debate.reading_names]
    assert [built.count(each) for each in readings] == [1, 1]
    # The answer compares each reading with its documents, taken without the debate's links, and
    # with what it would be if its one-way denials were mutual.
    others = [each for each in built if each not in readings]
    assert len(others) == (4 if tells_what_holds_alone else 0)
    assert sum(all(":" in id for id in each.entries) for each in others) == len(others) / 2


def test_nothing_is_built_until_it_is_asked_for_and_a_refusal_is_reached_once(built):
    found = Evaluation(rated_circle())
    assert built == []
    assert "in a circle" in found.refusal
    assert set(found.weights.standard.values()) == {None}
    with pytest.raises(TooManyArgumentsError):
        found.extensions()
    assert len(built) == 1


@pytest.mark.parametrize(
    ("links", "roots"),
    [
        (["A1: x rebuts c", "A2: y rebuts c"], ["A1", "A2"]),
        (["T1: c < p", "T2: c < q", "A1: x undermines p", "A2: y undercuts T2"], ["A1", "A2"]),
        # Another reason holds, so A1 is not what brings it down.
        (["T1: c < p", "T2: c < q", "A1: x undermines p", "A2: y rebuts c"], ["A2"]),
        # A1 has a reply, which fell to A3.
        (["A1: x rebuts c", "A2: y undercuts A1", "A3: z rebuts y"], ["A3"]),
        (["A1: x rebuts c", "A2: y undercuts A1"], []),
    ],
)
def test_the_objections_at_the_root_of_a_fall(links, roots):
    assert Evaluation(graph(*links)).grounds.felling(["c"]) == dict.fromkeys(roots, "c")
