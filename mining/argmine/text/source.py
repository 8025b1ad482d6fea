"""From the bytes of a file to canonical text: no BOM, LF line ends, NFC."""

import codecs
import hashlib
import re
import stat
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from argmine.errors import ArgmineError

MEGABYTE = 1_000_000
SOURCE_LIMIT = 20 * MEGABYTE
# As in the output of pdftotext, a form feed ends each page.
PAGE_BREAK = "\f"

# UTF-32 comes first, because its little-endian mark begins like UTF-16's.
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_SAMPLE = 8192
_BINARY_BYTES = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# A small accented letter, a dash or a curly quote, or two letters of another script in a row.
_SURELY_UTF8 = re.compile(
    rb"\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xbf]|(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}){2}"
)


class TooLargeError(ArgmineError):
    """Input past a stated limit."""


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    bom: bool = False
    guessed: bool = False


def read_source(path: Path, encoding: str | None = None) -> Decoded:
    """Read a source text in its canonical form."""
    decoded = decode(read_bytes(path, SOURCE_LIMIT), path, encoding)
    return Decoded(canonical(decoded.text), decoded.encoding, decoded.bom, decoded.guessed)


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a whole file, or say why not. Never reads much more than `limit` bytes."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise ArgmineError("this is a folder. Name a file in it.", path)
        if not stat.S_ISREG(status.st_mode):
            raise ArgmineError("this is a device or a pipe. Save it as a file first.", path)
        if status.st_size <= limit:
            return path.read_bytes()
    except FileNotFoundError:
        raise ArgmineError("no such file. Check its name and folder.", path) from None
    except OSError as error:
        raise ArgmineError(f"cannot be read: {error.strerror}.", path) from None
    except ValueError:
        raise ArgmineError(f"{str(path)!r}: no file can have this name.") from None
    raise TooLargeError(f"over the limit of {limit // MEGABYTE} MB. Split it into parts.", path)


def decode(data: bytes, path: Path, encoding: str | None = None) -> Decoded:
    """Decode a text file and drop its BOM. `encoding` settles what a BOM does not."""
    for bom, marked in _BOMS.items():
        if data.startswith(bom):
            return Decoded(_decode_as(data[len(bom) :], marked, path), marked, bom=True)
    if encoding:
        return Decoded(_decode_as(data, encoding, path), encoding)
    if wide := _unmarked_utf16(data[:_SAMPLE]):
        return Decoded(_decode_as(data, wide, path), wide, guessed=True)
    if b"\0" in data or len(_BINARY_BYTES.findall(data[:_SAMPLE])) > len(data[:_SAMPLE]) / 10:
        raise ArgmineError("this is a binary file, not text. Save it as plain text.", path)
    try:
        return Decoded(data.decode(), "utf-8")
    except UnicodeDecodeError:
        # UTF-8 with one damaged byte must not become Windows-1252 with every accent garbled.
        guess = "utf-8" if _SURELY_UTF8.search(data) else "windows-1252"
        return Decoded(_decode_as(data, guess, path), guess, guessed=True)


def _decode_as(data: bytes, encoding: str, path: Path) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise ArgmineError(
            f"this line is not valid {encoding}. "
            "Save the file as UTF-8, or give --encoding where the command has it.",
            path,
            line,
        ) from None
    except (LookupError, ValueError):
        raise ArgmineError(
            f"'{encoding}' is no known encoding. Try utf-8, utf-16 or windows-1252.", path
        ) from None


def _unmarked_utf16(sample: bytes) -> str | None:
    """In UTF-16, every other byte of text in a Latin script is zero."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= len(sample) / 4 or min(even, odd) > len(sample) / 50:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def canonical(text: str) -> str:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def page_at(text: str, offset: int) -> int:
    """The page of an offset, counted from 1; 0 in a text that has no pages."""
    return text.count(PAGE_BREAK, 0, offset) + 1 if PAGE_BREAK in text else 0
