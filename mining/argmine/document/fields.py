"""What the model's declarations say about each field.

Code that has to treat every field in some way asks here, and never lists fields by name.
"""

import dataclasses
import os
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, replace
from enum import Flag, auto
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin

Kind = TypeVar("Kind")


class Trait(Flag):
    """How a field differs from the usual. A type gets one through `Annotated`.

    A field with none is written where it is set, is taken over when two entries become one,
    and is asked about in adjudication when annotators differ on it.
    """

    NONE = 0
    # It names an entry, so it follows when that entry is renamed, merged or deleted.
    ID = auto()
    # It is always written in quotes.
    PROSE = auto()
    # When two entries become one, both texts are kept.
    REMARK = auto()
    # It makes the record what it is, so it is never taken from another, or emptied in passing.
    OWN = auto()
    # Annotators are free to differ on it.
    UNDISPUTED = auto()
    # The tool writes it for its own use. It is in no form or table, and no export loses it.
    BOOKKEEPING = auto()


@dataclass(frozen=True)
class Field:
    """A field of a record, or the keys or the items of one."""

    name: str
    default: Any
    # As declared, without None and the traits.
    type: Any
    traits: Trait = Trait.NONE
    # The classes that it may have, if it is a record.
    records: tuple[Any, ...] = ()
    # A mapping has both of these, and a tuple has `item` alone.
    key: "Field | None" = None
    item: "Field | None" = None

    def has(self, trait: Trait) -> bool:
        """Does it have one of these traits, or do its keys or items?"""
        parts = filter(None, (self.key, self.item))
        return bool(trait & self.traits) or any(part.has(trait) for part in parts)

    @property
    def record(self) -> Any:
        return self.records[0] if self.records else None

    @property
    def is_section(self) -> bool:
        """Is it a list or a mapping of records?"""
        return bool(self.item and self.item.records)

    @property
    def bookkeeping(self) -> bool:
        return Trait.BOOKKEEPING in self.traits

    @cached_property
    def classes(self) -> frozenset[Any]:
        """The classes of the values that need no converting."""
        return frozenset(self.records or ((int,) if self.type is int else (str, int, float, bool)))

    @cached_property
    def disputed(self) -> bool:
        return not self.has(Trait.UNDISPUTED | Trait.BOOKKEEPING)

    @cached_property
    def refers(self) -> bool:
        """Can an ID stand in it, at any depth?"""
        inner = [field for kind in self.records for field in fields_of(kind).values()]
        parts = filter(None, (self.key, self.item, *inner))
        return Trait.ID in self.traits or any(part.refers for part in parts)


def _declared_fields(kind: Any) -> Mapping[str, Field]:
    """The fields that a class of records has in the file, in the order in which it writes them."""
    declared = {
        each.name: each for each in dataclasses.fields(kind) if each.metadata.get("in_file", True)
    }
    return {
        name: _field(name, _default(declared[name]), declared[name].type)
        for name in (*kind.__annotations__, *declared)
        if name in declared
    }


fields_of: Callable[[type], Mapping[str, Field]] = cache(_declared_fields)


def _default(field: dataclasses.Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _field(name: str, default: Any, hint: Any) -> Field:
    origin, parts = get_origin(hint), [part for part in get_args(hint) if part is not NoneType]
    if origin is Annotated:
        inner = _field(name, default, parts[0])
        for trait in parts[1:]:
            inner = replace(inner, traits=inner.traits | trait)
        return inner
    if origin in (Union, UnionType):
        if len(parts) == 1:
            return _field(name, default, parts[0])
        return Field(name, default, hint, records=tuple(parts))
    if origin is Mapping:
        key, item = (_field(name, None, part) for part in parts)
        return Field(name, default, hint, key=key, item=item)
    if origin is tuple:
        return Field(name, default, hint, item=_field(name, None, parts[0]))
    return Field(name, default, hint, records=(hint,) if dataclasses.is_dataclass(hint) else ())


def given(record: Any) -> dict[str, Any]:
    """The fields of a record that do not have their defaults. Its `x-` keys are not among them."""
    return {
        name: value
        for name, field in fields_of(type(record)).items()
        if (value := getattr(record, name)) != field.default
    }


def from_data(kind: type[Kind], data: Mapping[str, Any]) -> Kind:
    """Build a record from a mapping with the keys of the file."""
    known = fields_of(kind)
    values = {key: value for key, value in data.items() if key in known}
    if len(values) < len(data):
        values["extra"] = {key: value for key, value in data.items() if key not in known}
    return kind(**values)


def convert_fields(record: Any) -> None:
    """Give the values of a new record their declared types, so that equal content is equal.

    Lists become tuples, dicts records, and paths and numpy's values Python's own. Whatever
    else does not fit stays as it is, for `validate` to name.
    """
    values = vars(record)
    for name, field in fields_of(type(record)).items():
        value = values[name]
        if value is not field.default and not _is_converted(field, value):
            values[name] = field.default if value is None else _converted(field, value)
        if field.records and values[name] is not field.default and _is_empty(field, values[name]):
            values[name] = field.default
    if type(extra := values["extra"]) is not dict or extra:
        values["extra"] = {} if extra is None else _plain(extra)


def with_values(record: Kind, **changes: object) -> Kind:
    """`replace` for values that have their declared types. It spares going through the others."""
    changed, values = object.__new__(type(record)), vars(record)
    declared = cast(Any, record).__dataclass_fields__  # and nothing that was cached
    vars(changed).update({each: values[each] for each in declared}, **changes)
    return changed


def _is_empty(field: Field, value: Any) -> bool:
    return type(value) is field.record and value == field.record()


def _is_converted(field: Field, value: Any) -> bool:
    """This runs on whole sections after every edit, so it leaves their loops to the built-ins."""
    if field.item is None:
        return type(value) in field.classes
    if type(value) is not (dict if field.key else tuple):
        return False
    items = value.values() if isinstance(value, dict) else value
    if field.item.item:
        return all(_is_converted(field.item, item) for item in items)
    return not items or field.item.classes.issuperset(map(type, items))


def _converted(field: Field, value: Any) -> Any:
    if type(value) in field.classes:
        return value
    if isinstance(value, Mapping):
        if field.records:  # a replacement does not say what kind of entry it is; its keys do
            kind = max(field.records, key=lambda kind: len(fields_of(kind).keys() & value.keys()))
            return from_data(kind, value)
        if field.key and field.item:
            return {_plain(key): _converted(field.item, item) for key, item in value.items()}
    items = value.tolist() if hasattr(value, "tolist") else value
    if field.type is int and isinstance(items, float) and items.is_integer():
        return int(items)  # pandas keeps whole numbers as floats in a column that has gaps
    if field.item and not field.key and isinstance(items, list | tuple):
        return tuple(_converted(field.item, item) for item in items)
    return _plain(value)


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, os.PathLike):
        return os.fsdecode(value).replace(os.sep, "/")
    return value.tolist() if hasattr(value, "tolist") else value


def ids_in(field: Field, value: Any) -> tuple[str, ...]:
    """The IDs that stand in the value of a field, at any depth."""
    if not (value and field.refers):
        return ()
    if field.records:
        return tuple(value.mentions)
    if field.item is None:
        return (value,)
    keys = value if field.key and field.key.refers else ()
    items = value.values() if field.key else value
    if field.item.records:
        return (*keys, *(id for record in items for id in record.mentions))
    return (*keys, *(id for each in items for id in ids_in(field.item, each)))
