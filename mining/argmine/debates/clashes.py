"""Point by point: where two sides clash, in whose words, and how each clash stands.

All of it is for readers who know no IDs. Those are kept only so that a view can link to them.
"""

from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from argmine.document.joining import documents_of
from argmine.document.model import Document, Graph
from argmine.document.spans import span_of
from argmine.document.voices import ANALYST
from argmine.reasoning.evaluation import Evaluation
from argmine.text.decoding import PAGE_BREAK
from argmine.text.paragraphs import paragraphs
from argmine.text.prose import without_interjections
from argmine.text.quotes import words_at

# Nothing settles it; something does; or an objection succeeds and has no recorded reply.
State = Literal["open", "decided", "unanswered"]


@dataclass(frozen=True)
class Cited:
    """A statement: who makes it, in which words, and where."""

    statement: str
    who: str
    text: str  # its wording
    # The source's own words, and "page 3" or "paragraph 12". Both are empty if it quotes none.
    quote: str
    place: str
    # In a cell of the table, what ties it to the statement before it: "and", "so" or nothing.
    # With "also", it is another statement that clashes with the other cell in the same way.
    lead: str = ""

    @property
    def source(self) -> str:
        return ", ".join(filter(None, (self.who, self.place)))


@dataclass(frozen=True)
class Clash:
    """A row of the table. In a debate, the document that is listed first has the first cell.

    In one text, the first cell has an objection, and the second one the replies to it.
    """

    point: str  # what is at stake: the question of an issue, or the claim in dispute
    first: tuple[Cited, ...]
    second: tuple[Cited, ...]
    state: State
    standing: str  # how it stands, and why
    issue: str  # the nearest issue that it bears on, if any
    stances: tuple[str, ...]


class Citations:
    """Cites the statements of the reading that was evaluated."""

    def __init__(self, document: Document, evaluation: Evaluation) -> None:
        self._document, self._graph = document, evaluation.graph
        self.conflicts = evaluation.conflicts
        self._authors = {
            key: loaded.document.author
            for key, loaded in document.loaded.items()
            if loaded.document
        }
        self._texts_by = Counter(self._authors.values())
        self._starts: dict[str, tuple[str, list[int]]] = {}
        self._quotable = cache(without_interjections)

    def name(self, key: str) -> str:
        """A debate's document goes by its author, or by its key if that tells more."""
        author = self._authors.get(key, "")
        return author if author and self._texts_by[author] == 1 else key

    def of(self, id: str) -> Cited:
        """The very statement. A claim is cited from a document that makes it."""
        statement = self._graph.all_statements[id]
        if statement.instances and (made := self.conflicts.as_held(id)) != id:
            return self.of(made)
        text = self._document.document_of(id).text or ""
        span = span_of(text, statement) if text else ()
        place = self._place(text, span[0][0]) if span else ""
        wording = " ".join(statement.text.split())
        return Cited(id, self._who(id), wording, words_at(self._quotable(text), span), place)

    def _who(self, id: str) -> str:
        speaker = " ".join(self._graph.all_statements[id].speaker.split())
        if keys := documents_of(self._graph, id):
            name = self.name(keys[0])
            return f"{speaker}, as reported by {name}" if speaker else name
        return speaker or (ANALYST if self._document.documents else "")

    def _place(self, text: str, offset: int) -> str:
        if text not in self._starts:
            if PAGE_BREAK in text:
                breaks = (at + 1 for at, letter in enumerate(text) if letter == PAGE_BREAK)
                self._starts[text] = "page", [0, *breaks]
            else:
                self._starts[text] = "paragraph", [start for start, _ in paragraphs(text)]
        unit, starts = self._starts[text]
        return f"{unit} {bisect_right(starts, offset)}"


def clashes(document: Document, evaluation: Evaluation, citations: Citations) -> list[Clash]:
    """The rows that bear on an issue come first, and then those that bear on a main claim."""
    table = _Table(evaluation, citations, document.documents)
    return table.in_order(_merged(table.of_debate()) if document.documents else table.of_text())


