"""Drafting a document in two steps: `propose` asks an engine, and `redraft` fits that in.

They are apart since an engine may be slow, and a person may go on working meanwhile.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from argmine.document.checks import errors_of_reading
from argmine.document.cue_links import with_cues_tied
from argmine.document.fields import given
from argmine.document.ids import PREFIXES, next_number, renamed, retiring
from argmine.document.mentions import without
from argmine.document.model import (
    SECTIONS,
    AnyEntry,
    Candidate,
    Connector,
    Document,
    Entries,
    Entry,
    Link,
    Reading,
    Stance,
    StanceType,
    Statement,
)
from argmine.document.proposals import (
    accepted,
    as_accepted,
    changing_own,
    gist,
    pairs_of,
    without_readings,
)
from argmine.document.readings import every_entry, graph_of, has_changes
from argmine.document.spans import (
    anchored,
    pointing_at,
    quoting_entries,
    set_aside_in,
    source_text,
    span_of,
    statements_among,
)
from argmine.document.traversal import (
    consequences,
    ends_of,
    support_circles,
    without_inputs,
)
from argmine.document.voices import report_in
from argmine.edits.statements import credited, uncredited
from argmine.ordering import needs_first
from argmine.suggest.engine import BUILT_IN, Cue, Draft, Drafter, Ranking, Suggester
from argmine.suggest.ranking import bears_on, first_targets, links_among, passage_of
from argmine.text import quotes
from argmine.text.quotes import Coverage, Fragment, Span, overlap

_Item = TypeVar("_Item")

_AN_ENGINES_FIELDS = {
    *("text", "span", "at", "reconstructed", "speaker", "labels", "certainty", "why"),
    *("conclusion", "premise", "lever_statement", "joint_with"),
    *("type", "source", "target", "outweighed"),
}


def propose(
    document: Document, suggester: Suggester, within: Fragment | None = None, *, links: bool = False
) -> Draft:
    """What an engine proposes for a document, or for one passage. `redraft` fits that in.

    An engine without the method `draft` proposes links only if `links` is set.
    """
    learned = tuple(filter(None, [suggester.learned]))
    if isinstance(suggester, Drafter):
        found = suggester.draft(anchored(withdrawn(document, within)), within)
        names = found.proposals.drafted_by or (suggester.name,)
        return Draft(replace(found.proposals, drafted_by=(*names, *learned)), found.notices)
    proposals = _cues_and_statements(source_text(document), suggester)
    proposals = replace(proposals, drafted_by=(suggester.name, *learned))
    return Draft(_with_links(document, proposals, suggester, within) if links else proposals)


def _cues_and_statements(text: str, suggester: Suggester) -> Document:
    candidates = [candidate_for(text, cue) for cue in suggester.cues(text)]
    spans = list(suggester.statements(text))
    worded = zip(spans, suggester.wordings(text, spans), strict=True)
    statements = {
        f"S{number}": pointing_at(text, Statement(wording, proposed=True), span)
        for number, (span, wording) in enumerate(worded, 1)
    }
    return Document(statements=statements, candidates=tuple(candidates), text=text)


def candidate_for(text: str, cue: Cue) -> Candidate:
    found = Candidate(
        kind=cue.kind, rule=cue.rule, likely=cue.likely, premise_side=cue.premise_side
    )
    return pointing_at(text, found, ((cue.start, cue.end),))


def _with_links(
    document: Document, found: Document, suggester: Suggester, within: Fragment | None
) -> Document:
    """The proposals with a main claim, and a link from each statement that bears on nothing yet.

    Targets are ranked among the statements that the file will have, a person's included.
    """
    text, whole = source_text(document), anchored(redraft(document, found, within))
    graph = graph_of(as_accepted(whole))
    ids, passage = passage_of(text, suggester.paragraphs(text), graph)
    if not ids:
        return found
    linked = bears_on(graph, set(ids))
    passage = replace(passage, confirmed=links_among(ids, linked))
    if not graph.main_claims:
        free = [index for index in suggester.points(passage) if ids[index] not in linked]
        passage = replace(passage, main_claims=free[:1])
    roots = {*passage.main_claims}
    sources = [index for index, id in enumerate(ids) if id not in linked and index not in roots]
    rejected = {pair.ends for pair in whole.rejected}
    rankings = {
        source: ranking
        for source, ranking in zip(sources, suggester.targets(passage, sources), strict=True)
        # A person who dismissed the first choice is not offered the second, and then the third.
        if not any(frozenset((ids[source], ids[to])) in rejected for to in ranking.order)
    }
    kept = withdrawn(document, within).statements
    proposals = replace(
        found,
        statements={id: each for id, each in whole.statements.items() if id not in kept},
        main_claims=tuple(ids[index] for index in passage.main_claims),
    )
    targets = first_targets(rankings, passage.confirmed)
    proposals = _with_views(_linked(proposals, whole, ids, rankings, targets))
    return replace(proposals, candidates=_tied(proposals, whole.statements))


def _linked(
    proposals: Document,
    whole: Document,
    ids: Sequence[str],
    rankings: Mapping[int, Ranking],
    targets: Mapping[int, int],
) -> Document:
    connectors, stances = {}, {}
    numbers = count(max(next_number(whole, prefix) for prefix in "TA"))
    premises = {ids[source] for source, to in targets.items() if to not in rankings[source].against}
    premises.update(id for each in whole.connectors.values() for id in each.inputs)
    for source, to in targets.items():
        ranking = rankings[source]
        said: dict[str, Any] = {
            "certainty": ranking.certainty.get(to),
            "why": ranking.why.get(to, ""),
        }
        if to in ranking.against:
            kind: StanceType = "undermines" if ids[to] in premises else "rebuts"
            stances[f"A{next(numbers)}"] = Stance(kind, ids[source], ids[to], **said)
        else:
            connectors[f"T{next(numbers)}"] = Connector(ids[to], ids[source], **said)
    return replace(proposals, connectors=connectors, stances=stances)


def _with_views(proposals: Document) -> Document:
    """An objection to a report answers the view that it reports, so that takes its place."""
    statements = dict(proposals.statements)
    for id in {stance.target for stance in proposals.stances.values()} & statements.keys():
        if report := report_in(statements[id].text):
            statements[id] = replace(statements[id], text=report.view, speaker=report.speaker)
    return replace(proposals, statements=statements)


def _tied(proposals: Document, statements: Mapping[str, Statement]) -> tuple[Candidate, ...]:
    """The cues, each naming the link that it marks. They stay open until that is accepted."""
    tied = with_cues_tied(as_accepted(replace(proposals, statements=statements)))
    return tuple(replace(cue, disposition=None) for cue in tied.candidates)


# Fitting a draft into a document, around all that a person has decided or worked on.


def redraft(document: Document, new: Document, within: Fragment | None = None) -> Document:
    """The document with the proposals of a new draft of its text, in place of its open ones.

    What a person decided stays. Nothing is proposed on top of it, in a passage that is set aside,
    in a finished document, or a second time after it was dismissed. A proposal that is made again
    keeps its ID, and any other gets one that was never used. With `within`, only that passage
    changes. `Draft` says what `new` may hold.
    """
    if document.finished:
        return document
    fitting = _Fitting(document, anchored(replace(new, text=document.text)), within)
    return retiring(document, fitting.result())


def withdrawn(document: Document, within: Fragment | None = None) -> Document:
    """The document without the suggestions that nobody has worked on, or those in a passage."""

    def is_inside(each: Statement | Candidate) -> bool:
        return not within or bool(overlap(span_of(document.text, each), (within,)))

    def is_open(entry: Entry) -> bool:
        if not _is_untouched(document, entry):
            return False
        if isinstance(entry, Statement):
            return is_inside(entry) or not (entry.span or entry.at)
        ends = (document.statements.get(id) for id in (*entry.inputs, entry.target))
        return is_inside(next((each for each in ends if each and each.span), Statement()))

    others = document.readings.keys() - document.reading_names
    rest = without_readings(
        document, [name for name in others if not (within or document.readings[name].revised)]
    )
    cues = [cue for cue in document.candidates if not (_is_bare(cue) and is_inside(cue))]
    rest = replace(rest, candidates=tuple(cues), main_claims=())
    gone = {id for id, entry in document.entries.items() if is_open(entry)}
    gone -= _needed(document, without(rest, gone))
    staying = {id for id, link in document.links.items() if link.proposed} - gone
    cues = [
        cue
        for cue in document.candidates
        if not (_is_bare(cue) and is_inside(cue)) or not staying.isdisjoint(cue.mentions)
    ]
    rest = replace(without(rest, gone), candidates=tuple(cues), main_claims=document.main_claims)
    lost = every_entry(document).keys() - every_entry(rest).keys()
    return renamed(rest, dict.fromkeys(lost, ""))


def _needed(document: Document, rest: Document) -> set[str]:
    """What the rest of a document names, directly or through a link.

    The ends of a dismissed link stay too, or it could come back between their successors.
    """
    named = {*rest.mentions, *(id for pair in document.rejected for id in pair.ends)}
    links = document.links
    return set(needs_first(named, lambda id: links[id].mentions if id in links else ()))


def _is_untouched(document: Document, entry: Entry) -> bool:
    """A note, a rating or any other field that no engine sets is a person's."""
    if not entry.proposed or entry.revised:
        return False
    if isinstance(entry, Statement):
        entry = uncredited(document.text or "", entry)
    bare = _as_proposal(entry)
    if entry.labels and _is_by_rules(document):
        return False
    if isinstance(bare, Statement) and _is_by_rules(document):
        bare = replace(bare, speaker="", reconstructed=False)
    return entry == bare


