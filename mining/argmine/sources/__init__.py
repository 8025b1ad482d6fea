"""From a file as people have it to a plain-text source.

The text of HTML, PDF and DOCX is written out once, and that file is the source from then on.
So offsets never depend on the version of the library that extracted it.
"""

import re
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.storage.disk import write_atomically
from argmine.storage.project import EXTRACTED_SUFFIXES, TEXT_SUFFIXES
from argmine.text.source import (
    MEGABYTE,
    SOURCE_LIMIT,
    TooLargeError,
    canonical,
    detect,
    read_bytes,
    read_source,
)

# Higher than for plain text, as most of a large PDF or DOCX is pictures.
ORIGINAL_LIMIT = 200 * MEGABYTE

_SIGNS = {
    "pdf": re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-"),
    # A ZIP, or Office's older container.
    "docx": re.compile(rb"PK\x03\x04|PK\x05\x06|\xd0\xcf\x11\xe0"),
}
_HTML = re.compile(r"(?:\s|<\?.*?>|<!--.*?-->)*+<(?:!doctype\s+html|html)\b", re.I | re.DOTALL)
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\xad\ufeff\ud800-\udfff]")


@dataclass(frozen=True)
class Source:
    path: Path  # of the plain text: the file itself, or the text extracted from it
    text: str
    notices: tuple[str, ...] = ()
    encoding: str = ""  # for the annotation file's `encoding`, where the text needs one


def prepare_source(path: Path, encoding: str | None = None) -> Source:
    """Read a text, or extract it from HTML, PDF or DOCX into NAME.txt, which is never replaced."""
    data = read_bytes(path, ORIGINAL_LIMIT)
    if (kind := _recognise(data, path)) == "text":
        return _plain(path, encoding)

    target = _extracted_path(path)
    if target.exists():
        source = _plain(target, None)
        notice = f"{path}: using {target.name}, which is already there. Move it to extract again."
        return replace(source, notices=(notice, *source.notices))

    text, notices = import_module(f"{__name__}._{kind}").extract(data, path, encoding)
    text = canonical(_CONTROLS.sub("", text))
    if not text.strip():
        raise ArgmineError("there is no text in it. Copy the text into a .txt file.", path)
    if len(text.encode()) > SOURCE_LIMIT:
        limit = SOURCE_LIMIT // MEGABYTE
        raise TooLargeError(f"its text is over the limit of {limit} MB. Split it.", path)
    write_atomically(target, text.encode())
    return Source(target, text, (f"{path}: text extracted to {target}, now the source.", *notices))


def _recognise(data: bytes, path: Path) -> str:
    suffix = path.suffix.lower()
    if not data:
        return "text"
    if _PICTURE.match(data):
        raise ArgmineError("this is a picture. Run text recognition (OCR) on it first.", path)
    if data.startswith(b"{\\rtf"):
        raise ArgmineError("this is Rich Text (RTF). Save it as DOCX or as plain text.", path)
    for kind, sign in _SIGNS.items():
        if sign.match(data):
            return kind
    # Markdown may begin with HTML, and so may a text that was extracted from a page about it.
    if suffix not in TEXT_SUFFIXES:
        found = detect(data[:SOURCE_LIMIT])  # or None, if a page declares a rarer encoding
        if _HTML.match(found.text[:8192] if found else data[:8192].decode(errors="replace")):
            return "html"
    if suffix in (".pdf", ".docx"):
        return suffix[1:]
    return "html" if suffix in EXTRACTED_SUFFIXES else "text"


def _extracted_path(original: Path) -> Path:
    if original.suffix.lower() in EXTRACTED_SUFFIXES:
        return original.with_suffix(".txt")
    # What follows the dot in a name such as 2301.04567 is part of the name.
    return original.with_name(f"{original.name}.txt")


def _plain(path: Path, encoding: str | None) -> Source:
    decoded = read_source(path, encoding)
    if not decoded.text.strip():
        raise ArgmineError("this file is empty. Put the text to analyse in it.", path)
    return Source(path, decoded.text, decoded.notices(path), encoding or "")
