"""The annotators of a study, their files for each document, and how far each has come."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from argmine.document.findings import UNFINISHED, FindingsError
from argmine.document.model import Document
from argmine.document.proposals import without_proposals
from argmine.errors import ArgmineError, did_you_mean
from argmine.storage.annotation_file import AnnotationFile, open_file
from argmine.storage.inputs import Input
from argmine.storage.linked_files import documents_in, refuse_debate, without_debates
from argmine.storage.project import (
    ANNOTATION_SUFFIXES,
    ANNOTATIONS,
    CORPORA,
    annotation_path,
    files_in,
    source_files,
)
from argmine.study.roster import Roster, roster_of
from argmine.text.decoding import sha256
from argmine.text.words import shorten

DECISIONS_SUFFIX = ".decisions.json"
_NO_ROSTER = Roster()


@dataclass(frozen=True)
class Versions:
    """One document's annotation files, by annotator."""

    name: str
    files: Mapping[str, Input]
    # In a project with assignments: who is to annotate it, and who need not.
    assigned: Sequence[str] = ()
    excused: Set[str] = frozenset()

    @classmethod
    def at(cls, name: str, paths: Mapping[str, Path], roster: Roster = _NO_ROSTER) -> "Versions":
        files = {annotator: Input(path) for annotator, path in paths.items()}
        return cls(name, files, roster.of(name), roster.excused(name))

    @property
    def expected(self) -> set[str]:
        """Those whose work is to be waited for."""
        return {*self.files, *self.assigned}.difference(self.excused)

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
    folders = (path.resolve().parent for path in team.values())
    project = next((folder.parent for folder in folders if folder.name == ANNOTATIONS), None)
    roster = roster_of(project) if project else _NO_ROSTER
    return [Versions.at(name, documents[name], roster) for name in sorted(documents)]


def open_versions(
    versions: Versions, *, finished_only: bool = False, drafts: Container[str] = ()
) -> Opened:
    """Open a document's files. A draft that nobody has worked on counts as no file.

    The annotators in `drafts` are engines, whose proposals are taken as their work.
    """
    files, refused, unusable = {}, {}, set()
    for annotator, given in versions.files.items():
        try:
            file = _as_an_engines(given.open()) if annotator in drafts else given.open()
            refuse_debate(file)
            file.graph()
        except ArgmineError as error:
            refused[given.path] = str(error)
            unusable.add(annotator)
            continue
        progress = progress_of(file)
        is_begun = progress.state != "not started" or annotator in drafts
        if progress.finished or (is_begun and not finished_only):
            files[annotator] = file
    if len({_digest(file) for file in files.values()}) > 1:
        texts = "; ".join(f"{f.path} has {f.source_path or 'no source'}" for f in files.values())
        refused[next(iter(files.values())).path] = (
            f"{versions.name}: the source texts differ, so the annotated words cannot be "
            f"compared: {texts}. Point the files at one text, and run: argmine reanchor"
        )
        return Opened({}, refused, {*unusable, *files})
    return Opened(files, refused, unusable)


def _as_an_engines(file: AnnotationFile) -> AnnotationFile:
    """The file as if its proposals were accepted, and its cues were what they are likely to be."""
    document = file.as_draft.document
    cues = (replace(cue, disposition=cue.disposition or cue.likely) for cue in document.candidates)
    return replace(file.as_draft, document=replace(document, candidates=tuple(cues)))


def _digest(file: AnnotationFile) -> str:
    document = file.document
    return document.source_sha256.lower() if document.text is None else sha256(document.text)


# Which annotators and documents a folder has.


@dataclass(frozen=True)
class Assignment:
    """One document for one annotator. The annotation file may not exist yet."""

    name: str
    # None for an annotation file that is not named after a text in the folder.
    source: Path | None
    annotation: Path


def annotators_in(folder: Path) -> list[str]:
    """Those who have assignments, or a folder in `annotations/`.

    A folder is nobody's if it mirrors one of `corpora/`, or holds nothing but debates.
    """
    with_folders = (
        path.name
        for path in (folder / ANNOTATIONS).glob("[!.]*")
        if path.is_dir() and not ((folder / CORPORA / path.name).is_dir() or _only_debates(path))
    )
    return sorted({*with_folders, *roster_of(folder).annotators})


