"""Deleting, merging and joining leave no error behind, and cost no reading its own work."""

import random

import pytest

from argmine import edits
from argmine.document.checks import validate
from argmine.document.model import Connector, Reading, Statement
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError
from tests.documents import ANNOTATION, TEXT, document_from
from tests.random_edits import random_edit

STATEMENTS = "statements: {S1: {text: A}, S2: {text: B}, S3: {text: C}, S4: {text: D}}\n"
ONE_STEP = STATEMENTS + "connectors: {T1: {conclusion: S1, premise: S2}}\n"
TWO_STEPS = """\
connectors: {T1: {conclusion: S1, premise: S2}, T2: {conclusion: S1, premise: S3}}
stances: {A1: {type: undercuts, source: S4, target: T2}}
candidates: [{cue: so, disposition: connector, connector: T2}]
lines: {L1: {name: N, claim: S1, direction: for, members: [T2]}}
"""


def errors(document):
    # These two ask for a decision that only a person can make.
    undecided = ("open-candidate", "unused-reconstruction")
    return [f for f in validate(document) if f.severity == "error" and f.code not in undecided]


def with_reading(changes, main=ONE_STEP):
    return document_from(f"{main}readings: {{main: {{}}, R: {{{changes}}}}}")


@pytest.mark.parametrize(
    "changes",
    [
        "replace: {T1: {conclusion: S1, premise: S2, lever_statement: S3}}",
        "add: {stances: {A1: {type: undercuts, source: S3, target: T1}}}",
        "merge: {S3: S2}, replace: {T1: {conclusion: S4, premise: S3}}",
    ],
)
def test_a_reading_keeps_what_its_own_changes_need(changes):
    before = with_reading(changes)
    after = edits.delete(before, "S2")
    assert ("S2" in after.statements, after.connectors) == (False, {})
    assert graph_of(after, "R") == graph_of(before, "R")
    assert errors(after) == []


@pytest.mark.parametrize("changes", ["drop: [S2, T1]", "merge: {S2: S3}", ""])
def test_a_reading_that_does_not_need_a_deleted_statement_forgets_it(changes):
    assert edits.delete(with_reading(changes), "S2").readings["R"] == Reading()


def test_a_readings_own_wording_survives_a_merge():
    merged = edits.merge(with_reading("replace: {S2: {text: Mine}}"), "S2", "S3")
    assert merged.readings["R"].add.statements == {"S2": Statement("Mine")}
    assert errors(merged) == []


@pytest.mark.parametrize("changes", ["drop: S3", "merge: {S3: S4, S4: S2}"])
def test_a_reading_that_had_either_statement_has_the_merged_one(changes):
    merged = edits.merge(with_reading(changes), "S2", "S3")
    assert graph_of(merged, "R").connectors == {"T1": Connector("S1", "S3")}
    assert errors(merged) == []


def test_what_named_a_link_that_now_repeats_another_names_that_one():
    merged = edits.merge(document_from(STATEMENTS + TWO_STEPS), "S3", "S2")
    assert list(merged.connectors) == ["T1"]
    assert merged.stances["A1"].target == merged.candidates[0].connector == "T1"
    assert merged.lines["L1"].members == ("T1",)


@pytest.mark.parametrize("reading", [None, "R"])
def test_a_link_that_now_repeats_another_leaves_it_its_note_and_rating(reading):
    noted = TWO_STEPS.replace("premise: S2", "premise: S2, note: Plain.").replace(
        "premise: S3", "premise: S3, note: Hedged., strength: weak, x-by: a"
    )
    merged = edits.merge(with_reading("", STATEMENTS + noted), "S3", "S2", reading)
    assert graph_of(merged, reading).connectors == {
        "T1": Connector("S1", "S2", strength="weak", note="Plain. Hedged.", extra={"x-by": "a"})
    }


@pytest.mark.parametrize("edit", [edits.merge, edits.join])
def test_two_statements_made_one_keep_the_notes_and_ratings_of_both(edit):
    noted = STATEMENTS.replace("B}", "B, note: Hedged.}").replace("C}", "C, strength: weak}")
    after = edit(document_from(noted), "S2", "S3").statements
    both = after.get("S2") or after["S3"]
    assert (len(after), both.note, both.strength) == (3, "Hedged.", "weak")


@pytest.mark.parametrize("reading", [None, "R"])
def test_a_join_has_each_note_once_even_if_one_ends_like_the_other(reading):
    noted = STATEMENTS.replace("B}", "B, note: Not weak}").replace("C}", "C, note: weak}")
    joined = edits.join(with_reading("", noted), "S2", "S3", reading)
    assert graph_of(joined, reading).statements["S2"].note == "Not weak weak"


def test_an_undercut_survives_a_merge_in_a_reading():
    merged = edits.merge(with_reading("", STATEMENTS + TWO_STEPS), "S3", "S2", "R")
    assert graph_of(merged, "R").stances["A1"].target == "T1"
    assert merged.readings["R"].drop == ("T2",)


def test_a_link_that_loses_an_input_does_not_stay_as_a_duplicate():
    joint = TWO_STEPS.replace("premise: S3", "premise: S3, joint_with: S2")
    assert list(edits.delete(document_from(STATEMENTS + joint), "S3").connectors) == ["T1"]


def test_merging_into_a_proposal_accepts_it():
    document = document_from(ONE_STEP.replace("text: C", "text: C, proposed: true"))
    assert errors(edits.merge(document, "S2", "S3")) == []


@pytest.mark.parametrize("seed", range(6))
def test_no_removal_brings_an_error_into_a_sound_document(seed):
    rng, document = random.Random(seed), edits.add_reading(document_from(ANNOTATION, TEXT), "R")
    for _ in range(60):
        edited = random_edit(document, rng, "Words")
        document = document if errors(edited) else edited
        reading = rng.choice(document.reading_names)
        ids = list(graph_of(document, reading).statements)
        if len(ids) > 1:
            first, second = rng.sample(ids, 2)
            assert errors(edits.delete(document, first, reading)) == []
            assert errors(edits.merge(document, first, second, reading)) == []
            assert errors(edits.join(document, first, second, reading)) == []


def test_what_a_reading_has_merged_cannot_be_deleted_from_it():
    document = edits.merge(edits.add_reading(document_from(ONE_STEP), "R"), "S1", "S3", "R")
    with pytest.raises(ArgmineError, match="S1 is merged into S3 in this reading"):
        edits.delete(document, "S1", "R")
