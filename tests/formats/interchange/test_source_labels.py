"""An import keeps the source's labels, and says what it inferred."""

import shutil
from dataclasses import replace

import pytest

import argmine
from tests.formats.interchange.helpers import imported_brat

CLAIMS = "T1\tMajorClaim 0 1\tA\nT2\tClaim 2 3\tB\nT3\tPremise 4 5\tC\nT4\tMajorClaim 6 7\tD\n"


def imported(path, out):
    argmine.import_(path, out)
    return {each.stem: argmine.load(each) for each in (out / "annotations").rglob("*.yaml")}


def as_in_brat(document):
    places = {id: "{} {}".format(*each.at[0]) for id, each in document.statements.items()}
    spans = [(each.labels["kind"], places[id]) for id, each in document.statements.items()]
    relations = [
        (link.labels["kind"], places[link.inputs[0]], places[link.target])
        for link in document.links.values()
    ]
    return sorted(spans + relations)


def records_of(path):
    rows = [line.split("\t")[:2] for line in path.read_text().splitlines()]
    spans = {id: tuple(rest.split(" ", 1)) for id, rest in rows if id[0] == "T"}
    relations = [rest.split() for id, rest in rows if id[0] == "R"]
    ends = [(kind, spans[a[5:]][1], spans[b[5:]][1]) for kind, a, b in relations]
    return sorted([*spans.values(), *ends])


def test_every_label_of_abstrct_survives_a_round_trip(shared, tmp_path):
    source = shutil.copytree(shared / "data/mining/brat", tmp_path / "abstrct/train/neoplasm")
    first = imported(tmp_path / "abstrct", tmp_path / "first")
    argmine.export(tmp_path / "first", "brat", tmp_path / "brat")
    second = imported(tmp_path / "brat", tmp_path / "second")
    assert len(first) == 5
    for name, document in first.items():
        assert as_in_brat(document) == records_of(source / f"{name}.ann")
        assert document.labels == second[name].labels == {"split": "train"}
        assert second[name].entries == document.entries


@pytest.mark.parametrize("format", ["brat", "inception", "xaif"])
def test_any_label_comes_back(tmp_path, format):
    labels = {"kind": 'a "b"; c=d', "größe": "two\nlines", "note": "no"}
    document = replace(argmine.example(), labels={"genre": "letter"})
    for id in ("S1", "T1", "A1"):
        document = argmine.edits.put(document, id, replace(document.get(id), labels=labels))
    argmine.export(document, format, tmp_path / "out")
    [back] = imported(tmp_path / "out", tmp_path / "back").values()
    assert back.labels == {"genre": "letter"}
    assert {id: each.labels for id, each in back.entries.items() if each.labels} == dict.fromkeys(
        ("S1", "T1", "A1"), labels
    )


@pytest.mark.parametrize(
    ("records", "inferred"),
    [
        ("A1\tStance T2 For", {"T1": ("target",), "T2": ("target",)}),
        ("A1\tStance T2 For\nR1\tSupport Arg1:T2 Arg2:T1", {"T1": (), "T2": ("target",)}),
        ("R1\tcontradicts Arg1:T2 Arg2:T3", {"A1": (), "A2": ("reverse",)}),
        ("R1\tcontradicts Arg1:T2 Arg2:T3\nR2\tcontradicts Arg1:T3 Arg2:T2", {"A1": (), "A2": ()}),
        ("R1\tSupport Arg1:T3 Arg2:T2\nR2\tSupport Arg1:T3 Arg2:T2", {"T1": ("merged",)}),
        (
            "R1\tSupport Arg1:T3 Arg2:T2\nR2\tUndercut Arg1:T4 Arg2:T3",
            {"T1": (), "A1": ("target",)},
        ),
    ],
)
def test_an_inferred_link_says_so(tmp_path, records, inferred):
    document = imported_brat(tmp_path, "A B C D", CLAIMS + records).document
    assert {id: link.inferred for id, link in document.links.items()} == inferred


def test_outweighing_and_merging_are_marked(tmp_path):
    (tmp_path / "a.txt").write_text("A B C D")
    records = "R1\tAttack Arg1:T3 Arg2:T1\n*\tEquiv T1 T2\n"
    (tmp_path / "a.ann").write_text(CLAIMS + records)
    document = imported(tmp_path / "a.ann", tmp_path / "out")["a"]
    assert document.stances["A1"].inferred == ("outweighed",)
    merged = document.statements["S1"]
    assert (merged.inferred, merged.labels) == (("merged",), {"kind": "MajorClaim"})
    assert merged.note == "Also labelled: Claim"


def test_a_folder_above_the_one_that_was_given_is_no_split(tmp_path):
    (folder := tmp_path / "test" / "corpus").mkdir(parents=True)
    (folder / "a.txt").write_text("A B C D")
    (folder / "a.ann").write_text(CLAIMS)
    assert imported(folder, tmp_path / "one")["a"].labels == {}
    assert imported(folder.parent, tmp_path / "two")["a"].labels == {"split": "test"}
