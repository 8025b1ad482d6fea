"""One reading as nodes and edges, laid out for OVA3, with the whole document under our key."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from argmine.document.model import Candidate, Document, Graph, Line, Reading, SetAside
from argmine.exporting.losses import ENTRIES, TEXT, X_KEYS, every_field
from argmine.exporting.output import Output, Subject
from argmine.formats.xaif import _markup
from argmine.formats.xaif._analysis import analysis_of, node_for
from argmine.formats.xaif._whole import KEY, Whole, with_graph, without_faults
from argmine.text.display import counted

_KEEPS = TEXT | X_KEYS | ENTRIES | every_field(Document, Candidate, Line, Reading, SetAside)
# AIFdb's numbers for the default schemes.
_SCHEMES = {"RA": "72", "CA": "71", "MA": "144"}
_MARGIN, _COLUMN, _ROW = 150, 260, 120


def write(subject: Subject) -> Output:
    graph = subject.graph
    # Numbers, since some readers fail on any other ID.
    numbers = {id: str(number) for number, id in enumerate(graph.entries, 1)}
    nodes = [
        {"nodeID": numbers[id], **asdict(node_for(entry))} for id, entry in graph.entries.items()
    ]
    edges = [
        {"fromID": numbers[start], "toID": numbers[end]}
        for id, link in graph.links.items()
        for start, end in [*((input, id) for input in link.inputs), (id, link.target)]
    ]
    text = subject.document.text or ""
    spans = {numbers[id]: statement.at for id, statement in graph.statements.items() if text}
    data: dict[str, Any] = {
        "AIF": {
            "nodes": nodes,
            "edges": [{"edgeID": number, **edge} for number, edge in enumerate(edges, 1)],
            "schemefulfillments": [
                {"nodeID": node["nodeID"], "schemeID": _SCHEMES[node["type"]]}
                for node in nodes
                if node["type"] in _SCHEMES
            ],
            "descriptorfulfillments": [],
            "participants": [],
            "locutions": [],
        },
        "text": _markup.render(text, spans),
        "dialog": False,
        "OVA": {
            "firstname": subject.document.annotator or "Anon",
            "surname": "",
            "url": "",
            "nodes": [
                {"nodeID": numbers[id], "visible": True, "x": x, "y": y, "timestamp": ""}
                for id, (x, y) in _positions(graph).items()
            ],
            "edges": [{**edge, "visible": True} for edge in edges],
        },
    }
    document, reading, losses = _sound(subject)
    ids = {number: id for id, number in numbers.items()}
    data[KEY] = Whole(document, reading, ids, analysis_of(subject.path, data).digest).to_json()
    return Output({".json": json.dumps(data, ensure_ascii=False, indent=2) + "\n"}, _KEEPS, losses)


def _sound(subject: Subject) -> tuple[Document, str, tuple[str, ...]]:
    """What can come back without errors, the name of the reading in it, and what cannot."""
    document = subject.document
    if sound := without_faults(document):
        return sound[0], subject.reading, sound[1]
    # The main graph has errors which this reading mends, so the reading takes its place.
    alone = without_faults(with_graph(document, subject.graph, keep_readings=False))
    assert alone, "a subject has no errors"
    others = counted(len(document.readings) - 1, "other reading")
    return alone[0], alone[0].main_reading, (others, *alone[1])


def _positions(graph: Graph) -> Mapping[str, tuple[int, int]]:
    """Conclusions at the top, and each reason in a row below what it bears on."""
    below: dict[str, list[str]] = {id: [] for id in graph.entries}
    for id, link in graph.links.items():
        below[link.target].append(id)
        below[id] += link.inputs
    used = {id for ids in below.values() for id in ids}
    positions: dict[str, tuple[int, int]] = {}
    widths: Counter[int] = Counter()
    for root in sorted(below, key=used.__contains__):  # what is left over lies on a circle
        pending = [(root, 0, 0)]
        while pending:
            id, row, least = pending.pop()
            if id not in positions:
                column = max(widths[row], least)
                widths[row] = column + 1
                positions[id] = (_MARGIN + column * _COLUMN, _MARGIN + row * _ROW)
                pending += [(child, row + 1, column) for child in reversed(below[id])]
    return {id: positions[id] for id in below}
