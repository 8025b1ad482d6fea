"""A script's edits meet the rules that the app keeps by offering only sound choices."""

import numpy as np
import pytest

import argmine
from argmine import ArgmineError, Assessment, Connector, Line, Stance, Statement, edits

LIBRARY = argmine.example()


@pytest.mark.parametrize(
    ("edit", "arguments", "said"),
    [
        (edits.add_statement, ["the demand is gone"], "is not in the text"),
        (edits.add_statement, ["trial Sundays"], r"stands 2 times.*\(2nd\)"),
        (edits.add_statement, [(5, 9999)], "from 0 to 727"),
        (edits.add_statement, [(9, 5)], "rising order"),
        (edits.add_statement, [5], "words is 5"),
        (edits.add_link, [Connector("S1", "S99")], "S99, which does not exist"),
        (edits.add_link, [Connector("S1", "S2")], "T1 already links"),
        (edits.add_link, [Connector("S1")], "lacks 'premise'"),
        (edits.add_link, [Stance("supports", "S2", "S1")], "a reason is written as a connector"),
        (edits.add_link, [Stance("undercuts", "S2", "S1")], "only a link can be undercut"),
        (edits.add_link, [("S1", "S5")], "Give an argmine.Connector"),
        (edits.add_joint, ["T1", "T2"], "not a statement"),
        (edits.remove_input, ["T1", "S9"], "not an input of T1"),
        (edits.delete, ["S99"], "no entry S99"),
        (edits.put, ["T1", Statement("Words.")], "T1 is a connector"),
        (edits.put, ["S10", Statement("Words.", span="nowhere")], "is not in the text"),
        (edits.put, ["S1", Statement("Words.", strength="high")], "strength is 'high'"),
        (edits.reword, ["S1", " . "], "a letter or a digit"),
        (edits.put, ["S1", Statement("…")], "a letter or a digit"),
        (edits.add_reconstructed, ["?!"], "a letter or a digit"),
        (edits.add_own_statement, ["–"], "a letter or a digit"),
        (edits.add_statement, [(75, 76)], "holds no words"),
        (edits.add_issue, ["?"], "needs its question"),
        (edits.toggle_main_claim, ["S99"], "no statement S99"),
        (edits.same, ["S1", "S2"], "Merge the two"),
        (edits.reword, ["S1", None], "text is None"),
        (edits.reword, ["S1", "Words.", "R-none"], "no reading 'R-none'"),
        (edits.toggle_main_claim, ["T1"], "no statement T1"),
        (edits.assess, ["S1", Assessment("true", "I checked.")], "status is 'true'"),
        (edits.dispose, [0, "support"], "disposition is 'support'"),
        (edits.dispose, [8, "content"], "a number below 8"),
        (edits.set_line, ["L1", Line("Need", "S1", "for", ["T77"])], "T77"),
        (edits.rename_reading, ["R-none", "R-new"], "no reading 'R-none'"),
    ],
)
def test_an_edit_that_the_app_would_not_offer_is_refused(edit, arguments, said):
    with pytest.raises(ArgmineError, match=said):
        edit(LIBRARY, *arguments)


def test_a_cue_cannot_signal_a_statement_as_its_connector():
    with pytest.raises(ArgmineError, match="S1"):
        edits.dispose(LIBRARY, 0, "connector", connector="S1")


@pytest.mark.parametrize("words", ["Next week", (29, 38), [[29, 38]], np.array([29, 38])])
def test_words_are_a_quote_or_offsets(words):
    assert edits.add_statement(LIBRARY, words).statements["S10"].at == ((29, 38),)


def test_a_fault_that_was_there_before_stops_no_edit():
    faulty = argmine.Document(
        statements=LIBRARY.statements, connectors={"T1": Connector("S1", "S77")}
    )
    assert edits.add_link(faulty, Connector("S1", "S2")).connectors["T2"].premise == "S2"


def test_a_stored_wording_without_words_opens_and_can_be_edited(tmp_path):
    (path := tmp_path / "a.yaml").write_text('statements: {S1: {text: "."}}')
    noted = edits.put(argmine.load(path), "S1", Statement(".", note="Reword this."))
    assert edits.reword(noted, "S1", "42").statements["S1"].note == "Reword this."


@pytest.mark.parametrize(
    ("target", "kind"),
    [("T1", "undercuts"), ("S1", "rebuts"), ("S2", "undermines"), ("S7", "rebuts")],
)
def test_an_objection_undercuts_a_link_undermines_a_premise_and_else_rebuts(target, kind):
    assert edits.object_to(LIBRARY, "S9", target).stances["A4"].type == kind


def test_a_script_never_gets_an_id_that_the_file_has_had(tmp_path):
    argmine.save(edits.delete(LIBRARY, "S9"), path := tmp_path / "a.yaml")
    assert list(edits.add_reconstructed(argmine.load(path), "New.").statements)[-1] == "S10"


def test_a_debate_that_is_built_in_memory_reads_its_documents(tmp_path):
    for name in ("editorial", "reply"):
        argmine.save(argmine.example(name), tmp_path / f"{name}.yaml")
    files = {name: {"file": tmp_path / f"{name}.yaml"} for name in ("editorial", "reply")}
    debate = argmine.Document(documents=files)
    assert "error" not in {finding.severity for finding in argmine.validate(debate)}
    debate = edits.object_to(debate, "reply:S5", "editorial:S2", mutual=False)
    assert argmine.extensions(debate).status["editorial:S2"] == "defeated"
    argmine.save(debate, tmp_path / "debate.yaml")
    assert argmine.extensions(tmp_path / "debate.yaml") == argmine.extensions(debate)
    with pytest.raises(ArgmineError, match="no such file"):
        edits.add_document(debate, "third", tmp_path / "missing.yaml")
