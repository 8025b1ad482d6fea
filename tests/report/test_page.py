"""What the report shows, in a real browser."""

import json
import re
from dataclasses import replace
from io import BytesIO
from typing import get_args
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from lxml import html

from argmine import Document, Reading, export
from argmine.document.model import Role, StanceType, Strength, Verdict
from argmine.explaining.prose import LINK_OUTCOMES
from argmine.reasoning import classes
from argmine.reasoning.arguments import Status
from argmine.reasoning.grounds import ObjectionOutcome, ReasonOutcome
from argmine.reasoning.options import Aggregate, FrameworkKind, Preference, SetComparison
from argmine.reasoning.weights import Standard
from argmine.report.reading_view import ReadingView
from argmine.resources import DATA
from argmine.storage.annotation_file import open_file
from argmine.storage.critique_files import open_types
from tests.reasoning.graphs import graphs
from tests.report.cases import MARKUP, RULING, write_document
from tests.report.reader import Reader


@pytest.fixture
def report_of(report, tmp_path):
    def open_report(path, **choices):
        assert not export(path, "html", tmp_path / "report.html", **choices).errors
        return report(tmp_path / "report.html")

    return open_report


def test_switching_readings(report):
    reader = report("ruling")
    assert reader.shown(".claim .verdict .status") == ["✓ accepted"]
    reader.choose("S2")
    reader.switch_to("R-aside")
    assert reader.shown(".claim .verdict .status") == ["○ unsupported"]
    assert "undercuts the step to “The houseboat's stay" in reader.shown(".claim .verdict")[0]
    assert "The bylaw applies: 1 of 2 links holds" in reader.shown(".lines")[0]
    assert reader.shown("#table tr:has-text('stay incurs') td") == [
        "✓ accepted 0.56 · assessed contested",
        "○ unsupported 0.53 · assessed contested",
    ]
    assert "S13" not in reader.shown(".box b")
    assert reader.shown(".source [data-depth='0']") == ["the gale had died down by dusk"]
    assert reader.lit == ("the houseboat's stay incurs a fine", {"S2"})
    assert reader.shown("#chosen .verdict .status") == ["○ unsupported"]
    assert "stale" not in reader.shown("#chosen")[0]
    assert reader.shown("#table .differs .id") == ["S1", "S2"]
    assert reader.shown("#table tr:has-text('S13') td") == ["✓ accepted", "not in it"]


def test_a_switch_of_reading_says_what_changed(report):
    reader = report("ruling")
    assert reader.shown(".claim .elsewhere") == [
        "depends on the reading It is unsupported in R-aside."
    ]
    reader.switch_to("R-aside")
    first, second, third = reader.shown(".changed li")
    assert first == "S1 The appeal must be dismissed. was accepted, and is now ○ unsupported"
    assert second.startswith("S2 ")
    assert re.fullmatch("S13 .* is left out", third)
    assert report("review").shown(".changed, .elsewhere") == []


def test_choosing_a_statement_lights_it_in_text_and_map(report):
    reader = report("ruling")
    reader.choose("S8")
    assert reader.lit == ("its engine having been removed", {"S8"})
    reader.click(".source >> text=stay incurs a fine")
    assert reader.lit == ("the houseboat's stay incurs a fine", {"S2"})
    [card] = reader.shown("#chosen")
    for words in ("accepted", "would be unsupported without", "contested: “It stands only"):
        assert words in card
    assert "“The bylaw applies” (2 of 2 links hold)" in card


def test_a_card_has_the_words_of_the_command_line(report, run):
    reader = report("ruling")
    for reading in ("R-answered", "R-aside"):
        reader.switch_to(reading)
        for id in ("S1", "S2", "S7", "S12"):
            card = " ".join(reader.page.text_content(f"[data-key='{reading}/{id}']").split())
            printed = run("explain", RULING, id, "--reading", reading).stdout.splitlines()[3:]
            assert len(printed) > 4
            for line in printed:
                assert line.strip() in re.sub("[✓✕○?] ", "", card)


