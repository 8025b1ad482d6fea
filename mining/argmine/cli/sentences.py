"""Printing the sentences of an explanation."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator

import click

from argmine.text.display import printable

CUT_SHORT = "Some lists are cut short. To see them whole, add --all."
_WIDEST = 100

all_option = click.option("--all", "whole", is_flag=True, help="Print long lists in full.")


def line_width() -> int | None:
    """Where to wrap. Only a terminal gets wrapped lines, so that a pipe sees whole sentences."""
    return min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else None


def wrapped(lines: Iterable[str], width: int | None) -> Iterator[str]:
    """Printable lines. What runs over goes on below, indented further than any detail."""
    for line in map(printable, lines):
        if width is None or len(line) <= width:
            yield line
        else:
            depth = len(line) - len(line.lstrip(" "))
            indent = " " * (depth + 4) if depth else ""
            yield from textwrap.wrap(line, width, subsequent_indent=indent, break_on_hyphens=False)
