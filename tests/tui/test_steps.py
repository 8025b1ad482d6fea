import pytest

from argmine.document.model import Connector, Evidence, Stance
from argmine.storage.critique_files import open_types
from argmine.text.quotes import words_at
from argmine_tui.dialogs import stating
from argmine_tui.drawing import plain
from argmine_tui.prompts import Command
from argmine_tui.screens.annotate_screen import AnnotateScreen
from argmine_tui.steps.step import Step
from tests.documents import ANNOTATION, TEXT, write_tram
from tests.tui.driving import annotating


@pytest.fixture
def tram(tmp_path):
    return write_tram(tmp_path)


async def test_a_blind_study_gets_no_suggestions_and_no_file_until_an_edit(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    async with annotating(tmp_path / "a.txt", suggestions=False) as app:
        assert not (tmp_path / "a.yaml").exists()
        await app.do("add", "clause", "confirm")
        await app.do("add", "next clause", "clause", "confirm")
        await app.open_step("Links")
        assert not app.shows("Suggested")
        assert [each.text for each in app.saved.statements.values()][:1] == [
            "We should build the tram."
        ]
        assert not app.saved.candidates


async def test_selecting_with_gaps_splitting_joining_and_rewording(tram):
    async with annotating(tram) as app:
        await app.open_step("Statements")
        await app.press("end")
        await app.do("add", "gap", "word", "word", "word", "mark/unmark", "next clause", "confirm")
        assert app.saved.statements["S5"].span == "buses … they cannot take more riders. (2nd)"
        await app.do("bounds", "other end", "word", "confirm", "reword")
        await app.retype("Buses [cannot] take more. q u x")
        assert words_at(TEXT, app.saved.statements["S5"].at) == "buses … cannot take more riders."
        assert app.saved.statements["S5"].text == "Buses [cannot] take more. q u x"
        await app.press("home")
        await app.do("split", "confirm")
        assert [app.saved.statements[id].text for id in ("S1", "S6")] == [
            "We should.",
            "Build the tram.",
        ]
        await app.press("up")
        await app.do("join next", "implicit")
        await app.type("High demand should be met.")
        assert app.saved.statements["S1"].text == "We should build the tram."
        assert app.saved.statements["S7"].reconstructed


async def test_a_missed_cue_gets_a_disposition_with_the_tests_at_hand(tram):
    async with annotating(tram) as app:
        await app.open_step("Cues")
        await app.go_to("so th")
        await app.do("mark/unmark", "confirm")
        assert app.shows('"because" can replace it')
        await app.choose("connector")
        assert (app.saved.candidates[2].cue, app.saved.candidates[2].disposition) == (
            "they",
            "connector",
        )
        await app.do("next open")
        assert app.shows('"they" needs its connector')


async def test_one_key_each_for_swap_outweighed_and_contradiction(tram):
    async with annotating(tram) as app:
        await app.go_to("T1")
        await app.do("lever")
        await app.type("full")
        await app.do("swap P/V", "joint")
        await app.choose("S3")
        assert app.saved.connectors["T1"] == Connector("S1", "S4", "S2", ("S3",))
        await app.go_to("A1")
        await app.do("outweighed")
        assert app.saved.stances["A1"].outweighed
        await app.go_to("S2")
        await app.do("contradicts…", "jump labels")
        assert app.shows(">a S3 Buses would do.")
        await app.press("a")
        ends = [(each.source, each.target) for each in app.saved.stances.values()]
        assert ends[2:] == [("S2", "S3"), ("S3", "S2")]


async def test_a_stance_can_change_its_type_and_with_it_its_target(tram):
    async with annotating(tram) as app:
        await app.go_to("A1")
        await app.do("type")
        await app.choose("undercuts", "T1")
        assert app.saved.stances["A1"] == Stance("undercuts", "S3", "T1")
        await app.go_to("S4")
        await app.do("other stance…")
        await app.choose("explains", "S2")
        assert app.saved.stances["A3"] == Stance("explains", "S4", "S2")


async def test_a_delete_says_what_goes_with_it_and_undo_restores_the_bytes(tram):
    async with annotating(tram) as app:
        await app.go_to("S3")
        await app.do("delete")
        assert app.shows("A1 (rebuts S1) goes too; A2 (undercuts A1) goes too")
        await app.choose("Delete S3")
        assert not app.saved.stances
        await app.do("undo")
        assert tram.read_bytes() == ANNOTATION.encode()
        await app.do("redo")
        assert "S3" not in app.saved.statements


async def test_undoing_a_link_goes_back_to_the_statement_that_it_started_from(tram):
    async with annotating(tram) as app:
        await app.go_to("S2")
        await app.do("supports…")
        await app.choose("S4")
        await app.press("home")
        await app.do("undo")
        assert app.step.key == "S2"


async def test_an_unanswered_objection_is_pointed_at(tram):
    async with annotating(tram) as app:
        await app.do("main claim")
        assert not app.shows("unanswered")
        await app.go_to("A2")
        await app.do("delete")
        assert app.shows("A1 is unanswered, and brings down the main claim S1")
        assert app.shows("! A1 rebuts S1")
        await app.do("outweighed")
        assert app.saved.stances["A1"].outweighed
        assert not app.shows("unanswered")


async def test_a_reading_leaves_out_a_new_link_that_it_cannot_have(tram):
    tram.write_text(ANNOTATION + "readings: {main: {}, R: {drop: [T1, S2]}}\n")
    async with annotating(tram) as app:
        await app.go_to("S2")
        await app.do("supports…")
        await app.choose("S4")
        assert app.shows("T2: S2 supports S4. The reading R leaves out T2.")
        assert app.saved.readings["R"].drop == ("T1", "S2", "T2")


async def test_the_finding_of_a_broken_reading_leads_there(tram):
    linked = ANNOTATION.replace("\nstances:", "  T2: {conclusion: S4, premise: S2}\n\nstances:")
    tram.write_text(linked + "readings: {main: {}, R: {drop: [T1, S2]}}\n")
    async with annotating(tram) as app:
        await app.open_step("Check")
        await app.press("home")
        await app.do("go there / why")
        assert (app.doc.view.reading, app.step.NAME, app.step.key) == (
            "R",
            "Links",
            "T2",
        )
        await app.do("delete")
        await app.open_step("Readings")
        assert app.saved.readings["R"].drop == ("T1", "S2", "T2")
        assert app.shows("− T2 dropped: supports S4, from S2")
        assert app.shows("5 Check ✓")


async def test_any_field_can_be_edited_and_a_wrong_value_is_refused(tram):
    async with annotating(tram) as app:
        await app.do("fields")
        await app.choose("evidence", "sample_size")
        await app.type("many")
        assert app.shows("Write a whole number")
        await app.do("clear")
        await app.type("1200")
        await app.choose("methodology", "measured")
        await app.do("cancel", "fields")
        await app.choose("context")
        await app.type("Said in May.")
        await app.do("cancel", "document")
        await app.choose("annotator")
        await app.type("a1")
        statement = app.saved.statements["S1"]
        assert statement.evidence == Evidence(sample_size=1200, methodology="measured")
        assert (statement.context, app.saved.annotator) == ("Said in May.", "a1")


async def test_a_links_fields_stay_open_when_it_becomes_a_proposal(tram):
    async with annotating(tram) as app:
        await app.go_to("T1")
        await app.do("fields")
        await app.choose("proposed")
        assert app.saved.connectors["T1"].proposed
        await app.choose("labels")
        await app.type("kind: causal")
        assert app.saved.connectors["T1"].labels == {"kind": "causal"}


async def test_a_readings_form_has_only_fields_that_it_can_set(tram):
    async with annotating(tram) as app:
        await app.open_step("Readings")
        await app.do("note")
        assert [each.split()[0] for each in app.choices] == ["note", "confidence", "proposed"]


async def test_assessments_lines_types_and_explanations(tram):
    async with annotating(tram) as app:
        await app.do("verdict")
        await app.choose("supported")
        await app.type("Demand was surveyed.")
        await app.go_to("T1")
        await app.do("type")
        await app.choose("form and substance", "α", "FF", "Cau")
        await app.do("line")
        await app.choose("Start a new line")
        await app.type("Demand")
        assert app.shows("L1 line for S1: Demand")
        assert open_types(tram).in_reading(app.saved, "main")["T1"].type == "α FF Cau"
        await app.go_to("S2")
        await app.do("reword")
        await app.type("!")
        await app.open_step("Check")
        await app.press("home")
        assert app.shows("stale-assessment")
        await app.do("go there / why")
        await app.choose("Confirm")
        await app.do("why")
        assert app.shows("S1 is accepted")
        assert app.shows("assesses it as supported: “Demand was surveyed.”")
        await app.do("close")
        assert app.shows("5 Check ✓")


async def test_help_and_the_palette(tram):
    async with annotating(tram, size=(120, 160)) as app:
        await app.do("help")
        assert app.shows("It rained, »so« the road is wet.")
        assert app.shows("It looks red, so it is red. — The lamp is red.")
        await app.do("close", "commands")
        await app.press(*"main cl")
        await app.press("enter")
        await app.settle()
        assert app.saved.main_claims == ("S1",)


async def test_a_team_member_sees_only_their_own_files(tmp_path):
    (tmp_path / "corpora").mkdir()
    for name in "abc":
        (tmp_path / "corpora" / f"{name}.txt").write_text(TEXT)
    for path in ("ann/a.yaml", "bob/b.yaml"):
        (tmp_path / "annotations" / path).parent.mkdir(parents=True)
        (tmp_path / "annotations" / path).write_text("finished: true\n")
    async with annotating(tmp_path, annotator="ann", suggestions=False) as app:
        assert app.shows("1 of 3 documents finished")
        await app.do("next unfinished")
        await app.open_step("Check")
        await app.do("done", "next document")
        assert app.doc.editor.file.name == "c"
    assert 'annotator: "ann"' in (tmp_path / "annotations" / "ann" / "b.yaml").read_text()
    assert (tmp_path / "annotations" / "bob" / "b.yaml").read_text() == "finished: true\n"


async def test_a_blind_study_offers_to_remove_earlier_suggestions(tram):
    drafted = ANNOTATION.replace("  S2: {", "  S9: {text: Some say., proposed: true}\n  S2: {")
    tram.write_text(drafted.replace("# a reply\n", "- {cue: so they, rule: so}\n# a reply\n"))
    async with annotating(tram, suggestions=False) as app:
        assert app.shows("This file holds 2 open suggestions")
        await app.choose("Remove them")
        assert list(app.saved.statements) == ["S1", "S2", "S3", "S4"]
        assert [each.cue for each in app.saved.candidates] == ["since", "But"]


class LongestStep(Step[str]):
    NAME, TITLE, GUIDE = "Longest", "Which wordings are longest?", "Shorten them."

    def list_rows(self):
        return sorted(self.view.statements, key=lambda id: -len(self.view.statements[id].text))

    def draw(self, row, position):
        return plain(f"{row} has {len(self.view.statements[row].text)} characters")

    def commands(self):
        yield Command("e", "shorten", "Reword it.", self.dialog(stating.reword, self.row))


async def test_a_new_step_needs_only_its_class_and_its_entry(tram, monkeypatch):
    monkeypatch.setattr(AnnotateScreen, "STEPS", (*AnnotateScreen.STEPS, LongestStep))
    async with annotating(tram, size=(120, 30)) as app:
        await app.open_step("Longest")
        for words in ("[6 Longest]", "1-6 steps", ">S1 has 25 characters", "Shorten them."):
            assert app.shows(words), app.screen()
        await app.do("shorten")
        await app.retype("Build.")
        assert app.shows(">S1 has 6 characters")
        await app.do("undo", "next open")
        assert app.step.NAME == "Check"
    assert tram.read_bytes() == ANNOTATION.encode()
