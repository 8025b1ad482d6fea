"""Export annotation files: workers turn readings into outputs, and one process saves them."""

import os
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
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
    job: "Conversion",
    out: str | IOBase,
    force: bool,
    workers: int | None,
    progress: Progress,
) -> Exported:
    """Do the work of `argmine.export`. `out` is as it was typed, with any closing slash."""
    files = _inputs(given, out, job.format)
    saver, report = Saver(force, files_read(files)), _Report()
    debates = _repeating(files, given, job.format)
    files = [file for file in files if file not in debates]
    report.notices.extend(
        f"{debate.path}: this debate is left out, since it would repeat documents of this export. "
        "To export it with the links between them, name it alone."
        for debate in debates
    )
    one_named = len(given) == 1 and not given[0].is_folder
    kind, path = _layout(job, out, one_named, len(files))
    stream = out if isinstance(out, IOBase) else None
    # An index of one document would displace that of the corpus which it is part of.
    job = replace(job, indexed=kind == "files" and bool(job.format.index) and not one_named)

    # In one file or store, each text would count once for each of its annotators.
    shares = by_annotator(files) if kind in ("joined", "stores") else {"": files}
    if len(shares) > 1:
        repeats = f"several folders annotate the same texts ({', '.join(filter(None, shares))})"
        if stream:
            raise WrongCallError(f"{repeats}. Export one of them, or name a file with --out.")
        report.notices.append(f"{path}: {repeats}, so each is written by itself.")
    for annotator, share in shares.items():
        inputs = with_names(share)
        if job.format.is_folder:  # debates first, since each stands in for its documents
            inputs.sort(key=lambda each: not each[0].documents)
        destination = _Destination(kind, _of_annotator(path, kind, annotator), job, saver, stream)
        converted = progress(in_parallel(job, inputs, workers), len(inputs))
        _save_all(converted, destination, report, one_named)
    notices = tuple(dict.fromkeys(report.notices))
    return Exported(tuple(saver.written), tuple(report.losses), notices, tuple(report.errors))


@dataclass(frozen=True)
class _Report:
    losses: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def _save_all(
    converted: Iterable["_Converted"], destination: "_Destination", report: _Report, one_named: bool
) -> None:
    format = destination.job.format
    in_debates: dict[tuple[str | None, Path], Path] = {}  # by reading and document
    for done in converted:
        report.notices.extend(done.notices)
        report.errors.extend(done.errors)
        if done.left_out:
            (report.errors if one_named else report.notices).append(done.left_out)
        for reading, output in done.outputs:
            place = f"{done.path}, reading {reading}" if reading else str(done.path)
            if within := in_debates.get((reading, _real(done.path))):
                report.notices.append(f"{place}: this was exported as a part of {within}.")
                continue
            try:
                destination.save(output, done.name, reading)
            except ArgmineError as error:
                report.errors.append(f"{place}: {error}")
                continue
            if format.is_folder:
                in_debates |= {(reading, _real(path)): done.path for path in done.inputs}
            report.notices.extend(f"{place}: {notice}" for notice in output.notices)
            if lost := ", ".join(output.losses):
                report.losses.append(f"{place}: {format.name} cannot hold {lost}.")
    try:
        report.notices.extend(destination.finish())
    except ArgmineError as error:
        report.errors.append(str(error))


def _inputs(given: Sequence[Input], out: str | IOBase, format: ExportFormat) -> list[Input]:
    """The YAML of a store in `out` is no input."""
    files = files_among(given)
    if isinstance(out, str) and format.is_folder:
        earlier = _real(Path(out))
        if not any(_real(each.path).is_relative_to(earlier) for each in given):
            files = [file for file in files if not _real(file.path).is_relative_to(earlier)]
    if not files:
        places = ", ".join(str(each.path) for each in given)
        raise ArgmineError(f"{places}: no annotation file (.yaml or .yml) is here.")
    return files


def _repeating(
    files: Sequence[Input], named: Container[Input], format: ExportFormat
) -> list[Input]:
    """The debates that were found in a folder, and that would repeat a document of the export."""
    if format.store:  # it can hold a document once for several debates
        return []
    taken, found = set() if format.is_folder else {_real(file.path) for file in files}, []
    for file in files:
        documents = set(map(_real, file.documents))
        if not taken.isdisjoint(documents) and file not in named:
            found.append(file)
        else:
            taken |= documents
    return found


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike resolve(), it bears a loop of links


