"""The frozen side files in `format1` that hold fields which version 0.1.0 did not have."""

import json
import shutil
from pathlib import Path

import argmine
from argmine.storage.project import settings_for
from argmine.study.adjudication.disputes import parse_decisions
from argmine.suggest.suggester import Overrides, texts_learned_from
from argmine.text.decoding import sha256

STORED = Path(__file__).parent / "format1"
MAIN_CLAIMS = STORED / "main-claims"


def test_decisions_on_a_passage_and_a_value_hold_and_keep_what_was_overruled(tmp_path):
    study = shutil.copytree(STORED / "overruled", tmp_path / "study")
    path = study / "gold/ferry.decisions.json"
    stored = json.loads(path.read_bytes())
    assert json.loads(parse_decisions(path.read_text("utf-8"), path).to_text()) == stored

    team = [study / name for name in ("ann", "bob", "cy")]
    (status,) = argmine.adjudicate(team, study / "gold", unfinished=True)
    assert status.summary == "2 settled"
    assert json.loads(path.read_bytes())["decisions"] == stored["decisions"]
    gold = argmine.load(study / "gold/ferry.yaml")
    assert (gold.statements["S1"].labels, gold.set_aside) == ({"kind": "policy"}, ())


def test_a_proof_that_rests_on_a_judgement_replays():
    assert argmine.replay(STORED / "judgements/judged-proof.json").status == "accepted"


def test_settings_name_a_language_model_and_a_learned_model_names_its_texts():
    settings = settings_for(MAIN_CLAIMS)
    assert Overrides().llm_under(settings).model == "some-model"
    text = (MAIN_CLAIMS / "ford.txt").read_text("utf-8")
    assert texts_learned_from(settings, Overrides()) == {sha256(text)}


def test_the_weights_for_marked_main_claims_apply_where_one_is_marked():
    """They are made up, so that they go against the rules."""
    unmarked, marked = argmine.mine_records(MAIN_CLAIMS / "records.jsonl", given_statements=True)
    assert (unmarked["ranking"]["1"][0], 0 in unmarked["against"]["1"]) == (0, False)
    assert (marked["ranking"]["1"][0], 0 in marked["against"]["1"]) == (2, True)
