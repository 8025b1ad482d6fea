"""OVA2, arguebuf, CDCP, doccano, Prodigy and Label Studio."""

import json

import pytest

import argmine
from argmine.errors import ArgmineError
from tests.formats.interchange import samples
from tests.formats.interchange.helpers import aif, as_bytes, imported, listed, words, xmi
from tests.formats.interchange.samples import CLAIM, REASON, TEXT, arrow, label_studio, region


def spans(document):
    return [words(document, statement) for statement in document.statements.values()]


def ends(document):
    return [(*link.inputs, link.target) for link in document.links.values()]


def lines(*records):
    return "".join(f"{json.dumps(record)}\r\n" for record in records)


@pytest.fixture
def bring(tmp_path):
    def bring(content, name="doc.json"):
        (tmp_path / name).write_bytes(as_bytes(content))
        return argmine.import_(tmp_path / name, tmp_path / "out")

    return bring


@pytest.mark.parametrize("format", samples.WITH_OWN_TEXT)
def test_each_tool_is_recognised_and_gives_the_same_argument(bring, format):
    result = bring(samples.WITH_OWN_TEXT[format])
    [document] = result.documents
    assert result.files[0].record()["documents"][0]["format"] == format
    assert (document.text, document.title) == (TEXT, "Trams")
    assert (spans(document), ends(document)) == ([[CLAIM], [REASON]], [("S2", "S1")])


@pytest.mark.parametrize(
    ("content", "unread"), [(samples.OVA2, "3.descriptors"), (samples.ARGUEBUF, "b.userdata")]
)
def test_a_graph_keeps_its_main_claim_speaker_scheme_and_date(content, unread):
    result = imported(content)
    document = result.document
    assert (document.main_claims, document.date) == (("S1",), "2021-02-03")
    assert document.statements["S2"].speaker == "Al"
    assert document.connectors["T1"].labels == {"kind": "Sign"}
    assert list(listed(result)) == [unread]


@pytest.mark.parametrize(
    "content",
    [*samples.WITH_OWN_TEXT.values(), aif({"1": "I Go"}, "", text=TEXT), xmi(TEXT, "")],
    ids=[*samples.WITH_OWN_TEXT, "xaif", "inception"],
)
def test_a_text_past_the_limit_is_refused_before_anything_is_saved(monkeypatch, content):
    monkeypatch.setattr("argmine.formats.assembly.SOURCE_LIMIT", len(TEXT) - 1)
    with pytest.raises(ArgmineError, match="its text is over the limit"):
        imported(content)


def test_arguebufs_texts_are_joined_and_a_wrong_offset_is_not_believed():
    reference = {"resource": "second", "offset": 1, "text": "Yes"}
    resources = {"first": {"text": "Yes."}, "second": {"text": "Oh. Yes."}}
    nodes = {"a": {"atom": {"text": "It is", "reference": reference}}}
    document = imported({"nodes": nodes, "resources": resources}).document
    assert (document.text, document.statements["S1"].at) == ("Yes.\n\nOh. Yes.", ((10, 13),))


def test_a_range_of_cdcp_is_one_joint_reason(bring, tmp_path):
    (tmp_path / "doc.txt").write_text("Go. It is late. It rains.")
    offsets = [[0, 3], [3, 15], [15, 25]]
    data = {**samples.CDCP, "prop_offsets": offsets, "reasons": [[[1, 2], 0], [[2, 2], 9]]}
    result = bring(data, "doc.ann.json")
    [document] = result.documents
    assert ends(document) == [("S2", "S3", "S1")]
    assert document.statements["S2"].note == "http://example.org/buses"
    assert document.statements["S2"].labels == {"kind": "fact"}
    assert "left out reason 2" in result.notices[0]
    from_a_table = bring({**data, "reasons": [[[1.0, "2"], 0.0]]}, "doc.ann.json")
    assert ends(from_a_table.documents[0]) == [("S2", "S3", "S1")]
    assert "no. 1 of 'reasons'" in bring({**data, "reasons": [[1, 0]]}, "doc.ann.json").errors[0]


@pytest.mark.parametrize(
    "record",
    [
        {"text": TEXT, "label": [[3, 17, "Claim"]]},
        {"data": TEXT, "label": [[2, 16, "Claim"]]},
        {"text": "a\r\nb\r\nc Build the tram.", "labels": [[6, 20, "Claim"]]},
        {"text": "Cafe\u0301 Build the tram.", "label": [[5, 19, "Claim"]]},
        {"text": TEXT, "spans": [{"start": 3, "end": 17, "label": "Claim"}]},
    ],
    ids=["utf-16", "code points", "line ends as one", "accents composed", "prodigy"],
)
def test_offsets_without_quotes_are_counted_so_as_to_cut_no_word(record):
    assert spans(imported(record).document) == [[CLAIM]]


