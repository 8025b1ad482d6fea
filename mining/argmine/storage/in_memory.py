"""What a function is given to work on: files, folders, and documents that a program holds.

They are told apart here and nowhere else. A held document opens as an `AnnotationFile` too, so
that it meets the same rules as one on disk.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from argmine.document.findings import Finding, FindingsError
from argmine.document.model import Document
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import AnnotationFile, open_file, with_loaded
from argmine.storage.debate_files import documents_in
from argmine.storage.file_names import FileNames, document_names, file_name, folded
from argmine.storage.misfits import misfits
from argmine.storage.project import annotation_files
from argmine.storage.settings import Settings, settings_for
from argmine.text.source import encoding_needed, sha256

_NO_FILE = Path("document")


@dataclass(frozen=True)
class Input:
    """One of several things to work on. A file is read only when its turn comes, in a worker."""

    path: Path
    held: AnnotationFile | None = None

    def open(self) -> AnnotationFile:
        return self.held or open_file(self.path)

    @property
    def name(self) -> str:
        return self.held.name if self.held else self.path.stem

    @property
    def is_folder(self) -> bool:
        return not self.held and self.path.is_dir()

    @property
    def settings(self) -> Settings:
        return self.held.settings if self.held else settings_for(self.path)

    @property
    def documents(self) -> list[Path]:
        """The files that it names if it is a debate, found without opening it."""
        if self.held:
            return [each.path for each in self.held.document.loaded.values()]
        return documents_in(self.path)


def files_among(given: Iterable[Input]) -> list[Input]:
    """The inputs with each folder replaced by its files. A file counts once, however spelt."""
    found: dict[str | int, Input] = {}
    for number, each in enumerate(given):
        if each.held:
            found[number] = each
        else:
            for path in annotation_files([each.path]):
                found.setdefault(os.path.realpath(path), Input(path))
    return list(found.values())


def files_read(given: Iterable[Input]) -> Iterator[Path]:
    """What no result may replace: the annotation files, their texts, and a debate's documents."""
    for each in files_among(given):
        yield each.path
        with suppress(ArgmineError):  # reported when its turn comes
            yield from each.open().inputs


def with_names(inputs: Sequence[Input]) -> list[tuple[Input, str]]:
    """Each with a name of its own, for exports and tables."""
    names = document_names([each.path for each in inputs if not each.held])
    taken = FileNames(*map(folded, names.values()))
    return [
        (each, taken.take(file_name(each.name)) if each.held else names[each.path])
        for each in inputs
    ]


@dataclass(frozen=True)
class _Held(AnnotationFile):
    """Its path is the one that the document was loaded from, if there is one."""

    @property
    def name(self) -> str:
        unsaved = self.document.source and not self.document.loaded_from
        return (Path(self.document.source) if unsaved else self.path).stem

    @property
    def settings(self) -> Settings:
        """A document that was built in memory belongs to no project, wherever the program runs."""
        return super().settings if self.document.loaded_from else Settings()

    def located(self, findings: Iterable[Finding]) -> list[Finding]:
        return list(findings)


def in_memory(document: Document) -> AnnotationFile:
    """A document as a file. One with values that no file could hold is refused."""
    if errors := misfits(document):
        raise FindingsError(_NO_FILE, errors)
    return _as_file(document)


def with_its_documents(document: Document) -> Document:
    """A debate, with any document read that a program has added to it."""
    return _as_file(document).document


def _as_file(document: Document) -> AnnotationFile:
    path = document.loaded_from.path if document.loaded_from else _NO_FILE
    return with_loaded(_Held(path, document), document.loaded)


def with_own_source(document: Document, name: str) -> Document:
    """The document with a name for its text that no other text has, for `save` to write it to."""
    if document.text is None:
        return document
    source = f"{file_name(name)}-{sha256(document.text)[:8]}.txt"
    return replace(document, source=source, encoding=encoding_needed(document.text))
