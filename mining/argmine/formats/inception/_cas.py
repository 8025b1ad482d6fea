"""The feature structures of XMI or CAS JSON. No type system is needed: a bare XMI has none."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from argmine.errors import ArgmineError
from argmine.importing.syntax import ForeignFile, listed, local_name, repeated_id, scalar

_XMI = "http://www.omg.org/XMI"
_STRUCTURES = "%FEATURE_STRUCTURES"


@dataclass(frozen=True)
class Structure:
    """As in XMI, every feature is text, and a reference is IDs with spaces between them."""

    type: str  # without its package
    features: Mapping[str, str]


def is_cas(file: ForeignFile) -> bool:
    if file.starts_with("<"):
        return local_name(file.xml) == "XMI"
    return _STRUCTURES in file.first_record


def structures_in(file: ForeignFile) -> dict[str, Structure]:
    if not is_cas(file):
        raise ArgmineError(
            "this is not a UIMA CAS file. In INCEpTION, export as UIMA CAS XMI or JSON.", file.path
        )
    structures = {}
    for id, structure in _from_xmi(file) if file.starts_with("<") else _from_json(file):
        if id in structures:
            raise repeated_id(file.path, id)
        structures[id] = structure
    return structures


def _from_xmi(file: ForeignFile) -> Iterator[tuple[str, Structure]]:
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
            yield id, Structure(local_name(element), features)


def _from_json(file: ForeignFile) -> Iterator[tuple[str, Structure]]:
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
        yield id, Structure(scalar(record.get("%TYPE")).rpartition(".")[2], features)


def _records(file: ForeignFile) -> list[tuple[str, Mapping[str, Any]]]:
    """The structures stand in a list, or in an object by their IDs."""
    records = file.json[_STRUCTURES]
    if isinstance(records, list) and all(isinstance(record, dict) for record in records):
        return [(scalar(record.get("%ID")), record) for record in records]
    if isinstance(records, dict) and all(isinstance(record, dict) for record in records.values()):
        return list(records.items())
    raise ArgmineError(f"'{_STRUCTURES}' must hold objects. Export the file again.", file.path)
