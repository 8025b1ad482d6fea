"""INCEpTION's UIMA CAS: XMI, CAS JSON, and the ZIP of a document or a project."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from argmine.errors import ArgmineError
from argmine.formats.assembly import Imported, check_references, check_text
from argmine.formats.foreign_file import (
    PROVENANCE,
    ForeignFile,
    Names,
    listed,
    local_name,
    repeated_id,
    scalar,
)
from argmine.formats.import_inputs import work_at
from argmine.formats.one_text import as_ordinary_file
from argmine.formats.output import HEADING_FIELDS, Output, Subject
from argmine.formats.spans.anchoring import Annotation, Utf16, anchored, escaped, unescaped
from argmine.formats.spans.from_layers import to_document, unless_unargued
from argmine.formats.spans.to_layers import KEEPS, annotations_of, lost_candidates
from argmine.text.quotes import Span
from argmine.text.words import counted

_XMI = "http://www.omg.org/XMI"
_STRUCTURES = "%FEATURE_STRUCTURES"


@dataclass(frozen=True)
class _Structure:
    """As in XMI, every feature is text, and a reference is IDs with spaces between them."""

    type: str  # without its package
    features: Mapping[str, str]


def is_inception(file: ForeignFile) -> bool:
    if file.starts_with("<"):
        return local_name(file.xml) == "XMI"
    return _STRUCTURES in file.first_record


def _structures_in(file: ForeignFile) -> dict[str, _Structure]:
    if not is_inception(file):
        raise ArgmineError(
            "this is not a UIMA CAS file. In INCEpTION, export as UIMA CAS XMI or JSON.", file.path
        )
    structures = {}
    for id, structure in _from_xmi(file) if file.starts_with("<") else _from_json(file):
        if id in structures:
            raise repeated_id(file.path, id)
        structures[id] = structure
    return structures


def _from_xmi(file: ForeignFile) -> Iterator[tuple[str, _Structure]]:
    declared = (name for name, uri in file.xml.items() if uri == _XMI)
    id_attribute = f"{next(declared, 'xmi').removeprefix('xmlns:')}:id"
    for element in file.xml:
        if id := element.get(id_attribute):
            features = {name: value for name, value in element.items() if ":" not in name}
            # A list of strings is written as child elements.
            strings: dict[str, list[str]] = {}
            for child in element:
                strings.setdefault(child.tag, []).append(child.text or "")
            features.update({name: ", ".join(values) for name, values in strings.items()})
            yield id, _Structure(local_name(element), features)


def _from_json(file: ForeignFile) -> Iterator[tuple[str, _Structure]]:
    records = _records(file)
    # A feature with several strings refers to an array of them. XMI has them in place.
    strings = {
        id: ", ".join(map(scalar, listed(record.get("%ELEMENTS"))))
        for id, record in records
        if record.get("%TYPE") == "uima.cas.StringArray"
    }
    for id, record in records:
        features = {
            name.lstrip("@#"): str(value).lower() if isinstance(value, bool) else scalar(value)
            for name, value in record.items()
            if not name.startswith("%")
        }
        for name, value in record.items():
            if name.startswith("@") and scalar(value) in strings:
                features[name[1:]] = strings[scalar(value)]
        if isinstance(elements := record.get("%ELEMENTS"), list):
            features["elements"] = " ".join(map(scalar, elements))
        yield id, _Structure(scalar(record.get("%TYPE")).rpartition(".")[2], features)


def _records(file: ForeignFile) -> list[tuple[str, Mapping[str, Any]]]:
    """The structures stand in a list, or in an object by their IDs."""
    records = file.json[_STRUCTURES]
    if isinstance(records, list) and all(isinstance(record, dict) for record in records):
        return [(scalar(record.get("%ID")), record) for record in records]
    if isinstance(records, dict) and all(isinstance(record, dict) for record in records.values()):
        return list(records.items())
    raise ArgmineError(f"'{_STRUCTURES}' must hold objects. Export the file again.", file.path)


# XMI with our layers, and their type system.

# What XML 1.0 cannot hold, not even as a character reference.
UNFIT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_PACKAGE = "webanno.custom"
_ANY_SPAN = "uima.tcas.Annotation"
_STRING, _FLAG = "uima.cas.String", "uima.cas.Boolean"
_COMMON = dict.fromkeys(("identifier", "strength", "labels", "inferred", "note"), _STRING)
_VALUES: Mapping[str, Mapping[str, str]] = {
    "Statement": {
        "text": _STRING,
        "reconstructed": _FLAG,
        "mainclaim": _FLAG,
        "axiom": _FLAG,
        "speaker": _STRING,
        "origin": _STRING,
        "evidencerecord": _STRING,
        **_COMMON,
    },
    "Connector": {"argumenttype": _STRING, **_COMMON},
    "Stance": {"kind": _STRING, "outweighed": _FLAG, "confidence": _STRING, **_COMMON},
    "Fragment": {},
    "Same": {},
    PROVENANCE: dict.fromkeys((*HEADING_FIELDS, "labels"), _STRING),
}
# Each link feature, with the layer that it points at; "" stands for any.
_LINKS: Mapping[str, Mapping[str, str]] = {
    "Statement": {"continuation": "Fragment"},
    "Connector": {
        **dict.fromkeys(["conclusion", "premise", "leverstatement"], "Statement"),
        "continuation": "Fragment",
    },
    "Stance": {"source": "Statement", "target": "", "continuation": "Fragment"},
    "Fragment": {},
    "Same": {"claim": "Statement", "instance": "Statement"},
    PROVENANCE: {},
}
_SOFA = "1"


def write(subject: Subject) -> Output:
    subject = as_ordinary_file(subject)
    text, replaced = UNFIT.subn(" ", subject.required_text())
    annotations = [part for whole in annotations_of(subject, text) for part in _unbroken(whole)]
    losses = lost_candidates(subject)
    if replaced:
        losses += (f"{counted(replaced, 'control character')} in the text (now spaces)",)
    files = {".xmi": _xml(_xmi(text, annotations)), "TypeSystem.xml": _xml(_type_system())}
    return Output(files, KEEPS, losses)


def _unbroken(annotation: Annotation) -> list[Annotation]:
    """UIMA has no span with a gap: the first fragment links to the later ones."""
    later = [
        Annotation(f"{annotation.key} {number}", "Fragment", (fragment,))
        for number, fragment in enumerate(annotation.span[1:])
    ]
    links = [*annotation.links, *(("continuation", fragment.key) for fragment in later)]
    return [replace(annotation, span=annotation.span[:1], links=links), *later]


def _link_type(layer: str, feature: str) -> str:
    return f"{layer}{feature.capitalize()}Link"


def _xmi(text: str, annotations: list[Annotation]) -> Element:
    namespaces = {
        "xmlns:xmi": _XMI,
        "xmlns:cas": "http:///uima/cas.ecore",
        "xmlns:custom": "http:///webanno/custom.ecore",
    }
    root = Element("xmi:XMI", {**namespaces, "xmi:version": "2.0"})
    SubElement(root, "cas:NULL", {"xmi:id": "0"})
    numbers, utf16 = map(str, count(2)), Utf16(text)
    ids = {annotation.key: next(numbers) for annotation in annotations}
    for annotation in annotations:
        begin, end = (str(utf16.units(offset)) for offset in annotation.span[0])
        place = {"xmi:id": ids[annotation.key], "sofa": _SOFA, "begin": begin, "end": end}
        values = {name: escaped(value, UNFIT) for name, value in annotation.values.items()}
        host = SubElement(root, f"custom:{annotation.layer}", {**place, **values})
        slots: dict[str, list[str]] = {feature: [] for feature in _LINKS[annotation.layer]}
        for role, key in annotation.links:
            feature = "leverstatement" if role == "lever" else role
            link = {"xmi:id": next(numbers), "role": role, "target": ids[key]}
            SubElement(root, f"custom:{_link_type(annotation.layer, feature)}", link)
            slots[feature].append(link["xmi:id"])
        host.attrib.update({feature: " ".join(links) for feature, links in slots.items()})
    sofa = {"xmi:id": _SOFA, "sofaNum": "1", "sofaID": "_InitialView", "mimeType": "text"}
    SubElement(root, "cas:Sofa", sofa, sofaString=text)
    SubElement(root, "cas:View", sofa=_SOFA, members=" ".join(ids.values()))
    return root


def _type_system() -> Element:
    root = Element("typeSystemDescription", xmlns="http://uima.apache.org/resourceSpecifier")
    types = SubElement(root, "types")

    def describe(parent: Element, tag: str, name: str, **fields: str) -> Element:
        element = SubElement(parent, tag)
        for key, value in {"name": name, "description": "", **fields}.items():
            SubElement(element, key).text = value
        return element

    def new_type(name: str, supertype: str, values: Mapping[str, str]) -> Element:
        type = describe(types, "typeDescription", f"{_PACKAGE}.{name}", supertypeName=supertype)
        features = SubElement(type, "features")
        for feature, range in values.items():
            describe(features, "featureDescription", feature, rangeTypeName=range)
        return features

    for layer, values in _VALUES.items():
        features = new_type(layer, _ANY_SPAN, values)
        for feature, filler in _LINKS[layer].items():
            link, target = _link_type(layer, feature), filler and f"{_PACKAGE}.{filler}"
            new_type(link, "uima.cas.TOP", {"role": _STRING, "target": target or _ANY_SPAN})
            describe(
                features,
                "featureDescription",
                feature,
                rangeTypeName="uima.cas.FSArray",
                elementType=f"{_PACKAGE}.{link}",
                multipleReferencesAllowed="false",
            )
    return root


def _xml(root: Element) -> str:
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


# From feature structures to annotations, in either layout of link features.

# INCEpTION puts these in every document by itself.
_AUTOMATIC = {"Token", "Sentence", "Paragraph"}
_METADATA = {
    *("DocumentMetaData", "DocumentAnnotation", "CASMetadata", "TagsetDescription"),
    *("TagDescription", "LayerDefinition", "FeatureDefinition"),
}
_OFFSET = re.compile(r"[0-9]{1,12}")


def read_inception(file: ForeignFile) -> Iterator[Imported | ArgmineError]:
    text, annotations = _annotations(file, file.names)
    unmeant = {layer for layer in _AUTOMATIC if not file.names.layer(layer)}
    # Sentences help to tell whether the text was changed after its offsets were counted.
    marks = [a for a in annotations if a.layer not in unmeant or a.layer == "Sentence"]
    text, marks = anchored(text, marks, units=["utf-16"])
    made = [mark for mark in marks if mark.layer not in unmeant]
    imported = to_document(text, made, file.names)
    if work := work_at(file.path):
        imported = replace(imported, name=work.name, annotator=work.annotator)
    # In a project, it is normal for somebody not to have started on a document.
    yield unless_unargued(imported, made if work else annotations, file.names, file.path)


def _annotations(file: ForeignFile, names: Names) -> tuple[str, list[Annotation]]:
    structures = _structures_in(file)
    sofas = {id: s.features for id, s in structures.items() if "sofaString" in s.features}
    if not sofas:
        raise ArgmineError("this CAS has no text (sofaString). Export it again.", file.path)
    sofa = min(sofas, key=lambda id: sofas[id].get("sofaID") != "_InitialView")
    text = sofas[sofa]["sofaString"]
    check_text(text)
    cas = _Cas(structures, names, sofa)
    annotations, references = [], 0
    for id, structure in structures.items():
        if {"sofa", "end"} & structure.features.keys() and structure.type not in _METADATA:
            annotations.append(cas.annotation(id))
            check_references(references := references + len(annotations[-1].links))
    return text, annotations


@dataclass(frozen=True)
class _Cas:
    structures: Mapping[str, _Structure]
    names: Names
    sofa: str

    def annotation(self, id: str) -> Annotation:
        structure = self.structures[id]
        links, values = [], {}
        for feature, value in structure.features.items():
            if feature in ("sofa", "begin", "end"):
                continue
            found = [] if self.names.feature(feature) else list(self._links(feature, value))
            links += found
            if not found and not self._is_empty_array(feature, value):
                values[feature] = unescaped(value, UNFIT)
        span = self._span(structure.features)
        remark = "" if span else "its offsets lie outside the text"
        # A relation borrows its offsets from one of its ends; they are no cue.
        relation = "Governor" in structure.features
        return Annotation(id, structure.type, () if relation else span, links, values, remark)

    def _span(self, features: Mapping[str, str]) -> Span:
        offsets = [features.get(name) or "0" for name in ("begin", "end")]
        if features.get("sofa", self.sofa) != self.sofa or not all(map(_OFFSET.fullmatch, offsets)):
            return ()
        return ((int(offsets[0]), int(offsets[1])),)

    def _array(self, value: str) -> list[str] | None:
        """The elements, if a value refers to an array that is a structure of its own."""
        array = self.structures.get(value)
        if array and array.type.endswith(("FSArray", "[]")):
            return array.features.get("elements", "").split()
        return None

    def _is_empty_array(self, feature: str, value: str) -> bool:
        return not self.names.feature(feature) and self._array(value) == []

    def _links(self, feature: str, value: str) -> Iterator[tuple[str, str]]:
        """The role is the feature's name or, where one feature holds them all, the link's label."""
        ids = self._array(value)
        has_role = bool(self.names.role(feature))
        for id in value.split() if ids is None else ids:
            link = self.structures.get(id)
            if link and "sofa" not in link.features and link.features.keys() & {"role", "target"}:
                label = feature if has_role else link.features.get("role") or feature
                yield label, link.features.get("target", "")
            elif has_role:
                yield feature, id
