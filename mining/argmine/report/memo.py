"""The memo: the answer of one reading, for someone who knows no IDs and no theory."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from argmine.debates.answer import IssueWords, answer
from argmine.debates.clashes import Citations, Cited, Clash, named_by
from argmine.document.checks import validate
from argmine.document.findings import blocking
from argmine.document.joining import documents_of, instances_of
from argmine.document.model import Document, Issue, Judgement, Stance, Statement
from argmine.document.readings import graph_of
from argmine.document.voices import is_analysts
from argmine.explaining.cruxes import Hinges
from argmine.explaining.facts import Critique, assessed
from argmine.explaining.prose import Point, Quote, Sentence, opening_words
from argmine.formats.losses import (
    CORE_FIELDS,
    HEADING,
    INSTANCES,
    ISSUES,
    NOTES,
    every_field,
    named,
)
from argmine.formats.output import Output, Subject
from argmine.reasoning.evaluation import Evaluation
from argmine.report.memo_files import (
    Block,
    Heading,
    Paragraph,
    Run,
    Table,
    as_docx,
    as_markdown,
    word_count,
)
from argmine.report.reading_view import claims_of, clash_columns
from argmine.report.rendering import title_of
from argmine.storage.critique_files import questionnaire_of
from argmine.text.citations import as_clause
from argmine.text.words import counted

_Item = TypeVar("_Item")

# A memo is no copy of the file, and says itself what it leaves out.
_KEEPS = CORE_FIELDS.union(
    *(HEADING, INSTANCES, ISSUES, named(Statement, "speaker", "cites")),
    *(named(Document, "judgements"), every_field(Judgement), named(Issue, "presumption")),
).difference(NOTES, named(Statement, "context"), named(Stance, "conditions_differ"))
# The analyst's judgements are all shown, and come on top of these.
_MOST_WORDS = 1500
# How many of each thing a list shows, if there is room.
_MOST = {
    "document": 6,
    "question": 8,
    "position": 4,
    "main claim": 3,
    "direct reason": 4,
    "agreed claim": 6,
    "disputed point": 12,
    "doubt": 8,
    "differing interpretation": 4,
    "deciding point": 6,
    "clashing statement": 2,
}
# If there is not, the lists shrink to these lengths, in this order, until the memo fits.
_CUTS = (
    *(("direct reason", 2), ("disputed point", 8), ("agreed claim", 3), ("doubt", 4)),
    *(("main claim", 2), ("disputed point", 5), ("main claim", 1), ("disputed point", 4)),
    *(("direct reason", 1), ("deciding point", 4), ("question", 4), ("disputed point", 3)),
    ("differing interpretation", 1),
    *(("doubt", 2), ("agreed claim", 1), ("deciding point", 2), ("question", 1)),
    *(("position", 2), ("document", 2), ("disputed point", 1), ("deciding point", 1)),
)
_MOST_SOURCES = 2
# In characters. A statement that is too long to repeat is recalled by its opening words.
_LONGEST_STATEMENT, _OPENING = 450, 80
_LONGEST_REPEAT, _LONGEST_REPEAT_IF_CUT = 200, 130
# Of the shorter of a wording and its quotation, the share of words in both that makes them alike.
_ALIKE = 0.7
_STANDING = {
    "accepted": "It stands.",
    "undecided": "It is open.",
    "defeated": "It falls: an objection to it succeeds.",
    "unsupported": "It is not made out: none of its reasons holds.",
}
_REASON = {
    "undecided": "This reason is in dispute.",
    "falls": "This reason fails.",
    "baseless": "This reason runs in a circle.",
}


def write_markdown(subject: Subject) -> Output:
    memo = _Memo(subject)
    return Output({".md": as_markdown(memo.blocks())}, _KEEPS, notices=memo.notices)


def write_docx(subject: Subject) -> Output:
    memo = _Memo(subject)
    return Output({".docx": as_docx(memo.blocks())}, _KEEPS, notices=memo.notices)


class _Memo:
    """Its parts are worded in the order in which they are read, so each passage is quoted once."""

    def __init__(self, subject: Subject) -> None:
        self._subject, self._document, self._graph = subject, subject.document, subject.graph
        self._evaluation = Evaluation(subject.graph, subject.options)
        self._answer = answer(subject.document, subject.reading, self._evaluation)
        self._citations = Citations(subject.document, self._evaluation)
        self._questionnaire, faults = questionnaire_of(
            subject.path, subject.document, subject.reading
        )
        self.notices = tuple(faults)
        self._claims = claims_of(self._graph)
        self._proposed = subject.draft["proposed"] if subject.draft else 0
        # If everything is a proposal, the top says so once.
        self._marks_proposals = not subject.draft or self._proposed < subject.draft["entries"]
        self._start(_MOST)

    def _start(self, most: Mapping[str, int]) -> None:
        self._most = most
        self._told: set[str] = set()  # the statements that have been given in full
        self._left_out: Counter[str] = Counter()

    def blocks(self) -> list[Block]:
        """The fullest memo that keeps to its length."""

        def fits(most: Mapping[str, int]) -> bool:
            return word_count(self._written(most, with_judgements=False)) <= _MOST_WORDS

        limits = list(_ever_shorter())
        first = 0 if fits(_MOST) else bisect_left(limits, True, hi=len(limits) - 1, key=fits)
        return list(self._written(limits[first], with_judgements=True))

    def _written(self, most: Mapping[str, int], *, with_judgements: bool) -> Iterator[Block]:
        self._start(most)
        yield from self._head()
        sections: dict[str, Iterable[Block]] = {
            "The answer": self._verdicts(),
            "What is agreed": self._agreed(),
            "Point by point": self._table(),
            "Each side's main line" if self._document.documents else "The main line": self._lines(),
            "The analyst's judgements": self._judgements() if with_judgements else (),
            "Doubts": self._doubts(),
            "What this memo leaves out": self._omissions(),
        }
        for heading, section in sections.items():
            if blocks := list(section):
                yield from (Heading(heading, 1), *blocks)

    def _head(self) -> Iterator[Block]:
        document = self._document
        title = title_of(document) or self._subject.title
        yield Heading(title if self._proposed else f"Memo: {title}", 0)
        state = "" if document.finished else "The analysis is not yet marked as finished."
        reading = document.readings.get(self._subject.reading)
        is_other = self._subject.reading != document.main_reading or len(document.readings) == 1
        chosen = (
            f"It follows the interpretation “{self._subject.reading}”. {reading.note}"
            if reading and is_other
            else ""
        )
        if about := " ".join(filter(None, [_byline(document), document.note, state, chosen])):
            yield Paragraph([Run(about)])
        if keys := self._some(list(document.loaded), "document"):
            yield Paragraph([Run("It compares these texts:")])
        for key in keys:
            text, name = document.loaded[key].document or document, self._citations.name(key)
            details = ", ".join(filter(None, [title_of(text), text.date]))
            goes_on = re.match(rf"{re.escape(name)}\b(.*)", details, re.DOTALL)
            rest = goes_on[1] if goes_on else details and f": {details}"
            yield Paragraph([Run(name, "bold"), Run(rest)], 1)

    # The answer

    def _verdicts(self) -> Iterator[Block]:
        for issue in self._some(self._answer.issue_words, "question"):
            yield from self._issue(issue)
        if self._answer.issues:
            return
        for id in self._claims[: self._most["main claim"]]:  # the main lines count the rest
            yield Paragraph([Run(self._standing(id), "bold"), Run(" "), *self._cite(id)])
            turning = [each for each in self._hinges.of(id) if each in self._graph.stances]
            if turning:
                yield Paragraph([Run("That would change without any one of these points:")])
            for stance in self._some(turning, "deciding point"):
                yield Paragraph(self._objection(stance), 1)
        if not self._claims:
            yield Paragraph([Run("No question and no main claim is recorded.")])

    @cached_property
    def _hinges(self) -> Hinges:
        return Hinges(self._evaluation)

    def _objection(self, id: str) -> list[Run]:
        stance = self._graph.link_as_written(id)
        link, statement = named_by(self._graph, stance.target)
        against = Run(f" Against {link or 'the claim'}: ")
        return [*self._all_of(stance.inputs), against, *self._cite(statement)]

    def _issue(self, issue: IssueWords) -> Iterator[Block]:
        yield Heading(issue.question, 2)
        yield Paragraph([Run("".join(map(str, issue.verdict)), "bold")])
        for position in self._some(issue.positions, "position"):
            yield Paragraph(self._runs_of(position), 1)
        yield from self._points(issue.hangs_on)
        if issue.would_settle:
            yield from self._points([Point(("What would settle it:",), issue.would_settle)])

    def _agreed(self) -> Iterator[Block]:
        for agreement in self._some(self._answer.agreements, "agreed claim"):
            sources = "; ".join(each.source for each in agreement.cited[: self._most["document"]])
            if rest := agreement.cited[self._most["document"] :]:
                sources += f"; {len(rest):,} more"
            claim = self._fitted(agreement.claim, agreement.text).removesuffix(".")
            yield Paragraph(
                [Run(claim, "italic"), Run(f" ({sources}). {agreement.caveat}".rstrip())], 1
            )
        if self._document.documents and not self._answer.agreements:
            yield Paragraph([Run("No claim is recorded that two of the texts both hold.")])

    def _standing(self, id: str) -> str:
        return _STANDING[self._evaluation.statuses[id]]

    # The main lines

    def _lines(self) -> Iterator[Block]:
        graph = self._graph
        positions = [id for issue in graph.issues.values() for id in issue.positions]
        sides: dict[str, list[str]] = {key: [] for key in self._document.documents}
        for claim in dict.fromkeys([*positions, *self._claims]):
            for id in instances_of(graph, claim):
                for key in documents_of(graph, id) or [""]:
                    # A debate's document does not argue for what it only reports.
                    if not (key and graph.all_statements[id].speaker):
                        sides.setdefault(key, []).append(id)
        for key, claims in list(sides.items())[: self._most["document"]]:
            if claims and self._document.documents:
                yield Heading(self._citations.name(key) or "The analyst", 2)
            for id in self._some(claims, "main claim"):
                yield Paragraph([*self._cite(id, by=key), Run(f" {self._standing(id)}")])
                yield from self._reasons(id, key, depth=1)

    def _reasons(self, id: str, key: str, depth: int) -> Iterator[Block]:
        """One side's own reasons for a statement. Below a single one, the next level is shown."""
        graph = self._graph
        own = [
            reason
            for reason in self._evaluation.grounds.reasons(graph.claim_for(id))
            if not key or key in documents_of(graph, reason.connector)
        ]
        # The reader has met the contested reasons in the table, and so looks for them here.
        chosen = self._some(sorted(own, key=lambda r: r.outcome not in _REASON), "direct reason")
        for reason in filter(chosen.__contains__, own):
            step = graph.unmerged.connectors[reason.connector]
            runs = [Run("Because: "), *self._all_of([step.premise, *step.joint_with], by=key)]
            fate = [Run(f" {_REASON[reason.outcome]}")] if reason.outcome in _REASON else []
            yield Paragraph([*runs, *fate], depth)
            if depth == len(own) == 1 and not step.joint_with:
                yield from self._reasons(step.premise, key, depth + 1)

    def _table(self) -> Iterator[Block]:
        def cell(statements: Sequence[Cited]) -> list[Run]:
            runs: list[Run] = []
            also = [each for each in statements if each.lead == "also"]
            shown = len(statements) - len(also) + len(self._some(also, "clashing statement"))
            for number, each in enumerate(statements[:shown]):
                lead = f" {each.lead.capitalize()}: " if each.lead else " "
                known = statements[number - 1].who if number else ""
                runs += Run(lead if number else ""), *self._runs_of(each, known)
            return runs or [Run("None is recorded.")]

        rows: list[list[list[Run]]] = []
        for heading, group in groupby(self._chosen_rows(), self._heading_of):
            rows += [[[Run(heading, "bold")]]] if heading else []
            rows += ([cell(row.first), cell(row.second), [Run(row.standing)]] for row in group)
        if rows:
            yield Table(clash_columns(self._document), (0.41, 0.41, 0.18), rows)

    def _chosen_rows(self) -> list[Clash]:
        """Each question gets a row before any gets another."""
        rows = self._answer.clashes
        turns = [
            turn for _, group in groupby(rows, self._heading_of) for turn, _ in enumerate(group)
        ]
        chosen = self._some(sorted(range(len(rows)), key=turns.__getitem__), "disputed point")
        return [rows[number] for number in sorted(chosen)]

    def _heading_of(self, row: Clash) -> str:
        """In a debate, a point that is no question stands in one of the row's cells."""
        if row.issue or not self._document.documents:
            return opening_words(row.point, _LONGEST_STATEMENT)
        return "Other points" if self._answer.clashes[0].issue else ""

    # The analyst's own part

    def _judgements(self) -> Iterator[Block]:
        for judgement in self._graph.unmerged.judgements.values():
            prefer, over = self._cite(judgement.prefer), self._cite(judgement.over)
            yield Paragraph([Run("Preferred: "), *prefer])
            yield Paragraph([Run("Over: "), *over], 1)
            yield Paragraph([Run(f"Why: {judgement.reasoning or 'no reason is recorded.'}")], 1)

    def _doubts(self) -> Iterator[Block]:
        for id, opening in self._some(self._doubted, "doubt"):
            yield Paragraph([Run(opening), *self._cite(id)], 1)
        for sentence in self._some(self._otherwise, "differing interpretation"):
            yield Paragraph([Run(sentence)], 1)
        if warnings := self._subject.warnings:
            number = counted(len(warnings), "warning")
            yield Paragraph([Run(f"The check of the analysis gave {number}.")], 1)

    @cached_property
    def _doubted(self) -> list[tuple[str, str]]:
        """Each statement that is in doubt, with the words that lead up to it."""
        graph = self._graph
        assessments = assessed(graph, graph_of(self._document))
        own = [id for id, each in graph.statements.items() if is_analysts(each)]
        objecting = {id for stance in graph.stances.values() for id in stance.inputs}
        return [
            *(
                (id, f"Assessed as {each.verdict}. {each.reasoning} The claim: ")
                for id, each in assessments.items()
                if each.stale or each.status not in ("verified", "supported")
            ),
            *((id, "Raised by the ") for id in own if id in objecting),
            *self._open_questions(),
        ]

    def _open_questions(self) -> Iterator[tuple[str, str]]:
        critique = Critique(self._questionnaire, self._evaluation)
        for id, step in self._graph.connectors.items():
            for question in critique.of(id) if step.questions else ():
                if question.state == "open" and not question.stances:
                    yield step.conclusion, f"Left open: {question.text} This bears on: "

    @cached_property
    def _otherwise(self) -> list[str]:
        """What comes out otherwise in another reading. One with errors is passed over."""
        document, here = self._document, self._evaluation
        others = [name for name in document.reading_names if name != self._subject.reading]
        findings, sentences = validate(document) if others else [], []
        for name in (name for name in others if not blocking(findings, name)):
            there = Evaluation(graph_of(document, name), here.options)
            if there.refusal:
                continue
            changed = [
                f"The question “{self._graph.issues[id].text}” comes out otherwise."
                for id, outcome in here.issues.items()
                if id in there.issues and there.issues[id].prevails != outcome.prevails
            ]
            changed += (
                f"Of the claim “{self._citations.of(id).text}”: {_STANDING[status]}"
                for id in self._claims[: _MOST["main claim"]]
                if (status := there.statuses.get(id)) and status != here.statuses[id]
            )
            if changed:
                note = document.readings[name].note or name
                sentences.append(f"On another interpretation ({note}): {' '.join(changed)}")
        return sentences

    def _omissions(self) -> Iterator[Block]:
        total, given = len(self._graph.statements), set(map(self._graph.claim_for, self._told))
        self._left_out["interpretation"] = len(self._document.reading_names) - 1
        rest = [counted(n, f"further {noun}") for noun, n in self._left_out.items() if n]
        sentences = [
            f"It gives {len(given):,} of the {counted(total, 'statement')} recorded.",
            f"Also left out: {', '.join(rest)}." if rest else "",
            "Notes on single statements, ratings and evidence are in the full report.",
            "The answer says what the recorded arguments establish, and not what is true.",
            "Words in quotation marks before a place are the source's own.",
            "Words in italics are a restatement, and no quotation.",
            "Nobody has checked the wording of a proposal." if self._proposed else "",
        ]
        yield Paragraph([Run(" ".join(filter(None, sentences)))])

    # Lists and quotations

    def _some(self, items: Sequence[_Item], noun: str) -> Sequence[_Item]:
        self._left_out[noun] += len(items[self._most[noun] :])
        return items[: self._most[noun]]

    def _points(self, points: Iterable[Point], depth: int = 0) -> Iterator[Block]:
        for point in points:
            yield Paragraph(self._sentence(point.sentence), depth)
            # Further down, the points are the parts of one condition.
            details = point.details if depth else self._some(point.details, "deciding point")
            yield from self._points(details, depth + 1)

    def _sentence(self, sentence: Sentence) -> list[Run]:
        """Its statements are wordings, so they get no quotation marks."""
        runs = []
        for number, part in enumerate(sentence, 1):
            if isinstance(part, Quote):
                text = self._fitted(part.id, part.text)
                runs.append(Run(text.removesuffix(".") if sentence[number:] else text, "italic"))
            else:
                runs.append(Run(str(part)))
        return runs

    def _fitted(self, id: str, words: str) -> str:
        """A statement's words: in full the first time, and after that only if they are few."""
        longest = _LONGEST_REPEAT if self._most == _MOST else _LONGEST_REPEAT_IF_CUT
        is_recalled = id in self._told and len(words) > longest
        self._told.add(id)
        return opening_words(words, _OPENING if is_recalled else _LONGEST_STATEMENT)

    def _all_of(self, ids: Sequence[str], by: str = "") -> list[Run]:
        return [run for id in ids for run in (Run(" And: "), *self._cite(id, by))][1:]

    def _cite(self, id: str, by: str = "") -> list[Run]:
        """`by` is the key of a document that need not be named."""
        return self._runs_of(self._citations.of(id), self._citations.name(by))

    def _runs_of(self, cited: Cited, known: str = "") -> list[Run]:
        """Who says it, its wording and the source's words. If those are alike, one is enough."""
        id, statement = cited.statement, self._graph.all_statements[cited.statement]
        is_new = id not in self._told
        cites = [each for each in statement.cites if is_new and each not in (statement.span or "")]
        if cites[_MOST_SOURCES:]:
            cites[_MOST_SOURCES:] = [f"and {len(cites) - _MOST_SOURCES:,} more"]
        unsaid = statement.reconstructed and not is_analysts(statement)
        marks = [
            "left unsaid" * unsaid,
            "proposed" * (statement.unchecked and self._marks_proposals),
        ]
        where = ", ".join(filter(None, [cited.place, *marks, as_clause(cites)]))
        if same := _found_in(cited.quote, cited.text):
            runs = [_quotation(self._fitted(id, same))]
        elif is_new and cited.quote and not _are_alike(cited.quote, cited.text):
            quotation = _quotation(opening_words(cited.quote, _LONGEST_STATEMENT))
            runs = [Run(self._fitted(id, cited.text), "italic"), Run(" "), quotation]
        else:
            wording = self._fitted(id, cited.text)
            runs = [Run(wording.removesuffix(".") if where else wording, "italic")]
        who = f"{cited.who}: " if cited.who and cited.who != known else ""
        return [Run(who), *runs, Run(where and f" ({where}).")]


def _ever_shorter() -> Iterator[Mapping[str, int]]:
    most = _MOST
    yield most
    for noun, least in _CUTS:
        while most[noun] > least:
            most = most | {noun: most[noun] - 1}
            yield most


def _byline(document: Document) -> str:
    byline = ", ".join(filter(None, [document.author, document.date]))
    return byline and f"{byline}."


def _quotation(words: str) -> Run:
    return Run(f"“{words.lstrip(',;: ')}”")


def _are_alike(quote: str, wording: str) -> bool:
    one, other = (Counter(re.findall(r"\w+", each.casefold())) for each in (quote, wording))
    return (one & other).total() >= _ALIKE * min(one.total(), other.total())


def _found_in(quote: str, wording: str) -> str:
    """The part of a quotation that is the wording, letter for letter but for case and commas."""
    words = map(re.escape, wording.rstrip(".").replace(",", " ").split())
    found = re.search(r"(?<!\w)" + r"[,\s]+".join(words) + r"(?!\w)", quote, re.IGNORECASE)
    return found[0] if found else ""
