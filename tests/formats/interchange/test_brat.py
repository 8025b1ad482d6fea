import pytest

from argmine.document.model import Connector, Stance, Statement
from argmine.errors import ArgmineError
from argmine.formats.foreign_file import ForeignFile
from tests.documents import document_from
from tests.formats.interchange.helpers import (
    fates,
    imported_brat,
    listed,
    results_of,
    words,
    written,
)

ABC = "T1\tMajorClaim 0 1\tA\nT2\tClaim 2 3\tB\nT3\tPremise 4 5\tC\n"


def test_the_usual_claims_premises_and_relations(tmp_path):
    records = ABC + (
        "R1\tsupports Arg1:T3 Arg2:T2\t\nR2\tPartial-Attack Arg1:T2 Arg2:T1\n"
        "R3\tattacks Arg1:T1 Arg2:R1\nA1\tStance T2 Against\n#1\tAnnotatorNotes T2\tCheck\n"
    )
    document = imported_brat(tmp_path, "A B C", records).document
    assert document.main_claims == ("S1",)
    assert document.statements["S2"].note == "Check"
    assert document.statements["S2"].labels == {"kind": "Claim", "stance": "Against"}
    assert document.links == {
        "T1": Connector("S2", "S3", labels={"kind": "supports"}),
        "A1": Stance("rebuts", "S2", "S1", strength="weak", labels={"kind": "Partial-Attack"}),
        "A2": Stance("undercuts", "S1", "T1", labels={"kind": "attacks"}),
    }


def test_everything_else_is_listed(tmp_path):
    records = ABC + (
        "T4\tPerson 0 1\tA\nR1\tCites Arg1:T3 Arg2:T2\nR2\tSupport Arg1:T4 Arg2:T2\n"
        "*\tEquiv T1 T2\nN1\tReference T4 Wiki:1\tA\nA1\tNegated T9\nnonsense\n"
    )
    result = imported_brat(tmp_path, "A B C", records)
    listed = {item.id for item in result.items if item.outcome == "left_out" and item.remark}
    assert listed == {"T4", "R1", "R2", "line 8", "A1", "line 10"}


def test_other_names_through_a_mapping(tmp_path):
    records = (
        ABC.replace("Premise", "Data") + "T4\tStep 1 1\t\nE1\tStep:T4 To:T1 From:T2 Warrant:T3"
    )
    mapping = {"Step": "connector", "To": "conclusion", "from": "premise", "warrant": "lever"}
    document = imported_brat(tmp_path, "A B C", records, data="statement", **mapping).document
    assert document.connectors == {"T1": Connector("S1", "S2", "S3", labels={"kind": "Step"})}


@pytest.mark.parametrize(
    ("text", "offsets"),
    [
        ("A.\r\nSo B.", "4 6"),
        ("A.\r\nSo B.", "3 5"),
        ("A.\nSo B.", "4 6"),
        ("A.\rSo B.", "3 5"),
        ("\ufeffA.\nSo B.", "3 5"),
        ("\ufeffA.\nSo B.", "4 6"),
        ("e\u0301.\nSo B.", "4 6"),
        ("e\u0301.\nSo B.", "3 5"),
        ("😀.\nSo B.", "3 5"),
        ("😀.\nSo B.", "4 6"),
    ],
)
def test_however_a_file_counts_the_offsets_select_the_quote(tmp_path, text, offsets):
    result = imported_brat(tmp_path, text, f"T1\tClaim {offsets}\tSo\r\n")
    assert result.document.statements["S1"].at == ((3, 5),)
    assert words(result.document, result.document.statements["S1"]) == ["So"]
    assert not result.remarks()


def test_wrong_offsets_are_never_believed(tmp_path):
    result = imported_brat(tmp_path, "so A so B", "T1\tClaim 6 8\tso\nT2\tClaim 3 4\tgone\n")
    moved, lost = result.document.statements.values()
    assert (moved.at, lost.at, lost.text) == (((5, 7),), (), "gone")
    assert len(result.remarks()) == 2


def test_a_span_over_a_line_break_is_split():
    document = document_from("statements: {S1: {text: Wet., span: it is wet}}", "it is \nwet")
    assert written("brat", document).files[".ann"].startswith("T1\tStatement 0 5;7 10\tit is wet\n")


def test_a_trigger_counts_as_merged_into_its_event(tmp_path):
    records = ABC + "T4\tConnector 3 3\t\nE1\tConnector:T4 Conclusion:T1 Premise:T2 Premise2:T3"
    result = imported_brat(tmp_path, "A B C", records)
    assert result.document.connectors["T1"].joint_with == ("S3",)
    assert (fates(result)["T4"], fates(result)["E1"]) == ("merged", "carried")


@pytest.mark.parametrize(
    "unanchored",
    [
        "T4\tStatement 2 2\t\nT5\tConnector 2 2\t\n",
        "T4\tStatement 2 3\tB\nT5\tConnector 2 3\tB\nA1\tUnanchored T4\nA2\tUnanchored E1\n",
    ],
)
def test_what_has_no_words_has_no_width_or_is_marked(tmp_path, unanchored):
    records = (
        ABC + unanchored + "#1\tAnnotatorNotes T4\tD\nE1\tConnector:T5 Conclusion:T1 Premise:T4"
    )
    document = imported_brat(tmp_path, "A B C", records).document
    assert document.statements["S4"] == Statement("D")
    assert (document.connectors, document.candidates) == ({"T1": Connector("S1", "S4")}, ())


def test_a_statements_notes_are_its_text(tmp_path):
    records = 'T1\tStatement 0 1\tA\n#1\tAnnotatorNotes T1\t"Cafe\u0301"'
    assert imported_brat(tmp_path, "A", records).document.statements["S1"].text == '"Café"'