def _merged(rows: Iterable[Clash]) -> Iterable[Clash]:
    """One statement against several is one row, if all of those clashes stand alike."""
    for same, other in (("first", "second"), ("second", "first")):
        alike = defaultdict(list)
        for number, row in enumerate(rows):
            varying, *joined = getattr(row, other)
            key = row.point, row.standing, getattr(row, same), varying.who
            alike[number if joined else key].append(row)
        rows = [_as_one(group) for group in alike.values()]
    return rows


def _as_one(rows: Sequence[Clash]) -> Clash:
    def cell(cells: Iterable[tuple[Cited, ...]]) -> tuple[Cited, ...]:
        first, *others = dict.fromkeys(cells)
        return *first, *(replace(each, lead="also") for other in others for each in other)

    return replace(
        rows[0],
        first=cell(row.first for row in rows),
        second=cell(row.second for row in rows),
        stances=tuple(id for row in rows for id in row.stances),
    )


def below(evaluation: Evaluation, tops: Iterable[str]) -> Iterator[tuple[str, str]]:
    """These entries and all that bears on them, each once, with the entry that led to it.

    The nearest come first. A position does not bear on its rivals just by being one.
    """
    graph, bearing_on = evaluation.graph, evaluation.grounds.bearing_on
    pending, seen = deque((id, "") for id in tops), set()
    while pending:
        id, above = pending.popleft()
        if id not in seen and id not in graph.issue_of:
            seen.add(id)
            yield id, above
            link = graph.connectors.get(id) or graph.stances.get(id)
            pending += ((each, id) for each in (link.inputs if link else ()))
            pending += ((each, id) for each in bearing_on.get(id, ()))


def recorded_replies(evaluation: Evaluation, id: str) -> list[str]:
    """The stances in the file that aim at a stance or its statements, even if a judgement won."""
    graph, bearing_on = evaluation.graph, evaluation.grounds.bearing_on
    aiming = (each for end in (id, *graph.stances[id].inputs) for each in bearing_on.get(end, ()))
    replies = *evaluation.grounds.replies(id), *filter(graph.judged_by.__contains__, aiming)
    return [each for each in replies if each != id and each not in graph.issue_of]


def named_by(graph: Graph, target: str) -> tuple[str, str]:
    """The statement by which a reader knows a target, after the words that a link needs."""
    if target in graph.connectors:
        return "the step to", graph.link_as_written(target).target
    if target in graph.stances:
        return "the objection", graph.link_as_written(target).inputs[0]
    return "", target


_DEPENDS = "Open: it depends on another point that is open."
_FAILURES: Mapping[str, str] = {
    "answered": "is answered",
    "weaker": "is rated as the weaker side",
    "outweighed": "is granted, but outweighed",
    "doubtful": "may not be meant as one",
    "baseless": "rests on a circle",
    "idle": "aims at something that has no support to lose",
}


