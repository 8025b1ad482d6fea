"""Narrowing the table of step 5, and going to a crux from there."""

import pytest

from tests.tui.driving import annotating


@pytest.fixture
def dispute(tmp_path):
    """S3 and S4 rebut each other, and S1 rests on S3. S5 defeats S6, except in R-kind."""
    claims = ["Build it", "It is wanted", "It is cheap", "It is dear", "It is loud", "It is calm"]
    (tmp_path / "a.txt").write_text(". ".join(claims))
    path = tmp_path / "a.yaml"
    path.write_text(
        "source: a.txt\nmain_claims: [S1]\nstatements:\n"
        + "".join(f"  S{n}: {{text: {c}., span: {c}}}\n" for n, c in enumerate(claims, 1))
        + """\
connectors:
  T1: {conclusion: S1, premise: S3, joint_with: [S2]}
stances:
  A1: {type: rebuts, source: S3, target: S4}
  A2: {type: rebuts, source: S4, target: S3}
  A3: {type: rebuts, source: S5, target: S6}
readings:
  main: {}
  R-kind: {drop: [A3]}
"""
    )
    return path


def listed(app):
    return [row for row in app.step.rows if isinstance(row, str) and row]


async def filtered(app, name):
    await app.open_step("Check")
    await app.do("filter")
    await app.choose(name)
    return listed(app)


async def test_each_filter_leaves_its_statements_and_is_remembered(dispute):
    async with annotating(dispute) as app:
        assert await filtered(app, "Main claims") == ["S1"]
        assert await filtered(app, "Differing") == ["S6"]
        assert await filtered(app, "Changed") == []
        assert app.shows("Found 0.")
        assert len(await filtered(app, "Everything")) == 6
        assert await filtered(app, "Not accepted") == ["S1", "S3", "S4", "S6"]
        await app.press("end")
    async with annotating(dispute) as app:
        assert app.shows("Filter: not accepted")
        assert (listed(app), app.step.key) == (["S1", "S3", "S4", "S6"], "S6")


async def test_a_crux_is_listed_and_settling_it_shows_as_the_last_change(dispute):
    async with annotating(dispute) as app:
        await app.open_step("Check")
        assert app.shows("crux “It is cheap.” (S3) rebuts “It is dear.” (S4) [A1]")
        await filtered(app, "Cruxes")
        assert len(app.step.rows) == 1
        await app.do("sides")
        assert app.shows("If “It is dear.” (S4) wins [A2], that settles 3 statements.")
        await app.do("close", "decide")
        await app.choose("Neither yet")
        assert (app.step.NAME, app.step.key) == ("Links", "A1")
        await app.do("outweighed", "reading")
        assert await filtered(app, "Changed") == ["S1", "S3", "S4"]
        await app.press("end")
        assert app.shows("Before the last edit: undecided in main, undecided in R-kind.")
        await app.do("undo")
        assert listed(app) == ["S1", "S3", "S4"]
        assert app.shows("Before the last edit: accepted in main")


async def test_a_crux_of_another_reading_is_shown_in_that_reading(dispute):
    other = "{add: {stances: {A4: {type: rebuts, source: S6, target: S5}}}}"
    dispute.write_text(dispute.read_text().replace("{drop: [A3]}", other))
    async with annotating(dispute) as app:
        await filtered(app, "Cruxes")
        await app.press("end")
        assert app.shows(">crux [R-kind] “It is loud.”")
        await app.do("decide")
        await app.choose("Neither yet")
        assert (app.doc.reading, app.step.key) == ("R-kind", "A3")


async def test_a_filter_does_not_hide_an_error_from_the_next_open_decision(dispute):
    dispute.write_text(dispute.read_text().replace("[A3]", "[A9]"))
    async with annotating(dispute) as app:
        await filtered(app, "Main claims")
        assert not app.shows("A9")
        assert app.step.advance()
        assert "A9" in app.step.row.message
