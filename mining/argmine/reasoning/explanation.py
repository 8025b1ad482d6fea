"""Why a statement has its status, and what the verdict turns on."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from argmine.document.checks import validate
from argmine.document.critical_questions import Questionnaire
from argmine.document.findings import blocking
from argmine.document.joining import documents_of
from argmine.document.model import Document, Graph
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError, did_you_mean
from argmine.reasoning.arguments import TooManyArgumentsError
from argmine.reasoning.assessed import assessed
from argmine.reasoning.critique import Critique
from argmine.reasoning.cruxes import Cruxes
from argmine.reasoning.evaluation import Search
from argmine.reasoning.facts import Facts
from argmine.reasoning.hinges import Hinges
from argmine.reasoning.independence import Origins
from argmine.reasoning.lost_reasons import LostReasons
from argmine.reasoning.options import DEFAULTS, Options
from argmine.reasoning.outcomes import Outcomes
from argmine.reasoning.weights import weigh
from argmine.reasoning.wording.account import account, link_account
from argmine.reasoning.wording.phrases import SHORT, Lengths, Phrases
from argmine.reasoning.wording.prose import Account, Section, Sentence


@dataclass(frozen=True, kw_only=True)
class Explanation(Facts):
    account: Account  # the facts in words

    @property
    def lines(self) -> tuple[str, ...]:
        """The account as plain text. Make each line `printable` before it reaches a terminal."""
        return tuple(map(str, self.account.rows()))

    def record(self) -> dict[str, Any]:
        """What `explain --json` prints."""
        facts = asdict(Facts(**{each.name: getattr(self, each.name) for each in fields(Facts)}))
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
    graphs = {name: graph_of(document, name) for name in names}
    readings = Readings(graphs, graph_of(document), options)
    return Explainer(readings, reading, questionnaire=questionnaire).explain(id, lengths)


class Readings:
    """Readings of one document, each evaluated once, however many explanations compare it."""

    def __init__(
        self, graphs: Mapping[str, Graph], main: Graph, options: Options = DEFAULTS
    ) -> None:
        self.main = main  # where assessments are made, whether or not it is among the graphs
        self.evaluated: dict[str, Outcomes] = {}
        self.refused: dict[str, TooManyArgumentsError] = {}
        for name, graph in graphs.items():
            try:
                self.evaluated[name] = Outcomes(graph, options)
            except TooManyArgumentsError as error:
                self.refused[name] = error


class Explainer:
    """Explains the statements of one of these readings. Its explanations share their work."""

    def __init__(
        self,
        readings: Readings,
        reading: str,
        timeout: float | None = None,
        questionnaire: Questionnaire | None = None,
    ) -> None:
        """Without a `questionnaire`, no connector has a type, and the questions are built in."""
        if reading in readings.refused:
            raise readings.refused[reading]
        self._readings, self._reading = readings, reading
        self.outcomes = outcomes = readings.evaluated[reading]
        graph, built, options = outcomes.graph, outcomes.built, outcomes.options
        self.weights = weigh(graph, options, outcomes)
        self._assessments = assessed(graph, readings.main)
        self._critique = Critique(questionnaire or Questionnaire(graph), outcomes)
        self._origins = Origins(graph)
        self._hinges = Hinges(graph, built)
        self._cruxes = Cruxes(graph, built)
        self._lost_reasons = LostReasons(graph, built, outcomes.grounds)
        self._search = Search(graph, built, options, timeout)

    def explain(self, id: str, lengths: Lengths = SHORT) -> Explanation:
        """An instance gets the explanation of its claim, under its own ID and wording."""
        if id not in self.outcomes.statuses:
            raise ArgmineError(self._why_unknown(id))
        claim = self.outcomes.graph.claim_of.get(id, id)
        facts = self._facts(claim, id)
        words = Phrases(self.outcomes, self._assessments, lengths, subject=claim)
        return Explanation(
            **vars(replace(facts, id=id)), account=account(words, facts, id, self._critique)
        )

    def explain_link(self, id: str, lengths: Lengths = SHORT) -> tuple[Sentence, list[Section]]:
        """A title for a connector or a stance, and what is said below it."""
        return link_account(Phrases(self.outcomes, self._assessments, lengths), id, self._critique)

    def _facts(self, id: str, asked: str) -> Facts:
        outcomes, status = self.outcomes, self.outcomes.statuses[id]
        graph = outcomes.graph
        reasons, objections = outcomes.grounds.reasons(id), outcomes.grounds.objections(id)
        links = [*(each.connector for each in reasons), *(each.stance for each in objections)]
        links += (undercut.stance for each in reasons for undercut in each.undercuts)
        connectors, types = [each.connector for each in reasons], self._critique.questionnaire.types
        pro = [*graph.statements[id].instances, *(each.connector for each in reasons)]
        con = [each.stance for each in objections if each.stance in self.weights.push]
        return Facts(
            id=id,
            reading=self._reading,
            status=status,
            acceptance=self._search.acceptance(id),
            assessment=self._assessments.get(asked),
            strength=self.weights.strength[id],
            rated=self.weights.rated[id],
            standard=self.weights.standard[id],
            sources=self.weights.sources[id],
            shared_origins=(*self._origins.shared(pro), *self._origins.shared(con)),
            reasons=reasons,
            objections=objections,
            questions=tuple(each for link in connectors for each in self._critique.of(link)),
            types={link: types[link].type for link in connectors if link in types},
            used_by=tuple(outcomes.uses.get(id, ())),
            rests_on=self._hinges.rests_on(id),
            cruxes=self._cruxes.of(id),
            lost_reasons=self._lost_reasons.of(id),
            hinge_stances=self._hinges.of(id),
            hinge_readings={
                name: there
                for name, other in self._readings.evaluated.items()
                if (there := other.statuses.get(asked)) != status
            },
            not_compared=tuple(self._readings.refused),
            instances=graph.statements[id].instances,
            documents={link: keys for link in links if (keys := documents_of(graph, link))},
        )

    def _why_unknown(self, id: str) -> str:
        graph = self.outcomes.graph
        if link := graph.links.get(id):
            return (
                f"{id} is a link, not a statement. Ask about a statement; this link bears on "
                f"{link.target}."
            )
        for name, other in self._readings.evaluated.items():
            if id in other.statuses:
                return f"{id} is not in reading {self._reading}. Try: --reading {name}"
        hint = did_you_mean(id, self.outcomes.statuses) or " For the IDs, see: argmine show"
        return f"there is no statement {id} in reading {self._reading}.{hint}"
