"""The critical questions of a reading's connectors, and what the file records about each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from argmine.critique.argument_types import NOVEL, Classification, type_of
from argmine.document.model import Connector, Considered, Entries, Graph, StanceType
from argmine.document.traversal import bearing_on
from argmine.errors import ArgmineError, did_you_mean
from argmine.resources import yaml_table
from argmine.text.words import capitalised, shorten

Part = TypeVar("Part")
QuestionKind = Literal["premise", "assumption", "exception", "counter"]

# In a question's `for`, this stands for every connector that has a premise with evidence.
EVIDENCE = "evidence"
PLACEHOLDER = re.compile(r"\{(premise|conclusion|lever)\}")
_SHORTEST_QUOTE = 24
STANCE_TYPES: Mapping[QuestionKind, StanceType] = {
    "premise": "undermines",
    "assumption": "undercuts",
    "exception": "undercuts",
    "counter": "rebuts",
}


@dataclass(frozen=True)
class Question:
    """An entry of a question file. `levers` is its `for`, and empty for every connector."""

    kind: QuestionKind
    ask: str
    levers: tuple[str, ...] = ()


class Ends(NamedTuple):
    """The statements that {premise}, {conclusion} and {lever} stand for."""

    premises: tuple[str, ...]
    conclusion: str
    lever: str


@dataclass(frozen=True)
class Asked:
    """A question, as it is put to one connector."""

    connector: str
    name: str
    kind: QuestionKind
    ask: str
    ends: Ends
    recorded: Considered | None
    # The stances that come from it.
    doubts: tuple[str, ...]

    @property
    def needs_reason(self) -> bool:
        """Does the burden lie on whoever raises it?"""
        return self.kind in ("exception", "counter")

    def narrowed_to(self, premise: str) -> "Asked":
        return replace(self, ends=self.ends._replace(premises=(premise,)))

    def wording(self, graph: Entries, width: int | None = None) -> str:
        return _worded(self.ask, graph, self.ends, width)

    @property
    def in_brief(self) -> str:
        """It says "the premise" and "the conclusion", and quotes neither."""
        words = PLACEHOLDER.sub(r"the \1", self.ask.replace(": {lever}", ""))
        return capitalised(words) if self.ask.startswith("{") else words


def questions_from(data: Mapping[str, Any]) -> dict[str, Question]:
    """The questions in the data of a question file."""
    return {
        name: Question(entry["kind"], entry["ask"], tuple(entry.get("for", ())))
        for name, entry in data.get("questions", {}).items()
    }


@cache
def built_in_questions() -> Mapping[str, Question]:
    return questions_from(yaml_table(Path(__file__).with_suffix(".yaml")))


class Questionnaire:
    """The questions of one reading. They depend on the types of its connectors."""

    def __init__(
        self,
        graph: Graph,
        types: Mapping[str, Classification] | None = None,
        questions: Mapping[str, Question] | None = None,
    ) -> None:
        self.graph, self.types = graph.unmerged, types or {}
        self._questions = built_in_questions() if questions is None else questions
        self._names_for = cache(self._applicable)
        self._doubts: dict[tuple[StanceType | None, str], list[str]] = defaultdict(list)
        for id, stance in self.graph.stances.items():
            if stance.question:
                self._doubts[stance.type, stance.target].append(id)

    def of(self, id: str) -> list[Asked]:
        """A connector's questions. One that was considered stays when the type changes."""
        if id not in self.graph.connectors:
            remedy = did_you_mean(id, self.graph.connectors)
            raise ArgmineError(f"there is no connector {shorten(id)}.{remedy}")
        connector, stances = self.graph.connectors[id], self.graph.stances
        lever = type_of(self.types[id].type).name if id in self.types else ""
        aims: list[tuple[StanceType, str]] = [("undercuts", id), ("rebuts", connector.conclusion)]
        aims += [("undermines", each) for each in connector.inputs]
        doubts = [doubt for aim in aims for doubt in self._doubts.get(aim, ())]
        names = [
            *self._names_for(lever, bool(self._with_evidence(connector))),
            *connector.questions,
            *(stances[doubt].question for doubt in doubts if stances[doubt].target == id),
        ]
        return [
            self._asked(id, name, tuple(each for each in doubts if stances[each].question == name))
            for name in dict.fromkeys(names)
        ]

    @cached_property
    def order(self) -> list[str]:
        """The connectors in the order in which to test them.

        First come those that a main claim rests on, the nearest first. Then come those behind
        the objections and replies on the way, and then the rest.
        """
        graph = self.graph
        claims = [*graph.main_claims]
        supporting = _below(claims, graph, Entries(connectors=graph.connectors))
        ordered = dict.fromkeys([*supporting, *_below(claims, graph, graph), *graph.connectors])
        return [id for id in ordered if id in graph.connectors]

    def named(self, id: str, name: str) -> Asked:
        asked = {each.name: each for each in self.of(id)}
        if name not in asked:
            remedy = did_you_mean(name, asked) or f" It has {', '.join(asked)}."
            raise ArgmineError(f"{id} has no question '{shorten(name)}'.{remedy}")
        return asked[name]

    def unconsidered(self, id: str) -> int:
        return sum(not (each.recorded or each.doubts) for each in self.of(id))

    def _applicable(self, lever: str, has_evidence: bool) -> list[str]:
        present = {lever, EVIDENCE} if has_evidence else {lever}
        return [
            name
            for name, question in self._questions.items()
            if not question.levers or present.intersection(question.levers)
        ]

    def _with_evidence(self, connector: Connector) -> tuple[str, ...]:
        statements = self.graph.statements
        return tuple(id for id in connector.inputs if id in statements and statements[id].evidence)

    def _asked(self, id: str, name: str, doubts: tuple[str, ...]) -> Asked:
        connector = self.graph.connectors[id]
        question = self._questions.get(name) or self._undefined(name, doubts)
        rated = self._with_evidence(connector) if EVIDENCE in question.levers else ()
        ask, ends = question.ask, _ends(connector)
        if not ends.lever:  # with no statement to quote, the type's own sentence stands in
            lever = (type_of(self.types[id].type) if id in self.types else NOVEL).lever
            ask = ask.replace("{lever}", lever[0].lower() + lever[1:].removesuffix("."))
        ends = ends._replace(premises=rated or ends.premises)
        return Asked(id, name, question.kind, ask, ends, connector.questions.get(name), doubts)

    def _undefined(self, name: str, doubts: Sequence[str]) -> Question:
        """A question from someone else's question file. Its stances tell what they can."""
        types = {self.graph.stances[id].type for id in doubts}
        kinds = [kind for kind, type in STANCE_TYPES.items() if type in types]
        return Question(
            kinds[0] if kinds else "exception",
            f"The question {name}, which none of the question files here defines.",
        )


