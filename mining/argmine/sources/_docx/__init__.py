"""The text of a Word document, with its tables and notes, and its tracked changes accepted."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import mammoth
from lxml import etree

from argmine.errors import ArgmineError
from argmine.importing.archive import encrypted, unpack
from argmine.importing.syntax import ELEMENT_LIMIT, SIZE_LIMIT
from argmine.sources._docx.numbering import Numbering
from argmine.sources._docx.spelling_out import spell_out
from argmine.sources._docx.styles import Styles
from argmine.sources._extraction import Extracted, Original, examples, metadata, struck_out_notices
from argmine.sources._html.blocks import as_text, paragraphs, take_struck_out, visible
from argmine.text.source import MEGABYTE, TooLargeError

_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
_TEXT_PART = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_UNREAD_PARTS = {
    "headers and footers": re.compile(r"word/(header|footer)\d*\.xml"),
    "comments": re.compile(r"word/comments\.xml"),
    "words in charts and diagrams": re.compile(r"word/(charts/chart|diagrams/data)\d*\.xml"),
}
# The library's other warnings are about formatting, which plain text does not have.
_SKIPPED = re.compile(r"(?:unrecognised element was ignored|unsupported character.*): (.*)")


def extract(original: Original) -> Extracted:
    with _reading(original) as parts:
        styles = Styles(_parsed(parts, "word/styles.xml"))
        hidden = []
        for name in filter(_TEXT_PART.fullmatch, parts):
            root, numbering = _parsed(parts, name), _parsed(parts, "word/numbering.xml")
            hidden += spell_out(root, styles, Numbering(numbering, styles))
            parts[name] = etree.tostring(root)
        converted = mammoth.convert_to_html(
            _archive(parts), convert_image=lambda _: [], include_embedded_style_map=False
        )
        left_out = {"hidden text": hidden, **dict(_unread(parts))}
    notices = [f"left out {kind}: {examples(texts)}." for kind, texts in left_out.items() if texts]
    found = (_SKIPPED.search(warning.message) for warning in converted.messages)
    if skipped := [match[1].rpartition("}")[2] for match in found if match]:
        notices.append(f"could not read {examples(skipped)}. Compare the text with the document.")
    # Each footnote ends with an arrow that leads back to its mark.
    page = visible(converted.value.replace('">↑</a>', '"></a>'), original.path)
    struck = struck_out_notices(take_struck_out(page), original.path)
    named = (f"{original.path}: {notice}" for notice in notices)
    return Extracted(as_text(paragraphs(page)), (*named, *struck))


def describe(original: Original) -> dict[str, str]:
    with _reading(original) as parts:
        core = _parsed(parts, "docProps/core.xml")
    title, author, created = (
        core.findtext(f"{{*}}{tag}") for tag in ("title", "creator", "created")
    )
    return metadata({"title": title, "author": author, "date": (created or "").partition("T")[0]})


@contextmanager
def _reading(original: Original) -> Iterator[dict[str, bytes]]:
    data, path = original.data, original.path
    if data.startswith(_OLD_CONTAINER):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise encrypted(path)
        raise ArgmineError("this is an old Office file, such as .doc. Save it as DOCX.", path)
    try:
        yield _xml_parts(data, path)
    except ArgmineError:
        raise
    except Exception:  # a damaged file raises all kinds, from zipfile, the parsers and mammoth
        raise ArgmineError(
            "this DOCX is damaged, or is not really a DOCX. Open it in Word and save it again.",
            path,
        ) from None


def _parsed(parts: Mapping[str, bytes], name: str) -> etree._Element:
    return etree.fromstring(parts.get(name, b"<absent/>"))


def _unread(parts: Mapping[str, bytes]) -> Iterator[tuple[str, list[str]]]:
    for kind, pattern in _UNREAD_PARTS.items():
        roots = (_parsed(parts, name) for name in filter(pattern.fullmatch, parts))
        blocks = (block for root in roots for block in root.iter("{*}p"))
        texts = ("".join(piece.text or "" for piece in block.iter("{*}t")) for block in blocks)
        yield kind, [text for text in texts if text.strip()]


def _archive(parts: Mapping[str, bytes]) -> io.BytesIO:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return data


def _xml_parts(data: bytes, path: Path) -> dict[str, bytes]:
    """The archive's XML by name. It is measured before anything parses it."""
    parts, room, elements = {}, SIZE_LIMIT, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = dict.fromkeys(archive.namelist())
        if not any(name.startswith("word/") for name in names):
            raise ArgmineError(
                "this is an archive, but not a Word document. Unpack it, or save it as DOCX or as "
                "plain text.",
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
            parts[name] = xml
    return parts


def _too_large(path: Path, limit: str) -> TooLargeError:
    return TooLargeError(f"it unpacks to more than the limit of {limit}. Split it.", path)
