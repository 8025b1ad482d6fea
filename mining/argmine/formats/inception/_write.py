"""XMI with our layers, and their type system."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from argmine.exporting.documents import HEADING_FIELDS
from argmine.exporting.one_text import as_one_document
from argmine.exporting.output import Output, Subject
from argmine.formats.standoff.model import Annotation, escaped
from argmine.formats.standoff.writing import KEEPS, annotations_of, lost_candidates, text_of
from argmine.importing.names import PROVENANCE
from argmine.importing.offsets import Utf16
from argmine.text.display import counted

# What XML 1.0 cannot hold, not even as a character reference.
UNFIT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_PACKAGE = "webanno.custom"
_ANY_SPAN = "uima.tcas.Annotation"
_STRING, _FLAG = "uima.cas.String", "uima.cas.Boolean"
_COMMON = {"identifier": _STRING, "strength": _STRING, "note": _STRING}
_VALUES: Mapping[str, Mapping[str, str]] = {
    "Statement": {
        "text": _STRING,
        "reconstructed": _FLAG,
        "mainclaim": _FLAG,
        "axiom": _FLAG,
        "speaker": _STRING,
        "origin": _STRING,
        **_COMMON,
    },
    "Connector": {"argumenttype": _STRING, **_COMMON},
    "Stance": {"kind": _STRING, "outweighed": _FLAG, **_COMMON},
    "Fragment": {},
    "Same": {},
    PROVENANCE: dict.fromkeys(HEADING_FIELDS, _STRING),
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
    subject = as_one_document(subject)
    text, replaced = UNFIT.subn(" ", text_of(subject))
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
        "xmlns:xmi": "http://www.omg.org/XMI",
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
