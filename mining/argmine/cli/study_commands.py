"""The commands for a team's work."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from argmine import adjudicate, assign, compare, release, status
from argmine.cli.common import (
    PATH,
    NumberRange,
    choices_of,
    default_of,
    finish,
    force_option,
    json_option,
    notice,
    paths_argument,
    say,
    say_json,
    say_result,
    with_progress,
    workers_option,
)


@click.command("assign")
@click.argument("project", type=PATH, default=".")
@click.option("--annotators", default="", metavar="NAMES", help="The team, as in ana,ben,cy.")
@click.option(
    "--overlap",
    type=NumberRange(0, 1),
    metavar="SHARE",
    help="The share of the texts that everyone gets, such as 0.2 [default: 0].",
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="The same seed gives the same assignments [default: 0].",
)
@click.option(
    "--left",
    default="",
    metavar="NAMES",
    help="Those who have left the team. What they have not finished goes to the others.",
)
@json_option
def assign_command(as_json: bool, **options: Any) -> None:
    """Share the texts of a project among its annotators.

    Each text goes to one person, so that all have about as many words, and a share goes to all,
    so that agreement can be measured. The result is in the project's assignments.toml.

    Run it again to assign only the texts that are new. An option that you leave out then stays as
    it was.
    """
    found = assign(**options)
    say_result(found, as_json=as_json)
    finish(found.notices)


@click.command("status")
@click.argument("path", type=PATH, default=".")
@click.option(
    "--annotator", "only", multiple=True, metavar="NAME", help="Show only the work of this person."
)
@json_option
@workers_option
def status_command(path: Path, only: tuple[str, ...], as_json: bool, workers: int | None) -> None:
    """Show who has done what in a project, and how much has been annotated in all.

    PATH is the project's folder. For each annotator, a document is shown as not assigned, as not
    started, as finished, as finished with no argument found, or with the step that it has reached:
    D1 statements, D2 cues, D3 links, D4 readings or D5 checks. A result of adjudicate is shown as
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
        say(str(found))
    finish(found.notices, found.errors)


_MIN_OVERLAP, _RESAMPLES = default_of(compare, "min_overlap"), default_of(compare, "resamples")


@click.command("compare")
@paths_argument
@click.option(
    "--gold",
    type=PATH,
    help="Treat this file or folder as correct, and score each annotator against it.",
)
@click.option(
    "--table",
    type=PATH,
    metavar="CSV",
    help="Write a table of what each annotator made of each item to this file.",
)
@click.option("--finished", is_flag=True, help="Use only files that are marked finished.")
@click.option(
    "--unfinished", is_flag=True, help="Use unfinished files even where someone has finished."
)
@click.option(
    "--draft",
    is_flag=True,
    help="Take proposals as if they were accepted, except in the gold. This scores an engine.",
)
@click.option(
    "--min-overlap",
    type=NumberRange(0, 1),
    default=_MIN_OVERLAP,
    metavar="SHARE",
    help="The share of their text that two annotators' statements must have in common to count as "
    f"the same statement [default: {_MIN_OVERLAP}].",
)
@click.option(
    "--resamples",
    type=click.IntRange(0, 10_000),
    default=_RESAMPLES,
    metavar="N",
    help="How many random samples (bootstrap resamples) the confidence intervals are estimated "
    f"from [default: {_RESAMPLES}].",
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="The seed for those samples. The same seed gives the same intervals [default: 0].",
)
@force_option
@json_option
@workers_option
def compare_command(paths: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Measure agreement between annotators.

    Give a file or a folder for each annotator, or give one project to compare all who work in it.
    There are separate scores for finding the arguments, for reconstructing them, and for the
    verdicts that result. Statements are matched by their words in the text, so their IDs need not
    agree.
    """
    found = compare(paths, progress=with_progress, **options)
    for text in found.notices:
        notice(text)
    if as_json:
        say_json(found.figures)
    else:
        say(str(found))
    if found.figures["refused"]:
        raise click.exceptions.Exit(1)


_LEFT_OUT = "left out, as it has fewer than 2 annotators, and not all who have it have finished."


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
def adjudicate_command(
    paths: tuple[Path, ...], by: str, no_app: bool, as_json: bool, **options: Any
) -> None:
    """Merge the work of several annotators into one agreed annotation.

    What they agree on is merged at once, and the app then asks you to settle each disagreement.
    A finished document that had only one annotator is taken as it is.
    Give a file or a folder for each annotator, or give one project to merge all who work in it.

    Each decision is saved at once, with its reason. To go on later, run the same command again.
    That also mends the result after a merge in git.
    """
    statuses = adjudicate(paths, progress=with_progress, **options)
    told: list[str] = []
    if any(each.states for each in statuses) and not (no_app or as_json) and _has_terminal():
        from argmine_tui.adjudication.question_screen import adjudicate as in_the_app

        # Some notices come only once, as that an edit stood in the way of a change.
        told = [text for each in statuses for text in each.notices]
        for text in told:
            notice(text)
        statuses = in_the_app(statuses, by)
    for result in statuses:
        file = str(result.job.out)
        for text in (result.error, *result.notices):
            if text and text not in told:
                notice(text)
        if result.error:
            if as_json:
                say_json({"file": file, "error": result.error})
        elif not result.annotators:
            notice(f"{result.job.versions.name}: {_LEFT_OUT}")
        elif as_json:
            say_json({"file": file, "annotators": result.annotators, **result.counts})
        else:
            say(f"{file}: {result.summary}")
    if any(result.error for result in statuses):
        raise click.exceptions.Exit(1)


@click.command("release")
@click.argument("folder", type=PATH)
@click.option(
    "--out", metavar="DIR", required=True, type=PATH, help="A new or empty folder to write to."
)
@click.option(
    "--split",
    default="80/10/10",
    metavar="TRAIN/DEV/TEST",
    help="The chances of each split, for documents with no label 'split' [default: 80/10/10].",
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="The seed for the splits. The same seed gives the same files [default: 0].",
)
@click.option(
    "--without-text",
    is_flag=True,
    help="Leave out the texts and all wordings. Offsets, labels, links and hashes stay.",
)
@click.option(
    "--keep",
    multiple=True,
    type=click.Choice(choices_of(release, "keep")),
    help="Publish this too. You can give the option several times.",
)
@json_option
@workers_option
def release_command(folder: Path, out: Path, as_json: bool, **options: Any) -> None:
    """Write a corpus that can be published, with splits and a data card.

    FOLDER is a project or a folder of annotation files. Of a team's project, the gold is released.
    Annotators get pseudonyms. Notes, x- keys, assessments and the analyst's critique are left out.

    If any file has an error, a proposal or an open question, it is named and nothing is written.
    """
    done = release(folder, out, progress=with_progress, **options)
    say_result(done, as_json=as_json)
    finish(done.notices)


def _has_terminal() -> bool:
    """Says so if there is none."""
    if not (found := sys.stdin.isatty() and sys.stdout.isatty()):
        notice("The app needs a terminal, so this run only merges what the annotators agree on.")
    return found
