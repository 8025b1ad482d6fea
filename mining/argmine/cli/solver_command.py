"""`argmine solve`: any Dung framework, by the conventions of the ICCMA competitions."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

import click

from argmine import solve
from argmine.cli.common import PATH, choices_of, notice, say, timeout_option

_TASKS, _FORMATS = choices_of(solve, "task"), choices_of(solve, "format")


def _print_list(context: click.Context, option: click.Parameter, wanted: bool) -> None:
    if wanted:
        say(f"[{','.join(_TASKS if option.name == 'problems' else _FORMATS)}]")
        context.exit()


_list_option = partial(
    click.option, is_flag=True, is_eager=True, expose_value=False, callback=_print_list
)


@click.command("solve", no_args_is_help=True)
@click.option(
    "-p",
    "--task",
    required=True,
    metavar="TASK",
    help="The task to solve, such as SE-PR.",
)
@click.option(
    "-f",
    "--file",
    required=True,
    type=PATH,
    metavar="FILE",
    help="The file that holds the framework.",
)
@click.option("-a", "--argument", metavar="ARG", help="The argument that DC and DS ask about.")
@click.option(
    "-fo",
    "--format",
    "file_format",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="The file's format [default: recognised from its content].",
)
@timeout_option
@_list_option("--problems", help="List the tasks and exit.")
@_list_option("--formats", help="List the formats and exit.")
def solve_command(
    task: str, file: Path, argument: str | None, file_format: str | None, timeout: float | None
) -> None:
    """Solve an abstract argumentation framework, or Dung framework: a file that only lists
    arguments and says which attack which. For an annotation file, use argmine extensions instead.

    The answers are about extensions, which are sets of arguments that can be held together. A
    semantics is a rule for which sets count: GR (grounded), CO (complete), PR (preferred), ST
    (stable), SST (semi-stable), STG (stage) or ID (ideal).

    As in the solver competition ICCMA, a task is one of these questions, a dash and a semantics. In
    an answer, a line 'w ...' lists the arguments of one extension.

    \b
    DC  Is ARG in some extension?   YES and a line 'w ...' with one, or NO
    DS  Is ARG in every extension?  YES, or NO and a line 'w ...' without it
    SE  Give some extension.        A line 'w ...', or NO
    EE  Give every extension.       [[a,b],[c]]
    CE  Count the extensions.       The number, in full
    """
    solution = solve(task, file, argument, format=file_format, timeout=timeout)
    if not solution.size:
        notice(f"{file}: this framework has no arguments.")
    for piece in solution.printed() if timeout is None else _held_back(solution.printed()):
        click.echo(piece, nl=False)


def _held_back(pieces: Iterable[str]) -> Iterator[str]:
    """Give nothing until there is everything, which may be more than fits in memory."""
    with TemporaryFile("w+", encoding="utf-8") as spool:
        spool.writelines(pieces)
        spool.seek(0)
        yield from iter(partial(spool.read, 1 << 16), "")
