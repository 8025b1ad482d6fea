"""The memo: the answer of one reading, for someone who knows no IDs and no theory."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from argmine.debates.answer import IssueWords, answer
from argmine.debates.clashes import Citations, Cited
from argmine.document.checks import validate
from argmine.document.findings import blocking
from argmine.document.joining import documents_of, instances_of
from argmine.document.model import Document, Issue, Judgement, Stance, Statement
from argmine.document.readings import graph_of
from argmine.document.voices import is_analysts
from argmine.explaining.cruxes import Hinges
from argmine.explaining.facts import Critique, assessed
from argmine.explaining.prose import Point, Quote, Sentence, rows_of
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
from argmine.report.memo_files import Block, Heading, Paragraph, Run, Table, as_docx, as_markdown
from argmine.report.reading_view import claims_of, clash_columns
from argmine.report.rendering import title_of
from argmine.storage.critique_files import questionnaire_of
from argmine.text.words import counted, shorten

Item = TypeVar("Item")

# A memo is no copy of the file, and says itself what it leaves out.
_KEEPS = CORE_FIELDS.union(
    *(HEADING, INSTANCES, ISSUES, named(Statement, "speaker", "cites")),
    *(named(Document, "judgements"), every_field(Judgement), named(Issue, "presumption")),
).difference(NOTES, named(Statement, "context"), named(Stance, "conditions_differ"))
# How many of each thing a list shows. The analyst's judgements are all shown.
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
}
_LONGEST_QUOTATION = 400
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
        self._citations = Citations(subject.document, subject.graph)
        self._questionnaire, faults = questionnaire_of(
            subject.path, subject.document, subject.reading
        )
        self.notices = tuple(faults)
        self._claims = claims_of(self._graph)
        self._quoted: set[str] = set()
        self._mentioned: set[str] = set()  # with each claim in place of its instances
        self._left_out: Counter[str] = Counter()

    def blocks(self) -> Iterator[Block]:
        yield from self._head()
        sections = {
            "The answer": self._verdicts(),
            "What is agreed": self._agreed(),
            "Point by point": self._table(),
            "Each side's main line" if self._document.documents else "The main line": self._lines(),
            "The analyst's judgements": self._judgements(),
            "Doubts": self._doubts(),
            "What this memo leaves out": self._omissions(),
        }
        for heading, section in sections.items():
            if blocks := list(section):
                yield from (Heading(heading, 1), *blocks)

    def _head(self) -> Iterator[Block]:
        document = self._document
        yield Heading(f"Memo: {title_of(document) or self._subject.name}", 0)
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
        for key in self._some(list(document.loaded), "document"):
            text, name = document.loaded[key].document or document, self._citations.name(key)
            details = ", ".join(filter(None, [title_of(text), text.date]))
            yield Paragraph([Run(name, "bold"), Run(details and f": {details}")], 1)

    # The answer

    def _verdicts(self) -> Iterator[Block]:
        for issue in self._some(self._answer.issue_words, "question"):
            yield from self._issue(issue)
        if self._answer.issues:
            return
        hinges = Hinges(self._graph, self._evaluation.before_judgements)
        for id in self._some(self._claims, "main claim"):
            yield Paragraph([Run(self._standing(id), "bold"), Run(" "), *self._cite(id)])
            turning = [each for each in hinges.of(id) if each in self._graph.stances]
            if turning:
                yield Paragraph([Run("That would change without any one of these points:")])
            for stance in self._some(turning, "doubt"):
                yield Paragraph(self._objection(stance), 1)
        if not self._claims:
            yield Paragraph([Run("No question and no main claim is recorded.")])

    def _objection(self, id: str) -> list[Run]:
        stance, graph = self._graph.link_as_written(id), self._graph
        if stance.target in graph.connectors:
            aim, target = "the step to", graph.link_as_written(stance.target).target
        elif stance.target in graph.stances:
            aim, target = "the objection", graph.link_as_written(stance.target).inputs[0]
        else:
            aim, target = "the claim", stance.target
        return [*self._all_of(stance.inputs), Run(f" Against {aim}: "), *self._cite(target)]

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
            yield Paragraph([Run(f"{agreement.text} {agreement.caveat}".rstrip())])
            for cited in agreement.cited[: _MOST["document"]]:
                yield Paragraph(self._runs_of(cited), 1)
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
        for key, claims in list(sides.items())[: _MOST["document"]]:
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
        for reason in self._some(own, "direct reason"):
            step = graph.unmerged.connectors[reason.connector]
            runs = [Run("Because: "), *self._all_of([step.premise, *step.joint_with], by=key)]
            fate = [Run(f" {_REASON[reason.outcome]}")] if reason.outcome in _REASON else []
            yield Paragraph([*runs, *fate], depth)
            if depth == len(own) == 1 and not step.joint_with:
                yield from self._reasons(step.premise, key, depth + 1)

    def _table(self) -> Iterator[Block]:
        def cell(statements: Sequence[Cited]) -> list[Run]:
            runs: list[Run] = []
            for number, each in enumerate(statements):
                lead = f" {each.lead.capitalize()}: " if each.lead else " "
                known = statements[number - 1].who if number else ""
                runs += Run(lead if number else ""), *self._runs_of(each, known)
            return runs or [Run("None is recorded.")]

        rows = [
            [[Run(row.point)], cell(row.first), cell(row.second), [Run(row.standing)]]
            for row in self._some(self._answer.clashes, "disputed point")
        ]
        if rows:
            yield Table(clash_columns(self._document), (0.18, 0.32, 0.32, 0.18), rows)

    # The analyst's own part

    def _judgements(self) -> Iterator[Block]:
        for judgement in self._graph.unmerged.judgements.values():
            prefer, over = self._cite(judgement.prefer), self._cite(judgement.over)
            yield Paragraph([Run("Preferred: "), *prefer])
            yield Paragraph([Run("Over: "), *over], 1)
            yield Paragraph([Run(f"Why: {judgement.reasoning or 'no reason is recorded.'}")], 1)

    def _doubts(self) -> Iterator[Block]:
        graph = self._graph
        assessments = assessed(graph, graph_of(self._document))
        own = [id for id, each in graph.statements.items() if is_analysts(each)]
        objecting = {id for stance in graph.stances.values() for id in stance.inputs}
        doubts = [
            *(
                (id, f"Assessed as {each.verdict}. {each.reasoning} The claim: ")
                for id, each in assessments.items()
                if each.stale or each.status not in ("verified", "supported")
            ),
            *((id, "Raised by the ") for id in own if id in objecting),
            *self._open_questions(),
        ]
        for id, opening in self._some(doubts, "doubt"):
            yield Paragraph([Run(opening), *self._cite(id)], 1)
        for sentence in self._some(list(self._other_outcomes()), "differing interpretation"):
            yield Paragraph([Run(sentence)], 1)
        if warnings := self._subject.warnings:
            number = counted(len(warnings), "warning")
            yield Paragraph([Run(f"The check of the analysis gave {number}.")], 1)

    def _open_questions(self) -> Iterator[tuple[str, str]]:
        critique = Critique(self._questionnaire, self._evaluation)
        for id, step in self._graph.connectors.items():
            for question in critique.of(id) if step.questions else ():
                if question.state == "open" and not question.stances:
                    yield step.conclusion, f"Left open: {question.text} This bears on: "

    def _other_outcomes(self) -> Iterator[str]:
        """What comes out otherwise in another reading. One with errors is passed over."""
        document, here = self._document, self._evaluation
        others = [name for name in document.reading_names if name != self._subject.reading]
        findings = validate(document) if others else []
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
                note = document.readings[name].note
                yield f"On another interpretation ({note or name}): {' '.join(changed)}"

    def _omissions(self) -> Iterator[Block]:
        total = len(self._graph.statements)
        self._left_out["interpretation"] = len(self._document.reading_names) - 1
        rest = [counted(n, f"further {noun}") for noun, n in self._left_out.items() if n]
        sentences = [
            f"It gives {len(self._mentioned):,} of the {counted(total, 'statement')} recorded.",
            f"Also left out: {', '.join(rest)}." if rest else "",
            "Notes on single statements, ratings and evidence are in the full report.",
            "The answer says what the recorded arguments establish, and not what is true.",
            "Words in quotation marks before a place are the source's own.",
            "Words in italics are the analyst's wording of them.",
        ]
        yield Paragraph([Run(" ".join(filter(None, sentences)))])

    # Lists and quotations

    def _some(self, items: Sequence[Item], noun: str) -> Sequence[Item]:
        self._left_out[noun] += len(items[_MOST[noun] :])
        return items[: _MOST[noun]]

    def _points(self, points: Iterable[Point]) -> Iterator[Block]:
        return (Paragraph(self._sentence(row.sentence), row.depth) for row in rows_of(points))

    def _sentence(self, sentence: Sentence) -> list[Run]:
        """Its statements are in the analyst's wording, so they get no quotation marks."""
        runs = []
        for part in sentence:
            if isinstance(part, Quote):
                self._mentioned.add(self._graph.claim_for(part.id))
                runs.append(Run(part.text.removesuffix("."), "italic"))
            else:
                runs.append(Run(str(part)))
        return runs

    def _all_of(self, ids: Sequence[str], by: str = "") -> list[Run]:
        return [run for id in ids for run in (Run(" And: "), *self._cite(id, by))][1:]

    def _cite(self, id: str, by: str = "") -> list[Run]:
        """`by` is the key of a document that need not be named."""
        return self._runs_of(self._citations.of(id), self._citations.name(by))

    def _runs_of(self, cited: Cited, known: str = "") -> list[Run]:
        """Who says it, its wording and the source's words. If those two agree, one is enough."""
        statement = self._graph.all_statements[cited.statement]
        is_new = cited.statement not in self._quoted
        self._quoted.add(cited.statement)
        self._mentioned.add(self._graph.claim_for(cited.statement))
        wording = Run(cited.text.removesuffix(".") if cited.place else cited.text, "italic")
        if same := _found_in(cited.quote, cited.text):
            runs = [_quotation(same)]
        elif cited.quote and is_new:
            runs = [Run(cited.text, "italic"), Run(" "), _quotation(cited.quote)]
        else:
            runs = [wording]
        who = f"{cited.who}: " if cited.who and cited.who != known else ""
        unsaid = statement.reconstructed and not is_analysts(statement)
        cites = f"citing {'; '.join(statement.cites)}" if statement.cites and is_new else ""
        marks = ["left unsaid" * unsaid, "proposed" * statement.unchecked]
        where = ", ".join(filter(None, [cited.place, *marks, cites]))
        return [Run(who), *runs, Run(where and f" ({where}).")]


def _byline(document: Document) -> str:
    byline = ", ".join(filter(None, [document.author, document.date]))
    return byline and f"{byline}."


def _quotation(words: str) -> Run:
    return Run(f"“{shorten(words.lstrip(',;: '), _LONGEST_QUOTATION)}”")


def _found_in(quote: str, wording: str) -> str:
    """The part of a quotation that is the wording, letter for letter but for case and commas."""
    words = map(re.escape, wording.rstrip(".").replace(",", " ").split())
    found = re.search(r"(?<!\w)" + r"[,\s]+".join(words) + r"(?!\w)", quote, re.IGNORECASE)
    return found[0] if found else ""
