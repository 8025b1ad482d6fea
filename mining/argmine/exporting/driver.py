"""Export annotation files: workers turn readings into outputs, and one process saves them."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.exporting.conversion import Conversion
from argmine.exporting.destinations import destination_for
from argmine.exporting.format import ExportFormat
from argmine.parallel import in_parallel
from argmine.storage.annotation_file import AnnotationFile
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
    inputs = with_names([*(_inputs(paths, Path(out), format) if paths else ()), *documents])
    saver = Saver(force)
    saver.protect(path_of(file) for file, _ in inputs)
    if force and files_in(Path(out), TEXT_SUFFIXES):  # one may be the source of a later document
        saver.protect(_source_of(file) for file, _ in inputs)
    per_reading = job.all_readings and not format.all_readings
    one_named = len(given) == 1 and not (isinstance(given[0], Path) and given[0].is_dir())
    destination = destination_for(format, out, one_named, len(inputs), per_reading, saver)

    losses, notices, errors = [], [], []
    for done in progress(in_parallel(job, inputs, workers), len(inputs)):
        saver.protect([done.source])
        notices += done.notices
        errors += done.errors
        for label, output in done.outputs:
            place = f"{done.path}, reading {label}" if label else str(done.path)
            try:
                destination.add(done.name, label, output)
            except ArgmineError as error:
                errors.append(f"{place}: {error}")
                continue
            notices += [f"{place}: {notice}" for notice in output.notices]
            if output.losses:
                losses.append(f"{place}: {format.name} cannot hold {', '.join(output.losses)}.")
    try:
        notices += destination.finish()
    except ArgmineError as error:
        errors.append(str(error))
    return Exported(tuple(saver.written), tuple(losses), tuple(notices), tuple(errors))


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


def _source_of(annotation: Path | AnnotationFile) -> Path | None:
    try:
        return opened(annotation).source_path
    except ArgmineError:  # reported when its turn comes
        return None


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike resolve(), it bears a loop of links
