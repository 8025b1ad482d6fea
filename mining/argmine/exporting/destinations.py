"""Where the outputs of an export go: into a file, a folder, one joined file, or stores."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from argmine.errors import ArgmineError
from argmine.exporting.naming import FileNames, file_name
from argmine.exporting.output import Output, Part
from argmine.exporting.saving import Saver
from argmine.formats.propstore.store import Store
from argmine.formats.registry import Format, load


class Destination(Protocol):
    def add(self, name: str, reading: str | None, output: Output) -> list[Path]:
        """Save one output. `reading` is given where the name must tell it from others."""

    def finish(self) -> tuple[list[Path], list[str]]:
        """Save what belongs to all outputs. Gives those files, and notices."""


def destination_for(
    format: Format,
    typed: str,
    paths: Sequence[Path],
    documents: int,
    per_reading: bool,
    saver: Saver,
) -> Destination:
    """Tell a file from a folder as a person would. `typed` is --out, with any closing slash."""
    out = Path(typed)
    named_folder = typed.endswith(("/", "\\")) or out.is_dir()
    one_named = len(paths) == 1 and not paths[0].is_dir()
    if out.exists() and not out.is_dir() and (named_folder or not format.suffix):
        raise ArgmineError(
            f"{out} is a file, and this export needs a folder. Choose another --out."
        )
    if format.layout == "store":
        return _Stores(out, per_reading, saver)
    if not format.suffix:
        return _Folders(out, one_named and not per_reading, saver)
    if format.layout == "joined":
        return _Joined(out / f"{format.name}{format.suffix}" if named_folder else out, saver)

    # For one document any suffix names a file, though the end of "v1.2" is none.
    any_suffix = one_named and out.suffix[1:2].isalpha()
    if named_folder or not (out.exists() or out.suffix.lower() == format.suffix or any_suffix):
        # An index of one document would displace that of the corpus which it is part of.
        return _Folder(format, out, not one_named, saver)
    if format.layout == "joinable":
        return _Joined(out, saver)
    if documents > 1:
        raise ArgmineError(
            f"{format.name} holds one document to a file, and there are {documents:,}. "
            "Name a folder with --out.",
            out,
        )
    return _File(out, per_reading, saver)


def _placed(output: Output, main: Path) -> dict[Path, str | bytes]:
    """An output's files, with its main one at this path and the others beside it."""
    keys = list(output.files)
    paths = [main, *(main.with_name(main.stem + k if k[0] == "." else k) for k in keys[1:])]
    if main in paths[1:]:
        raise ArgmineError(f"{main} is needed for another part of this export. Use {keys[0]}.")
    return dict(zip(paths, output.files.values(), strict=True))


def _stem(name: str, reading: str | None) -> str:
    return name if reading is None else f"{name}.{file_name(reading)}"


class _File:
    def __init__(self, path: Path, per_reading: bool, saver: Saver) -> None:
        self._path, self._per_reading, self._saver, self._names = (
            path,
            per_reading,
            saver,
            FileNames(),
        )

    def add(self, name: str, reading: str | None, output: Output) -> list[Path]:
        stem = self._names.take(_stem(self._path.stem, reading if self._per_reading else None))
        return self._saver.save(_placed(output, self._path.with_name(stem + self._path.suffix)))

    def finish(self) -> tuple[list[Path], list[str]]:
        return [], []


class _Folder:
    def __init__(self, format: Format, folder: Path, gathers: bool, saver: Saver) -> None:
        self._format, self._folder, self._gathers, self._saver = format, folder, gathers, saver
        self._names = FileNames("index") if format.gather else FileNames()
        self._parts: list[Part] = []

    def add(self, name: str, reading: str | None, output: Output) -> list[Path]:
        file = self._names.take(_stem(name, reading)) + self._format.suffix
        written = self._saver.save(_placed(output, self._folder / file))
        self._parts.append(Part(name, file, output.payload))
        return written

    def finish(self) -> tuple[list[Path], list[str]]:
        if not (self._gathers and self._format.gather and self._parts):
            return [], []
        output: Output = load(self._format.gather)(self._parts)
        files = {self._folder / name: content for name, content in output.files.items()}
        return self._saver.save(files), list(output.notices)


class _Folders:
    """For a format whose files have fixed names, so that each output needs its own folder."""

    def __init__(self, folder: Path, only_one: bool, saver: Saver) -> None:
        self._folder, self._only_one, self._saver = folder, only_one, saver
        self._names = FileNames()

    def add(self, name: str, reading: str | None, output: Output) -> list[Path]:
        folder = self._folder / ("" if self._only_one else self._names.take(_stem(name, reading)))
        return self._saver.save({folder / key: content for key, content in output.files.items()})

    def finish(self) -> tuple[list[Path], list[str]]:
        return [], []


class _Joined:
    def __init__(self, path: Path, saver: Saver) -> None:
        self._path, self._saver = path, saver
        self._texts: list[str] = []

    def add(self, name: str, reading: str | None, output: Output) -> list[Path]:
        [text] = output.files.values()
        assert isinstance(text, str)
        self._texts.append(text.removeprefix(output.header) if self._texts else text)
        return []

    def finish(self) -> tuple[list[Path], list[str]]:
        return self._saver.save({self._path: "".join(self._texts)} if self._texts else {}), []


class _Stores:
    """One store for all documents; or one for each reading, since a query would mix them."""

    def __init__(self, folder: Path, per_reading: bool, saver: Saver) -> None:
        self._folder, self._per_reading, self._saver, self._names = (
            folder,
            per_reading,
            saver,
            FileNames(),
        )
        self._stores: dict[str | None, Store] = {}

    def add(self, name: str, reading: str | None, output: Output) -> list[Path]:
        key = reading if self._per_reading else None
        if key not in self._stores:
            folder = self._folder / self._names.take(file_name(key)) if key else self._folder
            self._stores[key] = Store(folder, self._saver)
        return self._stores[key].add(output.payload)

    def finish(self) -> tuple[list[Path], list[str]]:
        ends = [store.finish() for store in self._stores.values()]
        return [path for paths, _ in ends for path in paths], [n for _, said in ends for n in said]
