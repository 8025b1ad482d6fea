"""`argmine reanchor`."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from argmine.api.reanchoring import reanchor
from argmine.cli.common import (
    Report,
    annotations_in,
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
    """Move spans after their source text was edited, and fill in missing offsets.

    If the text or the annotation file was moved, the text is found in the project by its hash.
    A span is moved by its quote and its neighbours, and follows a small correction of its words.
    On a terminal, you are asked about those that are unsure. What is left stays flagged, and the
    exit status is then 1.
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
