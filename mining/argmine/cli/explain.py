"""`argmine explain`."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from argmine.api.arguments import as_file
from argmine.api.verdicts import explain, prove
from argmine.cli.common import PATH, Report, force_option, json_option, report_each
from argmine.cli.reasoning_options import (
    author_only_option,
    reasoning_options,
    timeout_option,
)
from argmine.cli.sentences import CUT_SHORT, all_option, line_width, wrapped
from argmine.document.findings import blocking
from argmine.reasoning.given_options import options_of
from argmine.storage.type_file import type_findings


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
    author_only: bool,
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
    job = partial(_report, id, reading, author_only, choices, proof, force, timeout, whole)
    report_each(job, [file], as_json=as_json)


def _report(
    id: str,
    reading: str | None,
    author_only: bool,
    choices: Mapping[str, Any],
    proof: Path | None,
    force: bool,
    timeout: float | None,
    whole: bool,
    path: Path,
) -> Report:
    file = as_file(path, author_only=author_only)
    options = options_of(file, choices)
    explanation = explain(file, id, reading, whole=whole, timeout=timeout, **choices)
    reading, notices = explanation.reading, file.notices()
    notices += (f"{each.message} Its argument types are left out." for each in type_findings(path))
    notices += (
        f"{path}: reading {name} has errors, so it is not compared."
        for name in file.document.reading_names
        if blocking(file.findings, name)
    )
    if proof:
        prove(file, id, proof, reading, force=force, timeout=timeout, **choices)
        notices.append(f"Wrote {proof}. Check it with: argmine replay {proof}")
    heading = f"{path}, reading {reading}, {options.framework} framework"
    ending = ["", CUT_SHORT] if explanation.account.is_cut else []
    text = "\n".join(wrapped([heading, "", *explanation.lines, *ending], line_width()))
    return Report({"file": str(path), **explanation.record()}, text, notices)
