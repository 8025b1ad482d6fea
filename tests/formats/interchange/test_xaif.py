import json
from itertools import product

import pytest

from argmine.document.model import Connector, Stance
from argmine.errors import ArgmineError
from argmine.formats.foreign_file import ForeignFile
from tests.documents import document_from
from tests.formats.interchange.helpers import (
    aif,
    example,
    fates,
    imported,
    listed,
    results_of,
    words,
    written,
)

ABC = {"a": "I A", "b": "I B", "c": "I C"}


def test_several_premises_are_joint_and_no_lever_is_guessed():
    document = imported(aif({**ABC, "r": "RA Expert Opinion"}, "b>r c>r r>a")).document
    assert document.connectors == {
        "T1": Connector("S1", "S2", "", ("S3",), labels={"kind": "Expert Opinion"})
    }


def test_a_conflict_rebuts_a_statement_and_undercuts_a_step():
    nodes = {**ABC, "z": "CA", "y": "CA", "x": "CA", "r": "RA"}
    document = imported(aif(nodes, "b>r r>a c>x x>a c>y y>r b>z z>y")).document
    assert document.stances == {
        "A1": Stance("rebuts", "S3", "S1"),
        "A2": Stance("undercuts", "S3", "T1"),
        "A3": Stance("undercuts", "S2", "A2"),
    }


def test_equal_inferences_merge_and_keep_their_undercut():
    result = imported(aif({**ABC, "r": "RA", "s": "RA", "x": "CA"}, "b>r r>a b>s s>a c>x x>s"))
    assert list(result.document.connectors) == ["T1"]
    assert result.document.stances["A1"].target == "T1"
    assert result.counts("relation") == {"total": 3, "carried": 2, "merged": 1, "left_out": 0}


def test_each_conclusion_gets_a_connector_but_a_locution_is_none():
    nodes = {**ABC, "l": "L Al: B", "r": "RA", "d": "I D", "x": "CA"}
    document = imported(aif(nodes, "c>r r>a r>b r>l d>x x>r")).document
    assert [connector.conclusion for connector in document.connectors.values()] == ["S1", "S2"]
    assert [stance.target for stance in document.stances.values()] == ["T1", "T2"]


@pytest.mark.parametrize(
    ("type", "edges"),
    [*product(["RA", "CA"], ["a>r", "r>a", "a>r r>a", "gone>r r>a", "r>r", ""]), ("RA", "a>r r>r")],
)
def test_a_broken_relation_is_left_out_with_what_is_aimed_at_it(type, edges):
    result = imported(aif({**ABC, "r": type, "x": "CA"}, f"{edges} c>x x>r"))
    assert result.document.links == {}
    assert [item.id for item in result.items if item.outcome == "left_out" and item.remark] == [
        "r",
        "x",
    ]


def test_a_lost_premise_is_mentioned():
    result = imported(aif({**ABC, "r": "RA"}, "b>r gone>r r>a a>c"))
    assert result.remarks() == [
        "carried r: one of its ends is missing, or is no statement.",
        "left out a→c: an edge of no relation.",
    ]


def test_a_rephrase_and_a_preference_become_notes():
    result = imported(aif({**ABC, "m": "MA", "p": "PA"}, "b>m m>a c>p p>a"))
    notes = [statement.note for statement in result.document.statements.values()]
    assert notes == ["", 'Rephrases "A"', 'Preferred to "A"']
    assert result.counts("relation")["left_out"] == len(result.remarks()) == 2


def test_ids_are_compared_as_text():
    data = aif({1: "I A", 2: "I B", 3: "RA"}, "2>3 3>1")
    assert imported(data).document.connectors == {"T1": Connector("S1", "S2")}


@pytest.mark.parametrize("wrap", [str, lambda markup: {"txt": markup, "url": ""}])
def test_the_text_as_a_browser_leaves_it(wrap):
    markup = (
        '<div><span class="highlighted" id="nodea">Cafe\u0301 &amp;&nbsp;<span id="nodeb">'
        "<a href='x'>tea</a></span></span></div><style>p {}</style>1 < 2\r\n"
        '<span id="nodegone">so</span><br><span id=nodec>C'
    )
    result = imported(aif(ABC, "", text=wrap(markup)))
    document = result.document
    assert document.text == "Café &\xa0tea\n1 < 2\nso\nC"
    found = [words(document, statement) for statement in document.statements.values()]
    assert found == [["Café &\xa0tea"], ["tea"], ["C"]]
    assert fates(result)["nodegone"] == "left_out"


DIALOGUE = {
    "i": "I Al is hungry",
    "l": "L Al: I am hungry",
    "y": "YA Asserting",
    "report": "L Anon: Al: I am hungry",
    "analysing": "YA Analysing",
}


