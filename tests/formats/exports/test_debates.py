"""A debate in each format, read back by the tool that the format is for."""

import json
from pathlib import Path

import arguebuf
import pytest
import spacy
from bioc import brat
from hypothesis import given, settings
from spacy.tokens import DocBin

import argmine
from tests.debates.debates import debates, written
from tests.formats.exports.propstore_rules import grounded, load, query
from tests.formats.exports.samples import read_csv
from tests.formats.exports.test_propstore import claims_in
from tests.formats.interchange.test_independent_readers import loaded_cas

TEXTS = {"a": "Build it, for demand is high.", "b": "😀 Many ride. Yet use buses.\fIt is dear."}
FILES = {
    "a": {
        "source": "a.txt",
        "title": 'The "tram": {a} #1',
        "author": "Al Ng",
        "date": "2 May 2021",
        "main_claims": ["S1"],
        "statements": {
            "S1": {"text": "Build the tram.", "span": "Build it"},
            "S2": {"text": "Demand is high.", "span": "demand is high", "origin": "survey"},
        },
        "candidates": [{"cue": "for", "disposition": "connector", "connector": "T1"}],
        "connectors": {"T1": {"conclusion": "S1", "premise": "S2"}},
    },
    "b": {
        "source": "b.txt",
        "statements": {
            "S1": {"text": "Use buses.", "span": "use buses"},
            "S2": {"text": "Many ride.", "span": "Many ride"},
            "S3": {"text": "It is dear.", "span": "It is dear", "speaker": "critics"},
        },
    },
    "talk": {
        "documents": {"pro": {"file": "a.yaml"}, "con": {"file": "b.yaml"}},
        "statements": {
            "C1": {"text": "There is demand.", "instances": ["pro:S2", "con:S2"]},
            # Once the colon is gone, it is the namesake of a document's statement.
            "pro_S1": {"text": "The count was wrong.", "speaker": "analyst"},
        },
        "stances": {
            "A1": {"type": "undermines", "source": "pro_S1", "target": "con:S2"},
            "A2": {"type": "undercuts", "source": "con:S3", "target": "pro:T1"},
        },
        "issues": {"I1": {"text": "Tram or bus?", "positions": ["pro:S1", "con:S1"]}},
    },
}
STATEMENTS = {"pro:S1", "pro:S2", "con:S1", "con:S2", "con:S3", "C1", "pro_S1"}
ROWS = {
    *[("pro:S2", "pro:S1", "supports"), ("con:S2", "pro:S1", "supports")],
    *[("talk:pro_S1", "pro:S2", "undermines"), ("talk:pro_S1", "con:S2", "undermines")],
    *[("pro:S1", "con:S1", "rebuts"), ("con:S1", "pro:S1", "rebuts")],
    ("con:S3", "pro:S1", "undercuts"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name, text in TEXTS.items():
        Path(f"in/{name}.txt").write_text(text, "utf-8")
    for name, data in FILES.items():
        add(name, data)


def add(name, data):
    Path(f"in/{name}.yaml").write_text(json.dumps(data))


def export(to, what="in/talk.yaml", **options):
    done = argmine.export(what, to, "out/", **options)
    assert done.errors == ()
    return done


def rows_in(store):
    """They are the same in the YAML and in the sidecar."""
    rows = query(store, "SELECT claim_id, target_claim_id, stance_type FROM claim_stance")
    assert sorted(rows) == sorted(
        (id, stance["target"], stance["type"])
        for id, claim in claims_in(store).items()
        for stance in claim.get("stances", ())
    )
    assert query(store, "PRAGMA foreign_key_check") == []
    return sorted(rows)


@pytest.mark.parametrize("what", ["in/talk.yaml", "in", ["in/a.yaml", "in/talk.yaml"]])
def test_one_store_has_each_paper_once_and_the_rows_between_them(what):
    export("propstore", what, framework="claims")
    claims = claims_in(store := Path("out"))
    assert rows_in(store) == sorted(ROWS)
    assert claims.keys() == STATEMENTS - {"C1", "pro_S1"} | {"talk:pro_S1"}
    assert claims["con:S3"]["provenance"] == {
        "paper": "con",
        "page": 2,
        "quote_fragment": "It is dear",
    }
    assert "speaker: critics" in claims["con:S3"]["notes"]
    assert "origin: survey; instance of C1: There is demand." in claims["pro:S2"]["notes"]
    assert "Tram or bus?" in claims["con:S1"]["stances"][0]["note"]
    assert load(store / "papers/pro/metadata.json") == {
        "title": FILES["a"]["title"],
        "authors": ["Al Ng"],
        "date": "2 May 2021",
        "year": "2021",
    }


def test_debates_with_a_document_in_common_share_its_paper():
    add("c", {"statements": {"S1": {"text": "Walk."}}})
    add("pro", {"statements": {"S1": {"text": "Of no debate."}}})
    documents = {"x": {"file": "a.yaml"}, "c": {"file": "c.yaml"}}
    stances = {"A1": {"type": "rebuts", "source": "x:S1", "target": "c:S1"}}
    add("walk", {"documents": documents, "stances": stances})
    export("propstore", "in", framework="claims")
    assert rows_in(Path("out")) == sorted([*ROWS, ("pro:S1", "c:S1", "rebuts")])
    assert claims_in(Path("out"))["pro-2:S1"]["statement"] == "Of no debate."
    [error] = argmine.export("in", "propstore", "other", framework="structured").errors
    assert "a store of its own" in error


@pytest.mark.parametrize(("target", "refused"), [("x:S1", True), ("c:S2", False)])
def test_debates_share_a_store_only_if_both_keep_their_verdicts(target, refused):
    add("c", {"statements": {"S1": {"text": "Walk."}, "S2": {"text": "Run."}}})
    add("talk", {"documents": FILES["talk"]["documents"]})
    documents = {"x": {"file": "a.yaml"}, "c": {"file": "c.yaml"}}
    stances = {"A1": {"type": "rebuts", "source": "c:S1", "target": target}}
    add("walk", {"documents": documents, "stances": stances})
    errors = argmine.export("in", "propstore", "out").errors
    assert ["the verdict on pro:S1" in each for each in errors] == [True] * refused
    assert "pro:S1" in grounded(Path("out"))


def test_the_documents_of_a_broken_debate_go_out_alone():
    add("talk", FILES["talk"] | {"main_claims": ["pro:S9"]})
    assert len(argmine.export("in", "propstore", "out").errors) == 1
    assert rows_in(Path("out")) == [("a:S2", "a:S1", "supports")]


def test_a_batch_is_one_source_whose_claims_name_their_papers():
    export("propstore-batch", "in", framework="claims")
    [out] = Path("out").iterdir()
    papers = {
        each["id"]: each["provenance"]["paper"] for each in load(out / "claims.yaml")["claims"]
    }
    assert papers == {
        "pro_S1_2": "pro",
        "pro_S2": "pro",
        "pro_S1": "talk",
        "con_S1": "con",
        "con_S2": "con",
        "con_S3": "con",
    }
    stances = load(out / "stances.yaml")["stances"]
    ids = {"pro:S1": "pro_S1_2", "talk:pro_S1": "pro_S1"}
    assert {(each["source_claim"], each["target"], each["type"]) for each in stances} == {
        tuple(ids.get(part, part.replace(":", "_")) for part in row) for row in ROWS
    }
    [step] = load(out / "justifications.yaml")["justifications"]
    assert {each.get("target_justification_id") for each in stances} == {None, step["id"]}
    assert load(out / "metadata.json")["papers"]["pro"]["authors"] == ["Al Ng"]


def test_a_table_has_each_entry_with_the_heading_of_its_document():
    rows = {row["id"]: row for row in read_csv(export("csv").written[0])}
    assert {id for id, row in rows.items() if row["kind"] == "statement"} == STATEMENTS
    assert (rows["pro:T1"]["author"], rows["pro:T1"]["cue"]) == ("Al Ng", "for")
    assert (rows["C1"]["instances"], rows["I1"]["positions"]) == ("pro:S2 con:S2", "pro:S1 con:S1")
    assert (rows["I1-2-1"]["source"], rows["I1-2-1"]["issue"]) == ("con:S1", "I1")


def test_graphviz_draws_a_frame_for_each_document(graphviz):
    graph = graphviz(export("dot").written[0])
    pro, con, *nodes = objects = graph["objects"]
    assert pro["label"] == 'pro: The "tram": {a} #1, Al Ng, 2 May 2021'
    assert [objects[index]["name"] for index in con["nodes"]] == ["con:S1", "con:S2", "con:S3"]
    assert {each["name"] for each in nodes} == STATEMENTS | {"pro:T1", "A1", "A2", "I1 issue"}
    arrows = {(objects[e["tail"]]["name"], objects[e["head"]]["name"]) for e in graph["edges"]}
    assert arrows >= {("con:S2", "C1"), ("con:S1", "I1 issue"), ("A2", "pro:T1")}


def test_mermaid_and_argdown_read_it(node):
    add("talk", FILES["talk"] | {"title": 'A "talk": %%{a}%% <b> \\'})
    [drawn] = node("read_mermaid.cjs", export("mermaid").written[0])
    assert (len(drawn["nodes"]), drawn["labels"].count("same claim")) == (11, 2)
    assert "con:S3(speaker:critics)Itisdear." in "".join(drawn["nodes"]).replace(" ", "")
    assert drawn["title"] == ['A "talk": %%{a}%% \uff1cb> \\']
    [read] = node("read_argdown.cjs", export("argdown").written[0])
    assert read["errors"] == []
    assert read["statements"].keys() == STATEMENTS - {"pro:S2", "con:S2"}
    wordings = [each.get("text", "").strip() for each in read["statements"]["C1"]["members"]]
    assert wordings[:3] == ["There is demand.", "Demand is high.", "Many ride."]
    assert read["frontMatter"]["documents"]["pro"]["title"] == FILES["a"]["title"]


def test_span_tools_get_the_texts_one_after_another():
    words = {"pro:S2": "demand is high", "con:S2": "Many ride", "con:S3": "It is dear"}
    [doc] = DocBin().from_disk(export("spacy").written[0]).get_docs(spacy.blank("en").vocab)
    assert {span.id_: span.text for span in doc.spans["statements"]}.items() >= words.items()
    assert doc.user_data["argmine"]["documents"]["pro"]["author"] == "Al Ng"

    xmi, types = (path.read_text("utf-8") for path in export("inception").written)
    [same] = loaded_cas({".xmi": xmi, "TypeSystem.xml": types}).select("webanno.custom.Same")
    instances = [link.target for link in same.instance.elements]
    assert [(each.get_covered_text(), each.speaker) for each in instances] == [
        ("demand is high", "Al Ng"),
        ("Many ride", "con"),
    ]

    records, text, _ = (path.read_text("utf-8") for path in export("brat").written)
    read = brat.loads(text, records)
    assert all(each.text == text[slice(*each.total_span)] for each in read.entities)
    ids = [note.text for note in read.notes if note.type == "Identifier"]
    assert len(set(ids)) == len(ids) == 12


def test_in_aif_a_claim_is_one_node_that_both_documents_assert():
    data = json.loads((path := export("xaif").written[0]).read_bytes())
    assert len(arguebuf.load.xaif(data).atom_nodes) == 5
    said = [node["text"] for node in data["AIF"]["nodes"] if node["type"] == "L"]
    assert {"Al Ng: Demand is high.", "con: Many ride."} <= set(said)
    back = argmine.import_(path)
    assert back.notices == ()
    statements = back.documents[0].statements
    spans = [statements[id].span for id in statements["C1"].instances]
    assert spans == ["demand is high", "Many ride"]
    assert data["text"].count('"highlighted">Many ride<') == 1
    assert list(back.documents[0].issues) == ["I1"]
    assert [each for each in argmine.validate(back.documents[0]) if each.severity != "notice"] == []


def test_what_is_lost_of_the_documents_is_reported():
    [lost] = export("apx").losses
    for part in ("2 source texts", "5 spans", "1 candidate", "1 list of instances"):
        assert part in lost
    assert "1 question of an issue" in lost
    assert "the documents' 'title', 'author', 'date'" in lost


@settings(max_examples=8)
@given(debate=debates())
def test_the_structured_framework_has_the_verdicts(tmp_path_factory, debate):
    path = written(folder := tmp_path_factory.mktemp("debate"), debate)
    if any(each.severity == "error" for each in argmine.validate(path)):
        return
    status = argmine.extensions(path).status
    accepted = {id if ":" in id else f"debate:{id}" for id in status if status[id] == "accepted"}

    argmine.export(path, "propstore", folder / "store", framework="structured")
    claims = claims_in(folder / "store")
    notes = (claims[id]["notes"] for id in grounded(folder / "store"))
    concluded = {each.split("argument for ")[1] for each in notes if "argument for " in each}
    there = {each.replace(";", ",").partition(",")[0] for each in concluded}
    instances = {id for each in debate.statements.values() for id in each.instances}
    assert {id if ":" in id else f"debate:{id}" for id in there} == accepted - instances


def test_the_federalist_debate_has_its_rows_between_papers(shared):
    export("propstore", shared / "cases" / "federalist", framework="claims")
    rows = rows_in(Path("out"))
    assert {path.stem for path in Path("out/claims").iterdir()} == {"hamilton", "brutus"}
    assert {
        ("brutus:S109", "hamilton:S153", "undermines"),
        ("brutus:S125", "hamilton:S80", "rebuts"),
        ("hamilton:S80", "brutus:S125", "rebuts"),
    } <= set(rows)
    reasons = [{a for a, b, _ in rows if b == id} for id in ("hamilton:S145", "brutus:S46")]
    assert reasons[0] == reasons[1] != set()
