"""What is remembered of the user: where they were in a file, and what they have practised.

It is kept in the user's own folder, and never in the file.
"""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from argmine.text.decoding import sha256


class Place(NamedTuple):
    step: str = ""
    reading: str = ""
    # The cursor's row, and the entry there, which is followed if it has moved since.
    row: int = 0
    entry: str = ""
    # The pane that has the whole screen, if one has.
    enlarged: str = ""
    folded: Sequence[str] = []
    focus: str = ""
    verdict_filter: str = ""
    # The number of the paragraph that is worked on alone, counted from 1.
    paragraph: int = 0


class PlaceFile:
    """A place is only a convenience, so one that cannot be read or written is done without."""

    def __init__(self, annotation: Path) -> None:
        name = hashlib.sha256(os.fsencode(annotation.resolve())).hexdigest()
        self._path = _own_folder() / "places" / f"{name}.json"
        self.place = self._read() if annotation.exists() else Place()

    def _read(self) -> Place:
        with suppress(OSError, ValueError, TypeError):
            place = Place(**json.loads(self._path.read_bytes()))
            if list(map(type, place)) == list(map(type, Place())):
                return place._replace(folded=list(map(str, place.folded)))
        return Place()

    def keep(self, place: Place) -> None:
        if place != self.place:
            self.place = place
            _remember(self._path, place._asdict())


# After this many decisions of a kind, its advice makes room for the work.
ENOUGH_PRACTICE = 4


class Practice:
    """How often the user has decided with each piece of advice in view, in whatever file."""

    def __init__(self) -> None:
        self._path = _own_folder() / "practice.json"
        self._counts = self._read()

    def _read(self) -> dict[str, int]:
        with suppress(OSError, ValueError, TypeError, AttributeError, OverflowError):
            return {name: int(n) for name, n in json.loads(self._path.read_bytes()).items()}
        return {}

    def needs(self, advice: str) -> bool:
        return self._counts.get(sha256(advice), 0) < ENOUGH_PRACTICE

    def count(self, advice: str) -> None:
        if self.needs(advice):
            self._counts |= self._read()  # another document may have been open meanwhile
            self._counts[sha256(advice)] = self._counts.get(sha256(advice), 0) + 1
            _remember(self._path, self._counts)


def _own_folder() -> Path:
    return user_state_path("argmine", appauthor=False)


def _remember(path: Path, data: object) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(data), encoding="utf-8")
