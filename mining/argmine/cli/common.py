"""What commands share: their usual options, their two output streams, and the loop over files."""

import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

import argmine
from argmine import printable_lines

Item = TypeVar("Item")
Command = TypeVar("Command", bound=Callable[..., Any])

# Not `exists=True`: a missing file is reported like any other, and the rest go on.
PATH = click.Path(path_type=Path, readable=False)

paths_argument = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
json_option = click.option(
    "--json",
    "as_json",
    is_flag=True,
    help="Print the results for a program, as one JSON object on each line.",
)
force_option = click.option("--force", is_flag=True, help="Overwrite files that already exist.")
reading_option = click.option(
    "--reading",
    metavar="R",
    help="Use only the reading (interpretation of the text) with this name.",
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help="Work on this many files at once [default: one for each processor core].",
)


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


llm_options = together(
    click.option(
        "--llm-url",
        metavar="URL",
        help="Send the text to a model on this OpenAI-compatible server, with the key in "
        "ARGMINE_LLM_KEY [default: ARGMINE_LLM_URL].",
    ),
    click.option(
        "--llm-model",
        metavar="NAME",
        help="Ask for this language model [default: ARGMINE_LLM_MODEL].",
    ),
    click.option(
        "--llm-exchange",
        type=PATH,
        metavar="DIR",
        help="Write the requests for a model into this folder, for you to paste into a chat.",
    ),
)


def default_of(function: Callable[..., Any], name: str) -> Any:
    return signature(function).parameters[name].default


def choices_of(function: Callable[..., Any], name: str) -> Any:
    """The values that a public function lists for an argument, as `Annotated[str, choices]`."""
    return get_args(signature(function).parameters[name].annotation)[1]


class NumberRange(click.FloatRange):
    """Unlike its parent, it does not take nan to lie in every range."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail("nan is not a number.", param, ctx)
        return number


timeout_option = click.option(
    "--timeout",
    type=NumberRange(min=0, min_open=True),
    metavar="SECONDS",
    help="Stop with an error if the search for extensions takes longer than this.",
)


@dataclass(frozen=True)
class Report:
    """What a command has to say about one file."""

    record: Mapping[str, Any]  # for --json
    text: str = ""
    notices: Sequence[str] = ()
    ok: bool = True


def say(text: str) -> None:
    """Print a result."""
    click.echo(printable_lines(text))


def say_json(record: Mapping[str, Any]) -> None:
    click.echo(json.dumps(record))


def say_result(result: Any, *, as_json: bool) -> None:
    """Print a result as it words itself, or its `record()`."""
    if as_json:
        say_json(result.record())
    else:
        say(str(result))


def notice(text: str) -> None:
    click.echo(printable_lines(text), err=True)


def finish(notices: Iterable[str], errors: Sequence[str] = ()) -> None:
    """Print what is left to say, and exit with 1 if there are errors."""
    for text in (*notices, *errors):
        notice(text)
    if errors:
        raise click.exceptions.Exit(1)


def report_each(
    job: Callable[[Path], Report], paths: Sequence[Path], *, as_json: bool, **how: Any
) -> None:
    """Run a job on each file, and print the reports in order. `how` is for `argmine.for_each`."""
    reports = (
        report or Report({"file": str(file), "error": error}, notices=[error], ok=False)
        for file, report, error in argmine.for_each(job, paths, progress=with_progress, **how)
    )
    print_reports(reports, as_json=as_json)


def print_reports(reports: Iterable[Report], *, as_json: bool) -> None:
    """Exits with 1 if any is not ok."""
    ok = True
    for report in reports:
        for text in report.notices:
            notice(text)
        if as_json:
            say_json(report.record)
        elif report.text:
            say(report.text)
        ok = ok and report.ok
    if not ok:
        raise click.exceptions.Exit(1)


def with_progress(items: Iterable[Item], total: int) -> Iterator[Item]:
    """Count the items on stderr, if that is a terminal, without getting in the way of results."""
    if total < 2 or not sys.stderr.isatty():
        yield from items
        return
    for done, item in enumerate(_erasing_line(items), 1):
        yield item
        click.echo(_bar(done, total), err=True, nl=False)


def watch_requests(answered: int, asked: int) -> None:
    """A bar for the requests to a language model. Whatever is printed next takes its place."""
    if sys.stderr.isatty():
        text = f"{_bar(answered, asked)} requests" if answered < asked else ""
        click.echo(f"{_BLANK}{text}\r", err=True, nl=False)


_BLANK = "\r" + " " * 60 + "\r"


def _bar(done: int, total: int, width: int = 30) -> str:
    return f"[{('#' * (width * done // total)).ljust(width, '-')}] {done:,} of {total:,}"


def _erasing_line(items: Iterable[Item]) -> Iterator[Item]:
    try:
        for item in items:
            click.echo(_BLANK, err=True, nl=False)
            yield item
    finally:
        click.echo(_BLANK, err=True, nl=False)
