"""Deciding paragraphs at once, setting them aside, and moving and working by paragraph."""

import pytest

from argmine.document.spans import set_aside_in
from tests.tui.driving import annotating

PARAGRAPHS = [
    "# Opening",
    "We thank the harbour master, because he lent us the hall. The minutes were read aloud.",
    "Tea was served late, but nobody left.",
    "# The ferry",
    "The ferry should run at night, because the nurses have no other way home.",
    "The fares should stay low, because most riders are poor. The crew wore blue.",
    "# Close",
    "The meeting ended at nine.",
]


@pytest.fixture
def minutes(tmp_path):
    path = tmp_path / "minutes.txt"
    path.write_text("\n\n".join(PARAGRAPHS))
    return path


def words_set_aside(app):
    return [app.saved.text[start:end] for start, end in set_aside_in(app.saved)]


async def test_paragraphs_are_decided_at_once_and_the_title_shows_what_is_left(minutes):
    async with annotating(minutes) as app:
        assert app.shows("¶ 2 of 8 ·??·??·?")
        await app.do("set aside", "dismiss ¶", "accept ¶", "accept", "accept", "dismiss ¶")
        assert app.shows("¶ 8 of 8 ·-·····?")
        assert words_set_aside(app) == [PARAGRAPHS[1]]
        assert [each.proposed for each in app.saved.statements.values()] == [False] * 4 + [True]
        assert [cue.disposition for cue in app.saved.candidates] == ["no_argument", None, None]
        await app.do("previous paragraph", "set aside")
        assert app.shows("This passage holds S8, so it cannot be set aside.")
        await app.open_step("Cues")
        await app.do("next open", "accept ¶")
        assert [cue.disposition for cue in app.saved.candidates][1:] == ["connector", None]


async def test_a_selected_passage_is_set_aside_and_a_paragraph_of_it_taken_back(minutes):
    async with annotating(minutes) as app:
        await app.do("passage", "paragraph", "confirm")
        await app.choose("Set it aside")
        assert words_set_aside(app) == ["\n\n".join(PARAGRAPHS[1:3])]
        await app.do("suggest")
        assert app.shows("Suggested 0 statements and 0 cues.")
        await app.do("paragraphs")
        await app.type("aside tea")
        assert app.shows("aside Tea was served late")
        await app.do("take back")
        assert words_set_aside(app) == [PARAGRAPHS[1]]
        assert app.shows("and suggested 2 proposals and 1 cue.")
        await app.do("undo")
        assert words_set_aside(app) == ["\n\n".join(PARAGRAPHS[1:3])]


async def test_each_paragraph_is_taken_through_three_steps_and_the_work_is_resumed(minutes):
    async with annotating(minutes) as app:
        await app.do("next heading", "by paragraph")
        assert app.step.rows == ["S6", "S7"]
        await app.do("main claim", "accept ¶", "next open")
        assert (app.step.NAME, len(app.step.rows)) == ("Cues", 1)
        await app.do("no argument", "next open")
        assert (app.step.NAME, app.step.key) == ("Links", "S7")
        await app.do("accept", "next open")
        assert app.step.rows == ["S8", "S9", "S10"]
    async with annotating(minutes) as app:
        assert app.step.rows == ["S8", "S9", "S10"]
        await app.go_to("nine")
        assert app.shows("¶ 8 of 8")
        await app.do("set aside")
        assert app.shows("¶ 2 of 8")
        await app.do("whole text")
        assert len(app.step.rows) == 10


async def test_with_suggestions_off_a_paragraph_is_still_set_aside(minutes):
    async with annotating(minutes, suggestions=False) as app:
        await app.do("by paragraph", "next paragraph", "set aside", "set aside")
        assert words_set_aside(app) == PARAGRAPHS[1:3]


async def test_a_passage_that_is_gone_from_the_text_can_be_forgotten(minutes):
    path = minutes.with_suffix(".yaml")
    path.write_text("source: minutes.txt\nset_aside:\n  - {span: The band … went home}\n")
    async with annotating(path) as app:
        await app.open_step("Check")
        await app.press("enter")
        await app.choose("Forget it")
        assert app.saved.set_aside == ()


async def test_a_statement_is_split_by_number_and_rewording_goes_on_to_the_next(minutes):
    path = minutes.with_suffix(".yaml")
    path.write_text(
        "source: minutes.txt\nstatements:\n"
        "  S1: {text: Thanks., span: 'We thank the harbour master, because he lent us the hall. "
        "The minutes were read aloud', proposed: true}\n"
        "  S2: {text: Tea., span: Tea was served late, proposed: true}\n"
    )
    async with annotating(path) as app:
        await app.do("split")
        assert app.shows("master,1because he lent us the hall.2The")
        await app.press("2")
        assert app.saved.statements["S3"].text == "The minutes were read aloud."
        await app.do("reword", "confirm")
        assert app.step.key == "S2"
