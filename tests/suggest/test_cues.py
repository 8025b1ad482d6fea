import pickle

import pytest
import spacy

from argmine.document.spans import anchored, new_document
from argmine.storage.annotation_file import open_file
from argmine.storage.project import Settings
from argmine.suggest.suggester import Overrides, load_suggester
from tests.suggest.engines import with_draft


def cues(suggester, text):
    return [(text[cue.start : cue.end], cue.kind) for cue in suggester.cues(text)]


@pytest.mark.parametrize(
    ("text", "cue", "kind", "likely", "side"),
    [
        ("We stay, since the road is shut.", "since", "reason", "connector", "after"),
        ("It rains, so we stay.", "so", "reason", "connector", "before"),
        ("It rains. So we stay.", "So", "reason", "connector", "before"),
        ("It rains. So we can stay.", "So", "reason", "connector", "before"),
        ("We stay, as it is late.", "as", "reason", "connector", "after"),
        ("It rains. As a\n   result we stay.", "As a\n   result", "reason", "connector", "before"),
        ("😀 It rains.\n\nThat’s why we stay.", "That’s why", "reason", "connector", "before"),
        ("It is dear, but it works.", "but", "contrast", "stance", None),
        ("It is dear, but worth it.", "but", "contrast", "stance", None),
        ("It rains. So why go out?", "So", "reason", "connector", "before"),
        ("We stay unless it clears.", "unless", "condition", "content", None),
        ("We stay because of the rain.", "because of", "cause", "content", None),
        ("Ann, having no car, walks.", "having", "participle", "connector", "after"),
        ("The law, backed by voters, stands.", "backed by", "participle", "connector", "after"),
        ("It is free, in other words a gift.", "in other words", "rephrasing", "connector", None),
        ("I am convinced that it works.", "I am convinced that", "attitude", "rhetorical", None),
        ("Who could deny that it works?", "Who could deny", "question", "rhetorical", None),
        ("According to Ann it works.", "According to", "attribution", "content", None),
        ("Secondly, it works.", "Secondly", "structure", "structure", None),
    ],
)
def test_english_cues(english, text, cue, kind, likely, side):
    [found] = english.cues(text)
    assert text[found.start : found.end] == cue
    assert (found.kind, found.likely, found.premise_side) == (kind, likely, side)


@pytest.mark.parametrize(
    "text",
    [
        "Since 1990 the town has grown.",
        "It has rained since we arrived.",
        "The town is so big.",
        "Hello! So we are here.",
        "It has trams as well as buses.",
        "He is as tall as she is.",
        "We waited for a while.",
        "The so-called plan is not yet done.",
        "It is all but over.",
        "It is not only cheap but it is fast.",
        "So far it works.",
        "Why did she so badly want it?",
        "Being poor is hard.",
        "We travel, often by train.",
    ],
)
def test_other_uses_of_the_same_words_are_no_cues(english, text):
    assert cues(english, text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wir bleiben, da es regnet.", [("da", "reason")]),
        ("Da steht ein Haus.", []),
        ("Wir bleiben, denn es regnet.", [("denn", "reason")]),
        ("Was ist denn los?", []),
        ("Während des Tages schläft er.", []),
        ("Es hilft z.B. Kindern.", [("z.B.", "example")]),
        ("Obwohl es regnet, gehen wir.", [("Obwohl", "contrast")]),
    ],
)
def test_german_cues(german, text, expected):
    assert cues(german, text) == expected


def test_a_rule_is_muted_in_all_its_forms_and_a_retired_one_may_be_named(english, tmp_path):
    patterns = tmp_path / "patterns.yaml"
    patterns.write_text("mute: [given, who-is-so]")
    text = "Given the cost, we stay. Given that it rains, we stay."
    assert [cue.rule for cue in english.cues(text)] == ["given", "given"]
    assert not load_suggester(Settings(), Overrides("en", patterns=patterns)).cues(text)


def test_offsets_hold_across_chunks(english):
    text = "It   rains,\tso we stay.\n\n" * 1200
    assert cues(english, text) == [("so", "reason")] * 1200


def test_galileo_has_the_procedures_candidates(shared, english):
    expected = anchored(open_file(shared / "cases/galileo/galileo.yaml").document)
    found = {
        candidate.at for candidate in with_draft(new_document(expected.text), english).candidates
    }
    assert len(expected.candidates) == 8
    assert {each.at[0][0] for each in expected.candidates} <= {at[0][0] for at in found}
    assert len(found) <= 12


def test_the_spacy_component_fills_doc_spans():
    import argmine.suggest.component  # noqa: F401

    nlp = spacy.blank("en")
    nlp.add_pipe("argmine_cues")
    nlp = pickle.loads(pickle.dumps(nlp))  # as nlp.pipe(n_process=2) does on Windows and macOS
    doc = nlp("It rains. As a\nresult, the roads, blocked by mud, are shut.")
    assert [(span.text, span.label_, span.id_) for span in doc.spans["cues"]] == [
        ("As a\nresult", "reason", "therefore"),
        ("blocked by", "participle", "participle-by"),
    ]
    assert len(nlp("").spans["cues"]) == 0
