from dataclasses import replace
from itertools import takewhile

import pytest
from hypothesis import given, settings

from argmine.document.model import Evidence
from argmine.document.traversal import consequences
from argmine.errors import ArgmineError
from argmine.explaining.explanation import Explainer, explain
from argmine.explaining.prose import FULL, plain
from argmine.reasoning.evaluation import Evaluation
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


def explainer_of(reading, options=DEFAULTS, **others):
    graphs = {"main": reading, **others}
    evaluations = {name: Evaluation(each, options) for name, each in graphs.items()}
    return Explainer(evaluations, "main", reading)


def explained(reading, id, options=DEFAULTS):
    return explainer_of(reading, options).explain(id)


def section(explanation, heading):
    """The lines below a heading, without the indentation that they share."""
    below = explanation.lines[explanation.lines.index(heading) + 1 :]
    return [line[2:] for line in takewhile(bool, below)]


def test_an_explanation_in_full():
    assert explain(document_from(BRIDGE), None, "S1").lines == (
        "S1 is accepted: “Close the bridge.”",
        "Its only reason holds.",
        "",
        "Reasons",
        "  This reason holds [T1]: “It has cracks.” (S2)",
        "    This objection undercuts the step, but is answered [A1]: "
        "“The cracks are in the paint.” (S3, defeated)",
        "      It fails because “They were never inspected.” (S4) rebuts "
        "“The cracks are in the paint.” (S3) [A2].",
        "",
        "What it rests on",
        "  It would no longer be accepted if any one of these starting points were defeated:",
        "    “It has cracks.” (S2)",
        "    “They were never inspected.” (S4)",
        "",
        "What it hinges on",
        "  It would be unsupported without the objection “They were never inspected.” (S4) [A2].",
        "  It is unsupported in the reading trusting.",
        "  It is left out in the reading other.",
        "",
        "Critical questions",
        "  Nobody has considered the questions of the reason [T1].",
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
        ([], {"c": STRONG}, "succeeds", "only one of them is rated"),
        ([], {"p": STRONG, "c": WEAK}, "succeeds", "0.75, and the statement has 0.25"),
        (
            [],
            {"p": WEAK, "c": STRONG},
            "weaker",
            "0.25, and the statement has 0.75 (last link, elitist)",
        ),
        ([], {"A1": {"outweighed": True}}, "outweighed", "overrules"),
        ([], {"A1": {"confidence": 0.2}}, "doubtful", "confidence is 0.2, and 0.5 is needed"),
        (["A2: c rebuts p"], {}, "undecided", "undecided because this statement rebuts"),
        (
            ["T1: p < q", "A2: r rebuts q"],
            {},
            "answered",
            "“Text r.” (r) rebuts “Text q.” (q) [A2]",
        ),
        (["T1: p < q", "T2: q < p"], {}, "baseless", "rests on a circle"),
        (["T1: c < q", "T2: q < c"], {}, "idle", "has no force anyway"),
        (
            ["T1: c < q", "T2: c < r"],
            {"T1": WEAK, "p": MODERATE, "T2": STRONG},
            "weaker",
            "0.5, and the statement has 0.75",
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
        (
            "lexicographic",
            "The sample size decides: the objection has 1000, and the statement has 1001",
        ),
        ("last_link", "0.5, and the statement has 0.500072346"),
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
    explanation = explained(tower, "q", Options(framework="claims"))
    assert explanation.hinge_stances == dict.fromkeys(["A1", "A2", "A3"], "accepted")


def test_a_reading_too_large_to_compare_is_named():
    explanation = explainer_of(graph(*ladder(1)), wide=rated_circle()).explain("S1")
    assert section(explanation, "What it hinges on") == [
        "Too large to be compared: the reading wide."
    ]


@pytest.mark.parametrize(
    ("links", "summary"),
    [
        (["T1: d < c"], "It is taken as given, and nothing objects to it."),
        (["T1: c < p", "T2: c < q"], "Both of its reasons hold."),
        (
            ["T1: c < p", "T2: c < q", "A1: r rebuts q", "A2: r explains c"],
            "One of its 2 reasons holds.",
        ),
        (
            ["T1: c < p", "T2: c < q", "A1: r s rebuts c"],
            "Both of its reasons hold, but this objection defeats it [A1]: "
            "“Text r.” (r) together with “Text s.” (s).",
        ),
        (
            ["T1: c < p", "A1: r undercuts T1"],
            "Its only reason fails, because “Text r.” (r) undercuts the step to this statement "
            "[A1]. That does not make it false.",
        ),
        (
            ["T1: c < p", "T2: c < q", "A1: r rebuts p", "A2: r rebuts q"],
            "Both of its reasons fail. That does not make it false.",
        ),
        (
            ["T1: c < p", "T2: p < c"],
            "Its only reason rests on a circle. That does not make it false.",
        ),
        (
            ["T1: c < p", "A1: r rebuts c", "A2: c rebuts r"],
            "Its only reason holds, but an objection to it is not settled.",
        ),
        (
            ["T1: c < p", "T2: p < q", "T3: p < r", "A1: s rebuts r"],
            "Its only reason holds. Further down, one step fails without changing its status.",
        ),
    ],
)
def test_the_summary_says_what_did_happen(links, summary):
    assert plain(explained(graph(*links), "c").account.summary) == summary


def test_all_of_a_joint_premise_is_quoted_however_long():
    inputs = [f"p{n}" for n in range(20)]
    found = section(explained(graph(f"T1: c < {' '.join(inputs)}"), "c"), "Reasons")
    assert found[:3] == [
        "This reason holds [T1]:",
        "  “Text p0.” (p0)",
        "  together with “Text p1.” (p1)",
    ]
    assert len(found) == 21


def test_a_stance_that_is_mentioned_again_keeps_all_its_inputs():
    explanation = explained(graph("A1: p rebuts c", "A2: q r undercuts A1"), "c")
    assert section(explanation, "What it hinges on") == [
        "It would be defeated without the reply “Text q.” (q) together with “Text r.” (r) [A2]."
    ]


def test_each_stance_of_a_large_conflict_is_a_sentence():
    explanation = explained(graph("A1: p rebuts q", "A2: q rebuts r", "A3: r rebuts p"), "p")
    assert "  This statement rebuts “Text q.” (q) [A1]." in section(
        explanation, "What would settle it"
    )


def test_what_a_statement_itself_supports_and_attacks():
    reading = graph(
        "T1: c < p q", "T2: d < e", "A1: p undercuts T2", "A2: p rebuts f", "A3: g undercuts A2"
    )
    assert section(explained(reading, "p"), "What it supports and attacks") == [
        "It supports “Text c.” (c), and that reason holds [T1].",
        "  together with “Text q.” (q)",
        "It undercuts the step to “Text d.” (d), and succeeds [A1].",
        "It rebuts “Text f.” (f), but is answered [A2].",
    ]


def test_a_crux_says_what_follows_from_each_side():
    explanation = explained(graph("T1: c < p", "A1: p rebuts q", "A2: q rebuts p"), "c")
    assert section(explanation, "What would settle it")[1:] == [
        "  If “Text p.” (p) wins [A1], it is accepted (2 other statements are settled).",
        "  If “Text q.” (q) wins [A2], it is unsupported (2 other statements are settled).",
    ]
    assert section(explained(graph("A1: p rebuts p"), "p"), "What would settle it") == [
        "Nothing settles this conflict: this statement rebuts itself [A1].",
        "  No side can win, because each would bring itself down.",
    ]


def test_lost_reasons_stand_below_their_cause():
    reading = graph("T1: c < p", "T2: c < q", "T3: q < r", "A1: s rebuts r")
    assert section(explained(reading, "c"), "Lost reasons, which leave its status as it is") == [
        "2 steps fail because of the objection “Text s.” (s) [A1]:",
        "  the step from “Text q.” (q) to this statement [T2]",
        "  the step to “Text q.” (q) [T3]",
    ]


def test_a_long_statement_is_quoted_whole_once_and_then_briefly():
    text = "The bridge was inspected in the spring, and the inspectors found nothing but old paint."
    reading = graph("T1: c < p", "A1: q undercuts T1")
    reading.statements["q"] = replace(reading.statements["q"], text=text)
    lines = explained(reading, "c").lines
    assert text in lines[1]
    assert "“The bridge was inspected in the spring, and the …” (q)" in lines[-4]


def test_an_explanation_stays_short_and_keeps_what_decides():
    reasons = [f"T{n}: c < p{n}" for n in range(300)]
    attacks = [f"A{n}: q{n} rebuts p{n}" for n in range(299)]
    uses = [f"U{n}: d{n} < c" for n in range(300)]
    explainer = explainer_of(graph(*reasons, *attacks, *uses))
    short, full = explainer.explain("c"), explainer.explain("c", FULL)
    assert (short.account.is_cut, full.account.is_cut) == (True, False)
    assert len(short.lines) < 50
    assert section(short, "Reasons")[0] == "This reason holds [T299]: “Text p299.” (p299)"
    assert section(short, "Reasons")[-1] == "And 292 more: 292 failing."
    assert len(section(full, "Reasons")) == 300 + 299
    assert short.lost_reasons == full.lost_reasons == tuple(f"T{n}" for n in range(299))


def test_readings_with_one_status_share_a_sentence():
    others = {f"R{n}": graph("A1: p rebuts c") for n in range(20)}
    explanation = explainer_of(graph("T1: c < p"), **others).explain("c")
    assert section(explanation, "What it hinges on") == [
        "It is defeated in the readings R0, R1, R2, R3, R4 and 15 more."
    ]


@settings(max_examples=200)
@given(graphs(), OPTIONS)
def test_hinges_are_the_removals_that_change_a_status(reading, options):
    before = Evaluation(reading, options).statuses
    without = {}
    for id in reading.stances:
        gone = {id, *consequences(reading, id)[0]}
        rest = {other: stance for other, stance in reading.stances.items() if other not in gone}
        without[id] = Evaluation(replace(reading, stances=rest), options).statuses
    explainer = explainer_of(reading, options)
    for id, status in before.items():
        explanation = explainer.explain(id)
        changes = {stance: after[id] for stance, after in without.items() if after[id] != status}
        assert (explanation.status, explanation.hinge_stances) == (status, changes)
        succeeds = any(each.outcome == "succeeds" for each in explanation.objections)
        assert succeeds == (status == "defeated") or status == "undecided"
        if status == "unsupported":
            assert all(reason.outcome in ("falls", "baseless") for reason in explanation.reasons)
