"""Which annotators and documents a folder has."""

from dataclasses import dataclass
from pathlib import Path

from argmine.storage.debate_files import documents_in, without_debates
from argmine.storage.project import (
    ANNOTATION_SUFFIXES,
    ANNOTATIONS,
    CORPORA,
    annotation_path,
    files_in,
    source_files,
)


@dataclass(frozen=True)
class Assignment:
    """One document for one annotator. The annotation file may not exist yet."""

    name: str
    # None for an annotation file that is not named after a text in the folder.
    source: Path | None
    annotation: Path


def annotators_in(folder: Path) -> list[str]:
    """The folders of `annotations/`, apart from those that mirror a folder of `corpora/`.

    A folder that holds nothing but debates is nobody's either.
    """
    return sorted(
        path.name
        for path in (folder / ANNOTATIONS).glob("[!.]*")
        if path.is_dir() and not ((folder / CORPORA / path.name).is_dir() or _only_debates(path))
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


def document_name(path: Path, folder: Path) -> str:
    return path.relative_to(folder).with_suffix("").as_posix()
