"""Reading a YAML tree, or a document built in memory, as the annotation schema says.

The schema has to steer the reading as well as judge it, because only the schema knows that `no`
is a flag in one field and a word in another. The tests hold this reader to jsonschema's verdicts.
"""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from argmine.document.fields import Field, fields_of, from_data
from argmine.document.findings import Finding
from argmine.document.ids import opened
from argmine.document.model import FORMAT, SECTIONS, Document, Record
from argmine.document.spans import Place
from argmine.errors import did_you_mean
from argmine.resources import schema
from argmine.storage import yaml_writing
from argmine.storage.yaml_tree import (
    DEPTH_LIMIT,
    Lines,
    Node,
    UnreadableYamlError,
    parse,
    space_advice,
)
from argmine.text.words import shorten


class Loaded(NamedTuple):
    root: Node
    document: Document
    findings: list[Finding]


def load(text: str) -> Loaded:
    """Read what fits the schema. Raises UnreadableYamlError if the text holds no document."""
    root, repeats = _parse_mapping(text)
    version = root.nearest(("format",))
    if _is_too_new(version):
        message = f"this file has format {version.value}, which is too new: upgrade argmine."
        line, column = Lines(text).position(version.head)
        raise UnreadableYamlError(Finding("schema", message, line=line, column=column))
    data, misfits = _conform(root)
    return Loaded(root, from_data(Document, data), repeats + misfits)


def locate(findings: Iterable[Finding], text: str, root: Node | None) -> list[Finding]:
    """The findings with their lines and columns. `root` spares parsing the text again."""
    tree, lines = root or _parse_mapping(text)[0], Lines(text)

    def located(finding: Finding) -> Finding:
        line, column = lines.position(tree.nearest(finding.place).head)
        message = finding.message
        if finding.other:
            other_line, _ = lines.position(tree.nearest(finding.other).head)
            message += f" See lines {other_line} and {line}."
        return replace(finding, message=message, line=line, column=column)

    return [finding if finding.line else located(finding) for finding in findings]


def _parse_mapping(text: str) -> tuple[Node, list[Finding]]:
    root, repeats = parse(text)
    if root is None or root.is_blank:
        message = "the file is empty. Restore it, or delete it and annotate its text again."
    elif not isinstance(root.value, dict):
        message = (
            "this is not an annotation file, which has sections such as 'statements:'. To make "
            "one from a text, run: argmine annotate TEXT"
        )
    else:
        return root, repeats
    raise UnreadableYamlError(Finding("schema", message, line=1, column=1))


def _is_too_new(version: Node) -> bool:
    number = isinstance(version.value, str) and re.match(r"[0-9]+(?:\.[0-9]+)?", version.value)
    return float(number[0]) > FORMAT if number else False


# Reading a tree by the schema's rules.

Rules = Mapping[str, Any]

_NULLS = {"", "~", "null", "Null", "NULL"}
_FLAGS = {
    **dict.fromkeys(["true", "yes", "on", "y"], True),
    **dict.fromkeys(["false", "no", "off", "n"], False),
}
# Not 1.000, which is a thousand to much of the world.
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}(?:\.0{0,2})?")
_NUMBER = re.compile(
    r"[-+]?(?:[0-9]{1,30}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE](?:-[0-9]+|\+?[0-9]{1,2}))?"
)
_SUPPORT = (
    "a reason is written as a connector, and stances are for objections. Under connectors, write "
    "{conclusion: TARGET, premise: SOURCE}."
)
_CUT = (
    "this text ends before the #, which starts a comment. Put the whole text in double quotes, "
    "or a space after the # of a comment."
)


def _conform(root: Node) -> tuple[dict[str, Any], list[Finding]]:
    """The data of an annotation file, without the values that do not fit, and why they do not."""
    reader = _Reader()
    return reader.read(root, schema("annotation"), ()), reader.findings


@cache
def _definition(reference: str) -> Rules:
    rules: Rules = schema("annotation")["$defs"][reference.removeprefix("#/$defs/")]
    return rules


def resolved(rules: Rules) -> Rules:
    return _definition(rules["$ref"]) if "$ref" in rules else rules


