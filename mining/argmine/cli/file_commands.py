"""The commands that check and mend annotation files."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from argmine import reanchor, validate
from argmine.cli.common import (
    Report,
    json_option,
    notice,
    paths_argument,
    report_each,
    workers_option,
)

_KEYS = ("code", "severity", "message", "line", "column", "reading")


@click.command("validate")
@paths_argument
@click.option(
    "--strict", is_flag=True, help="Treat warnings as errors, so that they also give exit status 1."
)
@json_option
@workers_option
def validate_command(
    paths: tuple[Path, ...], strict: bool, as_json: bool, workers: int | None
) -> None:
    """Check annotation files for mistakes and unfinished work.

    PATH is an annotation file or a folder of them. Each problem is printed as FILE:LINE:COLUMN:
    SEVERITY CODE: MESSAGE. An error has to be corrected. A warning or a notice is for you to judge.
    The exit status is 1 if there is an error.
    """
    report_each(partial(_check, strict), paths, as_json=as_json, workers=workers)


def _check(strict: bool, path: Path) -> Report:
    findings = validate(path)
    failing = ("error", "warning") if strict else ("error",)
    ok = not any(finding.severity in failing for finding in findings)
    problems = [{key: getattr(finding, key) for key in _KEYS} for finding in findings]
    text = "\n".join(finding.describe(path) for finding in findings) or f"{path}: ok"
    refusal = {"error": text} if any(finding.is_fatal for finding in findings) else {}
    return Report({"file": str(path), **refusal, "ok": ok, "problems": problems}, text, ok=ok)


@click.command("reanchor")
@paths_argument
@json_option
def reanchor_command(paths: tuple[Path, ...], as_json: bool) -> None:
    """Find the annotated words again after their text was edited or moved.

    An annotation file quotes the words of each statement and records where they stand. This command
    updates those positions, and fills in any that are missing. It also follows a small correction
    of the words, and finds a text or a debate's document that was moved within the project.

    If it is unsure where some words are now, it asks you, provided that it runs in a terminal.
    Words that it cannot place are reported and left as they are, and the exit status is then 1.
    """
    ask = sys.stdin.isatty() and not as_json
    report_each(partial(_move, ask), paths, as_json=as_json)


def _move(ask: bool, path: Path) -> Report:
    done = reanchor(path, choose=partial(_ask, path) if ask else None)
    return Report(done.record(), str(done), done.notices, ok=not done.left)


def _ask(path: Path, quote: str, places: Sequence[str]) -> int | None:
    words = " ".join(quote.split())
    notice(f'\n{path}: where is "{words}" now?')
    for number, place in enumerate(places, 1):
        notice(f"  {number}  {place}")
    kind = click.IntRange(0, len(places))
    chosen: int = click.prompt("Its number, or 0 to decide later", 0, type=kind, err=True)
    return chosen - 1 if chosen else None
