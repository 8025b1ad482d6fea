"""Writing documents in other tools' formats, and reading their annotations."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from io import IOBase
from pathlib import Path
from typing import Annotated, Any

from argmine.api.files import (
    Annotation,
    AnyPath,
    as_input,
    as_list,
    as_paths,
    no_progress,
    optional_path,
)
from argmine.document.model import Document
from argmine.errors import ArgmineError, WrongCallError
from argmine.formats.assembly import PassedOverError
from argmine.formats.exporter import Conversion, Exported, export_files
from argmine.formats.foreign_file import Names
from argmine.formats.import_inputs import Finder, Input
from argmine.formats.importer import Import, Saved
from argmine.formats.table import EXPORT_FORMATS, IMPORT_FORMATS, ImportFormat, export_format
from argmine.parallel import Progress
from argmine.reasoning.options import check_option_names
from argmine.signatures import checked, fitted
from argmine.storage.disk import Saver
from argmine.storage.inputs import files_among, load_document, with_own_source
from argmine.study.team import is_adjudicated
from argmine.text.words import counted

_EXPORTS = {name: format.summary for name, format in EXPORT_FORMATS.items()}
_IMPORTS = {name: format.summary for name, format in IMPORT_FORMATS.items()}


@checked
def export(
    paths: Annotation | Iterable[Annotation],
    to: Annotated[str, _EXPORTS],
    out: AnyPath | IOBase,
    *,
    reading: str | None = None,
    all_readings: bool = False,
    author_only: bool = False,
    draft: bool = False,
    force: bool = False,
    workers: int | None = 1,
    progress: Progress = no_progress,
    **choices: Any,
) -> Exported:
    """Write documents, annotation files or folders of them in the format named `to`.

    A document or reading that is refused goes into `errors`, and the rest go on. `choices` are
    reasoning options such as `framework="structured"`, which override `argmine.toml`.
    `workers=None` uses all cores. `author_only` leaves out the analyst's critique, and also the
    annotator's name, notes and `x-` keys. `out` may be a binary stream, which gets the main file.
    `draft` takes all proposals as if they were accepted, and marks them.

    >>> import argmine
    >>> documents = [argmine.example("editorial"), argmine.example("ruling")]
    >>> argmine.export(documents, "csv", "both.csv").errors
    ()
    """
    if not (given := [as_input(each) for each in as_list(paths)]):
        raise ArgmineError("paths is empty. Give a document, an annotation file or a folder.")
    if reading is not None and all_readings:
        raise WrongCallError("choose one reading or all of them, not both.")
    check_option_names(choices)
    place = out if isinstance(out, IOBase) else os.fspath(out)
    format = export_format(to, place if isinstance(place, str) else "")
    job = Conversion(format, reading, all_readings, choices, author_only, draft)
    done = export_files(given, job, place, force, workers, progress)
    if results := [each.path for each in files_among(given) if is_adjudicated(each.path)]:
        from argmine.study.adjudication.gold import open_question_notices

        return replace(done, notices=(*open_question_notices(results, workers), *done.notices))
    return done


# Reading the annotations of other tools.


@dataclass(frozen=True)
class ImportedFile:
    """What became of one file. `details` has the keys of `argmine import --json`."""

    path: Path
    details: Mapping[str, Any]
    summaries: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    results: tuple[Saved, ...] = field(default=(), repr=False)

    def record(self) -> dict[str, Any]:
        error = {"error": "\n".join(self.errors)} if self.errors else {}
        return {"file": str(self.path), **self.details, **error}


@dataclass(frozen=True)
class Imported:
    """What an import gave: its `documents`, with `notices` and `errors` that name their files.

    Each of `files` has a `record()`, which counts what was carried, merged or left out.

    >>> import argmine
    >>> _ = argmine.export(argmine.example(), "xaif", "library.json")
    >>> [file] = argmine.import_("library.json").files
    >>> file.record()["documents"][0]["units"]["carried"]
    9
    """

    files: tuple[ImportedFile, ...]

    @cached_property
    def documents(self) -> tuple[Document, ...]:
        return tuple(
            load_document(saved.annotation)
            if saved.annotation
            else with_own_source(saved.imported.document, saved.name)
            for file in self.files
            for saved in file.results
        )

    @property
    def notices(self) -> tuple[str, ...]:
        return tuple(notice for file in self.files for notice in file.notices)

    @property
    def errors(self) -> tuple[str, ...]:
        return tuple(error for file in self.files for error in file.errors)


@checked
def import_(
    paths: AnyPath | Iterable[AnyPath],
    out: AnyPath | None = None,
    *,
    format: Annotated[str | None, _IMPORTS] = None,
    names: Mapping[str, str | Sequence[str]] | None = None,
    encoding: str | None = None,
    keep_objections: bool = False,
    force: bool = False,
    progress: Progress = no_progress,
) -> Imported:
    """Read other tools' files, folders or ZIPs. With `out`, also write them into that project.

    The format is recognised from the content, unless it is named. `names` says what a layer, type
    or role means, as `--map` does; a list gives one name a meaning for each thing that it labels.
    A file that is refused goes into `errors`, and the rest go on.
    If AIF maps have nodes in common, the debate that joins them is written too, as the last file.

    >>> import argmine
    >>> _ = argmine.export(argmine.example(), "brat", "brat/library.ann")
    >>> [document] = argmine.import_("brat").documents
    >>> argmine.extensions(document).status["S1"]
    'accepted'
    """
    given = as_paths(paths)
    folder = optional_path(out)
    chosen = IMPORT_FORMATS[format] if format else None
    if chosen and chosen.name == "atip":
        if folder is None:
            raise ArgmineError("out is None. Name the annotations that these results are about.")
        return Imported(tuple(_store_results(chosen, path, folder, force) for path in given))
    mapping = {
        fitted(theirs, str, "a key of names"): fitted(ours, str | Iterable[str], "a value of names")
        for theirs, ours in ({} if names is None else names).items()
    }
    finder = Finder(chosen, encoding)
    run = Import(folder, finder, Saver(force), Names.mapped(mapping), keep_objections)
    files = run.files(given)
    done = (_import(run, path, inputs) for path, inputs in files.items())
    return Imported((*progress(done, len(files)), *_debate(run)))


def _import(run: Import, path: Path, inputs: Sequence[Input]) -> ImportedFile:
    results, summaries, notices, passed_over, errors = [], [], [], [], []
    for result in run.add(path, inputs):
        if isinstance(result, PassedOverError):
            passed_over.append(result.naming(path))
        elif isinstance(result, ArgmineError):
            errors.append(result.naming(path))
        else:
            imported, place = result.imported, result.annotation or result.name
            results.append(result)
            summaries.append(f"{place}: {imported.summary()}")
            about = place if imported.part or len(inputs) > 1 else path
            notices += [f"{about}: {line}" for line in (*imported.notices, *imported.remarks())]
    details: dict[str, object] = {"documents": list(map(_record, results))}
    if passed_over:
        details["passed_over"] = passed_over
    notices += passed_over
    return ImportedFile(
        path, details, tuple(summaries), tuple(notices), (*dict.fromkeys(errors),), tuple(results)
    )


def _debate(run: Import) -> list[ImportedFile]:
    if not (found := run.debate()):
        return []
    path, debate = found
    try:
        run.save(path, debate)
    except ArgmineError as error:
        return [ImportedFile(path, {"documents": []}, errors=(error.naming(path),))]
    maps, claims = len(debate.documents), len(debate.statements)
    summary = f"{path}: the debate of {maps:,} maps, which share {counted(claims, 'statement')}"
    details = {"documents": [], "debate": {"documents": maps, "claims": claims}}
    return [ImportedFile(path, details, (summary,))]


def _record(saved: Saved) -> dict[str, object]:
    imported = saved.imported
    return {
        "annotation": saved.annotation and str(saved.annotation),
        "format": saved.format,
        "units": imported.counts("unit"),
        "relations": imported.counts("relation"),
        "others": imported.counts("other"),
        "outweighed": list(imported.outweighed),
        "listed": [asdict(item) for item in imported.items if item.remark],
    }


def _store_results(
    format: ImportFormat, path: Path, annotations: Path, force: bool
) -> ImportedFile:
    try:
        result = format.read(path, annotations, force=force)
    except ArgmineError as error:
        return ImportedFile(path, {}, errors=(error.naming(path),))
    stored = {str(file): number for file, number in result.counts.items()}
    summaries = tuple(f"{file}: {counted(number, 'result')}" for file, number in stored.items())
    return ImportedFile(
        path, {"stored": stored}, summaries, tuple(result.notices), tuple(result.errors)
    )