def _as_proposal(entry: AnyEntry) -> AnyEntry:
    """An entry with no more than an engine may say of it."""
    said = {name: value for name, value in given(entry).items() if name in _AN_ENGINES_FIELDS}
    return type(entry)(**said, proposed=True)


def _is_by_rules(document: Document) -> bool:
    return all(name.partition(":")[0] in (BUILT_IN, "learned") for name in document.drafted_by)


def _is_bare(cue: Candidate) -> bool:
    """One that names no rule was marked by a person."""
    return bool(cue.rule) and not (cue.disposition or cue.note or cue.extra)


class _Places:
    """Spans by name, for finding the one that has most of another's words."""

    def __init__(self, spans: Mapping[str, Span]) -> None:
        self._fragments = sorted((*each, name) for name, span in spans.items() for each in span)
        self._longest = max((end - start for start, end, _ in self._fragments), default=0)

    def closest(self, span: Span, preferred: Container[str] = ()) -> str:
        start, end = quotes.extent(span)
        first, stop = (bisect_left(self._fragments, (at,)) for at in (start - self._longest, end))
        shared: Counter[str] = Counter()
        for left, right, name in self._fragments[first:stop]:
            shared[name] += overlap(span, ((left, right),))
        return max(+shared, key=lambda name: (name in preferred, shared[name]), default="")


