"""What the app's words, each disposition and each stance mean, for menus and the help."""

from collections.abc import Mapping
from typing import NamedTuple

from argmine.document.model import Disposition, StanceType


class Term(NamedTuple):
    meaning: str
    example: str


WORDS = {
    "statement": "one claim of the text, worded so that it stands alone",
    "cue": 'a word or phrase that may signal an argument, such as "because" or "but"',
    "disposition": "your decision on what a cue does in the text",
    "connector": "a link that gives one statement, the premise, as a reason for another",
    "lever": "a statement that says why a premise is relevant to its conclusion",
    "stance": "a link that makes a statement an objection, a reply or an explanation",
    "outweighed": "said of an objection that the author grants while keeping the claim",
    "reading": "one interpretation of the text; a file can hold several",
    "status": "what follows for a statement: accepted, undecided, defeated or unsupported",
}

DISPOSITIONS: Mapping[Disposition, Term] = {
    "connector": Term("marks a reason or a conclusion", "It rained, »so« the road is wet."),
    "lever": Term(
        "brings in what makes a reason relevant",
        "Fish need water, and »since« eels are fish, eels need it.",
    ),
    "stance": Term(
        "marks an objection, a reply or an explanation", "It looks red, »but« the lamp is red."
    ),
    "rhetorical": Term("shows the arguer's attitude, or urges", "»Surely« we can do better."),
    "structure": Term("only orders the text", "»Secondly«, it costs less."),
    "content": Term("is part of what is claimed", "It has been shut »since« March."),
    "no_argument": Term("signals no argument that the text gives", "»So«, where were we?"),
    "unresolved": Term("points outside this text", "»As chapter 2 showed«, it is unsafe."),
}

STANCES: Mapping[StanceType, Term] = {
    "rebuts": Term(
        "gives a reason to think a conclusion false", "Build it. — We cannot pay for it."
    ),
    "undermines": Term(
        "gives a reason to think a premise or lever false",
        "Demand is high, so build it. — Demand has halved.",
    ),
    "undercuts": Term(
        "denies that a reason or an objection has force, even if it is true",
        "It looks red, so it is red. — The lamp is red.",
    ),
    "supersedes": Term("replaces a statement outright", "The rate is 4%. — Corrected, it is 5%."),
    "explains": Term(
        "says why it is so, without arguing that it is", "The road is shut. — A tree fell."
    ),
}

MARKER_TESTS = (
    'A cue is a connector if (1) "because" can replace it with no loss of meaning, (2) it '
    "reports nobody's attitude, and (3) to deny it is to deny that one claim supports the "
    "other, rather than to deny a fact."
)

# With these an author grants an objection, and keeps the claim all the same.
CONCESSIVE_CUES = {
    *("although", "though", "even though", "even if", "albeit", "while", "whilst", "despite"),
    *("in spite of", "notwithstanding", "granted", "granted that", "admittedly", "to be sure"),
    *("obwohl", "obgleich", "obschon", "wenngleich", "auch wenn", "selbst wenn", "trotz"),
    *("zwar", "zugegeben", "zugegebenermaßen"),
}
