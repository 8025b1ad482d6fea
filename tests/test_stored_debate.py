"""The files in `format1/debate` and `format1/adjudication` are frozen, as is what they mean.

They have every field that came with debates. `test_release.py` opens the annotation files.
"""

import json
import shutil
from pathlib import Path

import argmine
from argmine.storage.critique_files import questions_for
from argmine.storage.project import settings_for
from argmine.study.adjudication.gold import ResultFiles
from argmine.suggest.suggester import Model, load_model

STORED = Path(__file__).parent / "format1"
DEBATE = STORED / "debate"


def test_each_reading_of_the_debate_keeps_its_verdicts():
    def positions(reading):
        status = argmine.extensions(DEBATE / "debate.yaml", reading).status
        return status["notice:S1"], status["letter:S1"]

    assert positions("main") == ("defeated", "accepted")
    assert positions("R-safe") == ("undecided", "undecided")
    assert positions("R-cost") == ("accepted", "defeated")


def test_the_settings_count_an_origin_once_and_name_the_models(run):
    weighed = json.loads(run("weigh", DEBATE / "notice.yaml", "--json").stdout)
    assert weighed["readings"]["main"]["strength"]["S2"] == 0.75
    models = {"embedding": "models/embedding", "nli": "models/nli"}
    assert settings_for(DEBATE).table("match") == models


def test_the_teams_questions_are_added_and_muted():
    questions = questions_for(settings_for(DEBATE))
    assert questions["paid"].ask == "Does the source of {premise} gain from {conclusion}?"
    assert ("expert-field" in questions, "expert-biased" in questions) == (True, False)


def test_a_folders_questions_and_patterns_are_not_taken_for_annotation_files(run):
    result = run("validate", DEBATE, STORED / "suggestions")
    names = {Path(line.partition(".yaml")[0]).name for line in result.stdout.splitlines()}
    assert (result.exit_code, names) == (0, {"debate", "letter", "notice"})


def test_the_learned_models_give_what_they_gave(run):
    result = run("mine", "--jsonl", DEBATE / "records.jsonl")
    found, stored = json.loads(result.stdout), json.loads((DEBATE / "suggested.jsonl").read_bytes())
    assert ({key: found[key] for key in stored}, result.stderr) == (stored, "")
    assert load_model(DEBATE / "engine-model.json") == Model(
        "lines", "en", {"count": 1}, frozenset()
    )


def test_decisions_on_a_speaker_and_an_issue_still_hold(tmp_path, run):
    study = shutil.copytree(STORED / "adjudication", tmp_path / "study")
    team = (study / name for name in ("ann", "bob", "cy"))
    result = run("adjudicate", *team, "--out", study / "gold", "--no-app")
    assert result.stdout.endswith("letter.yaml: 3 settled\n")
    before, after = (folder / "gold/letter.yaml" for folder in (STORED / "adjudication", study))
    assert argmine.load(after) == argmine.load(before)
    assert argmine.show(after).readings["main"]["types"]["T1"]["stale"] is False
    stored, kept = (
        json.loads(path.with_suffix(".decisions.json").read_bytes()) for path in (before, after)
    )
    title = kept["decisions"].pop()
    assert (title["about"], title["reason"]) == (["title of the file"], "Majority: 2 of 3.")
    assert all(kept[key] == stored[key] for key in ("ids", "decisions", "types"))


def test_a_stored_count_of_open_questions_is_what_counting_again_gives(tmp_path):
    gold = shutil.copytree(STORED / "counted", tmp_path / "study") / "gold/ferry.yaml"
    assert ResultFiles(gold).record.count.questions == 1
    stored = argmine.validate(gold)
    gold.write_text(f"{gold.read_text()}# seen\n")
    assert argmine.validate(gold) == stored
    assert "1 question is still open" in stored[-1].message
