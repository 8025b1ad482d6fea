"""Matching with no model: similar texts share runs of letters, and equal claims their words."""

import re
from collections.abc import Sequence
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
    from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

    # Hashing needs no table of all runs, which would take most of the memory.
    counts = HashingVectorizer(
        analyzer="char_wb",
        ngram_range=(3, 5),
        n_features=2**22,
        alternate_sign=False,
        norm=None,
        dtype=numpy.float32,
    ).transform(re.sub(r"[\W_]+", " ", text) for text in texts)
    spread = numpy.bincount(counts.indices)
    counts.data[spread[counts.indices] > max(_MOST_TEXTS, len(texts) // 20)] = 0
    counts.eliminate_zeros()
    return TfidfTransformer(sublinear_tf=True).fit_transform(counts)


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
