"""A debate's file: its findings, its edits, and its documents on disk."""

from dataclasses import replace
from pathlib import Path

import pytest

import argmine
from argmine import edits
from argmine.document.checks import Checker
from argmine.document.model import Statement
from argmine.edits import add_reading, delete, put
from argmine.errors import ArgmineError
from argmine.storage import annotation_file
from argmine.storage.annotation_file import open_file
from argmine.storage.editor import Editor
from tests.debates.debates import claim, debate_of, written
from tests.reasoning.graphs import graph

DEBATE, REPLY = Path("annotations/debate.yaml"), Path("annotations/reply.yaml")
HEAD = "documents: {e: {file: editorial.yaml}, r: {file: reply.yaml}}\n"


def codes(path):
    return [(each.severity, each.code, each.line) for each in argmine.validate(path)]


@pytest.mark.parametrize(
    ("text", "severity", "code"),
    [
        (
            "stances: {A: {type: rebuts, source: 'r:S99', target: 'e:S1'}}",
            "error",
            "unknown-reference",
        ),
        ("main_claims: ['x:S1']", "error", "unknown-reference"),
        ("readings: {main: {}, R: {use: {e: R-none}}}", "error", "unknown-reference"),
        ("readings: {main: {}, R: {use: {x: main}}}", "error", "unknown-reference"),
        ("readings: {main: {}, R: {drop: ['e:S3']}}", "error", "unknown-reference"),
        ("readings: {main: {}, R: {merge: {'e:S3': 'e:S2'}}}", "error", "self-support"),
        ("issues: {I: {text: Q, positions: ['e:T1']}}", "error", "wrong-target"),
        ("statements: {C: {text: C, instances: ['e:T1']}}", "error", "wrong-target"),
        ("statements: {C: {text: C, instances: ['e:S1'], strength: weak}}", "error", "schema"),
        (
            "statements: {C: {text: C, instances: ['e:S1']}, D: {text: D, instances: ['e:S1']}}",
            "error",
            "duplicate-instance",
        ),
        ("statements: {C: {text: C, instances: ['e:S2', 'e:S3']}}", "notice", "self-support"),
    ],
)
def test_findings_stand_at_the_debates_line(project, text, severity, code):
    DEBATE.write_text(HEAD + text)
    assert codes(DEBATE) == [(severity, code, 2)]


@pytest.mark.parametrize("text", [None, "a: [", "connectors: {T1: {conclusion: A, premise: B}}"])
def test_a_broken_document_is_reported_once(project, text):
    REPLY.unlink() if text is None else REPLY.write_text(text)
    [finding] = argmine.validate(DEBATE)
    assert (finding.code, finding.line) == ("broken-document", 5)
    assert str(REPLY) in finding.message


def test_a_reworded_statement_is_flagged_until_it_is_confirmed(project):
    editor = Editor(open_file(DEBATE))
    argmine.save(argmine.edits.reword(argmine.load(REPLY), "S5", "Nobody needs it."), REPLY)
    assert editor.reread_documents() == ["reply"]
    assert [each.code for each in editor.file.findings] == ["changed-statement"]
    editor.change(edits.confirm(editor.document, "reply:S5"))
    editor.save()
    assert codes(DEBATE) == []


def test_claims_are_made_grown_merged_and_taken_apart():
    debate = debate_of({key: graph("T: c < p") for key in "abcd"})
    debate = edits.same(edits.same(debate, "a:p", "b:p"), "c:p", "d:p")
    debate = edits.object_to(debate, "a:c", "C2", mutual=False)
    debate = edits.same(debate, "b:p", "d:p")
    assert debate.statements == {"C1": Statement("Text p.", instances=("a:p", "b:p", "c:p", "d:p"))}
    assert debate.stances["A1"].target == "C1"
    for instance in ("a:p", "b:p", "c:p"):
        debate = edits.separate(debate, instance)
    assert (debate.statements, debate.stances["A1"].target) == ({}, "d:p")
    assert set(debate.wordings) <= {"a:c", "d:p"}
    assert argmine.validate(debate) == []


