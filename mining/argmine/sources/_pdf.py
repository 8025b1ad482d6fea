"""The text of a PDF, in the order in which it was typeset."""

import io
import logging
import math
from pathlib import Path
from typing import Any

import pypdf
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError

from argmine.errors import ArgmineError
from argmine.sources._layout import Line, joined, without_running_heads
from argmine.text.display import counted
from argmine.text.source import MEGABYTE, SOURCE_LIMIT, TooLargeError

# pypdf logs each fault that it works round. With no handler, Python would print them all.
logging.getLogger("pypdf").addHandler(logging.NullHandler())

_LIGATURES = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
)
_PAGES_NAMED = 10


def extract(data: bytes, path: Path, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    pages = _read(data, path)
    blank = [str(number) for number, lines in enumerate(pages, 1) if not lines]
    if len(blank) == len(pages):
        raise ArgmineError(
            "this PDF has no text, so it is probably a scan. "
            "Run text recognition (OCR) on it first.",
            path,
        )
    notices = []
    if blank:
        numbers = ", ".join([*blank[:_PAGES_NAMED], "…"] if len(blank) > _PAGES_NAMED else blank)
        notices.append(f"{path}: no text on {counted(len(blank), 'page')} ({numbers}): scanned?")
    bodies = without_running_heads(pages)
    if heads := sum(map(len, pages)) - sum(map(len, bodies)):
        notices.append(f"{path}: left out {heads:,} running heads and page numbers.")
    return joined(bodies), tuple(notices)


def _read(data: bytes, path: Path) -> list[list[Line]]:
    pages, size = [], 0
    try:
        # One that only restricts printing or copying opens with the empty password.
        for page in pypdf.PdfReader(io.BytesIO(data)).pages:
            pages.append(lines := _lines(page))
            if (size := size + sum(len(line.text) for line in lines)) > SOURCE_LIMIT:
                raise LimitReachedError(f"{SOURCE_LIMIT // MEGABYTE} MB of text")
    except FileNotDecryptedError:
        raise ArgmineError(
            "this PDF is encrypted. Save a copy without its password.", path
        ) from None
    except DependencyError as error:
        raise ArgmineError(f"{error}. Run: pip install 'pypdf[full]'", path) from None
    except LimitReachedError as error:
        raise TooLargeError(
            f"this PDF unpacks past a limit ({str(error).rstrip('.')}). Split it.", path
        ) from None
    except Exception:  # pypdf documents that a damaged file may raise any kind
        raise ArgmineError(
            "this PDF is damaged, or is no PDF. Fetch it or save it again.", path
        ) from None
    return pages


def _lines(page: pypdf.PageObject) -> list[Line]:
    rows: list[list[Line]] = [[]]

    def visit(text: str, page_matrix: Any, text_matrix: Any, font: Any, size: float) -> None:
        _, _, c, d, x, y = pypdf.mult(text_matrix, page_matrix)
        for index, piece in enumerate(text.translate(_LIGATURES).split("\n")):
            if index:
                rows.append([])
            rows[-1].append(Line(piece, x, y, abs(size) * math.hypot(c, d)))

    page.extract_text(visitor_text=visit)
    lines = []
    for row in rows:
        if words := "".join(piece.text for piece in row).split():
            first = next(piece for piece in row if piece.text.strip())
            longest = max(row, key=lambda piece: len(piece.text.strip()))
            lines.append(Line(" ".join(words), first.x, longest.y, longest.size))
    return lines
