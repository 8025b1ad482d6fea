import re
from pathlib import Path, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from argmine.formats.output import identifiers
from argmine.storage.disk import FileNames, document_names, file_name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *[
            ("R-causal", "R-causal"),
            ("Größe 1.2", "Größe 1.2"),
            ("../x", "_._x"),
            ("a\\b:c", "a_b_c"),
        ],
        *[("", "_"), ("..", "__"), ("NUL", "_NUL"), ("con.v1", "_con.v1"), ("a\x1b\n", "a__")],
    ],
)
def test_file_name(text, name):
    assert file_name(text) == name


@given(st.text() | st.text(min_size=90))
def test_any_text_names_one_visible_file(text):
    name = file_name(text)
    assert PureWindowsPath(name).parts == (name,)
    assert not name.startswith(".")
    assert len(name.encode()) <= 101


def test_names_differ_on_a_disk_that_ignores_case():
    names = FileNames("index")
    assert [names.take(name) for name in ["a", "A", "a-2", "Index"]] == [
        "a",
        "A-2",
        "a-2-2",
        "Index-2",
    ]


def test_namesakes_get_their_folders():
    files = [
        "x/a1/tram.yaml",
        "x/a2/Tram.yaml",
        "x/a1/bus.yaml",
        "x/a1-tram.yaml",
        "y/z.yaml",
        "y/z.yml",
    ]
    names = document_names(list(map(Path, files)))
    assert list(names.values()) == ["a1-tram-2", "a2-Tram", "bus", "a1-tram", "z", "z-2"]


@given(st.sets(st.text("Sé_-.2", min_size=1, max_size=4)))
def test_identifiers_fit_and_never_collide(ids):
    names = identifiers(sorted(ids))
    fits = re.compile("[A-Za-z][A-Za-z0-9_]*").fullmatch
    assert len(set(names.values())) == len(ids)
    assert all(fits(name) and (name == id or not fits(id)) for id, name in names.items())
