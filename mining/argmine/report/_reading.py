"""One reading with all that the report says about it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import groupby
from urllib.parse import quote

from argmine.document.joining import instances_of
from argmine.document.model import Graph, Stance, Statement
from argmine.document.readings import changes_of, differences
from argmine.document.traversal import bearing_on, uses
from argmine.exporting.output import Subject
from argmine.reasoning.answers import has_answer
from argmine.reasoning.assessed import assessed
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.explanation import Explainer
from argmine.reasoning.ratings import counts
from argmine.reasoning.wording import summary
from argmine.reasoning.wording.answer import Answer, answer
from argmine.reasoning.wording.phrases import Lengths
from argmine.reasoning.wording.prose import Account, Section, Sentence
from argmine.reasoning.wording.terms import tally_text, weight_text
from argmine.report import _remarks
from argmine.report._claims import Act, by_voice, claims_by_document
from argmine.report._drawing import Drawing, draw
from argmine.report._maps import Map, Maps
from argmine.report._outline import Row, outline_rows
from argmine.storage.question_file import questionnaire_of

# A page has no --all, so a card has all of a statement's own links. Each link is on few cards.
_LENGTHS = Lengths(links=None)
# What JavaScript's encodeURIComponent leaves as it is, and the colon of a qualified ID.
_UNQUOTED = "!'()*:"


class ReadingView:
    """What the templates ask of one reading."""

    def __init__(self, subject: Subject, readings: Mapping[str, Evaluation], main: Graph) -> None:
        self._subject, self.name = subject, subject.reading
        self.prefix = quote(self.name, _UNQUOTED)
        self.graph = graph = subject.graph
        self.statements, self.links = graph.all_statements, graph.links
        self._bearing, self._uses = bearing_on(graph), uses(graph)
        questionnaire, self.notices = questionnaire_of(subject.path, subject.document, self.name)
        self._types = questionnaire.types
        self.assessments = assessed(graph, main)
        self.maps = Maps(graph)

        # A reading that is too large to evaluate is shown all the same, with empty statuses.
        self._evaluation = readings[self.name]
        self.why_unevaluated = self._evaluation.refusal
        self._explainer = (
            None if self.why_unevaluated else Explainer(readings, self.name, main, questionnaire)
        )
        self.weights = self._evaluation.weights
        self.statuses: Mapping[str, str] = self.weights.status or dict.fromkeys(self.statements, "")

        # With none marked, the final conclusions stand in for the main claims.
        self.claims = graph.main_claims or [
            id
            for id in graph.statements
            if id not in self._uses and any(on in graph.connectors for on in self._on(id))
        ]

    def key(self, name: str | int) -> str:
        """The address of an entry or a map, and its element's ID. No entry's ID is a number."""
        return f"{self.prefix}/{quote(str(name), _UNQUOTED)}"

    def keys(self, ids: Iterable[str]) -> str:
        return " ".join(map(self.key, ids))

    def language(self, id: str) -> str:
        return self._subject.document.document_of(id).language

    def has_passage(self, id: str) -> bool:
        return bool(self.statements[id].at and self._subject.document.document_of(id).text)

    def is_drawn(self, statement: str) -> bool:
        return statement in self._uses or statement in self._bearing

    def instances(self, id: str) -> list[str]:
        """The statements that make a claim. Any other statement makes itself."""
        return list(instances_of(self.graph, id))

    def kind(self, id: str) -> str:
        """How a link is drawn, whatever became of it."""
        if not isinstance(link := self.links[id], Stance):
            return "support"
        return "attack" if counts(link, self._subject.options) else "uncounted"

    def outcome(self, link: str) -> str:
        return self._evaluation.grounds.outcome(link) if self._explainer else ""

    def drawing(self, map: Map) -> Drawing:
        return draw(self.graph, map.links)

    def account(self, id: str) -> Account:
        if self._explainer:
            return self._explainer.explain(id, _LENGTHS).account
        no_status = ("It has no status, because this reading is too large to evaluate.",)
        assessment = summary.assessment(self.assessments.get(id))
        return Account((), no_status, assessment, (self.weight(id),), sections=(), is_cut=False)

    def link_account(self, id: str) -> tuple[Sentence, list[Section]]:
        if self._explainer:
            return self._explainer.explain_link(id, _LENGTHS)
        link = self.links[id]
        return (f"From {', '.join(link.inputs)} to {link.target}",), []

    def weight(self, id: str) -> str:
        return weight_text(self.weights.strength[id], self.weights.rated[id])

    def tally(self, line: str) -> str:
        return tally_text(self._evaluation.tallies[line]) if self._explainer else ""

    def remarks(self, id: str) -> list[str]:
        """What else is recorded about a statement or a link."""
        entry = self.links.get(id) or self.statements[id]
        if isinstance(entry, Statement):
            recorded = _remarks.on_statement(entry, quoting=not self.has_passage(id))
            remarks = [*self._roles(id), *recorded]
        elif isinstance(entry, Stance):
            remarks = list(_remarks.on_stance(entry))
        else:
            remarks = list(_remarks.on_type(self._types.get(id)))
        rating = f"rated {entry.strength}" if entry.strength else ""
        return [remark for remark in (rating, *remarks, entry.note) if remark]

    @cached_property
    def answer(self) -> Answer | None:
        """Only a debate, or a file with issues, has one."""
        document = self._subject.document
        if self._explainer and has_answer(document, self.graph):
            return answer(document, self.name, self._evaluation, _LENGTHS)
        return None

    @property
    def claims_by_document(self) -> dict[str, dict[str, list[Act]]]:
        return claims_by_document(self.graph)

    @cached_property
    def outline(self) -> list[Row]:
        return outline_rows(self.graph)

    @cached_property
    def outlined(self) -> set[str]:
        return {id for row in self.outline for id in (row.id, row.link)}

    @property
    def status_counts(self) -> Counter[str]:
        return Counter(self.statuses[id] for id in self.graph.statements)

    @property
    def outcome_counts(self) -> dict[str, Counter[str]]:
        sections = {"argument": self.graph.connectors, "stance": self.graph.stances}
        return {noun: Counter(map(self.outcome, links)) for noun, links in sections.items()}

    @property
    def by_voice(self) -> dict[str | None, list[str]]:
        return by_voice(self.graph)

    @property
    def changes(self) -> str:
        """How the reading differs from the main one."""
        document = self._subject.document
        changes = changes_of(document, self.name)
        listed = [f"{key} brings its reading {name}" for key, name in changes.use.items()]
        listed += (
            f"{kind} " + ", ".join(f"{d.id} into {d.into}" if d.into else d.id for d in group)
            for kind, group in groupby(differences(changes), key=lambda each: each.kind)
        )
        return f"Against {document.main_reading}: {'; '.join(listed)}." if listed else ""

    @property
    def warnings(self) -> Iterator[str]:
        """The first of each kind. They name no path, which could give the annotator away."""
        warnings = self._subject.warnings
        for code, number in Counter(each.code for each in warnings).items():
            message = next(each.message for each in warnings if each.code == code)
            more = f" ({number - 1:,} more like this.)" if number > 1 else ""
            yield f"The annotation file has a warning ({code}): {message}{more}"

    @property
    def caveats(self) -> Iterator[str]:
        if self._explainer and self.links and "attack" not in map(self.kind, self.links):
            yield "No objection counts here, so all that has a basis is accepted for that alone."
        if unsettled := self.weights.unsettled:
            yield f"Do not rely on the weights: they did not settle at {', '.join(unsettled)}."

    def _on(self, id: str) -> list[str]:
        return self._bearing.get(id, [])

    def _roles(self, id: str) -> Iterator[str]:
        if id in self.graph.main_claims:
            yield "main claim"
        if id in self.graph.statements and not self.is_drawn(id):
            yield "in no argument"
