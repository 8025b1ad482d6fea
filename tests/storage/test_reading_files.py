import unicodedata

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from argmine.document.findings import FindingsError
from argmine.document.ids import to_data
from argmine.document.model import Document, Statement
from argmine.resources import DATA, schema
from argmine.storage.annotation_file import SIZE_LIMIT, open_file
from argmine.text.decoding import SOURCE_LIMIT
from tests.documents import ANNOTATION, document_from, file_from

CLEAN = """\
finished: true
main_claims: [S1]
statements:
  S1: {text: "Café’s open.", at: [[0, 4]], evidence: {review: peer_reviewed}}
candidates:
  - {cue: so, disposition: connector, connector: T1}
connectors:
  T1: {conclusion: S1, premise: S2}
"""


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        CLEAN.encode("windows-1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", CLEAN).encode(),
        CLEAN.replace("true", "Yes").encode(),
        CLEAN.replace("[S1]", "S1").encode(),
        CLEAN.replace("[[0, 4]]", "[0, 4]").encode(),
        CLEAN.replace(
            "disposition: connector, connector", "Disposition: Connector, Connector"
        ).encode(),
        CLEAN.replace("peer_reviewed", "Peer-reviewed").encode(),
        CLEAN.replace("S2}", "S2, lever_statement: null, joint_with: }").encode(),
        f"{CLEAN}stances:\nreadings: {{}}\nlines: []".encode(),
        f"---\n{CLEAN}---\n".encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, data):
    (tmp_path / "a.yml").write_bytes(data)
    file = open_file(tmp_path / "a.yml")
    assert file.document == document_from(CLEAN)
    assert {finding.code for finding in file.form_findings} <= {"guessed-encoding"}
    assert file.to_bytes() == data


@pytest.mark.parametrize(
    ("content", "code", "line", "words"),
    [
        (b"", "schema", 1, "empty"),
        (b"# only a comment\n", "schema", 1, "empty"),
        (b"Just some prose.", "schema", 1, "not an annotation file"),
        (b"format: 2\nwhatever: 1\n", "schema", 1, "upgrade argmine"),
        (b"a: 1\nb: [1\n", "yaml-syntax", 3, "line 2"),
        (b"statements:\n\tS1: {}\n", "yaml-syntax", 2, "not tabs"),
        (
            b"a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> x\n",
            "yaml-syntax",
            2,
            "lines 2 and 6",
        ),
        (b"a: &x 1\nb: *x\n", "yaml-syntax", 1, "anchors and aliases"),
        (b"a: !!python/object:os.system x\n", "yaml-syntax", 1, "tags"),
        (b"a: 1\n---\nb: 2\n", "yaml-syntax", 3, "second YAML document"),
        (b"a: 1\nb: \x1b\n", "yaml-syntax", 2, "control character"),
        (b"```yaml\na: 1\n```\n", "yaml-syntax", 1, "Markdown"),
        (b'a: "C:\\users"\n', "yaml-syntax", 1, "backslash twice"),
        ("a:\xa01\nb: 2\n".encode(), "yaml-syntax", 2, "line 1. Replace its special space"),
        (b"format: 12345678901\n", "schema", 1, "upgrade argmine"),
        (b"[a]: 1\n", "yaml-syntax", 1, "key"),
        pytest.param(b"a: " + b"[" * 100_000, "too-large", 1, "32", id="deep"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "unreadable", 0, "binary"),
    ],
)
def test_a_file_that_holds_no_document_is_refused_with_its_cause(
    tmp_path, content, code, line, words
):
    (tmp_path / "a.yaml").write_bytes(content)
    with pytest.raises(FindingsError) as caught:
        open_file(tmp_path / "a.yaml")
    [finding] = caught.value.findings
    assert (finding.code, finding.line) == (code, line)
    assert words in finding.message
    assert (tmp_path / "a.yaml").read_bytes() == content


def test_files_past_the_limits_are_refused_by_name(tmp_path):
    for name, size in (("big.yaml", SIZE_LIMIT + 1), ("big.txt", SOURCE_LIMIT + 1)):
        with (tmp_path / name).open("wb") as file:
            file.truncate(size)
    with pytest.raises(FindingsError, match="too-large: this file is over the limit of 50 MB"):
        open_file(tmp_path / "big.yaml")
    (tmp_path / "a.yaml").write_text("source: big.txt\n")
    [finding] = open_file(tmp_path / "a.yaml").findings
    assert finding.code == "too-large"
    assert "20 MB" in finding.message


def test_equal_keys_name_both_lines_and_block_editing():
    file = file_from("statements:\n  S1: {text: A}\n  S1: {text: B}\n")
    assert "line 2 and again on line 3" in file.form_findings[0].message
    with pytest.raises(FindingsError, match="duplicate-key"):
        file.with_document(Document(statements={"S1": Statement("C")}))


