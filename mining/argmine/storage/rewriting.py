"""Splicing a new document into a file's text, and reading it back before anything is saved."""

from dataclasses import replace
from operator import attrgetter
from typing import Any

from argmine.document.findings import Finding
from argmine.document.ids import retired
from argmine.document.model import Document
from argmine.storage.loading import load
from argmine.storage.pieces import Block, Piece
from argmine.storage.render import SECTIONS
from argmine.storage.splice import splice
from argmine.storage.tree import UnreadableYamlError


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
        spliced, old = splice(spliced, old, bare), bare
    spliced = splice(spliced, old, new)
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
