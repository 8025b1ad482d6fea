"""The settings, patterns and model in `format1/suggestions` are frozen.

Version 0.1.0 fitted the model to the example annotations and to the abstracts of `test_learn.py`,
and printed `suggested.jsonl` with it.
"""

import json
from pathlib import Path

from argmine.suggest.rules.cue_patterns import CueMatch, load_rules
from argmine.suggest.rules.grammar import grammar_for
from argmine.suggest.rules.learned import cue_features

STORED = Path(__file__).parents[1] / "format1" / "suggestions"


def test_they_give_the_suggestions_that_they_gave(run):
    result = run("mine", "--jsonl", STORED / "records.jsonl")
    assert (result.exit_code, result.stderr) == (0, "")
    found, released = (
        json.loads(result.stdout),
        json.loads((STORED / "suggested.jsonl").read_text()),
    )
    assert {key: found[key] for key in released} == released


def test_features_keep_the_names_under_which_the_model_has_their_weights():
    text = "Pain fell by 30%, but it rose again later."
    [rule] = [rule for rule in load_rules("en") if (rule.name, rule.likely) == ("but", "stance")]
    seen = cue_features(CueMatch(18, 21, rule), grammar_for("en").words(text, 0, len(text)))
    assert "classes-after=ie" in seen
    assert set(seen) <= set(
        json.loads((STORED / "model.json").read_text())["candidates"]["weights"]
    )
