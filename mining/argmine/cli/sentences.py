"""Printing the sentences of an explanation or of a table."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import click

from argmine import Table
from argmine.cli.common import Report

_WIDEST = 100

all_option = click.option("--all", "whole", is_flag=True, help="Print long lists in full.")


def line_width() -> int | None:
    """Where to wrap. Only a terminal gets wrapped lines, so that a pipe sees whole sentences."""
    return min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else None


def wrapped(lines: Iterable[str], width: int | None) -> Iterator[str]:
    """What runs over goes on below, indented further than any detail."""
    for line in lines:
        if width is None or len(line) <= width:
            yield line
        else:
            depth = len(line) - len(line.lstrip(" "))
            indent = " " * (depth + 4) if depth else ""
            yield from textwrap.wrap(line, width, subsequent_indent=indent, break_on_hyphens=False)


def table_report(table_of: Callable[[Path], Table], width: int | None, path: Path) -> Report:
    table = table_of(path)
    text = "\n".join([*table.rows, *wrapped(table.sentences, width), ""])
    return Report({"file": str(path), "readings": table.readings}, text, table.notices, table.ok)
