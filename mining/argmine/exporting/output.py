"""What every export format is given, and what it gives back. Writers never touch the disk."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from argmine.document.model import Document, Graph

if TYPE_CHECKING:
    from argmine.reasoning.options import Options


@dataclass(frozen=True)
class Subject:
    """One reading of one document, free of errors and with `at` filled in."""

    name: str  # the document's: unique in its export, and safe in a file name
    path: Path  # of the annotation file
    document: Document  # its `text` is None if the file names no source
    reading: str
    graph: Graph
    options: "Options"
    with_other_readings: bool = False  # in the same export, so that they are no loss


@dataclass(frozen=True)
class Output:
    """Files to write, the main one first. Text is saved as UTF-8, with its line ends as they are.

    A key that starts with a dot is a suffix for the output's name. Any other is the name of a
    file beside it, which all outputs share and must therefore give the same content.
    """

    files: Mapping[str, str | bytes] = field(default_factory=dict)
    losses: tuple[str, ...] = ()  # counted noun phrases, such as "3 notes"
    notices: tuple[str, ...] = ()  # whole sentences
    header: str = ""  # how the main file begins; written only once where outputs are joined
    payload: Any = None  # for the format's `gather`, or for its store; it must pickle


@dataclass(frozen=True)
class Part:
    """One output, as a format's `gather` sees it."""

    name: str
    file: str  # its main file's name
    payload: Any
