"""What the app says of verdicts, and that working them out never holds it up."""

import asyncio
import threading
import time

import pytest

import argmine
from argmine.dung.stopping import CancelledError, check_cancelled
from argmine.explaining.explanation import explain
from argmine.reasoning import evaluation
from argmine.reasoning.options import Options
from argmine_tui.dialogs import inspecting
from argmine_tui.state import open_document
from tests.documents import ANNOTATION, document_from, write_tram
from tests.tui.driving import annotating


@pytest.fixture
def tram(tmp_path):
    path = write_tram(tmp_path)
    path.write_text(ANNOTATION + "main_claims: [S1]\n")
    return path


class Held:
    """A real function that is made slow: it goes on only when released, or stops if cancelled."""

    def __init__(self, monkeypatch, module, name):
        self._real, self.released, self.stopped = getattr(module, name), False, False
        self.threads = []
        monkeypatch.setattr(module, name, self)

    def __call__(self, *args, **kwargs):
        self.threads.append(threading.current_thread())
        assert threading.current_thread() is not threading.main_thread()
        try:
            while not self.released:
                check_cancelled()
                time.sleep(0.005)
        except CancelledError:
            self.stopped = True
            raise
        return self._real(*args, **kwargs)


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.02)


async def test_the_step_bar_has_no_tick_for_links_or_check_while_a_main_claim_falls(tram):
    async with annotating(tram, size=(100, 24)) as app:
        assert app.shows("[3 Links ✓] 4 Readings 5 Check ✓")
        await app.go_to("A2")
        await app.do("delete")
        await app.open_step("Cues")
        await app.press("end")
        await app.do("no argument")
        await app.open_step("Links")
        await app.go_to("S4")
        await app.do("skip")
        assert app.shows("[3 Links !] 4 Readings 5 Check ★ falls")
        await app.open_step("Readings")
        await app.do("new reading")
        await app.type("sure")
        await app.do("outweighed")
        assert app.shows("[3 Links ✓] 4 Readings ×2 5 Check ★ falls")
        await app.do("reading", "outweighed")
        assert app.shows("5 Check ✓")


async def test_an_assessment_stands_beside_the_status_and_is_marked_once_stale(tram):
    async with annotating(tram) as app:
        await app.do("verdict")
        await app.choose("contested")
        await app.type("The survey is old.")
        await app.open_step("Check")
        await app.press("down")
        assert app.shows("Status main assessed >S1★ accepted contested We should build the tram.")
        assert app.shows("Assessed as contested: The survey is old.")
        await app.go_to("S2")
        await app.do("reword")
        await app.type("!")
        await app.open_step("Check")
        assert app.shows("S1★ accepted contested but stale We should")


async def test_an_explanation_has_the_words_of_the_command(tram):
    async with annotating(tram, size=(100, 60)) as app:
        await app.do("why")
        page = " ".join(app.screen().replace("│", " ").split())
    explanation = explain(argmine.load(tram), None, "S1")
    assert explanation.rests_on
    assert " ".join(" ".join(explanation.lines).split()) in page


@pytest.mark.parametrize(
    ("cue", "outweighed"), [("Although", True), ("Granted", True), ("Yet", False)]
)
async def test_a_stance_from_a_concessive_cue_starts_as_outweighed(tmp_path, cue, outweighed):
    (tmp_path / "a.txt").write_text(f"We should build it. {cue} it is dear.")
    (tmp_path / "a.yaml").write_text(
        "source: a.txt\nmain_claims: [S1]\nstatements:\n"
        "  S1: {text: Build it., span: We should build it}\n"
        "  S2: {text: It is dear., span: it is dear}\n"
        f"candidates: [{{cue: {cue}, disposition: stance}}]\n"
    )
    async with annotating(tmp_path / "a.yaml") as app:
        await app.do("accept")
        await app.choose("S2", "S1")
        assert app.saved.stances["A1"].outweighed is outweighed
        assert app.shows("its cue concedes it") is outweighed
        assert app.shows("★ falls") is not outweighed


async def test_work_goes_on_while_statuses_are_slow_and_an_edit_cancels_them(tram, monkeypatch):
    async with annotating(tram) as app:
        held = Held(monkeypatch, evaluation, "class_framework")
        app.send("5")
        await until(lambda: app.shows("S1★ … We should") and held.threads)
        app.send("d")
        await until(lambda: held.stopped and app.shows("[5 Check …]"))
        assert app.saved.finished
        held.released = True
        await app.settle()
        assert app.shows("S1★ accepted We should")
        assert app.shows("[5 Check ✓]")


async def test_keys_wait_for_a_slow_explanation_and_escape_cancels_it(tram, monkeypatch):
    held = Held(monkeypatch, inspecting, "explain")
    why, close, unmark = "w", "q", "m"
    async with annotating(tram) as app:
        app.send(why, close, unmark)
        await until(lambda: app.shows("Explaining S1…"))
        await app.press("escape")
        await until(lambda: held.stopped)
        assert app.saved.main_claims == ("S1",)
        app.send(why, close, unmark)
        await until(lambda: app.shows("Explaining S1…"))
        held.released = True
        await app.settle()
        assert app.shows("S1 is no longer a main claim.")


async def test_a_cancelled_export_writes_nothing(tram, monkeypatch):
    monkeypatch.chdir(tram.parent)
    real, go_on, threads = argmine.export, threading.Event(), []

    def late_export(*args, **kwargs):
        threads.append(threading.current_thread())
        go_on.wait(30)
        return real(*args, **kwargs)

    monkeypatch.setattr(argmine, "export", late_export)
    async with annotating(tram) as app:
        await app.open_step("Check")
        await app.do("export")
        await app.choose("dot")
        app.send("enter")
        await until(lambda: app.shows("Exporting to"))
        await app.do("cancel")
        go_on.set()
        await until(lambda: not threads[0].is_alive())
        assert not list(tram.parent.rglob("*.dot"))
        await app.do("export")
        await app.choose("dot")
        await app.do("confirm")
        assert (tram.parent / "exports" / "tram.dot").exists()


@pytest.mark.parametrize(("framework", "falls"), [("structured", False), ("claims", True)])
def test_a_main_claim_falls_just_where_its_status_says_so(framework, falls):
    document = document_from(ANNOTATION + "main_claims: [S3]\n")
    assert open_document.fallen_in(document, "main", Options(framework=framework)).here is falls
