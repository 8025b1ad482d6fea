"""A file that holds many texts, and the folder of its name into which they are written.

Each text is written once, like that of a PDF. The folder's index says which piece of the original
each file is, and has its title, author and date, so that the file holds nothing but its words.
"""

import json
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.sources.extraction import metadata
from argmine.storage.disk import file_name, folded, numbered, stamp, write_atomically
from argmine.text.decoding import MEGABYTE, SOURCE_LIMIT, read_bytes, read_text, sha256

_INDEX = "argmine-texts.json"
_INDEX_LIMIT = 200 * MEGABYTE

_Index = Mapping[str, Mapping[str, str]]  # by the name of each file


@dataclass(frozen=True)
class Piece:
    """A row of a table, or one author's share of a text."""

    name: str  # what its file is to be called, if that is free
    text: str
    id: str  # tells it from other pieces with the same words
    metadata: Mapping[str, str] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        """A spreadsheet may change the white space of a cell when it saves."""
        return sha256(" ".join([self.id, "|", *self.text.split()]))[:16]

    @property
    def entry(self) -> dict[str, str]:
        return {"digest": self.digest, **self.metadata}


@dataclass(frozen=True)
class Spread:
    """The texts that a file was spread into."""

    folder: Path
    texts: Sequence[Path]
    notices: Sequence[str] = ()


def folder_for(original: Path) -> Path:
    folder = original.with_suffix("")
    folder = original.with_name(f"{original.name}-texts") if folder == original else folder
    if folder.exists() and not folder.is_dir():
        raise ArgmineError(f"its texts belong in {folder}, which is a file. Rename one.", original)
    return folder


def metadata_beside(text: Path) -> dict[str, str]:
    """What the index of its folder, if there is one, says about a text."""
    return metadata(index_of(text.parent).get(text.name, {}))


def index_of(folder: Path) -> _Index:
    path = folder / _INDEX
    return _read_index(path, version) if (version := stamp(path)) else {}


@lru_cache(8)
def _read_index(path: Path, version: tuple[int, ...]) -> _Index:
    """Each of thousands of texts asks for the same index."""
    try:
        entries = json.loads(read_text(path, _INDEX_LIMIT)).items()
        return {name: {key: str(each[key]) for key in each} for name, each in entries}
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
        raise ArgmineError(
            "this index is damaged. Delete it, and run argmine mine on the original again.", path
        ) from None


def files_for(pieces: Sequence[Piece], folder: Path) -> list[Path]:
    """The file that each piece has from an earlier run, or else a free one. Nothing is written."""
    index = index_of(folder)
    known = _earlier_names(pieces, index)
    taken = set(map(folded, index))
    # Thousands of rows may be one form letter, so a name's numbers go on where they left off.
    untried: dict[str, Iterator[str]] = {}

    def free_name(piece: Piece) -> str:
        stem = file_name(piece.name)
        names = (f"{each}.txt" for each in untried.setdefault(folded(stem), numbered(stem)))
        name = next(n for n in names if folded(n) not in taken and _admits(folder / n, piece))
        taken.add(folded(name))
        return name

    return [folder / (known.get(n) or free_name(piece)) for n, piece in enumerate(pieces)]


def _earlier_names(pieces: Sequence[Piece], index: _Index) -> dict[int, str]:
    """By the number of each piece. Of pieces that are alike, those with the same date go first."""
    names: dict[int, str] = {}
    for keys in (("digest", "date"), ("digest",)):
        alike, given = defaultdict[object, deque[str]](deque), set(names.values())
        for name, entry in index.items():
            if name not in given and name == Path(name).name:
                alike[tuple(map(entry.get, keys))].append(name)
        for number, piece in enumerate(pieces):
            if number not in names and (left := alike[tuple(map(piece.entry.get, keys))]):
                names[number] = left.popleft()
    return names


def write_pieces(pieces: Iterable[tuple[Path, Piece]], folder: Path) -> None:
    """Write the texts that are missing. The index comes first, so that a stopped run can go on."""
    files, before = dict(pieces), index_of(folder)
    entries = {path.name: piece.entry for path, piece in files.items()}
    if (index := {**before, **entries}) != before:
        write_atomically(folder / _INDEX, json.dumps(index, ensure_ascii=False, indent=1).encode())
    for path, piece in files.items():
        if not path.exists():
            write_atomically(path, piece.text.encode())


def _admits(path: Path, piece: Piece) -> bool:
    return not path.exists() or read_bytes(path, SOURCE_LIMIT) == piece.text.encode()
