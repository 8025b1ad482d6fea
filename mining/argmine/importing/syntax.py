"""Another tool's file as text, JSON or XML. Nothing in it can name a further file to read."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from argmine.errors import ArgmineError
from argmine.importing.names import Names
from argmine.text.source import MEGABYTE, SOURCE_LIMIT, Decoded, TooLargeError, decode, read_bytes

SIZE_LIMIT = 50 * MEGABYTE
ELEMENT_LIMIT = 1_000_000

_SAMPLED = 100
_MEND = "Mend it, or export it again."
_JSON = re.compile(r"\s*(?:\{|\[\s*[{\]])")
_SPACE = re.compile(r"[\s\ufeff]*")  # files that were joined have a BOM between their lines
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
    # For a file in a ZIP, what reads each of the files that came with it.
    neighbours: Mapping[Path, Callable[[int], bytes]] | None = None

    @classmethod
    def read(
        cls, path: Path, encoding: str | None = None, limit: int = SIZE_LIMIT
    ) -> "ForeignFile":
        return cls(path, read_bytes(path, limit), encoding)

    def text_beside(self) -> "ForeignFile | None":
        """The text of the same name, if there is one."""
        for path in text_paths(self.path):
            if self.neighbours is None and path.exists():
                return self.read(path, self.encoding, SOURCE_LIMIT)
            if self.neighbours and path in self.neighbours:
                return ForeignFile(path, self.neighbours[path](SOURCE_LIMIT), self.encoding)
        return None

    def required_text(self) -> "ForeignFile":
        if source := self.text_beside():
            return source
        name = f"{without_suffixes(self.path).name}.txt"
        raise ArgmineError(f"its text is missing. Put {name} in the same folder.", self.path)

    @cached_property
    def decoded(self) -> Decoded:
        is_xml = self.data.startswith(b"<?xml")
        return decode(self.data, self.path, self.encoding, markup="xml" if is_xml else None)

    @property
    def text(self) -> str:
        return self.decoded.text

    def starts_with(self, mark: str) -> bool:
        return self.text.lstrip().startswith(mark)

    @property
    def first_records(self) -> list[Mapping[str, Any]]:
        """The objects by which to recognise a JSON file. None for any other file."""
        return list(map(mapping, self.records[:_SAMPLED])) if _JSON.match(self.text) else []

    @property
    def first_record(self) -> Mapping[str, Any]:
        return next(iter(self.first_records), {})

    @property
    def records(self) -> list[Any]:
        """The values of a JSON array or of JSON Lines. A lone object is one record."""
        match self._json_values:
            case [list(records)]:
                return records
        return self._json_values

    @property
    def json(self) -> Any:
        if len(self.records) != 1:
            raise ArgmineError(
                f"this holds {len(self.records):,} JSON values, and its format has one to a file. "
                "Save each in a file of its own.",
                self.path,
            )
        return self.records[0]

    @cached_property
    def _json_values(self) -> list[Any]:
        self.check_count("{", "[")
        try:
            values = list(_values_in(self.text))
            if _ESCAPED_SURROGATE.search(self.text):  # half a character could not be saved
                values = json.loads(
                    _SURROGATE.sub("\ufffd", json.dumps(values, ensure_ascii=False))
                )
        except json.JSONDecodeError as error:
            raise ArgmineError(
                f"this is not valid JSON: {error.msg}. {_MEND}",
                self.path,
                error.lineno,
                error.colno,
            ) from None
        except (RecursionError, ValueError):
            raise TooLargeError(
                f"its JSON is nested too deeply, or has too long a number. {_MEND}", self.path
            ) from None
        return values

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


def _values_in(text: str) -> Iterator[Any]:
    decoder, end = json.JSONDecoder(strict=False), 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        value, end = decoder.raw_decode(text, space.end())
        yield value


def without_suffixes(path: Path) -> Path:
    """Both `doc.ann` and `doc.ann.json` are about `doc`."""
    path = path.with_suffix("")
    return path.with_suffix("") if path.suffix.lower() == ".ann" else path


def text_paths(path: Path) -> list[Path]:
    """Where the text that belongs to a file of annotations may be."""
    places = (Path(f"{without_suffixes(path)}{suffix}") for suffix in (".txt", ".TXT"))
    return [place for place in places if place != path]


def local_name(element: Element) -> str:
    return element.tag.rpartition(":")[2]


def scalar(value: object) -> str:
    """A JSON value as text, so that the ID 7 is the ID "7". Empty for null, a list or an object."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value) if isinstance(value, str | int | float) else ""


def whole_number(value: object) -> int | None:
    """An offset or an index. A table that the file went through may have made 1.0 or "1" of 1."""
    digits = scalar(value)
    return int(digits) if digits.isdecimal() and len(digits) < 13 else None


def mapping(value: object) -> Mapping[str, Any]:
    """A JSON value that should be an object. Empty if it is absent, or is anything else."""
    return value if isinstance(value, dict) else {}


def listed(value: object) -> list[Any]:
    """A JSON value that should be a list. Any other that is not empty is its only element."""
    return value if isinstance(value, list) else [value] if value else []


def repeated_id(place: Path | str, id: str) -> ArgmineError:
    return ArgmineError(f"the ID '{id}' is used twice. Give one of the two another.", place)
