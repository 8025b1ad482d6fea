"""From a text to its draft, in three steps, of which only the first and last need the disk."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from argmine.api.mining import blank_draft, with_suggestions
from argmine.cli.common import Report, attempt
from argmine.cluster import on_cluster
from argmine.document.model import Document
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import create_file
from argmine.storage.project import is_annotation
from argmine.suggest.batch import Batch, DraftDestination
from argmine.text.display import counted


@dataclass(frozen=True)
class _Draft:
    batch: Batch
    path: Path
    document: Document
    notices: Sequence[str]


@dataclass(frozen=True)
class Drafting:
    batch: Batch
    destination: DraftDestination
    clashes: Mapping[Path, Path]
    encoding: str | None
    force: bool
    whole_page: bool

    def run(self, path: Path) -> Report:
        return self._write(_suggest(self._read(self.batch, path)))

    def run_on_cluster(self, address: str, paths: Sequence[Path]) -> Iterator[Report]:
        """Texts are read and drafts are written here, since the workers may have other disks."""
        drafts = (attempt(lambda p: self._read(self.batch.packed(p.parent), p), p) for p in paths)
        return map(self._write, on_cluster(address, _suggest, drafts))

    def _read(self, batch: Batch, path: Path) -> _Draft:
        place = self.destination.place(path)
        if other := self.clashes.get(path):
            raise ArgmineError(
                f"the draft of {other} would be written to {place} too. Rename one of the two "
                "texts.",
                path,
            )
        if place.exists() and not (self.force or is_annotation(path)):
            raise ArgmineError(f"{place} exists, and is kept. Use --force to draft it anew.", path)
        document, notices = blank_draft(
            path, place, self.encoding, self.destination.annotator, self.whole_page
        )
        return _Draft(batch, path, document, notices)

    def _write(self, work: _Draft | Report) -> Report:
        if isinstance(work, Report):
            return work
        place, document = self.destination.place(work.path), work.document
        written = attempt(lambda _: create_file(place, document, force=self.force), work.path)
        if isinstance(written, Report):
            return written
        statements, candidates = len(document.statements), len(document.candidates)
        counts = {"statements": statements, "candidates": candidates}
        summary = f"{counted(statements, 'proposed statement')}, {counted(candidates, 'candidate')}"
        record = {"file": str(work.path), "out": str(place), **counts}
        return Report(record, f"{place}: {summary}", work.notices)


def _suggest(work: _Draft | Report) -> _Draft | Report:
    return (
        work if isinstance(work, Report) else attempt(lambda _: _with_suggestions(work), work.path)
    )


def _with_suggestions(work: _Draft) -> _Draft:
    document, notices = with_suggestions(work.document, work.batch, work.path.parent)
    notices = [f"{work.path}: {notice}" for notice in notices]
    return replace(work, document=document, notices=[*work.notices, *notices])
