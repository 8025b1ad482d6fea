"""One reading with all that the report says about it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

from argmine.document.argument_types import type_of
from argmine.document.data import to_data
from argmine.document.model import Stance, Statement
from argmine.document.readings import changes_of, differences
from argmine.document.traversal import bearing_on, uses
from argmine.exporting.output import Subject
from argmine.reasoning.assessed import assessed
from argmine.reasoning.explanation import Explainer, Readings
from argmine.reasoning.ratings import counts
from argmine.reasoning.weights import weigh
from argmine.reasoning.wording import summary
from argmine.reasoning.wording.phrases import Lengths
from argmine.reasoning.wording.prose import Account
from argmine.reasoning.wording.terms import tally_text, weight_text
from argmine.report._drawing import Drawing, draw
from argmine.report._figures import Figure, figures
from argmine.storage.question_file import questionnaire_of

# A page has no --all, so a card has all of a statement's own links. Each link is on few cards.
_LENGTHS = Lengths(links=None)


class ReadingView:
    """What the templates ask of the reading at position `number`."""

    def __init__(self, subject: Subject, number: int, readings: Readings) -> None:
        self._subject = subject
        self.number, self.name, self.language = number, subject.reading, subject.document.language
        self.graph = graph = subject.graph
        self.links = graph.links
        self._bearing, self._uses = bearing_on(graph), uses(graph)
        questionnaire, self.notices = questionnaire_of(subject.path, subject.document, self.name)
        self._types = questionnaire.types
        self.assessments = assessed(graph, readings.main)

        # A reading that is too large to evaluate is shown all the same, with empty statuses.
        self.why_unevaluated = str(readings.refused.get(self.name, ""))
        self._explainer = (
            None
            if self.why_unevaluated
            else Explainer(readings, self.name, questionnaire=questionnaire)
        )
        self.weights = self._explainer.weights if self._explainer else weigh(graph, subject.options)
        self.statuses: Mapping[str, str] = self.weights.status or dict.fromkeys(
            graph.statements, ""
        )

        # With none marked, the final conclusions stand in for the main claims.
        self.claims = graph.main_claims or [
            id
            for id in graph.statements
            if id not in self._uses and any(on in graph.connectors for on in self._on(id))
        ]
        self.figures = figures(graph)
        self._figures_on: dict[str, list[int]] = defaultdict(list)
        for figure_number, figure in enumerate(self.figures, 1):
            for target in {self.links[id].target for id in figure.layers}:
                self._figures_on[target].append(figure_number)

    def drawing(self, figure: Figure) -> Drawing:
        return draw(self.graph, {id: self.links[id] for id in figure.layers})

    def key(self, name: str | int) -> str:
        """The anchor of a statement or a figure. No ID begins with a digit."""
        return f"{self.number}:{name}"

    def kind(self, id: str) -> str:
        """How a link is drawn."""
        if not isinstance(link := self.links[id], Stance):
            return "support"
        return "attack" if counts(link, self._subject.options) else "idle"

    def continued_in(self, id: str, figure: int) -> int | None:
        """The next figure that shows more of what bears on a statement."""
        numbers = self._figures_on.get(id, [])
        later = bisect_right(numbers, figure)
        if later and numbers[later - 1] == figure:
            return numbers[later] if later < len(numbers) else None
        return numbers[0] if numbers else None

    def account(self, id: str) -> Account:
        if self._explainer:
            return self._explainer.explain(id, _LENGTHS).account
        no_status = ("It has no status, because this reading is too large to evaluate.",)
        assessment = summary.assessment(self.assessments.get(id))
        return Account((), no_status, assessment, (self.weight(id),), sections=(), is_cut=False)

    def weight(self, id: str) -> str:
        return weight_text(self.weights.strength[id], self.weights.rated[id])

    def tally(self, line: str) -> str:
        return tally_text(self._explainer.outcomes.tallies[line]) if self._explainer else ""

    def remarks(self, id: str) -> list[str]:
        """What else is recorded about a statement or a link."""
        entry = self.links.get(id) or self.graph.statements[id]
        if isinstance(entry, Statement):
            remarks = self._on_statement(id, entry)
        elif isinstance(entry, Stance):
            remarks = _on_stance(entry)
        else:
            remarks = self._on_type(id)
        rating = f"rated {entry.strength}" if entry.strength else ""
        return [remark for remark in (rating, *remarks, entry.note) if remark]

    @property
    def changes(self) -> str:
        """How the reading differs from the main one."""
        document = self._subject.document
        listed = "; ".join(
            f"{kind} " + ", ".join(f"{d.id} into {d.into}" if d.into else d.id for d in group)
            for kind, group in groupby(
                differences(changes_of(document, self.name)), key=lambda each: each.kind
            )
        )
        return listed and f"Against {document.main_reading}: {listed}."

    @property
    def caveats(self) -> Iterator[str]:
        if self._explainer and self.links and "attack" not in map(self.kind, self.links):
            yield "No objection counts here, so all that has a basis is accepted for that alone."
        if unsettled := self.weights.unsettled:
            yield f"Do not rely on the weights: they did not settle at {', '.join(unsettled)}."

    def _on(self, id: str) -> list[str]:
        return self._bearing.get(id, [])

    def _on_statement(self, id: str, statement: Statement) -> Iterator[str]:
        if id in self.graph.main_claims:
            yield "main claim"
        if statement.reconstructed:
            yield "reconstructed: not in the text"
        if id not in self._uses and id not in self._bearing:
            yield "in no argument"
        if statement.axiom:
            yield "axiom"
        if statement.evidence:
            axes = to_data(statement.evidence).items()
            given = (f"{axis} {value}" for axis, value in axes if not axis.startswith("x-"))
            yield ", ".join(given).replace("_", " ")
        if statement.span and not self._subject.document.text:
            yield f"“{statement.span}”"
        yield statement.context

    def _on_type(self, id: str) -> Iterator[str]:
        if found := self._types.get(id):
            details = [
                found.type,
                f"by a {found.by}",
                "" if found.confidence is None else f"confidence {found.confidence:.2f}",
                f"runner-up {found.runner_up}" if found.runner_up else "",
                "stale" if found.stale else "",
            ]
            yield f"type: {type_of(found.type).name} ({', '.join(filter(None, details))})"


def _on_stance(stance: Stance) -> Iterator[str]:
    if stance.confidence is not None:
        yield f"confidence {stance.confidence:g}"
    if stance.conditions_differ:
        yield f"conditions differ: {stance.conditions_differ}"
