"""What a debate comes to."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings

import argmine
from argmine.debates.answer import answer
from argmine.document.model import Issue, Reading, Stance, Statement
from argmine.document.readings import graph_of
from argmine.explaining.prose import rows_of
from argmine.reasoning.evaluation import Evaluation
from tests.debates.debates import claim, debate_of, document_of, judged_debates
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
    assert found.lines[2:4] == ("    No position stands.", "    holds: “Text p.”")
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
    assert "      It goes to a if “Text p.” (a) prevails over “Text p.” (b)." in found.lines


def mutual(*pairs):
    ways = [way for pair in pairs for way in (pair, pair[::-1])]
    return {f"A{n}": Stance("rebuts", *way) for n, way in enumerate(ways)}


def test_what_would_leave_an_issue_open_is_not_said_to_settle_it():
    issues = {"I": Issue("Which?", ("a:c", "b:c"))}

    def would_settle(parts, *pairs):
        found = argmine.answer(debate_of(parts, stances=mutual(*pairs), issues=issues))
        return [str(row) for row in rows_of(found.issue_words[0].would_settle)]

    one, two = graph("T: c < p"), graph("T: c < p", "U: c < q")
    assert would_settle({"a": two, "b": one}, ("a:p", "b:p")) == [
        "It goes to a if “Text p.” (a) prevails over “Text p.” (b).",
        "No single decision gives it to b.",
    ]
    assert would_settle({"a": two, "b": two}, ("a:p", "b:p"), ("a:q", "b:q")) == [
        "Decide these first, though none of them settles it alone:",
        "  “Text p.” (a) against “Text p.” (b).",
        "  “Text q.” (a) against “Text q.” (b).",
    ]
    long = replace(one, statements=one.statements | {"p": Statement("Much. " * 60)})
    assert [line[:28] for line in would_settle({"a": two, "b": long}, ("a:p", "b:p"))] == [
        "It goes to a if this prevail",
        "  “Text p.” (a)",
        "  Over:",
        "    “Much. Much. Much. Much.",
        "No single decision gives it ",
    ]


def test_one_statement_against_several_is_one_row():
    parts = {"a": graph("T: c < p"), "b": graph("T: c < x", "U: c < y")}
    stances = mutual(("a:p", "b:x"), ("a:p", "b:y"))
    debate = debate_of(parts, stances=stances, issues={"I": Issue("Which?", ("a:c", "b:c"))})
    [row] = argmine.answer(debate).clashes
    cells = [(each.lead, each.statement) for each in (*row.first, *row.second)]
    assert cells == [("", "a:p"), ("", "b:x"), ("also", "b:y")]
    assert sorted(row.stances) == sorted(stances)


@pytest.mark.parametrize(("outweighed", "speaker"), [(True, ""), (False, "critics")])
def test_an_authors_own_objection_is_no_clash_with_one_who_does_not_differ(outweighed, speaker):
    own = replace(
        graph("A: x rebuts p"), stances={"A": Stance("rebuts", "x", "p", outweighed=outweighed)}
    )
    parts = {"a": own, "b": graph("T: c < p", p={"speaker": speaker})}
    assert argmine.answer(debate_of(parts, statements={"C": claim("a:p", "b:p")})).clashes == ()


def test_a_debate_with_no_links_says_so_under_each_heading():
    found = argmine.answer(debate_of({"a": graph("T: c < p")}))
    assert [len(section.points) for section in found.sections] == [1, 1, 1]
    assert found.record() == {
        key: [] for key in ("issues", "clashes", "agreed", "unanswered", "fallen")
    }


def test_the_rows_of_one_text_are_its_objections_with_their_replies():
    found = argmine.answer(argmine.example())
    assert [section.topic for section in found.sections] == ["clashes"]
    assert [
        (row.stances, [each.statement for each in (*row.first, *row.second)], row.standing)
        for row in found.clashes
    ] == [
        (("A1", "A2"), ["S6", "S7"], "Decided against the objection: it is answered."),
        (("A3",), ["S8"], "Decided against the objection: it is granted, but outweighed."),
    ]
    assert argmine.answer(document_of(graph("T: c < p"))).lines == ()


def test_a_mutual_conflict_is_one_row_and_those_on_an_issue_come_first():
    parts = {"a": graph("T: c < p", "U: d < q"), "b": graph("T: c < x", "U: d < y")}
    stances = {
        "A1": Stance("undercuts", "b:y", "a:U"),
        "A2": Stance("undermines", "b:x", "a:p"),
        "A3": Stance("rebuts", "a:p", "b:x"),
    }
    debate = debate_of(parts, stances=stances, issues={"I": Issue("Which?", ("a:c", "b:c"))})
    assert [
        (row.point, [each.statement for each in (*row.first, *row.second)], row.state)
        for row in argmine.answer(debate).clashes
    ] == [("Which?", ["a:p", "b:x"], "open"), ("Text d.", ["a:q", "a:d", "b:y"], "unanswered")]


@pytest.mark.parametrize(
    ("text", "place"),
    [("One.\n\nTwo.\n\nIt is dear.", "paragraph 3"), ("One.\fIt is dear.", "page 2")],
)
def test_a_cell_has_the_place_of_its_words(text, place):
    document = document_of(graph("A: x rebuts c", x={"span": "It is dear"}))
    [cited] = argmine.answer(replace(document, text=text)).clashes[0].first
    assert (cited.quote, cited.place) == ("It is dear", place)


def test_the_words_name_no_entry_by_its_id(shared):
    lines = argmine.answer(shared / "cases/federalist/judges.yaml", whole=True).lines
    assert re.findall(r"\b[A-Z]\d+\b", "\n".join(lines)) == ["I1", "I2"]


def test_a_statement_that_is_left_on_a_circle_has_that_as_its_cause():
    part = graph("T1: c < p", "T2: d < c", "T3: c < d")
    debate = debate_of({"a": part}, readings={"main": Reading(), "R": Reading(drop=("a:T1",))})
    evaluation = Evaluation(graph_of(debate, "R"))
    found = answer(debate, "R", evaluation)
    assert [(each.id, each.circular) for each in found.fallen] == [
        ("a:c", ("a:T3",)),
        ("a:d", ("a:T2",)),
    ]


@settings(max_examples=40)
@given(judged_debates(), OPTIONS)
def test_whatever_falls_has_a_cause(debate, options):
    found = answer(debate, None, Evaluation(graph_of(debate), options))
    assert all(each.causes or each.circular for each in found.fallen)
