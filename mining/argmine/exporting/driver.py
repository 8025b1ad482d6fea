"""Export annotation files: workers turn readings into outputs, and one process saves them."""

import os
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, replace
from io import IOBase
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.exporting.conversion import Conversion
from argmine.exporting.destinations import destination_for, finish, nothing_gathered, save
from argmine.formats.table import ExportFormat
from argmine.parallel import in_parallel
from argmine.storage.in_memory import Input, files_among, files_read, with_names
from argmine.storage.saver import Saver

Progress = Callable[[Iterable[Any], int], Iterable[Any]]


@dataclass(frozen=True)
class Exported:
    """What an export did. Each message is whole, and names the file that it is about.

    >>> import argmine
    >>> done = argmine.export(argmine.example(), "apx", "library.apx")
    >>> [path.name for path in done.written], done.errors
    (['library.apx', 'library.names.csv'], ())
    """

    written: tuple[Path, ...]
    losses: tuple[str, ...]
    notices: tuple[str, ...]
    errors: tuple[str, ...]


def export_files(
    given: Sequence[Input],
    job: Conversion,
    out: str | IOBase,
    force: bool,
    workers: int | None,
    progress: Progress,
) -> Exported:
    """Do the work of `argmine.export`. `out` is as it was typed, with any closing slash."""
    format = job.format
    files = _inputs(given, out, format)
    # A store can hold a document once for several debates.
    debates = [] if format.store else _repeating(files, given, format.prefers_debates)
    inputs = with_names([file for file in files if file not in debates])
    if format.prefers_debates:
        inputs.sort(key=lambda each: not each[0].documents)
    saver = Saver(force, files_read(files))
    per_reading = job.all_readings and not format.all_readings
    one_named = len(given) == 1 and not given[0].is_folder
    destination = destination_for(format, out, one_named, len(inputs), per_reading)
    gathered = nothing_gathered(destination)
    job = replace(job, indexed=destination.kind == "indexed files")

    losses, errors = [], []
    notices = [
        f"{debate.path}: this debate is left out, since it would repeat documents of this export. "
        "To export it with the links between them, name it alone."
        for debate in debates
    ]
    in_debates: dict[tuple[str | None, Path], Path] = {}  # by reading and document
    for done in progress(in_parallel(job, inputs, workers), len(inputs)):
        notices += done.notices
        errors += done.errors
        for label, output in done.outputs:
            place = f"{done.path}, reading {label}" if label else str(done.path)
            if within := in_debates.get((label, _real(done.path))):
                notices.append(f"{place}: this was exported as a part of {within}.")
                continue
            try:
                save(output, done.name, label, destination, gathered, saver)
            except ArgmineError as error:
                errors.append(f"{place}: {error}")
                continue
            if format.prefers_debates:
                in_debates |= {(label, _real(path)): done.path for path in done.inputs}
            notices += [f"{place}: {notice}" for notice in output.notices]
            if output.losses:
                losses.append(f"{place}: {format.name} cannot hold {', '.join(output.losses)}.")
    try:
        notices += finish(destination, gathered, saver)
    except ArgmineError as error:
        errors.append(str(error))
    return Exported(tuple(saver.written), tuple(losses), (*dict.fromkeys(notices),), tuple(errors))


def _inputs(given: Sequence[Input], out: str | IOBase, format: ExportFormat) -> list[Input]:
    """The YAML of a store in `out` is no input."""
    files = files_among(given)
    if isinstance(out, str) and not format.suffix:
        earlier = _real(Path(out))
        if not any(_real(each.path).is_relative_to(earlier) for each in given):
            files = [file for file in files if not _real(file.path).is_relative_to(earlier)]
    if not files:
        places = ", ".join(str(each.path) for each in given)
        raise ArgmineError(f"{places}: no annotation file (.yaml or .yml) is here.")
    return files


def _repeating(
    files: Sequence[Input], named: Container[Input], prefers_debates: bool
) -> list[Input]:
    """The debates that were found in a folder, and that would repeat a document of the export."""
    taken, found = set() if prefers_debates else {_real(file.path) for file in files}, []
    for file in files:
        documents = set(map(_real, file.documents))
        if not taken.isdisjoint(documents) and file not in named:
            found.append(file)
        else:
            taken |= documents
    return found


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike resolve(), it bears a loop of links
