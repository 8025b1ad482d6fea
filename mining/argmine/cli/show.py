"""`argmine show`."""

from functools import partial
from pathlib import Path

import click

from argmine import show
from argmine.api.arguments import annotations_in
from argmine.cli.common import (
    Report,
    json_option,
    paths_argument,
    reading_option,
    report_each,
)
from argmine.cli.reasoning_options import author_only_option


@click.command("show")
@paths_argument
@reading_option
@click.option(
    "--about",
    metavar="ID",
    help="Show only the statement or link with this ID, with what supports it, uses it and "
    "attacks it.",
)
@author_only_option
@json_option
def command(
    paths: tuple[Path, ...],
    reading: str | None,
    about: str | None,
    author_only: bool,
    as_json: bool,
) -> None:
    """Print the arguments of a text as an outline, with reasons and objections under the statement
    that they bear on. Each reading (interpretation of the text) gets its own outline.

    A statement's computed status, such as "defeated", stands in brackets if it is a main claim, if
    a person has assessed it, or if it is not accepted. A reading with errors has no statuses.

    \b
    P  premise: what is offered as the reason
    V  lever: what makes the premise relevant to the conclusion
    J  joint premise: it works only together with the premise
    O  the statement that objects or explains
    ★  main claim: what the text as a whole argues for
    ⇄  a statement that several links share
    ↑  a statement that is shown in full further up
    """
    report_each(partial(_show, reading, about, author_only), annotations_in(paths), as_json=as_json)


def _show(reading: str | None, about: str | None, author_only: bool, path: Path) -> Report:
    outline = show(path, reading, about=about, author_only=author_only)
    record = {"file": str(path), "readings": outline.readings}
    return Report(record, outline.text, outline.notices, outline.ok)
