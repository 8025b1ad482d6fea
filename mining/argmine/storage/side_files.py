"""The one reader of the files that stand beside the annotation files.

These are proofs, argument types, decisions, learned models, patterns, questions and settings. Each
is declared as a `Kind` where it is used. An error names the file, the place and the remedy.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from argmine.document.findings import FindingsError
from argmine.document.spans import Place
from argmine.errors import ArgmineError, did_you_mean
from argmine.resources import schema
from argmine.storage.yaml_tree import Lines, Node, UnreadableYamlError, parse, space_advice
from argmine.text.decoding import MEGABYTE, canonical, decode, read_bytes
from argmine.text.words import shorten

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

_TYPES = {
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


class _RepeatedKeyError(ValueError):
    pass


@dataclass(frozen=True)
class SideFile:
    """What a file holds, and the means to point at a place in it."""

    path: Path
    data: Any
    # Empty for data that came from no file.
    text: str = ""

    def fault(self, place: Place, problem: str, key: str | None = None) -> ArgmineError:
        """An error about the value at a place, or about one of its keys."""
        opening = f"{'.'.join(map(str, place))}: " if place else ""
        position = self.position(place if key is None else (*place, key))
        return ArgmineError(opening + problem, self.path, *position)

    def position(self, place: Place) -> tuple[int, int]:
        """The line and column, or zeros. JSON is read as YAML for them, and TOML gives none."""
        try:
            root = parse(self.text)[0] if len(self.text) <= MEGABYTE else None
        except UnreadableYamlError:
            root = None
        if root is None or not root.children or self.path.suffix == ".toml":
            return 0, 0
        return Lines(self.text).position(root.nearest(place).head)

    def check(self, schema_name: str, within: Place = (), remedy: str = "") -> None:
        """Refuse the data, or the part of it at `within`, unless it fits a schema."""
        data = self.data
        for step in within:
            data = data[step]
        for fault in _validator(schema_name).iter_errors(data):
            rules: Any = fault.schema
            given: Any = fault.instance
            place = (*within, *fault.path)
            if fault.validator == "additionalProperties":
                known = rules.get("properties", ())
                key = next(str(key) for key in given if key not in known)
                advice = did_you_mean(key, known) or " Remove it."
                problem = f"'{shorten(key, 40)}' is not a known key.{advice}"
            elif "propertyNames" in fault.schema_path and "description" in rules:
                key = str(given)
                problem = f"the key '{shorten(key, 40)}' is not allowed. {rules['description']}"
            else:
                key, problem = None, f"{_complaint(fault)} {rules.get('description', '')}".rstrip()
            raise self.fault(place, f"{problem} {remedy}".rstrip(), key)


@dataclass(frozen=True)
class Kind:
    """A kind of side file. One that argmine writes has a `mark`, the key that holds its format."""

    schema: str
    syntax: Callable[[str, Path], Any]
    limit: int = MEGABYTE
    mark: str = ""
    newest: int = 1
    name: str = ""  # as in "this is not a proof"
    remedy: str = ""

    def read(self, path: Path) -> SideFile:
        return self.parse(self.text_at(path), path)

    def text_at(self, path: Path) -> str:
        data = read_bytes(path, self.limit)
        try:
            return canonical(decode(data, path).text)
        except ArgmineError:
            if self.mark:  # nobody types these, so advice on encodings would mislead
                raise self.damaged("it is not text", path) from None
            raise

    def parse(self, text: str, path: Path) -> SideFile:
        file = self.unchecked(text, path)
        file.check(self.schema)
        return file

    def unchecked(self, text: str, path: Path) -> SideFile:
        """A file of this kind in a format that is known, whether or not it fits the schema."""
        try:
            data = self.syntax(text, path)
        except (ValueError, RecursionError) as error:
            raise self._unreadable(error, text, path) from None
        if self.mark and not (isinstance(data, dict) and self.mark in data):
            raise ArgmineError(f"this is JSON, but not {self.name}. {self.remedy}", path)
        file = SideFile(path, data, text)
        if self.mark and isinstance(format := data[self.mark], int) and format > self.newest:
            message = f"this file has format {format}, which is too new: upgrade argmine."
            raise ArgmineError(message, path, *file.position((self.mark,)))
        return file

    def is_at(self, path: Path) -> bool:
        """Whether argmine wrote the file at a path as one of this kind, in whatever format."""
        try:
            data = self.syntax(self.text_at(path), path)
        except (ArgmineError, ValueError, RecursionError):
            return False
        return isinstance(data, dict) and self.mark in data

    def damaged(self, cause: str, path: Path) -> ArgmineError:
        message = f"this is not {self.name}, or it is damaged: {cause}. {self.remedy}"
        return ArgmineError(message, path)

    def _unreadable(self, error: Exception, text: str, path: Path) -> ArgmineError:
        if marker := re.search("^<{7}", text, re.MULTILINE):
            message = "this file has git conflict markers. Keep one side, or both, and delete them."
            return ArgmineError(message, path, *Lines(text).position(marker.start()))
        if isinstance(error, json.JSONDecodeError):
            message = f"this is not valid JSON: {error.msg}. It is damaged, or not {self.name}."
            return ArgmineError(f"{message} {self.remedy}", path, error.lineno, error.colno)
        if isinstance(error, _RepeatedKeyError):
            return self.damaged(f"an object has the same key twice, '{error}'", path)
        return self.damaged("a value is nested too deeply, or is too long a number", path)


def from_json(text: str, path: Path) -> Any:
    return json.loads(text, object_pairs_hook=_without_repeats)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key would show one value to a person, and give another to argmine."""
    mapping = dict(pairs)
    for key, value in pairs if len(mapping) < len(pairs) else ():
        if value != mapping[key]:
            raise _RepeatedKeyError(shorten(key, 40))
    return mapping


