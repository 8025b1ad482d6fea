"""A proposal plays no part in any result, unless --draft asks for it."""

import json
import random
import shutil
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

import argmine
from argmine import Candidate, Connector, Reading, Stance, Statement
from argmine.formats.table import EXPORT_FORMATS
from tests.suggest.engines import install

WARNING = "Unchecked draft: 8 of 8 statements and links are proposals that nobody has accepted."


@pytest.fixture
def ford(tmp_path):
    return (
        shutil.copytree(Path(__file__).parents[1] / "format1/draft", tmp_path / "a") / "ford.yaml"
    )


def with_proposals(document, rng):
    statements = {"S90": Statement("Implied.", reconstructed=True, proposed=True)}
    ids = [*document.statements, *statements]
    connectors = {f"T9{n}": Connector(*rng.sample(ids, 2), proposed=True, why="So.") for n in "01"}
    stances = {
        "A90": Stance("rebuts", *rng.sample(ids, 2), proposed=True, certainty=rng.random()),
        "A91": Stance("undercuts", "S90", rng.choice([*document.links, "T90"]), proposed=True),
    }
    reading = Reading(drop=[rng.choice(list(document.stances))], proposed=True)
    *cues, last = document.candidates
    return replace(
        document,
        main_claims=(*document.main_claims, "S90"),
        statements={**document.statements, **statements},
        connectors={**document.connectors, **connectors},
        stances={**stances, **document.stances},
        candidates=(*cues, replace(last, connector="T90")),
        readings={**(document.readings or {"main": Reading()}), "R-maybe": reading},
    )


def results(document, plain, folder, formats):
    """All that is made of a document, as the files that hold it and as values."""
    argmine.save(document, path := folder / "ann/text.yaml")
    argmine.save(argmine.edits.toggle_main_claim(plain, "S2"), other := folder / "bob/text.yaml")
    for to in formats:
        assert not argmine.export(path, to, f"{folder}/out/{to}/", all_readings=True).errors
    argmine.adjudicate([path.parent, other.parent], folder / "out/gold")
    if "propstore" in formats:  # once is enough for what is slow
        argmine.learn([path, argmine.example("reply")], folder / "out/model.json")
    files = {
        each.relative_to(folder): each.read_bytes().replace(bytes(folder), b"")
        for each in (folder / "out").rglob("*.*")
        if each.is_file() and each.suffix != ".sqlite"
    }
    decisions = json.loads(files.pop(Path("out/gold/text.decisions.json")))
    del decisions["count"]["sha256"]  # of the bytes that were read, proposals and all
    tables = (argmine.status_table(path), argmine.weight_table(path), argmine.show(path))
    return {
        **files,
        "decisions": decisions,
        "tables": [str(each).replace(str(folder), "") for each in tables],
        "explanation": str(argmine.explain(path, "S1", whole=True)),
        "agreement": argmine.compare(path, other, resamples=0).figures,
        "progress": argmine.status(path.parent).totals,
    }


@pytest.mark.parametrize("seed", range(3))
def test_a_proposal_plays_no_part_in_any_result(tmp_path, seed):
    plain = argmine.example(("editorial", "ruling", "abstract")[seed])
    cue = Candidate(plain.text.split()[0], [(0, len(plain.text.split()[0]))], rule="first")
    plain = replace(plain, candidates=(*plain.candidates, cue), finished=False)
    formats = list(EXPORT_FORMATS)[seed::3]
    drafted = results(with_proposals(plain, random.Random(seed)), plain, tmp_path / "1", formats)
    expected = results(plain, plain, tmp_path / "2", formats)
    assert drafted.keys() == expected.keys()
    for name, value in expected.items():
        assert drafted[name] == value, name


@pytest.mark.parametrize("command", [["show"], ["extensions"], ["weigh"], ["explain", "S1"]])
def test_a_draft_says_so_at_its_top(run, ford, command):
    name, *rest = command
    assert run(name, ford, *rest, "--draft").stdout.startswith(WARNING)
    record = json.loads(run(name, ford, *rest, "--draft", "--json").stdout)
    assert record["draft"] == {"proposed": 8, "entries": 8}
    assert "A2" in record.get("readings", {"main": record})["main"]["proposed"]
    plain = run(name, ford, *rest)
    assert "add --draft" in (plain.stderr if rest else plain.stdout)


def test_a_draft_has_the_verdicts_of_accepting_it_and_marks_what_is_open(ford):
    draft = argmine.edits.accept(argmine.load(ford), "A1")
    for name in ("main", "R-aside"):
        expected = argmine.extensions(argmine.edits.accept_all(draft), name)
        assert argmine.extensions(draft, name, draft=True) == expected
    with pytest.raises(argmine.ArgmineError, match="R-aside is only proposed"):
        argmine.extensions(draft, "R-aside")
    assert argmine.show(draft, "main", draft=True).text.splitlines()[2:5] == [
        "S1 ★ We should close the ford.  [accepted]",
        "  T1 ? supports S1  [certainty 0.9]",
        "    P S2 ? The ford floods every winter.",
    ]


