"""`argmine extensions`."""

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import click

from argmine.api.arguments import annotations_in, as_file
from argmine.api.verdicts import Extensions, extensions
from argmine.cli.common import (
    Report,
    json_option,
    paths_argument,
    reading_option,
    report_each,
    workers_option,
)
from argmine.cli.reasoning_options import (
    author_only_option,
    reasoning_options,
    timeout_option,
)
from argmine.cli.sentences import CUT_SHORT, all_option, line_width, wrapped
from argmine.cli.verdict_tables import by_reading, fields_in, records
from argmine.reasoning.dung import in_full
from argmine.reasoning.evaluation import LISTING_LIMIT, Evaluation, Tally
from argmine.reasoning.given_options import options_of
from argmine.reasoning.options import Options
from argmine.reasoning.wording.answer import Answer, answer
from argmine.reasoning.wording.differences import differences, id_set
from argmine.reasoning.wording.phrases import FULL, SHORT, Phrases
from argmine.reasoning.wording.prose import rows_of
from argmine.reasoning.wording.terms import tally_text
from argmine.storage.annotation_file import AnnotationFile
from argmine.text.display import printable


@click.command("extensions")
@paths_argument
@reading_option
@reasoning_options
@author_only_option
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    default=LISTING_LIMIT,
    metavar="N",
    help="List at most this many extensions. All of them are still counted [default: "
    f"{LISTING_LIMIT}].",
)
@all_option
@timeout_option
@json_option
@workers_option
def command(
    paths: tuple[Path, ...],
    reading: str | None,
    author_only: bool,
    limit: int,
    whole: bool,
    timeout: float | None,
    as_json: bool,
    workers: int | None,
    **choices: Any,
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

    For a debate, the output also says how each issue comes out, what the documents agree on, which
    objections stand unanswered, and what holds in its own document but not in the debate.
    """
    # An exact count can have more digits than Python writes into JSON by default.
    restore = partial(sys.set_int_max_str_digits, sys.get_int_max_str_digits())
    click.get_current_context().call_on_close(restore)
    sys.set_int_max_str_digits(0)
    compute = partial(extensions, limit=limit, timeout=timeout, **choices)
    job = partial(_report, reading, author_only, choices, compute, whole, line_width())
    report_each(job, annotations_in(paths), as_json=as_json, workers=workers)


@dataclass(frozen=True)
class _Result:
    found: Extensions
    evaluation: Evaluation | None  # only where there is more to tell than the statuses
    answer: Answer | None  # only for a debate, or a file with issues

    @property
    def tallies(self) -> Mapping[str, Tally]:
        return self.evaluation.tallies if self.evaluation else {}

    def record(self) -> dict[str, object]:
        issues = {id: asdict(each) for id, each in self.found.issues.items()}
        record = {**fields_in(self.found), "issues": issues, "line_tallies": records(self.tallies)}
        return record | {"answer": self.answer.record()} if self.answer else record


def _report(
    reading: str | None,
    author_only: bool,
    choices: Mapping[str, Any],
    compute: Callable[[AnnotationFile, str], Extensions],
    whole: bool,
    width: int | None,
    path: Path,
) -> Report:
    file = as_file(path, author_only=author_only)
    options = options_of(file, choices)

    def evaluate(name: str) -> _Result:
        found, graph = compute(file, name), file.graph(name)
        has_answer = file.document.is_debate or graph.issues
        if not (has_answer or graph.lines or found.count > 1):
            return _Result(found, None, None)
        evaluation, lengths = Evaluation(graph, options), FULL if whole else SHORT
        return _Result(
            found,
            evaluation,
            answer(file.document, name, evaluation, lengths) if has_answer else None,
        )

    readings = by_reading(file, reading, evaluate)
    lines = []
    if readings.results:
        lines += [f"{path}: {options.semantics} semantics, {options.framework} framework", ""]
        lines += readings.table(lambda result, id: result.found.status[id])
        for name, result in readings.results.items():
            lines += ["", *wrapped(_reading(name, result, options, whole), width)]
        lines.append("")
    text = "\n".join(map(printable, lines))
    return Report(readings.record(_Result.record), text, readings.notices, not readings.errors)


def _reading(name: str, result: _Result, options: Options, whole: bool) -> Iterator[str]:
    found, evaluation = result.found, result.evaluation
    noun = "extension" if found.count == 1 else "extensions"
    yield f"Reading {name}: {in_full(found.count)} {options.semantics} {noun}"
    if found.count == 1:
        yield f"  {id_set(found.skeptical)}"
    elif found.count and evaluation:
        yield from _several(found, evaluation, whole)
    if evaluation:
        for id, line in evaluation.graph.lines.items():
            yield f"  The line of argument “{line.name}” ({id}): {tally_text(result.tallies[id])}."
    yield from (f"  {note}" for note in found.notes)
    if result.answer:
        yield from ("", *(line and f"  {line}" for line in result.answer.lines))
        if result.answer.is_cut:
            yield f"  {CUT_SHORT}"


def _several(found: Extensions, evaluation: Evaluation, whole: bool) -> Iterator[str]:
    words = Phrases(evaluation, {}, FULL if whole else SHORT)
    yield from map(str, rows_of(differences(words, found), depth=1))
    if words.is_cut:
        yield f"  {CUT_SHORT}"
