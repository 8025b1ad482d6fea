import json
from dataclasses import replace

import pytest
from nltk.chunk import conlltags2tree

import argmine
from argmine import Connector, Document, Stance, Statement

TEXT = "Build 🚋 trams,\u2028now. Buses, alas, are full.\n\n#No: it's costly."


def at(*parts):
    return [(TEXT.index(part), TEXT.index(part) + len(part)) for part in parts]


DOCUMENT = Document(
    text=TEXT,
    labels={"genre": "open letter"},
    main_claims=["S1"],
    statements={
        "S1": Statement("Build 🚋 trams", at=at("Build 🚋 trams"), labels={"kind": "policy"}),
        "S2": Statement("Buses are full.", at=at("Buses", "are full")),
        "S3": Statement("It is dear.", at=at("it's cost"), labels={"kind": "hard fact"}),
        "S4": Statement("Full buses\ncall for trams.", reconstructed=True),
        "S5": Statement("Trams.", at=at("trams,")),
    },
    connectors={"T1": Connector("S1", "S2", "S4", labels={"scheme": "need"})},
    stances={"A1": Stance("undercuts", "S3", "T1", ["S5"], outweighed=True)},
)


def test_a_line_of_json_has_the_spans_labels_and_links(tmp_path):
    done = argmine.export([DOCUMENT, argmine.example()], "jsonl", out := tmp_path / "all.jsonl")
    first, second = map(json.loads, out.read_text("utf-8").splitlines())
    assert (done.errors, first["text"], first["labels"]) == ((), TEXT, {"genre": "open letter"})
    assert first.keys() == second.keys()
    one, two, _, unsaid, _ = first["statements"]
    assert (TEXT[one["start"] : one["end"]], one["main_claim"]) == ("Build 🚋 trams", True)
    assert [TEXT[a:b] for a, b in two["fragments"]] == ["Buses", "are full"]
    assert (unsaid["start"], unsaid["fragments"], unsaid["reconstructed"]) == (None, [], True)
    keys = "id", "type", "source", "target", "lever", "joint_with", "labels", "outweighed"
    assert [[link[key] for key in keys] for link in first["links"]] == [
        ["T1", "supports", "S2", "S1", "S4", [], {"scheme": "need"}, False],
        ["A1", "undercuts", "S3", "T1", "", ["S5"], {}, True],
    ]


def test_conll_has_exact_spans_and_each_link_once(tmp_path):
    done = argmine.export(DOCUMENT, "conll", out := tmp_path / "all.conll")
    lines = out.read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if line[:1].isdigit()]
    assert all(TEXT[int(row[2]) : int(row[3])] == row[1] for row in rows)
    assert "".join(row[1] for row in rows) == "".join(TEXT.split())
    tree = conlltags2tree([(row[1], row[5], row[4]) for row in rows], strict=True)
    chunks = [(c.label(), c[0][1], [word for word, _ in c]) for c in [*tree.subtrees()][1:]]
    assert chunks == [
        ("policy", "S1", ["Build", "🚋", "trams"]),
        ("statement", "S2", ["Buses"]),
        ("statement", "S2", ["are", "full"]),
        ("hard_fact", "S3", ["it", "'", "s", "cost"]),
    ]
    assert [row[6] for row in rows if row[6] != "_"] == ["T1:supports:S1", "A1:undercuts:T1"]
    assert lines[2:5] == [
        "# labels = genre=open_letter",
        "# untagged = S4\tT1:supports:S1\t_\tFull buses call for trams.",
        "# untagged = S5\tA1:undercuts:T1\t_\tTrams.",
    ]
    assert lines[lines.index("") + 1].startswith("1\t#\t")
    assert "1 span that overlaps another" in done.losses[0]


@pytest.mark.parametrize(("to", "errors"), [("jsonl", 0), ("conll", 1)])
def test_only_conll_needs_the_text(tmp_path, to, errors):
    done = argmine.export(replace(DOCUMENT, text=None), to, f"{tmp_path}/")
    assert len(done.errors) == errors
