"""`argmine adjudicate`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from argmine.api.study import TooFewAnnotatorsError, adjudicate
from argmine.cli.common import (
    PATH,
    json_option,
    notice,
    paths_argument,
    say,
    say_json,
    with_progress,
    workers_option,
)
from argmine.study.adjudication.jobs import JobStatus
from argmine.study.adjudication.questions import STATES


@click.command("adjudicate")
@paths_argument
@click.option("--out", type=PATH, required=True, help="The folder or file for the result.")
@click.option("--majority", is_flag=True, help="First take what more than half agree on.")
@click.option("--by", default="", metavar="NAME", help="Record this name with each decision.")
@click.option("--no-app", is_flag=True, help="Only merge, and count the questions that are left.")
@click.option("--force", is_flag=True, help="Overwrite results that were edited or made elsewhere.")
@json_option
@workers_option
def command(
    paths: tuple[Path, ...],
    out: Path,
    majority: bool,
    by: str,
    no_app: bool,
    force: bool,
    as_json: bool,
    workers: int | None,
) -> None:
    """Merge what annotators agree on, and settle the rest in the app.

    Give a file or a folder for each annotator, or one project for all who work in it. Each
    decision is saved at once, with its reason. Run the command again to resume.
    """
    try:
        statuses = adjudicate(
            paths, out, majority=majority, force=force, workers=workers, progress=with_progress
        )
    except TooFewAnnotatorsError:
        raise click.UsageError("Name at least two annotators' files or folders.") from None
    if any(each.states or each.tied_types for each in statuses) and not (no_app or as_json):
        if sys.stdin.isatty() and sys.stdout.isatty():
            from argmine_tui.adjudication.app import adjudicate as in_the_app

            statuses = in_the_app(statuses, by)
        else:
            notice("The app needs a terminal, so this run only merges.")
    _report(statuses, as_json)


def _report(statuses: Sequence[JobStatus], as_json: bool) -> None:
    for status in statuses:
        file, counts = str(status.job.out), {str(s): status.states[s] for s in STATES}
        for text in filter(None, [status.error, *status.notices]):
            notice(text)
        if status.error:
            if as_json:
                say_json({"file": file, "error": status.error})
        elif not status.annotators:
            notice(f"{status.job.versions.name}: left out, as it has fewer than 2 annotators.")
        elif as_json:
            say_json({"file": file, "annotators": status.annotators, **counts})
        else:
            say(f"{file}: {status.summary}")
    if any(status.error for status in statuses):
        raise click.exceptions.Exit(1)
