"""Each text's nearest neighbours, and how it stands to them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy

from argmine.matching.letters import Relation, by_words, letter_vectors
from argmine.matching.models import Judge, embedder, inference_judge
from argmine.storage.settings import Settings
from argmine.text.display import shorten
from argmine.text.source import TooLargeError

# Every text is compared with every other.
TEXT_LIMIT = 100_000
# A statement is a sentence or two. More than this is not read, by a model either.
_LONGEST = 1000
# So many similarities are held at a time.
_CELLS = 4_000_000


class Neighbour(NamedTuple):
    text: int
    other: int
    score: float


@dataclass(frozen=True)
class Matcher:
    """Each of `vectors` gives a row of length 1 for each text, in a dense or a sparse matrix.

    A similarity is the sum of their cosines, each times its weight. It never decides a relation,
    since a claim and its opposite are as similar as two wordings of one claim.
    """

    vectors: Sequence[tuple[float, Callable[[Sequence[str]], Any]]]
    related: float  # the similarity from which texts are worth proposing
    # The `judge` is asked only about texts this similar, since it cannot tell what is unrelated.
    near: float
    judge: Judge | None = None

    def vectors_of(self, texts: Sequence[str]) -> list[Any]:
        if len(texts) > TEXT_LIMIT:
            raise TooLargeError(
                f"{len(texts):,} statements are over the limit of {TEXT_LIMIT:,} for matching. "
                "Split them by topic, and match each part by itself."
            )
        texts = [shorten(text, _LONGEST) for text in texts]
        return [vectors(texts) * weight**0.5 for weight, vectors in self.vectors]

    def relations(self, texts: Sequence[str], pairs: Sequence[Neighbour]) -> list[Relation]:
        def words(pair: Neighbour) -> tuple[str, str]:
            first, second = sorted(shorten(texts[each], _LONGEST) for each in pair[:2])
            return first, second

        found = {each: by_words(*each) for each in map(words, pairs)}
        near = {words(pair) for pair in pairs if pair.score >= self.near}
        if self.judge and (unsure := sorted(each for each in near if found[each] == "related")):
            found.update(zip(unsure, self.judge(unsure), strict=True))
        return [found[words(pair)] for pair in pairs]


def matcher_for(
    settings: Settings, embedding: str | None = None, nli: str | None = None
) -> Matcher:
    """A model that is named here overrides the settings', and is looked for from this folder."""
    named, matcher = settings.table("match"), Matcher([(1, letter_vectors)], related=0.15, near=0.3)
    if name := embedding or named.get("embedding"):
        model = embedder(name, Path() if embedding else settings.folder)
        # Letters still count, since a model makes little of names and rare terms.
        matcher = Matcher([(2 / 3, model), (1 / 3, letter_vectors)], related=0.33, near=0.4)
    if name := nli or named.get("nli"):
        matcher = replace(matcher, judge=inference_judge(name, Path() if nli else settings.folder))
    return matcher


def neighbours(vectors: Sequence[Any], groups: Sequence[int], count: int) -> Iterator[Neighbour]:
    """For each row, the most similar ones in other groups, best first. Ties go to the earlier."""
    group, size = numpy.asarray(groups), len(groups)
    sides = [(rows, rows.T.tocsr() if hasattr(rows, "tocsr") else rows.T) for rows in vectors]
    step = max(1, _CELLS // size)
    for start in range(0, size, step):
        products = (rows[start : start + step] @ columns for rows, columns in sides)
        table: Any = sum(each.toarray() if hasattr(each, "toarray") else each for each in products)
        for text, row in enumerate(table, start):
            row[group == group[text]] = 0
            least = numpy.partition(row, -count)[-count] if size > count else 0
            found = numpy.flatnonzero((row >= least) & (row > 0))
            for other in found[numpy.argsort(-row[found], kind="stable")][:count]:
                yield Neighbour(text, int(other), round(min(1.0, float(row[other])), 4))
