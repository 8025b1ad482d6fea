"""A debate in the real app: its pairs, links, issues and answer, and its documents."""

import subprocess
import sys

import pytest

import argmine
from argmine.storage import annotation_file
from argmine.storage.annotation_file import open_file
from argmine_tui.debate import open_debate
from tests.tui.driving import annotating

TRAM_TEXT = "We should build the tram. The buses are full. A tram is costly to run.\n"
TRAM = """\
source: tram.txt
main_claims: [S1]
statements:
  S1: {text: "We should build the tram.", span: "We should build the tram"}
  S2: {text: "The buses are full.", span: "The buses are full", origin: the 2019 count}
  S3: {text: "A tram is costly to run.", span: "A tram is costly to run"}
connectors:
  T1: {conclusion: S1, premise: S2}
"""
BUS_TEXT = "Dear editor, we should not build the tram. A tram is costly to run. It was a holiday.\n"
BUS = """\
source: bus.txt
main_claims: [S1]
statements:
  S1: {text: "We should not build the tram.", span: "we should not build the tram"}
  S2: {text: "A tram is costly to run.", span: "A tram is costly to run"}
  S3: {text: "Passengers were counted on a holiday.", span: "It was a holiday"}
  S4: {text: "Money is short.", reconstructed: true}
connectors:
  T1: {conclusion: S1, premise: S2, lever_statement: S4}
readings:
  main: {}
  R-rich: {drop: [S4], replace: {T1: {conclusion: S1, premise: S2}}}
"""
FILES = {"tram.txt": TRAM_TEXT, "tram.yaml": TRAM, "bus.txt": BUS_TEXT, "bus.yaml": BUS}
DEBATE = "documents:\n  tram: {file: tram.yaml}\n  bus: {file: bus.yaml}\n"


@pytest.fixture
def debate(tmp_path):
    for name, text in {**FILES, "debate.yaml": DEBATE}.items():
        (tmp_path / name).write_text(text)
    return tmp_path / "debate.yaml"


@pytest.fixture
def untouched(debate):
    """A debate whose documents are not written, not even with the same bytes."""
    before = {name: (debate.parent / name).stat().st_mtime_ns for name in FILES}
    yield debate
    assert {name: (debate.parent / name).stat().st_mtime_ns for name in FILES} == before
    assert {each.name for each in debate.parent.iterdir()} == {*FILES, "debate.yaml"}


def links(document):
    return [
        (each.inputs[0], getattr(each, "type", "supports"), each.target)
        for each in document.links.values()
    ]


def titles(app):
    return [pane._title for pane in app.app.screen.panes]


async def test_one_key_decides_a_pair_and_each_decision_is_saved_and_undone(untouched):
    async with annotating(untouched) as app:
        assert titles(app) == ["tram · S1 ★ accepted", "bus · S1 ★ accepted"]
        await app.do("contradicts")
        assert app.shows("Now tram:S1 ★ is undecided; bus:S1 ★ is undecided.")
        assert links(app.saved) == [
            ("tram:S1", "rebuts", "bus:S1"),
            ("bus:S1", "rebuts", "tram:S1"),
        ]
        await app.do("undo", "supports")
        assert links(app.saved) == [("tram:S1", "supports", "bus:S1")]
        await app.do("undo", "swap", "objects to")
        assert links(app.saved) == [
            ("bus:S1", "rebuts", "tram:S1"),
            ("tram:S1", "rebuts", "bus:S1"),
        ]
        assert app.shows("Between two texts a denial is mutual")
        await app.do("undo", "unrelated")
        assert [pair.ends for pair in app.saved.rejected] == [{"tram:S1", "bus:S1"}]
        await app.do("same")
        assert set(app.saved.statements["C1"].instances) == {"tram:S3", "bus:S2"}
        assert set(app.saved.wordings) == {"tram:S3", "bus:S2"}
    async with annotating(untouched) as app:
        assert app.shows("✓ unrelated")
        await app.press("home")
        await app.do("take back")
        assert not app.saved.rejected
        assert app.step.on_open_row


