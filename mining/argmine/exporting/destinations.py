"""Where the outputs of an export go: into a file, a folder, one joined file, or stores."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from argmine.errors import ArgmineError
from argmine.exporting.output import Output, Part
from argmine.formats.table import ExportFormat, load
from argmine.storage.file_names import FileNames, file_name
from argmine.storage.saver import Saver


class Store(Protocol):
    """A folder that a format lays out itself, from its payloads. `finish` gives any notices."""

    def add(self, payload: object, /) -> None: ...
    def finish(self) -> Sequence[str]: ...


@dataclass
class Destination(ABC):
    path: Path
    saver: Saver
    names: FileNames = field(default_factory=FileNames, kw_only=True)

    @property
    def has_index(self) -> bool:
        return False

    @abstractmethod
    def add(self, name: str, reading: str | None, output: Output) -> None:
        """Save one output. `reading` is given where the name must tell it from others."""

    def finish(self) -> Sequence[str]:
        """Save what belongs to all outputs, and give any notices."""
        return ()


def destination_for(
    format: ExportFormat,
    typed: str,
    one_named: bool,
    documents: int,
    per_reading: bool,
    saver: Saver,
) -> Destination:
    """Tell a file from a folder as a person would. `typed` is --out, with any closing slash.

    `one_named` says that one document was named, and no folder.
    """
    out = Path(typed)
    named_folder = typed.endswith(("/", "\\")) or out.is_dir()
    if out.exists() and not out.is_dir() and (named_folder or not format.suffix):
        raise ArgmineError(
            f"{out} is a file, and this export needs a folder. Choose another --out."
        )
    if format.store:
        return _Stores(out, saver, load(format.store), per_reading)
    if not format.suffix:
        return _Folders(out, saver, only_one=one_named and not per_reading)
    if format.layout == "joined":
        return _Joined(
            out / f"{format.name}{format.suffix}" if named_folder else out, saver, _concatenated
        )

    # For one document any suffix names a file, though the end of "v1.2" is none.
    any_suffix = one_named and out.suffix[1:2].isalpha()
    if named_folder or not (out.exists() or out.suffix.lower() == format.suffix or any_suffix):
        # An index of one document would displace that of the corpus which it is part of.
        index = load(format.index) if format.index and not one_named else None
        names = FileNames("index") if format.index else FileNames()
        return _Folder(out, saver, format.suffix, index, names=names)
    if format.layout == "joinable":
        return _Joined(out, saver, load(format.join) if format.join else _concatenated)
    if documents > 1:
        raise ArgmineError(
            f"{format.name} holds one document to a file, and there are {documents:,}. "
            "Name a folder with --out.",
            out,
        )
    return _File(out, saver, per_reading)


def _placed(output: Output, main: Path) -> dict[Path, str | bytes]:
    """An output's files, with its main one at this path and the others beside it."""
    keys = list(output.files)
    paths = [main, *(main.with_name(main.stem + k if k[0] == "." else k) for k in keys[1:])]
    if main in paths[1:]:
        raise ArgmineError(f"{main} is needed for another part of this export. Use {keys[0]}.")
    return dict(zip(paths, output.files.values(), strict=True))


def _stem(name: str, reading: str | None) -> str:
    return name if reading is None else f"{name}.{file_name(reading)}"


@dataclass
class _File(Destination):
    per_reading: bool

    def add(self, name: str, reading: str | None, output: Output) -> None:
        stem = self.names.take(_stem(self.path.stem, reading if self.per_reading else None))
        self.saver.save(_placed(output, self.path.with_name(stem + self.path.suffix)))


@dataclass
class _Folder(Destination):
    suffix: str
    index: Callable[[Sequence[Part]], Output] | None
    parts: list[Part] = field(default_factory=list)

    @property
    def has_index(self) -> bool:
        return self.index is not None

    def add(self, name: str, reading: str | None, output: Output) -> None:
        file = self.names.take(_stem(name, reading)) + self.suffix
        self.saver.save(_placed(output, self.path / file))
        self.parts.append(Part(name, file, output.payload))

    def finish(self) -> Sequence[str]:
        output = self.index(self.parts) if self.index and self.parts else Output()
        self.saver.save({self.path / name: content for name, content in output.files.items()})
        return output.notices


@dataclass
class _Folders(Destination):
    """For a format whose files have fixed names, so that each output needs its own folder."""

    only_one: bool

    def add(self, name: str, reading: str | None, output: Output) -> None:
        folder = self.path if self.only_one else self.path / self.names.take(_stem(name, reading))
        self.saver.save({folder / key: content for key, content in output.files.items()})


@dataclass
class _Joined(Destination):
    join: Callable[[Sequence[Output]], str | bytes]
    outputs: list[Output] = field(default_factory=list)

    def add(self, name: str, reading: str | None, output: Output) -> None:
        self.outputs.append(output)

    def finish(self) -> Sequence[str]:
        if self.outputs:
            self.saver.save({self.path: self.join(self.outputs)})
        return ()


def _concatenated(outputs: Sequence[Output]) -> str:
    texts: list[str] = []
    for output in outputs:
        [text] = output.files.values()
        assert isinstance(text, str)
        texts.append(text.removeprefix(output.header) if texts else text)
    return "".join(texts)


@dataclass
class _Stores(Destination):
    """One store for all documents; or one for each reading, since a query would mix them."""

    open_store: Callable[[Path, Saver], Store]
    per_reading: bool
    stores: dict[str | None, Store] = field(default_factory=dict)

    def add(self, name: str, reading: str | None, output: Output) -> None:
        key = reading if self.per_reading else None
        if key not in self.stores:
            folder = self.path / self.names.take(file_name(key)) if key else self.path
            self.stores[key] = self.open_store(folder, self.saver)
        self.stores[key].add(output.payload)

    def finish(self) -> Sequence[str]:
        return [notice for store in self.stores.values() for notice in store.finish()]
