"""Finding the text of an annotation file, or a document of a debate, after either was moved."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from argmine.document.findings import FindingsError
from argmine.document.model import Document
from argmine.document.wordings import has_digests, likeness
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import SIZE_LIMIT, AnnotationFile, parse_file
from argmine.storage.project import (
    ANNOTATION_SUFFIXES,
    TEXT_SUFFIXES,
    files_in,
    is_project,
    source_reference,
)
from argmine.storage.settings import SETTINGS_FILE
from argmine.text.source import read_bytes, read_source, sha256


def find_source(file: AnnotationFile) -> str:
    """A new `source` for a file whose text cannot be read: a text with the hash that it records."""
    if (old := file.source_path) is None:
        raise ArgmineError("it names no source text. Add 'source:' with the path of the text.")
    if old.is_file():  # it has not moved, but is unreadable
        raise FindingsError(file.path, file.located(file.source_findings))
    document, folder = file.document, _folder_to_search(file.path)
    texts = files_in(folder, {*TEXT_SUFFIXES, old.suffix.lower()})
    references = {text: source_reference(text, file.path) for text in texts}
    # Of several copies, take the nearest, and of those the one that kept its name.
    texts.sort(key=lambda text: (references[text].count("../"), text.name != old.name))
    if wanted := document.source_sha256.lower():
        for text in texts:
            if _digest(text, document.encoding) == wanted:
                return references[text]
    cause = (
        f"no text in {folder} has the same content"
        if wanted
        else "this file has no 'source_sha256' to recognise it by"
    )
    namesake = next((references[text] for text in texts if text.name == old.name), "")
    remedy = f"If it is the one at {namesake}, write that" if namesake else "Write its path"
    message = f"{document.source} is not there, and {cause}. {remedy} after 'source:'."
    [finding] = file.located(file.source_findings)
    raise FindingsError(file.path, [replace(finding, message=message)])


def find_document(debate: AnnotationFile, key: str) -> list[str]:
    """Each `file` that a missing document of a debate may now have.

    One that kept its name may have been edited a little. One with another name must still say all
    that the debate has recorded of it.
    """
    document, old = debate.document, debate.document.loaded[key].path
    taken = {each.path.resolve() for each in document.loaded.values()} | {debate.path.resolve()}
    files = files_in(_folder_to_search(debate.path), ANNOTATION_SUFFIXES)
    files = [each for each in files if each.resolve() not in taken]
    namesakes = {each: _fit(document, key, each) for each in files if each.name == old.name}
    best = max(namesakes.values(), default=0)
    found = [each for each, fit in namesakes.items() if fit == best > 0.5]
    if not found and has_digests(document, key):
        found = [each for each in files if _fit(document, key, each) == 1]
    return [source_reference(each, debate.path) for each in found]


def _fit(debate: Document, key: str, path: Path) -> float:
    try:
        return likeness(debate, key, parse_file(path, read_bytes(path, SIZE_LIMIT)).document)
    except ArgmineError:
        return 0


def _folder_to_search(annotation: Path) -> Path:
    """The project. For a file outside any, the folder above its own, unless that holds all else."""
    folders = annotation.resolve().parents
    own = [folder for folder in folders if folder != Path.home() and len(folder.parts) > 2]
    for folder in own:
        if is_project(folder) or (folder / SETTINGS_FILE).is_file() or (folder / ".git").exists():
            return folder
    return folders[1] if len(folders) > 1 and folders[1] in own else folders[0]


def _digest(text: Path, encoding: str) -> str:
    try:
        status = text.stat()
        return _cached_digest(text, encoding, status.st_mtime_ns, status.st_size)
    except (OSError, ArgmineError):
        return ""


@lru_cache(maxsize=100_000)
def _cached_digest(text: Path, encoding: str, *version: int) -> str:
    """When a whole corpus was renamed, each annotation file would otherwise read all of it."""
    return sha256(read_source(text, encoding or None).text)
