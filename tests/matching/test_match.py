import json
import re
import sys

import numpy
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

import argmine
from argmine import edits
from argmine.debates import matcher
from argmine.debates.letters import by_words, letter_vectors
from argmine.debates.sentence_models import cached


def ends(pairs):
    return [(pair.a, pair.b) for pair in pairs]


def test_main_claims_come_first_and_nothing_is_written(run, debate):
    before = {path: path.read_bytes() for path in debate.parent.glob("*.*")}
    pairs = [json.loads(line) for line in run("match", debate, "--json").stdout.splitlines()]
    relations = {(pair["a"], pair["b"]): pair["relation"] for pair in pairs}
    assert next(iter(relations.items())) == (("mayor:S1", "critic:S1"), "opposed")
    assert relations["mayor:S2", "critic:S2"] == relations["mayor:S3", "critic:S3"] == "related"
    assert all(a.startswith("mayor") and b.startswith("critic") for a, b in relations)
    assert "mayor:S4" not in str(relations)
    assert {path: path.read_bytes() for path in debate.parent.glob("*.*")} == before
    assert "critic:S1  The city should not build the tram." in run("match", debate).stdout


@pytest.mark.parametrize("edit", ["same", "support", "object_to", "contradict", "reject"])
def test_a_pair_that_is_decided_is_not_proposed_again(debate, edit):
    document, pair = argmine.load(debate), ("mayor:S2", "critic:S2")
    assert pair in ends(argmine.match(document))
    assert pair not in ends(argmine.match(getattr(edits, edit)(document, *pair[::-1])))


def test_a_file_that_is_no_debate_is_refused(run, debate):
    result = run("match", debate.with_name("mayor.yaml"))
    assert (result.exit_code, "this is not a debate" in result.stderr) == (1, True)


def test_records_get_five_matches_at_most(run, tmp_path):
    texts = [f"The tram is {'very ' * n}good." for n in range(8)] + ["Xyz", ""]
    lines = (json.dumps({"id": n, "text": text}) for n, text in enumerate(texts))
    (path := tmp_path / "a.jsonl").write_text("\r\n".join(lines), "utf-8-sig")
    found = [json.loads(line) for line in run("match", "--jsonl", path).stdout.splitlines()]
    assert [(each["id"], len(each["matches"])) for each in found] == [
        (n, 5 if n < 8 else 0) for n in range(10)
    ]
    assert [each["id"] for each in found[0]["matches"]] == [1, 2, 3, 4, 5]
    assert found[0]["matches"][0].keys() == {"id", "relation", "score"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "b"}', "no ID"),
        ('{"id": 1, "text": "b"}', "line 1 has the ID"),
        ("b", "not valid"),
    ],
)
def test_a_faulty_record_is_named_by_its_line(run, tmp_path, line, cause):
    (path := tmp_path / "a.jsonl").write_text('{"id": 1, "text": "a"}\n' + line)
    result = run("match", "--jsonl", path)
    assert (result.exit_code, "a.jsonl:2" in result.stderr, cause in result.stderr) == (
        1,
        True,
        True,
    )


def test_letter_vectors_are_those_of_scikit_learn():
    texts = ["A tram, a tram!", "Trams are DEAR", "Über 30 Trams", "", "?", "dear tram"]
    plain = [re.sub(r"\W", " ", text) for text in texts]
    peer = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True)
    ours, theirs = letter_vectors(texts), peer.fit_transform(plain)
    assert (ours @ ours.T).toarray() == pytest.approx((theirs @ theirs.T).toarray(), abs=1e-6)


def test_texts_without_letters_match_nothing():
    assert argmine.match_texts({1: "?", 2: "…"}) == {1: [], 2: []}


def test_neighbours_in_parts_are_those_of_the_whole_table(monkeypatch):
    monkeypatch.setattr(matcher, "_CELLS", 100)
    vectors, groups = numpy.random.default_rng(0).random((30, 4)) / 2, numpy.arange(30) % 3
    table = numpy.where(groups[:, None] == groups, 0, vectors @ vectors.T)
    found = [each.other for each in matcher.neighbours([vectors], groups, 2)]
    assert found == numpy.argsort(-table)[:, :2].ravel().tolist()


@pytest.mark.parametrize(
    ("a", "b", "relation"),
    [
        ("It won’t work.", "It will work.", "opposed"),
        ("It does not work.", "It works.", "opposed"),
        ("Wir brauchen keine Tram.", "Wir brauchen eine Tram.", "opposed"),
        ("It does not work.", "It never works.", "same"),
        ("The buses are very full!", "Buses are full.", "same"),
        ("It not only works.", "It works.", "related"),
        ("Smoking should be banned.", "Smoking should be allowed.", "related"),
        ("Smoking should not be banned.", "Smoking should be allowed.", "related"),
        ("Trams beat buses.", "Buses beat trams.", "related"),
        ("Rents rose by 5%.", "Rents rose by -5%.", "related"),
        ("The pupils were not unruly.", "The pupils were quiet.", "related"),
        ("Some trams are not full.", "Some trams are full.", "related"),
        ("Those who do not ride pay.", "Those who ride pay.", "related"),
        ("It is not cheap but good.", "It is cheap but not good.", "related"),
        ("No.", "", "related"),
    ],
)
def test_without_a_model_only_what_the_words_settle_is_claimed(a, b, relation):
    assert by_words(a, b) == by_words(b, a) == relation


def test_the_cache_serves_a_model_and_no_other():
    asked = []

    def model(scale):
        return lambda texts: asked.extend(texts) or numpy.array([[scale * len(t)] for t in texts])

    assert cached(model(1), ["a", "bb", "a"], "?").tolist() == [[1], [2], [1]]
    assert cached(model(1), ["ccc", "bb"], "?").tolist() == [[3], [2]]
    assert cached(model(2), ["a"], "?").tolist() == [[2]]
    assert [text for text in asked if text != "?"] == ["a", "bb", "ccc", "a"]


@pytest.mark.parametrize(
    ("name", "remedy"),
    [("some/model", 'pip install ".[models]"'), ("./gone", "no folder with a model")],
)
def test_a_missing_extra_or_folder_gets_its_remedy(run, debate, monkeypatch, name, remedy):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    debate.with_name("argmine.toml").write_text(f'[match]\nembedding = "{name}"')
    result = run("match", debate)
    assert (result.exit_code, remedy in result.stderr) == (1, True)
