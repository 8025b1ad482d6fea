"""Passages that are set aside, where several annotators' files of one text meet."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import reduce

from argmine.document.model import Candidate, Document, SetAside
from argmine.document.spans import pointing_at, set_aside_in
from argmine.study.alignment import align_cues
from argmine.text import quotes
from argmine.text.coverage import Coverage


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


def set_aside_by_all(documents: Collection[Document]) -> tuple[SetAside, ...]:
    """The words that every annotator set aside. Any others are settled by what is found there."""
    spans = map(set_aside_in, documents)
    common = reduce(lambda one, other: quotes.without(one, quotes.without(one, other)), spans)
    if (text := next(iter(documents)).text) is None:
        return tuple(SetAside(at=(each,)) for each in common)
    return tuple(pointing_at(text, SetAside(), (each,)) for each in quotes.trimmed(text, common))
