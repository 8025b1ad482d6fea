"""What the joined graph establishes."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings

import argmine
from argmine.document.checks import validate
from argmine.document.model import Connector, Evidence, Graph, Issue, Stance, Statement
from argmine.document.readings import graph_of
from argmine.explaining.explanation import explain
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import Options
from argmine.reasoning.proof import replay, write_proof
from tests.debates.by_definition import ByDefinition
from tests.debates.debates import claim, debate_of, debates
from tests.reasoning.graphs import OPTIONS, graph, graphs

FEW = settings(max_examples=25)


def asserting(**statements):
    return Graph({id: Statement(id, **fields) for id, fields in statements.items()})


def test_issues_that_make_too_many_rebuttals_are_refused_though_documents_bring_them():
    statements = {f"S{n}": Statement(f"Option {n}.", reconstructed=True) for n in range(200)}
    issues = {f"I{n}": Issue("Which?", tuple(statements)) for n in range(1, 7)}
    document = argmine.Document(statements=statements, issues=issues)
    with pytest.raises(argmine.ArgmineError, match="with I6 that makes more than 200,000"):
        argmine.extensions(document)
    half = Graph(statements, issues=dict(list(issues.items())[:3]))
    errors = [
        each for each in validate(debate_of({"a": half, "b": half})) if each.severity == "error"
    ]
    assert [(each.code, each.place) for each in errors] == [("too-large", ("documents", "b"))]


def test_the_shared_cases_are_reproduced(shared):
    expected = (shared / "cases/debates/expected.jsonl").read_text("utf-8").splitlines()
    for case in map(json.loads, expected):
        found = argmine.extensions(argmine.load(shared / "cases" / case["file"]), case["reading"])
        assert found.status == case["status"]
        assert {id: each.outcome for id, each in found.issues.items()} == case["issues"]


@FEW
@given(graphs(), graphs(), OPTIONS)
def test_with_no_links_each_statement_fares_as_it_does_alone(first, second, options):
    parts = {"a": first, "b": second}
    together = Evaluation(graph_of(debate_of(parts)), options).weights
    for key, part in parts.items():
        alone = Evaluation(part, options).weights
        for id in part.statements:
            assert together.status[f"{key}:{id}"] == alone.status[id]
            assert together.standard[f"{key}:{id}"] == alone.standard[id]
            assert together.strength[f"{key}:{id}"] == pytest.approx(alone.strength[id], abs=1e-6)


@FEW
@given(debates(), OPTIONS)
def test_the_order_of_the_documents_changes_no_verdict(debate, options):
    turned = replace(debate, documents=dict(reversed(debate.documents.items())))
    one, other = (graph_of(each) for each in (debate, turned))
    assert list(one.statements) != list(other.statements)
    found, again = Evaluation(one, options).extensions(), Evaluation(other, options).extensions()
    assert (found.status, found.issues) == (again.status, again.issues)
    assert Evaluation(one, options).weights.strength == pytest.approx(
        Evaluation(other, options).weights.strength
    )


@settings(max_examples=40)
@given(debates(), OPTIONS.filter(lambda each: each.preference != "lexicographic"))
def test_joining_agrees_with_the_definition(debate, options):
    written, options = graph_of(debate), replace(options, framework="structured")
    found = Evaluation(written, options).statuses
    assert found == ByDefinition(written, options).statuses()
    assert Evaluation(written, options).listed.statuses.items() <= found.items()


@settings(max_examples=10)
@given(debates(), OPTIONS)
def test_explanations_and_proofs_agree_with_the_statuses(debate, options):
    written = graph_of(debate)
    found = Evaluation(written, options).statuses
    for id in ("a:S0", "b:S1", *debate.statements):
        assert explain(debate, None, id, options).lines[0].startswith(f"{id} is {found[id]}")
    proof = json.loads(write_proof(written, "main", "a:S0", options))
    assert proof["verdict"]["status"] == found["a:S0"]
    assert replay(proof) is None


def test_a_reason_from_elsewhere_takes_no_support_away():
    parts = {"a": asserting(p={}), "b": graph("T: q < r", "A: x undermines r")}
    for joining in (
        {"statements": {"C": claim("a:p", "b:q")}},
        {"connectors": {"T": Connector("a:p", "b:r")}},
    ):
        debate = debate_of(parts, **joining)
        assert Evaluation(graph_of(debate)).statuses["a:p"] == "accepted"
        assert explain(debate, None, "a:p").lines[1].startswith("It is taken as given in a. Its")


def test_an_axiom_stands_by_itself_and_can_be_attacked():
    parts = {"a": graph("T: p < q", "A: x undermines q", p={"axiom": True}), "b": asserting(y={})}
    assert Evaluation(graph_of(debate_of(parts))).statuses["a:p"] == "accepted"
    attacked = debate_of(parts, stances={"A": Stance("rebuts", "b:y", "a:p")})
    assert argmine.validate(attacked) == []
    found = Evaluation(graph_of(attacked)).weights
    assert found.status["a:p"] == "defeated"
    assert 0.5 < found.strength["a:p"] < 1


def test_lexicographic_compares_the_statements_that_a_stance_names():
    sizes = {"a": 10, "b": 1000, "c": 100}
    parts = {key: asserting(p={"evidence": Evidence(sample_size=n)}) for key, n in sizes.items()}
    for target, status in (("a:p", "defeated"), ("b:p", "accepted")):
        stances = {"A": Stance("rebuts", "c:p", target)}
        debate = debate_of(parts, statements={"C": claim("a:p", "b:p")}, stances=stances)
        assert (
            Evaluation(graph_of(debate), Options(preference="lexicographic")).statuses["C"]
            == status
        )


@pytest.mark.parametrize(
    ("strengths", "weight"),
    [
        (["weak", "strong"], 0.75 + 0.25 * 0.25**2 / (1 + 0.25**2)),
        (["weak", None, None], 0.25),
        ([None, None, None], 0.5),
    ],
)
def test_a_claim_starts_from_its_best_rated_instance(strengths, weight):
    parts = {f"d{n}": asserting(p={"strength": each}) for n, each in enumerate(strengths)}
    debate = debate_of(parts, statements={"C": claim(*(f"{key}:p" for key in parts))})
    found = Evaluation(graph_of(debate)).weights
    assert found.strength["C"] == found.strength["d0:p"] == pytest.approx(weight)
    assert found.rated["d0:p"] == any(strengths)


@pytest.mark.parametrize(
    ("links", "outcome", "winner", "standing"),
    [
        (["A: x undermines y"], "conflicted", None, ("p", "q")),
        (["A: x undermines q"], "resolved", "p", ("p",)),
        (["A: x undermines q", "B: x undermines p"], "underdetermined", None, ()),
    ],
)
def test_any_file_may_have_an_issue(links, outcome, winner, standing):
    reading = graph("T: c < p q", *links)
    found = (
        Evaluation(replace(reading, issues={"I": Issue("Which?", ("p", "q"))}))
        .extensions()
        .issues["I"]
    )
    assert (found.outcome, found.winner, found.standing) == (outcome, winner, standing)


def test_an_explanation_names_the_documents():
    parts = {"ruling": graph("T: p < q"), "dissent": asserting(x={}), "note": asserting(x={})}
    debate = debate_of(
        parts,
        statements={"C": claim("dissent:x", "note:x")},
        stances={"A": Stance("rebuts", "C", "ruling:p")},
    )
    found = explain(debate, None, "ruling:p")
    assert found.documents == {"ruling:T": ("ruling",), "A": ("dissent", "note")}
    text = "\n".join(found.lines)
    assert "This reason from ruling holds" in text
    assert "This objection from dissent and note rebuts it, and succeeds" in text
    assert explain(debate, None, "note:x").instances == ("dissent:x", "note:x")
