"""The IDs of entries: giving out new ones, and changing them wherever they stand."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from argmine.document.fields import Field, Trait, fields_of
from argmine.document.model import Connector, Record, Stance

AnyRecord = TypeVar("AnyRecord", bound=Record)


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
