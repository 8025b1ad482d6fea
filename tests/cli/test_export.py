import json
import subprocess
import sys
from pathlib import Path

import pytest

from argmine.formats.table import EXPORT_FORMATS
from tests.formats.exports.samples import TRAM, read_csv

READINGS = {"first": {}, "a/b": {"drop": ["A1"]}, "A:B": {"drop": ["A2"]}}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tram.txt").write_bytes(b"Build it.\r\nDemand is high.")
    spans = {"S1": {"text": "Build.", "span": "Build it"}}
    tram = TRAM | {"statements": TRAM["statements"] | spans, "readings": READINGS}
    Path("tram.yaml").write_text(json.dumps(tram | {"source": "tram.txt"}))
    for name in ("a1/tram", "a2/tram", "a2/index"):
        (path := Path("annotations", f"{name}.yaml")).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(tram | {"source": "../../tram.txt"}))
    Path("out").mkdir()


def contents(folder="out"):
    files = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize(
    ("call", "files"),
    [
        ("tram.yaml --to dot --out out", "tram.dot"),
        ("tram.yaml --to dot --out out/new", "new/tram.dot"),
        ("tram.yaml --to dot --out out/v1.0/", "v1.0/tram.dot"),
        ("tram.yaml --to dot --out out/v1.0", "v1.0/tram.dot"),
        ("tram.yaml --to dot --out out/x.gv", "x.gv"),
        ("tram.yaml --to csv --out out/x.txt --all-readings", "x.txt"),
        ("tram.yaml --to html --out out", "tram.html"),
        ("tram.yaml annotations/../tram.yaml --to dot --out out/x.dot", "x.dot"),
        ("tram.yaml --to apx --out out/x.apx", "x.apx x.names.csv"),
        ("tram.yaml --to dot --out out --reading first", "tram.first.dot"),
        ("tram.yaml --to dot --out out/x.dot --reading a/b", "x.dot"),
        ("tram.yaml --to dot --out out/x.dot --all-readings", "x.first.dot x.a_b.dot x.A_B-2.dot"),
        (
            "tram.yaml --to dot --out out --all-readings",
            "tram.first.dot tram.a_b.dot tram.A_B-2.dot",
        ),
        (". --to dot --out out/v1.0", "v1.0/a1-tram.dot v1.0/a2-tram.dot v1.0/index.dot"),
        (". --to csv --out out/all.csv", "all.a1.csv all.a2.csv"),
        ("annotations/a2 --to csv --out out/all.csv", "all.csv"),
        (". --to html --out out", "a1-tram.html a2-tram.html index-2.html index.html"),
        ("tram.yaml --to html --out out/x.html --all-readings", "x.html"),
        (". --to atip --out out", "atip.a1.jsonl atip.a2.jsonl"),
    ],
)
def test_out_is_a_file_or_a_folder(run, call, files):
    result = run("export", *call.split())
    assert result.exit_code == 0, result.stderr
    assert {name for name in contents() if "source-texts/" not in name} == set(files.split())


@pytest.mark.parametrize("to", EXPORT_FORMATS)
def test_every_format_takes_a_team_and_all_readings(run, to):
    result = run("export", ".", "--to", to, "--out", "out", "--all-readings")
    assert result.exit_code == 0, result.stderr
    first = contents()
    assert first
    assert all(first.values())
    # The same bytes again, which is why no --force is needed.
    assert run("export", ".", "--to", to, "--out", "out", "--all-readings").exit_code == 0
    assert contents() == first


def test_the_output_does_not_depend_on_the_workers(run):
    one, two = (run("export", ".", "--to", "propstore", "--out", n, "--workers", n) for n in "12")
    assert one.stderr == two.stderr.replace("2: several", "1: several") != ""
    assert contents("1") == contents("2") != {}


def test_a_store_inside_the_exported_folder_is_no_input(run):
    call = ["export", "annotations/a1", "--to", "propstore", "--out", "annotations/a1/store"]
    assert [run(*call).exit_code for _ in range(2)] == [0, 0]


def test_one_table_for_a_corpus(run):
    run("export", "annotations/a2", "--to", "csv", "--out", "out/all.csv", "--all-readings")
    rows = read_csv(Path("out/all.csv"))
    assert len(rows) == 2 * (11 + 10 + 10)
    assert {row["reading"] for row in rows} == READINGS.keys()


@pytest.mark.parametrize("given", [["."], ["annotations/a1", "annotations/a2"]])
@pytest.mark.parametrize(
    "format",
    [each for each in EXPORT_FORMATS.values() if each.layout != "each" or each.store],
    ids=lambda format: format.name,
)
def test_each_of_a_team_gets_what_an_export_of_their_folder_gives(run, format, given):
    call = ["--to", format.name, "--out"]
    result = run("export", *given, *call, f"out/all{format.suffix}")
    assert "annotate the same texts (a1, a2), so each is written by itself" in result.stderr
    for name in ("a1", "a2"):
        place = f"all.{name}{format.suffix}" if format.suffix else f"all/{name}"
        run("export", f"annotations/{name}", *call, f"alone/{place}")
    assert contents() == contents("alone") != {}


