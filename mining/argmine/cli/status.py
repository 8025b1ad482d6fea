"""`argmine status`."""

from dataclasses import asdict
from pathlib import Path

import click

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
from argmine.errors import ArgmineError, did_you_mean
from argmine.parallel import in_parallel
from argmine.study.assignments import annotators_in
from argmine.study.overview import totals, work_on, workload
from argmine.study.team import project_of


@click.command("status")
@click.argument("path", type=PATH, default=".")
@click.option("--annotator", "only", multiple=True, metavar="NAME", help="Show only this person.")
@json_option
@workers_option
def command(path: Path, only: tuple[str, ...], as_json: bool, workers: int | None) -> None:
    """Show who has done what in a project, and the corpus totals.

    A document is not started, at the step reached (D1 to D5), finished, or finished with no
    argument found. With --json there is a line for each document, then one with the totals.
    """
    if not (documents := workload(path, only)):
        raise ArgmineError("there is no document here. Put texts in its corpora folder.", path)
    results = with_progress(in_parallel(work_on, documents, workers), len(documents))
    works = {each.name: work for work, each in zip(results, documents, strict=True)}
    sums = totals(works.values())
    if as_json:
        for name, work in works.items():
            cells = {a: {"file": str(w.path), **asdict(w.progress)} for a, w in work.items()}
            say_json({"document": name, "annotators": cells})
        say_json({"totals": sums})
    else:
        say(f"{progress_table(works)}\n\n{totals_table(sums)}")
    people = annotators_in(project_of(path))
    for name in only:
        if name not in people:
            notice(f"{name} has no folder in annotations yet.{did_you_mean(name, people)}")
    every = (each for work in works.values() for each in work.values())
    if unreadable := [each.path for each in every if each.progress.state == "unreadable"]:
        for file in unreadable:
            notice(f"{file}: this file is unreadable. To see why, run: argmine validate")
        raise click.exceptions.Exit(1)
