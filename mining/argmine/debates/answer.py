"""The answer in words. The command line, Python, the app, the report and the memo all show this.

Its sentences name no IDs, but for that of an issue after its question.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import groupby, islice
from typing import Any

from argmine.debates.clashes import (
    Citations,
    Cited,
    Clash,
    below,
    clashes,
    named_by,
    recorded_replies,
)
from argmine.debates.result import (
    FallenStatement,
    Held,
    IssueAnswer,
    Result,
    issue_answers,
    result_of,
)
from argmine.document.model import Document, Graph
from argmine.explaining.cruxes import Side
from argmine.explaining.facts import as_data
from argmine.explaining.prose import (
    SHORT,
    Account,
    Label,
    Lengths,
    Part,
    Phrases,
    Point,
    Quote,
    Remark,
    Row,
    Section,
    Sentence,
    joined,
    plain,
    section_rows,
)
from argmine.explaining.summary import grounded_verdict
from argmine.reasoning.evaluation import Evaluation
from argmine.text.words import counted


@dataclass(frozen=True)
class IssueWords:
    """All that is said of an issue. `prose.plain` gives the text of a sentence."""

    id: str
    question: str
    verdict: Sentence  # how it stands, who prevails, and by what
    positions: tuple[Cited, ...]  # the one that prevails comes first
    hangs_on: tuple[Point, ...]
    would_settle: tuple[Point, ...]  # only an open issue has these


@dataclass(frozen=True)
class Agreement:
    """A claim that several documents make, and where each does."""

    claim: str
    text: str
    cited: tuple[Cited, ...]
    caveat: str  # a sentence if it does not stand all the same, and else empty


@dataclass(frozen=True)
class Answer(Result):
    # `issues` and `agreed` in words, in their order. The table is `clashes`.
    issue_words: tuple[IssueWords, ...]
    agreements: tuple[Agreement, ...]
    sections: tuple[Section, ...]  # all of it, for a view that has only lines
    is_cut: bool  # whether some list in them is cut short

    def rows(self) -> Iterator[Row]:
        return islice(section_rows(self.sections), 1, None)

    @property
    def lines(self) -> tuple[str, ...]:
        """The sections as plain text. Make each line `printable` before it reaches a terminal."""
        return tuple(map(str, self.rows()))

    def record(self) -> dict[str, Any]:
        """What `extensions --json` prints under `answer`."""
        return {each.name: list(as_data(getattr(self, each.name))) for each in fields(Result)}


def has_answer(document: Document, graph: Graph) -> bool:
    objects = any(stance.type != "explains" for stance in graph.stances.values())
    return bool(document.documents or graph.issues or objects)


def answer(
    document: Document, reading: str | None, evaluation: Evaluation, lengths: Lengths = SHORT
) -> Answer:
    """The answer of the reading that was evaluated. One text leaves out the empty sections."""
    citations = Citations(document, evaluation)
    result = result_of(document, reading, evaluation, citations)
    words, most = Wording(evaluation, citations, lengths), lengths.links
    issues = tuple(map(words.issue, result.issues))
    agreements = tuple(map(words.agreement, result.agreed))
    sections = [
        Section("issues", "Issues", tuple(words.up_to(most, issues, words.issue_point))),
        Section("agreed", "What is agreed", tuple(words.up_to(most, agreements, words.agreed))),
        Section("clashes", "Point by point", tuple(words.table(result.clashes))),
        Section(
            "fallen", "Other main claims that do not stand", tuple(words.fallen(result.fallen))
        ),
    ]
    nothing = _NOTHING if document.documents else {}
    shown = (
        each if each.points else Section(each.topic, each.heading, (Point((nothing[each.topic],)),))
        for each in sections
        if each.points or each.topic in nothing
    )
    return Answer(
        **vars(result),
        issue_words=issues,
        agreements=agreements,
        sections=tuple(shown),
        is_cut=words.is_cut,
    )


def explain_issue(
    document: Document, id: str, evaluation: Evaluation, lengths: Lengths = SHORT
) -> tuple[IssueAnswer, tuple[Clash, ...], Account]:
    """One issue, the rows of the table that bear on it, and all that in words and with IDs."""
    citations = Citations(document, evaluation)
    [issue] = issue_answers(evaluation, [id])
    bearing = {each for each, _ in below(evaluation, evaluation.graph.issues[id].positions)}
    table = clashes(document, evaluation, citations)
    rows = tuple(row for row in table if not bearing.isdisjoint(row.stances))
    words = Wording(evaluation, citations, lengths)
    said = words.issue(issue)

    def position(cited: Cited) -> Point:
        claim = evaluation.graph.claim_for(cited.statement)
        source = (" ", Remark(cited.source), ".") if cited.source else ()
        why = Point(grounded_verdict(words, claim))
        return Point((words.judged(cited.statement), *source), (why,))

    hangs_on = list(said.hangs_on)
    if hinges := [Label(each) for each in issue.hinges]:
        opening = f"Its outcome would differ without {'any one of these: ' if hinges[1:] else ''}"
        hangs_on.append(Point((opening, *words.in_a_row(hinges), ".")))
    sections = (
        Section("issues", "Positions", tuple(words.up_to(lengths.links, said.positions, position))),
        Section("hinges", "What it hinges on", tuple(hangs_on)),
        Section("cruxes", "What would settle it", said.would_settle),
        Section("clashes", "Point by point", tuple(words.table(rows))),
    )
    title = f"{id} is {issue.outcome}: “", Remark(said.question), "”"
    shown = tuple(each for each in sections if each.points)
    return issue, rows, Account(title, said.verdict, (), (), shown, words.is_cut)


_NOTHING = {
    "issues": "No issue has been raised.",
    "agreed": "No linked claim is made by two of the documents and left standing by both.",
    "clashes": "No objection between the documents is recorded, apart from any issues.",
}
_FATES = {
    "undecided": "it depends on a point that is open",
    "defeated": "an objection to it succeeds",
    "unsupported": "none of its reasons holds",
}


class Wording(Phrases):
    def __init__(self, evaluation: Evaluation, citations: Citations, lengths: Lengths) -> None:
        super().__init__(evaluation, {}, lengths)
        self._citations = citations

    def issue(self, issue: IssueAnswer) -> IssueWords:
        ids = sorted(
            (each.id for each in issue.positions),
            key=lambda id: (id != issue.prevails, id not in issue.standing),
        )
        positions = {self.graph.claim_for(id): self._position(id) for id in ids}
        self.told = set()  # each issue can be read by itself
        speakers = [each.who for each in positions.values()]
        are_distinct = all(speakers) and len(set(speakers)) == len(speakers)
        names: dict[str, Part] = {
            id: Remark(each.who) if are_distinct else _quoted(each)
            for id, each in positions.items()
        }
        return IssueWords(
            issue.id,
            " ".join(issue.text.split()),
            self._verdict(issue, names),
            tuple(positions.values()),
            tuple(self._hangs_on(issue)),
            tuple(self._would_settle(issue, names)),
        )

    def issue_point(self, issue: IssueWords) -> Point:
        positions = self.up_to(self.lengths.links, issue.positions, lambda each: _cell([each]))
        details = [Point(issue.verdict), *positions, *issue.hangs_on]
        if issue.would_settle:
            details.append(Point(("What would settle it:",), issue.would_settle))
        return Point((Remark(issue.question), f" ({issue.id})"), tuple(details))

    def _position(self, id: str) -> Cited:
        citations = self._citations
        cited = citations.of(citations.conflicts.as_held(id))
        if len(holders := citations.conflicts.holders(id)) < 2:
            return cited
        who = plain(self.in_a_row([citations.name(key) for key in holders]))
        return replace(cited, who=who, place=cited.place and f"{cited.place} of {cited.who}")

    def _verdict(self, issue: IssueAnswer, names: dict[str, Part]) -> Sentence:
        prevailing = names[self.graph.claim_for(issue.prevails)] if issue.prevails else None
        if issue.winner and prevailing:
            return "Resolved for ", prevailing, "."
        state = "Open" if issue.standing else "No position stands"
        if prevailing:
            return f"{state}, so ", prevailing, " prevails by presumption."
        return (f"{state}: no position prevails." if issue.standing else f"{state}.",)

    def _hangs_on(self, issue: IssueAnswer) -> Iterator[Point]:
        """A hinge that is itself open is told as what would settle the issue."""
        graph, grounds = self.graph, self.grounds
        judgements = [id for id in issue.hinges if id in graph.judgements]
        # An objection that wins by one of these judgements is told with that.
        stances = [
            id
            for id in issue.hinges
            if id in graph.stances
            and grounds.outcome(id) != "undecided"
            and set(judgements).isdisjoint(grounds.upheld.get(id, ()))
        ]
        it = "It is open because of" if issue.outcome == "conflicted" else "It rests on"
        if judgements:
            opening = f"{it} {_number(judgements, 'judgement')} by the analyst:"
            yield Point((opening,), tuple(self.listed(judgements, self._judgement)))
        by_kind = defaultdict(list)
        for id in stances:
            by_kind[self._noun_for(id), bool(recorded_replies(self.evaluation, id))].append(id)
        for (noun, is_contested), ids in sorted(by_kind.items()):
            no_reply = f"that {'have' if ids[1:] else 'has'} no recorded reply"
            which = "whose replies fail" if is_contested else no_reply
            opening = f"{it} {_number(ids, noun)} {which}:"
            yield Point((opening,), tuple(self.listed(ids, self._objection)))
        if issue.one_way:
            opening = (
                f"It would come out otherwise if {_number(issue.one_way, 'denial')} between the "
                "documents counted in both directions, and not just in one"
            )
            if set(issue.one_way).issubset(stances):
                yield Point((f"{opening}.",))
            else:
                yield Point((f"{opening}:",), tuple(self.listed(issue.one_way, self._objection)))
        elif issue.winner and not (judgements or stances):
            yield Point((self._without_hinge(issue, issue.winner),))

    def _noun_for(self, id: str) -> str:
        """What meets an objection, or a view that its own document only raises, is an answer."""
        target = self.graph.link_as_written(id).target
        is_own = self.graph.is_brought(id) and target in self.graph.all_statements
        is_raised = is_own and not self._citations.conflicts.is_held(target)
        return "answer" if is_raised or target in self.graph.stances else "objection"

    def _without_hinge(self, issue: IssueAnswer, winner: str) -> str:
        if len(issue.positions) == 1:
            return "No other position is recorded."
        objections = self.grounds.objections(self.graph.claim_for(winner))
        if any(each.outcome == "weaker" for each in objections):
            return "What speaks against it is rated as weaker."
        return "No single objection or judgement decides it."

    def _judgement(self, id: str) -> Point:
        judgement = self.graph.judgements[id]
        reasoning = " ".join(judgement.reasoning.split())
        why = (" The reason: “", Remark(reasoning), "”") if reasoning else ()
        ends = *self._said(judgement.prefer), " prevails over ", *self._said(judgement.over)
        return Point((*_ended(ends), *why))

    def _objection(self, id: str) -> Point:
        stance = self.graph.link_as_written(id)
        link, statement = named_by(self.graph, stance.target)
        verb = "answers" if self._noun_for(id) == "answer" else "against"
        against = f" {verb} {link} " if link else f" {verb} "
        return Point(_ended((*self._said(stance.inputs[0]), against, *self._said(statement))))

    def _would_settle(self, issue: IssueAnswer, names: dict[str, Part]) -> Iterator[Point]:
        """The decisions that end it. Only if there is none, those with which to begin."""
        graph = self.graph
        cruxes = [
            crux
            for crux in issue.cruxes
            if crux.sides and not all(graph.issue_of.get(id) == issue.id for id in crux.stances)
        ]
        standing = [graph.claim_for(id) for id in issue.standing]
        sides = [
            side
            for crux in cruxes
            for side in crux.sides
            if _winner(side, names) or all(id in side.follows for id in standing)
        ]
        sides.sort(key=lambda side: _winner(side, names) is None)
        if sides:
            yield from self._turning_point(sides, names)
            yield from self.listed(sides, lambda side: self._side(side, names))
            winners = {_winner(side, names) for side in sides}
            if others := [names[id] for id in standing if id not in winners]:
                yield Point(_ended(("No single decision gives it to ", *self.in_a_row(others))))
        elif cruxes:
            first = self.listed([crux.sides[0] for crux in cruxes], self._conflict)
            yield Point((_FIRST_OF_SEVERAL if cruxes[1:] else _FIRST,), tuple(first))
        elif issue.outcome == "conflicted":
            yield Point((_NO_CRUX if issue.cruxes else _ALL_STAND,))

    def _turning_point(self, sides: Sequence[Side], names: dict[str, Part]) -> Iterator[Point]:
        """That a position wins if it prevails says little, so name what else is in its conflict."""
        stances = [id for side in sides for id in (*side.stances, *side.against)]
        others = [id for id in stances if self.graph.stances[id].source not in names]
        if 0 < len(others) < len(stances):
            claims = self._sources(others, self._said)
            these = "these hold" if claims[1:] else "this holds"
            yield Point(_ended((f"It turns on whether {these}: ", *joined(claims))))

    def _side(self, side: Side, names: dict[str, Part]) -> Point:
        winner = _winner(side, names)

        def name(id: str) -> Sentence:
            if not isinstance(names.get(id), Remark):
                return self._said(id)
            return ("their position",) if id == winner else ("the position of ", names[id])

        outcome = ("It goes to ", names[winner]) if winner else ("No position stands",)
        winners, losers = self._sources(side.stances, name), self._sources(side.against, name)
        verb = "prevail" if winners[1:] else "prevails"
        condition = _ended((" if ", *joined(winners), f" {verb} over ", *joined(losers)))
        if len(plain(condition)) <= _LONGEST_CONDITION:
            return Point((*outcome, *condition))
        these = "these" if winners[1:] else "this"
        over = Point(("Over:",), tuple(map(Point, losers)))
        return Point((*outcome, f" if {these} {verb}:"), (*map(Point, winners), over))

    def _conflict(self, side: Side) -> Point:
        one, other = (self._sources(ids, self._said) for ids in (side.stances, side.against))
        return Point(_ended((*joined(one), " against ", *joined(other))))

    def _sources(self, stances: Iterable[str], name: Callable[[str], Sentence]) -> list[Sentence]:
        sources = list(dict.fromkeys(self.graph.stances[id].source for id in stances))
        shown, rest = self.cut(sources, self.lengths.causes)
        return [*map(name, shown), *([(f"{len(rest):,} more",)] if rest else [])]

    def _said(self, id: str) -> Sentence:
        """A statement, and the first time who makes it."""
        cited = self._citations.of(self._citations.conflicts.as_held(id))
        is_new = cited.statement not in self.told
        source = (" (", Remark(cited.who), ")") if is_new and cited.who else ()
        return replace(self.quote(cited.statement), marks=(), is_bare=True), *source

    def agreement(self, claim: Held) -> Agreement:
        cited = tuple(self._citations.of(each.statement) for each in claim.holders)
        caveat = f"Even so, {_FATES[claim.status]}." if claim.status in _FATES else ""
        return Agreement(claim.id, self.text(claim.id), cited, caveat)

    def agreed(self, agreement: Agreement) -> Point:
        shown, rest = self.cut(agreement.cited, self.lengths.lists)
        sources = [*(each.source for each in shown), *([f"{len(rest):,} more"] if rest else [])]
        claim = Quote(agreement.claim, agreement.text, is_bare=True)
        return Point((claim, " (", Remark("; ".join(sources)), f") {agreement.caveat}".rstrip()))

    def table(self, rows: Sequence[Clash]) -> Iterator[Point]:
        """Each point once, and below it how each clash stands, with the words of its sides."""
        shown, rest = self.cut(rows, self.lengths.links)
        for point, group in groupby(shown, lambda row: row.point):
            yield Point((Remark(point),), tuple(map(self._row, group)))
        if rest:
            yield Point((f"And {len(rest):,} more.",))

    def _row(self, row: Clash) -> Point:
        cells = (_cell(cell) for cell in (row.first, row.second) if cell)
        return Point((Remark(row.standing),), tuple(cells), row.stances[0])

    def fallen(self, statements: Sequence[FallenStatement]) -> Iterator[Point]:
        graph = self.graph
        positions = {id for issue in graph.issues.values() for id in issue.positions}
        claims = {
            graph.claim_for(each.id): each
            for each in statements
            if graph.is_main(each.id) and graph.claim_for(each.id) not in positions
        }

        def point(fallen: FallenStatement) -> Point:
            said = _cell([self._citations.of(fallen.id)]).sentence
            return Point((*said, f" Here, {_FATES[fallen.status]}."))

        return self.up_to(self.lengths.links, list(claims.values()), point)


_NO_CRUX = (
    "Nothing recorded decides between the positions. It takes a judgement between them, or an "
    "objection to one side's reasons that holds."
)
_FIRST = "Decide this first, though that alone does not settle it:"
_FIRST_OF_SEVERAL = "Decide these first, though none of them settles it alone:"
_LONGEST_CONDITION = 300  # in characters. A longer one is set out as a list.
_ALL_STAND = "Several positions stand, because their objections to each other fail."


def _winner(side: Side, positions: Iterable[str]) -> str | None:
    return next((id for id in positions if side.follows.get(id) == "accepted"), None)


def _number(items: Sequence[str], noun: str) -> str:
    return counted(len(items), noun) if items[1:] else f"one {noun}"


def _ended(sentence: Sentence) -> Sentence:
    """With a full stop, unless it ends in a quotation that has one."""
    last = sentence[-1]
    has_stop = isinstance(last, Quote) and last.text.endswith((".", "!", "?", "…"))
    return sentence if has_stop else (*sentence, ".")


def _quoted(cited: Cited) -> Quote:
    return Quote(cited.statement, cited.text, is_bare=True)


def _cell(cell: Sequence[Cited]) -> Point:
    """Who says what, and where."""
    parts: list[Part] = []
    for number, each in enumerate(cell):
        parts += filter(None, [" " if number else "", each.lead and f"{each.lead} "])
        if each.who and (not number or each.who != cell[number - 1].who):
            parts += Remark(each.who), ": "
        parts += _quoted(each), *([f" ({each.place})"] if each.place else [])
    return Point(tuple(parts))