def notices_for_nobody(drafts: Iterable[Path]) -> Iterator[str]:
    """One for each team's project in which some of these lie outside everyone's own folder."""
    below: dict[Path, set[str]] = defaultdict(set)  # by project, the names within `annotations/`
    for draft in drafts:
        for place in (draft.absolute(), *draft.absolute().parents):
            if place.parent.name == ANNOTATIONS:
                below[place.parent.parent].add(place.name)
    for project, names in below.items():
        if (team := annotators_in(project)) and not names.issubset(team):
            yield (
                f"these drafts are nobody's, so {shorten(', '.join(team))} will not see them. To "
                "draft for one of them, add --annotator NAME."
            )


def _only_debates(folder: Path) -> bool:
    files = files_in(folder, ANNOTATION_SUFFIXES)
    return bool(files) and all(map(documents_in, files))


def assignments(folder: Path, annotator: str = "") -> list[Assignment]:
    """The documents of a project or a plain folder by name, with one annotator's files only."""
    texts = folder / CORPORA if (folder / CORPORA).is_dir() else folder
    found: dict[Path, Assignment] = {}
    for source in source_files([folder]):
        path = annotation_path(source, annotator)
        found.setdefault(path.absolute(), Assignment(document_name(source, texts), source, path))
    own = folder / ANNOTATIONS / annotator
    if not annotator and not (own.is_dir() and (texts != folder or not found)):
        own = folder
    others = [] if annotator else [folder / ANNOTATIONS / name for name in annotators_in(folder)]
    for path in without_debates(
        file
        for file in files_in(own, ANNOTATION_SUFFIXES)
        if file.absolute() not in found and not any(map(file.is_relative_to, others))
    ):
        found[path.absolute()] = Assignment(document_name(path, own), None, path)
    return sorted(found.values(), key=lambda assignment: assignment.name)


def to_work_on(folder: Path, annotator: str) -> list[Assignment]:
    """The documents that are offered to a person. One outside the team gets their own files."""
    found, roster = assignments(folder, annotator), roster_of(folder)
    if not (found and roster.annotators):
        return found
    team = [*roster.annotators, *roster.left]
    if annotator in team:
        own = [each for each in found if annotator in roster.of(each.name)]
    else:
        own = [each for each in found if each.annotation.exists()]
    if not own:
        question = "" if annotator in team else did_you_mean(annotator, team)
        remedy = question or " To give them some, run: argmine assign"
        raise ArgmineError(f"no text is assigned to {annotator}.{remedy}", folder)
    return own


def texts_of_others(folder: Path, annotator: str) -> set[Path]:
    """The texts of a project that are not assigned to this member of its team."""
    if annotator not in roster_of(folder).annotators:
        return set()
    others = {*assignments(folder, annotator)}.difference(to_work_on(folder, annotator))
    return {each.source for each in others if each.source}


def document_name(path: Path, folder: Path) -> str:
    return path.relative_to(folder).with_suffix("").as_posix()


# How far an annotation has come.

State = Literal[
    "not assigned",
    "not started",
    "D1",
    "D2",
    "D3",
    "D4",
    "D5",
    "finished",
    "no argument",
    "unreadable",
    "adjudicating",
]


@dataclass(frozen=True)
class Progress:
    state: State = "not started"
    open_candidates: int = 0
    open_proposals: int = 0
    # Errors other than open candidates and proposals.
    errors: int = 0
    # Those of an adjudication.
    open_questions: int = 0

    @property
    def finished(self) -> bool:
        return self.state in ("finished", "no argument")


def progress_at(path: Path) -> Progress:
    """The progress of an annotation file, which need not exist or be readable."""
    if not path.exists():
        return Progress()
    try:
        return progress_of(open_file(path))
    except FindingsError as error:
        return Progress("unreadable", errors=len(error.findings))


def progress_of(file: AnnotationFile) -> Progress:
    errors = [finding.code for finding in file.findings if finding.severity == "error"]
    return Progress(
        _state(without_proposals(file.document), valid=not errors),
        errors.count("open-candidate"),
        errors.count("open-proposal"),
        sum(code not in UNFINISHED for code in errors),
    )


def _state(document: Document, *, valid: bool) -> State:
    """The last step that left a trace. Suggestions alone are nobody's work."""
    if document.finished:
        return "finished" if document.links else "no argument"
    if document.links and valid:
        return "D5"
    if len(document.readings) > 1:
        return "D4"
    if document.links:
        return "D3"
    if any(candidate.disposition for candidate in document.candidates):
        return "D2"
    return "D1" if document.statements else "not started"
