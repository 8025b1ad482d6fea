"""What a program does with a document: building, checking, evaluating and saving it."""

import inspect
import json
import pickle
from dataclasses import asdict, replace
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import argmine
from argmine import ArgmineError, Candidate, Connector, Document, Reading, Stance, Statement
from argmine.document.fields import Trait, fields_of
from argmine.document.model import Evidence
from argmine.edits import add_reconstructed, reword
from tests.documents import ANNOTATION, TEXT, write_tram

PLAIN = Document(statements={"S1": Statement("One"), "S2": Statement("Two")})


def with_stance(**fields):
    return replace(PLAIN, stances={"A1": replace(Stance("rebuts", "S2", "S1"), **fields)})


def with_statement(**fields):
    return replace(PLAIN, statements={"S1": replace(Statement("One"), **fields)})


@pytest.mark.parametrize(
    ("document", "said"),
    [
        (
            with_stance(type="supports"),
            "A1 › type is 'supports', but a reason is written as a connector",
        ),
        (with_stance(type="Explains"), "A1 › type is 'Explains'.* Did you mean 'explains'"),
        (with_stance(type="undercut"), "A1 › type is 'undercut'.* Did you mean 'undercuts'"),
        (with_stance(type=None), "A1 lacks 'type'"),
        (with_stance(confidence=80), "confidence is '80'. Make it at most 1"),
        (with_stance(confidence="0.8"), "confidence is '0.8'.* Did you mean 0.8"),
        (with_stance(confidence=float("nan")), "confidence is 'NaN'"),
        (with_stance(confidence=pd.NA), "confidence has the type NAType"),
        (with_stance(outweighed="no"), "outweighed is 'no'.* Leave it out"),
        (with_stance(joint_with="S2"), r"joint_with is 'S2'.* Did you mean \('S2',\)"),
        (with_stance(joint_with={"S2"}), "joint_with has the type set"),
        (with_stance(source=Statement("Two")), "source must be a single value"),
        (with_statement(strength="high"), "strength is 'high'. Use one of weak, moderate, strong"),
        (with_statement(text=""), "S1 lacks 'text'"),
        (with_statement(text=5), "text is 5"),
        (with_statement(text=b"One"), "text has the type bytes"),
        (with_statement(text="\ud800"), "text holds half of a character"),
        (with_statement(at=[[3]]), "at › no. 1 does not have two numbers"),
        (with_statement(evidence={"n": 5}), "'n' is not a known key"),
        (with_statement(evidence={"sample_size": 2.5}), "sample_size is '2.5'"),
        (with_statement(extra={"mine": 1}), "call it x-mine"),
        (with_statement(extra={"note": "A"}), "Give it as the field note"),
        (with_statement(extra={"x-a": object()}), "x-a has the type object"),
        (Document(statements={1: Statement("One")}), "statements has the key 1"),
        (Document(statements={"S 1": Statement("One")}), "has the key 'S 1'"),
        (Document(statements=[Statement("One")]), "statements must be a set of keys"),
        (Document(statements={"S1": "One"}), "S1 must be a set of keys"),
        (Document(statements={"S1": Connector("S2", "S3")}), "'conclusion' is not a known key"),
        (Document(readings={"R" * 2000: Reading()}), "Keys may have up to"),
        (Document(retired_statements=False), "retired_statements is False"),
        (Document(text="\ud800"), "text holds half of a character"),
        (with_statement(note=float("nan")), "For a missing value, give None"),
        (Document(format=2), "format is '2'"),
        (Document(text=Path("a.txt")), "text must be the source text itself"),
    ],
)
def test_a_value_that_no_file_could_hold_is_named_and_refused(tmp_path, document, said):
    assert {finding.severity for finding in argmine.validate(document)} == {"error"}
    for use in (
        argmine.reading,
        argmine.extensions,
        lambda d: argmine.save(d, tmp_path / "a.yaml"),
    ):
        with pytest.raises(ArgmineError, match=said):
            use(document)
    assert list(tmp_path.iterdir()) == []


