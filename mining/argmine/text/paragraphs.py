"""A text's paragraphs and headings as a reader sees them, and its blocks as Markdown does."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import yaml

from argmine.text.quotes import Fragment, Span, trimmed
from argmine.text.words import RAISED_MARK, has_words

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


_BLANK_LINES = re.compile(r"\n[\s>]*\n|\r *\r|\u2029")
_LINE = re.compile(r"[^\r\n]+")
_STOP = r"""[.!?…。！？।]["'”’“»«)\]*_]*"""
_FINAL_STOP = re.compile(rf"{_STOP}(?:\[\d+\]|\(\d+\)|{RAISED_MARK})?\Z")
_INNER_STOP = re.compile(rf"\w\w\w{_STOP}\s+\S|[。！？]\w")
_LONGEST_STOP = 20
_BULLET = re.compile(r"\s*[-*+•◦▪–] ")
_UNDERLINE = re.compile(r"[=-]{3,}")
_WIDEST_WRAP = 130
# Lines that were wrapped by their width in print differ a little in their number of characters.
_FULL_LINE = 0.8
_LONGEST_HEADING = 80
_MARKED_HEADING = re.compile(r"#{1,6} |[^\n]+\n[=-]{3,}\Z")
_ENDS_PROSE = re.compile(r"[.,;:!?…。！？][\"'”’»)\]*_]*\Z")


@lru_cache(1)
def paragraphs(text: str) -> Span:
    """A text's paragraphs and headings. A list is part of the paragraph that it follows directly.

    A blank line always ends a paragraph. A single line break does so if the writer meant it to.
    """
    edges = [0, *(edge for gap in _BLANK_LINES.finditer(text) for edge in gap.span()), len(text)]
    found = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        lines = list(_LINE.finditer(text, start, end))
        for last in _last_lines([line[0].rstrip() for line in lines]):
            found.append((start, lines[last].end()))
            start = lines[last + 1].start()
        found.append((start, end))
    return trimmed(text, tuple(found))


def paragraph_at(text: str, offset: int) -> int:
    """The index of the last paragraph that starts by an offset, or else of the first."""
    return max(0, bisect_right(paragraphs(text), offset, key=lambda each: each[0]) - 1)


def is_heading(text: str, paragraph: Fragment) -> bool:
    """Is it marked as in Markdown, or one short line that does not end as a sentence does?"""
    words = text[paragraph[0] : paragraph[1]]
    bare = len(words) <= _LONGEST_HEADING and "\n" not in words and not _ENDS_PROSE.search(words)
    return bool(_MARKED_HEADING.match(words)) or (bare and has_words(words))


def _last_lines(lines: Sequence[str]) -> Iterator[int]:
    """Of some lines with no blank one among them, those after which a new paragraph begins."""
    if len(lines) < 2:
        return
    width = max(map(len, lines))
    stops = [bool(_FINAL_STOP.search(line[-_LONGEST_STOP:])) for line in lines]
    wrapped = width <= _WIDEST_WRAP and 2 * sum(stops[:-1]) < len(lines) - 1
    # Some people put each sentence on a line of its own.
    several = sum(bool(_INNER_STOP.search(line)) for line in lines)
    has_paragraphs = wrapped or 4 * several >= len(lines)
    for number, (line, following) in enumerate(pairwise(lines)):
        if _MARKED_HEADING.match(line) or _MARKED_HEADING.match(following):
            yield number
        elif not has_paragraphs or _goes_on(following):
            continue
        elif not wrapped or (stops[number] and _broken_on_purpose(line, following, width)):
            yield number


def _goes_on(line: str) -> bool:
    return line.lstrip()[:1].islower() or bool(_BULLET.match(line) or _UNDERLINE.fullmatch(line))


def _broken_on_purpose(line: str, following: str, width: int) -> bool:
    """Is the next line indented, or would its first word have fitted on this one?"""
    indented = following[:1].isspace() and not line[0].isspace() and not _BULLET.match(line)
    return indented or len(line) + len(following.lstrip().partition(" ")[0]) < _FULL_LINE * width


# Markdown's blocks, and what its front matter says of a text.

_LONGEST_FRONT_MATTER = 20_000  # characters


def blocks(text: str) -> list["Token"]:
    """The blocks of a text, each with its lines in `map`. What is inside a line is not parsed."""
    return _parser().parse(text)


def front_matter(text: str) -> dict[str, str]:
    """The metadata that a text opens with, by key in lower case. A list becomes one line."""
    opening = blocks(text[:_LONGEST_FRONT_MATTER]) if text.startswith("---") else []
    fields = metadata(opening[0]) if opening and opening[0].type == "front_matter" else {}
    return {key.lower(): _one_line(value) for key, value in fields.items()}


def _one_line(value: object) -> str:
    """A value, or a list of them. An author may be a mapping with a name."""
    items = value if isinstance(value, list) else [value]
    names = (item.get("name") if isinstance(item, dict) else item for item in items)
    return ", ".join(" ".join(name.split()) for name in names if isinstance(name, str))


def metadata(block: "Token") -> dict[str, Any]:
    """The fields of a front matter block, as typed. Prose between two rules has none."""
    try:
        fields = yaml.load(block.content[:_LONGEST_FRONT_MATTER], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        # People leave a colon in a title unquoted, which YAML refuses.
        pairs = (line.partition(": ") for line in block.content.splitlines())
        return {key: value.strip() for key, _, value in pairs if value and key.isidentifier()}
    return fields if isinstance(fields, dict) else {}


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    parser = MarkdownIt("commonmark", {"inline_definitions": True})
    return parser.enable("table").disable("inline").use(front_matter_plugin)
