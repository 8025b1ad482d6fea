"""Getting about in the report: on any screen, by keyboard, and by address."""

import pytest

from tests.report.reader import IN_VIEW


@pytest.mark.parametrize("width", [1400, 960, 390])
def test_show_in_text_and_show_in_map(report, width):
    reader = report("long", "#main/S120/map", width)
    assert reader.sees("#map .lit")
    reader.show_in("text")
    assert reader.sees(".source .lit")
    reader.show_in("outline")
    assert reader.sees("#outline .lit")
    reader.show_in("map")
    assert reader.sees("#map .lit")
    assert reader.sees("#switch")
    assert reader.fits_the_width


def test_on_a_wide_screen_text_and_map_follow_each_other(report):
    reader = report("long")
    out_of_view = f"""() => [...document.querySelectorAll(".source [data-entry]")]
        .filter((passage, n) => {{
            if (n % 9) return false;
            passage.click();
            const lit = ["#text .lit", "#map .lit"].map((each) => document.querySelector(each));
            return !lit.every({IN_VIEW});
        }}).map((passage) => passage.dataset.entry)"""
    assert reader.page.evaluate(out_of_view) == []


def test_on_a_phone_every_reading_is_in_sight_and_the_map_can_be_read(report):
    reader = report("ruling", "#table", width=390)
    cells = reader.page.locator("#table tbody tr").first.locator("td")
    assert cells.evaluate_all(f"(cells) => cells.map({IN_VIEW})") == [True, True]
    label = "(cells) => cells.map((cell) => getComputedStyle(cell, '::before').content)"
    assert cells.evaluate_all(label) == ['"R-answered"', '"R-aside"']
    assert reader.sees("#switch")
    assert reader.smallest_letters >= 11
    reader.click("nav >> text=Map")
    assert reader.sees(".box.main")


def test_the_focus_goes_to_the_explanation_and_comes_back(report):
    reader = report("ruling", width=390)
    reader.first(".box[href$='/S2']").focus()
    reader.press("Enter")
    assert reader.has_focus("#panel")
    reader.press("End")
    reader.page.wait_for_function("() => document.querySelector('#panel').scrollTop > 0")
    reader.press("Tab", "Tab", "Tab")
    assert reader.has_focus("#panel a[href$='/S2/text']")
    reader.press("Escape")
    assert reader.has_focus(".box[href$='/S2']")
    assert (reader.chosen, reader.lit) == (None, ("", set()))


def test_by_keyboard_alone(report):
    reader = report("ruling")
    reader.press("/", "Tab", "ArrowDown", "Tab", "Enter")
    assert (reader.reading, reader.chosen) == ("R-aside", "S1")
    reader.press(*"jjjk")
    assert reader.lit[1] == {"S3"}
    assert reader.sees("#map .lit")
    reader.press("Escape")
    assert reader.has_focus("main a[href$='/S3']")


def test_switching_readings_keeps_the_readers_place(report):
    reader = report("long")
    for place in (
        "#outline h2",
        "#map .box",
        ".statement[data-key$='/S70']",
        "#table tbody tr >> nth=60",
    ):
        reader.scroll_to(place)
        top = reader.top_of(place)
        for reading in ("unopposed", "main"):
            reader.switch_to(reading)
            assert reader.top_of(place) == pytest.approx(top, abs=2), (place, reading)


def test_a_reading_that_lacks_the_chosen_statement_says_so(report):
    reader = report("ruling", "#R-answered/S13")
    reader.switch_to("R-aside")
    assert reader.notice == "“S13” is not in the reading “R-aside”. It is in “R-answered”."
    assert reader.chosen is None
    reader.switch_to("R-answered")
    assert (reader.notice, reader.chosen) == ("", "S13")


@pytest.mark.parametrize(
    ("address", "reading", "chosen", "notice"),
    [
        ("#R-aside/S1", "R-aside", "S1", ""),
        ("#R-aside", "R-aside", None, ""),
        ("#S2", "R-answered", "S2", ""),
        ("#R-gone/S1", "R-answered", None, "This report has no reading “R-gone”."),
        ("#R-aside/S99%", "R-aside", None, "“S99%” is not in this report."),
    ],
)
def test_addresses(report, address, reading, chosen, notice):
    reader = report("ruling", address)
    assert (reader.reading, reader.chosen) == (reading, chosen)
    assert reader.notice.startswith(notice)
    assert bool(reader.notice) == bool(notice)
    if chosen:
        assert reader.address == address
        assert reader.sees("#map .lit")
        assert reader.has_focus("#panel")


def test_the_reading_survives_a_jump_a_reload_and_printing(report):
    reader = report("ruling")
    reader.switch_to("R-aside")
    reader.click("nav >> text=Key")
    reader.page.reload()
    assert (reader.reading, reader.address) == ("R-aside", "#R-aside/@key")
    assert reader.sees("#key h2")
    reader.choose("S2")
    reader.page.evaluate("['beforeprint', 'afterprint'].map((e) => dispatchEvent(new Event(e)))")
    reader.page.emulate_media(media="print")
    assert reader.shown(".about > p > b") == ["Reading R-aside, confidence 0.3."]
    assert (reader.address, reader.shown("#panel")) == ("#R-aside/S2", [])


def test_back_retraces_a_chain_of_reasons(report):
    reader = report("ruling")
    reader.choose("S1")
    chain = [reader.chosen]
    for _ in range(2):
        reader.click("#chosen .grounds .quote + .muted a")
        chain.append(reader.chosen)
    assert len(set(chain)) == 3
    for id in [*reversed(chain[:-1]), None]:
        reader.page.go_back()
        assert reader.chosen == id


@pytest.mark.parametrize("case", ["ruling", "long"])
def test_back_returns_to_the_place_in_the_map_and_keeps_the_focus(report, case):
    reader = report(case)
    reader.click("nav >> text=Map")
    reader.choose("S1")
    reader.first("#map a[href$='/S2']").scroll_into_view_if_needed()
    top = reader.top_of("#map .lit")
    reader.choose("S2")
    reader.page.go_back()
    reader.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert reader.chosen == "S1"
    assert reader.top_of("#map .lit") == pytest.approx(top, abs=2)
    assert reader.has_focus("#panel")
