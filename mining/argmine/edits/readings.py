"""D4: making, naming and deleting readings. Their changes are recorded by the other edits."""

from dataclasses import replace

from argmine.document.checks import errors_of_reading
from argmine.document.ids import retiring
from argmine.document.mentions import forgetting, unchanged
from argmine.document.model import MAIN, Document, Reading, Record
from argmine.document.readings import (
    changes_of,
    every_entry,
    every_judgement,
    graph_of,
    unchanged_graph,
)
from argmine.edits.changes import discard, with_reading
from argmine.edits.guard import edit, known, require_sound_reading
from argmine.errors import ArgmineError


@edit
def add_reading(document: Document, name: str, like: str | None = None) -> Document:
    """Add a reading that starts as a copy of another, by default of the main one.

    >>> from argmine import edits, example, extensions
    >>> document = edits.delete(edits.add_reading(example(), "R-strict"), "A2", "R-strict")
    >>> [extensions(document, name).status["S4"] for name in document.reading_names]
    ['accepted', 'unsupported']
    """
    _require_free(document, name)
    changes = replace(changes_of(document, like), note="", confidence=None, certainty=None, why="")
    return replace(document, readings={**(document.readings or {MAIN: Reading()}), name: changes})


@edit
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


@edit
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
    changes_of(document, name)  # refuses an unknown name
    readings = {other: reading for other, reading in document.readings.items() if other != name}
    return retiring(
        document, forgetting(replace(document, readings=readings), every_entry(document))
    )


@edit
def revert(document: Document, name: str, id: str) -> Document:
    """Take back a reading's change to one entry.

    An entry that the reading added takes its links with it, and a link brings back its ends. A
    reconstruction that the reading added only for this change goes too.

    >>> from argmine import edits, example
    >>> document = edits.delete(edits.add_reading(example(), "R-strict"), "A2", "R-strict")
    >>> edits.revert(document, "R-strict", "A2").readings["R-strict"].drop
    ()
    """
    changes = changes_of(document, name)
    if id in every_judgement(document):
        return with_reading(document, name, unchanged(changes, [id]))
    if known(document, id) in changes.add.entries and graph_of(document, name).get(id):
        after = discard(document, id, name)
    else:
        after = _restored(document, name, id)
    for loose in sorted(_loose(after, name) - _loose(document, name)):
        after = discard(after, loose, name)
    return require_sound_reading(document, after, name)


def _restored(document: Document, name: str, id: str) -> Document:
    changes, main, restored = changes_of(document, name), unchanged_graph(document, name), [id]
    for each in restored:
        needed = (main.get(each) or Record()).mentions
        restored += (end for end in needed if end in changes.drop and end not in restored)
    after = with_reading(document, name, unchanged(changes, restored))
    return retiring(document, forgetting(after, [id]))


def _loose(document: Document, name: str) -> set[str]:
    """The reconstructions that a reading adds, and that no argument in it needs."""
    errors = errors_of_reading(document, name)
    unused = {each.place[1] for each in errors if each.code == "unused-reconstruction"}
    return changes_of(document, name).add.statements.keys() & unused


def _require_free(document: Document, name: str) -> None:
    if not name.strip():
        raise ArgmineError("a reading needs a name, such as R-causal.")
    if name in (document.main_reading, *document.readings):
        raise ArgmineError(f"there is already a reading {name}. Choose another name.")
