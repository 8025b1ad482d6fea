"""`argmine export`."""

import os
import tempfile
from pathlib import Path
from typing import Any

import click

from argmine.api.arguments import annotations_in
from argmine.api.exporting import export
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
from argmine.exporting.driver import Exported
from argmine.formats.table import EXPORT_FORMATS, ExportFormat
from argmine.text.display import counted

_LISTED = 8


@click.command(
    "export",
    epilog="\b\nFormats:\n"
    + "\n".join(f"  {f.name:17}{f.summary}" for f in EXPORT_FORMATS.values()),
)
@paths_argument
@click.option(
    "--to",
    required=True,
    type=click.Choice(list(EXPORT_FORMATS), case_sensitive=False),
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
    cannot hold is listed on standard error.

    propstore is a separate tool that stores claims and the objections between them. It gets
    the same verdicts, for which a few rows may change. --framework claims gives it the plain rows.
    """
    if options["reading"] is not None and options["all_readings"]:
        raise click.UsageError("Give --reading or --all-readings, not both.")
    if not out:
        raise click.UsageError("--out is empty. Name a file or a folder.")
    if out == "-":
        done = _to_stdout(paths, EXPORT_FORMATS[to], options)
    else:
        done = export(paths, to, out, progress=with_progress, **options)
        if len(done.written) > _LISTED:
            say(f"Wrote {counted(len(done.written), 'file')} in {os.path.commonpath(done.written)}")
        elif done.written:
            say("\n".join(f"Wrote {path}" for path in done.written))
    for message in (*done.losses, *done.notices, *done.errors):
        notice(message)
    if done.errors:
        raise click.exceptions.Exit(1)


def _to_stdout(paths: tuple[Path, ...], format: ExportFormat, options: dict[str, Any]) -> Exported:
    per_reading = options["all_readings"] and not format.all_readings
    several = per_reading or len(annotations_in(paths)) > 1
    if not format.suffix or (several and format.layout == "each"):
        raise click.UsageError("This export makes several files. Name a folder with --out.")
    with tempfile.TemporaryDirectory() as folder:
        done = export(paths, format.name, Path(folder, f"NAME{format.suffix}"), **options)
        if done.written:
            click.echo(done.written[0].read_bytes(), nl=False)
    if others := ", ".join(path.name for path in done.written[1:]):
        notice(
            f"Standard output holds one file, so these were not printed: {others}. To get all "
            "files, name a file or a folder with --out."
        )
    return done
