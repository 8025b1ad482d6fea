"""`argmine adjudicate`."""

import sys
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


@click.command("adjudicate")
@paths_argument
@click.option(
    "--out", type=PATH, required=True, help="Write the merged annotations to this folder or file."
)
@click.option(
    "--majority",
    is_flag=True,
    help="Take a version without asking if more than half of the annotators have it.",
)
@click.option(
    "--unfinished",
    is_flag=True,
    help="Give unfinished files a vote even where someone has finished.",
)
@click.option(
    "--by", default="", metavar="NAME", help="Record this person as the one who made each decision."
)
@click.option(
    "--no-app",
    is_flag=True,
    help="Do not open the app. Only merge, and count the disagreements that are left.",
)
@click.option(
    "--force",
    is_flag=True,
    help="Write the result anew, without edits by hand, even if this command did not make it.",
)
@json_option
@workers_option
def command(
    paths: tuple[Path, ...],
    out: Path,
    majority: bool,
    unfinished: bool,
    by: str,
    no_app: bool,
    force: bool,
    as_json: bool,
    workers: int | None,
) -> None:
    """Merge the work of several annotators into one agreed annotation.

    What they agree on is merged at once, and the app then asks you to settle each disagreement.
    Give a file or a folder for each annotator, or give one project to merge all who work in it.

    Each decision is saved at once, with its reason. To go on later, run the same command again.
    That also mends the result after a merge in git.
    """
    try:
        statuses = adjudicate(
            paths,
            out,
            majority=majority,
            unfinished=unfinished,
            force=force,
            workers=workers,
            progress=with_progress,
        )
    except TooFewAnnotatorsError:
        raise click.UsageError("Name at least two annotators' files or folders.") from None
    told: list[str] = []
    if any(each.states for each in statuses) and not (no_app or as_json) and _has_terminal():
        from argmine_tui.adjudication.app import adjudicate as in_the_app

        # Some notices come only once, as that an edit stood in the way of a change.
        told = [text for each in statuses for text in each.notices]
        for text in told:
            notice(text)
        statuses = in_the_app(statuses, by)
    for status in statuses:
        file = str(status.job.out)
        for text in (status.error, *status.notices):
            if text and text not in told:
                notice(text)
        if status.error:
            if as_json:
                say_json({"file": file, "error": status.error})
        elif not status.annotators:
            notice(f"{status.job.versions.name}: left out, as it has fewer than 2 annotators.")
        elif as_json:
            say_json({"file": file, "annotators": status.annotators, **status.counts})
        else:
            say(f"{file}: {status.summary}")
    if any(status.error for status in statuses):
        raise click.exceptions.Exit(1)


def _has_terminal() -> bool:
    """Says so if there is none."""
    if not (found := sys.stdin.isatty() and sys.stdout.isatty()):
        notice("The app needs a terminal, so this run only merges what the annotators agree on.")
    return found
