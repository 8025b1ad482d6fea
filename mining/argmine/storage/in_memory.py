"""A document that a program holds, treated as a file, so that both meet the same rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from argmine.document.findings import Finding, FindingsError
from argmine.document.model import Document
from argmine.storage.annotation_file import AnnotationFile, open_file, with_loaded
from argmine.storage.file_names import FileNames, document_names, file_name, folded
from argmine.storage.misfits import misfits
from argmine.storage.settings import Settings, settings_for
from argmine.text.source import encoding_needed, sha256

_NO_FILE = Path("document")


@dataclass(frozen=True)
class InMemory(AnnotationFile):
    """Its path is the one that the document was loaded from, if there is one."""

    @property
    def name(self) -> str:
        unsaved = self.document.source and not self.document.loaded_from
        return (Path(self.document.source) if unsaved else self.path).stem

    def located(self, findings: Iterable[Finding]) -> list[Finding]:
        return list(findings)


def in_memory(document: Document) -> InMemory:
    """A document with values that no file could hold is refused."""
    if errors := misfits(document):
        raise FindingsError(_NO_FILE, errors)
    return InMemory(_path_for(document), with_its_documents(document))


def with_its_documents(document: Document) -> Document:
    """A debate, with any document read that a program has added to it."""
    return with_loaded(InMemory(_path_for(document), document), document.loaded).document


def _path_for(document: Document) -> Path:
    return document.loaded_from.path if document.loaded_from else _NO_FILE


def opened(file: Path | AnnotationFile) -> AnnotationFile:
    return open_file(file) if isinstance(file, Path) else file


def path_of(file: Path | AnnotationFile) -> Path:
    return file if isinstance(file, Path) else file.path


def with_names(files: Sequence[Path | AnnotationFile]) -> list[tuple[Path | AnnotationFile, str]]:
    """Each with a name of its own, for exports and tables."""
    names = document_names([each for each in files if isinstance(each, Path)])
    taken = FileNames(*map(folded, names.values()))
    return [
        (each, names[each] if isinstance(each, Path) else taken.take(file_name(each.name)))
        for each in files
    ]


def settings_of(file: Path | AnnotationFile) -> Settings:
    """A document that was built in memory belongs to no project, wherever the program runs."""
    if isinstance(file, InMemory) and not file.document.loaded_from:
        return Settings()
    return settings_for(path_of(file))


def with_own_source(document: Document, name: str) -> Document:
    """The document with a name for its text that no other text has, for `save` to write it to."""
    if document.text is None:
        return document
    source = f"{file_name(name)}-{sha256(document.text)[:8]}.txt"
    return replace(document, source=source, encoding=encoding_needed(document.text))
