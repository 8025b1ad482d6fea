"""A field is declared once. These tests ask the model for its fields, so they cover a new one."""

import dataclasses
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

import argmine
from argmine import Assessment, edits
from argmine.critique.argument_types import handoff
from argmine.document.digests import bases, stale
from argmine.document.fields import Trait, fields_of
from argmine.document.ids import renamed
from argmine.document.model import Document, Id, Prose, Record, Remark
from argmine.document.readings import graph_of
from argmine.edits.changes import combined
from argmine.formats.table import EXPORT_FORMATS
from argmine.resources import schema
from argmine.storage.annotation_file import open_file
from argmine.storage.conform import resolved
from argmine.storage.editor import reconcile
from argmine.study.adjudication.topics import topics_of
from argmine.text.decoding import sha256


@dataclass(frozen=True)
class Theme(Record):
    """A record that no code knows of, with a field of each sort."""

    title: Prose = ""
    covers: tuple[Id, ...] = ()
    doubts: Mapping[str, str] = dataclasses.field(default_factory=dict)
    gloss: Remark = ""


def test_a_declaration_says_where_ids_stand():
    theme = Theme("S1", ["S1", "S2", "S3"], gloss="S2")
    assert theme.mentions == ("S1", "S2", "S3")
    assert renamed(theme, {"S1": "S3", "S2": ""}) == replace(theme, covers=["S3"])


def test_a_declaration_says_how_two_records_become_one():
    kept = Theme("", ["S1"], {"bias": "open"}, "Old")
    other = Theme("Air", ["S2", "S1"], {"bias": "settled", "scope": "open"}, "Rare")
    both = Theme("Air", ["S1", "S2"], {"bias": "open", "scope": "open"}, "Old Rare")
    assert combined(kept, other) == both


def with_all_remarks(document, *ids):
    """Each free text of these entries is set to a word that stands nowhere else."""
    words = {}
    for id in ids:
        entry = document.get(id)
        fields = fields_of(type(entry)).items()
        names = [name for name, each in fields if each.has(Trait.PROSE) and not each.has(Trait.OWN)]
        own = {name: f"{id}word{number}" for number, name in enumerate(names)}
        values = {name: (word,) if dict(fields)[name].item else word for name, word in own.items()}
        document = edits.put(document, id, replace(entry, **values))
        words |= {word: name for name, word in own.items()}
    return document, words


LIBRARY = argmine.example()
FULL, WORDS = with_all_remarks(LIBRARY, "S2", "T1", "A1")


def test_they_are_written_and_read(tmp_path):
    argmine.save(FULL, path := tmp_path / "a.yaml")
    assert argmine.load(path) == FULL


def test_two_peoples_changes_to_them_are_combined():
    ours, theirs = with_all_remarks(LIBRARY, "S2")[0], with_all_remarks(LIBRARY, "T1", "A1")[0]
    assert reconcile(LIBRARY, ours, theirs) == FULL


# A classifier's input is no copy of the file, so it does not list what it lacks.
# The memo is searched as Markdown, which has the same words as its other form.
@pytest.mark.parametrize("to", [to for to in EXPORT_FORMATS if to not in ("atip", "memo-docx")])
def test_every_export_carries_them_or_reports_them_as_lost(tmp_path, to):
    done = argmine.export(FULL, to, f"{tmp_path}/out/")
    written, lost = b"".join(path.read_bytes() for path in done.written), "".join(done.losses)
    written = zlib.decompress(written) if to == "spacy" else written
    assert not done.errors
    absent = {name for word, name in WORDS.items() if word.encode() not in written}
    called = {"conditions_differ": "differing condition", "cites": "citations"}
    assert [name for name in absent if called.get(name, name) not in lost] == []


def test_setting_them_outdates_no_assessment_or_type():
    before = edits.assess(LIBRARY, "S1", Assessment("supported", "It holds."))
    old, new = graph_of(before), graph_of(with_all_remarks(before, "S2", "T1")[0])
    assert stale(new) == []
    assert handoff(LIBRARY.text, old, "T1") == handoff(LIBRARY.text, new, "T1")


def test_stored_digests_are_those_of_the_first_release():
    file = open_file(Path(__file__).parents[1] / "format1/every-field.yaml")
    document = file.anchored
    graph = argmine.Graph(document.statements, document.connectors, document.stances)
    assessments = json.dumps(bases(graph, document.statements))
    decisions = json.dumps([topic.digests for topic in topics_of({"a": document})])
    assert sha256(assessments)[:12] == "ad1ce7bf2ea3"
    assert sha256(decisions)[:12] == "a3f73732be21"
    assert handoff(document.text, file.graph(), "T1").input_hash[:12] == "34e016a2dd7c"


def records_with_rules(kind, rules):
    yield kind, rules
    for name, field in fields_of(kind).items():
        inner = resolved(rules["properties"][name])
        if field.is_section:
            field, inner = field.item, resolved(inner.get("items") or inner["additionalProperties"])
        if len(field.records) == 1:
            yield from records_with_rules(field.record, inner)


@pytest.mark.parametrize(
    ("kind", "rules"), dict(records_with_rules(Document, schema("annotation"))).items()
)
def test_the_model_and_the_schema_have_the_same_fields(kind, rules):
    assert list(fields_of(kind)) == list(rules["properties"])