def test_the_map_shows_what_became_of_each_link_in_each_reading(report):
    reader, ruling = report("ruling"), open_file(RULING).graph()
    attack = ruling.stances["A4"].target  # only the first reading answers it
    step = ruling.stances[attack].target

    def drawn(id):
        pill = f".pill[href$='/{id}']"
        return reader.shown(pill)[0], *reader.style(pill, "borderTopStyle", "backgroundColor")

    def dashes():
        arrows = reader.page.locator("[data-reading=R-answered] polyline.outgoing")
        return arrows.evaluate_all("all => all.map(e => getComputedStyle(e).strokeDasharray)")

    white, red, grey = "rgb(255, 255, 255)", "rgb(179, 38, 30)", "rgb(236, 238, 242)"
    assert drawn(attack) == (f"{attack} answered", "dashed", white)
    assert drawn(step) == (f"{step} holds", "solid", white)
    assert dashes().count("5px, 4px") == len(reader.shown("a.pill:is(.answered, .falls)")) > 0
    reader.switch_to("R-aside")
    assert drawn(attack) == (f"{attack} succeeds", "solid", red)
    assert drawn(step) == (f"{step} fails", "dashed", grey)


def test_connectors_and_stances_can_be_chosen_and_their_ids_are_whole(report):
    reader = report("review")
    reader.choose("T1201")
    assert reader.lit == ("two surveys", {"T1201"})
    assert reader.first(".pill.lit").evaluate("pill => pill.scrollWidth <= pill.clientWidth")
    assert reader.shown("#chosen h3") == ["T1201 holds A reason for “The dam is safe.” (S1)"]
    reader.choose("A2")
    [card] = reader.shown("#chosen")
    assert "An objection to the step from “No crack was found.”" in card
    assert "from the critical question “exception”" in card
    reader.click(".claim a:text-is('T1')")
    questions = reader.shown("#chosen .grounds > ul > li")
    states = ["Raised, and standing", "Settled", "Not considered by anyone"]
    assert [each.partition(":")[0] for each in questions] == states


def test_who_wrote_it_who_speaks_and_where_the_evidence_comes_from(report):
    reader = report("review")
    assert reader.shown("h1, .byline") == ["On the dam", "The water board, March 2032"]
    assert reader.shown(".box:has(.speaker) .wording") == [
        "analyst: Nobody looked below the waterline.",
        "critics: The dam leaks.",
    ]
    assert reader.shown(".by-analyst h3 > .id") == reader.shown(".box.analysts b") == ["S5"]
    assert reader.shown(".by-author h3 > .id") == ["S1", "S2", "S3", "S4"]
    assert "origin: Survey of 2031" in reader.shown("[data-key='main/S2']")[0]
    assert "cites: Survey, p. 4" in reader.shown("[data-key='main/S2']")[0]
    [claim] = reader.shown(".claim")
    assert "1 independent source" in claim
    assert "These 2 reasons go back to Survey of 2031" in claim
    assert reader.shown(".source .aside") == ["Contents: one page"]
    assert reader.page.get_attribute(".aside-label", "data-label") == "set aside: front matter"


def test_the_key_explains_every_term(report):
    [key] = report("debate").shown("#key")
    kinds = [Status, StanceType, Role, Strength, Verdict, Standard]
    kinds += [FrameworkKind, Preference, SetComparison, Aggregate]
    terms = [term.replace("_", " ") for kind in kinds for term in get_args(kind)]
    outcomes = get_args(ReasonOutcome) + get_args(ObjectionOutcome)
    terms += [LINK_OUTCOMES[outcome][0] for outcome in outcomes]
    terms += ["axiom", "reconstructed", "line of argument", "stance", "connector", "hinges on"]
    terms += ["crux", "issue", "resolved", "conflicted", "underdetermined", "stale", "unrated"]
    terms += ["speaker", "analyst", "origin", "sources", "set aside", "critical question", "draft"]
    explained = key.partition("Computed by argmine")[0].lower().replace("-", " ")
    assert [term for term in terms if not re.search(rf"\b{term}\b", explained)] == []


