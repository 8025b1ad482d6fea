"""Sharing texts among annotators, and what follows from that."""

import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

import argmine
from argmine.cli import cli
from argmine.study.team import to_work_on
from tests.study.teams import BASE, RETARGETED, TEXT, write

TEAM = ["ana", "ben", "cy"]
STORED = Path(__file__).parents[1] / "format1" / "labels" / "assignments.toml"


def add_texts(project, numbers):
    (project / "corpora").mkdir(parents=True, exist_ok=True)
    for number in numbers:
        words = Random(number).randint(20, 400)
        (project / "corpora" / f"text.{number}.txt").write_text("word " * words)
    return project


@pytest.fixture
def study(tmp_path):
    """ana has `own`, ben `other`, and both have `both`. cy has left, and nobody has `new`."""
    (tmp_path / "corpora").mkdir()
    for name in ("own", "other", "both", "new"):
        (tmp_path / "corpora" / f"{name}.txt").write_text(TEXT)
    shutil.copy(STORED, tmp_path)
    return tmp_path


def test_every_text_goes_to_one_person_and_a_share_to_all(tmp_path):
    found = argmine.assign(add_texts(tmp_path, range(50)), TEAM, overlap=0.2)
    assert sorted(map(len, found.documents.values())) == [1] * 40 + [3] * 10
    assert max(found.words.values()) - min(found.words.values()) < 50


def test_the_seed_alone_decides(tmp_path):
    def written(name, team, seed):
        project = add_texts(tmp_path / name, range(20))
        return argmine.assign(project, team, overlap=0.2, seed=seed).documents

    assert written("a", TEAM, 1) == written("b", TEAM[::-1], 1) != written("c", TEAM, 2)


def test_a_second_run_assigns_only_new_texts(tmp_path):
    first = argmine.assign(add_texts(tmp_path, range(20)), "ana, ben,cy", overlap=0.2)
    first.file.write_text(commented := first.file.read_text() + "# mine\n")
    assert (argmine.assign(tmp_path).new, first.file.read_text()) == ([], commented)
    second = argmine.assign(add_texts(tmp_path, range(20, 40)))
    assert len(second.new) == 20
    assert first.documents.items() <= second.documents.items()
    assert sum(len(own) == 3 for own in second.documents.values()) == 8
    assert max(second.words.values()) - min(second.words.values()) < 100


def test_whoever_has_begun_a_text_gets_it(tmp_path):
    for name in "abc":
        write(tmp_path, "ben", BASE, name)
    assert argmine.assign(tmp_path, TEAM).documents == {name: ["ben"] for name in "abc"}


def test_any_name_of_a_text_is_read_back(tmp_path):
    (tmp_path / "corpora" / "part 1").mkdir(parents=True)
    for name in ("part 1/a.b", "cafe\u0301 #[1]", "😀'"):
        (tmp_path / "corpora" / f"{name}.txt").write_text("Words.")
    assert len(argmine.assign(tmp_path, ["Zoë"]).new) == 3
    assert argmine.assign(tmp_path).new == []
    assert len(to_work_on(tmp_path, "Zoë")) == 3


def test_who_leaves_keeps_only_what_they_finished(study):
    write(study, "ben", BASE, "both")
    write(study, "ben", replace(BASE, finished=False), "other")
    before = (study / "assignments.toml").read_text()
    with pytest.raises(argmine.ArgmineError, match=r"ben has 2 texts.*--left ben"):
        argmine.assign(study, ["ana"])
    assert (study / "assignments.toml").read_text() == before
    found = argmine.assign(study, left="ben")
    assert (found.new, found.documents["both"]) == (["new", "other"], ["ana", "ben"])
    write(study, "ana", RETARGETED, "other")
    argmine.adjudicate(study, study / "gold")
    assert argmine.load(study / "gold/other.yaml").entries == RETARGETED.entries


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "say who annotates"),
        (["--annotators", "ana,Ana"], "named twice"),
        (["--annotators", "ana,../ben"], "cannot name a folder"),
        (["--annotators", "ana", "--overlap", "20"], "0<=x<=1"),
        (["--annotators", "ana", "--overlap", "nan"], "not a number"),
        (["--annotators", "ana", "--left", "ben"], "ben cannot leave"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(tmp_path, arguments, message):
    result = CliRunner().invoke(cli, ["assign", str(add_texts(tmp_path, [1])), *arguments])
    assert result.exit_code
    assert message in result.output
    assert not (tmp_path / "assignments.toml").exists()


def test_a_name_that_was_mistyped_by_hand_is_named(study):
    (study / "assignments.toml").write_text(STORED.read_text().replace('["ben"]', '["benn"]'))
    with pytest.raises(argmine.ArgmineError, match=r"documents\.other.*Did you mean 'ben'"):
        argmine.status(study)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.25", "nan", "overlap: nan is not a number"),
        ("seed = 0", "seed = 0x" + "f" * 5000, "too long a number"),
        ("ben", "b" * 300, "cannot name a folder"),
    ],
    ids=["nan", "long number", "long name"],
)
def test_a_value_that_fits_the_schema_but_cannot_be_used_is_named(study, old, new, message):
    (study / "assignments.toml").write_text(STORED.read_text().replace(old, new))
    with pytest.raises(argmine.ArgmineError, match=message):
        argmine.assign(study)


def test_each_person_is_offered_only_their_own(study):
    assert [each.name for each in to_work_on(study, "ana")] == ["both", "own"]
    with pytest.raises(argmine.ArgmineError, match="Did you mean 'ana'"):
        to_work_on(study, "anna")


def test_drafts_are_made_only_of_ones_own_texts(study):
    assert [each.out.stem for each in argmine.mine_files(study, annotator="ana")] == ["both", "own"]
    assert len(argmine.mine_files(study, annotator="engine")) == 4


def test_status_tells_not_assigned_from_not_started(study):
    write(study, "ana", BASE, "new")
    found = argmine.status(study)
    assert {
        name: [w.progress.state for w in own.values()] for name, own in found.works.items()
    } == {
        "both": ["not started", "not started"],
        "new": ["finished", "not assigned"],
        "other": ["not assigned", "not started"],
        "own": ["not started", "not assigned"],
    }
    assert found.notices[0].startswith("1 document is assigned to nobody.")


def test_one_persons_finished_document_goes_into_the_gold_as_it_is(study):
    noted = argmine.edits.put(BASE, "S1", replace(BASE.get("S1"), note="Mine.", labels={"a": "b"}))
    own = argmine.load(write(study, "ana", argmine.edits.add_reading(noted, "other"), "own"))
    write(study, "ana", BASE, "both")
    write(study, "ben", replace(BASE, finished=False), "other")
    gold = study / "annotations/gold"
    done = {
        each.job.out.stem: each.summary
        for each in argmine.adjudicate(study, gold)
        if each.annotators
    }
    assert done == {"own": "one annotator"}
    result = argmine.load(gold / "own.yaml")
    assert replace(result, note="") == own
    assert argmine.status(study).works["own"]["gold"].progress.state == "finished"
    assert argmine.compare(study).figures["missing"] == {"both": ["ben"]}
    write(study, "ana", RETARGETED, "own")
    assert argmine.status(study).works["own"]["gold"].progress.state == "adjudicating"
