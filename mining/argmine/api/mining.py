"""From texts to drafts, and from records to suggestions."""

import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar, Unpack

from argmine.api.files import AnyPath, as_list, as_paths, no_progress, optional_path
from argmine.api.text_jobs import (
    Drafted,
    Job,
    Notify,
    Run,
    document_for,
    jobs_for,
    own_to_the_text,
    start_debate,
    suggest_for,
    texts_by_author,
    texts_in,
    with_suggestions,
    write_draft,
)
from argmine.document.model import Document
from argmine.document.spans import new_document
from argmine.errors import ArgmineError, WrongCallError
from argmine.parallel import Progress, cores, in_parallel, on_cluster
from argmine.signatures import checked
from argmine.storage.inputs import with_own_source
from argmine.storage.project import (
    EXTRACTED_SUFFIXES,
    TEXT_SUFFIXES,
    Settings,
    annotation_path,
)
from argmine.study.team import notices_for_nobody, texts_of_others
from argmine.suggest.engine import LlmOptions
from argmine.suggest.llm.metering import (
    Meter,
    Watch,
    about,
    at_once,
    metered,
    reported,
    sending_from,
    unwatched,
)
from argmine.suggest.llm.server import asker_for
from argmine.suggest.records import read_lines, read_record, suggestions
from argmine.suggest.suggester import Batch, EngineKeywords
from argmine.text.decoding import MEGABYTE, SOURCE_LIMIT, TooLargeError, canonical
from argmine.text.words import counted

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# Less text than this is analysed sooner than another process can load spaCy.
_WORTH_WORKERS = MEGABYTE
# A record takes about as long to analyse as a cluster takes to schedule a task.
_RECORDS_A_TASK = 32


@checked
def mine(
    text: str | os.PathLike[str],
    *,
    annotator: str = "",
    encoding: str | None = None,
    whole_page: bool = False,
    links: bool = False,
    **engine: Unpack[EngineKeywords],
) -> Document:
    """Draft a document, with open candidates and proposed statements. It is not saved.

    Give the text itself as a str, or a text, HTML, PDF or DOCX file as a Path. A file is mined
    under its project's `argmine.toml`, which the other arguments override. If it has an annotation
    file already, the draft holds all that a person decided there. What the command would print as
    a notice is given as a warning. Of a web page only the article is taken, unless `whole_page` is
    set. With `links`, a main claim and a link from each statement are proposed too. The arguments
    that begin with `llm_` are for `engine="llm"`; see docs/language-models.md.

    >>> import argmine
    >>> draft = argmine.mine("We should build the tram, because the buses are full.")
    >>> [statement.text for statement in draft.statements.values()]
    ['We should build the tram.', 'The buses are full.']
    >>> [candidate.cue for candidate in draft.candidates]
    ['because']
    """
    batch = Batch.of(engine, links=links)
    if isinstance(text, str):
        document = with_own_source(new_document(_given_text(text), annotator=annotator), "text")
        batch = replace(batch, _settings=Settings())  # it belongs to no project
        folder, notices = Path(), list[str]()
    else:
        path = Path(text)
        place, folder = annotation_path(path, annotator), path.parent
        document, notices = document_for(path, place, annotator, encoding, whole_page)
    batch = batch.reusable(folder).for_document(document, folder)
    meter = _meter(batch, [folder], warnings.warn)
    with metered(meter), reported(meter):
        document, later = with_suggestions(document, batch, folder)
    notices += later
    for notice in notices:
        warnings.warn(notice, stacklevel=3)
    return document


def _given_text(given: str) -> str:
    text = canonical(given)
    if not text.strip():
        raise ArgmineError("text is empty. Give the text to analyse.")
    if text.lower().endswith(TEXT_SUFFIXES + EXTRACTED_SUFFIXES) and (
        len(text.split()) == 1 or os.path.exists(text)  # noqa: PTH110 (it bears any length)
    ):
        raise ArgmineError(f"text looks like the name of a file. Give it as Path({given!r}).")
    try:
        size = len(text.encode())
    except UnicodeEncodeError:
        raise ArgmineError("text holds half of a character (a surrogate). Take it out.") from None
    if size > SOURCE_LIMIT:
        raise TooLargeError(f"text is over the limit of {SOURCE_LIMIT // MEGABYTE} MB. Split it.")
    return text


