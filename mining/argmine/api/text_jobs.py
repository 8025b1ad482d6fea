"""Drafting the texts that some paths stand for, each of which may fail by itself.

A text is drafted in three steps. Only the first and the last need the disk, so the second can run
on another machine.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from argmine.document.checks.of_file import source_changed
from argmine.document.model import Document, LoadedFrom
from argmine.document.reanchoring import reanchor
from argmine.errors import ArgmineError, failure_on
from argmine.sources import Source, has_rows, passed_over, prepare_source, spread_authors
from argmine.sources.authors import DEBATE, several_authors
from argmine.sources.spreadsheets import spread_table
from argmine.storage.inputs import load_document, save_document
from argmine.storage.linked_files import gather
from argmine.storage.project import (
    CORPORA,
    annotation_path,
    is_annotation,
    source_at,
    source_files,
)
from argmine.suggest.drafting import propose, redraft
from argmine.suggest.llm.asking import AwaitedError, ServerError
from argmine.suggest.llm.metering import Usage, about, current_meter
from argmine.suggest.suggester import Batch
from argmine.text.words import base_language, counted, shorten

Notify = Callable[[str], object]
_Result = TypeVar("_Result")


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

    def record(self) -> dict[str, object]:
        if self.error:
            return {"file": str(self.file), "error": self.error}
        counts = {"statements": self.statements, "candidates": self.candidates}
        counts |= {"links": self.links} if self.links else {}
        return {"file": str(self.file), "out": str(self.out), **counts}

    def __str__(self) -> str:
        statements = counted(self.statements, "proposed statement")
        links = f", {counted(self.links, 'proposed link')}" if self.links else ""
        candidates = counted(self.candidates, "candidate")
        return self.error or f"{self.out}: {statements}{links}, {candidates}"


@dataclass(frozen=True)
class Found:
    """The texts that some paths stand for."""

    texts: list[Path] = field(default_factory=list)
    pieces: list[Path] = field(default_factory=list)  # those that were written out of one file
    notices: list[str] = field(default_factory=list)
    failed: list[Drafted] = field(default_factory=list)


def texts_in(
    given: Sequence[Path], column: str | None, encoding: str | None, annotator: str
) -> Found:
    tables = [path for path in dict.fromkeys(given) if has_rows(path, annotator)]
    if column is not None and not tables:  # a spreadsheet may save its table as .txt
        tables = list(given)
    others = [path for path in given if path not in tables]
    found = Found()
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


def texts_by_author(
    path: Path,
    authors: Iterable[str],
    cuts: Mapping[str, str] | None,
    encoding: str | None,
    whole_page: bool,
) -> Found:
    spread = spread_authors(prepare_source(path, encoding, whole_page=whole_page), authors, cuts)
    return Found(pieces=list(spread.texts), notices=list(spread.notices))


@dataclass(frozen=True)
class Job:
    path: Path
    place: Path
    first_there: Path  # the first text of the run whose draft goes to that place
    is_piece: bool  # of a file that holds many texts
    is_elsewhere: bool  # its place is in a folder that the user chose

    @property
    def is_done(self) -> bool:
        """Has it a draft? In a chosen folder, the file of that name may be another text's."""
        if not (self.is_elsewhere and self.place.exists()):
            return self.place.exists()
        try:
            return source_at(load_document(self.place).source, self.place).samefile(self.path)
        except (ArgmineError, OSError):
            return False


def jobs_for(
    sources: Sequence[Path],
    given: Sequence[Path],
    out: Path | None,
    annotator: str,
    pieces: set[Path],
) -> list[Job]:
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
        Job(source, place, taken.setdefault(place.resolve(), source), source in pieces, bool(out))
        for source, place in places.items()
    ]


@dataclass(frozen=True)
class _Work:
    """A text on its way through the steps. One that failed goes on as a `Drafted`."""

    job: Job
    batch: Batch
    document: Document
    notices: Sequence[str]


@dataclass(frozen=True)
class Run:
    batch: Batch
    annotator: str
    encoding: str | None
    whole_page: bool
    force: bool

    def all_steps(self, job: Job) -> Drafted:
        return write_draft(suggest_for(self.read(job)))

    def read(self, job: Job) -> _Work | Drafted:
        return _attempt(job.path, partial(self._read, job))

    def read_to_send(self, job: Job) -> _Work | Drafted:
        """With all that another machine needs from this one's disk."""
        return _attempt(job.path, partial(self._read, job, packed=True))

    def _read(self, job: Job, *, packed: bool = False) -> _Work:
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
        document, notices = document_for(path, place, self.annotator, encoding, self.whole_page)
        if not job.is_piece:
            notices += several_authors(document.text or "", path)
        batch = self.batch.packed(path.parent) if packed else self.batch
        return _Work(job, batch.for_document(document, path.parent), document, notices)


def suggest_for(work: _Work | Drafted) -> _Work | Drafted:
    if isinstance(work, Drafted):
        return work
    path = work.job.path

    def suggested() -> _Work:
        document, notices = with_suggestions(work.document, work.batch, path.parent)
        notices = [*work.notices, *(f"{path}: {notice}" for notice in notices)]
        return replace(work, document=document, notices=notices)

    with about(path.stem):
        return _attempt(path, suggested)


def write_draft(work: _Work | Drafted) -> Drafted:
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


def start_debate(drafts: Sequence[Path], notify: Notify) -> None:
    if drafts:
        debate = drafts[0].with_name(f"{DEBATE}.yaml")
        gathered = gather(drafts, debate)
        for error in gathered.errors:
            notify(error)
        keys = shorten(", ".join(gathered.file.document.documents))
        # The debate has no pairs to offer until its documents' drafts are checked.
        notify(
            f"{debate} is the debate of {keys}. "
            f"To check their drafts first, run: argmine annotate {debate.parent}"
        )


def _attempt(path: Path, step: Callable[[], _Result]) -> _Result | Drafted:
    try:
        return step()
    except ArgmineError as error:
        message = failure_on(path, own_to_the_text(error))
    except (OSError, MemoryError) as error:
        message = failure_on(path, error)
    return Drafted(path, error=message)


def own_to_the_text(error: ArgmineError) -> ArgmineError:
    """An error without what holds for all texts of the run, which is said once at its end."""
    if isinstance(error, ServerError):
        raise error
    if isinstance(error, AwaitedError):
        current_meter().count(Usage(awaited=len(error.requests)))
        return ArgmineError("\n  ".join(["its draft awaits an answer to:", *error.requests]))
    return error


# The first two steps, which `mine` takes too.


def document_for(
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


def with_suggestions(document: Document, batch: Batch, folder: Path) -> tuple[Document, list[str]]:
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
