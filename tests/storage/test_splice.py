import json
import random
import re
from collections import Counter
from dataclasses import replace
from difflib import ndiff
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from argmine import edits
from argmine.document.ids import retired, to_data
from argmine.document.mentions import with_entry
from argmine.document.model import Candidate, Connector, Document, Reading, Statement
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import new_file, parse_file
from argmine.storage.editor import Editor
from argmine.storage.yaml_tree import comments_in
from tests.documents import ANNOTATION, TEXT, document_from, file_from
from tests.random_edits import random_edit

DATA = to_data(document_from(ANNOTATION))
LAYOUTS = {
    "by hand": ANNOTATION.encode(),
    "windows": b"\xef\xbb\xbf" + ANNOTATION.replace("\n", "\r\n").encode(),
    "mixed line ends": ANNOTATION.replace("\n", "\r\n", 12).encode(),
    "utf-16": ANNOTATION.encode("utf-16"),
    "markers": f"---\n{ANNOTATION}...".encode(),
    "all blocks": yaml.safe_dump(DATA, indent=4, width=20).encode(),
    "json": json.dumps(DATA, indent=1).encode(),
    "explicit keys": ANNOTATION.replace("\nconnectors:\n  T1:\n   ", "\n? connectors\n: ? T1\n  :")
    .replace("  S1:\n", "  ? S1  # first\n  :\n    ? note\n")
    .encode(),
    "line separators": ANNOTATION.replace("the thesis", "the\u2028thesis: \x85")
    .replace("text: >", "text: >+")
    .replace("do.\n", "do.\u2029So.\n\n")
    .encode(),
    "two boms": f"\ufeff\ufeff{ANNOTATION}".encode(),
    "empty sections": b"Statements: {}  # none yet\ncandidates: []\nconnectors:\nreadings: ~\n",
}


def text_of(file):
    data = file.to_bytes()
    return data.decode("utf-16" if data.startswith(b"\xff") else "utf-8-sig")


def changed_lines(before, after):
    diff = ndiff(text_of(before).splitlines(), text_of(after).splitlines())
    return [line for line in diff if line[0] in "+-"]


def without_retired_ids(data):
    """The one thing that undo leaves in a file is the record of the IDs that it took back."""
    text = data.decode("utf-16" if data.startswith(b"\xff") else "utf-8").strip("\ufeff")
    return re.sub(r"\r?\nretired_\w+: .*\n|,\s+retired_\w+: \[.*?\]", "", text).rstrip()


def is_back(editor, expected):
    data = editor.file.path.read_bytes()
    if not retired(editor.document):
        return data == expected
    return without_retired_ids(data) == without_retired_ids(expected)


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=10)
@given(seed=st.integers(), wordings=st.lists(st.text(), min_size=12, max_size=25))
def test_any_edits_load_equal_keep_comments_and_undo_to_the_byte(
    tmp_path_factory, layout, seed, wordings
):
    path = tmp_path_factory.mktemp("edits") / "tram.yaml"
    path.write_bytes(LAYOUTS[layout])
    file = parse_file(path, path.read_bytes())
    editor = Editor(replace(file, document=replace(file.document, text=TEXT)))
    comments = Counter(comments_in(text_of(file)))
    rng, versions = random.Random(seed), [path.read_bytes()]
    for words in wordings:
        document = random_edit(editor.document, rng, words)
        if document == editor.document:
            continue
        editor.change(document)
        editor.save()
        versions.append(path.read_bytes())
        loaded = parse_file(path, versions[-1])
        assert loaded.document == document
        assert loaded.document.reading_names == document.reading_names
        assert not loaded.form_findings
        assert Counter(comments_in(text_of(loaded))) == comments
    for expected in reversed(versions[:-1]):
        assert editor.undo()
        editor.save()
        assert is_back(editor, expected)
    while editor.redo():
        editor.save()
    assert is_back(editor, versions[-1])


@settings(max_examples=200)
@given(st.data())
def test_a_mangled_file_is_refused_or_read_and_then_edited_faithfully(data):
    text = ANNOTATION
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        junk = st.sampled_from([*"\n\r\t ,:#-?{}[]\"'|>&*!%\x85\u2028\ufeffé", "\n  ", "? ", "- "])
        text = text[:at] + data.draw(junk) + text[at + data.draw(st.integers(0, 12)) :]
    rng = random.Random(data.draw(st.integers()))
    try:
        file = file_from(text, TEXT)
        assert all(finding.line for finding in file.findings)
        for _ in range(4):
            file = file.with_document(random_edit(file.document, rng, "New words"))
    except ArgmineError:
        return
    assert parse_file(file.path, file.to_bytes()).document == file.document


