"""One reading with all that the report says about it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from argmine.critique.argument_types import Classification, type_of
from argmine.debates.answer import Answer, answer, has_answer
from argmine.document.ids import to_data
from argmine.document.joining import Conflicts, documents_of, instances_of
from argmine.document.labels import in_words
from argmine.document.model import Document, Graph, Stance, Statement, key_of
from argmine.document.outline import ROLE_LETTERS, outline
from argmine.document.readings import changes_of, differences
from argmine.document.traversal import bearing_on, uses
from argmine.document.voices import is_analysts
from argmine.explaining import summary
from argmine.explaining.explanation import Explainer
from argmine.explaining.facts import assessed
from argmine.explaining.prose import Account, Lengths, Section, Sentence, tally_text, weight_text
from argmine.formats.output import Subject
from argmine.ordering import needs_first
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.ratings import counts
from argmine.reasoning.weights import Weights
from argmine.report.maps import Drawing, Map, Maps, draw, printed_scales
from argmine.storage.critique_files import questionnaire_of

_ROLES = {letter: role for role, letter in ROLE_LETTERS.items()}
_ROWS_AT_FIRST = 40
# A page has no --all, so a card has all of a statement's own links. Each link is on few cards.
_LENGTHS = Lengths(links=None, rivals=3)
# An issue with more positions is shown as a whole, without the rebuttal for each pair of them.
_FEW_POSITIONS = 5
_STATES = "states it"


@dataclass(frozen=True)
class Row:
    id: str  # of a statement or a line of argument
    depth: int
    link: str  # the one that the statement is an input of
    role: str
    repeat: bool  # whether what bears on it stands further up
    below: int = 0  # the number of rows that fold into it
    folded: bool = False


class Act(NamedTuple):
    """What a document does about a claim, with which statement, and through which link."""

    verb: str
    statement: str
    link: str = ""


class ReadingView:
    """What a page says of one reading, before any of it is markup."""

    def __init__(self, subject: Subject, readings: Mapping[str, Evaluation], main: Graph) -> None:
        self._subject, self.name, self._readings = subject, subject.reading, readings
        self.look, self.outcome = cache(self._look), cache(self._outcome)
        self.graph = graph = subject.graph
        self.statements, self.links = graph.all_statements, graph.links
        left_out = in_large_issues(graph)
        stances = {id: each for id, each in graph.stances.items() if id not in left_out}
        self.drawn = replace(graph, stances=stances)
        self._bearing, self._uses = bearing_on(self.drawn), uses(self.drawn)
        self._positions = {id for issue in graph.issues.values() for id in issue.positions}
        questionnaire, self.notices = questionnaire_of(subject.path, subject.document, self.name)
        self._types = questionnaire.types
        self.assessments = assessed(graph, main)
        self.maps = Maps(self.drawn)

        # A reading that is too large to evaluate is shown all the same, with empty statuses.
        self._evaluation = readings[self.name]
        self.why_unevaluated = self._evaluation.refusal
        self._explainer = (
            None if self.why_unevaluated else Explainer(readings, self.name, main, questionnaire)
        )
        self.weights = self._evaluation.weights
        self.statuses: Mapping[str, str] = self.weights.status or dict.fromkeys(self.statements, "")

        self.claims = claims_of(graph)

    def places(self, id: str) -> Iterator[str]:
        """The sections in which an entry is shown."""
        is_link = id in self.links
        statements = self.graph.link_as_written(id).inputs if is_link else self.instances(id)
        if any(map(self.has_passage, statements)):
            yield "text"
        if is_link or self.is_drawn(id):
            yield "map"
        if id in self.outlined:
            yield "outline"

    def _look(self, link: str) -> str:
        return f"{self.kind(link)} {self.outcome(link)}"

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

    def _outcome(self, link: str) -> str:
        return self._evaluation.grounds.outcome(link) if self._explainer else ""

    @cached_property
    def figures(self) -> list[tuple[Map, Drawing, float]]:
        """Each map with its drawing, and the scale at which that is printed."""
        drawings = list(map(self.drawing, self.maps.all))
        return list(zip(self.maps.all, drawings, printed_scales(drawings), strict=True))

    def drawing(self, map: Map) -> Drawing:
        return draw(self.drawn, map.links)

    def differing_from(self, first: "ReadingView") -> set[str]:
        """The entries whose cards may differ from those in the first reading."""
        ids = {*self.statements, *self.links, *first.statements, *first.links}
        if not (self._explainer and first._explainer) or self.graph.issues != first.graph.issues:
            return ids
        # What would settle a statement is told with its effect on all others.
        undecided = (id for id, status in self.statuses.items() if status == "undecided")
        differing = [id for id in ids if self._recorded(id) != first._recorded(id)]
        return {*undecided, *_reached_by(differing, [self.graph, first.graph])}

    def _recorded(self, id: str) -> object:
        """What is known of an entry by itself."""
        graph, lines = self.graph, self._evaluation.lines_of.get(id, ())
        return (
            *(graph.get(id), graph.unmerged.get(id), id in graph.main_claims),
            *(self._types.get(id), self.assessments.get(id), self.statuses.get(id)),
            [graph.judgements[name] for name in graph.judged_by.get(id, ())],
            [(graph.lines[line], self.tally(line)) for line in lines],
        )

    def account(self, id: str) -> Account:
        if self._explainer:
            return self._explainer.account(id, _LENGTHS)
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

    def remarks(self, id: str) -> Iterator[str]:
        """What else is recorded about a statement or a link."""
        entry = self.links.get(id) or self.statements[id]
        if isinstance(entry, Statement):
            recorded = _on_statement(entry, quoting=not self.has_passage(id))
            found = [*self._roles(id), *recorded]
        elif isinstance(entry, Stance):
            found = list(_on_stance(entry))
        else:
            found = list(_on_type(self._types.get(id)))
        rating = f"rated {entry.strength}" if entry.strength else ""
        return filter(None, (rating, *found, *in_words(entry.labels), entry.note))

    @cached_property
    def answer(self) -> Answer | None:
        """Only a debate, or a file with issues, has one."""
        document = self._subject.document
        if self._explainer and has_answer(document, self.graph):
            return answer(document, self.name, self._evaluation, _LENGTHS)
        return None

    @property
    def clash_columns(self) -> tuple[str, ...]:
        return clash_columns(self._subject.document)

    @property
    def claims_by_document(self) -> dict[str, dict[str, list[Act]]]:
        return _claims_by_document(self.drawn, self._evaluation.conflicts)

    @cached_property
    def outline(self) -> list[Row]:
        return outline_rows(self.drawn)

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
        """The statements by their document's key, and last the analyst's under None."""
        groups: dict[str | None, list[str]] = defaultdict(list)
        for id, statement in self.graph.statements.items():
            groups[None if is_analysts(statement) else key_of(id)].append(id)
        return dict(sorted(groups.items(), key=lambda group: group[0] is None))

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

    def changed_from(self, other: "ReadingView") -> list[str]:
        """The statements with another status or wording, or in only one. Main claims come first."""

        def shown(reading: ReadingView, id: str) -> tuple[str, str] | None:
            statement = reading.graph.statements.get(id)
            return (statement.text, reading.statuses[id]) if statement else None

        ids = dict.fromkeys([*self.claims, *other.graph.statements, *self.graph.statements])
        return [id for id in ids if shown(self, id) != shown(other, id)]

    def elsewhere(self, id: str) -> dict[str | None, list[str]]:
        """The readings that give a statement another status, by that status. None is "absent"."""
        found: dict[str | None, list[str]] = defaultdict(list)
        for name, other in self._readings.items():
            if not other.refusal and other.statuses.get(id) != self.statuses[id]:
                found[other.statuses.get(id)].append(name)
        return {} if self.why_unevaluated else found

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
        yield from weight_caveats(self.weights)

    def _roles(self, id: str) -> Iterator[str]:
        if id in self.graph.main_claims:
            yield "main claim"
        if id in self.graph.statements and not self.is_drawn(id):
            yield "a position on an issue" if id in self._positions else "in no argument"


def claims_of(graph: Graph) -> Sequence[str]:
    """The main claims. With none marked, the final conclusions stand in for them."""
    if graph.main_claims:
        return graph.main_claims
    final = {each.conclusion for each in graph.connectors.values()} - uses(graph).keys()
    return [id for id in graph.statements if id in final]


def clash_columns(document: Document) -> tuple[str, ...]:
    sides = ("One side", "The other side") if document.documents else ("Objection", "Reply")
    return *sides, "How it stands"


def in_large_issues(graph: Graph) -> dict[str, str]:
    """The rebuttals that have no card, and are in no map or outline, each with its issue."""
    large = {id for id, issue in graph.issues.items() if len(issue.positions) > _FEW_POSITIONS}
    return {id: issue for id, issue in graph.issue_of.items() if issue in large}


def weight_caveats(weights: Weights) -> Iterator[str]:
    if weights.unsettled:
        yield f"Do not rely on the weights: they did not settle at {', '.join(weights.unsettled)}."


def _reached_by(changed: Iterable[str], graphs: Sequence[Graph]) -> set[str]:
    """All that some entries bear on, and whatever bears directly on that or on its links."""
    above: dict[str, list[str]] = defaultdict(list)
    below: dict[str, list[str]] = defaultdict(list)
    for graph in graphs:
        for instance, claim in graph.claim_of.items():
            above[instance].append(claim)
        for id, link in graph.links.items():
            above[id].append(link.target)
            below[link.target].append(id)
            for input in link.inputs:
                above[input].append(id)
    found = needs_first(changed, above.__getitem__)
    links = set(needs_first(found, below.__getitem__))
    inputs = (each.inputs for graph in graphs for id, each in graph.links.items() if id in links)
    return links.union(*inputs)


# The outline, in which a link has no row of its own.


def outline_rows(graph: Graph) -> list[Row]:
    """As many levels are unfolded as fit on a screen or two."""
    rows = list(_rows(graph))
    ends, unclosed = [len(rows)] * len(rows), list[int]()
    for index, row in enumerate(rows):
        while unclosed and rows[unclosed[-1]].depth >= row.depth:
            ends[unclosed.pop()] = index
        unclosed.append(index)
    sizes = Counter(row.depth for row in rows)
    totals = accumulate(sizes[depth] for depth in range(len(sizes)))
    levels = sum(total <= _ROWS_AT_FIRST for total in totals)
    return [
        replace(row, below=end - index - 1, folded=row.depth >= levels - 1)
        for index, (row, end) in enumerate(zip(rows, ends, strict=True))
    ]


def _rows(graph: Graph) -> Iterator[Row]:
    """Statements that are in no argument are left out."""
    links, bearing = graph.links, bearing_on(graph)
    depths = [0]  # by depth in the whole outline, the depth here
    for row in outline(graph):
        depth, is_link = depths[row.depth], row.id in links
        depths[row.depth + 1 :] = [depth if is_link else depth + 1]
        if not is_link and (row.depth or row.id in bearing):
            repeat = row.repeat and row.id in bearing
            yield Row(row.id, depth, row.parent, _ROLES.get(row.role, ""), repeat)


# Who says what: a debate's claims by its documents.


def _claims_by_document(graph: Graph, conflicts: Conflicts) -> dict[str, dict[str, list[Act]]]:
    """For each claim at stake in a debate, what each document does about it.

    The debate's own statements stand under the empty key.
    """
    bearing = bearing_on(graph)
    own_links = (link for id, link in graph.links.items() if not key_of(id))
    at_stake = [
        *graph.main_claims,
        *(id for issue in graph.issues.values() for id in issue.positions),
        *graph.claim_of.values(),
        *(_statement_at(graph, link.target) for link in own_links),
    ]
    table: dict[str, dict[str, list[Act]]] = {}
    for claim in dict.fromkeys(at_stake):
        if claim in graph.statements:
            table[claim] = {}
            for act in _acts(graph, bearing, conflicts, claim):
                for key in documents_of(graph, act.statement) or ("",):
                    table[claim].setdefault(key, []).append(act)
    return table


def _statement_at(graph: Graph, target: str) -> str:
    """The statement that a link is about, if it aims at that, or at a link on it."""
    if stance := graph.stances.get(target):
        target = stance.target
    return graph.connectors[target].conclusion if target in graph.connectors else target


def _acts(
    graph: Graph, bearing: Mapping[str, Sequence[str]], conflicts: Conflicts, claim: str
) -> Iterator[Act]:
    """A document's own reasons for a claim that it makes, and its own undercuts, are left out."""
    instances = instances_of(graph, claim)
    verbs = {id: _how_made(graph, conflicts, id) for id in instances}
    yield from (Act(verb, id) for id, verb in verbs.items())
    makers = set(map(key_of, instances))
    written = graph.unmerged
    for id in bearing.get(claim, ()):
        if connector := written.connectors.get(id):
            if key_of(connector.premise) not in makers:
                yield Act("supports it", connector.premise, id)
        elif id in graph.issue_of:
            yield Act("holds a rival position", written.stances[id].source, id)
        else:
            stance = written.stances[id]
            is_stated = verbs.get(stance.target, _STATES) == _STATES
            yield Act(_verb(written, stance, is_stated=is_stated), stance.source, id)
        for undercut in bearing.get(id, ()):
            if not key_of(undercut):
                verb = "objects to a reason" if connector else "answers an objection"
                yield Act(verb, written.stances[undercut].source, undercut)


