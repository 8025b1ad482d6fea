"""From the bytes of a file to canonical text: no BOM, LF line ends, NFC."""

import hashlib
import math
import re
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from io import BufferedReader, TextIOWrapper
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


def detect(data: bytes) -> Decoded | None:
    """The bytes as text without its BOM, or None if they fit no encoding that we document."""
    from charset_normalizer import from_bytes

    tried = _ENCODINGS + _UNMARKED_UTF16 if b"\0" in data else _ENCODINGS
    matches = from_bytes(
        data, cp_isolation=tried, threshold=math.inf, preemptive_behaviour=False, steps=1
    )
    # Not `best()`, which takes valid UTF-8 with unusual symbols in it for Windows-1252. A wrong
    # encoding turns letters into more or rarer characters, so the shortest text is the right one.
    fitting = (each for match in matches for each in (match, *match.submatch))
    if (match := min(fitting, key=lambda each: len(each.output()), default=None)) is None:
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


def decode_lines(
    file: BufferedReader, path: Path, encoding: str | None, longest: int
) -> Iterator[tuple[int, str]]:
    """The numbered lines of a stream, as `decode` reads them, with only one in memory."""
    start = detect(file.peek(4)[:4])
    if start and (start.bom or (start.encoding.startswith("utf-16") and not encoding)):
        encoding = start.encoding
    with _worded_errors(encoding or "utf-8", path):
        text = TextIOWrapper(file, encoding or "utf-8", errors="surrogateescape")
        for number, line in enumerate(iter(partial(text.readline, longest), ""), 1):
            if len(line) == longest:
                limit = longest // MEGABYTE
                raise TooLargeError(f"this line is over {limit} MB. Split it.", path, number)
            try:
                data = line.encode(errors="strict" if encoding else "surrogateescape")
                yield number, decode(data, path).text
            except UnicodeError:
                raise _invalid(encoding or "", path, number) from None
            except ArgmineError as error:
                raise ArgmineError(error.message, path, number) from None


def _decode_as(data: bytes, encoding: str, path: Path) -> str:
    with _worded_errors(encoding, path, data):
        return data.decode(encoding)


@contextmanager
def _worded_errors(encoding: str, path: Path, data: bytes = b"") -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1 if data else 0
        raise _invalid(encoding, path, line) from None
    except (LookupError, ValueError):
        raise ArgmineError(
            f"'{encoding}' is not a known encoding. Try utf-8, utf-16 or windows-1252.", path
        ) from None


def _invalid(encoding: str, path: Path, line: int) -> ArgmineError:
    remedy = "Save the file as UTF-8, or give --encoding where the command has it."
    what = "line" if line else "file"
    return ArgmineError(f"this {what} is not valid {encoding}. {remedy}", path, line)


def encoding_needed(text: str) -> str:
    """The `encoding` of a text whose bytes alone might be taken for UTF-16, or for no text."""
    return "utf-8" if _CONTROLS.search(text) else ""


def canonical(text: str) -> str:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def page_at(text: str, offset: int) -> int:
    """The page of an offset, counted from 1; 0 in a text that has no pages."""
    return text.count(PAGE_BREAK, 0, offset) + 1 if PAGE_BREAK in text else 0
