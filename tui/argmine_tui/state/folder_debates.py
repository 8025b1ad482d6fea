"""The debates that a folder's list of documents shows, and starting one from there."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.storage.debate_files import documents_in, gather
from argmine.storage.project import ANNOTATION_SUFFIXES, ANNOTATIONS, files_in
from argmine.study.assignments import Assignment, document_name


class FolderDebates:
    def __init__(self, folder: Path, annotator: str, documents: Sequence[Assignment]) -> None:
        annotations = folder / ANNOTATIONS
        self._own_folder = annotations / annotator if annotator or annotations.is_dir() else folder
        self._names = {each.name for each in documents}
        own = {each.annotation.resolve() for each in documents}
        # Each debate with its documents. An annotator sees those that have one of theirs.
        self.found: dict[Assignment, list[Path]] = {}
        for path in files_in(folder, ANNOTATION_SUFFIXES):
            named = [] if path.resolve() in own else _documents(path)
            if named and not (annotator and own.isdisjoint(named)):
                self.found[self._row(path)] = named

    def _row(self, path: Path) -> Assignment:
        folder = next(each for each in (self._own_folder, path.parent) if path.is_relative_to(each))
        return Assignment(document_name(path, folder), None, path)

    def read_again(self, debate: Assignment) -> None:
        self.found[debate] = _documents(debate.annotation) or self.found[debate]

    def of(self, documents: Sequence[Assignment]) -> Assignment:
        """The debate of just these documents. It is started if there is none."""
        if len(documents) < 2:
            raise ArgmineError("a debate needs two annotated documents. Space marks one.")
        paths = [each.annotation for each in documents]
        wanted = {path.resolve() for path in paths}
        for debate, named in self.found.items():
            if set(named) == wanted and debate.annotation.exists():
                return debate
        names = (f"debate-{number}" if number > 1 else "debate" for number in count(1))
        # A text of that name would take the debate for its annotation.
        taken = self._names | {path.stem for path in self._own_folder.glob("debate*")}
        out = self._own_folder / f"{next(name for name in names if name not in taken)}.yaml"
        if errors := gather(paths, out).errors:
            out.unlink()
            raise ArgmineError(f"No debate was started. {errors[0]}")
        self.found[debate := self._row(out)] = _documents(out)
        return debate


def _documents(debate: Path) -> list[Path]:
    return [path.resolve() for path in documents_in(debate)]
