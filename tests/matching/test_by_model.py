"""A language model relates the documents of a debate."""

import re
from pathlib import Path

import pytest

import argmine
from argmine import edits
from tests.stand_in import Reply

COURT = """\
main_claims: [S1]
statements:
  S1: {text: "The driver is liable."}
  S2: {text: "The light was red."}
  S3: {text: "The road was icy."}
  S4: {text: "The road was gritted."}
  S5: {text: "A witness saw it."}
connectors:
  T1: {conclusion: S1, premise: S2}
stances:
  A1: {type: rebuts, source: S4, target: S3}
"""
DISSENT = """\
main_claims: [S1]
statements:
  S1: {text: "The driver is not liable."}
  S2: {text: "The light was green."}
  S3: {text: "There was ice on the road."}
  S4: {text: "Running a red light need not be a fault."}
connectors:
  T1: {conclusion: S1, premise: S3}
"""
NOTHING = {"issues": [], "same": [], "conflicts": [], "replies": []}


def sound(sent):
    """The ties among those statements that a request shows."""
    shown = dict(re.findall(r"^([A-Z]\d+) (.*?\.)", sent.prompt, re.MULTILINE))

    def tie(certainty=8, **words):
        ids = {key: [id for id in shown if each in shown[id]] for key, each in words.items()}
        found = {key: each[0] for key, each in ids.items() if each}
        return [{**found, "why": "So it says.", "certainty": certainty}] * all(ids.values())

    issues = [
        {"question": "Is she liable?", "positions": [each.pop("a"), each.pop("b")], **each}
        for each in tie(a="is liable", b="not liable")
    ]
    return {
        "issues": issues,
        "same": [*tie(a="icy", b="ice on"), *tie(a="icy", b="was slippery")],
        "conflicts": [*tie(a="was red", b="was green"), *tie(9, a="is liable", b="not liable")],
        "replies": tie(source="need not", reason="was red", conclusion="is liable"),
    }


@pytest.fixture
def debate(llm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("court.yaml").write_text(COURT)
    Path("dissent.yaml").write_text(DISSENT)
    argmine.debate(["court.yaml", "dissent.yaml"], "debate.yaml")
    llm.answer = sound
    return Path("debate.yaml")


def matched(debate, **options):
    argmine.match(debate, engine="llm", **options)
    return argmine.load(debate)


def errors(document):
    return {each.code for each in argmine.validate(document) if each.severity == "error"}


def test_the_proposals_count_only_in_a_draft_and_nobody_wins_by_them(run, llm, debate):
    result = run("match", debate, "--engine", "llm")
    assert str(llm.server_port) in result.output.splitlines()[0]
    assert "issue (0.80) Is she liable? So it says." in result.stdout
    assert "4 pairs to look at" in result.stdout
    document = argmine.load(debate)
    assert {(each.type, each.source, each.target) for each in document.stances.values()} == {
        ("rebuts", "court:S2", "dissent:S2"),
        ("rebuts", "dissent:S2", "court:S2"),
        ("undercuts", "dissent:S4", "court:T1"),
        ("rebuts", "C1", "court:S4"),
    }
    assert errors(document) == {"open-proposal"}
    assert not argmine.extensions(debate).issues
    drafted = argmine.extensions(debate, draft=True)
    assert drafted.status["dissent:S3"] == drafted.status["court:S2"] == "undecided"
    assert drafted.issues["I1"].winner is None
    assert argmine.extensions(edits.accept_all(document)).status == drafted.status


def test_the_order_and_names_of_the_documents_play_no_part(llm, debate):
    Path("court.yaml").rename("zebra.yaml")
    Path("court.yaml").write_text(COURT)
    argmine.debate(["dissent.yaml", "zebra.yaml"], "other.yaml")
    matched(debate)
    matched("other.yaml")
    assert len(llm.received) == 1


def test_matching_again_changes_nothing_and_keeps_what_was_decided(debate):
    document = matched(debate)
    written = debate.read_text()
    matched(debate)
    assert debate.read_text() == written
    conflict = next(id for id, each in document.stances.items() if each.target == "court:S2")
    document = edits.dismiss(edits.accept(document, conflict), ["C1", "I1"])
    assert [each.proposed for each in document.stances.values()] == [False, False, True]
    argmine.save(document, debate)
    assert matched(debate) == document


def test_a_further_document_joins_a_claim_that_was_accepted(debate):
    argmine.save(edits.accept(matched(debate), "C1"), debate)
    Path("note.yaml").write_text('statements:\n  S1: {text: "The road was slippery."}\n')
    argmine.debate("note.yaml", debate)
    document = matched(debate)
    assert errors(document) == {"open-proposal"}
    assert argmine.extensions(document, draft=True).status["note:S1"] == "undecided"
    [claim] = edits.accept_all(document).statements.values()
    assert set(claim.instances) == {"court:S3", "dissent:S3", "note:S1"}


def test_drafts_are_related_only_when_asked(debate):
    drafted = re.sub(r"\}$", ", proposed: true}", DISSENT, flags=re.MULTILINE)
    Path("dissent.yaml").write_text(drafted)
    with pytest.raises(argmine.ArgmineError, match="--draft"):
        matched(debate)
    assert errors(matched(debate, draft=True)) == {"open-proposal"}
    assert argmine.extensions(debate, draft=True).status["dissent:S2"] == "undecided"
    assert argmine.extensions(debate).status["court:S1"] == "accepted"


def test_what_is_invented_is_left_out_and_counted(llm, debate):
    ends = [("A1", "B99"), ("A1", "A2"), ("A1", "A1")]
    conflicts = [{"a": a, "b": b, "why": "", "certainty": 9} for a, b in ends]
    step = {"source": "A1", "reason": "B1", "conclusion": "B2", "why": "", "certainty": 9}
    llm.answer, notices = {**NOTHING, "conflicts": conflicts, "replies": [step]}, []
    assert not matched(debate, notify=notices.append).stances
    assert any("Left out 4 proposals" in each for each in notices)


def test_a_cut_request_falls_back_on_the_shortlist(llm, debate):
    llm.answer = lambda sent: Reply("{", "length") if "witness" in sent.prompt else sound(sent)
    assert matched(debate).issues


def test_a_refusal_leaves_the_file_as_it_was(run, llm, debate):
    matched(debate)
    written, llm.answer = debate.read_text(), Reply(message={"refusal": "No."})
    result = run("match", debate, "--llm-model", "prim")
    assert (result.exit_code, debate.read_text()) == (1, written)
    assert "the model refused" in result.stderr


def test_stored_proposals_open_whole():
    document = argmine.load(Path(__file__).parents[1] / "format1/proposed-ties/debate.yaml")
    issue = document.issues["I1"]
    assert (issue.proposed, issue.certainty) == (True, 0.8)
    assert issue.why == "They answer it in opposite ways."
    assert errors(document) == {"open-proposal"}
    assert argmine.extensions(document, draft=True).issues["I1"].outcome == "conflicted"
