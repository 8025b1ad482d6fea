"""The commands that bring annotations into and out of argmine."""

import os
import sys
from collections.abc import Mapping
from io import IOBase
from pathlib import Path
from typing import Any, cast

import click

from argmine import export, import_
from argmine.cli.common import (
    PATH,
    Report,
    choices_of,
    finish,
    force_option,
    json_option,
    paths_argument,
    print_reports,
    reading_option,
    say,
    with_progress,
    workers_option,
)
from argmine.cli.reasoning_options import author_only_option, draft_option, reasoning_options

_LISTED = 8
_EXPORTS, _IMPORTS = choices_of(export, "to"), choices_of(import_, "format")


def _listing(formats: Mapping[str, str]) -> str:
    width = max(map(len, formats)) + 2
    return "\n".join(["\b", "Formats:", *(f"  {k:{width}}{text}" for k, text in formats.items())])


@click.command("export", epilog=_listing(_EXPORTS))
@paths_argument
@click.option(
    "--to",
    required=True,
    type=click.Choice(list(_EXPORTS), case_sensitive=False),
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
@draft_option
@force_option
@workers_option
def export_command(paths: tuple[Path, ...], to: str, out: str, **options: Any) -> None:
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
    place = cast(IOBase, sys.stdout.buffer) if out == "-" else out
    done = export(paths, to, place, progress=with_progress, **options)
    if len(done.written) > _LISTED:
        say(f"Wrote {len(done.written):,} files in {os.path.commonpath(done.written)}")
    elif done.written:
        say("\n".join(f"Wrote {path}" for path in done.written))
    finish([*done.losses, *done.notices], done.errors)


def _names(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for pair in pairs:
        theirs, _sign, ours = pair.rpartition("=")
        if not theirs:
            raise click.BadParameter(f"write '{pair}' as THEIRS=OURS, such as Claim=statement.")
        names.setdefault(theirs, []).append(ours)
    return names


@click.command("import", epilog=_listing(_IMPORTS))
@paths_argument
@click.option(
    "--out",
    metavar="DIR",
    required=True,
    type=PATH,
    help="The project folder to write the files to.",
)
@click.option(
    "--from",
    "format",
    type=click.Choice(list(_IMPORTS), case_sensitive=False),
    help="The format of the files [default: recognised from their content].",
)
@click.option(
    "--map",
    "names",
    metavar="THEIRS=OURS",
    multiple=True,
    callback=_names,
    help="Say what a label, layer, role or attribute of the other tool means in argmine, as in "
    "Marker=connector or Restates=same. You can give this several times.",
)
@click.option(
    "--encoding", metavar="NAME", help="The character encoding of the files [default: detected]."
)
@click.option(
    "--keep-objections",
    is_flag=True,
    help="Let every objection count. Without this option, an objection that would defeat the main "
    "claim of its own author is marked as outweighed, which means that the author grants it and "
    "keeps the claim.",
)
@force_option
@json_option
def import_command(paths: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Convert annotations from other tools into annotation files.

    PATH is a file in one of the formats below, or a folder or a ZIP of such files. The texts are
    written to DIR/corpora, and the annotation files to DIR/annotations. The output counts what was
    carried over, what was merged and what was left out, and says why.

    With --from atip, PATH holds the argument types that a classifier chose for an atip export. They
    are stored beside the annotation file, folder or project that --out names.
    """
    done = import_(paths, progress=with_progress, **options)
    reports = (
        Report(
            file.record(), "\n".join(file.summaries), file.notices + file.errors, not file.errors
        )
        for file in done.files
    )
    print_reports(reports, as_json=as_json)
