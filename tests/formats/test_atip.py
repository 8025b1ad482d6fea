import json
import shutil
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argmine.errors import ArgmineError
from argmine.formats.atip import read_atip
from argmine.resources import DATA
from argmine.storage.annotation_file import open_file
from argmine.storage.critique_files import open_types

T1 = {"document": "ruling", "reading": "R-aside", "connector": "T1", "type": "α PF Pra"}


@pytest.fixture
def project(tmp_path):
    for folder in ("corpora", "annotations"):
        shutil.copytree(DATA / folder, tmp_path / folder)
    return tmp_path


@pytest.fixture
def exported(run, tmp_path):
    def export(path):
        out = tmp_path / "handoff.jsonl"
        assert run("export", path, "--to", "atip", "--out", out, "--force").exit_code == 0
        return [json.loads(line) for line in out.read_text().splitlines()]

    return export


def results_file(folder, *records, encoding="utf-8"):
    lines = [r if isinstance(r, str) else json.dumps(r, ensure_ascii=False) for r in records]
    (folder / "results.jsonl").write_bytes("\r\n".join(lines).encode(encoding))
    return folder / "results.jsonl"


def types_in(path, reading="R-aside"):
    return open_types(path).in_reading(open_file(path).document, reading)


def test_galileo_gives_13_records_and_two_inputs_for_t1(shared, exported):
    records = exported(shared / "cases/galileo/galileo.yaml")
    assert len(records) == 13
    t1 = {record["reading"]: record for record in records if record["connector"] == "T1"}
    expanded, causal = t1["R-expanded"], t1["R-causal"]
    assert expanded["conclusion"] == causal["conclusion"]
    assert expanded["lever"] == causal["premise"] != expanded["premise"]
    assert causal["lever"] is None
    assert expanded["input_hash"] != causal["input_hash"]
    assert expanded["input_hash"] == t1["R-rephrase"]["input_hash"]
    assert "[whole globe]" in causal["context"]


def test_a_long_text_is_cut_to_the_passages_around_the_statements(tmp_path, exported):
    filler = "Nothing happens. " * 1000
    (tmp_path / "a.txt").write_text(f"{filler}It rains. {filler}We stay in. {filler}")
    (tmp_path / "a.yaml").write_text(
        "source: a.txt\nconnectors: {T1: {conclusion: S2, premise: S1}}\n"
        "statements: {S1: {text: a, span: It rains}, S2: {text: b, span: We stay in}}\n"
    )
    [record] = exported(tmp_path / "a.yaml")
    first, second = record["context"].split(" … ")
    assert "It rains." in first
    assert "We stay in." in second
    assert len(record["context"]) < 4100


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_results_come_back_beside_each_file(project, exported, encoding):
    result = {"type": "alpha FF Sig", "confidence": 0.7, "runner_up": "novel"}
    records = [record | result for record in exported(project)]
    imported = read_atip(results_file(project, *records, encoding=encoding), project)
    assert (imported.errors, imported.notices) == ([], [])
    assert {path.name: count for path, count in imported.counts.items()} == {
        "abstract.types.json": 3,
        "reply.types.json": 7,
        "editorial.types.json": 5,
        "ruling.types.json": 10,
    }
    stored = types_in(project / "annotations/ruling.yaml")["T2"]
    assert (stored.type, stored.confidence, stored.runner_up) == ("α FF Sig", 0.7, "novel")
    assert (stored.by, stored.stale) == ("classifier", False)


def test_a_result_for_an_old_input_is_stale(project, exported):
    path = project / "annotations/editorial.yaml"
    records = [record | {"type": "novel"} for record in exported(path)]
    path.write_bytes(path.read_bytes().replace(b"Many pupils have no", b"No pupil has a"))
    imported = read_atip(results_file(project, *records), path)
    assert [id for id, each in types_in(path, "main").items() if each.stale] == ["T2"]
    assert "1 result marked stale" in imported.notices[0]


