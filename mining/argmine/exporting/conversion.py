"""From one annotation file to its outputs. This runs in a worker, and writes nothing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from argmine.document.joining import joined
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError
from argmine.exporting.losses import losses
from argmine.exporting.output import Output, Subject
from argmine.exporting.withholding import with_one_reading, without_remarks
from argmine.formats.table import ExportFormat, load
from argmine.reasoning.given_options import options_of
from argmine.reasoning.options import Options
from argmine.storage.annotation_file import AnnotationFile
from argmine.storage.in_memory import Input
from argmine.storage.type_file import types_in


def subject_of(
    file: AnnotationFile, name: str, reading: str | None, options: Options
) -> tuple[Subject, list[str]]:
    """A reading to export, and a notice for each file of its types that cannot be read."""
    graph, label = file.graph(reading), reading or file.document.main_reading
    types, faults = types_in(file.path, file.document, label)
    subject = Subject(name, file.path, file.anchored, label, graph, options, types=types)
    return replace(subject, warnings=tuple(file.warnings(label))), faults


@dataclass
class Converted:
    path: Path
    name: str
    inputs: Sequence[Path] = ()
    # Each with its reading, if one was asked for and the format holds only one.
    outputs: list[tuple[str | None, Output]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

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
    indexed: bool = field(default=False, kw_only=True)

    def __call__(self, document: tuple[Input, str]) -> Converted:
        (given, name), format = document, self.format
        done, subjects = Converted(given.path, name), []
        every = self.reading is None and (self.all_readings or format.all_readings)
        with done.noting_errors():
            file = given.open().authors_only if self.author_only else given.open()
            done.inputs, done.notices = file.inputs, file.notices()
            options = options_of(file, self.choices)
            for each in file.document.reading_names if every else [self.reading]:
                with done.noting_errors():
                    subject, faults = subject_of(file, name, each, options)
                    done.notices += [fault for fault in faults if fault not in done.notices]
                    subjects.append(self._as_asked(subject, every))
                    if not format.all_readings:
                        done.add(each, subjects[-1:], load(format.writer)(subjects[-1]))
            if subjects and format.all_readings:
                done.add(None, subjects, load(format.writer)(subjects))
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
