"""Extraction changes no number and no sign, in HTML, DOCX and PDF alike."""

import io
import shutil
import subprocess

import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, NameObject
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from argmine import mine
from argmine.sources import prepare_source
from argmine.text.decoding import canonical
from tests.sources.originals import WORD, column, pdf, word

LOOKS = {
    "": ("{}", ""),
    "up": ("<sup>{}</sup>", '<w:vertAlign w:val="superscript"/>'),
    "down": ("<sub>{}</sub>", '<w:vertAlign w:val="subscript"/>'),
    "struck": ("<del>{}</del>", "<w:strike/>"),
    "underlined": ("<u>{}</u>", '<w:u w:val="single"/>'),
}


def runs_in(marked):
    """Runs are divided by |, and one may begin with its look: "10|up:6| germs"."""
    return [run.rpartition(":")[::2] for run in marked.split("|")]


def as_html(runs):
    return "".join(LOOKS[look][0].format(text) for look, text in runs).encode()


def word_run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def as_docx(runs):
    return word(f"<w:p>{''.join(word_run(text, LOOKS[look][1]) for look, text in runs)}</w:p>")


def as_pdf(runs):
    canvas, x = Canvas(buffer := io.BytesIO()), 72
    canvas.setLineWidth(0.5)
    for look, text in runs:
        size, rise = {"up": (8, 4), "down": (8, -2)}.get(look, (12, 0))
        canvas.setFont("Helvetica", size)
        canvas.drawString(x, 700 + rise, text)
        start, x = x, x + stringWidth(text, "Helvetica", size)
        if height := {"struck": 703.5, "underlined": 698.5}.get(look):
            canvas.line(start, height, x, height)
    canvas.save()
    return buffer.getvalue()


WRITERS = {"html": as_html, "docx": as_docx, "pdf": as_pdf}


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("It holds 10|up:6| germs.", "It holds 10⁶ germs."),
        ("It is 5 in 10|up:-12|.", "It is 5 in 10⁻¹²."),
        ("It is 10|up:1.5| or 2|up:n| times.", "It is 10^(1.5) or 2^n times."),
        ("It is 101|down:2|, and CO|down:2| rose.", "It is 101₂, and CO₂ rose."),
        ("The |up:14|C is old.", "The ¹⁴C is old."),
        ("It shut in 2019.|up:3,4| It fell.", "It shut in 2019.³,⁴ It fell."),
        ("On the 21|up:st| it was |underlined:250|.", "On the 21st it was 250."),
        ("It is |struck:safe| harmful.", "It is harmful."),
        ("It costs |struck:10|20 pounds.", "It costs 20 pounds."),
    ],
)
def test_the_text_says_what_the_page_shows(prepare, kind, marked, text):
    source = prepare(f"a.{kind}", WRITERS[kind](runs_in(marked)))
    assert source.text.strip() == text
    assert ("struck-out" in source.notices[-1]) == ("struck:" in marked)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("250<sup><a href=#n>4</a></sup> or 7<a href=#m><sup>5</sup></a>", "250[4] or 7[5]"),
        ("250<sup><a href=#n><span>[</span>4<span>]</span></a></sup>", "250[4]"),
        ("<a href=x>10<sup>6</sup> germs</a>", "10⁶ germs"),
        ("2<sup>2<sup>3</sup></sup>", "2^2³"),
        ("10<span style='vertical-align: super'>6</span>", "10⁶"),
        ("<s>1</s><span style='text-decoration: line-through'>2</span>3", "3"),
        ("5 <font face=symbol>m</font>g <b style='font-family:\"Symbol\"'>³</b> 4", "5 μg ≥ 4"),
        ("<math><msubsup><mi>x</mi> <mn>1</mn> <mn>2</mn></msubsup></math>", "x₁²"),
        ("<math><mn>3</mn><mfrac><mn>1</mn><mn>2</mn></mfrac><mn>5</mn></math>", "3 1/2 5"),
        ("<math><mn>2</mn><msqrt><mn>3</mn></msqrt></math>", "2√3"),
    ],
)
def test_other_ways_of_a_web_page(prepare, html, text):
    assert prepare("a.html", f"<p>{html}".encode()).text.strip() == text


