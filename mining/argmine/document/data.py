"""The model as plain data, with the keys of the file and without its defaults."""

from collections.abc import Mapping
from typing import Any

from argmine.document.fields import fields_of, given
from argmine.document.model import Record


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
