"""The JSON export of Label Studio, for labels on a text and relations between them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from argmine.errors import ArgmineError
from argmine.formats.assembly import Imported, Item, PassedOverError
from argmine.formats.foreign_file import ForeignFile, Names, listed, mapping, scalar, whole_number
from argmine.formats.spans.anchoring import Annotation
from argmine.formats.spans.tasks import Task, no_text, read_tasks, relation, span
from argmine.text.decoding import canonical
from argmine.text.words import shorten

_Record = Mapping[str, Any]

_ADDRESS = re.compile(r"(?:/data/|[a-z][\w+-]*://)\S+")
_LABELS = ("labels", "paragraphlabels")
_BETWEEN_TURNS = "\n\n"


class _Dialogue:
    """The turns of a <Paragraphs> tag as one text. A region counts within its turns."""

    def __init__(self, turns: Sequence[_Record]) -> None:
        texts = [turn["text"] for turn in turns]
        self.text = _BETWEEN_TURNS.join(texts)
        starts = accumulate((len(text) + len(_BETWEEN_TURNS) for text in texts), initial=0)
        self._starts = {str(number): start for number, start in enumerate(starts)}
        self._speakers = {str(n): scalar(turn.get("author")) for n, turn in enumerate(turns)}

    def offset(self, value: _Record, edge: str) -> int | None:
        start = self._starts.get(scalar(value.get(edge)))
        within = whole_number(value.get(f"{edge}Offset"))
        return None if start is None or within is None else start + within

    def speaker(self, value: _Record) -> str:
        return canonical(self._speakers.get(scalar(value["start"]), ""))


def is_labelstudio(file: ForeignFile) -> bool:
    task = _as_task(file.first_record)
    return isinstance(task.get("data"), dict) and bool(
        task.keys() & {"annotations", "completions", "predictions"}
    )


def read_labelstudio(file: ForeignFile) -> Iterator[Imported | ArgmineError]:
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
    works = list(map(mapping, listed(task.get("annotations") or task.get("completions"))))
    submitted = [work for work in works if not work.get("was_cancelled")]
    skipping = [_person(work) or "somebody" for work in works if work.get("was_cancelled")]
    if not submitted:
        reason = "since nobody has submitted an annotation of it"
        yield PassedOverError(f"task {shorten(id)} was passed over, {reason}.", file.path)
        return
    if skipping:
        people = shorten(", ".join(skipping))
        yield PassedOverError(f"task {shorten(id)} was skipped by {people}.", file.path)
    unfinished = [
        Item(key, "other", "left_out", "no person has submitted these")
        for key in ("predictions", "drafts")
        if task.get(key)
    ]
    # Whoever marked nothing was shown the same text as the others.
    everything = [result for work in submitted for result in _results(work)]
    field = _dialogue_field(data, everything) or _text_field(data, everything)
    if refusal := _refusal(data.get(field), everything):
        yield ArgmineError(f"task {shorten(id)} {refusal}", file.path)
    elif field not in data:
        yield no_text(file, number)
    else:
        dialogue = None if isinstance(data[field], str) else _Dialogue(data[field])
        text = dialogue.text if dialogue else data[field]
        metadata = {key: value for key, value in data.items() if key != field}
        for work in submitted:
            annotations, others = _annotations(_results(work), text, dialogue, file.names)
            others += unfinished
            yield Task(
                id,
                text,
                annotations,
                metadata,
                others,
                _person(work),
                finished=True,
                is_dialogue=bool(dialogue),
            )


def _results(work: _Record) -> list[_Record]:
    return list(map(mapping, listed(work.get("result"))))


def _person(work: _Record) -> str:
    person = work.get("completed_by")
    if email := scalar(mapping(person).get("email")):
        return email
    return (id := scalar(mapping(person).get("id", person))) and f"user{id}"


def _dialogue_field(data: _Record, results: Sequence[_Record]) -> str:
    """The field that holds turns, unless the spans are on a plain text."""
    if any(_is_span(result) and not _is_on_turns(result) for result in results):
        return ""
    return next((key for key, value in data.items() if _are_turns(value)), "")


def _are_turns(value: object) -> bool:
    texts = [mapping(turn).get("text") for turn in value] if isinstance(value, list) else []
    return bool(texts) and all(isinstance(text, str) for text in texts)


def _is_on_turns(result: _Record) -> bool:
    return "startOffset" in mapping(result.get("value"))


def _text_field(data: _Record, results: Sequence[_Record]) -> str:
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
        default="",
    )


def _refusal(text: object, results: Sequence[_Record]) -> str:
    if isinstance(text, str) and _ADDRESS.fullmatch(text):
        return "has only the address of its text. Put the text itself under 'data' in its place."
    if any(result.get("type") == "hypertextlabels" for result in results):
        return "labels HTML. argmine imports the labels of a <Text> or <Paragraphs> tag."
    if any(map(_is_on_turns, results)) and not _are_turns(text):
        return "labels a dialogue whose turns have no key 'text'. Give their words that key."
    return ""


def _is_span(result: _Record) -> bool:
    return "start" in mapping(result.get("value"))


def _annotations(
    results: Sequence[_Record], text: str, dialogue: _Dialogue | None, names: Names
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
    spans = [_region(*each, dialogue, names, escaped) for each in regions.items()]
    return spans + relations, others


def _region(
    key: str, results: Sequence[_Record], dialogue: _Dialogue | None, names: Names, escaped: bool
) -> Annotation:
    labels, values = _labels_and_values(results)
    label, *further = sorted(labels, key=lambda each: not names.span(each)) or [""]
    if further:
        values["label"] = "; ".join(further)
    value = results[0]["value"]
    quote = scalar(value.get("text"))  # which spells a line break as a backslash and an n
    quote = quote.replace("\\n", "\n") if escaped else quote
    start, end = value["start"], value.get("end")
    if dialogue:
        start, end = dialogue.offset(value, "start"), dialogue.offset(value, "end")
        values.setdefault("speaker", dialogue.speaker(value))
    return replace(span(key, label, start, end, quote), values=values)


def _labels_and_values(results: Sequence[_Record]) -> tuple[list[str], dict[str, str]]:
    """A taxonomy labels a region that nothing else does. Its most exact term comes first."""
    labels: list[str] = []
    values = {}
    is_labelled = any(result.get("type") in _LABELS for result in results)
    for result in results:
        value, type = mapping(result["value"]), scalar(result.get("type"))
        given = listed(value.get("text" if type == "textarea" else type))
        paths = [list(map(scalar, each if isinstance(each, list) else [each])) for each in given]
        if type in _LABELS or (type == "taxonomy" and not is_labelled):
            labels += (term for path in paths for term in reversed(path))
        else:
            labels += map(scalar, listed(value.get("labels")))
            values[scalar(result.get("from_name")) or type] = "; ".join(map(" / ".join, paths))
        if notes := listed(mapping(result.get("meta")).get("text")):
            values["note"] = "; ".join(map(scalar, notes))
    return labels, values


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
