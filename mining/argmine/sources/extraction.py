"""What the readers of HTML, PDF, DOCX and subtitles have in common."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from argmine.text.words import shorten

CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\xad\ufeff\ud800-\udfff]")

_EXAMPLES = 4
_RAISED = str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_HAS_SMALL_FORMS = re.compile(r"[-0-9+−–=(), ]+")
_ORDINAL_ENDING = re.compile(r"st|[nr]?d|th|[aeo]|er|re|[èe][mr]e|[dt]e", re.IGNORECASE)
_LONGEST_EXPONENT = 20
_SYMBOL_FONT = re.compile(r"symbol|webdings|wingdings(?: [23])?", re.IGNORECASE)
# What programs write where nobody gave a title or an author.
_PLACEHOLDER = re.compile(
    r"untitled|unknown|anonymous|unspecified|python-docx|microsoft word - .*|"
    r".*\.(docx?|pdf|dvi|tex|indd)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Original:
    """A file to extract text from."""

    path: Path
    data: bytes
    encoding: str | None = None
    whole_page: bool = False


@dataclass(frozen=True)
class Extracted:
    text: str
    notices: Sequence[str] = ()  # without the name of the file


def metadata(given: Mapping[str, object]) -> dict[str, str]:
    """Those of `title`, `author` and `date` that say something, each as one line."""
    lines = {
        name: CONTROLS.sub("", " ".join(str(given.get(name) or "").split()))
        for name in ("title", "author", "date")
    }
    return {name: line for name, line in lines.items() if line and not _PLACEHOLDER.fullmatch(line)}


def shifted(before: str, text: str, *, raised: bool) -> str:
    """Raised or lowered text, written so that it cannot be read as part of the number before it."""
    if _HAS_SMALL_FORMS.fullmatch(text):
        return text.translate(_RAISED if raised else _LOWERED)
    core, follows_number = text.strip(), before[-1:].isdigit()
    if len(core) > _LONGEST_EXPONENT:  # small print
        return f" {text}" if follows_number else text
    is_variable = follows_number and core.isalpha() and not _ORDINAL_ENDING.fullmatch(core)
    if is_variable or any(map(str.isdigit, core)):
        return text.replace(core, ("^" if raised else "_") + grouped(core))
    return text


def grouped(term: str) -> str:
    """A part of a formula, in brackets if it needs them."""
    return term if term.isalnum() else f"({term})"


def in_font(text: str, font: str) -> str:
    """The signs that a font shows for a text. In Symbol, an m is a μ."""
    if not _SYMBOL_FONT.fullmatch(font):
        return text
    from mammoth.docx.dingbats import dingbats

    # The signs are stored under their plain codes, or under those plus F000.
    codes = (code - 0xF000 if code >> 8 == 0xF0 else code for code in map(ord, text))
    return "".join(chr(dingbats.get((font.title(), code), code)) for code in codes)


def struck_out_notices(texts: Iterable[str]) -> list[str]:
    struck = [" ".join(text.split()) for text in texts if text.strip()]
    return [f"left out struck-out text: {examples(struck)}."] if struck else []


def examples(texts: Iterable[str]) -> str:
    """A few of the texts in quotes, of which no two differ only in their numbers."""
    distinct = {re.sub(r"\d+", "0", text): text for text in reversed(list(texts))}
    shown = [f"“{shorten(text)}”" for text in reversed(distinct.values())]
    return ", ".join([*shown[:_EXAMPLES], "…"] if len(shown) > _EXAMPLES else shown)
