"""From topics and decisions to one document, and the questions that came up on the way."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from argmine.document.checks.of_file import awaits_link
from argmine.document.checks.of_graph import identity
from argmine.document.fields import given
from argmine.document.ids import renamed
from argmine.document.mentions import forgetting, without_judgements
from argmine.document.model import (
    MAIN,
    Candidate,
    Document,
    Entries,
    Entry,
    Line,
    Reading,
    Statement,
)
from argmine.document.readings import every_entry, graph_of
from argmine.document.traversal import consequences, ends_of
from argmine.edits import new_id
from argmine.storage.critique_files import TypePlace
from argmine.storage.disk import numbered
from argmine.study.adjudication.disputes import EarlierDecisions, Question
from argmine.study.adjudication.pooling import TYPE, Pool, Types, Votes, about_the_file
from argmine.study.adjudication.shared_ids import as_graph
from argmine.study.adjudication.topics import (
    NOTHING,
    Subject,
    Topic,
    TopicKind,
    part_with,
    with_entries,
)
from argmine.study.alignment import normalised

_Change = Callable[[Document], Document]
# The marks that change what a wording says.
_SIGNS = re.compile(r"[<>=≠≤≥%+±$€£¥]|(?<!\w)[-−](?=\d)")


@dataclass(frozen=True)
class Work:
    """The annotators' work on one document, side by side."""

    # Their documents, with IDs that they share.
    documents: Mapping[str, Document]
    topics: Sequence[Topic]
    # Some version of every entry that anyone has.
    known: Entries
    # By annotator, a name for each ID that does not depend on IDs.
    anchors: Mapping[str, Mapping[str, str]]
    types: Votes


@dataclass(frozen=True)
class Merged:
    document: Document
    questions: Sequence[Question]
    types: Types


def merge(work: Work, earlier: EarlierDecisions, typed: Collection[TypePlace]) -> Merged:
    """What is still open is left out where it can be. `typed` connectors need no argument type."""
    merger = _Merger(work, earlier)
    document = merger.with_fields(merger.with_readings(merger.main_graph()))
    document = merger.with_passages(merger.with_cues(merger.with_lines(document)))
    document = forgetting(merger.with_header(document), work.known.entries)
    document = without_judgements(document, merger.judgements - document.judgements.keys())
    types = merger.types(document, typed)
    questions = [*merger.questions.values(), *merger.pool.questions.values()]
    return Merged(document, sorted(questions, key=lambda question: question.key), types)


