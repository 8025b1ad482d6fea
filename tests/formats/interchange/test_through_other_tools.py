"""What comes back after another tool has opened and saved an export."""

import json
from pathlib import Path

import pytest

import argmine
from argmine.storage.critique_files import open_types
from tests.formats.interchange.test_independent_readers import loaded_cas

TEXT = "Build it. \x1b\u200eBuses would do. Demand is high.\n"
TRAM = {
    "source": "tram.txt",
    "title": "Trams:\nyes?",
    "author": "Al Ng",
    "date": "2021",
    "main_claims": ["S1"],
    "statements": {
        "S1": {"text": "Build it.", "span": "Build it. ", "at": [[0, 10]], "strength": "strong"},
        "S2": {"text": "Buses would do.", "span": "Buses would do", "speaker": "critics: the left"},
        "S3": {"text": "Demand is high.", "span": "Demand is high", "origin": "the 2020 survey"},
        "S4": {"text": "It is dear.", "strength": "weak"},
        "S5": {"text": "Walk."},
        "S6": {"text": "Cycle."},
    },
    "connectors": {"T1": {"conclusion": "S1", "premise": "S3"}},
    "stances": {
        "A1": {"type": "rebuts", "source": "S2", "target": "S1", "outweighed": True},
        "A2": {"type": "rebuts", "source": "S4", "target": "S1"},
    },
    "issues": {"I1": {"text": "How else?", "positions": ["S5", "S6"]}},
}


@pytest.fixture(autouse=True)
def tram(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tram.txt").write_text(TEXT, "utf-8")
    (path := Path("tram.yaml")).write_text(json.dumps(TRAM))
    document = argmine.load(path)
    open_types(path).chosen(document, "main", "T1", "alpha PF Pra").save(document)


def exported(to):
    done = argmine.export("tram.yaml", to, "out/")
    assert done.errors == ()
    return done


def saved_by_ova(dialogue=False):
    """OVA3 writes three keys. Outside its dialogue mode, it loads no locutions."""
    data = json.loads(exported("xaif").written[0].read_bytes())
    graph = data["AIF"]
    if not dialogue:
        graph["nodes"] = [node for node in graph["nodes"] if node["type"] not in ("L", "YA")]
        ids = {node["nodeID"] for node in graph["nodes"]}
        graph["edges"] = [e for e in graph["edges"] if ids >= {e["fromID"], e["toID"]}]
        graph["locutions"] = []
    return {key: data[key] for key in ("AIF", "text", "OVA")}


def read(data):
    Path("saved.json").write_text(json.dumps(data))
    done = argmine.import_("saved.json", "back")
    assert done.errors == ()
    return done.documents[0], " ".join(done.notices)


def codes(name):
    path = Path("back/annotations", f"{name}.yaml")
    types = open_types(path).in_reading(argmine.load(path), "main")
    return {id: (each.type, each.stale) for id, each in types.items()}


@pytest.mark.parametrize("dialogue", [False, True])
def test_opening_and_saving_in_ova_changes_no_verdict(dialogue):
    document, notices = read(saved_by_ova(dialogue))
    assert argmine.extensions(document).status == argmine.extensions("tram.yaml").status
    assert document.main_claims == ("S1",)
    assert notices.endswith("Keep the annotation file that has those.")
    assert codes("saved") == {"T1": ("α PF Pra", False)}


def test_an_edit_in_ova_is_merged_and_its_effect_is_told():
    data = saved_by_ova()
    data["AIF"]["nodes"].append({"nodeID": "20_1", "type": "CA", "text": "Default Conflict"})
    data["AIF"]["edges"] += [{"fromID": "2", "toID": "20_1"}, {"fromID": "20_1", "toID": "3"}]
    document, notices = read(data)
    assert "S1 from accepted to unsupported, S3 from accepted to defeated." in notices
    assert (list(document.stances), list(document.issues)) == (["A1", "A2", "A3"], ["I1"])
    assert document.statements["S2"].speaker == "critics: the left"
    assert codes("saved") == {"T1": ("α PF Pra", False)}


def test_the_nodes_alone_keep_marks_speakers_and_types_and_both_ends_name_what_changes():
    data = saved_by_ova(dialogue=True)
    data["text"] = data["text"].partition("<!--")[0]
    document, notices = read(data)
    assert "change: S1 from accepted to defeated" in exported("xaif").notices[0]
    assert "Now S1 is defeated" in notices
    assert [each.outweighed for each in document.stances.values()] == [True, False, False, False]
    assert document.statements["S2"].speaker == "critics: the left"
    assert codes("saved") == {"T1": ("α PF Pra", False)}


@pytest.mark.parametrize("copy", ["<!--argmine 00-->", "<!--argmine x", "<!--argmine 78-->" * 2])
def test_a_damaged_copy_is_mentioned_and_the_nodes_are_read(copy):
    data = saved_by_ova()
    data["text"] = data["text"].partition("<!--")[0] + copy
    document, notices = read(data)
    assert (len(document.statements), "is damaged" in notices) == (6, True)


@pytest.mark.parametrize("to", ["brat", "inception"])
def test_voices_types_and_the_heading_come_back_from_span_tools(to):
    exported(to)
    done = argmine.import_("out", "back")
    [document] = done.documents
    assert done.notices == ()
    assert (document.title, document.author, document.date) == ("Trams:\nyes?", "Al Ng", "2021")
    assert document.statements["S2"].speaker == "critics: the left"
    assert document.statements["S3"].origin == "the 2020 survey"
    assert document.stances["I1-1-2"].note == "Issue I1: How else?"
    assert codes("tram") == {"T1": ("α PF Pra", False)}


@pytest.mark.parametrize("to", ["csv", "argdown", "propstore", "spacy"])
def test_formats_that_are_not_read_have_them_too(to):
    done = exported(to)
    content = b"".join(path.read_bytes() for path in done.written)
    if to == "spacy":
        content = repr(argmine.to_spacy("tram.yaml").user_data).encode()
    for value in ("Al Ng", "2021", "critics: the left", "the 2020 survey", "α PF Pra", "How else?"):
        assert value.encode() in content
    assert not any(word in "".join(done.losses) for word in ("speaker", "title", "type", "issue"))


def test_a_format_without_types_reports_them():
    assert "1 argument type" in exported("tgf").losses[0]


def test_no_span_has_white_space_at_an_edge_for_inception():
    buses = {"text": "Buses.", "span": TEXT[10:26], "at": [[10, 26]]}
    Path("tram.yaml").write_text(
        json.dumps(TRAM | {"statements": TRAM["statements"] | {"S2": buses}})
    )
    xmi, types = (path.read_text("utf-8") for path in exported("inception").written)
    statements = loaded_cas({".xmi": xmi, "TypeSystem.xml": types}).select(
        "webanno.custom.Statement"
    )
    words = {each.identifier: each.get_covered_text() for each in statements}
    assert (words["S1"], words["S2"]) == ("Build it.", "Buses would do")