def _below(claims: Sequence[str], graph: Graph, followed: Entries) -> list[str]:
    """All that bears on some claims through the links of `followed`, the nearest first."""
    bearing, links = bearing_on(followed), followed.links
    # In a debate, what bears on one instance bears on its claim and on the others.
    alike = {
        id: (claim, *statement.instances)
        for claim, statement in graph.statements.items()
        for id in (claim, *statement.instances)
    }
    reached, seen = list(claims), set(claims)
    for id in reached:
        below = [link for each in alike.get(id, [id]) for link in bearing.get(each, ())]
        for each in (*below, *(links[id].inputs if id in links else ())):
            if each not in seen:
                seen.add(each)
                reached.append(each)
    return reached


def as_because(graph: Entries, id: str, width: int | None = None) -> str:
    """A connector as "conclusion, because premise"."""
    return _worded("{conclusion}, because {premise}.", graph, _ends(graph.connectors[id]), width)


def spelled_lever(graph: Entries, id: str, code: str, width: int | None = None) -> str:
    """The lever of a type, as a sentence with the statements of a connector in it."""
    return _worded(type_of(code).lever, graph, _ends(graph.connectors[id]), width)


def filled(template: str, ends: Ends, quote: Callable[[str], Part]) -> Iterator[str | Part]:
    """The pieces of a wording, with a quotation of each statement that it speaks of."""
    named = {"premise": ends.premises, "conclusion": (ends.conclusion,), "lever": (ends.lever,)}
    for position, piece in enumerate(PLACEHOLDER.split(template)):
        if position % 2 == 0:
            yield piece
            continue
        for number, id in enumerate(named[piece]):
            if number:
                yield " together with " if number == 1 else " and "
            yield quote(id)


def _ends(connector: Connector) -> Ends:
    premises = tuple(id for role, id in connector.roles if role != "lever")
    return Ends(premises, connector.conclusion, connector.lever_statement)


def _worded(template: str, graph: Entries, ends: Ends, width: int | None) -> str:
    """With a `width`, a statement has at most that many characters, and the premises share them."""

    def quote(id: str) -> str:
        statement = graph.statements.get(id)
        text = " ".join(statement.text.split()).removesuffix(".") if statement else id
        if width:
            sharing = len(ends.premises) if id in ends.premises else 1
            text = shorten(text, max(width // sharing, _SHORTEST_QUOTE))
        return f"“{text}”"

    return "".join(filled(template, ends, quote))
