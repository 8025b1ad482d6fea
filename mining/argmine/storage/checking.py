"""Checking the data of a small file against its schema."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from argmine.document.spans import Place
from argmine.errors import ArgmineError, did_you_mean
from argmine.resources import schema
from argmine.text.display import shorten


def check_against(
    name: str, data: Any, path: Path, position: Callable[[Place], tuple[int, int]] | None = None
) -> None:
    """Refuse data that does not fit a schema, with the place and what belongs there.

    `position` gives the line and the column of a place in the file.
    """
    from jsonschema import Draft202012Validator

    for fault in Draft202012Validator(schema(name)).iter_errors(data):
        rules: Any = fault.schema
        given: Any = fault.instance
        place = tuple(fault.path)
        opening = f"{'.'.join(map(str, place))}: " if place else ""
        if fault.validator == "additionalProperties":
            key = next(str(key) for key in given if key not in rules["properties"])
            remedy = did_you_mean(key, rules["properties"]) or " Remove it."
            place, problem = (*place, key), f"'{key}' is not a known key.{remedy}"
        elif "propertyNames" in fault.schema_path and "description" in rules:
            place = (*place, given)
            problem = f"the key '{shorten(str(given), 40)}' does not fit. {rules['description']}"
        else:
            problem = fault.message.replace(repr(given), shorten(repr(given), 40))
            problem = f"{problem}. {rules.get('description', '')}".rstrip()
        raise ArgmineError(opening + problem, path, *(position(place) if position else ()))
