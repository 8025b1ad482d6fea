"""Speakers, the analyst's own statements and origins, through the real app."""

import pytest

import argmine
from argmine.suggest.why import attribution
from tests.documents import span_in
from tests.tui.driving import annotating

TEXT = "We should build the tram. Critics say that it costs too much. It is also slow to build.\n"


@pytest.fixture
def text(tmp_path):
    (path := tmp_path / "tram.txt").write_text(TEXT)
    return path


async def test_a_cue_suggests_a_speaker_who_is_then_offered_again(text):
    async with annotating(text) as app:
        await app.do("accept all")
        await app.go_to("costs")
        assert app.shows("Said by critics? Press @.")
        await app.do("speaker")
        await app.press("enter")
        await app.go_to("slow")
        assert not app.shows("Said by")
        await app.do("speaker")
        await app.choose("critics")
        assert [each.speaker for each in app.saved.statements.values()] == [
            "",
            "critics",
            "critics",
        ]
        assert app.shows("✓ S3 critics: It is also slow")
        await app.do("speaker")
        await app.choose("the author")
        assert not app.saved.statements["S3"].speaker


async def test_the_analysts_statement_needs_no_span_and_is_marked_everywhere(text, run):
    async with annotating(text) as app:
        await app.do("accept all", "own")
        await app.type("Nobody has counted the [b]riders")
        assert app.shows("analyst: Nobody has counted the [b]riders")
    path = text.with_suffix(".yaml")
    assert "no-span" not in [finding.code for finding in argmine.validate(path)]
    for command in ("show", "extensions", "weigh"):
        assert "analyst: Nobody has counted" in run(command, path).stdout


async def test_an_origin_is_typed_once_and_then_chosen(text):
    async with annotating(text) as app:
        await app.do("accept all", "origin")
        await app.type("Survey of 2020")
        await app.go_to("slow")
        await app.do("origin")
        await app.press(*"survey")
        assert app.choices == ["Survey of 2020", "new: survey"]
        await app.press(*" of 2020")
        assert app.choices == ["Survey of 2020"]
        await app.do("choose")
        assert [each.origin for each in app.saved.statements.values()].count("Survey of 2020") == 2


@pytest.mark.parametrize(
    ("text", "cue", "speaker"),
    [
        ("According to Dr. Ames, it works.", "According to", "Dr. Ames"),
        ("So it works, according to the ferry company.", "according to", "the ferry company"),
        ("It may be objected that it works.", "It may be objected that", "others"),
        ("Experts argue that it works.", "Experts argue that", "experts"),
        ("Laut dem neuen Gutachten gilt immer: it works.", "Laut", "Gutachten"),
        ("Experts argue that it rains. Yet it works.", "Experts argue that", None),
    ],
)
def test_the_speaker_that_a_cue_suggests(text, cue, speaker):
    found = attribution(text, span_in(text, "it works"), span_in(text, cue))
    assert (found and found.speaker) == speaker


async def test_a_statement_of_ones_own_can_be_added_among_the_links(text):
    async with annotating(text) as app:
        await app.do("accept all")
        await app.open_step("Links")
        keys = [key for each in app.app.screen.commands() for key in each.keys.split(",")]
        assert len(keys) == len(set(keys))
        await app.do("own")
        await app.type("Nobody has counted")
        assert [*app.saved.statements.values()][-1].speaker == "analyst"
