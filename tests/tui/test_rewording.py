"""The keys that save typing when a statement is reworded."""

import pytest

from argmine_tui.word_editing import Completer, Selection, Wording, clause_starts, tidied
from tests.tui.driving import annotating

TEXT = "The harbour ferry is old. It leaks, as everybody knows, at the stern.\n"
ANNOTATION = """source: ferry.txt
statements:
  S1: {text: The harbour ferry is old., span: The harbour ferry is old}
  S2: {text: "It leaks, as everybody knows, at the stern.", span: It leaks}
"""


@pytest.fixture
def ferry(tmp_path):
    (tmp_path / "ferry.txt").write_text(TEXT)
    (tmp_path / "ferry.yaml").write_text(ANNOTATION)
    return tmp_path / "ferry.yaml"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("|In short, it leaks, badly.", "|It leaks, badly."),
        ("It leaks, |as we know, at the stern.", "It leaks |at the stern."),
        ("It le|aks at the stern, as we know.", "It leaks|, as we know."),
        ("It leaks |at the stern.", "It leaks|."),
        ("It leaks; or so they say!|", "It leaks|!"),
        ("船很旧，|它漏水。", "船很旧|。"),
        ("It leaks.|", "|."),
        ("|", "|"),
    ],
)
def test_dropping_a_clause_leaves_a_sentence(before, after):
    assert "|".join(Wording(*before.split("|")).without_clause(lambda *_: False)) == after


def test_words_are_completed_and_continued_as_the_text_has_them():
    complete = Completer([("The FERRY of Oslo. The fees rose. Our ferry leaks.", 1)]).completions
    assert [complete(each) for each in ("Our f", "Our ferry", "ferry of ", "Our z")] == [
        ["erry", "ees"],
        [" leaks"],
        ["Oslo", "ferry"],
        [],
    ]
    assert tidied("It costs  .5 more , at least . ") == "It costs .5 more, at least."


async def test_a_wording_is_mended_with_few_keys(ferry):
    async with annotating(ferry) as app:
        await app.go_to("S2")
        await app.do("reword", "next clause", "next clause", "drop clause")
        await app.press("home", "delete", "delete", *"The h")
        assert app.shows("Tab: harbour")
        await app.do("complete", "complete", "confirm")
        assert app.saved.statements["S2"].text == "The harbour ferry leaks at the stern."


async def test_other_words_are_put_in_and_escape_keeps_what_was_typed(ferry):
    async with annotating(ferry) as app:
        await app.go_to("S2")
        await app.do("reword", "clear", "other words")
        await app.choose("Select words")
        await app.do("clause", "cancel")
        await app.press(*"No wonder:")
        await app.do("other words", "cancel", "other words")
        await app.choose("S1")
        await app.do("other words")
        await app.choose("Select words")
        await app.press("right", "enter", "ctrl+z", ".", "enter")
        assert app.saved.statements["S2"].text == "No wonder: the harbour ferry is old."


@pytest.mark.parametrize(("name", "comma"), [("zh", "，"), ("ar", "، ")])
def test_another_scripts_comma_is_a_place_to_split(shared, name, comma):
    text = (shared / f"cases/genres/{name}.txt").read_text(encoding="utf-8")
    place = text.index(comma) + len(comma)
    assert Selection.at(text, 0).leapt(1, lambda *_: False).cursor[0] == place
    assert clause_starts(text, lambda *_: False)[1] == place


async def test_a_digit_splits_at_another_scripts_comma(tmp_path):
    (tmp_path / "zh.txt").write_text("渡轮很旧，我们需要一座桥。\n", encoding="utf-8")
    statement = "S1: {text: 渡轮很旧，我们需要一座桥。, span: 渡轮很旧，我们需要一座桥}"
    path = tmp_path / "zh.yaml"
    path.write_text(f"source: zh.txt\nstatements:\n  {statement}\n", encoding="utf-8")
    async with annotating(path, suggestions=False) as app:
        await app.do("split", "by number")
        assert app.saved.statements["S2"].span == "我们需要一座桥"


async def test_the_cursor_moves_by_what_looks_like_one_character(ferry):
    family, thumb, flag, heart = "👨\u200d👩\u200d👧", "👍🏽", "🇩🇪", "❤\ufe0f"
    wording = f"{family}{thumb}{flag}{flag}{heart}कि x{heart}"
    ferry.write_text(ANNOTATION.replace("The harbour ferry is old.", wording), encoding="utf-8")
    async with annotating(ferry) as app:
        await app.do("reword")
        await app.press("backspace", "home", "delete", "right", "right", "a", "right", "right")
        await app.press("left", "backspace", "right", "ctrl+right", "b", "enter")
        assert app.saved.statements["S1"].text == f"{thumb}{flag}a{heart}किb x"


async def test_citations_are_typed_into_a_statements_fields(ferry):
    async with annotating(ferry) as app:
        await app.do("fields")
        await app.choose("cites")
        await app.press(*"Lee; [4]", "enter")
        assert app.saved.statements["S1"].cites == ("Lee", "[4]")
