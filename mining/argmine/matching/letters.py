"""Matching with no model: by runs of letters that two texts share, and by negation."""

import re
from collections.abc import Sequence
from typing import Any

import numpy

from argmine.matching.matcher import Relation

# A run in more texts than this tells little, and would make the comparison slow.
_MOST_TEXTS = 1500
_NEGATION = re.compile(
    r"""\b(?:not(?!\ (?:only|just|merely)\b)|no|never|none|nothing|nobody|neither|cannot|\w+n['’]t
    |nicht(?!\ nur\b)|kein(?:e[mnrs]?)?|nie(?:mals|mand)?|nichts|keines(?:falls|wegs)|weder
    |pas|jamais|aucune?|nunca|niet|geen|nooit|não)\b""",
    re.IGNORECASE | re.VERBOSE,
)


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


def by_negation(pairs: Sequence[tuple[str, str]]) -> list[Relation | None]:
    """Two like texts are opposed if just one of them is negated."""
    return [
        "opposed" if bool(_NEGATION.search(a)) != bool(_NEGATION.search(b)) else None
        for a, b in pairs
    ]