def test_overlaps_and_gaps(report_of, tmp_path):
    text = "😀 Men, being born,\n  die.\n"
    spans = {"S1": "Men … die", "S2": "Men, being born", "Größe": "Men, being born"}
    statements = {id: {"text": id, "span": span} for id, span in spans.items()}
    reader = report_of(write_document(tmp_path, text, statements=statements))
    assert reader.page.text_content(".source") == text
    reached = []
    for _ in spans:
        reader.click(".source span")
        reached.append((reader.chosen, reader.lit[0]))
    assert reached == [("S1", "Mendie"), ("S2", "Men, being born"), ("Größe", "Men, being born")]


def test_markup_stays_text_everywhere(report):
    reader = report("markup")
    reader.page.fill("#search", "onerror")
    assert MARKUP in reader.shown("#found a")[0]
    reader.click("#found a[href$=S1]")
    places = ["h1", ".byline", ".documents", ".question", "#by-document tbody th", ".outline li"]
    places += [
        ".source",
        ".box",
        ".map.line summary",
        ".statement h3",
        "#chosen",
        "#table tbody th",
    ]
    for place in places:
        assert MARKUP in reader.shown(place)[0]
    assert "␛[31m" in reader.shown(".source")[0]
    reader.page.reload()
    assert (reader.reading, reader.chosen) == (MARKUP, "case:S1")
    reader.page.evaluate("address => location.hash = address", "<img src=x>/S1")
    reader.page.wait_for_selector("#notice:has-text('<img src=x>')")
    assert (reader.page.locator("script").count(), reader.page.locator("img").count()) == (2, 0)
    assert reader.page.evaluate("window.ran") is None


def test_without_scripts_the_first_reading_is_there(exported, browser):
    reader = Reader(browser.new_page(java_script_enabled=False))
    reader.page.goto(exported("ruling").as_uri())
    assert reader.shown(".claim .verdict .status") == ["✓ accepted"]
    assert len(reader.shown(".statement")) == len(reader.shown("#table tbody tr"))
    assert reader.shown("button, select, input, .places") == []
    reader.page.close()


def test_stale_verdicts_and_types_say_so(report_of, tmp_path):
    path = tmp_path / "ruling.yaml"
    lines = RULING.read_text(encoding="utf-8").splitlines(keepends=True)
    path.write_text("".join(line for line in lines if not line.startswith("source")))
    document = open_file(path).document
    open_types(path).chosen(document, "R-answered", "T2", "β su G").save(document)
    path.write_text(path.read_text().replace('text: "Any vessel', 'text: "Every vessel'))
    reader = report_of(path, reading="R-answered")
    reader.choose("S2")
    [card] = reader.shown("#chosen")
    assert "stale: what bears on it" in card
    assert "type: genus (β su G, by a person, stale)" in card
    assert "“the houseboat's stay incurs a fine”" in card  # in place of the missing text
    assert "Show in text" not in card
    assert "R-aside" not in reader.page.content()


def test_a_verdict_is_not_stale_because_a_reading_differs(report_of, tmp_path):
    path = tmp_path / "ruling.yaml"
    text = RULING.read_text(encoding="utf-8").replace("../corpora", (DATA / "corpora").as_posix())
    path.write_text(text.replace("drop: [A4, S13]", "drop: [A3, A4, T2]"), encoding="utf-8")
    reader = report_of(path)
    reader.switch_to("R-aside")
    card = reader.page.text_content("[data-key='R-aside/S2']")
    assert "That was in the main reading" in card
    assert "stale" not in card


def test_a_broken_file_of_types_costs_only_the_types(tmp_path):
    path = write_document(tmp_path, "Just words.")
    (tmp_path / "case.types.json").write_text("{")
    exported = export(path, "html", tmp_path / "report.html")
    assert (tmp_path / "report.html").exists()
    assert any("this is not valid JSON" in each for each in exported.notices)


