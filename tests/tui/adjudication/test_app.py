import json
from dataclasses import replace

import argmine
from argmine import edits
from argmine.document.model import Connector, Stance
from argmine.storage.annotation_file import open_file
from argmine.study.adjudication.gold import jobs_for, prepare
from argmine.study.team import annotator_paths, team_of
from argmine_tui.adjudication.question_screen import AdjudicateApp, OpenAdjudication
from tests.study.teams import BASE, REBUTTING, RETARGETED, SWAPPED, moved, write, write_team
from tests.tui.driving import driving


def running(project):
    out = project / "annotations/gold"
    jobs = jobs_for(team_of(annotator_paths([project])), out)
    return driving(AdjudicateApp(OpenAdjudication([prepare(job) for job in jobs], by="lead")))


async def take(app, number, reason):
    await app.press(str(number))
    await app.type(reason)


def gold(project, name="tram"):
    return open_file(project / f"annotations/gold/{name}.yaml").document


def decisions(project, name="tram"):
    path = project / f"annotations/gold/{name}.decisions.json"
    return json.loads(path.read_text(encoding="utf-8"))["decisions"]


async def test_take_one_version_and_keep_the_other_as_a_reading(tmp_path):
    write_team(tmp_path, ana=BASE, ben=SWAPPED)
    async with running(tmp_path) as app:
        assert any("1 ana" in row and "2 ben" in row for row in app.screen().splitlines())
        await app.do("keep as reading", "version", "take", "confirm")
        assert "needs its reason" in app.screen()
        await app.type("ok")
        assert "Everything is settled" in app.screen()
    document = gold(tmp_path)
    assert (document.connectors, document.finished) == (SWAPPED.connectors, True)
    assert document.readings["R-ana"].replace == {"T1": BASE.connectors["T1"]}
    assert [(each["reason"], each["by"]) for each in decisions(tmp_path)] == [("ok", "lead")]


async def test_undo_reaches_back_into_the_last_document_and_a_new_run_resumes(tmp_path):
    for name in ("bus", "car", "tram"):
        write_team(tmp_path, name, ana=BASE, ben=SWAPPED)
    async with running(tmp_path) as app:
        await take(app, 2, "ok")
        await take(app, 1, "")
        assert decisions(tmp_path, "car")[0]["reason"] == "ok"
        await app.do("undo", "undo")
        assert decisions(tmp_path, "bus") == decisions(tmp_path, "car") == []
        await app.do("redo", "quit")
    async with running(tmp_path) as app:
        assert "car · 1 open · 2 questions left" in app.screen()
        await app.do("documents")
        await app.choose("bus")
        assert "lead took ben: ok" in app.screen()
        await app.do("help")
        assert "Take none of the versions." in app.screen()


async def test_rejecting_a_link_leads_to_its_cue(tmp_path):
    write_team(tmp_path, ana=BASE, ben=RETARGETED)
    async with running(tmp_path) as app:
        await app.do("reject all")
        await app.type("ok")
        await app.do("take")
        assert "marks was not kept" in app.screen()
        await app.do("edit")
        await app.choose("Disposition", "structure", "Done")
        await app.do("confirm")
    document = gold(tmp_path)
    assert (list(document.connectors), document.finished) == (["T1"], True)
    assert document.candidates[3].disposition == "structure"


async def test_editing_a_statement(tmp_path):
    write_team(tmp_path, ana=BASE, ben=moved(BASE, "S1", "should build the tram"))
    async with running(tmp_path) as app:
        await app.do("edit")
        await app.choose("Bounds")
        await app.press("left")
        await app.do("confirm")
        await app.choose("Reword")
        await app.retype("Go.")
        await app.choose("Done")
        await app.type("ok")
        assert "✓ edited" in app.screen()
    statement = gold(tmp_path).statements["S1"]
    assert (statement.text, statement.span) == ("Go.", "We should build the")


