"""`argmine show`."""

from functools import partial
from pathlib import Path

import click

from argmine.api.arguments import as_file
from argmine.api.outlines import show
from argmine.cli.common import (
    Report,
    annotations_in,
    json_option,
    paths_argument,
    reading_option,
    report_each,
)
from argmine.cli.reasoning_options import author_only_option


@click.command("show")
@paths_argument
@reading_option
@click.option("--about", metavar="ID", help="Show what supports, uses and attacks this entry.")
@author_only_option
@json_option
def command(
    paths: tuple[Path, ...],
    reading: str | None,
    about: str | None,
    author_only: bool,
    as_json: bool,
) -> None:
    """Print the graph of each reading as an outline.

    The computed status stands in brackets after a main claim, after a statement that a person has
    assessed, and after one that is not accepted. A reading with errors has no statuses.

    \b
    P premise   L lever   J joint premise   S source of a stance
    ★ main claim   ⇄ shared by several links   ↑ shown in full further up
    """
    report_each(partial(_show, reading, about, author_only), annotations_in(paths), as_json=as_json)


def _show(reading: str | None, about: str | None, author_only: bool, path: Path) -> Report:
    outline = show(as_file(path, author_only=author_only), reading, about=about)
    record = {"file": str(path), "readings": outline.readings}
    return Report(record, outline.text, outline.notices, outline.ok)
