"""`argmine explain`."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from argmine import explain, prove
from argmine.cli.common import PATH, Report, force_option, json_option, report_each
from argmine.cli.reasoning_options import (
    author_only_option,
    reasoning_options,
    timeout_option,
)
from argmine.cli.sentences import all_option, line_width, wrapped


@click.command("explain")
@click.argument("file", type=PATH)
@click.argument("id")
@click.option(
    "--reading",
    metavar="R",
    help="The reading (interpretation of the text) to use [default: the main one].",
)
@reasoning_options
@author_only_option
@click.option(
    "--proof",
    type=PATH,
    metavar="OUT",
    help="Also save the verdict with all that it was computed from, so that anyone can check it "
    "with argmine replay.",
)
@force_option
@all_option
@timeout_option
@json_option
def command(
    file: Path,
    id: str,
    reading: str | None,
    proof: Path | None,
    force: bool,
    whole: bool,
    timeout: float | None,
    as_json: bool,
    **choices: Any,
) -> None:
    """Explain why a statement is accepted or why it is not, and what would change that.

    FILE is an annotation file, and ID names one of its statements, such as S1. To see the IDs, run:
    argmine show FILE

    The explanation quotes each statement, with its ID in round brackets. The ID of a link, which is
    a reason or an objection, stands in square brackets.
    """
    job = partial(_report, id, reading, choices, proof, force, timeout, whole)
    report_each(job, [file], as_json=as_json)


def _report(
    id: str,
    reading: str | None,
    choices: Mapping[str, Any],
    proof: Path | None,
    force: bool,
    timeout: float | None,
    whole: bool,
    path: Path,
) -> Report:
    explanation = explain(path, id, reading, whole=whole, timeout=timeout, **choices)
    reading, notices = explanation.reading, list(explanation.notices)
    if proof:
        prove(path, id, proof, reading, force=force, timeout=timeout, **choices)
        notices.append(f"Wrote {proof}. Check it with: argmine replay {proof}")
    heading = f"{path}, reading {reading}, {explanation.options.framework} framework"
    text = "\n".join(wrapped([heading, "", *str(explanation).split("\n")], line_width()))
    return Report({"file": str(path), **explanation.record()}, text, notices)
