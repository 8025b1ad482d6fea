"""The commands that say what holds, and why."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from argmine import Outline, Table, explain, prove, replay, show, status_table, weight_table
from argmine.cli.common import (
    PATH,
    Report,
    default_of,
    force_option,
    json_option,
    paths_argument,
    reading_option,
    report_each,
    timeout_option,
    workers_option,
)
from argmine.cli.reasoning_options import (
    author_only_option,
    choice_option,
    draft_option,
    min_confidence_option,
    reasoning_options,
)

_WIDEST = 100
_LIMIT = default_of(status_table, "limit")

_all_option = click.option("--all", "whole", is_flag=True, help="Print long lists in full.")


@click.command("show")
@paths_argument
@reading_option
@click.option(
    "--about",
    metavar="ID",
    help="Show only the statement or link with this ID, with what supports it, uses it and "
    "attacks it.",
)
@author_only_option
@draft_option
@json_option
def show_command(paths: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Print the arguments of a text as an outline, with reasons and objections under the statement
    that they bear on. Each reading (interpretation of the text) gets its own outline.

    A statement's computed status, such as "defeated", stands in brackets if it is a main claim, if
    a person has assessed it, or if it is not accepted. A reading with errors has no statuses.

    \b
    P  premise: what is offered as the reason
    V  lever: what makes the premise relevant to the conclusion
    J  joint premise: it works only together with the premise
    O  the statement that objects or explains
    ★  main claim: what the text as a whole argues for
    ?  with --draft: a proposal that nobody has accepted
    ⇄  a statement that several links share
    ↑  a statement that is shown in full further up
    """
    report_each(partial(_outline_report, options), paths, as_json=as_json, workers=None)


def _outline_report(options: Mapping[str, Any], path: Path) -> Report:
    outline = show(path, **options)
    return Report(_record(path, outline), outline.text, outline.notices, outline.ok)


def _record(path: Path, result: Outline | Table) -> dict[str, Any]:
    draft = {"draft": result.draft} if result.draft else {}
    return {"file": str(path), **draft, "readings": result.readings}


@click.command("extensions")
@paths_argument
@reading_option
@reasoning_options
@author_only_option
@draft_option
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    default=_LIMIT,
    metavar="N",
    help=f"List at most this many extensions. All of them are still counted [default: {_LIMIT}].",
)
@_all_option
@timeout_option
@json_option
@workers_option
def extensions_command(
    paths: tuple[Path, ...], as_json: bool, workers: int | None, **options: Any
) -> None:
    """Work out which statements survive the objections to them.

    The table gives the status of each statement in each reading (interpretation of the text), and a
    person's own assessment if there is one. To see why a statement has its status, run: argmine
    explain FILE ID

    \b
    accepted      an argument for it withstands every objection
    undecided     it depends on a conflict that nothing settles
    defeated      an objection to it succeeds
    unsupported   its reasons do not hold, which does not make it false
    ★ main claim   ≠ the readings differ   - not in this reading

    An extension is a set of arguments that can be held together. The statuses always come from the
    most cautious one, the grounded extension. Another --semantics can give several, and the output
    then says what they share and how they differ. With --all, it also lists them one by one.

    The output ends with the answer: how each issue comes out and what that rests on, what a
    debate's documents agree on, and how each objection stands, point by point.
    """
    # An exact count can have more digits than Python writes into JSON by default.
    restore = partial(sys.set_int_max_str_digits, sys.get_int_max_str_digits())
    click.get_current_context().call_on_close(restore)
    sys.set_int_max_str_digits(0)
    job = partial(_table_report, partial(status_table, **options), _line_width())
    report_each(job, paths, as_json=as_json, workers=workers)


