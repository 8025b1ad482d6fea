import pytest

from argmine.document.model import Connector, Stance
from argmine.errors import ArgmineError
from tests.documents import document_from
from tests.formats.interchange.helpers import fates, imported, words, written, xmi

STATEMENTS = """
    <c:Statement xmi:id="2" sofa="1" begin="0" end="1"/>
    <c:Statement xmi:id="3" sofa="1" begin="5" end="6"/>
    <c:Statement xmi:id="4" sofa="1" begin="7" end="8"/>
"""
THREE_FEATURES = """
    <c:Connector xmi:id="5" sofa="1" begin="2" end="4"
        conclusion="6" premise="7" leverStatement="8"/>
    <c:ConnectorConclusionLink xmi:id="6" target="3"/>
    <c:ConnectorPremiseLink xmi:id="7" role="" target="2"/>
    <c:ConnectorLeverStatementLink xmi:id="8" role="any" target="4"/>
"""
ONE_FEATURE = """
    <c:Connector xmi:id="5" sofa="1" begin="2" end="4" links="8 7 6"/>
    <c:ConnectorLinksLink xmi:id="6" role="Conclusion" target="3"/>
    <c:ConnectorLinksLink xmi:id="7" role="premise" target="2"/>
    <c:ConnectorLinksLink xmi:id="8" role="lever statement" target="4"/>
"""
PLAIN = xmi("A so B C", ONE_FEATURE + STATEMENTS)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        xmi("A so B C", STATEMENTS + THREE_FEATURES),
        PLAIN.replace("xmi:", "x:").replace("xmlns:xmi", "xmlns:x"),
    ],
    ids=["one feature", "three features", "another prefix"],
)
def test_the_layers_of_the_procedure(content):
    result = imported(content)
    document = result.document
    assert [statement.text for statement in document.statements.values()] == ["A", "B", "C"]
    assert document.connectors == {"T1": Connector("S2", "S1", "S3")}
    assert [(c.cue, c.connector) for c in document.candidates] == [("so", "T1")]
    assert (result.remarks(), result.name) == ([], "")


def test_other_names_need_a_mapping():
    content = PLAIN.replace("c:Statement", "c:Unit").replace("c:Connector ", "c:Marker ")
    with pytest.raises(ArgmineError, match=r"It holds: Unit \(3\), Marker \(1\)"):
        imported(content)
    assert fates(imported(content, unit="statement"))["5"] == "left_out"
    mapping = {"webanno.custom.Unit": "Statement", "marker": "connector"}
    assert imported(content, **mapping).document.connectors["T1"].lever_statement == "S3"


def test_a_relation_layer_is_read_by_its_labels():
    relations = "".join(
        f'<c:Arc xmi:id="{id}" sofa="1" begin="5" end="6" Governor="{source}" Dependent="3" '
        f'label="{label}"/>'
        for id, source, label in [(5, 2, "Support"), (6, 4, "attack"), (7, 4, "repeats")]
    )
    result = imported(xmi("A so B C", STATEMENTS + relations))
    assert result.document.links == {
        "T1": Connector("S2", "S1", labels={"kind": "Support"}),
        "A1": Stance("rebuts", "S3", "S2", labels={"kind": "attack"}),
    }
    assert result.document.candidates == ()
    assert result.remarks()[0].startswith("left out 7: 'Arc repeats' has no meaning")


def test_a_lemma_is_no_claim_and_a_token_is_no_loss():
    more = """
        <c:Lemma xmi:id="5" sofa="1" begin="0" end="1" value="claim"/>
        <c:Token xmi:id="6" sofa="1" begin="0" end="1"/>
    """
    result = imported(xmi("A so B C", STATEMENTS + more))
    assert result.counts("unit") == {"total": 4, "carried": 3, "merged": 0, "left_out": 1}


@pytest.mark.parametrize(
    ("old", "new", "remark"),
    [
        (' target="4"', "", None),
        ('role="lever statement"', "", "carried 5: its link 'links' has no role here"),
        (' target="3"', "", "left out 5: it lacks a conclusion"),
        ('links="8 7 6"', 'links=""', "left out 5: it lacks a conclusion"),
        ('begin="7" end="8"', 'begin="7" end="80"', "left out 4: it has no words"),
    ],
)
def test_unfinished_annotations_are_tolerated(old, new, remark):
    remarks = imported(PLAIN.replace(old, new)).remarks()
    assert remarks[0].startswith(remark) if remark else not remarks


@pytest.mark.parametrize(
    ("text", "begin", "start"),
    [("A.\r\nso B.", 4, 3), ("😀 A so B", 5, 4), ("Cafe\u0301 so B", 6, 5), ("\ufeffA so", 3, 2)],
)
def test_offsets_follow_the_text_into_its_canonical_form(text, begin, start):
    body = f'<c:Statement xmi:id="2" sofa="1" begin="{begin}" end="{begin + 2}"/>'
    document = imported(xmi(text, body)).document
    assert document.statements["S1"].at == ((start, start + 2),)
    assert words(document, document.statements["S1"]) == ["so"]


def test_a_form_feed_becomes_a_space_and_is_listed():
    output = written("inception", document_from("statements: {S1: {text: B, span: B}}", "A\fB"))
    assert output.losses == ("1 control character in the text (now spaces)",)
    document = imported(output.files[".xmi"]).document
    assert (document.text, document.statements["S1"].at) == ("A B", ((2, 3),))
