"""What a debate refers to never moves in silence."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import argmine
from argmine import Connector, edits
from argmine.cli import cli

DEBATE, EDITORIAL, REPLY = (Path(f"annotations/{n}.yaml") for n in ("debate", "editorial", "reply"))


def change(path, edit, *arguments):
    argmine.save(edit(argmine.load(path), *arguments), path)


def changed():
    found = argmine.validate(DEBATE)
    return [(each.place[1], each.reading) for each in found if each.code == "changed-statement"]


@pytest.mark.parametrize(
    ("edit", "arguments", "id"),
    [
        (edits.put, ["T5", Connector("S1", "S3")], "editorial:T5"),
        (edits.add_joint, ["T5", "S3"], "editorial:T5"),
        (edits.reword, ["S7", "Something else."], "editorial:A2"),
        (edits.reword, ["S6", "Something else."], "editorial:A2"),  # through the link below it
    ],
)
def test_a_link_that_came_to_mean_something_else_is_flagged(project, edit, arguments, id):
    change(EDITORIAL, edit, *arguments)
    assert changed() == [(id, None)]
    change(DEBATE, edits.confirm, id)
    assert changed() == []


def test_a_rating_or_a_note_on_a_link_changes_nothing(project):
    link = argmine.load(EDITORIAL).connectors["T5"]
    change(EDITORIAL, edits.put, "T5", replace(link, strength="weak", note="Hm."))
    assert changed() == []


def test_a_rewording_in_a_reading_that_the_debate_uses_is_flagged(project):
    change(REPLY, edits.add_reading, "R2")
    change(DEBATE, edits.use, "reply", "R2", "R-quibble")
    change(REPLY, edits.reword, "S14", "No matter, since R-quibble drops its link.", "R2")
    change(REPLY, edits.reword, "S5", "Pupils do need the room.", "R2")
    assert changed() == [("reply:S5", "R-quibble")]
    change(DEBATE, edits.confirm, "reply:S5")
    assert changed() == []
    change(REPLY, edits.reword, "S5", "Nobody needs it.")
    assert changed() == [("reply:S5", None)]


@pytest.mark.parametrize("record", [argmine.reanchor, lambda path: change(path, edits.accept_all)])
def test_a_link_that_was_typed_in_is_watched_from_the_next_edit_on(project, record):
    DEBATE.write_text(DEBATE.read_text("utf-8").partition("wordings:")[0], "utf-8")
    record(DEBATE)
    change(REPLY, edits.reword, "S5", "Nobody needs it.")
    assert changed() == [("reply:S5", None)]


@pytest.mark.parametrize("name", ["letters/reply.yaml", "answer.yaml"])
def test_reanchor_finds_a_document_that_was_moved(project, name):
    Path("annotations/letters").mkdir()
    REPLY.rename(Path("annotations", name))
    done = CliRunner().invoke(cli, ["reanchor", "annotations"])
    assert (done.exit_code, f"its document reply is now at {name}" in done.output) == (0, True)
    assert argmine.validate(DEBATE) == []


def test_reanchor_does_not_guess_between_two_copies(project):
    for person in ("ana", "ben"):
        Path("annotations", person).mkdir()
        shutil.copy(REPLY, Path("annotations", person))
    REPLY.unlink()
    [left] = argmine.reanchor(DEBATE).left
    assert "any of ana/reply.yaml, ben/reply.yaml" in left.message
    done = argmine.reanchor(DEBATE, choose=lambda old, files: 1)
    assert done.document.documents["reply"].file == "ben/reply.yaml"


def test_another_file_of_the_same_name_is_not_taken_for_it(project):
    Path("annotations/old").mkdir()
    shutil.copy(EDITORIAL, "annotations/old/reply.yaml")
    REPLY.unlink()
    [left] = argmine.reanchor(DEBATE).left
    assert (left.code, left.line) == ("broken-document", 5)
