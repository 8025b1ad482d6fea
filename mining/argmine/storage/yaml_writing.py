"""How new values are written, and the pieces into which a file is cut for an edit."""

import json
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from argmine.document.fields import Trait, fields_of
from argmine.document.ids import opened
from argmine.document.model import Document, Proposable, Record
from argmine.document.spans import Place
from argmine.storage.yaml_tree import Node

INDENT = 2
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
    return f"{head}\n" + "".join(entry((*place, k), v, indent + INDENT) for k, v in pairs)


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


# The text of a YAML file, cut into one piece per entry so that an edit parses only its own.

_BLANKS_AND_COMMENTS = re.compile(r"(?:[ \t]*(?:#[^\n]*)?\r?\n)*")
# In `? key`, the colon comes on a later line, with the same indentation.
_EXPLICIT_KEY = re.compile(r"( *)\?\s.*?^(?=\1:(?:\s|\Z))", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Piece:
    """The lines of one entry. Where its value is a block, `text` ends as that block begins."""

    key: str  # empty for an item of a list, and for the whole file
    lead: str  # the blank lines and comments above it
    text: str
    block: "Block | None" = None

    def body(self) -> str:
        if self.block is None:
            return self.text
        inner = self.block.body()
        opening = self.text.rpartition("\n")[2]
        if not opening.strip(" "):
            return self.text + inner
        # In `- key: value`, the dash takes the place of the first entry's indentation.
        if not self.block.pieces or self.block.pieces[0].lead:
            return f"{self.text.rstrip()}\n{inner}"
        return self.text + inner[len(opening) :]


@dataclass(frozen=True, slots=True)
class Block:
    indent: int
    is_list: bool
    pieces: tuple[Piece, ...]
    tail: str = ""  # what follows the last entry

    def body(self) -> str:
        return "".join([piece.lead + piece.body() for piece in self.pieces]) + self.tail


def cut_file(text: str, root: Node) -> Piece:
    """Cut a file into its sections, and those into their entries. It must end in a line feed."""
    if not root.bare:
        return Piece("", "", text)
    start = _line_start(text, root.start)
    return Piece("", "", text[:start], _cut_block(text, root, start, len(text), depth=2))


def cut_entry(text: str, key: str, lead: str, value: Node, lines: slice, depth: int = 1) -> Piece:
    """Cut the entry on some lines of the text, and `depth` levels of blocks in it."""
    if not (depth and value.bare and value.children):
        return Piece(key, lead, text[lines])
    explicit_key = _EXPLICIT_KEY.match(text, lines.start)
    line = explicit_key.end() if explicit_key else lines.start  # with the colon or the dash
    line_end = _line_end(text, line + 1)
    if value.start >= line_end:
        block = _cut_block(text, value, line_end, lines.stop, depth)
        return Piece(key, lead, text[lines.start : line_end], block)
    blanked = text[:line] + " " * (value.start - line) + text[value.start :]
    block = _cut_block(blanked, value, line, lines.stop, depth)
    return Piece(key, lead, text[lines.start : value.start], block)


def _cut_block(text: str, node: Node, position: int, end: int, depth: int) -> Block:
    indent = node.start - _line_start(text, node.start)
    # Comments that are indented further than an entry belong to it, not to the next one.
    own_comments = re.compile(rf"(?:(?:[ \t]*\r?\n)*+ {{{indent + 1},}}#[^\n]*\n)*")
    pieces = []
    for key, child in node.children:
        start = _past(_BLANKS_AND_COMMENTS, text, position)
        stop = _past(own_comments, text, _line_end(text, child.end))
        lead, position = text[position:start], stop
        pieces.append(cut_entry(text, key, lead, child, slice(start, stop), depth - 1))
    return Block(indent, isinstance(node.value, list), tuple(pieces), text[position:end])


def _past(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1


def _line_end(text: str, end: int) -> int:
    """The end of the line that holds the character before `end`."""
    return text.index("\n", end - 1) + 1
