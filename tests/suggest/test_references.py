import pytest

from argmine.suggest.rules import open_pronoun, resolutions
from tests.tui.driving import annotating


@pytest.mark.parametrize(
    ("wording", "pronoun"),
    [
        ("It has no engine.", "It"),
        ("It's quiet.", "It"),
        ("This cannot be presumed.", "This"),
        ("They give shade.", "They"),
        ("It is hard to say.", ""),
        ("It seems that fares rise.", ""),
        ("This tram is quiet.", ""),
        ("Italy has trams.", ""),
        ("", ""),
    ],
)
def test_only_a_pronoun_that_stands_for_something_is_open(wording, pronoun):
    assert open_pronoun(wording, "en") == pronoun


@pytest.mark.parametrize(
    ("before", "wording", "language", "likeliest"),
    [
        ("The tram serves the town.", "It's quiet.", "en", "The tram is quiet."),
        ("The tram is new. It is red.", "It is quiet.", "en", "The tram is quiet."),
        ("The town should plant oaks.", "They give shade.", "en", "Oaks give shade."),
        ("But the fare is high.", "This is bad.", "en", "The fact that the fare is high is bad."),
        ("Die Bahn ist neu.", "Sie ist leise.", "de", "Die Bahn ist leise."),
    ],
)
def test_the_likeliest_antecedent_comes_first(before, wording, language, likeliest):
    offers = resolutions(f"{before} {wording}", len(before) + 1, wording, language)
    assert next(iter(offers.values())) == likeliest


async def test_the_app_marks_a_pronoun_and_offers_its_antecedents(tmp_path):
    text = tmp_path / "tram.txt"
    text.write_text("It is late. The tram serves the town, because it is cheap. They agree.")
    async with annotating(text, language="en") as app:
        assert app.shows("S3 ↩ It is cheap.")
        await app.go_to("S3")
        await app.do("resolve")
        assert app.choices[:2] == ["The tram", "The town"]
        await app.choose("The tram")
        assert app.shows("✓ S3 The tram is cheap.")
        await app.go_to("S1")
        await app.do("resolve")  # nothing comes before it
        await app.retype("The hour is late.")
        saved = app.saved.statements
        assert (saved["S1"].text, saved["S3"].text) == ("The hour is late.", "The tram is cheap.")


async def test_a_blind_study_marks_nothing(tmp_path):
    text = tmp_path / "tram.txt"
    text.write_text("It is cheap.")
    async with annotating(text, language="en", suggestions=False) as app:
        await app.do("add")
        await app.press("s", "enter")
        assert app.shows("✓ S1 It is cheap.")