def test_doubtful_spans_and_unknown_fields_are_listed():
    labels = [[0, 2, "Claim"], [0, 99, "Claim"], ["x", 1, "Claim"], "Politics"]
    result = imported({"text": "Build it", "label": labels, "Comments": ["Hm"]})
    assert list(listed(result)) == ["span 1", "span 2", "span 3", "label 4", "Comments"]


def test_one_bad_record_stops_no_other_and_an_unlabelled_text_is_kept(bring):
    other = {"id": 9, "text": "Al", "label": [[0, 2, "Person"]]}
    result = bring(lines({"id": 8}, other, samples.DOCCANO), "all.jsonl")
    assert [len(document.statements) for document in result.documents] == [0, 2]
    assert "record 1 has no text" in result.errors[0]
    assert (
        "all.jsonl:2:8: this is not valid JSON"
        in bring(lines(other) + '{"id": }', "all.jsonl").errors[0]
    )


def test_prodigy_sorts_by_annotator_and_passes_over_what_was_not_accepted(bring, tmp_path):
    old = {**samples.PRODIGY, "relations": [{"head": 8, "child": 3, "label": "SUPPORT"}]}
    records = [{**old, "_session_id": name} for name in ("ann", "bo", "bo")]
    result = bring(lines(*records, {**old, "answer": "reject"}), "db.jsonl")
    names = [f"{saved.annotation.parent.name}/{saved.name}" for saved in result.files[0].results]
    assert names == ["ann/db-1", "bo/db-1", "bo/db-1-2"]
    assert ends(result.documents[0]) == [("S2", "S1")]
    assert (result.errors, "record 4 was passed over" in result.notices[0]) == ((), True)


@pytest.mark.parametrize(
    ("direction", "links"),
    [("right", [("S2", "S1")]), ("left", [("S1", "S2")]), ("bi", [("S2", "S1"), ("S1", "S2")])],
)
def test_the_direction_of_label_studios_arrows(direction, links):
    assert ends(imported([label_studio(arrow(direction, labels=["Attack"]))]).document) == links


def test_an_arrow_with_no_label_needs_a_meaning():
    task = label_studio(arrow())
    assert "--map" in listed(imported(task))["relation 3"]
    assert ends(imported(task, relation="support").document) == [("S2", "S1")]


def test_a_region_gathers_its_results_and_the_rest_is_listed():
    choice = {"start": 18, "end": 32, "choices": ["weak"]}
    strength = {
        "id": "b",
        "type": "choices",
        "from_name": "strength",
        "to_name": "txt",
        "value": choice,
    }
    topic = {"id": "t", "type": "choices", "value": {"choices": ["Transport"]}}
    across = region("c", 12, 23, "tram.\\nBuses", "Odd", "Claim")
    result = imported({**label_studio(strength, topic, across), "predictions": [{"result": []}]})
    assert result.document.statements["S2"].strength == "weak"
    assert spans(result.document)[2] == ["tram.\nBuses"]
    assert sorted(listed(result)) == ["c.label", "predictions", "t"]


@pytest.mark.parametrize(
    ("task", "message"),
    [
        (label_studio(was_cancelled=True), "none of its texts has a finished annotation"),
        ({**label_studio(), "data": {"text": "/data/upload/1/a.txt"}}, "only the address"),
        (label_studio({"type": "hypertextlabels"}), "labels HTML"),
    ],
)
def test_what_label_studio_exports_without_usable_spans_gets_its_cause(task, message):
    with pytest.raises(ArgmineError, match=message):
        imported([task])


@pytest.mark.parametrize(
    ("case", "counts"),
    [
        ("essay-stances", [(4, 2, 1)]),
        ("zip", [(2, 1, 0)]),
        ("annotator-folders", [(2, 1, 0)] * 2),
        ("parts-and-same", [(3, 1, 2)]),
        ("undercut-at-premise", [(3, 1, 1)]),
        ("ova-markup", [(2, 1, 0)]),
        ("words-without-commas", [(2, 1, 0)]),
        ("other-graphs", [(2, 1, 0)] * 2),
        ("span-tools", [(2, 1, 0)] * 4),
    ],
)
def test_the_shared_cases(shared, case, counts):
    documents = argmine.import_(shared / "cases/files" / case).documents
    assert [(len(d.statements), len(d.connectors), len(d.stances)) for d in documents] == counts
    assert all(s.at for d in documents if d.text for s in d.statements.values())