def test_an_article_keeps_its_paragraphs_of_numbers(prepare):
    prose = "<p>The council tested the well in spring, and it has since closed it for good. " * 6
    page = f"<article>{prose}<p>10<sup>6</sup> or 2<sup>n</sup> germs</p>{prose}</article>"
    assert "10⁶ or 2^n germs" in prepare("a.html", page.encode()).text


def number(digits):
    return f"<m:r><m:t>{digits}</m:t></m:r>"


@pytest.mark.parametrize(
    ("after_ten", "text"),
    [
        (word_run("6", '<w:rStyle w:val="Up"/>'), "10⁶"),
        (word_run("6", '<w:rStyle w:val="Up"/><w:vertAlign w:val="baseline"/>'), "106"),
        (word_run("6", '<w:position w:val="8"/>'), "10⁶"),
        (word_run("6", '<w:position w:val="1"/>'), "106"),
        (word_run("6", "<w:dstrike/>"), "10"),
        (word_run(" m", '<w:rFonts w:ascii="Symbol"/>') + word_run("g"), "10 μg"),
        (word_run("\uf0b1", '<w:rFonts w:ascii="Symbol"/>'), "10±"),
        (
            f"{word_run(' + ')}<m:oMath>{number(3)}{number(0)}"
            f"<m:f><m:num>{number(1)}</m:num><m:den>{number(2)}</m:den></m:f></m:oMath>",
            "10 + 30 1/2",
        ),
    ],
)
def test_other_ways_of_word(prepare, after_ten, text):
    up = f'<w:style w:type="character" w:styleId="Up"><w:rPr>{LOOKS["up"][1]}</w:rPr></w:style>'
    styles = f"<w:styles {WORD}>{up}</w:styles>"
    data = word(f"<w:p>{word_run('10')}{after_ten}</w:p>", styles=styles)
    assert prepare("a.docx", data).text.strip() == text


def test_a_rule_that_crosses_a_label_strikes_nothing_out(prepare):
    canvas = Canvas(buffer := io.BytesIO())
    canvas.drawString(200, 700, "250 cases")
    canvas.line(72, 703.5, 500, 703.5)
    canvas.save()
    assert prepare("a.pdf", buffer.getvalue()).text.strip() == "250 cases"


