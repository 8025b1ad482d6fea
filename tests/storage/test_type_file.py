import json
from dataclasses import replace

import pytest
from jsonschema import validate

from argmine.edits import reword
from argmine.errors import ArgmineError
from argmine.resources import DATA, schema
from argmine.storage.annotation_file import open_file
from argmine.storage.critique_files import open_types

MAIN, OTHER = "R-answered", "R-aside"


@pytest.fixture
def ruling():
    return open_file(DATA / "annotations/ruling.yaml").document


@pytest.fixture
def store(tmp_path, ruling):
    empty = open_types(tmp_path / "v1.2.yaml")
    return empty.chosen(ruling, MAIN, "T2", "beta su g").chosen(ruling, MAIN, "T5", "novel")


def test_a_choice_is_saved_by_reading_and_connector(tmp_path, ruling, store):
    store.save(ruling)
    validate(json.loads((tmp_path / "v1.2.types.json").read_bytes()), schema("types"))
    loaded = open_types(tmp_path / "v1.2.yaml")
    assert loaded == store
    choice = loaded.in_reading(ruling, MAIN)["T2"]
    assert (choice.type, choice.by, choice.stale) == ("β su G", "person", False)
    assert loaded.in_reading(ruling, OTHER) == {}
    assert list(loaded.cleared(MAIN, "T2").in_reading(ruling, MAIN)) == ["T5"]


@pytest.mark.parametrize("id", ["S2", "S3", "S4", "S5"])
def test_rewording_any_end_makes_that_type_stale_until_it_is_undone(tmp_path, ruling, store, id):
    edited = reword(ruling, id, "Something else.")
    store.save(edited)
    loaded = open_types(tmp_path / "v1.2.yaml")
    assert loaded.types[MAIN, "T2"].stale
    assert [each.stale for each in loaded.in_reading(edited, MAIN).values()] == [True, False]
    assert not loaded.in_reading(ruling, MAIN)["T2"].stale


def test_the_type_of_a_deleted_connector_is_kept_but_not_shown(tmp_path, ruling, store):
    bare = replace(ruling, connectors={})
    store.save(bare)
    loaded = open_types(tmp_path / "v1.2.yaml")
    assert loaded.in_reading(bare, MAIN) == {}
    assert list(loaded.in_reading(ruling, MAIN)) == ["T2", "T5"]


def test_only_a_connector_has_a_type(ruling, store):
    with pytest.raises(ArgmineError, match="no connector S1"):
        store.chosen(ruling, MAIN, "S1", "novel")


def holding(**entry):
    entry = {"type": "novel", "by": "person", "input_hash": "", **entry}
    return json.dumps({"format": 1, "readings": {"main": {"T1": entry}}})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not valid JSON"),
        ("<<<<<<< HEAD", "git conflict markers"),
        ("[]", "not a file of argument types"),
        ('{"format": 2, "readings": {}}', "upgrade argmine"),
        (holding(type="α FF Cow"), "readings.main.T1: 'α FF Cow' is no argument type"),
        (holding(confidence=float("nan")), "from 0 to 1"),
        (holding(runnerup="novel"), "Did you mean 'runner_up'"),
    ],
)
def test_a_broken_file_is_refused_by_name(tmp_path, content, cause):
    (tmp_path / "a.types.json").write_text(content, encoding="utf-8")
    with pytest.raises(ArgmineError, match=rf"a\.types\.json.*{cause}"):
        open_types(tmp_path / "a.yaml")
