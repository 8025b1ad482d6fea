import random
from dataclasses import replace

import pytest

from argmine.document.checks import Checker, validate
from argmine.document.findings import FindingsError
from argmine.document.model import Assessment
from argmine.edits import assess, reword
from argmine.text.decoding import sha256
from tests.documents import ANNOTATION, TEXT, document_from, file_from
from tests.random_edits import random_edit

BASE = """\
statements:
  S1: {text: A, span: alpha}
  S2: {text: B, span: beta}
  S3: {text: C, span: gamma}
connectors:
  T1: {conclusion: S1, premise: S2, lever_statement: S3}
"""
SOURCE = "alpha so beta so gamma"
READING = BASE + "readings:\n  main: {}\n  R:\n    "


def found(yaml):
    return [(each.code, each.line, each.reading) for each in file_from(yaml, SOURCE).findings]


def test_a_sound_file_has_no_findings():
    assert found(BASE) == []


@pytest.mark.parametrize(
    ("yaml", "code", "line"),
    [
        (BASE.replace("beta", "delta"), "span-not-found", 3),
        (BASE.replace("span: beta", "at: [[90, 99]]"), "span-not-found", 3),
        (BASE.replace("beta", "beta, at: [[0, 4]]"), "span-moved", 3),
        (BASE.replace("beta", "so"), "ambiguous-span", 3),
        (BASE.replace(", span: beta", ""), "no-span", 3),
        (BASE + f'source_sha256: "{sha256("other")}"', "source-changed", 7),
        (BASE + "  T2: {conclusion: S9, premise: S1}", "unknown-reference", 7),
        (BASE + "  T2: {conclusion: T1, premise: S1}", "wrong-target", 7),
        (BASE + "  T2: {conclusion: S1, premise: S1}", "self-support", 7),
        (
            BASE + "  T2: {conclusion: S1, premise: S3, lever_statement: S2}",
            "duplicate-connector",
            7,
        ),
        (BASE + "  T2: {conclusion: S3, premise: S1}", "circular-support", 6),
        (BASE.replace("lever_statement: S3", "joint_with: [S3]"), "joint-premises", 6),
        (BASE.replace(", lever_statement: S3", ""), "unused-statement", 4),
        (
            BASE.replace(", lever_statement: S3", "").replace("span: gamma", "reconstructed: yes"),
            "unused-reconstruction",
            4,
        ),
        (
            BASE.replace("conn", "  S4: {text: D, span: beta, proposed: yes}\nconn"),
            "open-proposal",
            5,
        ),
        (BASE + "candidates: [{cue: so (1st)}]", "open-candidate", 7),
        (
            BASE + "candidates: [{cue: beta, disposition: lever, connector: T1}]",
            "open-candidate",
            7,
        ),
        (BASE + "candidates: [{cue: beta, disposition: stance, stance: T1}]", "wrong-target", 7),
        (BASE + "stances: {A1: {type: undercuts, source: S2, target: S1}}", "wrong-target", 7),
        (BASE + "stances: {A1: {type: rebuts, source: S2, target: T1}}", "wrong-target", 7),
        (
            BASE + "stances: {T1: {type: rebuts, source: S2, target: S1, joint_with: S3}}",
            "duplicate-key",
            7,
        ),
        (
            BASE.replace("alpha", "alpha, axiom: true")
            + "stances: {A1: {type: supersedes, source: S2, target: S1}}",
            "attacked-axiom",
            7,
        ),
        (BASE + "stances: {A1: {type: undercut, source: S2, target: T1}}", "schema", 7),
        (BASE + "main_claims: [S7]", "unknown-reference", 7),
        (
            BASE + "lines: {L1: {name: N, claim: S1, direction: for, members: S2}}",
            "wrong-target",
            7,
        ),
        (
            BASE + "lines: {L1: {name: N, claim: S2, direction: for, members: T1}}",
            "unrelated-member",
            7,
        ),
        (BASE + "readings: {R: {drop: T1}}", "schema", 7),
    ],
)
def test_each_fault_has_its_code_and_line(yaml, code, line):
    assert found(yaml) == [(code, line, None)]


