"""What the import needs to know of a format. `argmine.formats.registry` lists the formats."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from argmine.errors import ArgmineError
from argmine.importing.account import Imported
from argmine.importing.names import Names
from argmine.importing.syntax import ForeignFile


@dataclass(frozen=True)
class ImportFormat:
    """`read` gives a result for each document in the file, so that a bad one stops no other."""

    name: str
    summary: str
    suffixes: tuple[str, ...]  # of the files to look at in a folder
    recognises: Callable[[ForeignFile], bool]
    read: Callable[[ForeignFile, Names], Iterable[Imported | ArgmineError]]


def format_of(file: ForeignFile, formats: Collection[ImportFormat]) -> ImportFormat:
    for format in formats:
        if format.recognises(file):
            return format
    if not file.text.strip():
        raise ArgmineError("this file is empty. Export it again.", file.path)
    *others, last = (format.summary for format in formats)
    raise ArgmineError(
        f"this is not {', '.join(others)} or {last}. "
        "For a classifier's results, add --from atip; to start on a text, run: argmine annotate",
        file.path,
    )
