"""Matching with no model: similar texts share runs of letters, and equal claims their words."""

import re
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal

import numpy

from argmine.text.words import DENIAL, spelled_out

Relation = Literal["same", "opposed", "related"]

# A run in more texts than this tells little, and would make the comparison slow.
_MOST_TEXTS = 1500
# Words whose presence does not change what is claimed.
_FILLER = re.compile(
    r"""\b(?:an?|the|do|does|that|very|really|also|indeed|certainly|clearly|definitely|of\ course
    |der|die|das|de[mns]|ein(?:e[mnrs]?)?|sehr|auch|wirklich|natürlich|ne)\b(?![-'])""",
    re.VERBOSE,
)
_OUGHT = re.compile(r"\b(?:ought to|must)\b")
# With one of these, a wording and its denial may both be true: "Some work", "Some do not work".
_PARTIAL = {
    *("some", "many", "sometimes", "often", "may", "might", "could"),
    *("manche", "einige", "viele", "manchmal", "oft", "vielleicht", "könnte"),
    *("if", "when", "who", "which", "wenn", "falls"),
}
_WORD = re.compile(r"\w+|[^\w\s.,;:!'\"“”„‘«»()…–—]")


def letter_vectors(texts: Sequence[str]) -> Any:
    """TF-IDF over runs of letters. scikit-learn has it too, but takes two seconds to import."""
    in_texts, words = _counts(re.findall(r"[^\W_]+", text.lower()) for text in texts)
    in_words, _ = _counts(map(_runs, words))
    counts = in_texts @ in_words
    spread = numpy.bincount(counts.indices)[counts.indices]
    rarity = 1 + numpy.log((1 + len(texts)) / (1 + spread), dtype=numpy.float32)
    counts.data = (1 + numpy.log(counts.data)) * rarity
    counts.data[spread > max(_MOST_TEXTS, len(texts) // 20)] = 0
    counts.eliminate_zeros()
    lengths = numpy.sqrt(counts.power(2).sum(axis=1))
    counts.data /= numpy.repeat(lengths, numpy.diff(counts.indptr))
    return counts


def _runs(word: str) -> list[str]:
    word = f" {word} "
    return [word[at : at + size] for size in (3, 4, 5) for at in range(len(word) - size + 1)]


def _counts(rows: Iterable[list[str]]) -> tuple[Any, list[str]]:
    """How often each row has each item, and the item of each column."""
    from scipy.sparse import csr_array

    column: dict[str, int] = {}
    found, ends = array("i"), array("i", [0])
    for row in rows:
        found.extend(column.setdefault(item, len(column)) for item in row)
        ends.append(len(found))
    ones = numpy.ones(len(found), numpy.float32)
    return csr_array((ones, found, ends), shape=(len(ends) - 1, len(column))), list(column)


def by_words(a: str, b: str) -> Relation:
    """Only the same words in the same order are surely one claim, or with a denial opposed.

    One other word may turn a claim round, as "allowed" for "banned" does, and so may their order.
    """
    (ours, our_denials), (theirs, their_denials) = _claim(a), _claim(b)
    if not ours or ours != theirs:
        return "related"
    if our_denials == their_denials:
        return "same"
    is_one_denial = len(our_denials) + len(their_denials) == 1
    return "opposed" if is_one_denial and _PARTIAL.isdisjoint(ours) else "related"


@lru_cache(64)  # a text is compared with several others in turn
def _claim(text: str) -> tuple[list[str], list[int]]:
    """The words that count, and how many of them stand before each denial."""
    first, *rest = DENIAL.split(_FILLER.sub(" ", _OUGHT.sub("should", spelled_out(text))))
    words, denials = _WORD.findall(first), []
    for part in rest:
        denials.append(len(words))
        words += _WORD.findall(part)
    return [word if word in _PARTIAL else _stem(word) for word in words], denials


def _stem(word: str) -> str:
    """It "works", but it does not "work"."""
    return "have" if word == "has" else word.removesuffix("s") if len(word) > 3 else word