def test_an_entry_that_fitted_once_is_checked_again_in_another_place():
    entry = PLAIN.statements["S1"]
    assert argmine.extensions(PLAIN).status["S1"] == "accepted"
    for moved in (
        Document(statements={"S 1": entry}),
        Document(connectors={"S1": entry}),
        Document(statements={"S1": replace(entry, axiom="perhaps")}),
    ):
        with pytest.raises(ArgmineError):
            argmine.extensions(moved)


def test_lists_dicts_paths_and_numpy_values_are_taken(tmp_path):
    evidence = {
        "sample_size": np.float64(40),
        "uncertainty": np.float32(0.5),
        "year": np.int64(2020),
    }
    natural = Document(
        source=Path("texts") / "a.txt",
        main_claims=np.array(["S1"]),
        statements={
            np.str_("S1"): {"text": "One", "at": [[0, 3]], "x-scores": np.array([1e-07])},
            "S2": Statement("Two", at=np.array([[4, 7]]), axiom=np.True_, evidence=evidence),
            "S3": Statement("Three", note=None, evidence={"year": None}),
        },
        candidates=[{"cue": "so", "disposition": "content"}],
        connectors={"T1": Connector("S1", "S2", joint_with=["S3"])},
        readings={"main": {}, "R": {"replace": {"T1": {"conclusion": "S1", "premise": "S3"}}}},
    )
    assert natural.statements["S2"].evidence == Evidence(40, 0.5, 2020)
    assert (natural.source, natural.candidates) == (
        "texts/a.txt",
        (Candidate("so", (), "content"),),
    )
    assert argmine.extensions(natural, "R", limit=np.int64(5)).status["S1"] == "accepted"
    argmine.save(natural, tmp_path / "a.yaml")
    assert argmine.load(tmp_path / "a.yaml") == natural


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: argmine.load(None), "path is None. Give a path."),
        (lambda: argmine.validate({}), "source is {}. Give an argmine.Document or a path."),
        (lambda: argmine.extensions(["a.yaml"]), r"document is \['a.yaml'\]"),
        (lambda: argmine.save("a.yaml", PLAIN), "document is 'a.yaml'. Give an argmine.Document."),
        (lambda: argmine.mine(float("nan")), "text is nan. Give text or a path."),
        (lambda: argmine.to_records([PLAIN, 5]), "an item of documents is 5"),
        (lambda: argmine.compare(PLAIN, 5), "others is 5"),
        (lambda: argmine.learn(PLAIN, "model.json", language=5), "language is 5"),
        (lambda: argmine.reading(PLAIN, ["main"]), "name is"),
        (lambda: argmine.extensions(PLAIN, semantic="stable"), "Did you mean 'semantics'"),
        (lambda: argmine.extensions(PLAIN, min_confidence="high"), "min_confidence is 'high'"),
        (lambda: argmine.extensions(PLAIN, limit=-1), "limit is -1"),
        (lambda: argmine.extensions(PLAIN, timeout="1"), "timeout is '1'"),
        (lambda: argmine.extensions(PLAIN, evidence={"orders": []}), "Did you mean 'order'"),
    ],
)
def test_a_wrong_argument_is_named(call, said):
    with pytest.raises(ArgmineError, match=said):
        call()


@pytest.mark.parametrize("module", [argmine, argmine.edits], ids=["functions", "edits"])
def test_every_public_function_names_an_argument_of_the_wrong_type(module):
    functions = filter(inspect.isfunction, (getattr(module, name) for name in module.__all__))
    for function in functions:
        parameters = inspect.signature(function).parameters.values()
        if ordered := [each.name for each in parameters if each.kind == each.POSITIONAL_OR_KEYWORD]:
            with pytest.raises(ArgmineError, match=f"^{ordered[0]} is <object"):
                function(*(object() for _ in ordered))


