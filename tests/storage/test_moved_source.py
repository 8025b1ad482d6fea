import json
import os

import pytest

from argmine.document.spans import new_document
from argmine.storage.annotation_file import create_file, open_file
from argmine.storage.project import source_reference
from tests.documents import TEXT


def annotated(text, path):
    text.parent.mkdir(parents=True, exist_ok=True)
    text.write_text(TEXT)
    (text.parent / "other.txt").write_text("Another text.")
    return create_file(path, new_document(TEXT, source_reference(text, path))).path


@pytest.fixture
def path(tmp_path):
    return annotated(tmp_path / "corpora/tram.txt", tmp_path / "annotations/tram.yaml")


@pytest.mark.parametrize(
    ("old", "new", "source"),
    [
        ("corpora/tram.txt", "corpora/2024/letter.md", "../corpora/2024/letter.md"),
        ("annotations/tram.yaml", "annotations/a1/done/tram.yaml", "../../../corpora/tram.txt"),
    ],
)
def test_reanchor_finds_a_text_by_its_hash(tmp_path, path, run, old, new, source):
    os.renames(tmp_path / old, tmp_path / new)
    [path] = tmp_path.rglob("*.yaml")
    assert "run: argmine reanchor" in run("validate", path).stdout
    result = run("reanchor", path, "--json")
    assert (result.exit_code, json.loads(result.stdout)["source"]) == (0, source)
    assert (open_file(path).document.text, open_file(path).findings) == (TEXT, [])


def test_it_is_found_outside_a_project_too(tmp_path, run):
    path = annotated(tmp_path / "notes/tram.txt", tmp_path / "notes/tram.yaml")
    os.renames(path, moved := tmp_path / "done/tram.yaml")
    assert "its text is now at ../notes/tram.txt" in run("reanchor", moved).stderr


def test_of_two_copies_it_takes_the_one_that_kept_its_name(tmp_path, path, run):
    os.renames(tmp_path / "corpora/tram.txt", tmp_path / "corpora/old/tram.txt")
    (tmp_path / "corpora/copy.txt").write_text(TEXT)
    run("reanchor", path)
    assert open_file(path).document.source == "../corpora/old/tram.txt"


def test_a_renamed_text_is_preferred_to_a_copy_further_away(tmp_path, run):
    annotated(tmp_path / "backup/tram.txt", tmp_path / "backup/tram.yaml")
    path = annotated(tmp_path / "notes/tram.txt", tmp_path / "notes/tram.yaml")
    os.renames(tmp_path / "notes/tram.txt", tmp_path / "notes/letter.txt")
    run("reanchor", path)
    assert open_file(path).document.source == "letter.txt"


def test_a_text_that_was_also_edited_is_only_suggested(tmp_path, path, run):
    os.renames(tmp_path / "corpora/tram.txt", moved := tmp_path / "corpora/old/tram.txt")
    moved.write_text(f"{TEXT} More.")
    before, result = path.read_bytes(), run("reanchor", path)
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert "If it is the one at ../corpora/old/tram.txt, write that" in result.stderr
