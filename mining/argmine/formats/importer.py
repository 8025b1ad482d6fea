"""Importing other tools' files into a project's `corpora/` and `annotations/`."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from argmine.document.checks.of_graph import identity
from argmine.document.ids import PREFIXES, highest, renamed, retired, retiring
from argmine.document.model import (
    FORMAT,
    Connector,
    Document,
    DocumentReference,
    Entry,
    Stance,
    Statement,
    qualified,
)
from argmine.document.readings import every_entry
from argmine.errors import ArgmineError
from argmine.formats.assembly import (
    Imported,
    NoArgumentsError,
    in_levels,
    with_objections_outweighed,
)
from argmine.formats.foreign_file import Names, without_suffixes
from argmine.formats.import_inputs import Finder, Input, read_as
from argmine.storage.annotation_file import SIZE_LIMIT, new_file, parse_file
from argmine.storage.critique_files import SUFFIX, TypeFile
from argmine.storage.disk import FileNames, Saver, document_names, file_name, folded
from argmine.storage.linked_files import key_for
from argmine.storage.project import ANNOTATIONS, CORPORA, provide_schema, source_reference
from argmine.text.decoding import (
    MEGABYTE,
    SOURCE_LIMIT,
    TooLargeError,
    encoding_needed,
    read_bytes,
    read_source,
)

_SPLITS = ("train", "dev", "test")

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
    _places: dict[Input, "Place"] = field(default_factory=dict, init=False)
    _given: set[Path] = field(default_factory=set, init=False)
    _maps: dict[Path, Imported] = field(default_factory=dict, init=False)

    def files(self, paths: Iterable[Path]) -> dict[Path, list[Input]]:
        """The files on disk to import, each with itself or with the files that are packed in it."""
        paths = list(paths)
        inputs, files = self.finder.inputs(paths), defaultdict(list)
        self._given = {path.absolute() for path in paths}
        self._places = _places_of([each for each in inputs if each.format])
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
        debate = _debate_of(self._maps, path)
        return (path, _with_earlier_ids(Imported(debate), path).document) if debate else None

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
        annotator, document = imported.annotator or place.annotator, imported.document
        split = self._split_of(input)
        labels = {"split": split} if split not in ("", annotator.lower()) else {}
        document = replace(
            document,
            annotator=annotator or document.annotator,
            finished=input.finished or document.finished,
            labels={**labels, **document.labels},
        )
        imported = replace(imported, document=document)
        if self.out is None:
            return Saved(None, name, format, self._weighed(imported))
        path = self.out / ANNOTATIONS / (annotator and file_name(annotator)) / f"{name}.yaml"
        imported = self._weighed(_with_earlier_ids(imported, path))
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

    def _split_of(self, input: Input) -> str:
        """The nearest folder with the name of a split, up to the one that was given."""
        path = input.path.absolute()
        for folder in path.parents:
            if (name := folder.name.lower().removesuffix(".zip")) in _SPLITS:
                return name
            if not self._given.isdisjoint((path, folder)):
                break
        return ""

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


# What each document is called, and whose work it is.


class Place(NamedTuple):
    name: str
    annotator: str = ""


def _places_of(inputs: Sequence[Input]) -> dict[Input, Place]:
    """Versions of one text share a name. Other namesakes get their folders into theirs."""
    packed = Counter(each.origin for each in inputs)
    paths = {each: _plain_path(each, alone=packed[each.origin] == 1) for each in inputs}
    annotators, pooled = {}, dict(paths)
    folders = _annotators_folders(paths)
    for each, path in paths.items():
        if folder := next((parent for parent in path.parents if parent in folders), None):
            annotators[each], pooled[each] = folder.name, folder.parent / path.relative_to(folder)
    texts = defaultdict(set)
    for each, path in pooled.items():
        texts[path].add(each.text)
    for each, path in pooled.items():
        if len(texts[path]) > 1:  # they did not work on the same text after all
            pooled[each] = paths[each]
    for each in _annotators_files(paths):
        annotators[each] = paths[each].stem
        pooled[each] = paths[each].with_name(each.format.name if each.format else "")
    names = document_names(list(dict.fromkeys(pooled.values())))
    return {each: Place(names[path], annotators.get(each, "")) for each, path in pooled.items()}


def _plain_path(input: Input, *, alone: bool) -> Path:
    """The path with one suffix, and with each ZIP on the way as a folder."""
    path = input.origin if alone and input.format and input.format.named_by_zip else input.path
    *folders, name = Path(f"{without_suffixes(path)}{path.suffix}").absolute().parts
    return Path(*(folder.removesuffix(".zip") or folder for folder in folders), name)


def _annotators_folders(paths: Mapping[Input, Path]) -> set[Path]:
    """Folders side by side that hold the same texts under the same names.

    A few exact copies do not make a team: the test sets of a corpus may overlap like that.
    """
    versions = defaultdict(list)
    for each, path in paths.items():
        if each.text is not None:
            versions[path.name, each.text].append(each)
    shared: Counter[Path] = Counter()
    differing = set()
    for group in versions.values():
        folders = _side_by_side(paths[each] for each in group)
        shared.update(folders)
        if len({each.content for each in group}) > 1:
            differing.update(folders)
    sizes = Counter(parent for path in set(paths.values()) for parent in path.parents)
    teams = {f.parent for f, count in shared.items() if f in differing or 2 * count > sizes[f]}
    return {folder for folder in shared if folder.parent in teams}


def _side_by_side(files: Iterable[Path]) -> list[Path]:
    """The folders in whose names alone these paths differ, if there are such."""
    paths = [file.parts for file in set(files)]
    if len(set(map(len, paths))) > 1:
        return []
    levels = [n for n, names in enumerate(zip(*paths, strict=True)) if len(set(names)) > 1]
    return [Path(*parts[: levels[0] + 1]) for parts in paths] if len(levels) == 1 else []


def _annotators_files(paths: Mapping[Input, Path]) -> list[Input]:
    """Files in one folder that have texts in common, from a tool that writes one per person."""
    holders = defaultdict(set)
    for each, path in paths.items():
        for text in each.texts:
            holders[path.parent, text].add(path)
    shared = {path for group in holders.values() if len(group) > 1 for path in group}
    return [each for each, path in paths.items() if path in shared]


# The debate that joins imported maps which have nodes in common.


def _debate_of(maps: Mapping[Path, Imported], path: Path) -> Document | None:
    """A claim for each node that is in several maps. Only the maps that have one take part."""
    holders = defaultdict(list)
    for file, imported in maps.items():
        for node, id in imported.shared.items():
            holders[node].append((file, id))
    groups = [group for group in holders.values() if len(group) > 1]
    if not groups:
        return None
    joined = {file for group in groups for file, _ in group}
    files: dict[str, Path] = {}
    for file in filter(joined.__contains__, maps):
        files[key_for(file.stem, files)] = file
    keys = {file: key for key, file in files.items()}
    claims = {}
    for number, group in enumerate(groups, 1):
        file, id = group[0]
        instances = tuple(qualified(keys[file], id) for file, id in group)
        claims[f"C{number}"] = Statement(
            maps[file].document.statements[id].text, instances=instances
        )
    documents = {key: DocumentReference(source_reference(file, path)) for file, key in keys.items()}
    return Document(format=FORMAT, documents=documents, statements=claims)


# An import over an earlier one. Debates and argument types refer to entries by their IDs.

_Likeness = Callable[[str, Any], Hashable]
_Index = dict[_Likeness, dict[Hashable, deque[str]]]  # the earlier IDs that are alike in each way
# What makes an entry the same as an earlier one, the surest first.
_SAME_STATEMENT: tuple[_Likeness, ...] = (
    lambda id, statement: (id, statement.text, statement.at),
    lambda _, statement: (statement.text, statement.at),
    lambda _, statement: statement.text,  # the text around it was edited
    lambda id, statement: statement.at and (id, statement.span, statement.at),  # it was reworded
)
_SAME_LINK: tuple[_Likeness, ...] = (
    lambda id, link: (id, identity(link)),
    lambda _, link: identity(link),
)


def _with_earlier_ids(imported: Imported, path: Path) -> Imported:
    """What the file at `path` has too keeps its ID, and the rest get IDs that it never had."""
    try:
        earlier = parse_file(path, read_bytes(path, SIZE_LIMIT)).document
    except ArgmineError:  # nothing can refer to a file that is missing or unreadable
        return imported
    ids = _Numbering(earlier, imported.document).ids
    return replace(
        imported,
        document=retiring(earlier, renamed(imported.document, ids)),
        shared={node: ids[id] for node, id in imported.shared.items()},
        types={(name, ids.get(id, id)): type for (name, id), type in imported.types.items()},
    )


class _Numbering:
    """`ids` has the ID that each entry of the document is to get."""

    def __init__(self, earlier: Document, document: Document) -> None:
        self.ids: dict[str, str] = {}
        self._earlier = every_entry(earlier)
        self._highest = highest([*self._earlier, *retired(earlier)])
        self._numbers: dict[str, Iterator[int]] = {}
        self._taken: set[str] = set()
        entries = every_entry(document)
        statements = {id: each for id, each in entries.items() if isinstance(each, Statement)}
        links = {id: each for id, each in entries.items() if not isinstance(each, Statement)}
        self._number(statements, self._index(Statement, _SAME_STATEMENT))
        index = self._index(Connector | Stance, _SAME_LINK)
        # A link is told by its ends, so they must have their IDs first.
        for level in in_levels({id: [link.target] for id, link in links.items()}):
            self._number({id: renamed(links[id], self.ids) for id in level}, index)

    def _index(self, kind: Any, likenesses: tuple[_Likeness, ...]) -> _Index:
        index: _Index = {}
        for likeness in likenesses:
            index[likeness] = defaultdict(deque)
            for id, entry in self._earlier.items():
                if isinstance(entry, kind) and (key := likeness(id, entry)):
                    index[likeness][key].append(id)
        return index

    def _number(self, entries: Mapping[str, Entry], index: _Index) -> None:
        for likeness, alike in index.items():
            for id, entry in entries.items():
                namesakes = alike.get(likeness(id, entry))
                while namesakes and id not in self.ids:
                    self._give(id, namesakes.popleft())
        for id in entries:
            if id not in self.ids and not self._was_used(id):
                self._give(id, id)
        for id, entry in entries.items():
            while id not in self.ids:
                self._give(id, self._next(next(iter(highest([id])), PREFIXES[type(entry)])))

    def _give(self, id: str, wanted: str) -> None:
        if wanted not in self._taken:
            self._taken.add(wanted)
            self.ids[id] = wanted

    def _was_used(self, id: str) -> bool:
        numbered = highest([id]).items()
        return id in self._earlier or any(n <= self._highest.get(p, 0) for p, n in numbered)

    def _next(self, prefix: str) -> str:
        numbers = self._numbers.setdefault(prefix, count(self._highest.get(prefix, 0) + 1))
        return f"{prefix}{next(numbers)}"
