"""Another tool's file as text, JSON or XML. Nothing in it can name a further file to read."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from argmine.errors import ArgmineError
from argmine.importing.names import Names
from argmine.text.source import MEGABYTE, Decoded, TooLargeError, decode, read_bytes

SIZE_LIMIT = 50 * MEGABYTE
ELEMENT_LIMIT = 1_000_000

_MEND = "Mend it, or export it again."
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]{0,100}encoding=["'](?!utf)([\w-]+)""", re.I)
_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


@dataclass(frozen=True)
class ForeignFile:
    """Each view is worked out once, and raises ArgmineError if the file has no such form."""

    path: Path
    data: bytes
    # What the user has said about how to read it, with --encoding and --map.
    encoding: str | None = None
    names: Names = field(default_factory=Names)

    @classmethod
    def read(
        cls, path: Path, encoding: str | None = None, limit: int = SIZE_LIMIT
    ) -> "ForeignFile":
        return cls(path, read_bytes(path, limit), encoding)

    def beside(self, suffix: str, limit: int) -> "ForeignFile | None":
        """The file of the same name with another suffix, if there is one."""
        for path in map(self.path.with_suffix, (suffix, suffix.upper())):
            if path != self.path and path.exists():
                return self.read(path, self.encoding, limit)
        return None

    @property
    def is_archive(self) -> bool:
        return self.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))

    @cached_property
    def decoded(self) -> Decoded:
        declared = _DECLARED_ENCODING.match(self.data)
        return decode(self.data, self.path, self.encoding or (declared and declared[1].decode()))

    @property
    def text(self) -> str:
        return self.decoded.text

    @property
    def notices(self) -> tuple[str, ...]:
        return () if self.is_archive else self.decoded.notices()

    def starts_with(self, mark: str) -> bool:
        return not self.is_archive and self.text.lstrip().startswith(mark)

    @cached_property
    def json(self) -> Any:
        self.check_count("{", "[")
        try:
            value = json.loads(self.text, strict=False)
            if _ESCAPED_SURROGATE.search(self.text):  # half a character could not be saved
                value = json.loads(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
        except json.JSONDecodeError as error:
            lines = error.msg == "Extra data" and error.colno == 1
            remedy = "If these are a classifier's results, add --from atip." if lines else _MEND
            raise ArgmineError(
                f"this is not valid JSON: {error.msg}. {remedy}",
                self.path,
                error.lineno,
                error.colno,
            ) from None
        except (RecursionError, ValueError):
            raise TooLargeError(
                "its JSON is nested too deeply, or has too long a number.", self.path
            ) from None
        return value

    @cached_property
    def xml(self) -> Element:
        """The root element. Names keep their prefixes, and `xmlns` stays an attribute."""
        self.check_count("<")
        builder, parser = TreeBuilder(), expat.ParserCreate()

        def refuse_entities(*_: object) -> None:
            raise ArgmineError(
                "XML entities and other declarations "
                "are not read. Write their text in their place, and remove the DOCTYPE.",
                self.path,
                parser.CurrentLineNumber,
            )

        parser.StartElementHandler = builder.start
        parser.EndElementHandler = builder.end
        parser.CharacterDataHandler = builder.data
        parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_entities
        parser.SkippedEntityHandler = refuse_entities
        text = self.text.lstrip()
        try:
            parser.Parse(text, True)
        except expat.ExpatError as error:
            line = error.lineno + self.text.count("\n", 0, len(self.text) - len(text))
            raise ArgmineError(
                f"this is not valid XML: {expat.ErrorString(error.code)}. {_MEND}",
                self.path,
                line,
                error.offset + 1,
            ) from None
        return builder.close()

    def check_count(self, *marks: str) -> None:
        """Refuse a file whose elements, which these marks count, would fill the memory."""
        if sum(map(self.text.count, marks)) > ELEMENT_LIMIT:
            raise TooLargeError(
                f"over the limit of {ELEMENT_LIMIT:,} elements. Split it into parts.", self.path
            )


def local_name(element: Element) -> str:
    return element.tag.rpartition(":")[2]


def scalar(value: object) -> str:
    """A JSON value as text, so that the ID 7 is the ID "7". Empty for null, a list or an object."""
    return str(value) if isinstance(value, str | int | float) else ""


def repeated_id(place: Path | str, id: str) -> ArgmineError:
    return ArgmineError(f"the ID '{id}' is used twice. Give one of the two another.", place)
