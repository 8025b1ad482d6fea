"""An ID that a file has had is never given out again."""

import random
import shutil
import subprocess
from dataclasses import replace

import pytest

import argmine
from argmine import edits
from argmine.document.ids import RETIRED, defined
from argmine.document.model import Connector, Line, Stance, Statement
from argmine.edits import new_id
from argmine.storage.annotation_file import create_file, open_file
from argmine.storage.editor import ChangedOutsideError, Editor
from tests.documents import TEXT, document_from
from tests.random_edits import random_edit

START = document_from(
    """
    main_claims: [S1]
    statements: {S1: {text: One}, S2: {text: Two}, S3: {text: Three}, S4: {text: Four}}
    connectors: {T1: {conclusion: S1, premise: S2}}
    stances: {A1: {type: rebuts, source: S3, target: S1}}
    """,
    TEXT,
)
S4 = '  S4:\n    text: "Four"\n'


@pytest.fixture
def path(tmp_path):
    return create_file(tmp_path / "a.yaml", START).path


def edit(path, change):
    editor = Editor(open_file(path))
    editor.change(change(editor.document))
    editor.save()


def next_statement(path):
    return new_id(open_file(path).document, Statement)


def added(document, text="New"):
    return edits.add_reconstructed(document, text)


@pytest.mark.parametrize(
    "remove",
    [
        lambda d: edits.delete(d, "S4"),
        lambda d: edits.merge(d, "S4", "S1"),
        lambda d: edits.join(d, "S1", "S4"),
    ],
)
def test_the_highest_id_is_not_used_again(remove):
    assert list(added(remove(START)).statements) == ["S1", "S2", "S3", "S5"]


def test_nor_is_that_of_a_link_that_fell_with_it_or_of_a_line():
    lined = edits.set_line(START, "L1", Line("Case", "S1", "for"))
    after = edits.delete(lined, "S1")
    assert [new_id(after, kind) for kind in (Connector, Stance, Line)] == ["T2", "A2", "L2"]
    assert new_id(edits.set_line(lined, "L1", None), Line) == "L2"


@pytest.mark.parametrize(
    "remove",
    [
        lambda d: edits.delete(d, "S5", "R"),
        lambda d: edits.revert(d, "R", "S5"),
        lambda d: edits.delete_reading(d, "R"),
    ],
)
def test_nor_is_one_that_only_a_reading_had(remove):
    document = edits.add_reconstructed(edits.add_reading(START, "R"), "Five", "R")
    assert new_id(remove(document), Statement) == "S6"


def test_nor_is_one_that_a_link_still_names():
    dangling = replace(START, stances={"A1": Stance("rebuts", "S9", "S1")})
    assert new_id(dangling, Statement) == "S10"


def test_nor_is_one_that_a_script_took_out_by_itself(path):
    document = argmine.load(path)
    shorter = replace(document, statements=dict(list(document.statements.items())[:3]))
    assert new_id(shorter, Statement) == "S5"
    argmine.save(shorter, path)
    assert next_statement(path) == "S5"


def test_only_the_loss_of_the_highest_id_is_recorded(path):
    edit(path, added)
    edit(path, lambda d: edits.delete(d, "S4"))
    assert "retired" not in path.read_text()
    edit(path, lambda d: edits.delete(d, "S5"))
    recorded = path.read_text()
    assert "\nretired_statements: [S5]\n" in recorded
    edit(path, added)
    assert (
        path.read_text().replace('  S6:\n    text: "New"\n    reconstructed: true\n', "")
        == recorded
    )


def test_undo_gives_no_id_back(path):
    editor, before = Editor(open_file(path)), path.read_text()
    editor.change(edits.delete(editor.document, "S4"))
    editor.undo()
    editor.save()
    assert path.read_text() == before
    editor.change(added(editor.document))
    editor.save()
    editor.undo()
    editor.save()
    assert (editor.document, next_statement(path)) == (START, "S6")
    editor.redo()
    assert "S5" in editor.document.statements


@pytest.mark.parametrize("notice", [Editor.catch_up, Editor.reload])
def test_a_deletion_by_hand_is_remembered_and_written_with_the_next_save(path, notice):
    editor = Editor(open_file(path))
    path.write_text(by_hand := path.read_text().replace(S4, ""))
    notice(editor)
    assert (new_id(editor.document, Statement), editor.unsaved) == ("S5", False)
    assert path.read_text() == by_hand
    editor.save()
    assert next_statement(path) == "S5"