@pytest.fixture
def path(tmp_path):
    return write_tram(tmp_path)


def test_a_loaded_document_is_evaluated_under_its_projects_settings(tmp_path, monkeypatch, run):
    (tmp_path / "argmine.toml").write_text("[reasoning]\nmin_confidence = 0.9\n")
    argmine.save(with_stance(confidence=0.7), tmp_path / "notes" / "a.yaml")
    monkeypatch.chdir(tmp_path / "notes")
    assert '"S1": "accepted"' in run("extensions", "a.yaml", "--json").stdout
    document = replace(argmine.load("a.yaml"), note="Edited")
    monkeypatch.chdir(tmp_path.parent)
    for same in (document, pickle.loads(pickle.dumps(document))):
        assert argmine.extensions(same).status["S1"] == "accepted"
    assert argmine.extensions(document, min_confidence=np.float32(0.5)).status["S1"] == "defeated"
    assert argmine.extensions(with_stance(confidence=0.7)).status["S1"] == "defeated"


def test_a_table_of_options_overrides_only_its_own_keys(tmp_path):
    (tmp_path / "argmine.toml").write_text(
        '[reasoning]\npreference = "lexicographic"\n[reasoning.evidence]\norder = ["year"]\n'
    )
    statements = {
        "S1": Statement("New", evidence={"year": 2020, "sample_size": 10}),
        "S2": Statement("Large", evidence={"year": 1990, "sample_size": 9000}),
    }
    argmine.save(replace(with_stance(), statements=statements), tmp_path / "a.yaml")
    document = argmine.load(tmp_path / "a.yaml")
    tables = ({"half_uncertainty": 0.2}, {"order": ["sample_size"]})
    statuses = [argmine.extensions(document, evidence=table).status["S1"] for table in tables]
    assert statuses == ["accepted", "defeated"]


def test_a_loaded_document_is_still_plain_data(path):
    assert "Demand is high." in json.dumps(asdict(argmine.load(path)))


def test_save_keeps_what_others_wrote_since_load(path):
    document = argmine.load(path)
    path.write_text(ANNOTATION.replace("Demand is high.", "Demand is huge.") + "# theirs\n")
    for wording in ("Build it.", "Build it now."):
        argmine.save(reword(document, "S1", wording), path)
        assert all(words in path.read_text() for words in ("huge", "# theirs", wording))
    argmine.save(document, path)
    assert argmine.load(path) == reword(document, "S2", "Demand is huge.")


@pytest.mark.parametrize(
    ("change", "said"),
    [(lambda d, words: reword(d, "S1", words), "the text of S1"), (add_reconstructed, "the ID S5")],
)
def test_save_refuses_to_overwrite_what_another_changed(path, change, said):
    ours, theirs = argmine.load(path), argmine.load(path)
    argmine.save(change(theirs, "Theirs"), path)
    written = path.read_bytes()
    with pytest.raises(ArgmineError, match=f"changed after it was loaded, and both .*{said}"):
        argmine.save(change(ours, "Ours"), path)
    assert path.read_bytes() == written


def test_a_document_saved_elsewhere_still_names_its_text(path):
    document = argmine.load(path)
    for _ in range(2):
        argmine.save(document, other := path.parent / "new" / "deep" / "copy.yaml")
        assert (argmine.load(other).source, argmine.load(other).text) == ("../../tram.txt", TEXT)
    argmine.save(document, path)
    assert path.read_text() == ANNOTATION


def test_a_source_that_names_a_text_from_the_new_folder_is_left(path):
    (folder := path.parent / "copy").mkdir()
    (folder / "tram.txt").write_text(TEXT)
    argmine.save(argmine.load(path), folder / "tram.yaml")
    assert argmine.load(folder / "tram.yaml").source == "tram.txt"


