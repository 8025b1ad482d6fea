"""`argmine explain`."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from argmine.cli.common import PATH, Report, force_option, json_option, report_each
from argmine.cli.reasoning_options import options_for, reasoning_options, timeout_option
from argmine.cli.sentences import CUT_SHORT, all_option, line_width, wrapped
from argmine.document.findings import FindingsError
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError
from argmine.reasoning.explanation import Explainer, Readings
from argmine.reasoning.proof import is_proof, write_proof
from argmine.reasoning.wording.phrases import FULL, SHORT, Lengths
from argmine.storage.annotation_file import open_file
from argmine.storage.disk import write_atomically


@click.command("explain")
@click.argument("file", type=PATH)
@click.argument("id")
@click.option("--reading", metavar="R", help="The reading to explain [the main one].")
@reasoning_options
@click.option("--proof", type=PATH, metavar="OUT", help="Also write a proof, for argmine replay.")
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
    """Say why the statement ID has its status, and what that verdict turns on.

    Statements are quoted, with their IDs in round brackets. The ID of a connector or a stance
    stands in square brackets.
    """
    if proof and proof.exists():
        if file.exists() and proof.samefile(file):
            raise click.UsageError("--proof names the annotation file itself. Give another name.")
        if not (force or is_proof(proof)):
            raise ArgmineError("this exists, and is no proof. Use --force to replace it.", proof)
    job = partial(_report, id, reading, choices, proof, timeout, FULL if whole else SHORT)
    report_each(job, [file], as_json=as_json)


def _report(
    id: str,
    reading: str | None,
    choices: Mapping[str, Any],
    proof: Path | None,
    timeout: float | None,
    lengths: Lengths,
    path: Path,
) -> Report:
    file, options = open_file(path), options_for(path, choices)
    reading = reading or file.document.main_reading
    graphs, notices = {reading: file.graph(reading)}, file.notices()
    for name in file.document.reading_names:
        try:
            graphs[name] = file.graph(name)
        except FindingsError:
            notices.append(f"{path}: reading {name} has errors, so it is not compared.")
    readings = Readings(graphs, graph_of(file.anchored), options)
    explanation = Explainer(readings, reading, timeout).explain(id, lengths)
    if proof:
        write_atomically(proof, write_proof(graphs[reading], reading, id, options, timeout))
        notices.append(f"Wrote {proof}. Check it with: argmine replay {proof}")
    heading = f"{path}, reading {reading}, {options.framework} framework"
    ending = ["", CUT_SHORT] if explanation.account.is_cut else []
    text = "\n".join(wrapped([heading, "", *explanation.lines, *ending], line_width()))
    return Report({"file": str(path), **explanation.record()}, text, notices)
