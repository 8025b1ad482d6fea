"""A topic in dispute, and whether an earlier decision still answers it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from argmine.document.fields import from_data
from argmine.document.ids import renamed
from argmine.document.model import Document
from argmine.study.adjudication.decisions import Decision
from argmine.study.adjudication.topics import NOTHING, Topic, Version

# Flagged: there is a decision, but it was not made about these very versions, or another says
# otherwise.
State = Literal["open", "flagged", "settled"]
STATES: tuple[State, ...] = ("open", "flagged", "settled")
# Where a question comes among the others: the number of a topic, and the title of a value in it.
Key = tuple[int, str]


@dataclass(frozen=True)
class Question:
    # The topic's place among all topics, which no decision changes.
    number: int
    topic: Topic
    state: State = "open"
    decision: Decision | None = None
    # What the decision comes to. A flagged one holds for as long as its version exists.
    answer: Document | None = None
    taken: Version | None = None
    kept: tuple[Version, ...] = ()
    # Other decisions on the very same versions, as two branches in git may bring.
    twins: tuple[Decision, ...] = ()

    @property
    def key(self) -> Key:
        return self.number, self.topic.subject.title if self.topic.subject else ""

    @property
    def title(self) -> str:
        return self.key[1] or self.topic.kind

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return (*self.twins, self.decision) if self.decision else ()

    @property
    def versions(self) -> list[Version]:
        return self.topic.versions

    @property
    def allows_alternatives(self) -> bool:
        """Readings differ in their graphs only."""
        subject = self.topic.subject
        return subject.in_graph if subject else self.topic.kind in ("statement", "links")


class EarlierDecisions:
    """Earlier decisions, found by what they were about."""

    def __init__(
        self, decisions: Sequence[Decision], topics: Sequence[Topic], ids: Mapping[str, str]
    ) -> None:
        """`ids` gives the ID that each anchor has now."""
        self._decisions, self._ids = decisions, ids
        decided = {subject for decision in decisions for subject in decision.about}
        self._present = {frozenset(t.digests.values()) for t in topics if t.about & decided}
        self._by_subject = defaultdict(list)
        for index, decision in enumerate(decisions):
            for subject in decision.about:
                self._by_subject[decision.kind, subject].append(index)

    def question(self, number: int, topic: Topic) -> Question:
        """The topic with the latest decision that settles it, or else the latest that it had."""
        found = {i for each in topic.about for i in self._by_subject.get((topic.kind, each), ())}
        answered = [
            self._applied(number, topic, decision)
            for decision in map(self._decisions.__getitem__, sorted(found))
            if not self._about_another(decision, topic)
        ]
        if not (settled := [question for question in answered if question.state == "settled"]):
            return answered[-1] if answered else Question(number, topic)
        *others, last = settled
        twins = tuple(decision for each in others for decision in each.decisions)
        if any((each.answer, each.kept) != (last.answer, last.kept) for each in others):
            return replace(last, state="flagged", twins=twins)
        return replace(last, twins=twins) if twins else last

    def _about_another(self, decision: Decision, topic: Topic) -> bool:
        """Two topics can be about the same words, as two readings that change one link are."""
        seen = frozenset(decision.versions.values())
        return seen in self._present and seen != frozenset(topic.digests.values())

    def _applied(self, number: int, topic: Topic, decision: Decision) -> Question:
        def now(*annotators: str) -> Iterator[Version]:
            """Found by content, since an annotator may have changed their file or their name."""
            digests = {decision.versions.get(annotator) for annotator in annotators}
            for version in topic.versions:
                if any(topic.digests[annotator] in digests for annotator in version.annotators):
                    yield version

        taken, answer = None, NOTHING if decision.action == "reject" else None
        if decision.action == "take" and (taken := next(now(decision.take), None)):
            answer = taken.part
        elif decision.action == "edit" and all(n in self._ids for n in decision.names.values()):
            ids = {id: self._ids[anchor] for id, anchor in decision.names.items()}
            answer = renamed(from_data(Document, decision.edit), ids)
        kept = tuple(version for version in now(*decision.keep) if version != taken)
        question = Question(number, topic, "flagged", decision, answer, taken, kept)
        all_seen = list(now(*decision.versions)) == topic.versions
        none_lost = all(any(now(annotator)) for annotator in decision.keep)
        holds = answer is not None and all_seen and none_lost
        return replace(question, state="settled") if holds else question
