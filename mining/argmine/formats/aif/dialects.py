"""The JSON of AIFdb, OVA2 and arguebuf, each read into the analysis that xAIF has."""

import re
from collections.abc import Mapping
from typing import Any

from argmine.errors import ArgmineError
from argmine.formats.aif.analysis import Analysis, Node, names_of, parse_markup, records_in
from argmine.formats.aif.reader import from_analysis, read_xaif
from argmine.formats.assembly import Imported, Item, check_text
from argmine.formats.foreign_file import (
    ForeignFile,
    listed,
    mapping,
    repeated_id,
    scalar,
    whole_number,
)
from argmine.formats.spans.anchoring import Search, to_canonical
from argmine.text import quotes
from argmine.text.decoding import canonical


def is_aifdb(file: ForeignFile) -> bool:
    return "edges" in file.first_record and isinstance(file.first_record.get("nodes"), list)


read_aifdb = read_xaif  # it is what xAIF has under its key "AIF"


# The JSON that OVA2 saves, and that of the ReCAP project's version of it.

_UNREAD = {
    "descriptors": "the roles of an argument scheme",
    "cqdesc": "the critical questions of an argument scheme",
    "imgurl": "a picture",
}


def is_ova2(file: ForeignFile) -> bool:
    data = file.first_record
    first = mapping(next(iter(listed(data.get("edges"))), None))
    return "nodes" in data and ("analysis" in data or isinstance(first.get("from"), dict))


def read_ova2(file: ForeignFile) -> Imported:
    data = mapping(file.json)
    about, names = mapping(data.get("analysis")), names_of(data.get("participants"), "id")
    text, spans, others = parse_markup(scalar(about.get("txt")))
    nodes: dict[str, Node] = {}
    for record in records_in(file.path, data, "nodes", ("id", "type")):
        id, node = scalar(record["id"]), _ova_node(record, names)
        if nodes.setdefault(id, node) != node:
            raise repeated_id(file.path, id)
        others += [
            Item(f"{id}.{key}", "other", "left_out", what)
            for key, what in _UNREAD.items()
            if record.get(key)
        ]
    edges = dict.fromkeys(
        (scalar(mapping(edge["from"]).get("id")), scalar(mapping(edge["to"]).get("id")))
        for edge in records_in(file.path, data, "edges", ("from", "to"))
    )
    heading = {
        "title": scalar(about.get("documentTitle")),
        "date": re.sub(
            r"\A(\d\d)/(\d\d)/(\d{4})\Z", r"\3-\2-\1", scalar(about.get("documentDate"))
        ),
        "annotator": scalar(about.get("annotatorName")),
        "note": (source := scalar(about.get("documentSource"))) and f"Source: {source}",
    }
    text = text or canonical(scalar(about.get("plain_txt")))
    analysis = Analysis(nodes, list(edges), text, spans, bool(spans), others, heading)
    return from_analysis(analysis, file)


def _ova_node(record: Mapping[str, Any], names: Mapping[str, str]) -> Node:
    return Node(
        scalar(record["type"]).strip().upper(),
        canonical(scalar(record.get("text"))),
        speaker=names.get(scalar(record.get("participantID")), ""),
        note=canonical(scalar(record.get("comment"))),
        main_claim=record.get("majorClaim") is True,
    )


# The JSON of arguebuf: a protocol buffer's message, whose keys may have either spelling.

_SCHEMES = {"support": "RA", "attack": "CA", "rephrase": "MA", "preference": "PA"}
_BETWEEN_TEXTS = "\n\n"


def is_arguebuf(file: ForeignFile) -> bool:
    data = file.first_record
    nodes = map(mapping, mapping(data.get("nodes")).values())
    is_empty = "nodes" not in data and not data.keys().isdisjoint(
        {"libraryVersion", "library_version"}
    )
    return is_empty or any(node.keys() & {"atom", "scheme"} for node in nodes)


def read_arguebuf(file: ForeignFile) -> Imported:
    """The texts of several resources become one, with a blank line between them."""
    data = mapping(file.json)
    records, edges, resources, participants, analysts = (
        _section(file, data, key)
        for key in ("nodes", "edges", "resources", "participants", "analysts")
    )
    main_claim = scalar(data.get("majorClaim") or data.get("major_claim"))
    text, spans = _text(resources, records)
    # A message's maps have no order, so the text gives the statements theirs.
    order = sorted(records, key=lambda id: (id not in spans, spans.get(id, ()), id))
    nodes = {id: _arguebuf_node(records[id], participants, id == main_claim) for id in order}
    ends = sorted({(scalar(e.get("source")), scalar(e.get("target"))) for e in edges.values()})
    others = [
        Item(f"{id}.userdata", "other", "left_out", "data of another program")
        for id, record in (("graph", data), *records.items(), *edges.items(), *resources.items())
        if record.get("userdata")
    ]
    heading = {
        "title": _gathered(resources, "title"),
        "date": _gathered(resources, "timestamp")[:10] if len(resources) == 1 else "",
        "annotator": _gathered(analysts, "name"),
        "note": (source := _gathered(resources, "source")) and f"Source: {source}",
    }
    analysis = Analysis(nodes, ends, text, spans, others=others, heading=heading)
    return from_analysis(analysis, file)


def _section(file: ForeignFile, data: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    records = data.get(key) or {}
    if isinstance(records, dict) and all(isinstance(each, dict) for each in records.values()):
        return records
    raise ArgmineError(f"'{key}' must hold objects by their IDs. Export the file again.", file.path)


def _gathered(records: Mapping[str, Any], key: str) -> str:
    return "; ".join(filter(None, (scalar(record.get(key)) for record in records.values())))


def _arguebuf_node(record: Mapping[str, Any], participants: Mapping[str, Any], main: bool) -> Node:
    if "atom" in record:
        atom = mapping(record["atom"])
        person = participants.get(scalar(atom.get("participant")), {})
        speaker = scalar(person.get("name") or person.get("username"))
        return Node("I", canonical(scalar(atom.get("text"))), speaker, main_claim=main)
    scheme = mapping(record.get("scheme"))
    for kind, type in _SCHEMES.items():
        if kind in scheme:  # such as SUPPORT_EXPERT_OPINION
            name = scalar(scheme[kind]).partition("_")[2].removeprefix("DEFAULT")
            return Node(type, name.replace("_", " ").title())
    return Node("scheme of no kind", "")


def _text(
    resources: Mapping[str, Any], nodes: Mapping[str, Any]
) -> tuple[str, dict[str, quotes.Span]]:
    """The text, and the span of each atom whose reference quotes it. The offset is only a hint."""
    texts = {id: to_canonical(scalar(each.get("text")), ())[0] for id, each in resources.items()}
    starts, length = {}, 0
    for id, words in texts.items():
        starts[id], length = length, length + len(words) + len(_BETWEEN_TEXTS)
    text = _BETWEEN_TEXTS.join(texts.values())
    check_text(text)
    search = Search(text)
    spans: dict[str, quotes.Span] = {}
    for id, node in nodes.items():
        reference = mapping(mapping(node.get("atom")).get("reference"))
        quote, offset = canonical(scalar(reference.get("text"))), reference.get("offset")
        start = starts.get(scalar(reference.get("resource")), 0)
        start += whole_number(offset) or 0
        if quote and start < len(text) and text.startswith(quote, start):
            spans[id] = ((start, start + len(quote)),)
        elif quote and (found := search.wording(quote)):
            spans[id] = quotes.nearest(found, start)[0]
    return text, spans
