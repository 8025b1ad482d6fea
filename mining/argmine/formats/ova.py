"""The JSON that OVA2 saves, and that of the ReCAP project's version of it."""

import re
from collections.abc import Mapping
from typing import Any

from argmine.formats import xaif
from argmine.importing.account import Imported, Item
from argmine.importing.syntax import ForeignFile, listed, mapping, repeated_id, scalar
from argmine.text.source import canonical

_UNREAD = {
    "descriptors": "the roles of an argument scheme",
    "cqdesc": "the critical questions of an argument scheme",
    "imgurl": "a picture",
}


def recognises(file: ForeignFile) -> bool:
    data = file.first_record
    first = mapping(next(iter(listed(data.get("edges"))), None))
    return "nodes" in data and ("analysis" in data or isinstance(first.get("from"), dict))


def read(file: ForeignFile) -> Imported:
    data = mapping(file.json)
    about, names = mapping(data.get("analysis")), xaif.names_of(data.get("participants"), "id")
    text, spans, others = xaif.parse_markup(scalar(about.get("txt")))
    nodes: dict[str, xaif.Node] = {}
    for record in xaif.records_in(file.path, data, "nodes", ("id", "type")):
        id, node = scalar(record["id"]), _node(record, names)
        if nodes.setdefault(id, node) != node:
            raise repeated_id(file.path, id)
        others += [
            Item(f"{id}.{key}", "other", "left_out", what)
            for key, what in _UNREAD.items()
            if record.get(key)
        ]
    edges = dict.fromkeys(
        (scalar(mapping(edge["from"]).get("id")), scalar(mapping(edge["to"]).get("id")))
        for edge in xaif.records_in(file.path, data, "edges", ("from", "to"))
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
    analysis = xaif.Analysis(nodes, list(edges), text, spans, bool(spans), others, heading)
    return xaif.from_analysis(analysis, file)


def _node(record: Mapping[str, Any], names: Mapping[str, str]) -> xaif.Node:
    return xaif.Node(
        scalar(record["type"]).strip().upper(),
        canonical(scalar(record.get("text"))),
        speaker=names.get(scalar(record.get("participantID")), ""),
        note=canonical(scalar(record.get("comment"))),
        main_claim=record.get("majorClaim") is True,
    )
