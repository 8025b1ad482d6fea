"""Mutual conflicts, judgements, presumptions, and what an issue hinges on."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import assume, given, settings

import argmine
from argmine import edits
from argmine.debates.answer import answer
from argmine.document.model import Issue, Judgement, Stance
from argmine.document.readings import graph_of
from argmine.document.traversal import consequences
from argmine.explaining.explanation import explain
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import Options
from argmine.reasoning.proof import replay, write_proof
from argmine_tui.state.open_document import hinges_in
from tests.debates.by_definition import ByDefinition
from tests.debates.debates import claim, debate_of, document_of, judged_debates, written
from tests.formats.exports.propstore_rules import classic, rows_in_sidecar
from tests.reasoning.graphs import OPTIONS, graph

STORED = Path(__file__).parents[1] / "format1" / "judgements"
BY_DEFINITION = OPTIONS.filter(lambda each: each.preference != "lexicographic").map(
    lambda each: replace(each, framework="structured")
)
WHY = "A count beats a guess."


def outcome(document, reading=None, **options):
    issue = argmine.extensions(document, reading, **options).issues["I1"]
    return issue.outcome, issue.prevails, issue.by


def ends(document):
    return [(each.source, each.target) for each in document.stances.values()]


def codes(document):
    return [each.code for each in argmine.validate(document) if each.severity != "notice"]


@pytest.fixture
def debate(tmp_path):
    """One text reports and refutes x, on which the other one builds."""
    parts = {
        "a": graph("T: c < p", "A1: x rebuts p", "A2: r rebuts x", x={"speaker": "critics"}),
        "b": graph("T: c < x"),
    }
    issues = {"I1": Issue("Which?", ("a:c", "b:c"))}
    return argmine.load(written(tmp_path, debate_of(parts, issues=issues)))


@pytest.fixture
def judged(debate):
    return edits.prefer(edits.same(debate, "a:x", "b:x"), "a:r", "b:x", WHY)


def test_nobody_wins_the_shared_case_by_speaking_last(shared):
    appeal = argmine.load(shared / "cases/last-word/appeal.yaml")
    joined = edits.same(appeal, "court:S4", "dissent:S2")
    assert outcome(appeal) == outcome(joined) == ("conflicted", None, None)
    assert outcome(edits.prefer(joined, "court:S5", "dissent:S2"))[1] == "court:S1"
    assert outcome(edits.prefer(joined, "dissent:S2", "court:S5"))[1] == "dissent:S1"


def test_same_adds_the_other_direction_and_separate_takes_it_back(debate):
    joined = edits.same(debate, "a:x", "b:x")
    assert (ends(joined), outcome(joined)[0]) == ([("b:x", "a:r")], "conflicted")
    for instance in ("a:x", "b:x"):
        assert ends(edits.separate(joined, instance)) == []


def test_separate_keeps_a_stance_that_a_person_made(debate):
    linked = edits.object_to(debate, "b:x", "a:r", mutual=False)
    assert ends(edits.separate(edits.same(linked, "a:x", "b:x"), "a:x")) == [("b:x", "a:r")]


def test_a_denial_stays_mutual_while_any_text_holds_the_claim(tmp_path):
    parts = {"a": graph("A: r rebuts x"), "b": graph("T: c < x"), "c": graph("T: c < x")}
    debate = argmine.load(written(tmp_path, debate_of(parts)))
    debate = edits.same(edits.same(debate, "a:x", "b:x"), "a:x", "c:x")
    assert ends(debate) == [("b:x", "a:r")]
    assert ends(edits.separate(debate, "b:x")) == [("c:x", "a:r")]


@pytest.mark.parametrize(
    "other",
    [
        graph("T: c < x", x={"speaker": "critics"}),
        graph("A: y rebuts x"),
        graph("A1: y rebuts x", "A2: z rebuts y", "A3: w undercuts A2"),
    ],
)
def test_a_claim_that_the_other_text_only_reports_or_refutes_makes_no_conflict(tmp_path, other):
    parts = {"a": graph("A: r rebuts x"), "b": other}
    assert ends(edits.same(argmine.load(written(tmp_path, debate_of(parts))), "a:x", "b:x")) == []


def test_only_a_denial_of_what_another_text_holds_is_mutual(debate):
    assert ends(edits.object_to(debate, "b:x", "a:p")) == [("b:x", "a:p"), ("a:p", "b:x")]
    own = edits.add_own_statement(debate, "I doubt it.")
    for source, target in [("b:x", "a:T"), ("b:c", "a:x"), ("a:r", "a:c"), ("S1", "a:p")]:
        assert ends(edits.object_to(own, source, target)) == [(source, target)]


def test_a_stored_one_way_denial_counts_and_the_answer_says_so(debate):
    stored = replace(debate, statements={"C1": claim("a:x", "b:x")})
    found = argmine.answer(stored)
    assert (found.issues[0].winner, found.issues[0].one_way) == ("a:c", ("a:A2",))
    assert "    It rests on one answer that has no recorded reply:" in found.lines
    assert any("“Text r.” (a) answers “Text x.” (b)" in line for line in found.lines)
    assert any("counted in both directions" in line for line in found.lines)
    assert outcome(edits.make_mutual(stored, "a:A2"))[0] == "conflicted"


@pytest.mark.parametrize("reply", ["A2: r undercuts U", "A2: r undermines y"])
def test_a_court_holds_what_it_defends_by_taking_an_objections_reason_away(reply):
    parts = {
        "court": graph("T: c < p", "U: x < y", "A1: x rebuts c", reply),
        "dissent": graph("T: d < q", "A: q rebuts c", c={"speaker": "the court"}),
    }
    issues = {"I1": Issue("Which?", ("court:c", "dissent:d"))}
    debate = edits.same(debate_of(parts, issues=issues), "court:c", "dissent:c")
    assert [(each.source, each.target) for each in debate.stances.values()] == [
        ("court:c", "dissent:q")
    ]
    assert outcome(debate)[0] == "conflicted"


@pytest.mark.parametrize(
    "ratings",
    [{"c": {"strength": "strong"}, "x": {"strength": "weak"}}, {"A1": {"confidence": 0.2}}],
)
def test_a_document_holds_what_an_objection_is_too_weak_to_refute(ratings):
    parts = {
        "a": graph("A1: x rebuts c", **ratings),
        "b": graph("T: d < q", "A: q rebuts c", c={"speaker": "a"}),
        "e": graph("T: k < c"),
    }
    debate = debate_of(parts, issues={"I1": Issue("Which?", ("a:c", "b:d"))})
    assert outcome(edits.same(debate, "a:c", "b:c"))[0] == "conflicted"
    assert "    a and e: “Text c.”" in argmine.answer(edits.same(debate, "a:c", "e:c")).lines


@given(judged_debates())
def test_a_document_holds_all_that_it_does_not_defeat_alone(debate):
    conflicts = Evaluation(graph_of(debate)).conflicts
    for key, loaded in debate.loaded.items():
        for id, status in argmine.extensions(loaded.document).status.items():
            assert conflicts.is_held(f"{key}:{id}") == (status != "defeated")


def test_denials_that_decide_only_together_are_found_too():
    parts = {"a": graph("T: c < p q"), "b": graph("T: c < x y")}
    stances = {"A1": Stance("rebuts", "a:p", "b:x"), "A2": Stance("rebuts", "a:q", "b:y")}
    issues = {"I1": Issue("Which?", ("a:c", "b:c"))}
    [issue] = argmine.answer(debate_of(parts, stances=stances, issues=issues)).issues
    assert (issue.winner, issue.hinges, issue.one_way) == ("a:c", (), ("A1", "A2"))


def test_a_judgement_decides_and_is_told_with_its_reason(judged):
    assert outcome(judged) == ("resolved", "a:c", "argument")
    why = argmine.explain(judged, "I1")
    assert why.hinges == ("a:A2", "J1")
    assert f"Decided for a by the analyst: “{WHY}”" in [each.standing for each in why.clashes]
    assert json.loads(json.dumps(why.record()))["lines"][1] == "Resolved for a."
    statement = argmine.explain(judged, "a:r")
    assert (statement.hinge_judgements, WHY in str(statement)) == ({"J1": "undecided"}, True)


@pytest.mark.parametrize("framework", ["structured", "claims"])
@pytest.mark.parametrize("preference", ["last_link", "weakest_link", "lexicographic"])
def test_a_judgement_for_the_weaker_side_decides_all_the_same(framework, preference):
    sizes = {"p": {"evidence": {"sample_size": 10}}, "q": {"evidence": {"sample_size": 1000}}}
    text = document_of(graph("T1: c < p", "T2: d < q", **sizes))
    text = replace(text, issues={"I1": Issue("Which?", ("p", "q"))})
    judged, options = edits.prefer(text, "p", "q", WHY), Options("grounded", framework, preference)
    assert [outcome(each, **vars(options))[1] for each in (text, judged)] == ["q", "p"]
    why = explain(judged, None, "q", options)
    assert (why.status, why.hinge_judgements) == ("defeated", {"J1": "accepted"})
    assert any("prefers it, though it is the weaker side" in line for line in why.lines)
    assert hinges_in(replace(graph_of(judged), main_claims=("q",)), options) == {"I1-1-2"}


def test_a_judgement_is_the_analysts_and_a_reading_may_drop_it(judged):
    doubting = edits.delete(edits.add_reading(judged, "R"), "J1", "R")
    assert codes(doubting) == []
    assert [outcome(doubting, name)[0] for name in ("main", "R")] == ["resolved", "conflicted"]
    assert outcome(doubting, "R", author_only=True) == outcome(judged, author_only=True)
    assert outcome(judged, author_only=True)[0] == "conflicted"
    assert outcome(edits.revert(doubting, "R", "J1"), "R")[0] == "resolved"
    gone = edits.delete(doubting, "J1")
    assert (gone.readings["R"].drop, edits.new_id(gone, Judgement)) == ((), "J2")


def test_deciding_the_other_way_replaces_the_judgement_and_both_ways_are_an_error(judged):
    turned = edits.prefer(judged, "a:x", "a:r")
    assert (list(turned.judgements), outcome(turned)[1]) == (["J1"], "b:c")
    both = replace(judged, judgements={**judged.judgements, "J2": Judgement("C1", "a:r")})
    assert codes(both) == ["contradictory-judgements"]


def test_no_edit_makes_judgements_contradict():
    text = document_of(graph("A1: p rebuts q", "A2: x rebuts p"))
    text = edits.prefer(edits.prefer(text, "q", "p"), "p", "x")
    with pytest.raises(argmine.ArgmineError, match="would contradict"):
        edits.merge(text, "x", "q")
    with pytest.raises(argmine.ArgmineError, match="nothing to decide"):
        edits.prefer(text, "p", "q")


@pytest.mark.parametrize("typed_in", [False, True])
def test_in_one_text_a_judgement_follows_its_statements(typed_in):
    torn = edits.contradict(argmine.example(), "S8", "S9")
    text = edits.prefer(torn, "S9", "S8", WHY)
    if typed_in:
        text = replace(torn, judgements={"J1": Judgement("S9", "S8")})
    assert (argmine.extensions(text).status["S8"], codes(text)) == ("defeated", [])
    reworded = edits.reword(text, "S8", "It is free.")
    assert codes(reworded) == ["stale-judgement"]
    assert codes(edits.prefer(reworded, "S9", "S8", WHY)) == []
    assert codes(edits.delete(text, "A4")) == ["idle-judgement"]
    assert edits.delete(text, "S8").judgements == edits.merge(text, "S8", "S9").judgements == {}


def test_a_presumption_changes_only_who_prevails(debate, judged):
    presumed = edits.presume(debate, "I1", "b:c")
    assert outcome(presumed) == ("conflicted", "b:c", "presumption")
    assert argmine.extensions(presumed).issues["I1"].winner is None
    assert "    Open, so b prevails by presumption." in argmine.answer(presumed).lines
    assert outcome(edits.presume(judged, "I1", "b:c")) == ("resolved", "a:c", "argument")
    assert edits.toggle_position(presumed, "I1", "b:c").issues["I1"].presumption == ""
    astray = replace(debate, issues={"I1": replace(debate.issues["I1"], presumption="a:p")})
    assert codes(astray) == ["wrong-target"]


@settings(max_examples=20)
@given(judged_debates(), BY_DEFINITION)
def test_verdicts_and_proofs_agree_with_the_definition(debate, options):
    whole = graph_of(debate)
    expected, found = ByDefinition(whole, options), Evaluation(whole, options)
    assert found.statuses == expected.statuses()
    proof = json.loads(write_proof(whole, "main", "I1", options))
    for verdict in (
        proof["verdict"],
        {"status": found.issues["I1"].outcome, **vars(found.issues["I1"])},
    ):
        prevails = expected.claim.get(verdict["prevails"])
        assert (verdict["status"], prevails, verdict["by"]) == expected.issue("I1")
    assert replay(proof) is None


@settings(max_examples=4)
@given(judged_debates())
def test_propstore_agrees_with_the_definition(tmp_path_factory, debate):
    path = written(folder := tmp_path_factory.mktemp("judged"), debate)
    assume(not any(each.severity == "error" for each in argmine.validate(path)))
    statuses = ByDefinition(graph_of(debate), argmine.Options()).statuses()
    assert argmine.export(path, "propstore", folder / "store").errors == ()
    claims, rows = rows_in_sidecar(folder / "store")
    accepted = {id for id in statuses if statuses[id] == "accepted" and ":" in id}
    assert classic(claims, rows) & statuses.keys() == accepted
    if presumption := debate.issues["I1"].presumption:
        assert any(f"The presumption is for {presumption}." in note for *_, note in rows)


@settings(max_examples=20)
@given(judged_debates(), OPTIONS)
def test_hinges_are_what_leaving_each_one_out_finds(debate, options):
    options, whole = replace(options, framework="structured"), graph_of(debate)

    def without(id):
        gone = {id, *consequences(whole, id)[0]} if id in whole.stances else {id}
        kept = {
            section: {
                name: each for name, each in getattr(whole, section).items() if name not in gone
            }
            for section in ("stances", "judgements")
        }
        return Evaluation(replace(whole, **kept), options)

    def result(evaluation):
        return evaluation.issues["I1"].outcome, evaluation.issues["I1"].winner

    now = Evaluation(whole, options)
    others = {id: without(id) for id in (*whole.stances, *whole.judgements)}
    [issue] = answer(debate, None, now).issues
    assert list(issue.hinges) == [id for id, each in others.items() if result(each) != result(now)]
    id = issue.positions[0].id
    assert explain(debate, None, id, options).hinge_judgements == {
        name: others[name].statuses[id]
        for name in whole.judgements
        if others[name].statuses[id] != now.statuses[id]
    }


@pytest.mark.parametrize("to", ["csv", "argdown", "xaif", "propstore"])
def test_exports_carry_the_judgement(judged, tmp_path, to):
    argmine.save(judged, path := tmp_path / "debate.yaml")
    (out := tmp_path / "out").mkdir()
    assert (
        argmine.export(
            path,
            to,
            out,
        ).errors
        == ()
    )
    files = [each for each in out.rglob("*") if each.is_file()]
    assert any(WHY.encode() in each.read_bytes() for each in files)


def test_a_stored_file_opens_whole():
    stored = argmine.load(STORED / "hedge.yaml")
    assert set(codes(stored)) == {"no-span"}
    assert stored.judgements["J1"].reasoning == "The deed is older than the map."
    assert outcome(stored) == ("resolved", "S1", "argument")
    assert outcome(stored, "R-open") == ("conflicted", "S2", "presumption")
    assert argmine.replay(STORED / "hedge-proof.json").prevails == "S2"