@pytest.mark.parametrize(
    "text", ['Al is hungry? <span id="nodel">I am hungry</span>', "Al is hungry? I am hungry"]
)
def test_in_a_dialogue_the_span_is_that_of_the_locution(text):
    data = aif(DIALOGUE, "l>y y>i report>analysing analysing>l", text=text)
    [statement] = imported(data).document.statements.values()
    assert (statement.text, statement.at) == ("Al is hungry", ((14, 25),))
    assert statement.speaker == "Al"


def test_aifdb_is_anchored_in_the_text_beside_it(tmp_path):
    (tmp_path / "set.txt").write_bytes(b"\xef\xbb\xbfYes.\r\nNo, yes.")
    data = aif({"a": "I Yes", "b": "I yes", "c": "I No.", "d": "I Maybe"}, "")["AIF"]
    [result] = results_of(ForeignFile(tmp_path / "set.json", json.dumps(data).encode()))
    spans = [statement.at for statement in result.document.statements.values()]
    assert spans == [((0, 3),), ((9, 12),), ((5, 7),), ()]
    assert [item.id for item in result.items if item.remark] == ["a", "b", "d"]
    assert not result.document.statements["S4"].reconstructed


def test_highlights_find_their_nodes_after_those_were_numbered_anew():
    document = imported(aif(ABC, "", text='B or <span id="node1">B</span>')).document
    assert document.statements["S2"].at == ((5, 6),)


def beside(folder, text, nodes, edges=""):
    (folder / "set.txt").write_text(text)
    data = json.dumps(aif(nodes, edges)["AIF"]).encode()
    [result] = results_of(ForeignFile(folder / "set.json", data))
    return result


@pytest.mark.parametrize(
    "ids", [(71, 74), (1, 2), (74, 71)], ids=["same", "renumbered", "misleading"]
)
def test_ovas_markup_in_the_text_beside_gives_the_spans(tmp_path, ids):
    markup = (
        'Is it late?<br>Al: <span id="node{}">it is late</span> &amp; <b>so</b> '
        '<span id="node{}">we must, er, go now</span>. Take a coat.'
    )
    nodes = {"71": "L Al : it is late", "72": "YA Asserting", "73": "I the hour is late"}
    nodes |= {"74": "I we must go now", "75": "I take a coat"}
    result = beside(tmp_path, markup.format(*ids), nodes, "71>72 72>73")
    document = result.document
    assert document.text == "Is it late?\nAl: it is late & so we must, er, go now. Take a coat."
    found = [words(document, statement) for statement in document.statements.values()]
    assert found == [["it is late"], ["we must, er, go now"], ["Take a coat"]]
    assert list(listed(result)) == ["72", "<b>"]


@pytest.mark.parametrize(
    ("wording", "found"),
    [
        ("It isnt worth 1000 pounds.", ["It isn’t worth 1,000 pounds."]),
        ("Well... it is - old", ["Well ... it is old"]),
        ("Well ... it is old", ["Well ... it is old"]),
        ("It isn’t ... pounds", ["It isn’t", "pounds"]),
        ("isnt worth 100", []),
    ],
)
def test_a_wording_is_found_whatever_its_punctuation(tmp_path, wording, found):
    text = "It isn’t worth 1,000 pounds. Well ... it is old."
    document = beside(tmp_path, text, {"a": f"I {wording}"}).document
    assert words(document, document.statements["S1"]) == found


@pytest.mark.parametrize(
    ("edges", "premise", "conclusion"),
    [
        ("l>r r>a", "Al is hungry", "A"),
        ("a>r r>l", "A", "Al is hungry"),
        ("l>r r>i", "Al: I am hungry", "Al is hungry"),
        ("a>r r>report", "A", "Anon: Al: I am hungry"),
    ],
)
def test_a_link_may_start_or_end_at_a_locution(edges, premise, conclusion):
    result = imported(aif({**DIALOGUE, "a": "I A", "r": "RA"}, f"l>y y>i {edges}"))
    texts = {id: statement.text for id, statement in result.document.statements.items()}
    [connector] = result.document.connectors.values()
    assert (texts[connector.premise], texts[connector.conclusion]) == (premise, conclusion)
    assert "locution" in listed(result)["r"]


def test_the_speaker_is_who_asserts_it_and_not_who_agrees_or_disagrees():
    nodes = {"k": "L Bo: Yes", "x": "YA Agreeing", "n": "L Cy: No", "z": "YA Disagreeing"}
    result = imported(aif(nodes | DIALOGUE, "k>x x>i n>z z>i l>y y>i"))
    [statement] = result.document.statements.values()
    assert (statement.speaker, statement.note) == ("Al", "Also said by Bo")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"AIF": []}', "no 'nodes'"),
        ('{"AIF": {"nodes": [{"nodeID": 1}]}}', "no. 1 of 'nodes' needs nodeID and type"),
        ('{"AIF":\n {"nodes": [,]}}', "doc:2:13: this is not valid JSON"),
        (
            '{"nodes": [{"nodeID": 1, "type": "I"}, {"nodeID": "1", "type": "RA"}], "edges": []}',
            "twice",
        ),
    ],
)
def test_a_broken_file_gets_its_cause(content, message):
    with pytest.raises(ArgmineError, match=message):
        imported(content)


