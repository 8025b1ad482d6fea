"""The report in a real browser."""

import re

import pytest

from argmine import export
from argmine.reasoning import classes
from argmine.resources import DATA
from argmine.storage.annotation_file import open_file
from argmine.storage.type_file import open_types
from tests.report.cases import long_document, write_document

RULING = DATA / "annotations/ruling.yaml"
MARKUP = '</script><script>window.ran = 1</script><img src="x.png" onerror="ran = 1"> {{ 1 }} &lt;'


@pytest.fixture
def report(tab, tmp_path):
    """Export and open a report. It must ask for nothing but our pages, and raise no error."""
    requests, faults = [], []
    # The console is where the security policy reports what it blocked.
    listeners = {"request": requests.append, "console": faults.append, "pageerror": faults.append}
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.emulate_media(media="screen")
    tab.set_viewport_size({"width": 1366, "height": 768})

    def open_report(path, out="report.html", opening=None, **choices):
        assert not export(path, "html", tmp_path / out, **choices).errors
        tab.goto((tmp_path / (opening or out)).as_uri())
        return tab

    yield open_report
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert requests
    assert all(each.url.startswith(tmp_path.as_uri()) for each in requests)
    assert all(each.is_navigation_request() for each in requests)
    assert faults == []


def shown(page, selector):
    return page.locator(f"{selector} >> visible=true").all_inner_texts()


def lit(page):
    return "".join(shown(page, ".source .lit")), set(shown(page, ".box.lit b"))


def test_switching_readings(report):
    page = report(RULING)
    assert shown(page, ".claim .verdict .status") == ["✓ accepted"]
    page.click(".box[href='#0:S2'] >> nth=0")
    page.get_by_label("R-aside").check()
    assert shown(page, ".claim .verdict .status") == ["○ unsupported"]
    assert "undercuts the step to “The houseboat's stay" in shown(page, ".claim .verdict")[0]
    assert "The bylaw applies: 1 of 2 links holds" in shown(page, ".lines")[0]
    assert shown(page, "#table tr:has-text('stay incurs') td") == [
        "✓ accepted 0.56 · assessed contested",
        "○ unsupported 0.53 · assessed contested",
    ]
    assert "S13" not in shown(page, ".box b")
    assert shown(page, ".source [data-depth='0']") == ["the gale had died down by dusk"]
    assert lit(page) == ("the houseboat's stay incurs a fine", {"S2"})
    assert shown(page, "#chosen .verdict .status") == ["○ unsupported"]
    assert "stale" not in page.inner_text("#chosen")
    assert shown(page, "#table .differs .id") == ["S1", "S2"]
    assert shown(page, "#table tr:has-text('S13') td") == ["✓ accepted unrated", "not in it"]
    page.reload()
    assert page.get_by_label("R-aside").is_checked()
    assert lit(page)[1] == {"S2"}


def test_choosing_a_statement_lights_it_in_text_and_map(report):
    page = report(RULING)
    page.click(".box[href='#0:S8']")
    assert lit(page) == ("its engine having been removed", {"S8"})
    page.click(".source >> text=stay incurs a fine")
    assert lit(page) == ("the houseboat's stay incurs a fine", {"S2"})
    card = page.inner_text("#chosen")
    for words in ("accepted", "would be unsupported without", "0.56", "contested: “It stands only"):
        assert words in card
    assert "“The bylaw applies” (2 of 2 links hold)" in card


def test_a_card_has_the_words_of_the_command_line(report, run):
    page = report(RULING)
    for number, reading in enumerate(["R-answered", "R-aside"]):
        for id in ("S1", "S2", "S7", "S12"):
            card = " ".join(page.text_content(f"[id='{number}:{id}']").split())
            printed = run("explain", RULING, id, "--reading", reading).stdout.splitlines()[3:]
            assert len(printed) > 4
            for line in printed:
                assert line.strip() in re.sub("[✓✕○?] ", "", card)


