"""The engine llm proposes a project's labels."""

import json

import argmine

TEXT = "We should close the ford, because it floods every winter."
LISTS = '[labels.statement]\nkind = ["fact", "policy"]\n[labels.link]\nscheme = ["cause"]\n'
ANSWER = {
    "statements": [
        {"id": "S1", "sentence": 1, "quote": "close the ford", "labels": {"kind": "Policy"}},
        {"id": "S2", "sentence": 1, "quote": "it floods", "labels": {"kind": "guess", "a": "b"}},
    ],
    "main_claims": ["S1"],
    "links": [
        {
            "id": "L1",
            "sources": ["S2"],
            "type": "supports",
            "target": "S1",
            "labels": {"scheme": "cause"},
        }
    ],
}


def drafted(llm, folder, settings):
    """The labels of each entry, and all that was sent."""
    llm.answer = ANSWER
    (folder / "argmine.toml").write_text(settings)
    (folder / "ford.txt").write_text(TEXT)
    argmine.mine_files(folder / "ford.txt", engine="llm", language="en", notify=lambda _: None)
    entries = argmine.load(folder / "ford.yaml").entries.values()
    return [each.labels for each in entries], json.dumps([each.body for each in llm.received])


def test_only_values_from_the_lists_are_proposed(llm, tmp_path):
    labels, sent = drafted(llm, tmp_path, LISTS)
    assert labels == [{"kind": "policy"}, {}, {"scheme": "cause"}]
    assert '"enum": ["fact", "policy", ""]' in sent
    assert "S2: its kind must be one of: fact, policy." in sent


def test_without_lists_nothing_is_said_of_labels(llm, tmp_path):
    labels, sent = drafted(llm, tmp_path, '[labels.document]\ngenre = ["letter"]')
    assert labels == [{}, {}, {}]
    assert "labels" not in sent