@dataclass
class _Reader:
    """Each method returns the value that it read, or None for one that is absent or unfit."""

    findings: list[Finding] = field(default_factory=list)

    def read(self, node: Node, rules: Rules, place: Place) -> Any:
        rules = resolved(rules)
        if "anyOf" in rules:
            rules = _best_fit(node, rules["anyOf"])
        kind = rules.get("type")
        if kind == "object":
            return self._mapping(node, rules, place)
        if kind == "array":
            return self._list(node, rules, place)
        if not isinstance(node.value, str):
            advice = "Put text in double quotes." if kind == "string" else "Remove the brackets."
            return self._misfit(place, f"must be a single value, not a list or mapping. {advice}")
        if kind == "string" and "pattern" not in rules:
            if node.cut_short:
                self.findings.append(Finding("cut-text", _CUT, place))
            return node.value or None
        if not node.value or _is_null(node):
            return None
        try:
            return read_scalar(node.value, rules)
        except ValueError as error:
            return self._misfit(place, str(error))

    def _mapping(self, node: Node, rules: Rules, place: Place) -> dict[str, Any]:
        if isinstance(node.value, dict):
            entries = node.value
        elif _is_null(node) or node.value == []:
            entries = {}
        else:
            first = next(iter(rules.get("properties", ["ID"])))
            self._misfit(place, f"must be a set of keys with values, such as {{{first}: …}}.")
            return {}
        if "properties" in rules:
            return self._record(entries, rules, place)
        section, names = {}, resolved(rules["propertyNames"])
        for id, child in entries.items():
            if not re.fullmatch(names["pattern"], id):
                complaint = f"has the key '{shorten(id, 30)}', which is not allowed."
                message = f"{place[-1]} {complaint} {space_advice(id) or names['description']}"
                self.findings.append(Finding("schema", message, (*place, id)))
            value = self.read(child, rules["additionalProperties"], (*place, id))
            if value is not None:
                section[id] = value
            elif _is_null(child):
                self._misfit((*place, id), "has no value. Give it one, or delete it.")
        return section

    def _record(self, entries: Mapping[str, Node], rules: Rules, place: Place) -> dict[str, Any]:
        known = rules["properties"]
        record, unfit = {}, set()
        for key, child in entries.items():
            name = key.lower()
            if key.startswith("x-"):
                record[key] = _free_value(child)
            elif name not in known or (name != key and (name in entries or name in record)):
                self._unknown_key(key, child, known, place)
            else:
                before = len(self.findings)
                value = self.read(child, known[name], (*place, name))
                if value not in (None, {}, []):
                    record[name] = value
                elif len(self.findings) > before:
                    unfit.add(name)
        for name in rules.get("required", ()):
            if name not in record and name not in unfit:
                self._misfit(place, f"lacks '{name}'. Add it. {known[name]['description']}")
        return record

    def _unknown_key(self, key: str, value: Node, known: Rules, place: Place) -> None:
        advice = did_you_mean(key, known)
        if spaces := space_advice(key):
            advice = f" {spaces}"
        elif key == "lever" and "lever_statement" in known:
            advice = " Did you mean 'lever_statement'?"
        elif key.startswith("X-"):
            advice = f" Did you mean 'x-{key[2:]}'?"
        elif value.is_blank and ":" in key:
            advice = " Put a space after the colon."
        elif value.is_blank:
            advice += " If it belongs to the text before the comma, put that text in double quotes."
        elif not advice:
            advice = (
                f" Use one of {', '.join(known)}; or, to keep it as a field of your own, call it "
                f"x-{key}."
            )
        self.findings.append(
            Finding("schema", f"'{key}' is not a known key here.{advice}", (*place, key))
        )

    def _list(self, node: Node, rules: Rules, place: Place) -> list[Any] | None:
        if "minItems" not in rules and (_is_null(node) or node.value == {}):
            return []
        item_rules = resolved(rules["items"])
        items = node.value if isinstance(node.value, list) else [node]  # one ID for a list
        if item_rules.get("type") == "array" and items and isinstance(items[0].value, str):
            items = [node]  # [4, 13] for [[4, 13]]
        elif item_rules.get("type") == "object" and items == [node]:
            self._misfit(place, "must be a list. Start each entry with a dash.")
            return None
        before = len(self.findings)
        values = [self.read(item, item_rules, (*place, i)) for i, item in enumerate(items)]
        values = [value for value in values if value is not None]
        if rules.get("minItems", 0) <= len(values) <= rules.get("maxItems", len(values)):
            return values
        if len(self.findings) == before:
            self._misfit(place, f"does not have two numbers. {rules['description']}")
        return None

    def _misfit(self, place: Place, complaint: str) -> Any:
        self.findings.append(_misfit(place, complaint))


def _misfit(place: Place, complaint: str) -> Finding:
    names = [f"no. {step + 1}" if isinstance(step, int) else step for step in place]
    return Finding("schema", f"{' › '.join(names[-3:]) or 'the file'} {complaint}", place)


def _best_fit(node: Node, choices: list[Rules]) -> Rules:
    """A replacement does not say what kind of entry it is: take the kind that knows most keys."""
    keys = {key.lower() for key, _ in node.children}
    return max(map(resolved, choices), key=lambda rules: len(keys & rules["properties"].keys()))


def read_scalar(text: str, rules: Rules) -> Any:
    """The value that a text has under a field's rules. The ValueError says why it has none."""
    text = text.strip()
    quoted = f"'{shorten(text, 30)}'"
    if "enum" in rules:
        word = re.sub("[ -]", "_", text.lower())
        if word in rules["enum"]:
            return word
        if word in ("supports", "support") and "rebuts" in rules["enum"]:
            raise ValueError(f"is {quoted}, but {_SUPPORT}")
        choices = ", ".join(rules["enum"])
        raise ValueError(f"is {quoted}. Use one of {choices}.{did_you_mean(word, rules['enum'])}")
    if rules["type"] == "boolean":
        if text.lower() in _FLAGS:
            return _FLAGS[text.lower()]
        raise ValueError(f"is {quoted}. Write true or false.")
    if rules["type"] == "string":
        if re.search(rules.get("pattern", ""), text):
            return text
        raise ValueError(f"is {quoted}, which is not allowed. {rules['description']}")
    return _read_number(text, quoted, rules)