def test_by_keyboard_alone(report):
    page = report(RULING)
    for key in [*["Tab"] * 6, "ArrowRight", "Tab", "Enter"]:
        page.keyboard.press(key)
    assert page.get_by_label("R-aside").is_checked()
    assert lit(page)[1] == {"★ S1"}
    for key in "jjjk":
        page.keyboard.press(key)
    assert lit(page)[1] == set(shown(page, ".box:focus b")) == {"S3"}
    page.keyboard.press("Escape")
    assert lit(page) == ("", set())
    assert page.is_hidden("#chosen")


def test_overlaps_and_gaps(report, tmp_path):
    text = "😀 Men, being born,\n  die.\n"
    spans = {"S1": "Men … die", "S2": "Men, being born", "Größe": "Men, being born"}
    statements = {id: {"text": id, "span": span} for id, span in spans.items()}
    page = report(write_document(tmp_path, text, statements=statements))
    assert page.text_content(".source") == text
    reached = []
    for _ in spans:
        page.click(".source span >> nth=0")
        reached.append((page.inner_text("#chosen h3 .id"), lit(page)[0]))
    assert reached == [("S1", "Mendie"), ("S2", "Men, being born"), ("Größe", "Men, being born")]


def test_markup_stays_text_everywhere(report, tmp_path):
    words = dict.fromkeys(["text", "context", "note"], MARKUP)
    assessment = {"status": "unknown", "reasoning": MARKUP}
    path = write_document(
        tmp_path,
        f"{MARKUP}\n\n\x1b[31m rest",
        annotator=MARKUP,
        note=MARKUP,
        statements={"S1": words | {"assessment": assessment}, "S2": words | {"at": [[0, 20]]}},
        stances={"A1": {"type": "rebuts", "source": "S2", "target": "S1", "note": MARKUP}},
        lines={"L1": {"name": MARKUP, "claim": "S1", "direction": "against", "members": ["A1"]}},
        readings={"main": {"note": MARKUP}, "other": {"drop": ["A1"], "note": MARKUP}},
    )
    page = report(path)
    page.click(".box >> nth=0")
    for place in ("h1", ".source", ".box", "figcaption", ".statement h3", "#chosen", "tbody th"):
        assert MARKUP in shown(page, place)[0]
    assert "␛[31m" in page.inner_text(".source")
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    assert page.evaluate("window.ran") is None


def test_a_long_document_on_screen_and_in_print(report, tmp_path):
    page = report(long_document(tmp_path))
    assert len(set(shown(page, ".box b"))) == 100
    hidden_when_chosen = """() => {
        const inView = (selector) => {
            const element = document.querySelector(selector), box = element.getClientRects()[0];
            return element.contains(document.elementFromPoint(box.x + 4, box.y + box.height / 2));
        };
        return [...document.querySelectorAll(".statement[id^='0:']")].filter((card, n) => {
            if (n % 5) return false;
            choose(card.id), reveal();
            return !inView(".source .lit") || !inView(".box:focus");
        }).map((card) => card.id);
    }"""
    assert page.evaluate(hidden_when_chosen) == []
    cut_off = "boxes => boxes.filter(box => box.scrollHeight > box.clientHeight).length"
    assert page.locator(".box").evaluate_all(cut_off) == 0

    page.emulate_media(media="print")
    page.set_viewport_size({"width": 688, "height": 1000})  # A4, within the page's margins
    assert page.evaluate("document.documentElement.scrollWidth") <= 688
    assert page.evaluate("source.scrollHeight <= source.clientHeight")
    widths = page.locator(".box >> visible=true").evaluate_all(
        "boxes => boxes.map(box => box.getBoundingClientRect().width / box.offsetWidth)"
    )
    assert min(widths) * 12.5 * 0.75 >= 6  # the size of a box's letters, in points
    assert page.is_hidden("#chosen")


