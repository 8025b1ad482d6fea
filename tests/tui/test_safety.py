"""The faults that users of other annotation tools have met."""

import asyncio
import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from textual import events

from argmine.errors import ArgmineError
from argmine.storage.annotation_file import open_file
from argmine.text.decoding import sha256
from argmine_tui.app import AnnotateApp
from argmine_tui.screens.prompt_screen import edit_outside
from tests.documents import ANNOTATION, TEXT, write_tram
from tests.tui.driving import annotating

MARGIN = 10


@pytest.fixture
def tram(tmp_path):
    return write_tram(tmp_path)


def annotated(folder, text, spans):
    statements = {
        f"S{n}": {"text": text[start:end], "at": [[start, end]]}
        for n, (start, end) in enumerate(spans, 1)
    }
    (folder / "a.txt").write_text(text, encoding="utf-8")
    data = json.dumps({"source": "a.txt", "statements": statements}, ensure_ascii=False)
    (folder / "a.yaml").write_text(data, encoding="utf-8")
    return folder / "a.yaml"


async def test_viewing_writes_nothing(tram):
    before = tram.stat().st_mtime_ns
    async with annotating(tram) as app:
        for step in ("Statements", "Cues", "Links", "Readings", "Check"):
            await app.open_step(step)
            await app.press("down")
        await app.do("next open", "search", "cancel", "quit")
    assert (tram.read_bytes(), tram.stat().st_mtime_ns) == (ANNOTATION.encode(), before)
    assert len(list(tram.parent.iterdir())) == 2


def test_a_confirmed_edit_survives_being_killed(tram, pytestconfig):
    script = f"""
import asyncio, pathlib, sys, time
from tests.tui.driving import annotating
async def main():
    async with annotating(pathlib.Path({str(tram)!r})) as app:
        await app.do("implicit")
        await app.type("Kept")
        print("confirmed", flush=True, file=sys.__stdout__)
        time.sleep(60)
asyncio.run(main())
"""
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=pytestconfig.rootpath) as child:
        assert child.stdout.readline().strip() == b"confirmed"
        child.kill()
    assert open_file(tram).document.statements["S5"].text == "Kept"


async def test_two_writers_lose_nothing(tram):
    async with annotating(tram) as app:
        await app.do("reword")
        tram.write_text(ANNOTATION.replace("Demand is high.", "Demand is huge."))
        await app.type("!")
        assert app.shows("Another program's change was taken in as well.")
        texts = [each.text for each in app.saved.statements.values()]
        assert texts[:2] == ["We should build the tram.!", "Demand is huge."]
        tram.write_text(tram.read_text().replace("huge", "vast"))
        await app.notice_changes()
        assert app.shows("Demand is vast.")


async def test_a_read_only_file_keeps_the_work_and_offers_another_place(tram):
    tram.chmod(0o444)
    async with annotating(tram) as app:
        await app.do("implicit")
        await app.type("New")
        assert app.shows("NOT SAVED")
        assert app.shows("the file is read-only")
        await app.do("cancel", "quit")
        assert app.shows("Leave, and lose my unsaved edits")
        await app.choose("another place")
        await app.do("clear")
        await app.type(str(tram.parent / "other" / "copy.yaml"))
        assert not app.shows("NOT SAVED")
        assert (app.saved.statements["S5"].text, app.saved.text) == ("New", TEXT)
    assert tram.read_bytes() == ANNOTATION.encode()


async def test_a_file_with_errors_opens_at_its_findings(tram):
    tram.write_text(ANNOTATION.replace("premise: S2", "premise: S9"))
    async with annotating(tram) as app:
        assert app.shows(">error T1 names S9, which does not exist.")
        await app.do("go there / why", "fields")
        await app.choose("premise", "S2")
        await app.do("cancel")
        assert app.shows("5 Check ✓")


async def test_a_bad_merge_is_shown_untouched_and_opens_once_mended(tram):
    broken = ANNOTATION + "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n"
    tram.write_text(broken)
    async with annotating(tram) as app:
        assert app.shows("git conflict markers stand on lines 35 and 37")
        assert tram.read_text() == broken
        tram.write_text(ANNOTATION)
        async with asyncio.timeout(30):
            while not app.shows("T1 supports S1"):
                await app.pilot.pause(0.1)