@click.command("explain")
@click.argument("file", type=PATH)
@click.argument("id")
@click.option(
    "--reading",
    metavar="R",
    help="The reading (interpretation of the text) to use [default: the main one].",
)
@reasoning_options
@author_only_option
@draft_option
@click.option(
    "--proof",
    type=PATH,
    metavar="OUT",
    help="Also save the verdict with all that it was computed from, so that anyone can check it "
    "with argmine replay.",
)
@force_option
@_all_option
@timeout_option
@json_option
def explain_command(file: Path, as_json: bool, **options: Any) -> None:
    """Explain why a statement is accepted or why it is not, and what would change that.

    FILE is an annotation file, and ID names one of its statements or issues, such as S1 or I1. To
    see the IDs, run: argmine show FILE

    The explanation quotes each statement, with its ID in round brackets. The ID of a link, which is
    a reason or an objection, stands in square brackets.
    """
    if options["proof"] and options["draft"]:
        raise click.UsageError("A proof is of what a person has checked, so it takes no --draft.")
    report_each(partial(_explanation_report, **options), [file], as_json=as_json, folders=False)


def _explanation_report(
    path: Path, proof: Path | None, force: bool, whole: bool, draft: bool, **options: Any
) -> Report:
    explanation = explain(path, whole=whole, draft=draft, **options)
    reading, notices = explanation.reading, list(explanation.notices)
    if proof:
        prove(path, out=proof, force=force, **options)
        notices.append(f"Wrote {proof}. Check it with: argmine replay {proof}")
    heading = f"{path}, reading {reading}, {explanation.options.framework} framework"
    lines, top = str(explanation).split("\n"), len(explanation.caution)
    text = "\n".join(wrapped([*lines[:top], heading, "", *lines[top:]], _line_width()))
    return Report({"file": str(path), **explanation.record()}, text, notices)


@click.command("weigh")
@paths_argument
@reading_option
@choice_option(
    "aggregate",
    "How several reasons, or several objections, combine: sum adds them up, top takes the "
    "strongest, and independent adds them but counts each study or witness once",
)
@min_confidence_option
@author_only_option
@draft_option
@json_option
@workers_option
def weigh_command(
    paths: tuple[Path, ...], as_json: bool, workers: int | None, **options: Any
) -> None:
    """Weigh the reasons for and against each statement, and give it a weight from 0 to 1.

    A statement starts from the rating that the annotator gave it, or else from 0.5. Reasons raise
    its weight, and objections lower it. The output calls this number its strength. If nothing that
    bears on it has a rating, the table says "unrated", though --json still has the number.

    The table also names the highest of these standards of proof that the statement meets. Each
    includes the ones before it. A statement meets none if no reason is given for it, or if it is
    defeated or unsupported. Any status other than accepted stands in brackets.

    \b
    scintilla                 some reason speaks for it
    preponderance             the best reason beats the best objection
    clear_and_convincing      that reason is rated, strong and clearly ahead
    beyond_reasonable_doubt   next to nothing speaks against it
    ★ main claim   ≠ the readings differ   - not in this reading
    """
    job = partial(_table_report, partial(weight_table, **options), _line_width())
    report_each(job, paths, as_json=as_json, workers=workers)


@click.command("replay")
@click.argument("proofs", metavar="PROOF...", nargs=-1, required=True, type=PATH)
@timeout_option
@json_option
def replay_command(proofs: tuple[Path, ...], timeout: float | None, as_json: bool) -> None:
    """Check a saved verdict by computing it again.

    PROOF is a file that `argmine explain --proof` wrote. No other file is needed. If the result
    differs, the output names the first stage at which it does (hash, arguments, attacks, defeats or
    labels), and the exit status is 1.

    The hash in a proof reveals accidental damage. It does not show who made the proof.
    """
    report_each(
        partial(_replay_report, timeout), proofs, as_json=as_json, folders=False, workers=None
    )


def _replay_report(timeout: float | None, path: Path) -> Report:
    found = replay(path, timeout=timeout)
    return Report({"file": str(path), **found.record()}, f"{path}: {found}", ok=found.ok)


# Printing the sentences of an explanation or of a table.


def _line_width() -> int | None:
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


def _table_report(table_of: Callable[[Path], Table], width: int | None, path: Path) -> Report:
    table = table_of(path)
    text = "\n".join([*table.rows, *wrapped(table.sentences, width), ""])
    return Report(_record(path, table), text, table.notices, table.ok)
