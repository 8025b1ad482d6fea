"""What a public function makes of its documents and paths, once `checked` has admitted them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from argmine.document.model import Document
from argmine.errors import ArgmineError
from argmine.signatures import is_several
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.in_memory import Input, files_among, in_memory

AnyPath = str | os.PathLike[str]
Annotation = Document | AnyPath


def as_file(document: Annotation, *, author_only: bool = False) -> AnnotationFile:
    """A document or a path as a file, which has its findings, its graphs and its notices."""
    file = as_input(document).open()
    return file.authors_only if author_only else file


def as_input(document: Annotation) -> Input:
    """Like `as_file`, but a path stays unread, and may name a folder."""
    if not isinstance(document, Document):
        return Input(Path(document))
    file = in_memory(document)
    return Input(file.path, file)


def as_inputs(documents: Annotation | Iterable[Annotation], name: str) -> list[Input]:
    """One or more documents, files and folders, with each folder replaced by its files."""
    given = list(map(as_input, as_list(documents)))
    if files := files_among(given):
        return files
    places = ", ".join(str(each.path) for each in given)
    raise ArgmineError(
        f"{places or name}: no annotation file (.yaml or .yml) is here. Make one with: argmine "
        "annotate TEXT"
    )


def annotations_in(paths: Sequence[Path]) -> list[Path]:
    """The annotation files that the paths stand for. To find none is an error."""
    return [each.path for each in as_inputs(paths, "paths")]


def as_list(value: Any) -> list[Any]:
    """One item or several."""
    return list(value) if is_several(value) else [value]


def as_paths(paths: AnyPath | Iterable[AnyPath]) -> list[Path]:
    return list(map(Path, as_list(paths)))


def optional_path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)


def no_progress(items: Iterable[Any], total: int) -> Iterable[Any]:
    return items
