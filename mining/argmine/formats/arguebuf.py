"""The JSON of arguebuf: a protocol buffer's message, whose keys may have either spelling."""

from collections.abc import Mapping
from typing import Any

from argmine.errors import ArgmineError
from argmine.formats import xaif
from argmine.importing.account import Imported, Item
from argmine.importing.assembly import check_text
from argmine.importing.offsets import to_canonical
from argmine.importing.search import Search
from argmine.importing.syntax import ForeignFile, mapping, scalar, whole_number
from argmine.text import quotes
from argmine.text.source import canonical

_SCHEMES = {"support": "RA", "attack": "CA", "rephrase": "MA", "preference": "PA"}
_BETWEEN_TEXTS = "\n\n"


def recognises(file: ForeignFile) -> bool:
    data = file.first_record
    nodes = map(mapping, mapping(data.get("nodes")).values())
    is_empty = "nodes" not in data and not data.keys().isdisjoint(
        {"libraryVersion", "library_version"}
    )
    return is_empty or any(node.keys() & {"atom", "scheme"} for node in nodes)


def read(file: ForeignFile) -> Imported:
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
    nodes = {id: _node(records[id], participants, id == main_claim) for id in order}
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
    analysis = xaif.Analysis(nodes, ends, text, spans, others=others, heading=heading)
    return xaif.from_analysis(analysis, file)


def _section(file: ForeignFile, data: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    records = data.get(key) or {}
    if isinstance(records, dict) and all(isinstance(each, dict) for each in records.values()):
        return records
    raise ArgmineError(f"'{key}' must hold objects by their IDs. Export the file again.", file.path)


def _gathered(records: Mapping[str, Any], key: str) -> str:
    return "; ".join(filter(None, (scalar(record.get(key)) for record in records.values())))


def _node(record: Mapping[str, Any], participants: Mapping[str, Any], main: bool) -> xaif.Node:
    if "atom" in record:
        atom = mapping(record["atom"])
        person = participants.get(scalar(atom.get("participant")), {})
        speaker = scalar(person.get("name") or person.get("username"))
        return xaif.Node("I", canonical(scalar(atom.get("text"))), speaker, main_claim=main)
    scheme = mapping(record.get("scheme"))
    for kind, type in _SCHEMES.items():
        if kind in scheme:  # such as SUPPORT_EXPERT_OPINION
            name = scalar(scheme[kind]).partition("_")[2].removeprefix("DEFAULT")
            return xaif.Node(type, name.replace("_", " ").title())
    return xaif.Node("scheme of no kind", "")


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
