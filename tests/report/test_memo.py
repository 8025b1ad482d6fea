"""The memo, as readers of Markdown and of Word documents find it."""

import re
from dataclasses import replace
from io import BytesIO

import mammoth
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

import argmine
from argmine import Connector, Document, Issue, Judgement, Stance, Statement
from argmine.report.memo_files import Heading, Paragraph, Run, Table, as_docx, as_markdown
from tests.debates.debates import debate_of, written
from tests.reasoning.graphs import graph
from tests.report.cases import MARKUP, RULING, full_of_markup, review

THEORY = "stance|connector|rebut|undercut|undermine|crux|hinge|grounded|extension|lever|axiom"
MARKDOWN = MarkdownIt().enable(["table", "strikethrough"]).use(dollarmath_plugin)


def parsed(content):
    is_word = content.startswith(b"PK\x03\x04")
    if is_word:
        return html.fromstring(mammoth.convert_to_html(BytesIO(content)).value)
    return html.fromstring(MARKDOWN.render(content.decode()))


def words_of(tree):
    for element in tree.iter("p", "li", "ul", "td", "th", "h1", "h2", "h3"):
        element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"
    return " ".join(tree.text_content().split())


@pytest.fixture
def memo(tmp_path):
    def text_of(source, suffix=".md", **options):
        out = tmp_path / f"memo{suffix}"
        assert not argmine.export(source, "memo", out, force=True, **options).errors
        assert out.read_bytes().startswith(b"PK") == (suffix == ".docx")
        return words_of(parsed(out.read_bytes()))

    return text_of


def test_the_federalist_memo(memo, shared):
    folder = shared / "cases/federalist"
    text = memo(folder / "judges.yaml")
    assert memo(folder / "judges.yaml", ".docx") == text
    assert len(text.split()) <= 1500
    assert re.findall(rf"\b[SATCIJ]\d+\b|{THEORY}", text) == []
    assert "How strong is the court? Open" in text
    assert "What is agreed Judges should hold office during good behaviour (hamilton, par" in text
    assert "What would settle it: It turns on whether this holds: Judicial review" in text
    assert "It goes to brutus if" in text
    assert "Goes to brutus unless answered: hamilton has no recorded reply, so their claim" in text
    assert re.search(r"leaves out It gives \d+ of the 70 statements", text)
    sources = " ".join(" ".join(each.read_text("utf-8").split()) for each in folder.glob("*.txt"))
    quotations = re.findall(r"“([^“”]+)” \(paragraph \d+", text)
    assert len(quotations) > 15
    assert [each for each in quotations if each not in sources] == []


def test_the_memo_of_one_text(memo):
    text = memo(RULING)
    assert "The answer It stands. “the appeal must be dismissed” (paragraph 6)." in text
    assert "“the gale had died down by dusk” (paragraph 5). Against the objection" in text
    assert "Point by point Objection Reply How it stands" in text
    assert "Assessed as contested. It stands only if" in text
    assert re.search("On another interpretation .* It is not made out", text)
    assert re.findall(rf"\b[SATCIJ]\d+\b|{THEORY}", text) == []
    other = memo(RULING, reading="R-aside")
    assert "The answer It is not made out" in other
    assert "died down" not in other


def test_citations_judgements_and_the_analysts_doubts(memo, tmp_path):
    document = argmine.load(review(tmp_path))
    judged = replace(document, judgements={"J1": Judgement("S1", "S4", "Nobody saw a leak.")})
    assert argmine.export(judged, "html", tmp_path / "report.html").losses == ()
    text = memo(judged)
    assert "(paragraph 2, citing Survey, p. 4)" in text
    assert "Over: critics: The dam leaks" in text
    assert "Why: Nobody saw a leak." in text
    assert "Doubts Raised by the analyst: Nobody looked below the waterline." in text
    assert not re.search("waterline|Nobody saw", memo(judged, author_only=True))


def test_a_draft_says_so_at_its_top(memo):
    statements = {"S1": Statement("Build it."), "S2": Statement("It pays.", proposed=True)}
    connectors = {"T1": Connector("S1", "S2", proposed=True)}
    document = Document(statements=statements, connectors=connectors, main_claims=["S1"])
    top, _, rest = memo(document, ".docx", draft=True).partition("The answer")
    assert "Unchecked draft: 2 of 3" in top
    assert "It pays (proposed)" in rest
    assert not re.search("Unchecked|It pays", memo(document))


def test_it_counts_what_it_leaves_out(memo):
    statements = {f"S{n}": Statement(f"Point {n} holds.") for n in range(11)}
    connectors = {f"T{n}": Connector("S0", f"S{n}") for n in range(1, 11)}
    text = memo(Document(statements=statements, connectors=connectors))
    assert text.count("Because") == 4
    assert "5 of the 11 statements recorded. Also left out: 6 further direct reasons." in text


def test_a_contested_reason_is_not_the_one_left_out(memo):
    statements = {f"S{n}": argmine.Statement(f"Point number {n}.") for n in range(8)}
    document = argmine.Document(
        main_claims=("S0",),
        statements=statements,
        connectors={f"T{n}": argmine.Connector("S0", f"S{n}") for n in range(1, 7)},
        stances={"A1": argmine.Stance("undermines", "S7", "S6")},
    )
    assert "Because: Point number 6. This reason fails." in memo(document)