@checked
def mine_files(
    paths: AnyPath | Iterable[AnyPath],
    out: AnyPath | None = None,
    *,
    annotator: str = "",
    encoding: str | None = None,
    whole_page: bool = False,
    links: bool = False,
    column: str | None = None,
    by_author: bool = False,
    authors: str | Iterable[str] = (),
    cuts: Mapping[str, str] | None = None,
    force: bool = False,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = no_progress,
    notify: Notify = warnings.warn,
    watch: Watch = unwatched,
    **engine: Unpack[EngineKeywords],
) -> list[Drafted]:
    """Write a draft for each text of some files and folders, and go on past one that fails.

    An annotation file that exists is left alone. With `force`, its open suggestions are replaced.
    In a project with assignments, an `annotator` gets drafts only of their own texts.
    `cluster` is the address of a Dask scheduler. `notify` is told which files were passed over,
    and where a language model is sent the texts. For a single text, `watch` is told now and then
    how many requests are answered, and how many were asked.

    A table gives a text for each row, from its `column`. With `by_author`, one file gives a text
    for each of its authors, or for those in `authors`, and debate.yaml is written beside their
    drafts. `cuts` has the words at which each author begins, with that author's name. `notify` is
    told what was taken.

    >>> import argmine, pathlib
    >>> _ = pathlib.Path("tram.txt").write_text("We need a tram, because the buses are full.")
    >>> [(each.out.name, each.statements) for each in argmine.mine_files("tram.txt")]
    [('tram.yaml', 2)]
    """
    given = as_paths(paths)
    batch = Batch.of(engine, links=links)
    if by_author := bool(by_author or authors or cuts):
        if len(given) != 1 or given[0].is_dir() or column is not None:
            raise WrongCallError("name one text, with no column, to cut it by author.")
        found = texts_by_author(given[0], as_list(authors), cuts, encoding, whole_page)
    else:
        found = texts_in(given, column, encoding, annotator)
    others = {text for path in given if annotator for text in texts_of_others(path, annotator)}
    sources = [source for source in (*found.texts, *found.pieces) if source not in others]
    meter = _meter(batch, dict.fromkeys(source.parent for source in sources), notify, cluster)
    for notice in found.notices:
        notify(notice)
    if not sources:
        if found.failed:
            return list(progress(found.failed, len(found.failed)))
        raise ArgmineError(
            f"{', '.join(map(str, given)) or 'paths'}: no text (.txt, .md, .html, .pdf or .docx) "
            "is here. Name a text, or a folder that has some."
        )
    batch.check(sources[0].parent)
    run = Run(batch, annotator, encoding, whole_page, force)
    every_job = jobs_for(sources, given, optional_path(out), annotator, set(found.pieces))
    # A table is mined again for its new rows, so it is no fault that the others have drafts.
    jobs = [job for job in every_job if force or not (job.is_piece and job.is_done)]
    for notice in _about_jobs(every_job, jobs, has_owner=bool(annotator or out)):
        notify(notice)
    if meter and len(jobs) == 1:
        meter.watch = lambda usage: watch(usage.answered, usage.asked)
    with reported(meter), closing(_drafts(run, jobs, meter, workers, cluster)) as drafts:
        done = list(progress(chain(found.failed, drafts), len(found.failed) + len(jobs)))
        if by_author:
            start_debate([job.place for job in every_job if job.is_done], notify)
    return done


def _drafts(
    run: Run, jobs: Sequence[Job], meter: Meter | None, workers: int | None, cluster: str | None
) -> Generator[Drafted, None, None]:
    """The work is shared among threads that wait for a model, a cluster's workers, or processes."""
    if meter:
        with closing(_asking(suggest_for, map(run.read, jobs), meter, workers, cluster)) as asked:
            yield from map(write_draft, asked)
    elif cluster is not None:
        yield from map(write_draft, on_cluster(cluster, suggest_for, map(run.read_to_send, jobs)))
    else:
        size = sum(job.path.stat().st_size for job in jobs if job.path.is_file())
        yield from in_parallel(run.all_steps, jobs, workers or _workers_for(size))


def _about_jobs(every_job: Sequence[Job], jobs: Sequence[Job], *, has_owner: bool) -> Iterator[str]:
    if kept := len(every_job) - len(jobs):
        yield f"kept {counted(kept, 'draft')}. --force replaces their open suggestions."
    if not has_owner:
        yield from notices_for_nobody(job.place for job in jobs)


