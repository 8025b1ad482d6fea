"""Where the outputs of an export go: into files, folders, one joined file, stores or a stream."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from io import IOBase
from pathlib import Path
from typing import Any, Literal

from argmine.errors import ArgmineError, WrongCallError
from argmine.exporting.output import Output, Part
from argmine.formats.table import ExportFormat, load
from argmine.storage.file_names import FileNames, file_name
from argmine.storage.saver import Saver

Kind = Literal[
    "file",  # the one that was named, or one beside it for each reading
    "files",  # in a folder, named after their documents
    "indexed files",  # the same, with the format's index beside them
    "folder",  # the one that was named, for a format whose files have fixed names
    "folders",  # the same, with one for each output
    "joined",  # one file for all outputs
    "stores",  # one for all documents, or one for each reading, since a query would mix them
]


@dataclass(frozen=True)
class Destination:
    kind: Kind
    path: Path
    format: ExportFormat
    per_reading: bool
    stream: IOBase | None = None  # takes the place of the joined file


@dataclass(frozen=True)
class Gathered:
    """What `save` keeps from one output to the next, and for `finish`."""

    names: FileNames
    outputs: list[Output] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    stores: dict[str | None, Any] = field(default_factory=dict)  # by reading


def destination_for(
    format: ExportFormat, out: str | IOBase, one_named: bool, documents: int, per_reading: bool
) -> Destination:
    """Tell a file from a folder as a person would. `out` is as typed, with any closing slash.

    `one_named` says that one document was named, and no folder.
    """

    def at(kind: Kind, path: Path) -> Destination:
        return Destination(kind, path, format, per_reading)

    if not isinstance(out, str):
        if not format.suffix or (format.layout == "each" and (per_reading or documents > 1)):
            raise WrongCallError("this export makes several files. Name a folder with --out.")
        return Destination("joined", Path(f"NAME{format.suffix}"), format, per_reading, out)
    path = Path(out)
    named_folder = out.endswith(("/", "\\")) or path.is_dir()
    if path.exists() and not path.is_dir() and (named_folder or not format.suffix):
        raise ArgmineError(
            f"{path} is a file, and this export needs a folder. Choose another --out."
        )
    if format.store:
        return at("stores", path)
    if not format.suffix:
        return at("folder" if one_named and not per_reading else "folders", path)
    if format.layout == "joined":
        return at("joined", path / f"{format.name}{format.suffix}" if named_folder else path)

    # For one document any suffix names a file, though the end of "v1.2" is none.
    any_suffix = one_named and path.suffix[1:2].isalpha()
    if named_folder or not (path.exists() or path.suffix.lower() == format.suffix or any_suffix):
        # An index of one document would displace that of the corpus which it is part of.
        return at("indexed files" if format.index and not one_named else "files", path)
    if format.layout == "joinable":
        return at("joined", path)
    if documents > 1:
        raise ArgmineError(
            f"{format.name} holds one document to a file, and there are {documents:,}. "
            "Name a folder with --out.",
            path,
        )
    return at("file", path)


def nothing_gathered(to: Destination) -> Gathered:
    return Gathered(FileNames("index") if to.format.index and to.kind != "file" else FileNames())


def save(
    output: Output, name: str, reading: str | None, to: Destination, kept: Gathered, saver: Saver
) -> None:
    """Save one output, or keep it for `finish`. `reading` is given where one was asked for."""
    one_of_several = reading if to.per_reading else None
    match to.kind:
        case "file":
            stem = kept.names.take(_stem(to.path.stem, one_of_several))
            saver.save(_placed(output, to.path.with_name(stem + to.path.suffix)))
        case "files" | "indexed files":
            file = kept.names.take(_stem(name, reading)) + to.format.suffix
            saver.save(_placed(output, to.path / file))
            kept.parts.append(Part(name, file, output.payload))
        case "folder" | "folders":
            inner = kept.names.take(_stem(name, reading)) if to.kind == "folders" else ""
            saver.save({to.path / inner / key: content for key, content in output.files.items()})
        case "joined":
            kept.outputs.append(output)
        case "stores":
            if one_of_several not in kept.stores:
                inner = kept.names.take(file_name(one_of_several)) if one_of_several else ""
                kept.stores[one_of_several] = load(to.format.store)(to.path / inner, saver)
            kept.stores[one_of_several].add(output)


def finish(to: Destination, kept: Gathered, saver: Saver) -> Sequence[str]:
    """Save what belongs to all outputs, and give any notices."""
    if kept.outputs:
        files = _placed(_joined(kept.outputs, to.format), to.path)
        if to.stream:
            return _print(files, to.stream)
        saver.save(files)
    if to.kind == "indexed files" and kept.parts:
        index: Output = load(to.format.index)(kept.parts)
        saver.save({to.path / name: content for name, content in index.files.items()})
        return index.notices
    return [notice for store in kept.stores.values() for notice in store.finish()]


def _stem(name: str, reading: str | None) -> str:
    return name if reading is None else f"{name}.{file_name(reading)}"


def _placed(output: Output, main: Path) -> dict[Path, str | bytes]:
    """An output's files, with its main one at this path and the others beside it."""
    keys = list(output.files)
    paths = [main, *(main.parent / (main.stem + k if k[0] == "." else k) for k in keys[1:])]
    if main in paths[1:]:
        raise ArgmineError(f"{main} is needed for another part of this export. Use {keys[0]}.")
    return dict(zip(paths, output.files.values(), strict=True))


def _joined(outputs: Sequence[Output], format: ExportFormat) -> Output:
    """The main files as one, with all the files that stand beside them."""
    files = {key: content for output in outputs for key, content in output.files.items()}
    if format.join:
        return Output(files | {format.suffix: load(format.join)(outputs)})
    texts = (str(output.files[format.suffix]).removeprefix(output.header) for output in outputs)
    return Output(files | {format.suffix: outputs[0].header + "".join(texts)})


def _print(files: dict[Path, str | bytes], stream: IOBase) -> list[str]:
    main, *others = files
    stream.write(content.encode() if isinstance(content := files[main], str) else content)
    stream.flush()  # so that it comes before any message about it
    notice = (
        "Standard output holds one file, so these were not printed: "
        f"{', '.join(path.as_posix() for path in others)}. To get all files, name a file or a "
        "folder with --out."
    )
    return [notice] if others else []