@pytest.mark.parametrize(
    ("change", "code", "line"),
    [
        ("drop: [S3]", "unknown-reference", 6),
        ("drop: [S9]", "unknown-reference", 10),
        ("merge: {S2: S3, S3: S2}", "merge-cycle", 10),
        ("merge: {S2: S1}", "self-support", 6),
        ("replace: {S2: {text: B, span: delta}}", "span-not-found", 10),
        ("replace: {S2: {conclusion: S1, premise: S3}}", "wrong-target", 10),
        ("add: {connectors: {T2: {conclusion: S1, premise: S9}}}", "unknown-reference", 10),
        ("add: {statements: {S2: {text: B, span: beta}}}", "duplicate-key", 10),
    ],
)
def test_a_fault_of_a_reading_names_it(change, code, line):
    assert found(READING + change) == [(code, line, "R")]


def test_a_fault_of_the_main_graph_is_reported_once_and_blocks_only_where_it_holds():
    faulty = BASE + "  T2: {conclusion: S9, premise: S1}\n"
    file = file_from(faulty + "readings: {main: {}, same: {}, mended: {drop: T2}}", SOURCE)
    assert [(each.code, each.reading) for each in file.findings] == [("unknown-reference", None)]
    assert list(file.graph("mended").connectors) == ["T1"]
    with pytest.raises(FindingsError, match=r"test.yaml:7:8: error unknown-reference"):
        file.graph("same")


def test_unfinished_work_can_be_computed_with_a_notice():
    file = file_from(BASE + "candidates: [{cue: beta}]", SOURCE)
    assert len(file.graph().statements) == 3
    assert file.notices() == []
    file = file_from(
        BASE.replace("statements:\n", "statements:\n  S9: {text: X, proposed: true}\n"), SOURCE
    )
    assert file.notices() == ["test.yaml: 1 proposal is still open, and left out."]


def test_no_kind_of_doubt_is_crowded_out_of_the_notices():
    moved = BASE.replace("a}", "a, at: [[1, 2]]}") + f"source_sha256: '{sha256('other')}'"
    changed, first = file_from(moved, SOURCE).notices()
    assert "source-changed" in changed
    assert first.endswith("(2 more like this.)")


def test_a_proposal_in_a_reading_is_reported_on_its_line():
    added = "add: {statements: {S4: {text: D, span: beta, proposed: yes}}}"
    assert found(READING + added) == [("open-proposal", 10, None)]


def test_offsets_that_run_backwards_are_wrong_in_any_text():
    document = document_from("statements: {S1: {text: A, at: [5, 2]}}")
    assert "span-not-found" in [each.code for each in validate(document)]


def test_checking_edit_by_edit_finds_what_a_fresh_check_does():
    rng, checker, document = random.Random(1), Checker(), document_from(ANNOTATION, TEXT)
    for number in range(150):
        document = random_edit(document, rng, f"Wording {number}")
        if number == 100:
            document = replace(document, text="New start. " + TEXT)
        assert checker.check(document) == validate(document)


CHAIN = """\
statements: {S1: {text: Top}, S2: {text: Middle}, S3: {text: Bottom}}
connectors: {T1: {conclusion: S1, premise: S2}, T2: {conclusion: S2, premise: S3}}
"""


def stale(document):
    return [each.place[1] for each in validate(document) if each.code == "stale-assessment"]


def test_staleness_goes_one_step_and_no_further():
    verdict = Assessment("supported", "The reason holds.")
    document = assess(assess(document_from(CHAIN), "S2", verdict), "S1", verdict)
    assert stale(document) == []
    changed = reword(document, "S3", "Something else")
    assert stale(changed) == ["S2"]
    assert stale(assess(changed, "S2", verdict)) == []
    assert stale(assess(changed, "S2", Assessment("contested", "No longer."))) == ["S1"]


def test_an_assessment_typed_in_without_a_basis_goes_stale_too():
    typed = "text: Middle, assessment: {status: verified, reasoning: Seen}"
    document = document_from(CHAIN.replace("text: Middle", typed))
    assert stale(reword(document, "S1", "Other")) == []
    assert stale(reword(document, "S3", "Other")) == ["S2"]