@pytest.fixture
def ours():
    return json.loads(written("xaif", example()).files[".json"])


def test_ova_gets_the_nodes_and_edges_that_it_reads(ours):
    def ends(section):
        return [(edge["fromID"], edge["toID"]) for edge in ours[section]["edges"]]

    assert ends("OVA") == ends("AIF")
    assert [node["nodeID"] for node in ours["OVA"]["nodes"]] == list("1234567")
    assert len({(node["x"], node["y"]) for node in ours["OVA"]["nodes"]}) == 7


def test_moving_nodes_about_is_no_edit(ours):
    ours["OVA"]["nodes"][0]["x"] = 999
    ours["AIF"]["nodes"].reverse()
    ours["AIF"]["edges"].reverse()
    result = imported(ours)
    assert (result.document.entries, result.notices) == (example().entries, ())


def test_sorting_the_keys_changes_no_main_reading():
    document = document_from("readings: {z: {}, a: {drop: [S1]}}\nstatements: {S1: {text: A}}")
    data = json.loads(written("xaif", document).files[".json"])
    assert imported(json.dumps(data, sort_keys=True)).document.reading_names == ("z", "a")


def test_decomposed_accents_are_composed():
    assert imported(aif({"a": "I Cafe\u0301"}, "")).document.statements["S1"].text == "Café"


def test_an_edit_in_ova_wins_and_the_rest_is_kept(ours):
    ours["AIF"]["nodes"][0]["text"] = "All men die."
    ours["AIF"]["nodes"][5]["text"] = "Example"
    ours["AIF"]["nodes"].append({"nodeID": "8_1", "type": "I", "text": "New."})
    ours["AIF"]["edges"].insert(0, {"fromID": "8_1", "toID": "6"})
    ours["text"] = "Well. " + ours["text"]
    result = imported(ours)
    document = result.document
    assert "edited after" in result.notices[0]
    men = document.statements["men"]
    assert (men.text, men.strength, words(document, men)) == (
        "All men die.",
        "strong",
        ["Men", "die"],
    )
    assert document.connectors == {"T7": Connector("dies", "men", "man", ("S1",), note="Example")}
    assert document.stances == example().stances
    assert document.readings == example().readings
    assert [words(document, candidate) for candidate in document.candidates] == [
        ["so"],
        ["they say"],
    ]


def test_what_was_deleted_in_ova_stays_deleted(ours):
    ours["AIF"]["nodes"] = [node for node in ours["AIF"]["nodes"] if node["type"] == "I"]
    ours["AIF"]["edges"] = []
    result = imported(ours)
    assert result.document.links == {}
    assert result.notices[1].endswith("1 open or unattached candidate, 1 broken reading.")


def test_without_our_key_the_lever_is_a_joint_premise(ours):
    del ours["argmine"]
    ours["text"] = ours["text"].partition("<!--")[0]
    document = imported(ours).document
    assert document.connectors["T1"].roles == (("premise", "S1"), ("joint", "S2"))
    assert words(document, document.statements["S1"]) == ["Men", "die"]


def test_a_broken_key_is_mentioned_and_the_nodes_are_read(ours):
    ours["argmine"]["file"]["format"] = 2
    result = imported(ours)
    assert "upgrade argmine" in result.notices[0]
    assert len(result.document.statements) == 5


def test_another_reading_shows_its_own_nodes_and_brings_back_all():
    content = written("xaif", example(), "plain").files[".json"]
    assert [node["type"] for node in json.loads(content)["AIF"]["nodes"]] == [*"IIII", "RA"]
    assert imported(content).document.entries == example().entries


def test_unfinished_and_broken_parts_are_listed_as_lost():
    annotation = """
        statements: {S1: {text: A, span: A}}
        candidates: [{cue: so}]
        readings: {main: {}, bad: {drop: [S9]}}
    """
    output = written("xaif", document_from(annotation, "A so B"))
    assert output.losses == ("1 open or unattached candidate", "1 broken reading")
    assert imported(output.files[".json"]).document.reading_names == ("main",)


def test_a_reading_that_mends_the_main_graph_takes_its_place():
    annotation = """
        statements: {S1: {text: A}}
        connectors: {T1: {conclusion: S1, premise: S1}}
        readings: {main: {}, mended: {drop: [T1]}}
    """
    output = written("xaif", document_from(annotation), "mended")
    assert output.losses == ("1 other reading",)
    assert list(imported(output.files[".json"]).document.entries) == ["S1"]
