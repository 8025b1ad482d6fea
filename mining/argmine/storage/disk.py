"""Writing a file so that a crash leaves the old bytes or the new ones, and noticing a change."""

import contextlib
import errno
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from argmine.errors import ArgmineError


class WriteError(ArgmineError):
    """The file could not be written, and is as it was."""


def write_atomically(
    path: Path, data: bytes, last_check: Callable[[], None] = lambda: None
) -> None:
    """Write a temporary file, sync it and rename it. Keeps the mode and follows a symlink.

    `last_check` runs just before the rename, and stops it by raising.
    """
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        if target.exists():
            _require_writable(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(target, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        last_check()
        temporary.replace(target)
    except OSError as error:
        raise WriteError(
            f"this file cannot be written: {error.strerror}. Correct that, or choose another "
            "place.",
            path,
        ) from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()
    _sync_folder(target.parent)


def stamp(path: Path | None) -> tuple[int, ...]:
    """What changes whenever a file does, and is cheap to look at. Empty if there is no file."""
    if path is None:
        return ()
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _require_writable(path: Path) -> None:
    # A rename would go through whatever the file's own mode is.
    if not path.is_file():
        raise OSError(errno.EINVAL, "it is not an ordinary file")
    if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "the file is read-only")


def _sync_folder(folder: Path) -> None:
    """Make the rename survive a power cut, on systems that can open a folder."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
