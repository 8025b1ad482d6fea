"""Combining two people's changes to one document, where they do not touch the same thing."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from typing import Any

from argmine.document.ids import RETIRED, defined, highest, retired, retiring
from argmine.document.model import Candidate, Document, Record
from argmine.document.readings import every_entry
from argmine.errors import ArgmineError

_ABSENT = object()


class ClashError(ArgmineError):
    """Both sides changed the same value."""


def reconcile(base: Document, ours: Document, theirs: Document) -> Document:
    """Their document, with the changes that lead from the base to ours."""
    _require_distinct_ids(base, ours, theirs)
    sides = (base, ours, theirs)
    repeated = {cue for side in sides for cue in _repeated_cues(side)}
    keyed = [replace(side, candidates=_by_cue(side.candidates, repeated)) for side in sides]
    both = _combine(*keyed, name="the file")
    # The first reading is the main one, under whichever name it was given.
    main = (theirs if ours.main_reading == base.main_reading else ours).main_reading
    readings = dict(sorted(both.readings.items(), key=lambda item: item[0] != main))
    candidates = tuple(both.candidates.values())
    result = replace(theirs, **{**_values(both), "candidates": candidates, "readings": readings})
    return retiring(base, retiring(ours, result))


def _require_distinct_ids(base: Document, ours: Document, theirs: Document) -> None:
    """An ID that we gave out may not be one that they have used meanwhile, even if it is gone."""
    old, gone = highest([*base.mentions, *retired(base)]), highest(retired(theirs))
    own, other = ({**every_entry(side), **side.lines, **side.issues} for side in (ours, theirs))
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
