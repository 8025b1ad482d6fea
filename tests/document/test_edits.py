import random
from dataclasses import replace

import pytest

from argmine import edits
from argmine.document.checks import validate
from argmine.document.ids import next_id
from argmine.document.model import Connector, Document, Reading, Statement
from argmine.document.outline import outline, row_text
from argmine.document.readings import graph_of
from argmine.document.spans import standing_in
from argmine.document.traversal import consequences, naming
from argmine.errors import ArgmineError
from tests.documents import ANNOTATION, TEXT, document_from, span_in
from tests.random_edits import random_edit


@pytest.fixture
def tram():
    return document_from(ANNOTATION, TEXT)


def errors(document):
    return [finding.code for finding in validate(document) if finding.severity == "error"]


def test_what_edits_hand_on_is_what_a_fresh_look_finds(tram):
    def answers(document):
        named = {id: naming(document, [id]) for id in document.entries}
        placed = [standing_in(document, (start, start + 9)) for start in range(0, len(TEXT), 9)]
        return named, placed, [next_id(document, each) for each in "STA"]

    rng, document = random.Random(0), tram
    for step in range(60):
        answers(document)
        if step % 10:
            document = random_edit(document, rng, "So it is.")
        else:
            proposal = Statement("It may be so.", reconstructed=True, proposed=True)
            document = edits.put(document, f"S{100 * step + 100}", proposal)
        assert answers(document) == answers(replace(document))


def test_an_entry_that_a_script_wrote_into_a_section_keeps_its_id(tram):
    document = edits.add_reconstructed(tram, "One more.")
    document.statements[id := edits.new_id(document, Statement)] = Statement("Written in.")
    assert edits.add_reconstructed(document, "Another.").statements[id].text == "Written in."


def test_a_statement_with_a_gap_gets_a_quote_and_a_wording(tram):
    span = span_in(TEXT, "buses ") + span_in(TEXT, "cannot take more riders")
    added = edits.add_statement(tram, span).statements["S5"]
    assert added.text == "Buses cannot take more riders."
    assert added.span == "buses … cannot take more riders (2nd)"


def test_splitting_and_joining_are_inverse(tram):
    split = edits.split(tram, "S1", TEXT.index("build"))
    assert [split.statements[id].text for id in ("S1", "S5")] == ["We should.", "Build the tram."]
    joined = edits.join(split, "S1", "S5")
    assert replace(joined.statements["S1"], at=()) == tram.statements["S1"]
    assert "S5" not in joined.statements


def test_a_wording_that_a_person_wrote_survives_a_new_span(tram):
    span = span_in(TEXT, "demand")
    assert edits.set_span(tram, "S2", span).statements["S2"].text == "Demand."
    reworded = edits.reword(tram, "S2", "Many want to ride.")
    assert edits.set_span(reworded, "S2", span).statements["S2"].text == "Many want to ride."


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("the bank is soft", "The bank is soft."),
        ("floods often, and the bank is soft", "The ford floods often, and the bank is soft."),
    ],
)
def test_a_drafted_wording_stays_unless_it_asserts_what_is_cut_off(words, expected):
    text = "Truly it floods often, and the bank is soft."
    drafted = Statement("The ford floods often, and the bank is soft.", text[:-1], proposed=True)
    document = Document(statements={"S1": drafted}, text=text)
    assert edits.set_span(document, "S1", words).statements["S1"].text == expected


def test_joining_moves_links_and_drops_those_that_would_support_themselves(tram):
    joined = edits.join(tram, "S2", "S1")
    assert not joined.connectors
    assert joined.stances["A1"].target == "S2"
    assert errors(joined) == ["open-candidate"]


def test_a_delete_takes_along_what_cannot_stand_without_it(tram):
    assert consequences(tram, "S3")[0] == ["A1", "A2"]
    deleted = edits.delete(tram, "S3")
    assert not deleted.stances
    assert (deleted.candidates[1].disposition, deleted.candidates[1].stance) == ("stance", "")


def test_a_joint_premise_takes_the_place_of_a_deleted_one(tram):
    deleted = edits.delete(edits.add_joint(tram, "T1", "S4"), "S2")
    assert deleted.connectors["T1"] == Connector("S1", "S4")


