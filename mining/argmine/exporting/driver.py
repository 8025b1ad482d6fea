"""Export annotation files: workers turn readings into outputs, and one process saves them."""

import os
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.exporting.conversion import Conversion
from argmine.exporting.destinations import destination_for
from argmine.formats.table import ExportFormat
from argmine.parallel import in_parallel
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.debate_files import documents_in
from argmine.storage.in_memory import opened, path_of, with_names
from argmine.storage.project import TEXT_SUFFIXES, annotation_files, files_in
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
    given: Sequence[Path | AnnotationFile],
    job: Conversion,
    out: str,
    force: bool,
    workers: int | None,
    progress: Progress,
) -> Exported:
    """Do the work of `argmine.export`. `out` is as it was typed, with any closing slash."""
    format = job.format
    if job.reading is not None and job.all_readings:
        raise ArgmineError("choose one reading or all of them, not both.")
    paths = [each for each in given if isinstance(each, Path)]
    documents = [each for each in given if not isinstance(each, Path)]
    files = _inputs(paths, Path(out), format) if paths else []
    # A store can hold a document once for several debates.
    debates = [] if format.store else _repeating(files, paths, format.prefers_debates)
    inputs = with_names([*(file for file in files if file not in debates), *documents])
    if format.prefers_debates:
        inputs.sort(key=lambda each: not _is_debate(each[0]))
    saver = Saver(force)
    saver.protect([*files, *map(path_of, documents)])
    if force and files_in(Path(out), TEXT_SUFFIXES):  # one may be the source of a later document
        saver.protect(path for file, _ in inputs for path in _read_for(file))
    per_reading = job.all_readings and not format.all_readings
    one_named = len(given) == 1 and not (isinstance(given[0], Path) and given[0].is_dir())
    destination = destination_for(format, out, one_named, len(inputs), per_reading, saver)
    job = replace(job, indexed=destination.has_index)

    losses, errors = [], []
    notices = [
        f"{debate}: this debate is left out, since it would repeat documents of this export. "
        "To export it with the links between them, name it alone."
        for debate in debates
    ]
    in_debates: dict[tuple[str | None, Path], Path] = {}  # by reading and document
    for done in progress(in_parallel(job, inputs, workers), len(inputs)):
        saver.protect(done.inputs)
        notices += done.notices
        errors += done.errors
        for label, output in done.outputs:
            place = f"{done.path}, reading {label}" if label else str(done.path)
            if debate := in_debates.get((label, _real(done.path))):
                notices.append(f"{place}: this was exported as a part of {debate}.")
                continue
            try:
                destination.add(done.name, label, output)
            except ArgmineError as error:
                errors.append(f"{place}: {error}")
                continue
            if format.prefers_debates:
                in_debates |= {(label, _real(path)): done.path for path in done.inputs}
            notices += [f"{place}: {notice}" for notice in output.notices]
            if output.losses:
                losses.append(f"{place}: {format.name} cannot hold {', '.join(output.losses)}.")
    try:
        notices += destination.finish()
    except ArgmineError as error:
        errors.append(str(error))
    return Exported(tuple(saver.written), tuple(losses), (*dict.fromkeys(notices),), tuple(errors))


def _inputs(paths: Sequence[Path], out: Path, format: ExportFormat) -> list[Path]:
    """Each file once, however it is spelt. The YAML of a store in `out` is no input."""
    earlier = _real(out)
    wanted = format.suffix or any(_real(path).is_relative_to(earlier) for path in paths)
    files: dict[Path, Path] = {}
    for file in annotation_files(paths):
        if wanted or not _real(file).is_relative_to(earlier):
            files.setdefault(_real(file), file)
    if not files:
        places = ", ".join(map(str, paths))
        raise ArgmineError(f"{places}: no annotation file (.yaml or .yml) is here.")
    return list(files.values())


def _is_debate(given: Path | AnnotationFile) -> bool:
    return bool(documents_in(given)) if isinstance(given, Path) else given.document.is_debate


def _repeating(files: Sequence[Path], named: Container[Path], prefers_debates: bool) -> list[Path]:
    """The debates that were found in a folder, and that would repeat a document of the export."""
    taken, found = set() if prefers_debates else set(map(_real, files)), []
    for file in files:
        documents = set(map(_real, documents_in(file)))
        if not taken.isdisjoint(documents) and file not in named:
            found.append(file)
        else:
            taken |= documents
    return found


def _read_for(annotation: Path | AnnotationFile) -> list[Path]:
    try:
        return opened(annotation).inputs
    except ArgmineError:  # reported when its turn comes
        return []


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike resolve(), it bears a loop of links
