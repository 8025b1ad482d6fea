"""apx, tgf and i23: as people write them, as we write them, and as nobody should."""

import json
from contextlib import suppress
from pathlib import Path

import clingo
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argmine.dung import Framework
from argmine.errors import ArgmineError
from argmine.formats.dung_files import READERS, read_framework

PATH = Path("f")
ATTACKS = ((0, 1), (1, 2))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        "arg(1).\narg(2).\narg(3).\natt(1,2).\natt(2,3).\n",
        "att(1, 2). att( 2 ,3 ) .arg(1). arg(2).arg (3) .",
        "% arg(9).\narg(1). % one\n%* arg(8).\narg(7). *% arg(2).\narg(3).\natt(1,\n2). att(2,3).%",
        'arg(1)\narg("2")\narg(3)\narg(1)\natt(1,"2")\natt("2",3)',
        "1\n2\n3\n#\n1 2\n2 3\n",
        "# by hand\n1 first one\n\n2 a # b\n 3\t\n # \n\n1\t2 rebuts\n# next\n2  3\n\n",
        "p af 3\n1 2\n2 3\n",
        "# made here\n#\n\np  af 3 # three\n# a1\n1\t2\n 2 3 # last\n\n",
    ],
)
def test_every_spelling_is_recognised_and_read_alike(tmp_path, text, line_end, encoding):
    file = tmp_path / "framework.txt"
    file.write_bytes(text.replace("\n", line_end).encode(encoding))
    assert read_framework(file) == Framework(("1", "2", "3"), ATTACKS)


def test_apx_names_may_be_more_than_constants():
    text = r'arg(S1). arg(a-1.2). arg(é). arg(p(a, 1)). arg("50% of \"a\", (b)."). att(p(a,1),S1).'
    names = ("S1", "a-1.2", "é", "p(a,1)", '50% of "a", (b).')
    assert READERS["apx"](text, PATH) == Framework(names, ((3, 0),))


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        ("apx", "arg(a).\n\natt(a,b).", "f:3: b is not declared"),
        ("apx", "arg(b).\natt(a,b).", "f:2: a is not declared"),
        ("apx", "arg(a).\natt(a).", "f:2: this is neither"),
        ("apx", "arg(a,b).", "f:1: this is neither"),
        ("apx", "arg(a).\nsupport(a,a).", "f:2: this is neither"),
        ("apx", "arg(1..3).", "f:1: this is neither"),
        ("apx", "arg(a;b).", "f:1: this is neither"),
        ("apx", "arg(a) :- arg(b).", "f:1: this is neither"),
        ("apx", "arg(a).\n%* never closed\narg(b).", "f:2: this comment"),
        ("apx", 'arg(a).\narg("a").', "f:2: .* the same name"),
        ("apx", "%* one\ntwo *% arg(a). % three\natt(a,b).", "f:3: b is not declared"),
        ("apx", "arg(a).\n%*%", "f:2: this comment"),
        ("apx", "arg(a%* no join *%b).", "f:1: this is neither"),
        ("tgf", "a\n#\n\na b", "f:4: 'b' is not declared"),
        ("tgf", "a\n#\na", "f:3: an attack needs two names"),
        ("tgf", "a\nb\na b\n", "f:3: this may be an attack"),
        ("tgf", "claim one\nclaim two\n#", "f:2: 'claim' is declared twice"),
        ("tgf", "#1\n#2\n#\n#1 #2", "f:1: this may be a name or a comment"),
        ("i23", "", "f:1: the header is missing"),
        ("i23", "# c\np aba 3", "f:2: the header is missing"),
        ("i23", "p af 2\n1 3", "f:2: argument 3 is not declared"),
        ("i23", "p af 2\n0 1", "f:2: argument 0 is not declared"),
        ("i23", "#\np af 2\n1 2\n\n# 7\n-1 2\n2 1\n\n", "f:6: argument -1 is not declared"),
        ("i23", "p af 2\n1 2\n\n1\n2\n\n", "f:4: this line is not an attack"),
        ("i23", "p af 2 1 2", "f:1: the header is missing"),
        ("i23", "p af 2\n1 2 1", "f:2: this line is not an attack"),
        ("i23", "p af 2\np af 2", "f:2: this line is not an attack"),
        pytest.param(
            "i23", "p af 2\n1 " + "9" * 5000, "f:2: this line is not an attack", id="long number"
        ),
        ("i23", "p af 5000001", "f:1: this framework is over the limit of 5,000,000 arguments"),
        pytest.param(
            "i23", "p af " + "9" * 5000, "f:1: this framework is over the limit", id="long header"
        ),
    ],
)
def test_a_fault_is_named_with_its_line(reader, text, message):
    with pytest.raises(ArgmineError, match=message):
        READERS[reader](text, PATH)