@pytest.mark.parametrize(
    ("edit", "arguments"),
    [
        (edits.reword, ["C2", "In other words."]),
        (edits.toggle_main_claim, ["C2"]),
        (edits.support, ["C2", "a:c"]),
        (edits.contradict, ["C2", "a:c"]),
        (edits.add_issue, ["Which?", ["C2", "a:c"]]),
    ],
)
def test_a_proposed_claim_joins_its_like_whichever_edit_accepts_it(edit, arguments):
    claims = {"C1": claim("a:p", "b:p"), "C2": replace(claim("b:p", "c:p"), proposed=True)}
    debate = edit(
        debate_of({key: graph("T: c < p") for key in "abc"}, statements=claims), *arguments
    )
    assert debate.statements == {"C1": claim("a:p", "b:p", "c:p")}
    assert not [each for each in argmine.validate(debate) if each.severity == "error"]
    assert "C2" not in debate.mentions
    assert debate.retired_statements == ("C2",)


@pytest.mark.parametrize(
    ("edit", "first", "second"),
    [
        (edits.join, "reply:S14", "C2"),  # a claim that quotes words
        (edits.merge, "reply:S11", "C1"),  # a claim that is its own instance
        (edits.merge, "reply:S11", "reply:S12"),  # an instance of two claims
    ],
)
def test_two_statements_do_not_become_one_if_that_spoils_a_claim(edit, first, second):
    with pytest.raises(ArgmineError, match="would spoil a claim"):
        edit(argmine.example("debate"), first, second, "R-quibble")


def test_links_issues_and_rejections_are_saved(project):
    DEBATE.write_text(HEAD)
    editor = Editor(open_file(DEBATE))
    for edit, *arguments in [
        (edits.support, "r:S2", "e:S2"),
        (edits.object_to, "r:S4", "e:T4"),
        (edits.contradict, "r:S5", "e:S2"),
        (edits.reject, "r:S8", "e:S3"),
        (edits.add_issue, "When?", ["e:S1"]),
        (edits.toggle_position, "I1", "r:S1"),
    ]:
        editor.change(edit(editor.document, *arguments))
    editor.save()
    saved = argmine.load(DEBATE)
    assert (saved, codes(DEBATE)) == (editor.document, [])
    assert [each.type for each in saved.stances.values()] == ["undercuts", "rebuts", "rebuts"]
    assert saved.issues["I1"].positions == ("e:S1", "r:S1")
    assert [pair.ends for pair in saved.rejected] == [{"e:S3", "r:S8"}]
    assert saved.wordings.keys() == {"r:S2", "e:S2", "r:S4", "e:T4", "r:S5", "e:S1", "r:S1"}


def test_a_documents_entry_changes_only_in_another_reading():
    debate = argmine.example("debate")
    for edit in (
        lambda: put(debate, "reply:S1", Statement("No.")),
        lambda: delete(debate, "reply:T1"),
    ):
        with pytest.raises(ArgmineError, match="belongs to the document reply"):
            edit()
    after = delete(add_reading(debate, "R"), "reply:S11", "R")
    assert argmine.reading(after, "R").statements["C1"].instances == ("editorial:S8",)


def test_an_outweighed_objection_can_be_raised_anew():
    debate = edits.object_to(
        debate_of({"a": graph("T: c < p", "A: x rebuts c", A={"outweighed": True})}), "a:x", "a:c"
    )
    assert argmine.validate(debate) == []
    assert argmine.extensions(debate).status["a:c"] == "defeated"


def test_an_edit_in_a_debate_of_200_documents_reads_none_again(tmp_path, monkeypatch):
    parts = {f"d{n}": graph("T: c < p") for n in range(200)}
    path = written(tmp_path, debate_of(parts))
    editor, read, real = Editor(open_file(path)), [], annotation_file.read_bytes
    monkeypatch.setattr(
        annotation_file, "read_bytes", lambda file, limit: read.append(file) or real(file, limit)
    )
    editor.change(edits.same(editor.document, "d1:p", "d2:p"))
    editor.save()
    assert Checker().check(editor.document) == []
    assert editor.file.graph().claim_of == {"d1:p": "C1", "d2:p": "C1"}
    editor.undo()
    editor.save()
    editor.reload()
    assert (editor.reread_documents(), set(read)) == ([], {path})
    argmine.save(replace(argmine.load(tmp_path / "d7.yaml"), note="New."), tmp_path / "d7.yaml")
    read.clear()
    assert (editor.reread_documents(), read) == (["d7"], [tmp_path / "d7.yaml"])


def test_a_debate_that_is_saved_elsewhere_keeps_its_documents(project):
    argmine.save(argmine.load(DEBATE), "other/place/d.yaml")
    argmine.save(argmine.example("debate"), "copy/d.yaml")
    assert codes("other/place/d.yaml") == codes("copy/d.yaml") == []
