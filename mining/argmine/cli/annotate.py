"""`argmine annotate`."""

import sys
from pathlib import Path
from typing import Any

import click

from argmine.cli.common import PATH
from argmine.cli.mine import (
    encoding_option,
    engine_option,
    language_option,
    learned_option,
    model_option,
    patterns_option,
    whole_page_option,
)
from argmine.errors import ArgmineError


@click.command("annotate")
@click.argument("path", required=False, type=PATH)
@click.option("--example", is_flag=True, help="Learn the five steps on a copy of the example.")
@click.option("--annotator", metavar="NAME", default="", help="Work on this person's files only.")
@click.option(
    "--no-suggestions",
    is_flag=True,
    help="Make no suggestions, so that they cannot influence the annotator.",
)
@encoding_option
@whole_page_option
@language_option
@engine_option
@patterns_option
@model_option
@learned_option
def command(path: Path | None, example: bool, no_suggestions: bool, **options: Any) -> None:
    """Annotate a text in the terminal, step by step. Every edit is saved at once.

    PATH is a text, HTML, PDF or DOCX file, an annotation file, or a folder of documents. Without
    PATH, the project in the current folder opens. If there is none, an example is copied to
    argmine-example/ and opens with a short tutorial.
    """
    if example and path:
        raise click.UsageError("Give either a PATH or --example.")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise ArgmineError(
            "annotate needs a terminal. To draft annotation files from a script, use: argmine mine"
        )
    from argmine_tui.app import annotate
    from argmine_tui.launch import Launch

    launch = Launch(suggestions=not no_suggestions, **options)
    raise click.exceptions.Exit(annotate(path, launch, example=example))
