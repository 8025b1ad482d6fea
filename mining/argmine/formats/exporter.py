"""Export annotation files: workers turn readings into outputs, and one process saves them."""

import os
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from io import IOBase
from pathlib import Path
from typing import Any, Literal

from argmine.document.joining import joined
from argmine.document.proposals import draft_warning, without_proposals
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError, WrongCallError
from argmine.formats.losses import losses, marked_as_draft, with_one_reading, without_remarks
from argmine.formats.output import Output, Part, Subject
from argmine.formats.table import ExportFormat, load
from argmine.parallel import Progress, in_parallel
from argmine.reasoning.options import Options, options_of
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.critique_files import types_in
from argmine.storage.disk import FileNames, Saver, file_name
from argmine.storage.inputs import Input, by_annotator, files_among, files_read, with_names


def subject_of(
    file: AnnotationFile, name: str, reading: str | None, options: Options
) -> tuple[Subject, list[str]]:
    """A reading to export, and a notice for each file of its types that cannot be read."""
    graph, label = file.graph(reading), reading or file.document.main_reading
    types, faults = types_in(file.path, file.document, label)
    document, statements = without_proposals(file.anchored), file.anchored.statements
    subject = Subject(
        *(name, file.path, document, label, graph, options),
        types=types,
        warnings=tuple(file.warnings(label)),
        proposals={id: each.at for id, each in statements.items() if each.proposed},
        draft=file.draft,
    )
    return subject, faults


