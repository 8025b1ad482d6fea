"""Other people's readers load our exports. They accept broken files, so the content is compared."""

import json
from html.parser import HTMLParser

import arguebuf
import cassis
import pytest
from bioc import brat

from argmine.document.readings import graph_of
from argmine.resources import DATA
from argmine.storage.annotation_file import open_file
from tests.documents import document_from
from tests.formats.interchange.helpers import TEXT, example, imported, written


def test_arguebuf_finds_every_node_and_edge():
    document = example()
    graph = arguebuf.load.xaif(json.loads(written("xaif", document).files[".json"]))
    assert [node.plain_text for node in graph.atom_nodes.values()] == [
        statement.text for statement in document.statements.values()
    ]
    support, attack = graph.scheme_nodes.values()
    assert isinstance(support.scheme, arguebuf.Support)
    assert isinstance(attack.scheme, arguebuf.Attack)
    assert {node.label for node in graph.incoming_nodes(attack)} == {
        "Al is a god.",
        "Gods do not die.",
    }
    assert set(graph.outgoing_nodes(attack)) == {support}
    assert [node.label for node in graph.outgoing_nodes(support)] == ["Al dies."]
    assert len(graph.edges) == 6


def test_what_arguebuf_itself_writes_is_read():
    graph, resource = arguebuf.Graph(), arguebuf.Resource("Go, for it is late.", title="Time")
    claim = arguebuf.AtomNode("We should go", reference=arguebuf.Reference(resource, 0, "Go"))
    reason = arguebuf.AtomNode("It is late", participant=arguebuf.Participant("Al"))
    step = arguebuf.SchemeNode(arguebuf.Support.SIGN)
    graph.add_edge(arguebuf.Edge(reason, step))
    graph.add_edge(arguebuf.Edge(step, claim))
    graph.major_claim = claim
    document = imported(arguebuf.dump.dict(graph)).document
    statements = [(each.span, each.speaker) for each in document.statements.values()]
    assert statements == [("Go", ""), ("it is late", "Al")]
    assert (document.title, document.main_claims) == ("Time", ("S1",))
    assert document.connectors["T1"].inputs == ("S2",)


def test_html_parser_finds_well_nested_highlights_with_unique_ids():
    class Highlights(HTMLParser):
        def __init__(self):
            super().__init__()
            self.ids, self.open, self.words = [], [], {}

        def handle_starttag(self, tag, attributes):
            given = dict(attributes)
            self.ids += [given["id"]] if "id" in given else []
            self.open.append(given.get("id") or f"node{given['data-node']}")

        def handle_endtag(self, tag):
            self.open.pop()

        def handle_data(self, data):
            for id in self.open:
                self.words[id] = self.words.get(id, "") + data

    spans = {"S1": "a <i>", "S2": "<i> c", "S3": "a <i>"}
    statements = {id: {"text": id, "span": span} for id, span in spans.items()}
    document = document_from(json.dumps({"statements": statements}), "a <i> c d")
    reader = Highlights()
    reader.feed(json.loads(written("xaif", document).files[".json"])["text"])
    assert reader.words == {"node1": "a <i>", "node2": "<i> c", "node3": "a <i>"}
    assert (sorted(reader.ids), reader.open) == (["node1", "node2", "node3"], [])


def loaded_cas(files):
    types = cassis.load_typesystem(files["TypeSystem.xml"])
    return cassis.load_cas_from_xmi(files[".xmi"], typesystem=types)


@pytest.fixture
def cas():
    return loaded_cas(written("inception", example()).files)


def test_cassis_finds_the_text_the_spans_and_the_roles(cas):
    def targets(slots):
        return [link.target.get_covered_text() for link in slots.elements]

    statements = {s.identifier: s for s in cas.select("webanno.custom.Statement")}
    [connector], [stance] = (cas.select(f"webanno.custom.{t}") for t in ("Connector", "Stance"))
    assert cas.sofa_string == TEXT
    assert {id: s.text for id, s in statements.items()} == {
        id: statement.text for id, statement in example().statements.items()
    }
    assert targets(statements["men"].continuation) == ["die"]
    assert statements["gods"].reconstructed is True
    assert connector.get_covered_text() == "so"
    assert targets(connector.conclusion) == ["Al dies"]
    assert targets(connector.premise) == ["Men"]
    assert targets(connector.leverstatement) == ["Al is a man"]
    assert (stance.kind, targets(stance.target)) == ("undercuts", ["so"])
    assert targets(stance.source) == ["Al is\na god", ""]


@pytest.mark.parametrize("form", ["to_xmi", "to_json"])
def test_we_read_what_cassis_writes(cas, form):
    assert imported(getattr(cas, form)()).document.entries == example().entries


def test_bioc_finds_the_spans_and_the_roles():
    files = written("brat", example()).files
    document = brat.loads(files[".txt"], files[".ann"])

    for entity in document.entities:
        assert entity.text == " ".join(TEXT[at.begin : at.end] for at in sorted(entity.locations))
    quotes = {entity.id: entity.text for entity in document.entities}
    assert list(quotes.values()) == [
        *("Men die", "Al is a man", "Al dies", "Al is a god", "Al"),
        *("so", "Al"),
    ]
    connector, stance = document.events
    # The reconstruction and the stance with no cue only borrow their word, and say so.
    borrowing = [mark.refid for mark in document.attributes if mark.type == "Unanchored"]
    assert borrowing == [stance.arguments["Source2"], stance.id]
    assert {role: quotes[id] for role, id in connector.arguments.items()} == {
        "Conclusion": "Al dies",
        "Premise": "Men die",
        "Lever": "Al is a man",
    }
    assert (stance.type, stance.arguments["Target"]) == ("Undercuts", connector.id)
    assert [note.text for note in document.notes if note.type == "AnnotatorNotes"] == [
        statement.text for statement in example().statements.values()
    ]


@pytest.mark.parametrize("name", ["abstract", "editorial", "ruling"])
def test_every_reading_of_the_examples_loads_as_it_is(name):
    document = open_file(DATA / f"annotations/{name}.yaml").anchored
    for reading in document.reading_names:
        graph = graph_of(document, reading)
        texts = sorted(statement.text for statement in graph.statements.values())

        aif = arguebuf.load.xaif(json.loads(written("xaif", document, reading).files[".json"]))
        assert sorted(node.plain_text for node in aif.atom_nodes.values()) == texts
        assert len(aif.edges) == sum(len(link.inputs) + 1 for link in graph.links.values())

        cas = loaded_cas(written("inception", document, reading).files)
        assert sorted(each.text for each in cas.select("webanno.custom.Statement")) == texts
        assert len(cas.select("webanno.custom.Connector")) == len(graph.connectors)
        assert len(cas.select("webanno.custom.Stance")) == len(graph.stances)

        files = written("brat", document, reading).files
        standoff = brat.loads(files[".txt"], files[".ann"])
        assert (len(standoff.entities), len(standoff.events)) == (
            len(graph.entries),
            len(graph.links),
        )
        for entity in standoff.entities:
            words = (document.text[at.begin : at.end] for at in sorted(entity.locations))
            assert entity.text == " ".join(words)
