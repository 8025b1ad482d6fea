"""From topics and decisions to one document, and the questions that came up on the way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from argmine.document.checks.document import awaits_link
from argmine.document.fields import given
from argmine.document.ids import renamed
from argmine.document.mentions import forgetting
from argmine.document.model import MAIN, Candidate, Document, Entries, Entry, Line, Reading
from argmine.document.readings import every_entry
from argmine.edits import new_id
from argmine.storage.file_names import numbered
from argmine.study.adjudication.graphs import assembled, difference, reapplied, without
from argmine.study.adjudication.questions import EarlierDecisions, Question
from argmine.study.adjudication.topics import NOTHING, Topic, TopicKind


@dataclass(frozen=True)
class Merged:
    document: Document
    questions: Sequence[Question]


def merge(topics: Sequence[Topic], known: Entries, earlier: EarlierDecisions) -> Merged:
    """`known` has some version of every entry. What is still open is left out where it can be."""
    merger = _Merger(topics, known, earlier)
    document = merger.with_cues(merger.with_lines(merger.with_readings(merger.main_graph())))
    document = forgetting(merger.with_fields(document), known.entries)
    return Merged(document, list(merger.questions.values()))


class _Merger:
    """Goes through the topics in order, since each kind builds on the decisions before it."""

    def __init__(self, topics: Sequence[Topic], known: Entries, earlier: EarlierDecisions) -> None:
        self._topics, self._known, self._earlier = topics, known, earlier
        self._spare = dict(known.statements)
        self.questions: dict[int, Question] = {}

    def _of_kind(self, *kinds: TopicKind) -> Iterator[tuple[int, Topic]]:
        return ((number, each) for number, each in enumerate(self._topics) if each.kind in kinds)

    def _ask(
        self, number: int, change: Callable[[Document], Document], *, insist: bool = False
    ) -> Document | None:
        """What holds on a topic, or None while it is open. Earlier decisions may end a dispute."""
        question = self._earlier.question(number, self._topics[number].adapted(change))
        if len(question.versions) == 1 and not question.decision and not insist:
            return question.versions[0].part
        if question.answer is not None:
            question = replace(question, answer=change(question.answer))
        self.questions[number] = question
        return question.answer

    def main_graph(self) -> Document:
        graph, rejected = self._graph(self._ask)
        self._spare = {id: each for id, each in self._spare.items() if id not in rejected}
        for number, _ in self._of_kind("main claims"):
            part = self._ask(number, partial(without, gone=rejected)) or NOTHING
            graph = replace(graph, main_claims=part.main_claims)
        return graph

    def _graph(
        self, choose: Callable[[int, Callable[[Document], Document]], Document | None]
    ) -> tuple[Document, set[str]]:
        """The graph that some choices give, and the IDs that they reject."""
        entries: dict[str, Entry] = {}
        rejected: set[str] = set()
        for number, topic in self._of_kind("statement", "links"):
            part = choose(number, partial(without, gone=rejected))
            if part is None and topic.kind == "statement" and NOTHING not in topic.parts.values():
                part = topic.versions[0].part  # all have it, so it stands for now
            if part is not None:
                for id, entry in part.entries.items():
                    entries.setdefault(id, entry)
                at_stake = (each.links or each.statements for each in topic.parts.values())
                rejected.update(id for ids in at_stake for id in ids if id not in entries)
        spare = {id: each for id, each in self._known.statements.items() if id not in rejected}
        return assembled(entries, spare), rejected

    def with_readings(self, main: Document) -> Document:
        found = [
            (name, reapplied(main, reading, self._spare))
            for number, _ in self._of_kind("reading")
            for name, reading in (self._ask(number, lambda part: part) or NOTHING).readings.items()
        ]
        overruled = {version.annotators[0] for q in self.questions.values() for version in q.kept}
        for annotator in sorted(overruled):
            graph, _ = self._graph(partial(self._as_seen_by, annotator))
            note = f"The analysis of {annotator}, kept in adjudication."
            found.append((f"R-{annotator}", replace(difference(main, graph, {}), note=note)))
        readings = {MAIN: Reading()}
        for name, reading in found:
            if all(_changes(reading) != _changes(other) for other in readings.values()):
                readings[next(free for free in numbered(name) if free not in readings)] = reading
        document = replace(main, readings=readings if len(readings) > 1 else {})
        present = every_entry(document)
        return replace(document, main_claims=tuple(c for c in main.main_claims if c in present))

    def _as_seen_by(
        self, annotator: str, number: int, change: Callable[[Document], Document]
    ) -> Document | None:
        """Where no question came up, all had the same but for links on what was rejected."""
        question, parts = self.questions.get(number), self._topics[number].parts
        if question is None:
            common = self._topics[number].versions
            return change(common[0].part if len(common) == 1 else parts[annotator])
        if any(version.annotators[0] == annotator for version in question.kept):
            return change(parts[annotator])
        return question.answer and change(question.answer)

    def with_lines(self, document: Document) -> Document:
        present = every_entry(document)

        def remaining(part: Document) -> Document:
            lines = {
                id: replace(line, members=tuple(m for m in line.members if m in present))
                for id, line in part.lines.items()
                if line.claim in present
            }
            return replace(part, lines=lines)

        for number, _ in self._of_kind("line"):
            for id, line in (self._ask(number, remaining) or NOTHING).lines.items():
                free = new_id(document, Line) if id in present or id in document.lines else id
                document = replace(document, lines={**document.lines, free: line})
        return document

    def with_cues(self, document: Document) -> Document:
        links_settled = all(
            each.state == "settled" for each in self.questions.values() if each.allows_alternatives
        )
        ids = {id: id for id in every_entry(document)} | dict(self._successors(document))

        def relinked(part: Document) -> Document:
            """The cues naming what stands for their entries in the result, or else nothing."""
            return renamed(part, {id: ids.get(id, "") for id in part.mentions})

        candidates: list[Candidate] = []
        for number, _ in self._of_kind("cue"):
            part = self._ask(number, relinked) or NOTHING
            if links_settled and any(map(awaits_link, part.candidates)):
                # Its link was rejected, so it needs another disposition, even if all agreed.
                self._ask(number, relinked, insist=True)
                if (question := self.questions[number]).decision:
                    self.questions[number] = replace(question, state="flagged")
            candidates += part.candidates
        return replace(document, candidates=tuple(candidates))

    def with_fields(self, document: Document) -> Document:
        """A reconstruction that no link needs comes with the field that names it, as an issue."""
        absent = self._known.entries.keys() - every_entry(document).keys()
        spare = {
            id: each for id, each in self._spare.items() if id in absent and each.reconstructed
        }
        for number, _ in self._of_kind("field"):
            part = self._ask(number, partial(without, gone=absent - spare.keys())) or NOTHING
            named = {id: each for id, each in spare.items() if id in part.mentions}
            document = replace(document, statements={**document.statements, **named}, **given(part))
        return document

    def _successors(self, main: Document) -> Iterator[tuple[str, str]]:
        """Each link that lost a question, with the link from the same input that won it."""
        kept = main.links
        for question in self.questions.values():
            answer = question.answer or NOTHING
            for part in self._topics[question.number].parts.values():
                for (id, link), (other, rival) in product(part.links.items(), answer.links.items()):
                    alike = type(link) is type(rival) and set(link.inputs) & set(rival.inputs)
                    if alike and id not in kept and other in kept:
                        yield id, other


def _changes(reading: Reading) -> Reading:
    drop = tuple(sorted(set(reading.drop)))
    return replace(reading, drop=drop, note="", confidence=None, extra={})