async def test_enter_does_not_merge_two_main_claims_unasked(debate):
    debate.with_name("bus.yaml").write_text(BUS.replace("We should not build", "We should ban"))
    async with annotating(debate) as app:
        assert app.shows("they may be rivals")
        await app.do("accept")
        assert not app.saved.statements
        await app.choose("contradicts")
        await app.do("accept")
        assert set(app.saved.statements["C1"].instances) == {"tram:S3", "bus:S2"}


async def test_enter_links_no_pair_that_is_only_related(debate):
    debate.with_name("bus.yaml").write_text(BUS.replace("We should not build", "We should ban"))
    async with annotating(debate) as app:
        assert app.shows("? related")
        await app.press("enter", "enter")
        assert not app.saved.entries


@pytest.mark.parametrize(("size", "side_by_side"), [((80, 24), False), ((140, 40), True)])
async def test_both_texts_are_shown_above_the_list(debate, size, side_by_side):
    async with annotating(debate, size) as app:
        first, second = (pane.region for pane in app.app.screen.panes)
        assert (first.y == second.y, first.x == second.x) == (side_by_side, not side_by_side)
        assert second.bottom <= app.app.screen.focused.region.y
        assert app.shows("We should build the tram. The buses are full.")
        assert app.shows("Dear editor, we should not build the tram.")
        await app.go_to("money")  # it has no words in the text
        assert titles(app)[1] == "bus · S4 accepted"
        assert app.shows("S4 Money is short.")


async def test_entries_are_found_and_linked_and_the_answer_follows(untouched):
    async with annotating(untouched, (140, 40)) as app:
        await app.do("issue")
        await app.type("Tram or no tram?")
        assert app.shows("I1 is conflicted")
        await app.go_to("was a holiday")  # its words in the text, and not its wording
        await app.do("objects to…")
        await app.type("full supports")
        assert links(app.saved) == [("bus:S3", "undercuts", "tram:T1")]
        assert app.shows("Now I1 is resolved for bus:S1; tram:S1 ★ is defeated")
        await app.do("own")
        await app.type("The count was repeated")
        await app.do("objects to…")
        await app.type("a1")
        assert app.saved.statements["S1"].speaker == "analyst"
        assert app.shows("Now I1 is conflicted")
        await app.open_step("Check")
        assert app.shows("tram:S1★ undecided We should build the tram.")
        await app.press("home", "enter")  # the crux is the issue itself
        await app.choose("Neither yet")
        assert (app.step.NAME, app.step.key) == ("Answer", "I1")
        shown = " ".join(row.words.plain for row in app.step.rows)
        assert shown.split() == " ".join(argmine.answer(untouched).lines).split()
        await app.do("positions")
        await app.choose("Take out tram:S1", "That is all")
        assert app.shows("Resolved for bus.")
        await app.do("delete")
        assert not app.saved.issues
        assert app.shows("No issue has been raised.")


async def test_a_debate_of_unchecked_drafts_says_why_it_has_no_pairs(debate):
    (debate.parent / "tram.yaml").write_text(
        "source: tram.txt\nstatements:\n"
        "  S1: {text: We should build the tram., span: We should build the tram, proposed: true}\n"
    )
    async with annotating(debate, (140, 40)) as app:
        assert app.shows("A draft has no pairs until you check it. Press D")
        await app.open_step("Documents")
        assert app.shows("with 0 statements and an unchecked draft; 0 linked")
        assert app.shows("with 4 statements; 0 linked")


async def test_the_answer_is_made_mutual_presumed_and_decided(untouched):
    untouched.write_text(
        f"{DEBATE}stances:\n  A1: {{type: undermines, source: 'bus:S3', target: 'tram:S2'}}\n"
        "issues:\n  I1: {text: 'Tram?', positions: ['tram:S1', 'bus:S1']}\n"
    )
    async with annotating(untouched, (140, 40)) as app:
        await app.open_step("Answer")
        await app.press("home", "down")
        await app.do("make mutual", "burden")
        await app.choose("bus:S1")
        assert app.shows("Open, so bus prevails by presumption.")
        await app.do("decide")
        for _ in range(2):  # both sides stay in view, whichever is about to be chosen
            assert [title.split()[0] for title in titles(app)] == ["tram", "bus"]
            side = app.app.screen.picker.listing.row.value.pairs[0][0]
            assert any(title.startswith(side.replace(":", " · ")) for title in titles(app))
            await app.press("down")
        await app.choose("tram:S2")
        await app.type("It was counted twice.")
        assert app.shows("Decided for tram by the analyst: “It was counted twice.”")
        await app.open_step("Check")
        app.step.point_at("J1")
        await app.press("down", "up")
        await app.do("revise")
        await app.choose("Delete it")
        assert not app.saved.judgements


