"""`argmine status`."""

from dataclasses import asdict
from pathlib import Path

import click

from argmine.api.study import status
from argmine.cli.common import (
    PATH,
    json_option,
    notice,
    say,
    say_json,
    with_progress,
    workers_option,
)
from argmine.cli.study_tables import progress_table, totals_table


@click.command("status")
@click.argument("path", type=PATH, default=".")
@click.option(
    "--annotator", "only", multiple=True, metavar="NAME", help="Show only the work of this person."
)
@json_option
@workers_option
def command(path: Path, only: tuple[str, ...], as_json: bool, workers: int | None) -> None:
    """Show who has done what in a project, and how much has been annotated in all.

    PATH is the project's folder. For each annotator, a document is shown as not started, as
    finished, as finished with no argument found, or with the step that it has reached: D1
    statements, D2 cues, D3 links, D4 readings or D5 checks. A result of adjudicate is shown as
    adjudicating until nothing in it is open.

    With --json there is a line for each document, and then one with the totals.
    """
    found = status(path, annotators=only, workers=workers, progress=with_progress)
    if as_json:
        for name, work in found.works.items():
            cells = {a: {"file": str(w.path), **asdict(w.progress)} for a, w in work.items()}
            say_json({"document": name, "annotators": cells})
        say_json({"totals": found.totals})
    else:
        say(f"{progress_table(found)}\n\n{totals_table(found.totals)}")
    for text in (*found.notices, *found.errors):
        notice(text)
    if found.errors:
        raise click.exceptions.Exit(1)
