"""The text of a Word document, with its tables and notes, and its tracked changes accepted."""

import io
import zipfile
from pathlib import Path

import mammoth

from argmine.errors import ArgmineError
from argmine.importing.archive import encrypted, unpack
from argmine.importing.syntax import ELEMENT_LIMIT, SIZE_LIMIT
from argmine.sources._html import paragraphs
from argmine.text.source import MEGABYTE, TooLargeError

_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"


def extract(data: bytes, path: Path, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    if data.startswith(_OLD_CONTAINER):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise encrypted(path)
        raise ArgmineError("this is an old Office file, such as .doc. Save it as DOCX.", path)
    try:
        converted = mammoth.convert_to_html(
            _xml_parts(data, path), convert_image=lambda _: [], include_embedded_style_map=False
        )
    except ArgmineError:
        raise
    except Exception:  # a damaged file raises all kinds, from zipfile, expat and mammoth
        raise ArgmineError(
            "this DOCX is damaged, or is no DOCX. Open it in Word and save it again.", path
        ) from None
    # Each footnote ends with an arrow that leads back to its mark.
    return paragraphs(converted.value.replace('">↑</a>', '"></a>'), path), ()


def _xml_parts(data: bytes, path: Path) -> io.BytesIO:
    """A copy of the archive with only its XML, which is measured before anything parses it."""
    copy, room, elements = io.BytesIO(), SIZE_LIMIT, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as parts:
        names = dict.fromkeys(archive.namelist())
        if not any(name.startswith("word/") for name in names):
            raise ArgmineError(
                "this is an archive, but no Word document. "
                "Unpack it, or save it as DOCX or as plain text.",
                path,
            )
        for name in (name for name in names if name.endswith((".xml", ".rels"))):
            member = archive.getinfo(name)
            if (room := room - member.file_size) < 0:
                raise _too_large(path, f"{SIZE_LIMIT // MEGABYTE} MB")
            xml = unpack(archive, member, path)
            if (elements := elements + xml.count(b"<") - xml.count(b"</")) > ELEMENT_LIMIT:
                raise _too_large(path, f"{ELEMENT_LIMIT:,} XML elements")
            if b"<!ENTITY" in xml.replace(b"\0", b""):
                raise ArgmineError(
                    f"{name} declares XML entities, which Word never does and which can "
                    "exhaust memory. Copy the text into a new file.",
                    path,
                )
            parts.writestr(name, xml)
    return copy


def _too_large(path: Path, limit: str) -> TooLargeError:
    return TooLargeError(f"it unpacks to more than the limit of {limit}. Split it.", path)
