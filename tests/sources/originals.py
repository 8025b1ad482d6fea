"""Making PDF and DOCX files."""

import io
import zipfile

import pypdf
from reportlab.pdfgen.canvas import Canvas

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
MATH = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'


def pdf(*pages, **options):
    """Each page is a list of (text, x, y), which may go on with a size and an angle."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, invariant=True, **options)
    for lines in pages:
        for line in lines:
            draw(canvas, *line)
        canvas.rect(0, 0, 9, 9)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def draw(canvas, text, x, y, size=12, angle=0):
    canvas.saveState()
    canvas.translate(x, y)
    canvas.rotate(angle)
    canvas.setFontSize(size)
    canvas.drawString(0, 0, text)
    canvas.restoreState()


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
    document = f"<w:document {WORD} {MATH}><w:body>{body}</w:body></w:document>"
    return archive({f"word/{n}.xml": xml for n, xml in {"document": document, **parts}.items()})
