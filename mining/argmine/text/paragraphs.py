"""A text's paragraphs and headings, as a reader sees them."""

import re
from bisect import bisect_right
from functools import lru_cache

from argmine.text.quotes import Fragment, Span, trimmed

_BLANK_LINES = re.compile(r"\n[\s>]*\n")
_LINE_BREAK = re.compile(r"\n")
# Nobody wraps a text this wide, so a longer line is a whole paragraph.
_WIDEST_WRAP = 200
_LONGEST_HEADING = 80
_MARKED_HEADING = re.compile(r"#{1,6} |[^\n]+\n[=-]{3,}\Z")
_ENDS_PROSE = re.compile(r"[.,;:!?…。！？][\"'”’»)\]*_]*\Z")


@lru_cache(1)
def paragraphs(text: str) -> Span:
    """The stretches between blank lines, or between line breaks where lines are not wrapped."""
    found: list[Fragment] = []
    for start, end in _between(_BLANK_LINES, text, 0, len(text)):
        lines = _between(_LINE_BREAK, text, start, end)
        unwrapped = any(last - first > _WIDEST_WRAP for first, last in lines)
        found += lines if unwrapped else [(start, end)]
    return tuple(found)


def paragraph_at(text: str, offset: int) -> int:
    """The index of the last paragraph that starts by an offset, or else of the first."""
    return max(0, bisect_right(paragraphs(text), offset, key=lambda each: each[0]) - 1)


def is_heading(text: str, paragraph: Fragment) -> bool:
    """Is it marked as in Markdown, or one short line that does not end as a sentence does?"""
    words = text[paragraph[0] : paragraph[1]]
    bare = len(words) <= _LONGEST_HEADING and "\n" not in words and not _ENDS_PROSE.search(words)
    return bool(_MARKED_HEADING.match(words)) or (bare and any(map(str.isalnum, words)))


def _between(gaps: re.Pattern[str], text: str, start: int, end: int) -> Span:
    edges = [start, *(edge for gap in gaps.finditer(text, start, end) for edge in gap.span()), end]
    return trimmed(text, tuple(zip(edges[::2], edges[1::2], strict=True)))
