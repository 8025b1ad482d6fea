"""Hiding what is no prose in Markdown from the rules, one character for one, so that offsets hold.

The rules are not told what kind of file a text came from. So what would be code in Markdown, but
is an indented paragraph or an underlined heading in a plain text, stays.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from argmine.text.markdown import blocks, metadata

if TYPE_CHECKING:
    from markdown_it.token import Token

# Python counts this as white space, so it parts words, yet it can be told from a typed space.
HIDDEN = "\x1f"

# markdown-it gives no offsets within a line, so these marks are found here.
# Each starts with its literal mark, which lets `re` skip quickly through text that has none.
_INLINE = [
    re.compile(r"(!\[[^\[\]]{0,300}\]\([^()]{1,500}\)|<!--.{0,500}?-->)()()"),
    re.compile(r"(\[\^[\w-]{1,30}\]:?)()()"),
    re.compile(r"(\[)([^\[\]]{1,300})(\]\((?:\w+://|[./#])[^()\s]{0,500}\))"),
    re.compile(r"(`)([^`'\n]{1,200})(`)"),
    *(
        re.compile(
            rf"({mark}(?<![^\W_]{mark}){mark}{{0,2}})(?!\s)([^{mark}]{{1,500}})(?<!\s)(\1)(?![^\W_])"
        )
        for mark in (r"\*", "_")
    ),
]
# Not the sign of "aged > 65" that a wrapped line happens to start with.
_QUOTE_MARKS = re.compile(r"(?<=\n)(?: {0,3}>(?=[\s>])(?! \d+\b(?!\. )))+")
# A text with none of these has no block to hide, and parsing it would only cost time.
_SIGNS_OF_BLOCKS = ("```", "~~~", "---", "|", "<", "]:", "    ", "\t")
_LINE_START = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")
_NO_PROSE_IN_HTML = re.compile(r"\s*<(!--|script|style|pre|table)", re.IGNORECASE)
_PROSE = re.compile(r"""[^\W\d][.!?]["'”’)]*(?:\s|$)|[。！？।]|^\s*[-*•] |(?:[^\W\d]+,? ){7}""")


def unmarked(text: str) -> str:
    """A whole text with its front matter, code and tables blank, and its marks hidden."""
    if any(sign in text for sign in _SIGNS_OF_BLOCKS):
        lines = _LINE_START.split(text)
        for block in blocks(text):
            if block.map and _is_no_prose(block, lines):
                rows = slice(*block.map)
                lines[rows] = [" " * len(line[:-1]) + "\n" for line in lines[rows]]
        text = "".join(lines)
    return without_marks(text)


def without_marks(text: str) -> str:
    """Any stretch with emphasis, the addresses of links and the margins of quotations hidden."""
    if ">" in text:
        text = _QUOTE_MARKS.sub(lambda match: " " * len(match[0]), f"\n{text}")[1:]
    for marks in _INLINE:
        text = marks.sub(lambda m: HIDDEN * len(m[1]) + m[2] + HIDDEN * len(m[3]), text)
    return text


def _is_no_prose(block: "Token", lines: Sequence[str]) -> bool:
    first, stop = block.map or (0, 0)
    match block.type:
        case "front_matter":
            return bool(metadata(block))
        case "fence" if block.markup.startswith("~"):  # tildes also underline, and part scenes
            underlines = first > 0 and bool(lines[first - 1].strip())
            closed = stop - first > 1 and block.markup in lines[stop - 1]
            return closed and not underlines and not block.content.startswith("\n")
        case "code_block":
            return not _PROSE.search(block.content)
        case "html_block":
            return bool(_NO_PROSE_IN_HTML.match(block.content))
        case "definition":  # the address of a link, and not "[Ann]: No."
            return "/" in block.meta["url"]
    return block.type in ("fence", "table_open")
