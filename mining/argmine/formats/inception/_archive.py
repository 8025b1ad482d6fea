"""The files in a ZIP. They are read in memory, and their names never become paths."""

import io
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from argmine.errors import ArgmineError
from argmine.importing.archive import unpack
from argmine.importing.syntax import SIZE_LIMIT, ForeignFile
from argmine.text.source import MEGABYTE, TooLargeError

UNPACKED_LIMIT = 200 * MEGABYTE
MEMBER_LIMIT = 100_000

# In a project's export, these hold no annotator's work.
_OTHER_FOLDERS = {"source", "annotation_ser", "curation_ser", "META-INF", "__MACOSX"}
_DIRECTORY_ENTRY = b"PK\x01\x02"
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error)


def members(archive: ForeignFile) -> Iterator[tuple[PurePosixPath, ForeignFile]]:
    """Each XMI, XML or JSON file, with its place. A ZIP within the ZIP lends its place to them.

    The place of a lone document is empty, since INCEpTION calls it after the user who exported it.
    """
    unpacked = 0

    def within(file: ForeignFile) -> Iterator[tuple[PurePosixPath, ForeignFile]]:
        nonlocal unpacked
        if file.data.count(_DIRECTORY_ENTRY) > MEMBER_LIMIT:
            raise TooLargeError(f"over the limit of {MEMBER_LIMIT:,} files in a ZIP.", file.path)
        try:
            with ZipFile(io.BytesIO(file.data)) as zip:
                wanted = [info for info in zip.infolist() if _is_wanted(_place(info))]
                unpacked += sum(info.file_size for info in wanted)
                _check_size(archive, wanted, unpacked)
                for info in sorted(wanted, key=_place):
                    place, data = _place(info), unpack(zip, info, file.path)
                    label = Path(f"{file.path}!{'!'.join(place.parts[-3:]).replace('/', '')}")
                    lone = len(wanted) == 1 and len(place.parts) < 3
                    yield (
                        PurePosixPath() if lone else place,
                        ForeignFile(label, data, file.encoding),
                    )
        except _DAMAGE as error:
            raise ArgmineError(
                f"this ZIP is damaged ({error}). Export it again.", file.path
            ) from None

    for place, member in within(archive):
        if member.is_archive:
            yield from ((place, inner) for _, inner in within(member) if not inner.is_archive)
        else:
            yield place, member


def _place(info: ZipInfo) -> PurePosixPath:
    return PurePosixPath(info.filename.replace("\\", "/"))


def _is_wanted(place: PurePosixPath) -> bool:
    return (
        place.suffix.lower() in (".xmi", ".xml", ".json", ".zip")
        and not place.stem.lower().endswith(("typesystem", "initial_cas"))
        and not place.name.startswith(".")
        and _OTHER_FOLDERS.isdisjoint(place.parts[:-1])
    )


def _check_size(archive: ForeignFile, wanted: list[ZipInfo], unpacked: int) -> None:
    if unpacked > UNPACKED_LIMIT or any(info.file_size > SIZE_LIMIT for info in wanted):
        raise TooLargeError(
            f"unpacked, it is over the limit of {UNPACKED_LIMIT // MEGABYTE} MB, "
            f"or of {SIZE_LIMIT // MEGABYTE} MB for one file. Export fewer documents at once.",
            archive.path,
        )
