"""Whom a text credits with a statement, going by a cue of attribution in its sentence."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from argmine.text.quotes import Fragment, Span, extent

# How far from a statement its cue may stand.
_REACH = 80
_SENTENCE_END = re.compile(r"[a-zß-ÿ)]{3}[.!?]\s|\n\s*\n")
_NAME = r"((?:[^\W\d][\w.'’-]*\s+){0,3}?[^\W\d][\w.'’-]*)"
# The cues beside which the speaker is named: how to know each, and where the name stands.
_BEFORE_NAME = re.compile(r"according to|laut|nach (?:ansicht|angaben|meinung)", re.IGNORECASE)
_NAME_AFTER = re.compile(
    rf"\s+(?:(?:des|der|von)\s+)?{_NAME}\s*(?:[,:;]|(?<=[a-zß-ÿ]{3})\.\s|\.?$)"
)
_AFTER_NAME = re.compile("zufolge", re.IGNORECASE)
# Cues that open with one of these name nobody.
_NOBODY = {
    "it",
    "if",
    "one",
    "you",
    "someone",
    "some",
    "many",
    "others",
    "people",
    "manche",
    "viele",
}


class Attribution(NamedTuple):
    speaker: str
    cue: str


def attribution(text: str, span: Span, cues: Iterable[Fragment]) -> Attribution | None:
    """The speaker that the nearest of these cues suggests for the statement on `span`."""
    if not span:
        return None
    first, last = extent(span)

    def is_near(start: int, end: int) -> bool:
        if first - end > _REACH or start - last > _REACH:
            return False
        # The end of the statement is looked at too, since its span may take in the full stop.
        return not _SENTENCE_END.search(text[end:first] or text[max(first, last - 4) : start])

    near = [cue for cue in cues if is_near(*cue)]
    if not near:
        return None
    start, end = min(near, key=lambda cue: abs(cue[0] - first))
    cue = " ".join(text[start:end].split())
    return Attribution(" ".join(_speaker(text, cue, start, end).split()), cue)


def _speaker(text: str, cue: str, start: int, end: int) -> str:
    if _BEFORE_NAME.fullmatch(cue):
        following = text[end : end + _REACH]
        name = _NAME_AFTER.match(following) or re.search(r"\b([A-ZÄÖÜ]\w+)", following)
        return name[1].removesuffix(".") if name else "others"
    if _AFTER_NAME.fullmatch(cue):
        return (text[max(0, start - _REACH) : start].split() or ["others"])[-1]
    subject = cue.partition(" ")[0].lower()
    return "others" if subject in _NOBODY else subject
