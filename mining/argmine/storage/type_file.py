"""The argument types of a document's connectors, kept beside its annotation file."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from argmine.document.argument_types import Classification, type_of
from argmine.document.debate import reading_of
from argmine.document.findings import Finding
from argmine.document.handoff import handoff
from argmine.document.model import Document
from argmine.document.qualified import qualified
from argmine.document.readings import changes_of, graph_of
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import SIZE_LIMIT
from argmine.storage.disk import write_atomically
from argmine.storage.side_files import Kind, SideFile, from_json

SUFFIX = ".types.json"
_TYPES = Kind(
    "types",
    from_json,
    SIZE_LIMIT,
    mark="format",
    name="a file of argument types",
    remedy="Mend or delete it.",
)

Place = tuple[str, str]  # a reading and a connector
# New types by their places. None takes a type away.
Retyping = Mapping[Place, Classification | None]


@dataclass(frozen=True)
class TypeFile:
    """A value: `chosen` and `cleared` give the next one, and `save` puts one on disk."""

    path: Path
    types: Mapping[Place, Classification] = field(default_factory=dict)

    def in_reading(self, document: Document, reading: str) -> dict[str, Classification]:
        """The types of a reading's connectors, each marked stale if its input has changed."""
        return dict(_Marked(self, document, reading))

    def chosen(self, document: Document, reading: str, connector: str, code: str) -> "TypeFile":
        """With a person's choice for a connector as it stands now."""
        return self.retyped({(reading, connector): choice(document, reading, connector, code)})

    def cleared(self, reading: str, connector: str) -> "TypeFile":
        return self.retyped({(reading, connector): None})

    def retyped(self, changes: Retyping) -> "TypeFile":
        types = {**self.types, **changes}
        return replace(self, types={place: each for place, each in types.items() if each})

    def save(self, document: Document) -> None:
        write_atomically(self.path, self.to_bytes(document))

    def to_bytes(self, document: Document) -> bytes:
        return f"{json.dumps(self.to_data(document), ensure_ascii=False, indent=2)}\n".encode()

    def to_data(self, document: Document) -> dict[str, Any]:
        """The type of a connector that is gone is kept, and marked stale."""
        current = {name: self.in_reading(document, name) for name in document.reading_names}
        readings: dict[str, dict[str, Any]] = {}
        for (reading, id), stored in sorted(self.types.items()):
            marked = current.get(reading, {}).get(id) or replace(stored, stale=True)
            readings.setdefault(reading, {})[id] = asdict(marked)
        return {"format": _TYPES.newest, "readings": readings}


class _Marked(Mapping[str, Classification]):
    """A reading's types. Telling whether one is stale takes time, so that is done on demand."""

    def __init__(self, file: TypeFile, document: Document, reading: str) -> None:
        self._text, self._graph = document.text, graph_of(document, reading)
        stored = ((id, file.types.get((reading, id))) for id in self._graph.connectors)
        self._stored = {id: each for id, each in stored if each}

    def __getitem__(self, id: str) -> Classification:
        stored = self._stored[id]
        current = handoff(self._text, self._graph, id).input_hash
        return replace(stored, stale=stored.input_hash != current)

    def __contains__(self, id: object) -> bool:
        return id in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)


def open_types(annotation: Path) -> TypeFile:
    """The types beside an annotation file; none, if no such file is there yet."""
    path = annotation.with_suffix(SUFFIX)
    if not path.exists():
        return TypeFile(path)
    return _parsed(_TYPES.text_at(path), path)


# The app reads the types again after every edit.
@lru_cache(maxsize=32)
def _parsed(text: str, path: Path) -> TypeFile:
    return types_from(_TYPES.unchecked(text, path))


def types_from(file: SideFile) -> TypeFile:
    file.check(_TYPES.schema)
    types = {}
    for reading, connectors in file.data["readings"].items():
        for id, entry in connectors.items():
            try:
                types[reading, id] = checked(Classification(**entry))
            except ArgmineError as error:
                raise file.fault(("readings", reading, id), str(error)) from None
    return TypeFile(file.path, types)


def choice(document: Document, reading: str, connector: str, code: str) -> Classification:
    """A person's choice for a connector as it stands now."""
    graph = graph_of(document, reading)
    if connector not in graph.connectors:
        raise ArgmineError(f"reading {reading} has no connector {connector}.")
    input_hash = handoff(document.text, graph, connector).input_hash
    return Classification(type_of(code).code, "person", input_hash)


def types_in(
    annotation: Path | None, document: Document, reading: str
) -> tuple[Mapping[str, Classification], list[str]]:
    """The types of a reading's connectors, and a notice for each type file that cannot be read.

    A debate has the types of its documents, unless it gives a connector another. A document that
    is in no file has none of its own.
    """
    types: dict[str, Classification] = {}
    notices = []
    for key, loaded in document.loaded.items():
        name = reading_of(document, key, changes_of(document, reading).use)
        if loaded.document and name in loaded.graphs:
            brought, faults = types_in(loaded.path, loaded.document, name)
            types |= {qualified(key, id): each for id, each in brought.items()}
            notices += faults
    if types:
        kept = graph_of(document, reading).connectors
        types = {id: each for id, each in types.items() if id in kept}
    try:
        if annotation and annotation.is_file() and (stored := open_types(annotation)).types:
            own = _Marked(stored, document, reading)
            return {**types, **own} if types else own, notices
    except ArgmineError as error:
        notices.append(f"{error} Its argument types are left out.")
    return types, notices


def type_findings(annotation: Path) -> list[Finding]:
    """Why the types beside an annotation file cannot be read. That stops no computation."""
    try:
        open_types(annotation)
    except ArgmineError as error:
        return [Finding("broken-types", str(error), line=1, column=1)]
    return []


def checked(given: Classification) -> Classification:
    """With its codes in their usual spelling. Refuses an unknown code or an unfit confidence."""
    confidence = given.confidence
    if confidence is not None and not (type(confidence) in (int, float) and 0 <= confidence <= 1):
        raise ArgmineError("'confidence' must be a number from 0 to 1.")
    runner_up = type_of(given.runner_up).code if given.runner_up else None
    return replace(given, type=type_of(given.type).code, runner_up=runner_up)