def test_an_edit_changes_only_its_own_line():
    file = file_from(ANNOTATION, TEXT)
    edited = file.with_document(edits.reword(file.document, "S1", "Build it."))
    assert changed_lines(file, edited) == [
        '-     text: "We should build the tram."  # as in the title',
        '+     text: "Build it."  # as in the title',
    ]


def test_a_new_field_follows_the_style_of_its_entry():
    file = file_from(ANNOTATION, TEXT)
    document = edits.toggle_outweighed(edits.set_lever(file.document, "T1", "S4"), "A1")
    text = text_of(file.with_document(document))
    assert "    premise: S2  # no lever is stated\n    lever_statement: S4\n" in text
    assert "{A1: {type: rebuts, source: S3, target: S1, outweighed: true}, A2:" in text


def test_a_deleted_entry_leaves_its_comments_and_those_of_the_next():
    file = file_from(ANNOTATION, TEXT)
    edited = file.with_document(edits.set_candidate(file.document, 0, None))
    assert "candidates:\n# the only real cue\n# a reply\n- {cue: But," in text_of(edited)


@pytest.mark.parametrize(("style", "text"), [("|+", "A\n"), (">", "A\n"), ("|-", "A")])
def test_blank_lines_after_a_block_of_text_are_no_part_of_it(style, text):
    blank = " " * 9
    yaml_text = f"statements:\n  S1:\n    text: {style}\n      A\n{blank}\n  S2: {{text: B}}\n"
    file = parse_file(Path("a.yaml"), yaml_text.encode())
    assert file.document.statements["S1"].text == text
    edited = file.with_document(edits.delete(file.document, "S2"))
    assert document_from(text_of(edited)) == edited.document


def test_an_indented_comment_stays_with_its_entry_and_never_becomes_text():
    second = "  S2:\n    text: B\n        # more on B\n"
    file = file_from(f"statements:\n  S1:\n    text: >\n      A\n{second}")
    assert second in text_of(file.with_document(edits.add_reconstructed(file.document, "C")))
    deleted = file.with_document(edits.delete(file.document, "S2"))
    assert text_of(deleted).endswith("      A\n  # more on B\n")


def test_line_ends_and_the_bom_stay():
    file = parse_file(Path("a.yaml"), LAYOUTS["windows"])
    data = file.with_document(edits.add_reconstructed(file.document, "More.")).to_bytes()
    assert data.startswith(b"\xef\xbb\xbf# The tram")
    assert data.count(b"\n") == data.count(b"\r\n") == ANNOTATION.count("\n") + 3


def test_a_key_with_a_typo_survives_an_edit_of_its_entry():
    file = file_from("statements:\n  S1: {text: Old, nmote: keep me}\n")
    edited = file.with_document(edits.reword(file.document, "S1", "New"))
    assert text_of(edited) == 'statements:\n  S1: {text: "New", nmote: keep me}\n'
    assert [finding.code for finding in edited.form_findings] == ["schema"]


def test_mending_a_field_clears_its_finding():
    file = file_from("connectors:\n  T1: {conclusion: S1, premise: [a, b]}\n")
    edited = file.with_document(with_entry(file.document, "T1", Connector("S1", "S2")))
    assert text_of(edited) == "connectors:\n  T1: {conclusion: S1, premise: S2}\n"
    assert file.form_findings
    assert not edited.form_findings


@pytest.mark.parametrize(
    "cue",
    [
        *("no", "on", "null", "1:30", "010", "1.10", "2026-11-06", "see #1", "so, then"),
        *("a\x85b", "\u2028", "\x1b[2J", "e\u0301", '"\\', " 😀 ", "\ufeff", "a" * 5000),
    ],
)
def test_text_that_yaml_would_guess_at_stays_text_for_any_reader(tmp_path, cue):
    document = Document(candidates=(Candidate(cue, kind=cue),))
    data = new_file(tmp_path / "a.yaml", document).to_bytes()
    assert parse_file(tmp_path / "a.yaml", data).document == document
    assert yaml.safe_load(data) == {"candidates": [{"cue": cue, "kind": cue}]}


def test_a_value_that_would_not_load_again_is_not_written():
    file = file_from(ANNOTATION)
    with pytest.raises(ArgmineError, match="Use one of weak, moderate, strong"):
        file.with_document(edits.put(file.document, "S1", Statement("A", strength="huge")))


def test_readings_are_written_in_their_new_order():
    file = file_from("readings:\n  a: {}  # first\n  b: {}\n")
    swapped = replace(file.document, readings={"b": Reading(), "a": Reading()})
    assert document_from(text_of(file.with_document(swapped))).main_reading == "b"
    renamed = edits.rename_reading(file.document, "a", "c")
    assert document_from(text_of(file.with_document(renamed))).reading_names == ("c", "b")
