"""What an AIF file says, apart from how it is laid out."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from argmine.document.argument_types import code_in, type_of
from argmine.document.model import Connector, Entry, Statement
from argmine.errors import ArgmineError
from argmine.formats.xaif import _markup
from argmine.importing.account import Item
from argmine.importing.syntax import listed, mapping, repeated_id, scalar
from argmine.text.quotes import Span
from argmine.text.source import canonical, sha256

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
    text, spans, others = _markup.parse(markup_in(data))
    others += [
        Item(key, "other", "left_out", "the roles and critical questions of argument schemes")
        for key in ("descriptorfulfillments", "cqdescriptorfulfillments")
        if graph.get(key)
    ]
    return Analysis(nodes, list(edges), text, spans, bool(spans), others)


def names_of(participants: object, key: str) -> dict[str, str]:
    """The name of each of OVA's participants, by the ID under this key."""
    return {
        scalar(
            each.get(key)
        ): f"{scalar(each.get('firstname'))} {scalar(each.get('surname'))}".strip()
        for each in map(mapping, listed(participants))
    }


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
