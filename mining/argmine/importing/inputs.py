"""Which files an import reads, and in what format. A ZIP counts as the folder that it holds."""

import os
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field, replace
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.formats.table import IMPORT_FORMATS, ImportFormat, load
from argmine.importing import archive
from argmine.importing.account import Imported, PassedOverError
from argmine.importing.inception_projects import States, without_bookkeeping
from argmine.importing.syntax import SIZE_LIMIT, ForeignFile, text_paths
from argmine.importing.unread import refusal_by_name
from argmine.storage.project import files_in
from argmine.text.source import TooLargeError, canonical, read_bytes

_RECOGNISED = [format for format in IMPORT_FORMATS.values() if format.suffixes]
_SUFFIXES = sorted({suffix for format in _RECOGNISED for suffix in format.suffixes})
# Files of formats that are not read are looked at too, so that they can be named.
_OTHER_SUFFIXES = (".zip", ".tsv", ".conll", ".conllu", ".aml", ".argdown", ".rdf", ".rs3")
_IGNORED = "its project has locked this document for its annotator (IGNORE). It was passed over."
_NOTHING_IN_ZIP = (
    "this ZIP holds no file that argmine imports. If it is a project of INCEpTION, "
    "export it again with UIMA CAS XMI as the secondary format."
)


class UnknownFormatError(ArgmineError):
    """A file that may be sound, but is in no format that argmine imports."""


def format_of(file: ForeignFile) -> ImportFormat:
    try:
        for format in _RECOGNISED:
            if load(format.reader).recognises(file):
                return format
    except ArgmineError as error:
        # What is broken as JSON, XML or text may be perfectly good as something else.
        if isinstance(error, TooLargeError) or not refusal_by_name(file):
            raise
    if refusal := refusal_by_name(file):
        raise UnknownFormatError(refusal, file.path)
    if not file.text.strip():
        raise ArgmineError("this file is empty. Export it again.", file.path)
    raise UnknownFormatError(
        "this is not xAIF or another of the formats that 'argmine import --help' lists. "
        "To start on a text, run: argmine annotate",
        file.path,
    )


def read_as(format: ImportFormat, file: ForeignFile) -> Iterable[Imported | ArgmineError]:
    """A file with several documents gives a result for each, so that one may fail."""
    results = load(format.reader).read(file)
    return [results] if isinstance(results, Imported) else results


@dataclass(frozen=True, eq=False)
class Input:
    """A file, with its format or with the reason why it will not be read."""

    path: Path
    origin: Path  # the file on disk that it is, or is packed in
    neighbours: archive.Members | None = None
    format: ImportFormat | None = None
    refusal: ArgmineError | None = None
    finished: bool = False  # by the word of the project that it is in
    # Hashes of its bytes, of the text beside it and of the texts in it, for telling teams apart.
    content: int = 0
    text: int | None = None
    texts: Set[int] = frozenset()

    def open(self, encoding: str | None) -> ForeignFile:
        inside = self.neighbours
        data = inside[self.path](SIZE_LIMIT) if inside else read_bytes(self.path, SIZE_LIMIT)
        return ForeignFile(self.path, data, encoding, neighbours=inside)


@dataclass(frozen=True)
class Finder:
    chosen: ImportFormat | None = None  # without one, each file's content decides
    encoding: str | None = None
    _states: States = field(default_factory=States, init=False)

    def inputs(self, paths: Iterable[Path]) -> list[Input]:
        """Files that only accompany others, such as a text or a type system, are not among them."""
        given = list(dict.fromkeys(map(_annotations_of, paths)))
        texts = {text for path in given if path.name for text in text_paths(path)}
        wanted = [p for p in without_bookkeeping(given) if p not in texts and p.suffix != ".conf"]
        found = [each for path in wanted or given for each in self._within(path)]
        return list({os.path.realpath(each.path): each for each in found}.values())

    def _within(self, path: Path) -> list[Input]:
        files = [path]
        if path.is_dir():
            files = without_bookkeeping(files_in(path, [*_SUFFIXES, *_OTHER_SUFFIXES]))
        if not files:
            refusal = ArgmineError(f"no file here ends in {', '.join(_SUFFIXES)} or .zip.", path)
            return [Input(path, path, refusal=refusal)]
        inputs = [each for file in files for each in self._examined(Input(file, file))]
        if not any(each.format for each in inputs):
            # Reading a file as what it was said to be tells best why it is not.
            return [
                replace(each, format=self.chosen, refusal=None)
                if self.chosen and _is_unknown(each)
                else each
                for each in inputs
            ]
        return [_passed_over(each) if _is_unknown(each) else each for each in inputs]

    def _examined(self, input: Input) -> Iterator[Input]:
        try:
            file = input.open(self.encoding)
            if archive.is_archive(file.data) and not input.neighbours:
                yield from self._unpacked(file)
            else:
                yield self._recognised(input, file)
        except ArgmineError as error:
            # A copy, since a traceback would keep the file's content in memory.
            yield replace(
                input, refusal=type(error)(error.message, error.file, error.line, error.column)
            )

    def _unpacked(self, file: ForeignFile) -> Iterator[Input]:
        inside = archive.members(file.path, file.data, [*_SUFFIXES, *_OTHER_SUFFIXES, ".txt"])
        places = [place for place in inside if place.suffix.lower() != ".txt"]
        if not (places := without_bookkeeping(places)):
            raise UnknownFormatError(_NOTHING_IN_ZIP, file.path)
        for place in places:
            yield from self._examined(Input(place, file.path, inside))

    def _recognised(self, input: Input, file: ForeignFile) -> Input:
        if self.chosen and not load(self.chosen.reader).recognises(file):
            raise UnknownFormatError(f"this is not {self.chosen.summary}.", file.path)
        format = self.chosen or format_of(file)
        if (state := self._states.of(file)) == "IGNORE":
            raise PassedOverError(_IGNORED, file.path)
        return replace(
            input,
            format=format,
            finished=state == "FINISHED",
            content=hash(file.data),
            text=_text_hash(file),
            texts=load(format.texts)(file) if format.texts else frozenset(),
        )


def _annotations_of(path: Path) -> Path:
    """Whoever names the text of a pair means the pair."""
    if path.suffix.lower() != ".txt":
        return path
    return next(filter(Path.is_file, map(path.with_suffix, (".ann", ".ann.json"))), path)


def _text_hash(file: ForeignFile) -> int | None:
    try:
        source = file.text_beside()
        return hash(canonical(source.text)) if source else None
    except ArgmineError:  # the reader says why not, if it needs the text
        return None


def _is_unknown(input: Input) -> bool:
    return isinstance(input.refusal, UnknownFormatError)


def _passed_over(input: Input) -> Input:
    reason = input.refusal.message if input.refusal else ""
    return replace(
        input, refusal=PassedOverError(f"{reason.rstrip('.')}. It was passed over.", input.path)
    )
