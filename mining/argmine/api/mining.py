"""From texts to drafts, and from records to suggestions.

A text is drafted in three steps. Only the first and the last need the disk, so the second can run
on another machine.
"""

import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from argmine.api.files import AnyPath, as_list, as_paths, no_progress, optional_path
from argmine.cluster import on_cluster
from argmine.document.checks.of_file import source_changed
from argmine.document.model import Document, LoadedFrom
from argmine.document.reanchoring import reanchor
from argmine.document.spans import new_document
from argmine.errors import ArgmineError, WrongCallError
from argmine.formats.exporter import Progress
from argmine.parallel import cores, in_parallel
from argmine.signatures import checked
from argmine.sources import Source, has_rows, passed_over, prepare_source, spread_authors
from argmine.sources.authors import DEBATE, several_authors
from argmine.sources.spreadsheets import spread_table
from argmine.storage.inputs import load_document, save_document, with_own_source
from argmine.storage.linked_files import gather
from argmine.storage.project import (
    CORPORA,
    EXTRACTED_SUFFIXES,
    TEXT_SUFFIXES,
    Settings,
    annotation_path,
    is_annotation,
    source_at,
    source_files,
)
from argmine.suggest.drafting import propose
from argmine.suggest.engine import LlmOptions
from argmine.suggest.llm.asking import AwaitedError, ServerError
from argmine.suggest.llm.metering import (
    Meter,
    Usage,
    Watch,
    about,
    at_once,
    current_meter,
    metered,
    reported,
    unwatched,
    with_usage,
)
from argmine.suggest.llm.server import asker_for, engine_and_llm
from argmine.suggest.ranking import read_lines, read_record, suggestions
from argmine.suggest.redrafting import redraft
from argmine.suggest.suggester import Batch
from argmine.text.decoding import MEGABYTE, SOURCE_LIMIT, TooLargeError, canonical
from argmine.text.words import base_language, counted, shorten

Notify = Callable[[str], object]
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# Less text than this is analysed sooner than another process can load spaCy.
_WORTH_WORKERS = MEGABYTE
# A record takes about as long to analyse as a cluster takes to schedule a task.
_RECORDS_A_TASK = 32


@dataclass(frozen=True)
class Drafted:
    """What became of one text: the open suggestions that its file `out` holds, or an `error`.

    >>> import argmine
    >>> argmine.mine_files("missing.txt")[0].error.startswith("missing.txt")
    True
    """

    file: Path
    out: Path | None = None
    statements: int = 0
    candidates: int = 0
    notices: tuple[str, ...] = ()
    error: str = ""
    links: int = 0


