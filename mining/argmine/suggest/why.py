"""Why a suggestion was made, in one plain sentence."""

import re

from argmine.document.model import Candidate, Statement
from argmine.suggest.cue_kinds import CUE_KINDS
from argmine.suggest.engine import Suggester
from argmine.text.quotes import extent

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