def test_linking_accepts_a_proposal(tram):
    proposed = edits.put(tram, "S5", Statement("Maybe.", "some say", proposed=True))
    assert "S5" not in graph_of(proposed).statements
    assert not edits.set_lever(proposed, "T1", "S5").statements["S5"].proposed


def test_links_that_could_never_be_right_are_refused(tram):
    with pytest.raises(ArgmineError, match="itself"):
        edits.add_link(tram, Connector("S1", "S1"))
    with pytest.raises(ArgmineError, match="T1 already"):
        edits.add_link(tram, Connector("S1", "S2"))
    with pytest.raises(ArgmineError, match="no lever"):
        edits.swap(tram, "T1")


def test_a_contradiction_adds_only_the_missing_stance(tram):
    added = list(edits.contradict(tram, "S1", "S3").stances.values())[2:]
    assert [(each.type, each.source, each.target) for each in added] == [("rebuts", "S1", "S3")]


def test_a_new_disposition_keeps_only_the_links_that_it_needs(tram):
    assert edits.dispose(tram, 0, "lever", statement="S2").candidates[0].connector == "T1"
    assert edits.dispose(tram, 0, "content").candidates[0].connector == ""


def test_edits_in_a_reading_are_recorded_there_and_can_cancel_out(tram):
    document = edits.add_reading(edits.set_lever(tram, "T1", "S4"), "R")
    swapped = edits.swap(document, "T1", "R")
    assert swapped.readings["R"].replace == {"T1": Connector("S1", "S4", "S2")}
    assert swapped.connectors == document.connectors
    assert edits.swap(swapped, "T1", "R").readings["R"] == Reading()
    added = edits.add_reconstructed(document, "Implicit.", "R")
    assert edits.new_id(added, Statement) == "S6"
    assert edits.delete(added, "S5", "R").readings["R"] == Reading()


def test_a_delete_in_a_reading_leaves_the_candidates_alone(tram):
    document = edits.delete(edits.add_reading(tram, "R"), "A1", "R")
    assert document.readings["R"].drop == ("A1", "A2")
    assert document.candidates == tram.candidates


def test_taking_back_a_change_leaves_the_reading_whole(tram):
    document = edits.delete(edits.add_reading(tram, "R"), "A1", "R")
    assert edits.revert(document, "R", "A1").readings["R"].drop == ("A2",)
    assert edits.revert(document, "R", "A2").readings["R"].drop == ()
    document = edits.add_own_statement(document, "It is dear.", "R")
    document = edits.object_to(document, "S5", "S1", "R")
    assert edits.revert(document, "R", "S5").readings["R"].add.entries == {}


def test_merges_resolve_in_chains_and_a_repeated_input_counts_once():
    document = document_from("""
        statements: {S1: {text: A}, S2: {text: B}, S3: {text: C}, S4: {text: D}}
        connectors: {T1: {conclusion: S1, premise: S2, lever_statement: S3, joint_with: S4}}
        main_claims: S4
        readings: {main: {}, R: {merge: {S4: S3, S3: S2}}}
    """)
    graph = graph_of(document, "R")
    assert graph.connectors["T1"] == Connector("S1", "S2")
    assert graph.main_claims == ("S2",)


def test_the_outline_marks_roles_shared_statements_and_lines():
    graph = graph_of(
        document_from("""
        main_claims: S1
        statements: {S1: {text: A}, S2: {text: B}, S3: {text: C}}
        connectors: {T1: {conclusion: S1, premise: S2, lever_statement: S3}}
        stances: {A1: {type: rebuts, source: S3, target: S1, outweighed: true}}
        lines: {L1: {name: Cost, claim: S1, direction: against, members: A1}}
    """)
    )
    assert [row_text(graph, row) for row in outline(graph)] == [
        "S1 ★ A",
        "  L1 line against S1: Cost",
        "    A1 rebuts S1 (outweighed)",
        "      O S3 ⇄ C",
        "  T1 supports S1",
        "    P S2 B",
        "    V S3 ↑ C",
    ]
