"""Rows, graphs and Docs, read back by pandas, networkx and spaCy themselves."""

import networkx
import pandas
import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab

import argmine
from argmine import Assessment, Document, Statement, edits


@pytest.fixture(scope="module")
def ruling():
    return argmine.example("ruling")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for name in ("abstract", "editorial", "ruling"):
        argmine.save(argmine.example(name), folder / f"{name}.yaml")
    return folder


def test_rows_have_the_verdicts_of_every_reading(ruling):
    table = pandas.DataFrame(argmine.to_records(ruling, all_readings=True))
    for name, rows in table.set_index("id").groupby("reading"):
        assert rows["status"].to_dict() == argmine.extensions(ruling, name).status
        assert rows["weight"].to_dict() == argmine.weigh(ruling, name).strength
    assert table["reading"].nunique() == 2
    assert not table.duplicated().any()  # which pandas can tell only if every cell is a scalar


@pytest.mark.parametrize("section", ["statements", "connectors", "stances", "candidates"])
def test_the_rows_of_a_corpus_all_have_the_same_keys(corpus, section):
    rows = argmine.to_records(corpus, section=section)
    assert {row["document"] for row in rows} == {"abstract", "editorial", "ruling"}
    assert len({tuple(row) for row in rows}) == 1


def test_a_proposal_has_a_row_without_a_verdict():
    rated = Statement("Rated.", evidence={"year": 2020}, assessment=Assessment("verified", "Seen."))
    document = Document(statements={"S1": rated, "S2": Statement("Maybe.", proposed=True)})
    first, second = argmine.to_records(document)
    assert (first["status"], first["assessment"], first["year"]) == ("accepted", "verified", 2020)
    assert (second["status"], second["proposed"], list(second)) == (None, True, list(first))


def test_a_graph_keeps_roles_and_undercuts_through_graphml(ruling, tmp_path):
    networkx.write_graphml(argmine.to_networkx(ruling), tmp_path / "ruling.graphml")
    graph = networkx.read_graphml(tmp_path / "ruling.graphml")
    assert set(graph) == set(argmine.reading(ruling).entries)
    roles = {source: role for source, _, role in graph.in_edges("T2", "role")}
    assert roles == {"S3": "premise", "S4": "lever", "S5": "joint", "A3": "target"}
    assert (graph.nodes["A3"]["kind"], graph.edges["A3", "T2"]["type"]) == ("stance", "undercuts")
    assert argmine.to_networkx(ruling, "R-aside").nodes["S1"]["status"] == "unsupported"


def test_spans_are_exact_inside_words_across_gaps_and_in_odd_spacing():
    text = " 🚋 Trams  are un-\nbeatable, so  \t go. " + "!" * 5000
    document = Document(text=text, language="en")
    for words in ((4, 13), [(3, 8), (18, 22)], "go"):
        document = edits.add_statement(document, words)
    doc = argmine.to_spacy(edits.add_candidate(document, "so"))
    assert doc.text == text
    assert [(span.id_, span.text) for span in doc.spans["statements"]] == [
        ("S1", "rams  are"),
        ("S2", "Trams"),
        ("S2", "beat"),
        ("S3", "go"),
    ]
    assert [(span.label_, span.text) for span in doc.spans["cues"]] == [("open", "so")]


def test_the_command_writes_a_corpus_as_one_docbin(corpus, ruling, run, tmp_path):
    out = tmp_path / "corpus.spacy"
    assert run("export", corpus, "--to", "spacy", "--out", out).exit_code == 0
    docs = {
        d.user_data["argmine"]["document"]: d for d in DocBin().from_disk(out).get_docs(Vocab())
    }
    assert list(docs) == ["abstract", "editorial", "ruling"]
    doc, graph = docs["ruling"], argmine.reading(ruling)
    assert doc.text == ruling.text
    assert [(s.id_, s.start_char, s.end_char) for s in doc.spans["statements"]] == [
        (id, *ends) for id, statement in graph.statements.items() for ends in statement.at
    ]
    assert doc.user_data["argmine"]["stances"]["A3"]["target"] == "T2"
