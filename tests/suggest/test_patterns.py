import json

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from argmine.errors import ArgmineError
from argmine.resources import schema_path
from argmine.suggest.engine import EngineOptions
from argmine.suggest.rules import RuleEngine
from argmine.suggest.rules.cue_patterns import load_rules
from argmine.suggest.why import CUE_KINDS

TAGGED = "rules: {v: {kind: reason, pattern: [{POS: VERB}, {LOWER: that}]}}"


@pytest.fixture
def rules_found(tmp_path):
    def find(patterns, text="It rains.", pipeline=""):
        (tmp_path / "team.yaml").write_text(patterns, encoding="utf-8")
        cues = RuleEngine(EngineOptions("en", tmp_path / "team.yaml", pipeline)).cues(text)
        return [cue.rule for cue in cues]

    return find


def test_a_team_adds_and_mutes_rules(rules_found):
    patterns = """
mute: [therefore, contrast]
rules:
  held: {kind: reason, pattern: [{LOWER: {IN: [held, holds]}}, {LOWER: that}]}
  light: {kind: reason, phrases: ["in (|the) light of"], not_followed_by: [day, <number>]}
  german: {kind: reason, phrases: [court], language: de}
"""
    text = "Thus the court held that, in light of it. But not in the light of day, because it is."
    assert rules_found(patterns, text) == ["held", "light", "because"]


def test_a_pattern_may_use_a_pipelines_tags(rules_found, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_ruler").add([[{"LOWER": "proves"}]], {"POS": "VERB"})
    nlp.to_disk(tmp_path / "tagger")
    assert rules_found(TAGGED, "Rain proves that.", str(tmp_path / "tagger")) == ["v"]


@pytest.mark.parametrize(
    ("patterns", "message"),
    [
        ("mute: [therfore]", "Did you mean 'therefore'"),
        ("rule: {}", "Did you mean 'rules'"),
        ("rules: {a: {kind: reason}}", "phrases or a pattern"),
        ("rules: {a: {kind: reason, phrases: [on]}}", "Quote"),
        ("rules: {a: {kind: reason, phrases: [x], followed_by: [<claus>]}}", "mean 'clause'"),
        ("rules: {a: {kind: reason, phrases: ['" + "(a|b) " * 20 + "']}}", "1,000 wordings"),
        ("mute: []\nmute: []", "team.yaml:2"),
        ("rules: [", "team.yaml:"),
        ("rules: {a: {kind: reason, pattern: [{LOWR: x}]}}", "rules.a.pattern"),
        (TAGGED, "--model"),
        ("rules: {a: {kind: reason, pattern: [{ENT_TYPE: ORG}]}}", "ENT_TYPE needs"),
        ("rules: {a: {kind: reason, pattern: [{IS_SENT_START: true}]}}", "--model"),
        ("rules: {a: {kind: reason, pattern: [{LOWER: Thus}]}}", "Use 'thus'"),
        ("rules: {a: {kind: reason, pattern: [{_: {unset: 1}}]}}", "extensions"),
    ],
)
def test_a_bad_file_is_refused_with_its_remedy(rules_found, patterns, message):
    with pytest.raises(ArgmineError, match=message):
        rules_found(patterns)


def test_the_schema_lists_every_kind():
    schema = json.loads(schema_path("patterns").read_bytes())
    rule = schema["properties"]["rules"]["additionalProperties"]
    assert rule["properties"]["kind"]["enum"] == list(CUE_KINDS)


def test_a_missing_pipeline_says_how_to_get_it():
    with pytest.raises(ArgmineError, match="spacy download xx_no_such_model"):
        RuleEngine(EngineOptions(pipeline="xx_no_such_model")).check()


PIECES = ["rules: ", "mute: ", "{a: ", "{kind: reason, ", "phrases: ", "followed_by: ", "[x]", "1"]
PIECES += [*"[]{}(|)\n,", "<end>", "&a ", "*a", "!!binary ", "2026-13-45", "? ", "on: "]


@settings(max_examples=100)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_only_argmine_errors_escape(tmp_path, text):
    (tmp_path / "team.yaml").write_text(text, encoding="utf-8")
    try:
        rules = load_rules("en", tmp_path / "team.yaml")
    except ArgmineError as error:
        message = str(error)
    else:
        message = "team.yaml" if rules else ""
    assert "team.yaml" in message
