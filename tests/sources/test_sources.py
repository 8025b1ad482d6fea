import io
import zipfile

import docx
import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from argmine.errors import ArgmineError
from argmine.sources import prepare_source
from argmine.text.source import page_at, read_source

TEXT = "Café — “so” it is.\nThe end.\n"
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


@pytest.fixture
def prepare(tmp_path):
    def call(name, data, encoding=None):
        (tmp_path / name).write_bytes(data)
        source = prepare_source(tmp_path / name, encoding)
        assert read_source(source.path, source.encoding or None).text == source.text
        return source

    return call


def pdf(*pages, **options):
    """Each page is a list of (text, x, y)."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, invariant=True, **options)
    for lines in pages:
        for text, x, y in lines:
            canvas.drawString(x, y, text)
        canvas.rect(0, 0, 9, 9)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def column(*texts, x=72):
    """Lines 14 points apart. An empty one leaves a gap, and leading spaces indent."""
    rows = enumerate(texts)
    return [(t.strip(), x + 18 * t.startswith(" "), 700 - 14 * n) for n, t in rows if t]


def encrypted(password):
    writer, buffer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(column("Secret.")))), io.BytesIO()
    writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(buffer)
    return buffer.getvalue()


def archive(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for name, content in members.items():
            file.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return buffer.getvalue()


def word(body, **parts):
    document = f"<w:document {WORD}><w:body>{body}</w:body></w:document>"
    return archive({f"word/{n}.xml": xml for n, xml in {"document": document, **parts}.items()})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_plain_text_is_its_own_source(prepare, tmp_path, encoding, newline):
    source = prepare("a.md", TEXT.replace("\n", newline).encode(encoding))
    assert (source.path, source.text) == (tmp_path / "a.md", TEXT)
    assert bool(source.notices) == (encoding == "windows-1252")


def test_a_named_encoding_settles_it(prepare):
    source = prepare("a.txt", "Привет".encode("koi8-r"), "koi8-r")
    assert (source.text, source.notices, source.encoding) == ("Привет", (), "koi8-r")


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<h1>A</h1><p>b\n  <b>c</b>d<br>e<p>f", "A\n\nb cd\ne\n\nf"),
        ("<head><title>T</title><style>p{}</style><body><nav>Menu</nav>a<!-- c -->b", "ab"),
        ("<script>if (a<b) x()</script><p hidden>x</p><p style='display: none'>y</p>z", "z"),
        ("<p>&lt;so&gt; &amp; Cafe&#769; ar&shy;gue&#27; &#150;</p>", "<so> & Café argue –"),
        ("<table><tr><td>a<td>b<tr><td>c</table><pre>x\ny</pre>", "a b\n\nc\n\nx\ny"),
        ("<html><body>a</body></html> b", "a b"),
        pytest.param("<font>a" * 3000, "a" * 3000, id="never closed"),
    ],
)
def test_html(prepare, html, text):
    assert prepare("a.html", html.encode()).text == text + "\n"


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        *[("koi8-r", "koi8-r", "Привет"), ("shift_jis", "shift_jis", "議論")],
        *[
            ("iso-8859-1", "windows-1252", "“é”"),
            ("iso-8859-1", "utf-8", "é"),
            ("x", "utf-16", "é"),
        ],
    ],
)
def test_html_is_read_in_the_encoding_that_it_has(prepare, declared, encoding, text):
    source = prepare("page", f'<html><meta charset="{declared}">{text}'.encode(encoding))
    assert (source.text, len(source.notices)) == (text + "\n", 1)


def test_docx_as_word_processors_write_it(prepare):
    document, buffer = docx.Document(), io.BytesIO()
    document.add_heading("Trams")
    document.add_paragraph("It is <wet>, ").add_run("so stay.").bold = True
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    document.add_paragraph("A point.", style="List Bullet")
    document.save(buffer)
    text = "Trams\n\nIt is <wet>, so stay.\n\nIn a cell.\n\nA point.\n"
    assert prepare("a.docx", buffer.getvalue()).text == text


def test_docx_tracked_changes_are_accepted_and_notes_follow(prepare):
    body = (
        "<w:p><w:del><w:r><w:delText>Old.</w:delText></w:r></w:del>"
        '<w:ins><w:r><w:t>New.</w:t><w:footnoteReference w:id="2"/></w:r></w:ins></w:p>'
    )
    note = '<w:footnote w:id="2"><w:p><w:r><w:t>See X.</w:t></w:r></w:p></w:footnote>'
    data = word(body, footnotes=f"<w:footnotes {WORD}>{note}</w:footnotes>")
    assert prepare("a.docx", data).text == "New.[1]\n\nSee X.\n"


def test_pdf_lines_are_joined_into_paragraphs(prepare):
    page = column(
        *["Trams", "", "The city has a well-known argu-", "ment for trams, and a well-"],
        *["known one against them, in short.", " An indent begins a paragraph and"],
        *["a full stop alone does not do so.", "So this goes on to the end.", "", "A gap does."],
    )
    assert prepare("a.pdf", pdf(page)).text == (
        "Trams\n\nThe city has a well-known argument for trams, and a well-known one against "
        "them, in short.\n\nAn indent begins a paragraph and a full stop alone does not do so. "
        "So this goes on to the end.\n\nA gap does.\n\n\f"
    )


def test_pdf_columns_are_read_in_turn(prepare):
    page = column("one two three", "four five six") + column("seven eight nine", "ten.", x=320)
    assert prepare("a.pdf", pdf(page)).text.strip() == (
        "one two three four five six seven eight nine ten."
    )


def test_pdf_pages_keep_their_numbers_and_lose_their_running_heads(prepare):
    def page(number, *lines):
        return [("Journal of Trams", 72, 780), *column(*lines), (str(number), 300, 40)]

    pages = page(1, "It rains and", "so it"), page(2, "is wet and", "cold."), [], page(4, "Stay.")
    source = prepare("a.pdf", pdf(*pages))
    assert source.text == "It rains and so it\fis wet and cold.\n\n\f\fStay.\n\n\f"
    assert page_at(source.text, source.text.index("Stay")) == 4
    assert "no text on 1 page (3)" in source.notices[1]
    assert "6 running heads" in source.notices[2]


def test_lines_that_only_resemble_running_heads_stay(prepare):
    pages = [column(f"Claim {n} holds.", "", "", "It is so", f"in case {n}") for n in range(4)]
    text = prepare("a.pdf", pdf(*pages)).text
    assert (text.count("Claim"), text.count("in case")) == (4, 4)


def test_a_pdf_that_opens_without_a_password_is_read(prepare):
    assert prepare("a.pdf", encrypted("")).text.strip() == "Secret."


@pytest.mark.parametrize(
    ("name", "target"),
    [("a.PDF", "a.txt"), ("a.docx", "a.txt"), ("2301.045", "2301.045.txt"), ("a.txt", "a.txt.txt")],
)
def test_the_content_decides_over_the_name(prepare, name, target):
    source = prepare(name, pdf(column("So it is.")))
    assert (source.path.name, source.text.strip()) == (target, "So it is.")


def test_the_text_is_extracted_once(prepare):
    prepare("a.html", b"<p>First.").path.write_text("Mended.")
    source = prepare("a.html", b"<p>Second.")
    assert source.text == "Mended."
    assert "already there" in source.notices[0]


def pdf_bomb():
    writer, buffer = pypdf.PdfWriter(), io.BytesIO()
    stream = pypdf.generic.DecodedStreamObject()
    stream.set_data(b" " * 80_000_000)
    page = writer.add_page(pypdf.PdfReader(io.BytesIO(pdf(column("a")))).pages[0])
    page.replace_contents(stream.flate_encode(1))
    writer.write(buffer)
    return buffer.getvalue()


OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
REFUSALS = [
    ("empty.txt", lambda: b" \n", "is empty"),
    ("empty.pdf", lambda: b"", "is empty"),
    ("blank.html", lambda: b"<script>draw()</script>", "no text"),
    ("binary.txt", lambda: bytes(range(256)), "binary"),
    ("scan.pdf", lambda: pdf([], []), "a scan"),
    ("scan.png", lambda: b"\x89PNG\r\n", "a picture"),
    ("locked.pdf", lambda: encrypted("key"), "encrypted"),
    ("locked.docx", lambda: OFFICE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    ("old.doc", lambda: OFFICE, "old Office file"),
    ("rich.rtf", lambda: rb"{\rtf1 a}", "Rich Text"),
    ("cut.pdf", lambda: pdf(column("a"))[:300], "damaged"),
    ("cut.docx", lambda: word("")[:60], "damaged"),
    ("book.odt", lambda: archive({"content.xml": ""}), "no Word document"),
    ("bomb.docx", lambda: word(" " * 51_000_000), "limit of 50 MB"),
    ("swarm.docx", lambda: word("<a/>" * 1_000_001), "1,000,000 XML elements"),
    ("laughs.docx", lambda: word("", styles='<!DOCTYPE a [<!ENTITY b "c">]><a/>'), "entities"),
    ("bomb.pdf", pdf_bomb, "past a limit"),
]


@pytest.mark.parametrize(("name", "make", "cause"), REFUSALS, ids=[row[0] for row in REFUSALS])
def test_each_refusal_names_its_cause(prepare, tmp_path, name, make, cause):
    with pytest.raises(ArgmineError, match=f"{name}: .*{cause}"):
        prepare(name, make())
    assert [path.name for path in tmp_path.iterdir()] == [name]


WHOLE = {
    "a.pdf": pdf(column("An argu-", "ment, -", "so."), pageCompression=0),
    "a.docx": word("<w:p><w:r><w:t>So.</w:t></w:r></w:p>"),
    "a.html": b'<meta charset="koi8-r"><![CDATA[x]]><p>&#65;\xe9<br><pre>b</pre>',
}


@settings(max_examples=150)
@given(st.sampled_from(sorted(WHOLE)), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=6))
def test_a_damaged_file_is_read_or_refused(tmp_path, name, place, cut, junk):
    data, at = WHOLE[name], int(place * len(WHOLE[name]))
    (tmp_path / name).write_bytes(data[:at] + junk + data[at + cut :])
    (tmp_path / "a.txt").unlink(missing_ok=True)
    try:
        source = prepare_source(tmp_path / name)
    except ArgmineError:
        assert not (tmp_path / "a.txt").exists()
    else:
        assert source.text.strip()
