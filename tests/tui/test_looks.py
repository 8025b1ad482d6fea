"""What people see. To change a snapshot, run with ARGMINE_SNAPSHOTS=update and read the diff."""

import os
from pathlib import Path

import pytest
from textual.color import Color

from tests.documents import write_tram
from tests.tui.driving import annotating

SNAPSHOTS = Path(__file__).parent / "snapshots"
RULING = Path(__file__).parents[1] / "format1" / "ruling.yaml"


@pytest.mark.parametrize(
    ("name", "size", "step", "actions"),
    [
        ("outline-80x24", (80, 24), "Links", []),
        ("dispositions-80x24", (80, 24), "Cues", ["all 8 dispositions"]),
        ("readings-140x40", (140, 40), "Readings", []),
        ("statuses-140x40", (140, 40), "Check", []),
    ],
)
async def test_the_screen_is_as_it_was(name, size, step, actions):
    async with annotating(RULING, size=size) as app:
        await app.open_step(step)
        await app.press("down")
        await app.do(*actions)
        await app.pilot.pause(0.3)  # Textual lays a new scroll bar out on a timer of its own
        screen = app.screen() + "\n"
    snapshot = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("ARGMINE_SNAPSHOTS") == "update":
        snapshot.write_text(screen, encoding="utf-8")
    assert screen == snapshot.read_text(encoding="utf-8")


def style_of(app, words):
    """The style with which the first character of some words is drawn."""
    row, line = next((y, line) for y, line in enumerate(app.screen().split("\n")) if words in line)
    return app.app.screen.get_style_at(line.index(words), row)


def contrast(style):
    """The difference in brightness between letters and their ground, from 0 to 1."""
    ink, ground = (Color.from_rich_color(color) for color in (style.color, style.bgcolor))
    return abs(ink.brightness - ground.brightness)


@pytest.mark.parametrize("environment", [{}, {"COLORFGBG": "0;15"}, {"NO_COLOR": "1"}])
async def test_all_is_legible_and_nothing_is_told_by_colour_alone(
    tmp_path, monkeypatch, environment
):
    for name in ("COLORFGBG", "NO_COLOR", "TEXTUAL_THEME"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    async with annotating(write_tram(tmp_path)) as app:
        assert app.app.current_theme.dark == ("COLORFGBG" not in environment)
        assert style_of(app, "We should build").reverse
        assert style_of(app, "demand is high").underline
        assert not style_of(app, "demand is high").reverse
        assert style_of(app, "since").bold
        assert not style_of(app, "some").underline
        assert app.shows("P:S2")
        for words in ("P:S2", "We should build", "since", "demand is high"):
            assert contrast(style_of(app, words)) > 0.35, words
        assert app.shows("> S1 We should")