def _read_number(text: str, quoted: str, rules: Rules) -> float:
    whole = rules["type"] == "integer"
    if not (_INTEGER if whole else _NUMBER).fullmatch(text):
        form = "a whole number in digits alone" if whole else "a number with a point, such as 0.8"
        raise ValueError(f"is {quoted}. Write {form}.")
    number = int(text.partition(".")[0]) if whole else float(text)
    if number < rules.get("minimum", number):
        raise ValueError(f"is {quoted}. Make it at least {rules['minimum']}.")
    if number > rules.get("maximum", number):
        raise ValueError(f"is {quoted}. Make it at most {rules['maximum']}.")
    return number


def _is_null(node: Node) -> bool:
    return node.bare and isinstance(node.value, str) and node.value in _NULLS


def _free_value(node: Node) -> Any:
    """The value of an `x-` key. A scalar is text, unless JSON or we spell it the same way."""
    if isinstance(node.value, dict):
        return {key: _free_value(child) for key, child in node.value.items()}
    if isinstance(node.value, list):
        return [_free_value(item) for item in node.value]
    if node.bare and re.fullmatch(r"true|false|null|-?[0-9][-+.e0-9]{0,30}", node.value):
        try:
            value = json.loads(node.value)
            if node.value in (json.dumps(value), yaml_writing.inline("", value)):
                return value
        except ValueError:
            pass
    return node.value


# Checking a document that was built in memory by the rules that a file is read by.

_LONGEST_KEY = 1000  # YAML looks no further than 1,024 characters for the colon
_OWN_PARTS = (*fields_of(Document), "extra")
_SURROGATE = re.compile("[\ud800-\udfff]")
_HALF = "holds half of a character (a surrogate). Take it out."
# The entries that have been found to fit, by section and ID, for as long as they are in use.
_fitting: WeakValueDictionary[tuple[str, str], Record] = WeakValueDictionary()


def misfits(document: Document) -> list[Finding]:
    """Each value that a file could not hold, or would give back as another.

    Entries are frozen, so each is checked once, however often a program edits and evaluates.
    """
    unchecked: dict[str, Any] = {
        name: {id: each for id, each in entries.items() if not _is_known_to_fit(name, id, each)}
        for name in SECTIONS.values()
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
        faults.append(_misfit(("text",), "must be the source text itself, as a str."))
    elif document.text and _SURROGATE.search(document.text):
        faults.append(_misfit(("text",), _HALF))
    root = _node(document, (), faults)
    if faults:
        return faults
    data, faults = _conform(root)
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
            faults.append(_misfit(place, _HALF))
    elif isinstance(value, float) and math.isnan(value):
        faults.append(_misfit(place, "is 'NaN'. For a missing value, give None."))
    elif isinstance(value, int | float | None):
        content = yaml_writing.inline("", value)
    elif len(place) >= DEPTH_LIMIT:
        faults.append(_misfit(place, f"is nested over {DEPTH_LIMIT} levels deep. Flatten it."))
    elif isinstance(value, list | tuple):
        content = [_node(item, (*place, index), faults) for index, item in enumerate(value)]
    elif isinstance(value, Record | dict):
        entries = _entries(value, place, faults)
        content = {key: _node(item, (*place, key), faults) for key, item in entries}
    else:
        complaint = f"has the type {type(value).__name__}. Use text, a number, a list or a dict."
        faults.append(_misfit(place, complaint))
    return Node(content, 0, 0, not isinstance(value, str), 0)


def _entries(value: Any, place: Place, faults: list[Finding]) -> Iterator[tuple[str, Any]]:
    """The fields of a record that are set, or the entries of a dict, whose keys are usable."""
    fields: Mapping[str, Field] = {}
    if isinstance(value, Record):
        for name, declared in (fields := fields_of(type(value))).items():
            # The class comes first, because 0 equals False and some objects refuse to be compared.
            if (
                type(item := getattr(value, name)) is not type(declared.default)
                or item != declared.default
            ):
                yield name, item
        value = value.extra
    if not isinstance(value, dict):
        faults.append(_misfit((*place, "extra"), "must be a dict whose keys start with x-."))
        return
    for key, item in value.items():
        if not isinstance(key, str) or _SURROGATE.search(key):
            complaint = "Keys must be text."
        elif len(key) > _LONGEST_KEY // 10 and len(yaml_writing.inline("", key)) > _LONGEST_KEY:
            complaint = f"Keys may have up to {_LONGEST_KEY:,} characters."
        elif key.lower() in fields:
            complaint = f"Give it as the field {key.lower()}."
        else:
            yield key, item
            continue
        faults.append(_misfit(place, f"has the key {shorten(repr(key), 30)}. {complaint}"))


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
    return found or [_misfit(place, f"is {shorten(repr(value), 40)}, which does not fit. {remedy}")]
