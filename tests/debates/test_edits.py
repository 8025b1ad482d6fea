"""An edit of a debate that has no errors leaves none, or it is refused."""

from dataclasses import replace

import pytest

import argmine
from argmine import ArgmineError, Stance, Statement, edits
from argmine.document.proposals import as_accepted
from argmine.document.readings import graph_of
from tests.debates.debates import claim, debate_of
from tests.reasoning.graphs import graph

PARTS = {"a": graph("T1: c < p", "A1: x rebuts c"), "b": graph("T1: d < q", "A1: z undermines q")}
OWN = {"S1": Statement("The law.", axiom=True), "S2": Statement("Implied.", reconstructed=True)}
DEBATE = edits.add_reading(
    debate_of(PARTS, statements=OWN, stances={"A1": Stance("rebuts", "S2", "a:c")}), "R"
)


def errors(document):
    found = (each for each in argmine.validate(document) if each.severity == "error")
    return {each.code for each in found} - {"open-proposal"}


def test_no_link_is_aimed_at_the_debates_own_axiom():
    with pytest.raises(ArgmineError, match="S1 is an axiom"):
        edits.retarget(DEBATE, "A1", "S1")
    with pytest.raises(ArgmineError, match="S1 is an axiom"):
        edits.object_to(DEBATE, "a:x", "S1", "R")
    assert not errors(edits.retarget(edits.same(DEBATE, "S1", "b:d"), "A1", "S1"))


def test_judgements_cannot_come_to_contradict_each_other_in_another_reading():
    debate = DEBATE
    for positions in (("a:p", "b:d"), ("a:x", "b:z")):
        debate = edits.prefer(edits.add_issue(debate, "Which?", positions), *positions)
    debate = edits.same(debate, "a:p", "b:z", "R")
    with pytest.raises(ArgmineError, match="two judgements would contradict each other"):
        edits.same(debate, "a:x", "b:d")


def test_reverting_a_link_takes_along_the_lever_that_was_written_for_it():
    debate = edits.write_lever(DEBATE, "a:T1", "α FF Cau", "R")
    assert edits.revert(debate, "R", "a:T1").readings == DEBATE.readings


def test_reverting_brings_back_nothing_that_no_longer_fits():
    moved = edits.separate(edits.same(edits.same(DEBATE, "a:p", "b:d"), "a:p", "S1"), "a:p", "R")
    cases = {
        "C1": (edits.same(moved, "a:p", "b:z", "R"), "a:p is an instance of both C1 and C2"),
        "a:T1": (edits.merge(DEBATE, "a:p", "a:c", "R"), "a:T1 supports a:c with itself"),
        "S2": (edits.delete(DEBATE, "S2", "R"), "S2 is reconstructed"),
    }
    for id, (debate, why) in cases.items():
        assert not errors(debate)
        with pytest.raises(ArgmineError, match=f"would break the reading R, where {why}"):
            edits.revert(debate, "R", id)


def test_a_claim_loses_a_deleted_instance_that_a_reading_keeps():
    debate = edits.support(edits.same(DEBATE, "S1", "b:d"), "S1", "a:p", "R")
    debate = edits.delete(debate, "S1")
    assert (debate.statements["C1"].instances, errors(debate)) == (("b:d",), set())


def test_a_claim_takes_no_mark_that_belongs_to_its_instances():
    debate = edits.same(DEBATE, "a:p", "b:d")
    with pytest.raises(ArgmineError, match="no 'axiom' of its own"):
        edits.put(debate, "C1", replace(debate.statements["C1"], axiom=True))


def proposing(debate, *instances):
    proposal = replace(claim(*instances), proposed=True)
    return replace(debate, statements={**debate.statements, "C9": proposal})


def claims(document, reading):
    statements = graph_of(document, reading).statements.values()
    return [set(each.instances) for each in statements if each.instances]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([(edits.delete, "a:p", "R")], {"b:d"}),
        ([(edits.same, "b:d", "a:x"), (edits.delete, "a:p", "R")], {"b:d", "a:x"}),
        ([(edits.same, "b:d", "a:x", "R")], {"a:p", "b:d", "a:x"}),
        ([(edits.same, "b:d", "a:x"), (edits.same, "a:p", "b:z")], {"a:p", "b:d", "a:x", "b:z"}),
    ],
)
def test_a_reading_follows_a_proposed_claim_as_it_does_once_that_is_accepted(changes, expected):
    debate = proposing(DEBATE, "a:p", "b:d")
    for edit, *arguments in changes:
        debate = edit(debate, *arguments)
    assert not errors(debate)
    assert claims(as_accepted(debate), "R") == claims(edits.accept_all(debate), "R") == [expected]


def test_proposals_do_without_what_the_reading_that_is_used_lacks(tmp_path):
    text = edits.delete(edits.add_reading(argmine.example(), "R"), "S7", "R")
    argmine.save(text, path := tmp_path / "c.yaml")
    debate = edits.use(
        edits.add_document(argmine.example("debate"), "c", path), "c", "R", "R-quibble"
    )
    debate = edits.add_link(debate, Stance("rebuts", "reply:S2", "c:S7", proposed=True))
    assert not errors(proposing(debate, "reply:S3", "c:S7"))
