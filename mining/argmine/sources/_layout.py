"""From lines on pages back to paragraphs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from argmine.text.source import PAGE_BREAK

_SENTENCE_END = re.compile(r"""[.!?:…。！？]["'”’»«)\]]*\d{0,3}$""")
_BULLET = re.compile(r"[•◦▪‣●■]")
_WORD = re.compile(r"\w+(?:-\w+)*")
_SOFT_HYPHEN = "\xad"


class Line(NamedTuple):
    text: str
    x: float
    y: float  # upwards
    size: float


def without_running_heads(pages: Sequence[list[Line]]) -> list[list[Line]]:
    """Drop page numbers and repeated headers, which would land in the middle of sentences."""

    def shape(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.y)

    margins = [set(_in_margins(page)) for page in pages]
    seen = Counter(shape(line) for lines in margins for line in lines)
    enough = 2 if len(pages) < 4 else 3
    heads = [{line for line in lines if seen[shape(line)] >= enough} for lines in margins]
    return [
        [line for line in page if line not in lines]
        for page, lines in zip(pages, heads, strict=True)
    ]


def _in_margins(page: list[Line]) -> Iterator[Line]:
    """The lowest and the highest line, if set apart or in small print, and not a sentence."""
    if len(page) < 3:
        return
    ordered = sorted(page, key=lambda line: line.y)
    body = median_low(line.size for line in page)
    for outer, inner in (ordered[:2], ordered[:-3:-1]):
        apart = abs(outer.y - inner.y) > 2 * outer.size and outer.size < 1.05 * body
        if (apart or outer.size < 0.85 * body) and not _SENTENCE_END.search(outer.text):
            yield outer


def joined(pages: Sequence[list[Line]]) -> str:
    """A paragraph to a line, a blank line between paragraphs, and a form feed after each page."""
    words = {word.lower() for page in pages for line in page for word in _WORD.findall(line.text)}
    return "".join(_page_text(page, words) + PAGE_BREAK for page in pages)


def _page_text(page: list[Line], words: set[str]) -> str:
    if not page:
        return ""
    # The lower quartile of the steps down the page: the others may be gaps between paragraphs.
    steps = sorted(a.y - b.y for a, b in pairwise(page) if a.y - b.y > 0.8 * b.size)
    leading = steps[len(steps) // 4] if steps else 0
    width = median_low(len(line.text) for line in page)
    pieces = [
        line.text + "\n\n"
        if _ends_paragraph(line, following, leading, width)
        else _running_on(line.text, following.text, words)
        for line, following in pairwise(page)
    ]
    last = page[-1].text
    return "".join(pieces) + last + ("\n\n" if _SENTENCE_END.search(last) else "")


def _ends_paragraph(line: Line, following: Line, leading: float, width: int) -> bool:
    step, size = line.y - following.y, max(line.size, following.size)
    if abs(line.size - following.size) > 0.15 * size or _BULLET.match(following.text):
        return True
    if step > max(min(1.25 * leading, 2.7 * size), 1.4 * size):
        return True
    if following.text[0].islower():
        return False
    if not _SENTENCE_END.search(line.text):
        return len(line.text) < 0.5 * width and line.text[-1].isalnum()  # a heading
    indented = step > 0 and 0.7 * size < following.x - line.x < 6 * size
    return indented or len(line.text) < 0.7 * width


def _running_on(text: str, following: str, words: set[str]) -> str:
    """A line, with the ending that joins it to the next one."""
    if text.endswith(_SOFT_HYPHEN):
        return text[:-1]
    if text[-1] in "-‐" and text[-2:-1].isalnum():
        return text[:-1] if _is_one_word(text[:-1], following, words) else text
    unspaced = all(unicodedata.east_asian_width(c) in "WF" for c in (text[-1], following[0]))
    return text if unspaced and not "가" <= text[-1] <= "힣" else text + " "


def _is_one_word(text: str, following: str, words: set[str]) -> bool:
    """Tell "argu-ment" from "well-known", by how the document spells them elsewhere."""
    if not (text[-1].isalpha() and (rest := _WORD.match(following))):
        return False
    head, tail = _WORD.findall(text)[-1].lower(), rest[0].lower()
    return head + tail in words or (following[0].islower() and f"{head}-{tail}" not in words)
