"""The files that hold the result of an adjudication, with whatever people edited in it by hand."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from argmine.document.data import to_data
from argmine.document.fields import from_data
from argmine.document.findings import Finding, FindingsError
from argmine.document.model import Document
from argmine.document.readings import every_entry
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import (
    SIZE_LIMIT,
    AnnotationFile,
    new_file,
    parse_file,
    with_source,
)
from argmine.storage.conflicts import sides
from argmine.storage.disk import write_atomically
from argmine.storage.file_names import numbered
from argmine.storage.project import provide_schema, source_reference
from argmine.storage.type_file import Place
from argmine.study.adjudication.argument_types import carried_over, own_types, types_beside
from argmine.study.adjudication.case import Adjudication, errors_in
from argmine.study.adjudication.decisions import DecisionFile, parse_decisions
from argmine.study.adjudication.ids import anchors
from argmine.study.team import DECISIONS_SUFFIX
from argmine.text.source import canonical, read_bytes, read_text, sha256

_ABSENT = object()


class ResultFiles:
    """An adjudicated file and its decisions on disk. With `force`, edits by hand are given up."""

    def __init__(self, path: Path, *, force: bool = False) -> None:
        self.path, self._record_path = path, path.with_suffix(DECISIONS_SUFFIX)
        self._recorded = _text_of(self._record_path)
        self._force = force
        # What the last save found in the result, with any edits.
        self.errors: Sequence[Finding] = ()
        self.notices: list[str] = []
        if self._recorded is None:
            if path.exists() and not force:
                raise ArgmineError(
                    "this file exists, and adjudicate did not write it. Choose another --out, or "
                    "replace it with --force.",
                    path,
                )
            self.record = DecisionFile()
            return
        self.record = parse_decisions(self._recorded, self._record_path)
        if (text := _text_of(path)) is not None and sha256(text) in self.record.written:
            self.record = replace(self.record, results=(text,))

    def note_sources(self, paths: Mapping[str, Path], *, unfinished: bool) -> None:
        """Record where the annotators' files are, so that other commands can count questions."""
        references = {name: source_reference(paths[name], self.path) for name in sorted(paths)}
        self.record = replace(self.record, annotators=references, unfinished=unfinished)

    def ids(self) -> dict[str, str]:
        """The anchor of each ID that the result has had, or that someone has added to it."""
        ids = dict(self.record.ids)
        for file in self._edited():
            ids = {**anchors(with_source(file).anchored), **ids}
        return ids

    def own_types(self) -> set[Place]:
        """Where the result has an argument type that was chosen for the result itself."""
        return set(own_types(types_beside(self.path), self.record.types))

    def is_marked_finished(self) -> bool:
        text = _text_of(self.path) or ""
        return re.search("^finished: true", text, re.MULTILINE) is not None

    def is_current(self, case: Adjudication) -> bool:
        """Whether saving the case would leave the annotation as it is."""
        now = _text(new_file(self.path, case.document))
        if self.record.results == (now,):
            return True
        results = [self._parsed(each).document for each in self.record.results]
        return results == [self._parsed(now).document]

    def save(self, case: Adjudication) -> None:
        if _text_of(self._record_path) != self._recorded:
            raise ArgmineError(
                "someone else changed this file meanwhile, so the last "
                "decision was not saved. Quit, and run adjudicate again.",
                self._record_path,
            )
        file = new_file(self.path, case.document)
        result, errors, self.notices = _text(file), case.errors, []
        if edited := self._edited():
            document = self._with_edits(case.document, result, edited)
            errors = errors_in(document)
            finished = case.document.finished and not errors
            file = edited[0].with_document(replace(document, finished=finished))
        document = replace(file.document, text=case.document.text)
        types, carried = carried_over(case.types, document, self.path, self.record.types)
        present = {id: case.anchors[id] for id in every_entry(case.document) if id in case.anchors}
        ids = {**self.record.ids, **present}
        record = replace(self.record, decisions=case.decisions, ids=ids, written=())
        provide_schema(self.path)
        if _text(file) != _text_of(self.path):
            # A crash between the two files must not make the old result look like an edit.
            self._write(replace(record, results=(*record.results, result)))
            file.save()
        if types.types or types.path.exists():
            types.save(document)
        self._write(replace(record, types=carried, results=(result,)))
        self.errors, self._force = errors, False

    def _with_edits(self, new: Document, text: str, edited: Sequence[AnnotationFile]) -> Document:
        bases = [self._parsed(each).document for each in self.record.results or [text]]
        document, clashes = replace(self._parsed(text).document, text=new.text), list[str]()
        for file in edited:
            document = with_edits(document, file.document, bases, clashes)
        self.notices = [
            f"{place} stays as it was edited by hand, though adjudication now gives another value."
            for place in dict.fromkeys(clashes)
        ]
        if not self.record.results:
            self.notices.append(
                "this file was edited, and an earlier release kept no record of how. So it stays "
                "as it is, except for new decisions. --force writes it anew, without the edits."
            )
        return document

    def _write(self, record: DecisionFile) -> None:
        if (text := record.to_text()) != self._recorded:
            write_atomically(self._record_path, text.encode(errors="backslashreplace"))
        self._recorded, self.record = text, record

    def _edited(self) -> list[AnnotationFile]:
        """The annotation, unless it is as it was merged. After a conflict in git, both of them."""
        text = _text_of(self.path)
        if text is None or self._force or text in self.record.results:
            return []
        try:
            if len(both := sides(text)) > 1:
                return list(map(self._parsed, both))
            return [parse_file(self.path, read_bytes(self.path, SIZE_LIMIT))]
        except FindingsError as error:
            raise ArgmineError(
                f"{error}\nMend that, or use --force to write the file anew without your edits."
            ) from None

    def _parsed(self, text: str) -> AnnotationFile:
        return parse_file(self.path, text.encode())


