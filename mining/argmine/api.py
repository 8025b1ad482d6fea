"""The functions that `argmine` exports. Each raises ArgmineError for input that it cannot use."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from argmine.document import checks
from argmine.document.findings import Finding, FindingsError, blocking
from argmine.document.joining import joined
from argmine.document.model import Document, Graph
from argmine.document.readings import graph_of
from argmine.document.spans import anchored
from argmine.errors import ArgmineError, did_you_mean
from argmine.exporting.conversion import Conversion
from argmine.exporting.driver import Exported, Progress, export_files
from argmine.formats.registry import export_format
from argmine.reasoning import evaluation
from argmine.reasoning.options import Options, options_from, options_from_data
from argmine.storage.annotation_file import open_file
from argmine.storage.checking import check_against
from argmine.storage.documents import load_document, save_document
from argmine.storage.misfits import misfits
from argmine.storage.settings import Settings, settings_for
from argmine.storage.type_file import type_findings

AnyPath = str | os.PathLike[str]


def load(path: AnyPath) -> Document:
    """Read an annotation file and its source text. A file that misfits the schema is refused.

    The document remembers its file, for `save` and `extensions`. So does any that is made from it.
    """
    return load_document(_path(path, "path"))


def save(document: Document, path: AnyPath) -> None:
    """Write a document. In a file that exists, only the lines of what differs are changed.

    What others wrote to the file since `load` is kept. If both changed the same value, nothing is
    written. If `source` names nothing from the new place, it is rewritten to name the text.
    """
    save_document(_document(document), _path(path, "path"))


def validate(source: AnyPath | Document) -> list[Finding]:
    """The findings of every reading. Those of a file have their lines and columns.

    A document with values that no file could hold gets the findings for those alone.
    """
    if isinstance(source, Document):
        findings = misfits(source) or checks.validate(source)
        if isinstance(source.source, str) and source.source and source.text is None:
            message = f"{source.source} was not read, so spans go unchecked. Validate the file."
            findings.insert(0, Finding("no-source", message, ("source",)))
        return findings
    path = _path(source, "source")
    try:
        return [*open_file(path).findings, *type_findings(path)]
    except FindingsError as error:
        return list(error.findings)


def reading(document: Document, name: str | None = None) -> Graph:
    """The graph of a reading, by default the main one. One with errors is refused."""
    if not isinstance(name, str | None):
        raise ArgmineError(f"name is {name!r}. Give the name of a reading, as text.")
    if errors := misfits(_document(document)):
        raise FindingsError("document", errors)
    graph = joined(graph_of(anchored(document), name))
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
    """The extensions of a reading.

    A loaded document is evaluated under its project's `argmine.toml`, as the command would.
    `options` have the names of the settings under `[reasoning]` there, and override them.
    """
    graph, chosen = reading(document, name), _options(document, options)
    if not (isinstance(limit, Integral) and limit >= 0):
        raise ArgmineError(f"limit is {limit!r}. Give a whole number that is not negative.")
    seconds = None if timeout is None else _number(timeout, "timeout")
    return evaluation.extensions(graph, chosen, limit=int(limit), timeout=seconds)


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
    `workers=None` uses all cores.
    """
    named = [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))
    job = Conversion(export_format(to), reading, all_readings, choices)
    return export_files(named, job, os.fspath(out), force, workers, progress)


def _options(document: Document, given: Mapping[str, Any]) -> Options:
    """The reasoning options for a document: those that are given, over its project's."""
    settings = settings_for(document.loaded_from.path) if document.loaded_from else Settings()
    known, overrides = {each.name: each.default for each in fields(Options)}, {}
    for name, value in given.items():
        if name not in known:
            remedy = did_you_mean(name, known) or f" Use one of {', '.join(known)}."
            raise ArgmineError(f"there is no option '{name}'.{remedy}")
        if value is None:
            continue
        if isinstance(known[name], float):
            value = _number(value, name)
        elif is_dataclass(known[name]) and not isinstance(value, type(known[name])):
            check_against("settings", {"reasoning": {name: value}}, Path("options"))
            table = settings.table("reasoning").get(name, {}) | value
            value = getattr(options_from_data({name: table}), name)
        overrides[name] = value
    return options_from(settings, **overrides)


def _number(value: Any, name: str) -> float:
    if not isinstance(value, Real):
        raise ArgmineError(f"{name} is {value!r}. Give a number.")
    return float(value)


def _path(value: Any, name: str) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise ArgmineError(f"{name} has the type {type(value).__name__}. Give the path of a file.")
    return Path(value)


def _document(value: Any) -> Document:
    if not isinstance(value, Document):
        kind = type(value).__name__
        raise ArgmineError(f"document has the type {kind}. Give a Document, as from argmine.load.")
    return value
