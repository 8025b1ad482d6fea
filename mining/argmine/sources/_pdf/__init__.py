"""The text of a PDF, in the order in which it was typeset."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import pypdf
import pypdfium2
from pypdf.errors import LimitReachedError
from pypdf.generic import IndirectObject, StreamObject
from pypdfium2 import raw

from argmine.errors import ArgmineError
from argmine.sources._extraction import Extracted, Original, examples, metadata, struck_out_notices
from argmine.sources._pdf.characters import characters_on, struck_out
from argmine.sources._pdf.furniture import line_numbers, running_heads, stamps
from argmine.sources._pdf.lines import Line, Word, lines_of, usual_size, words_on
from argmine.sources._pdf.notes import notes_on
from argmine.sources._pdf.paragraphs import joined
from argmine.text.display import counted
from argmine.text.source import MEGABYTE, SOURCE_LIMIT, TooLargeError

# pypdf logs each fault that it works round. With no handler, Python would print them all.
logging.getLogger("pypdf").addHandler(logging.NullHandler())

_PAGES_NAMED = 10
_TYPED_OVER = (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WIDGET)


@dataclass(frozen=True)
class _Page:
    lines: list[Line]
    stamps: list[Line]
    struck_out: list[Line]
    line_numbers: int
    boxes: int  # text boxes and form fields, which lie over the page and are not read


def extract(original: Original) -> Extracted:
    _check_streams(original)
    pages = list(_pages(original))
    lines = [line for page in pages for line in page.lines]
    if not lines:
        raise ArgmineError(
            "this PDF has no text, so it is probably a scan. "
            "Run text recognition (OCR) on it first.",
            original.path,
        )
    size = usual_size(word for line in lines for word in line.words)
    heads = running_heads([page.lines for page in pages], size)
    bodies = [[line for line in page.lines if line not in heads] for page in pages]
    notes = {line for body in bodies for line in notes_on(body, size)}
    text = joined([line for body in bodies for line in body], notes, len(pages))
    notices = _notices(pages, [line for line in lines if line in heads], text)
    named = (f"{original.path}: {notice}" for notice in notices)
    struck = (line.text for page in pages for line in page.struck_out)
    return Extracted(text, (*named, *struck_out_notices(struck, original.path)))


def describe(original: Original) -> dict[str, str]:
    with _opened(original) as pdf:
        info = pdf.get_metadata_dict()
    day = re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)", info["CreationDate"])
    return metadata(
        {"title": info["Title"], "author": info["Author"], "date": day and "-".join(day.groups())}
    )


def _notices(pages: list[_Page], heads: list[Line], text: str) -> Iterator[str]:
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page.lines]:
        numbers = ", ".join([*blank[:_PAGES_NAMED], "…"] if len(blank) > _PAGES_NAMED else blank)
        yield (
            f"no text on {counted(len(blank), 'page')} ({numbers}). If that is a scan, run text "
            "recognition (OCR) on the PDF first."
        )
    if left_out := [line.text for line in (*heads, *(s for page in pages for s in page.stamps))]:
        yield (
            f"left out {len(left_out):,} running heads, page numbers and stamps: "
            f"{examples(left_out)}."
        )
    if count := sum(page.line_numbers for page in pages):
        yield f"left out {counted(count, 'line number')} in the margins."
    if count := sum(page.boxes for page in pages):
        yield (
            f"left out {count:,} form fields and added text boxes. "
            "To have their text, print the file to a new PDF."
        )
    if count := text.count("\ufffd"):
        yield f"its fonts give no letter for {counted(count, 'sign')}. Each is written as \ufffd."


def _pages(original: Original) -> Iterator[_Page]:
    room = SOURCE_LIMIT
    with _opened(original) as pdf:
        for number, page in enumerate(pdf, 1):
            with closing(page):
                text = page.get_textpage()
                if (room := room - text.count_chars()) < 0:
                    raise _too_large(original, f"{SOURCE_LIMIT // MEGABYTE} MB of text")
                words, struck = _words(page, text)
                height, boxes = page.get_height(), _boxes(page)
            stamped = stamps(words)
            rest = [word for word in words if word not in stamped]
            numbers = line_numbers(rest, height)
            lines = lines_of([word for word in rest if word not in numbers], number)
            margin = lines_of([word for word in words if word in stamped], number)
            yield _Page(lines, margin, lines_of(struck, number), len(numbers), boxes)


def _words(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage) -> tuple[list[Word], list[Word]]:
    """The words that stand, and those that are struck out."""
    characters = characters_on(text)
    if not (struck := struck_out(page, text, characters)):
        return list(words_on(text, characters)), []
    standing = [each for each in characters if each not in struck]
    others = [each for each in characters if each in struck or each.text.isspace()]
    return list(words_on(text, standing)), list(words_on(text, others))


def _boxes(page: pypdfium2.PdfPage) -> int:
    count = 0
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        count += raw.FPDFAnnot_GetSubtype(annotation) in _TYPED_OVER
        raw.FPDFPage_CloseAnnot(annotation)
    return count


@contextmanager
def _opened(original: Original) -> Iterator[pypdfium2.PdfDocument]:
    try:
        # One that only restricts printing or copying opens with no password.
        with closing(pypdfium2.PdfDocument(original.data)) as pdf:
            yield pdf
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise ArgmineError(
            "this PDF is encrypted. Save a copy without its password."
            if locked
            else "this PDF is damaged, or is not really a PDF. Download it or save it again.",
            original.path,
        ) from None


def _check_streams(original: Original) -> None:
    """PDFium unpacks a stream of any size, so pypdf, which has a limit, unpacks each first."""
    try:
        reader = pypdf.PdfReader(io.BytesIO(original.data))
        for generation, numbers in reader.xref.items():
            for number in list(numbers):
                found = IndirectObject(number, generation, reader).get_object()
                if isinstance(found, StreamObject) and found.get("/Subtype") != "/Image":
                    found.get_data()
    except LimitReachedError as error:
        raise _too_large(original, str(error).rstrip(".")) from None
    except Exception:  # damage may raise any kind, and PDFium will name it or read past it
        return


def _too_large(original: Original, limit: str) -> TooLargeError:
    return TooLargeError(
        f"this PDF unpacks past a limit ({limit}). Split it into smaller files. If it is short, "
        "it may be damaged, so print it to a new PDF.",
        original.path,
    )
