"""From the bytes of a file to canonical text: no BOM, LF line ends, NFC."""

import hashlib
import math
import re
import stat
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from argmine.errors import ArgmineError

MEGABYTE = 1_000_000
SOURCE_LIMIT = 20 * MEGABYTE
# As in the output of pdftotext, a form feed ends each page.
PAGE_BREAK = "\f"

# The last two are tried only after a BOM.
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32"]
_UNMARKED_UTF16 = ["utf_16_le", "utf_16_be"]
_SAMPLE = 8192
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# A BOM, a small accented letter, a dash or a curly quote, or two letters of another script.
_SURELY_UTF8 = re.compile(
    rb"\A\xef\xbb\xbf|\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xbf]"
    rb"|(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}){2}"
)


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


def detect(data: bytes) -> Decoded | None:
    """The bytes as text without its BOM, or None if they fit no encoding that we document."""
    from charset_normalizer import from_bytes

    tried = _ENCODINGS + _UNMARKED_UTF16 if b"\0" in data else _ENCODINGS
    matches = from_bytes(
        data, cp_isolation=tried, threshold=math.inf, preemptive_behaviour=False, steps=1
    )
    # Not `best()`, which takes valid UTF-8 with unusual symbols in it for Windows-1252. A wrong
    # encoding turns letters into more or rarer characters, so the shortest text is the right one.
    if (match := min(matches, key=lambda match: len(match.output()), default=None)) is None:
        return None
    name = match.encoding.replace("_", "-").replace("cp", "windows-")
    if name in ("utf-16", "utf-32"):  # saving keeps the byte order
        name += "-le" if data[0] == 0xFF else "-be"
    return Decoded(str(match), name, match.bom, guessed=not match.bom and name != "utf-8")


def decode(data: bytes, path: Path, encoding: str | None = None) -> Decoded:
    """Decode a text file, or refuse a binary or damaged one. A BOM overrules `encoding`."""
    found = detect(data)
    if found and found.bom:
        return found
    if encoding:
        return Decoded(_decode_as(data, encoding, path), encoding)
    text = found.text if found else data.decode(errors="replace")
    if "\0" in text or len(_CONTROLS.findall(text[:_SAMPLE])) > min(len(data), _SAMPLE) / 10:
        raise ArgmineError("this is a binary file, not text. Save it as plain text.", path)
    # UTF-8 with one damaged byte must not become Windows-1252 with every accent garbled.
    if not found or (found.encoding == "windows-1252" and _SURELY_UTF8.search(data)):
        return Decoded(_decode_as(data, "utf-8", path), "utf-8")  # raises, with the line
    return found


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


def canonical(text: str) -> str:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def page_at(text: str, offset: int) -> int:
    """The page of an offset, counted from 1; 0 in a text that has no pages."""
    return text.count(PAGE_BREAK, 0, offset) + 1 if PAGE_BREAK in text else 0
