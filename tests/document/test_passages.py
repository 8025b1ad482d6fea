"""Deciding a passage at once, and what a passage that is set aside means everywhere else."""

from dataclasses import replace

import pytest

import argmine
from argmine import edits
from argmine.document.model import SetAside
from argmine.document.reanchoring import reanchor
from argmine.document.spans import new_document, set_aside_in
from argmine.edits import add_statement
from argmine.edits.cues import proposals_in
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import create_file, open_file
from argmine.study.adjudication.case import open_case
from argmine.study.alignment import with_implied_cues
from argmine.study.comparison import cue_items, set_aside_items
from argmine.suggest.suggester import rule_suggester
from argmine.text.paragraphs import paragraphs
from tests.suggest.engines import with_draft

THANKS = (
    "We thank the harbour master, because he lent us the hall. The minutes were read aloud. "
    "Tea was served late, but nobody left before the vote."
)
CASE = "The ferry should run at night, because the nurses have no other way home."
TEXT = f"# Night ferry\n\n{THANKS}\n\n{CASE}\n"
_, FIRST, SECOND = paragraphs(TEXT)


@pytest.fixture(scope="module")
def drafted():
    return with_draft(new_document(TEXT, "ferry.txt"), rule_suggester("en"))


def words_set_aside(document):
    return [document.text[start:end] for start, end in set_aside_in(document)]


def codes(document):
    return {each.code for each in argmine.validate(document)}


def test_a_passage_that_is_set_aside_loses_its_suggestions_for_good(drafted):
    document = edits.set_aside(drafted, FIRST)
    assert words_set_aside(document) == [THANKS]
    assert document.set_aside[0].span == (
        "We thank the harbour master, because … but nobody left before the vote."
    )
    assert [cue.at[0][0] > FIRST[1] for cue in document.candidates] == [True]
    assert len(document.statements) == 2
    assert with_draft(document, rule_suggester("en")) == document
    assert edits.set_aside(document, FIRST) == document


def test_taking_back_a_part_leaves_the_rest_with_its_note(drafted):
    document = edits.set_aside(drafted, FIRST)
    document = replace(document, set_aside=[replace(document.set_aside[0], note="Thanks.")])
    middle = TEXT.index("The minutes"), TEXT.index(" Tea")
    document = with_draft(edits.take_back(document, middle), rule_suggester("en"), middle)
    assert words_set_aside(document) == [THANKS[: THANKS.index(" The")], THANKS.split(". ")[-1]]
    assert [each.note for each in document.set_aside] == ["Thanks."] * 2
    (again,) = proposals_in(document, FIRST)
    assert again not in drafted.statements


def test_an_accepted_statement_is_never_set_aside(drafted):
    with pytest.raises(ArgmineError, match="holds S1"):
        edits.set_aside(edits.accept_proposals(drafted, FIRST), FIRST)
    document = edits.set_aside(drafted, FIRST)
    assert "in-set-aside" not in codes(document)
    assert "in-set-aside" in codes(add_statement(document, ((FIRST[0] + 58, FIRST[0] + 85),)))


def test_dismissing_proposals_spares_the_cues_of_what_was_kept(drafted):
    document = edits.accept_proposals(drafted, (FIRST[0], FIRST[0] + 2))
    document = edits.dismiss_proposals(document, FIRST)
    assert proposals_in(document, FIRST) == []
    assert [(cue.cue.split()[0], cue.disposition) for cue in document.candidates] == [
        ("because", None),
        ("but", "no_argument"),
        ("because", None),
    ]


def test_a_passage_follows_edits_before_it_and_inside_it(drafted):
    document = edits.set_aside(drafted, FIRST)
    longer = THANKS.replace("read aloud", "read aloud twice, and approved")
    edited = replace(document, text="Draft.\n\n" + TEXT.replace(THANKS, longer))
    assert words_set_aside(reanchor(edited).document) == [longer]


def test_a_passage_that_is_gone_is_reported_and_stops_nothing(drafted):
    document = edits.set_aside(drafted, FIRST)
    result = reanchor(replace(document, text=TEXT.replace(THANKS, "")))
    assert [doubt.place for doubt in result.doubts] == [("set_aside", 0)]
    assert "passage-not-found" in codes(result.document)
    assert set_aside_in(result.document) == ()
    argmine.reading(result.document)


def test_repeated_words_at_the_end_do_not_cut_a_passage_short():
    text = "Here it begins, at some length. " + "And so it goes on and on. " * 6
    document = edits.set_aside(new_document(text), (0, len(text)))
    by_quote = replace(document, set_aside=[SetAside(document.set_aside[0].span)])
    assert words_set_aside(by_quote) == [text.strip()]


def test_setting_aside_agrees_with_dismissing_the_cues_there(drafted):
    team = with_implied_cues(
        {"ann": edits.set_aside(drafted, FIRST), "bo": edits.dismiss_cues(drafted, FIRST)}
    )
    items = cue_items({name: each.candidates for name, each in team.items()})
    assert [each.labels for each in items if each.measure == "dispositions"] == [
        {"ann": "no_argument", "bo": "no_argument"}
    ] * 2
    assert [each.ids for each in set_aside_items(team)] == [{"ann": "paragraph 2"}]


def test_adjudication_sets_aside_what_all_did_and_asks_about_the_rest(drafted, tmp_path):
    (tmp_path / "ferry.txt").write_text(TEXT)
    team = {
        "ann": edits.set_aside(drafted, (0, FIRST[1])),
        "bo": edits.set_aside(edits.dismiss_cues(drafted, SECOND), FIRST),
        "cy": edits.set_aside(edits.dismiss_cues(drafted, SECOND), FIRST),
    }
    team["ann"] = edits.set_aside(team["ann"], SECOND)
    for name, document in team.items():
        create_file(tmp_path / f"{name}.yaml", document)
    files = {name: open_file(tmp_path / f"{name}.yaml") for name in team}
    case = open_case(files, tmp_path / "gold.yaml")
    assert words_set_aside(case.document) == [THANKS]
    assert [question.topic.kind for question in case.questions] == ["passage", "passage"]


def test_mining_anew_leaves_a_passage_set_aside_though_the_text_has_changed(drafted, tmp_path):
    (tmp_path / "ferry.txt").write_text(f"Draft\n\n{TEXT}")
    create_file(tmp_path / "ferry.yaml", edits.set_aside(drafted, FIRST))
    with pytest.warns(UserWarning, match="1 passage stays set aside|text has changed"):
        again = argmine.mine(tmp_path / "ferry.txt")
    assert (words_set_aside(again), len(again.statements)) == ([THANKS], 2)