@checked
def mine(
    text: str | os.PathLike[str],
    *,
    language: str | None = None,
    annotator: str = "",
    encoding: str | None = None,
    engine: str | None = None,
    patterns: AnyPath | None = None,
    model: str | None = None,
    learned: AnyPath | None = None,
    llm_url: str | None = None,
    llm_model: str | None = None,
    llm_exchange: AnyPath | None = None,
    whole_page: bool = False,
    links: bool = False,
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
    engine, llm = engine_and_llm(engine, llm_url, llm_model, llm_exchange)
    batch = _batch(language, engine, patterns, model, learned, links, llm)
    if isinstance(text, str):
        document = with_own_source(new_document(_given_text(text), annotator=annotator), "text")
        batch = replace(batch, _settings=Settings())  # it belongs to no project
        folder, notices = Path(), list[str]()
    else:
        path = Path(text)
        place, folder = annotation_path(path, annotator), path.parent
        document, notices = _document_for(path, place, annotator, encoding, bool(whole_page))
    batch = batch.reusable(folder).for_document(document, folder)
    meter = _meter(batch, [folder], warnings.warn)
    with metered(meter), reported(meter):
        document, later = _with_suggestions(document, batch, folder)
    notices += later
    for notice in notices:
        warnings.warn(notice, stacklevel=3)
    return document


@checked
def mine_files(
    paths: AnyPath | Iterable[AnyPath],
    out: AnyPath | None = None,
    *,
    language: str | None = None,
    annotator: str = "",
    encoding: str | None = None,
    engine: str | None = None,
    patterns: AnyPath | None = None,
    model: str | None = None,
    learned: AnyPath | None = None,
    llm_url: str | None = None,
    llm_model: str | None = None,
    llm_exchange: AnyPath | None = None,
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
) -> list[Drafted]:
    """Write a draft for each text of some files and folders, and go on past one that fails.

    An annotation file that exists is left alone. With `force`, its open suggestions are replaced.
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
    engine, llm = engine_and_llm(engine, llm_url, llm_model, llm_exchange)
    batch = _batch(language, engine, patterns, model, learned, links, llm)
    if by_author := bool(by_author or authors or cuts):
        if len(given) != 1 or given[0].is_dir() or column is not None:
            raise WrongCallError("name one text, with no column, to cut it by author.")
        whole = prepare_source(given[0], encoding, whole_page=bool(whole_page))
        spread = spread_authors(whole, as_list(authors), cuts)
        found = _Found(pieces=list(spread.texts), notices=list(spread.notices))
    else:
        found = _texts_in(given, column, encoding, annotator)
    sources = [*found.texts, *found.pieces]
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
    run = _Run(batch, annotator, encoding, bool(whole_page), bool(force), cluster is not None)
    every_job = _jobs(sources, given, optional_path(out), annotator, set(found.pieces))
    # A table is mined again for its new rows, so it is no fault that the others have drafts.
    jobs = [job for job in every_job if force or not (job.is_piece and job.place.exists())]
    if kept := len(every_job) - len(jobs):
        notify(f"kept {counted(kept, 'draft')}. --force replaces their open suggestions.")

    def drafted(results: Iterable[Drafted]) -> list[Drafted]:
        done = list(progress(chain(found.failed, results), len(found.failed) + len(jobs)))
        if by_author:
            _start_debate([job.place for job in every_job], notify)
        return done

    if meter:
        if len(jobs) == 1:
            meter.watch = lambda usage: watch(usage.answered, usage.asked)
        suggested = _asking(_suggest, map(run.read, jobs), meter, workers, cluster)
        with reported(meter), closing(suggested):
            return drafted(map(_write, suggested))
    if cluster is None:
        size = sum(source.stat().st_size for source in sources if source.is_file())
        results = in_parallel(run.all_steps, jobs, workers or _workers_for(size))
    else:
        results = map(_write, on_cluster(cluster, _suggest, map(run.read, jobs)))
    return drafted(results)


@checked
def mine_records(
    path: AnyPath,
    *,
    given_statements: bool = False,
    links: bool = False,
    language: str | None = None,
    encoding: str | None = None,
    engine: str | None = None,
    patterns: AnyPath | None = None,
    model: str | None = None,
    learned: AnyPath | None = None,
    llm_url: str | None = None,
    llm_model: str | None = None,
    llm_exchange: AnyPath | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress = no_progress,
    notify: Notify = warnings.warn,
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
    engine, llm = engine_and_llm(engine, llm_url, llm_model, llm_exchange)
    batch = _batch(language, engine, patterns, model, learned, links, llm)
    meter = _meter(batch, [path.parent], notify, cluster)
    batch.check(path.parent)
    lines = read_lines(path, encoding)
    batch = batch if cluster is None else batch.packed(path.parent)
    job = partial(_mine_record, batch, path, bool(given_statements))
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


def _batch(
    language: str | None,
    engine: str | None,
    patterns: AnyPath | None,
    model: str | None,
    learned: AnyPath | None,
    links: bool,
    llm: LlmOptions,
) -> Batch:
    paths = optional_path(patterns), optional_path(learned)
    return Batch(language, engine, paths[0], model, paths[1], links=bool(links), llm=llm)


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
    if cluster is None:
        yield from at_once(job, items, meter, workers)
        return
    for result, usage in on_cluster(cluster, partial(with_usage, job), items):
        meter.count(usage)
        yield result


def _workers_for(size: int) -> int | None:
    """All cores for much text, however few its files. Otherwise their number decides."""
    return cores() if size >= _WORTH_WORKERS else None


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


def _document_for(
    path: Path, place: Path, annotator: str, encoding: str | None, whole_page: bool
) -> tuple[Document, list[str]]:
    """The annotation of a text file that is at `place`, or else an empty one, and notices."""
    if is_annotation(path):
        raise ArgmineError("this is an annotation file. Name the text that it is about.", path)
    earlier = _earlier_work(place)
    encoding = encoding or earlier.encoding or None
    source = prepare_source(path, encoding, whole_page=whole_page, annotated=earlier.source)
    blank, notices = source.blank_document(place, annotator=annotator), list(source.notices)
    if earlier == Document():
        # If someone begins the file meanwhile, saving the draft then keeps their work.
        origin = LoadedFrom(place.resolve(), {place.resolve(): earlier})
        return replace(blank, loaded_from=origin), notices
    _require_same_work(earlier, place, source, annotator)
    if earlier.finished:
        return earlier, notices
    if earlier.text != source.text:  # its text was moved, or is now read in another encoding
        earlier = replace(earlier, source=blank.source, encoding=blank.encoding, text=blank.text)
    if source_changed(earlier):
        earlier = reanchor(earlier).document
        notices.append(
            f"{place}: its text has changed, so its words were looked for again. To list any that "
            f"were not found, run: argmine validate {place}"
        )
    if earlier.set_aside:
        count = counted(len(earlier.set_aside), "passage stays", "passages stay")
        notices.append(f"{place}: {count} set aside, with no suggestions.")
    return earlier, notices


def _earlier_work(place: Path) -> Document:
    try:
        return load_document(place) if place.exists() else Document()
    except ArgmineError as error:
        raise ArgmineError(
            f"{place} cannot be read, and may hold work. Mend it, or move it away.\n{error}"
        ) from None


def _require_same_work(earlier: Document, place: Path, source: Source, annotator: str) -> None:
    if annotator and earlier.annotator not in ("", annotator):
        raise ArgmineError(
            f"{place} is the work of {earlier.annotator}, not of {annotator}. Choose another --out."
        )
    named = source_at(earlier.source, place)
    is_another = earlier.text not in (None, source.text) and not named.samefile(source.path)
    if is_another or not earlier.source:
        raise ArgmineError(f"{place} is not an annotation of this text. Rename one of the two.")


def _with_suggestions(document: Document, batch: Batch, folder: Path) -> tuple[Document, list[str]]:
    """The document with a new draft of its text, which is in this folder, and notices."""
    if document.finished:
        return document, ["its annotation is finished, and stays as it is."]
    text = document.text or ""
    suggester = batch.suggester(folder, text, document.language)
    if not document.language or base_language(document.language) != suggester.language:
        document = replace(document, language=suggester.language)
    if batch.settings(folder).table("suggest").get("enabled", True):
        draft = propose(document, suggester, links=batch.links)
        return redraft(document, draft.proposals), [*suggester.notices, *draft.notices]
    return redraft(document, Document()), ["argmine.toml switches suggestions off."]


@dataclass(frozen=True)
class _Found:
    """The texts that some paths stand for."""

    texts: list[Path] = field(default_factory=list)
    pieces: list[Path] = field(default_factory=list)  # those that were written out of one file
    notices: list[str] = field(default_factory=list)
    failed: list[Drafted] = field(default_factory=list)


def _texts_in(
    given: Sequence[Path], column: str | None, encoding: str | None, annotator: str
) -> _Found:
    tables = [path for path in dict.fromkeys(given) if has_rows(path, annotator)]
    if column is not None and not tables:  # a spreadsheet may save its table as .txt
        tables = list(given)
    others = [path for path in given if path not in tables]
    found = _Found()
    for table in tables:
        spread = _attempt(table, partial(spread_table, table, column, encoding))
        if isinstance(spread, Drafted):
            found.failed.append(spread)
        else:
            found.pieces.extend(spread.texts)
            found.notices.extend(spread.notices)
    found.texts.extend(source_files(others))
    found.notices.extend(passed_over(others, found.texts))
    return found


def _start_debate(places: Sequence[Path], notify: Notify) -> None:
    if drafts := [place for place in places if place.exists()]:
        debate = drafts[0].with_name(f"{DEBATE}.yaml")
        gathered = gather(drafts, debate)
        for error in gathered.errors:
            notify(error)
        keys = shorten(", ".join(gathered.file.document.documents))
        notify(f"{debate} is the debate of {keys}. To go on, run: argmine annotate {debate}")


@dataclass(frozen=True)
class _Job:
    path: Path
    place: Path
    first_there: Path  # the first text of the run whose draft goes to that place
    is_piece: bool  # of a file that holds many texts


def _jobs(
    sources: Sequence[Path],
    given: Sequence[Path],
    out: Path | None,
    annotator: str,
    pieces: set[Path],
) -> list[_Job]:
    """Below `out`, a text keeps its place within the folder that was named."""
    folders = [folder for path in given if path.is_dir() for folder in (path / CORPORA, path)]

    def place_of(source: Path) -> Path:
        if not out:
            return annotation_path(source, annotator)
        folder = next((each for each in folders if each in source.parents), source.parent)
        return out / source.relative_to(folder).with_suffix(".yaml")

    taken: dict[Path, Path] = {}
    places = {source: place_of(source) for source in sources}
    return [
        _Job(source, place, taken.setdefault(place.resolve(), source), source in pieces)
        for source, place in places.items()
    ]


@dataclass(frozen=True)
class _Work:
    """A text on its way through the steps. One that failed goes on as a `Drafted`."""

    job: _Job
    batch: Batch
    document: Document
    notices: Sequence[str]


@dataclass(frozen=True)
class _Run:
    batch: Batch
    annotator: str
    encoding: str | None
    whole_page: bool
    force: bool
    is_remote: bool

    def all_steps(self, job: _Job) -> Drafted:
        return _write(_suggest(self.read(job)))

    def read(self, job: _Job) -> _Work | Drafted:
        return _attempt(job.path, partial(self._read, job))

    def _read(self, job: _Job) -> _Work:
        path, place = job.path, job.place
        if job.first_there != path:
            raise ArgmineError(
                f"the draft of {job.first_there} would be written to {place} too. Rename one of "
                "the two texts."
            )
        if place.exists() and not (self.force or is_annotation(path)):
            raise ArgmineError(
                f"{place} exists, and is kept. --force replaces its open suggestions, and keeps "
                "what a person decided."
            )
        encoding = None if job.is_piece else self.encoding  # which is that of its original
        document, notices = _document_for(path, place, self.annotator, encoding, self.whole_page)
        if not job.is_piece:
            notices += several_authors(document.text or "", path)
        batch = self.batch.packed(path.parent) if self.is_remote else self.batch
        return _Work(job, batch.for_document(document, path.parent), document, notices)


def _suggest(work: _Work | Drafted) -> _Work | Drafted:
    if isinstance(work, Drafted):
        return work
    path = work.job.path

    def suggested() -> _Work:
        document, notices = _with_suggestions(work.document, work.batch, path.parent)
        notices = [*work.notices, *(f"{path}: {notice}" for notice in notices)]
        return replace(work, document=document, notices=notices)

    with about(path.stem):
        return _attempt(path, suggested)


def _write(work: _Work | Drafted) -> Drafted:
    if isinstance(work, Drafted):
        return work
    job, document = work.job, work.document

    def written() -> Drafted:
        save_document(document, job.place)
        statements = sum(each.proposed for each in document.statements.values())
        candidates = sum(not each.disposition for each in document.candidates)
        links = sum(each.proposed for each in document.links.values())
        notices = tuple(work.notices)
        return Drafted(job.path, job.place, statements, candidates, notices, links=links)

    return _attempt(job.path, written)


def _attempt(path: Path, step: Callable[[], _Result]) -> _Result | Drafted:
    try:
        return step()
    except ArgmineError as error:
        message = _own_to_the_text(error).naming(path)
    except OSError as error:
        message = f"{error.filename or path}: {error.strerror}."
    except MemoryError:
        message = f"{path}: there is not enough memory for this file. Split it into parts."
    return Drafted(path, error=message)


def _own_to_the_text(error: ArgmineError) -> ArgmineError:
    """An error without what holds for all texts of the run, which is said once at its end."""
    if isinstance(error, ServerError):
        raise error
    if isinstance(error, AwaitedError):
        current_meter().count(Usage(awaited=len(error.requests)))
        return ArgmineError("\n  ".join(["its draft awaits an answer to:", *error.requests]))
    return error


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
        return {"id": id, "error": f"{path}:{line[0]}: {_own_to_the_text(error)}"}, []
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
