import pytest

from argmine.document.model import Connector, Stance
from tests.formats.interchange.helpers import fates, imported, words


def microtext(edus, edges):
    """EDUs by their text, with * for an implicit one; edges as "ID SOURCE TYPE TARGET"."""
    body = [
        f'<edu id="e{n}" implicit="{str("*" in edu).lower()}">{edu.strip("*")}</edu>'
        for n, edu in enumerate(edus, 1)
    ]
    rows = [edge.split() for edge in edges.split(",")]
    wholes = dict.fromkeys(target for _, _, type, target in rows if type == "seg")
    body += [f'<{"joint" if id[0] == "j" else "adu"} id="{id}"/>' for id in wholes]
    body += ['<edge id="{}" src="{}" type="{}" trg="{}"/>'.format(*row) for row in rows]
    return imported(f"<arggraph>{''.join(body)}</arggraph>")


def test_joint_premises_and_undercuts():
    segments = ",".join(f"s{n} e{n} seg a{n}" for n in range(1, 6))
    edges = "c1 a2 exa a1, c2 a3 add c1, c3 a4 add c2, c4 a5 und c2"
    result = microtext("ABCDE", f"{segments},{edges}")
    assert result.document.links == {
        "T1": Connector("S1", "S2", joint_with=("S3", "S4"), labels={"kind": "exa"}),
        "A1": Stance("undercuts", "S5", "T1", labels={"kind": "und"}),
    }
    assert result.document.main_claims == ("S1",)
    assert result.counts("relation") == {"total": 4, "carried": 2, "merged": 2, "left_out": 0}


def test_a_restatement_is_a_fragment_and_a_loose_edu_is_nothing():
    result = microtext(["Yes.", "Well.", "Indeed."], "s1 e1 seg a1, s2 e3 seg a1")
    document = result.document
    [statement] = document.statements.values()
    assert (statement.text, words(document, statement)) == ("Yes.", ["Yes.", "Indeed."])
    assert fates(result) == {"a1": "carried", "e2": "left_out", "e3": "merged"}


def test_joined_edus_are_one_statement():
    result = microtext(["If so,", "then so."], "s1 e1 seg j1, s2 e2 seg j1, s3 j1 seg a1")
    assert result.document.statements["S1"].text == "If so, then so."


def test_an_implicit_claim_is_reconstructed_if_it_is_used():
    edges = "s1 e1 seg a1, s2 e2 seg a2, s3 e3 seg a3, c1 a1 reb a2"
    document = microtext(["A.", "*B.", "*C."], edges).document
    assert document.text == "A."
    assert [s.reconstructed for s in document.statements.values()] == [False, True, False]
    assert document.stances == {"A1": Stance("rebuts", "S1", "S2", labels={"kind": "reb"})}


def test_an_unknown_element_is_listed():
    assert fates(imported('<arggraph><scheme id="s"/></arggraph>')) == {"s": "left_out"}


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ("KOI8-R", "koi8-r", "Да"),
        ("windows-1252", "windows-1252", "“Né”"),
        ("UTF-8", "utf-16", "Да"),
        ("UTF-16", "utf-8", "Да"),
    ],
)
def test_xml_is_read_in_the_encoding_that_it_declares_or_was_saved_in(declared, saved, text):
    content = (
        f'<?xml version="1.0" encoding="{declared}"?>'
        f'<arggraph><edu id="e"><![CDATA[{text}]]></edu></arggraph>'
    )
    assert imported(content.encode(saved)).document.text == text