class _Merger:
    """Goes through the topics in order, since each kind builds on the decisions before it."""

    def __init__(self, work: Work, earlier: EarlierDecisions) -> None:
        self._work, self._topics, self._known = work, work.topics, work.known
        self._earlier = earlier
        self._spare = dict(work.known.statements)
        # The topic from which each entry of the result was taken.
        self._origins: dict[str, int] = {}
        # For each reading of the result: its subject in questions, and each annotator's name.
        self._readings: dict[str, tuple[Subject, Mapping[str, str]]] = {}
        self.judgements = {id for each in work.documents.values() for id in each.judgements}
        self.questions: dict[int, Question] = {}
        self.pool = Pool(earlier, work.anchors, {})

    def _of_kind(self, *kinds: TopicKind) -> Iterator[tuple[int, Topic]]:
        return ((number, each) for number, each in enumerate(self._topics) if each.kind in kinds)

    def _ask(self, number: int, change: _Change, *, insist: bool = False) -> Document | None:
        """What holds on a topic, or None while it is open. Earlier decisions may end a dispute."""
        question = self._earlier.question(number, self._topics[number].adapted(change))
        if len(question.versions) == 1 and not question.decision and not insist:
            return question.versions[0].part
        if question.answer is not None:
            question = replace(question, answer=change(question.answer))
        self.questions[number] = question
        return question.answer

    def _pooled(self, number: int, part: Document | None) -> Document:
        """What holds on a topic, with the remarks and values of all who have the same."""
        if not part or part == NOTHING:
            return NOTHING
        topic, question = self._topics[number], self.questions.get(number)
        holders: Collection[str] = topic.parts
        if question and topic.kind != "cue":  # a cue is the same one, whatever is made of it
            holders = question.taken.annotators if question.taken else ()
        held = {annotator: topic.parts[annotator] for annotator in holders}
        return self.pool.record(part, held, self._subject(number, part))

    def _subject(self, number: int, part: Document) -> Subject:
        topic = self._topics[number]
        if not part.readings:
            title = next(iter(given(part))) if topic.kind == "field" else topic.kind
            return Subject(number, part, f"the {title}", topic.about)
        # Two readings can change the same entries, so their place does not tell them apart.
        digests = {topic.digests[who] for who, own in topic.parts.items() if own.readings}
        about = frozenset(f"{each} ({digest})" for each in topic.about for digest in digests)
        return Subject(number, part, "the reading", about)

    def _with_values(self, entries: Mapping[str, Entry], pool: Pool) -> dict[str, Entry]:
        """Entries of the annotators' main graphs, each with the values of all who have it."""
        pooled = {}
        for id, entry in entries.items():
            held = {who: own for who, each in self._work.documents.items() if (own := each.get(id))}
            number = self._origins.get(id, len(self._topics))
            subject = pool.naming(id, held, Subject(number, part_with({id: entry}), in_graph=True))
            if isinstance(entry, Statement):
                text = self._wording(id, entry.text, subject, pool)
                entry = entry if text == entry.text else replace(entry, text=text)
            whole = id in self._origins and self._topics[number].whole
            pooled[id] = pool.record(entry, held, subject, compared=whole)
        return pooled

    def _wording(self, id: str, text: str, subject: Subject, pool: Pool) -> str:
        """A statement's wording, where its topic could not tell the annotators' ones apart.

        Topics pass over punctuation, and a reconstruction that no link brought is in none.
        """
        first: dict[object, str] = {}
        plain = normalised(text)
        wordings = {
            who: first.setdefault((normalised(own.text), *_SIGNS.findall(own.text)), own.text)
            for who, document in self._work.documents.items()
            if (own := document.statements.get(id))
            if id not in self._origins or normalised(own.text) == plain
        }
        if len(first) < 2:
            return text
        return pool.value(subject.inner("text", is_text=True), wordings) or text

    def main_graph(self) -> Document:
        graph, rejected = self._graph(self._ask)
        self._spare = {id: each for id, each in self._spare.items() if id not in rejected}
        graph = part_with(self._with_values(graph.entries, self.pool))
        for number, _ in self._of_kind("main claims"):
            part = self._ask(number, partial(_without, gone=rejected)) or NOTHING
            graph = replace(graph, main_claims=part.main_claims)
        return graph

    def _graph(
        self, choose: Callable[[int, _Change], Document | None]
    ) -> tuple[Document, set[str]]:
        """The graph that some choices give, and the IDs that they reject."""
        entries: dict[str, Entry] = {}
        rejected: set[str] = set()
        for number, topic in self._of_kind("statement", "links"):
            part = choose(number, partial(_without, gone=rejected))
            if part is None and topic.kind == "statement" and NOTHING not in topic.parts.values():
                part = topic.versions[0].part  # all have it, so it stands for now
            if part is not None:
                for id, entry in part.entries.items():
                    entries.setdefault(id, entry)
                    if id not in self._origins and isinstance(entry, Statement):
                        self._spare[id] = entry
                    self._origins.setdefault(id, number)
                at_stake = (each.links or each.statements for each in topic.parts.values())
                rejected.update(id for ids in at_stake for id in ids if id not in entries)
        spare = {id: each for id, each in self._known.statements.items() if id not in rejected}
        return _assembled(entries, spare), rejected

    def with_readings(self, main: Document) -> Document:
        readings = dict([self._main_reading()])

        def add(name: str, reading: Reading) -> str:
            readings[name := next(n for n in numbered(name) if n not in readings)] = reading
            return name

        for number, topic in self._of_kind("reading"):
            part = self._pooled(number, self._ask(number, lambda part: part))
            names = {who: name for who, each in topic.parts.items() for name in each.readings}
            for name, reading in part.readings.items():
                subject = self._subject(number, part)
                name = self.pool.value(subject.inner("name", is_text=True), names) or name
                self._readings[add(name, self._reapplied(main, reading))] = subject, names
        questions = (*self.questions.values(), *self.pool.questions.values())
        for annotator in sorted({version.annotators[0] for q in questions for version in q.kept}):
            graph, _ = self._graph(partial(self._as_seen_by, annotator))
            own = self._with_values(graph.entries, replace(self.pool, seen_by=annotator))
            note = f"The analysis of {annotator}, kept in adjudication."
            reading = replace(_difference(main, part_with(own), {}), note=note)
            if _changes(reading) not in map(_changes, readings.values()):
                add(f"R-{annotator}", reading)
        return replace(main, readings={} if readings == {MAIN: Reading()} else readings)

    def _main_reading(self) -> tuple[str, Reading]:
        documents, number = self._work.documents, len(self._topics)
        names = {who: each.main_reading for who, each in documents.items()}
        held = {who: documents[who].readings.get(name, Reading()) for who, name in names.items()}
        subject = Subject(number, NOTHING, "the main reading", frozenset(["the main reading"]))
        name = self.pool.value(subject.inner("name", is_text=True), names) or MAIN
        self._readings[name] = subject, dict.fromkeys(documents, "")
        return name, self.pool.record(Reading(), held, subject)

    def _reapplied(self, main: Document, reading: Reading) -> Reading:
        """Statements that it needs, and that the result lacks, come from the main graphs."""
        new, own = (
            _reapplied(main, reading, self._spare),
            {**reading.add.entries, **reading.replace},
        )
        spare = {id: entry for id, entry in new.add.entries.items() if id not in own}
        added = {**new.add.entries, **self._with_values(spare, self.pool)}
        drop = *new.drop, *(id for id in reading.drop if id in self.judgements)
        return replace(new, add=replace(as_graph(added), extra=reading.add.extra), drop=drop)

    def _as_seen_by(self, annotator: str, number: int, change: _Change) -> Document | None:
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
            for id, line in self._pooled(number, self._ask(number, remaining)).lines.items():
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
            candidates += self._pooled(number, part).candidates
        return replace(document, candidates=tuple(candidates))

    def with_fields(self, document: Document) -> Document:
        """A reconstruction that no link needs stays if it is a main claim, or on an issue."""
        absent = self._known.entries.keys() - every_entry(document).keys()
        spare = {
            id: each for id, each in self._spare.items() if id in absent and each.reconstructed
        }
        remaining = partial(_without, gone=absent - spare.keys())
        parts = [remaining(Document(main_claims=document.main_claims))]
        parts += (self._pooled(n, self._ask(n, remaining)) for n, _ in self._of_kind("field"))
        for part in parts:
            named = {id: each for id, each in spare.items() if id in part.mentions}
            statements = as_graph(self._with_values(named, self.pool)).statements
            document = replace(
                document, statements={**document.statements, **statements}, **given(part)
            )
        return replace(document, main_claims=parts[0].main_claims)

    def with_passages(self, document: Document) -> Document:
        parts = (self._pooled(n, self._ask(n, lambda p: p)) for n, _ in self._of_kind("passage"))
        return replace(document, set_aside=tuple(each for p in parts for each in p.set_aside))

    def with_header(self, document: Document) -> Document:
        documents = self._work.documents
        held = {annotator: about_the_file(each) for annotator, each in documents.items()}
        subject = Subject(len(self._topics), NOTHING, "the file", frozenset(["the file"]))
        header = self.pool.record(NOTHING, held, subject, compared=False)
        note = f"Adjudicated from the work of {', '.join(documents)}.\n{header.note}".rstrip("\n")
        return replace(document, **{**given(header), "note": note}, extra=header.extra)

    def types(self, document: Document, typed: Collection[TypePlace]) -> Types:
        """An argument type is a value. It is not agreed unless most who have the link gave it."""
        types = {}
        for reading, (whole, names) in self._readings.items() if self._work.types else ():
            documents = self._work.documents
            own = {who: graph_of(documents[who], name or None) for who, name in names.items()}
            for id, connector in graph_of(document, reading).connectors.items():
                votes = {
                    who: self._work.types.get((names[who], id), {}).get(who)
                    for who, graph in own.items()
                    if id in graph.connectors
                }
                if (reading, id) in typed or not any(votes.values()):
                    continue
                part = part_with({id: connector})
                if reading == document.main_reading:
                    subject = self.pool.naming(id, votes, Subject(self._origins[id], part))
                else:
                    subject = replace(whole, part=part).inner(id, name=self.pool.anchor(id, votes))
                codes = {who: vote and vote.type for who, vote in votes.items()}
                most_gave_one = sum(map(bool, codes.values())) > len(codes) / 2
                if code := self.pool.value(subject.inner(TYPE), codes, optional=most_gave_one):
                    types[reading, id] = [v for v in votes.values() if v and v.type == code]
        return types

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


