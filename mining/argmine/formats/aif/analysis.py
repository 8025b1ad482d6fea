"""What an AIF file says, apart from how it is laid out."""

import html
import json
import re
from collections import defaultdict, deque
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from argmine.critique.argument_types import code_in, type_of
from argmine.document.joining import instances_of
from argmine.document.model import Connector, Entry, Graph, Statement
from argmine.errors import ArgmineError
from argmine.formats.assembly import Item
from argmine.formats.foreign_file import listed, mapping, repeated_id, scalar
from argmine.formats.spans.anchoring import to_canonical, words_of
from argmine.text.decoding import canonical, html_unescaped, sha256
from argmine.text.quotes import Fragment, Span, united, words_at
from argmine.text.words import shorten

_OUTWEIGHED = " (outweighed)"
_TYPED = re.compile(r"[^()]* \(([^()]*)\)")


@dataclass(frozen=True)
class Node:
    type: str
    text: str
    # Only some formats have these.
    speaker: str = ""
    note: str = ""
    main_claim: bool = False

    @property
    def outweighed(self) -> bool:
        return self.type == "CA" and self.text.endswith(_OUTWEIGHED)

    @property
    def argument_type(self) -> str:
        typed = self.type == "RA" and _TYPED.fullmatch(self.text)
        return code_in(typed[1]) if typed else ""

    @property
    def label(self) -> str:
        """The text of a link, without what the two above have read from it."""
        return "" if self.argument_type else self.text.removesuffix(_OUTWEIGHED)


@dataclass(frozen=True)
class Analysis:
    nodes: Mapping[str, Node]
    edges: Sequence[tuple[str, str]]
    text: str
    spans: Mapping[str, Span]
    # Whether the tool highlights all that the text states, so that the rest is not looked for.
    fully_marked: bool = False
    others: Sequence[Item] = ()  # what the file holds besides
    heading: Mapping[str, str] = field(default_factory=dict)  # fields of the document

    @property
    def digest(self) -> str:
        """It stays the same when nodes are only moved about, or saved in another order."""
        nodes = sorted((id, node.type, node.text) for id, node in self.nodes.items())
        spans = sorted(self.spans.items())
        return sha256(json.dumps([nodes, sorted(self.edges), self.text, spans]))


def node_for(entry: Entry, code: str = "") -> Node:
    """`code` is that of a connector's argument type, which names its scheme."""
    if isinstance(entry, Statement):
        return Node("I", entry.text)
    if isinstance(entry, Connector):
        return Node("RA", f"{type_of(code).name} ({code})" if code else "Default Inference")
    if entry.type == "explains":  # as an RA or a CA, other tools would evaluate it
        return Node("MA", "Explanation")
    return Node("CA", "Default Conflict" + (_OUTWEIGHED if entry.outweighed else ""))


def markup_in(data: Mapping[str, Any]) -> str:
    return scalar(mapping(data.get("text")).get("txt", data.get("text")))


def analysis_of(path: Path, data: Any) -> Analysis:
    graph = data.get("AIF", data) if isinstance(data, dict) else None
    if not isinstance(graph, dict) or "nodes" not in graph:
        raise ArgmineError("this is no AIF: it has no 'nodes'. Export it again.", path)
    nodes: dict[str, Node] = {}
    speakers = _speakers(graph)
    for record in records_in(path, graph, "nodes", ("nodeID", "type")):
        id = scalar(record["nodeID"])
        type, text = scalar(record["type"]).strip().upper(), canonical(scalar(record.get("text")))
        node = Node(type, text, speakers.get(id, ""))
        if nodes.setdefault(id, node) != node:
            raise repeated_id(path, id)
    edges = dict.fromkeys(
        (scalar(record["fromID"]), scalar(record["toID"]))
        for record in records_in(path, graph, "edges", ("fromID", "toID"))
    )
    text, spans, others = parse_markup(markup_in(data))
    others += [
        Item(key, "other", "left_out", "the roles and critical questions of argument schemes")
        for key in ("descriptorfulfillments", "cqdescriptorfulfillments")
        if graph.get(key)
    ]
    return Analysis(nodes, list(edges), text, spans, bool(spans), others)


def names_of(participants: object, key: str) -> dict[str, str]:
    """The name of each of OVA's participants, by the ID under this key."""
    names = {}
    for each in map(mapping, listed(participants)):
        name = f"{scalar(each.get('firstname'))} {scalar(each.get('surname'))}"
        names[scalar(each.get(key))] = name.strip()
    return names


def _speakers(graph: Mapping[str, Any]) -> dict[str, str]:
    names = names_of(graph.get("participants"), "participantID")
    return {
        scalar(each.get("nodeID")): names.get(scalar(each.get("personID")), "")
        for each in map(mapping, listed(graph.get("locutions")))
    }


def records_in(path: Path, graph: Mapping[str, Any], key: str, needs: Sequence[str]) -> list[Any]:
    records = graph.get(key) or []
    if not isinstance(records, list):
        raise ArgmineError(f"'{key}' must be a list. Export the file again.", path)
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict) or not all(need in record for need in needs):
            raise ArgmineError(
                f"no. {number} of '{key}' needs {' and '.join(needs)}. Mend or remove it.", path
            )
    return records


# The `text` of xAIF: HTML in which a span names the node that it marks.

