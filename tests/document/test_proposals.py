"""Proposed links and readings: deciding on them, and drafting again around the decisions."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

import argmine
from argmine import ArgmineError, Connector, Document, Reading, Stance, Statement, edits
from argmine.document.checks import Checker, validate
from argmine.document.mentions import with_entry, without
from argmine.document.model import Dismissed, Pair
from argmine.document.proposals import as_accepted, without_proposals
from argmine.document.spans import anchored
from argmine.storage.editor import reconcile
from argmine.suggest.drafting import redraft, withdrawn
from tests.random_edits import random_edit

STORED = Path(__file__).parents[1] / "format1/draft/ford.yaml"
FORD = anchored(replace(argmine.load(STORED), loaded_from=None))
# What an engine gave, and a file in which nobody has touched it yet.
ANSWER = replace(
    FORD, statements={**FORD.statements, "S3": replace(FORD.statements["S3"], revised=False)}
)
FRESH = redraft(Document(text=FORD.text), ANSWER)


def proposed(document):
    return [id for id, each in (document.entries | document.readings).items() if each.proposed]


def faults(document):
    errors = (each for each in argmine.validate(document) if each.severity == "error")
    return [each.message for each in errors if not each.code.startswith("open-")]


def test_a_stored_draft_opens_whole():
    assert {each.code for each in argmine.validate(STORED)} == {"open-proposal", "open-candidate"}
    assert FORD.drafted_by == ("llm: some-model",)
    assert proposed(FORD) == ["S1", "S2", "S3", "S4", "S5", "T1", "A1", "A2", "R-aside"]
    assert (FORD.connectors["T1"].certainty, FORD.connectors["T1"].why) == (0.9, "It says because.")
    assert FORD.statements["S3"].revised
    assert (FORD.dismissed, FORD.rejected) == (
        (Dismissed("The weather was fine"),),
        (Pair("S4", "S2"),),
    )


def test_accepting_a_link_accepts_what_it_needs_and_settles_its_cue():
    after = edits.accept(FORD, "A2")
    assert proposed(after) == ["S2", "S5", "T1", "R-aside"]
    assert after.stances["A1"] == Stance("rebuts", "S3", "S1")
    assert [cue.disposition for cue in after.candidates] == [None, "stance"]
    assert faults(edits.accept_all(FORD)) == proposed(edits.accept_all(FORD)) == []


def test_accepting_a_reading_accepts_what_it_changes():
    after = edits.accept_reading(FORD, "R-aside")
    assert (after.readings["R-aside"], proposed(after)) == (
        Reading(drop=["A2"]),
        ["S2", "S5", "T1"],
    )
    assert argmine.extensions(after, "R-aside").status["S1"] == "defeated"


def test_an_implicit_statement_can_be_reworded_before_its_link_is_accepted():
    assert faults(edits.reword(FORD, "S5", "Floods are unsafe.")) == []


@pytest.mark.parametrize(
    ("ids", "left"),
    [
        ("S3", ["S1", "S2", "S4", "S5", "T1"]),
        ("T1", ["S1", "S2", "S3", "S4", "A1", "A2", "R-aside"]),
        ("S5", ["S1", "S2", "S3", "S4", "T1", "A1", "A2", "R-aside"]),
        (["S2", "A2"], ["S1", "S3", "S4", "A1"]),
    ],
)
def test_dismissing_takes_along_what_needs_it_and_none_of_it_comes_back(ids, left):
    after = edits.dismiss(FRESH, ids)
    assert (proposed(after), faults(after)) == (left, [])
    assert proposed(redraft(after, ANSWER)) == left


def test_two_peoples_dismissals_are_combined():
    both = reconcile(FRESH, edits.dismiss(FRESH, "S2"), edits.dismiss(FRESH, "S4"))
    assert proposed(redraft(both, ANSWER)) == ["S1", "S3", "A1"]


def test_what_is_accepted_cannot_be_dismissed():
    with pytest.raises(ArgmineError, match="S1 is accepted"):
        edits.dismiss(edits.accept(FORD, "S1"), ["S2", "S1"])


def test_making_a_link_that_is_proposed_accepts_that_one():
    after = edits.add_link(FORD, Stance("undermines", "S3", "S1"))
    assert list(after.stances) == ["A1", "A2"]
    assert (after.stances["A1"].proposed, after.candidates[1].disposition) == (False, "stance")

    grown = edits.set_lever(edits.add_link(FORD, Connector("S1", "S2")), "T2", "S5")
    assert list(grown.connectors) == ["T2"]
    assert (grown.candidates[0].connector, grown.candidates[0].disposition) == ("T2", "connector")


def test_a_link_that_was_aimed_elsewhere_or_turned_stays_so():
    aimed = edits.retarget(FRESH, "A2", "S3")
    assert aimed.stances["A2"] == Stance("rebuts", "S4", "S3", proposed=True, revised=True)
    turned = edits.turn(aimed, "A1")
    assert turned.connectors["T2"] == Connector("S1", "S3", proposed=True, revised=True)
    assert turned.candidates[1].connector == "T2"
    assert redraft(turned, ANSWER).links == turned.links


@pytest.mark.parametrize(
    "change",
    [
        lambda d: edits.split(d, "S2", d.text.index("every")),
        lambda d: edits.join(d, "S3", "S4"),
        lambda d: edits.merge(d, "S2", "S4"),
        lambda d: edits.put(d, "S2", replace(d.statements["S2"], text="It floods.")),
        lambda d: edits.delete(edits.accept(d, "S4"), "S4"),
        lambda d: edits.delete_reading(d, "R-aside"),
        lambda d: d,
    ],
)
def test_drafting_again_keeps_what_a_person_did_to_a_proposal(change):
    assert redraft(changed := change(FRESH), ANSWER) == changed


def test_a_wording_that_was_typed_into_a_draft_of_the_rules_stays(tmp_path):
    (text := tmp_path / "ford.txt").write_text(FORD.text)
    [done] = argmine.mine_files(text)
    done.out.write_text(done.out.read_text().replace('"We should close the ford."', '"Close it."'))
    assert argmine.mine(text).statements["S1"].text == "Close it."


def test_a_draft_is_fitted_around_a_persons_statements():
    own = edits.add_statement(Document(text=FORD.text), "it floods")
    own = edits.toggle_main_claim(own, "S1")
    after = redraft(own, ANSWER)
    assert [each.span for each in after.statements.values()][:2] == [
        "it floods",
        "We should close the ford",
    ]
    assert (after.main_claims, after.connectors["T1"].premise) == (("S1",), "S1")


def test_what_is_wrong_in_an_answer_is_left_out():
    links = {
        "T1": Connector("S1", "S2", certainty=0.9),
        "T2": Connector("S2", "S3", certainty=0.2),
        "T3": Connector("S3", "S1", certainty=0.6),
        "T4": Connector("S1", "S9"),
        "T5": Connector("S1", "S6"),
        "T6": Connector("S1", "S7"),
    }
    more = {"S6": Statement("Invented.", "not in the text"), "S7": ANSWER.statements["S2"]}
    stances = {"A1": Stance("undercuts", "S4", "T2"), "A2": Stance("undercuts", "S4", "S1")}
    answer = Document(statements={**ANSWER.statements, **more}, connectors=links, stances=stances)
    after = redraft(Document(text=FORD.text), answer)
    assert [(each.inputs, each.target) for each in after.links.values()] == [
        (("S2",), "S1"),
        (("S1",), "S3"),
    ]
    assert proposed(after) == ["S1", "S2", "S3", "S4", "T1", "T2"]


def test_a_passage_is_drafted_again_and_the_rest_stays():
    passage = FRESH.text.index("Nobody"), FRESH.text.index(" The weather")
    assert redraft(FRESH, ANSWER, passage) == FRESH
    assert list(withdrawn(replace(FRESH, readings={}), passage).entries) == [
        "S1",
        "S2",
        "S3",
        "S5",
        "T1",
        "A1",
    ]


def test_a_broken_proposal_is_reported_and_stops_only_the_draft():
    broken = replace(
        argmine.example(),
        connectors={"T9": Connector("S1", "S99", proposed=True)},
        stances={},
        candidates=(),
        lines={},
    )
    assert "broken-proposal" in [each.code for each in argmine.validate(broken)]
    assert argmine.extensions(broken).status["S1"] == "accepted"
    with pytest.raises(ArgmineError, match="S99"):
        argmine.extensions(broken, draft=True)


def random_decision(document, rng):
    def one():
        return rng.choice(list(document.entries) or ["X0"])

    choices = [
        lambda: edits.accept(document, one()),
        lambda: edits.dismiss(document, one()),
        lambda: edits.retarget(document, one(), one()),
        lambda: edits.turn(document, one()),
        lambda: edits.join(document, one(), one()),
        lambda: edits.add_link(document, Connector(one(), one())),
        lambda: edits.accept_reading(document, "R-aside"),
        lambda: replace(random_edit(document, rng, "Words."), finished=False),
    ]
    try:
        return rng.choice(choices)()
    except ArgmineError:
        return document


@pytest.mark.parametrize("seed", range(40))
def test_drafting_again_never_changes_what_a_person_decided(seed):
    rng, document, had = random.Random(seed), FRESH, set(FRESH.entries)
    for _ in range(6):
        document = random_decision(document, rng)
        had |= document.entries.keys()
    after = redraft(document, ANSWER)
    before, kept = (without_proposals(each) for each in (document, after))
    assert (kept.entries, kept.readings, kept.main_claims) == (
        before.entries,
        before.readings,
        before.main_claims,
    )
    assert had.isdisjoint(after.entries.keys() - document.entries.keys())
    assert "broken-proposal" not in [each.code for each in argmine.validate(after)]
    assert len(faults(as_accepted(after))) <= len(faults(as_accepted(document)))
    assert redraft(after, ANSWER) == after


@pytest.mark.parametrize("seed", range(10))
def test_checking_only_near_an_edit_misses_no_broken_proposal(seed):
    rng, checker, document, broken = random.Random(seed), Checker(), FORD, 0
    for _ in range(12):
        document = random_decision(document, rng)
        assert checker.check(document) == validate(document)
        id, (one, other) = rng.choice(list(document.entries)), rng.choices(list(FORD.entries), k=2)
        statement = Statement("So.", axiom=True, reconstructed=True, proposed=True)
        damaged = rng.choice(
            [
                without(document, [id]),
                with_entry(document, "T99", Connector(one, other, proposed=True)),
                with_entry(document, rng.choice(list(FORD.statements)), statement),
            ]
        )
        findings = validate(damaged)
        assert checker.check(damaged) == findings
        broken += "broken-proposal" in [each.code for each in findings]
        checker.check(document)
    assert broken


def test_a_draft_of_a_reading_does_without_the_proposals_that_need_what_it_drops():
    document = argmine.Document(
        statements={
            **{id: {"text": "Said."} for id in ("S1", "S2", "S3")},
            "S4": {"text": "Implied.", "reconstructed": True, "proposed": True},
        },
        connectors={
            "T1": argmine.Connector("S1", "S2", "S4", proposed=True),
            "T2": argmine.Connector("S1", "S2", joint_with=["S3"], proposed=True),
        },
    )
    document = edits.delete(edits.add_reading(document, "R"), "S2", "R")
    assert "broken-proposal" not in {each.code for each in argmine.validate(document)}
    status = argmine.extensions(document, "R", draft=True).status
    assert status == {"S1": "accepted", "S3": "accepted"}