def test_a_persons_choice_yields_only_to_force(project):
    path = project / "annotations/ruling.yaml"
    document = open_file(path).document
    open_types(path).chosen(document, "R-aside", "T1", "novel").save(document)
    assert "--force" in read_atip(results_file(project, T1), project).notices[0]
    assert types_in(path)["T1"].type == "novel"
    assert "no 'input_hash'" in read_atip(results_file(project, T1), path, force=True).notices[0]
    assert types_in(path)["T1"].type == "α PF Pra"


def test_namesakes_in_a_team_are_told_apart(project, exported):
    for annotator in ("a1", "a2"):
        (project / "annotations" / annotator).mkdir()
        text = (project / "annotations/ruling.yaml").read_text().replace("../", "../../")
        (project / "annotations" / annotator / "v.yaml").write_text(text)
    records = [
        r | {"type": "novel", "document": "a2-v"} for r in exported(project / "annotations/a2")
    ]
    for target in (project, project / "annotations/a2"):
        imported = read_atip(results_file(project, *records), target)
        assert imported.counts == {project / "annotations/a2/v.types.json": 10}
    assert not read_atip(results_file(project, *records), project / "annotations/a1").counts
    [error] = read_atip(results_file(project, T1 | {"document": "v"}), project).errors
    assert "Name one annotator's folder" in error


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"document": ', "not a JSON object"),
        (T1 | {"type": None}, "'type' is missing"),
        (T1 | {"type": "α FF Cow"}, "no argument type"),
        (T1 | {"runner_up": ["novel"]}, "'runner_up' must be"),
        (T1 | {"confidence": 70}, "from 0 to 1"),
        (T1 | {"confidence": True}, "from 0 to 1"),
        (T1 | {"document": "rulling"}, "Did you mean 'ruling'"),
        (T1 | {"reading": "main"}, "no connector T1 in a reading 'main'"),
        (T1 | {"connector": "T9"}, "no connector T9"),
        (T1, "a second result"),
    ],
)
def test_a_bad_line_is_named_and_stops_no_other(project, line, cause):
    imported = read_atip(results_file(project, T1, line, T1 | {"connector": "T2"}), project)
    [error] = imported.errors
    assert "results.jsonl:2: " in error
    assert cause in error
    assert list(types_in(project / "annotations/ruling.yaml")) == ["T1", "T2"]


def test_a_broken_store_is_not_overwritten(project):
    store = project / "annotations/ruling.types.json"
    store.write_text("<<<<<<<")
    assert "conflict markers" in read_atip(results_file(project, T1), project).errors[0]
    assert store.read_text() == "<<<<<<<"


def test_nothing_to_read_or_nowhere_to_put_it(project):
    with pytest.raises(ArgmineError, match="holds no results"):
        read_atip(results_file(project, ""), project)
    with pytest.raises(ArgmineError, match="no annotation file is here"):
        read_atip(results_file(project, T1), project / "corpora")


_KEYS = st.sampled_from([*T1, "confidence", "runner_up", "input_hash"])
_VALUES = st.none() | st.floats() | st.text(st.characters(), max_size=4) | st.lists(st.integers())


@settings(max_examples=40)
@given(change=st.dictionaries(_KEYS, _VALUES, max_size=2), tail=st.binary(max_size=4))
def test_any_result_leaves_a_store_that_can_be_read(project, change, tail):
    (project / "r.jsonl").write_bytes(json.dumps(T1 | change).encode() + b"\n" + tail)
    with suppress(ArgmineError):
        read_atip(project / "r.jsonl", project)
    assert set(types_in(project / "annotations/ruling.yaml")) <= {"T1"}


def test_stray_spaces_and_a_quoted_number_are_read(project):
    loose = {key: f" {value}\n" for key, value in T1.items()}
    results = results_file(project, loose | {"confidence": "0.75", "runner_up": ""})
    assert read_atip(results, project).errors == []
    found = types_in(project / "annotations/ruling.yaml")["T1"]
    assert (found.type, found.confidence, found.runner_up) == (T1["type"], 0.75, None)