def from_yaml(text: str, path: Path) -> Any:
    """With YAML's own numbers and flags."""
    sound_tree(text, path)
    try:
        return _showable(yaml.safe_load(text) or {})
    except (yaml.YAMLError, ValueError):
        raise ArgmineError("a value cannot be read. Put it in double quotes.", path) from None


def _showable(data: Any) -> Any:
    """Raises ValueError on a number that is too long to print. In hexadecimal, it can be read."""
    repr(data)
    return data


def sound_tree(text: str, path: Path) -> Node | None:
    """The tree of a YAML text. What is unsafe or ambiguous is refused, with its line."""
    try:
        root, repeats = parse(text)
    except UnreadableYamlError as error:
        raise FindingsError(path, [error.finding]) from None
    if repeats:
        raise FindingsError(path, repeats)
    return root


def from_toml(text: str, path: Path) -> Any:
    import tomllib

    try:
        return _showable(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
    # tomllib gives the place only in its message, and none for the end of the file.
    lines = text.rstrip().split("\n")
    line, column = map(int, re.findall(r"\d+", place) or (len(lines), len(lines[-1]) + 1))
    words = "".join(lines[line - 1 : line])
    if words.startswith("<" * 7):
        remedy = "Keep one side of git's conflict, and delete its markers."
    elif words.startswith("```"):
        remedy = "Delete the lines with ``` that came along from Markdown."
    elif "\\" in words:
        remedy = "Write a path with / in place of \\, or put it in single quotes."
    else:
        remedy = space_advice(words) or 'Write each setting once, in the form: language = "en"'
    raise ArgmineError(f"this is not valid TOML: {cause}. {remedy}", path, line, column)


@cache
def _validator(name: str) -> "Validator":
    from jsonschema import Draft202012Validator
    from referencing import Registry, Resource

    # The schema of a proof refers to these two.
    others = {f"{each}.schema.json": schema(each) for each in ("annotation", "settings")}
    registry = Registry().with_resources((k, Resource.from_contents(v)) for k, v in others.items())
    return Draft202012Validator(schema(name), registry=registry)


def _complaint(fault: "ValidationError") -> str:
    """What is wrong with a value, without the terms of JSON Schema."""
    given: Any = fault.instance
    wanted: Any = fault.validator_value
    shown = "this" if isinstance(given, dict | list) else shorten(repr(given), 40)
    match fault.validator:
        case "type":
            kinds = [wanted] if isinstance(wanted, str) else wanted
            return f"{shown} must be {' or '.join(_TYPES[kind] for kind in kinds)}."
        case "enum":
            choices = list(map(str, wanted))
            return f"{shown} is not one of {', '.join(choices)}.{did_you_mean(shown, choices)}"
        case "required":
            return f"'{next(key for key in wanted if key not in given)}' is missing. Add it."
        case keyword if keyword in _BOUNDS:
            return f"{shown} must {_BOUNDS[str(keyword)].format(wanted)}."
    return f"{shown} is not allowed here."