def test_a_main_claim_that_is_left_out_counts_once(memo):
    statements = {f"S{n}": Statement(f"Point {n} holds.") for n in range(5)}
    text = memo(Document(statements=statements, main_claims=tuple(statements)))
    assert "3 of the 5 statements recorded. Also left out: 2 further main claims." in text


def test_where_all_is_proposed_only_the_top_says_so(memo):
    statements = {id: Statement(f"Point {id}.", proposed=True) for id in "ab"}
    document = Document(statements=statements, connectors={"T": Connector("a", "b", proposed=True)})
    text = memo(document, draft=True)
    assert "Because: Point b. " in text
    assert "proposed" not in text
    assert "analyst" not in text


@pytest.mark.parametrize(
    ("wording", "cites", "expected"),
    [
        ("The old mill pays no rent.", (), "“the old mill pays no rent” (paragraph 1)."),
        (
            "The old mill pays no rent to Ida.",
            (),
            "The old mill pays no rent to Ida (paragraph 1).",
        ),
        ("It is a loss.", (), "It is a loss. “Sadly the old mill pays no rent” (paragraph 1)."),
        ("It pays no rent.", ("But see Roe",), "It pays no rent (paragraph 1, but see Roe)."),
        ("It pays no rent.", ("A", "B", "C", "D"), "(paragraph 1, citing A; B; and 2 more)."),
    ],
)
def test_a_quotation_stands_beside_a_wording_only_if_it_adds_to_it(memo, wording, cites, expected):
    source = "Sadly the old [7 U.S. 10, 11] mill pays no rent. Sell [7 U.S. 10, 12] it."
    statement = Statement(wording, span=source.partition(". Sell")[0], cites=cites)
    text = memo(Document(text=source, statements={"S1": statement}, main_claims=["S1"]))
    assert f"{expected} The main line" in text
    assert "U.S." not in text


def test_a_large_debate_keeps_to_the_length_and_every_question_gets_a_row(memo, tmp_path):
    def side(key):
        part = graph(*(f"T{q}{n}: c{q} < p{q}{n}" for q in range(3) for n in range(8)))
        worded = {
            id: Statement(f"{key} on {id} {'says a good deal more ' * 8}and ends {key}{id}.")
            for id in part.statements
        }
        return replace(part, statements=worded)

    stances = {
        f"A{one}{q}{n}": Stance("rebuts", f"{one}:p{q}{n}", f"{other}:p{q}{n}")
        for one, other in ("ab", "ba")
        for q in range(3)
        for n in range(8)
    }
    issues = {f"I{q}": Issue(f"Question {q}?", (f"a:c{q}", f"b:c{q}")) for q in range(3)}
    debate = debate_of({key: side(key) for key in "ab"}, stances=stances, issues=issues)
    text = memo(written(tmp_path, debate))
    assert 1000 < len(text.split()) <= 1500
    assert text.count("and ends ac0") == 1
    table = text.partition("Point by point")[2]
    assert [table.count(f"Question {q}?") for q in range(3)] == [1, 1, 1]
    assert re.search(r"left out: .*\d+ further disputed points", text)


def test_a_debate_without_a_title_goes_by_its_authors(memo, tmp_path):
    debate = debate_of({key: graph("T: c < p") for key in "ab"})
    headings = {"a": {"author": "Ana"}, "b": {"author": "Ben", "title": "Ben, in reply"}}
    loaded = {
        key: replace(each, document=replace(each.document, **headings[key]))
        for key, each in debate.loaded.items()
    }
    text = memo(written(tmp_path, replace(debate, loaded=loaded)))
    assert text.startswith("Memo: Ana and Ben ")
    assert "Ana Ben, in reply The answer" in text


def test_markup_in_any_field_stays_text(memo, tmp_path):
    debate = full_of_markup(tmp_path)
    text = memo(debate)
    assert text.count(MARKUP) > 5
    assert memo(debate, ".docx") == text


SIGNS = [*"\\`*_[]()<>|~$&#!-+=.:\n \t", "1", "a", "&lt;", "http://a.b", "---", "    "]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(SIGNS), min_size=1, max_size=6).map("".join).filter(str.strip))
@example("1. a")
def test_any_text_stays_text_in_markdown(text):
    runs = [Run(text), Run(" "), Run(text, "italic"), Run(" "), Run(text, "bold")]
    blocks = [Heading(text, 1), Paragraph(runs), Paragraph(runs, 1), Table([text], [1], [[runs]])]
    tree = parsed(as_markdown(blocks).encode())
    assert " ".join(each.tag for each in tree.iterdescendants()) == (
        "h2 p em strong ul li em strong table thead tr th tbody tr td em strong"
    )
    assert words_of(tree) == " ".join(text.split() * 11)


def test_what_xml_cannot_hold_does_not_stop_a_word_document():
    written = as_docx([Paragraph([Run("a\x00b\x1bc\uffff")])])
    assert words_of(parsed(written)) == "a␀b␛c\ufffd"
