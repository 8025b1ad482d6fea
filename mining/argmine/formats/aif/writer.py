"""One reading as nodes and edges, laid out for OVA3, with the whole document under our key."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from argmine.critique.argument_types import Classification, handoff
from argmine.document.joining import as_written, instances_of
from argmine.document.model import (
    Candidate,
    Document,
    Graph,
    Line,
    Reading,
    SetAside,
)
from argmine.document.readings import graph_of
from argmine.formats import losses
from argmine.formats.aif.analysis import (
    Analysis,
    Locution,
    Node,
    analysis_of,
    locutions_of,
    node_for,
    render,
    without_our_locutions,
)
from argmine.formats.aif.own_key import (
    KEY,
    Whole,
    as_comment,
    changes,
    verdicts_of,
    without_faults,
)
from argmine.formats.aif.reader import from_nodes
from argmine.formats.one_text import as_ordinary_file
from argmine.formats.output import Output, Subject, with_graph
from argmine.storage.critique_files import TypePlace, types_in
from argmine.text.quotes import united
from argmine.text.words import counted

_OF_A_DEBATE = losses.TEXT.union(
    losses.DATA - losses.named(Document, "labels"),
    losses.CANDIDATES,
    losses.named(Document, "lines") | losses.every_field(Line),
)
_OF_A_FILE = (
    _OF_A_DEBATE | losses.X_KEYS | losses.every_field(Document, Candidate, Reading, SetAside)
)
# AIFdb's numbers for the default schemes.
_SCHEMES = {"RA": "72", "CA": "71", "MA": "144", "YA": "74"}
_MARGIN, _COLUMN, _ROW = 150, 260, 120


def write(given: Subject) -> Output:
    subject, is_debate = as_ordinary_file(given), given.document.is_debate
    locutions = locutions_of(subject.graph)
    # Numbers, since some readers fail on any other ID.
    ids = {str(number): id for number, id in enumerate(subject.graph.entries, 1)}
    data = _analysis(subject, {id: number for number, id in ids.items()}, locutions)
    analysis = analysis_of(subject.path, data)
    if sound := _sound(subject):
        document, reading, lost = sound
        types = _types(subject, document, reading, is_debate)
        said = tuple(each.text for each in locutions)
        digest = without_our_locutions(analysis, set(said)).digest
        whole = Whole(document, reading, ids, digest, types, said, verdicts_of(subject.graph))
        data[KEY] = whole.to_json()
        data["text"] += as_comment(whole.for_verdicts().to_json())
    else:
        lost = ("more than its nodes and edges, since as one document it has errors",)
    files = {".json": json.dumps(data, ensure_ascii=False, indent=2) + "\n"}
    notices = tuple(_without_our_key(subject, analysis, ids))
    return Output(files, _OF_A_DEBATE if is_debate else _OF_A_FILE, lost, notices)


def _analysis(
    subject: Subject, numbers: Mapping[str, str], said: Iterable[Locution]
) -> dict[str, Any]:
    graph, text = subject.graph, subject.document.text or ""
    codes = {id: each.type for id, each in subject.types.items() if not each.stale}
    nodes = {numbers[id]: node_for(entry, codes.get(id, "")) for id, entry in graph.entries.items()}
    edges = [
        (numbers[start], numbers[end])
        for id, link in graph.links.items()
        for start, end in [*((input, id) for input in link.inputs), (id, link.target)]
    ]
    positions = {numbers[id]: position for id, position in _positions(graph).items()}
    beside = max((x for x, _ in positions.values()), default=0) + _COLUMN
    people: dict[str, int] = {}
    locutions = []
    for row, (id, speaker, words) in enumerate(said):
        saying, asserting, y = str(len(nodes) + 1), str(len(nodes) + 2), _MARGIN + row * _ROW
        nodes |= {saying: Node("L", words), asserting: Node("YA", "Asserting")}
        edges += [(saying, asserting), (asserting, numbers[id])]
        positions |= {saying: (beside + _COLUMN, y), asserting: (beside, y)}
        locutions.append(
            {"nodeID": saying, "personID": people.setdefault(speaker, len(people) + 1)}
        )
    spans = {
        numbers[id]: united(part for each in instances_of(graph, id).values() for part in each.at)
        for id in graph.statements
        if text
    }
    return {
        "AIF": {
            "nodes": [{"nodeID": id, "type": n.type, "text": n.text} for id, n in nodes.items()],
            "edges": [
                {"edgeID": number, "fromID": start, "toID": end}
                for number, (start, end) in enumerate(edges, 1)
            ],
            "schemefulfillments": [
                {"nodeID": id, "schemeID": _SCHEMES[node.type]}
                for id, node in nodes.items()
                if node.type in _SCHEMES
            ],
            "descriptorfulfillments": [],
            "participants": [
                {"participantID": number, "firstname": first, "surname": rest}
                for name, number in people.items()
                for first, _, rest in [name.partition(" ")]
            ],
            "locutions": locutions,
        },
        "text": render(text, spans),
        "dialog": bool(locutions),
        "OVA": {
            "firstname": subject.document.annotator or "Anon",
            "surname": "",
            "url": "",
            "nodes": [
                {"nodeID": id, "visible": True, "x": x, "y": y, "timestamp": ""}
                for id, (x, y) in positions.items()
            ],
            "edges": [{"fromID": start, "toID": end, "visible": True} for start, end in edges],
        },
    }


def _without_our_key(subject: Subject, analysis: Analysis, ids: Mapping[str, str]) -> Iterator[str]:
    """What changes if the nodes and edges alone are read back."""
    plain = from_nodes(replace(analysis, text="", spans={}))
    there = verdicts_of(graph_of(plain.document), subject.options)
    after = {ids[node]: there[id] for node, id in plain.ids.items() if id in there}
    if changed := changes(verdicts_of(subject.graph, subject.options), after):
        yield (
            "OVA keeps argmine's data with the text. If a tool keeps only the nodes and edges, "
            f"as AIFdb does, these verdicts change: {changed}."
        )


def _sound(subject: Subject) -> tuple[Document, str, tuple[str, ...]] | None:
    """What can come back without errors, the name of the reading in it, and what cannot."""
    document = subject.document
    if sound := without_faults(document):
        reading = subject.reading if document.readings else document.main_reading
        return sound[0], reading, sound[1]
    # The main graph has errors which this reading mends, so the reading takes its place.
    alone = without_faults(replace(with_graph(document, as_written(subject.graph)), readings={}))
    others = counted(len(document.readings) - 1, "other reading")
    return alone and (alone[0], alone[0].main_reading, (others, *alone[1]))


def _types(
    subject: Subject, document: Document, reading: str, is_debate: bool
) -> dict[TypePlace, Classification]:
    types = {
        (name, id): each
        for name in document.readings
        for id, each in types_in(subject.path, subject.document, name)[0].items()
    }
    for id, each in subject.types.items():
        types[reading, id] = each
        if is_debate and not each.stale:  # its context is now all of the texts
            given = handoff(document.text, subject.graph, id)
            types[reading, id] = replace(each, input_hash=given.input_hash)
    return types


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