# Putting parts together into a graph that stands, and a second graph into a reading.


def _without(part: Document, gone: Collection[str]) -> Document:
    """A part without some entries, and without the links that cannot stand then."""
    if not (missing := sorted({id for id in part.mentions if id in gone})):
        return part
    entries = part.entries
    for id in missing:
        falling, weakened = consequences(as_graph(entries), id)
        entries = {k: e for k, e in {**entries, **weakened}.items() if k not in (id, *falling)}
    if part.links:  # reconstructions were there for the links' sake
        needed = ends_of(as_graph(entries).links.values())
        entries = {id: e for id, e in entries.items() if id in needed or not _reconstructed(e)}
    return renamed(with_entries(part, entries), dict.fromkeys(missing, ""))


def _assembled(entries: Mapping[str, Entry], spare: Mapping[str, Statement]) -> Document:
    """The entries as a graph. Statements that its links lack come from `spare`, if they can."""
    needed = ends_of(as_graph(entries).links.values())
    graph = part_with({**{id: spare[id] for id in needed if id in spare}, **entries})
    graph = _without(graph, needed - graph.entries.keys())
    first: dict[object, str] = {}
    faulty = {
        id
        for id, link in graph.links.items()
        if link.target in link.inputs or first.setdefault(identity(link), id) != id
    }
    graph = _without(graph, faulty)
    needed, entries = ends_of(graph.links.values()), graph.entries
    kept = [id for id, entry in entries.items() if id in needed or not _reconstructed(entry)]
    return part_with({id: entries[id] for id in sorted(kept, key=_natural_order)})


