"""Writing files safely: whole or not at all, under sound names, and over nobody's work."""

import contextlib
import errno
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import count, takewhile
from pathlib import Path
from stat import S_IMODE

from argmine.errors import ArgmineError
from argmine.text.decoding import sha256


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
                temporary.chmod(S_IMODE(target.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        last_check()
        temporary.replace(target)
    except OSError as error:
        raise ArgmineError(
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


# The one guard of `--force`: putting results on disk without harming any file that is there.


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
        self._inputs.update(_identity(each) for each in self._unlisted if each and each.exists())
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


# Names for files, made from a user's text without collisions.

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
