"""Why a suggestion was made, in one plain sentence, and whom a text credits with a statement."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from argmine.document.model import Candidate, Disposition, Statement
from argmine.suggest.engine import Suggester
from argmine.text.quotes import Fragment, Span, extent

_BY_SIDE = {"before": "; the premise comes before them", "after": "; the premise follows", None: ""}
_NEXT = re.compile(r"\s*([,;:–—-]?)\s*(\w*)")
_DIVIDING_MARKS = {";": "a semicolon", ":": "a colon", **dict.fromkeys("–—-", "a dash")}


def why_candidate(candidate: Candidate) -> str:
    if not candidate.rule:
        return "An annotator marked this cue."
    kind = CUE_KINDS.get(candidate.kind)
    reason = kind.why if kind else "These words may signal an argument"
    return f"{reason}{_BY_SIDE[candidate.premise_side]} (rule {candidate.rule})."


def why_statement(text: str, statement: Statement, suggester: Suggester) -> str:
    """Why a proposed statement begins and ends where it does. It needs its `at`."""
    if not statement.at:
        return "It stands nowhere in the text."
    start, end = extent(statement.at)
    first, last = suggester.sentence_at(text, start)
    before, after = text[first:start], text[end:last]
    has_before, has_after = (any(map(str.isalnum, side)) for side in (before, after))
    gap = ", leaving out an inserted clause" if len(statement.at) > 1 else ""
    if not has_before and not has_after:
        return f"It is a whole sentence{gap}."
    begins = has_before and (_DIVIDING_MARKS.get(before.rstrip()[-1]) or _divider(text[start:end]))
    ends = has_after and _divider(after)
    return (
        f"It is a clause that runs from {begins or 'the start of its sentence'} "
        f"to {ends or 'the end of its sentence'}{gap}."
    )


def _divider(rest: str) -> str:
    """Name the place where one clause gives way to the next."""
    mark, word = match.groups() if (match := _NEXT.match(rest)) else ("", "")
    return _DIVIDING_MARKS.get(mark) or f"the break before '{word}'"


# The kinds of cue. `schemas/patterns.schema.json` lists the same names.

ARGUING: tuple[Disposition, ...] = ("connector", "lever", "stance")


@dataclass(frozen=True)
class CueKind:
    likely: Disposition
    why: str
    keep: bool = False  # is the cue a part of the claim, which stays in its wording?


CUE_KINDS = {
    "reason": CueKind("connector", "These words often tie a reason to its conclusion"),
    "contrast": CueKind(
        "stance", "These words set one thing against another, as an objection or a reply does"
    ),
    "condition": CueKind(
        "content", "These words set a condition, which is usually part of one claim", keep=True
    ),
    "cause": CueKind(
        "content", "These words name a cause, which is usually part of one claim", keep=True
    ),
    "participle": CueKind(
        "connector",
        "A participle set off by a comma can give a reason without saying 'because'",
        keep=True,
    ),
    "rephrasing": CueKind(
        "connector", "A rephrasing can hide a step from one description to another"
    ),
    "example": CueKind("connector", "An example often supports the statement before it"),
    "question": CueKind("rhetorical", "A rhetorical question asserts its answer"),
    "attitude": CueKind(
        "rhetorical", "These words show the arguer's attitude, which is no part of the claim"
    ),
    "attribution": CueKind(
        "content", "These words report someone else's view, which is part of the claim", keep=True
    ),
    "structure": CueKind("structure", "These words order the text, and often open a further point"),
}


# Whom a text credits with a statement, going by a cue of attribution in its sentence.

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
    *("it", "if", "one", "you", "someone", "some", "many", "others", "people"),
    *("manche", "viele"),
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
