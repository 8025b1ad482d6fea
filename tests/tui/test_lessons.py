"""The lessons, followed by a learner who knows only what the screen says."""

import json
import re
import sqlite3
from contextlib import closing

from argmine.document.model import Connector, Stance
from argmine_tui.tutorial import copy_example
from tests.tui.driving import annotating

ORDERS = re.compile(r"[Pp]ress (?P<key>Enter|\w)\b|choose (?P<choice>[STA]\d)")


def lesson(app):
    """The first paragraph of the guide, all of which has to be in view."""
    text = str(app.app.screen.guide.content).split("\n")[0]
    assert app.shows(text), app.screen()
    assert "do not expect" not in text
    return text


async def follow_lessons(app):
    seen = []
    while (instruction := lesson(app)).startswith("Lesson"):
        seen.append(int(re.search(r"\d+", instruction)[0]))
        assert len(seen) < 20, instruction
        for order in ORDERS.finditer(instruction):
            await (app.press(order["key"].lower()) if order["key"] else app.type(order["choice"]))
    document = app.saved
    assert app.shows("S1★≠ accepted defeated")
    assert document.connectors == {"T1": Connector("S1", "S2", "S3")}
    assert document.stances == {
        "A1": Stance("rebuts", "S4", "S1"),
        "A2": Stance("undercuts", "S5", "A1"),
    }
    assert document.readings["R-doubt"].drop == ("A2",)
    return seen


async def test_the_lessons_notice_a_wrong_turn_and_lead_back(tmp_path):
    async with annotating(tmp_path, lessons=copy_example(tmp_path)) as app:
        await app.do("accept", "accept", "accept")
        assert app.shows("A2 is accepted as it stands, which the lessons do not expect. Press u")
        await app.do("undo", "next open")
        assert app.shows("Press n until the cursor is on A2.")
        await app.open_step("Readings")
        await app.do("new reading")
        assert app.shows("When this question is closed, press 0 to go back to the draft.")
        await app.press("escape")
        await follow_lessons(app)


async def test_from_a_draft_through_all_lessons_to_extensions(tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    async with annotating(tmp_path, lessons=copy_example(tmp_path)) as app:
        assert await follow_lessons(app) == [1, 2, 3, 4, 5, 6]
        await app.do("reading", "export")
        await app.choose("propstore")
        await app.retype("store")
        await app.do("close", "quit")
        assert app.shows("5 of 5 documents finished")
    with closing(sqlite3.connect("store/sidecar/propstore.sqlite")) as store:
        rows = store.execute("SELECT claim_id, stance_type, target_claim_id FROM claim_stance")
        assert ("tutorial:S3", "supports", "tutorial:S1") in rows.fetchall()
    path = tmp_path / "annotations" / "tutorial.yaml"
    assert run("validate", path, "--strict").exit_code == 0
    readings = json.loads(run("extensions", path, "--json").stdout)["readings"]
    assert [each["status"]["S1"] for each in readings.values()] == ["accepted", "defeated"]
