"""`argmine mine`."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from argmine.cli.common import (
    PATH,
    Report,
    force_option,
    json_option,
    notice,
    report_each,
    say_json,
    with_progress,
    workers_option,
)
from argmine.document.spans import new_document
from argmine.errors import ArgmineError
from argmine.parallel import in_parallel
from argmine.sources import prepare_source
from argmine.storage.annotation_file import create_file
from argmine.storage.project import is_annotation, source_files, source_reference
from argmine.suggest.batch import Batch, Destination
from argmine.suggest.records import read_lines, read_record, suggestions
from argmine.suggest.suggester import draft, seems_foreign
from argmine.text.display import counted
from argmine.text.source import MEGABYTE

# Less text than this is analysed sooner than another process can load spaCy.
_WORTH_WORKERS = MEGABYTE

encoding_option = click.option(
    "--encoding", metavar="E", help="The texts' encoding, where it is not UTF-8."
)
language_option = click.option(
    "--language", metavar="L", help="The texts' language, such as en or de [told from the text]."
)
engine_option = click.option(
    "--engine", metavar="NAME", help="The installed engine that makes the suggestions [rules]."
)
patterns_option = click.option(
    "--patterns", type=PATH, metavar="FILE", help="A YAML file that adds or mutes cue patterns."
)
model_option = click.option(
    "--model", metavar="NAME", help="An installed spaCy pipeline, for patterns that need its tags."
)
learned_option = click.option(
    "--learned", type=PATH, metavar="MODEL", help="A file that argmine learn wrote."
)


@click.command("mine")
@click.argument("paths", metavar="TEXT...", nargs=-1, type=PATH)
@click.option("--out", type=PATH, metavar="DIR", help="Write the drafts into this folder.")
@click.option("--annotator", metavar="NAME", default="", help="Whose drafts these are.")
@encoding_option
@language_option
@engine_option
@patterns_option
@model_option
@learned_option
@click.option(
    "--jsonl",
    type=PATH,
    metavar="FILE",
    help='Read {"id", "text"} records (- for stdin), and print suggestions instead of drafts.',
)
@click.option(
    "--given-statements", is_flag=True, help="With --jsonl, rank each record's own statements."
)
@force_option
@json_option
@workers_option
def command(
    paths: tuple[Path, ...],
    out: Path | None,
    annotator: str,
    encoding: str | None,
    jsonl: Path | None,
    given_statements: bool,
    force: bool,
    as_json: bool,
    workers: int | None,
    **overrides: Any,
) -> None:
    """Draft an annotation file for each text, with open candidates and proposed statements.

    TEXT is a text, HTML, PDF or DOCX file, or a folder of them. A draft goes beside its text, or
    into annotations/ if the text is in corpora/. Go through it with: argmine annotate FILE
    """
    if jsonl and (paths or out or annotator):
        raise click.UsageError(
            "--jsonl prints its results, and takes no TEXT, --out or --annotator."
        )
    if not jsonl and (given_statements or not paths):
        raise click.UsageError("Name a text or a folder, or give --jsonl FILE for records.")
    batch = Batch(**overrides)
    if jsonl:
        _mine_records(batch, jsonl, encoding, given_statements, workers)
        return
    if not (sources := source_files(paths)):
        raise ArgmineError(
            f"{', '.join(map(str, paths))}: no text (.txt, .md, .html, .pdf or .docx) is here."
        )
    batch.check(sources[0].parent)
    destination = Destination([path for path in paths if path.is_dir()], out, annotator)
    job = partial(_mine_file, batch, destination, destination.clashes(sources), encoding, force)
    size = sum(source.stat().st_size for source in sources if source.is_file())
    report_each(job, sources, as_json=as_json, workers=workers or _workers_for(size))


def _workers_for(size: int) -> int | None:
    """All cores for much text, however few its files. Otherwise their number decides."""
    return os.cpu_count() if size >= _WORTH_WORKERS else None


def _mine_file(
    batch: Batch,
    destination: Destination,
    clashes: Mapping[Path, Path],
    encoding: str | None,
    force: bool,
    path: Path,
) -> Report:
    place = destination.place(path)
    if path in clashes:
        raise ArgmineError(f"{clashes[path]} has its draft at {place} too. Rename one.", path)
    if is_annotation(path):
        raise ArgmineError("this is an annotation file. Name the text that it is about.", path)
    if place.exists() and not force:
        raise ArgmineError(f"{place} exists, and is kept. Use --force to draft it anew.", path)
    source = prepare_source(path, encoding)
    suggester = batch.suggester(path.parent, source.text)
    reference = source_reference(source.path, place)
    document = new_document(source.text, reference, suggester.language, destination.annotator)
    document = replace(document, encoding=source.encoding)
    if batch.settings(path.parent).table("suggest").get("enabled", True):
        document = draft(document, suggester)
        notices = [*suggester.notices]
    else:
        notices = ["argmine.toml switches suggestions off, so the draft is empty."]
    if not batch.named_language(path.parent) and seems_foreign(source.text):
        notices.append("this seems to be neither English nor German. Name its --language.")
    create_file(place, document, force=force)
    statements, candidates = len(document.statements), len(document.candidates)
    return Report(
        {"file": str(path), "out": str(place), "statements": statements, "candidates": candidates},
        f"{place}: {counted(statements, 'proposed statement')}, {counted(candidates, 'candidate')}",
        [*source.notices, *(f"{path}: {text}" for text in notices)],
    )


def _mine_records(
    batch: Batch, path: Path, encoding: str | None, given: bool, workers: int | None
) -> None:
    lines = read_lines(path, encoding)
    batch.check(path.parent)
    workers = workers or _workers_for(sum(len(line) for _, line in lines)) or 1
    reports = in_parallel(partial(_mine_record, batch, path, given), lines, workers)
    said: set[str] = set()
    ok = True
    for report in with_progress(reports, len(lines)):
        for text in report.notices:
            if text not in said:
                said.add(text)
                notice(text)
        say_json(report.record)
        ok = ok and report.ok
    if not ok:
        raise click.exceptions.Exit(1)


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