class _Table:
    def __init__(self, evaluation: Evaluation, citations: Citations, keys: Iterable[str]) -> None:
        self._evaluation, self._citations = evaluation, citations
        self._graph = graph = evaluation.graph
        self._grounds = evaluation.grounds
        self._columns = {key: place for place, key in enumerate(keys)}
        self._issues_with = defaultdict(list)
        for name, issue in graph.issues.items():
            for position in issue.positions:
                self._issues_with[position].append(name)
        self._objections = [
            id
            for id, stance in graph.stances.items()
            if id not in graph.issue_of and stance.type != "explains" and stance.source
        ]
        # For each entry, the position that it bears on most directly, or else the main claim.
        self._stakes = self._nearest(graph.main_claims) | self._nearest(self._issues_with)

    def _nearest(self, tops: Iterable[str]) -> dict[str, str]:
        found: dict[str, str] = {}
        for id, above in below(self._evaluation, tops):
            found[id] = found.get(above, id)
        return found

    def in_order(self, rows: Iterable[Clash]) -> list[Clash]:
        issues = {id: place for place, id in enumerate(self._graph.issues)}
        by_point = defaultdict(list)
        for row in sorted(rows, key=lambda row: row.standing == _DEPENDS):
            rank = issues.get(row.issue, len(issues)), row.stances[0] not in self._stakes
            by_point[rank, row.point].append(row)
        return [row for key in sorted(by_point, key=lambda key: key[0]) for row in by_point[key]]

    # In a debate

    def of_debate(self) -> Iterator[Clash]:
        """All stances between the same two claims make one row, whichever way they point."""
        between = defaultdict(list)
        for id in self._objections:
            stance = self._graph.stances[id]
            between[frozenset((frozenset(stance.inputs), frozenset([stance.target])))].append(id)
        for ids in between.values():
            crossing = [id for id in ids if self._crosses(id)]
            if crossing and not self._is_between_positions(ids[0]):
                yield self._between(crossing[0], ids)

    def _crosses(self, id: str) -> bool:
        """Whether a stance is the debate's own, or has another document at one of its ends."""
        graph, stance = self._graph, self._graph.stances[id]
        if not graph.is_brought(id):
            return True
        if stance.outweighed and id not in graph.judged_by:
            return False  # an author's own concession decides nothing against another
        holders, own = self._citations.conflicts.holders, documents_of(graph, id)
        if holders(stance.target).keys() - own:
            return True
        return bool(holders(stance.source)) and holders(stance.source).keys().isdisjoint(own)

    def _is_between_positions(self, id: str) -> bool:
        """The issue itself tells of such a clash."""
        stance = self._graph.stances[id]
        own, other = (self._issues_with.get(end, ()) for end in (stance.source, stance.target))
        return not (stance.joint_with or set(own).isdisjoint(other))

    def _between(self, id: str, stances: Sequence[str]) -> Clash:
        graph, citations = self._graph, self._citations
        stance, written = graph.stances[id], graph.link_as_written(id)
        attackers = self._cell(map(citations.conflicts.as_held, written.inputs))
        if stance.target in graph.statements:
            attacked = self._cell(
                [citations.conflicts.opponent(id) or citations.conflicts.as_held(written.target)]
            )
        else:
            attacked = self._link(stance.target)
        there = [each for each in stances if graph.stances[each].target == stance.target]
        back = [each for each in stances if each not in there]
        state, standing = self._standing(there, back, attackers[0].who, attacked[0].who)
        first, second = sorted((attacked, attackers), key=self._column)
        return self._row(first, second, state, standing, stances)

    def _link(self, id: str) -> tuple[Cited, ...]:
        link = self._graph.link_as_written(id)
        cell = self._cell(link.inputs)
        if id in self._graph.stances:
            return cell
        return *cell, replace(self._citations.of(link.target), lead="so")

    def _column(self, cell: Sequence[Cited]) -> int:
        keys = documents_of(self._graph, cell[0].statement)
        return self._columns[keys[0]] if keys else len(self._columns)

    def _standing(
        self, there: Sequence[str], back: Sequence[str], attacker: str, attacked: str
    ) -> tuple[State, str]:
        """How the stances of one side against the other stand, with those that go back."""
        outcome = self._grounds.outcome
        ways = [(id, attacker, attacked) for id in there] + [
            (id, attacked, attacker) for id in back
        ]
        for id, source, target in ways:
            if outcome(id) == "succeeds":
                lost = [each for each, *_ in ways if outcome(each) in ("judged", "weaker")]
                if lost:
                    return "decided", f"Decided for {source}{self._by(lost[0])}"
                if back or recorded_replies(self._evaluation, id):
                    why = (
                        f"what {target} says fails on another point" if back else "the replies fail"
                    )
                    return "decided", f"Decided for {source}: {why}."
                why = f"{target} has no recorded reply, so {self._loss(id)}"
                return "unanswered", f"Goes to {source} unless answered: {why}."
        if any(outcome(id) == "undecided" for id, *_ in ways):
            if back and all(outcome(id) == "undecided" for id, *_ in ways):
                return "open", "Open: each denies the other, and nothing decides between them."
            return "open", _DEPENDS
        for id, _, target in ways:
            if outcome(id) == "judged":
                return "decided", f"The objection to {target} is overruled{self._by(id)}"
        if back:
            return "decided", "Decided for neither: the objections of both fail."
        return "decided", f"Decided for {attacked}: the objection {_FAILURES[outcome(there[0])]}."

    def _loss(self, id: str) -> str:
        """What a side loses by an objection that succeeds."""
        graph, statuses = self._graph, self._evaluation.statuses
        target = graph.stances[id].target
        if target in graph.stances:
            return "their objection fails"
        is_step = target in graph.connectors
        stands = statuses[graph.connectors[target].conclusion if is_step else target] == "accepted"
        if is_step:
            return f"this reason fails{', though its conclusion still stands' if stands else ''}"
        if stands:
            return "their claim keeps only its stronger support"
        return "their claim falls" if statuses[target] == "defeated" else "their claim is in doubt"

    # In one text

    def of_text(self) -> Iterator[Clash]:
        """A stance against the author's side is an objection, and one against that is a reply."""
        graph = self._graph
        unused = [id for id in graph.statements if id not in self._grounds.uses]
        is_authors: dict[str, bool] = {}
        for tops in (graph.main_claims, self._issues_with, unused, graph.statements):
            self._take_sides([id for id in tops if id not in is_authors], is_authors)
        told: set[str] = set()  # a conflict in which the author has no side is one row too
        for id in self._objections:
            if not (is_authors.get(id) or id in told or self._is_between_positions(id)):
                row = self._considered(id)
                told.update(row.stances)
                yield row

    def _take_sides(self, tops: Sequence[str], is_authors: dict[str, bool]) -> None:
        for id, above in below(self._evaluation, tops):
            objects = id in self._graph.stances and self._graph.stances[id].type != "explains"
            is_authors.setdefault(id, is_authors.get(above, True) != objects)

    def _considered(self, id: str) -> Clash:
        objection = self._grounds.objection(id)
        recorded = *recorded_replies(self._evaluation, id), *objection.defenders
        replies = [
            each
            for each in dict.fromkeys(recorded)
            if each != id and each not in self._graph.issue_of
        ]
        second = dict.fromkeys(cited for each in replies for cited in self._link(each))
        state: State = "decided"
        if objection.outcome == "succeeds" and not replies:
            state = "unanswered"
            standing = "Goes to the objection unless answered: it has no recorded reply."
        elif objection.outcome == "succeeds":
            judged = [each for each in replies if each in self._graph.judged_by]
            why = self._by(judged[0]) if judged else ": the replies fail."
            standing = f"Decided for the objection{why}"
        elif objection.outcome == "undecided":
            state, standing = "open", "Open: nothing settles whether the objection holds."
        elif objection.outcome == "judged":
            standing = f"Decided against the objection{self._by(id)}"
        else:
            standing = f"Decided against the objection: it {_FAILURES[objection.outcome]}."
        return self._row(self._link(id), tuple(second), state, standing, [id, *replies])

    # In both

    def _by(self, lost: str) -> str:
        """Why a stance lost that a judgement or the ratings decide against."""
        if not (names := self._graph.judged_by.get(lost)):
            return " by the ratings of the two sides."
        reasoning = " ".join(self._graph.judgements[names[0]].reasoning.split())
        return f" by the analyst: “{reasoning}”" if reasoning else " by the analyst."

    def _cell(self, statements: Iterable[str]) -> tuple[Cited, ...]:
        first, *others = map(self._citations.of, statements)
        return first, *(replace(each, lead="and") for each in others)

    def _row(
        self,
        first: tuple[Cited, ...],
        second: tuple[Cited, ...],
        state: State,
        standing: str,
        stances: Sequence[str],
    ) -> Clash:
        graph, stake = self._graph, self._stakes.get(stances[0], "")
        issue = next(iter(self._issues_with.get(stake, ())), "")
        _, disputed = named_by(graph, graph.stances[stances[0]].target)
        point = graph.all_statements[disputed].text
        if issue and self._columns:
            point = graph.issues[issue].text
        return Clash(" ".join(point.split()), first, second, state, standing, issue, tuple(stances))
