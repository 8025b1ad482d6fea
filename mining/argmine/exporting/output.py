"""What every export format is given, and what it gives back. Writers never touch the disk."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from argmine.document.argument_types import Classification
from argmine.document.findings import Finding
from argmine.document.model import Document, Graph, Record
from argmine.exporting.documents import TextFile, text_files
from argmine.reasoning.options import FrameworkKind, Options

Fields = frozenset[tuple[type[Record], str]]


@dataclass(frozen=True)
class Subject:
    """One reading of one document, free of errors and with `at` filled in."""

    name: str  # the document's: unique in its export, and safe in a file name
    path: Path  # of the annotation file
    document: Document  # its `text` is None if the file names no source
    reading: str
    graph: Graph
    options: Options
    with_other_readings: bool = False  # in the same export, so that they are no loss
    types: Mapping[str, Classification] = field(default_factory=dict)  # by connector
    warnings: tuple[Finding, ...] = field(default=(), kw_only=True)
    indexed: bool = field(default=False, kw_only=True)  # the format's index will stand beside it
    # The framework that this export was asked for, apart from the one in the settings.
    asked_framework: FrameworkKind | None = field(default=None, kw_only=True)

    @cached_property
    def type_codes(self) -> dict[str, str]:
        """A stale one is marked, so that no reader takes it for the connector's type."""
        return {id: f"{t.type}, stale" if t.stale else t.type for id, t in self.types.items()}

    @cached_property
    def text_files(self) -> dict[str, TextFile]:
        """By statement, for the formats that have its offsets but no place for the text."""
        return text_files(self.name, self.document, self.graph)


@dataclass(frozen=True)
class Output:
    """Files to write, the main one first. Text is saved as UTF-8, with its line ends as they are.

    A key that starts with a dot is a suffix for the output's name. Any other is the path of a
    file beside it, which outputs may share and must therefore give the same content.
    """

    files: Mapping[str, str | bytes] = field(default_factory=dict)
    keeps: Fields = frozenset()  # beside statements and links; see `losses`, which reports the rest
    losses: tuple[str, ...] = ()  # any that `keeps` cannot express, such as "1 note on a cue"
    notices: tuple[str, ...] = ()  # whole sentences
    header: str = ""  # how the main file begins; written only once where outputs are joined
    payload: object = None  # for the format's index or store; it must pickle


@dataclass(frozen=True)
class Part:
    """One output, as a format's index sees it."""

    name: str
    file: str  # its main file's name
    payload: object
