"""A person's assessments, as they are shown beside the computed statuses of a reading."""

from dataclasses import dataclass

from argmine.document.assessments import stale
from argmine.document.model import Graph, Verdict


@dataclass(frozen=True)
class Assessed:
    status: Verdict
    reasoning: str
    # What bears on the statement has changed since it was assessed.
    stale: bool
    # It was assessed in the main reading, and other things bear on it in this one.
    from_main_reading: bool

    @property
    def verdict(self) -> str:
        """The short form, for a label or a table."""
        return f"{self.status} but stale" if self.stale else self.status


def assessed(graph: Graph, main: Graph) -> dict[str, Assessed]:
    """An assessment made in the main graph is not stale just because this reading differs."""
    stale_here, stale_in_main = set(stale(graph)), set(stale(main))
    found, in_main = {}, main.all_statements
    for id, statement in graph.all_statements.items():
        if (assessment := statement.assessment) and assessment.status:
            inherited = id in in_main and in_main[id].assessment == assessment
            is_stale = id in (stale_in_main if inherited else stale_here)
            from_main = id in stale_here and not is_stale
            found[id] = Assessed(assessment.status, assessment.reasoning, is_stale, from_main)
    return found
