"""Each text's nearest neighbours, and how it stands to them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy

from argmine.text.display import shorten
from argmine.text.source import TooLargeError

Relation = Literal["same", "opposed", "related"]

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

    A similarity is the sum of their cosines, each times its weight.

    `judge` is asked only about texts that are `near`, since it cannot tell what is unrelated.
    It gives None where it sees no opposition, and no reason to call two texts the same.
    """

    vectors: Sequence[tuple[float, Callable[[Sequence[str]], Any]]]
    judge: Callable[[Sequence[tuple[str, str]]], Sequence[Relation | None]]
    # The similarity from which texts are worth proposing, are near, and most likely say the same.
    related: float
    near: float
    same: float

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

        near = list(dict.fromkeys(words(pair) for pair in pairs if pair.score >= self.near))
        judged = dict(zip(near, self.judge(near), strict=True)) if near else {}
        return [
            judged.get(words(pair)) or ("same" if pair.score >= self.same else "related")
            for pair in pairs
        ]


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