@checked
def mine_records(
    path: AnyPath,
    *,
    given_statements: bool = False,
    links: bool = False,
    encoding: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = no_progress,
    notify: Notify = warnings.warn,
    **engine: Unpack[EngineKeywords],
) -> Iterator[dict[str, Any]]:
    """The suggestions for each record of a JSON Lines file, which is read as they are asked for.

    Each is a dict as `mine --jsonl` prints it, with an `error` if the record could not be used.
    The path - is standard input. `notify` is given each notice once.

    >>> import argmine, pathlib
    >>> _ = pathlib.Path("a.jsonl").write_text('{"id": 1, "text": "We stay, because it rains."}')
    >>> [(each["id"], len(each["statements"])) for each in argmine.mine_records("a.jsonl")]
    [(1, 2)]
    """
    path = Path(path)
    batch = Batch.of(engine, links=links)
    meter = _meter(batch, [path.parent], notify, cluster)
    batch.check(path.parent)
    lines = read_lines(path, encoding)
    batch = batch if cluster is None or meter else batch.packed(path.parent)
    job = partial(_mine_record, batch, path, given_statements)
    results: Iterator[tuple[dict[str, Any], list[str]]]
    if meter:
        results = _asking(job, lines, meter, workers, cluster)
    elif cluster is not None:
        results = on_cluster(cluster, job, lines, _RECORDS_A_TASK)
    else:
        if not workers:
            lines, size = _looking_ahead(lines)
            workers = _workers_for(size) or 1
        results = in_parallel(job, lines, workers)
    if progress is not no_progress and path.is_file():  # a stream cannot be counted first
        results = iter(progress(results, sum(1 for _ in read_lines(path, encoding))))
    return _with_notices_once(results, notify, meter)


def _looking_ahead(lines: Iterator[tuple[int, str]]) -> tuple[Iterator[tuple[int, str]], int]:
    """The same lines, and their size as far as it decides whether workers are worth starting."""
    ahead, size = [], 0
    while size < _WORTH_WORKERS and (line := next(lines, None)):
        ahead.append(line)
        size += len(line[1])
    return chain(ahead, lines), size


def _mine_record(
    batch: Batch, path: Path, given: bool, line: tuple[int, str]
) -> tuple[dict[str, Any], list[str]]:
    id = None
    try:
        record = read_record(line[1])
        id = record.get("id")
        suggester = batch.suggester(path.parent, record["text"])
        with about(str(line[0] if id is None else id)):
            found = suggestions(record, suggester, given_statements=given, links=batch.links)
    except ArgmineError as error:
        return {"id": id, "error": f"{path}:{line[0]}: {own_to_the_text(error)}"}, []
    return {"id": id, **found}, [f"{path}: {text}" for text in suggester.notices]


def _with_notices_once(
    results: Iterable[tuple[dict[str, Any], list[str]]], notify: Notify, meter: Meter | None
) -> Iterator[dict[str, Any]]:
    said: set[str] = set()
    with reported(meter):
        for record, notices in results:
            for notice in notices:
                if notice not in said:
                    said.add(notice)
                    notify(notice)
            yield record


# Sharing out the work.


def _meter(
    batch: Batch, folders: Iterable[Path], notify: Notify, cluster: str | None = None
) -> Meter | None:
    """If a language model is to be asked: a meter, after saying where the texts will go."""
    found: dict[LlmOptions, None] = {}
    for folder in folders:
        with suppress(ArgmineError):  # faulty settings are reported with the folder's texts
            found |= {llm: None} if (llm := batch.llm_for(folder)) else {}
    if found and batch.llm.exchange and cluster is not None:
        raise WrongCallError("--llm-exchange works on this machine, and takes no --cluster.")
    for llm in found:
        notify(asker_for(llm).destination)
    return Meter(notify) if found else None


def _asking(
    job: Callable[[_Item], _Result],
    items: Iterable[_Item],
    meter: Meter,
    workers: int | None,
    cluster: str | None,
) -> Generator[_Result, None, None]:
    """Here, threads do the waiting. Processes would die at Ctrl-C with answers under way."""
    with nullcontext(workers) if cluster is None else sending_from(cluster, meter) as most:
        yield from at_once(job, items, meter, most)


def _workers_for(size: int) -> int | None:
    """All cores for much text, however few its files. Otherwise their number decides."""
    return cores() if size >= _WORTH_WORKERS else None
