"""The short forms of verdicts, for tables, labels and legends."""

from collections.abc import Mapping

from argmine.reasoning.arguments import Status
from argmine.reasoning.outcomes import Tally
from argmine.text.display import counted

UNRATED = "unrated"
MEANINGS: Mapping[Status, str] = {
    "accepted": "It is asserted or argued for, and it survives every objection.",
    "undecided": "It depends on a conflict that nothing settles.",
    "defeated": "An objection to this very statement succeeds.",
    "unsupported": "None of its reasons holds. That does not make it false.",
}


def weight_text(strength: float, rated: bool, places: int = 2) -> str:
    """A weight that no rating went into only counts links, so its number is not shown."""
    return f"{strength:.{places}f}" if rated else UNRATED


def tally_text(tally: Tally) -> str:
    if not tally.links:
        return "none of its links is evaluated"
    verb = "holds" if 1 in (tally.holding, tally.links) else "hold"
    return f"{tally.holding:,} of {counted(tally.links, 'link')} {verb}"
