"""The files of a ZIP. They are unpacked in memory, to no more than the size that they declare."""

import io
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from argmine.errors import ArgmineError
from argmine.importing.syntax import SIZE_LIMIT
from argmine.text.source import MEGABYTE, TooLargeError

UNPACKED_LIMIT = 200 * MEGABYTE
MEMBER_LIMIT = 100_000
# A download may hold a corpus as it was published, which holds the ZIP of its annotations.
DEPTH_LIMIT = 3

Members = dict[Path, Callable[[int], bytes]]  # each reads its file, if that is within a limit

_DIRECTORY_ENTRY = b"PK\x01\x02"
_OFFICE = "[Content_Types].xml"
_UTF8_NAME = 0x800
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error)


def is_archive(data: bytes) -> bool:
    """A file of Word or Excel is a ZIP too, but it stands for no folder."""
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return False
    if _OFFICE.encode() in data and data.count(_DIRECTORY_ENTRY) <= MEMBER_LIMIT:
        with suppress(*_DAMAGE):
            return _OFFICE not in ZipFile(io.BytesIO(data)).namelist()
    return True


def members(path: Path, data: bytes, suffixes: Collection[str]) -> Members:
    """The files with these suffixes, each under the path that it would have if ZIPs were folders.

    Those paths are for names and messages. Nothing is ever read from them on disk.
    """
    found: Members = {}
    size = entries = 0
    pending = [(path, data, 1)]
    while pending:
        folder, data, depth = pending.pop()
        if (entries := entries + data.count(_DIRECTORY_ENTRY)) > MEMBER_LIMIT:
            raise TooLargeError(
                f"this ZIP is over the limit of {MEMBER_LIMIT:,} files. Export fewer documents at "
                "once.",
                path,
            )
        with _unless_damaged(folder):
            archive = ZipFile(io.BytesIO(data))
        wanted = {
            folder.joinpath(*parts): info
            for info in archive.infolist()
            if (parts := _parts(info)) and Path(parts[-1]).suffix.lower() in suffixes
        }
        size += sum(info.file_size for info in wanted.values())
        if size > UNPACKED_LIMIT or any(info.file_size > SIZE_LIMIT for info in wanted.values()):
            raise TooLargeError(
                f"unpacked, it is over the limit of {UNPACKED_LIMIT // MEGABYTE} MB, "
                f"or of {SIZE_LIMIT // MEGABYTE} MB for one file. Export fewer documents at once.",
                path,
            )
        for place, info in wanted.items():
            read = partial(_read, archive, info, place)
            if place.suffix.lower() != ".zip" or not is_archive(inner := read(SIZE_LIMIT)):
                found[place] = read
            elif depth < DEPTH_LIMIT:
                pending.append((place, inner, depth + 1))
            else:
                raise TooLargeError(
                    f"over the limit of {DEPTH_LIMIT} ZIPs in one another. Unpack it.", path
                )
    return dict(sorted(found.items()))


def unpack(archive: ZipFile, member: ZipInfo, path: Path) -> bytes:
    """The caller checks `member.file_size` first. `path` names the archive in messages."""
    if member.flag_bits & 1:
        raise encrypted(path)
    # With other methods, zipfile puts no bound on what one read unpacks.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ArgmineError(
            "this ZIP is compressed in a way that argmine cannot read. Unpack it, or save it "
            "again.",
            path,
        )
    with archive.open(member) as file:
        return file.read(member.file_size)


def encrypted(path: Path) -> ArgmineError:
    return ArgmineError("this file is encrypted. Save a copy without its password.", path)


def _parts(member: ZipInfo) -> list[str]:
    """A file's folders and name. None of them leads upwards, and a hidden file has none."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    parts = [part for part in name.replace("\\", "/").split("/") if part.strip(".")]
    hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in parts)
    return [] if hidden or name.endswith("/") else parts


def _read(archive: ZipFile, member: ZipInfo, path: Path, limit: int) -> bytes:
    if member.file_size > limit:
        raise TooLargeError(f"over the limit of {limit // MEGABYTE} MB. Split it into parts.", path)
    with _unless_damaged(path):
        return unpack(archive, member, path)


@contextmanager
def _unless_damaged(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise ArgmineError(f"this ZIP is damaged ({error}). Export it again.", path) from None