def test_a_team_does_not_fit_on_standard_output(run):
    result = run("export", ".", "--to", "jsonl", "--out", "-")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "(a1, a2). Export one of them" in result.stderr


def test_namesakes_with_texts_of_their_own_are_no_team(run):
    Path("other.txt").write_text("Build it. Soon.")
    path = Path("annotations/a1/tram.yaml")
    path.write_text(path.read_text().replace("tram.txt", "other.txt"))
    lines = run("export", ".", "--to", "jsonl", "--out", "-").stdout.splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["a1-tram", "index", "a2-tram"]


def test_losses_go_to_stderr(run):
    result = run("export", "tram.yaml", "--to", "dot", "--out", "-")
    assert result.stdout.startswith("digraph")
    assert result.stderr == (
        "tram.yaml: dot cannot hold the source text, 1 span, 1 evidence record, 1 confidence, "
        "1 note, 2 other readings.\n"
    )


def test_readings_that_are_exported_too_are_no_loss(run):
    result = run("export", "tram.yaml", "--to", "dot", "--out", "out", "--all-readings")
    assert "1 span" in result.stderr
    assert "other reading" not in result.stderr


def test_a_folder_in_the_way_of_one_file_stops_them_all(run):
    Path("out/x.names.csv").mkdir()
    result = run("export", "tram.yaml", "--to", "apx", "--out", "out/x.apx", "--force")
    assert (result.exit_code, contents()) == (1, {})


def test_nothing_is_overwritten_without_force(run):
    Path("out/x.names.csv").write_text("mine")
    call = ["export", "tram.yaml", "--to", "apx", "--out", "out/x.apx"]
    result = run(*call)
    assert (result.exit_code, contents()) == (1, {"x.names.csv": b"mine"})
    assert "--force" in result.stderr
    assert run(*call, "--force").exit_code == 0
    assert b"Build." in contents()["x.names.csv"]


@pytest.mark.parametrize(("to", "out"), [("dot", "tram.yaml"), ("dot", "tram.txt"), ("brat", ".")])
def test_not_even_force_overwrites_the_input(run, to, out):
    before = contents(".")
    result = run("export", "tram.yaml", "--to", to, "--out", out, "--force")
    assert "is one of the files being read" in result.stderr
    assert (result.exit_code, contents(".")) == (1, before)


def test_a_bad_file_or_reading_does_not_stop_the_others(run):
    Path("broken.yaml").write_text("statements: [")
    Path("part.yaml").write_text(json.dumps(TRAM | {"readings": {"a": {}, "b": {"drop": ["S2"]}}}))
    files = ["broken.yaml", "gone.yaml", "part.yaml"]
    result = run("export", *files, "--to", "dot", "--out", "out", "--all-readings")
    assert (result.exit_code, list(contents())) == (1, ["part.a.dot"])
    assert all(
        word in result.stderr for word in ["yaml-syntax", "no such file", "unknown-reference"]
    )


def test_the_settings_apply_and_options_override_them(run):
    Path("argmine.toml").write_text('[reasoning]\nframework = "claims"')
    call = ["export", "tram.yaml", "--to", "i23", "--out", "-"]
    assert run(*call).stdout.startswith("p af 6\n")
    assert run(*call, "--framework", "structured").stdout.startswith("p af 8\n")


@pytest.mark.parametrize(
    ("call", "status", "message"),
    [
        (". --to dot --out out/x.dot", 1, "Name a folder"),
        (". --to dot --out -", 2, "Name a folder"),
        ("tram.yaml --to propstore --out tram.txt", 1, "needs a folder"),
        ("tram.yaml --to dot --out tram.txt/x.dot", 1, "cannot be written"),
        ("tram.yaml --to brat --out out/x.txt", 1, "another part of this export"),
        ("tram.yaml --to dot --out out --reading x", 1, "Choose one of: first"),
        ("tram.yaml --to dot --out out --reading first --all-readings", 2, "not both"),
        ("tram.yaml --to png --out out", 2, "propstore"),
        ("out --to dot --out out", 1, "no annotation file"),
    ],
)
def test_refusals(run, call, status, message):
    result = run("export", *call.split())
    assert (result.exit_code, contents()) == (status, {})
    assert message in result.stderr


def test_force_spares_the_source_of_a_document_that_comes_later(run, tmp_path):
    for name, source, text in (("a", "x.txt", "First."), ("b", "a.txt", "Second.")):
        (tmp_path / f"{name}.yaml").write_text(f"source: {source}\n")
        (tmp_path / source).write_text(text)
    result = run("export", "a.yaml", "b.yaml", "--to", "brat", "--out", ".", "--force")
    assert "a.txt is one of the files being read" in result.stderr
    assert (tmp_path / "a.txt").read_text() == "Second."


def test_a_format_loads_only_when_it_is_used():
    script = (
        "import argmine, sys; argmine.export('tram.yaml', 'dot', 'out');"
        "print(*(name for name in sys.modules if name.startswith('argmine.formats.')))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    others = {"aif", "atip", "datasets", "dung_files", "propstore", "spacy"}
    names = {name.split(".")[2] for name in loaded}
    assert "diagrams" in names
    assert not names & others
