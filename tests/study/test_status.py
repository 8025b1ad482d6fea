import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from argmine import edits
from argmine.document.mentions import with_entry
from argmine.document.model import Candidate, Connector, Document, Statement
from argmine.study.team import Progress, assignments, progress_at
from tests.study.teams import BASE, TEXT, write, write_team

OPEN = Candidate("so")
BEGUN = replace(BASE, finished=False)
DRAFT = Document(
    statements={"S1": Statement("Demand is high.", "demand is high", proposed=True)},
    candidates=(OPEN,),
    text=TEXT,
)
D1 = replace(DRAFT, statements={"S1": BASE.statements["S1"]})
D3 = replace(BEGUN, candidates=(*BASE.candidates, OPEN))


@pytest.mark.parametrize(
    ("document", "progress"),
    [
        (DRAFT, Progress("not started", open_candidates=1, open_proposals=1)),
        (D1, Progress("D1", open_candidates=1)),
        (replace(D1, candidates=(BASE.candidates[1],)), Progress("D2")),
        (D3, Progress("D3", open_candidates=1)),
        (with_entry(BEGUN, "T3", Connector("S1", "S9")), Progress("D3", errors=1)),
        (edits.add_reading(D3, "R"), Progress("D4", open_candidates=1)),
        (BEGUN, Progress("D5")),
        (BASE, Progress("finished")),
        (Document(finished=True, text=TEXT), Progress("no argument")),
    ],
)
def test_progress_is_the_last_step_that_left_a_trace(tmp_path, document, progress):
    assert progress_at(write(tmp_path, "a", document)) == progress


def listed(folder, annotator=""):
    return {
        each.name: each.annotation.relative_to(folder).as_posix()
        for each in assignments(folder, annotator)
    }


def test_an_annotator_is_shown_nobody_elses_files(tmp_path):
    write_team(tmp_path, a=BASE, b=BASE)
    write(tmp_path, "b", BASE, "news/bus")
    assert listed(tmp_path, "a") == {
        "news/bus": "annotations/a/news/bus.yaml",
        "tram": "annotations/a/tram.yaml",
    }
    assert set(listed(tmp_path).values()) == {"annotations/news/bus.yaml", "annotations/tram.yaml"}


def test_a_plain_folder_lists_texts_and_annotations_without_one(tmp_path):
    for name in ("one.txt", "two.txt", "two.yml", "three.yaml"):
        (tmp_path / name).write_text("{}")
    assert listed(tmp_path) == {"one": "one.yaml", "three": "three.yaml", "two": "two.yml"}


def test_status_shows_documents_by_annotators_and_totals(tmp_path, run):
    write_team(tmp_path, a=BASE, b=D3)
    write(tmp_path, "a", Document(finished=True, text="Nothing here."), "empty")
    result = run("status", tmp_path)
    rows = [re.split(r"  +", line.strip()) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert rows[:3] == [
        ["document", "a", "b"],
        ["empty", "no argument", "not started"],
        ["tram", "finished", "D3, 1 open"],
    ]
    assert ["words", "32", "30"] in rows
    assert ["undercuts", "1", "1"] in rows
    assert run("status", tmp_path / "annotations").stdout == result.stdout


def test_an_unreadable_file_stops_no_other(tmp_path, run):
    write_team(tmp_path, a=BASE, b=BASE)
    (tmp_path / "annotations/b/tram.yaml").write_text("statements: [")
    result = run("status", tmp_path, "--json")
    document, last = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, "tram.yaml: this file is unreadable" in result.stderr) == (1, True)
    assert [each["state"] for each in document["annotators"].values()] == ["finished", "unreadable"]
    assert last["totals"]["a"]["statements: reconstructed"] == 1


def test_a_folder_of_texts_is_no_annotator(tmp_path, run):
    write(tmp_path, "", BASE, "news/bus")
    assert run("status", tmp_path).stdout.split()[:4] == [
        *("document", "annotations", "news/bus", "finished")
    ]


def test_drafts_that_were_made_for_nobody_are_no_annotator(tmp_path, run):
    (table := tmp_path / "corpora/comments.csv").parent.mkdir()
    table.write_text("text\nMend the roof because it leaks.\nClose the ford because it floods.\n")
    assert "nobody's" not in run("mine", table).stderr
    run("assign", tmp_path, "--annotators", "ana,ben")

    def columns():
        return run("status", tmp_path).stdout.splitlines()[0].split()

    assert len(list(tmp_path.glob("annotations/comments/*.yaml"))) == 2
    assert columns() == ["document", "ana", "ben"]
    assert "nobody's, so ana, ben will not see them" in run("mine", table, "--force").stderr
    assert "nobody's" not in run("mine", table, "--annotator", "cy").stderr
    write(tmp_path, "", BASE)
    assert columns() == ["document", "ana", "annotations", "ben", "cy"]


def test_an_empty_folder_says_what_to_do(tmp_path, run):
    result = run("status", tmp_path)
    assert (result.exit_code, "Put texts in" in result.stderr) == (1, True)


def test_the_pre_commit_hook_checks_annotation_files_only(tmp_path, run):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    staged = ["annotations/a/tram.yaml", "annotations/tram.decisions.json", ".github/ci.yaml"]
    assert [name for name in staged if re.search(hook["files"], name)] == staged[:1]
    _, *command = hook["entry"].split()
    assert run(*command, write(tmp_path, "a", BASE)).exit_code == 0
    assert run(*command, write(tmp_path, "a", D3)).exit_code == 1


def test_an_annotators_folder_shows_their_whole_workload(tmp_path, run):
    ana, _ = write_team(tmp_path, ana=BASE, ben=BASE)
    write(tmp_path, "ben", BASE, "bus")
    assert run("status", ana).stdout == run("status", tmp_path, "--annotator", "ana").stdout


def test_a_mistyped_annotator_is_pointed_out(tmp_path, run):
    write(tmp_path, "ana", BASE)
    assert "Did you mean 'ana'?" in run("status", tmp_path, "--annotator", "anna").stderr
