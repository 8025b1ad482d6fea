import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argmine.document.model import Candidate, Reading, Statement
from argmine.document.spans import new_document, span_of
from argmine.suggest.suggester import draft, rule_suggester, why_candidate, why_statement

TRAM = "We should build the tram, because demand is high. However, it is dear."


def wordings(suggester, text):
    return [s.text for s in draft(new_document(text), suggester).statements.values()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TRAM, ["We should build the tram.", "Demand is high.", "It is dear."]),
        ("Although it is dear, we should build it.", ["It is dear.", "We should build it."]),
        ("Prices soar because oil is scarce.", ["Prices soar.", "Oil is scarce."]),
        ("Video games and the web are fun.", None),
        ("If it rains, we stay.", ["If it rains, we stay."]),
        ("We should, therefore, build it.", ["We should build it."]),
        ("I think that mRNA works; it cured him.", ["mRNA works.", "It cured him."]),
        ("It is wet and thus slow.", None),
        ("Since the end of the long war in Europe, prices are high.", None),
        ("After lunch, we left, but he is here.", ["After lunch, we left.", "He is here."]),
        ("If it rains we stay, but he goes.", ["If it rains we stay.", "He goes."]),
        ("Men, being born, die.", None),
        ("Being a nurse, I know it.", None),
        ("Having said that, it is slow.", ["It is slow."]),
        ("Old trams, although they are slow, work.", ["Old trams work.", "They are slow."]),
        ("We stay, since Dr. Lee is ill.", ["We stay.", "Dr. Lee is ill."]),
        ("It is dear, however, it works.", ["It is dear.", "It works."]),
        ("It is dear and raising fares is hard.", ["It is dear.", "Raising fares is hard."]),
        ("It is dear and in winter, it fails.", ["It is dear.", "In winter, it fails."]),
        ("It is rare as paper offers more.", ["It is rare.", "Paper offers more."]),
        ("We feed them as we do our children.", None),
        ("Why we need a tram\n\nIt runs.", ["It runs."]),
        ("Must we not conclude that it moves?", ["It moves."]),
        ("How can we justify it?", ["How can we justify it?"]),
        ("Despite the cost, it works.", ["Despite the cost, it works."]),
        ("It rains. So that is settled.", ["It rains.", "That is settled."]),
        ("We know that the state and the city must pay.", None),
        ("It works (but it is dear).", None),
        ("Conclusion\n\nThe tram is cheap\n\nIt runs.", ["The tram is cheap.", "It runs."]),
    ],
)
def test_english_statements(english, text, expected):
    assert wordings(english, text) == (expected or [text])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We **must** go, *because* it is _late_.", ["We must go.", "It is late."]),
        ("**Therefore**, we need [a tram](https://x.org/a.b).", ["We need a tram."]),
        ("_However_, it is loud. **It is dear.** We go.", ["It is loud.", "It is dear.", "We go."]),
        ("> It is quiet, because it\n> has no engine.", ["It is quiet.", "It has no engine."]),
        ("**Costs**\n\n- [ ] it is dear\n- [x] it works", ["It is dear.", "It works."]),
        ("The [whole globe] has 2*3*4 of a_b_c (p < 0.05*).", None),
        ("It is for those aged\n> 65 years.", ["It is for those aged > 65 years."]),
    ],
)
def test_markdown_is_no_part_of_a_wording(english, text, expected):
    assert wordings(english, text) == (expected or [text])


@pytest.mark.parametrize(
    "text", ["Deshalb hilft ein Besuch beim Arzt.", "Wir gehen, weil ein Besuch beim Arzt hilft."]
)
def test_a_german_subject_is_never_torn_apart(german, text):
    assert "ein besuch beim arzt" in wordings(german, text)[-1].lower()


def test_a_german_ordinal_does_not_end_its_clause(german):
    assert wordings(german, "Wir gehen, weil es seit dem 3. Mai regnet.")[0] == "Wir gehen."


