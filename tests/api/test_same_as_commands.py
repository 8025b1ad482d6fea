"""A function and its command give the same result, for a document as for its file."""

import json
from dataclasses import asdict, replace
from pathlib import Path

import pytest

import argmine
from argmine import ArgmineError, edits
from tests.documents import TEXT, write_tram


@pytest.fixture
def path(tmp_path):
    (tmp_path / "argmine.toml").write_text('[reasoning]\nframework = "claims"\naggregate = "top"\n')
    return write_tram(tmp_path)


def as_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("name", ["extensions", "weigh"])
def test_verdicts(path, run, name):
    printed = json.loads(run(name, path, "--json").stdout)["readings"]["main"]
    for given in (path, argmine.load(path)):
        assert as_json(asdict(getattr(argmine, name)(given))).items() <= printed.items()


def test_explain_and_show(path, run):
    document = argmine.load(path)
    why = argmine.explain(document, "S1")
    printed = json.loads(run("explain", path, "S1", "--json").stdout)
    assert as_json(why.record()) | {"file": str(path)} == printed
    assert str(why) in run("explain", path, "S1").stdout
    assert argmine.show(document).text.strip() == run("show", path).stdout.strip()


def test_mine(tmp_path, run):
    (text := tmp_path / "tram.txt").write_text(TEXT)
    from_file, from_text = argmine.mine(text), argmine.mine(TEXT)
    assert list(tmp_path.iterdir()) == [text]
    run("mine", text)
    assert from_file == argmine.load(tmp_path / "tram.yaml")
    assert from_file.statements
    assert replace(from_text, source="tram.txt") == from_file
    argmine.save(from_file, tmp_path / "drafts" / "tram.yaml")
    assert argmine.load(tmp_path / "drafts" / "tram.yaml").source == "../tram.txt"


def test_a_keyword_of_the_engine_is_taken_only_where_it_has_a_use():
    with pytest.raises(TypeError, match="langauge"):
        argmine.mine(TEXT, langauge="en")
    with pytest.raises(TypeError, match="learned"):
        argmine.learn(argmine.example(), "model.json", learned="other.json")


def test_mine_sees_a_change_of_the_settings(tmp_path):
    (text := tmp_path / "tram.txt").write_text(TEXT)
    assert argmine.mine(text).statements
    (tmp_path / "argmine.toml").write_text("[suggest]\nenabled = false\n")
    with pytest.warns(UserWarning, match="switches suggestions off"):
        assert not argmine.mine(text).statements


@pytest.mark.parametrize("text", [TEXT, "We should go,\0 because it is\x01 late.\r\nCafe\u0301."])
def test_a_mined_text_is_saved_with_its_draft(tmp_path, text):
    draft = argmine.mine(text)
    argmine.save(draft, path := tmp_path / "new" / "draft.yaml")
    assert (argmine.load(path), argmine.load(path).text) == (draft, draft.text)


def test_saving_never_replaces_a_text(tmp_path):
    (tmp_path / "tram.txt").write_text("Another text.")
    argmine.save(argmine.Document(source="tram.txt", text=TEXT), tmp_path / "a.yaml")
    assert (tmp_path / "tram.txt").read_text() == "Another text."


@pytest.mark.parametrize("to", ["apx", "csv", "html", "xaif", "brat"])
def test_a_document_exports_as_its_file_does(path, tmp_path, to):
    written = [
        [file.read_bytes() for file in argmine.export(given, to, f"{tmp_path}/{out}/").written]
        for given, out in ((path, "a"), (argmine.load(path), "b"))
    ]
    assert written[0] == written[1] != []


def test_export_takes_unsaved_edits_and_spares_the_documents_file(path, tmp_path):
    document = argmine.load(path)
    edited = edits.reword(document, "S1", "Unsaved words.")
    done = argmine.export([document, edited], "argdown", tmp_path / "out")
    maps = [file for file in done.written if file.suffix == ".argdown"]
    assert [(file.stem, "Unsaved" in file.read_text()) for file in maps] == [
        ("tram", False),
        ("tram-2", True),
    ]
    assert "being read" in argmine.export(edited, "dot", path, force=True).errors[0]


def test_import_without_a_project_writes_nothing(path, tmp_path, run):
    [foreign] = argmine.export(path, "xaif", tmp_path / "out" / "tram.json").written
    before = set(tmp_path.rglob("*"))
    done = argmine.import_([foreign, tmp_path / "missing.json"])
    assert set(tmp_path.rglob("*")) == before
    assert ["missing.json" in error for error in done.errors] == [True]
    run("import", foreign, "--out", tmp_path / "project")
    saved, [document] = argmine.load(tmp_path / "project/annotations/tram.yaml"), done.documents
    assert (replace(document, source=saved.source), document.text) == (saved, TEXT)


def test_compare(path, run):
    ann = argmine.load(path)
    argmine.save(bob := edits.delete(ann, "A2"), other := path.with_name("bob.yaml"))
    printed = json.loads(run("compare", path, other, "--json").stdout)
    assert printed["links"]["f1"] < 1
    assert as_json(argmine.compare({"tram": ann, "bob": bob}).figures) == printed
    assert argmine.compare(ann, other).figures["links"] == printed["links"]
    assert argmine.compare(bob, gold=ann).figures["gold"] == "gold"


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda d: argmine.mine("essay.txt"), r"Give it as Path\('essay.txt'\)"),
        (lambda d: argmine.mine(" \n"), "text is empty"),
        (lambda d: argmine.mine(TEXT, language=5), "language is 5"),
        (lambda d: argmine.explain(d, "S77"), "no statement S77"),
        (lambda d: argmine.weigh(d, "R-none"), "no reading 'R-none'"),
        (lambda d: argmine.prove(d, "T1", "proof.json"), "no statement T1"),
        (lambda d: argmine.export(d, "apx", "a.apx", semantic="stable"), "mean 'semantics'"),
        (lambda d: argmine.export([], "apx", "a.apx"), "paths is empty"),
        (lambda d: argmine.export(replace(d, finished="yes"), "apx", "a.apx"), "finished"),
        (lambda d: argmine.import_("a.json", format="aif"), "format is 'aif'"),
        (lambda d: argmine.compare(d), "two annotators"),
        (lambda d: argmine.compare(d, Path()), "a folder cannot be compared"),
        (lambda d: argmine.compare(d, d, min_overlap=50), "min_overlap is 50"),
        (lambda d: argmine.solve("DC-PR", {"a": []}), "needs an argument"),
        (lambda d: argmine.solve("SE-PR", [("a", "b")]), "framework is"),
        (lambda d: argmine.solve("SE-PX", {"a": []}), "Did you mean 'SE-PR'"),
        (lambda d: argmine.release(".", "out", keep=["note"]), "keep is 'note'"),
        (lambda d: argmine.to_records(d, section="links"), "section is 'links'"),
    ],
)
def test_a_wrong_argument_is_named_and_nothing_is_written(tmp_path, monkeypatch, call, said):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ArgmineError, match=said):
        call(argmine.example())
    assert list(tmp_path.iterdir()) == []