def with_edits(
    new: Document, edited: Document, bases: Sequence[Document], clashes: list[str]
) -> Document:
    """A new result with every value that an edited file has, and none of the earlier results had.

    `clashes` gets the places where the new result has yet another value.
    """

    def combined(new: Any, edited: Any, bases: Sequence[Any], place: tuple[str, ...]) -> Any:
        if edited == new or edited in bases:
            return new
        if isinstance(new, dict) and isinstance(edited, dict):
            earlier = [each if isinstance(each, dict) else {} for each in bases]
            values = {}
            for key in {**edited, **new}:
                ours, theirs, *before = (each.get(key, _ABSENT) for each in (new, edited, *earlier))
                values[key] = combined(ours, theirs, before, (*place, key))
            return {key: value for key, value in values.items() if value is not _ABSENT}
        if new not in bases:
            clashes.append(" ".join(place))
        return edited

    data = combined(_keyed(new), _keyed(edited), list(map(_keyed, bases)), ())
    for name in _LISTS:
        data[name] = sorted(data[name].values(), key=lambda each: each.get("at", []))
    main, claims = data.pop("main reading"), data.pop("main_claims")
    data["readings"] = dict(sorted(data["readings"].items(), key=lambda item: item[0] != main))
    return replace(from_data(Document, data), main_claims=tuple(claims), text=new.text)


_LISTS = {"candidates": "cue", "set_aside": "span"}
_SECTIONS = ("statements", "connectors", "stances", "lines", "issues", "readings")


def _keyed(document: Document) -> dict[str, Any]:
    """The document as data in which each thing has a key, so that it can change by itself."""
    data = {name: {} for name in _SECTIONS} | to_data(replace(document, finished=False))
    for name, quote in _LISTS.items():
        items, data[name] = data.get(name, ()), {}
        for item in items:
            keys = numbered(f"“{item.get(quote)}” at {item.get('at')}")
            data[name][next(key for key in keys if key not in data[name])] = item
    claims = dict.fromkeys(document.main_claims, True)
    return {**data, "main_claims": claims, "main reading": document.main_reading}


def _text(file: AnnotationFile) -> str:
    return canonical(file.to_bytes().decode(errors="replace"))


def _text_of(path: Path) -> str | None:
    """A file's text, whatever line ends a checkout gave it."""
    return read_text(path, SIZE_LIMIT) if path.exists() else None
