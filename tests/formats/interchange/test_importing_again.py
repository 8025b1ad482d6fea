"""A new import over an earlier one keeps the IDs of what is unchanged, and reuses none."""

import shutil
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import argmine
from tests.formats.interchange.helpers import aif, as_bytes, example

WORDS = ["Go", "Sun", "Rain", "Wind"]
LINKS = {
    "R1": "Support Arg1:T1 Arg2:T0",
    "R2": "Support Arg1:T3 Arg2:T0",
    "R3": "Attack Arg1:T2 Arg2:T0",
    "R4": "Attack Arg1:T2 Arg2:R1",
    "R5": "Attack Arg1:T2 Arg2:R2",
    "R6": "Attack Arg1:T1 Arg2:R5",
}
KEYS = [*(f"T{number}" for number in range(len(WORDS))), *LINKS]


def bring(folder, keys, preface="", force=True):
    text = preface + " ".join(WORDS)
    marks = {
        f"T{n}": f"Claim {text.index(word)} {text.index(word) + len(word)}\t{word}"
        for n, word in enumerate(WORDS)
    }
    (folder / "a.txt").write_text(text)
    (folder / "a.ann").write_text("".join(f"{key}\t{(marks | LINKS)[key]}\n" for key in keys))
    result = argmine.import_(folder / "a.ann", folder / "out", force=force)
    assert result.errors == ()
    return result.documents[0]


def meanings(document):
    def meaning(id):
        if id in document.statements:
            return document.statements[id].text
        link = document.links[id]
        return type(link).__name__, *map(meaning, (*link.inputs, link.target))

    return {id: meaning(id) for id in document.entries}


versions = st.tuples(st.permutations(KEYS[1:]), st.integers(4, 9), st.sampled_from(["", "So: "]))


@settings(max_examples=20)
@given(st.lists(versions, min_size=3, max_size=3))
def test_an_id_means_one_thing_for_good(tmp_path_factory, history):
    folder, ever, last = tmp_path_factory.mktemp("again"), {}, {}
    for keys, size, preface in history:
        now = meanings(bring(folder, ["T0", *keys[:size]], preface))
        assert all(ever.setdefault(id, meaning) == meaning for id, meaning in now.items())
        assert all(
            now.get(id) == meaning for id, meaning in last.items() if meaning in now.values()
        )
        last = now


def test_the_same_import_once_more_needs_no_force(tmp_path):
    bring(tmp_path, ["T0", "T2", "T3", "R2", "R3"])
    second = bring(tmp_path, ["T0", "T1", "T3", "R1", "R2"])
    assert (list(second.statements), list(second.links)) == (["S1", "S4", "S3"], ["T2", "T1"])
    assert second.retired_stances == ("A1",)
    assert bring(tmp_path, ["T0", "T1", "T3", "R1", "R2"], force=False) == second


def test_a_file_that_cannot_be_read_is_simply_replaced(tmp_path):
    bring(tmp_path, ["T0", "T1"])
    (tmp_path / "out/annotations/a.yaml").write_text("{")
    assert list(bring(tmp_path, ["T1"]).statements) == ["S1"]


@pytest.mark.parametrize("format", ["xaif", "brat", "inception"])
def test_a_statement_of_ours_that_comes_back_reworded_keeps_its_id(tmp_path, format):
    document = example()
    reworded = {"man": replace(document.statements["man"], text="Al is human.")}
    for each in (document, replace(document, statements={**document.statements, **reworded})):
        argmine.export(each, format, f"{tmp_path}/sent/", force=True)
        [back] = argmine.import_(tmp_path / "sent", tmp_path / "out", force=True).documents
    assert back.statements["man"].text == "Al is human."
    assert back.entries.keys() == document.entries.keys()


def test_the_claims_of_the_debate_of_maps_keep_their_ids(tmp_path):
    for nodes in ({"8": "I Go"}, {"7": "I Stay", "8": "I Go"}):
        for name in "ab":
            (tmp_path / f"{name}.json").write_bytes(as_bytes(aif(nodes, "")))
        argmine.import_(sorted(tmp_path.glob("*.json")), tmp_path / "out", force=True)
    claims = argmine.load(tmp_path / "out/annotations/debate.yaml").statements
    assert {id: (claim.text, *claim.instances) for id, claim in claims.items()} == {
        "C1": ("Go", "a:S1", "b:S1"),
        "C2": ("Stay", "a:S2", "b:S2"),
    }


def test_the_shared_debate_still_undercuts_the_same_argument(shared, tmp_path):
    case = shutil.copytree(shared / "cases/defaults/debates/imported-again", tmp_path / "case")
    argmine.import_(case / "before", tmp_path)
    (debate := tmp_path / "debate.yaml").write_text(
        "documents: {pro: {file: annotations/pro.yaml}, reply: {file: annotations/reply.yaml}}\n"
        "stances: {A1: {type: undercuts, source: 'reply:S1', target: 'pro:T1'}}\n"
    )
    pro, _ = argmine.import_(case / "after", tmp_path, force=True).documents
    assert pro.statements[pro.connectors["T1"].premise].text == "Trams look nice"
    assert argmine.extensions(debate).status["pro:S1"] == "accepted"
