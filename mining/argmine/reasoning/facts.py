"""What an explanation reports about one statement, before it is put into words."""

from collections.abc import Mapping
from dataclasses import dataclass

from argmine.reasoning.arguments import Status
from argmine.reasoning.assessed import Assessed
from argmine.reasoning.critique import CriticalQuestion
from argmine.reasoning.cruxes import Crux
from argmine.reasoning.evaluation import Acceptance
from argmine.reasoning.grounds import Objection, Reason
from argmine.reasoning.independence import SharedOrigin
from argmine.reasoning.standards import Standard


@dataclass(frozen=True, kw_only=True)
class Facts:
    id: str
    reading: str
    status: Status
    # How many extensions hold the statement, under the semantics of the options.
    acceptance: Acceptance
    assessment: Assessed | None
    strength: float
    rated: bool  # whether anything that bears on it is rated; if not, `strength` only counts
    standard: Standard | None
    # How many origins the rated statements that bear on it have, and which of its reasons and
    # objections have one in common.
    sources: int
    shared_origins: tuple[SharedOrigin, ...]
    reasons: tuple[Reason, ...]
    objections: tuple[Objection, ...]
    # The critical questions of its reasons, and the code of each reason that has a type.
    questions: tuple[CriticalQuestion, ...]
    types: Mapping[str, str]
    # The connectors and stances that have it as an input.
    used_by: tuple[str, ...]
    # The starting points of which each, if it alone were defeated, would leave it not accepted.
    rests_on: tuple[str, ...]
    # The unsettled conflicts that keep it undecided, and that depend on no other.
    cruxes: tuple[Crux, ...]
    # The connectors at or below it that fail, although its status does not depend on that.
    lost_reasons: tuple[str, ...]
    # Its status without each stance, and in each other reading, where that is another status.
    hinge_stances: Mapping[str, Status]
    hinge_readings: Mapping[str, Status | None]  # None where the reading lacks the statement
    # The other readings that are too large to evaluate.
    not_compared: tuple[str, ...]
    # In a debate: the statements that make this claim, and for each reason and objection the keys
    # of the documents that it comes from. What the debate itself says comes from none.
    instances: tuple[str, ...]
    documents: Mapping[str, tuple[str, ...]]
