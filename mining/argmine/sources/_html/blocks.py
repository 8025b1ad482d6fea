"""What a reader sees of some HTML, as paragraphs."""

import re
from dataclasses import dataclass
from itertools import accumulate, zip_longest
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from argmine.sources._extraction import grouped, in_font, shifted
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
