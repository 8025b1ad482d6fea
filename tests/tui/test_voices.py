"""Speakers, the analyst's own statements and origins, through the real app."""

import pytest

import argmine
from argmine.document.voices import report_in
from argmine.edits.statements import with_view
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


@pytest.mark.parametrize(
    ("wording", "speaker"),
    [
        ("The lower court held that it is void.", "the lower court"),
        (
            "The Court of Appeals, sitting en banc, concluded that it is void.",
            "the Court of Appeals",
        ),
        ("In 1952, Dr Ames had argued that it is void.", "Dr Ames"),
        ("Critics claim that it is void.", "critics"),
        ("It is often said that it is void.", "others"),
        ("According to the ministry, it is void.", "the ministry"),
        ("In Cox v. Ames the Court clearly stated that it is void.", "the Court"),
        ("In your case it has been alleged that it is void.", "others"),
        ("It can hardly be argued that it is void.", None),
        ("We hold that it is void.", None),
        ("The court did not hold that it is void.", None),
        ("Nobody says that it is void.", None),
        ("This suggests that it is void.", None),
        ("The trial showed that it is void.", None),
        ("The false claim that it is void has spread.", None),
        ("If the court held that it is void, we lose.", None),
    ],
)
def test_a_report_names_a_speaker_and_a_view(wording, speaker):
    assert report_in(wording) == (speaker and (speaker, "It is void."))


RULING = (
    "The pupils should be readmitted. The lower court held that the ban was reasonable. "
    "Yet nobody was disturbed by the armbands."
)


async def test_yet_answers_the_view_that_is_reported_and_defeats_no_report(tmp_path):
    (path := tmp_path / "ban.txt").write_text(RULING)
    async with annotating(path) as app:
        await app.do("accept all", "main claim")
        await app.open_step("Links")
        await app.go_to("S3")
        assert app.shows("It answers the view of the lower court")
        await app.do("accept")
        saved = app.saved
    assert saved.stances["A1"].target == "S2"
    view = saved.statements["S2"]
    assert (view.speaker, view.text) == ("the lower court", "The ban was reasonable.")
    assert [cue.stance for cue in saved.candidates if cue.cue == "Yet"] == ["A1"]


def test_a_report_that_is_a_premise_stays_beside_its_view():
    document = argmine.edits.support(argmine.edits.accept_all(argmine.mine(RULING)), "S2", "S1")
    report = report_in(document.statements["S2"].text)
    document, view = with_view(document, "S2", report)
    assert with_view(document, "S2", report) == (document, view)
    status = argmine.extensions(argmine.edits.object_to(document, "S3", view)).status
    assert (status["S2"], status[view]) == ("accepted", "defeated")


def test_a_drafted_objection_answers_the_view_too():
    draft = argmine.mine(RULING, links=True)
    [answered] = [each.target for each in draft.stances.values() if each.source == "S3"]
    assert draft.statements[answered].speaker == "the lower court"
