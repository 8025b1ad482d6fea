"""What `prodigy db-out` writes for the recipes that mark spans and relations."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from argmine.errors import ArgmineError
from argmine.formats.standoff.tasks import Task, no_text, read_tasks, relation, span
from argmine.importing.account import Imported, Item, PassedOverError
from argmine.importing.syntax import ForeignFile, listed, mapping, scalar
from argmine.text.display import shorten

_KNOWN = ("text", "tokens", "spans", "relations", "answer", "meta")
# A session that nobody named is called after the time at which the server was started.
_STARTED = re.compile(r"-?\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d$")


def recognises(file: ForeignFile) -> bool:
    return any(map(_is_task, file.first_records))


def _is_task(record: Mapping[str, Any]) -> bool:
    answered = record.get("answer") in ("accept", "reject", "ignore")
    return "text" in record and (answered or not record.keys().isdisjoint({"spans", "_input_hash"}))


def read(file: ForeignFile) -> Iterator[Imported | ArgmineError]:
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
            yield _task(record, id)
        else:
            message = f"record {number:,} was passed over, since its answer is '{shorten(answer)}'."
            yield PassedOverError(message, file.path)


def _task(record: Mapping[str, Any], id: str) -> Task:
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
    metadata = {k: v for k, v in record.items() if k not in _KNOWN and not k.startswith("_")}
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
