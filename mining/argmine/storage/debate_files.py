"""Telling a debate's file from that of a text, and adding documents to a debate."""

import os
import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from argmine.document.model import FORMAT, Document, DocumentReference
from argmine.errors import ArgmineError
from argmine.resources import id_pattern
from argmine.storage.annotation_file import (
    SIZE_LIMIT,
    AnnotationFile,
    new_file,
    open_file,
    parse_file,
)
from argmine.storage.file_names import document_names, numbered
from argmine.storage.project import (
    annotation_files,
    is_annotation,
    provide_schema,
    source_at,
    source_reference,
)
from argmine.text.source import decode, read_bytes

_DOCUMENTS_KEY = re.compile(r"""documents["']?\s*:""", re.IGNORECASE)


def documents_in(path: Path) -> list[Path]:
    """The files that a debate names, unread. Any other file has none, and is seldom parsed."""
    try:
        data = read_bytes(path, SIZE_LIMIT)
        if not _DOCUMENTS_KEY.search(decode(data, path).text):
            return []
        documents = parse_file(path, data).document.documents
    except ArgmineError:  # whoever opens it says why not
        return []
    return [source_at(each.file, path) for each in documents.values()]


def without_debates(files: Iterable[Path]) -> list[Path]:
    return [file for file in files if not documents_in(file)]


def refuse_debate(file: AnnotationFile) -> None:
    """For what works on one annotator's analysis of one text."""
    if file.document.is_debate:
        raise ArgmineError(
            "this is a debate, and not the annotation of a text. Name its documents instead.",
            file.path,
        )


@dataclass(frozen=True)
class Gathered:
    """A debate after documents were added to it."""

    file: AnnotationFile
    added: tuple[str, ...]
    notices: tuple[str, ...]
    errors: tuple[str, ...]  # why a file was left out


def gather(paths: Sequence[Path], out: Path) -> Gathered:
    """Add annotation files, and those in folders, to the debate at `out`, which may be new."""
    file = _debate_at(out)
    before = file.document
    known = {os.path.realpath(each.path): key for key, each in before.loaded.items()}
    new: dict[str, Path] = {}
    notices = []
    for path in annotation_files(paths):
        real = os.path.realpath(path)
        if real in known:
            notices.append(f"{path} is in the debate already, as {known[real]}.")
        elif real != os.path.realpath(out) and (path in paths or not documents_in(path)):
            new.setdefault(real, path)
    documents = dict(before.documents)
    for path, name in document_names(list(new.values())).items():
        documents[key_for(name, documents)] = DocumentReference(source_reference(path, out))
    if not documents:
        places = ", ".join(map(str, paths))
        raise ArgmineError(
            f"{places}: no annotation file (.yaml or .yml) is here. Make one with: argmine "
            "annotate TEXT"
        )
    # A path leads through the debate's folder, so that has to exist before any is read.
    out.parent.mkdir(parents=True, exist_ok=True)
    tried = file.with_document(replace(before, documents=documents)).document
    fresh = {key: each for key, each in tried.loaded.items() if key not in before.documents}
    errors = {key: each.fault for key, each in fresh.items() if each.fault}
    if errors.keys() >= documents.keys():
        raise ArgmineError("\n".join([*errors.values(), "So no debate was written."]))
    kept = {key: each for key, each in documents.items() if key not in errors}
    file = file.with_document(replace(tried, documents=kept))
    if added := tuple(key for key in fresh if key not in errors):
        provide_schema(out)
        file.save()
    notices += (
        f"The document {key} has to be mended before the debate can be evaluated. {error}"
        for key in added
        if (document := fresh[key].document)
        and (error := fresh[key].errors.get(document.main_reading))
    )
    return Gathered(file, added, tuple(notices), tuple(errors.values()))


def _debate_at(path: Path) -> AnnotationFile:
    if path.is_dir() or not is_annotation(path):
        raise ArgmineError("a debate is a YAML file. Give a name such as debate.yaml.", path)
    if not path.exists():
        return new_file(path, Document(format=FORMAT))
    file = open_file(path)
    if not file.document.is_debate and (file.document.source or file.document.statements):
        raise ArgmineError(
            "this is the annotation file of a text, not a debate. Choose another name.", path
        )
    return file


def key_for(name: str, taken: Container[str]) -> str:
    """A file's name as an ID that is not taken: `2021 review` becomes `doc-2021-review`."""
    is_id = re.compile(id_pattern()).match
    stem = re.sub("-+", "-", "".join(c if is_id(f"a{c}") else "-" for c in name)).strip("-")
    stem = stem if is_id(stem) else f"doc-{stem}".rstrip("-")
    return next(key for key in numbered(stem) if key not in taken)