WORDS = st.text(min_size=1, max_size=12) | st.sampled_from(
    [
        "no",
        "null",
        "~",
        "1.10",
        " a ",
        "a: b",
        "#",
        "e\u0301",
        "\n",
        "\u2028\ufdd0",
        "<<<<<<< ",
        "\\",
    ]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)
IDS = st.sampled_from(["S1", "S2", "T1", "no", "Null", "é_1", "x-a", "text"])
REQUIRED = {"text", "cue", "conclusion", "premise", "type", "source", "target", "status"}
REQUIRED |= {"reasoning", "name", "claim", "direction"}


def values(field):
    """Values of a field's declared type, so that new fields are covered by themselves."""
    if field.records:
        return st.one_of(*map(records, field.records))
    if field.key:
        return st.dictionaries(values(field.key), values(field.item), max_size=2)
    if field.name == "at":
        return st.lists(st.tuples(st.integers(0, 9), st.integers(10, 99)), max_size=2)
    if field.item:
        return st.lists(values(field.item), max_size=2)
    if Trait.ID in field.traits or field.name.startswith("retired_"):
        return IDS
    if field.type is str:
        return st.just("0a" * 32) if field.name == "source_sha256" else WORDS
    numbers = {bool: st.booleans(), int: st.integers(1, 1 if field.name == "format" else 9999)}
    numbers[float] = st.floats(0, 1)
    return (
        numbers.get(field.type) if field.type in numbers else st.sampled_from(get_args(field.type))
    )


def records(kind):
    fields = {name: values(field) for name, field in fields_of(kind).items()}
    fields["extra"] = st.dictionaries(WORDS.map("x-{}".format), JSON, max_size=1)
    required = {name: fields.pop(name) for name in sorted(REQUIRED & fields.keys())}
    return st.fixed_dictionaries(required, optional=fields).map(lambda given: kind(**given))


def saves_and_loads_equal(document, path):
    argmine.save(document, path)
    loaded = argmine.load(path)
    return loaded == document and loaded.reading_names == document.reading_names


def fits(document):
    """Errors of other kinds, such as an unknown reference, are no bar to saving either."""
    return all(finding.code != "schema" for finding in argmine.validate(document))


@settings(max_examples=40)
@given(records(Document), records(Document))
@example(Document(), PLAIN)
def test_any_document_that_validate_passes_saves_and_loads_equal(tmp_path_factory, first, second):
    path = tmp_path_factory.mktemp("saved") / "a.yaml"
    assume(documents := list(filter(fits, [first, second])))
    for document in documents:  # the second is spliced into the text of the first
        assert saves_and_loads_equal(document, path)


@settings(max_examples=100)
@given(st.data(), JSON | st.floats() | st.binary() | st.tuples(JSON) | IDS)
def test_any_value_in_any_field_is_refused_or_loads_equal(tmp_path_factory, data, value):
    document, path = with_stance(), tmp_path_factory.mktemp("saved") / "a.yaml"
    id = data.draw(st.sampled_from(["", "S1", "A1"]))
    record = document.get(id) or document
    name = data.draw(st.sampled_from([*fields_of(type(record)), "extra"]))
    record = replace(record, **{name: value})
    section = "statements" if id == "S1" else "stances"
    document = replace(document, **{section: {id: record}}) if id else record
    if fits(document):
        assert saves_and_loads_equal(document, path)
    else:
        with pytest.raises(ArgmineError, match="error schema"):
            argmine.save(document, path)


def test_an_unsaved_document_takes_no_types_from_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    argmine.save(argmine.example(), "document.yaml")
    argmine.set_type("document.yaml", "T1", "δ III Exp")
    for name, document in (("saved", "document.yaml"), ("unsaved", argmine.example())):
        argmine.export(document, "html", f"{name}.html")
    assert "δ III Exp" in (tmp_path / "saved.html").read_text("utf-8")
    assert "δ III Exp" not in (tmp_path / "unsaved.html").read_text("utf-8")
