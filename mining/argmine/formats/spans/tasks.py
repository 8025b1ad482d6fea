"""Files that hold many texts with their annotations, as those of doccano, Prodigy and CDCP."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from argmine.errors import ArgmineError
from argmine.formats.assembly import Imported, Item, PassedOverError, check_references, check_text
from argmine.formats.foreign_file import (
    ForeignFile,
    listed,
    mapping,
    repeated_id,
    scalar,
    whole_number,
)
from argmine.formats.import_inputs import UNPACKED_LIMIT
from argmine.formats.output import HEADING_FIELDS
from argmine.formats.spans.anchoring import POINTS_FIRST, Annotation, Measure, anchored
from argmine.formats.spans.from_layers import to_document, unless_unargued
from argmine.text.decoding import MEGABYTE, TooLargeError, canonical
from argmine.text.words import shorten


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
        if key.lower() in HEADING_FIELDS and scalar(value):
            heading[key.lower()] = canonical(scalar(value))
        elif value not in (None, "", [], {}):
            others.append(Item(key, "other", "left_out", "a field that has no meaning here"))
    text, annotations = anchored(task.text, task.annotations, units=units)
    imported = to_document(text, annotations, file.names, others)
    document = replace(imported.document, **heading)
    single_author = imported.single_author and not task.is_dialogue
    return replace(imported, document=document, single_author=single_author), annotations


# The JSON Lines of doccano's sequence labelling projects, with or without relations.

# Each has been the key of the spans in some version, or in some kind of project.
_SPANS = ("entities", "label", "labels", "annotations")


def is_doccano(file: ForeignFile) -> bool:
    return any(map(_is_example, file.first_records))


def _is_example(record: Mapping[str, Any]) -> bool:
    has_spans = any(isinstance(record.get(key), list) for key in _SPANS)
    # Label Studio's JSON-MIN looks alike, but has lost its relations.
    return bool(_text_key(record)) and has_spans and "annotation_id" not in record


def read_doccano(file: ForeignFile) -> Iterator[Imported | ArgmineError]:
    tasks = (
        _doccano_task(record, number) if _text_key(record) else no_text(file, number)
        for number, record in enumerate(map(mapping, file.records), 1)
    )
    # It stores the offsets that the browser counts.
    return read_tasks(file, tasks, units=("utf-16", "code points", "bytes"))


def doccano_texts(file: ForeignFile) -> set[int]:
    records = (record for record in map(mapping, file.records) if "id" in record)
    return {hash((scalar(each["id"]), each.get(_text_key(each)))) for each in records}


def _text_key(record: Mapping[str, Any]) -> str:
    return next((key for key in ("text", "data") if isinstance(record.get(key), str)), "")


def _doccano_task(record: Mapping[str, Any], number: int) -> Task:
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


# What `prodigy db-out` writes for the recipes that mark spans and relations.

_PRODIGY_KEYS = ("text", "tokens", "spans", "relations", "answer", "meta")
# A session that nobody named is called after the time at which the server was started.
_STARTED = re.compile(r"-?\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d$")


def is_prodigy(file: ForeignFile) -> bool:
    return any(map(_is_task, file.first_records))


def _is_task(record: Mapping[str, Any]) -> bool:
    answered = record.get("answer") in ("accept", "reject", "ignore")
    return "text" in record and (answered or not record.keys().isdisjoint({"spans", "_input_hash"}))


def read_prodigy(file: ForeignFile) -> Iterator[Imported | ArgmineError]:
    return read_tasks(file, _tasks(file))


def _tasks(file: ForeignFile) -> Iterator[Task | ArgmineError]:
    """Records have no IDs, so a text is known by the number of the first record that has it."""
    numbers: dict[str, int] = {}
    for number, record in enumerate(map(mapping, file.records), 1):
        if not isinstance(text := record.get("text"), str):
            yield no_text(file, number)
            continue
        id = str(numbers.setdefault(text, number))
        if (answer := scalar(record.get("answer", "accept"))) == "accept":
            yield _prodigy_task(record, id)
        else:
            message = f"record {number:,} was passed over, since its answer is '{shorten(answer)}'."
            yield PassedOverError(message, file.path)


def _prodigy_task(record: Mapping[str, Any], id: str) -> Task:
    annotations, others = [], []
    keys: dict[object, str] = {}  # by a span's offsets, and by the tokens at its ends
    for number, each in enumerate(map(mapping, listed(record.get("spans"))), 1):
        key = f"span {number}"
        if each.get("answer", "accept") != "accept":
            others.append(Item(key, "unit", "left_out", "its annotator did not accept it"))
            continue
        annotations.append(span(key, *map(each.get, ("label", "start", "end", "text"))))
        tokens = filter(None, (scalar(each.get(end)) for end in ("token_start", "token_end")))
        keys |= dict.fromkeys([_place(each), _place(each)[:2], *tokens], key)
    for number, each in enumerate(map(mapping, listed(record.get("relations"))), 1):
        source, target = (_end(each, end, keys) for end in ("head", "child"))
        annotations.append(relation(f"relation {number}", each.get("label"), source, target))
    metadata = {k: v for k, v in record.items() if k not in _PRODIGY_KEYS and not k.startswith("_")}
    metadata |= mapping(record.get("meta"))
    finished = "answer" in record  # without one, it is a task that nobody has seen yet
    return Task(id, record["text"], annotations, metadata, others, _person(record), finished)


def _person(record: Mapping[str, Any]) -> str:
    ids = (scalar(record.get(key)) for key in ("_annotator_id", "_session_id"))
    return next(filter(None, (_STARTED.sub("", id) for id in ids)), "")


def _place(span: Mapping[str, Any]) -> tuple[str, ...]:
    return tuple(scalar(span.get(key)) for key in ("start", "end", "label"))


def _end(relation: Mapping[str, Any], end: str, keys: Mapping[object, str]) -> str:
    """The arrow runs from the head to the child. Older files name only a token of each."""
    if not (described := mapping(relation.get(f"{end}_span"))):
        return keys.get(scalar(relation.get(end)), "")
    return keys.get(_place(described)) or keys.get(_place(described)[:2], "")


# The Cornell eRulemaking Corpus (Park and Cardie): NAME.ann.json beside NAME.txt.

_LINKS = {"reasons": "reason", "evidences": "evidence"}
_CDCP_KEYS = ("prop_offsets", "prop_labels", "url", *_LINKS)


def is_cdcp(file: ForeignFile) -> bool:
    return "prop_offsets" in file.first_record


def read_cdcp(file: ForeignFile) -> Imported:
    data = mapping(file.json)
    if not isinstance(data.get("prop_offsets"), list):
        raise ArgmineError("this is not a CDCP file: it has no list 'prop_offsets'.", file.path)
    source = file.required_text()
    text, annotations = anchored(source.text, [*_propositions(file, data), *_links(file, data)])
    others = [
        Item(key, "other", "left_out", "a field that has no meaning here")
        for key, value in data.items()
        if value and key not in _CDCP_KEYS
    ]
    imported = to_document(text, annotations, file.names, others)
    return replace(imported, notices=source.decoded.notices(source.path))


def _propositions(file: ForeignFile, data: Mapping[str, Any]) -> Iterator[Annotation]:
    """The type, such as policy, is a label. The note has the address that `__URL__` stands for."""
    labels, urls = dict(enumerate(listed(data.get("prop_labels")))), mapping(data.get("url"))
    for number, offsets in enumerate(data["prop_offsets"]):
        if not isinstance(offsets, list) or len(offsets) != 2:
            raise _misshapen(file, "prop_offsets", number, "[start, end]")
        values = {"note": scalar(urls.get(str(number))), **_of_kind(scalar(labels.get(number)))}
        yield replace(span(str(number), "Statement", *offsets), values=values)


def _of_kind(label: str) -> dict[str, str]:
    return {"labels": json.dumps({"kind": label})} if label.strip() else {}


def _links(file: ForeignFile, data: Mapping[str, Any]) -> Iterator[Annotation]:
    """A range of propositions is one reason, so they become joint premises."""
    references = 0
    for key, label in _LINKS.items():
        for number, link in enumerate(listed(data.get(key))):
            match _numbers_of(link):
                case [int(first), int(last), int(conclusion)]:
                    check_references(references := references + max(last - first, 0) + 2)
                    links = [("premise", str(each)) for each in range(first, last + 1)]
                    links.append(("conclusion", str(conclusion)))
                    yield Annotation(
                        f"{label} {number + 1}", "Connector", (), links, _of_kind(label)
                    )
                case _:
                    raise _misshapen(file, key, number, "[[first, last], conclusion]")


def _numbers_of(link: object) -> list[int | None]:
    match link:
        case [[first, last], conclusion]:
            return [whole_number(each) for each in (first, last, conclusion)]
    return []


def _misshapen(file: ForeignFile, key: str, number: int, shape: str) -> ArgmineError:
    return ArgmineError(f"no. {number + 1} of '{key}' must be {shape}. Mend it.", file.path)