async def test_the_outline_puts_instances_below_their_claim_and_changes_no_document(untouched):
    async with annotating(untouched, (140, 40)) as app:
        await app.do("any pair")
        await app.type("tram:s3")
        await app.choose("is the same claim as")
        await app.type("bus costly")
        await app.go_to("c1")
        assert app.shows("+ C1 A tram is costly to run. = tram:S3 A tram")
        await app.press("down")
        assert "e" not in app.app.screen.active_bindings
        await app.do("main claim")
        assert app.saved.main_claims == ("tram:S1", "bus:S1", "tram:S3")
        await app.do("separate")
        assert not app.saved.statements
        await app.go_to("tram:t1")
        await app.do("questions")
        await app.press("enter")
        await app.choose("Raise it with a reason", "bus:S3")
        assert [each[0] for each in links(app.saved)] == ["bus:S3"]
        assert list(app.saved.questions) == ["tram:T1"]


async def test_a_reading_has_a_document_bring_another_and_may_drop_its_entries(untouched):
    async with annotating(untouched) as app:
        await app.open_step("Readings")
        await app.do("new reading")
        await app.type("other")
        await app.go_to("tram:t1")
        await app.do("delete")
        await app.open_step("Documents")
        await app.press("down")
        await app.do("brings reading")
        await app.choose("R-rich")
        assert titles(app)[1].startswith("bus in R-rich")
        reading = app.saved.readings["R-other"]
        assert (reading.use, reading.drop) == ({"bus": "R-rich"}, ("tram:T1",))
        await app.do("reading", "brings reading")
        await app.choose("R-rich")
        assert app.saved.documents["bus"].reading == "R-rich"


async def test_the_list_of_readings_opens_at_the_one_that_is_being_edited(untouched):
    async with annotating(untouched) as app:
        await app.open_step("Readings")
        await app.do("new reading")
        await app.type("other")
        await app.open_step("Readings")
        await app.do("brings reading")
        await app.choose("bus", "R-rich")
        assert app.saved.readings["R-other"].use == {"bus": "R-rich"}
        assert not app.saved.documents["bus"].reading


async def test_a_document_is_opened_and_its_rewording_is_confirmed(debate):
    async with annotating(debate) as app:
        await app.do("contradicts")
        await app.go_to("bus:s1")
        await app.do("open document")
        assert (app.doc.path.name, app.step.key) == ("bus.yaml", "S1")
        await app.do("origin")
        await app.choose("the 2019 count")  # which only the other document names
        await app.do("reword")
        await app.retype("No tram should be built.")
        await app.do("quit")
        assert app.shows("Took in the changes of bus. Step 5 has 1 finding for you.")
        assert app.doc.view.statements["bus:S1"].origin == "the 2019 count"
        await app.open_step("Check")
        await app.press("home", "enter")
        assert app.shows("It now says “No tram should be built.” It is linked with tram:S1")
        await app.choose("confirm")
        assert not argmine.validate(debate)
        await app.do("undo", "undo")
        assert not app.saved.stances
        assert app.doc.view.statements["bus:S1"].text == "No tram should be built."


async def test_findings_lead_to_a_broken_document_and_to_repeated_evidence(debate):
    bus, evidence = debate.with_name("bus.yaml"), "evidence: {sample_size: 40}, span: "
    debate.with_name("tram.yaml").write_text(TRAM.replace("span: ", evidence, 1))
    async with annotating(debate) as app:
        bus.write_text("statements: [")
        await app.notice_changes()
        await app.open_step("Answer")
        assert app.shows("There is no answer, since the reading main has 1 error")
        await app.open_step("Check")
        await app.press("home", "enter")
        assert app.shows("This file cannot be opened as it is")
        bus.write_text(BUS.replace('span: "It', f'{evidence}"It'))
        await app.do("quit")
        await app.press("end", "enter")
        assert (app.step.NAME, app.step.key) == ("Links", "bus:S3")
        assert app.shows("bus:S3 has the same evidence as tram:S1.")


