"""`argmine weigh`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from argmine import weight_table
from argmine.api.arguments import annotations_in
from argmine.cli.common import (
    json_option,
    paths_argument,
    reading_option,
    report_each,
    workers_option,
)
from argmine.cli.reasoning_options import (
    author_only_option,
    choice_option,
    min_confidence_option,
)
from argmine.cli.sentences import line_width, table_report


@click.command("weigh")
@paths_argument
@reading_option
@choice_option(
    "aggregate",
    "How several reasons, or several objections, combine: sum adds them up, top takes the "
    "strongest, and independent adds them but counts each study or witness once",
)
@min_confidence_option
@author_only_option
@json_option
@workers_option
def command(
    paths: tuple[Path, ...],
    reading: str | None,
    author_only: bool,
    as_json: bool,
    workers: int | None,
    **choices: Any,
) -> None:
    """Weigh the reasons for and against each statement, and give it a weight from 0 to 1.

    A statement starts from the rating that the annotator gave it, or else from 0.5. Reasons raise
    its weight, and objections lower it. The output calls this number its strength. If nothing that
    bears on it has a rating, the table says "unrated", though --json still has the number.

    The table also names the highest of these standards of proof that the statement meets. Each
    includes the ones before it. A statement meets none if no reason is given for it, or if it is
    defeated or unsupported. Any status other than accepted stands in brackets.

    \b
    scintilla                 some reason speaks for it
    preponderance             the best reason beats the best objection
    clear_and_convincing      that reason is rated, strong and clearly ahead
    beyond_reasonable_doubt   next to nothing speaks against it
    ★ main claim   ≠ the readings differ   - not in this reading
    """
    table = partial(weight_table, reading=reading, author_only=author_only, **choices)
    job = partial(table_report, table, line_width())
    report_each(job, annotations_in(paths), as_json=as_json, workers=workers)
