"""`argmine extensions`."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from argmine import status_table
from argmine.api.arguments import annotations_in
from argmine.api.verdicts import LISTING_LIMIT
from argmine.cli.common import (
    json_option,
    paths_argument,
    reading_option,
    report_each,
    workers_option,
)
from argmine.cli.reasoning_options import (
    author_only_option,
    reasoning_options,
    timeout_option,
)
from argmine.cli.sentences import all_option, line_width, table_report


@click.command("extensions")
@paths_argument
@reading_option
@reasoning_options
@author_only_option
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    default=LISTING_LIMIT,
    metavar="N",
    help="List at most this many extensions. All of them are still counted [default: "
    f"{LISTING_LIMIT}].",
)
@all_option
@timeout_option
@json_option
@workers_option
def command(
    paths: tuple[Path, ...],
    reading: str | None,
    author_only: bool,
    limit: int,
    whole: bool,
    timeout: float | None,
    as_json: bool,
    workers: int | None,
    **choices: Any,
) -> None:
    """Work out which statements survive the objections to them.

    The table gives the status of each statement in each reading (interpretation of the text), and a
    person's own assessment if there is one. To see why a statement has its status, run: argmine
    explain FILE ID

    \b
    accepted      an argument for it withstands every objection
    undecided     it depends on a conflict that nothing settles
    defeated      an objection to it succeeds
    unsupported   its reasons do not hold, which does not make it false
    ★ main claim   ≠ the readings differ   - not in this reading

    An extension is a set of arguments that can be held together. The statuses always come from the
    most cautious one, the grounded extension. Another --semantics can give several, and the output
    then says what they share and how they differ. With --all, it also lists them one by one.

    For a debate, the output also says how each issue comes out, what the documents agree on, which
    objections stand unanswered, and what holds in its own document but not in the debate.
    """
    # An exact count can have more digits than Python writes into JSON by default.
    restore = partial(sys.set_int_max_str_digits, sys.get_int_max_str_digits())
    click.get_current_context().call_on_close(restore)
    sys.set_int_max_str_digits(0)
    table = partial(
        status_table,
        reading=reading,
        limit=limit,
        whole=whole,
        timeout=timeout,
        author_only=author_only,
        **choices,
    )
    job = partial(table_report, table, line_width())
    report_each(job, annotations_in(paths), as_json=as_json, workers=workers)