def _reapplied(main: Document, reading: Reading, spare: Mapping[str, Statement]) -> Reading:
    """An annotator's reading as a change to another main graph than its own."""
    added = {**reading.add.entries, **reading.replace}
    known = {*main.entries, *added}
    merge = {id: into for id, into in reading.merge.items() if id in known and into in known}
    graph = _changed(main, Reading(add=as_graph(added), merge=merge, drop=reading.drop))
    gone = {*merge, *reading.drop}
    wanted = _assembled(graph, {id: each for id, each in spare.items() if id not in gone})
    # What is merged has to be there first.
    merge = {id: into for id, into in merge.items() if main.get(id) and main.get(into)}
    new = _difference(main, wanted, merge)
    return replace(reading, add=new.add, replace=new.replace, merge=merge, drop=new.drop)


def _difference(main: Document, other: Document, merge: Mapping[str, str]) -> Reading:
    """The reading that turns one graph into another, with these merges."""
    base, wanted = _changed(main, Reading(merge=merge)), other.entries
    return Reading(
        add=as_graph({id: entry for id, entry in wanted.items() if id not in base}),
        replace={id: entry for id, entry in wanted.items() if base.get(id, entry) != entry},
        merge=merge,
        drop=tuple(id for id in base if id not in wanted),
    )


def _changed(main: Document, changes: Reading) -> dict[str, Entry]:
    return graph_of(replace(main, readings={MAIN: Reading(), "other": changes}), "other").entries


def _reconstructed(entry: Entry) -> bool:
    return isinstance(entry, Statement) and entry.reconstructed


def _natural_order(id: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), id)
