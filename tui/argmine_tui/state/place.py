"""Where the user was in a file. It is kept in the user's own folder, and never in the file."""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path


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
        self._path = user_state_path("argmine", appauthor=False) / "places" / f"{name}.json"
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
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.write_text(json.dumps(place._asdict()), encoding="utf-8")
