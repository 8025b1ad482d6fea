"""Writing documents in other tools' formats."""

import os
from collections.abc import Iterable
from dataclasses import replace
from io import IOBase
from typing import Any

from argmine.api.arguments import Annotation, AnyPath, as_input, as_list, no_progress
from argmine.errors import ArgmineError, WrongCallError
from argmine.exporting.conversion import Conversion
from argmine.exporting.driver import Exported, Progress, export_files
from argmine.formats.table import EXPORT_FORMATS, export_format
from argmine.reasoning.given_options import check_option_names
from argmine.signatures import checked
from argmine.storage.in_memory import files_among
from argmine.study.adjudication.jobs import open_question_notices


def export_formats() -> dict[str, str]:
    """What each format of `export` is for."""
    return {format.name: format.summary for format in EXPORT_FORMATS.values()}


@checked
def export(
    paths: Annotation | Iterable[Annotation],
    to: str,
    out: AnyPath | IOBase,
    *,
    reading: str | None = None,
    all_readings: bool = False,
    author_only: bool = False,
    force: bool = False,
    workers: int | None = 1,
    progress: Progress = no_progress,
    **choices: Any,
) -> Exported:
    """Write documents, annotation files or folders of them in the format named `to`.

    A document or reading that is refused goes into `errors`, and the rest go on. `choices` are
    reasoning options such as `framework="structured"`, which override `argmine.toml`.
    `workers=None` uses all cores. `author_only` leaves out the analyst's critique, and also the
    annotator's name, notes and `x-` keys. `out` may be a binary stream, which gets the main file.

    >>> import argmine
    >>> documents = [argmine.example("editorial"), argmine.example("ruling")]
    >>> argmine.export(documents, "csv", "both.csv").errors
    ()
    """
    if not (given := [as_input(each) for each in as_list(paths)]):
        raise ArgmineError("paths is empty. Give a document, an annotation file or a folder.")
    if reading is not None and all_readings:
        raise WrongCallError("choose one reading or all of them, not both.")
    check_option_names(choices)
    format = export_format(to)
    job = Conversion(format, reading, all_readings, choices, author_only)
    place = out if isinstance(out, IOBase) else os.fspath(out)
    done = export_files(given, job, place, force, workers, progress)
    unsettled = open_question_notices([each.path for each in files_among(given)], workers)
    return replace(done, notices=(*unsettled, *done.notices))
