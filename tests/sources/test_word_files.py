"""The text of a DOCX is what Word shows."""

import pytest

from tests.sources.originals import WORD, word


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def level(number, form, text, more=""):
    rules = f'<w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/>{more}'
    return f'<w:lvl w:ilvl="{number}">{rules}</w:lvl>'


def item(list_id, depth, more=""):
    numbering = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return paragraph(run("x"), numbering + more)


STYLES = f"""<w:styles {WORD}>
<w:style w:type="paragraph" w:styleId="Point">
<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
<w:style w:type="paragraph" w:styleId="Reason"><w:basedOn w:val="Point"/></w:style>
<w:style w:type="character" w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>"""
NUMBERING = f"""<w:numbering {WORD}><w:abstractNum w:abstractNumId="0">
{level(0, "upperRoman", "%1.")}{level(1, "lowerLetter", "(%2)")}
{level(2, "decimal", "%1.%2.%3", "<w:isLgl/>")}{level(3, "bullet", "o")}</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="0"/>
<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num></w:numbering>"""


def test_paragraphs_get_the_numbers_that_word_gives_them(prepare):
    body = [
        *(item(1, 0), item(1, 1), item(1, 1), item(1, 2), item(1, 3), item(0, 0)),
        paragraph("", '<w:pStyle w:val="Point"/><w:rPr><w:del/></w:rPr>'),
        *(paragraph(run("x"), '<w:pStyle w:val="Reason"/>'), item(1, 1), item(2, 0), item(2, 0)),
    ]
    text = prepare("a.docx", word("".join(body), styles=STYLES, numbering=NUMBERING)).text
    labels = [line.removesuffix("x").strip() for line in text.strip().split("\n\n")]
    assert labels == ["I.", "(a)", "(b)", "1.2.1", "", "", "II.", "(a)", "IX.", "X."]


FRACTION = f"<m:f><m:num>{math('a+b')}</m:num><m:den>{math('2')}</m:den></m:f>"
POWER = f"<m:sSup><m:e><m:d><m:e>{math('x')}</m:e></m:d></m:e><m:sup>{math('2')}</m:sup></m:sSup>"


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (f'<w:fldSimple w:instr="REF a">{run("Table 2")}</w:fldSimple>', "Table 2"),
        (f"<m:oMath>{FRACTION}{math('=')}{POWER}</m:oMath>", "(a+b)/2=(x)^2"),
        (f"<m:oMathPara><m:oMath>{math('n=4')}</m:oMath></m:oMathPara>", "n=4"),
        (
            f"<w:r><w:ruby><w:rt>{run('a')}</w:rt><w:rubyBase>{run('b')}</w:rubyBase></w:ruby></w:r>",
            "b",
        ),
        (f'<w:dir w:val="rtl">{run("a")}</w:dir>', "a"),
        (run("a", '<w:rStyle w:val="Secret"/><w:vanish w:val="0"/>'), "a"),
    ],
)
def test_what_word_shows_is_there(prepare, content, shown):
    source = prepare("a.docx", word(paragraph(run("[") + content + run("]")), styles=STYLES))
    assert (source.text, source.notices[1:]) == (f"[{shown}]\n", ())


def test_a_drop_cap_joins_its_word(prepare):
    body = paragraph(run("W"), '<w:framePr w:dropCap="margin"/>') + paragraph(run("e agree."))
    assert prepare("a.docx", word(body)).text == "We agree.\n"


def test_all_that_is_left_out_is_named(prepare):
    hidden = run("one", "<w:vanish/>") + run(" two", '<w:rStyle w:val="Secret"/>')
    header = f"<w:hdr {WORD}>{paragraph(run('Draft'))}</w:hdr>"
    body = paragraph(run("So.") + hidden) + "<w:altChunk/>"
    source = prepare("a.docx", word(body, styles=STYLES, header1=header))
    assert source.text == "So.\n"
    for notice, words in zip(source.notices[1:], ["one two", "Draft", "altChunk"], strict=True):
        assert words in notice
