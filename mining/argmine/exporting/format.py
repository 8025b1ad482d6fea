"""What the export needs to know of a format. `argmine.formats.registry` lists the formats.

Each function is given by a loader, such as `lambda: formats.dot.write`, which imports it on use.
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Literal, Protocol

from argmine.exporting.output import Output, Part, Subject
from argmine.storage.saver import Saver


class Store(Protocol):
    """A folder that a format lays out itself, from its payloads. `finish` gives any notices."""

    def add(self, payload: object, /) -> None: ...
    def finish(self) -> Sequence[str]: ...


@dataclass(frozen=True)
class _Format:
    name: str
    summary: str
    suffix: str  # of the main file; empty if an output is a folder
    _: KW_ONLY
    # Do outputs get a file each, share one if a file is named, or always share one?
    layout: Literal["each", "joinable", "joined"] = "each"
    # How outputs share a file, unless they are texts that follow one another.
    join: Callable[[], Callable[[Sequence[Output]], bytes]] | None = None
    framework: Literal["claims"] | None = None  # unless another is asked for
    # Whether a debate in a folder takes the place of its documents. Otherwise it is left out.
    prefers_debates: bool = False
    index: Callable[[], Callable[[Sequence[Part]], Output]] | None = None  # of a folder of outputs
    store: Callable[[], Callable[[Path, Saver], Store]] | None = None


@dataclass(frozen=True)
class OneReading(_Format):
    writer: Callable[[], Callable[[Subject], Output]]
    all_readings = False


@dataclass(frozen=True)
class AllReadings(_Format):
    writer: Callable[[], Callable[[Sequence[Subject]], Output]]
    all_readings = True


ExportFormat = OneReading | AllReadings