def test_the_suffix_decides_only_where_the_content_does_not(tmp_path):
    for name, text in {"a.af": "arg(x).", "b.TGF": "x\n", "c.txt": "x\n"}.items():
        (tmp_path / name).write_text(text)
    assert read_framework(tmp_path / "a.af").names == ("x",)
    assert read_framework(tmp_path / "b.TGF").names == ("x",)
    assert read_framework(tmp_path / "c.txt", "tgf").names == ("x",)
    with pytest.raises(ArgmineError, match="does not look like a Dung framework"):
        read_framework(tmp_path / "c.txt")


@st.composite
def frameworks(draw, name):
    names = tuple(draw(st.lists(name, unique=True, max_size=5)))
    index = st.integers(0, max(len(names) - 1, 0))
    return Framework(names, tuple(draw(st.lists(st.tuples(index, index), max_size=len(names)))))


ANY_NAME = st.text('aS01_n é"\\\n%#(),.', max_size=4) | st.just("not")


@given(frameworks(ANY_NAME))
def test_apx_means_the_same_to_us_and_to_clingo(framework):
    spelt = [json.dumps(name, ensure_ascii=False) for name in framework.names]
    text = "".join(f"arg({name}).\n" for name in spelt)
    text += "".join(f"att({spelt[a]},{spelt[b]}).\n" for a, b in framework.attacks)
    assert READERS["apx"](text, PATH) == framework

    control = clingo.Control()
    control.add(text)
    control.ground()
    terms = [atom.symbol.arguments[0] for atom in control.symbolic_atoms.by_signature("arg", 1)]
    assert {term.string for term in terms} == set(framework.names)


@given(frameworks(st.text('aé1%"(', min_size=1, max_size=3)))
def test_a_name_in_tgf_is_any_word(framework):
    names = framework.names
    lines = [*names, "#", *(f"{names[a]} {names[b]}" for a, b in framework.attacks)]
    assert READERS["tgf"]("\n".join(lines), PATH) == framework


PIECES = {
    "apx": ["arg(a).", "att(a,a).", "arg(", "att(", "a", '"', "\\", ")", ",", ".", "%", "%*", "*%"],
    "tgf": ["a\n", "b x\n", "#\n", "a b\n", "a", "#"],
    "i23": ["p af 2\n", "p af ", "1 2\n", "1", "0", "-", "#", "²", "9" * 8],
}


@pytest.mark.parametrize("name", READERS)
@settings(max_examples=200)
@given(st.data())
def test_any_text_gives_a_sound_framework_or_a_clear_error(name, data):
    piece = st.sampled_from([*PIECES[name], " ", "\n"]) | st.characters()
    text = data.draw(st.sampled_from(["", PIECES[name][0]])) + "".join(data.draw(st.lists(piece)))
    with suppress(ArgmineError):
        framework = READERS[name](text, PATH)
        assert len(set(framework.names)) == len(framework.names)
        assert all(0 <= end < len(framework.names) for pair in framework.attacks for end in pair)
