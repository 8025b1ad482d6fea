import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import argmine
from argmine import Statement, edits
from argmine.corpus.selection import Examined, splits_of
from argmine.document.spans import new_document
from tests.corpus.releases import card_of, contents, lines_of
from tests.study.teams import BASE, RETARGETED, write, write_team

OUT = Path("out")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path("study")


def numbered(number, **fields):
    """The same annotation of a text that ends differently."""
    return replace(BASE, text=f"{BASE.text} Number {number}.", **fields)


def refusal(run, *arguments):
    result = run("release", *arguments, "--out", OUT)
    assert result.exit_code
    assert not OUT.exists()
    return result.stderr


def test_the_same_seed_gives_the_same_bytes_anywhere(run, project):
    for number in range(6):
        write(project, "ana", numbered(number), f"t{number}")
    elsewhere = shutil.copytree(project, Path("far/away"))
    call = ["--split", "40/30/30", "--json"]
    result = run("release", project, "--out", OUT, *call)
    assert run("release", elsewhere, "--out", "far/again", *call).exit_code == 0
    assert contents(OUT) == contents(Path("far/again"))
    assert run("release", project, "--out", OUT, *call).stdout == result.stdout
    other = argmine.release(project, "other", split=(40, 30, 30), seed=1)
    assert json.loads(result.stdout)["splits"]["train"] != list(other.splits["train"])


def test_splits_follow_the_shares_and_more_texts_move_none():
    files = [Examined(Path(), document=new_document(f"Text {n}.")) for n in range(2000)]
    splits = splits_of(files, (80, 15, 5), seed=0)
    assert [round(splits.count(name) / 100) for name in ("train", "dev", "test")] == [16, 3, 1]
    assert splits_of(files[::7], (80, 15, 5), seed=0) == splits[::7]
    assert set(splits_of(files, (0, 100, 0), seed=0)) == {"dev"}


def test_a_label_decides_the_split_for_every_copy_of_its_text(run, project):
    write(project, "ana", replace(BASE, labels={"split": "test"}), "first")
    write(project, "ana", replace(BASE, text=BASE.text + "\n"), "copy")
    write(project, "ana", numbered(1), "other")
    done = argmine.release(project, "fine", split="99/1/0")
    assert done.splits == {"train": ("other",), "dev": (), "test": ("copy", "first")}
    assert done.notices[0].startswith("No text fell to dev")
    write(project, "ana", replace(BASE, labels={"split": "train"}), "copy")
    assert re.search("first.yaml: this is in test, but .*copy.yaml", refusal(run, project))


@pytest.mark.parametrize(
    ("split", "cause"),
    [
        ("80/10/5", "adds up to 95"),
        ("0.8/0.1/0.1", "adds up to 1,"),
        *((each, "not a percentage") for each in ("80/20", "a/b/c", "110/-5/-5", "nan/0/0", "")),
    ],
)
def test_shares_must_add_up(run, project, split, cause):
    assert cause in refusal(run, project, "--split", split)


def test_every_file_that_is_not_fit_is_named(run, project):
    write(project, "ana", numbered(0), "good")
    write(project, "ana", numbered(1, main_claims=["S99"]), "error")
    write(project, "ana", numbered(2, labels={"split": "valid"}), "split")
    proposal = {"S9": Statement("Air.", "the air", proposed=True)}
    write(project, "ana", numbered(3, statements=BASE.statements | proposal), "proposal")
    write(project, "ana", numbered(4), "edited")
    (project / "corpora/edited.txt").write_text(f"New. {BASE.text}")
    (project / "annotations/ana/broken.yaml").write_text("statements: [")
    (project / "annotations/ana/bare.yaml").write_text("statements: {S1: {text: So.}}")
    causes = {
        "bare": "names no text",
        "broken": "yaml-syntax",
        "edited": "source-changed",
        "error": "S99 does not exist",
        "proposal": "open-proposal",
        "split": "'valid' is no split",
    }
    *lines, _ = refusal(run, project).splitlines()
    for line, (name, cause) in zip(lines, causes.items(), strict=True):
        assert f"{name}.yaml" in line
        assert cause in line


