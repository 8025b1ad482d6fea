"""A project's own labels: their lists, the edit, agreement and adjudication."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from nltk.metrics.agreement import AnnotationTask

import argmine
from argmine import edits
from argmine.cli import cli
from tests.study.teams import BASE, renumbered, write_team

STORED = Path(__file__).parents[1] / "format1" / "labels"
KINDS = ["fact", "value", "policy"]


@pytest.fixture
def ford(tmp_path):
    return shutil.copytree(STORED, tmp_path / "ford") / "ford.yaml"


def with_labels(document, name, values):
    for id, value in values.items():
        document = edits.set_label(document, id, name, value)
    return document


def test_the_stored_file_opens_whole():
    document = argmine.load(STORED / "ford.yaml")
    assert argmine.validate(document) == []
    assert (document.labels, document.get("T1").labels) == (
        {"genre": "letter"},
        {"scheme": "example"},
    )
    assert document.get("A1").inferred == ("target", "outweighed")


def test_a_value_outside_its_list_is_an_error_that_stops_no_verdict(ford):
    verdicts = argmine.extensions(ford).status
    ford.write_text(ford.read_text().replace("kind: fact", "kind: facts, knid: x"))
    error, notice = argmine.validate(ford)
    assert (error.severity, error.code, error.line) == ("error", "unknown-label", 8)
    assert "Did you mean 'fact'?" in error.message
    assert "[labels.statement]" in error.message
    assert (notice.severity, notice.code) == ("notice", "unlisted-label")
    assert argmine.extensions(ford).status == verdicts
    (ford.parent / "argmine.toml").unlink()
    assert argmine.validate(ford) == []


def test_a_list_that_changed_finds_the_labels_in_every_reading(ford):
    document = edits.add_reading(argmine.load(ford), "other")
    argmine.save(edits.set_label(document, "S3", "kind", "fact", "other"), ford)
    (ford.parent / "argmine.toml").write_text('[labels.statement]\nkind = ["policy", "datum"]')
    assert [each.place[:-2] for each in argmine.validate(ford)] == [
        ("statements", "S2"),
        ("readings", "other", "replace", "S3"),
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('[labels.statements]\nkind = ["a"]', "Did you mean 'statement'?"),
        ('[labels.statement]\nkind = "a"', "must be a list"),
        ("[labels.statement]\nkind = []", "1 or more"),
        ('[labels.statement]\nkind = ["a", "a"]', "only once"),
        ("[labels.statement]\nkind = [1, 2]", "in quotes"),
        ('[labels.statement]\n"a b" = ["a"]', "one word"),
    ],
)
def test_a_list_that_cannot_be_used_is_named(ford, settings, message):
    (ford.parent / "argmine.toml").write_text(settings)
    [finding] = argmine.validate(ford)
    assert "argmine.toml" in finding.message
    assert message in finding.message


def test_the_edit_sets_removes_and_refuses():
    labelled = with_labels(BASE, "kind", {"S1": " policy ", "T1": "cause", None: "letter"})
    assert labelled.get("S1").labels == {"kind": "policy"}
    assert with_labels(labelled, "kind", dict.fromkeys(["S1", "T1", None], "")) == BASE
    for id, name, message in [("S1", "two words", "one word"), ("S99", "kind", "no entry S99")]:
        with pytest.raises(argmine.ArgmineError, match=message):
            edits.set_label(BASE, id, name, "fact")


def test_labels_leave_assessments_fresh_and_outlast_a_merge():
    assessed = edits.assess(BASE, "S1", argmine.Assessment("supported", "It holds."))
    labelled = with_labels(assessed, "kind", dict.fromkeys(BASE.entries, "fact"))
    assert argmine.validate(labelled) == argmine.validate(assessed)
    joined = edits.join(edits.set_label(labelled, "S4", "topic", "buses"), "S3", "S4")
    assert joined.get("S3").labels == {"kind": "fact", "topic": "buses"}


def test_alpha_and_kappa_are_those_of_nltk(tmp_path):
    random, data = Random(3), []
    for name in ("one", "two", "three"):
        team = {}
        for who in ("ana", "ben", "cy"):
            kinds = {
                id: random.choice([KINDS[n % 3], *KINDS]) for n, id in enumerate(BASE.statements)
            }
            data += [(who, (name, id), kind) for id, kind in kinds.items()]
            team[who] = with_labels(BASE, "kind", {**kinds, "T1": "cause", None: who[0]})
        write_team(tmp_path, name, **{**team, "cy": renumbered(team["cy"])})
    found, task = argmine.compare(tmp_path, resamples=20), AnnotationTask(data)
    labels = found.figures["labels"]
    assert labels["statement"]["kind"]["alpha"] == pytest.approx(task.alpha(), abs=1e-6)
    assert labels["statement"]["kind"]["kappa"] == pytest.approx(task.kappa(), abs=1e-6)
    assert [labels[level]["kind"]["n"] for level in labels] == [18, 3, 3]
    assert labels["document"]["kind"]["agreement"] == 0
    assert sum(item["measure"] == "labels.statement.kind" for item in found.items()) == 18
    printed = CliRunner().invoke(cli, ["compare", str(tmp_path), "--workers=1"]).output
    assert "Confusion of kind of statements" in printed


def test_who_gave_no_label_has_not_disagreed():
    ana = with_labels(BASE, "kind", {"S1": "policy", "S2": "fact", "S3": "value"})
    ben = edits.set_label(ana, "S3", "kind", "")
    kind = argmine.compare({"ana": ana, "ben": ben}).figures["labels"]["statement"]["kind"]
    assert (kind["n"], kind["alpha"], kind["kappa"]) == (2, 1, 1)


def test_adjudication_asks_about_each_label_by_itself(tmp_path):
    agreed = with_labels(BASE, "topic", {"S1": "trams", None: "transport"})
    most = with_labels(agreed, "kind", {"S1": "policy", "T1": "cause", None: "letter"})
    other = with_labels(agreed, "kind", {"S1": "value", None: "speech"})
    write_team(tmp_path, ana=most, ben=most, cy=other)
    gold = tmp_path / "gold"
    [status] = argmine.adjudicate(tmp_path, gold)
    assert [each.title for each in status.job.open().case.questions] == [
        "labels.kind of S1",
        "labels.kind of T1",
        "labels.kind of the file",
    ]
    assert argmine.load(gold / "tram.yaml").get("S1").labels == {"topic": "trams"}
    argmine.adjudicate(tmp_path, gold, majority=True)
    result = argmine.load(gold / "tram.yaml")
    assert (result.entries, result.labels, result.finished) == (most.entries, most.labels, True)


@pytest.mark.parametrize("format", ["html", "argdown"])
def test_what_people_read_shows_them(tmp_path, format):
    argmine.export(STORED / "ford.yaml", format, out := tmp_path / f"ford.{format}")
    found = re.findall(r'(?:kind|scheme|genre)"?: "?(\w+)', out.read_text("utf-8"))
    assert {"policy", "example", "letter"} <= set(found)


def test_tables_carry_them(tmp_path):
    document = argmine.load(STORED / "ford.yaml")
    argmine.export(document, "csv", tmp_path / "ford.csv")
    table = (tmp_path / "ford.csv").read_text("utf-8")
    assert all(f'""{value}""' in table for value in ("policy", "example", "letter"))
    assert argmine.to_records(document)[0]["labels"] == "kind=policy"
