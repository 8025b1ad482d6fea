"""The `text` of xAIF: HTML in which a span names the node that it marks."""

import html
import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

from argmine.importing.account import Item
from argmine.importing.offsets import to_canonical
from argmine.text.quotes import Fragment, Span, united

# Not html.parser: it takes quadratic time on some unclosed tags, and raises on `<![`.
_TAG = re.compile(r"<(/?)([A-Za-z][^\s<>/]*+)([^<>]*)>|<[!?][^<>]*>")
_NODE = re.compile(r"""(?<![\w-])(?:id\s*=\s*["']?node|data-node\s*=\s*["']?)([^\s"']+)""", re.I)
_OVA_TAG = re.compile(r"<br\s*/?>|</(?:span|div|p)>", re.I)
_LONG_REFERENCE = re.compile(r"&(?=#[0-9]{20})")  # html.unescape raises on a very long number
_BLOCKS = {"div", "p", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}


def is_markup(text: str) -> bool:
    """AIFdb gives out OVA's HTML in files that are called .txt, like the plain texts."""
    return bool(_OVA_TAG.search(text))


def parse(markup: str) -> tuple[str, dict[str, Span], list[Item]]:
    """The canonical text, the span of each node, and the kinds of tags that were dropped."""
    reader, position = _Reader(), 0
    for tag in _TAG.finditer(markup):
        reader.words(markup[position : tag.start()])
        reader.tag((tag[2] or "").lower(), bool(tag[1]), tag[3] or "")
        position = tag.end()
    reader.words(markup[position:])
    while reader.open:
        reader.tag("span", True, "")
    offsets = (offset for span in reader.spans.values() for part in span for offset in part)
    text, moved = to_canonical("".join(reader.parts), offsets)
    spans = {
        node: united((moved[start], moved[end]) for start, end in span)
        for node, span in reader.spans.items()
    }
    remark = "markup that has no meaning here, and was taken out of the text"
    return text, spans, [Item(f"<{name}>", "other", "left_out", remark) for name in reader.dropped]


class _Reader:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.open: list[tuple[str, int]] = []
        self.spans: dict[str, list[Fragment]] = defaultdict(list)
        self.dropped: dict[str, None] = {}
        self._length = 0
        self._hidden = False

    def words(self, markup: str) -> None:
        if markup and not self._hidden:
            self._add(html.unescape(_LONG_REFERENCE.sub("&amp;", markup)))

    def tag(self, name: str, closing: bool, attributes: str) -> None:
        if name not in ("", "br", "span", *_BLOCKS):
            self.dropped[name] = None
        if name in ("script", "style"):
            self._hidden = not closing
        elif name == "br" or (name in _BLOCKS and self.parts and self.parts[-1][-1] != "\n"):
            self._add("\n")
        elif name == "span" and not closing:
            node = _NODE.search(attributes)
            self.open.append((html.unescape(node[1][:200]) if node else "", self._length))
        elif name == "span" and self.open:
            id, start = self.open.pop()
            if id:
                self.spans[id].append((start, self._length))

    def _add(self, text: str) -> None:
        if text:
            self.parts.append(text)
            self._length += len(text)


def render(text: str, spans: Mapping[str, Span]) -> str:
    """Spans nest but cannot cross, so one that would is cut in two.

    An `id` is unique: the later pieces of a span name their node by `data-node`.
    """
    starting: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for node, span in spans.items():
        for start, end in united(span):
            starting[start].append((end, node))
    ends = {end for fragments in starting.values() for end, _ in fragments}
    parts: list[str] = []
    open: list[tuple[int, str]] = []
    named = set()
    for here, after in pairwise([*sorted({0, len(text), *starting, *ends}), len(text)]):
        depth = next((i for i, (end, _) in enumerate(open) if end == here), len(open))
        parts.append("</span>" * (len(open) - depth))
        cut, open = [(end, node) for end, node in open[depth:] if end > here], open[:depth]
        for end, node in sorted(cut + starting[here], key=lambda piece: -piece[0]):
            name = f'data-node="{node}"' if node in named else f'id="node{node}"'
            parts.append(f'<span {name} class="highlighted">')
            open.append((end, node))
            named.add(node)
        parts.append(html.escape(text[here:after], quote=False).replace("\n", "<br>"))
    return "".join(parts)
