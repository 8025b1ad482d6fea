"""`argmine weigh`."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from argmine.api.arguments import annotations_in, as_file
from argmine.api.verdicts import Weights, weigh
from argmine.cli.common import (
    Report,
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
from argmine.cli.verdict_tables import by_reading, fields_in
from argmine.reasoning.given_options import options_of
from argmine.reasoning.wording.terms import weight_text
from argmine.text.display import counted, printable, shorten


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
    job = partial(_report, reading, author_only, choices)
    report_each(job, annotations_in(paths), as_json=as_json, workers=workers)


def _report(
    reading: str | None, author_only: bool, choices: Mapping[str, Any], path: Path
) -> Report:
    file = as_file(path, author_only=author_only)
    options = options_of(file, choices)
    found = by_reading(file, reading, partial(weigh, file, **choices))
    heading = f"{path}: strength and proof standard, aggregated by {options.aggregate}"
    lines = (
        [heading, "", *found.table(partial(_cell, options.aggregate == "independent")), ""]
        if found.results
        else []
    )
    remedy = " Try --aggregate top." if options.aggregate != "top" else ""
    unsettled = [
        f"{path}: in reading {name}: the strengths of {shorten(', '.join(weights.unsettled))} do "
        "not converge: they depend on each other in a circle, and keep changing. Do not rely on "
        f"them, or on what they bear on.{remedy}"
        for name, weights in found.results.items()
        if weights.unsettled
    ]
    unevaluated = [
        f"{path}: reading {name} is too large to get statuses, so no proof standard is named."
        for name, weights in found.results.items()
        if weights.strength and not weights.status
    ]
    text, notices = "\n".join(map(printable, lines)), [*found.notices, *unsettled, *unevaluated]
    return Report(found.record(fields_in), text, notices, ok=not (found.errors or unsettled))


def _cell(with_sources: bool, weights: Weights, id: str) -> str:
    words = [weight_text(weights.strength[id], weights.rated[id], places=3), weights.standard[id]]
    if with_sources:
        words.append(f"[{counted(weights.sources[id], 'source')}]")
    if (status := weights.status.get(id, "accepted")) != "accepted":
        words.append(f"({status})")
    return " ".join(filter(None, words))
