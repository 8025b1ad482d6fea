"""Which link a cue marks, going by where the cue and the link's statements stand in the text.

A cue belongs to the statement that it brings in. It marks a link of that statement if it gives the
statement the same part, and if the link's other end stands where such a cue points.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace

from argmine.document.checks.of_file import NEEDS, awaits_link
from argmine.document.fields import with_value
from argmine.document.model import Candidate, Connector, Document, Entries, Graph, Link, Stance
from argmine.document.readings import graph_of
from argmine.document.spans import span_of
from argmine.document.traversal import hand_on, handed_on
from argmine.text.paragraphs import paragraph_at
from argmine.text.quotes import Fragment, extent

# How far before its statement a cue may begin, in characters.
_REACH = 80
# How many words may part a cue from the start of its clause, as in "and so" or "but then".
_SLACK = 2
_STOP = re.compile(r"[.!?][^\w\s]*(?:\[\d+\])?(?:\s|$)|\n\s*\n")
_WORD = re.compile(r"\w+")


def with_cues_tied(
    document: Document,
    links: Iterable[str] | None = None,
    cues: Iterable[int] | None = None,
    reading: str | None = None,
) -> Document:
    """The document with waiting cues tied to the links that they mark. None stands for all.

    A cue waits if its disposition calls for a link. So does an undecided one that likely has such a
    disposition, which the link then confirms, unless it names a proposed link already.
    """
    text, found = document.text, list(document.candidates)
    waiting = _all_waiting(document) if cues is None else _waiting(document, cues)
    if not (text and waiting):
        return document
    graph = graph_of(document, reading)
    for id in graph.links if links is None else links:
        link = graph.get(id)
        if not isinstance(link, Connector | Stance) or (isinstance(link, Stance) and link.question):
            continue
        for statement, own, others in _ends(text, graph, link):
            first = bisect_left(waiting, ((own[0] - _REACH, 0), 0))
            for place, index in waiting[first : bisect_left(waiting, ((own[1], 0), 0))]:
                cue = found[index]
                if (
                    _waits(cue)
                    and (tied := _tied(cue, id, link, statement))
                    and _brings_in(text, cue, place, own)
                    and _points_at(text, tied, place, own, others, statement in link.inputs)
                ):
                    found[index] = tied
    if (cues_now := tuple(found)) == document.candidates:
        return document
    after = with_value(document, "candidates", cues_now)
    hand_on(document, after, Entries())
    return after


def _waiting(document: Document, cues: Iterable[int]) -> list[tuple[Fragment, int]]:
    text, found = document.text, document.candidates
    return sorted(
        (extent(span), index)
        for index in cues
        if text and _waits(cue := found[index]) and (span := cue.at or span_of(text, cue))
    )


@handed_on(lambda old, _: old)
def _all_waiting(graph: Entries) -> list[tuple[Fragment, int]]:
    """It may also have cues that have been tied since."""
    return _waiting(graph, range(len(graph.candidates))) if isinstance(graph, Document) else []


def _waits(cue: Candidate) -> bool:
    return awaits_link(cue) if cue.disposition else cue.likely in NEEDS and not cue.mentions


def _ends(text: str, graph: Graph, link: Link) -> Iterator[tuple[str, Fragment, list[Fragment]]]:
    """Each of a link's statements that the text has, its place, and those of the other end."""

    def places(ids: Iterable[str]) -> dict[str, Fragment]:
        spans = {id: span_of(text, graph.statements[id]) for id in ids if id in graph.statements}
        return {id: extent(span) for id, span in spans.items() if span}

    undercut = graph.connectors.get(link.target) or graph.stances.get(link.target)
    inputs, targets = places(link.inputs), places(undercut.inputs if undercut else [link.target])
    for side, opposite in ((inputs, targets), (targets, inputs)):
        for id, place in side.items():
            yield id, place, list(opposite.values())


def _tied(cue: Candidate, id: str, link: Link, statement: str) -> Candidate | None:
    """The cue with its link, if it gives its statement the part that this has in the link."""
    disposition = cue.disposition or cue.likely
    if not isinstance(link, Connector):
        return replace(cue, disposition="stance", stance=id) if disposition == "stance" else None
    if disposition == "lever" and statement == link.lever_statement:
        return replace(cue, disposition="lever", connector=id, statement=statement)
    side = "before" if statement == link.conclusion else "after"
    if disposition == "connector" and cue.premise_side in (side, None):
        return replace(cue, disposition="connector", connector=id)
    return None


def _brings_in(text: str, cue: Candidate, place: Fragment, own: Fragment) -> bool:
    """Does a cue open a statement, or speak for all of it, as "however" does from within?"""
    start, end = place
    if start < own[0]:
        return not _STOP.search(text, end, own[0]) and _words(text, end, own[0]) <= _SLACK
    if _words(text, own[0], start) <= _SLACK or text[end : end + 1] in (",", "."):
        return True
    # "We therefore hold" is one clause, and "it rained, so we left" is two.
    return cue.premise_side == "before" and "," not in text[max(own[0], start - 6) : start]


def _points_at(
    text: str, cue: Candidate, place: Fragment, own: Fragment, others: list[Fragment], argues: bool
) -> bool:
    """Is the link's other end where the cue points? The cue's statement `argues`, or is argued."""
    if cue.disposition == "lever" or any(_in_one_sentence(text, own, each) for each in others):
        return True
    start = min(place[0], own[0])
    if _WORD.findall(_STOP.split(text[max(0, start - _REACH) : start])[-1])[_SLACK:]:
        return False  # it joins two parts of its sentence
    earlier = [first for first, _ in others if first < start]
    if not argues:
        return any(paragraph_at(text, start) - paragraph_at(text, at) <= 1 for at in earlier)
    if cue.disposition == "stance":
        return True
    # In "Because X, Y" the conclusion is Y, and nothing that came before.
    goes_on = "," in text[own[1] - 1 : own[1] + 1]
    return not goes_on and bool(earlier or not others)


def _in_one_sentence(text: str, one: Fragment, other: Fragment) -> bool:
    (_, end), (start, _) = sorted((one, other))
    # A span may take in its own full stop, and a closing quotation mark after that.
    return not _STOP.search(text, end - 2, start)


def _words(text: str, start: int, end: int) -> int:
    return len(_WORD.findall(text, start, end))
