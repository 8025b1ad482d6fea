"""The files that an annotation names: adding a debate's documents, and finding what was moved."""

import os
import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from argmine.document.digests import has_digests, likeness
from argmine.document.findings import FindingsError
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
from argmine.storage.disk import document_names, numbered, stamp
from argmine.storage.project import (
    ANNOTATION_SUFFIXES,
    SETTINGS_FILE,
    TEXT_SUFFIXES,
    annotation_files,
    files_in,
    is_annotation,
    is_project,
    provide_schema,
    source_at,
    source_reference,
)
from argmine.text.decoding import decode, read_bytes, read_source, sha256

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


def require_debate(file: AnnotationFile) -> None:
    if not file.document.is_debate:
        raise ArgmineError(
            "this is not a debate. Start one with: argmine debate FILE... --out DEBATE", file.path
        )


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


# Finding the text of an annotation file, or a document of a debate, after either was moved.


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
            if _digest(text, document.encoding, stamp(text)) == wanted:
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


@lru_cache(maxsize=100_000)
def _digest(text: Path, encoding: str, version: tuple[int, ...]) -> str:
    """When a whole corpus was renamed, each annotation file would otherwise read all of it."""
    try:
        return sha256(read_source(text, encoding or None).text)
    except ArgmineError:
        return ""
