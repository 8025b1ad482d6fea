"""Version 0.1.0 wrote the types, assessments and decisions in `format1/study`."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import argmine
from argmine import edits

RELEASED = Path(__file__).parents[1] / "format1/study"


@pytest.fixture
def study(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "study")


def with_critique(path):
    document = edits.settle_question(argmine.load(path), "T1", "expert-field")
    document = edits.raise_question(document, "T2", "exception")
    return replace(document, title="The dam", author="The water board", date="1990")


def staleness(path):
    reading = argmine.show(path).readings["main"]
    return reading["types"]["T1"]["stale"], reading["assessments"]["S1"]["stale"]


def test_types_and_assessments_go_stale_through_a_rewording_but_not_through_the_new_fields(study):
    path = study / "ann/dam.yaml"
    assert staleness(path) == (False, False)
    document = edits.raise_question(with_critique(path), "T1", "lever")
    described = replace(document.statements["S2"], speaker="Dr Ames", origin="The 1989 survey")
    argmine.save(document := edits.put(document, "S2", described), path)
    assert staleness(path) == (False, False)
    argmine.save(edits.reword(document, "S2", "Dr Ames doubts it."), path)
    assert staleness(path) == (True, True)


def test_decisions_are_flagged_for_a_rewording_but_not_for_the_new_fields(study, run):
    path, record = study / "ann/dam.yaml", study / "gold/dam.decisions.json"
    decisions = json.loads(record.read_bytes())["decisions"]

    def adjudicate():
        team = (study / name for name in ("ann", "bob", "cy"))
        return run("adjudicate", *team, "--out", study / "gold", "--no-app").output

    assert "dam.yaml: 3 settled" in adjudicate()
    argmine.save(document := with_critique(path), path)
    assert "dam.yaml: 3 settled" in adjudicate()
    assert json.loads(record.read_bytes())["decisions"] == decisions
    assert staleness(study / "gold/dam.yaml") == (False, False)
    argmine.save(edits.reword(document, "S2", "Dr Ames doubts it."), path)
    assert "1 flagged" in adjudicate()


def test_a_released_result_that_was_edited_keeps_the_edit(study):
    gold = study / "gold/dam.yaml"
    argmine.save(edits.reword(argmine.load(gold), "S1", "The dam will hold."), gold)
    before = argmine.load(gold)
    for _ in range(2):
        (status,) = argmine.adjudicate([study / name for name in ("ann", "bob", "cy")], gold.parent)
        assert (status.summary, argmine.load(gold)) == ("3 settled", before)
