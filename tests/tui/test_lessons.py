"""The lessons, followed by a learner who knows only what the screen says."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from argmine.document.model import Connector, Stance
from argmine_tui.tutorial import copy_example
from tests.tui.driving import annotating

ORDERS = re.compile(
    r'Go (?:up )?to (?:the reply, )?(?P<row>[SA]\d|"\w+")'
    r"|[Pp]ress (?P<on_each>Enter) on each"
    r"|[Pp]ress (?P<key>Enter|\w)\b"
    r"|choose [a-z ,]*(?P<choice>[STA]\d)"
    r"|complete the name to R-(?P<name>\w+)"
)


def lesson(app):
    """The first paragraph of the guide, all of which has to be in view."""
    text = str(app.app.screen.guide.content).split("\n")[0]
    assert app.shows(text), app.screen()
    assert "do not expect" not in text
    return text


def offers_to_accept(app):
    enter = app.app.screen.active_bindings.get("enter")
    return enter is not None and enter.binding.description == "accept"


async def obey(app, instruction):
    orders = list(ORDERS.finditer(instruction))
    assert orders, instruction
    for order in orders:
        if order["row"]:
            rows = (app.step.draw(row, 0).plain for row in app.step.rows)
            position = next(n for n, row in enumerate(rows) if order["row"] in row.split()[:2])
            await app.press("home", *["down"] * position)
        elif order["on_each"]:
            while offers_to_accept(app) and lesson(app) == instruction:
                await app.press("enter")
        elif order["key"]:
            await app.press(order["key"].lower())
        elif order["choice"]:
            await app.type(order["choice"])
        else:
            await app.type(order["name"])


async def take_an_offer(app, start, onward):
    """Press Enter on the first row that offers it, and on every question that follows."""
    await app.press(start)
    for _ in app.step.rows:
        if offers_to_accept(app):
            await app.press("enter")
            while app.app.screen.asking:
                await app.press("enter")
            return True
        await app.press(onward)
    return False


async def follow_lessons(app, *by_enter):
    """With the keys for `take_an_offer`, the learner of step 3 obeys only where Enter is no use."""
    seen = []
    while (instruction := lesson(app)).startswith("Lesson"):
        seen.append(int(re.search(r"\d+", instruction)[0]))
        assert len(seen) < 30, instruction
        is_linking = by_enter and app.step.NAME == "Links"
        if not (is_linking and await take_an_offer(app, *by_enter)):
            await obey(app, instruction)
    document = app.saved
    assert app.shows("S1★≠ accepted defeated")
    assert document.connectors == {"T1": Connector("S1", "S2", "S3")}
    assert document.stances == {
        "A1": Stance("rebuts", "S4", "S1"),
        "A2": Stance("undercuts", "S5", "A1"),
    }
    assert document.readings["R-doubt"].drop == ("A2",)
    return seen


@pytest.mark.parametrize("keys", [("home", "down"), ("end", "up")])
async def test_enter_never_leads_away_from_the_lessons(tmp_path, keys):
    async with annotating(tmp_path, lessons=copy_example(tmp_path)) as app:
        await follow_lessons(app, *keys)


async def test_from_a_bare_text_through_all_lessons_to_extensions(tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    async with annotating(tmp_path, lessons=copy_example(tmp_path)) as app:
        assert set(await follow_lessons(app)) == set(range(1, 12))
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
