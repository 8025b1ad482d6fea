"""`argmine solve`: any Dung framework, by the conventions of the ICCMA competitions."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

import click

from argmine.cli.common import PATH, notice, say
from argmine.cli.reasoning_options import timeout_option
from argmine.errors import ArgmineError, did_you_mean
from argmine.formats.framework_files import READERS, read_framework
from argmine.reasoning.dung import Extension, Framework, Semantics, Solver, in_full
from argmine.text.display import printable_lines
from argmine.text.source import canonical

_SEMANTICS: dict[str, Semantics] = {
    "GR": "grounded",
    "CO": "complete",
    "PR": "preferred",
    "ST": "stable",
    "SST": "semi-stable",
    "STG": "stage",
    "ID": "ideal",
}
_TASKS = [f"{kind}-{code}" for code in _SEMANTICS for kind in ("DC", "DS", "SE", "EE", "CE")]
_PLAIN_NAME = re.compile(r'[^\s,\[\]"]+')


def _known_task(_context: click.Context, _option: click.Parameter, task: str) -> str:
    if task.upper() not in _TASKS:
        raise click.BadParameter(
            f"'{task}' is no task.{did_you_mean(task, _TASKS)} --problems lists them."
        )
    return task.upper()


def _print_list(context: click.Context, option: click.Parameter, wanted: bool) -> None:
    if wanted:
        say(f"[{','.join(_TASKS if option.name == 'problems' else READERS)}]")
        context.exit()


_list_option = partial(
    click.option, is_flag=True, is_eager=True, expose_value=False, callback=_print_list
)


@click.command("solve", no_args_is_help=True)
@click.option(
    "-p", "--task", required=True, metavar="TASK", callback=_known_task, help="Such as SE-PR."
)
@click.option("-f", "--file", required=True, type=PATH, metavar="FILE", help="The framework.")
@click.option("-a", "--argument", metavar="ARG", help="The argument that DC and DS ask about.")
@click.option(
    "-fo",
    "--format",
    "file_format",
    type=click.Choice(list(READERS), case_sensitive=False),
    help="The file's format [recognised from its content].",
)
@timeout_option
@_list_option("--problems", help="List the tasks and exit.")
@_list_option("--formats", help="List the formats and exit.")
def command(
    task: str, file: Path, argument: str | None, file_format: str | None, timeout: float | None
) -> None:
    """Solve any Dung framework, by the ICCMA conventions.

    A task is a question, a dash and a semantics: GR (grounded), CO (complete), PR (preferred),
    ST (stable), SST (semi-stable), STG (stage) or ID (ideal). The questions are:

    \b
      DC  Is ARG in some extension?   YES and a line 'w ...' with one, or NO
      DS  Is ARG in every extension?  YES, or NO and a line 'w ...' without it
      SE  Give some extension.        A line 'w ...', or NO
      EE  Give every extension.       [[a,b],[c]]
      CE  Count the extensions.       The number, in full
    """
    question, code = task.split("-")
    if (question in ("DC", "DS")) != (argument is not None):
        need = "needs an argument: add -a ARG" if argument is None else "takes no -a"
        raise click.UsageError(f"{task} {need}.")
    framework = read_framework(file, file_format)
    if not framework.names:
        notice(f"{file}: this framework has no arguments.")
    solver = Solver(framework, _SEMANTICS[code], timeout)

    if argument is not None:
        group = [_index_of(argument, framework, file)]
        find = solver.extension_with if question == "DC" else solver.extension_without
        witness = find(group)
        say("YES" if (witness is not None) == (question == "DC") else "NO")
        if witness is not None:
            say(_witness_line(witness, framework))
    elif question == "SE":
        extension = solver.one()
        say("NO" if extension is None else _witness_line(extension, framework))
    elif question == "CE":
        say(in_full(solver.count()))
    else:
        pieces = _listing(solver.extensions(), framework)
        for piece in pieces if timeout is None else _held_back(pieces):
            click.echo(piece, nl=False)


def _index_of(argument: str, framework: Framework, file: Path) -> int:
    name = canonical(argument)
    if name not in framework.names:
        hint = did_you_mean(name, framework.names[:1000]) or " Give -a a name that it declares."
        raise ArgmineError(f"there is no argument '{name}'.{hint}", file)
    return framework.names.index(name)


def _names(extension: Extension, framework: Framework) -> list[str]:
    """In the file's order. A name that could pass for two, or for none, is quoted."""
    names = [framework.names[argument] for argument in sorted(extension)]
    if all(names) and _is_plain("".join(names)):  # as is usual, and quicker to see at once
        return names
    return [
        name if _is_plain(name) else printable_lines(json.dumps(name, ensure_ascii=False))
        for name in names
    ]


def _is_plain(name: str) -> bool:
    return bool(_PLAIN_NAME.fullmatch(name)) and name.isprintable()


def _witness_line(extension: Extension, framework: Framework) -> str:
    return " ".join(["w", *_names(extension, framework)])


def _listing(extensions: Iterable[Extension], framework: Framework) -> Iterator[str]:
    """Every piece but the last ends in a comma, so an interrupted list never looks whole."""
    opening, held = "[", ""
    for extension in extensions:
        if held:
            yield f"{opening}{held},"
            opening = ""
        held = f"[{','.join(_names(extension, framework))}]"
    yield f"{opening}{held}]\n"


def _held_back(pieces: Iterable[str]) -> Iterator[str]:
    """Give nothing until there is everything, which may be more than fits in memory."""
    with TemporaryFile("w+", encoding="utf-8") as spool:
        spool.writelines(pieces)
        spool.seek(0)
        yield from iter(partial(spool.read, 1 << 16), "")
