"""Loading and saving a document that a program holds, while others may change its file."""

import os
from dataclasses import replace
from pathlib import Path

from argmine.document.findings import FindingsError
from argmine.document.model import Document, LoadedFrom
from argmine.document.reconcile import ClashError, reconcile
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import AnnotationFile, create_file, open_file
from argmine.storage.disk import write_atomically
from argmine.storage.editor import ChangedOutsideError, Editor
from argmine.storage.in_memory import with_own_source
from argmine.storage.misfits import misfits
from argmine.storage.project import source_at, source_reference
from argmine.storage.rewriting import is_same


def load_document(path: Path) -> Document:
    file = open_file(path)
    if errors := [finding for finding in file.form_findings if finding.severity == "error"]:
        raise FindingsError(path, file.located(errors))
    return with_origin(file)


def with_origin(file: AnnotationFile) -> Document:
    """The file's document, which remembers where it came from and what it was then."""
    real = file.path.resolve()
    return replace(file.document, loaded_from=LoadedFrom(real, {real: file.document}))


def save_document(document: Document, path: Path) -> None:
    if errors := misfits(document):
        raise FindingsError("document", errors)
    versions = document.loaded_from.versions if document.loaded_from else {}
    document = _with_paths_for(document, path)
    _provide_text(document, path)
    _provide_documents(document, path)
    if not path.exists():
        create_file(path, document)
    else:
        editor = Editor(open_file(path))
        base = versions.get(path.resolve())
        editor.change(_combined(base, document, editor.document, path) if base else document)
        editor.save()
    # Ours and not the combined one, so that the next save applies just what we change till then.
    versions[path.resolve()] = replace(document, loaded_from=None)


def _provide_text(document: Document, path: Path) -> None:
    """Write a text that came from no file, which would otherwise be lost with the program."""
    if document.loaded_from or not document.source or document.text is None:
        return
    text = Path(os.path.normpath(source_at(document.source, path.resolve())))
    if text != path.resolve() and not os.path.lexists(text):
        try:
            write_atomically(text, document.text.encode(document.encoding or "utf-8"))
        except (LookupError, ValueError):
            message = f"the text cannot be written as '{document.encoding}'. Set encoding to utf-8."
            raise ArgmineError(message, text) from None


def _provide_documents(debate: Document, path: Path) -> None:
    """Likewise for the documents of a debate that came from no file, such as the example."""
    for key, each in () if debate.loaded_from else debate.loaded.items():
        file = Path(os.path.normpath(source_at(each.file, path.resolve())))
        if each.document and file != path.resolve() and not os.path.lexists(file):
            save_document(with_own_source(each.document, key), file)


def _combined(base: Document, ours: Document, theirs: Document, path: Path) -> Document:
    try:
        return ours if is_same(base, theirs) else reconcile(base, ours, theirs)
    except ClashError as error:
        raise ChangedOutsideError(
            f"this file was changed after it was loaded, and {error}. Nothing was written. "
            "Load it again and repeat the change, or save to another file.",
            path,
        ) from None


def _with_paths_for(document: Document, path: Path) -> Document:
    """The document, still naming its text or its documents from a file in another folder."""
    if not (origin := document.loaded_from):
        return document
    documents = {
        key: replace(each, file=_named_from(each.file, origin.path, path))
        for key, each in document.documents.items()
    }
    source = _named_from(document.source, origin.path, path)
    return replace(document, source=source, documents=documents)


def _named_from(name: str, old: Path, new: Path) -> str:
    named = source_at(name, old)
    # The folder may not exist yet, and then no path leads through it to its parent.
    seen_from_there = os.path.normpath(source_at(name, new.resolve()))
    if not name or os.path.lexists(seen_from_there) or not os.path.lexists(named):
        return name
    return source_reference(named, new)
