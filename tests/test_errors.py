import pickle
from pathlib import Path

import pytest

from argmine.document.findings import Finding, FindingsError
from argmine.errors import ArgmineError


@pytest.mark.parametrize(
    ("place", "text"),
    [
        ((), "no."),
        (("a.txt",), "a.txt: no."),
        (("a.txt", 3), "a.txt:3: no."),
        (("a.txt", 3, 7), "a.txt:3:7: no."),
    ],
)
def test_an_error_prints_as_much_of_its_place_as_it_knows(place, text):
    assert str(ArgmineError("no.", *place)) == text


def test_an_error_keeps_its_place_on_the_way_from_a_worker():
    errors = ArgmineError("no.", Path("a"), 3, 7), FindingsError("a", [Finding("schema", "no.")])
    for error in errors:
        copy = pickle.loads(pickle.dumps(error))
        assert (str(copy), vars(copy)) == (str(error), vars(error))


def test_a_file_is_named_once_even_if_its_name_is_a_word_of_the_message():
    assert ArgmineError("the file is empty.").naming(Path("file")) == "file: the file is empty."
    assert ArgmineError("no.", Path("a"), 3).naming(Path("a")) == "a:3: no."
    assert ArgmineError("no.", Path("b")).naming(Path("a")) == "a: b: no."
