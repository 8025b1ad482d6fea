"""The command line. The module of a command is imported only when that command runs."""

import atexit
import gc
import os
import sys
from pkgutil import resolve_name
from typing import Any

import click

import argmine
from argmine.errors import ArgmineError, Interrupted, WrongCallError, did_you_mean, own_fault

# The summaries stand here so that `argmine --help` imports no command.
_GROUPS = {
    "Analyse a text": {
        "mine": "Find likely arguments in texts, and draft annotation files.",
        "annotate": "Annotate a text in the terminal, step by step.",
        "show": "Print the arguments of a text as an outline.",
        "extensions": "Work out which statements survive the objections to them.",
        "explain": "Explain why a statement is accepted, or why it is not.",
        "export": "Write annotations in another tool's format, or as a report.",
    },
    "Compare two sides": {
        "debate": "Join annotated texts that argue with each other into a debate.",
        "match": "Find statements in a debate that agree or contradict each other.",
    },
    "Build a corpus": {
        "import": "Convert annotations from other tools into annotation files.",
        "assign": "Share the texts of a project among its annotators.",
        "status": "Show who has done what in a project.",
        "validate": "Check annotation files for mistakes and unfinished work.",
        "compare": "Measure agreement between annotators.",
        "adjudicate": "Settle disagreements between annotators.",
        "release": "Write a corpus to publish, with splits and a data card.",
    },
    "For specialists": {
        "weigh": "Weigh the reasons for and against each statement.",
        "replay": "Check a saved verdict by computing it again.",
        "reanchor": "Find the annotated words again after a text was edited or moved.",
        "learn": "Improve the suggestions by learning from annotated files.",
        "solve": "Solve an abstract framework of arguments and attacks.",
    },
}
COMMANDS = {name: summary for each in _GROUPS.values() for name, summary in each.items()}
_MODULES = {
    "drafting_commands": ("annotate", "mine", "learn"),
    "file_commands": ("validate", "reanchor"),
    "verdict_commands": ("show", "extensions", "explain", "replay", "weigh"),
    "debate_commands": ("debate", "match"),
    "solver_command": ("solve",),
    "exchange_commands": ("export", "import"),
    "study_commands": ("assign", "status", "compare", "adjudicate", "release"),
}
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = next(module for module, commands in _MODULES.items() if cmd_name in commands)
        command: click.Command = resolve_name(f"argmine.cli.{module}:{cmd_name}_command")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not (ctx.resilient_parsing or args[0].startswith("-")):
            ctx.fail(f"No such command '{args[0]}'.{did_you_mean(args[0], COMMANDS)}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))  # so that the summaries of all groups line up
        for title, commands in _GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), text) for name, text in commands.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()  # so that a closed pipe shows here, not as Python exits
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except WrongCallError as error:
            name = ctx.invoked_subcommand or ""
            called = click.Context(self.get_command(ctx, name) or self, ctx, name)
            raise click.UsageError(argmine.printable_lines(str(error)), called) from None
        except (ArgmineError, Interrupted) as error:
            click.echo(argmine.printable_lines(str(error)), err=True)
        except OSError as error:
            click.echo(
                argmine.printable_lines(f"{error.filename or 'argmine'}: {error.strerror}."),
                err=True,
            )
        except MemoryError:
            click.echo("argmine: out of memory. Try fewer or smaller files at once.", err=True)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(_INTERRUPTED)
        raise click.exceptions.Exit(1)


@click.group("argmine", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="argmine", message="argmine %(version)s")
def cli() -> None:
    """Annotate the arguments in a text, and compute what they establish.

    You mark the statements of a text, and link them as reasons and objections. argmine keeps this
    work in an annotation file, and works out which statements survive.

    If you are new here, run: argmine annotate --example
    """


def collect_garbage_less_often() -> None:
    """A large graph is many small objects that stay, which Python would search again and again."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # nor are they freed one by one when the process ends


def main() -> None:
    collect_garbage_less_often()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # What goes into a pipe or a file is UTF-8, whatever the locale.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        cli(prog_name="argmine")
    except Exception as error:
        if (message := own_fault(error)) is None:
            raise
        sys.exit(argmine.printable_lines(message))
