"""D4: making, naming and deleting readings. Their changes are recorded by the other edits."""

from argmine.document.edits import (
    readings,
)
from argmine.document.model import (
    Document,
)
from argmine.document.readings import changes_of
from argmine.edits._checking import (
    checked,
    known,
)


@checked
def add_reading(document: Document, name: str, like: str | None = None) -> Document:
    """Add a reading that starts as a copy of another, by default of the main one.

    >>> from argmine import edits, example, extensions
    >>> document = edits.delete(edits.add_reading(example(), "R-strict"), "A2", "R-strict")
    >>> [extensions(document, name).status["S4"] for name in document.reading_names]
    ['accepted', 'unsupported']
    """
    return readings.add_reading(document, name, like)


@checked
def rename_reading(document: Document, name: str, new_name: str) -> Document:
    """Give a reading another name.

    >>> from argmine import edits, example
    >>> edits.rename_reading(example("ruling"), "R-aside", "R-obiter").reading_names
    ('R-answered', 'R-obiter')
    """
    changes_of(document, name)  # refuses an unknown name
    return readings.rename_reading(document, name, new_name)


@checked
def delete_reading(document: Document, name: str) -> Document:
    """Delete a reading other than the main one.

    >>> from argmine import edits, example
    >>> edits.delete_reading(example("ruling"), "R-aside").reading_names
    ('R-answered',)
    """
    return readings.delete_reading(document, name)


@checked
def revert(document: Document, name: str, id: str) -> Document:
    """Take back a reading's change to one entry.

    >>> from argmine import edits, example
    >>> document = edits.delete(edits.add_reading(example(), "R-strict"), "A2", "R-strict")
    >>> edits.revert(document, "R-strict", "A2").readings["R-strict"].drop
    ()
    """
    return readings.revert(document, name, known(document, id))
