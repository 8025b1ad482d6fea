"""Why a statement has its status, and what the verdict turns on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from argmine.critique.critical_questions import Questionnaire
from argmine.document.checks import validate
from argmine.document.findings import blocking
from argmine.document.joining import documents_of
from argmine.document.model import Document, Graph
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError, did_you_mean
from argmine.explaining import summary, turning_points
from argmine.explaining.cruxes import Cruxes, Hinges
from argmine.explaining.facts import (
    CriticalQuestion,
    Critique,
    Facts,
    LostReasons,
    as_data,
    assessed,
)
from argmine.explaining.prose import (
    SHORT,
    Account,
    Lengths,
    Phrases,
    Point,
    Remark,
    Section,
    Sentence,
    Topic,
)
from argmine.explaining.reasons import about_link, objection_points, reason_points, uses
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import DEFAULTS, Options
from argmine.reasoning.weights import Origins


@dataclass(frozen=True, kw_only=True)
class Explanation(Facts):
    # The critical questions of its reasons, and the code of each reason that has a type.
    questions: tuple[CriticalQuestion, ...]
    types: Mapping[str, str]
    # In a debate, the keys of the documents that each reason and objection comes from. What the
    # debate itself says comes from none.
    documents: Mapping[str, tuple[str, ...]]
    account: Account  # the facts in words

    @property
    def lines(self) -> tuple[str, ...]:
        """The account as plain text. Make each line `printable` before it reaches a terminal."""
        return tuple(map(str, self.account.rows()))

    def record(self) -> dict[str, Any]:
        """What `explain --json` prints."""
        names = (each.name for each in fields(Explanation) if each.name != "account")
        facts = {name: as_data(getattr(self, name)) for name in names}
        cruxes = facts["cruxes"]
        return facts | {
            "cruxes": [crux["stances"] for crux in cruxes],
            "crux_sides": [crux["sides"] for crux in cruxes],
            "lines": self.lines,
        }


def explain(
    document: Document,
    reading: str | None,
    id: str,
    options: Options = DEFAULTS,
    lengths: Lengths = SHORT,
    questionnaire: Questionnaire | None = None,
) -> Explanation:
    """Explain one statement. Other readings that have errors are not compared."""
    reading = reading or document.main_reading
    others = [name for name in document.reading_names if name != reading]
    findings = validate(document) if others else []
    names = [reading, *(name for name in others if not blocking(findings, name))]
    evaluations = {name: Evaluation(graph_of(document, name), options) for name in names}
    return Explainer(evaluations, reading, graph_of(document), questionnaire).explain(id, lengths)


class Explainer:
    """Explains the statements of one of some readings. Its explanations share their work."""

    def __init__(
        self,
        readings: Mapping[str, Evaluation],
        reading: str,
        main: Graph,
        questionnaire: Questionnaire | None = None,
    ) -> None:
        """`main` is the graph in which assessments are made.

        Without a `questionnaire`, no connector has a type, and the questions are built in.
        """
        self._evaluation = evaluation = readings[reading]
        graph = evaluation.graph
        self._reading = reading
        self._compared = {name: each for name, each in readings.items() if not each.refusal}
        self._not_compared = tuple(name for name in readings if name not in self._compared)
        self._assessments = assessed(graph, main)
        self._critique = Critique(questionnaire or Questionnaire(graph), evaluation)
        self._origins = Origins(graph)
        self._hinges = Hinges(evaluation)
        self._cruxes = Cruxes(evaluation)
        self._lost_reasons = LostReasons(evaluation.grounds)

    def explain(self, id: str, lengths: Lengths = SHORT) -> Explanation:
        """An instance gets the explanation of its claim, under its own ID and wording."""
        if id not in self._evaluation.statuses:
            raise ArgmineError(self._why_unknown(id))
        facts, graph = self._facts(id), self._evaluation.graph
        connectors = [each.connector for each in facts.reasons]
        links = [*connectors, *(each.stance for each in facts.objections)]
        links += (undercut.stance for each in facts.reasons for undercut in each.undercuts)
        types = self._critique.questionnaire.types
        return Explanation(
            **vars(replace(facts, id=id)),
            questions=tuple(each for link in connectors for each in self._critique.of(link)),
            types={link: types[link].type for link in connectors if link in types},
            documents={link: keys for link in links if (keys := documents_of(graph, link))},
            account=self._worded(facts, id, lengths),
        )

    def account(self, id: str, lengths: Lengths = SHORT) -> Account:
        """The words of its explanation alone, which is quicker."""
        return self._worded(self._facts(id), id, lengths)

    def explain_link(self, id: str, lengths: Lengths = SHORT) -> tuple[Sentence, list[Section]]:
        """A title for a connector or a stance, and what is said below it."""
        words = Phrases(self._evaluation, self._assessments, lengths)
        title, outcome = about_link(words, id)
        if id in words.graph.stances:
            return title, [Section("objections", "What became of it", (outcome,))]
        sections = [Section("reasons", "What became of it", (outcome,))]
        if asked := tuple(summary.questions_of(words, self._critique, id)):
            sections.append(Section("questions", "Critical questions", asked))
        return title, sections

    def _worded(self, facts: Facts, asked: str, lengths: Lengths) -> Account:
        """`asked` is the statement of the facts, or one of its instances."""
        words = Phrases(self._evaluation, self._assessments, lengths, subject=facts.id)
        title = f"{asked} is {facts.status}: “", Remark(words.text(asked)), "”"
        what_happened = summary.what_happened(words, facts)
        objections = [each for each in facts.objections if each.outcome != "explains"]
        explanations = [each for each in facts.objections if each.outcome == "explains"]
        parts: list[tuple[Topic, str, Iterable[Point]]] = [
            ("instances", "Who makes this claim", summary.instances(words, facts)),
            ("reasons", "Reasons", reason_points(words, facts.reasons)),
            ("objections", "Objections", objection_points(words, objections)),
            ("explains", "What explains it", objection_points(words, explanations)),
            ("origins", "Evidence that is the same", summary.shared_origins(words, facts)),
            ("rests_on", "What it rests on", turning_points.rests_on(words, facts)),
            ("cruxes", "What would settle it", turning_points.cruxes(words, facts)),
            (
                "lost_reasons",
                "Lost reasons, which leave its status as it is",
                turning_points.lost_reasons(words, facts),
            ),
            ("hinges", "What it hinges on", turning_points.hinges(words, facts)),
            ("questions", "Critical questions", summary.questions(words, self._critique, facts)),
            ("uses", "What it supports and attacks", uses(words, facts.used_by)),
        ]
        # The points are worded here, in the order in which they are read.
        sections = [Section(topic, heading, tuple(points)) for topic, heading, points in parts]
        return Account(
            title,
            what_happened,
            summary.assessment(facts.assessment),
            summary.weight(words, facts),
            tuple(section for section in sections if section.points),
            words.is_cut,
        )

    def _facts(self, asked: str) -> Facts:
        id = self._evaluation.graph.claim_for(asked)
        evaluation, status = self._evaluation, self._evaluation.statuses[id]
        graph, weights = evaluation.graph, evaluation.weights
        reasons, objections = evaluation.grounds.reasons(id), evaluation.grounds.objections(id)
        pro = [*graph.statements[id].instances, *(each.connector for each in reasons)]
        con = [each.stance for each in objections if each.stance in weights.push]
        hinges = self._hinges.of(id)
        return Facts(
            id=id,
            reading=self._reading,
            status=status,
            acceptance=evaluation.acceptance(id),
            assessment=self._assessments.get(asked),
            strength=weights.strength[id],
            rated=weights.rated[id],
            standard=weights.standard[id],
            sources=weights.sources[id],
            shared_origins=(*self._origins.shared(pro), *self._origins.shared(con)),
            reasons=reasons,
            objections=objections,
            used_by=tuple(evaluation.grounds.uses.get(id, ())),
            rests_on=self._hinges.rests_on(id),
            cruxes=self._cruxes.of(id),
            lost_reasons=self._lost_reasons.of(id),
            hinge_stances={each: hinges[each] for each in hinges if each in graph.stances},
            hinge_judgements={each: hinges[each] for each in hinges if each in graph.judgements},
            hinge_readings={
                name: there
                for name, other in self._compared.items()
                if (there := other.statuses.get(asked)) != status
            },
            not_compared=self._not_compared,
            instances=graph.statements[id].instances,
        )

    def _why_unknown(self, id: str) -> str:
        graph = self._evaluation.graph
        if link := graph.links.get(id):
            return (
                f"{id} is a link, not a statement. Ask about a statement; this link bears on "
                f"{link.target}."
            )
        for name, other in self._compared.items():
            if id in other.statuses:
                return f"{id} is not in reading {self._reading}. Try: --reading {name}"
        hint = did_you_mean(id, self._evaluation.statuses) or " For the IDs, see: argmine show"
        return f"there is no statement {id} in reading {self._reading}.{hint}"
