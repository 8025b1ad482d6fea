"""Importing other tools' files into a project's `corpora/` and `annotations/`."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.importing.account import Imported
from argmine.importing.format import ImportFormat, format_of
from argmine.importing.names import Names
from argmine.importing.objections import with_objections_outweighed
from argmine.importing.syntax import ForeignFile
from argmine.storage.annotation_file import SIZE_LIMIT, new_file
from argmine.storage.file_names import document_names, file_name
from argmine.storage.project import ANNOTATIONS, CORPORA, files_in, provide_schema, source_reference
from argmine.storage.saver import Saver
from argmine.text.source import MEGABYTE, SOURCE_LIMIT, TooLargeError, read_bytes, read_source

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]")


@dataclass(frozen=True)
class Saved:
    annotation: Path | None  # None in a run that writes nothing
    name: str
    format: str
    imported: Imported


@dataclass
class Import:
    """One run into the project `out`. No document of it replaces another, even with force."""

    out: Path | None  # without one, nothing is written
    formats: Collection[ImportFormat]
    saver: Saver
    chosen: ImportFormat | None = None  # without one, each file's content decides
    names: Names = field(default_factory=Names)
    encoding: str | None = None
    keep_objections: bool = False

    @property
    def _suffixes(self) -> list[str]:
        return sorted({suffix for format in self.formats for suffix in format.suffixes})

    def files(self, paths: Iterable[Path]) -> dict[Path, str]:
        """The files to import, each with the name that its document gets.

        Those that only accompany others, such as a type system, are passed over.
        """
        found, suffixes = [], self._suffixes
        for path in paths:
            # An empty folder stays in the list, to be reported like any other bad file.
            found += (path.is_dir() and files_in(path, suffixes)) or [_annotations_of(path)]
        files = {os.path.realpath(file): file for file in found}.values()
        main = {file.with_suffix("") for file in files if file.suffix.lower() in suffixes}
        return document_names([file for file in files if not _accompanies(file, main)] or [*files])

    def add(self, path: Path, name: str) -> Iterator[Saved | ArgmineError]:
        """Import a file. Each document in it is saved, or has the error that says why not."""
        try:
            if path.is_dir():
                raise ArgmineError(f"no file here ends in {', '.join(self._suffixes)}.", path)
            file = replace(ForeignFile.read(path, self.encoding), names=self.names)
            format = self.chosen or format_of(file, self.formats)
            for result in format.read(file):
                if isinstance(result, ArgmineError):
                    yield result
                    continue
                imported = replace(result, notices=file.notices + result.notices)
                if imported.single_author and not self.keep_objections:
                    imported = with_objections_outweighed(imported)
                try:
                    own = file_name(imported.name) if imported.name else name
                    saved = self.out and self._save(imported, own, self.out)
                    yield Saved(saved, own, format.name, imported)
                except ArgmineError as error:
                    yield error
        except ArgmineError as error:
            yield error
        except OSError as error:
            yield ArgmineError(f"{error.strerror}.", error.filename or path)
        except MemoryError:
            yield ArgmineError("there is not enough memory for this file. Split it into parts.")

    def _save(self, imported: Imported, name: str, out: Path) -> Path:
        document, text = imported.document, imported.document.text
        folder = out / ANNOTATIONS
        if imported.name:  # one of several, and perhaps one person's part of a team's work
            folder /= document.annotator and file_name(document.annotator)
        source, path = out / CORPORA / f"{name}.txt", folder / f"{name}.yaml"
        files = {}
        if text is not None:
            # Said outright where the bytes alone might be taken for UTF-16, or for no text.
            encoding = "utf-8" if _CONTROLS.search(text) else ""
            document = replace(document, source=source_reference(source, path), encoding=encoding)
            files[source] = _as_saved(source, text, encoding or None)
        provide_schema(path)
        files[path] = _within(SIZE_LIMIT, "annotation", new_file(path, document).to_bytes())
        self.saver.save(files)
        return path


def _annotations_of(path: Path) -> Path:
    """Whoever names the text of a brat pair means the pair."""
    if path.suffix.lower() == ".txt" and path.with_suffix(".ann").is_file():
        return path.with_suffix(".ann")
    return path


def _accompanies(path: Path, main: set[Path]) -> bool:
    name = path.name.lower()
    is_text = name.endswith(".txt") and path.with_suffix("") in main
    return is_text or name.endswith(("typesystem.xml", ".conf"))


def _as_saved(source: Path, text: str, encoding: str | None) -> bytes:
    """A file that has this text already keeps its own encoding and line ends."""
    with suppress(ArgmineError):
        if read_source(source, encoding).text == text:
            return read_bytes(source, SOURCE_LIMIT)
    return _within(SOURCE_LIMIT, "text", text.encode())


def _within(limit: int, what: str, data: bytes) -> bytes:
    if len(data) > limit:
        raise TooLargeError(
            f"its {what} is over the limit of {limit // MEGABYTE} MB. Split it into parts."
        )
    return data
