"""D4: making, naming and deleting readings. Their changes are recorded by the other edits."""

from dataclasses import replace

from argmine.document.ids import retiring
from argmine.document.mentions import forgetting, unchanged
from argmine.document.model import MAIN, Document, Reading
from argmine.document.readings import changes_of
from argmine.edits.changes import with_reading
from argmine.edits.checking import checked, known, require_references
from argmine.errors import ArgmineError


@checked
def add_reading(document: Document, name: str, like: str | None = None) -> Document:
    """Add a reading that starts as a copy of another, by default of the main one.

    >>> from argmine import edits, example, extensions
    >>> document = edits.delete(edits.add_reading(example(), "R-strict"), "A2", "R-strict")
    >>> [extensions(document, name).status["S4"] for name in document.reading_names]
    ['accepted', 'unsupported']
    """
    _require_free(document, name)
    changes = replace(changes_of(document, like), note="", confidence=None)
    return replace(document, readings={**(document.readings or {MAIN: Reading()}), name: changes})


@checked
def rename_reading(document: Document, name: str, new_name: str) -> Document:
    """Give a reading another name.

    >>> from argmine import edits, example
    >>> edits.rename_reading(example("ruling"), "R-aside", "R-obiter").reading_names
    ('R-answered', 'R-obiter')
    """
    changes_of(document, name)  # refuses an unknown name
    if new_name == name:
        return document
    _require_free(document, new_name)
    readings = document.readings or {MAIN: Reading()}
    return replace(
        document, readings={new_name if n == name else n: r for n, r in readings.items()}
    )


@checked
def delete_reading(document: Document, name: str) -> Document:
    """Delete a reading other than the main one.

    >>> from argmine import edits, example
    >>> edits.delete_reading(example("ruling"), "R-aside").reading_names
    ('R-answered',)
    """
    if name == document.main_reading:
        raise ArgmineError(
            "the main reading cannot be deleted, because the other readings are stored as changes "
            "to it."
        )
    added = changes_of(document, name).add.entries
    readings = {other: reading for other, reading in document.readings.items() if other != name}
    return retiring(document, forgetting(replace(document, readings=readings), added))


@checked
def revert(document: Document, name: str, id: str) -> Document:
    """Take back a reading's change to one entry.

    >>> from argmine import edits, example
    >>> document = edits.delete(edits.add_reading(example(), "R-strict"), "A2", "R-strict")
    >>> edits.revert(document, "R-strict", "A2").readings["R-strict"].drop
    ()
    """
    changes = unchanged(changes_of(document, name), [known(document, id)])
    after = retiring(document, forgetting(with_reading(document, name, changes), [id]))
    return require_references(document, after, name)


def _require_free(document: Document, name: str) -> None:
    if not name.strip():
        raise ArgmineError("a reading needs a name, such as R-causal.")
    if name in document.reading_names:
        raise ArgmineError(f"there is already a reading {name}. Choose another name.")
