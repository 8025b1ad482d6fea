"""The text of a web page: its article, or all of it."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from itertools import accumulate, compress, zip_longest
from pathlib import Path
from types import ModuleType

from selectolax.lexbor import LexborHTMLParser, LexborNode

from argmine.sources.extraction import (
    Extracted,
    Original,
    examples,
    grouped,
    in_font,
    metadata,
    shifted,
    struck_out_notices,
)
from argmine.text.decoding import MEGABYTE, SOURCE_LIMIT, Decoded, TooLargeError, canonical, decode
from argmine.text.words import counted

# Past this size a page is a book, and finding an article in it takes minutes.
_ARTICLE_LIMIT = 3 * MEGABYTE
# Pages that declare Latin-1 have €, quotes and dashes here. The parser knows them as references.
_UPPER_CONTROL = re.compile("[\x80-\x9f]")


def extract(original: Original) -> Extracted:
    decoded = _decoded(original)
    page = visible(decoded.text, original.path)
    notices = [*decoded.notices(), *struck_out_notices(take_struck_out(page))]
    blocks = paragraphs(page)
    if original.whole_page:
        return Extracted(as_text(blocks), notices)
    if len(page.html or "") > _ARTICLE_LIMIT:
        notices.append("this page is too large to find its article in, so the whole page is kept.")
        return Extracted(as_text(blocks), notices)
    kept = _article(page)
    if (words := len(as_text(blocks).split()) - len(as_text(kept).split())) > 0:
        longest = sorted(Counter(blocks) - Counter(kept), key=len, reverse=True)[:2]
        notices.append(
            f"kept the article, and left out {counted(words, 'word')} around it, such as "
            f"{examples(longest)}. To keep them, delete the extracted text and use --whole-page."
        )
    return Extracted(as_text(kept), notices)


def describe(original: Original) -> dict[str, str]:
    html = _decoded(original).text[:_ARTICLE_LIMIT]
    # An extensive search takes any year in the page for its date.
    found = _trafilatura().extract_metadata(html, extensive=False)
    return metadata({"title": found.title, "author": found.author, "date": found.date})


def _decoded(original: Original) -> Decoded:
    if len(original.data) > SOURCE_LIMIT:
        limit = SOURCE_LIMIT // MEGABYTE
        raise TooLargeError(
            f"this page is over the limit of {limit} MB. Copy its text into a .txt file.",
            original.path,
        )
    decoded = decode(original.data, original.path, original.encoding, markup="html")
    return replace(decoded, text=_UPPER_CONTROL.sub(lambda c: f"&#{ord(c[0])};", decoded.text))


# Finding the article in a web page.

# With less to go by than this many characters, the library's choice is a guess.
_SHORTEST_ARTICLE = 250
# Paragraphs are compared by runs of this many letters, as the library drops odd words.
_RUN = 24


def _article(page: LexborHTMLParser) -> list[str]:
    """The paragraphs of the article, or if there is none, all but those of menus and buttons.

    The library only chooses. The words are always the page's own, in the page's order.
    """
    page.strip_tags(["nav", "select", "button"])
    blocks = paragraphs(page)
    found = _trafilatura().extract(page.html, include_comments=False, favor_recall=True) or ""
    lines = {_letters(line) for line in found.split("\n")}
    runs = set(_runs(_letters(found), step=1))

    def is_chosen(block: str) -> bool:
        letters = _letters(block)
        own = list(_runs(letters, step=_RUN))
        return letters in lines or 2 * sum(run in runs for run in own) > len(own)

    chosen = list(map(is_chosen, blocks))
    if len(found) < _SHORTEST_ARTICLE or not any(chosen):
        return blocks
    headlines = {_letters(node.text()) for node in page.css("h1")}
    first = chosen.index(True)
    if above := [index for index in range(first + 1) if _letters(blocks[index]) in headlines]:
        chosen[above[-1]] = True
    return list(compress(blocks, chosen))


@cache
def _trafilatura() -> ModuleType:
    """It is slow to load, and Word files come through this module without it."""
    # It warns of a missing package for proxies, though nothing is downloaded here.
    with warnings.catch_warnings(action="ignore"):
        return import_module("trafilatura")


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text))  # ⁶ is the library's 6


def _runs(letters: str, step: int) -> Iterator[str]:
    return (letters[start : start + _RUN] for start in range(0, len(letters) - _RUN + 1, step))


# What a reader sees of some HTML, as paragraphs.

# The time to parse a page grows with the square of its depth.
_DEPTH_LIMIT = 10_000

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
_STRUCK = 'del, s, strike, [style*="line-through" i]'
_SHIFTING_STYLE = re.compile(r"vertical-align\s*:\s*(sup|sub)", re.IGNORECASE)
_FONT_STYLE = re.compile(r"""(?<![\w-])font-family\s*:\s*["']?([^"',;]+)""", re.IGNORECASE)
# What the children of a MathML element are, in their order.
_FORMULA_PARTS = {
    "msup": ("", "sup"),
    "msub": ("", "sub"),
    "msubsup": ("", "sub", "sup"),
    "mfrac": ("numerator", "denominator"),
    "mroot": ("radicand", "degree"),
}
_IN_BRACKETS = re.compile(r"(\[[^\[\]]*\])")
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
    if max(accumulate(steps), default=0) > _DEPTH_LIMIT:
        message = (
            f"its elements nest past the limit of {_DEPTH_LIMIT:,}. Copy its text into a .txt file."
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


def take_struck_out(page: LexborHTMLParser) -> list[str]:
    """Remove what has a line through it, and return its texts."""
    texts = []
    for node in reversed(page.css(_STRUCK)):
        texts.append(node.text())
        node.decompose(recursive=False)
    return texts[::-1]


def paragraphs(page: LexborHTMLParser) -> list[str]:
    lines = (line.strip() for line in re.sub(" +", " ", "".join(_pieces(page))).split("\n"))
    return list(filter(None, re.split(r"\n{2,}", "\n".join(lines).strip())))


def as_text(blocks: list[str]) -> str:
    return "\n\n".join(blocks) + "\n"


@dataclass(frozen=True)
class _Setting:
    """How a node is set."""

    preformatted: bool = False
    font: str = ""
    role: str = ""  # in the formula that it is a direct part of


@dataclass(frozen=True)
class _End:
    """The end of an element whose text, from the piece `start` on, is to be put on one line."""

    role: str
    start: int


def _pieces(page: LexborHTMLParser) -> list[str]:
    pieces = [""]
    # A stack, since tags that were never closed nest deeper than Python recurses.
    pending: list[tuple[LexborNode, _Setting] | _End | str] = []
    if page.body:
        pending.append((page.body, _Setting()))
    while pending:
        match pending.pop():
            case str(edge):
                pieces.append(edge)
            case _End(role, start):
                pieces[start:] = [_on_one_line(role, pieces[start - 1], "".join(pieces[start:]))]
            case (node, setting) if (text := node.text_content) is not None:
                text = text.replace("\f", " ") if setting.preformatted else _SPACES.sub(" ", text)
                pieces.append(in_font(text, setting.font) if setting.font else text)
            case (node, setting) if node.is_element_node:
                if (tag := node.tag or "") == "br":
                    pieces.append("\n")
                elif edge := "\n\n" if _BLOCK.fullmatch(tag) else " " if tag in _SPACED else "":
                    pieces.append(edge)
                    pending.append(edge)
                elif role := setting.role or _role(node):
                    pending.append(_End(role, len(pieces)))
                pending += reversed(_children(node, setting))
    return pieces


def _children(node: LexborNode, outer: _Setting) -> list[tuple[LexborNode, _Setting]]:
    attributes = node.attributes
    styled = _FONT_STYLE.search(attributes.get("style") or "")
    font = (styled[1] if styled else attributes.get("face") or outer.font).strip()
    inner = _Setting(outer.preformatted or node.tag == "pre", font)
    if roles := _FORMULA_PARTS.get(node.tag or ""):
        parts = (child for child in node.iter() if child.is_element_node)
        return [(part, _Setting(role=role)) for part, role in zip_longest(parts, roles) if part]
    return [(child, inner) for child in node.iter(include_text=True)]


def _role(node: LexborNode) -> str:
    styled = _SHIFTING_STYLE.search(node.attributes.get("style") or "")
    role = styled[1].lower() if styled else node.tag
    if role == "sup" and _is_link(node):
        return "note"
    return role if role in ("sup", "sub", "msqrt") else ""


def _is_link(node: LexborNode) -> bool:
    parent = node.parent
    fills_link = parent is not None and parent.tag == "a" and parent.text() == node.text()
    return fills_link or node.css_first("a[href]") is not None


def _on_one_line(role: str, before: str, text: str) -> str:
    core = text.strip()
    match role:
        case "note" if core and "[" not in core:
            return text.replace(core, f"[{core}]")
        case "numerator":
            return " " + grouped(core)
        case "denominator":
            return "/" + grouped(core) + " "
        case "msqrt":
            return "√" + grouped(core)
        case "radicand":
            return grouped(core)
        case "degree":
            return f"^(1/{core})"
    # A note's mark in brackets stands apart as it is.
    return "".join(
        part if part.startswith("[") else shifted(before, part, raised=role != "sub")
        for part in _IN_BRACKETS.split(text)
    )
