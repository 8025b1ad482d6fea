"""An import over an earlier one. Debates and argument types refer to entries by their IDs."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from argmine.document.checks.graph import identity
from argmine.document.ids import highest, renamed, retired, retiring
from argmine.document.model import Connector, Document, Entry, Stance, Statement
from argmine.document.readings import every_entry
from argmine.errors import ArgmineError
from argmine.importing.account import Imported
from argmine.importing.assembly import in_levels
from argmine.storage.annotation_file import SIZE_LIMIT, parse_file
from argmine.text.source import read_bytes

_PREFIXES = {Statement: "S", Connector: "T", Stance: "A"}

_Likeness = Callable[[str, Any], Hashable]
_Index = dict[_Likeness, dict[Hashable, deque[str]]]  # the earlier IDs that are alike in each way
# What makes an entry the same as an earlier one, the surest first.
_SAME_STATEMENT: tuple[_Likeness, ...] = (
    lambda id, statement: (id, statement.text, statement.at),
    lambda _, statement: (statement.text, statement.at),
    lambda _, statement: statement.text,  # the text around it was edited
    lambda id, statement: statement.at and (id, statement.span, statement.at),  # it was reworded
)
_SAME_LINK: tuple[_Likeness, ...] = (
    lambda id, link: (id, identity(link)),
    lambda _, link: identity(link),
)


def with_earlier_ids(imported: Imported, path: Path) -> Imported:
    """What the file at `path` has too keeps its ID, and the rest get IDs that it never had."""
    try:
        earlier = parse_file(path, read_bytes(path, SIZE_LIMIT)).document
    except ArgmineError:  # nothing can refer to a file that is missing or unreadable
        return imported
    ids = _Numbering(earlier, imported.document).ids
    return replace(
        imported,
        document=retiring(earlier, renamed(imported.document, ids)),
        ids={key: ids[id] for key, id in imported.ids.items() if id in ids},
        shared={node: ids[id] for node, id in imported.shared.items()},
        types={(name, ids.get(id, id)): type for (name, id), type in imported.types.items()},
    )


class _Numbering:
    """`ids` has the ID that each entry of the document is to get."""

    def __init__(self, earlier: Document, document: Document) -> None:
        self.ids: dict[str, str] = {}
        self._earlier = every_entry(earlier)
        self._highest = highest([*self._earlier, *retired(earlier)])
        self._numbers: dict[str, Iterator[int]] = {}
        self._taken: set[str] = set()
        entries = every_entry(document)
        statements = {id: each for id, each in entries.items() if isinstance(each, Statement)}
        links = {id: each for id, each in entries.items() if not isinstance(each, Statement)}
        self._number(statements, self._index(Statement, _SAME_STATEMENT))
        index = self._index(Connector | Stance, _SAME_LINK)
        # A link is told by its ends, so they must have their IDs first.
        for level in in_levels({id: [link.target] for id, link in links.items()}):
            self._number({id: renamed(links[id], self.ids) for id in level}, index)

    def _index(self, kind: Any, likenesses: tuple[_Likeness, ...]) -> _Index:
        index: _Index = {}
        for likeness in likenesses:
            index[likeness] = defaultdict(deque)
            for id, entry in self._earlier.items():
                if isinstance(entry, kind) and (key := likeness(id, entry)):
                    index[likeness][key].append(id)
        return index

    def _number(self, entries: Mapping[str, Entry], index: _Index) -> None:
        for likeness, alike in index.items():
            for id, entry in entries.items():
                namesakes = alike.get(likeness(id, entry))
                while namesakes and id not in self.ids:
                    self._give(id, namesakes.popleft())
        for id in entries:
            if id not in self.ids and not self._was_used(id):
                self._give(id, id)
        for id, entry in entries.items():
            while id not in self.ids:
                self._give(id, self._next(next(iter(highest([id])), _PREFIXES[type(entry)])))

    def _give(self, id: str, wanted: str) -> None:
        if wanted not in self._taken:
            self._taken.add(wanted)
            self.ids[id] = wanted

    def _was_used(self, id: str) -> bool:
        numbered = highest([id]).items()
        return id in self._earlier or any(n <= self._highest.get(p, 0) for p, n in numbered)

    def _next(self, prefix: str) -> str:
        numbers = self._numbers.setdefault(prefix, count(self._highest.get(prefix, 0) + 1))
        return f"{prefix}{next(numbers)}"