def _are_twins(first: Span, second: Span) -> bool:
    """Do two spans share most of the words of each?"""
    return 2 * overlap(first, second) > max(overlap(first, first), overlap(second, second))


def _plain(wording: str) -> str:
    return " ".join(wording.casefold().split()).rstrip(".")


class _Fitting:
    """One draft on its way into a document.

    Until the end, a new entry is known by a provisional ID that no file can have. `_names` has
    what each ID of the draft has become: such an ID, that of an entry which was kept, or nothing.
    """

    def __init__(self, document: Document, new: Document, within: Fragment | None) -> None:
        self._old, self._new, self._within = document, new, within
        self._text = text = document.text or ""
        self._kept = withdrawn(document, within)
        outside = quotes.without(((0, len(text)),), (within,)) if within else ()
        self._closed = [set_aside_in(self._kept), outside]
        self._names = {id: id for id in self._kept.entries.keys() - new.entries.keys()}
        self._numbers = {kind: count(next_number(document, PREFIXES[kind])) for kind in SECTIONS}

    def result(self) -> Document:
        kept, old = self._kept, self._old
        statements = dict(self._statements())
        links = self._without_circles(dict(self._links(statements)))
        claims = self._main_claims(statements)
        needed = {*ends_of(links.values()), *claims}
        statements = {id: s for id, s in statements.items() if s.at or id in needed}
        added, final = self._with_final_ids({**statements, **links})
        present = {*kept.entries, *added}
        names = {id: final.get(to, to) for id, to in self._names.items()}
        self._names = {id: to for id, to in names.items() if to in present}
        after = replace(
            kept,
            statements=_in_order(old.statements, {**kept.statements, **_only(Statement, added)}),
            connectors=_in_order(old.connectors, {**kept.connectors, **_only(Connector, added)}),
            stances=_in_order(old.stances, {**kept.stances, **_only(Stance, added)}),
            main_claims=(*kept.main_claims, *(final[id] for id in claims)),
            candidates=self._cues(),
            drafted_by=tuple(dict.fromkeys((*old.drafted_by, *self._new.drafted_by))),
        )
        return self._with_readings(after)

    def _statements(self) -> Iterator[tuple[str, Statement]]:
        """Those that are new. One on the words of a statement that was kept becomes that one."""
        text, kept = self._text, self._kept
        places = _Places({id: span_of(text, each) for id, each in kept.statements.items()})
        linked = ends_of(self._old.links.values())  # of the parts of a split, it has the links
        quoting = statements_among(quoting_entries(kept).values())
        taken = Coverage([*self._closed, *(span_of(text, each) for each in quoting)])
        quoted = (each.span for each in kept.dismissed if each.span)
        dismissed = {quote: next(iter(quotes.find(text, quote)), ()) for quote in quoted}
        dismissed_places = _Places(dismissed)
        known: dict[Span | str, str] = {
            **{_plain(each.text): "" for each in kept.dismissed if each.text},
            **{_plain(each.text): id for id, each in kept.statements.items()},
        }
        for id, statement in self._new.statements.items():
            span = statement.at
            if (key := span or _plain(statement.text)) in known:
                self._names[id] = known[key]
            elif span and taken.shared(span):
                self._names[id] = places.closest(span, linked)
            elif span and _are_twins(span, dismissed.get(dismissed_places.closest(span), ())):
                continue
            elif span or not statement.span:  # a quote that is not in the text is no proposal
                self._names[id] = known[key] = f"new {id}"
                yield f"new {id}", credited(text, _as_proposal(statement))

    def _links(self, statements: Mapping[str, Statement]) -> Iterator[tuple[str, Link]]:
        """Those that are new, have their ends, and join nothing that a person has decided on."""
        kept, links = self._kept, self._new.links
        statements = {**kept.statements, **statements}
        decided = {pair.ends for pair in kept.rejected}
        decided.update(pair.ends for link in kept.links.values() for pair in pairs_of(link))
        known = {gist(link): id for id, link in kept.links.items()}
        found = {}
        for id in _undercut_first(links):
            link = self._renamed_link(links[id])
            if link is None or not _is_sound(link, statements):
                continue
            if gist(link) in known:
                self._names[id] = known[gist(link)]
            elif pairs_of(link)[0].ends not in decided and self._is_inside(link, statements):
                self._names[id] = known[gist(link)] = f"new {id}"
                found[id] = _as_proposal(link)
        return ((f"new {id}", found[id]) for id in links if id in found)

    def _renamed_link(self, link: Link) -> Link | None:
        rest = without_inputs(link, [id for id in link.mentions if not self._names.get(id)])
        return rest and renamed(rest, {id: self._names[id] for id in rest.mentions})

    def _is_inside(self, link: Link, statements: Mapping[str, Statement]) -> bool:
        if self._within is None:
            return True
        spans = (span_of(self._text, statements[id]) for id in link.mentions if id in statements)
        return any(overlap(span, (self._within,)) for span in spans)

    def _without_circles(self, links: dict[str, Link]) -> dict[str, Link]:
        """Each circle of support loses the new link of which the engine is least certain."""
        while True:
            connectors = {**self._kept.connectors, **_only(Connector, links)}
            ends = dict.fromkeys(ends_of(connectors.values()), Statement())
            circles = support_circles(Entries(ends, connectors))
            weakest = [
                min(new[::-1], key=lambda id: links[id].certainty or 0)
                for circle in circles
                if (new := [id for id in circle if id in links])
            ]
            if not weakest:
                return links
            gone = {*weakest, *consequences(Entries(stances=_only(Stance, links)), *weakest)[0]}
            links = {id: link for id, link in links.items() if id not in gone}

    def _main_claims(self, statements: Collection[str]) -> list[str]:
        """Only a new statement can be proposed as one, and only where none is there yet."""
        named = dict.fromkeys(self._names.get(id, "") for id in self._new.main_claims)
        return [] if self._kept.main_claims else [id for id in named if id in statements]

    def _with_final_ids(self, new: Mapping[str, Entry]) -> tuple[dict[str, Entry], dict[str, str]]:
        """The new entries under the IDs that they get in the file, and each one's ID."""
        old = without(self._old, self._kept.entries).entries
        earlier = {self._sameness(entry): id for id, entry in old.items()}
        # The rules word a span alike each time, so another wording was typed into the file.
        keeps_wordings = _is_by_rules(self._old) and _is_by_rules(self._new)
        added: dict[str, Entry] = {}
        final: dict[str, str] = {}
        for provisional, entry in new.items():
            id = earlier.pop(self._sameness(renamed(entry, final)), "") or self._fresh_id(entry)
            if keeps_wordings and isinstance(entry, Statement) and id in self._old.statements:
                entry = _worded_as(entry, self._old.statements[id].text)
            added[id], final[provisional] = entry, id
        return {id: renamed(entry, final) for id, entry in added.items()}, final

    def _sameness(self, entry: Entry) -> object:
        if isinstance(entry, Statement):
            return span_of(self._text, entry) or _plain(entry.text)
        return gist(entry)

    def _fresh_id(self, entry: Entry) -> str:
        return f"{PREFIXES[type(entry)]}{next(self._numbers[type(entry)])}"

    def _cues(self) -> tuple[Candidate, ...]:
        kept = self._kept.candidates
        taken = Coverage([*self._closed, *(span_of(self._text, cue) for cue in kept)])
        new = [
            replace(
                renamed(cue, {id: self._names.get(id, "") for id in cue.mentions}),
                likely=cue.disposition or cue.likely,
                disposition=None,
            )
            for cue in self._new.candidates
            if cue.at and not taken.shared(cue.at)
        ]
        place = {(cue.cue, cue.at): index for index, cue in enumerate(self._old.candidates)}
        return tuple(sorted([*kept, *new], key=lambda c: place.get((c.cue, c.at), len(place))))

    def _with_readings(self, document: Document) -> Document:
        """With those readings of the draft that still make sense among the entries."""
        dismissed = {each.reading for each in document.dismissed}
        for name, reading in self._new.readings.items():
            if name in (*document.reading_names, *document.readings, *dismissed):
                continue
            if (fitted := self._reading(name, reading)) and has_changes(fitted):
                readings = document.readings or {document.main_reading: Reading()}
                tried = replace(document, readings={**readings, name: fitted})
                whole = as_accepted(tried)
                if len(errors_of_reading(whole, name)) <= len(errors_of_reading(whole, None)):
                    document = tried
        return replace(document, readings=_in_order(self._old.readings, document.readings))

    def _reading(self, name: str, reading: Reading) -> Reading | None:
        own = reading.add.entries
        is_quoted = all(each.at or not each.span for each in reading.add.statements.values())
        if not (is_quoted and all(id in own or id in self._names for id in reading.mentions)):
            return None
        reading = replace(changing_own(reading, accepted), proposed=True, revised=False)
        if earlier := self._old.readings.get(name):
            ids = dict(zip(own, earlier.add.entries, strict=False))
            if renamed(reading, self._names | ids) == earlier:
                return earlier
        return renamed(reading, self._names | {id: self._fresh_id(own[id]) for id in own})


