"""From bare texts to a corpus that others can load, by the commands of docs/study.md."""

import json
import re
import shlex
from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from statistics import mean

import pytest
from nltk.metrics.agreement import AnnotationTask
from sklearn.metrics import cohen_kappa_score

import argmine
from argmine import edits
from argmine.document.spans import new_document
from tests.corpus.releases import card_of, contents, lines_of
from tests.study.teams import BASE, write

TEAM = ("ana", "ben", "cy")
MANUAL = (Path(__file__).parents[2] / "docs/study.md").read_text("utf-8")
THINGS = ["tram", "ford", "pool", "hall", "mill", "dock", "park", "lane", "yard", "barn"]
KINDS = {"S1": "policy", "S2": "fact", "S3": "fact", "S4": "value"}
SLIPS = {"ana": {}, "ben": {"S2": "value"}, "cy": {"S4": "policy"}}


def sentences(thing):
    return [f"Mend the {thing}", "it leaks", "Repairs cost money", "Safety matters more"]


def text_about(thing):
    return "{}, because {}. {}. {}.\n".format(*sentences(thing))


def work_of(annotator, thing):
    kinds = KINDS | SLIPS[annotator]
    document = replace(
        new_document(text_about(thing), f"../../corpora/{thing}.txt", annotator=annotator),
        statements={
            id: argmine.Statement(f"{words}.", words, note=f"Ask {annotator.title()}.")
            for id, words in zip(KINDS, sentences(thing), strict=True)
        },
        connectors={"T1": argmine.Connector("S1", "S2")},
        stances={
            "A1": argmine.Stance("rebuts", "S3", "S1"),
            "A2": argmine.Stance("undercuts", "S4", "A1"),
        },
        finished=True,
    )
    for id, kind in kinds.items():
        document = edits.set_label(document, id, "kind", kind)
    return document


@pytest.fixture
def published(run, tmp_path, monkeypatch):
    """The folder of the release, who had which text, and the figures that `compare` printed."""

    def step(command, *more):
        [line] = re.findall(rf"^ +argmine ({command} .*)", MANUAL, re.MULTILINE)
        result = run(*shlex.split(line), *more)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    (tmp_path / "study/corpora").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "study")
    Path("argmine.toml").write_text(re.search("```toml(.*?)```", MANUAL, re.DOTALL)[1])
    for thing in THINGS:
        Path(f"corpora/{thing}.txt").write_text(text_about(thing))
    step("assign")
    teams = defaultdict(list)
    for row in argmine.status(".").records():
        if row["state"] == "not started":
            argmine.save(work_of(row["annotator"], row["document"]), row["file"])
            teams[row["document"]].append(row["annotator"])
    figures = json.loads(step("compare", "--json"))
    step("adjudicate", "--no-app")
    assert "2 questions are still open" in run("release", ".", "--out", "../corpus").stderr
    step("adjudicate", "--no-app", "--majority")
    step("release", "--split", "40/30/30")
    return tmp_path / "corpus", teams, figures


def test_from_bare_texts_to_a_release(published):
    corpus, teams, figures = published
    assert sorted(map(len, teams.values())) == [1] * 8 + [3] * 2
    given = [
        (annotator, f"{thing} {id}", kind)
        for thing, team in teams.items()
        for annotator in team
        for id, kind in (KINDS | SLIPS[annotator]).items()
        if len(team) > 1
    ]
    columns = [[kind for who, _, kind in given if who == annotator] for annotator in TEAM]
    alpha = AnnotationTask(given).alpha()
    kappa = mean(cohen_kappa_score(*pair) for pair in combinations(columns, 2))
    ours = figures["labels"]["statement"]["kind"]
    assert (ours["alpha"], ours["kappa"]) == pytest.approx((alpha, kappa), abs=1e-6)
    row = rf"\| kind of statements \| 8 \|  \| {alpha:.3f} \(.*\) \| {kappa:.3f} "
    assert re.search(row, card_of(corpus))

    lines = lines_of(corpus)
    assert sorted(lines) == sorted(THINGS)
    for thing, line in lines.items():
        kinds = KINDS | (SLIPS[teams[thing][0]] if len(teams[thing]) == 1 else {})
        assert [
            (line["text"][each["start"] : each["end"]], each["labels"]["kind"])
            for each in line["statements"]
        ] == list(zip(sentences(thing), kinds.values(), strict=True))
        assert [each["type"] for each in line["links"]] == ["supports", "rebuts", "undercuts"]
    assert re.search(r"\*\*statements\*\*.* 40 \|", card_of(corpus))
    assert "| adjudicated from several annotations | 2 |" in card_of(corpus)
    assert not re.search(rb"(?i)\b(ana|ben|cy)\b", b" ".join(contents(corpus).values()))


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "home"))
    from datasets import load_dataset

    return lambda *args, **options: load_dataset(*args, cache_dir=tmp_path / "cache", **options)


def without_gaps(value):
    """`datasets` gives every row each label, with None where it has none."""
    if isinstance(value, dict):
        return {key: without_gaps(each) for key, each in value.items() if each is not None}
    return list(map(without_gaps, value)) if isinstance(value, list) else value


def rows_of(loaded):
    return {
        row["id"]: without_gaps(row) | {"file": split.replace("validation", "dev")}
        for split, rows in loaded.items()
        for row in rows
    }


@pytest.mark.datasets
def test_datasets_loads_it_as_it_is(published, load):
    corpus, *_ = published
    loaded = load(str(corpus))
    assert list(loaded) == ["train", "validation", "test"]
    assert rows_of(loaded) == without_gaps(lines_of(corpus))
    files = {path.stem: str(path) for path in corpus.glob("*.jsonl")}
    assert rows_of(load("json", data_files=files)) == rows_of(loaded)


@pytest.mark.datasets
@pytest.mark.parametrize("without_text", [False, True])
@pytest.mark.parametrize("labels", [{}, {"kind": "fact", "no": "1"}])
def test_datasets_loads_what_only_a_later_split_has(tmp_path, load, without_text, labels):
    empty = replace(new_document("No argument."), finished=True, labels={"split": "train"})
    statements = BASE.statements | {"S1": replace(BASE.statements["S1"], labels=labels)}
    write(tmp_path, "ana", empty, "007")
    write(tmp_path, "ana", replace(BASE, statements=statements, labels={"split": "test"}))
    argmine.release(tmp_path, out := tmp_path / "out", without_text=without_text)
    assert rows_of(load(str(out))) == without_gaps(lines_of(out))
