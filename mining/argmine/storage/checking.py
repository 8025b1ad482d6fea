"""Checking a small file: its YAML, and its data against its schema."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from argmine.document.findings import FindingsError
from argmine.document.spans import Place
from argmine.errors import ArgmineError, did_you_mean
from argmine.resources import schema
from argmine.storage.tree import Node, UnreadableYamlError, parse
from argmine.text.display import shorten

if TYPE_CHECKING:
    from jsonschema import ValidationError

_KINDS = {
    "string": "text",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a set of keys with values",
    "null": "null",
}
_BOUNDS = {
    "const": "be {}",
    "minimum": "be at least {}",
    "exclusiveMinimum": "be more than {}",
    "maximum": "be at most {}",
    "minItems": "have {} or more items",
    "maxItems": "have at most {} items",
    "minLength": "not be empty",
    "maxLength": "have at most {} characters",
    "uniqueItems": "name each item only once",
}


def sound_tree(text: str, path: Path) -> Node | None:
    """The tree of a YAML text. What is unsafe or ambiguous is refused, with its line."""
    try:
        root, repeats = parse(text)
    except UnreadableYamlError as error:
        raise FindingsError(path, [error.finding]) from None
    if repeats:
        raise FindingsError(path, repeats)
    return root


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
            problem = f"the key '{shorten(str(given), 40)}' is not allowed. {rules['description']}"
        else:
            problem = f"{_complaint(fault)} {rules.get('description', '')}".rstrip()
        raise ArgmineError(opening + problem, path, *(position(place) if position else ()))


def _complaint(fault: "ValidationError") -> str:
    """What is wrong with a value, without the terms of JSON Schema."""
    given: Any = fault.instance
    wanted: Any = fault.validator_value
    shown = "this" if isinstance(given, dict | list) else shorten(repr(given), 40)
    match fault.validator:
        case "type":
            kinds = [wanted] if isinstance(wanted, str) else wanted
            return f"{shown} must be {' or '.join(_KINDS[kind] for kind in kinds)}."
        case "enum":
            choices = list(map(str, wanted))
            return f"{shown} is not one of {', '.join(choices)}.{did_you_mean(shown, choices)}"
        case "required":
            return f"'{next(key for key in wanted if key not in given)}' is missing. Add it."
        case keyword if keyword in _BOUNDS:
            return f"{shown} must {_BOUNDS[str(keyword)].format(wanted)}."
    return f"{shown} is not allowed here."
