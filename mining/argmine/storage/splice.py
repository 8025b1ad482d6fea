"""Carrying an edit into the text of a file, and reading it back before anything is saved.

The text is cut into a piece for each entry, so an edit parses and writes only what it changes. A
comment is never lost: where its line goes, it stays behind on a line of its own.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from argmine.document.findings import Finding
from argmine.document.ids import RETIRED, opened, retired
from argmine.document.model import Document
from argmine.document.spans import Place
from argmine.storage import yaml_writing
from argmine.storage.conform import load
from argmine.storage.yaml_tree import Node, UnreadableYamlError, comments_in, parse
from argmine.storage.yaml_writing import SECTIONS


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


def is_same(old: Document, new: Document) -> bool:
    """Equal, also in what a file holds and `==` passes over, such as the order of readings."""
    return old == new and all(
        each(old) == each(new) for each in (attrgetter("reading_names", "format"), retired)
    )


def rewrite(pieces: Piece, old: Document, new: Document) -> tuple[Piece, bool]:
    """The pieces changed to hold `new`, and whether reading them back raised findings.

    Raises UnreadableYamlError if they would not load as `new`.
    """
    spliced = pieces
    if _readings_reordered(old, new):  # a splice keeps the order of the text
        bare = replace(old, readings={})
        spliced, old = _splice(spliced, old, bare), bare
    spliced = _splice(spliced, old, new)
    excerpt, intended = spliced, new
    if spliced.block and pieces.block:
        excerpt, intended = _changed_part(spliced.block, pieces.block, new)
    _, found, findings = load(excerpt.body())
    if found != intended:
        layout = Finding("schema", "Its entry has a layout that cannot be edited.")
        raise UnreadableYamlError(findings[0] if findings else layout)
    return spliced, bool(findings)


def _changed_part(new: Block, old: Block, document: Document) -> tuple[Piece, Document]:
    """The file and its document, both without the entries whose pieces were left alone."""
    untouched = {id(entry) for piece in old.pieces if piece.block for entry in piece.block.pieces}
    pieces = []
    sections: dict[str, Any] = {}
    for piece in new.pieces:
        name = piece.key.lower()
        if piece.block and name in SECTIONS and (section := getattr(document, name)):
            changed = {i: e for i, e in enumerate(piece.block.pieces) if id(e) not in untouched}
            piece = replace(piece, block=replace(piece.block, pieces=tuple(changed.values())))
            if isinstance(section, tuple):
                sections[name] = tuple(section[i] for i in changed)
            else:
                sections[name] = {entry.key: section.get(entry.key) for entry in changed.values()}
        pieces.append(piece)
    excerpt = Piece("", "", "", replace(new, pieces=tuple(pieces)))
    return excerpt, replace(document, **sections)


def _readings_reordered(old: Document, new: Document) -> bool:
    kept = [name for name in old.readings if name in new.readings]
    return kept != [name for name in new.readings if name in old.readings]


# Patching the pieces, entry by entry.


class _Step(NamedTuple):
    """What becomes of one entry of a collection."""

    position: int | None  # among the entries in the text; None for a new one
    key: str | int | None  # in the new value; None for one that goes
    old: Any = None
    new: Any = None


def _splice(file: Piece, old: Any, new: Any) -> Piece:
    """The pieces of a file that holds `old`, changed to hold `new`."""
    if file.block is None:  # all in braces, as JSON is
        text = _patch_inline(file.text, _root(file.text), "", old, new)
        return Piece("", "", _lost_comments(file.text, text, 0) + text)
    block = _patch_block(file.block, (), opened(old), opened(new))
    return replace(file, block=block) if block.pieces else Piece("", "", f"{file.text}{{}}\n")


def _patch_block(block: Block, place: Place, old: Any, new: Any) -> Block:
    pieces = []
    orphans = ""  # the comments of entries that went
    for step in _steps([piece.key for piece in block.pieces], old, new):
        if step.position is None:
            assert step.key is not None
            piece = _new_piece((*place, step.key), step.new, block.indent)
        else:
            piece = block.pieces[step.position]
            if step.key is None:
                orphans += piece.lead if "#" in piece.lead else ""
                orphans += _lost_comments(piece.body(), "", block.indent)
                continue
            if step.old is not step.new and step.old != step.new:
                piece = _patch_piece(piece, (*place, step.key), step.old, step.new, block.indent)
        pieces.append(replace(piece, lead=orphans + piece.lead) if orphans else piece)
        orphans = ""
    return replace(block, pieces=tuple(pieces), tail=orphans + block.tail)


def _new_piece(place: Place, value: Any, indent: int) -> Piece:
    key = place[-1]
    # A blank line also keeps git from taking a record of IDs and its neighbour for one change.
    apart = len(place) == 1 and (yaml_writing.is_block(place, value) or key in RETIRED.values())
    lead = "\n" if apart else ""
    piece = Piece(
        key if isinstance(key, str) else "", lead, yaml_writing.entry(place, value, indent)
    )
    return _cut(piece) if lead else piece


def _patch_piece(piece: Piece, place: Place, old: Any, new: Any, indent: int) -> Piece:
    cut = piece if piece.block else _cut(piece)
    if cut.block is None:
        value = _value(piece.text)
        if value.value or (not value.bare and not yaml_writing.is_block(place, new)):
            text = _patch_inline(piece.text, value, place[-1], old, new)
            return Piece(piece.key, piece.lead + _lost_comments(piece.text, text, indent), text)
    elif both := _comparable(cut.block.is_list, len(cut.block.pieces), old, new):
        block = _patch_block(cut.block, place, *both)
        if block.pieces:
            return replace(cut, block=block)
    lead = piece.lead + _lost_comments(piece.body(), "", indent)
    return replace(_new_piece(place, new, indent), lead=lead)


def _patch_inline(text: str, node: Node, key: str | int, old: Any, new: Any) -> str:
    return text[: node.start] + _inline(text, node, key, old, new) + text[node.end :]


def _inline(text: str, node: Node, key: str | int, old: Any, new: Any) -> str:
    """The new text of a scalar, or of a collection in brackets."""
    children = node.children
    both = children and _comparable(isinstance(node.value, list), len(children), old, new)
    if not both:
        return yaml_writing.inline(key, new)
    # What follows each entry but the last: a comma, and perhaps a comment and a line break.
    commas = [text[a.end : b.head] for (_, a), (_, b) in pairwise(children)]
    usual_comma = next((comma for comma in commas if "#" not in comma), ", ")
    parts = []
    for step in _steps([name for name, _ in children], *both):
        if step.key is None:
            continue
        if step.position is None:
            parts += [yaml_writing.inline_entry(step.key, step.new), usual_comma]
            continue
        child = children[step.position][1]
        if step.old == step.new:
            entry = text[child.head : child.end]
        elif child.is_blank:
            entry = yaml_writing.inline_entry(step.key, step.new)
        else:
            value = _inline(text, child, step.key, step.old, step.new)
            entry = text[child.head : child.start] + value
        parts += [entry, commas[step.position] if step.position < len(commas) else usual_comma]
    if not parts:
        return yaml_writing.inline(key, new)
    opening, closing = text[node.start : children[0][1].head], text[children[-1][1].end : node.end]
    return opening + "".join(parts[:-1]) + closing


def _comparable(is_list: bool, length: int, old: Any, new: Any) -> tuple[Any, Any] | None:
    """Both values, one level open, if they can be matched with the text entry by entry."""
    old, new = opened(old), opened(new)
    if is_list and isinstance(old, list) and isinstance(new, list) and len(old) == length:
        return old, new
    if not is_list and isinstance(new, dict):
        return (old if isinstance(old, dict) else {}), new
    return None


def _steps(keys: Sequence[str], old: Any, new: Any) -> Iterator[_Step]:
    return _list_steps(old, new) if isinstance(new, list) else _mapping_steps(keys, old, new)


def _mapping_steps(
    keys: Sequence[str], old: dict[str, Any], new: dict[str, Any]
) -> Iterator[_Step]:
    """Entries keep their order, and a new one follows the one that it follows in `new`."""
    # A field may be capitalised in the text. A key that neither value has is left as it is.
    written = set(keys)
    names = [key if key in old or key.lower() in written else key.lower() for key in keys]
    present = set(names)
    following: dict[str | None, list[_Step]] = {}
    previous = None
    for key, value in new.items():
        if key in present:
            previous = key
        else:
            following.setdefault(previous, []).append(_Step(None, key, None, value))
    yield from following.get(None, ())
    for position, name in enumerate(names):
        goes = name in old and name not in new
        yield _Step(position, None if goes else name, old.get(name), new.get(name))
        yield from following.pop(name, ())


def _list_steps(old: list[Any], new: list[Any]) -> Iterator[_Step]:
    if len(old) == len(new):
        runs = [(0, len(old), 0, len(new))]
    else:
        from difflib import SequenceMatcher

        # An edit keeps the very objects that it did not change, which is the quick way to match.
        mark = repr if set(map(id, old)).isdisjoint(map(id, new)) else id
        matcher = SequenceMatcher(None, [*map(mark, old)], [*map(mark, new)], autojunk=False)
        runs = [opcode[1:] for opcode in matcher.get_opcodes()]
    for old_start, old_end, new_start, new_end in runs:
        paired = min(old_end - old_start, new_end - new_start)
        for i, j in zip(range(old_start, old_end), range(new_start, new_end), strict=False):
            yield _Step(i, j, old[i], new[j])
        yield from (_Step(i, None) for i in range(old_start + paired, old_end))
        yield from (_Step(None, j, None, new[j]) for j in range(new_start + paired, new_end))


def _lost_comments(before: str, after: str, indent: int) -> str:
    lost = Counter(comments_in(before)) - Counter(comments_in(after))
    return "".join(f"{' ' * indent}{comment}\n" for comment in lost.elements())


def _cut(piece: Piece) -> Piece:
    cut = _cut_entry(
        piece.text, piece.key, piece.lead, _value(piece.text), slice(0, len(piece.text))
    )
    return cut if cut.block else piece


def _value(entry: str) -> Node:
    return _root(entry).children[0][1]


def _root(text: str) -> Node:
    root, _ = parse(text)
    assert root is not None
    return root


# Cutting a file's text into pieces.


_BLANKS_AND_COMMENTS = re.compile(r"(?:[ \t]*(?:#[^\n]*)?\r?\n)*")
# In `? key`, the colon comes on a later line, with the same indentation.
_EXPLICIT_KEY = re.compile(r"( *)\?\s.*?^(?=\1:(?:\s|\Z))", re.DOTALL | re.MULTILINE)


def cut_file(text: str, root: Node) -> Piece:
    """Cut a file into its sections, and those into their entries. It must end in a line feed."""
    if not root.bare:
        return Piece("", "", text)
    start = _line_start(text, root.start)
    return Piece("", "", text[:start], _cut_block(text, root, start, len(text), depth=2))


def _cut_entry(text: str, key: str, lead: str, value: Node, lines: slice, depth: int = 1) -> Piece:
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
        pieces.append(_cut_entry(text, key, lead, child, slice(start, stop), depth - 1))
    return Block(indent, isinstance(node.value, list), tuple(pieces), text[position:end])


def _past(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1


def _line_end(text: str, end: int) -> int:
    """The end of the line that holds the character before `end`."""
    return text.index("\n", end - 1) + 1