@pytest.mark.parametrize(
    ("name", "cause"), [("none.yaml", "no such file"), ("none.txt", "no such")]
)
def test_a_missing_file_is_refused_before_the_app_starts(tmp_path, name, cause):
    with pytest.raises(ArgmineError, match=cause):
        AnnotateApp(tmp_path / name)
    assert not list(tmp_path.iterdir())


async def test_after_the_source_is_edited_the_app_asks_about_what_is_unsure(tmp_path):
    (tmp_path / "a.txt").write_text("A so B so C")
    async with annotating(tmp_path / "a.txt", suggestions=False) as app:
        await app.open_step("Cues")
        await app.do("add", "word", "word", "word", "confirm")
        await app.choose("structure")
        assert app.saved.candidates[0].at == ((7, 9),)
        (tmp_path / "a.txt").write_text("so A so B so C")
        await app.notice_changes()
        await app.choose("Find the words again now")
        assert app.shows('Where is "so (2nd)" now?')
        assert app.shows("2 so A so B »so« C")
        await app.choose("B »so« C")
        assert (app.saved.candidates[0].cue, app.saved.candidates[0].at) == (
            "so (3rd)",
            ((10, 12),),
        )
        assert app.shows("5 Check ✓")


async def test_wide_characters_give_the_same_span_by_keys_and_by_mouse(tmp_path):
    path = annotated(tmp_path, "a 〽️ 漢 so b", [])
    async with annotating(path) as app:
        await app.do("add", "word", "word", "word", "confirm")
        source = app.app.screen.source
        await app.pilot.mouse_down(source, (MARGIN + 8, 1))
        await app.pilot.mouse_up(source, (MARGIN + 9, 1))
        await app.do("confirm")
        await app.pilot.mouse_down(source, (MARGIN + 3, 1))
        await app.pilot.mouse_up(source, (MARGIN + 6, 1))
        await app.do("confirm")
        spans = [each.at for each in app.saved.statements.values()]
        assert spans == [((7, 9),), ((7, 9),), ((2, 6),)]


async def test_overlapping_spans_are_drawn_once_and_can_all_be_reached(tmp_path):
    async with annotating(annotated(tmp_path, "a b c d", [(0, 3), (2, 5), (0, 3)])) as app:
        assert app.screen().count("a b c d") == 1
        by_click, by_key = set(), set()
        for _ in range(3):
            await app.pilot.click(app.app.screen.source, (MARGIN + 2, 1))
            by_click.add(app.step.key)
        for _ in range(3):
            await app.do("overlap")
            by_key.add(app.step.key)
        assert by_click == by_key == {"S1", "S2", "S3"}
        await app.do("add", "word", "word", "word", "confirm")
        assert app.saved.statements["S4"].at == ((6, 7),)


async def test_markup_and_control_codes_stay_text_on_every_screen(tmp_path):
    text = '[whole globe] [/] \x1b[2J <b>=SUM(A1) // "'
    path = annotated(tmp_path, f"{text} so it is", [(0, len(text)), (len(text) + 4, len(text) + 9)])
    shown = text.replace("\x1b", "␛")
    async with annotating(path, size=(160, 40)) as app:

        def assert_shown(times):
            assert app.screen().count(shown) >= times, app.screen()
            assert "\x1b" not in app.screen()

        await app.open_step("Statements")
        assert_shown(2)
        for dialog in ("reword", "bounds", "fields"):
            await app.do(dialog)
            assert_shown(2)
            await app.do("cancel")
        await app.open_step("Links")
        await app.press("down")
        await app.do("supports…")
        assert_shown(2)
        await app.do("choose")
        await app.open_step("Check")
        await app.press("down")
        assert_shown(2)
        await app.do("go there / why")
        assert_shown(1)
        await app.do("close")
        await app.open_step("Readings")
        await app.do("new reading")
        await app.type("[/]")
        assert app.shows("in R-[/]")


async def test_one_long_paragraph_shows_a_new_span_once(tmp_path):
    text = " ".join(f"word{n}" for n in range(3000))
    spans = [(text.index(f"word{n} "), text.index(f" word{n + 9} ")) for n in range(0, 2800, 40)]
    async with annotating(annotated(tmp_path, text, spans)) as app:
        await app.do("search")
        await app.type("word2990")
        await app.do("confirm")
        margins = [line[:MARGIN].strip() for line in app.screen().splitlines()]
        assert margins.count("S71") == 1
        await app.pilot.resize_terminal(140, 30)
        await app.settle()
        assert (
            sum(
                line.startswith(" S71 ") and "word2990" in line
                for line in app.screen().splitlines()
            )
            == 1
        )


