"""The IDs of entries: giving out new ones, and changing them wherever they stand."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any, TypeVar

from argmine.document.fields import Field, Trait, fields_of, given
from argmine.document.model import (
    Connector,
    Document,
    Entries,
    Issue,
    Judgement,
    Line,
    Record,
    Stance,
    Statement,
)
from argmine.document.traversal import (
    Records,
    changed_ids,
    handed_on,
    outer_part,
    with_fields,
)

AnyRecord = TypeVar("AnyRecord", bound=Record)

PREFIXES = {Statement: "S", Connector: "T", Stance: "A", Line: "L", Issue: "I", Judgement: "J"}
# Each section that keeps a record of the IDs that have gone from it, with the field for that.
RETIRED = {
    name.removeprefix("retired_"): name
    for name in fields_of(Document)
    if name.startswith("retired_")
}
_NUMBERED = re.compile(r"^([A-Z]+)([0-9]{1,18})$", re.MULTILINE)


def next_id(document: Document, prefix: str) -> str:
    return f"{prefix}{next_number(document, prefix)}"


def next_number(document: Document, prefix: str) -> int:
    """The number after the highest that the document has, names or has had with a prefix."""
    versions = document.loaded_from.versions.values() if document.loaded_from else ()
    return max(_highest_in(each).get(prefix, 0) for each in (document, *versions)) + 1


def _highest_in(document: Document) -> dict[str, int]:
    elsewhere = highest([*outer_part(document).mentions, *retired(document)])
    return _higher(_highest_in_records(document), elsewhere)


def _higher(one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    return {**one, **{prefix: max(n, one.get(prefix, 0)) for prefix, n in other.items()}}


def _still_highest(
    numbers: dict[str, int], gone: dict[str, int], come: dict[str, int]
) -> dict[str, int] | None:
    is_lost = any(n >= numbers.get(prefix, 0) > come.get(prefix, 0) for prefix, n in gone.items())
    return None if is_lost else _higher(numbers, come)


@handed_on(_still_highest)
def _highest_in_records(_: Entries, records: Records) -> dict[str, int]:
    named = (id for record in records.values() for id in record.mentions)
    return highest({*map(str, records), *named})


def highest(ids: Iterable[str]) -> dict[str, int]:
    """The highest number that goes with each prefix."""
    found: dict[str, int] = {}
    for prefix, digits in _NUMBERED.findall("\n".join(ids)):
        if (number := int(digits)) >= found.get(prefix, 0):
            found[prefix] = number
    return found


def retired(document: Document) -> list[str]:
    return [id for name in RETIRED.values() for id in getattr(document, name)]


def retiring(before: Document, after: Document) -> Document:
    """The later document, with a record of the IDs that would otherwise be given out again.

    New IDs count up, so only one that was the highest needs recording, and adding an entry never
    touches the record. Each section has its own, so that git can merge changes to two of them.
    """
    changes: dict[str, Any] = {}
    for section, name in RETIRED.items():
        if all(
            getattr(before, each) is getattr(after, each) for each in (section, name, "readings")
        ):
            continue
        gone = (
            id for id in changed_ids(before, after, section) if id not in getattr(after, section)
        )
        lost = [*gone, *_added(before, section), *getattr(before, name)]
        numbers = highest(getattr(after, name))
        higher = {
            prefix: number
            for prefix, number in highest(lost).items()
            if number > numbers.get(prefix, 0) and not _reaches(after, section, prefix, number)
        }
        if higher:
            changes[name] = tuple(
                f"{p}{number}" for p, number in sorted((numbers | higher).items())
            )
    return with_fields(after, **changes)


def _reaches(document: Document, section: str, prefix: str, number: int) -> bool:
    """Whether a section has a number that is as high. Its last ID nearly always tells."""
    ids = chain(reversed(getattr(document, section)), _added(document, section))
    return any(highest([id]).get(prefix, 0) >= number for id in ids)


def defined(document: Document, section: str) -> list[str]:
    """The IDs of a section, with those that any reading adds to it."""
    return [*getattr(document, section), *_added(document, section)]


def _added(document: Document, section: str) -> list[str]:
    return [id for each in document.readings.values() for id in getattr(each.add, section, ())]


def renamed(record: AnyRecord, names: Mapping[str, str]) -> AnyRecord:
    """The record with other IDs, at any depth. Two that become one count once.

    An ID whose new name is empty is taken out, except where it is a record's own, as the ends
    of a link are.
    """
    if names.keys().isdisjoint(record.mentions):
        return record
    changes = {
        name: _renamed(field, value, names)
        for name, field in fields_of(type(record)).items()
        if field.refers and (value := getattr(record, name))
    }
    result = replace(record, **changes)
    return record if result == record else _with_distinct_inputs(result)


def _renamed(field: Field, value: Any, names: Mapping[str, str]) -> Any:
    if not field.refers:
        return value
    if field.records:
        return renamed(value, names)
    if field.item is None:
        return names.get(value, value) or (value if Trait.OWN in field.traits else "")
    if field.key:
        key, item = field.key, field.item
        pairs = ((_renamed(key, k, names), _renamed(item, v, names)) for k, v in value.items())
        return {k: v for k, v in pairs if "" not in (k, v)}
    items = [new for each in value if (new := _renamed(field.item, each, names)) != ""]
    merged = not field.item.records and len(set(items)) < len(set(value))
    return tuple(dict.fromkeys(items) if merged else items)


def _with_distinct_inputs(record: Any) -> Any:
    if isinstance(record, Connector):
        joint = tuple(id for role, id in record.roles if role == "joint")
        lever = "" if record.lever_statement == record.premise else record.lever_statement
        return replace(record, lever_statement=lever, joint_with=joint)
    if isinstance(record, Stance):
        return replace(record, joint_with=tuple(id for id in record.inputs if id != record.source))
    return record


# The model as plain data, with the keys of the file and without its defaults.


def to_data(value: Any) -> Any:
    """Any part of a document as dicts, lists and scalars."""
    value = opened(value)
    if isinstance(value, dict):
        return {key: to_data(item) for key, item in value.items()}
    return [to_data(item) for item in value] if isinstance(value, list) else value


def opened(value: Any) -> Any:
    """Like `to_data`, but only one level deep."""
    if isinstance(value, Record):
        return {**given(value), **value.extra}
    if isinstance(value, tuple):
        return list(value)
    return dict(value) if isinstance(value, Mapping) else value


def disputed(value: Any) -> Any:
    """Like `to_data`, but without the remarks and `x-` keys on which people are free to differ."""
    if isinstance(value, Record):
        fields = fields_of(type(value))
        value = {name: item for name, item in given(value).items() if fields[name].disputed}
    if isinstance(value, Mapping):
        return {key: disputed(item) for key, item in value.items()}
    return [disputed(item) for item in value] if isinstance(value, list | tuple) else value