# The work on one document, which a worker does.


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
class _Converted:
    path: Path
    name: str
    inputs: Sequence[Path] = ()
    # Each with its reading, if one was asked for and the format holds only one.
    outputs: list[tuple[str | None, Output]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    left_out: str = ""  # why there is nothing to write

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
    indexed: bool = False

    @property
    def per_reading(self) -> bool:
        """Whether each of a document's readings gets an output."""
        return self.all_readings and not self.format.all_readings

    def __call__(self, document: tuple[Input, str]) -> _Converted:
        (given, name), format = document, self.format
        done, subjects = _Converted(given.path, name), []
        every = self.reading is None and (self.all_readings or format.all_readings)
        with done.noting_errors():
            file = given.open().as_draft if self.draft else given.open()
            file = file.authors_only if self.author_only else file
            if file.only_proposals and format.is_for_people:
                return replace(done, left_out=file.only_proposals)
            warnings = [f"{file.path}: {each}" for each in [draft_warning(file.draft)] if each]
            done.inputs, done.notices = file.inputs, [*warnings, *file.notices()]
            options = options_of(file, self.choices)
            for reading in file.document.reading_names if every else [self.reading]:
                with done.noting_errors():
                    subject, faults = subject_of(file, name, reading, options)
                    done.notices += faults
                    subjects.append(self._as_asked(subject, every))
                    if not format.all_readings:
                        done.outputs.append((reading, self._output(subjects[-1:])))
            if subjects and format.all_readings:
                done.outputs.append((None, self._output(subjects)))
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

    def _output(self, subjects: Sequence[Subject]) -> Output:
        marked = list(map(marked_as_draft, subjects))
        output: Output = load(self.format.writer)(marked if self.format.all_readings else marked[0])
        return replace(output, losses=losses(subjects, output))


# Where the outputs go.

_Kind = Literal[
    "file",  # the one that was named, or one beside it for each reading
    "files",  # in a folder, named after their documents
    "folder",  # the one that was named, for a format whose files have fixed names
    "folders",  # the same, with one for each output
    "joined",  # one file or stream for all outputs
    "stores",  # one for all documents, or one for each reading, since a query would mix them
]


def _layout(
    job: Conversion, out: str | IOBase, one_named: bool, documents: int
) -> tuple[_Kind, Path]:
    """Tell a file from a folder as a person would.

    `one_named` says that one document was named, and no folder.
    """
    format = job.format
    if not isinstance(out, str):
        if format.is_folder or (format.layout == "each" and (job.per_reading or documents > 1)):
            raise WrongCallError("this export makes several files. Name a folder with --out.")
        return "joined", Path(f"NAME{format.suffix}")
    path = Path(out)
    named_folder = out.endswith(("/", "\\")) or path.is_dir()
    if path.exists() and not path.is_dir() and (named_folder or format.is_folder):
        raise ArgmineError(
            f"{path} is a file, and this export needs a folder. Choose another --out."
        )
    if format.store:
        return "stores", path
    if format.is_folder:
        return "folder" if one_named and not job.per_reading else "folders", path
    if format.layout == "joined":
        return "joined", path / f"{format.name}{format.suffix}" if named_folder else path

    # For one document any suffix names a file, though the end of "v1.2" is none.
    any_suffix = one_named and path.suffix[1:2].isalpha()
    if named_folder or not (path.exists() or path.suffix.lower() == format.suffix or any_suffix):
        return "files", path
    if format.layout == "joinable":
        return "joined", path
    if documents > 1:
        raise ArgmineError(
            f"{format.name} holds one document to a file, and there are {documents:,}. "
            "Name a folder with --out.",
            path,
        )
    return "file", path


def _of_annotator(path: Path, kind: _Kind, name: str) -> Path:
    """A store in the one that was named, or a file beside the one that was named."""
    if not name:
        return path
    return path / name if kind == "stores" else path.parent / f"{path.stem}.{name}{path.suffix}"


class _Destination:
    def __init__(
        self, kind: _Kind, path: Path, job: Conversion, saver: Saver, stream: IOBase | None
    ) -> None:
        """The stream, if there is one, takes the place of the joined file."""
        self.job, self._kind, self._path, self._saver, self._stream = job, kind, path, saver, stream
        self._names = FileNames("index") if job.format.index and kind != "file" else FileNames()
        self._outputs: list[Output] = []
        self._parts: list[Part] = []
        self._stores: dict[str | None, Any] = {}  # by reading

    def save(self, output: Output, name: str, reading: str | None) -> None:
        """Save one output, or keep it for `finish`. `reading` is given where one was asked for."""
        format, path = self.job.format, self._path
        one_of_several = reading if self.job.per_reading else None
        match self._kind:
            case "file":
                file = self._free(path.stem, one_of_several) + path.suffix
                self._saver.save(_placed(output, path.with_name(file)))
            case "files":
                file = self._free(name, reading) + format.suffix
                self._saver.save(_placed(output, path / file))
                self._parts.append(Part(name, file, output.payload))
            case "folder":
                self._save_in(path, output)
            case "folders":
                self._save_in(path / self._free(name, reading), output)
            case "joined":
                self._outputs.append(output)
            case "stores":
                if one_of_several not in self._stores:
                    inner = self._names.take(file_name(one_of_several)) if one_of_several else ""
                    self._stores[one_of_several] = load(format.store)(path / inner, self._saver)
                self._stores[one_of_several].add(output)

    def finish(self) -> Sequence[str]:
        """Save what belongs to all outputs, and give any notices."""
        if self._outputs:
            files = _placed(_joined(self._outputs, self.job.format), self._path)
            if self._stream:
                return _print(files, self._stream)
            self._saver.save(files)
        if self.job.indexed and self._parts:
            index: Output = load(self.job.format.index)(self._parts)
            self._save_in(self._path, index)
            return index.notices
        return [notice for store in self._stores.values() for notice in store.finish()]

    def _free(self, name: str, reading: str | None) -> str:
        return self._names.take(name if reading is None else f"{name}.{file_name(reading)}")

    def _save_in(self, folder: Path, output: Output) -> None:
        self._saver.save({folder / name: content for name, content in output.files.items()})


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