def _how_made(graph: Graph, conflicts: Conflicts, id: str) -> str:
    if key_of(id) and graph.all_statements[id].speaker:
        return "reports it"
    is_refuted = key_of(id) and not (conflicts.is_held(id) or graph.is_main(id))
    return "raises it only to reject it" if is_refuted else _STATES


def _verb(written: Graph, stance: Stance, *, is_stated: bool) -> str:
    """To deny a view that one only reports or raises is to object to it."""
    source = written.statements[stance.source]
    if stance.type == "explains":
        return "explains it"
    if key_of(stance.source) == key_of(stance.target) and is_stated:
        return "considers an objection"
    return "reports an objection" if source.speaker and key_of(stance.source) else "objects"


# What a file records about a statement or a link, in a few words each.


def _on_statement(statement: Statement, *, quoting: bool) -> Iterator[str]:
    """`quoting` adds the span, for a page that lacks the text."""
    if statement.reconstructed:
        yield "reconstructed: not in the text"
    if statement.axiom:
        yield "axiom"
    if statement.origin:
        yield f"origin: {statement.origin}"
    if statement.cites:
        yield f"cites: {'; '.join(statement.cites)}"
    if statement.evidence:
        axes = to_data(statement.evidence).items()
        given = (f"{axis} {value}" for axis, value in axes if not axis.startswith("x-"))
        yield ", ".join(given).replace("_", " ")
    if statement.span and quoting:
        yield f"“{statement.span}”"
    yield statement.context


def _on_type(found: Classification | None) -> Iterator[str]:
    if found:
        details = [
            found.type,
            f"by a {found.by}",
            "" if found.confidence is None else f"confidence {found.confidence:.2f}",
            f"runner-up {type_of(found.runner_up).title}" if found.runner_up else "",
            "stale" if found.stale else "",
        ]
        yield f"type: {type_of(found.type).name} ({', '.join(filter(None, details))})"


def _on_stance(stance: Stance) -> Iterator[str]:
    if stance.question:
        yield f"from the critical question “{stance.question}”"
    if stance.confidence is not None:
        yield f"confidence {stance.confidence:g}"
    if stance.conditions_differ:
        yield f"conditions differ: {stance.conditions_differ}"
