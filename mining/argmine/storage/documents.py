"""Loading and saving a document that a program holds, while others may change its file."""

import os
from dataclasses import replace
from pathlib import Path

from argmine.document.findings import FindingsError
from argmine.document.model import Document, LoadedFrom
from argmine.document.reconcile import ClashError, reconcile
from argmine.storage.annotation_file import create_file, open_file
from argmine.storage.editor import ChangedOutsideError, Editor
from argmine.storage.misfits import misfits
from argmine.storage.project import source_at, source_reference
from argmine.storage.rewriting import is_same


def load_document(path: Path) -> Document:
    file = open_file(path)
    if errors := [finding for finding in file.form_findings if finding.severity == "error"]:
        raise FindingsError(path, file.located(errors))
    real = path.resolve()
    return replace(file.document, loaded_from=LoadedFrom(real, {real: file.document}))


def save_document(document: Document, path: Path) -> None:
    if errors := misfits(document):
        raise FindingsError("document", errors)
    versions = document.loaded_from.versions if document.loaded_from else {}
    document = _with_source_for(document, path)
    if not path.exists():
        create_file(path, document)
    else:
        editor = Editor(open_file(path))
        base = versions.get(path.resolve())
        editor.change(_combined(base, document, editor.document, path) if base else document)
        editor.save()
    # Ours and not the combined one, so that the next save applies just what we change till then.
    versions[path.resolve()] = replace(document, loaded_from=None)


def _combined(base: Document, ours: Document, theirs: Document, path: Path) -> Document:
    try:
        return ours if is_same(base, theirs) else reconcile(base, ours, theirs)
    except ClashError as error:
        raise ChangedOutsideError(
            f"this file was changed after it was loaded, and {error}. Nothing was written. "
            "Load it again and repeat the change, or save to another file.",
            path,
        ) from None


def _with_source_for(document: Document, path: Path) -> Document:
    """The document with a `source` that still names its text from a file in another folder."""
    if not (document.source and document.loaded_from):
        return document
    text = source_at(document.source, document.loaded_from.path)
    # The folder may not exist yet, and then no path leads through it to its parent.
    seen_from_there = os.path.normpath(source_at(document.source, path.resolve()))
    if os.path.lexists(seen_from_there) or not os.path.lexists(text):
        return document
    return replace(document, source=source_reference(text, path))