async def test_the_folders_list_starts_a_debate_and_documents_join_and_leave(debate):
    debate.unlink()
    debate.with_name("third.yaml").write_text("statements: {S1: {text: Hm.}}")
    async with annotating(debate.parent) as app:
        await app.do("mark", "debate")
        assert app.shows("A debate needs two annotated documents.")
        await app.press("end")
        await app.do("mark", "debate")
        assert list(app.saved.documents) == ["bus", "tram"]
        await app.open_step("Documents")
        await app.do("add")
        await app.choose("Another")
        await app.type(str(debate))
        assert app.shows("one debate cannot contain another")
        await app.do("cancel", "add")
        await app.choose("third.yaml")
        assert "third" in app.saved.documents
        await app.do("take out", "undo", "quit")
        assert app.shows("debate debate bus, tram, third")
        await app.do("debate")  # of all three, which is the one that is there
        assert app.doc.path == debate


async def test_a_matcher_that_is_missing_or_off_stops_no_work_by_hand(debate):
    async with annotating(debate, suggestions=False) as app:
        assert app.shows("Suggestions are off.")
    debate.with_name("argmine.toml").write_text('[match]\nembedding = "./absent"\n')
    async with annotating(debate) as app:
        assert app.doc.proposals.get().refusal
        assert not app.step.rows
        await app.go_to("bus:s3")
        await app.do("supports…")
        await app.type("tram:s3")
        assert links(app.saved) == [("bus:S3", "supports", "tram:S3")]


async def test_an_edit_in_a_debate_of_200_documents_reads_and_matches_nothing(
    tmp_path, monkeypatch
):
    trial = "statements: {S1: {text: Drug %d works.}}"
    for number in range(200):
        (tmp_path / f"d{number}.yaml").write_text(trial % (number // 2))
    argmine.debate(tmp_path, debate := tmp_path / "debate.yaml")
    async with annotating(debate) as app:
        read, real = [], annotation_file.read_bytes
        monkeypatch.setattr(annotation_file, "read_bytes", lambda *a: read.append(a[0]) or real(*a))
        with monkeypatch.context() as patch:
            patch.delattr(open_debate, "proposed_pairs")
            await app.do("same", "contradicts", "undo")
            await app.notice_changes()
        assert (read, list(app.doc.document.statements)) == ([], ["C1"])
        (tmp_path / "d7.yaml").write_text(trial % 1000)
        await app.notice_changes()
        assert read == [tmp_path / "d7.yaml"]


def test_a_decision_survives_being_killed(untouched, pytestconfig):
    script = f"""
import asyncio, pathlib, sys, time
from tests.tui.driving import annotating
async def main():
    async with annotating(pathlib.Path({str(untouched)!r}), suggestions=False) as app:
        await app.press("a", *"bus:s3", "enter", "3", *"tram:t1", "enter")
        print("confirmed", flush=True, file=sys.__stdout__)
        time.sleep(60)
asyncio.run(main())
"""
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=pytestconfig.rootpath) as child:
        assert child.stdout.readline().strip() == b"confirmed"
        child.kill()
    assert links(open_file(untouched).document) == [("bus:S3", "undercuts", "tram:T1")]


async def test_an_issue_within_one_text_is_evaluated_too(debate):
    tram = debate.with_name("tram.yaml")
    tram.write_text(TRAM + "issues:\n  I1: {text: Which, positions: [S1, S3]}\n")
    async with annotating(tram) as app:
        await app.open_step("Check")
        assert app.shows("S1★ undecided")
        assert app.shows("crux")


async def test_the_form_of_a_debate_has_no_fields_of_a_text(debate):
    async with annotating(debate) as user:
        await user.press("F")
        fields = {label.split()[0] for label in user.choices}
        assert fields & {"title", "source", "encoding"} == {"title"}
