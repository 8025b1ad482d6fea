"""Another tool's file as text, JSON or XML, and what its names for layers and roles mean."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, get_args
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from argmine.document.model import StanceType
from argmine.errors import ArgmineError, WrongCallError, did_you_mean
from argmine.text.decoding import MEGABYTE, SOURCE_LIMIT, Decoded, TooLargeError, decode, read_bytes

SIZE_LIMIT = 50 * MEGABYTE
ELEMENT_LIMIT = 1_000_000

Members = Mapping[Path, Callable[[int], bytes]]  # each reads its file, if that is within a limit

_SAMPLED = 100
_MEND = "Mend it, or export it again."
_JSON = re.compile(r"\s*(?:\{|\[\s*[{\]])")
_SPACE = re.compile(r"[\s\ufeff]*")  # files that were joined have a BOM between their lines
_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


@dataclass(frozen=True)
class ForeignFile:
    """Each view is worked out once, and raises ArgmineError if the file has no such form.

    Nothing in the file can name a further one to read.
    """

    path: Path
    data: bytes
    # What the user has said about how to read it, with --encoding and --map.
    encoding: str | None = None
    names: "Names" = field(default_factory=lambda: Names())
    # For a file in a ZIP, what reads each of the files that came with it.
    neighbours: Members | None = None

    @classmethod
    def read(
        cls,
        path: Path,
        encoding: str | None = None,
        neighbours: Members | None = None,
        limit: int = SIZE_LIMIT,
    ) -> "ForeignFile":
        data = neighbours[path](limit) if neighbours else read_bytes(path, limit)
        return cls(path, data, encoding, neighbours=neighbours)

    def text_beside(self) -> "ForeignFile | None":
        """The text of the same name, if there is one."""
        for path in text_paths(self.path):
            if path in self.neighbours if self.neighbours else path.exists():
                return self.read(path, self.encoding, self.neighbours, SOURCE_LIMIT)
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


# What a tool's names for layers, roles and features mean.

STANCE_TYPES: tuple[StanceType, ...] = get_args(StanceType)

# The layer of the one annotation that holds a text's title, author and date.
PROVENANCE = "Provenance"

# Each meaning, with the other names under which it is usually found.
_UNITS: Mapping[str, tuple[str, ...]] = {
    "statement": (
        "claim",
        "premise",
        "evidence",
        "conclusion",
        "ownclaim",
        "backgroundclaim",
        "data",
        "counterclaim",
    ),
    "mainclaim": ("majorclaim",),
    "fragment": (),
}
_LINKS: Mapping[str, tuple[str, ...]] = {
    "connector": (),
    "support": ("supports",),
    "stance": (),
    "attack": ("attacks", "rebut", "rebuttal", "rebuttalattack"),
    "partialattack": (),
    "contradicts": ("contradiction",),
    "parts": ("partsofsame",),
    "same": ("equiv", "equivalent", "sameclaim", "semanticallysame", "restatement"),
    **dict.fromkeys(STANCE_TYPES, ()),
    "undercuts": ("undercut", "undercutter", "undercutterattack"),
}
# Schemes call a relation after the statement that it starts from, and a statement after what it
# does, as in Rebuttal. Only the layers of our own scheme are links wherever they stand.
_REASONS = ("premise", "evidence", "data", "reason")
_OUR_LINKS = ("connector", "stance", *STANCE_TYPES)
# The values of the feature `stance`, which says how a statement bears on the main claim.
_SIDES: Mapping[str, tuple[str, ...]] = {
    "for": ("pro", "support", "supports"),
    "against": ("con", "contra", "attack", "attacks"),
}
_ROLES: Mapping[str, tuple[str, ...]] = {
    "premise": ("premises", "source", "jointwith", "arg1", "governor"),
    "conclusion": ("target", "arg2", "dependent"),
    "lever": ("leverstatement",),
    "continuation": (),
}
# The features that may say what an annotation is, and all that hold a value.
LABELS = ("kind", "label", "type")
_FEATURES = (
    *("identifier", "text", "note", "reconstructed", "mainclaim", "axiom", "outweighed"),
    *("strength", "speaker", "origin", "argumenttype", "stance", "labels", "inferred", *LABELS),
    *("evidencerecord", "confidence"),
)


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _meanings(table: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    return {name: meaning for meaning, names in table.items() for name in (meaning, *names)}


_UNIT_OF, _LINK_OF, _ROLE_OF, _SIDE_OF = map(_meanings, (_UNITS, _LINKS, _ROLES, _SIDES))
_FEATURE_OF = {name: name for name in _FEATURES}
_SPAN_OF = {name: "statement" for name in _LINK_OF if name not in _OUR_LINKS} | _UNIT_OF
_RELATION_OF = dict.fromkeys(_REASONS, "support") | _LINK_OF
_LAYER_OF = _UNIT_OF | _LINK_OF


@dataclass(frozen=True)
class Names:
    """A name is looked up by what it labels, and gives "" if it means nothing there.

    `mapping` takes a project's own names to ours. One may have several, for different things.
    """

    mapping: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def mapped(cls, given: Mapping[str, str | Sequence[str]]) -> "Names":
        mapping: dict[str, list[str]] = defaultdict(list)
        for theirs, meanings in given.items():
            for ours in [meanings] if isinstance(meanings, str) else meanings:
                # A layer may be given by its full name, such as webanno.custom.Claim.
                mapping[plain(theirs.rpartition(".")[2])].insert(0, _known(ours))
        return cls(dict(mapping))

    def span(self, name: str) -> str:
        return self._given(name, _UNIT_OF) or _SPAN_OF.get(plain(name), "")

    def relation(self, name: str) -> str:
        return self._given(name, _LINK_OF) or _RELATION_OF.get(plain(name), "")

    def layer(self, name: str) -> str:
        """For what could be either, such as a span that has some of a link's ends."""
        return self._meaning(name, _LAYER_OF)

    def role(self, name: str) -> str:
        """brat numbers a role that is repeated: Premise, Premise2."""
        return self._meaning(name, _ROLE_OF) or self._meaning(name.rstrip("0123456789"), _ROLE_OF)

    def side(self, value: str) -> str:
        return self._meaning(value, _SIDE_OF)

    def feature(self, name: str) -> str:
        """In INCEpTION a role is a feature too, so a name cannot be both."""
        return "" if self._given(name, _ROLE_OF) else self._meaning(name, _FEATURE_OF)

    def _meaning(self, name: str, table: Mapping[str, str]) -> str:
        return self._given(name, table) or table.get(plain(name), "")

    def _given(self, name: str, table: Mapping[str, str]) -> str:
        return next(
            (table[ours] for ours in self.mapping.get(plain(name), ()) if ours in table), ""
        )


def _known(ours: str) -> str:
    if not any(plain(ours) in table for table in (_LAYER_OF, _ROLE_OF, _SIDE_OF, _FEATURES)):
        features = ("text", "note", "speaker", "origin", "label")
        choices = dict.fromkeys([*_UNITS, *_LINKS, *_ROLES, *_SIDES, *features])
        remedy = did_you_mean(ours, choices) or f" Choose one of: {', '.join(choices)}."
        raise WrongCallError(f"'{ours}' is no layer, role or feature of ours.{remedy}")
    return plain(ours)
