"""Checks of what lies outside any one reading, and of the spans against the text."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TypeGuard

from argmine.document.digests import judgement_basis
from argmine.document.findings import Finding
from argmine.document.joining import POSITION_LIMIT
from argmine.document.model import (
    SECTIONS,
    Candidate,
    Connector,
    Document,
    Entry,
    Issue,
    Reading,
    SetAside,
    Stance,
    Statement,
)
from argmine.document.proposals import as_accepted, proposables
from argmine.document.readings import (
    every_entry,
    every_judgement,
    graph_of,
    has_changes,
    resolve_merges,
    unchanged_graph,
)
from argmine.document.spans import (
    Place,
    Quoter,
    quote_of,
    quoting_entries,
    reading_at,
    set_aside_in,
    span_of,
)
from argmine.document.voices import is_analysts
from argmine.text import quotes
from argmine.text.decoding import sha256
from argmine.text.quotes import Coverage
from argmine.text.words import counted, shorten

# The fields that each disposition needs.
NEEDS: Mapping[str | None, tuple[str, ...]] = {
    "connector": ("connector",),
    "lever": ("connector", "statement"),
    "stance": ("stance",),
}


def awaits_link(candidate: Candidate) -> bool:
    """Was it decided in D2, with its part of D3 still to do?"""
    return not all(getattr(candidate, field) for field in NEEDS.get(candidate.disposition, ()))


def unique_ids(document: Document) -> Iterator[Finding]:
    def claim(taken: dict[str, Place], sections: object, place: Place) -> Iterator[Finding]:
        for section in (*SECTIONS.values(), "lines", "issues", "judgements"):
            for id in getattr(sections, section, ()):
                if id in taken:
                    message = (
                        f"{id} is the ID of two entries. Give one of them a new ID, also in the "
                        "links that mean it."
                    )
                    reading = reading_at(place)
                    yield Finding(
                        "duplicate-key", message, (*place, section, id), reading, other=taken[id]
                    )
                taken[id] = (*place, section, id)

    main: dict[str, Place] = {}
    yield from claim(main, document, ())
    for name, reading in document.readings.items():
        yield from claim(dict(main), reading.add, ("readings", name, "add"))


def proposals(document: Document) -> Iterator[Finding]:
    for place, record in proposables(document):
        if record.proposed:
            yield _open_proposal(place, type(record).__name__)


# A review checks thousands of proposals again after each key.
@lru_cache(maxsize=20_000)
def _open_proposal(place: Place, kind: str) -> Finding:
    where = "step 1 of the app" if kind == "Statement" else "the app"
    message = (
        f"{place[-1]} is a suggested {kind.lower()} that nobody has accepted yet. Accept it or "
        f"dismiss it in {where}."
    )
    return Finding("open-proposal", message, place)


def candidates(document: Document) -> Iterator[Finding]:
    entries = every_entry(document)
    for index, candidate in enumerate(document.candidates):
        place: Place = ("candidates", index)
        if candidate.disposition is None:
            message = (
                f'"{shorten(candidate.cue)}" has no disposition: nobody has said yet whether '
                "these words signal an argument. Decide that in step 2 of the app."
            )
            yield Finding("open-candidate", message, place)
        elif awaits_link(candidate):
            needed = " and ".join(NEEDS[candidate.disposition])
            message = (
                f'"{shorten(candidate.cue)}" is marked as the cue of a {candidate.disposition}, '
                f"so it must name its {needed}. Link it in step 3 of the app, or give it another "
                "disposition."
            )
            yield Finding("open-candidate", message, place)
        yield from candidate_references(entries, candidate, place)


def candidate_references(
    entries: Mapping[str, Entry], candidate: Candidate, place: Place = ()
) -> Iterator[Finding]:
    yield from named(entries, candidate.connector, (Connector,), (*place, "connector"))
    yield from named(entries, candidate.statement, (Statement,), (*place, "statement"))
    yield from named(entries, candidate.stance, (Stance,), (*place, "stance"))


def main_claims(document: Document) -> Iterator[Finding]:
    entries = every_entry(document)
    for index, id in enumerate(document.main_claims):
        yield from named(entries, id, (Statement,), ("main_claims", index))


def issues(document: Document) -> Iterator[Finding]:
    entries = every_entry(document) if document.issues else {}
    for id, issue in document.issues.items():
        if not issue.proposed:
            yield from _issue(entries, id, issue)
    if proposed := [id for id, issue in document.issues.items() if issue.proposed]:
        entries = every_entry(as_accepted(document))
        faults = (each for id in proposed for each in _issue(entries, id, document.issues[id]))
        yield from (replace(each, code="broken-proposal") for each in faults)


def _issue(entries: Mapping[str, Entry], id: str, issue: Issue) -> Iterator[Finding]:
    place = ("issues", id, "positions")
    if len(issue.positions) > POSITION_LIMIT:
        message = f"{id} has more than {POSITION_LIMIT} positions. Split it into several issues."
        yield Finding("too-large", message, place)
    for index, position in enumerate(issue.positions):
        yield from named(entries, position, (Statement,), (*place, index))
    if issue.presumption and issue.presumption not in issue.positions:
        message = (
            f"{issue.presumption} has the presumption of {id}, but is not among its positions. "
            "Name one of those."
        )
        yield Finding("wrong-target", message, ("issues", id, "presumption"))


def judgements(document: Document) -> Iterator[Finding]:
    if not document.judgements:
        return
    entries, graph = every_entry(document), graph_of(document)
    for id, judgement in document.judgements.items():
        place = "judgements", id
        yield from named(entries, judgement.prefer, (Statement,), (*place, "prefer"))
        yield from named(entries, judgement.over, (Statement,), (*place, "over"))
        if judgement.prefer and judgement.prefer == judgement.over:
            message = (
                f"{id} prefers {judgement.prefer} to itself. Name the other side under 'over'."
            )
            yield Finding("wrong-target", message, (*place, "over"))
        elif id in graph.judgements and judgement.basis not in (
            "",
            judgement_basis(graph, judgement),
        ):
            message = (
                f"{judgement.prefer} or {judgement.over} was reworded after {id} decided between "
                "them. Confirm or revise the judgement in the app, or delete its 'basis'."
            )
            yield Finding("stale-judgement", message, place)


def lines(document: Document) -> Iterator[Finding]:
    if not document.lines:
        return
    entries, above = every_entry(document), _above(document)
    for id, line in document.lines.items():
        yield from named(entries, line.claim, (Statement,), ("lines", id, "claim"))
        for index, member in enumerate(line.members):
            place = ("lines", id, "members", index)
            faults = list(named(entries, member, (Connector, Stance), place))
            yield from faults
            if not faults and line.claim in entries and not _leads_to(above, member, line.claim):
                message = (
                    f"{member} is in the line of argument {id}, but does not lead to that line's "
                    f"claim, {line.claim}. Take it out of the line, or link it to the claim."
                )
                yield Finding("unrelated-member", message, place)


def _above(document: Document) -> dict[str, list[str]]:
    """For each ID, what it bears on directly in any reading."""
    above = defaultdict(list)
    replacements = [reading.replace for reading in document.readings.values()]
    for entries in (every_entry(document), *replacements):
        for id, link in entries.items():
            if isinstance(link, Statement):  # a claim and its instances are one
                for instance in link.instances:
                    above[id].append(instance)
                    above[instance].append(id)
            else:
                above[id].append(link.target)
                for statement in link.inputs:
                    above[statement].append(id)
    return above


def _leads_to(above: Mapping[str, list[str]], start: str, claim: str) -> bool:
    seen: set[str] = set()
    level = {start}
    while level and claim not in level:
        seen |= level
        level = {each for id in level for each in above.get(id, ())} - seen
    return bool(level)


def unconfirmed_assessments(document: Document) -> Iterator[Finding]:
    for id, statement in document.statements.items():
        if statement.assessment and not statement.assessment.basis:
            message = (
                f"the assessment of {id} has no 'basis', so argmine cannot tell you when the "
                "reasons behind it change. Confirm it in the app, which adds one."
            )
            yield Finding("unconfirmed-assessment", message, ("statements", id, "assessment"))


def readings(document: Document) -> Iterator[Finding]:
    for name, reading in document.readings.items():
        if name != document.main_reading:
            entries = {**unchanged_graph(document, name).entries, **reading.add.entries}
            yield from _changes(entries, every_judgement(document), name, reading)
        elif has_changes(reading):
            message = (
                f"{name} comes first, so it is the main reading, and the main reading cannot list "
                "changes. Put 'main: {}' above it."
            )
            yield Finding("schema", message, ("readings", name))


def _changes(
    entries: Mapping[str, Entry], judged: Container[str], name: str, reading: Reading
) -> Iterator[Finding]:
    place: Place = ("readings", name)
    for id, entry in reading.replace.items():
        yield from named(entries, id, (type(entry),), (*place, "replace", id), name)
    ends = resolve_merges(reading.merge)
    for id, into in reading.merge.items():
        kinds = (type(entries.get(id, Statement())),)
        yield from named(entries, id, kinds, (*place, "merge", id), name)
        yield from named(entries, into, kinds, (*place, "merge", id), name)
    if circular := [id for id in reading.merge if id not in ends]:
        message = (
            f"the merges of {shorten(', '.join(circular))} run in a circle, so none of these "
            "statements would be left. Delete one of the merges."
        )
        yield Finding("merge-cycle", message, (*place, "merge", circular[0]), name)
    for index, id in enumerate(reading.drop):
        if id not in judged:
            yield from named(entries, id, tuple(SECTIONS), (*place, "drop", index), name)


def named(
    entries: Mapping[str, Entry],
    id: str,
    kinds: tuple[type[Entry], ...],
    place: Place,
    reading: str | None = None,
) -> Iterator[Finding]:
    """An ID that is given must name an entry of one of these kinds."""
    if not id or isinstance(entries.get(id), kinds):
        return
    if id not in entries:
        message = f"{id} does not exist. Name another entry, or take this out."
        yield Finding("unknown-reference", message, place, reading, missing=id)
    else:
        wanted = " or a ".join(kind.__name__.lower() for kind in kinds)
        message = f"{id} is a {type(entries[id]).__name__.lower()}. Name a {wanted} here."
        yield Finding("wrong-target", message, place, reading)


DOCUMENT_CHECKS: tuple[Callable[[Document], Iterator[Finding]], ...] = (
    unique_ids,
    proposals,
    candidates,
    main_claims,
    lines,
    issues,
    judgements,
    unconfirmed_assessments,
    readings,
)


# Checks of a document against its source text.

_digest = lru_cache(maxsize=1)(sha256)


def source_changed(document: Document) -> bool:
    recorded = document.source_sha256.lower()
    return bool(recorded) and document.text is not None and recorded != _digest(document.text)


def check_source(document: Document) -> Iterator[Finding]:
    if document.text is None and not document.source:
        yield Finding(
            "no-source",
            "this file names no text, so its quotes cannot be checked. Add 'source:' with the "
            "path of the text.",
        )
    elif source_changed(document):
        message = (
            "the source text was edited after it was annotated. To find the annotated words in it "
            "again, run: argmine reanchor"
        )
        yield Finding("source-changed", message, ("source_sha256",))


def check_span(text: str | None, place: Place, entry: Quoter) -> Iterator[Finding]:
    reading = reading_at(place)
    quote = quote_of(entry)
    if isinstance(entry, Statement) and not (quote or entry.at or entry.reconstructed):
        if not (is_analysts(entry) or entry.instances):
            message = (
                f"{place[-1]} quotes no words of the text. Select its words, or mark it as "
                "reconstructed if the text leaves it unsaid."
            )
            yield Finding("no-span", message, place, reading)
    elif text is None and any(start >= end for start, end in entry.at):
        message = (
            "each [start, end] under 'at' must start before it ends. Correct the numbers, or "
            "delete 'at'."
        )
        yield Finding("span-not-found", message, (*place, "at"), reading)
    elif text is not None and (fault := _fault(text, entry)):
        code, message = fault
        if code == "span-not-found" and isinstance(entry, SetAside):
            code = "passage-not-found"  # no verdict depends on it, so it is no error
        field = "at" if not quote else "cue" if isinstance(entry, Candidate) else "span"
        yield Finding(code, message, (*place, field), reading)


def _fault(text: str, entry: Quoter) -> tuple[str, str] | None:
    quote = quote_of(entry)
    if not quote:
        if entry.at and not span_of(text, entry):
            return (
                "span-not-found",
                "the positions under 'at' lie outside the text. Delete 'at', and quote the words "
                "instead.",
            )
        return None
    if quotes.selects(text, entry.at, quote):
        return None
    found, shown = quotes.find(text, quote), f'"{shorten(quote)}"'
    if not found:
        times = len(quotes.occurrences(text, quote))
        where = f"occurs only {counted(times, 'time')}" if times else "is not"
        return "span-not-found", f"{shown} {where} in the text. Quote or select the words again."
    if entry.at:
        return (
            "span-moved",
            f"{shown} is no longer at the position that 'at' records. To update it, run: argmine "
            "reanchor",
        )
    if len(found) > 1:
        return "ambiguous-span", (
            f"{shown} occurs {len(found)} times, and the first is used. "
            "End the quote with (1st), (2nd) and so on, or quote more words."
        )
    return None


# Nothing should argue in a passage that is set aside.


def argues(entry: Quoter) -> TypeGuard[Statement | Candidate]:
    """Is it an accepted statement, or the cue of a link?"""
    if isinstance(entry, Candidate):
        return bool(entry.disposition and (entry.connector or entry.stance))
    return isinstance(entry, Statement) and not entry.proposed


def check_set_aside(document: Document) -> Iterator[Finding]:
    if not document.set_aside:
        return
    aside = Coverage([set_aside_in(document)])
    for place, entry in quoting_entries(document).items():
        if argues(entry) and (span := span_of(document.text, entry)) and aside.shared(span):
            name = f'"{shorten(entry.cue)}"' if isinstance(entry, Candidate) else place[-1]
            message = (
                f"{name} stands in a passage that is set aside as not arguing. Delete it, or take "
                "the passage out of 'set_aside'."
            )
            reading = reading_at(place)
            yield Finding("in-set-aside", message, place, reading)
