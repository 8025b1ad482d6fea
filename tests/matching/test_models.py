"""With the real models. These need the extra and a download, so run them with: pytest -m models"""

import sqlite3
from contextlib import closing

import pytest

import argmine

pytestmark = pytest.mark.models

EMBEDDING, NLI = "sentence-transformers/all-MiniLM-L6-v2", "cross-encoder/nli-MiniLM2-L6-H768"
TEXTS = {
    "ban": "Smoking should be banned in restaurants.",
    "same": "Cigarettes ought to be forbidden where people dine.",
    "allow": "Smoking should be allowed in restaurants.",
    "other": "The moon has no atmosphere.",
}


def relations(**models):
    return {each.id: each.relation for each in argmine.match_texts(TEXTS, **models)["ban"]}


def test_the_models_see_what_letters_do_not():
    found = relations(embedding=EMBEDDING, nli=NLI)
    assert (found["same"], found["allow"]) == ("same", "opposed")
    assert found.get("other", "related") == "related"
    assert relations()["allow"] == relations(embedding=EMBEDDING)["allow"] == "related"


def test_what_is_said_of_two_people_is_not_opposed():
    texts = {1: "MR. JUSTICE ADAMS, dissenting.", 2: "MR. JUSTICE BAKER, concurring."}
    assert argmine.match_texts(texts, nli=NLI)[1][0].relation == "related"


def test_the_settings_name_a_folder_and_a_second_run_adds_nothing_to_the_cache(run, debate):
    from sentence_transformers import SentenceTransformer

    SentenceTransformer(EMBEDDING).save(str(debate.with_name("minilm")))
    debate.with_name("argmine.toml").write_text(f'[match]\nembedding = "minilm"\nnli = "{NLI}"')

    def result():
        output = run("match", debate).stdout
        with closing(sqlite3.connect(debate.parent / "argmine/models.sqlite")) as store:
            return output, store.execute("select count(*) from results").fetchone()[0]

    output, rows = first = result()
    assert (output.split()[0], rows > 7) == ("opposed", True)
    assert result() == first


def test_a_folder_with_no_model_and_a_model_of_another_kind_are_refused(tmp_path):
    with pytest.raises(argmine.ArgmineError, match="could not be loaded"):
        relations(embedding=tmp_path)
    with pytest.raises(argmine.ArgmineError, match="is no NLI model"):
        relations(nli=EMBEDDING)
