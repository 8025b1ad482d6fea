"""`argmine mine`."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import click

from argmine.cli.common import (
    PATH,
    Report,
    force_option,
    json_option,
    notice,
    print_reports,
    report_each,
    with_progress,
    workers_option,
)
from argmine.cli.drafting import Drafting
from argmine.cluster import on_cluster
from argmine.errors import ArgmineError
from argmine.parallel import in_parallel
from argmine.sources import passed_over
from argmine.storage.project import source_files
from argmine.suggest.batch import Batch, DraftDestination
from argmine.suggest.records import read_lines, read_record, suggestions
from argmine.text.source import MEGABYTE

# Less text than this is analysed sooner than another process can load spaCy.
_WORTH_WORKERS = MEGABYTE
# A record takes about as long to analyse as a cluster takes to schedule a task.
_RECORDS_A_TASK = 32

encoding_option = click.option(
    "--encoding", metavar="E", help="The character encoding of the texts, if it is not UTF-8."
)
whole_page_option = click.option(
    "--whole-page", is_flag=True, help="Take all the text of a web page, not only its article."
)
language_option = click.option(
    "--language",
    metavar="L",
    help="The language of the texts, such as en or de [default: detected].",
)
engine_option = click.option(
    "--engine",
    metavar="NAME",
    help="Let this installed plug-in make the suggestions [default: the built-in rules].",
)
patterns_option = click.option(
    "--patterns",
    type=PATH,
    metavar="FILE",
    help="Use this YAML file to add cues (words that signal an argument), or to switch built-in "
    "ones off.",
)
model_option = click.option(
    "--model",
    metavar="NAME",
    help="Use this installed spaCy language model to find sentences and parts of speech.",
)
learned_option = click.option(
    "--learned",
    type=PATH,
    metavar="MODEL",
    help="Make the suggestions with this file, which argmine learn wrote.",
)


@click.command("mine")
@click.argument("paths", metavar="TEXT...", nargs=-1, type=PATH)
@click.option("--out", type=PATH, metavar="DIR", help="Write the drafts into this folder.")
@click.option("--annotator", metavar="NAME", default="", help="Make the drafts for this annotator.")
@encoding_option
@whole_page_option
@language_option
@engine_option
@patterns_option
@model_option
@learned_option
@click.option(
    "--jsonl",
    type=PATH,
    metavar="FILE",
    help='Read {"id", "text"} records, one on each line, and print the suggestions instead of '
    "writing drafts. Give - to read standard input.",
)
@click.option(
    "--given-statements",
    is_flag=True,
    help="With --jsonl, take the statements that each record lists, and suggest only the links "
    "between them.",
)
@force_option
@json_option
@workers_option
@click.option(
    "--cluster",
    metavar="ADDRESS",
    help="Spread the work over several machines, through the Dask scheduler at this address "
    "(tcp://HOST:PORT).",
)
def command(
    paths: tuple[Path, ...],
    out: Path | None,
    annotator: str,
    encoding: str | None,
    whole_page: bool,
    jsonl: Path | None,
    given_statements: bool,
    force: bool,
    as_json: bool,
    workers: int | None,
    cluster: str | None,
    **overrides: Any,
) -> None:
    """Find likely arguments in each text, and write a draft of its annotation file.

    The draft holds suggested statements, and cues: words such as "because" that may signal an
    argument. A suggestion counts for nothing until you accept it. To go through them, run: argmine
    annotate FILE

    TEXT is a text, HTML, PDF or DOCX file, or a folder of them. The draft is written beside its
    text, or into annotations/ if the text is in corpora/.
    """
    if jsonl and (paths or out or annotator):
        raise click.UsageError(
            "--jsonl prints its results, and takes no TEXT, --out or --annotator."
        )
    if not jsonl and (given_statements or not paths):
        raise click.UsageError("Name a text or a folder, or give --jsonl FILE for records.")
    if workers and cluster is not None:
        raise click.UsageError("--cluster uses the cluster's own workers, and takes no --workers.")
    batch = Batch(**overrides)
    if jsonl:
        _mine_records(batch, jsonl, encoding, given_statements, workers, cluster)
        return
    sources = source_files(paths)
    for text in passed_over(paths, sources):
        notice(text)
    if not sources:
        raise ArgmineError(
            f"{', '.join(map(str, paths))}: no text (.txt, .md, .html, .pdf or .docx) is here. "
            "Name a text, or a folder that has some."
        )
    batch.check(sources[0].parent)
    destination = DraftDestination([path for path in paths if path.is_dir()], out, annotator)
    drafting = Drafting(
        batch, destination, destination.clashes(sources), encoding, force, whole_page
    )
    if cluster is None:
        size = sum(source.stat().st_size for source in sources if source.is_file())
        report_each(drafting.run, sources, as_json=as_json, workers=workers or _workers_for(size))
    else:
        reports = drafting.run_on_cluster(cluster, sources)
        print_reports(with_progress(reports, len(sources)), as_json=as_json)


def _workers_for(size: int) -> int | None:
    """All cores for much text, however few its files. Otherwise their number decides."""
    return os.cpu_count() if size >= _WORTH_WORKERS else None


def _mine_records(
    batch: Batch,
    path: Path,
    encoding: str | None,
    given: bool,
    workers: int | None,
    cluster: str | None,
) -> None:
    batch.check(path.parent)
    lines = read_lines(path, encoding)
    if cluster is not None:
        job = partial(_mine_record, batch.packed(path.parent), path, given)
        reports = on_cluster(cluster, job, lines, _RECORDS_A_TASK)
    else:
        if not workers:
            lines, size = _looking_ahead(lines)
            workers = _workers_for(size) or 1
        reports = in_parallel(partial(_mine_record, batch, path, given), lines, workers)
    countable = sys.stderr.isatty() and str(path) != "-"
    total = sum(1 for _ in read_lines(path, encoding)) if countable else None
    print_reports(with_progress(_without_repeated_notices(reports), total), as_json=True)


def _looking_ahead(lines: Iterator[tuple[int, str]]) -> tuple[Iterator[tuple[int, str]], int]:
    """The same lines, and their size as far as it decides whether workers are worth starting."""
    ahead, size = [], 0
    while size < _WORTH_WORKERS and (line := next(lines, None)):
        ahead.append(line)
        size += len(line[1])
    return chain(ahead, lines), size


def _without_repeated_notices(reports: Iterable[Report]) -> Iterator[Report]:
    said: set[str] = set()
    for report in reports:
        yield replace(report, notices=[text for text in report.notices if text not in said])
        if report.ok:  # an error names its line, and keeping each would fill the memory
            said.update(report.notices)


def _mine_record(batch: Batch, path: Path, given: bool, line: tuple[int, str]) -> Report:
    id = None
    try:
        record = read_record(line[1])
        id = record.get("id")
        suggester = batch.suggester(path.parent, record["text"])
        found = suggestions(record, suggester, given_statements=given)
    except ArgmineError as error:
        message = f"{path}:{line[0]}: {error}"
        return Report({"id": id, "error": message}, notices=[message], ok=False)
    return Report({"id": id, **found}, notices=[f"{path}: {text}" for text in suggester.notices])
