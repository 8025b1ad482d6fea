"""What a debate comes to."""

from dataclasses import replace

from hypothesis import given, settings

import argmine
from argmine.debates.answer import answer
from argmine.document.model import Issue, Reading, Stance
from argmine.document.readings import graph_of
from argmine.explaining.explanation import explain
from argmine.reasoning.evaluation import Evaluation
from tests.debates.debates import claim, debate_of, debates
from tests.reasoning.graphs import OPTIONS, graph


def test_a_reported_or_refuted_claim_is_no_agreement():
    parts = {
        "holds": graph("T: c < p"),
        "reports": graph("T: c < p", p={"speaker": "critics"}),
        "refutes": graph("A: x undermines p"),
    }
    issues = {"I": Issue("Is it so?", ("C",))}
    debate = debate_of(parts, statements={"C": claim(*(f"{k}:p" for k in parts))}, issues=issues)
    found = argmine.answer(debate)
    assert found.agreed == ()
    assert "Defeated, and held by holds, critics (in reports)" in found.lines[2]
    # A document's own objection reaches the others through the claim.
    assert [each.stance for each in found.unanswered] == ["refutes:A"]
    assert {each.id: (each.status, each.causes) for each in found.fallen} == {
        "holds:c": ("unsupported", ("refutes:A",)),
        "holds:p": ("defeated", ("refutes:A",)),
        "reports:c": ("unsupported", ("refutes:A",)),
        "reports:p": ("defeated", ("refutes:A",)),
    }


def test_an_objection_is_unanswered_until_a_reply_holds():
    parts = {"a": graph("T: c < p"), "b": graph("T: x < y", "A: y undermines z")}
    objection = {"A1": Stance("rebuts", "b:x", "a:c")}
    for source, expected in (("b:z", [("A1", ("A2",))]), ("a:p", [("A2", ())])):
        debate = debate_of(parts, stances=objection | {"A2": Stance("undercuts", source, "A1")})
        found = argmine.answer(debate).unanswered
        assert [(each.stance, each.failed_replies) for each in found] == expected


def test_an_open_issue_has_its_crux():
    parts = {"a": graph("T: c < p"), "b": graph("T: c < p")}
    stances = {"A1": Stance("rebuts", "a:p", "b:p"), "A2": Stance("rebuts", "b:p", "a:p")}
    debate = debate_of(parts, stances=stances, issues={"I": Issue("Which?", ("a:c", "b:c"))})
    found = argmine.answer(debate)
    assert [crux.stances for crux in found.issues[0].cruxes] == [("A1", "A2")]
    assert "      If “Text p.” (b:p) wins [A2], “Text c.” (b:c) prevails." in found.lines


def test_a_debate_with_no_links_says_so_under_each_heading():
    found = argmine.answer(debate_of({"a": graph("T: c < p")}))
    assert [len(section.points) for section in found.sections] == [1, 1, 1, 1]
    assert found.record() == {"issues": [], "agreed": [], "unanswered": [], "fallen": []}


def test_a_file_that_is_no_debate_has_only_its_issues():
    editorial = argmine.example()
    assert argmine.answer(editorial).lines == ()
    found = argmine.answer(replace(editorial, issues={"I": Issue("Which?", ("S6", "S8"))}))
    assert [section.topic for section in found.sections] == ["issues"]


def test_a_statement_that_is_left_on_a_circle_has_the_cause_that_explain_gives():
    part = graph("T1: c < p", "T2: d < c", "T3: c < d")
    debate = debate_of({"a": part}, readings={"main": Reading(), "R": Reading(drop=("a:T1",))})
    evaluation = Evaluation(graph_of(debate, "R"))
    found = answer(debate, "R", evaluation)
    assert [(each.id, each.circular) for each in found.fallen] == [
        ("a:c", ("a:T3",)),
        ("a:d", ("a:T2",)),
    ]
    cause = explain(debate, "R", "a:c").lines[1]
    assert cause.startswith("Its only reason rests on a circle.")
    assert found.lines[-2].endswith(f"(a:c) is unsupported. {cause}")


@settings(max_examples=40)
@given(debates(), OPTIONS)
def test_whatever_falls_has_a_cause(debate, options):
    found = answer(debate, None, Evaluation(graph_of(debate), options))
    assert all(each.causes or each.circular for each in found.fallen)
