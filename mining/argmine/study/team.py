"""The annotators of a study, and their files for each document."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.debate_files import refuse_debate, without_debates
from argmine.storage.in_memory import Input
from argmine.storage.project import ANNOTATION_SUFFIXES, ANNOTATIONS, files_in
from argmine.study.assignments import annotators_in, document_name
from argmine.study.progress import progress_of
from argmine.text.source import sha256

DECISIONS_SUFFIX = ".decisions.json"


@dataclass(frozen=True)
class Versions:
    """One document's annotation files, by annotator."""

    name: str
    files: Mapping[str, Input]

    @classmethod
    def at(cls, name: str, paths: Mapping[str, Path]) -> "Versions":
        return cls(name, {annotator: Input(path) for annotator, path in paths.items()})

    @property
    def paths(self) -> dict[str, Path]:
        return {annotator: file.path for annotator, file in self.files.items()}


@dataclass(frozen=True)
class Opened:
    """Those of a document's files that can be set side by side, and why the others cannot."""

    files: Mapping[str, AnnotationFile]
    refused: Mapping[Path, str]
    # The annotators of the refused files.
    unusable: Set[str]
    # The files that were left out because others are finished.
    passed_over: Sequence[Path] = ()

    def without_unfinished(self, but: Container[str] = ()) -> "Opened":
        """Once anyone has finished, what is missing from an unfinished file is no disagreement.

        Those who are named in `but` stay in any case.
        """
        if not any(file.document.finished for file in self.files.values()):
            return self
        files = {n: f for n, f in self.files.items() if f.document.finished or n in but}
        passed_over = [file.path for name, file in self.files.items() if name not in files]
        return replace(self, files=files, passed_over=passed_over)


def annotator_paths(paths: Sequence[Path]) -> list[Path]:
    """One project stands for the folders of all who work in it."""
    if len(paths) != 1 or not (people := annotators_in(project := project_of(paths[0]))):
        return list(paths)
    folders = (project / ANNOTATIONS / name for name in people)
    # An adjudicated folder is nobody's own work, and would inflate the agreement.
    return [f for f in folders if files_in(f, ANNOTATION_SUFFIXES) and not is_adjudicated(f)]


def project_of(path: Path) -> Path:
    """A folder named `annotations` stands for its project, and any other path for itself."""
    if path.name == ANNOTATIONS:
        return path.parent
    return path.resolve().parent if path.resolve().name == ANNOTATIONS else path


def is_adjudicated(path: Path) -> bool:
    """Whether `adjudicate` wrote this file, or wrote into this folder."""
    if path.is_dir():
        return any(path.rglob(f"*{DECISIONS_SUFFIX}"))
    return path.with_suffix(DECISIONS_SUFFIX).is_file()


def team_of(paths: Sequence[Path]) -> dict[str, Path]:
    """Name each annotator after the shortest part of their path that tells them apart."""
    for path in paths:
        if not path.exists():
            raise ArgmineError("there is no such file or folder. Check the name.", path)
    full = [path.resolve() for path in paths]
    for names in (
        [path.name if path.is_dir() else path.stem for path in full],
        [path.parent.name for path in full],
        [path.as_posix() for path in paths],
    ):
        if len(set(names)) == len(paths):
            return dict(zip(names, paths, strict=True))
    return {f"{path.as_posix()} ({number})": path for number, path in enumerate(paths, 1)}


def documents_of(team: Mapping[str, Path]) -> list[Versions]:
    """Files in folders belong together by name, and single files whatever they are called."""
    if not any(path.is_dir() for path in team.values()):
        return [Versions.at(next(iter(team.values())).stem, team)]
    documents: dict[str, dict[str, Path]] = defaultdict(dict)
    for annotator, path in team.items():
        if not path.is_dir():
            documents[path.stem][annotator] = path
            continue
        folder = path / ANNOTATIONS if (path / ANNOTATIONS).is_dir() else path
        for file in without_debates(files_in(folder, ANNOTATION_SUFFIXES)):
            twin = documents[document_name(file, folder)].setdefault(annotator, file)
            if twin != file:
                raise ArgmineError(f"{twin} and {file} are the same document. Move one away.")
    return [Versions.at(name, documents[name]) for name in sorted(documents)]


def open_versions(versions: Versions, *, finished_only: bool = False) -> Opened:
    """Open a document's files. A draft that nobody has worked on counts as no file."""
    files, refused, unusable = {}, {}, set()
    for annotator, given in versions.files.items():
        try:
            file = given.open()
            refuse_debate(file)
            file.graph()
        except ArgmineError as error:
            refused[given.path] = str(error)
            unusable.add(annotator)
            continue
        progress = progress_of(file)
        if progress.finished or (progress.state != "not started" and not finished_only):
            files[annotator] = file
    if len({_digest(file) for file in files.values()}) > 1:
        texts = "; ".join(f"{f.path} has {f.source_path or 'no source'}" for f in files.values())
        refused[next(iter(files.values())).path] = (
            f"{versions.name}: the source texts differ, so the annotated words cannot be "
            f"compared: {texts}. Point the files at one text, and run: argmine reanchor"
        )
        return Opened({}, refused, {*unusable, *files})
    return Opened(files, refused, unusable)


def _digest(file: AnnotationFile) -> str:
    document = file.document
    return document.source_sha256.lower() if document.text is None else sha256(document.text)