def test_a_folder_gets_an_index_that_shows_what_depends_on_the_reading(report, tmp_path):
    (tmp_path / "in").mkdir()
    write_document(tmp_path / "in", "Just words.", name="a #1 é", finished=True)
    draft = tmp_path / "ruling.yaml"
    text = RULING.read_text(encoding="utf-8").replace("../corpora", (DATA / "corpora").as_posix())
    draft.write_text(text.replace("finished: true", ""), encoding="utf-8")
    assert not export([tmp_path / "in", draft], "html", tmp_path / "out", workers=1).errors
    reader = report(tmp_path / "out/index.html")
    assert reader.shown("tbody td")[1] == (
        "depends on the reading The appeal must be dismissed. "
        "✓ accepted in R-answered ○ unsupported in R-aside"
    )
    assert ["draft" in each for each in reader.shown("tbody th")] == [False, True]
    with reader.page.expect_navigation():
        reader.click("text=a #1 é")
    assert "No argument was found" in reader.shown("#claims")[0]
    with reader.page.expect_navigation():
        reader.click("text=All documents")
    with reader.page.expect_navigation():
        reader.click("text=R-aside")
    assert (reader.reading, reader.chosen) == ("R-aside", "S1")


def test_a_page_without_an_index_has_no_link_to_one(tmp_path):
    [page] = export(RULING, "html", f"{tmp_path}/").written
    assert "index.html" not in page.read_text(encoding="utf-8")


def test_a_reading_with_too_many_arguments_has_no_statuses(report_of, tmp_path, monkeypatch):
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
    reader = report_of(path)
    assert "too many classes" in reader.shown(".about .warning")[0]
    assert reader.shown(".claim .status, #map :is(.status, .outcome), #table .differs") == []
    assert len(set(reader.shown(".box b"))) == len(ids)
    assert reader.style(".box", "borderStyle") == ["solid"]
    assert reader.shown("#table tr:has-text('L20') td") == [
        "not evaluated",
        "✓ accepted",
    ]
    reader.switch_to("chain")
    assert reader.shown(".claim .verdict .status") == ["✓ accepted"]


def test_warnings_are_shown_with_their_reading_and_the_annotator_is_not(report_of, tmp_path):
    path = tmp_path / "wilhelmina" / "tram.yaml"
    path.parent.mkdir()
    path.write_text(
        """\
annotator: wilhelmina
statements: {S1: {text: Build it.}, S2: {text: It pays.}}
connectors: {T1: {conclusion: S1, premise: S2}}
readings:
  main: {}
  R-round: {add: {connectors: {T2: {conclusion: S2, premise: S1}}}}
"""
    )
    reader = report_of(path)
    assert reader.shown(".about .warning") == []
    reader.switch_to("R-round")
    [warning] = reader.shown(".about .warning")
    assert warning.startswith("The annotation file has a warning (circular-support): ")
    assert "wilhelmina" not in (tmp_path / "report.html").read_text("utf-8")
    report_of(path, reading="main", force=True)
    assert "circular-support" not in (tmp_path / "report.html").read_text("utf-8")


def parts_of(page):
    """The markup of each part of each reading, as the page's script would make it."""
    tree = html.fromstring(page)
    patterns = json.loads(tree.get_element_by_id("pieces").text)
    for codes in tree.xpath("//@data-pieces"):
        pieces = (code.partition(",") for code in codes.split())
        yield "".join(patterns[int(number)].replace("&_", id) for number, _, id in pieces)


@settings(max_examples=12)
@given(graphs(), st.sampled_from(["structured", "claims"]), st.data())
def test_a_card_that_readings_share_is_the_one_that_each_would_have(graph, framework, data):
    aimed_at = {each.target for each in graph.stances.values()}
    assume(free := sorted(graph.links.keys() - aimed_at))
    dropped, reworded = map(data.draw, map(st.sampled_from, (free, sorted(graph.statements))))
    other_words = replace(graph.statements[reworded], text="Other words.")
    document = Document(
        statements=graph.statements,
        connectors=graph.connectors,
        stances=graph.stances,
        readings={
            "main": Reading(),
            "less": Reading(drop=[dropped]),
            "other": Reading(replace={reworded: other_words}),
        },
    )

    def page():
        assume(not export(document, "html", stream := BytesIO(), framework=framework).errors)
        return list(parts_of(stream.getvalue()))

    shared = page()
    with patch.object(ReadingView, "differing_from", lambda view, first: first._cards.keys()):
        assert page() == shared != []
