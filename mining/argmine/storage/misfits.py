"""Checking a document that was built in memory by the rules that a file is read by."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from argmine.document.data import opened
from argmine.document.fields import Field, fields_of, from_data
from argmine.document.findings import Finding
from argmine.document.model import Document, Record
from argmine.document.spans import Place
from argmine.storage import render
from argmine.storage.conform import conform, misfit
from argmine.storage.tree import DEPTH_LIMIT, Node
from argmine.text.display import shorten

_LONGEST_KEY = 1000  # YAML looks no further than 1,024 characters for the colon
_OWN_PARTS = (*fields_of(Document), "extra")
_SURROGATE = re.compile("[\ud800-\udfff]")
_HALF = "holds half of a character (a surrogate). Take it out."
_SECTIONS = "statements", "connectors", "stances"
# The entries that have been found to fit, by section and ID, for as long as they are in use.
_fitting: WeakValueDictionary[tuple[str, str], Record] = WeakValueDictionary()


def misfits(document: Document) -> list[Finding]:
    """Each value that a file could not hold, or would give back as another.

    Entries are frozen, so each is checked once, however often a program edits and evaluates.
    """
    unchecked: dict[str, Any] = {
        name: {id: each for id, each in entries.items() if not _is_known_to_fit(name, id, each)}
        for name in _SECTIONS
        if type(entries := getattr(document, name)) is dict
    }
    if faults := _misfits(replace(document, **unchecked)):
        return faults
    for name, entries in unchecked.items():
        _fitting.update({(name, id): each for id, each in entries.items() if not each.extra})
    return []


def _is_known_to_fit(section: str, id: str, entry: object) -> bool:
    return entry is not None and _fitting.get((section, id)) is entry


def _misfits(document: Document) -> list[Finding]:
    faults: list[Finding] = []
    if not isinstance(document.text, str | None):
        faults.append(misfit(("text",), "must be the source text itself, as a str."))
    elif document.text and _SURROGATE.search(document.text):
        faults.append(misfit(("text",), _HALF))
    root = _node(document, (), faults)
    if faults:
        return faults
    data, faults = conform(root)
    if faults:
        return faults
    read = from_data(Document, data)
    # Field by field, because equal documents may differ in their bookkeeping.
    pairs = ((name, getattr(document, name), getattr(read, name)) for name in _OWN_PARTS)
    return [each for name, ours, theirs in pairs for each in _differences(ours, theirs, (name,))]


def _node(value: Any, place: Place, faults: list[Finding]) -> Node:
    """The node that reading the value's YAML would give."""
    content: Any = ""
    if isinstance(value, str):
        content = value
        if _SURROGATE.search(value):
            faults.append(misfit(place, _HALF))
    elif isinstance(value, float) and math.isnan(value):
        faults.append(misfit(place, "is 'NaN'. For a missing value, give None."))
    elif isinstance(value, int | float | None):
        content = render.inline("", value)
    elif len(place) >= DEPTH_LIMIT:
        faults.append(misfit(place, f"is nested over {DEPTH_LIMIT} levels deep. Flatten it."))
    elif isinstance(value, list | tuple):
        content = [_node(item, (*place, index), faults) for index, item in enumerate(value)]
    elif isinstance(value, Record | dict):
        entries = _entries(value, place, faults)
        content = {key: _node(item, (*place, key), faults) for key, item in entries}
    else:
        complaint = f"has the type {type(value).__name__}. Use text, a number, a list or a dict."
        faults.append(misfit(place, complaint))
    return Node(content, 0, 0, not isinstance(value, str), 0)


def _entries(value: Any, place: Place, faults: list[Finding]) -> Iterator[tuple[str, Any]]:
    """The fields of a record that are set, or the entries of a dict, whose keys are usable."""
    fields: Mapping[str, Field] = {}
    if isinstance(value, Record):
        for name, field in (fields := fields_of(type(value))).items():
            # The class comes first, because 0 equals False and some objects refuse to be compared.
            if (
                type(item := getattr(value, name)) is not type(field.default)
                or item != field.default
            ):
                yield name, item
        value = value.extra
    if not isinstance(value, dict):
        faults.append(misfit((*place, "extra"), "must be a dict whose keys start with x-."))
        return
    for key, item in value.items():
        if not isinstance(key, str) or _SURROGATE.search(key):
            complaint = "Keys must be text."
        elif len(key) > _LONGEST_KEY // 10 and len(render.inline("", key)) > _LONGEST_KEY:
            complaint = f"Keys may have up to {_LONGEST_KEY:,} characters."
        elif key.lower() in fields:
            complaint = f"Give it as the field {key.lower()}."
        else:
            yield key, item
            continue
        faults.append(misfit(place, f"has the key {shorten(repr(key), 30)}. {complaint}"))


def _differences(value: Any, read: Any, place: Place) -> list[Finding]:
    """The innermost values that reading gave back as others."""
    if value == read:
        return []
    ours, theirs, inner = opened(value), opened(read), []
    if type(value) is type(read) and isinstance(ours, dict):
        inner = [(key, item, theirs.get(key)) for key, item in ours.items()]
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        inner = [(index, item, theirs[index]) for index, item in enumerate(ours)]
    found = [each for key, a, b in inner for each in _differences(a, b, (*place, key))]
    remedy = "Leave it out." if read is None else f"Did you mean {shorten(repr(read), 40)}?"
    return found or [misfit(place, f"is {shorten(repr(value), 40)}, which does not fit. {remedy}")]
