"""What a public function makes of its documents and paths, once `checked` has admitted them."""

import math
import os
from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from argmine.document.model import Document
from argmine.errors import ArgmineError
from argmine.signatures import is_several, wrong
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.in_memory import Input, files_among, in_memory

AnyPath = str | os.PathLike[str]
# A command passes the file that it has opened, so that it is read and checked only once.
Annotation = Document | AnyPath | AnnotationFile


def as_file(value: Any, name: str = "document", *, author_only: bool = False) -> AnnotationFile:
    """A document or a path as a file, which has its findings, its graphs and its notices."""
    file = as_input(value, name).open()
    return file.authors_only if author_only else file


def as_reading(value: Any, file: AnnotationFile) -> str:
    """The name of a reading. None stands for the main one."""
    return as_optional_text(value, "reading") or file.document.main_reading


def as_input(value: Any, name: str = "document") -> Input:
    """Like `as_file`, but a path stays unread, and may name a folder."""
    if isinstance(value, str | os.PathLike):
        return Input(Path(value))
    file = in_memory(value) if isinstance(value, Document) else value
    if not isinstance(file, AnnotationFile):
        raise _wrong_type(value, name, "a Document, or the path of an annotation file")
    return Input(file.path, file)


def as_inputs(value: Any, name: str) -> list[Input]:
    """One or more documents, files and folders, with each folder replaced by its files."""
    given = [as_input(each, name) for each in as_list(value)]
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


def as_document(value: Any) -> Document:
    if not isinstance(value, Document):
        raise _wrong_type(value, "document", "a Document, as from argmine.load")
    return value


def as_path(value: Any, name: str) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise _wrong_type(value, name, "the path of a file")
    return Path(value)


def as_optional_path(value: Any, name: str) -> Path | None:
    return None if value is None else as_path(value, name)


def as_text(value: Any, name: str) -> str:
    if not isinstance(value, str):
        raise wrong(value, name, "it as text")
    return str(value)


def as_optional_text(value: Any, name: str) -> str | None:
    return None if value is None else as_text(value, name)


def as_count(value: Any, name: str) -> int:
    if not (isinstance(value, Integral) and int(value) >= 0):
        raise wrong(value, name, "a whole number that is not negative")
    return int(value)


def as_workers(value: Any) -> int | None:
    if value is not None and not (isinstance(value, Integral) and int(value) > 0):
        raise wrong(value, "workers", "the number of processes, or None for all cores")
    return None if value is None else int(value)


def as_timeout(value: Any) -> float | None:
    if value is not None and (not isinstance(value, Real) or math.isnan(value)):
        raise wrong(value, "timeout", "a number of seconds")
    return None if value is None else float(value)


def _wrong_type(value: Any, name: str, wanted: str) -> ArgmineError:
    return ArgmineError(f"{name} has the type {type(value).__name__}. Give {wanted}.")


def no_progress(items: Iterable[Any], total: int) -> Iterable[Any]:
    return items
