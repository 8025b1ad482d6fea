"""What the export needs to know of a format. `argmine.formats.registry` lists the formats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from argmine.exporting.output import Output, Part, Subject
from argmine.storage.saver import Saver


class Store(Protocol):
    """A folder that a format lays out itself, from the payloads of its outputs."""

    def add(self, payload: object, /) -> None: ...

    def finish(self) -> Sequence[str]:
        """Save what belongs to all outputs, and give any notices."""


@dataclass(frozen=True, kw_only=True)
class _Writer:
    index: Callable[[Sequence[Part]], Output] | None = None  # for a folder of outputs
    store: Callable[[Path, Saver], Store] | None = None


@dataclass(frozen=True)
class EachReading(_Writer):
    """The writer of a format that holds one reading."""

    write: Callable[[Subject], Output]


@dataclass(frozen=True)
class AllReadings(_Writer):
    """The writer of a format that holds the readings of a document together."""

    write: Callable[[Sequence[Subject]], Output]


@dataclass(frozen=True)
class ExportFormat:
    name: str
    summary: str
    suffix: str  # of the main file; empty if an output is a folder
    writer: Callable[[], EachReading | AllReadings]  # called, and so imported, only for use
    # Do outputs get a file each, share one if a file is named, or always share one?
    layout: Literal["each", "joinable", "joined"] = "each"
    framework: Literal["claims"] | None = None  # unless another is asked for

    @property
    def all_readings(self) -> bool:
        return isinstance(self.writer(), AllReadings)