def test_a_team_is_released_as_its_gold_once_that_is_settled(run, project):
    write_team(project, ana=BASE, ben=RETARGETED, cy=BASE)
    assert "(ana, ben, cy). Name the one to release, or merge" in refusal(run, project)
    argmine.adjudicate(project, gold := project / "annotations/gold")
    assert re.search(r"gold.tram\.yaml.*1 question is still open", refusal(run, project))
    argmine.adjudicate(project, gold, majority=True)
    write(project, "cy", numbered(1), "late")
    done = argmine.release(project, OUT)
    assert "the gold lacks 1 document of the annotators" in done.notices[0]
    assert list(lines_of(OUT)) == ["tram"]
    argmine.release(gold, "gold")
    assert contents(OUT) == contents(Path("gold"))


def test_two_files_of_one_text_are_refused(run, project):
    path = write(project, "ana", BASE)
    shutil.copy(path, path.with_stem("again"))
    assert "again.yaml annotates the same text" in refusal(run, project)


@pytest.mark.parametrize(
    "out", ["study", "study/annotations/new", "study/corpora/new", "other", "earlier", "a-file"]
)
def test_a_release_replaces_nothing(run, project, out):
    folder = write(project, "ana", BASE).parent
    write(Path("other"), "ben", BASE)
    argmine.release(project, "earlier")
    Path("a-file").touch()
    before = contents(Path())
    for given in (project, folder):
        result = run("release", given, "--out", out, "--without-text")
        assert (result.exit_code, "--out" in result.stderr) == (1, True)
    assert contents(Path()) == before


def test_a_release_may_go_into_an_empty_repository_in_the_project(project):
    write(project, "ana", BASE)
    (project / "public/.git").mkdir(parents=True)
    (project / "public/.git/HEAD").write_text("ref")
    assert argmine.release(project, project / "public").written


def test_a_text_that_nobody_began_is_no_example_of_a_text_without_arguments(project):
    write(project, "ana", new_document("Not read."), "unread")
    write(project, "ana", replace(new_document("No argument."), finished=True), "plain")
    done = argmine.release(project, OUT)
    assert list(lines_of(OUT)) == ["plain"]
    assert "unread.yaml: this file is left out" in done.notices[0]


def test_a_draft_that_nobody_finished_is_model_labelled(project):
    drafted = edits.accept_all(argmine.mine("We should build the tram, because buses are full."))
    write_team(project, "unchecked", one=drafted, two=drafted)
    write_team(project, "checked", one=numbered(1, drafted_by=["llm: m|1"]), two=numbered(1))
    argmine.adjudicate(project, project / "annotations/gold")
    argmine.release(project, OUT)
    for row in ("model-labelled", "drafted by an engine, and then marked as finished", "rules"):
        assert f"| {row} | 1 |" in card_of(OUT)
    assert r"| llm\: m\|1 | 1 |" in card_of(OUT)
    assert not argmine.load(OUT / "annotations/unchecked.yaml").finished
    argmine.release(write(Path("own"), "ana", BASE).parent, "plain")
    assert not re.search("model-labelled|by hand|alpha", card_of(Path("plain")))


def test_abstrct_keeps_every_span_label_and_relation(shared):
    sources = sorted(shared.glob("data/mining/brat/*.ann"))
    assert argmine.import_(sources[0].parent, "abstrct").errors == ()
    argmine.release("abstrct", OUT)
    lines = lines_of(OUT)
    assert [path.stem for path in sources] == sorted(lines) != []
    for path in sources:
        text, line = path.with_suffix(".txt").read_text("utf-8"), lines[path.stem]
        spans, relations = {}, []
        for record in path.read_text("utf-8").splitlines():
            id, kind, first, second, *_ = record.split()
            if id.startswith("T"):
                words = text[int(first) : int(second)]
                start = int(first) + len(words) - len(words.lstrip())
                spans[id] = (kind, start, start + len(words.strip()))
            else:
                relations.append((kind, first.removeprefix("Arg1:"), second.removeprefix("Arg2:")))
        ours = {s["id"]: (s["labels"]["kind"], s["start"], s["end"]) for s in line["statements"]}
        assert line["text"] == text == (OUT / f"corpora/{path.stem}.txt").read_text("utf-8")
        assert sorted(ours.values()) == sorted(spans.values())
        assert sorted(
            (k["labels"]["kind"], k["type"] == "supports", ours[k["source"]], ours[k["target"]])
            for k in line["links"]
        ) == sorted((kind, kind == "Support", spans[a], spans[b]) for kind, a, b in relations)
