"""Edits of any statement, connector or stance."""

from argmine.api.arguments import as_document, wrong
from argmine.document.edits import (
    entries,
    links,
)
from argmine.document.model import (
    Connector,
    Document,
    Entry,
    Issue,
    Line,
    Stance,
    Statement,
)
from argmine.document.readings import graph_of
from argmine.edits._checking import (
    checked,
    known,
    require_entry,
    require_kind,
)
from argmine.errors import ArgmineError


def new_id(document: Document, kind: type[Entry | Line | Issue]) -> str:
    """The ID that the next entry of this class gets. It is never one that the file has had.

    >>> from argmine import Statement, edits, example
    >>> edits.new_id(edits.delete(example(), "S9"), Statement)
    'S10'
    """
    if kind not in tuple(entries.PREFIXES):
        raise wrong(kind, "kind", "a class, such as argmine.Statement")
    return entries.new_id(as_document(document), kind)


@checked
def put(document: Document, id: str, entry: Entry, reading: str | None = None) -> Document:
    """Add or replace an entry. Use it to set any field, such as a rating or a note.

    >>> from argmine import Statement, edits, example
    >>> rated = Statement("It costs too much.", reconstructed=True, strength="strong")
    >>> edits.put(example(), "S8", rated).statements["S8"].strength
    'strong'
    """
    require_kind(entry, "entry", Statement, Connector, Stance)
    require_entry(document, id, entry)
    if isinstance(entry, Statement):
        return entries.put(document, id, entry, reading)
    return links.set_link(document, id, entry, reading)


@checked
def delete(document: Document, id: str, reading: str | None = None) -> Document:
    """Delete an entry, and the links that cannot stand without it.

    >>> from argmine import edits, example
    >>> list(edits.delete(example(), "S6").stances)
    ['A3']
    """
    if not (graph_of(document, reading).get(known(document, id)) or document.get(id)):
        raise ArgmineError(f"{id} is not in this reading. Name the reading that adds it.")
    return entries.delete(document, id, reading)
