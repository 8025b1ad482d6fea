"""`argmine compare`."""

from inspect import signature
from pathlib import Path

import click

from argmine.api.study import TooFewAnnotatorsError, compare
from argmine.cli.common import (
    PATH,
    force_option,
    json_option,
    notice,
    paths_argument,
    say,
    say_json,
    with_progress,
    workers_option,
)
from argmine.cli.reasoning_options import NumberRange
from argmine.cli.study_tables import agreement_report

_DEFAULTS = {name: each.default for name, each in signature(compare).parameters.items()}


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
    "--min-overlap",
    type=NumberRange(0, 1),
    default=_DEFAULTS["min_overlap"],
    metavar="SHARE",
    help="The share of their text that two annotators' statements must have in common to count as "
    f"the same statement [default: {_DEFAULTS['min_overlap']}].",
)
@click.option(
    "--resamples",
    type=click.IntRange(0, 10_000),
    default=_DEFAULTS["resamples"],
    metavar="N",
    help="How many random samples (bootstrap resamples) the confidence intervals are estimated "
    f"from [default: {_DEFAULTS['resamples']}].",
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
def command(
    paths: tuple[Path, ...],
    gold: Path | None,
    table: Path | None,
    finished: bool,
    unfinished: bool,
    min_overlap: float,
    resamples: int,
    seed: int,
    force: bool,
    as_json: bool,
    workers: int | None,
) -> None:
    """Measure agreement between annotators.

    Give a file or a folder for each annotator, or give one project to compare all who work in it.
    There are separate scores for finding the arguments, for reconstructing them, and for the
    verdicts that result. Statements are matched by their words in the text, so their IDs need not
    agree.
    """
    try:
        found = compare(
            paths,
            gold=gold,
            finished=finished,
            unfinished=unfinished,
            min_overlap=min_overlap,
            resamples=resamples,
            seed=seed,
            table=table,
            force=force,
            workers=workers,
            progress=with_progress,
        )
    except TooFewAnnotatorsError:
        raise click.UsageError(
            "Name two annotators' files or folders, or one and --gold."
        ) from None
    for text in found.notices:
        notice(text)
    if as_json:
        say_json(found.figures)
    else:
        say(agreement_report(found))
    if found.figures["refused"]:
        raise click.exceptions.Exit(1)
