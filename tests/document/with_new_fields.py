"""What must hold once test_new_fields.py has added its fields. It runs these on that copy."""

import csv
import json
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

import argmine
from argmine import edits
from argmine.document.assessments import bases, stale
from argmine.document.handoff import handoff
from argmine.document.model import Assessment, Connector, Theme
from argmine.document.readings import graph_of
from argmine.document.reconcile import reconcile
from argmine.formats.table import EXPORT_FORMATS
from argmine.reasoning.options import Options
from argmine.reasoning.proof import write_proof
from argmine.storage.annotation_file import open_file
from argmine.study.adjudication.topics import topics_of
from argmine.text.source import sha256
from tests.study.teams import BASE, renumbered
from tests.study.test_adjudicate import case_of, kinds, take


def having(document, id, **fields):
    return edits.put(document, id, replace(document.get(id), **fields))


FULL = having(BASE, "S3", informant="critics", echoes=("S4", "S6"), gloss="Rare")
FULL = having(FULL, "T1", doubts={"bias": "open"})
FULL = replace(FULL, heading="Trams", themes={"H1": Theme("Air", ("S6", "T2"))})


def test_they_are_written_and_read(tmp_path):
    argmine.save(FULL, path := tmp_path / "a.yaml")
    assert argmine.load(path) == FULL
    assert {
        'heading: "Trams"',
        '  H1: {title: "Air", covers: [S6, T2]}',
        "    informant: critics",
        "    echoes: [S4, S6]",
        '    gloss: "Rare"',
    } <= set(path.read_text("utf-8").splitlines())


def test_merging_and_joining_keep_them():
    both = having(FULL, "S2", echoes=("S5", "S6"), gloss="Old")
    for edit in (edits.merge(both, "S3", "S2"), edits.join(both, "S2", "S3")):
        kept = edit.statements["S2"]
        assert (kept.informant, kept.echoes, kept.gloss) == (
            "critics",
            ("S5", "S6", "S4"),
            "Old Rare",
        )


def test_a_link_that_comes_to_repeat_another_leaves_its_mapping_to_it():
    twin = Connector("S1", "S6", "S5", doubts={"bias": "settled", "scope": "open"})
    merged = edits.merge(edits.put(FULL, "T2", twin), "S6", "S2")
    assert merged.connectors["T1"].doubts == {"bias": "open", "scope": "open"}
    assert merged.themes["H1"].covers == ("S2", "T1")


def test_ids_in_them_follow_their_entries():
    deleted = edits.delete(FULL, "S6")
    assert (deleted.statements["S3"].echoes, deleted.themes["H1"].covers) == (("S4",), ())
    in_reading = edits.merge(edits.add_reading(FULL, "R"), "S6", "S4", "R")
    assert graph_of(in_reading, "R").statements["S3"].echoes == ("S4",)


def test_two_peoples_changes_to_them_are_combined():
    ours = having(FULL, "T1", doubts={"bias": "settled"})
    theirs = replace(having(FULL, "T1", doubts={"bias": "open", "scope": "open"}), heading="New")
    both = reconcile(FULL, ours, theirs)
    assert both.connectors["T1"].doubts == {"bias": "settled", "scope": "open"}
    assert both.heading == "New"


def test_adjudication_keeps_what_is_unanimous_whatever_its_ids():
    other = argmine.Reading(prefer={"court": "narrow"})
    full = replace(FULL, readings={"main": argmine.Reading(), "R": other})
    case = case_of(a=full, b=having(renumbered(full), "S4", gloss="No dispute"))
    assert not case.questions
    for name in ("heading", "themes", "statements", "connectors", "readings"):
        assert getattr(case.document, name) == getattr(full, name)


def test_adjudication_asks_where_they_differ():
    case = case_of(a=FULL, b=replace(having(FULL, "S3", informant="mayor"), heading="Buses"))
    assert kinds(case) == [("statement", "open"), ("field", "open")]
    result = take(take(case, "b"), "b").document
    assert (result.statements["S3"].informant, result.heading) == ("mayor", "Buses")


def test_they_do_not_name_what_adjudication_rejected():
    result = take(case_of(a=FULL, b=edits.reword(FULL, "S6", "Trams are clean.")), None).document
    assert (result.statements["S3"].echoes, result.themes["H1"].covers) == (("S4",), ())


def test_stored_digests_are_those_of_the_first_release():
    file = open_file(Path(__file__).parents[1] / "format1/every-field.yaml")
    document = file.anchored
    assessments = json.dumps(bases(document, document.statements))
    decisions = json.dumps([topic.digests for topic in topics_of({"a": document})])
    assert sha256(assessments)[:12] == "ad1ce7bf2ea3"
    assert sha256(decisions)[:12] == "a3f73732be21"
    assert handoff(document.text, file.graph(), "T1").input_hash[:12] == "34e016a2dd7c"


def test_setting_them_outdates_no_assessment_type_or_proof():
    before = edits.assess(BASE, "S1", Assessment("supported", "It holds."))
    after = having(having(before, "T1", doubts={"bias": "open"}), "S2", informant="mayor")
    old, new = graph_of(before), graph_of(after)
    assert stale(new) == []
    assert handoff(BASE.text, old, "T1") == handoff(BASE.text, new, "T1")
    assert write_proof(old, "main", "S1", Options()) == write_proof(new, "main", "S1", Options())


def exported(folder, to):
    (folder / "a.txt").write_text(FULL.text, "utf-8")
    argmine.save(replace(FULL, source="a.txt"), folder / "a.yaml")
    done = argmine.export(folder / "a.yaml", to, f"{folder}/out/")
    assert not done.errors
    return done


@pytest.mark.parametrize("to", EXPORT_FORMATS)
def test_every_export_carries_them_or_reports_them_as_lost(tmp_path, to):
    done = exported(tmp_path, to)
    written, lost = b"".join(path.read_bytes() for path in done.written), "".join(done.losses)
    written = zlib.decompress(written) if to == "spacy" else written
    carried = to in ("xaif", "csv", "argdown", "spacy")
    for key in ("informant", "echoes", "doubts"):
        assert (key.encode() in written, f"1 '{key}' field" in lost) == (carried, not carried)
    assert ("'heading', 'themes'" in lost) == (to != "xaif")


def test_csv_gives_them_columns_after_the_others(tmp_path):
    with exported(tmp_path, "csv").written[0].open(encoding="utf-8-sig", newline="") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    assert list(rows["S3"]).index("informant") > list(rows["S3"]).index("note")
    assert (rows["S3"]["informant"], rows["S3"]["echoes"]) == ("critics", "S4 S6")
    assert rows["T1"]["doubts"] == '{"bias": "open"}'
