"""`argmine export`."""

import os
import sys
from io import IOBase
from pathlib import Path
from typing import Any, cast

import click

from argmine.api.exporting import export, export_formats
from argmine.cli.common import (
    force_option,
    notice,
    paths_argument,
    reading_option,
    say,
    with_progress,
    workers_option,
)
from argmine.cli.reasoning_options import author_only_option, reasoning_options
from argmine.errors import WrongCallError

_LISTED = 8


@click.command(
    "export",
    epilog="\b\nFormats:\n"
    + "\n".join(f"  {name:17}{summary}" for name, summary in export_formats().items()),
)
@paths_argument
@click.option(
    "--to",
    required=True,
    type=click.Choice(list(export_formats()), case_sensitive=False),
    metavar="FORMAT",
    help="The format to write. The formats are listed below.",
)
@click.option(
    "--out",
    required=True,
    metavar="PATH",
    help="The file or folder to write to, or - for standard output.",
)
@reading_option
@click.option("--all-readings", is_flag=True, help="Write one output for each reading.")
@reasoning_options
@author_only_option
@force_option
@workers_option
def command(paths: tuple[Path, ...], to: str, out: str, **options: Any) -> None:
    """Write annotations in another tool's format, or as a report.

    PATH is an annotation file or a folder of them. The main reading (interpretation of the text) is
    written unless you choose another, but html and atip hold all readings. Whatever the format
    cannot hold is listed on standard error. --author-only also leaves out the annotator's name,
    notes, assessments and x- keys.

    propstore is a separate tool that stores claims and the objections between them. It gets
    the same verdicts, for which a few rows may change. --framework claims gives it the plain rows.
    """
    if not out:
        raise click.UsageError("--out is empty. Name a file or a folder.")
    try:
        place = cast(IOBase, sys.stdout.buffer) if out == "-" else out
        done = export(paths, to, place, progress=with_progress, **options)
    except WrongCallError as error:
        raise click.UsageError(str(error)) from None
    if len(done.written) > _LISTED:
        say(f"Wrote {len(done.written):,} files in {os.path.commonpath(done.written)}")
    elif done.written:
        say("\n".join(f"Wrote {path}" for path in done.written))
    for message in (*done.losses, *done.notices, *done.errors):
        notice(message)
    if done.errors:
        raise click.exceptions.Exit(1)
