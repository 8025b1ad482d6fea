from dataclasses import replace

import pytest
from hypothesis import given, settings

from argmine.document.edits.entries import consequences
from argmine.document.model import Evidence
from argmine.errors import ArgmineError
from argmine.reasoning.evaluation import statuses
from argmine.reasoning.explanation import Explainer, explain
from argmine.reasoning.options import DEFAULTS, Options
from tests.documents import document_from
from tests.reasoning.graphs import OPTIONS, chain, graph, graphs, ladder, rated_circle

WEAK, MODERATE, STRONG = ({"strength": word} for word in ("weak", "moderate", "strong"))
BRIDGE = """
statements:
  S1: {text: "Close the bridge."}
  S2: {text: "It has\\n cracks."}
  S3: {text: "The cracks are in the paint."}
  S4: {text: "They were never inspected."}
connectors:
  T1: {conclusion: S1, premise: S2}
stances:
  A1: {type: undercuts, source: S3, target: T1}
  A2: {type: rebuts, source: S4, target: S3}
readings:
  main: {}
  same: {note: "No change."}
  trusting: {drop: [A2]}
  faulty: {drop: [S4]}
  other: {drop: [S1, T1, A1], add: {statements: {S9: {text: "New."}}}}
"""


def explained(reading, id, options=DEFAULTS):
    return Explainer({"main": reading}, "main", options).explain(id)


def test_an_explanation_in_full():
    assert explain(document_from(BRIDGE), None, "S1").lines == (
        "S1 is accepted: “Close the bridge.”",
        "An argument for it withstands every objection that counts.",
        "",
        "Reasons",
        "  T1 holds.",
        "    premise S2, accepted: “It has cracks.”",
        "    A1 undercuts T1, but is answered.",
        "      source S3, defeated: “The cracks are in the paint.”",
        "      Answered by A2, which rebuts S3: S4 “They were never inspected.”",
        "",
        "What it hinges on",
        "  It would be unsupported without A2, which rebuts S3: S4 “They were never inspected.”",
        "  It is unsupported in reading trusting.",
        "  It is not in reading other.",
    )


@pytest.mark.parametrize(
    ("id", "message"),
    [("s1", "Did you mean 'S1'"), ("T1", "bears on S1"), ("S9", "Try: --reading other")],
)
def test_an_id_that_is_no_statement_here(id, message):
    with pytest.raises(ArgmineError, match=message):
        explain(document_from(BRIDGE), "main", id)


@pytest.mark.parametrize(
    ("links", "fields", "outcome", "words"),
    [
        ([], {}, "succeeds", "not both rated"),
        ([], {"p": STRONG, "c": WEAK}, "succeeds", "0.75, against 0.25 for c"),
        ([], {"p": WEAK, "c": STRONG}, "weaker", "0.25, against 0.75 for c (last_link, elitist)"),
        ([], {"A1": {"outweighed": True}}, "outweighed", "overrules"),
        ([], {"A1": {"confidence": 0.2}}, "doubtful", "Confidence 0.2; threshold 0.5"),
        (["A2: c rebuts p"], {}, "undecided", "Contested by A2"),
        (["T1: p < q", "A2: r rebuts q"], {}, "answered", "Answered by A2, which rebuts q: r"),
        (["T1: p < q", "T2: q < p"], {}, "baseless", "rests on a circle"),
        (["T1: c < q", "T2: q < c"], {}, "idle", "finds no argument"),
        (
            ["T1: c < q", "T2: c < r"],
            {"T1": WEAK, "p": MODERATE, "T2": STRONG},
            "weaker",
            "0.5, against 0.75",
        ),
    ],
)
def test_what_became_of_an_objection(links, fields, outcome, words):
    explanation = explained(graph("A1: p rebuts c", *links, **fields), "c")
    assert [objection.outcome for objection in explanation.objections] == [outcome]
    assert words in "\n".join(explanation.lines)


@pytest.mark.parametrize(
    ("preference", "words"),
    [
        ("lexicographic", "Decided by sample_size: p has 1000, and c has 1001."),
        ("last_link", "0.5, against 0.500072346"),
    ],
)
def test_a_narrow_comparison_shows_its_difference(preference, words):
    p, c = ({"evidence": Evidence(sample_size=size)} for size in (1000, 1001))
    explanation = explained(graph("A1: p rebuts c", p=p, c=c), "c", Options(preference=preference))
    assert words in "\n".join(explanation.lines)


def test_an_undercut_is_an_objection_to_the_claim_that_it_hits():
    reading = graph("A1: p rebuts c", "A2: q undercuts A1")
    explanation = explained(reading, "p", Options(framework="claims"))
    assert [(each.stance, each.outcome) for each in explanation.objections] == [("A2", "succeeds")]
    assert "hits the claim itself" in "\n".join(explanation.lines)


def test_a_floating_conclusion_is_in_every_preferred_extension():
    reading = graph("T1: c < p", "T2: c < q", "A1: p rebuts q", "A2: q rebuts p")
    found = [explained(reading, id, Options(semantics="preferred")) for id in "cp"]
    assert [(each.status, each.acceptance) for each in found] == [
        ("undecided", "every"),
        ("undecided", "some"),
    ]


def test_the_cause_is_traced_down_a_long_chain():
    undercuts = [f"A{n}: u{n} undercuts T{n}" for n in range(0, 2000, 2)]
    replies = [f"B{n}: r{n} rebuts u{n}" for n in range(2, 2000, 2)]
    explanation = explained(graph(*chain(2000), *undercuts, *replies), "S2000")
    assert explanation.reasons[0].causes == ("A0",)
    assert explanation.hinge_stances == {"A0": "accepted"}


def test_a_stance_takes_the_whole_tower_of_undercuts_on_it_along():
    tower = graph("A1: p rebuts c", "A2: q undercuts A1", "A3: r undercuts A2")
    explanation = Explainer({"main": tower}, "main", Options(framework="claims")).explain("q")
    assert explanation.hinge_stances == dict.fromkeys(["A1", "A2", "A3"], "accepted")


def test_a_reading_too_large_to_compare_is_named():
    readings = {"main": graph(*ladder(1)), "wide": rated_circle()}
    assert "wide is too large" in Explainer(readings, "main").explain("S1").lines[-1]


@settings(max_examples=200)
@given(graphs(), OPTIONS)
def test_hinges_are_the_removals_that_change_a_status(reading, options):
    before = statuses(reading, options)
    without = {}
    for id in reading.stances:
        gone = {id, *consequences(reading, id)[0]}
        rest = {other: stance for other, stance in reading.stances.items() if other not in gone}
        without[id] = statuses(replace(reading, stances=rest), options)
    explainer = Explainer({"main": reading}, "main", options)
    for id, status in before.items():
        explanation = explainer.explain(id)
        changes = {stance: after[id] for stance, after in without.items() if after[id] != status}
        assert (explanation.status, explanation.hinge_stances) == (status, changes)
        succeeds = any(each.outcome == "succeeds" for each in explanation.objections)
        assert succeeds == (status == "defeated") or status == "undecided"
        if status == "unsupported":
            assert all(reason.outcome in ("falls", "baseless") for reason in explanation.reasons)
