"""An import keeps what decides agreement and verdicts: states, people, labels and places."""

import json
import unicodedata
import zipfile

import pytest

import argmine
from argmine.errors import ArgmineError
from tests.formats.interchange import samples
from tests.formats.interchange.helpers import (
    all_imported,
    as_bytes,
    imported,
    imported_brat,
    listed,
    words,
    xmi,
    zipped,
)
from tests.formats.interchange.samples import CLAIM, REASON, arrow, label_studio


@pytest.fixture
def cases(shared):
    return shared / "cases/defaults/imports"


def spans(document):
    return [part for each in document.statements.values() for part in words(document, each)]


def kinds(document):
    return [(getattr(link, "type", "supports"), *link.inputs) for link in document.links.values()]


def states(project):
    files = sorted((project / "annotations").rglob("*.yaml"))
    return {f"{file.parent.name}/{file.stem}": argmine.load(file).finished for file in files}


def test_submitting_nothing_is_finished_work_and_skipping_is_none(tmp_path):
    task = label_studio(arrow(labels=["Support"]))
    task["data"]["text"] = "Instructions"
    task["annotations"] += [
        {"completed_by": 2, "result": []},
        {"completed_by": 3, "result": [], "was_cancelled": True},
    ]
    (tmp_path / "a.json").write_bytes(as_bytes([task]))
    result = argmine.import_(tmp_path / "a.json", tmp_path)
    assert (result.errors, states(tmp_path)) == ((), {"user1/a-7": True, "user2/a-7": True})
    assert any("task 7 was skipped by user3" in notice for notice in result.notices)


def project(settings):
    cas = xmi("Go now", '<c:Claim xmi:id="2" sofa="1" begin="0" end="2"/>')
    people = {f"annotation/a.txt/{name}.zip": zipped({f"{name}.xmi": cas}) for name in "xyz"}
    return zipped({**people, "curation/a.txt/CURATION_USER.xmi": cas, **settings})


@pytest.mark.parametrize("unpacked", [False, True])
def test_the_states_of_an_inception_project(tmp_path, unpacked):
    given = {"x": "FINISHED", "y": "IN_PROGRESS", "z": "IGNORE"}
    settings = {
        "source_documents": [{"name": "a.txt", "state": "CURATION_FINISHED"}],
        "annotation_documents": [{"name": "a.txt", "user": u, "state": given[u]} for u in given],
    }
    (path := tmp_path / "p.zip").write_bytes(project({"exportedproject7.json": settings}))
    if unpacked:
        with zipfile.ZipFile(path) as archive:
            archive.extractall(path := tmp_path / "p")
    result = argmine.import_(path, tmp_path / "out")
    assert states(tmp_path / "out") == {"curation/a": True, "x/a": True, "y/a": False}
    [notice] = result.notices
    assert ("z.xmi" in notice, "IGNORE" in notice, result.errors) == (True, True, ())


def test_damaged_settings_of_a_project_are_named_once(tmp_path):
    (tmp_path / "p.zip").write_bytes(project({"exportedproject.json": '{"name": '}))
    [error] = argmine.import_(tmp_path / "p.zip").errors
    assert "exportedproject.json:1:10: this is not valid JSON" in error


@pytest.mark.parametrize(
    ("sessions", "people"),
    [
        (["2031-05-06_07-08-09", "2031-05-07_07-08-09"], ["", ""]),
        (["trams-2031-05-06_07-08-09", "trams-2031-05-07_07-08-09"], ["", ""]),
        (["trams-al", "trams-bo"], ["trams-al", "trams-bo"]),
    ],
)
def test_a_time_stamp_names_nobody(sessions, people):
    results = all_imported([{**samples.PRODIGY, "_annotator_id": id} for id in sessions])
    assert [result.annotator for result in results] == people
    assert all(result.document.finished for result in results)


def test_a_prodigy_task_with_no_answer_is_not_finished():
    task = {key: value for key, value in samples.PRODIGY.items() if key != "answer"}
    assert not imported(task).document.finished


