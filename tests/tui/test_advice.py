"""Advice makes room for the work once the user has had practice."""

import pytest

from argmine_tui.state.place import ENOUGH_PRACTICE, Practice
from argmine_tui.tutorial import copy_example
from tests.tui.driving import annotating

SENTENCE = (
    "The council should mend bridge number {0} before the winter comes, whatever the cost of the "
    "work may be to the households and the businesses of the town and of the villages around it."
)


def rows_of_work(app):
    screen = app.app.screen
    return screen.query_one("#body").outer_size.height - screen.guide.outer_size.height


@pytest.mark.parametrize("name", ["ruling", "debate"])
async def test_the_text_and_the_list_have_17_of_24_rows_while_advice_shows(tmp_path, name):
    copy_example(tmp_path)
    async with annotating(tmp_path / "annotations" / f"{name}.yaml") as app:
        for step in app.app.screen.workflow.steps:
            await app.open_step(step.NAME)
            for key in ("home", "end"):
                await app.press(key)
                assert rows_of_work(app) >= 17 or step.needs_whole_detail, app.screen()
            assert app.shows(step.GUIDE.split(". ")[0]), app.screen()


async def test_advice_goes_after_a_few_decisions_in_any_file_and_comes_back_on_request(tmp_path):
    for name in ("first", "second"):
        (tmp_path / f"{name}.txt").write_text("\n\n".join(map(SENTENCE.format, range(12))))
    async with annotating(tmp_path / "first.txt") as app:
        assert app.shows("Keep every claim")
        assert rows_of_work(app) >= 17
        await app.press(*["enter"] * ENOUGH_PRACTICE)
        assert app.shows("Paragraph: Y accept")
        for _ in range(ENOUGH_PRACTICE):
            await app.do("speaker")
            assert app.shows("changes no verdict")
            await app.choose("the author")
    async with annotating(tmp_path / "second.txt") as app:
        assert not app.shows("Keep every claim")
        assert app.shows("Suggested.")
        assert rows_of_work(app) >= 17
        app.app.screen.say("A message of two lines. " * 5)
        await app.press("down")
        assert rows_of_work(app) >= 17
        await app.do("help")
        assert app.shows("Keep every claim")
        await app.pilot.resize_terminal(100, 150)
        assert app.shows("Take the last fragment back.")
        assert app.shows("Put in words from elsewhere in the text.")
        await app.press("escape", "@")
        assert not app.shows("changes no verdict")
        await app.press("?")
        assert app.shows("changes no verdict")
        await app.press("escape", "2")
        assert app.shows("Say what each cue does")


@pytest.mark.parametrize("content", ["", "[1]", '{"a": null}', '{"a": Infinity}'])
def test_a_damaged_record_of_practice_starts_anew(tmp_path, monkeypatch, content):
    monkeypatch.setattr("argmine_tui.state.place._own_folder", lambda: tmp_path)
    (tmp_path / "practice.json").write_text(content)
    for _ in range(ENOUGH_PRACTICE):
        assert Practice().needs("Look first.")
        Practice().count("Look first.")
    assert not Practice().needs("Look first.")