def test_the_text_must_be_there(tmp_path):
    with pytest.raises(ArgmineError, match=r"Put lone\.txt in the same folder"):
        results_of(ForeignFile(tmp_path / "lone.ann", ABC.encode()))


def test_an_id_may_not_repeat(tmp_path):
    with pytest.raises(ArgmineError, match="ann:4: the ID 'T1' is used twice"):
        imported_brat(tmp_path, "A B C", ABC + ABC)


def marks(text, *labelled):
    """A record for each "LABEL words", which stand once in the text."""
    records = []
    for number, (label, _, quote) in enumerate((each.partition(" ") for each in labelled), 1):
        start = text.index(quote)
        records.append(f"T{number}\t{label} {start} {start + len(quote)}\t{quote}\n")
    return "".join(records)


def ends(document):
    return [
        (getattr(link, "type", "supports"), *link.inputs, link.target)
        for link in document.links.values()
    ]


def test_a_stance_links_a_claim_to_each_main_claim(tmp_path):
    records = marks("A B C D", "MajorClaim A", "Claim B", "Claim C", "MajorClaim D")
    records += "A1\tSide T2 Yes\nA2\tStance T3 Against\nR1\tsupports Arg1:T2 Arg2:T1"
    document = imported_brat(tmp_path, "A B C D", records, Side="stance", Yes="for").document
    assert ends(document) == [
        *(("supports", "S2", claim) for claim in ("S1", "S4")),
        *(("rebuts", "S3", claim) for claim in ("S1", "S4")),
    ]


def test_each_attribute_is_in_the_account(tmp_path):
    records = ABC + "T4\tPerson 0 1\tA\nA1\tMood T2 Calm\nA2\tStance T1 For\nA3\tStance T2 Mixed\n"
    records += "A4\tStrength T3 huge\nA5\tAge T4 9\nA6\tSpeaker T3 Al\nA7\tAxiom T3 maybe"
    result = imported_brat(tmp_path, "A B C", records)
    assert sorted(listed(result)) == ["A1", "A2", "A3", "A4", "A5", "A7", "T4"]
    assert (fates(result)["A6"], result.document.statements["S3"].speaker) == ("carried", "Al")
    assert result.document.statements["S2"].note == "Mood: Calm; Stance: Mixed"


def test_a_stance_with_no_main_claim_is_listed(tmp_path):
    result = imported_brat(tmp_path, "A", "T1\tClaim 0 1\tA\nA1\tStance T1 For")
    assert fates(result)["A1"] == "left_out"


@pytest.mark.parametrize("same", ["*\tEquiv T5 T2", "R4\tAgain Arg1:T5 Arg2:T2"])
def test_parts_and_repetitions_are_one_statement(tmp_path, same):
    text = "Trams, we say, run on time. Logs show it. Buses win. They are punctual."
    records = marks(
        text,
        "own_claim Trams",
        "own_claim run on time",
        "data Logs show it",
        "Claim Buses win",
        "MajorClaim They are punctual",
    )
    records += "R1\tparts_of_same Arg1:T2 Arg2:T1\nR2\tsupports Arg1:T3 Arg2:T2\n"
    result = imported_brat(
        tmp_path, text, f"{records}R3\tcontradicts Arg1:T4 Arg2:T5\n{same}", Again="same"
    )
    document = result.document
    assert (document.statements["S1"].text, document.main_claims) == ("Trams run on time", ("S1",))
    assert words(document, document.statements["S1"]) == [
        "Trams",
        "run on time",
        "They are punctual",
    ]
    assert ends(document) == [
        ("supports", "S2", "S1"),
        ("rebuts", "S3", "S1"),
        ("rebuts", "S1", "S3"),
    ]
    assert result.summary() == "5 units (3 carried, 2 merged), 4 relations (2 carried, 2 merged)"


@pytest.mark.parametrize(
    ("fed", "outcome"),
    [
        ("R1\tsupport Arg1:T2 Arg2:T1", "T1"),
        ("R1\tsupport Arg1:T2 Arg2:T1\nR2\tsupport Arg1:T2 Arg2:T1", "T1"),
        ("R1\tattack Arg1:T2 Arg2:T1", "A1"),
        ("R1\tsupport Arg1:T2 Arg2:T1\nR2\tsupport Arg1:T2 Arg2:T3", "feeds several links"),
        ("", "feeds no link"),
    ],
)
def test_an_undercut_of_a_premise_hits_the_one_link_that_it_feeds(tmp_path, fed, outcome):
    result = imported_brat(
        tmp_path, "A B C", f"{ABC}R9\tCuts Arg1:T3 Arg2:T2\n{fed}", Cuts="undercuts"
    )
    undercut = [s.target for s in result.document.stances.values() if s.type == "undercuts"]
    assert undercut == [outcome] or (not undercut and outcome in listed(result)["R9"])


@pytest.mark.parametrize(
    ("record", "found"),
    [
        ("0 13\tx1 ... xn fit", ["x1 ... xn fit"]),
        ("0 2;10 13\tx1 fit", ["x1", "fit"]),
        ("4 11\t.. xn f", [".. xn f"]),
    ],
)
def test_a_shifted_span_keeps_its_dots_and_gaps(tmp_path, record, found):
    document = imported_brat(tmp_path, "So x1 ... xn fit.", f"T1\tClaim {record}").document
    assert words(document, document.statements["S1"]) == found


def test_a_repeated_quote_moves_as_far_as_the_span_before_it(tmp_path):
    records = "T1\tClaim 0 4\tWell\nT2\tClaim 8 10\tso"
    document = imported_brat(tmp_path, "### Well so so", records).document
    assert document.statements["S2"].at == ((12, 14),)
