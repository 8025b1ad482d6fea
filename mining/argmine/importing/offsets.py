"""Other tools count in a text as it was saved, and some count UTF-16 units or bytes."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from argmine.text.source import canonical

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
# Enough characters to see whether an offset cuts a CRLF, or a letter from its accents.
_CONTEXT = 8
_FURTHER_BYTES = bytes(range(0x80, 0xC0))  # in UTF-8, those that begin no character


class Utf16:
    """Converts offsets between code points and UTF-16 units, of which an emoji has two."""

    def __init__(self, text: str) -> None:
        self._points = [match.start() for match in _ASTRAL.finditer(text)]
        self._units = [point + number for number, point in enumerate(self._points)]

    def units(self, point: int) -> int:
        return point + bisect_left(self._points, point)

    def point(self, units: int) -> int:
        return units - bisect_left(self._units, units)


def from_bytes(text: str, offsets: Iterable[int]) -> dict[int, int]:
    """The code point at each offset into the text's UTF-8, or -1 if the offset cuts one."""
    data, points = text.encode(), {}
    last = further = 0
    for offset in sorted(set(offsets)):
        piece = data[last:offset]
        further += len(piece) - len(piece.translate(None, _FURTHER_BYTES))
        cuts = offset < len(data) and data[offset] in _FURTHER_BYTES
        points[offset], last = -1 if cuts else offset - further, offset
    return points


def to_canonical(raw: str, offsets: Iterable[int]) -> tuple[str, dict[int, int]]:
    """The canonical form of a text, and where each offset into the raw text stands in it."""
    body = raw.lstrip("\ufeff")
    marks, text = len(raw) - len(body), canonical(body)
    moved = {}
    cut = length = 0  # the last clean cut in the body, and the canonical length up to it
    for offset in sorted(set(offsets)):
        place = max(offset - marks, 0)
        moved[offset] = min(length + len(_piece(body[cut:place])), len(text))
        before, after = body[max(place - _CONTEXT, 0) : place], body[place : place + _CONTEXT]
        if len(_piece(before + after)) == len(_piece(before)) + len(_piece(after)):
            cut, length = place, moved[offset]
    return text, moved


def _piece(raw: str) -> str:
    # Inside a text U+FEFF is no BOM, and stays.
    return canonical(f" {raw}")[1:]
