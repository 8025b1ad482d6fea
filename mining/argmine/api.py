"""The functions that `argmine` exports. Each raises ArgmineError for input that it cannot use."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from argmine.document import checks
from argmine.document.findings import Finding, FindingsError, blocking
from argmine.document.model import Document, Graph
from argmine.document.readings import graph_of
from argmine.document.spans import anchored
from argmine.exporting.conversion import Conversion
from argmine.exporting.driver import Exported, Progress, export_files
from argmine.formats.registry import export_format
from argmine.reasoning import evaluation
from argmine.reasoning.options import options_from
from argmine.storage.annotation_file import create_file, open_file
from argmine.storage.settings import Settings
from argmine.storage.type_file import type_findings

AnyPath = str | os.PathLike[str]


def load(path: AnyPath) -> Document:
    """Read an annotation file and its source text. A file that misfits the schema is refused."""
    file = open_file(Path(path))
    if misfits := [finding for finding in file.form_findings if finding.severity == "error"]:
        raise FindingsError(file.path, file.located(misfits))
    return file.document


def save(document: Document, path: AnyPath) -> None:
    """Write a document. In a file that exists, only the lines of what differs are changed."""
    path = Path(path)
    if not path.exists():
        create_file(path, document)
        return
    old = open_file(path)
    if (new := old.with_document(document)).to_bytes() != old.to_bytes():
        new.save()


def validate(source: AnyPath | Document) -> list[Finding]:
    """The findings of every reading. Those of a file have their lines and columns."""
    if isinstance(source, Document):
        findings = checks.validate(source)
        if source.source and source.text is None:
            message = f"{source.source} was not read, so spans go unchecked. Validate the file."
            findings.insert(0, Finding("no-source", message, ("source",)))
        return findings
    try:
        return [*open_file(Path(source)).findings, *type_findings(Path(source))]
    except FindingsError as error:
        return list(error.findings)


def reading(document: Document, name: str | None = None) -> Graph:
    """The graph of a reading, by default the main one. One with errors is refused."""
    graph = graph_of(anchored(document), name)
    if errors := blocking(checks.validate(document), name or document.main_reading):
        raise FindingsError("document", errors)
    return graph


def extensions(
    document: Document,
    name: str | None = None,
    *,
    limit: int = 1000,
    timeout: float | None = None,
    **options: Any,
) -> evaluation.Extensions:
    """The extensions of a reading. `options` are the settings of `[reasoning]` in argmine.toml."""
    chosen = options_from(Settings(), **options)
    return evaluation.extensions(reading(document, name), chosen, limit=limit, timeout=timeout)


def export(
    paths: AnyPath | Iterable[AnyPath],
    to: str,
    out: AnyPath,
    *,
    reading: str | None = None,
    all_readings: bool = False,
    force: bool = False,
    workers: int | None = 1,
    progress: Progress = lambda items, _: items,
    **choices: Any,
) -> Exported:
    """Write annotation files, or the folders that hold them, in the format named `to`.

    A file or reading that is refused goes into `errors`, and the rest go on. `choices` are
    reasoning options such as `framework="structured"`, which override `argmine.toml`.
    `workers=None` uses all cores, and needs a script's `if __name__ == "__main__"` guard.
    """
    named = [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))
    job = Conversion(export_format(to), reading, all_readings, choices)
    return export_files(named, job, os.fspath(out), force, workers, progress)