async def test_a_refused_edit_of_a_link_costs_no_earlier_one(tmp_path):
    write_team(tmp_path, ana=BASE, ben=RETARGETED)
    async with running(tmp_path) as app:
        await app.do("edit")
        await app.choose("conclusion", "S4", "premise", "S4")
        assert "cannot be a reason for itself" in app.screen()
        await app.choose("Done")
        await app.type("ok")
    assert gold(tmp_path).connectors["T2"] == Connector("S4", "S6")


async def test_editing_can_retype_a_stance_and_take_both_versions(tmp_path):
    write_team(tmp_path, ana=BASE, ben=REBUTTING)
    async with running(tmp_path) as app:
        await app.do("version", "edit")
        await app.choose("type", "undermines", "target", "S3", "Add the links", "Done")
        await app.type("ok")
    assert set(gold(tmp_path).stances.values()) == {
        *BASE.stances.values(),
        Stance("undermines", "S4", "S3"),
    }


async def test_a_flagged_decision_is_shown_and_text_stays_text(tmp_path):
    write_team(tmp_path, ana=BASE, ben=edits.reword(BASE, "S2", "Demand soars."))
    async with running(tmp_path) as app:
        await take(app, 2, "[/]")
    for name in ("cy", "dan"):
        write(tmp_path, name, edits.reword(BASE, "S2", f"[{name}] [/] \x1b."))
    async with running(tmp_path) as app:
        await app.do("version", "version")
        shown = app.screen()
    assert all(part in shown for part in ("flagged", "took ben: [/]", "[dan] [/] ␛.", "‹"))


async def test_a_result_edited_meanwhile_keeps_the_edit(tmp_path):
    write_team(tmp_path, ana=BASE, ben=SWAPPED)
    path = tmp_path / "annotations/gold/tram.yaml"
    async with running(tmp_path) as app:
        path.write_bytes(path.read_bytes() + b"# mine\n")
        await take(app, 1, "ok")
    assert (b"# mine\n" in path.read_bytes(), gold(tmp_path).connectors) == (True, BASE.connectors)


async def test_a_value_is_asked_about_by_itself_and_can_be_typed(tmp_path):
    ana, ben = (
        edits.put(BASE, "S3", replace(BASE.get("S3"), speaker=speaker, extra={"x-[b]": "[/]"}))
        for speaker in ("some", "critics")
    )
    write_team(tmp_path, ana=ana, ben=ben, cy=BASE)
    async with running(tmp_path) as app:
        assert all(map(app.shows, ["speaker of S3", "Buses would do.", "critics", "(nothing)"]))
        await app.do("edit")
        await app.retype("bus riders")
        await app.type("ok")
        assert app.shows("x-[b] of S3")
        await take(app, 1, "")
    assert gold(tmp_path).get("S3") == replace(ana.get("S3"), speaker="bus riders")


async def test_a_link_is_edited_with_the_annotators_dialogs(tmp_path):
    write_team(tmp_path, ana=BASE, ben=RETARGETED)
    async with running(tmp_path) as app:
        await app.do("edit")
        await app.choose("lever", "S5", "add a joint", "S4", "Done")
        await app.type("ok")
    assert gold(tmp_path).connectors["T2"] == Connector("S1", "S6", "S5", ["S4"])


async def test_the_adjudicator_chooses_between_argument_types(tmp_path):
    for annotator, code in {"ana": "α PF Pra", "ben": "α PV Ev"}.items():
        argmine.set_type(write(tmp_path, annotator, BASE), "T2", code)
    async with running(tmp_path) as app:
        await app.do("types")
        assert all(map(app.shows, ["argument type of T2", "The air would be cleaner.", "α PV Ev"]))
        await take(app, 2, "ok")
    types = argmine.show(tmp_path / "annotations/gold/tram.yaml").readings["main"]["types"]
    assert (types["T2"]["type"], types["T2"]["stale"]) == ("α PV Ev", False)
