import json
from dataclasses import replace

import pytest

import argmine
from argmine.document.model import Stance, Statement
from argmine.document.voices import authors_only
from argmine.edits import put
from tests.documents import document_from
from tests.study.teams import BASE, write_team

AUTHORS = """
main_claims: [S1]
statements:
  S1: {text: Build it.}
  S2: {text: Demand is high.}
  S3: {text: It is dear., speaker: critics}
connectors:
  T1: {conclusion: S1, premise: S2}
readings:
  main: {}
  R-cost: {add: {stances: {A9: {type: undermines, source: S3, target: S2}}}}
"""
CRITICISED = """
main_claims: [S1]
statements:
  S1: {text: Build it.}
  S2: {text: Demand is high.}
  S3: {text: It is dear., speaker: critics}
  S4: {text: The survey is old., speaker: Analyst}
  S5: {text: Demand justifies building., speaker: analyst}
connectors:
  T1: {conclusion: S1, premise: S2, lever_statement: S5, questions: {exception: open}}
  T2: {conclusion: S3, premise: S2, joint_with: [S4]}
stances:
  A1: {type: undermines, source: S4, target: S2}
  A2: {type: undercuts, source: S3, target: T1, question: exception}
  A3: {type: undercuts, source: S2, target: A2}
lines:
  L1: {name: Doubt, claim: S4, direction: for}
readings:
  main: {}
  R-cost:
    add:
      statements: {S6: {text: Costs are falling., speaker: analyst}}
      stances:
        A9: {type: undermines, source: S3, target: S2}
        A8: {type: undercuts, source: S6, target: A9}
    drop: [A1]
"""


def test_the_critique_goes_from_every_reading_and_nothing_else_does():
    assert authors_only(document_from(CRITICISED)) == document_from(AUTHORS)


def test_a_reading_in_which_a_statement_is_the_analysts_loses_it_alone():
    document = document_from(AUTHORS)
    document = put(document, "S3", Statement("It is dear.", speaker="analyst"), "R-cost")
    authors = authors_only(document)
    assert "S3" in argmine.reading(authors).statements
    assert argmine.reading(authors, "R-cost").entries.keys() == {"S1", "S2", "T1"}


@pytest.mark.parametrize("command", ["extensions", "weigh", "show", "explain", "export"])
def test_author_only_gives_the_results_from_before_the_critique(run, tmp_path, command):
    rest = {"explain": ["S1"], "export": ["--to", "csv", "--out", "-"]}.get(command, [])

    def result(yaml, *flags):
        (tmp_path / "a.yaml").write_text(yaml)
        return run(command, tmp_path / "a.yaml", *rest, *flags).stdout

    assert result(CRITICISED, "--author-only") == result(AUTHORS) != result(CRITICISED)


def test_a_debate_loses_its_own_critique_and_that_of_its_documents(run, tmp_path):
    (tmp_path / "a.yaml").write_text(CRITICISED)
    (tmp_path / "b.yaml").write_text("statements: {S1: {text: Riders are few.}}")
    (debate := tmp_path / "debate.yaml").write_text("""
documents: {a: {file: a.yaml}, b: {file: b.yaml}}
statements:
  S1: {text: Nobody counted., speaker: analyst}
  C1: {text: The data are poor., instances: ["a:S4", "b:S1"]}
stances:
  A1: {type: undermines, source: S1, target: "a:S3"}
  A2: {type: undercuts, source: "b:S1", target: "a:A1"}
""")
    found = json.loads(run("extensions", debate, "--author-only", "--json").stdout)
    everyone = ["a:S1", "a:S2", "a:S3", "b:S1", "C1"]
    assert found["readings"]["main"]["status"] == dict.fromkeys(everyone, "accepted")


def test_compare_leaves_out_the_analysts_statements(run, tmp_path):
    doubting = put(BASE, "S9", Statement("The survey is old.", speaker="analyst"))
    doubting = put(doubting, "A9", Stance("undermines", "S9", "S2"))

    def agreement(other):
        write_team(tmp_path, a=BASE, b=replace(other, note="Checked."))
        return run("compare", tmp_path, "--json").stdout

    assert agreement(doubting) == agreement(BASE)
