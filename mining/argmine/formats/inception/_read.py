"""From feature structures to annotations, in either layout of link features."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from argmine.errors import ArgmineError
from argmine.formats.inception._cas import Structure, is_cas, structures_in
from argmine.formats.inception._write import UNFIT
from argmine.formats.standoff.anchoring import anchored
from argmine.formats.standoff.model import Annotation, unescaped
from argmine.formats.standoff.reading import to_document, unless_unargued
from argmine.importing.account import Imported
from argmine.importing.assembly import check_references, check_text
from argmine.importing.inception_projects import work_at
from argmine.importing.names import Names
from argmine.importing.syntax import ForeignFile
from argmine.text.quotes import Span

# INCEpTION puts these in every document by itself.
_AUTOMATIC = {"Token", "Sentence", "Paragraph"}
_METADATA = {
    *("DocumentMetaData", "DocumentAnnotation", "CASMetadata", "TagsetDescription"),
    *("TagDescription", "LayerDefinition", "FeatureDefinition"),
}
_OFFSET = re.compile(r"[0-9]{1,12}")


def recognises(file: ForeignFile) -> bool:
    return is_cas(file)


def read(file: ForeignFile) -> Iterator[Imported | ArgmineError]:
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
    structures = structures_in(file)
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
    structures: Mapping[str, Structure]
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
