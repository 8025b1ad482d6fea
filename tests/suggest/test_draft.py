import subprocess
import sys
from dataclasses import replace

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from argmine.document.model import Candidate, Reading, Statement
from argmine.document.spans import new_document, span_of
from argmine.edits import join
from argmine.storage.project import Settings
from argmine.suggest.suggester import Overrides, load_suggester, rule_suggester
from argmine.suggest.why import why_candidate, why_statement
from tests.suggest.engines import with_draft

TRAM = "We should build the tram, because demand is high. However, it is dear."


def wordings(suggester, text):
    return [s.text for s in with_draft(new_document(text), suggester).statements.values()]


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
        ("First. The tram is quiet. 2d. It is cheap.", ["The tram is quiet.", "It is cheap."]),
        ("Abolish the tax. Power corrupts.", ["Abolish the tax.", "Power corrupts."]),
        ("We stay, especially because it rains.", ["We stay.", "It rains."]),
        ("Trams are dear, but will last long.", ["Trams are dear.", "Trams will last long."]),
        ("It is dear, which makes it rare.", ["It is dear.", "This makes it rare."]),
        (
            "We deny that it is dear; and that it is slow.",
            ["We deny that it is dear.", "We deny that it is slow."],
        ),
        ("This shows, that though it is dear, it works.", ["It is dear.", "It works."]),
        ("It may be objected that fares will rise.", ["Fares will rise."]),
        ("If it be said that it is dear, we answer that it lasts.", ["It is dear.", "It lasts."]),
        (
            "We go, though it is late, yet, we fear it.",
            ["We go.", "It is late, yet, we fear it."],
        ),
        ("Still, prices rose. Still we pay.", ["Prices rose.", "We pay."]),
        ("Clearly trams are better.", ["Trams are better."]),
        ("It is not dear, because it is common.", ["It is not dear.", "It is common."]),
        ("We must not go because it is late.", ["We must not go.", "It is late."]),
        ("We told the\fCouncil.", ["We told the Council."]),
    ],
)
def test_english_statements(english, text, expected):
    assert wordings(english, text) == (expected or [text])


@pytest.mark.parametrize(
    "text",
    [
        "Fares, however reduced, would be too high.",
        "However hard we try, it fails.",
        "Even when it rains, we go.",
        "Given the cost, we stay.",
        "Clearly defined rules are better.",
        "Still water runs deep.",
        "Obviously false claims are rare.",
        "In contrast to buses, trams are quiet.",
        "It is not dear because it is rare.",
        "People don't buy it simply because it is cheap.",
        "No doubt remains.",
        "I believe in the common good of all.",
        "I am sure of it.",
        "Who could deny the facts?",
        "The powers thus granted are few.",
        "This suggests that it works.",
        "While the court sits they cannot act.",
        "It is void; I mean so long as it is unsigned.",
        "There can be but few towns which have trams.",
        "Either we pay, or we walk.",
        "Nobody pays, but can ride.",
        "The ride is fun, but do not try it.",
        "They obey the law, and never try to change it.",
        "We stay not because it rains, but because it is late.",
        "It is cheap; therefore, good.",
        "It has no driver; no engine of its own.",
        "The law is void, because contrary to the charter, and must go.",
        "We cut the fare, thereby raising demand.",
    ],
)
def test_a_sentence_stays_whole_rather_than_lose_a_word_or_leave_a_fragment(english, text):
    assert wordings(english, text) == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The tram, however, has no engine; and can make no smoke.", "The tram has no engine; and"),
        ("However, it is dear; it is, therefore, rare.", "It is dear; it is rare."),
        ("Although it is dear, we build it.", "Although it is dear, we build it."),
        ("We stay, because it rains.", "We stay, because it rains."),
        ("We stay, even if it rains.", "We stay, even if it rains."),
        ("It is dear. However, it works.", "It is dear. It works."),
        ("Old trams, although they are slow, work.", "Old trams, although they are slow, work."),
    ],
)
def test_joined_proposals_read_as_the_text_does(english, text, expected):
    [joined] = join(with_draft(new_document(text), english), "S1", "S2").statements.values()
    assert joined.text.startswith(expected)
    assert joined.at == ((0, len(text) - 1),)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "block",
    [
        "```python\nprint('It is so, because it is.')\n```",
        "~~~\nrun it now\n~~~",
        "    total = fares * riders",
        "| Line | Verdict |\n|---|---|\n| 4 | It is slow. |",
        "<!-- This is a note.\n\nIt is private. -->",
        '[plan]: https://example.org/plan "It is the plan"',
        "![The tram is red.](tram.png)",
    ],
)
def test_code_and_tables_are_no_claims(english, block, newline):
    text = f"We need a tram.\n\n{block}\n\nIt is quiet.".replace("\n", newline)
    found = [text[start:end] for [(start, end)] in english.statements(text)]
    assert found == ["We need a tram", "It is quiet"]
    assert not english.cues(text)