def in_each_tool(folder, span, relation, **mapping):
    """A claim, a span with this label, and a relation from the span to the claim."""
    text = "Go on. It rains."
    records = f"T1\tClaim 0 5\tGo on\nT2\t{span} 7 15\tIt rains\nR1\t{relation} Arg1:T2 Arg2:T1"
    yield imported_brat(folder, text, records, **mapping)
    marks = [(1, "Claim", 0, 5), (2, span, 7, 15)]
    for mark in ('<c:{1} xmi:id="1{0}"', '<c:Span label="{1}" xmi:id="1{0}"'):
        body = "".join((mark + ' sofa="1" begin="{2}" end="{3}"/>').format(*m) for m in marks)
        body += f'<c:Arc xmi:id="5" sofa="1" Governor="12" Dependent="11" label="{relation}"/>'
        yield imported(xmi(text, body), **mapping)
    keys = ("id", "label", "start_offset", "end_offset")
    entities = [dict(zip(keys, mark, strict=True)) for mark in marks]
    relations = [{"from_id": 2, "to_id": 1, "type": relation}]
    yield imported({"text": text, "entities": entities, "relations": relations}, **mapping)


@pytest.mark.parametrize(
    ("span", "relation", "mapping", "kind"),
    [
        ("Rebuttal", "attack", {}, "rebuts"),
        ("Rebuttal", "Rebuttal", {}, "rebuts"),
        ("Evidence", "evidence", {}, "supports"),
        ("Support", "Support", {}, "supports"),
        ("Evidence", "evidence", {"evidence": "attack"}, "rebuts"),
        ("Rebuttal", "Rebuttal", {"Rebuttal": "statement"}, "rebuts"),
        ("Doubt", "Doubt", {"Doubt": ["statement", "undermines"]}, "undermines"),
    ],
)
def test_a_name_is_looked_up_by_what_it_labels(tmp_path, span, relation, mapping, kind):
    for result in in_each_tool(tmp_path, span, relation, **mapping):
        assert spans(result.document) == ["Go on", "It rains"]
        assert (kinds(result.document), listed(result)) == ([(kind, "S2")], {})


def test_a_taxonomy_labels_a_region_or_is_noted_on_it():
    def taxonomy(id, start, end, *path):
        value = {"start": start, "end": end, "taxonomy": [path]}
        return {"id": id, "type": "taxonomy", "from_name": "kind", "to_name": "txt", "value": value}

    task = label_studio(taxonomy("b", 18, 32, "Fact", "Count"), arrow(labels=["Support"]))
    task["annotations"][0]["result"][0] = taxonomy("a", 2, 16, "Unit", "Claim", "MajorClaim")
    document = imported([task]).document
    assert (spans(document), document.main_claims) == ([CLAIM, REASON], ("S1",))
    assert document.statements["S2"].note == "kind: Fact / Count"


def test_the_strings_of_a_feature_in_cas_json_are_read():
    structures = [
        {"%ID": 1, "%TYPE": "uima.cas.Sofa", "sofaString": "Go"},
        {"%ID": 2, "%TYPE": "c.Span", "@sofa": 1, "begin": 0, "end": 2, "@label": 3},
        {"%ID": 3, "%TYPE": "uima.cas.StringArray", "%ELEMENTS": ["Claim"]},
    ]
    assert spans(imported({"%FEATURE_STRUCTURES": structures}).document) == ["Go"]


def dialogue(key):
    def turn(id, number, start, end, label):
        value = {"start": str(number), "end": str(number), "startOffset": start, "endOffset": end}
        return {"id": id, "type": "paragraphlabels", "value": {**value, "paragraphlabels": [label]}}

    turns = [{"author": "Al", key: "Well, go on."}, {"author": "Bo", key: "But it rains."}]
    results = [turn("a", 0, 6, 11, "MajorClaim"), turn("b", 1, 4, 12, "Premise")]
    work = {"result": [*results, arrow(labels=["Attack"])]}
    return [{"data": {"topic": "Walks", "talk": turns}, "annotations": [work]}]


def test_a_dialogue_keeps_its_speakers_and_nobody_overrules_the_other(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(dialogue("text")))
    [document] = argmine.import_(tmp_path / "a.json").documents
    assert spans(document) == ["go on", "it rains"]
    assert [statement.speaker for statement in document.statements.values()] == ["Al", "Bo"]
    assert argmine.extensions(document).status["S1"] == "defeated"
    with pytest.raises(ArgmineError, match="a dialogue whose turns have no key 'text'"):
        imported(dialogue("words"))


