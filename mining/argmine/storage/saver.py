"""The one guard of `--force`: putting results on disk without harming any file that is there."""

import os
from collections.abc import Callable, Container, Iterable, Mapping
from pathlib import Path

from argmine.errors import ArgmineError
from argmine.storage.disk import write_atomically
from argmine.storage.file_names import folded


class Saver:
    """Replaces a file only with `force`, or if `is_own` says that the same command made it.

    Not even `force` replaces a file that this saver has saved, or one of the `inputs`. Those may
    take long to list, so they are gone through only when another's file is in the way.
    """

    def __init__(
        self,
        force: bool,
        inputs: Iterable[Path | None] = (),
        is_own: Callable[[Path], bool] = lambda path: False,
    ) -> None:
        self.written: list[Path] = []
        self._force, self._is_own = force, is_own
        self._inputs: set[tuple[int, int]] = set()
        self._saved: set[str] = set()
        self._unlisted = iter(inputs)

    def protect(self, inputs: Iterable[Path | None]) -> None:
        """Name more files that the results are made from."""
        self._inputs.update(_identity(path) for path in inputs if path and path.exists())

    def save(self, files: Mapping[Path, str | bytes], *, own: Container[Path] = ()) -> None:
        """Write all the files, or none if one is refused. `own` ones may be replaced unasked."""
        contents = {
            path: content if isinstance(content, bytes) else content.encode()
            for path, content in files.items()
        }
        changed = {path: data for path, data in contents.items() if not _holds(path, data)}
        for path in changed:
            self.require_free(path, own=path in own)
        for path, data in changed.items():
            write_atomically(path, data)
        new = [path for path in files if folded(str(path)) not in self._saved]
        self._saved.update(folded(str(path)) for path in new)
        self.written += new

    def require_free(self, path: Path, *, own: bool = False) -> None:
        """Refuse a path that may not be written. Ask this first where the work takes long."""
        if folded(str(path)) in self._saved and not own:
            raise ArgmineError(f"{path} would be written twice. Give each document its own --out.")
        if path.exists() and not path.is_file():
            raise ArgmineError(f"{path} is a folder or a device. Choose another name.")
        if not os.path.lexists(path) or self._is_own(path):
            return
        self.protect(self._unlisted)
        if path.exists() and _identity(path) in self._inputs:
            raise ArgmineError(f"{path} is one of the files being read. Choose another name.")
        if not (own or self._force):
            raise ArgmineError(f"{path} exists. Choose another name, or replace it with --force.")


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError as error:
        raise ArgmineError(f"{error.strerror}. Choose another name.", path) from None


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
