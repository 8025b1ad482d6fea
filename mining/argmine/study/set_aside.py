"""Passages that are set aside, where several annotators' files of one text meet."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from argmine.document.model import Candidate, Document, SetAside
from argmine.document.spans import pointing_at, set_aside_in, stretch_of
from argmine.study.alignment import align_cues
from argmine.text import quotes
from argmine.text.coverage import Coverage
from argmine.text.quotes import Fragment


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
        if text is None or any(map(str.isalnum, quotes.words_at(text, (fragment,)))):
            yield {annotator: _as_one(text, fragment, each) for annotator, each in own.items()}


def _as_one(text: str | None, fragment: Fragment, passages: Sequence[SetAside]) -> SetAside:
    note = " ".join(dict.fromkeys(each.note for each in passages if each.note))
    extra = {key: value for each in passages for key, value in each.extra.items()}
    passage = SetAside(at=(fragment,), note=note, extra=extra)
    return passage if text is None else pointing_at(text, passage, (fragment,))
