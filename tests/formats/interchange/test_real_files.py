"""Files that other tools wrote. What they hold is counted here without our readers."""

import json
import re

import pytest

from argmine.errors import ArgmineError
from argmine.formats.foreign_file import ForeignFile
from tests.formats.interchange.helpers import results_of, words


def read(path, units, relations):
    [result] = results_of(ForeignFile.read(path))
    for kind, total in ("unit", units), ("relation", relations):
        counts = result.counts(kind)
        assert counts["carried"] + counts["merged"] + counts["left_out"] == total, path
    document = result.document
    assert len(document.statements) == result.counts("unit")["carried"]
    assert len(document.links) == result.counts("relation")["carried"]
    return document


def test_the_microtexts(shared):
    paths = sorted(shared.glob("data/mining/microtexts/*/*.xml"))
    assert len(paths) == 198
    for path in paths:
        xml = path.read_text("utf-8")
        document = read(path, xml.count("<edu "), xml.count("<edge ") - xml.count('type="seg"'))
        types = [stance.type for stance in document.stances.values()]
        assert len(document.statements) == xml.count("<adu ")
        assert types.count("undercuts") == xml.count('type="und"')
        assert types.count("rebuts") == xml.count('type="reb"')
        assert sum(len(link.joint_with) for link in document.links.values()) == xml.count('"add"')
        assert sum(s.reconstructed for s in document.statements.values()) == xml.count("implicit=")
        assert len(document.main_claims) == 1


def test_abstrct(shared):
    paths = sorted(shared.glob("data/mining/brat/*.ann"))
    assert len(paths) == 5
    for path in paths:
        records = path.read_text("utf-8")
        quotes = re.findall(r"^T.*\t(.*)", records, re.MULTILINE)
        document = read(path, len(quotes), len(re.findall("^R", records, re.MULTILINE)))
        found = [words(document, statement) for statement in document.statements.values()]
        assert found == [[quote.strip()] for quote in quotes]
        assert len(document.connectors) == records.count("\tSupport ")


def test_the_aif_files(shared):
    paths = sorted(shared.glob("data/interchange/*aif*/*.json"))
    assert len(paths) == 6
    for path in paths:
        data = json.loads(path.read_bytes())
        types = [node["type"] for node in data.get("AIF", data)["nodes"]]
        document = read(path, types.count("I"), types.count("RA") + types.count("CA"))
        for statement in document.statements.values():
            assert words(document, statement) == [statement.text]


@pytest.mark.parametrize(
    ("name", "layers"),
    [
        ("brat/080-event-annotation.ann", r"Protein \(16\), Binding \(4\)"),
        ("brat/110-note_annotation.ann", "Protein .*Complex .*Part-of"),
        ("uima/smileys.xmi", r"NamedEntity \(5\)"),
        ("uima/slot-feature.cas.json", "SimpleSpan .*SimpleLinkHost"),
        ("uima/testSimpleSlotFeature.xmi", "SimpleSpan .*SimpleLinkHost"),
        ("uima/testSimpleSameRoleSlotFeature.xmi", "SimpleSpan .*SimpleLinkHost"),
        ("uima/testZeroLengthSlotFeature1.xmi", "SimpleSpan .*SimpleLinkHost"),
        ("uima/testUnsetSlotFeature.xmi", "SimpleSpan .*FlexLinkHost"),
    ],
)
def test_a_file_with_no_arguments_gets_a_list_of_what_it_holds(shared, name, layers):
    with pytest.raises(ArgmineError, match=f"It holds: .*{layers}"):
        results_of(ForeignFile.read(shared / "data/interchange" / name))


@pytest.mark.parametrize("name", ["testSimpleSlotFeature.xmi", "slot-feature.cas.json"])
def test_uimas_own_links_through_a_mapping(shared, name):
    file = ForeignFile.read(shared / "data/interchange/uima" / name)
    mapping = {"SimpleSpan": "statement", "SimpleLinkHost": "connector"}
    [result] = results_of(file, **mapping, p1="premise", p2="conclusion")
    statements, [connector] = result.document.statements, result.document.connectors.values()
    assert (statements[connector.premise].text, statements[connector.conclusion].text) == (
        "is",
        "a",
    )
