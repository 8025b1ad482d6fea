"""An annotation of a span tool, apart from how the tool spells it."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from unicodedata import is_normalized, normalize

from argmine.text.quotes import Span


@dataclass(frozen=True)
class Annotation:
    """A span, an event or a relation. One that stands nowhere has an empty span."""

    key: str
    layer: str
    span: Span = ()
    links: Sequence[tuple[str, str]] = ()  # a role, and the key of what fills it
    values: Mapping[str, str] = field(default_factory=dict)
    remark: str = ""
    quote: str | None = None  # the words of the span, in a format that repeats them
    value_ids: Mapping[str, Sequence[str]] = field(default_factory=dict)  # where values have IDs


def escaped(value: str, unfit: re.Pattern[str]) -> str:
    """A value as it is or, if it would not be read back so, as a JSON string.

    `unfit` finds the characters that the format cannot hold.
    """
    if _fits(value, unfit) and unescaped(value, unfit) == value:
        return value
    quoted = json.dumps(value, ensure_ascii=not is_normalized("NFC", value))
    return unfit.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)


def unescaped(written: str, unfit: re.Pattern[str]) -> str:
    """The reverse of `escaped`. An ordinary quotation keeps its quotation marks."""
    # What looks like an escaped value is escaped in turn, so there may be several rounds.
    rounds = [written]
    with suppress(ValueError):
        while rounds[-1].startswith('"'):
            rounds.append(json.loads(rounds[-1]))
            if not _fits(rounds[-1], unfit) and is_normalized("NFC", written):
                return rounds[1].encode(errors="replace").decode()
    return normalize("NFC", written)


def _fits(value: str, unfit: re.Pattern[str]) -> bool:
    return not unfit.search(value) and is_normalized("NFC", value)