def test_without_scripts_every_reading_is_there(report, browser):
    page = browser.new_page(java_script_enabled=False)
    page.goto(report(RULING).url)
    assert shown(page, ".claim .verdict .status") == ["✓ accepted", "○ unsupported"]


def test_stale_verdicts_and_types_say_so(report, tmp_path):
    path = tmp_path / "ruling.yaml"
    lines = RULING.read_text(encoding="utf-8").splitlines(keepends=True)
    path.write_text("".join(line for line in lines if not line.startswith("source")))
    document = open_file(path).document
    open_types(path).chosen(document, "R-answered", "T2", "β su G").save(document)
    path.write_text(path.read_text().replace('text: "Any vessel', 'text: "Every vessel'))
    page = report(path, reading="R-answered")
    card = page.inner_text("[id='0:S2']")
    assert "stale: what bears on it" in card
    assert "type: genus (β su G, by a person, stale)" in card
    assert "“the houseboat's stay incurs a fine”" in card  # in place of the missing text
    assert "R-aside is not in this report" in page.inner_text("header")


def test_a_verdict_is_not_stale_because_a_reading_differs(report, tmp_path):
    path = tmp_path / "ruling.yaml"
    text = RULING.read_text(encoding="utf-8").replace("../corpora", (DATA / "corpora").as_posix())
    path.write_text(text.replace("drop: [A4, S13]", "drop: [A3, A4, T2]"), encoding="utf-8")
    card = report(path).text_content("[id='1:S2']")
    assert "That was in the main reading" in card
    assert "stale" not in card


def test_a_broken_file_of_types_costs_only_the_types(tmp_path):
    path = write_document(tmp_path, "Just words.")
    (tmp_path / "case.types.json").write_text("{")
    exported = export(path, "html", tmp_path / "report.html")
    assert (tmp_path / "report.html").exists()
    assert any("case.types.json: this is not valid JSON" in each for each in exported.notices)


def test_a_folder_gets_an_index(report, tmp_path):
    (tmp_path / "in").mkdir()
    write_document(tmp_path / "in", "Just words.", name="a #1 é", finished=True)
    page = report([tmp_path / "in", RULING], out="out", opening="out/index.html")
    assert "✓ accepted The appeal must be dismissed." in page.inner_text("table")
    page.get_by_role("link", name="a #1 é").click()
    assert "No argument was found" in page.inner_text("#claims")


def test_a_reading_with_too_many_arguments_is_shown_without_statuses(report, tmp_path, monkeypatch):
    monkeypatch.setattr(classes, "STEP_LIMIT", 50)  # the ladder takes 60, and the chain 20
    monkeypatch.setattr(classes, "STEPS_PER_INPUT", 0)
    ids = ["S0", *(f"{kind}{n}" for n in range(1, 21) for kind in "SL")]
    connectors = {}
    for n in range(1, 21):
        connectors[f"T{n}"] = {"conclusion": f"S{n}", "premise": f"S{n - 1}"}
        connectors[f"U{n}"] = connectors[f"T{n}"] | {"lever_statement": f"L{n}"}
    path = write_document(
        tmp_path,
        "A ladder.",
        statements={id: {"text": id} for id in ids},
        connectors=connectors,
        readings={"ladder": {}, "chain": {"drop": [f"U{n}" for n in range(1, 21)]}},
    )
    page = report(path)
    assert "too many classes" in shown(page, "#claims .warning")[0]
    assert shown(page, ".claim .status, .box .status, #table .differs") == []
    assert len(set(shown(page, ".box b"))) == len(ids)
    assert page.locator(".box").first.evaluate("b => getComputedStyle(b).borderStyle") == "solid"
    assert shown(page, "#table tr:has-text('L20') td") == [
        "not evaluated unrated",
        "✓ accepted unrated",
    ]
    page.get_by_label("chain").check()
    assert shown(page, ".claim .verdict .status") == ["✓ accepted"]
