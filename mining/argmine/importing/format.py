"""What the import needs to know of a format. `argmine.formats.registry` lists the formats."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Protocol

from argmine.errors import ArgmineError
from argmine.importing.account import Imported
from argmine.importing.syntax import ForeignFile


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

    def read(self, file: ForeignFile) -> Iterable[Imported | ArgmineError]:
        results = self.reader().read(file)
        return [results] if isinstance(results, Imported) else results


def format_of(file: ForeignFile, formats: Collection[ImportFormat]) -> ImportFormat:
    for format in formats:
        if format.reader().recognises(file):
            return format
    if not file.text.strip():
        raise ArgmineError("this file is empty. Export it again.", file.path)
    *others, last = (format.summary for format in formats)
    raise ArgmineError(
        f"this is not {', '.join(others)} or {last}. "
        "For a classifier's results, add --from atip; to start on a text, run: argmine annotate",
        file.path,
    )
