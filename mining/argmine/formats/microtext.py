"""The XML of the argumentative microtext corpus (Peldszus and Stede)."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from xml.etree.ElementTree import Element

from argmine.document.model import Connector, Link, Stance, Statement
from argmine.errors import ArgmineError
from argmine.formats.assembly import Imported, Item, Relation, Unit, as_labels, assemble
from argmine.formats.foreign_file import ForeignFile, repeated_id
from argmine.text.decoding import canonical
from argmine.text.quotes import Fragment
from argmine.text.words import shorten

_LINKS: Mapping[str, Link] = {
    "sup": Connector(labels={"kind": "sup"}),
    "exa": Connector(labels={"kind": "exa"}),
    "reb": Stance(labels={"kind": "reb"}),
    "und": Stance(labels={"kind": "und"}),
}
_Elements = Mapping[str, Element]


def is_microtext(file: ForeignFile) -> bool:
    return file.starts_with("<") and file.xml.tag == "arggraph"


def read_microtext(file: ForeignFile) -> Imported:
    """The text is that of the stated EDUs, joined by spaces. A root claim is a main claim."""
    if file.xml.tag != "arggraph":
        raise ArgmineError("this is not a microtext: its root must be <arggraph>.", file.path)
    elements = _by_tag(file)
    edges = {id: edge for id, edge in elements["edge"].items() if edge.get("type") != "seg"}
    text, places = _text(elements["edu"])
    units, spare_units = _units(elements, places)
    relations, spare_edges = _relations(edges)
    sources = {edge.get("src") for edge in edges.values()}
    targets = {edge.get("trg") for edge in edges.values()}
    roots = targets - sources if edges else elements["adu"].keys()
    units = [replace(unit, main_claim=unit.key in roots) for unit in units]
    unknown = [
        Item(id, "other", "left_out", f"an element <{shorten(tag)}>, which has no meaning here")
        for tag, by_id in elements.items()
        if tag not in ("edu", "adu", "joint", "edge")
        for id in by_id
    ]
    imported = assemble(text, units, relations, spare_units + spare_edges + unknown)
    labels = as_labels(topic_id=file.xml.get("topic_id"), stance=file.xml.get("stance"))
    return replace(imported, document=replace(imported.document, labels=labels), single_author=True)


def _by_tag(file: ForeignFile) -> Mapping[str, _Elements]:
    elements: dict[str, dict[str, Element]] = defaultdict(dict)
    ids = set()
    for number, element in enumerate(file.xml, 1):
        id = element.get("id") or f"element {number}"
        if id in ids:
            raise repeated_id(file.path, id)
        ids.add(id)
        elements[element.tag][id] = element
    return elements


def _words(edu: Element) -> str:
    return canonical("".join(edu.itertext()).replace("\ufeff", "")).strip()


def _text(edus: _Elements) -> tuple[str, dict[str, Fragment]]:
    """The text, and the place of each EDU that is not implicit."""
    parts, places, start = [], {}, 0
    for id, edu in edus.items():
        if edu.get("implicit", "").lower() != "true":
            parts.append(words := _words(edu))
            places[id] = (start, start + len(words))
            start += len(words) + 1
    return " ".join(parts), places


def _units(
    elements: Mapping[str, _Elements], places: Mapping[str, Fragment]
) -> tuple[list[Unit], list[Item]]:
    edus, adus, joints = elements["edu"], elements["adu"], elements["joint"]
    segments = {
        edge.get("src", ""): edge.get("trg", "")
        for edge in elements["edge"].values()
        if edge.get("type") == "seg"
    }
    members: dict[str, list[str]] = defaultdict(list)
    items = []
    for edu in edus:
        whole = segments.get(edu, "")
        adu = segments.get(whole, "") if whole in joints else whole
        if adu not in adus:
            remark = "a piece of text (EDU) that belongs to no argument unit (ADU)"
            items.append(Item(edu, "unit", "left_out", remark))
            continue
        if members[adu]:
            items.append(Item(edu, "unit", "merged", "a further fragment of a statement"))
        members[adu].append(edu)
    items += [
        Item(id, "unit", "left_out", "an argument unit (ADU) that has no text (EDU)")
        for id in adus
        if id not in members
    ]

    units = []
    for adu, own in members.items():
        # The EDUs of a joint make one sentence; any other further EDU restates the first.
        said = [edu for edu in own if segments[edu] in joints] or own[:1]
        span = tuple(places[edu] for edu in own if edu in places)
        text = " ".join(_words(edus[edu]) for edu in said)
        labels = as_labels(kind=adus[adu].get("type"))
        statement = Statement(text, reconstructed=not span, labels=labels)
        units.append(Unit(adu, statement, span))
    return units, items


def _relations(edges: _Elements) -> tuple[list[Relation], list[Item]]:
    additions = defaultdict(list)
    for id, edge in edges.items():
        if edge.get("type") == "add":
            additions[edge.get("trg")].append(id)
    relations, owner = [], {}
    for id, edge in edges.items():
        if link := _LINKS.get(edge.get("type", "")):
            family = [id]
            for member in family:  # grows, since an addition can be added to
                family += additions[member]
            owner.update(dict.fromkeys(family, id))
            inputs = [edges[member].get("src", "") for member in family]
            relations.append(Relation(id, link, inputs, [edge.get("trg", "")]))

    items = []
    for id, edge in edges.items():
        if id not in owner:
            remark = f"an edge of type '{edge.get('type', '')}', which makes no link here"
            items.append(Item(id, "relation", "left_out", remark))
        elif owner[id] != id:
            items.append(Item(id, "relation", "merged", "a joint premise"))
    # To undercut an addition is to undercut the step that it is part of.
    aimed = [replace(r, targets=[owner.get(key, key) for key in r.targets]) for r in relations]
    return aimed, items