def test_both_peoples_records_survive_combining(path):
    editor = Editor(open_file(path))
    editor.change(edits.delete(added(editor.document), "S5"))
    edit(path, lambda d: edits.delete(d, "T1"))
    editor.save()
    document = open_file(path).document
    assert (new_id(document, Statement), new_id(document, Connector)) == ("S6", "T2")


@pytest.mark.parametrize(
    "theirs",
    [
        lambda d: added(d, "Theirs"),
        lambda d: edits.delete(added(d, "Theirs"), "S5"),
        lambda d: edits.add_reconstructed(edits.add_reading(d, "R"), "Theirs", "R"),
    ],
)
def test_an_id_that_someone_else_used_meanwhile_is_not_saved(path, theirs):
    editor = Editor(open_file(path))
    editor.change(added(editor.document))
    edit(path, theirs)
    with pytest.raises(ChangedOutsideError, match="both gave the ID S5"):
        editor.save()


@pytest.mark.parametrize("seed", range(6))
def test_no_edit_undo_or_reopening_uses_an_id_again(path, seed):
    rng, editor, had = random.Random(seed), Editor(open_file(path)), set()

    def ids():
        return {id for section in RETIRED for id in defined(editor.document, section)}

    for _ in range(60):
        had |= (before := ids())
        if (choice := rng.random()) < 0.2:
            editor.undo()
        elif choice < 0.3:
            editor = Editor(open_file(path))
        else:
            editor.change(random_edit(replace(editor.document, text=TEXT), rng, "Words"))
            assert had.isdisjoint(ids() - before - {"L1"})  # that one is set, not given out
        editor.save()


def merged(path, ours, theirs, *options):
    """Let git merge two changes to the file. Was that clean?"""
    if not shutil.which("git"):
        pytest.skip("needs git")
    base, other = (shutil.copy(path, path.with_name(name)) for name in ("base.yaml", "b.yaml"))
    edit(path, ours)
    edit(other, theirs)
    return subprocess.run(["git", "merge-file", *options, path, base, other]).returncode == 0


def test_after_a_clean_merge_an_objection_does_not_hit_another_statement(path):
    objection = Stance("rebuts", "S2", "S4")
    assert merged(
        path, lambda d: added(edits.delete(d, "S4")), lambda d: edits.add_link(d, objection)
    )
    assert "unknown-reference" in [finding.code for finding in argmine.validate(path)]


@pytest.mark.parametrize(
    "theirs",
    [
        lambda d: edits.delete(d, "S4"),
        lambda d: edits.delete(d, "T1"),
        lambda d: edits.delete(d, "A1"),
        lambda d: edits.toggle_main_claim(d, "S2"),
        lambda d: edits.reword(d, "S1", "First"),
    ],
)
def test_the_record_gives_git_no_conflict_with_other_changes(path, theirs):
    assert merged(path, lambda d: edits.delete(d, "S4"), theirs)
    assert argmine.load(path).retired_statements == ("S4",)


@pytest.mark.parametrize("style", [[], ["--diff3"]])
@pytest.mark.parametrize(
    ("add", "advice"),
    [
        (added, "their own S5, keep both entries: call one of them S6"),
        (
            lambda d, words: edits.add_link(d, Connector("S1", "S3" if words == "Ours" else "S4")),
            "their own T2, keep both entries: call one of them T3",
        ),
    ],
)
def test_a_conflict_over_one_new_id_says_how_to_mend_it(path, add, advice, style):
    assert not merged(path, lambda d: add(d, "Ours"), lambda d: add(d, "Theirs"), *style)
    [finding] = argmine.validate(path)
    assert advice in finding.message


def test_so_does_a_file_in_which_both_sides_were_kept(path):
    path.write_text(path.read_text().replace(S4, S4 + S4.replace("Four", "Other")))
    assert "call one of them S5" in "".join(each.message for each in argmine.validate(path))


def test_a_conflict_that_shows_one_old_entry_does_not_advise_renaming(path):
    ours, theirs = (lambda d, w=words: edits.reword(d, "S2", w) for words in "AB")
    assert not merged(path, ours, theirs, "--diff3")
    assert "call one" not in argmine.validate(path)[0].message


def test_a_conflict_between_two_records_says_which_to_keep(path):
    assert not merged(
        path, lambda d: edits.delete(d, "S4"), lambda d: replace(d, retired_statements=("S7",))
    )
    assert "keep the higher ID" in argmine.validate(path)[0].message


def test_the_id_of_a_deleted_issue_is_not_given_out_again():
    deleted = edits.set_issue(edits.add_issue(START, "Which?"), "I1", None)
    assert list(edits.add_issue(deleted, "Why?").issues) == ["I2"]
