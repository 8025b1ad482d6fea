"""The hand-off to a classifier of argument types, and its results: both JSON Lines."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from argmine.critique.argument_types import Classification, handoff
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError, did_you_mean
from argmine.formats.losses import CORE_FIELDS
from argmine.formats.output import Output, Subject
from argmine.storage.annotation_file import SIZE_LIMIT, open_file
from argmine.storage.critique_files import checked, open_types
from argmine.storage.disk import document_names, file_name
from argmine.storage.project import annotation_files
from argmine.text.decoding import read_text
from argmine.text.words import counted, printable, shorten


def write(subjects: Sequence[Subject]) -> Output:
    """One record for each reading and connector."""
    records = [
        {"document": subject.name, "reading": subject.reading, "connector": id}
        | asdict(given)
        | {"input_hash": given.input_hash}
        | ({"draft": subject.draft, "proposed": connector.unchecked} if subject.draft else {})
        for subject in subjects
        for id, connector in subject.graph.connectors.items()
        for given in [handoff(subject.document.text, subject.graph, id)]
    ]
    return Output({".jsonl": "".join(f"{json.dumps(record)}\n" for record in records)}, CORE_FIELDS)


# Storing what a classifier gives back.

# A classifier may repeat each record, context and all, beside its result.
_RESULTS_LIMIT = 4 * SIZE_LIMIT
_REQUIRED = ("document", "reading", "connector", "type")


@dataclass
class StoredTypes:
    """How many types went into each file, and each result that could not be used."""

    counts: dict[Path, int] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class _TypeResult(NamedTuple):
    where: str
    document: str
    reading: str
    connector: str
    classification: Classification


def read_atip(results: Path, annotations: Path, *, force: bool = False) -> StoredTypes:
    """Store a classifier's results beside the annotation files in a file, folder or project.

    A type that a person chose is replaced only with `force`.
    """
    if not (annotations.exists() and (files := annotation_files([annotations]))):
        raise ArgmineError(
            "no annotation file is here. Name the file, folder or project that was exported.",
            annotations,
        )
    stored, names = StoredTypes(), _names(files)
    by_file = defaultdict(list)
    for result in _read(results, stored.errors):
        match names.get(result.document, []):
            case [file]:
                by_file[file].append(result)
            case []:
                stored.errors.append(
                    f"{result.where}: {annotations} has no document '{shorten(result.document)}'."
                    + did_you_mean(result.document, names)
                )
            case several:
                stored.errors.append(
                    f"{result.where}: '{result.document}' could be {several[0]} or {several[1]}. "
                    "Name one annotator's folder."
                )
    for file, its_results in by_file.items():
        try:
            _store(file, its_results, stored, force)
        except ArgmineError as error:
            stored.errors.append(str(error))
    return stored


def _names(files: Sequence[Path]) -> Mapping[str, list[Path]]:
    """The files that a name may stand for. It has folders in it if the export had namesakes."""
    names = defaultdict(list)
    for file in files:
        folders = file.resolve().parent.parts
        for start in range(1, len(folders) + 1):
            names[file_name("-".join([*folders[start:], file.stem]))].append(file)
    return names | {name: [file] for file, name in document_names(files).items()}


def _read(path: Path, errors: list[str]) -> Iterator[_TypeResult]:
    text = read_text(path, _RESULTS_LIMIT)
    if not text.lstrip().startswith("{"):
        raise ArgmineError("this holds no results. Give one JSON object on each line.", path)
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield _result(f"{path}:{number}", line)
        except ArgmineError as error:
            errors.append(f"{path}:{number}: {error}")


def _result(where: str, line: str) -> _TypeResult:
    try:
        record: Any = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise ArgmineError("this is not a JSON object. Put each result on one line.")
    given = {key: _text(record, key) for key in (*_REQUIRED, "runner_up", "input_hash")}
    result = Classification(
        given["type"],
        "classifier",
        given["input_hash"],
        _number(record.get("confidence")),
        given["runner_up"] or None,
    )
    return _TypeResult(
        where, given["document"], given["reading"], given["connector"], checked(result)
    )


def _text(record: Mapping[str, Any], key: str) -> str:
    value = record.get(key)
    if value is None and key in _REQUIRED:
        raise ArgmineError(f"'{key}' is missing. A result needs {', '.join(_REQUIRED)}.")
    if not isinstance(value, str | None):
        raise ArgmineError(f"'{key}' must be text, in quotation marks.")
    return printable(value or "").strip()


def _number(value: Any) -> Any:
    """A language model often puts a number in quotation marks. `checked` judges the rest."""
    if isinstance(value, str):
        with suppress(ValueError):
            return float(value)
    return value


def _store(path: Path, results: Sequence[_TypeResult], stored: StoredTypes, force: bool) -> None:
    document, file = open_file(path).document, open_types(path)
    graph_in = cache(lambda reading: graph_of(document, reading))
    new: dict[tuple[str, str], Classification] = {}
    stale = unhashed = kept = 0
    for where, _, reading, id, result in results:
        if reading not in document.reading_names or id not in graph_in(reading).connectors:
            stored.errors.append(
                f"{where}: {path} has no connector {shorten(id)} in a reading "
                f"'{shorten(reading)}'. Export it again, or remove this line."
            )
        elif (reading, id) in new:
            stored.errors.append(f"{where}: a second result for {id} in {reading}. Keep one.")
        elif not force and (old := file.types.get((reading, id))) and old.by == "person":
            kept += 1
        else:
            current = handoff(document.text, graph_in(reading), id).input_hash
            unhashed += not result.input_hash
            stale += result.input_hash not in ("", current)
            new[reading, id] = replace(result, input_hash=result.input_hash or current)
    if new:
        replace(file, types={**file.types, **new}).save(document)
        stored.counts[file.path] = len(new)
    remarks = [
        (stale, "marked stale: the input has changed since the export."),
        (unhashed, "with no 'input_hash' taken to be about the document as it is now."),
        (kept, "left out, because a person chose the type. Use --force to replace it."),
    ]
    stored.notices += [f"{path}: {counted(n, 'result')} {what}" for n, what in remarks if n]
