"""What an explanation reports about one statement, before it is put into words."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, cached_property
from typing import Any, Literal

from argmine.critique.critical_questions import Asked, QuestionKind, Questionnaire
from argmine.document.digests import stale
from argmine.document.model import Graph, Verdict
from argmine.explaining.cruxes import Crux
from argmine.ordering import bits, gathered
from argmine.reasoning.arguments import Status
from argmine.reasoning.evaluation import Acceptance, Evaluation
from argmine.reasoning.grounds import Grounds, Objection, Reason
from argmine.reasoning.weights import SharedOrigin, Standard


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


# What became of the critical questions of a reading.

QuestionState = Literal["stands", "undecided", "open", "answered", "settled", "unconsidered"]

# The first outcome that one of a question's doubts has decides the question's state.
_BY_OUTCOME: Mapping[str, QuestionState] = {
    "succeeds": "stands",
    "undecided": "undecided",
    "answered": "answered",
}


@dataclass(frozen=True)
class CriticalQuestion:
    """A question about one connector, worded with its statements.

    It `stands` while one of its `stances` succeeds, and is `open` if it has been raised to no
    effect. The other states are `undecided`, `answered`, `settled` and `unconsidered`.

    >>> import argmine
    >>> first = argmine.questions(argmine.example(), "T2")[0]
    >>> first.name, first.kind, first.state
    ('premise', 'premise', 'unconsidered')
    """

    connector: str
    name: str
    kind: QuestionKind
    text: str
    state: QuestionState
    stances: tuple[str, ...]


class Critique:
    """Without `evaluation`, as in a reading with errors, a question is as the file records it."""

    def __init__(self, questionnaire: Questionnaire, evaluation: Evaluation | None) -> None:
        self.questionnaire, self._evaluation = questionnaire, evaluation
        self.asked = cache(questionnaire.of)

    def state(self, asked: Asked) -> QuestionState:
        if not asked.doubts:
            return asked.recorded or "unconsidered"
        evaluated = self._evaluation
        found = (
            {evaluated.grounds.objection(id).outcome for id in asked.doubts} if evaluated else set()
        )
        recorded = asked.recorded or "open"
        return next((state for each, state in _BY_OUTCOME.items() if each in found), recorded)

    def of(self, connector: str) -> list[CriticalQuestion]:
        return [self.question(each) for each in self.asked(connector)]

    def question(self, asked: Asked) -> CriticalQuestion:
        text, state = asked.wording(self.questionnaire.graph), self.state(asked)
        return CriticalQuestion(asked.connector, asked.name, asked.kind, text, state, asked.doubts)

    def further_down(self, statement: str) -> list[Asked]:
        """The unsettled questions that were raised about the steps below a statement's reasons."""
        return self._further_down.get(statement, [])

    @cached_property
    def _further_down(self) -> dict[str, list[Asked]]:
        found: dict[str, list[Asked]] = defaultdict(list)
        if self._evaluation is None:
            return found
        connectors, uses = self._evaluation.graph.connectors, self._evaluation.grounds.uses
        doubted = {each.target for each in self._evaluation.graph.stances.values() if each.question}
        for id, connector in connectors.items():
            if not connector.questions and doubted.isdisjoint((id, *connector.mentions)):
                continue
            states = ((each, self.state(each)) for each in self.asked(id))
            raised = [each for each, state in states if state in ("stands", "undecided", "open")]
            above, seen = [connector.conclusion] if raised else [], {connector.conclusion}
            for statement in above:
                for user in uses.get(statement, ()):
                    if user in connectors and (end := connectors[user].conclusion) not in seen:
                        seen.add(end)
                        above.append(end)
                        found[end] += raised
        return found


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
    # The connectors and stances that have it as an input.
    used_by: tuple[str, ...]
    # The starting points of which each, if it alone were defeated, would leave it not accepted.
    rests_on: tuple[str, ...]
    # The unsettled conflicts that keep it undecided, and that depend on no other.
    cruxes: tuple[Crux, ...]
    # The connectors at or below it that fail, although its status does not depend on that.
    lost_reasons: tuple[str, ...]
    # Its status without each stance or judgement, and in each reading, where that is another.
    hinge_stances: Mapping[str, Status]
    hinge_judgements: Mapping[str, Status]
    hinge_readings: Mapping[str, Status | None]  # None where the reading lacks the statement
    # The other readings that are too large to evaluate.
    not_compared: tuple[str, ...]
    # In a debate, the statements that make this claim.
    instances: tuple[str, ...]


def as_data(result: Any) -> Any:
    """Like `asdict`, which takes many times as long over the IDs of a large conflict."""
    if isinstance(result, str):
        return result
    if isinstance(result, tuple):
        return tuple(map(as_data, result))
    if isinstance(result, Mapping):
        return {key: as_data(value) for key, value in result.items()}
    if is_dataclass(result):
        return {each.name: as_data(getattr(result, each.name)) for each in fields(result)}
    return result


# The reasons that have fallen without consequence for a statement.


class LostReasons:
    def __init__(self, grounds: Grounds) -> None:
        graph, self._built = grounds.graph, grounds.built
        self._fallen: list[str] = []
        needy = set(filter(self._lacks_reasons, graph.statements))
        inputs: dict[str, list[str]] = {id: [] for id in graph.statements}
        failing: dict[str, list[str]] = {id: [] for id in needy}
        own = dict.fromkeys(graph.statements, 0)
        for id, connector in graph.connectors.items():
            outcome = grounds.reason(id).outcome
            if outcome in ("baseless", "ignored"):
                continue
            inputs[connector.conclusion] += connector.inputs
            if outcome != "holds" and connector.conclusion in needy:
                failing[connector.conclusion] += filter(needy.__contains__, connector.inputs)
            if outcome == "falls":
                own[connector.conclusion] |= 1 << len(self._fallen)
                self._fallen.append(id)
        # As bits: the fallen connectors below each statement, and those behind its status.
        self._below, self._decisive = gathered(inputs, own), gathered(failing, own)

    def of(self, statement: str) -> tuple[str, ...]:
        """The fallen connectors of it and below it, but for those to which it owes its status."""
        lost = self._below[statement] & ~self._decisive.get(statement, 0)
        return tuple(self._fallen[place] for place in bits(lost))

    def _lacks_reasons(self, statement: str) -> bool:
        """Whether the objections to the statement itself are not enough to explain its status."""
        built = self._built
        if (status := built.statuses[statement]) == "accepted":
            return False
        enough = ("in", "undecided") if status == "undecided" else ("in",)
        return not all(
            any(
                built.refutes(attack) and built.labels[winner] in enough
                for winner, attack in built.defeats_of.get(index, ())
            )
            for index in built.arguments_for[statement]
        )
