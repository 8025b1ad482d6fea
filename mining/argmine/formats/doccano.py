"""The JSON Lines of doccano's sequence labelling projects, with or without relations."""

from collections.abc import Iterator, Mapping
from typing import Any

from argmine.errors import ArgmineError
from argmine.formats.standoff.model import Annotation
from argmine.formats.standoff.tasks import Task, no_text, read_tasks, relation, span
from argmine.importing.account import Imported, Item
from argmine.importing.syntax import ForeignFile, listed, mapping, scalar

# Each has been the key of the spans in some version, or in some kind of project.
_SPANS = ("entities", "label", "labels", "annotations")


def recognises(file: ForeignFile) -> bool:
    return any(map(_is_example, file.first_records))


def _is_example(record: Mapping[str, Any]) -> bool:
    has_spans = any(isinstance(record.get(key), list) for key in _SPANS)
    # Label Studio's JSON-MIN looks alike, but has lost its relations.
    return bool(_text_key(record)) and has_spans and "annotation_id" not in record


def read(file: ForeignFile) -> Iterator[Imported | ArgmineError]:
    tasks = (
        _task(record, number) if _text_key(record) else no_text(file, number)
        for number, record in enumerate(map(mapping, file.records), 1)
    )
    # It stores the offsets that the browser counts.
    return read_tasks(file, tasks, units=("utf-16", "code points", "bytes"))


def texts(file: ForeignFile) -> set[int]:
    records = (record for record in map(mapping, file.records) if "id" in record)
    return {hash((scalar(each["id"]), each.get(_text_key(each)))) for each in records}


def _text_key(record: Mapping[str, Any]) -> str:
    return next((key for key in ("text", "data") if isinstance(record.get(key), str)), "")


def _task(record: Mapping[str, Any], number: int) -> Task:
    annotations, others = [], []
    for place, entry in enumerate((each for key in _SPANS for each in listed(record.get(key))), 1):
        if found := _span(entry, place):
            annotations.append(found)
        else:
            others.append(Item(f"label {place}", "other", "left_out", "a label that is on no span"))
    for place, entry in enumerate(map(mapping, listed(record.get("relations"))), 1):
        source, target = (f"span {scalar(entry.get(end))}" for end in ("from_id", "to_id"))
        key = f"relation {scalar(entry.get('id', place))}"
        annotations.append(relation(key, entry.get("type"), source, target))
    known = ("id", "relations", "meta", _text_key(record), *_SPANS)
    metadata = {key: value for key, value in record.items() if key not in known}
    metadata |= mapping(record.get("meta"))
    id = scalar(record.get("id")) or str(number)
    return Task(id, record[_text_key(record)], annotations, metadata, others)


def _span(entry: object, place: int) -> Annotation | None:
    match entry:
        case [start, end, label]:
            return span(f"span {place}", label, start, end)
        case {"start_offset": start, "end_offset": end, **rest}:
            return span(f"span {scalar(rest.get('id', place))}", rest.get("label"), start, end)
    return None
