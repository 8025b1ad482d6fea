"""Folding and focusing the outline, making room for it, and coming back to it."""

import os
from pathlib import Path

import pytest

from tests.tui.driving import annotating

DEPTH = 12


@pytest.fixture
def chain(tmp_path):
    """S1 rests on S2, and so on down. S20 supports S1 and S4, S21 is its reason, S22 is loose."""
    numbers = [*range(1, DEPTH + 1), 20, 21, 22]
    (tmp_path / "chain.txt").write_text(" ".join(f"Claim {n} holds." for n in numbers))
    steps = [*((n, n + 1) for n in range(1, DEPTH)), (1, 20), (4, 20), (20, 21)]
    path = tmp_path / "chain.yaml"
    path.write_text(
        "source: chain.txt\nmain_claims: [S1]\nstatements:\n"
        + "".join(
            f"  S{n}: {{text: Claim {n} holds in every single case we know., "
            f"span: Claim {n} holds}}\n"
            for n in numbers
        )
        + "connectors:\n"
        + "".join(
            f"  T{n}: {{conclusion: S{a}, premise: S{b}}}\n" for n, (a, b) in enumerate(steps, 1)
        )
    )
    return path


def statements(app):
    return [row.id for row in app.step.rows if row.id.startswith("S")]


async def test_folding_hides_rows_and_a_search_unfolds_the_way_to_its_hit(chain):
    async with annotating(chain) as app:
        await app.go_to("S2")
        await app.do("fold")
        assert statements(app) == ["S1", "S2", "S20", "S22"]
        assert app.shows(">  ▸P S2 (24 more) Claim 2")
        await app.do("fold")
        assert app.step.key == "T1"
        await app.do("unfold", "unfold")
        assert "S12" in statements(app)
        await app.do("levels")
        await app.choose("2 levels")
        assert statements(app) == ["S1", "S2", "S20", "S22"]
        await app.do("unfold")
        assert statements(app) == ["S1", "S2", "S3", "S20", "S22"]
        await app.go_to("S5")
        assert statements(app) == ["S1", "S2", "S3", "S4", "S5", "S20", "S20", "S22"]
        await app.do("levels")
        await app.choose("1 level")
        assert (statements(app), app.step.key) == (["S1", "S22"], "S1")
        await app.do("levels", "choose")
        assert not app.step.folding.hidden


async def test_unfolding_a_repeated_row_leads_to_its_reasons(chain):
    async with annotating(chain) as app:
        await app.do("levels")
        await app.choose("2 levels")
        await app.go_to("S20")
        assert app.shows("> P S20 ↑")
        await app.do("unfold")
        assert app.shows("> P S20 ⇄")
        assert "S21" in statements(app)


async def test_a_folded_row_shows_that_it_hides_a_fatal_objection(chain):
    chain.write_text(chain.read_text() + "stances: {A1: {type: rebuts, source: S22, target: S1}}")
    async with annotating(chain) as app:
        assert not app.shows(">! S1")
        await app.do("fold")
        assert app.shows(">!▸S1")


async def test_a_focus_shows_the_path_back_and_gives_way_to_what_is_outside(chain):
    async with annotating(chain) as app:
        await app.go_to("S11")
        await app.do("focus")
        assert statements(app) == ["S11", "S12"]
        assert app.shows("Focus: S1 › … › S7 › S8 › S9 › S10 › S11")
        await app.do("up")
        assert (statements(app), app.step.key) == (["S10", "S11", "S12"], "S11")
        await app.do("whole outline")
        assert (statements(app)[0], app.step.key) == ("S1", "S11")
        await app.do("focus", "next open")
        assert app.step.key == "S22"
        await app.do("focus")
        await app.go_to("S3")
        assert (statements(app)[0], app.step.key) == ("S1", "S3")
        await app.go_to("S22")
        await app.do("focus", "delete")
        assert statements(app)[0] == "S1"


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_a_deep_row_keeps_its_words_and_either_pane_gets_the_screen(chain, size):
    async with annotating(chain, size=size) as app:
        screen, width, height = app.app.screen, *size
        await app.go_to("S12")
        assert app.shows("(22) P S12 Claim 12 holds in every single case we know.")
        shared = screen.source.size
        await app.do("whole screen")
        assert not screen.source.display
        assert screen.focused.size == (width, height - 8)
        await app.do("bounds")
        assert screen.source.display
        await app.do("cancel", "whole screen")
        assert screen.source.size == (width, height - 7)
        assert app.shows("> (22) P S12")
        await app.do("whole screen")
        assert screen.source.size == shared


async def test_reopening_returns_to_the_same_place_and_viewing_writes_nothing_there(chain):
    chain.write_text(chain.read_text() + "readings: {main: {}, R-less: {drop: [T14]}}\n")
    files = {path: path.stat().st_mtime_ns for path in chain.parent.iterdir()}
    async with annotating(chain) as app:
        await app.do("reading")
        await app.go_to("S5")
        await app.do("fold")
        await app.go_to("S3")
        await app.do("focus", "whole screen")
        await app.press("down", "down")
        left = app.screen().split("\n")[:15]
        await app.do("quit")
    async with annotating(chain) as app:
        assert app.screen().split("\n")[:15] == left
        assert app.shows("You are back in the reading R-less.")
    assert files == {path: path.stat().st_mtime_ns for path in chain.parent.iterdir()}


@pytest.mark.parametrize(
    "stored", ["{", '{"step": []}', '{"step": "Links", "reading": "gone", "focus": "S99"}']
)
async def test_a_damaged_or_outdated_place_does_no_harm(chain, stored):
    async with annotating(chain):
        pass
    [place] = Path(os.environ["XDG_STATE_HOME"]).rglob("*.json")
    place.write_text(stored)
    async with annotating(chain) as app:
        assert app.shows("> S1 ★ Claim 1")
