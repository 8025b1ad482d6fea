"""Unpacking a file of a ZIP in memory, to no more than the size that it declares."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from argmine.errors import ArgmineError


def unpack(archive: ZipFile, member: ZipInfo, path: Path) -> bytes:
    """The caller checks `member.file_size` first. `path` names the archive in messages."""
    if member.flag_bits & 1:
        raise encrypted(path)
    # With other methods, zipfile puts no bound on what one read unpacks.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ArgmineError("this has a rare compression. Unpack it, or save it again.", path)
    with archive.open(member) as file:
        return file.read(member.file_size)


def encrypted(path: Path) -> ArgmineError:
    return ArgmineError("this file is encrypted. Save a copy without its password.", path)
