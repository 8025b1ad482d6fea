"""A topic in dispute, the decision on it, and the file that records decisions."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from argmine.document.fields import from_data
from argmine.document.ids import renamed
from argmine.document.model import Document
from argmine.storage.annotation_file import SIZE_LIMIT
from argmine.storage.critique_files import TypePlace
from argmine.storage.side_files import Kind, from_json
from argmine.storage.yaml_tree import sides
from argmine.study.adjudication.topics import NOTHING, Topic, TopicKind, Version
from argmine.text.decoding import canonical

Action = Literal["take", "edit", "reject"]
# Flagged: there is a decision, but it was not made about these very versions, or another says
# otherwise.
State = Literal["open", "flagged", "settled"]
STATES: tuple[State, ...] = ("open", "flagged", "settled")
# Where a question comes among the others: the number of a topic, and the title of a value in it.
QuestionKey = tuple[int, str]


@dataclass(frozen=True)
class Decision:
    """Fields are those of schemas/decisions.schema.json, which describes them."""

    kind: TopicKind
    about: Sequence[str]
    versions: Mapping[str, str]
    action: Action
    reason: str
    take: str = ""
    keep: Sequence[str] = ()
    edit: Mapping[str, Any] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    by: str = ""
    overruled: Mapping[str, Any] = field(default_factory=dict)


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
    def key(self) -> QuestionKey:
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


# The file that records decisions.

_DECISIONS = Kind(
    "decisions",
    from_json,
    SIZE_LIMIT,
    mark="format",
    name="a file of decisions",
    remedy="Mend it, or restore it from git.",
)


@dataclass(frozen=True)
class Count:
    """How many questions were unsettled. It holds for as long as its digest does."""

    questions: int
    # The files that the merge read. The digest covers them, the result and the decisions.
    files: Sequence[str]
    sha256: str


@dataclass(frozen=True)
class DecisionFile:
    """These fields are those of the schema too."""

    annotators: Mapping[str, str] = field(default_factory=dict)
    unfinished: bool = False
    ids: Mapping[str, str] = field(default_factory=dict)
    decisions: tuple[Decision, ...] = ()
    types: Mapping[TypePlace, str] = field(default_factory=dict)
    results: tuple[str, ...] = ()
    written: tuple[str, ...] = ()
    count: Count | None = None

    def to_text(self) -> str:
        """A line for each decision, so that git takes or leaves it as a whole."""
        decisions = [{k: v for k, v in asdict(each).items() if v} for each in self.decisions]
        types = [[*place, code] for place, code in sorted(self.types.items())]
        lines = ['"format": 1', f'"annotators": {_json(self.annotators)}']
        lines += ['"unfinished": true'] if self.unfinished else []
        ids = [f"{_json(id)}: {_json(anchor)}" for id, anchor in self.ids.items()]
        lines.append(f'"ids": {{{_block(ids, "  ")}}}')
        lines.append(f'"decisions": [{_block(list(map(_json, decisions)), "  ")}]')
        lines += [f'"types": [{_block(list(map(_json, types)), "  ")}]'] if types else []
        lines += [f'"count": {_json(asdict(self.count))}'] if self.count else []
        # In one line, which git never mixes from two branches.
        lines.append(f'"results": {_json(self.results)}')
        return canonical(f"{{{_block(lines, '')}}}\n")


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _block(lines: Sequence[str], indent: str) -> str:
    return ",".join(f"\n{indent}  {line}" for line in lines) + f"\n{indent}" if lines else ""


def parse_decisions(text: str, path: Path) -> DecisionFile:
    """Where git has marked a conflict, the file holds what both branches recorded."""
    records = [_checked(side, path) for side in sides(text)]
    decisions = {_json(each): each for record in records for each in record["decisions"]}

    def listed(key: str) -> list[Any]:
        return [each for record in records for each in record.get(key, ())]

    def keyed(key: str) -> dict[str, str]:
        return {k: v for record in records for k, v in record.get(key, {}).items()}

    return DecisionFile(
        keyed("annotators"),
        any(record.get("unfinished") for record in records),
        keyed("ids"),
        tuple(Decision(**each) for each in decisions.values()),
        {(reading, id): code for reading, id, code in listed("types")},
        tuple(dict.fromkeys(listed("results"))),
        tuple(listed("written")),
        Count(**records[0]["count"]) if len(records) == 1 and "count" in records[0] else None,
    )


def _checked(text: str, path: Path) -> dict[str, Any]:
    file = _DECISIONS.parse(text, path)
    record: dict[str, Any] = file.data
    for index, decision in enumerate(record["decisions"]):
        if "edit" in decision:
            file.check("annotation", within=("decisions", index, "edit"))
    return record
