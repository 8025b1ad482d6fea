"""The short forms of verdicts, for tables, labels and legends."""

from collections import Counter
from collections.abc import Mapping
from typing import get_args

from argmine.reasoning.arguments import Status
from argmine.reasoning.critique import Critique, QuestionState
from argmine.reasoning.evaluation import Tally
from argmine.text.display import counted

UNRATED = "unrated"
MEANINGS: Mapping[Status, str] = {
    "accepted": "It is asserted or argued for, and it survives every objection.",
    "undecided": "It depends on a conflict that nothing settles.",
    "defeated": "An objection to this very statement succeeds.",
    "unsupported": "None of its reasons holds. That does not make it false.",
}
# For each outcome of a connector or a stance: the word for it, and what that means.
LINK_OUTCOMES: Mapping[str, tuple[str, str]] = {
    "holds": ("holds", "The reason's statements are accepted, and no undercut of it succeeds."),
    "falls": ("fails", "One of the reason's statements has fallen, or an undercut of it succeeds."),
    "succeeds": ("succeeds", "The objection stands, and defeats what it aims at."),
    "answered": ("answered", "The objection is itself brought down by another."),
    "undecided": ("undecided", "The link depends on a conflict that nothing settles."),
    "weaker": ("weaker", "The objection is rated lower than what it aims at."),
    "baseless": ("circular", "The link rests on statements that only support one another."),
    "idle": ("no effect", "There is no argument for what the objection aims at."),
    "outweighed": ("outweighed", "The author overrules the objection. It only lowers the weight."),
    "doubtful": ("doubtful", "The annotator's confidence in the objection is too low to count."),
    "explains": ("recorded", "The stance explains a statement, and is never evaluated."),
    "ignored": ("not used", "The claims framework evaluates objections, and no reasons."),
}


def weight_text(strength: float, rated: bool, places: int = 2) -> str:
    """A weight that no rating went into only counts links, so its number is not shown."""
    return f"{strength:.{places}f}" if rated else UNRATED


def tally_text(tally: Tally) -> str:
    if not tally.links:
        return "none of its links is evaluated"
    verb = "holds" if 1 in (tally.holding, tally.links) else "hold"
    return f"{tally.holding:,} of {counted(tally.links, 'link')} {verb}"


def connector_note(critique: Critique, id: str) -> str:
    """A connector's type, and how its questions stand if any was considered."""
    found, states = critique.questionnaire.types.get(id), map(critique.state, critique.asked(id))
    counts = Counter(states)
    tally = ", ".join(
        f"{counts[state]} {'stand' if state == 'stands' and counts[state] > 1 else state}"
        for state in get_args(QuestionState)
        if counts[state]
    )
    tested = counts.keys() - {"unconsidered"}
    return "; ".join(
        filter(None, [found.label if found else "", f"questions: {tally}" if tested else ""])
    )
