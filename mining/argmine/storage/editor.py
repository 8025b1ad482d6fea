"""An annotation file that is being edited: saved after each edit, with undo and redo.

What another program writes to it meanwhile is combined with the edits.
"""

from collections import Counter, deque
from collections.abc import Collection, Mapping, MutableSequence
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from argmine.document.ids import RETIRED, defined, highest, retired, retiring
from argmine.document.model import Candidate, Document, Record
from argmine.document.readings import every_entry
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import (
    SIZE_LIMIT,
    AnnotationFile,
    open_file,
    unchanged_on_disk,
    with_loaded,
    with_source,
)
from argmine.storage.critique_files import Retyping, open_types
from argmine.storage.disk import write_atomically
from argmine.storage.project import provide_schema, source_at, source_reference
from argmine.storage.splice import is_same
from argmine.text.decoding import read_bytes

_UNDO_LIMIT = 1000


class ChangedOutsideError(ArgmineError):
    """The file on disk has changes that cannot be combined with those in memory."""


class _Version(NamedTuple):
    """What undo or redo goes back to: the file, and the types that the edit changed."""

    file: AnnotationFile
    types: Retyping


class Editor:
    """Work that cannot be saved stays in `file`, and goes out with the next save that succeeds."""

    def __init__(self, file: AnnotationFile) -> None:
        self.file = file
        # The version that was last read or written, and its bytes if it is on disk at all.
        self._base = file
        self._on_disk = file.to_bytes() if file.path.exists() else None
        self._undo: deque[_Version] = deque(maxlen=_UNDO_LIMIT)
        self._redo: list[_Version] = []

    @property
    def document(self) -> Document:
        return self.file.document

    @property
    def unsaved(self) -> bool:
        return self.file is not self._base

    @property
    def missing(self) -> bool:
        """Was the file on disk, and is it gone from there?"""
        return self._on_disk is not None and not self.file.path.exists()

    def change(self, document: Document, types: Retyping | None = None) -> None:
        """Make an edit. Call `save` next. The `types` of the edit are written at once."""
        document = retiring(self.document, document)
        same = is_same(self.document, document)
        if types or not same:
            edited = self.file if same else self.file.with_document(document)
            self._undo.append(self._go_to(edited, types or {}))
            self._redo.clear()

    def undo(self) -> bool:
        return self._travel(self._undo, self._redo)

    def redo(self) -> bool:
        return self._travel(self._redo, self._undo)

    def _travel(self, ahead: MutableSequence[_Version], behind: MutableSequence[_Version]) -> bool:
        if not ahead:
            return False
        file, types = ahead[-1]
        behind.append(self._go_to(_after(self.file, file), types))
        ahead.pop()
        return True

    def _go_to(self, file: AnnotationFile, types: Retyping) -> _Version:
        """Returns the way back. If the types cannot be written, nothing changes."""
        old: Retyping = {}
        if types:
            # Read afresh, since a classifier may have added other types meanwhile.
            stored = open_types(file.path)
            old = {place: stored.types.get(place) for place in types}
            stored.retyped(types).save(file.document)
        back, self.file = _Version(self.file, old), file
        return back

    def save(self, *, recreate: bool = False) -> bool:
        """Write what is unsaved, on top of any change from outside. Was there such a change?

        A file that is missing is written only with `recreate`.
        """
        outside = self.catch_up()
        if recreate and self.missing:
            self._base, self._on_disk = replace(self.file), None
        # What was read from outside may have gained a record of the IDs that were deleted there.
        if self.unsaved or (self._on_disk not in (None, self.file.to_bytes()) and not self.missing):
            data = self.file.to_bytes()
            self._require_present()
            if self._on_disk is None:
                provide_schema(self.file.path)
            write_atomically(self.file.path, data, self._require_unchanged)
            self._base, self._on_disk = self.file, data
        return outside

    def catch_up(self) -> bool:
        """Take in a change from outside, if there is one."""
        if not self._changed_outside():
            return False
        path, ours = self.file.path, self.document
        try:
            theirs = open_file(path, unchanged_on_disk(ours.loaded))
            both = theirs.with_document(reconcile(self._base.document, ours, theirs.document))
        except ClashError as error:
            raise ChangedOutsideError(
                f"{path} was changed by another program, and {error}."
            ) from None
        except ArgmineError as error:
            raise ChangedOutsideError(f"The file was changed by another program: {error}") from None
        self._start_from(theirs)
        self.change(both.document)
        return True

    def reload(self) -> None:
        """Give up what is unsaved, and read the file again."""
        self._start_from(open_file(self.file.path, unchanged_on_disk(self.document.loaded)))

    def reread_source(self) -> bool:
        """Read the source text again. Is it different?"""
        fresh = with_source(self.file)
        if fresh.document.text == self.document.text:
            return False
        if not self.unsaved:
            self._base = fresh
        self.file = fresh
        self._forget_history()
        return True

    def reread_documents(self) -> list[str]:
        """Take in those of a debate's documents that changed on disk, and give their keys.

        No other document is read, and undo goes on working.
        """
        kept = unchanged_on_disk(self.document.loaded)
        if not (changed := [key for key in self.document.loaded if key not in kept]):
            return []
        fresh = with_loaded(self.file, kept)
        # `unsaved` goes by identity, so two references to one version have to stay one.
        versions = {id(self.file): fresh}

        def updated(file: AnnotationFile) -> AnnotationFile:
            if id(file) not in versions:
                versions[id(file)] = with_loaded(file, fresh.document.loaded)
            return versions[id(file)]

        self._base = updated(self._base)
        self._undo = deque(
            (_Version(updated(file), types) for file, types in self._undo), _UNDO_LIMIT
        )
        self._redo = [_Version(updated(file), types) for file, types in self._redo]
        self.file = fresh
        return changed

    def save_as(self, path: Path) -> None:
        """Write the work and its argument types to a new file, and go on there."""
        if path.exists():
            raise ArgmineError("this file exists. Choose a new name.", path)
        source = self.file.source_path
        document = replace(self.document, source=source_reference(source, path) if source else "")
        documents = {
            key: replace(each, file=source_reference(source_at(each.file, self.file.path), path))
            for key, each in document.documents.items()
        }
        document = replace(document, documents=documents)
        moved = replace(self.file, path=path).with_document(document)
        moved.save()
        with suppress(ArgmineError):  # the work is rescued even if its types cannot be
            if types := open_types(self.file.path).types:
                open_types(path).retyped(types).save(moved.document)
        self._base = moved
        self._start_from(moved)

    def _start_from(self, file: AnnotationFile) -> None:
        self._on_disk = file.to_bytes()
        with suppress(ArgmineError):  # a file with repeated keys can be shown, but not edited
            file = _after(self._base, file)
        self.file = self._base = file
        self._forget_history()

    def _forget_history(self) -> None:
        # An earlier version would bring back the bytes, or the text, from before the change.
        self._undo.clear()
        self._redo.clear()

    def _changed_outside(self) -> bool:
        path = self.file.path
        return path.exists() and read_bytes(path, SIZE_LIMIT) != self._on_disk

    def _require_present(self) -> None:
        if self.missing:
            raise ArgmineError(f"{self.file.path} was deleted or moved by another program.")

    def _require_unchanged(self) -> None:
        self._require_present()
        if self._changed_outside():
            raise ChangedOutsideError(f"{self.file.path} was changed while it was being saved.")


