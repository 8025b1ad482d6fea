"""`argmine mine`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

import argmine
from argmine.cli.common import (
    PATH,
    json_option,
    notice,
    say,
    say_json,
    with_progress,
    workers_option,
)
from argmine.text.display import counted

encoding_option = click.option(
    "--encoding", metavar="E", help="The character encoding of the texts, if it is not UTF-8."
)
whole_page_option = click.option(
    "--whole-page", is_flag=True, help="Take all the text of a web page, not only its article."
)
language_option = click.option(
    "--language",
    metavar="L",
    help="The language of the texts, such as en or de [default: detected].",
)
engine_option = click.option(
    "--engine",
    metavar="NAME",
    help="Let this installed plug-in make the suggestions [default: the built-in rules].",
)
patterns_option = click.option(
    "--patterns",
    type=PATH,
    metavar="FILE",
    help="Use this YAML file to add cues (words that signal an argument), or to switch built-in "
    "ones off.",
)
model_option = click.option(
    "--model",
    metavar="NAME",
    help="Use this installed spaCy language model to find sentences and parts of speech.",
)
learned_option = click.option(
    "--learned",
    type=PATH,
    metavar="MODEL",
    help="Make the suggestions with this file, which argmine learn wrote.",
)


@click.command("mine")
@click.argument("paths", metavar="TEXT...", nargs=-1, type=PATH)
@click.option("--out", type=PATH, metavar="DIR", help="Write the drafts into this folder.")
@click.option("--annotator", metavar="NAME", default="", help="Make the drafts for this annotator.")
@encoding_option
@whole_page_option
@language_option
@engine_option
@patterns_option
@model_option
@learned_option
@click.option(
    "--jsonl",
    type=PATH,
    metavar="FILE",
    help='Read {"id", "text"} records, one on each line, and print the suggestions instead of '
    "writing drafts. Give - to read standard input.",
)
@click.option(
    "--given-statements",
    is_flag=True,
    help="With --jsonl, take the statements that each record lists, and suggest only the links "
    "between them.",
)
@click.option(
    "--force",
    is_flag=True,
    help="Draft a text again that has an annotation file. Its open suggestions are replaced, and "
    "what a person decided stays.",
)
@json_option
@workers_option
@click.option(
    "--cluster",
    metavar="ADDRESS",
    help="Spread the work over several machines, through the Dask scheduler at this address "
    "(tcp://HOST:PORT).",
)
def command(
    paths: tuple[Path, ...],
    out: Path | None,
    annotator: str,
    whole_page: bool,
    jsonl: Path | None,
    given_statements: bool,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Find likely arguments in each text, and write a draft of its annotation file.

    The draft holds suggested statements, and cues: words such as "because" that may signal an
    argument. A suggestion counts for nothing until you accept it. To go through them, run: argmine
    annotate FILE

    TEXT is a text, HTML, PDF or DOCX file, or a folder of them. The draft is written beside its
    text, or into annotations/ if the text is in corpora/.
    """
    if jsonl and (paths or out or annotator):
        raise click.UsageError(
            "--jsonl prints its results, and takes no TEXT, --out or --annotator."
        )
    if not jsonl and (given_statements or not paths):
        raise click.UsageError("Name a text or a folder, or give --jsonl FILE for records.")
    if options["workers"] and options["cluster"] is not None:
        raise click.UsageError("--cluster uses the cluster's own workers, and takes no --workers.")
    if jsonl:
        if sys.stderr.isatty():  # counting the records takes a pass of its own
            options["progress"] = with_progress
        found = argmine.mine_records(
            jsonl, given_statements=given_statements, notify=notice, **options
        )
        failed = _print_records(found)
    else:
        drafts = argmine.mine_files(
            paths,
            out,
            annotator=annotator,
            whole_page=whole_page,
            force=force,
            progress=lambda drafts, total: _printing(with_progress(drafts, total), as_json),
            notify=notice,
            **options,
        )
        failed = any(each.error for each in drafts)
    if failed:
        raise click.exceptions.Exit(1)


def _print_records(records: Iterable[dict[str, Any]]) -> bool:
    """Did any have an error?"""
    failed = False
    for record in records:
        if error := record.get("error"):
            notice(error)
            failed = True
        say_json(record)
    return failed


def _printing(drafts: Iterable["argmine.Drafted"], as_json: bool) -> Iterator["argmine.Drafted"]:
    for each in drafts:
        for text in [each.error] if each.error else each.notices:
            notice(text)
        if as_json:
            counts = {"statements": each.statements, "candidates": each.candidates}
            result = {"error": each.error} if each.error else {"out": str(each.out), **counts}
            say_json({"file": str(each.file), **result})
        elif not each.error:
            statements = counted(each.statements, "proposed statement")
            say(f"{each.out}: {statements}, {counted(each.candidates, 'candidate')}")
        yield each
