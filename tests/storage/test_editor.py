import errno
import os
import stat
from dataclasses import replace

import pytest

from argmine.edits import add_candidate, add_reconstructed, dispose, reword
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import create_file, open_file
from argmine.storage.critique_files import choice, open_types
from argmine.storage.editor import ChangedOutsideError, Editor
from tests.documents import ANNOTATION, TEXT, span_in, write_tram


@pytest.fixture
def path(tmp_path):
    return write_tram(tmp_path)


def reworded(editor, id, text):
    editor.change(reword(editor.document, id, text))
    return editor.save()


def test_saving_without_an_edit_writes_nothing(path):
    before = path.stat()
    Editor(open_file(path)).save()
    assert (path.stat().st_mtime_ns, path.stat().st_ino) == (before.st_mtime_ns, before.st_ino)


@pytest.mark.skipif(os.name != "posix", reason="needs modes and symlinks")
def test_saving_keeps_the_mode_and_follows_a_symlink(path):
    path.chmod(0o640)
    link = path.parent / "elsewhere" / "link.yaml"
    link.parent.mkdir()
    link.symlink_to(path)
    editor = Editor(open_file(link))
    assert editor.document.text == TEXT
    reworded(editor, "S1", "Build it.")
    assert link.is_symlink()
    assert "Build it." in path.read_text()
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_a_change_from_outside_and_an_edit_are_both_kept(path):
    editor = Editor(open_file(path))
    path.write_text(ANNOTATION.replace("Demand is high.", "Demand is huge.") + "# theirs\n")
    assert reworded(editor, "S1", "Build it.")
    assert all(words in path.read_text() for words in ("huge", "# theirs", "Build it."))
    while editor.undo():
        editor.save()
    assert "huge" in path.read_text()
    assert "Build it." not in path.read_text()


def test_two_copies_combine_their_candidates(path):
    first, second = Editor(open_file(path)), Editor(open_file(path))
    first.change(add_candidate(first.document, span_in(TEXT, "some say")))
    first.save()
    second.change(dispose(second.document, 1, "structure"))
    second.save()
    dispositions = [each.disposition for each in open_file(path).document.candidates]
    assert dispositions == ["connector", "structure", None]


@pytest.mark.parametrize(
    "theirs",
    [
        ANNOTATION.replace('"We should build the tram."', "Theirs"),
        ANNOTATION + "<<<<<<< HEAD\n",
        ANNOTATION.replace("\ncandidates:", "  S5: {text: Theirs}\ncandidates:"),
    ],
)
def test_a_clash_overwrites_nothing_and_can_be_saved_elsewhere(path, theirs):
    editor = Editor(open_file(path))
    path.write_text(theirs)
    editor.change(add_reconstructed(editor.document, "Ours too"))
    with pytest.raises(ChangedOutsideError):
        reworded(editor, "S1", "Ours")
    editor.save_as(path.parent / "rescue" / "tram.yaml")
    assert path.read_text() == theirs
    rescued = open_file(path.parent / "rescue" / "tram.yaml").document
    assert (rescued.statements["S1"].text, rescued.text) == ("Ours", TEXT)


def test_work_that_is_saved_elsewhere_keeps_its_argument_types(path):
    editor = Editor(open_file(path))
    editor.change(editor.document, {("main", "T1"): choice(editor.document, "main", "T1", "novel")})
    editor.save_as(rescued := path.parent / "rescue" / "tram.yaml")
    assert open_types(rescued).types == open_types(path).types != {}


def test_damaged_argument_types_do_not_stop_a_rescue(path):
    open_types(path).path.write_text("{")
    Editor(open_file(path)).save_as(rescued := path.with_name("rescued.yaml"))
    assert open_file(rescued).document == open_file(path).document


def test_a_full_disk_keeps_the_file_whole_and_the_work_in_memory(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    editor = Editor(open_file(path))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(ArgmineError, match="No space left"):
            reworded(editor, "S1", "Build it.")
    assert path.read_text() == ANNOTATION
    assert sorted(file.name for file in path.parent.iterdir()) == ["tram.txt", "tram.yaml"]
    editor.save()
    assert "Build it." in path.read_text()


def test_a_read_only_file_is_not_replaced(path):
    path.chmod(0o444)
    with pytest.raises(ArgmineError, match="read-only"):
        reworded(Editor(open_file(path)), "S1", "Build it.")
    assert path.read_text() == ANNOTATION


def test_a_new_file_names_a_schema_that_every_checkout_has(path):
    document = replace(open_file(path).document, source="")
    new = create_file(path.parent / "annotations" / "ann" / "a.yaml", document).path
    reference = new.read_text().splitlines()[0].partition("$schema=")[2]
    assert reference == "../../schemas/annotation.schema.json"
    assert (new.parent / reference).is_file()
    with pytest.raises(ArgmineError, match="exists"):
        create_file(new, document)


def test_a_file_that_was_renamed_from_outside_is_not_made_again_unasked(path):
    editor = Editor(open_file(path))
    renamed = path.rename(path.with_name("new.yaml"))
    assert editor.missing
    assert not editor.save()
    with pytest.raises(ArgmineError, match="deleted or moved"):
        reworded(editor, "S1", "Build it.")
    assert (path.exists(), renamed.read_text(), editor.unsaved) == (False, ANNOTATION, True)
    renamed.rename(path)
    editor.save()
    assert "Build it." in path.read_text()


def test_a_missing_file_is_written_again_when_that_is_asked_for(path):
    editor = Editor(open_file(path))
    path.unlink()
    editor.save(recreate=True)
    assert (path.read_text(), editor.missing, editor.unsaved) == (ANNOTATION, False, False)