def unpacked(path):
    if path.suffix == ".docx":
        return zipfile.Path(path, "word/document.xml").read_bytes()
    return zlib.decompress(path.read_bytes()) if path.suffix == ".spacy" else path.read_bytes()


@pytest.mark.parametrize("to", EXPORT_FORMATS)
def test_every_export_of_a_draft_says_so_and_marks_the_proposals(ford, tmp_path, to):
    done = argmine.export(ford, to, f"{tmp_path}/out/", draft=True)
    assert (done.errors, done.notices[0]) == ((), f"{ford}: {WARNING}")
    written = b"".join(map(unpacked, done.written)).lower()
    assert b"proposed" in written
    assert (b'"draft"' if to == "atip" else b"unchecked draft") in written or to == "tgf"


def test_no_empty_report_is_written(run, ford):
    result = run("export", ford, "--to", "html", "--out", report := ford.with_suffix(".html"))
    assert (result.exit_code, report.exists(), "add --draft" in result.stderr) == (1, False, True)


def test_a_debate_takes_its_documents_proposals_and_its_own(run, ford):
    shutil.copy(ford, other := ford.with_name("copy.yaml"))
    argmine.debate([ford, other], path := ford.with_name("debate.yaml"))
    assert run("match", path, "--draft").stdout.startswith("Unchecked draft: 16 of 16")
    with path.open("a") as file:
        file.write(
            "stances:\n  A1: {type: rebuts, source: copy:S4, target: ford:S1, proposed: yes}"
        )
    assert [each.code for each in argmine.validate(path)] == ["open-proposal"]
    assert "add --draft" in argmine.show(path).text
    found = argmine.extensions(path, draft=True)
    assert (found.status["ford:S1"], found.draft) == ("defeated", {"proposed": 17, "entries": 17})
    assert argmine.status_table(path, draft=True).notices == ()
    with pytest.raises(argmine.ArgmineError, match="accept it there"):
        argmine.edits.accept(argmine.load(path), "A1")


def test_an_engine_is_scored_against_gold_whose_proposals_do_not_count(run, ford):
    argmine.save(
        argmine.edits.accept(argmine.load(ford), "T1"), gold := ford.with_name("gold.yaml")
    )
    figures = argmine.compare(ford, gold=gold, draft=True, resamples=0).figures
    assert (figures["links"]["precision"], figures["links"]["recall"]) == (0.5, 1)
    assert run("compare", ford, "--gold", gold, "--draft").stdout.startswith(WARNING)
    assert "add --draft" in run("compare", ford, "--gold", gold).stderr


def test_links_make_one_tree_below_the_likeliest_main_claim():
    text = argmine.example().text
    draft = argmine.mine(text, links=True)
    [outline] = argmine.show(draft, draft=True).readings.values()
    assert (len(outline["components"]), len(draft.links)) == (1, len(draft.statements) - 1)
    assert draft.statements[draft.main_claims[0]].text.startswith("The council should")
    assert (draft.drafted_by, argmine.mine(text).links) == (("rules",), {})


WHOLE = """def draft(self, document, within):
        from argmine import Document
        lines = document.text.splitlines()
        statements = {f"X{n}": {"text": line, "span": line} for n, line in enumerate(lines)}
        link = {"conclusion": "X1", "premise": "X0", "certainty": CERTAINTY}
        return Draft(Document(statements=statements, connectors={"Y": link}), ["It is short."])"""


@pytest.mark.parametrize(
    ("method", "options", "link"),
    [
        ("", ["--links"], {"source": 1, "target": 0, "against": True, "certainty": None}),
        (WHOLE, [], {"source": 0, "target": 1, "against": False, "certainty": 0.7}),
    ],
)
def test_a_plug_in_gives_links(run, tmp_path, monkeypatch, method, options, link):
    install(tmp_path, monkeypatch, method.replace("CERTAINTY", "0.7"))
    (path := tmp_path / "a.txt").write_text(text := "We should go.\nBut it rains.")
    (records := tmp_path / "a.jsonl").write_text(json.dumps({"text": text}))
    found = run("mine", "--jsonl", records, "--engine", "lines", *options)
    assert json.loads(found.stdout)["links"] == [link]
    result = run("mine", path, "--engine", "lines", *options)
    assert ("1 proposed link" in result.stdout, "It is short." in result.stderr) == (
        True,
        bool(method),
    )
    assert argmine.load(path.with_suffix(".yaml")).drafted_by == ("lines",)


def test_a_plug_ins_draft_is_checked(tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, WHOLE.replace("CERTAINTY", "7"))
    with pytest.raises(argmine.ArgmineError, match="'lines' failed in draft"):
        argmine.mine("We should go.\nBut it rains.", engine="lines")
