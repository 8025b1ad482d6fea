"""One reading as nodes and edges, laid out for OVA3, with the whole document under our key."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from argmine.critique.argument_types import Classification, handoff
from argmine.document.checks.of_graph import identity
from argmine.document.ids import renamed
from argmine.document.joining import instances_of, starting_points, unjudged
from argmine.document.model import (
    Candidate,
    Connector,
    Document,
    Graph,
    Line,
    Reading,
    SetAside,
    Statement,
)
from argmine.document.readings import graph_of
from argmine.document.spans import pointing_at
from argmine.document.traversal import bearing_on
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
    with_main_graph,
    without_faults,
)
from argmine.formats.aif.reader import from_nodes
from argmine.formats.one_text import as_one_document, plain_ids, with_graph
from argmine.formats.output import Output, Subject, as_written
from argmine.reasoning.ratings import instance_ratings
from argmine.storage.critique_files import TypePlace, types_in
from argmine.text.quotes import united
from argmine.text.words import counted

_OF_A_DEBATE = losses.TEXT.union(
    *(
        losses.ENTRIES - losses.INSTANCES,
        losses.TYPES,
        losses.HEADING,
        losses.ISSUES | losses.JUDGEMENTS,
        losses.CANDIDATES,
    ),
    *(losses.named(Document, "lines"), losses.every_field(Line)),
)
_OF_A_FILE = (
    _OF_A_DEBATE
    | losses.ENTRIES
    | losses.X_KEYS
    | losses.every_field(Document, Candidate, Reading, SetAside)
)
# AIFdb's numbers for the default schemes.
_SCHEMES = {"RA": "72", "CA": "71", "MA": "144", "YA": "74"}
_MARGIN, _COLUMN, _ROW = 150, 260, 120


def write(given: Subject) -> Output:
    one, is_debate = as_one_document(given), given.document.is_debate
    subject, locutions = merged(given, one) if is_debate else one, locutions_of(one.graph)
    # Numbers, since some readers fail on any other ID.
    ids = {str(number): id for number, id in enumerate(subject.graph.entries, 1)}
    data = _analysis(subject, {id: number for number, id in ids.items()}, locutions)
    analysis = analysis_of(subject.path, data)
    names = plain_ids(given.graph) if is_debate else {}
    verdicts = {names.get(id, id): status for id, status in verdicts_of(given.graph).items()}
    notices = [*_without_our_key(subject, analysis, ids)]
    if is_debate and (changed := changes(verdicts, verdicts_of(subject.graph))):
        notices.append(f"it is written as one document, where these verdicts change: {changed}.")
    if sound := _sound(subject):
        document, reading, lost = sound
        types = _types(subject, document, reading, is_debate)
        said = tuple(each.text for each in locutions)
        digest = without_our_locutions(analysis, set(said)).digest
        whole = Whole(document, reading, ids, digest, types, said, verdicts)
        data[KEY] = whole.to_json()
        data["text"] += as_comment(whole.for_verdicts().to_json())
    else:
        lost = ("more than its nodes and edges, since as one document it has errors",)
    files = {".json": json.dumps(data, ensure_ascii=False, indent=2) + "\n"}
    return Output(files, _OF_A_DEBATE if is_debate else _OF_A_FILE, lost, tuple(notices))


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
    spans = {numbers[id]: statement.at for id, statement in graph.statements.items() if text}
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
    alone = without_faults(
        with_main_graph(document, as_written(subject.graph), keep_readings=False)
    )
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


# A debate's claims as ordinary statements. In AIF, a claim that several make is one node.


def merged(debate: Subject, subject: Subject) -> Subject:
    """`subject` is the debate as one document. The result has no instances, as no such file may."""
    graph, names = subject.graph, plain_ids(debate.graph)
    ratings = instance_ratings(graph, subject.options.evidence)
    statements = {
        id: _claim(subject, id, ratings.get(id, ())) if each.instances else each
        for id, each in graph.statements.items()
    }
    gone = _without_effect(graph)
    connectors = {id: each for id, each in graph.connectors.items() if id not in gone}
    stances = {
        id: each
        for id, each in unjudged(graph).stances.items()
        if id not in gone and id not in graph.issue_of
    }
    # In one document, what has reasons stands only through them. So an assertion becomes a reason.
    concluded = {each.conclusion for each in connectors.values()}
    for id, (asserted, *_) in starting_points(debate.graph).items():
        if names[id] in concluded:
            premise, note = f"{names[id]}-asserted", f"{asserted} stands by itself in its document."
            statements[premise] = replace(graph.unmerged.statements[names[asserted]], note=note)
            connectors[f"{premise}-step"] = Connector(names[id], premise)
    used = {id for link in (*connectors.values(), *stances.values()) for id in link.mentions}
    used.update(id for issue in graph.issues.values() for id in issue.positions)
    plain = Graph(
        {id: s if id in used else replace(s, reconstructed=False) for id, s in statements.items()},
        connectors,
        stances,
        graph.main_claims,
        {id: renamed(line, dict.fromkeys(gone, "")) for id, line in graph.lines.items()},
        issues=graph.issues,
        judgements={
            id: replace(each, basis="")
            for id, each in graph.judgements.items()
            if each.prefer != each.over
        },
    )
    candidates = tuple(renamed(each, graph.claim_of) for each in subject.document.candidates)
    types = {id: each for id, each in subject.types.items() if id in connectors}
    document = replace(subject.document, candidates=candidates)
    return with_graph(replace(subject, types=types), document, plain)


def _claim(subject: Subject, id: str, best_first: Iterable[str]) -> Statement:
    """It has the spans of all its instances, their wordings as notes, and the best rating."""
    claim, instances = subject.graph.statements[id], instances_of(subject.graph, id)
    best = instances[next(iter(best_first), next(iter(instances)))]
    wordings = (f"{each.speaker}: {each.text}" for each in instances.values())
    claim = replace(
        claim,
        instances=(),
        speaker=", ".join(dict.fromkeys(each.speaker for each in instances.values())),
        origin=best.origin,
        strength=best.strength,
        evidence=best.evidence,
        note=" ".join(filter(None, [claim.note, *wordings])),
    )
    span = united(part for each in instances.values() for part in each.at)
    return pointing_at(subject.document.text or "", claim, span)


def _without_effect(graph: Graph) -> set[str]:
    """The connectors that support their own input or repeat another, and what is aimed at them."""
    bearing = bearing_on(graph)
    first: dict[object, str] = {}
    # Of two equal steps, one that nobody undercuts is kept.
    pending = [
        id
        for id, each in sorted(graph.connectors.items(), key=lambda item: item[0] in bearing)
        if each.conclusion in each.inputs or first.setdefault(identity(each), id) != id
    ]
    gone = set()
    while pending:
        if (id := pending.pop()) not in gone:
            gone.add(id)
            pending += bearing.get(id, ())
    return gone
