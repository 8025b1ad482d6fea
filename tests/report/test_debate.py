"""The report of a debate."""

import re

import pytest

import argmine
from argmine.resources import DATA
from tests.report.cases import debate_of, write_document


@pytest.fixture
def federalist(shared, tmp_path):
    done = argmine.export(shared / "cases/federalist/judges.yaml", "html", tmp_path / "judges.html")
    assert (done.losses, done.errors) == ((), ())
    return tmp_path / "judges.html"


def test_it_begins_with_the_answer_of_the_command_line(report):
    reader = report("debate")
    assert reader.shown("main h2")[0] == "The answer"
    assert reader.sees(".question")
    for reading in ("main", "R-quibble"):
        reader.switch_to(reading)
        found = argmine.answer(DATA / "annotations/debate.yaml", reading=reading)
        shown = " ".join(reader.shown("#answer, #points td, #points th"))
        lines = [line.strip().removesuffix(" (I1)") for line in found.lines]
        assert [line for line in lines if line not in shown] == [
            "Issues",
            "What is agreed",
            "Point by point",
        ]


def test_the_first_screen_tells_what_is_agreed_the_clashes_and_what_would_settle_them(
    report, federalist
):
    reader = report(federalist)
    assert reader.sees(".agreed :text('Judges should hold office during good behaviour')")
    for id, side in (("I1", "It belongs to the courts"), ("I2", "The power of this court")):
        assert reader.sees(f"[data-key='main/{id}'] :text('{side}')")
        assert reader.sees(f"[data-key='main/{id}'] li:has-text('would settle it') li:last-child")
    assert reader.sees("#points .open")
    assert not re.search(r"\b[SATIC]\d", " ".join(reader.shown("#answer, #points")))
    reader.click("#points >> text=(paragraph 14)")
    assert reader.lit[0].startswith("Nor does this conclusion")
    assert reader.sees(".source .lit")


def test_the_table_of_claims_by_documents(report):
    reader = report("debate")
    reader.click("nav >> text=Claims")
    assert reader.sees("#by-document tbody th")
    assert reader.shown("#by-document thead th") == ["Claim", "editorial", "reply"]
    assert reader.shown("#by-document [data-entry='main/C1'] > *") == [
        "An extra day would add to the wage bill. ✓ accepted",
        "states it",
        "states it",
    ]
    own, rival = reader.shown("#by-document [data-entry='main/editorial:S1'] td")
    assert own.startswith("states it")
    assert "holds a rival position: The library" in rival
    assert not re.search(r"S\d", reader.shown("#by-document")[0])


@pytest.mark.parametrize("width", [1400, 390])
def test_a_claim_leads_into_each_text(report, width):
    reader = report("debate", width=width)
    for key, id in (("reply", "S11"), ("editorial", "S8")):
        reader.click(f"#by-document [data-entry='main/C1'] a[href$='{key}:{id}/text']")
        assert reader.chosen == "C1"
        assert reader.sees(f"#text-{key} .lit")
        reader.press("Escape")
    reader.click("#text-reply [data-entry~='main/reply:S12']")
    assert reader.chosen == "C2"
    reader.click("#chosen a[href$='editorial:S9/text']")
    assert reader.sees("#text-editorial .lit")
    reader.click(".documents li:has-text('reply') a")
    assert reader.sees("#text-reply h3")


def test_many_documents_share_one_column(report, tmp_path):
    names = [f"trial{number}" for number in range(20)]
    for name in names:
        works = {"text": "It works.", "span": "It works", "speaker": "makers" * (name == "trial1")}
        write_document(tmp_path, "It works.", name, statements={"S1": works})
    claim = {"text": "The drug works.", "instances": [f"{name}:S1" for name in names]}
    argmine.export(
        debate_of(tmp_path, names, statements={"C1": claim}), "html", tmp_path / "a.html"
    )
    reader = report(tmp_path / "a.html", "#main/trial19:S1/text")
    assert reader.chosen == "C1"
    assert reader.sees("#text-trial19 .lit")
    reader.click("#by-document summary")
    listed = reader.shown("#by-document li")
    assert len(listed) == 20
    assert listed[:2] == ["trial0 states it: It works.", "trial1 reports it: makers: It works."]


def test_the_federalist_debate(report, federalist):
    reader = report(federalist, "#R-weak-replies/brutus:S125/text")
    assert reader.sees("#text-brutus .lit")
    assert reader.shown(".documents a") == ["The Federalist No. 78", "Brutus XV"]
    assert "hamilton brings its reading R-tuquoque" in reader.shown(".about")[0]
    assert "How strong is the court? Open" in reader.shown(".issue")[1]

    reader.click("#map >> text=Unfold all")
    assert "★ hamilton:S80" in reader.shown(".box.main b")
    cut = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert reader.page.locator(".box .heading, .box b").evaluate_all(cut) == 0
    for query, first in {
        "weakest of the three departments of power": "hamilton:S",
        "“weakest of the three departments”": "hamilton:S",
        '"departments of the weakest"': "Nothing",
        "How strong is the court": "How strong",
    }.items():
        reader.page.fill("#search", query)
        assert first in (reader.shown("#found a") or reader.shown("#found"))[0]
    reader.press("Enter")
    assert reader.sees(".issue:focus .question")


def test_to_deny_a_reported_view_is_to_object(report, tmp_path):
    statements = {
        "S1": {"text": "It is void.", "speaker": "the appellant"},
        "S2": {"text": "It was signed."},
        "S3": {"text": "The ink is new.", "speaker": "the appellant"},
    }
    stances = {
        "A1": {"type": "rebuts", "source": "S2", "target": "S1"},
        "A2": {"type": "rebuts", "source": "S3", "target": "S2"},
    }
    write_document(tmp_path, "Words.", "court", statements=statements, stances=stances)
    debate = debate_of(tmp_path, ["court"], main_claims=["court:S1", "court:S2"])
    argmine.export(debate, "html", tmp_path / "a.html")
    assert report(tmp_path / "a.html").shown("#by-document td a:not(.outcome)") == [
        *("reports it", "objects"),
        *("states it", "considers an objection"),
    ]


def test_a_document_does_not_state_what_it_refutes(report, tmp_path):
    statements = {"S1": {"text": "Some say that it is void."}, "S2": {"text": "It was signed."}}
    stances = {"A1": {"type": "rebuts", "source": "S2", "target": "S1"}}
    write_document(tmp_path, "Words.", "court", statements=statements, stances=stances)
    write_document(tmp_path, "Words.", "firm", statements={"S1": {"text": "It is void."}})
    claim = {"text": "It is void.", "instances": ["court:S1", "firm:S1"]}
    debate = debate_of(tmp_path, ["court", "firm"], statements={"C1": claim})
    argmine.export(debate, "html", tmp_path / "a.html")
    shown = report(tmp_path / "a.html").shown("[data-entry='main/C1'] td a:not(.outcome)")
    assert shown == ["raises it only to reject it", "objects", "states it"]
