import io
import re
from datetime import datetime

import docx
import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argmine.document.spans import new_document
from argmine.errors import ArgmineError
from argmine.sources import passed_over, prepare_source
from argmine.storage.project import source_files
from argmine.text.decoding import page_at
from tests.sources.originals import WORD, archive, column, encrypted, pdf, word

TEXT = "Café — “so” it is.\nThe end.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_plain_text_is_its_own_source(prepare, tmp_path, encoding, newline):
    source = prepare("a.md", TEXT.replace("\n", newline).encode(encoding))
    assert (source.path, source.text) == (tmp_path / "a.md", TEXT)
    assert bool(source.notices) == (encoding == "windows-1252")
    recorded = source.blank_document(tmp_path / "a.yaml").encoding
    assert recorded == (encoding if source.notices else "")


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
        ("<p>a<p hidden>b<p>c<li hidden>d<li>e<div hidden><p hidden>f</div>", "a\n\nc\n\ne"),
        ("<table><tr><td>b</td>a</table><p hidden=until-found>c", "a\n\nb\n\nc"),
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
            ("latin1", "windows-1252", "5 € in L'HAŸ"),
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
    ("book.odt", lambda: archive({"content.xml": ""}), "not a Word document"),
    ("bomb.docx", lambda: word(" " * 51_000_000), "limit of 50 MB"),
    ("swarm.docx", lambda: word("<a/>" * 1_000_001), "1,000,000 XML elements"),
    ("laughs.docx", lambda: word("", styles='<!DOCTYPE a [<!ENTITY b "c">]><a/>'), "entities"),
    ("deep.html", lambda: b"<div>" * 10_001, "nest past the limit"),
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


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.tex", "So it is.", "LaTeX.*pandoc -f latex"),
        ("a.txt", "\\section{Trams}\nSo it is.", "LaTeX"),
        ("a.rst", "So it is.", "reStructuredText"),
        ("a.txt", "1\n00:00:01,000 --> 00:00:02,000\nSo it is.", "subtitles"),
        ("a.tei", '<?xml version="1.0"?><TEI>So it is.</TEI>', "XML"),
        ("a.md", "So it is:\n\n    \\section{Trams}", None),
    ],
)
def test_markup_that_is_not_read_gets_a_notice(prepare, name, text, said):
    notices = prepare(name, text.encode()).notices
    assert re.search(said, notices[0]) if said else not notices


def word_with_properties():
    document, buffer = docx.Document(), io.BytesIO()
    document.add_paragraph("So.")
    properties = document.core_properties
    properties.title, properties.author = "Trams", "The Board"
    properties.created = datetime(2000, 1, 1)
    document.save(buffer)
    return buffer.getvalue()


def pdf_with_properties():
    writer, buffer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(column("So.")))), io.BytesIO()
    writer.add_metadata({"/Title": "Trams", "/Author": "The Board"})
    writer.write(buffer)
    return buffer.getvalue()


DESCRIBED = {
    "a.pdf": pdf_with_properties,
    "a.docx": word_with_properties,
    "a.md": lambda: b"---\ntitle: Trams\nauthor: [{name: The Board}]\ndate: 2000-01-01\n---\nSo.",
    "a.html": lambda: (
        b'<title>Trams</title><meta name="author" content="The Board">'
        b'<meta property="article:published_time" content="2000-01-01T09:00"><p>So.'
    ),
}


@pytest.mark.parametrize("name", DESCRIBED)
def test_every_annotator_gets_the_title_author_and_date(prepare, tmp_path, name):
    for _ in ("the one who extracts the text", "the one who finds it there"):
        document = prepare(name, DESCRIBED[name]()).blank_document(tmp_path / "a.yaml")
        assert (document.title, document.author) == ("Trams", "The Board")
        assert document.date == "2000-01-01"


@pytest.mark.parametrize(
    "fields",
    ["Title: Trams: a plea\nAuthor: Ann", "title: 'Trams: a plea'\nauthor: [{name: Ann}]"],
)
def test_a_file_and_a_string_have_the_same_front_matter(prepare, tmp_path, fields):
    text = f"---\n{fields}\n---\nSo."
    of_file = prepare("a.md", text.encode()).blank_document(tmp_path / "a.yaml")
    for document in (of_file, new_document(text)):
        assert (document.title, document.author) == ("Trams: a plea", "Ann")


def test_what_a_program_writes_for_no_title_is_none(prepare):
    assert prepare("a.pdf", pdf(column("So."))).metadata.keys() == {"date"}


def test_documents_that_a_folder_run_passes_over_are_named(tmp_path):
    for name in ("a.html", "a.txt", "b.html", "c.tex"):
        (tmp_path / name).write_text("So.")
    twin, unread = passed_over([tmp_path], source_files([tmp_path]))
    assert ("a.html" in twin, "b.html" in twin, "c.tex" in unread) == (True, False, True)
