"""`argmine show`."""

from functools import partial
from pathlib import Path

import click

from argmine.api.outlines import show
from argmine.cli.common import (
    Report,
    annotations_in,
    json_option,
    paths_argument,
    reading_option,
    report_each,
)


@click.command("show")
@paths_argument
@reading_option
@click.option("--about", metavar="ID", help="Show what supports, uses and attacks this entry.")
@json_option
def command(paths: tuple[Path, ...], reading: str | None, about: str | None, as_json: bool) -> None:
    """Print the graph of each reading as an outline.

    The computed status stands in brackets after a main claim, after a statement that a person has
    assessed, and after one that is not accepted. A reading with errors has no statuses.

    \b
    P premise   L lever   J joint premise   S source of a stance
    ★ main claim   ⇄ shared by several links   ↑ shown in full further up
    """
    report_each(partial(_show, reading, about), annotations_in(paths), as_json=as_json)


def _show(reading: str | None, about: str | None, path: Path) -> Report:
    outline = show(path, reading, about=about)
    record = {"file": str(path), "readings": outline.readings}
    return Report(record, outline.text, outline.notices, outline.ok)
