"""The kinds of cue. `schemas/patterns.schema.json` lists the same names."""

from dataclasses import dataclass

from argmine.document.model import Disposition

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
