"""Putting the files of one export or import on disk without harming any that are there."""

import os
from collections.abc import Container, Iterable, Mapping
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.storage.disk import write_atomically
from argmine.storage.file_names import folded


class Saver:
    """Not even `force` replaces a file that is protected, or that this saver has saved."""

    def __init__(self, force: bool) -> None:
        self.written: list[Path] = []
        self._force = force
        self._inputs: set[tuple[int, int]] = set()
        self._saved: set[str] = set()

    def protect(self, paths: Iterable[Path | None]) -> None:
        """Name files that an export reads."""
        self._inputs.update(_identity(path) for path in paths if path and path.exists())

    def save(self, files: Mapping[Path, str | bytes], *, own: Container[Path] = ()) -> None:
        """Write all the files, or none if one is refused. `own` ones may be replaced unasked."""
        contents = {
            path: content if isinstance(content, bytes) else content.encode()
            for path, content in files.items()
        }
        changed = {path: data for path, data in contents.items() if not _holds(path, data)}
        for path in changed:
            self._require_free(path, own=path in own)
        for path, data in changed.items():
            write_atomically(path, data)
        new = [path for path in files if folded(str(path)) not in self._saved]
        self._saved.update(folded(str(path)) for path in new)
        self.written += new

    def _require_free(self, path: Path, *, own: bool) -> None:
        if folded(str(path)) in self._saved and not own:
            raise ArgmineError(f"{path} would be written twice. Give each document its own --out.")
        if path.exists() and not path.is_file():
            raise ArgmineError(f"{path} is a folder or a device. Choose another --out.")
        if path.exists() and _identity(path) in self._inputs:
            raise ArgmineError(f"{path} is one of the files being exported. Choose another --out.")
        if os.path.lexists(path) and not (own or self._force):
            raise ArgmineError(f"{path} exists. Choose another --out, or replace it with --force.")


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError as error:
        raise ArgmineError(f"{error.strerror}. Choose another --out.", path) from None


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
