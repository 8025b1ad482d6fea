"""Drafting again replaces open suggestions, and nothing that a person decided."""

from dataclasses import replace

import pytest

import argmine
from argmine import Candidate, Connector, Document, Statement

TEXT = "We should fix the roof, because it leaks. Tiles are cheap. But winter is near."
WORK = """\
source: roof.txt
annotator: ana
retired_statements: [S9]
statements:
  S1: {text: Fix the roof., span: We should fix the roof}  # agreed with ben
  S2: {text: It leaks., span: it leaks, proposed: true}
  S3: {text: Tiles., span: Tiles, proposed: true}
  S4: {text: Winter., span: winter, proposed: true, note: ask ben}
candidates:
  - {cue: because, disposition: connector, connector: T1, rule: because}
  - {cue: are, rule: old-rule}
  - {cue: cheap}
connectors:
  T1: {conclusion: S1, premise: S2}
"""


@pytest.fixture
def text(tmp_path):
    (tmp_path / "roof.txt").write_text(TEXT)
    (tmp_path / "roof.yaml").write_text(WORK)
    return tmp_path / "roof.txt"


@pytest.mark.parametrize("by_command", [True, False])
def test_only_untouched_suggestions_are_replaced(run, text, by_command):
    before = argmine.load(path := text.with_suffix(".yaml"))
    if by_command:
        assert run("mine", text, "--force").exit_code == 0
    else:
        argmine.save(argmine.mine(text), path)
    after = argmine.load(path)
    assert list(after.statements) == ["S1", "S2", "S4", "S10"]
    assert all(after.statements[id] == before.statements[id] for id in ("S1", "S2", "S4"))
    assert after.statements["S10"].text == "Tiles are cheap."
    assert [each.cue for each in after.candidates] == ["because", "cheap", "But"]
    assert (after.connectors, after.annotator) == ({"T1": Connector("S1", "S2")}, "ana")
    assert "# agreed with ben" in (written := path.read_text())

    run("mine", text, "--force")
    assert path.read_text() == written


def test_an_id_that_was_withdrawn_is_not_given_out_again(run, text):
    text.with_suffix(".yaml").unlink()
    run("mine", text)
    text.with_name("argmine.toml").write_text("[suggest]\nenabled = false")
    run("mine", text, "--force")
    text.with_name("argmine.toml").unlink()
    assert list(argmine.mine(text).statements) == ["S5", "S6", "S7", "S8"]


@pytest.mark.parametrize("options", [[], ["--force"]])
def test_finished_work_stays_byte_for_byte(run, tmp_path, options):
    (tmp_path / "corpora").mkdir()
    (tmp_path / "corpora/roof.txt").write_text(TEXT)
    statements = {"S1": Statement("Fix the roof.", "We should fix the roof")}
    work = Document(
        statements=statements, source="../../corpora/roof.txt", annotator="ana", finished=True
    )
    argmine.save(work, path := tmp_path / "annotations/ana/roof.yaml")
    written = path.read_bytes()
    run("mine", tmp_path / "corpora", "--annotator", "ana", *options)
    assert path.read_bytes() == written


def test_decisions_follow_an_edited_text(run, text):
    text.with_suffix(".yaml").unlink()
    draft = argmine.mine(text)
    decided = Candidate("because", draft.candidates[0].at, "no_argument")
    accepted = argmine.edits.reword(draft, "S1", "Fix it.")
    argmine.save(replace(accepted, candidates=[decided]), path := text.with_suffix(".yaml"))
    text.write_text(f"Dear all, I have news. {TEXT.replace('Tiles are cheap. ', '')}")
    assert "its text has changed" in run("mine", text, "--force").stderr
    assert list(argmine.load(path).statements) == ["S1", "S2", "S4", "S5"]
    assert argmine.load(path).statements["S1"].at == ((23, 45),)
    errors = {each.code for each in argmine.validate(path) if each.severity == "error"}
    assert errors == {"open-proposal", "open-candidate"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"<<<<<<< HEAD\n{WORK}", "cannot be read"),
        (WORK.replace("roof.txt", "other.txt"), "not an annotation of this text"),
        (WORK.replace("source: roof.txt\n", ""), "not an annotation of this text"),
        (WORK.replace("ana", "cy"), "the work of cy"),
    ],
)
def test_force_replaces_no_other_work(run, text, content, cause):
    text.with_name("other.txt").write_text(f"{TEXT} More.")
    text.with_suffix(".yaml").write_text(content)
    result = run("mine", text, "--force", "--annotator", "ana", "--out", text.parent)
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert text.with_suffix(".yaml").read_text() == content


def test_work_that_was_begun_meanwhile_is_not_overwritten(text):
    (path := text.with_suffix(".yaml")).unlink()
    draft = argmine.mine(text)
    path.write_text(WORK)
    with pytest.raises(argmine.ArgmineError, match="Nothing was written"):
        argmine.save(draft, path)


def test_a_report_that_a_second_draft_answers_becomes_its_view(run, tmp_path):
    path = tmp_path / "library.txt"
    path.write_text("Keep the library.\n\nHart says that closing saves money. But that is false.")
    assert run("mine", path).exit_code == run("mine", path, "--links", "--force").exit_code == 0
    view = argmine.load(path.with_suffix(".yaml")).statements["S2"]
    assert (view.speaker, view.text) == ("Hart", "Closing saves money.")
