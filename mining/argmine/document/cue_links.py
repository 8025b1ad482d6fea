"""Which link a cue marks, going by where the cue and the link's statements stand in the text.

A cue belongs to the statement that it brings in. It marks a link of that statement if it gives the
statement the same part, and if the link's other end stands where such a cue points.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from argmine.document.checks.of_file import NEEDS, awaits_link
from argmine.document.model import Candidate, Connector, Document, Entries, Link, Stance, Statement
from argmine.document.readings import edited
from argmine.document.spans import span_of, standing_in
from argmine.document.traversal import links_naming, naming, with_records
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
    if not ((text := document.text) and document.candidates):
        return document
    graph = edited(document, reading)
    wanted = range(len(document.candidates)) if cues is None else set(cues)
    if links is None:
        links = links_naming(graph, _statements_after(document, wanted))
    found: dict[int, Candidate] = {}
    for id in _with_stances_above(text, graph, links):
        link = graph.get(id)
        is_doubt = isinstance(link, Stance) and link.question
        if not isinstance(link, Connector | Stance) or link.proposed or is_doubt:
            continue
        for statement, own, others in _ends(text, graph, link):
            for index, cue, place in _waiting_near(document, own):
                if (
                    index in wanted
                    and (tied := _tied(cue, id, link, statement))
                    and _brings_in(text, cue, place, own)
                    and _points_at(text, tied, place, own, others, statement in link.inputs)
                ):
                    found.setdefault(index, tied)
    return with_records(document, found)


def _with_stances_above(text: str, graph: Entries, ids: Iterable[str]) -> Iterator[str]:
    """In "But A, so B", the cue before the premise marks the stance that starts from B."""
    for id in ids:
        yield id
        if (step := graph.connectors.get(id)) and _whole_step(text, graph, step):
            yield from (each for each in naming(graph, [step.conclusion]) if each in graph.stances)


def _whole_step(text: str, graph: Entries, step: Connector) -> Fragment | None:
    """From a premise to its conclusion, if it leads up to that within one sentence."""
    places = _places(text, graph, [step.premise, step.conclusion])
    premise, conclusion = places.get(step.premise), places.get(step.conclusion)
    if premise and conclusion and premise < conclusion:
        return (premise[0], conclusion[1]) if _in_one_sentence(text, premise, conclusion) else None
    return None


def _places(text: str, graph: Entries, ids: Iterable[str]) -> dict[str, Fragment]:
    spans = {id: span_of(text, graph.statements[id]) for id in ids if id in graph.statements}
    return {id: extent(span) for id, span in spans.items() if span}


def _statements_after(document: Document, cues: Iterable[int]) -> Iterator[str]:
    """The statements that some cues could bring in."""
    for cue in filter(_waits, map(document.candidates.__getitem__, cues)):
        for start, _ in span_of(document.text, cue)[:1]:
            near = standing_in(document, (start, start + _REACH + 1))
            yield from (id for id, each in near.items() if isinstance(each, Statement))


def _waiting_near(document: Document, own: Fragment) -> Iterator[tuple[int, Candidate, Fragment]]:
    """The waiting cues that could bring in a statement, each with its index and its place."""
    for index, cue in standing_in(document, (own[0] - _REACH, own[1])).items():
        if isinstance(cue, Candidate) and _waits(cue):
            place = extent(span_of(document.text, cue))
            if place[0] >= own[0] - _REACH:
                yield index, cue, place


def _waits(cue: Candidate) -> bool:
    return awaits_link(cue) if cue.disposition else cue.likely in NEEDS and not cue.mentions


def _ends(text: str, graph: Entries, link: Link) -> Iterator[tuple[str, Fragment, list[Fragment]]]:
    """Each of a link's statements that the text has, its place, and those of the other end.

    An objection comes again with the reason that leads up to it in its sentence.
    """
    undercut = graph.connectors.get(link.target) or graph.stances.get(link.target)
    inputs = _places(text, graph, link.inputs)
    targets = _places(text, graph, undercut.inputs if undercut else [link.target])
    for side, opposite in ((inputs, targets), (targets, inputs)):
        for id, place in side.items():
            yield id, place, list(opposite.values())
    for step in links_naming(graph, inputs).values() if isinstance(link, Stance) else ():
        whole = _whole_step(text, graph, step) if isinstance(step, Connector) else None
        if whole and step.target in inputs:
            yield step.target, whole, list(targets.values())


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
