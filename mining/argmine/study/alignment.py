"""Which entries of several annotators are the same thing. IDs play no part in it."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, product
from typing import Generic, TypeVar

from argmine.document.model import (
    Candidate,
    Document,
    Entries,
    Link,
    SetAside,
    Stance,
    Statement,
)
from argmine.document.spans import pointing_at, set_aside_in, stretch_of
from argmine.text import quotes
from argmine.text.quotes import Coverage, Fragment, Span, overlap
from argmine.text.words import DENIAL, has_words, spelled_out

MIN_OVERLAP = 0.5
# A statement with no span is matched by its wording, which counts twice, and its neighbours.
_MIN_LIKENESS = 0.5

# Two wordings of one passage are opposed if they are this much alike, apart from a denial.
_SAME_BUT_DENIED = 0.8
_DENYING = re.compile(
    rf"(?:\b(?:do|does|did)\ )?{DENIAL.pattern}|\b(?:none|nothing|nobody|neither|niemand|nichts)\b",
    re.VERBOSE,
)

_Key = TypeVar("_Key", str, int)
# An annotator, and the ID or index of one of their entries.
_Member = tuple[str, _Key]
# Higher is better. Later numbers break ties.
_Score = tuple[float, ...]


@dataclass(frozen=True)
class Alignment:
    """Groups of IDs by annotator. Every entry is in one group, and alone if nothing matches it."""

    statements: Sequence[Mapping[str, str]]
    links: Sequence[Mapping[str, str]]

    def numbers(self) -> dict[tuple[str, str], int]:
        """The number of each entry's group, by annotator and ID. Statements come first."""
        groups = enumerate([*self.statements, *self.links])
        return {member: number for number, group in groups for member in group.items()}


def align(
    graphs: Mapping[str, Entries], min_overlap: float = MIN_OVERLAP, *, denials: bool = False
) -> Alignment:
    """Align anchored graphs one to one. Statements come in the order of the text.

    A wording matches its denial only with `denials`, for those who will choose between the two.
    """
    statements = {
        (annotator, id): statement
        for annotator in sorted(graphs)
        for id, statement in graphs[annotator].statements.items()
    }
    groups = _Groups(sorted(statements, key=lambda member: _position(statements[member])))
    spans = {member: statement.at for member, statement in statements.items() if statement.at}

    def join(scores: Mapping[tuple[_Member[str], _Member[str]], _Score]) -> bool:
        opposed = (
            () if denials else {p for p in scores if _opposed(*map(statements.__getitem__, p))}
        )
        return groups.join({pair: score for pair, score in scores.items() if pair not in opposed})

    join(
        {
            (a, b): (share, _likeness(statements[a].text, statements[b].text))
            for a, b, share in _overlapping(spans)
            if share >= min_overlap
        }
    )
    wordings = {m: _trigrams(each.text) for m, each in statements.items() if not each.at}
    # Each match tells more about its neighbours' places, as in a chain of reconstructions.
    while wordings and join(_by_wording_and_place(wordings, graphs, groups.number)):
        pass
    return Alignment(groups.result(), _aligned_links(graphs, groups.number))


def align_cues(candidates: Mapping[str, Sequence[Candidate]]) -> list[Mapping[str, int]]:
    """Groups of indices by annotator. Cues are short, so any overlap will do."""
    cues = {
        (annotator, index): candidate
        for annotator in sorted(candidates)
        for index, candidate in enumerate(candidates[annotator])
    }
    groups = _Groups(sorted(cues, key=lambda member: cues[member].at))
    placed = _overlapping({member: cue.at for member, cue in cues.items() if cue.at})
    # Where a file has no source text, the quote is all that there is to go by.
    quoted = _sharing({m: {normalised(cue.cue)} for m, cue in cues.items() if not cue.at})
    pairs = [*placed, *((a, b, 1.0) for a, b in quoted)]
    groups.join(
        {(a, b): (share, cues[a].disposition == cues[b].disposition) for a, b, share in pairs}
    )
    return groups.result()


def normalised(wording: str) -> str:
    """A wording without its case, punctuation and spacing."""
    return " ".join(re.findall(r"\w+", wording.casefold())) or wording


