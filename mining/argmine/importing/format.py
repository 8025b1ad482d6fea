"""What the import needs to know of a format. `argmine.formats.registry` lists the formats."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from argmine.errors import ArgmineError
from argmine.importing.account import Imported
from argmine.importing.syntax import ForeignFile
from argmine.importing.unread import refusal_by_name
from argmine.text.source import TooLargeError


class Reader(Protocol):
    """A format's module. It reads several documents as a result each, so that one may fail."""

    def recognises(self, file: ForeignFile) -> bool: ...
    def read(self, file: ForeignFile) -> Imported | Iterable[Imported | ArgmineError]: ...


@dataclass(frozen=True)
class ImportFormat:
    name: str
    summary: str
    suffixes: tuple[str, ...]  # of the files to look at in a folder
    reader: Callable[[], Reader]  # such as `lambda: formats.brat`, which imports it on use
    # The tool calls a file after its user, so one that is alone in a ZIP takes the ZIP's name.
    named_by_zip: bool = False
    # If the tool writes a file for each annotator: what tells apart the texts in one.
    texts: Callable[[ForeignFile], Set[int]] | None = None

    def read(self, file: ForeignFile) -> Iterable[Imported | ArgmineError]:
        results = self.reader().read(file)
        return [results] if isinstance(results, Imported) else results


class Stored(Protocol):
    """How many results went into each file, and what is to be said of the others."""

    @property
    def counts(self) -> Mapping[Path, int]: ...
    @property
    def notices(self) -> Sequence[str]: ...
    @property
    def errors(self) -> Sequence[str]: ...


@dataclass(frozen=True)
class ResultsFormat:
    """Results about annotation files that exist. `store` takes their file, the folder and force."""

    name: str
    summary: str
    store: Callable[[Path, Path, bool], Stored]


class UnknownFormatError(ArgmineError):
    """A file that may be sound, but is in no format that argmine imports."""


def format_of(file: ForeignFile, formats: Collection[ImportFormat]) -> ImportFormat:
    try:
        for format in formats:
            if format.reader().recognises(file):
                return format
    except ArgmineError as error:
        # What is broken as JSON, XML or text may be perfectly good as something else.
        if isinstance(error, TooLargeError) or not refusal_by_name(file.data):
            raise
    if refusal := refusal_by_name(file.data):
        raise UnknownFormatError(refusal, file.path)
    if not file.text.strip():
        raise ArgmineError("this file is empty. Export it again.", file.path)
    raise UnknownFormatError(
        "this is not xAIF or another of the formats that 'argmine import --help' lists. "
        "To start on a text, run: argmine annotate",
        file.path,
    )