def test_german_clauses_get_the_word_order_of_a_sentence(german):
    text = "Deshalb sollten wir gehen, obwohl es heute regnet. Wenn es regnet, bleiben wir."
    assert wordings(german, text) == [
        "Wir sollten gehen.",
        "Es regnet heute.",
        "Wenn es regnet, bleiben wir.",
    ]


@pytest.mark.parametrize(
    ("sentence", "language", "expected"),
    [
        ("But it is dear.", "en", "It is dear."),
        ("And since it rains.", "en", "It rains."),
        ("Namely toward the centre.", "en", None),
        ("Weil es heute regnet.", "de", "Es regnet heute."),
        ("Since 1990 it has grown.", "en", None),
        ("Because of the rain we stay.", "en", None),
        ("Because it rains, we stay.", "en", None),
        ("However.", "en", None),
        ("", "en", None),
    ],
)
def test_a_chosen_span_loses_its_opening_markers(sentence, language, expected):
    assert rule_suggester(language).without_joiners(sentence) == (expected or sentence)


def test_a_draft_proposes_and_never_decides(english):
    document = draft(new_document(TRAM), english)
    assert all(statement.proposed for statement in document.statements.values())
    assert document.candidates[0] == Candidate(
        "because",
        ((26, 33),),
        kind="reason",
        rule="because",
        likely="connector",
        premise_side="after",
    )
    assert draft(document, english) == document


def test_a_draft_adds_only_what_existing_work_does_not_cover(english):
    before = replace(
        new_document(TRAM),
        statements={"S2": Statement("Demand is high.", "demand is high")},
        candidates=(Candidate("because", disposition="no_argument"),),
        readings={"main": Reading(), "other": Reading(drop=("S7",))},
    )
    after = draft(before, english)
    assert {id: s.text for id, s in after.statements.items()} == {
        "S2": "Demand is high.",
        "S8": "We should build the tram.",
        "S9": "It is dear.",
    }
    assert [candidate.cue for candidate in after.candidates] == ["because", "However"]


def test_each_suggestion_says_why(english):
    document = draft(new_document(TRAM), english)
    assert why_candidate(document.candidates[0]).endswith("the premise follows (rule because).")
    first, _, last = (why_statement(TRAM, s, english) for s in document.statements.values())
    assert "from the start of its sentence to the break before 'because'" in first
    assert last == "It is a whole sentence."


PIECES = [
    *"., ;:()[]?!…-\n\"'’\t\f😀1#",
    "\ud800",
    "so ",
    "because ",
    "it is ",
    "being ",
    "that ",
    "and ",
]
PIECES += ["However", "weil ", "es ist ", "Dr", "we go", "\n\n", "e.g.", "who is so "]
PIECES += ["*", "_", "> ", "](/a)"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.booleans())
def test_any_text_gives_spans_that_its_quotes_select(english, german, text, in_english):
    suggester = english if in_english else german
    document = draft(new_document(text), suggester)
    for entry in (*document.statements.values(), *document.candidates):
        assert entry.at
        assert span_of(text, entry) == entry.at
    for statement in document.statements.values():
        assert suggester.without_joiners(statement.text).strip()
        assert why_statement(text, statement, suggester)
    start, end = suggester.clause_at(text, len(text) // 2)
    assert 0 <= start <= end <= len(text)


def test_everything_but_drafting_works_without_spacy():
    script = """
import sys
import argmine.cli.learn, argmine.cli.mine
from argmine.document.model import Graph, Statement
from argmine.storage.settings import Settings
from argmine.suggest.suggester import *
graph = Graph({"S1": Statement(at=((0, 5),)), "S2": Statement(at=((7, 15),))})
assert rank_targets(load_suggester(Settings()), "We go. It rains.", graph, "S2")
assert rule_suggester("en").clause_at("We go.", 1) == (0, 5)
assert not {"spacy", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
