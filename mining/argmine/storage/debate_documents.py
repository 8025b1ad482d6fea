"""Reading the documents of a debate, and keeping them until they change on disk."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from argmine.document.debate import qualified_graph
from argmine.document.findings import Finding, FindingsError, blocking
from argmine.document.model import Document, LoadedDocument
from argmine.document.readings import graph_of
from argmine.storage.disk import stamp
from argmine.storage.project import source_at


class DocumentFile(Protocol):
    """What is needed here of an annotation file."""

    @property
    def anchored(self) -> Document: ...
    @property
    def findings(self) -> list[Finding]: ...
    @property
    def source_path(self) -> Path | None: ...
    def notices(self) -> list[str]: ...


def with_documents(debate: Document, path: Path, read: Callable[[Path], DocumentFile]) -> Document:
    """The debate with all of its documents. Those that it has already are not read again."""
    loaded = {}
    for key, reference in debate.documents.items():
        known = debate.loaded.get(key)
        if known and known.file == reference.file:
            loaded[key] = known
        elif reference.file:
            loaded[key] = _load(key, reference.file, source_at(reference.file, path), read)
    return debate if loaded == debate.loaded else replace(debate, loaded=loaded)


def unchanged_on_disk(loaded: Mapping[str, LoadedDocument]) -> dict[str, LoadedDocument]:
    """The documents whose file and text are as they were when they were read. None is opened."""
    return {
        key: each
        for key, each in loaded.items()
        if all(stamp(path) == version for path, version in each.versions.items())
    }


def _load(key: str, name: str, path: Path, read: Callable[[Path], DocumentFile]) -> LoadedDocument:
    versions = {path: stamp(path)}  # taken first, so that a change during the read is seen
    try:
        file = read(path)
    except FindingsError as error:
        return LoadedDocument(name, path, versions, fault=_summary(list(error.findings), path))
    document = file.anchored
    if document.is_debate:
        fault = (
            f"{path} is itself a debate, and one debate cannot contain another. Name its "
            "documents instead."
        )
        return LoadedDocument(name, path, versions, fault=fault)
    if file.source_path:
        versions[file.source_path] = stamp(file.source_path)
    readings = document.reading_names
    errors = {reading: blocking(file.findings, reading) for reading in readings}
    return LoadedDocument(
        name,
        path,
        versions,
        document=document,
        graphs={each: qualified_graph(key, graph_of(document, each)) for each in readings},
        errors={each: _summary(found, path) for each, found in errors.items() if found},
        notices=tuple(file.notices()),
    )


def _summary(errors: list[Finding], path: Path) -> str:
    more = f" For the other {len(errors) - 1:,}, run: argmine validate {path}" if errors[1:] else ""
    return errors[0].describe(path) + more
