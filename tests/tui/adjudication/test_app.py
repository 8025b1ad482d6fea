import json
from contextlib import asynccontextmanager

from argmine.document.edits import statements
from argmine.document.model import Connector, Stance
from argmine.storage.annotation_file import open_file
from argmine.study.adjudication.jobs import jobs_for, prepare
from argmine.study.team import annotator_paths, team_of
from argmine_tui.adjudication.app import AdjudicateApp
from argmine_tui.adjudication.sitting import Sitting
from tests.study.teams import BASE, REBUTTING, RETARGETED, SWAPPED, moved, write, write_team

REASON = ("o", "k", "enter")


@asynccontextmanager
async def running(project):
    out = project / "annotations/gold"
    jobs = jobs_for(team_of(annotator_paths([project])), out)
    app = AdjudicateApp(Sitting([prepare(job) for job in jobs], by="lead"))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        yield pilot


async def screen(pilot):
    await pilot.pause()
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


def gold(project, name="tram"):
    return open_file(project / f"annotations/gold/{name}.yaml").document


def decisions(project, name="tram"):
    path = project / f"annotations/gold/{name}.decisions.json"
    return json.loads(path.read_text(encoding="utf-8"))["decisions"]


async def test_take_one_version_and_keep_the_other_as_a_reading(tmp_path):
    write_team(tmp_path, ana=BASE, ben=SWAPPED)
    async with running(tmp_path) as pilot:
        assert any("1 ana" in row and "2 ben" in row for row in (await screen(pilot)).splitlines())
        await pilot.press("k", "right", "enter", "enter")
        assert "needs its reason" in await screen(pilot)
        await pilot.press(*REASON)
        assert "Everything is settled" in await screen(pilot)
    document = gold(tmp_path)
    assert (document.connectors, document.finished) == (SWAPPED.connectors, True)
    assert document.readings["R-ana"].replace == {"T1": BASE.connectors["T1"]}
    assert [(each["reason"], each["by"]) for each in decisions(tmp_path)] == [("ok", "lead")]


async def test_undo_reaches_back_into_the_last_document_and_a_new_run_resumes(tmp_path):
    for name in ("bus", "car", "tram"):
        write_team(tmp_path, name, ana=BASE, ben=SWAPPED)
    async with running(tmp_path) as pilot:
        await pilot.press("2", *REASON, "1", "enter")
        assert decisions(tmp_path, "car")[0]["reason"] == "ok"
        await pilot.press("u", "u")
        assert decisions(tmp_path, "bus") == decisions(tmp_path, "car") == []
        await pilot.press("U", "q")
    async with running(tmp_path) as pilot:
        assert "car · 1 open · 2 questions left" in await screen(pilot)
        await pilot.press("d", "1")
        assert "lead took ben: ok" in await screen(pilot)
        await pilot.press("question_mark")
        assert "Take none of the versions." in await screen(pilot)


async def test_rejecting_a_link_leads_to_its_cue(tmp_path):
    write_team(tmp_path, ana=BASE, ben=RETARGETED)
    async with running(tmp_path) as pilot:
        await pilot.press("x", *REASON, "enter")
        assert "link was not kept" in await screen(pilot)
        await pilot.press("e", "2", "5", "1", "enter")
    document = gold(tmp_path)
    assert (list(document.connectors), document.finished) == (["T1"], True)
    assert document.candidates[3].disposition == "structure"


async def test_editing_a_statement(tmp_path):
    write_team(tmp_path, ana=BASE, ben=moved(BASE, "S1", "should build the tram"))
    async with running(tmp_path) as pilot:
        await pilot.press("e", "3", "left", "enter", "2", "ctrl+u", *"Go.", "enter", "1", *REASON)
        assert "✓ edited" in await screen(pilot)
    statement = gold(tmp_path).statements["S1"]
    assert (statement.text, statement.span) == ("Go.", "We should build the")


async def test_a_refused_edit_of_a_link_costs_no_earlier_one(tmp_path):
    write_team(tmp_path, ana=BASE, ben=RETARGETED)
    async with running(tmp_path) as pilot:
        await pilot.press("e", "2", "4", "3", "4")
        assert "cannot bear on itself" in await screen(pilot)
        await pilot.press("1", *REASON)
    assert gold(tmp_path).connectors["T2"] == Connector("S4", "S6")


async def test_editing_can_retype_a_stance_and_take_both_versions(tmp_path):
    write_team(tmp_path, ana=BASE, ben=REBUTTING)
    async with running(tmp_path) as pilot:
        await pilot.press("right", "e", "2", "2", "enter", *"add t", "enter", "1", *REASON)
    assert set(gold(tmp_path).stances.values()) == {
        *BASE.stances.values(),
        Stance("undermines", "S4", "S3"),
    }


async def test_a_flagged_decision_is_shown_and_text_stays_text(tmp_path):
    write_team(tmp_path, ana=BASE, ben=statements.reword(BASE, "S2", "Demand soars."))
    async with running(tmp_path) as pilot:
        await pilot.press("2", *"[/]", "enter")
    for name in ("cy", "dan"):
        write(tmp_path, name, statements.reword(BASE, "S2", f"[{name}] [/] \x1b."))
    async with running(tmp_path) as pilot:
        await pilot.press("right", "right")
        shown = await screen(pilot)
    assert all(part in shown for part in ("flagged", "took ben: [/]", "[dan] [/] ␛.", "‹"))


async def test_a_result_edited_meanwhile_is_not_overwritten(tmp_path):
    write_team(tmp_path, ana=BASE, ben=SWAPPED)
    path = tmp_path / "annotations/gold/tram.yaml"
    async with running(tmp_path) as pilot:
        path.write_bytes(path.read_bytes() + b"# mine\n")
        await pilot.press("1", *REASON)
        assert "--force" in await screen(pilot)
    assert (path.read_bytes().endswith(b"# mine\n"), decisions(tmp_path)) == (True, [])
