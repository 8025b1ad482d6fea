from dataclasses import replace

import pytest

from argmine import edits
from argmine.storage.editor import ClashError, reconcile
from tests.documents import document_from


def test_a_renamed_main_reading_stays_the_main_one():
    base = document_from("readings: {main: {}, R: {}}")
    renamed, added = edits.rename_reading(base, "main", "plain"), edits.add_reading(base, "Q")
    assert reconcile(base, renamed, added).reading_names == ("plain", "R", "Q")
    assert reconcile(base, added, renamed).reading_names == ("plain", "R", "Q")


def test_a_decision_does_not_pass_to_another_candidate_with_the_same_cue():
    base = document_from("candidates: [{cue: so, at: [0, 2]}, {cue: so, at: [5, 7]}]")
    ours = edits.set_candidate(base, 0, None)
    with pytest.raises(ClashError, match='"so" at 0'):
        reconcile(base, ours, edits.dispose(base, 0, "content"))
    [kept] = reconcile(base, ours, edits.dispose(base, 1, "content")).candidates
    assert (kept.at, kept.disposition) == (((5, 7),), "content")


def test_a_null_of_the_users_own_is_kept():
    base = document_from("x-a: null")
    ours, theirs = (replace(base, extra={"x-a": None, key: 1}) for key in ("x-b", "x-c"))
    assert reconcile(base, ours, theirs).extra == {"x-a": None, "x-b": 1, "x-c": 1}
