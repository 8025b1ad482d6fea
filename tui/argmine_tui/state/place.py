"""Where the user is: the step, the row, what is folded away, and what they have practised."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_state_path

from argmine.document.model import Graph
from argmine.document.outline import OutlineRow, outline
from argmine.text.decoding import sha256


class Folding:
    """Folds and focus name entries, so they outlast edits and apply to every reading."""

    def __init__(self) -> None:
        self.folded: set[str] = set()
        # The statement that is shown alone with all that is below it, if any.
        self.focus = ""
        # What each folded row now hides.
        self.hidden: dict[str, Sequence[OutlineRow]] = {}
        self.deepest = 0
        # Sorts the links that bear on one entry.
        self.rank: Callable[[str], Any] | None = None
        self._graph = Graph()
        self.whole: Sequence[OutlineRow] = ()
        self._in_focus: Sequence[OutlineRow] = ()

    def shown_rows(self, graph: Graph, order: Sequence[str]) -> Sequence[OutlineRow]:
        if graph is not self._graph:
            self._graph, self.whole = graph, outline(graph, order=order, rank=self.rank)
        if self.focus not in graph.statements:
            self.focus = ""
        rows = outline(graph, [self.focus], rank=self.rank) if self.focus else self.whole
        self._in_focus = rows
        self.deepest, self.hidden = max((row.depth for row in rows), default=0), {}
        if not self.folded:
            return rows
        shown, position = [], 0
        while position < len(rows):
            shown.append(row := rows[position])
            start = position = position + 1
            if row.id in self.folded:
                while position < len(rows) and rows[position].depth > row.depth:
                    position += 1
                if position > start:
                    self.hidden[row.id] = rows[start:position]
        return shown

    def reveal(self, id: str) -> None:
        """Unfold what hides an entry, and leave the focus if the entry is outside it."""
        if path := _path_to(id, self._in_focus):
            self.folded.difference_update(path[:-1])
        elif path := _path_to(id, self.whole):
            self.focus = ""
            self.folded.difference_update(path[:-1])

    def path_to_focus(self) -> list[str]:
        """The statements from the top of the outline down to the focus, which comes last."""
        return [id for id in _path_to(self.focus, self.whole) if id in self._graph.statements]

    def levels(self) -> dict[str, int]:
        """The level of each statement in the focus. The top is 1, and links do not count."""
        return dict(self._levels())

    def _levels(self) -> Iterator[tuple[str, int]]:
        above: list[int] = [0]
        for row in self._in_focus:
            is_statement = row.id in self._graph.statements
            above[row.depth + 1 :] = [above[row.depth] + is_statement]
            if is_statement and not row.repeat:
                yield row.id, above[-1]

    def fold_to(self, level: int | None) -> None:
        """Show this many levels, or all. Unfolding a row then shows one level more."""
        self.folded.difference_update(row.id for row in self._in_focus)
        if level:
            self.folded.update(id for id, own in self._levels() if own >= level)


def _path_to(id: str, rows: Sequence[OutlineRow]) -> list[str]:
    """The entries from the top down to the first row of one, or none if it has no row."""
    path: list[str] = []
    for row in rows:
        path[row.depth :] = [row.id]
        if row.id == id:
            return path
    return []


# Where the user was in a file. It is kept in the user's own folder, and never in the file.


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