@pytest.mark.parametrize("mark", ["³", "¹²,¹⁴", "³⁻⁵", "[3]"])
def test_the_mark_of_a_note_does_not_hide_the_end_of_a_sentence(mark):
    text = f"The well was closed in 2019.{mark} We should dig another, because it is cheap."
    quotes = [each.span for each in mine(text).statements.values()]
    assert "We should dig another" in quotes


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["It is the most cost-", "effective plan that we have."], "cost-effective"),
        (["It is the best, and there-", "fore it is the plan for us."], "therefore"),
        (["It is the best of the infra-", "structure plans that we have."], "infrastructure"),
        (["It is a plan that is up-to-", "date in all that it says."], "up-to-date"),
        (["Deshalb entscheidet der Land-", "rat über diese Frage nicht allein."], "Landrat"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_stays_in_a_compound(prepare, lines, text):
    assert text in prepare("a.pdf", pdf(column(*lines))).text.split()


@pytest.mark.parametrize(
    ("name", "passages"),
    [
        ("well.html", ["10⁶ germs", "2019.[3] The", "250[4] pounds"]),
        ("well-printed.pdf", ["10⁶ germs", "2019.³ The", "250⁴ pounds"]),
        ("water.docx", ["10⁶ germs"]),
        ("dose.docx", ["50 μg", "10⁶ patients"]),
        ("struck-out.html", ["is harmful", "10³ patients", "12[4] in"]),
        ("compound.pdf", ["cost-effective", "infrastructure", "unsatisfactory"]),
    ],
)
def test_files_that_other_programs_made(shared, tmp_path, name, passages):
    shutil.copy(shared / "cases/defaults/extraction" / name, tmp_path)
    text = prepare_source(tmp_path / name).text
    assert [passage for passage in passages if passage not in text] == []


@pytest.mark.parametrize("name", ["arabic", "hebrew"])
def test_a_pdf_that_runs_from_right_to_left(shared, prepare, name):
    original = shared / f"cases/defaults/extraction/{name}.pdf"
    expected = original.with_suffix(".expected").read_text("utf-8")
    assert prepare("a.pdf", original.read_bytes()).text.split() == expected.split()


def with_letters(data, letters):
    """The PDF, with the letters that its font's codes stand for replaced."""
    writer, table = pypdf.PdfWriter(clone_from=io.BytesIO(data)), DecodedStreamObject()
    pairs = " ".join(f"<{c:02x}> <{ord(letters.get(chr(c), chr(c))):04x}>" for c in range(32, 127))
    table.set_data(f"95 beginbfchar {pairs} endbfchar".encode())
    for font in writer.pages[0]["/Resources"]["/Font"].values():
        font.get_object()[NameObject("/ToUnicode")] = writer._add_object(table)
    writer.write(buffer := io.BytesIO())
    return buffer.getvalue()


HEBREW = dict(zip("ABCDEFG", "אבגדהוז", strict=True))
ARABIC = dict(zip("ABCDEFG", "بتجدرسع", strict=True))


@pytest.mark.parametrize(
    ("letters", "printed", "read"),
    [
        (HEBREW, ".GFE 1,250.5 DC BA", "AB CD 1,250.5 EFG."),
        (HEBREW, ".GFE (80% DC) 2019-2020 BA", "AB 2019-2020 (CD 80%) EFG."),
        (HEBREW, ".GFE )80% DC( BA", "AB (CD 80%) EFG."),
        (HEBREW, ".GFE win 10 (x) DC BA", "AB CD win 10 (x) EFG."),
        (HEBREW, "it says DC BA and 12 more.", "it says AB CD and 12 more."),
        (ARABIC, ".GFE %80 DC 2020-2019 BA", "AB 2019-2020 CD 80% EFG."),
    ],
)
def test_a_line_is_read_in_the_direction_of_its_letters(prepare, letters, printed, read):
    """Capitals stand for letters that run from right to left."""
    source = prepare("a.pdf", with_letters(pdf(column(printed)), letters))
    assert source.text.strip() == read.translate(str.maketrans(letters))


def vowelled(lines, *, draws_spaces):
    """Each letter and each sign above it is drawn by itself, as a browser draws them."""
    drawn = []
    for number, line in enumerate(lines):
        x, y = 300, 700 - 14 * number
        for sign in line:
            if sign == "'":
                drawn.append((sign, x + 2, y + 5))
            else:
                x -= stringWidth(sign, "Helvetica", 12)
                drawn += [(sign, x, y)] * (draws_spaces or sign != " ")
    return pdf(drawn)


@pytest.mark.parametrize("draws_spaces", [True, False])
def test_vowel_signs_part_no_word_and_mix_no_lines(prepare, draws_spaces):
    lines, letters = ["A'B'C DE' F'GA' BC'D", "G'F' ED'C B'A EF'G'."], {**ARABIC, "'": "\u064e"}
    source = prepare("a.pdf", with_letters(vowelled(lines, draws_spaces=draws_spaces), letters))
    assert source.text.strip() == " ".join(lines).translate(str.maketrans(letters))


def test_a_browsers_pdf_of_arabic_with_all_its_vowel_signs(prepare, tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("This needs Chromium on the PATH.")
    text = "يَجِبُ أَنْ نَبْنِيَ خَطَّ التِّرَامِ لِأَنَّ المَدِينَةَ تَنْمُو، وَلَا يُوجَدُ مَالٌ كَافٍ. " * 3
    page, printed = tmp_path / "page.html", tmp_path / "printed.pdf"
    page.write_text(
        f'<meta charset=utf-8><p dir=rtl style="font: 16px DejaVu Sans">{text}', "utf-8"
    )
    options = [
        "--headless",
        "--no-sandbox",
        "--no-pdf-header-footer",
        f"--user-data-dir={tmp_path}",
    ]
    subprocess.run([chromium, *options, f"--print-to-pdf={printed}", page], check=True)
    assert prepare("a.pdf", printed.read_bytes()).text.split() == canonical(text).split()


def test_a_symbol_font_that_gives_private_codes_is_read_as_its_signs(prepare):
    canvas = Canvas(buffer := io.BytesIO())
    canvas.setFont("Symbol", 12)
    canvas.drawString(72, 700, "50 μ")
    canvas.save()
    data = with_letters(buffer.getvalue(), {"m": "\uf06d"})
    assert prepare("a.pdf", data).text.strip() == "50 μ"