@pytest.mark.parametrize(
    ("yaml_text", "words"),
    [
        ("statements: {S1: {text: A, spam: B}}", "Did you mean 'span'?"),
        ("connectors: {T1: {conclusion: A, premise: B, lever: C}}", "'lever_statement'"),
        ("connectors: {T1: {conclusion: A}}", "lacks 'premise'"),
        ("connectors: {T1: {conclusion: A, premise: [B, C]}}", "single value"),
        ("stances: {A1: {type: supports, source: A, target: B}}", "written as a connector"),
        ("stances: {A1: {type: rebuts, source: A, target: B, confidence: 2}}", "at most 1"),
        ("stances: {A1: {type: rebuts, source: A, target: B, confidence: .nan}}", "number"),
        ("candidates: [{cue: so, indeed}]", "double quotes"),
        ("candidates: {cue: so}", "must be a list"),
        ("statements: {1st: {text: A}}", "starts with a letter"),
        ("statements: {S1: {text: A, at: [[1, 2, 3]]}}", "two numbers"),
        ("statements: {S1: {text: A, evidence: {sample_size: 1.000}}}", "digits alone"),
        ("statements: {'S1 ': {text: A}}", "starts with a letter"),
        ("statements: {S1: {text: A, span:b}}", "space after the colon"),
        ("readings: {main: {}, '': {}}", "needs a name"),
        ("\xa0note: a", "U+00A0"),
        ("X-mine: a", "'x-mine'"),
        ("finished: maybe", "true or false"),
    ],
)
def test_a_misfit_says_what_to_write(yaml_text, words):
    [finding] = file_from(yaml_text).form_findings
    assert finding.code == "schema"
    assert words in finding.message


@pytest.mark.parametrize(
    ("value", "codes"),
    [("Policy #1 fails", ["cut-text"]), ('"Policy #1" #mine', []), ("Policy # mine", [])],
)
def test_text_that_a_hash_cuts_short_gets_a_warning(value, codes):
    assert [finding.code for finding in file_from(f"note: {value}").form_findings] == codes


def test_unicode_line_separators_are_ordinary_characters():
    assert document_from("note: a\u2028b\x85c  # d\u2029e: f").note == "a\u2028b\x85c"


def test_the_schemas_are_valid_and_describe_every_field():
    def undescribed(rules):
        if isinstance(rules, dict):
            for name, field in rules.get("properties", {}).items():
                if not ("description" in field or "$ref" in field):
                    yield name
            for value in rules.values():
                yield from undescribed(value)

    for path in (DATA / "schemas").glob("*.schema.json"):
        rules = schema(path.name.removesuffix(".schema.json"))
        Draft202012Validator.check_schema(rules)
        assert not list(undescribed(rules)), path


FULL = to_data(document_from(ANNOTATION)) | to_data(document_from(CLEAN))
FULL["readings"] = {"main": {}, "R": {"confidence": 0.5, "replace": {"S1": {"text": "A"}}}}


def places(data):
    children = data.items() if isinstance(data, dict) else enumerate(data)
    for key, child in children:
        yield data, key
        if isinstance(child, dict | list):
            yield from places(child)


@settings(max_examples=150)
@given(st.data())
def test_the_reader_agrees_with_jsonschema(data):
    changed = yaml.safe_load(yaml.safe_dump(FULL))
    parent, key = data.draw(st.sampled_from(list(places(changed))))
    if isinstance(parent, dict) and data.draw(st.booleans()):
        parent[data.draw(st.sampled_from(["x-mine", "bogus", "9"]))] = parent.pop(key)
    else:  # a value of the same type, since the reader forgives some of another
        options = {str: ["weak", "two words", "S9"], int: [-1, 3], float: [-0.1, 1.0, 7.5]}
        parent[key] = data.draw(st.sampled_from(options.get(type(parent[key]), [parent[key]])))
    valid = Draft202012Validator(schema("annotation")).is_valid(changed)
    assert (not file_from(yaml.safe_dump(changed)).form_findings) == valid


def test_a_source_in_utf_16_without_a_mark_opens_once_its_encoding_is_recorded(tmp_path):
    (tmp_path / "a.txt").write_bytes("So, café.".encode("utf-16-le"))
    (path := tmp_path / "a.yaml").write_text("format: 1\nsource: a.txt\n")
    [finding] = open_file(path).source_findings
    assert "after 'encoding:'" in finding.message
    assert "relative" not in finding.message
    path.write_text("format: 1\nsource: a.txt\nencoding: utf-16-le\n")
    assert open_file(path).document.text == "So, café."
