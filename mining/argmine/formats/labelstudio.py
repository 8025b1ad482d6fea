"""The JSON export of Label Studio, for labels on a text and relations between them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from argmine.errors import ArgmineError
from argmine.formats.standoff.model import Annotation
from argmine.formats.standoff.tasks import Task, no_text, read_tasks, relation, span
from argmine.importing.account import Imported, Item, PassedOverError
from argmine.importing.names import Names
from argmine.importing.syntax import ForeignFile, listed, mapping, scalar
from argmine.text.display import shorten

_Record = Mapping[str, Any]

_ADDRESS = re.compile(r"(?:/data/|[a-z][\w+-]*://)\S+")
_NOT_PLAIN_TEXT = ("hypertextlabels", "paragraphlabels")


def recognises(file: ForeignFile) -> bool:
    task = _as_task(file.first_record)
    return isinstance(task.get("data"), dict) and bool(
        task.keys() & {"annotations", "completions", "predictions"}
    )


def read(file: ForeignFile) -> Iterator[Imported | ArgmineError]:
    records = enumerate(map(mapping, file.records), 1)
    return read_tasks(file, (task for n, record in records for task in _tasks(file, record, n)))


def _as_task(record: _Record) -> _Record:
    """Cloud storage gets a file for each annotation, with its task inside."""
    if "result" in record and isinstance(record.get("task"), dict):
        return {**record["task"], "annotations": [record]}
    return record


def _tasks(file: ForeignFile, record: _Record, number: int) -> Iterator[Task | ArgmineError]:
    task = _as_task(record)
    id, data = scalar(task.get("id")) or str(number), mapping(task.get("data"))
    works = map(mapping, listed(task.get("annotations") or task.get("completions")))
    if not (submitted := [work for work in works if not work.get("was_cancelled")]):
        reason = "since nobody has submitted an annotation of it"
        yield PassedOverError(f"task {shorten(id)} was passed over, {reason}.", file.path)
    unfinished = [
        Item(key, "other", "left_out", "no person has submitted these")
        for key in ("predictions", "drafts")
        if task.get(key)
    ]
    for work in submitted:
        results = list(map(mapping, listed(work.get("result"))))
        if (field := _text_field(data, results)) is None:
            yield no_text(file, number)
        elif refusal := _refusal(data[field], results):
            yield ArgmineError(f"task {shorten(id)} {refusal}", file.path)
        else:
            annotations, others = _annotations(results, data[field], file.names)
            metadata = {key: value for key, value in data.items() if key != field}
            yield Task(id, data[field], annotations, metadata, others + unfinished, _person(work))


def _person(work: _Record) -> str:
    person = work.get("completed_by")
    if email := scalar(mapping(person).get("email")):
        return email
    return (id := scalar(mapping(person).get("id", person))) and f"user{id}"


def _text_field(data: _Record, results: Sequence[_Record]) -> str | None:
    """A result names the tag that shows its text. Only the project's settings say which field."""
    texts = {key: value for key, value in data.items() if isinstance(value, str)}
    first = next((result for result in results if _is_span(result)), {})
    quote = scalar(mapping(first.get("value")).get("text")).partition("\\n")[0]
    return max(
        texts,
        key=lambda key: (
            quote in texts[key],
            key == first.get("to_name"),
            key == "text",
            len(texts[key]),
        ),
        default=None,
    )


def _refusal(text: str, results: Sequence[_Record]) -> str:
    if _ADDRESS.fullmatch(text):
        return "has only the address of its text. Put the text itself under 'data' in its place."
    if any(result.get("type") in _NOT_PLAIN_TEXT for result in results):
        return "labels HTML or paragraphs. argmine imports only the labels of a <Text> tag."
    return ""


def _is_span(result: _Record) -> bool:
    return "start" in mapping(result.get("value"))


def _annotations(
    results: Sequence[_Record], text: str, names: Names
) -> tuple[list[Annotation], list[Item]]:
    """A region has a result for each control that was used on it, all under one ID."""
    regions, others = defaultdict(list), []
    relations: list[Annotation] = []
    tag = next((result.get("to_name") for result in results if _is_span(result)), None)
    for number, result in enumerate(results, 1):
        key = scalar(result.get("id")) or f"result {number}"
        if result.get("type") == "relation":
            relations += _relations(result, f"relation {number}")
        elif not _is_span(result):
            remark = f"a result of type '{shorten(scalar(result.get('type')))}' that is on no span"
            others.append(Item(key, "other", "left_out", remark))
        elif result.get("to_name") != tag:
            others.append(Item(key, "unit", "left_out", "it is on another text of its task"))
        else:
            regions[key].append(result)
    escaped = "\\n" not in text
    return [*(_region(*each, names, escaped) for each in regions.items()), *relations], others


def _region(key: str, results: Sequence[_Record], names: Names, escaped: bool) -> Annotation:
    labels: list[str] = []
    values = {}
    for result in results:
        value, type = mapping(result["value"]), scalar(result.get("type"))
        labels += map(scalar, listed(value.get("labels")))
        if type != "labels":
            given = listed(value.get("text" if type == "textarea" else type))
            values[scalar(result.get("from_name")) or type] = "; ".join(map(scalar, given))
        if notes := listed(mapping(result.get("meta")).get("text")):
            values["note"] = "; ".join(map(scalar, notes))
    label, *further = sorted(labels, key=lambda each: not names.layer(each)) or [""]
    if further:
        values["label"] = "; ".join(further)
    value = results[0]["value"]
    quote = scalar(value.get("text"))  # which spells a line break as a backslash and an n
    quote = quote.replace("\\n", "\n") if escaped else quote
    return replace(span(key, label, value["start"], value.get("end"), quote), values=values)


def _relations(result: _Record, key: str) -> Iterator[Annotation]:
    start, end = scalar(result.get("from_id")), scalar(result.get("to_id"))
    ways = {"left": [(end, start)], "bi": [(start, end), (end, start)]}
    arrows = [
        (label, *ends)
        for label in listed(result.get("labels")) or [""]
        for ends in ways.get(scalar(result.get("direction")), [(start, end)])
    ]
    for number, arrow in enumerate(arrows, 1):
        yield relation(f"{key}.{number}" if len(arrows) > 1 else key, *arrow)
