"""The text of a web page, as paragraphs."""

import codecs
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, UnusualUsageWarning
from bs4.dammit import EncodingDetector
from bs4.element import NavigableString, PageElement, PreformattedString, Tag
from bs4.exceptions import ParserRejectedMarkup

from argmine.errors import ArgmineError
from argmine.text.source import MEGABYTE, SOURCE_LIMIT, TooLargeError, canonical, decode

_NOT_PROSE = re.compile("title|script|style|template|noscript|nav|svg|select|button|iframe|rt|rp")
_BLOCK = re.compile(
    "p|div|h[1-6]|li|[uod]l|d[td]|blockquote|pre|hr|table|tr|caption|figure|figcaption|address"
    "|article|section|aside|header|footer|main|form|fieldset|legend|details|summary|center"
)
_CELL_EDGES = {"td": " ", "th": " "}
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\n\f]+")


def extract(data: bytes, path: Path, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    if len(data) > SOURCE_LIMIT:
        limit = SOURCE_LIMIT // MEGABYTE
        raise TooLargeError(f"over the limit of {limit} MB. Save its text alone.", path)
    decoded = decode(data, path, encoding or _declared_encoding(data))
    return paragraphs(decoded.text, path), decoded.notices(path)


def paragraphs(html: str, path: Path) -> str:
    """What a reader sees, menus aside, with a blank line after each block."""
    try:
        with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
            soup = BeautifulSoup(canonical(html), "html.parser")
    except (ParserRejectedMarkup, ValueError):
        raise ArgmineError(
            "this HTML is too damaged to read. Copy its text from a browser into a file.", path
        ) from None
    lines = (line.strip() for line in re.sub(" +", " ", "".join(_pieces(soup))).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip() + "\n"


def _declared_encoding(data: bytes) -> str | None:
    """What the page says of itself, unless it has since been saved as UTF-8."""
    try:
        data.decode()
    except UnicodeDecodeError:
        declared = EncodingDetector.find_declared_encoding(data, is_html=True)
        try:
            name = codecs.lookup(declared or "").name
        except (LookupError, ValueError):
            return None
        # Browsers read both of these as Windows-1252.
        return "windows-1252" if name in ("ascii", "iso8859-1") else None if "utf" in name else name
    return None


def _pieces(soup: Tag) -> Iterator[str]:
    # A stack, since tags that were never closed nest deeper than Python recurses.
    pending: list[tuple[PageElement | str, bool]] = [(soup, False)]
    while pending:
        node, preformatted = pending.pop()
        if isinstance(node, Tag):
            if _NOT_PROSE.fullmatch(node.name) or _is_hidden(node):
                continue
            edge = "\n\n" if _BLOCK.fullmatch(node.name) else _CELL_EDGES.get(node.name, "")
            yield "\n" if node.name == "br" else edge
            pending.append((edge, False))
            pending += (
                (child, preformatted or node.name == "pre") for child in node.contents[::-1]
            )
        elif not isinstance(node, NavigableString):
            yield str(node)
        elif not isinstance(node, PreformattedString):  # a comment, or a declaration
            yield node.replace("\f", " ") if preformatted else _SPACES.sub(" ", node)


def _is_hidden(tag: Tag) -> bool:
    # Some pages hide their whole body until a script has run.
    hidden = tag.has_attr("hidden") or _HIDING_STYLE.search(str(tag.get("style", "")))
    return bool(hidden) and tag.name not in ("html", "body")
