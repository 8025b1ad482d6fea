"""One reading with all that the report says about it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from argmine.document.argument_types import type_of
from argmine.document.assessments import stale
from argmine.document.data import to_data
from argmine.document.model import Graph, Stance, Statement
from argmine.document.readings import changes_of, differences, graph_of
from argmine.document.traversal import bearing_on, uses
from argmine.exporting.output import Subject
from argmine.reasoning.arguments import TooManyArgumentsError
from argmine.reasoning.evaluation import statuses
from argmine.reasoning.explanation import Explainer
from argmine.reasoning.ratings import counts
from argmine.reasoning.weights import weigh
from argmine.report._card import Account, Grounds, account, grounds
from argmine.report._drawing import Drawing, draw
from argmine.report._figures import Figure, figures
from argmine.storage.type_file import TypeFile


class ReadingView:
    """What the templates ask of the reading at position `number`."""

    def __init__(self, subjects: Sequence[Subject], number: int, types: TypeFile) -> None:
        self._subject = subject = subjects[number]
        self.number, self.name, self.language = number, subject.reading, subject.document.language
        self.graph = graph = subject.graph
        self.links = graph.links
        self._bearing, self._uses = bearing_on(graph), uses(graph)
        self._types = types.in_reading(subject.document, self.name)

        # A reading with too many arguments is shown all the same, with empty statuses.
        self.statuses: Mapping[str, str] = dict.fromkeys(graph.statements, "")
        self.why_unevaluated, self._explainer = "", None
        try:
            graphs = {each.reading: each.graph for each in subjects}
            self._explainer = Explainer(graphs, self.name, subject.options)
            self.statuses = statuses(graph, subject.options)
        except TooManyArgumentsError as error:
            self.why_unevaluated = str(error)
        self.weights = weigh(graph, subject.options)
        self.stale = _stale(graph, graph_of(subject.document))
        self.assessed_elsewhere = set(stale(graph)) - self.stale

        # With none marked, the final conclusions stand in for the main claims.
        self.claims = graph.main_claims or [
            id
            for id in graph.statements
            if id not in self._uses and any(on in graph.connectors for on in self._on(id))
        ]
        self.figures = figures(graph)
        self._figure_of = {id: n for n, each in enumerate(self.figures, 1) for id in each.layers}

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
        numbers = sorted({self._figure_of[link] for link in self._on(id)})
        later = (number for number in numbers if number > figure or figure not in numbers)
        return next(later, None)

    def account(self, id: str) -> Account:
        if self._explainer is None:
            return Account("No status: this reading is too large to evaluate.")
        return account(self._explainer.explain(id))

    def grounds(self, id: str) -> Grounds:
        return grounds(self.graph, self._bearing, id)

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
        yield "main claim" * (id in self.graph.main_claims)
        yield "reconstructed: not in the text" * statement.reconstructed
        yield "in no argument" * (id not in self._uses and id not in self._bearing)
        yield "axiom" * statement.axiom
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
                "stale" * found.stale,
            ]
            yield f"type: {type_of(found.type).name} ({', '.join(filter(None, details))})"


def _stale(graph: Graph, main: Graph) -> set[str]:
    """A verdict on the main graph is not out of date just because another reading differs."""
    inherited = {
        id
        for id, statement in graph.statements.items()
        if id in main.statements and main.statements[id].assessment == statement.assessment
    }
    return (set(stale(graph)) - inherited) | (set(stale(main)) & inherited)


def _on_stance(stance: Stance) -> Iterator[str]:
    if stance.confidence is not None:
        yield f"confidence {stance.confidence:g}"
    if stance.conditions_differ:
        yield f"conditions differ: {stance.conditions_differ}"
