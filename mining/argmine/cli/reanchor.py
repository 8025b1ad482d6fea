"""`argmine reanchor`."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from argmine.api.arguments import annotations_in
from argmine.api.reanchoring import reanchor
from argmine.cli.common import (
    Report,
    json_option,
    notice,
    paths_argument,
    report_each,
)
from argmine.text.display import counted, shorten


@click.command("reanchor")
@paths_argument
@json_option
def command(paths: tuple[Path, ...], as_json: bool) -> None:
    """Find the annotated words again after their text was edited or moved.

    An annotation file quotes the words of each statement and records where they stand. This command
    updates those positions, and fills in any that are missing. It also follows a small correction
    of the words, and finds a text or a debate's document that was moved within the project.

    If it is unsure where some words are now, it asks you, provided that it runs in a terminal.
    Words that it cannot place are reported and left as they are, and the exit status is then 1.
    """
    ask = sys.stdin.isatty() and not as_json
    report_each(lambda path: _move(path, ask), annotations_in(paths), as_json=as_json, workers=1)


def _move(path: Path, ask: bool) -> Report:
    done = reanchor(path, choose=partial(_ask, path) if ask else None)
    record = {
        "file": str(path),
        "source": done.document.source,
        "moved": done.moved,
        "corrected": len(done.corrections),
        "left": [{"line": found.line, "message": found.message} for found in done.left],
    }
    summary = f"{path}: {counted(done.moved, 'span')} placed, {len(done.left)} left to you"
    notices = [f"{path}: its text is now at {done.document.source}."] if done.found_text else []
    notices += (
        f"{path}: its document {key} is now at {done.document.documents[key].file}."
        for key in done.found_documents
    )
    notices += (
        f'{path}: "{shorten(old, 200)}" now reads "{shorten(new, 200)}".'
        for old, new in done.corrections
    )
    notices += (found.describe(path) for found in done.left)
    return Report(record, summary, notices, ok=not done.left)


def _ask(path: Path, quote: str, places: Sequence[str]) -> int | None:
    notice(f'\n{path}: where is "{shorten(quote)}" now?')
    for number, place in enumerate(places, 1):
        notice(f"  {number}  {place}")
    kind = click.IntRange(0, len(places))
    chosen: int = click.prompt("Its number, or 0 to decide later", 0, type=kind, err=True)
    return chosen - 1 if chosen else None
