"""Importing other tools' files into a project's `corpora/` and `annotations/`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from argmine.document.model import Document
from argmine.errors import ArgmineError
from argmine.importing.account import Imported, NoArgumentsError
from argmine.importing.debate import debate_of
from argmine.importing.earlier import with_earlier_ids
from argmine.importing.inputs import Finder, Input, read_as
from argmine.importing.names import Names
from argmine.importing.objections import with_objections_outweighed
from argmine.importing.places import Place, places_of
from argmine.storage.annotation_file import SIZE_LIMIT, new_file
from argmine.storage.file_names import FileNames, file_name, folded
from argmine.storage.project import ANNOTATIONS, CORPORA, provide_schema, source_reference
from argmine.storage.saver import Saver
from argmine.storage.type_file import SUFFIX, TypeFile
from argmine.text.source import (
    MEGABYTE,
    SOURCE_LIMIT,
    TooLargeError,
    encoding_needed,
    read_bytes,
    read_source,
)

_Read = tuple[Input, Imported | ArgmineError]


@dataclass(frozen=True)
class Saved:
    annotation: Path | None  # None in a run that writes nothing
    name: str
    format: str
    imported: Imported


@dataclass
class Import:
    """One run into the project `out`. No document of it replaces another, even with force."""

    out: Path | None  # without one, nothing is written
    finder: Finder
    saver: Saver
    names: Names = field(default_factory=Names)
    keep_objections: bool = False
    _places: dict[Input, Place] = field(default_factory=dict, init=False)
    _maps: dict[Path, Imported] = field(default_factory=dict, init=False)

    def files(self, paths: Iterable[Path]) -> dict[Path, list[Input]]:
        """The files on disk to import, each with itself or with the files that are packed in it."""
        inputs, files = self.finder.inputs(paths), defaultdict(list)
        self._places = places_of([each for each in inputs if each.format])
        for each in inputs:
            files[each.origin].append(each)
        return files

    def add(self, path: Path, inputs: Sequence[Input]) -> Iterator[Saved | ArgmineError]:
        """Import one of `files`. Each document in it is saved, or has an error instead."""
        results = ((each, result) for each in inputs for result in self._read(each))
        for input, result in _once_argued(results, path):
            try:
                yield result if isinstance(result, ArgmineError) else self._keep(input, result)
            except ArgmineError as error:
                yield error
            except OSError as error:
                yield ArgmineError(f"{error.strerror}.", error.filename or path)

    def debate(self) -> tuple[Path, Document] | None:
        """The debate of the maps so far that have nodes in common, and a free name for it."""
        if self.out is None:
            return None
        name = FileNames(*(folded(path.stem) for path in self.saver.written)).take("debate")
        path = self.out / ANNOTATIONS / f"{name}.yaml"
        debate = debate_of(self._maps, path)
        return (path, with_earlier_ids(Imported(debate), path).document) if debate else None

    def save(self, path: Path, document: Document, texts: dict[Path, bytes] | None = None) -> None:
        provide_schema(path)
        annotation = _within(SIZE_LIMIT, "annotation", new_file(path, document).to_bytes())
        self.saver.save({**(texts or {}), path: annotation})

    def _read(self, input: Input) -> Iterator[Imported | ArgmineError]:
        try:
            if input.refusal:
                yield input.refusal
            elif input.format:
                file = replace(input.open(self.finder.encoding), names=self.names)
                notices = file.decoded.notices()
                for result in read_as(input.format, file):
                    if isinstance(result, Imported):
                        result, notices = replace(result, notices=notices + result.notices), ()
                    yield result
        except ArgmineError as error:
            yield error if error.file else ArgmineError(error.message, input.path)
        except MemoryError:
            yield ArgmineError("there is not enough memory for this file. Split it into parts.")

    def _keep(self, input: Input, imported: Imported) -> Saved:
        place, format = self._places[input], input.format.name if input.format else ""
        name = file_name("-".join(filter(None, [imported.name or place.name, imported.part])))
        if annotator := imported.annotator or place.annotator:
            imported = replace(imported, document=replace(imported.document, annotator=annotator))
        if input.finished:
            imported = replace(imported, document=replace(imported.document, finished=True))
        if self.out is None:
            return Saved(None, name, format, self._weighed(imported))
        path = self.out / ANNOTATIONS / (annotator and file_name(annotator)) / f"{name}.yaml"
        imported = self._weighed(with_earlier_ids(imported, path))
        document, text, texts = imported.document, imported.document.text, {}
        if text is not None:
            source = self.out / CORPORA / f"{name}.txt"
            encoding = encoding_needed(text)
            document = replace(document, source=source_reference(source, path), encoding=encoding)
            texts[source] = _as_saved(source, text, encoding or None)
        if imported.types:
            types = TypeFile(path.with_suffix(SUFFIX), imported.types)
            texts[types.path] = types.to_bytes(document)
        self.save(path, document, texts)
        if imported.shared and not annotator:  # two people's maps of one text are no debate
            self._maps[path] = imported
        return Saved(path, name, format, imported)

    def _weighed(self, imported: Imported) -> Imported:
        if imported.single_author and not self.keep_objections:
            return with_objections_outweighed(imported)
        return imported


def _once_argued(results: Iterable[_Read], path: Path) -> Iterator[_Read]:
    """Documents with no statements wait until another in their file shows that it is about those.

    If none does, the file gets one refusal, which lists all of its layers.
    """
    waiting: list[tuple[Input, Imported]] = []
    layers: Counter[str] = Counter()
    argued, refusal = False, None
    for input, result in results:
        if isinstance(result, ArgmineError) and not isinstance(result, NoArgumentsError):
            yield input, result
            continue
        if isinstance(result, NoArgumentsError):
            layers.update(result.layers)
            refusal, result = (input, result.empty), result.empty
        waiting.append((input, result))
        if argued := argued or bool(result.document.statements):
            yield from waiting
            waiting.clear()
    if refusal and not argued:
        yield refusal[0], NoArgumentsError(path, layers, refusal[1])
    else:
        yield from waiting


def _as_saved(source: Path, text: str, encoding: str | None) -> bytes:
    """A file that has this text already keeps its own encoding and line ends."""
    with suppress(ArgmineError):
        if read_source(source, encoding).text == text:
            return read_bytes(source, SOURCE_LIMIT)
    return _within(SOURCE_LIMIT, "text", text.encode())


def _within(limit: int, what: str, data: bytes) -> bytes:
    if len(data) > limit:
        raise TooLargeError(
            f"its {what} is over the limit of {limit // MEGABYTE} MB. Split it into parts."
        )
    return data