@dataclass
class Converted:
    path: Path
    name: str
    inputs: Sequence[Path] = ()
    # Each with its reading, if one was asked for and the format holds only one.
    outputs: list[tuple[str | None, Output]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    left_out: str = ""  # why there is nothing to write

    def add(self, reading: str | None, subjects: Sequence[Subject], output: Output) -> None:
        self.outputs.append((reading, replace(output, losses=losses(subjects, output))))

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        try:
            yield
        except ArgmineError as error:
            message = error.naming(self.path)
            if message not in self.errors:  # a fault of the main graph refuses every reading
                self.errors.append(message)


@dataclass(frozen=True)
class Conversion:
    """What was asked for. `choices` are reasoning options, which override `argmine.toml`."""

    format: ExportFormat
    reading: str | None
    all_readings: bool
    choices: Mapping[str, Any]
    author_only: bool = False
    draft: bool = False
    indexed: bool = field(default=False, kw_only=True)

    def __call__(self, document: tuple[Input, str]) -> Converted:
        (given, name), format = document, self.format
        done, subjects = Converted(given.path, name), []
        every = self.reading is None and (self.all_readings or format.all_readings)
        with done.noting_errors():
            file = given.open().as_draft if self.draft else given.open()
            file = file.authors_only if self.author_only else file
            if file.only_proposals and format.is_for_people:
                return replace(done, left_out=file.only_proposals)
            warnings = [f"{file.path}: {each}" for each in [draft_warning(file.draft)] if each]
            done.inputs, done.notices = file.inputs, [*warnings, *file.notices()]
            options = options_of(file, self.choices)
            for each in file.document.reading_names if every else [self.reading]:
                with done.noting_errors():
                    subject, faults = subject_of(file, name, each, options)
                    done.notices += [fault for fault in faults if fault not in done.notices]
                    subjects.append(self._as_asked(subject, every))
                    if not format.all_readings:
                        done.add(
                            each, subjects[-1:], load(format.writer)(marked_as_draft(subjects[-1]))
                        )
            if subjects and format.all_readings:
                done.add(None, subjects, load(format.writer)([*map(marked_as_draft, subjects)]))
        return done

    def _as_asked(self, subject: Subject, every_reading: bool) -> Subject:
        if self.reading is not None:
            subject = with_one_reading(subject)
        if self.author_only:
            document = without_remarks(subject.document)
            graph = joined(graph_of(document, subject.reading))
            subject = replace(subject, document=document, graph=graph)
        return replace(
            subject,
            with_other_readings=every_reading,
            indexed=self.indexed,
            asked_framework=self.choices.get("framework"),
        )


# Export annotation files: workers turn readings into outputs, and one process saves them.


@dataclass(frozen=True)
class Exported:
    """What an export did. Each message is whole, and names the file that it is about.

    >>> import argmine
    >>> done = argmine.export(argmine.example(), "apx", "library.apx")
    >>> [path.name for path in done.written], done.errors
    (['library.apx', 'library.names.csv'], ())
    """

    written: tuple[Path, ...]
    losses: tuple[str, ...]
    notices: tuple[str, ...]
    errors: tuple[str, ...]


def export_files(
    given: Sequence[Input],
    job: Conversion,
    out: str | IOBase,
    force: bool,
    workers: int | None,
    progress: Progress,
) -> Exported:
    """Do the work of `argmine.export`. `out` is as it was typed, with any closing slash."""
    format = job.format
    files = _inputs(given, out, format)
    # A store can hold a document once for several debates.
    debates = [] if format.store else _repeating(files, given, format.prefers_debates)
    saver = Saver(force, files_read(files))
    files = [file for file in files if file not in debates]
    per_reading = job.all_readings and not format.all_readings
    one_named = len(given) == 1 and not given[0].is_folder
    destination = destination_for(format, out, one_named, len(files), per_reading)
    job = replace(job, indexed=destination.kind == "indexed files")
    notices = [
        f"{debate.path}: this debate is left out, since it would repeat documents of this export. "
        "To export it with the links between them, name it alone."
        for debate in debates
    ]
    # In one file or store, each text would count once for each of its annotators.
    shares = by_annotator(files) if destination.kind in ("joined", "stores") else {"": files}
    if len(shares) > 1:
        folders = ", ".join(filter(None, shares))
        repeats = f"several folders annotate the same texts ({folders})"
        if destination.stream:
            raise WrongCallError(f"{repeats}. Export one of them, or name a file with --out.")
        notices.append(f"{destination.path}: {repeats}, so each is written by itself.")
    parts = [
        _export(share, job, destination.of_annotator(name), one_named, saver, workers, progress)
        for name, share in shares.items()
    ]
    return Exported(
        tuple(saver.written),
        tuple(loss for part in parts for loss in part.losses),
        tuple(dict.fromkeys([*notices, *(each for part in parts for each in part.notices)])),
        tuple(error for part in parts for error in part.errors),
    )


def _export(
    files: Sequence[Input],
    job: Conversion,
    destination: "Destination",
    one_named: bool,
    saver: Saver,
    workers: int | None,
    progress: Progress,
) -> Exported:
    format, inputs, gathered = job.format, with_names(files), nothing_gathered(destination)
    if format.prefers_debates:
        inputs.sort(key=lambda each: not each[0].documents)
    losses: list[str] = []
    notices: list[str] = []
    errors: list[str] = []
    in_debates: dict[tuple[str | None, Path], Path] = {}  # by reading and document
    for done in progress(in_parallel(job, inputs, workers), len(inputs)):
        notices += done.notices
        errors += done.errors
        if done.left_out:
            (errors if one_named else notices).append(done.left_out)
        for label, output in done.outputs:
            place = f"{done.path}, reading {label}" if label else str(done.path)
            if within := in_debates.get((label, _real(done.path))):
                notices.append(f"{place}: this was exported as a part of {within}.")
                continue
            try:
                save(output, done.name, label, destination, gathered, saver)
            except ArgmineError as error:
                errors.append(f"{place}: {error}")
                continue
            if format.prefers_debates:
                in_debates |= {(label, _real(path)): done.path for path in done.inputs}
            notices += [f"{place}: {notice}" for notice in output.notices]
            if output.losses:
                losses.append(f"{place}: {format.name} cannot hold {', '.join(output.losses)}.")
    try:
        notices += finish(destination, gathered, saver)
    except ArgmineError as error:
        errors.append(str(error))
    return Exported(tuple(saver.written), tuple(losses), tuple(notices), tuple(errors))


def _inputs(given: Sequence[Input], out: str | IOBase, format: ExportFormat) -> list[Input]:
    """The YAML of a store in `out` is no input."""
    files = files_among(given)
    if isinstance(out, str) and not format.suffix:
        earlier = _real(Path(out))
        if not any(_real(each.path).is_relative_to(earlier) for each in given):
            files = [file for file in files if not _real(file.path).is_relative_to(earlier)]
    if not files:
        places = ", ".join(str(each.path) for each in given)
        raise ArgmineError(f"{places}: no annotation file (.yaml or .yml) is here.")
    return files


def _repeating(
    files: Sequence[Input], named: Container[Input], prefers_debates: bool
) -> list[Input]:
    """The debates that were found in a folder, and that would repeat a document of the export."""
    taken, found = set() if prefers_debates else {_real(file.path) for file in files}, []
    for file in files:
        documents = set(map(_real, file.documents))
        if not taken.isdisjoint(documents) and file not in named:
            found.append(file)
        else:
            taken |= documents
    return found


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike resolve(), it bears a loop of links


# Where the outputs of an export go: into files, folders, one joined file, stores or a stream.

Kind = Literal[
    "file",  # the one that was named, or one beside it for each reading
    "files",  # in a folder, named after their documents
    "indexed files",  # the same, with the format's index beside them
    "folder",  # the one that was named, for a format whose files have fixed names
    "folders",  # the same, with one for each output
    "joined",  # one file for all outputs
    "stores",  # one for all documents, or one for each reading, since a query would mix them
]


@dataclass(frozen=True)
class Destination:
    kind: Kind
    path: Path
    format: ExportFormat
    per_reading: bool
    stream: IOBase | None = None  # takes the place of the joined file

    def of_annotator(self, name: str) -> "Destination":
        """A store in the one that was named, or a file beside the one that was named."""
        if not name:
            return self
        beside = self.path.parent / f"{self.path.stem}.{name}{self.path.suffix}"
        return replace(self, path=self.path / name if self.kind == "stores" else beside)


@dataclass(frozen=True)
class Gathered:
    """What `save` keeps from one output to the next, and for `finish`."""

    names: FileNames
    outputs: list[Output] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    stores: dict[str | None, Any] = field(default_factory=dict)  # by reading


def destination_for(
    format: ExportFormat, out: str | IOBase, one_named: bool, documents: int, per_reading: bool
) -> Destination:
    """Tell a file from a folder as a person would. `out` is as typed, with any closing slash.

    `one_named` says that one document was named, and no folder.
    """

    def at(kind: Kind, path: Path) -> Destination:
        return Destination(kind, path, format, per_reading)

    if not isinstance(out, str):
        if not format.suffix or (format.layout == "each" and (per_reading or documents > 1)):
            raise WrongCallError("this export makes several files. Name a folder with --out.")
        return Destination("joined", Path(f"NAME{format.suffix}"), format, per_reading, out)
    path = Path(out)
    named_folder = out.endswith(("/", "\\")) or path.is_dir()
    if path.exists() and not path.is_dir() and (named_folder or not format.suffix):
        raise ArgmineError(
            f"{path} is a file, and this export needs a folder. Choose another --out."
        )
    if format.store:
        return at("stores", path)
    if not format.suffix:
        return at("folder" if one_named and not per_reading else "folders", path)
    if format.layout == "joined":
        return at("joined", path / f"{format.name}{format.suffix}" if named_folder else path)

    # For one document any suffix names a file, though the end of "v1.2" is none.
    any_suffix = one_named and path.suffix[1:2].isalpha()
    if named_folder or not (path.exists() or path.suffix.lower() == format.suffix or any_suffix):
        # An index of one document would displace that of the corpus which it is part of.
        return at("indexed files" if format.index and not one_named else "files", path)
    if format.layout == "joinable":
        return at("joined", path)
    if documents > 1:
        raise ArgmineError(
            f"{format.name} holds one document to a file, and there are {documents:,}. "
            "Name a folder with --out.",
            path,
        )
    return at("file", path)


def nothing_gathered(to: Destination) -> Gathered:
    return Gathered(FileNames("index") if to.format.index and to.kind != "file" else FileNames())


def save(
    output: Output, name: str, reading: str | None, to: Destination, kept: Gathered, saver: Saver
) -> None:
    """Save one output, or keep it for `finish`. `reading` is given where one was asked for."""
    one_of_several = reading if to.per_reading else None
    match to.kind:
        case "file":
            stem = kept.names.take(_stem(to.path.stem, one_of_several))
            saver.save(_placed(output, to.path.with_name(stem + to.path.suffix)))
        case "files" | "indexed files":
            file = kept.names.take(_stem(name, reading)) + to.format.suffix
            saver.save(_placed(output, to.path / file))
            kept.parts.append(Part(name, file, output.payload))
        case "folder" | "folders":
            inner = kept.names.take(_stem(name, reading)) if to.kind == "folders" else ""
            saver.save({to.path / inner / key: content for key, content in output.files.items()})
        case "joined":
            kept.outputs.append(output)
        case "stores":
            if one_of_several not in kept.stores:
                inner = kept.names.take(file_name(one_of_several)) if one_of_several else ""
                kept.stores[one_of_several] = load(to.format.store)(to.path / inner, saver)
            kept.stores[one_of_several].add(output)


def finish(to: Destination, kept: Gathered, saver: Saver) -> Sequence[str]:
    """Save what belongs to all outputs, and give any notices."""
    if kept.outputs:
        files = _placed(_joined(kept.outputs, to.format), to.path)
        if to.stream:
            return _print(files, to.stream)
        saver.save(files)
    if to.kind == "indexed files" and kept.parts:
        index: Output = load(to.format.index)(kept.parts)
        saver.save({to.path / name: content for name, content in index.files.items()})
        return index.notices
    return [notice for store in kept.stores.values() for notice in store.finish()]


def _stem(name: str, reading: str | None) -> str:
    return name if reading is None else f"{name}.{file_name(reading)}"


def _placed(output: Output, main: Path) -> dict[Path, str | bytes]:
    """An output's files, with its main one at this path and the others beside it."""
    keys = list(output.files)
    paths = [main, *(main.parent / (main.stem + k if k[0] == "." else k) for k in keys[1:])]
    if main in paths[1:]:
        raise ArgmineError(f"{main} is needed for another part of this export. Use {keys[0]}.")
    return dict(zip(paths, output.files.values(), strict=True))


def _joined(outputs: Sequence[Output], format: ExportFormat) -> Output:
    """The main files as one, with all the files that stand beside them."""
    files = {key: content for output in outputs for key, content in output.files.items()}
    if format.join:
        return Output(files | {format.suffix: load(format.join)(outputs)})
    texts = (str(output.files[format.suffix]).removeprefix(output.header) for output in outputs)
    return Output(files | {format.suffix: outputs[0].header + "".join(texts)})


def _print(files: dict[Path, str | bytes], stream: IOBase) -> list[str]:
    main, *others = files
    stream.write(content.encode() if isinstance(content := files[main], str) else content)
    stream.flush()  # so that it comes before any message about it
    notice = (
        "Standard output holds one file, so these were not printed: "
        f"{', '.join(path.as_posix() for path in others)}. To get all files, name a file or a "
        "folder with --out."
    )
    return [notice] if others else []