@pytest.mark.parametrize(
    "text", ["Zoë’s crêpes — all €3 — sell, so we bake more.", "Olé é sell, so we bake more."]
)
def test_offsets_that_count_bytes(tmp_path, text):
    quotes = ["sell", "we bake"]
    places = [(start := text.encode().find(q.encode()), start + len(q)) for q in quotes]
    result = imported({"text": text, "label": [[*place, "Claim"] for place in places]})
    assert spans(result.document) == quotes
    assert set(listed(result).values()) == {"its offsets were read as a count of bytes"}
    records = "".join(
        f"T{a}\tClaim {a} {b}\t{q}\n" for (a, b), q in zip(places, quotes, strict=True)
    )
    assert spans(imported_brat(tmp_path, text, records).document) == quotes


def test_offsets_that_would_cut_a_character_do_not_count_bytes():
    result = imported({"text": "建桥。渡轮已经满了", "label": [[0, 5, "Claim"]]})
    assert spans(result.document) == ["建桥。渡轮"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_quote_may_go_on_in_lines_that_look_like_records(tmp_path, line_end):
    quote = line_end.join(["Close it.", "", "And do so now,", "Really soon"])
    text = f"{quote}, as it floods."
    records = f"T1\tClaim 0 {len(quote)}\t{quote}\n"
    records += f"T2\tPremise {len(quote) + 5} {len(text) - 1}\tit floods"
    result = imported_brat(tmp_path, text, records)
    assert spans(result.document) == [quote.replace("\r", ""), "it floods"]
    assert listed(result) == {}


@pytest.mark.parametrize("counted", ["NFC", "NFD"])
def test_accents_that_were_decomposed_before_or_after_annotation(counted):
    text, quotes = (
        "Le café a fermé, donc l'été sera très calme.",
        ["a fermé", "l'été sera très calme"],
    )
    seen, body = unicodedata.normalize(counted, text), ""
    for id, quote in enumerate((unicodedata.normalize(counted, each) for each in quotes), 2):
        start = seen.index(quote)
        body += f'<c:Claim xmi:id="{id}" sofa="1" begin="{start}" end="{start + len(quote)}"/>'
    result = imported(xmi(unicodedata.normalize("NFD", text), body))
    assert (spans(result.document), listed(result)) == (quotes, {})


@pytest.mark.parametrize(
    ("case", "quotes", "links"),
    [
        ("byte-offsets.jsonl", ["should stay", "it draws visitors"], ["supports"]),
        ("line-break-in-quote", ["We should close\n  the ford"], ["supports"]),
        ("rebuttal-span.jsonl", ["The bridge is dear."], ["supports", "rebuts"]),
        ("evidence-relation.jsonl", ["The ferry is full."], ["supports"]),
        ("labelstudio-taxonomy.json", ["The ferry is full."], ["supports"]),
        ("labelstudio-dialogue.json", ["The detour is too long"], ["rebuts"]),
    ],
)
def test_the_shared_documents(cases, case, quotes, links):
    [document] = argmine.import_(cases / case).documents
    assert set(quotes) <= set(spans(document))
    assert [kind for kind, _ in kinds(document)] == links


def test_the_shared_days_are_one_persons(cases, tmp_path):
    argmine.import_(cases / "prodigy-days.jsonl", tmp_path)
    assert list(states(tmp_path)) == [f"annotations/prodigy-days-{n}" for n in (1, 2, 3)]


@pytest.mark.parametrize(("objector", "status"), [("Al", "accepted"), ("Bo", "defeated")])
def test_what_another_speaker_objects_is_no_concession(tmp_path, objector, status):
    (tmp_path / "a.txt").write_text("Go. Rain.")
    (tmp_path / "a.ann").write_text(
        "T1\tMajorClaim 0 2\tGo\nT2\tPremise 4 8\tRain\nR1\tAttack Arg1:T2 Arg2:T1\n"
        f"A1\tSpeaker T1 Al\nA2\tSpeaker T2 {objector}\n"
    )
    [document] = argmine.import_(tmp_path).documents
    assert argmine.extensions(document).status["S1"] == status


@pytest.mark.parametrize(
    ("case", "f1"), [("labelstudio-empty.json", 0.667), ("inception-states.zip", 1)]
)
def test_agreement_in_the_shared_projects(cases, tmp_path, case, f1):
    argmine.import_(cases / case, tmp_path)
    assert round(argmine.compare(tmp_path).figures["statements"]["f1"], 3) == f1
