"""The commands that make and change an annotation."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

import argmine
from argmine.cli.common import (
    PATH,
    Report,
    finish,
    force_option,
    json_option,
    llm_options,
    notice,
    paths_argument,
    print_reports,
    say,
    say_json,
    say_result,
    together,
    watch_requests,
    with_progress,
    workers_option,
)

_source_options = together(
    click.option(
        "--encoding", metavar="E", help="The character encoding of the texts, if it is not UTF-8."
    ),
    click.option(
        "--whole-page", is_flag=True, help="Take all the text of a web page, not only its article."
    ),
    click.option(
        "--column",
        metavar="NAME",
        help="Take the texts of a table from the column with this name or letter [default: "
        "detected].",
    ),
)
_learning_options = together(
    click.option(
        "--language",
        metavar="L",
        help="The language of the texts, such as en or de [default: detected].",
    ),
    click.option(
        "--engine",
        metavar="NAME",
        help="Let llm (a language model) or an installed plug-in make the suggestions [default: "
        "the built-in rules].",
    ),
    click.option(
        "--patterns",
        type=PATH,
        metavar="FILE",
        help="Use this YAML file to add cues (words that signal an argument), or to switch "
        "built-in ones off.",
    ),
    click.option(
        "--model",
        metavar="NAME",
        help="Use this installed spaCy language model to find sentences and parts of speech.",
    ),
)
_engine_options = together(
    _learning_options,
    click.option(
        "--learned",
        type=PATH,
        metavar="MODEL",
        help="Make the suggestions with this file, which argmine learn wrote.",
    ),
    llm_options,
)


def _cuts(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    parts = [each.partition("=") for each in given]
    if not all(words.strip() for _, _, words in parts):
        raise click.BadParameter('give a name and words, as in "Dissent=I cannot agree".')
    return {words: name for name, _, words in parts}


_OF_FILES = ("out", "annotator", "whole_page", "column", "by_author", "authors", "cuts", "force")


@click.command("mine")
@click.argument("paths", metavar="TEXT...", nargs=-1, type=PATH)
@click.option("--out", type=PATH, metavar="DIR", help="Write the drafts into this folder.")
@click.option("--annotator", metavar="NAME", default="", help="Make the drafts for this annotator.")
@_source_options
@click.option(
    "--by-author",
    is_flag=True,
    help="Cut one text into its opinions or speakers, draft each, and start their debate.",
)
@click.option(
    "--author",
    "authors",
    metavar="KEY",
    multiple=True,
    help="Cut by author, and take only this one. Repeat it for each.",
)
@click.option(
    "--cut",
    "cuts",
    metavar="NAME=WORDS",
    multiple=True,
    callback=_cuts,
    help="Cut by author, with NAME beginning at these WORDS. Repeat it for each cut. With no "
    "NAME, what follows is left out.",
)
@_engine_options
@click.option(
    "--links",
    is_flag=True,
    help="Also propose a main claim, and what each statement argues for or against. To see the "
    "result, run: argmine show --draft FILE",
)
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
def mine_command(
    paths: tuple[Path, ...],
    jsonl: Path | None,
    given_statements: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Find likely arguments in each text, and write a draft of its annotation file.

    The draft holds suggested statements, and cues: words such as "because" that may signal an
    argument. A suggestion counts for nothing until you accept it. To go through them, run: argmine
    annotate FILE

    TEXT is a text, HTML, PDF or DOCX file, or a folder of them. The draft is written beside its
    text, or into annotations/ if the text is in corpora/. A table (CSV) gives a document for each
    row, in a folder of its name.
    """
    of_files = {name: options.pop(name) for name in _OF_FILES}
    if jsonl and (paths or of_files["out"] or of_files["annotator"]):
        raise click.UsageError(
            "--jsonl prints its results, and takes no TEXT, --out or --annotator."
        )
    if jsonl and any(of_files[name] for name in ("column", "by_author", "authors", "cuts")):
        raise click.UsageError("--jsonl takes each record as one text, with no column or author.")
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
        print_reports(map(_record_report, found), as_json=True)
        return
    drafts = argmine.mine_files(
        paths,
        progress=lambda drafts, total: _printing(with_progress(drafts, total), as_json),
        notify=notice,
        watch=watch_requests,
        **of_files,
        **options,
    )
    if any(each.error for each in drafts):
        raise click.exceptions.Exit(1)


def _record_report(record: dict[str, Any]) -> Report:
    errors = [record["error"]] if "error" in record else []
    return Report(record, notices=errors, ok=not errors)


def _printing(drafts: Iterable["argmine.Drafted"], as_json: bool) -> Iterator["argmine.Drafted"]:
    """Each draft is reported as soon as it is written."""
    for each in drafts:
        for text in [each.error] if each.error else each.notices:
            notice(text)
        if as_json or not each.error:
            say_result(each, as_json=as_json)
        yield each


@click.command("annotate")
@click.argument("path", required=False, type=PATH)
@click.option("--example", is_flag=True, help="Learn the five steps on a copy of the example.")
@click.option("--annotator", metavar="NAME", default="", help="Work on this person's files only.")
@click.option(
    "--no-suggestions",
    is_flag=True,
    help="Make no suggestions, so that they cannot influence the annotator.",
)
@_source_options
@_engine_options
def annotate_command(
    path: Path | None, example: bool, no_suggestions: bool, column: str | None, **options: Any
) -> None:
    """Annotate a text in the terminal, step by step. Every edit is saved at once.

    PATH is a text, HTML, PDF or DOCX file, a table (CSV) with a text in each row, an annotation
    file, or a folder of documents. Without PATH, the project in the current folder opens. If there
    is none, an example is copied to argmine-example/ and opens with a short tutorial.
    """
    if example and path:
        raise click.UsageError("Give either a PATH or --example.")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise argmine.ArgmineError(
            "annotate needs a terminal. To draft annotation files from a script, use: argmine mine"
        )
    from argmine_tui.app import annotate
    from argmine_tui.suggestions import Launch

    launch = Launch.of(options, suggestions=not no_suggestions)
    raise click.exceptions.Exit(annotate(path, launch, example=example, column=column))


@click.command("learn")
@paths_argument
@click.option(
    "--out",
    type=PATH,
    required=True,
    metavar="MODEL",
    help="Save what was learned in this JSON file.",
)
@_learning_options
@force_option
@json_option
def learn_command(paths: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Improve the suggestions by learning from your team's annotated files.

    What is learned is tested on texts that it has not seen. For each kind of suggestion, the
    built-in rules stay in use unless it does clearly better than they do.

    To use the result, give it to the --learned option of annotate or mine, or name it as
    suggest.learned in argmine.toml.
    """
    learned = argmine.learn(paths, progress=with_progress, **options)
    if as_json:
        say_json(learned.record())
    else:
        say(f"{learned} Use it with: --learned {learned.out}")
    finish(learned.notices, learned.errors)
