"""Read a Dung framework from a file in any of its three formats."""

import re
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.formats import apx, i23, tgf
from argmine.reasoning.dung import Framework
from argmine.text.source import MEGABYTE, read_text

FILE_LIMIT = 100 * MEGABYTE
READERS = {"apx": apx.read, "i23": i23.read, "tgf": tgf.read}

# In order of trust: an i23 or apx file may hold a bare # too.
_SIGNS = {
    "i23": re.compile(r"\A(?:\s++|#.*+)*+p\s+af\b", re.IGNORECASE),
    "apx": re.compile(r"\A\s*+(?:%|(?:arg|att)\s*\()"),
    "tgf": re.compile(r"^[ \t]*+#[ \t]*+$", re.MULTILINE),
}
_SUFFIXES = {".af": "i23", ".i23": "i23", ".apx": "apx", ".tgf": "tgf"}


def read_framework(path: Path, file_format: str | None = None) -> Framework:
    text = read_text(path, FILE_LIMIT)
    return READERS[file_format or _recognise(text, path)](text, path)


def _recognise(text: str, path: Path) -> str:
    """By the content first, since `.af` and `.txt` are used for all three."""
    for name, sign in _SIGNS.items():
        if sign.search(text):
            return name
    if path.suffix.lower() in _SUFFIXES:
        return _SUFFIXES[path.suffix.lower()]
    raise ArgmineError(
        "this does not look like a Dung framework in apx, i23 or tgf. Name its format "
        "with --format, or make one from an annotation file with: argmine export --to apx",
        path,
    )
