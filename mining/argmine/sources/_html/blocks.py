"""What a reader sees of some HTML, as paragraphs."""

import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from argmine.text.source import TooLargeError, canonical

# The time to parse a page grows with the square of its depth.
DEPTH_LIMIT = 10_000

_UNSEEN = (
    "title, script, style, template, noscript, noembed, noframes, svg, iframe, rt, rp, "
    "datalist, annotation, annotation-xml, dialog:not([open])"
)
_BLOCK = re.compile(
    "p|div|h[1-6]|li|[uod]l|d[td]|blockquote|pre|hr|table|tr|caption|figure|figcaption|address"
    "|article|section|aside|header|footer|main|nav|form|fieldset|legend|details|summary|center"
)
_SPACED = ("td", "th", "button", "option")
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\n\f]+")
# A tag of an element that does not end by itself.
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:[bhtw]b?r|t[dh]|[dr][dtp]|p|li|img|input|meta|link|option|col|area|source)\b)"
    r"[a-z][^<>]*+(?<!/)>",
    re.IGNORECASE,
)


def visible(html: str, path: Path) -> LexborHTMLParser:
    """The page as a browser builds it, without what a browser does not show."""
    steps = (-1 if closing else 1 for closing in _NESTING_TAG.findall(html))
    if max(accumulate(steps), default=0) > DEPTH_LIMIT:
        message = (
            f"its elements nest past the limit of {DEPTH_LIMIT:,}. Copy its text into a .txt file."
        )
        raise TooLargeError(message, path)
    page = LexborHTMLParser(canonical(html))
    # Some pages hide their whole body until a script has run.
    hidden = filter(_is_hidden, page.css("body [hidden], body [style]"))
    for node in [*page.css(_UNSEEN), *hidden]:
        node.decompose(recursive=False)
    return page


def _is_hidden(node: LexborNode) -> bool:
    attributes = node.attributes
    hidden = attributes.get("hidden", "until-found") != "until-found"
    return hidden or bool(_HIDING_STYLE.search(attributes.get("style") or ""))


def paragraphs(page: LexborHTMLParser) -> list[str]:
    lines = (line.strip() for line in re.sub(" +", " ", "".join(_pieces(page))).split("\n"))
    return list(filter(None, re.split(r"\n{2,}", "\n".join(lines).strip())))


def as_text(blocks: list[str]) -> str:
    return "\n\n".join(blocks) + "\n"


def _pieces(page: LexborHTMLParser) -> Iterator[str]:
    # A stack, since tags that were never closed nest deeper than Python recurses.
    pending: list[tuple[LexborNode | str, bool]] = [(page.body or "", False)]
    while pending:
        node, preformatted = pending.pop()
        if isinstance(node, str):
            yield node
        elif (text := node.text_content) is not None:
            yield text.replace("\f", " ") if preformatted else _SPACES.sub(" ", text)
        elif node.is_element_node:
            tag = node.tag or ""
            edge = "\n\n" if _BLOCK.fullmatch(tag) else " " if tag in _SPACED else ""
            yield "\n" if tag == "br" else edge
            pending.append((edge, False))
            children = [*node.iter(include_text=True)]
            pending += ((child, preformatted or tag == "pre") for child in reversed(children))
