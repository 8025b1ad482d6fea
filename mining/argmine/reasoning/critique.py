"""What became of the critical questions of a reading."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

from argmine.document.critical_questions import Asked, QuestionKind, Questionnaire
from argmine.reasoning.evaluation import Evaluation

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
        evaluated = self._evaluation
        found = (
            {evaluated.grounds.objection(id).outcome for id in asked.doubts} if evaluated else set()
        )
        recorded = asked.recorded or ("open" if asked.doubts else "unconsidered")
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
