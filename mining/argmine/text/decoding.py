"""From the bytes of a file to canonical text: no BOM, LF line ends, NFC."""

import codecs
import hashlib
import html
import logging
import re
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import Literal

from argmine.errors import ArgmineError

MEGABYTE = 1_000_000
SOURCE_LIMIT = 20 * MEGABYTE
# As in the output of pdftotext, a form feed ends each page.
PAGE_BREAK = "\f"

_BOM = "\ufeff"
_LONG_REFERENCE = re.compile(r"&(?=#[0-9]{20})")
_HAS_NULS = (
    "this is a binary file, or UTF-16 without a byte order mark. Save it as plain text in UTF-8. "
    "Or name its encoding, utf-16-le or utf-16-be, with --encoding, or after 'encoding:' in the "
    "annotation file that has it as its source."
)

# The library logs that it could not decode something. With no handler, Python would print that.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


class TooLargeError(ArgmineError):
    """Input past a stated limit."""


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    bom: bool = False
    guessed: bool = False

    def notices(self, path: Path | None = None) -> tuple[str, ...]:
        """A guessed encoding is always announced."""
        notice = f"read as {self.encoding}. If that is wrong, name another with --encoding."
        return (f"{path}: {notice}" if path else notice,) if self.guessed else ()


def read_source(path: Path, encoding: str | None = None) -> Decoded:
    """Read a source text in its canonical form."""
    decoded = decode(read_bytes(path, SOURCE_LIMIT), path, encoding)
    return replace(decoded, text=canonical(decoded.text))


def read_text(path: Path, limit: int) -> str:
    """Any other text file in its canonical form."""
    return canonical(decode(read_bytes(path, limit), path).text)


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a whole file, or say why not. Never reads much more than `limit` bytes."""
    with open_bytes(path) as file:
        if path.stat().st_size <= limit:
            return file.read()
    raise TooLargeError(
        f"this file is over the limit of {limit // MEGABYTE} MB. Split it into parts.", path
    )


@contextmanager
def open_bytes(path: Path) -> Iterator[BufferedReader]:
    """Open an ordinary file for reading, or say why not."""
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise ArgmineError("this is a folder. Name a file in it.", path)
        if not stat.S_ISREG(mode):
            raise ArgmineError("this is a device or a pipe. Save it as a file first.", path)
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise ArgmineError("no such file. Check its name and folder.", path) from None
    except OSError as error:
        raise ArgmineError(f"cannot be read: {error.strerror}.", path) from None
    except ValueError:
        raise ArgmineError("no file can have this name.", repr(str(path))) from None


def decode(
    data: bytes,
    path: Path,
    encoding: str | None = None,
    *,
    markup: Literal["html", "xml"] | None = None,
) -> Decoded:
    """Decode a text file, or refuse it. A BOM overrules `encoding`.

    `markup` is for HTML and XML, which may declare an encoding of their own.
    """
    from bs4.dammit import UnicodeDammit

    first = _known(encoding or "utf-8", path)
    found = UnicodeDammit(
        data,
        user_encodings=[first] if markup else [first, "windows-1252"],
        is_html=markup == "html",
    )
    text, used = found.unicode_markup or "", found.original_encoding or first
    mark = found.detector.sniffed_encoding
    stated = mark or (encoding and first)
    if "\0" in text and not stated:
        raise ArgmineError(_HAS_NULS, path)
    if text and (found.contains_replacement_characters or (stated and used != stated)):
        sound, _, _ = data.decode(mark or first, "replace").partition("\ufffd")
        raise _invalid(mark or encoding or first, path, sound.count("\n") + 1)
    guessed = not stated and used not in (first, found.detector.declared_encoding)
    return Decoded(text, used, bom=bool(mark), guessed=guessed)


def decode_lines(
    file: BufferedReader, path: Path, encoding: str | None, longest: int
) -> Iterator[tuple[int, str]]:
    """The numbered lines of a stream, one in memory at a time. No encoding is guessed."""
    name, number = encoding or "utf-8", 0
    text = TextIOWrapper(file, _known(name, path), errors="surrogateescape")
    try:
        for number, line in enumerate(iter(partial(text.readline, longest), ""), 1):
            if len(line) == longest:
                limit = longest // MEGABYTE
                raise TooLargeError(f"this line is over {limit} MB. Split it.", path, number)
            line.encode()  # which fails on a byte that was escaped
            if "\0" in line and not encoding:
                raise ArgmineError(_HAS_NULS, path, number)
            yield number, line.removeprefix(_BOM)
    except UnicodeError as error:
        # The stream decodes ahead, so an error of its own belongs to no known line.
        raise _invalid(name, path, number if isinstance(error, UnicodeEncodeError) else 0) from None


def _known(encoding: str, path: Path) -> str:
    """Python's own name for an encoding."""
    try:
        "".encode(encoding)  # which also refuses a codec that is not for text, such as hex
    except (LookupError, ValueError):
        raise ArgmineError(
            f"'{encoding}' is not a known encoding. Try utf-8, utf-16 or windows-1252.", path
        ) from None
    return codecs.lookup(encoding).name


def _invalid(encoding: str, path: Path, line: int) -> ArgmineError:
    remedy = (
        "Save the file as UTF-8, or name its encoding, such as utf-16 or windows-1252, with "
        "--encoding where the command has it."
    )
    what = "line" if line else "file"
    return ArgmineError(f"this {what} is not valid {encoding}. {remedy}", path, line)


def encoding_needed(text: str) -> str:
    """The `encoding` to record for a text that `decode` would otherwise refuse as binary."""
    return "utf-8" if "\0" in text else ""


def canonical(text: str) -> str:
    text = text.removeprefix(_BOM).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def html_unescaped(markup: str) -> str:
    """A reference with a very long number stays as it is, since html.unescape raises on it."""
    return html.unescape(_LONG_REFERENCE.sub("&amp;", markup))


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def page_at(text: str, offset: int) -> int:
    """The page of an offset, counted from 1; 0 in a text that has no pages."""
    return text.count(PAGE_BREAK, 0, offset) + 1 if PAGE_BREAK in text else 0