def _worded_as(statement: Statement, wording: str) -> Statement:
    """If the statement has become the view of the wording's speaker, it gets only that view."""
    report = report_in(wording)
    if report and report.speaker == statement.speaker:
        wording = report.view
    return replace(statement, text=wording)


def _is_sound(link: Link, statements: Mapping[str, Statement]) -> bool:
    """Does it lead from statements to another one that is open to it, or else undercut a link?"""
    target = statements.get(link.target)
    if link.target in link.inputs or not all(id in statements for id in link.inputs):
        return False
    if isinstance(link, Connector) or link.type == "explains":
        return target is not None
    return target is None if link.type == "undercuts" else target is not None and not target.axiom


def _undercut_first(links: Mapping[str, Link]) -> Iterable[str]:
    """The links in their order, but each after the one that it undercuts."""
    return needs_first(links, lambda id: [links[id].target] if links[id].target in links else [])


def _only(kind: type[_Item], entries: Mapping[str, object]) -> dict[str, _Item]:
    return {id: entry for id, entry in entries.items() if isinstance(entry, kind)}


def _in_order(old: Iterable[str], new: Mapping[str, _Item]) -> dict[str, _Item]:
    """What was there before keeps its place, so that the file changes as little as it can."""
    return {**{key: new[key] for key in old if key in new}, **new}
