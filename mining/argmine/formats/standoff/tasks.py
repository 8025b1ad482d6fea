"""Files that hold many texts with their annotations: those of doccano, Prodigy and Label Studio."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from argmine.errors import ArgmineError
from argmine.formats.standoff.anchoring import POINTS_FIRST, Measure, anchored
from argmine.formats.standoff.model import Annotation
from argmine.formats.standoff.reading import to_document, unless_unargued
from argmine.importing.account import Imported, Item, PassedOverError
from argmine.importing.archive import UNPACKED_LIMIT
from argmine.importing.assembly import check_text
from argmine.importing.syntax import ForeignFile, repeated_id, scalar, whole_number
from argmine.text.display import shorten
from argmine.text.source import MEGABYTE, TooLargeError, canonical

_HEADING = ("title", "author", "date")


@dataclass(frozen=True)
class Task:
    """One person's work on one text. `metadata` is what was uploaded with the text."""

    id: str
    text: str
    annotations: Sequence[Annotation]
    metadata: Mapping[str, Any]
    others: Sequence[Item] = ()
    annotator: str = ""
    finished: bool = False  # the person has handed it in, though perhaps with nothing marked
    is_dialogue: bool = False


def read_tasks(
    file: ForeignFile,
    found: Iterable[Task | ArgmineError],
    *,
    units: Sequence[Measure] = POINTS_FIRST,
) -> Iterator[Imported | ArgmineError]:
    """A document for each task. If several people worked on the file, each gets a folder."""
    results = list(_within_limit(file, found))
    tasks = [each for each in results if isinstance(each, Task)]
    if all(isinstance(each, PassedOverError) for each in results):
        raise ArgmineError(
            "none of its texts has a finished annotation. Export it again once one has.", file.path
        )
    is_team = len({task.annotator for task in tasks}) > 1
    seen: Counter[tuple[str, str]] = Counter()
    for task in results:
        if isinstance(task, ArgmineError):
            yield task
            continue
        seen[task.annotator, task.id] += 1
        repeat = seen[task.annotator, task.id]
        try:
            imported, annotations = _imported(file, task, units)
        except ArgmineError as error:
            yield ArgmineError(f"text {shorten(task.id)}: {error.message}", file.path)
            continue
        part = task.id if repeat == 1 else f"{task.id}-{repeat}"
        imported = replace(imported, part=part, annotator=task.annotator if is_team else "")
        yield unless_unargued(imported, annotations, file.names, file.path)


def span(key: str, label: object, start: object, end: object, quote: object = None) -> Annotation:
    """A span from JSON values. Without whole numbers for its offsets, it stands nowhere."""
    annotation = Annotation(key, scalar(label) or "span", quote=scalar(quote) or None)
    first, stop = whole_number(start), whole_number(end)
    if first is None or stop is None:
        return replace(annotation, remark="its offsets are no whole numbers")
    return replace(annotation, span=((first, stop),))


def relation(key: str, label: object, source: str, target: str) -> Annotation:
    links = [("source", source), ("target", target)]
    return Annotation(key, scalar(label) or "relation", links=links)


def no_text(file: ForeignFile, number: int) -> ArgmineError:
    return ArgmineError(f"record {number:,} has no text. Mend or remove it.", file.path)


def _within_limit(
    file: ForeignFile, found: Iterable[Task | ArgmineError]
) -> Iterator[Task | ArgmineError]:
    """A small file can hold one long text and any number of annotations of it."""
    size = 0
    for each in found:
        if isinstance(each, Task) and (size := size + len(each.text)) > UNPACKED_LIMIT:
            limit = f"{UNPACKED_LIMIT // MEGABYTE} MB"
            raise TooLargeError(
                f"its documents have over {limit} of text. Split it into parts.", file.path
            )
        yield each


def _imported(
    file: ForeignFile, task: Task, units: Sequence[Measure]
) -> tuple[Imported, list[Annotation]]:
    check_text(task.text)
    for key, count in Counter(annotation.key for annotation in task.annotations).items():
        if count > 1:
            raise repeated_id(file.path, key)
    heading: dict[str, Any] = {"annotator": task.annotator, "finished": task.finished}
    others = list(task.others)
    for key, value in task.metadata.items():
        if key.lower() in _HEADING and scalar(value):
            heading[key.lower()] = canonical(scalar(value))
        elif value not in (None, "", [], {}):
            others.append(Item(key, "other", "left_out", "a field that has no meaning here"))
    text, annotations = anchored(task.text, task.annotations, units=units)
    imported = to_document(text, annotations, file.names, others)
    document = replace(imported.document, **heading)
    single_author = imported.single_author and not task.is_dialogue
    return replace(imported, document=document, single_author=single_author), annotations
