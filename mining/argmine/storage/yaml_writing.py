"""How new values are written in YAML."""

import json
import re
import unicodedata
from typing import Any

from argmine.document.fields import Trait, fields_of
from argmine.document.ids import opened
from argmine.document.model import Document, Proposable, Record
from argmine.document.spans import Place

_INDENT = 2
SECTIONS = tuple(name for name, field in fields_of(Document).items() if field.is_section)

_RECORDS = (*Record.__subclasses__(), *Proposable.__subclasses__(), Document)
_PROSE = {
    name for kind in _RECORDS for name, field in fields_of(kind).items() if field.has(Trait.PROSE)
}
_WORD = re.compile(r"(?:\.\./)*[A-Za-z][A-Za-z0-9_./-]*")
# Words that other YAML readers would not take for text.
_RESERVED = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def is_block(place: Place, value: Any) -> bool:
    """Does a value at this place get a line for each of its entries?"""
    if not (isinstance(entries := opened(value), dict | list) and entries):
        return False
    match place:
        case [key]:
            return key in SECTIONS or key == "wordings"
        case ["statements" | "readings", _] | ["readings", _, "add" | "replace"]:
            return True
        case ["readings", _, "add", _]:
            return True
    return not place


def entry(place: Place, value: Any, indent: int) -> str:
    """The lines of one entry of a block: a key with its value, or an item of a list."""
    key = place[-1]
    head = " " * indent + ("-" if isinstance(key, int) else f"{_string(key)}:")
    if not is_block(place, value):
        return f"{head} {inline(key, value)}\n"
    entries = opened(value)
    pairs = entries.items() if isinstance(entries, dict) else enumerate(entries)
    return f"{head}\n" + "".join(entry((*place, k), v, indent + _INDENT) for k, v in pairs)


def inline_entry(key: str | int, value: Any) -> str:
    """One entry of a collection in brackets."""
    return inline(key, value) if isinstance(key, int) else f"{_string(key)}: {inline(key, value)}"


def inline(key: str | int, value: Any) -> str:
    value = opened(value)
    if isinstance(value, dict):
        return "{" + ", ".join(inline_entry(k, v) for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(inline(i, item) for i, item in enumerate(value)) + "]"
    if isinstance(value, str):
        return _quoted(value) if key in _PROSE else _string(value)
    # YAML 1.1 takes 1e-07 for text, and 1.0e-07 for a number.
    return re.sub(r"^(-?[0-9]+)e", r"\1.0e", json.dumps(value))


def _string(text: str) -> str:
    return text if _WORD.fullmatch(text) and text.lower() not in _RESERVED else _quoted(text)


def _quoted(text: str) -> str:
    # A JSON string is a YAML string, once what YAML cannot print is escaped.
    quoted = json.dumps(text, ensure_ascii=False)
    if not unicodedata.is_normalized("NFC", quoted):  # or reading would compose its accents
        return "".join(char if char < "\x7f" else _escape(char) for char in quoted)
    return _UNPRINTABLE.sub(lambda match: _escape(match[0]), quoted)


def _escape(char: str) -> str:
    return f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}"