def _after(earlier: AnnotationFile, file: AnnotationFile) -> AnnotationFile:
    """A file that follows another, with a record of the IDs that only that one had."""
    document = retiring(earlier.document, file.document)
    return file if document is file.document else file.with_document(document)


# Combining two people's changes to one document, where they do not touch the same thing.

_ABSENT = object()
# Lists that the tool adds to, in which two people's additions never clash.
_LOGS = ("drafted_by", "dismissed", "rejected")


class ClashError(ArgmineError):
    """Both sides changed the same value."""


def reconcile(base: Document, ours: Document, theirs: Document) -> Document:
    """Their document, with the changes that lead from the base to ours."""
    _require_distinct_ids(base, ours, theirs)
    sides = (base, ours, theirs)
    repeated = {cue for side in sides for cue in _repeated_cues(side)}
    keyed = [replace(side, candidates=_by_cue(side.candidates, repeated)) for side in sides]
    logs: dict[str, Any] = {name: _combined_log(name, *sides) for name in _LOGS}
    both = _combine(*(replace(side, **logs) for side in keyed), name="the file")
    # The first reading is the main one, under whichever name it was given.
    main = (theirs if ours.main_reading == base.main_reading else ours).main_reading
    readings = dict(sorted(both.readings.items(), key=lambda item: item[0] != main))
    candidates = tuple(both.candidates.values())
    result = replace(theirs, **{**_values(both), "candidates": candidates, "readings": readings})
    return retiring(base, retiring(ours, result))


def _combined_log(name: str, *sides: Document) -> tuple[object, ...]:
    base, ours, theirs = (getattr(side, name) for side in sides)
    gone = set(base) - (set(ours) & set(theirs))
    return tuple(each for each in dict.fromkeys((*theirs, *ours)) if each not in gone)


def _require_distinct_ids(base: Document, ours: Document, theirs: Document) -> None:
    """An ID that we gave out may not be one that they have used meanwhile, even if it is gone."""
    old, gone = highest([*base.mentions, *retired(base)]), highest(retired(theirs))
    own, other = (
        {**every_entry(side), **side.lines, **side.issues, **side.judgements}
        for side in (ours, theirs)
    )
    for section in RETIRED:
        known = set(defined(base, section))
        for id in (id for id in defined(ours, section) if id not in known):
            used = any(old.get(p, 0) < n <= gone.get(p, 0) for p, n in highest([id]).items())
            if other[id] != own[id] if id in other else used:
                raise ClashError(f"both gave the ID {id} to a new entry")


def _repeated_cues(document: Document) -> list[str]:
    counts = Counter(candidate.cue for candidate in document.candidates)
    return [cue for cue, count in counts.items() if count > 1]


def _by_cue(candidates: tuple[Candidate, ...], repeated: Collection[str]) -> Any:
    """Candidates have no IDs. They are known by their cue, and by their place if it repeats."""
    keyed: dict[str, Candidate] = {}
    seen: Counter[str] = Counter()
    for candidate in candidates:
        key = f'"{candidate.cue}"'
        if candidate.cue in repeated and candidate.at:
            key += f" at {candidate.at[0][0]}"
        seen[key] += 1
        keyed[key if seen[key] == 1 else f"{key} no. {seen[key]}"] = candidate
    return keyed


def _combine(base: Any, ours: Any, theirs: Any, *, name: str) -> Any:
    if ours in (base, theirs):
        return theirs
    if theirs == base:
        return ours
    sides = (base, ours, theirs)
    if all(isinstance(side, Mapping) for side in sides):
        combined = {
            key: _combine(*(side.get(key, _ABSENT) for side in sides), name=key)
            for key in {**theirs, **ours}
        }
        return {key: value for key, value in combined.items() if value is not _ABSENT}
    if isinstance(base, Record) and type(base) is type(ours) is type(theirs):
        values = {
            key: _combine(*(getattr(side, key) for side in sides), name=f"the {key} of {name}")
            for key in _values(base)
        }
        return replace(theirs, **values)
    raise ClashError(f"both changed {name}")


def _values(record: Record) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record) if field.compare}