class _Groups(Generic[_Key]):
    """Joins the best matches first. In a group, each member matches all the others."""

    def __init__(self, members: Sequence[_Member[_Key]]) -> None:
        self.number: dict[_Member[_Key], int] = {member: n for n, member in enumerate(members)}
        self._groups: dict[int, list[_Member[_Key]]] = {n: [m] for n, m in enumerate(members)}
        self._matches: set[frozenset[_Member[_Key]]] = set()

    def join(self, scores: Mapping[tuple[_Member[_Key], _Member[_Key]], _Score]) -> bool:
        """Take matches between different annotators. Was anything joined?"""
        self._matches.update(map(frozenset, scores))
        before = len(self._groups)
        for pair in sorted(scores, key=scores.__getitem__, reverse=True):
            kept, gone = sorted(self.number[member] for member in pair)
            across = product(self._groups[kept], self._groups[gone])
            if kept != gone and self._matches.issuperset(map(frozenset, across)):
                self.number.update(dict.fromkeys(self._groups[gone], kept))
                self._groups[kept] += self._groups.pop(gone)
        return len(self._groups) < before

    def result(self) -> list[Mapping[str, _Key]]:
        return [dict(sorted(group)) for group in self._groups.values()]


def _opposed(first: Statement, second: Statement) -> bool:
    """Whether one of two statements that would match denies what the other says."""
    if first.text == second.text:
        return False
    (one, denials), (other, others) = (
        _DENYING.subn("", spelled_out(each.text)) for each in (first, second)
    )
    return denials % 2 != others % 2 and (not first.at or _likeness(one, other) >= _SAME_BUT_DENIED)


def _position(statement: Statement) -> tuple[bool, Span, str]:
    return not statement.at, statement.at, statement.text


def _dice(first: Set[Hashable], second: Set[Hashable]) -> float:
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else 0.0


def _trigrams(wording: str) -> set[str]:
    """Unlike words, these need no spaces, and they match across inflections."""
    padded = f" {normalised(wording)} "
    return {padded[start : start + 3] for start in range(max(1, len(padded) - 2))}


def _likeness(first: str, second: str) -> float:
    return 1.0 if first == second else _dice(_trigrams(first), _trigrams(second))


def _overlapping(
    spans: Mapping[_Member[_Key], Span],
) -> Iterator[tuple[_Member[_Key], _Member[_Key], float]]:
    """Different annotators' spans that overlap, with the Dice coefficient of their characters."""
    lengths = {member: sum(end - start for start, end in span) for member, span in spans.items()}
    reaching: list[_Member[_Key]] = []
    for member in sorted(spans, key=spans.__getitem__):
        span = spans[member]
        reaching = [other for other in reaching if spans[other][-1][1] > span[0][0]]
        for other in reaching:
            if other[0] != member[0] and (shared := overlap(span, spans[other])):
                yield other, member, 2 * shared / (lengths[member] + lengths[other])
        reaching.append(member)


def _sharing(
    features: Mapping[_Member[_Key], Set[Hashable]],
) -> list[tuple[_Member[_Key], _Member[_Key]]]:
    """The pairs of different annotators' entries that have a feature in common."""
    holders = defaultdict(list)
    for member, own in features.items():
        for feature in own:
            holders[feature].append(member)
    pairs = {pair for each in holders.values() for pair in combinations(each, 2)}
    return sorted((a, b) for a, b in pairs if a[0] != b[0])


def _by_wording_and_place(
    wordings: Mapping[_Member[str], Set[str]],
    graphs: Mapping[str, Entries],
    number: Mapping[_Member[str], int],
) -> dict[tuple[_Member[str], _Member[str]], _Score]:
    places: dict[_Member[str], set[Hashable]] = defaultdict(set)
    for annotator, graph in graphs.items():
        for link in graph.links.values():
            for id in link.inputs:
                places[annotator, link.target].add(("from", number.get((annotator, id))))
                places[annotator, id].add(("to", number.get((annotator, link.target))))
                places[annotator, id].update(
                    ("with", number.get((annotator, other))) for other in link.inputs if other != id
                )
    scores = (
        ((a, b), (2 * _dice(wordings[a], wordings[b]) + _dice(places[a], places[b])) / 3)
        for a, b in combinations(wordings, 2)
        if a[0] != b[0]
    )
    return {pair: (score,) for pair, score in scores if score >= _MIN_LIKENESS}


