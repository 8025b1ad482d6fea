"""Names for files, made from a user's text without collisions."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from pathlib import Path

from argmine.text.source import sha256

_UNSAFE = re.compile(r'[<>:"/\\|?*]|^[. -]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)", re.IGNORECASE)
# A document's name, a reading's and a suffix must fit into 255 bytes together.
_LONGEST = 100


def file_name(text: str) -> str:
    """The text as the name of a visible file on any system. It can lead to no other folder."""
    name = _UNSAFE.sub("_", "".join(c if c.isprintable() else "_" for c in text))
    if len(name.encode()) > _LONGEST:
        name = f"{name.encode()[: _LONGEST - 9].decode(errors='ignore')}-{sha256(text)[:8]}"
    return f"_{name}" if not name or _WINDOWS_DEVICE.match(name) else name


class FileNames:
    """Hands out names that differ even on a disk that ignores letter case."""

    def __init__(self, *reserved: str) -> None:
        self._taken = set(reserved)

    def take(self, name: str) -> str:
        name = next(each for each in numbered(name) if folded(each) not in self._taken)
        self._taken.add(folded(name))
        return name


def numbered(name: str) -> Iterator[str]:
    """The names to try until one is free: the name itself, then NAME-2, NAME-3 and so on."""
    return (f"{name}-{number}" if number > 1 else name for number in count(1))


def folded(name: str) -> str:
    """What two names have in common if some disks take them for one."""
    return unicodedata.normalize("NFC", name).casefold()


def document_names(files: Sequence[Path]) -> dict[Path, str]:
    """Each file's stem. Files that share one get their folders too: `a1-tram`, `a2-tram`."""
    namesakes = defaultdict(list)
    for file in files:
        namesakes[folded(file.stem)].append(file)
    names, taken = {}, FileNames()
    for group in sorted(namesakes.values(), key=len):  # a stem that is unique stays as it is
        folders = [Path(os.path.realpath(file.parent)).parts for file in group]
        shared = sum(
            1 for _ in takewhile(lambda level: len(set(level)) == 1, zip(*folders, strict=False))
        )
        for file, parts in zip(group, folders, strict=True):
            names[file] = taken.take(file_name("-".join([*parts[shared:], file.stem])))
    return {file: names[file] for file in files}
