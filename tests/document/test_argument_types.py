import re

import pytest

from argmine.critique.argument_types import NOVEL, by_name, forms, levers, substances, type_of
from argmine.errors import ArgmineError

EVERY_TYPE = [each for form in forms() for code in substances(form) for each in levers(form, code)]


def test_form_then_substance_then_lever():
    assert list(forms()) == ["α", "β", "γ", "δ"]
    assert list(substances("δ")) == ["I", "II", "III"]
    assert [each.code for each in levers("β", "su")] == ["β su To", "β su G", "β su novel"]
    assert [each.code for each in levers("α", "FV")] == ["α FV novel"]


def test_each_code_names_its_own_described_type():
    assert all(type_of(each.code) == each and each.description for each in [*EVERY_TYPE, NOVEL])


def test_the_table_has_the_fifty_types_of_the_reference(shared):
    reference = (shared / "reference/pta.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([αβγδ] \w+ \w+) \| (.+) \| (.+) \|$", reference, re.MULTILINE)
    assert len(rows) == 50
    assert [
        (code, type_of(code).name, type_of(code).keyword or "none") for code, *_ in rows
    ] == rows
    assert {each.name for each in EVERY_TYPE} == {
        "novel",
        "precedent",
        "rule",
        *(name for _, name, _ in rows),
    }


@pytest.mark.parametrize("spelling", ["α FF Cau", "alpha ff cau", " Α  FF CAU "])
def test_other_spellings(spelling):
    assert type_of(spelling).code == "α FF Cau"


@pytest.mark.parametrize(
    ("code", "remedy"),
    [
        ("expert opinion", "Did you mean 'δ III Exp'"),
        ("witness", "Did you mean 'δ III Tes'"),
        ("β ss G", "Did you mean"),
        ("", "'novel'"),
    ],
)
def test_an_unknown_code_gets_a_remedy(code, remedy):
    with pytest.raises(ArgmineError, match=f"is no argument type.*{remedy}"):
        type_of(code)


def test_each_lever_is_listed_once_by_name_in_the_place_that_is_preferred():
    listed = by_name(("α", "PF"))
    assert sorted(each.name for each in listed) == sorted({t.name for t in EVERY_TYPE} - {"novel"})
    assert all(each.also_called for each in listed)
    assert "rule (α PF Ru)" in [each.title for each in listed[:4]]