async def test_a_guessed_encoding_is_still_on_the_screen_when_the_suggestions_arrive(tmp_path):
    (tmp_path / "a.txt").write_bytes("The café is full, so we leave.".encode("windows-1252"))
    async with annotating(tmp_path / "a.txt", size=(160, 30)) as app:
        assert app.shows("Suggested 2 statements")
        assert app.shows("windows-1252")


@pytest.mark.parametrize("dialogs", [[], ["reword"]])
async def test_ctrl_c_quits_from_anywhere(tram, dialogs):
    async with annotating(tram) as app:
        await app.do(*dialogs)
        await app.press("ctrl+c")
        assert app.app.return_code == 0


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_in_the_editor_leaves_the_app_running(tram, monkeypatch):
    script = "import os, signal; os.kill(os.getppid(), signal.SIGINT)"
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-c", script]))
    before = signal.getsignal(signal.SIGINT)
    try:
        edit_outside(SimpleNamespace(suspend=nullcontext), tram, 0)
    except KeyboardInterrupt:
        pytest.fail("the app was interrupted")
    assert signal.getsignal(signal.SIGINT) is before


async def test_a_file_that_vanishes_is_missed_and_written_again_only_on_request(tram):
    async with annotating(tram) as app:
        tram.unlink()
        await app.notice_changes()
        assert app.shows("was deleted or moved by another program")
        tram.write_text(ANNOTATION)
        await app.notice_changes()
        assert not app.shows("NOT SAVED")
        tram.unlink()
        await app.notice_changes()
        await app.do("quit")
        await app.choose("another place")
        await app.do("clear")
        await app.type(str(tram.with_suffix(".txt")))
        assert app.shows("this file exists. Choose a new name.")
        assert not tram.exists()
        await app.do("cancel", "save")
        await app.choose("Write it again")
        assert not app.shows("NOT SAVED")
    assert tram.read_bytes() == ANNOTATION.encode()


async def test_pasted_lines_become_one_and_stay_in_order_with_the_keys(tram):
    async with annotating(tram) as app:
        app.app.post_message(events.Key("i", "i"))
        app.app.post_message(events.Paste("Trams are\r\n  quiet"))
        await app.type(".")
        assert app.saved.statements["S5"].text == "Trams are quiet."


@pytest.mark.parametrize("noticed", [True, False])
async def test_an_edit_does_not_make_a_renamed_file_again(tram, noticed):
    async with annotating(tram) as app:
        renamed = tram.rename(tram.with_name("new.yaml"))
        if noticed:
            await app.notice_changes()
        await app.do("reword")
        await app.retype("Build it.")
        if noticed:
            assert app.shows("NOT SAVED")
            await app.do("save")
        assert (tram.exists(), renamed.read_text()) == (False, ANNOTATION)
        await app.choose("Write it again")
        assert "Build it." in tram.read_text()


async def test_a_deletion_by_hand_is_recorded_on_leaving(tram):
    async with annotating(tram) as app:
        tram.write_text(ANNOTATION.replace(", A2: {type: undercuts, source: S4, target: A1}", ""))
        await app.notice_changes()
        assert "retired" not in tram.read_text()
        await app.do("quit")
    assert open_file(tram).document.retired_stances == ("A2",)


async def test_reanchoring_finds_a_text_that_was_moved(tram):
    tram.write_text(f'{ANNOTATION}source_sha256: "{sha256(TEXT)}"\n')
    tram.with_suffix(".txt").rename(tram.with_name("letter.txt"))
    async with annotating(tram) as app:
        await app.do("reanchor")
        assert app.shows("so they cannot take more riders")
    assert open_file(tram).document.source.endswith("letter.txt")


async def test_a_path_that_the_system_refuses_is_asked_for_again(tram):
    async with annotating(tram) as app:
        await app.open_step("Check")
        await app.do("export")
        await app.choose("dot")
        await app.do("clear")
        app.app.post_message(events.Paste("x" * 300))
        await app.do("confirm")
        assert app.shows("File name too long")
        assert app.shows("Write it to")
