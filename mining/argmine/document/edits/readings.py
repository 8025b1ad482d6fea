"""D4: making, naming and deleting readings. Their changes are recorded by the other edits."""

from dataclasses import replace

from argmine.document.edits.entries import with_reading
from argmine.document.edits.mentions import forgetting, unchanged
from argmine.document.ids import retiring
from argmine.document.model import MAIN, Document, Reading
from argmine.document.readings import changes_of
from argmine.errors import ArgmineError


def add_reading(document: Document, name: str, like: str | None = None) -> Document:
    """Add a reading that starts as a copy of another, by default of the main graph."""
    _require_free(document, name)
    changes = replace(changes_of(document, like), note="", confidence=None)
    return replace(document, readings={**(document.readings or {MAIN: Reading()}), name: changes})


def rename_reading(document: Document, name: str, new_name: str) -> Document:
    if new_name == name:
        return document
    _require_free(document, new_name)
    readings = document.readings or {MAIN: Reading()}
    return replace(
        document, readings={new_name if n == name else n: r for n, r in readings.items()}
    )


def delete_reading(document: Document, name: str) -> Document:
    if name == document.main_reading:
        raise ArgmineError(
            "the main reading cannot be deleted, because the other readings are stored as changes "
            "to it."
        )
    added = changes_of(document, name).add.entries
    readings = {other: reading for other, reading in document.readings.items() if other != name}
    return retiring(document, forgetting(replace(document, readings=readings), added))


def revert(document: Document, name: str, id: str) -> Document:
    """Take back a reading's change to one entry."""
    changes = unchanged(changes_of(document, name), [id])
    return retiring(document, forgetting(with_reading(document, name, changes), [id]))


def _require_free(document: Document, name: str) -> None:
    if not name.strip():
        raise ArgmineError("a reading needs a name, such as R-causal.")
    if name in document.reading_names:
        raise ArgmineError(f"there is already a reading {name}. Choose another name.")