# Not html.parser: it takes quadratic time on some unclosed tags, and raises on `<![`.
_TAG = re.compile(r"<(/?)([A-Za-z][^\s<>/]*+)([^<>]*)>|<[!?][^<>]*>")
_NODE = re.compile(r"""(?<![\w-])(?:id\s*=\s*["']?node|data-node\s*=\s*["']?)([^\s"']+)""", re.I)
_OVA_TAG = re.compile(r"<br\s*/?>|</(?:span|div|p)>", re.I)
_BLOCKS = {"div", "p", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}


def is_markup(text: str) -> bool:
    """AIFdb gives out OVA's HTML in files that are called .txt, like the plain texts."""
    return bool(_OVA_TAG.search(text))


def parse_markup(markup: str) -> tuple[str, dict[str, Span], list[Item]]:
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
            self._add(html_unescaped(markup))

    def tag(self, name: str, closing: bool, attributes: str) -> None:
        if name not in ("", "br", "span", *_BLOCKS):
            self.dropped[name] = None
        if name in ("script", "style"):
            self._hidden = not closing
        elif name == "br" or (name in _BLOCKS and self.parts and self.parts[-1][-1] != "\n"):
            self._add("\n")
        elif name == "span" and not closing:
            node = _NODE.search(attributes)
            self.open.append((html_unescaped(node[1][:200]) if node else "", self._length))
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


# Which node each highlight belongs to, in a text that was saved apart from its graph.
#
# AIFdb numbers the nodes anew, and leaves OVA's numbers in the text. So the words decide.

# The share of their words that a node and a highlight must have in common.
_ALIKE = 0.5
# Past this many pairs, only equal words are matched.
_PAIR_LIMIT = 1_000_000


def speech(locution: Node) -> tuple[str, str]:
    """Who speaks in `Name: words`, and the words."""
    if locution.speaker and locution.text.startswith(f"{locution.speaker}:"):
        return locution.speaker, locution.text[len(locution.speaker) + 1 :]
    speaker, colon, words = locution.text.partition(":")
    return (shorten(speaker), words) if colon else (locution.speaker, speaker)


def matched(
    nodes: Mapping[str, Node], text: str, highlights: Mapping[str, Span]
) -> dict[str, Span]:
    """The highlights by their nodes. One that has none keeps its ID, unless a node has that."""
    marked = {
        id: words_of(words_at(text, span))
        for id, span in sorted(highlights.items(), key=lambda each: each[1])
    }
    # Locutions come first: in a dialogue it is they that are highlighted.
    wordings = {key: words_of(speech(node)[1]) for key, node in nodes.items() if node.type == "L"}
    wordings |= {key: words_of(node.text) for key, node in nodes.items() if node.type == "I"}
    own = {id: id for id in marked if id in wordings}
    agreeing = sum(_likeness(set(marked[id]), set(wordings[id])) >= _ALIKE for id in own)
    node_of = own if 2 * agreeing >= len(own) else {}
    for match in (_equal, _alike):
        taken = set(node_of.values())
        node_of |= match(
            {id: words for id, words in marked.items() if id not in node_of},
            {key: words for key, words in wordings.items() if key not in taken},
        )
    return {
        node_of.get(id, f"{id} of the text" if id in nodes else id): span
        for id, span in highlights.items()
    }


def _equal(marked: Mapping[str, list[str]], wordings: Mapping[str, list[str]]) -> dict[str, str]:
    """Highlights with the same words take the nodes that have them in turn."""
    keys: dict[str, deque[str]] = defaultdict(deque)
    for key, words in wordings.items():
        keys["".join(words)].append(key)
    return {id: found.popleft() for id, words in marked.items() if (found := keys["".join(words)])}


def _alike(marked: Mapping[str, list[str]], wordings: Mapping[str, list[str]]) -> dict[str, str]:
    """The most alike first."""
    if len(marked) * len(wordings) > _PAIR_LIMIT:
        return {}
    sets = {key: set(words) for key, words in wordings.items()}
    pairs = [
        (likeness, id, key)
        for id, words in zip(marked, map(set, marked.values()), strict=True)
        for key, others in sets.items()
        if (likeness := _likeness(words, others)) >= _ALIKE
    ]
    node_of: dict[str, str] = {}
    for _, id, key in sorted(pairs, key=lambda pair: -pair[0]):
        if id not in node_of and key in sets:
            node_of[id] = key
            del sets[key]
    return node_of


def _likeness(first: set[str], second: set[str]) -> float:
    common = len(first & second)
    return common / (len(first) + len(second) - common or 1)


# Speakers in AIF's own terms: a participant says a locution, which asserts a statement.


class Locution(NamedTuple):
    statement: str
    speaker: str
    text: str


def locutions_of(graph: Graph) -> list[Locution]:
    """A claim has one for each of its instances that has a speaker."""
    return [
        Locution(id, each.speaker, canonical(f"{each.speaker}: {each.text}"))
        for id in graph.statements
        for each in instances_of(graph, id).values()
        if each.speaker
    ]


def without_our_locutions(analysis: Analysis, texts: Container[str]) -> Analysis:
    """They add nothing to the graph. OVA drops them outside its dialogue mode, which is no edit."""
    nodes = analysis.nodes
    ours = {key for key, node in nodes.items() if node.type == "L" and node.text in texts}
    ends = {end for start, end in analysis.edges if start in ours and end in nodes}
    ours |= {key for key in ends if (nodes[key].type, nodes[key].text) == ("YA", "Asserting")}
    return replace(
        analysis,
        nodes={key: node for key, node in nodes.items() if key not in ours},
        edges=[edge for edge in analysis.edges if ours.isdisjoint(edge)],
        others=[*analysis.others, *(Item(key, "other", "merged") for key in nodes if key in ours)],
    )
