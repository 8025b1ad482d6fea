"""Three reports of one trial weigh what one does, and three trials more."""

from dataclasses import replace

import pytest
from hypothesis import given

import argmine
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import Options
from tests.documents import document_from
from tests.reasoning.graphs import graphs


def reports(*origins, against=False):
    statements = {
        f"R{n}": argmine.Statement(f"Report {n}.", strength="strong", origin=origin)
        for n, origin in enumerate(origins)
    }
    connectors = {f"T{id}": argmine.Connector("S1", id) for id in statements}
    stances = {f"A{id}": argmine.Stance("rebuts", id, "S1") for id in statements}
    statements["S1"] = argmine.Statement("It works.")
    return argmine.Document(
        statements=statements, **({"stances": stances} if against else {"connectors": connectors})
    )


def weighed(document, id="S1", aggregate="independent"):
    weights = argmine.weigh(document, aggregate=aggregate)
    return weights.strength[id], weights.sources[id]


@pytest.mark.parametrize("against", [False, True])
def test_reports_of_one_trial_count_once_and_trials_add(against):
    one, three = (reports(*origins, against=against) for origins in (["Trial A"], "ABC"))
    repeated = reports("Trial A", "trial  a", " TRIALA", against=against)
    assert weighed(repeated) == weighed(one)
    assert weighed(three) == (weighed(repeated, aggregate="sum")[0], 3)
    assert abs(weighed(three)[0] - 0.5) > abs(weighed(one)[0] - 0.5)


def test_a_push_has_the_origins_of_all_that_it_rests_on_and_ties_others_together():
    document = document_from("""
    statements:
      S1: {text: It works.}
      A: {text: a, strength: strong, origin: A}
      B: {text: b, strength: weak, origin: B}
      M: {text: A review pools both.}
    connectors:
      T1: {conclusion: S1, premise: A}
      T2: {conclusion: S1, premise: B}
      T3: {conclusion: S1, premise: M}
      T4: {conclusion: M, premise: A, joint_with: [B]}
    """)
    assert weighed(document) == (weighed(document, aggregate="top")[0], 2)
    why = argmine.explain(document, "S1", aggregate="independent")
    assert why.record()["shared_origins"][0]["origins"] == ("A", "B")
    assert "These 3 reasons go back to A and B, so they count as one" in str(why)
    assert "yet its weight adds them up" in str(argmine.explain(document, "S1"))


def test_sources_tell_no_evidence_from_split_evidence():
    document = document_from("""
    statements:
      S1: {text: Nobody looked.}
      S2: {text: It is split.}
      A: {text: a, strength: strong}
      B: {text: b, strength: strong}
      C: {text: c, origin: Not rated}
    connectors: {T1: {conclusion: S2, premise: A}}
    stances:
      A1: {type: rebuts, source: B, target: S2}
      A2: {type: explains, source: A, target: S1}
    """)
    assert [weighed(document, id) for id in ("S1", "S2")] == [(0.5, 0), (0.5, 2)]
    assert [weighed(document, id)[1] for id in ("A", "C")] == [1, 0]


@given(graphs())
def test_with_no_origins_it_is_the_sum(graph):
    options = Options(aggregate="independent")
    assert (
        Evaluation(graph, options).weights
        == Evaluation(graph, replace(options, aggregate="sum")).weights
    )


def debate(folder, *origins):
    keys = [f"d{n}" for n in range(len(origins))]
    for key, origin in zip(keys, origins, strict=True):
        fields = {"origin": origin, "evidence": {"sample_size": 4000}}
        document = argmine.Document(statements={"S1": argmine.Statement("It works.", **fields)})
        (folder / f"{key}.yaml").unlink(missing_ok=True)
        argmine.save(document, folder / f"{key}.yaml")
    documents = ", ".join(f"{key}: {{file: {key}.yaml}}" for key in keys)
    instances = ", ".join(f'"{key}:S1"' for key in keys)
    (path := folder / "debate.yaml").write_text(
        f"documents: {{{documents}}}\n"
        f"statements: {{C1: {{text: It works., instances: [{instances}]}}}}"
    )
    return path


def test_papers_on_one_trial_add_nothing_to_the_best_of_them(tmp_path):
    one, repeated, two, two_repeated = (
        weighed(debate(tmp_path, *origins), "C1") for origins in ("A", "AAA", "AB", "BABA")
    )
    assert repeated == one
    assert two_repeated == two
    assert (two[0] > one[0], two[1]) == (True, 2)
    assert "These 3 reasons" in str(argmine.explain(debate(tmp_path, *"AAA"), "C1"))


@pytest.mark.parametrize(("origins", "count"), [(["", ""], 1), (["A", ""], 1), (["A", "B"], 0)])
def test_the_same_evidence_in_two_documents_is_pointed_out(tmp_path, origins, count):
    codes = [finding.code for finding in argmine.validate(debate(tmp_path, *origins))]
    assert codes.count("same-evidence") == count
