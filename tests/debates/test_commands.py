"""Commands on a debate."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import argmine
from argmine.cli import cli
from argmine.formats.table import EXPORT_FORMATS
from tests.debates.debates import debates, written

DEBATE, EDITORIAL, REPLY = (f"annotations/{name}.yaml" for name in ("debate", "editorial", "reply"))


def test_a_debate_is_started_and_added_to(project, run):
    assert run("debate", EDITORIAL, "--out", "new/d.yaml").exit_code == 0
    with Path("new/d.yaml").open("a") as file:
        file.write("# Mine.\n")
    result = run("debate", ".", "--out", "new/d.yaml", "--json")
    assert json.loads(result.stdout)["documents"] == {
        "editorial": f"../{EDITORIAL}",
        "reply": f"../{REPLY}",
    }
    assert "is in the debate already, as editorial" in result.stderr
    assert "# Mine." in Path("new/d.yaml").read_text()
    assert argmine.validate("new/d.yaml") == []


def test_any_file_name_gives_a_key(tmp_path):
    names = ["2021 review.v2", "Über", "no", "a/same", "b/same", "…"]
    for name in names:
        argmine.save(argmine.Document(), tmp_path / f"{name}.yaml")
    added = argmine.debate(tmp_path, tmp_path / "d.yaml").added
    assert set(added) == {"doc-2021-review-v2", "Über", "no", "a-same", "b-same", "doc"}
    assert argmine.validate(tmp_path / "d.yaml") == []


@pytest.mark.parametrize(
    ("path", "out", "message"),
    [
        (REPLY, EDITORIAL, "not a debate"),
        (REPLY, "corpora/reply.txt", "a debate is a YAML file"),
        (DEBATE, "d.yaml", "cannot contain another"),
        ("corpora/reply.txt", "d.yaml", "this is a text"),
        ("missing.yaml", "d.yaml", "no debate was written"),
        ("corpora", "d.yaml", "no annotation file"),
    ],
)
def test_what_makes_no_debate_is_refused(project, run, path, out, message):
    before = contents(project)
    result = run("debate", path, "--out", out)
    assert (result.exit_code, contents(project)) == (1, before)
    assert message in result.stderr


def test_an_unreadable_file_does_not_stop_the_others(project, run):
    result = run("debate", "missing.yaml", REPLY, "--out", "d.yaml")
    assert (result.exit_code, list(argmine.load("d.yaml").documents)) == (1, ["reply"])


def test_extensions_gives_the_issues_and_the_answer(project, run):
    readings = json.loads(run("extensions", DEBATE, "--json").stdout)["readings"]
    assert readings["main"]["issues"] == {
        "I1": {
            "outcome": "resolved",
            "winner": "reply:S1",
            "standing": ["reply:S1"],
            "prevails": "reply:S1",
            "by": "argument",
            "hinges": ["editorial:A1", "A1", "A2", "A3"],
        }
    }
    assert readings["R-quibble"]["issues"]["I1"]["winner"] is None
    assert {"C1", "editorial:S8", "reply:S11"} <= set(readings["main"]["skeptical"])
    assert [each["stance"] for each in readings["main"]["answer"]["unanswered"]] == [
        "A3",
        "A1",
        "A2",
    ]


def test_show_and_weigh_have_the_instances(project, run):
    assert "= reply:S11 An extra day" in run("show", DEBATE, "--about", "editorial:S8").stdout
    assert "I1 issue: When should" in run("show", DEBATE).stdout
    assert "\nreply:S11 " in run("weigh", DEBATE).stdout


def test_an_issue_is_explained_and_proved(project, run):
    assert (
        "I1 is resolved: “When should" in run("explain", DEBATE, "I1", "--proof", "p.json").stdout
    )
    assert json.loads(run("explain", DEBATE, "I1", "--json").stdout)["by"] == "argument"
    assert "reply:S1 prevails by argument." in run("replay", "p.json").stdout


def test_a_proof_replays_without_the_documents(project, run):
    assert run("explain", DEBATE, "reply:S11", "--proof", "proof.json").exit_code == 0
    shutil.rmtree("annotations")
    replayed = argmine.replay("proof.json")
    assert (replayed.ok, replayed.statement, replayed.status) == (True, "reply:S11", "accepted")


def test_a_folder_export_writes_each_document_once(project):
    done = argmine.export(".", "csv", "all.csv")
    assert Path("all.csv").read_text("utf-8-sig").count("The reading room now closes at five.") == 1
    assert any("this debate is left out" in each for each in done.notices)
    argmine.export(DEBATE, "csv", "debate.csv")
    assert "I1-2-1" in Path("debate.csv").read_text("utf-8-sig")


def test_a_debate_is_no_annotators_work(project, run):
    for name in ("ann", "bob"):
        for file in (EDITORIAL, REPLY, DEBATE):
            argmine.save(argmine.load(file), project / "annotations" / name / Path(file).name)
    argmine.debate(REPLY, "annotations/debates/one.yaml")
    found = argmine.status()
    assert (list(found.works), list(found.totals)) == (
        ["editorial", "reply"],
        ["ann", "annotations", "bob"],
    )
    agreement = argmine.compare(".")
    assert (agreement.notices, {each["document"] for each in agreement.items()}) == (
        (),
        {"editorial", "reply"},
    )
    learned = argmine.learn("annotations/ann", "model.json")
    assert (learned.documents, learned.errors) == (2, ())
    for call in (["status"], ["learn", "--out", "m.json"], ["compare", REPLY]):
        assert "this is a debate" in run(*call, DEBATE).stderr


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


COMMANDS = [
    *("validate", "show", "extensions", "weigh", "reanchor", "status"),
    "explain {debate} a:S0 --force --proof {out}",
    "learn {debate} --force --out {out}",
    "debate {debate} {document} --out {out}",
    "debate {document} --out {debate}",
    *(f"export {{debate}} --force --to {name} --out {{out}}" for name in EXPORT_FORMATS),
]


@settings(max_examples=5)
@given(debates(), st.permutations(COMMANDS), st.sampled_from(["a.yaml", "b.yaml", ".", "new"]))
def test_no_command_on_a_debate_writes_to_a_document(tmp_path_factory, debate, commands, out):
    """Not even when it is told to put its output there."""
    folder = tmp_path_factory.mktemp("debate")
    path = written(folder, debate)
    before = {file: data for file, data in contents(folder).items() if file != path}
    for command in commands[:12]:
        words = (command if " " in command else command + " {debate}").split()
        names = {"debate": path, "document": folder / "a.yaml", "out": folder / out}
        CliRunner().invoke(cli, [word.format(**names) for word in words], catch_exceptions=False)
        assert {file: file.read_bytes() for file in before} == before, command


def test_an_id_without_its_key_gets_the_full_id_as_a_hint(project, run):
    assert "Did you mean 'editorial:S1'?" in run("explain", DEBATE, "S1").stderr


def test_a_rewording_in_one_reading_shows_in_its_data_and_in_the_report(shared, tmp_path):
    path = shared / "cases/defaults/debates/reworded-in-a-reading/annotations/debate.yaml"
    readings = argmine.status_table(path).readings
    codes = {name: [each["code"] for each in found["warnings"]] for name, found in readings.items()}
    assert codes == {"main": [], "R-quibble": ["changed-statement"]}
    argmine.export(path, "html", tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text("utf-8").count("reply:S5 was reworded") == 1