def _aligned_links(
    graphs: Mapping[str, Entries], number: Mapping[_Member[str], int]
) -> list[Mapping[str, str]]:
    """Links match if they bear on the same thing and share an input, whatever their kind."""
    links = {(name, id): link for name in sorted(graphs) for id, link in graphs[name].links.items()}

    def inputs(annotator: str, link: Link) -> set[int]:
        return {number.get((annotator, id), -1) for id in link.inputs}

    def arrows(annotator: str, link: Link) -> set[tuple[int, ...]]:
        # An undercut link is known by its own ends. Undercuts can run in circles, so no further.
        if undercut := links.get((annotator, link.target)):
            beyond = number.get((annotator, undercut.target), -1)
            aims: list[tuple[int, ...]] = [(id, beyond) for id in inputs(annotator, undercut)]
        else:
            aims = [(number.get((annotator, link.target), -1),)]
        return {(id, *aim) for id in inputs(annotator, link) for aim in aims}

    kinds = {member: isinstance(link, Stance) and link.type for member, link in links.items()}
    ends = {member: arrows(member[0], link) for member, link in links.items()}
    groups = _Groups(sorted(links, key=lambda member: sorted(ends[member])))
    groups.join(
        {(a, b): (_dice(ends[a], ends[b]), kinds[a] == kinds[b]) for a, b in _sharing(ends)}
    )
    return groups.result()


# Passages that are set aside, where several annotators' files of one text meet.


def with_implied_cues(documents: Mapping[str, Document]) -> dict[str, Document]:
    """Whoever set a passage aside has judged the cues that others decided there: no argument."""
    aside = {name: Coverage([set_aside_in(each)]) for name, each in documents.items()}
    decided = {name: [c for c in d.candidates if c.disposition] for name, d in documents.items()}
    implied: dict[str, list[Candidate]] = {name: [] for name in documents}
    for group in align_cues(decided) if any(d.set_aside for d in documents.values()) else ():
        cue = next(decided[name][index] for name, index in group.items())
        for name in documents.keys() - group.keys():
            if cue.at and aside[name].shared(cue.at):
                implied[name].append(Candidate(cue.cue, cue.at, "no_argument"))
    return {
        name: replace(each, candidates=(*each.candidates, *implied[name]))
        for name, each in documents.items()
    }


def stretches(documents: Mapping[str, Document]) -> Iterator[dict[str, SetAside]]:
    """What anyone set aside, cut wherever a passage begins or ends, with each person's notes."""
    text = next(iter(documents.values())).text
    passages = [
        (start, end, annotator, passage)
        for annotator, document in documents.items()
        for passage in document.set_aside
        for start, end in stretch_of(text, passage)
    ]
    edges = sorted({edge for start, end, *_ in passages for edge in (start, end)})
    covering: dict[Fragment, dict[str, list[SetAside]]] = defaultdict(lambda: defaultdict(list))
    for start, end, annotator, passage in passages:
        for fragment in pairwise(edges[bisect_left(edges, start) : bisect_right(edges, end)]):
            covering[fragment][annotator].append(passage)
    for fragment, own in sorted(covering.items()):
        # People differ on whether a passage takes in its full stop.
        if text is None or has_words(quotes.words_at(text, (fragment,))):
            yield {annotator: _as_one(text, fragment, each) for annotator, each in own.items()}


def _as_one(text: str | None, fragment: Fragment, passages: Sequence[SetAside]) -> SetAside:
    note = " ".join(dict.fromkeys(each.note for each in passages if each.note))
    extra = {key: value for each in passages for key, value in each.extra.items()}
    passage = SetAside(at=(fragment,), note=note, extra=extra)
    return passage if text is None else pointing_at(text, passage, (fragment,))
