"""What each disposition and each stance means, with an example, for menus and the help."""

from collections.abc import Mapping
from typing import NamedTuple

from argmine.document.model import Disposition, StanceType


class Term(NamedTuple):
    meaning: str
    example: str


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
        "denies a step, whatever is true of its ends",
        "It looks red, so it is red. — The lamp is red.",
    ),
    "supersedes": Term("replaces a statement outright", "The rate is 4%. — Corrected, it is 5%."),
    "explains": Term(
        "says why it is so, without arguing that it is", "The road is shut. — A tree fell."
    ),
}

MARKER_TESTS = (
    'Connector? 1 Put "because" for it: two whole claims remain, nothing is lost.\n'
    "2 It tells nobody's attitude (the arguer's is rhetorical, another's content).\n"
    "3 To deny it is to deny the support, not some fact."
)

# With these an author grants an objection, and keeps the claim all the same.
CONCESSIVE_CUES = {
    *("although", "though", "even though", "even if", "albeit", "while", "whilst", "despite"),
    *("in spite of", "notwithstanding", "granted", "granted that", "admittedly", "to be sure"),
    *("obwohl", "obgleich", "obschon", "wenngleich", "auch wenn", "selbst wenn", "trotz"),
    *("zwar", "zugegeben", "zugegebenermaßen"),
}
