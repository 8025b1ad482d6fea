"""What the readers of HTML, PDF and DOCX have in common."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from argmine.text.display import shorten

CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\xad\ufeff\ud800-\udfff]")

_EXAMPLES = 4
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
    notices: tuple[str, ...] = ()


def metadata(given: Mapping[str, object]) -> dict[str, str]:
    """Those of `title`, `author` and `date` that say something, each as one line."""
    lines = {
        name: CONTROLS.sub("", " ".join(str(given.get(name) or "").split()))
        for name in ("title", "author", "date")
    }
    return {name: line for name, line in lines.items() if line and not _PLACEHOLDER.fullmatch(line)}


def examples(texts: Iterable[str]) -> str:
    """A few of the texts in quotes, of which no two differ only in their numbers."""
    distinct = {re.sub(r"\d+", "0", text): text for text in reversed(list(texts))}
    shown = [f"“{shorten(text)}”" for text in reversed(distinct.values())]
    return ", ".join([*shown[:_EXAMPLES], "…"] if len(shown) > _EXAMPLES else shown)