@pytest.mark.parametrize(
    "text",
    [
        "    We need a tram.\n\n\tIt is quiet.",
        "---\nWe need a tram.\n---\n\nIt is quiet.",
        "~~~\n\nWe need a tram.\n\n~~~\n\nIt is quiet.",
    ],
)
def test_plain_text_that_looks_like_markdown_loses_nothing(english, text):
    assert wordings(english, text) == ["We need a tram.", "It is quiet."]


@pytest.mark.parametrize(
    "fields", ["title: 'Trams: a plea'\nauthor: [Ann, Bo]", "title: Trams: a plea\nauthor: Ann, Bo"]
)
def test_front_matter_describes_the_text_and_claims_nothing(english, fields):
    document = with_draft(
        new_document(f"---\n{fields}\ndate: 2024-03-01\n---\nWe need it."), english
    )
    about = document.title, document.author, document.date
    assert about == ("Trams: a plea", "Ann, Bo", "2024-03-01")
    assert [statement.text for statement in document.statements.values()] == ["We need it."]


def test_a_pipeline_gives_the_sentences_and_the_tags(english, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer", config={"punct_chars": ["/"]})
    verb = {"POS": "VERB", "MORPH": "Person=3|Tense=Pres|VerbForm=Fin"}
    nlp.add_pipe("attribute_ruler").add([[{"LOWER": "lingers"}]], verb)
    nlp.to_disk(tmp_path)
    parsing = load_suggester(Settings(), Overrides("en", model=str(tmp_path)))
    text = "# Air\n\nWe go. We stay / It is bad, and the smog lingers\n\nIt rains."
    assert wordings(parsing, text) == [
        "We go. We stay /.",
        "It is bad.",
        "The smog lingers.",
        "It rains.",
    ]
    assert "The smog lingers." not in wordings(english, text)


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
    document = with_draft(new_document(TRAM), english)
    assert all(statement.proposed for statement in document.statements.values())
    assert document.candidates[0] == Candidate(
        "because",
        ((26, 33),),
        kind="reason",
        rule="because",
        likely="connector",
        premise_side="after",
    )
    assert with_draft(document, english) == document


def test_a_draft_adds_only_what_existing_work_does_not_cover(english):
    before = replace(
        new_document(TRAM),
        statements={"S2": Statement("Demand is high.", "demand is high")},
        candidates=(Candidate("because", disposition="no_argument"),),
        readings={"main": Reading(), "other": Reading(drop=("S7",))},
    )
    after = with_draft(before, english)
    assert {id: s.text for id, s in after.statements.items()} == {
        "S2": "Demand is high.",
        "S8": "We should build the tram.",
        "S9": "It is dear.",
    }
    assert [candidate.cue for candidate in after.candidates] == ["because", "However"]


def test_each_suggestion_says_why(english):
    document = with_draft(new_document(TRAM), english)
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
    document = with_draft(new_document(text), suggester)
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
import argmine.cli.drafting_commands
from argmine.edits import join
from argmine.document.model import Graph, Statement
from argmine.storage.project import Settings
from argmine.suggest.ranking import rank_targets
from argmine.suggest.suggester import Overrides, load_suggester, rule_suggester
graph = Graph({"S1": Statement(at=((0, 5),)), "S2": Statement(at=((7, 15),))})
assert rank_targets(load_suggester(Settings(), Overrides()), "We go. It rains.", graph, "S2")
assert rule_suggester("en").clause_at("We go.", 1) == (0, 5)
assert not {"spacy", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
