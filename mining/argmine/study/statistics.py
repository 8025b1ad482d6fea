"""F1, Krippendorff's alpha and Cohen's kappa, with bootstrap intervals over documents.

Each is computed from counts that add up over documents, so a thousand resamples are one matrix
product. Tests hold alpha to NLTK's, and kappa to scikit-learn's.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from argmine.study.comparison import Item, Pair

_Array = NDArray[np.float64]
_PERCENTILES = (2.5, 97.5)


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval. Either is None where the data leave it undefined."""

    value: float | None = None
    interval: tuple[float, float] | None = None


def resamples(documents: int, count: int, seed: int) -> _Array:
    """A row for each resample, which says how often it draws each document."""
    if documents < 2:
        return np.zeros((0, documents))
    chances = np.full(documents, 1 / documents)
    return np.random.default_rng(seed).multinomial(documents, chances, count).astype(float)


class Ratings:
    """The items of one measure, document by document, as some pairs of annotators see them."""

    def __init__(
        self, documents: Sequence[Sequence[Item]], pairs: Sequence[Pair], draws: _Array
    ) -> None:
        self._documents, self._pairs = documents, pairs
        # Each figure is computed for all rows at once. The first row is the data as it is.
        self._draws = np.vstack([np.ones(len(documents)), draws])
        self._annotators = {name for pair in pairs for name in pair}
        # For each pair and document, how often the two gave which labels; empty for no such item.
        self._tables = {pair: [_table(items, pair) for items in documents] for pair in pairs}

    def count(self, at_least: int) -> int:
        """The number of items that at least one, or both, of some pair have."""
        return sum(
            any(
                a in item.compared
                and b in item.compared
                and (a in item.labels) + (b in item.labels) >= at_least
                for a, b in self._pairs
            )
            for items in self._documents
            for item in items
        )

    def confusion(self) -> Counter[Pair]:
        """How often the first of a pair gave one label, and the second another."""
        total: Counter[Pair] = Counter()
        for tables in self._tables.values():
            for table in tables:
                total.update({labels: times for labels, times in table.items() if all(labels)})
        return total

    def f1(self) -> Estimate:
        equal, _, first, second = self._sums
        return self._ratio(2 * equal, first + second)

    def precision(self) -> Estimate:
        """Of the first of each pair, with the second as the standard."""
        equal, _, first, _ = self._sums
        return self._ratio(equal, first)

    def recall(self) -> Estimate:
        equal, _, _, second = self._sums
        return self._ratio(equal, second)

    def agreement(self) -> Estimate:
        """The share of equal labels among the items that both have."""
        equal, both, _, _ = self._sums
        return self._ratio(equal, both)

    def alpha(self) -> Estimate:
        """Nominal alpha. An item that someone does not have is missing data."""
        units = [
            (document, labels)
            for document, items in enumerate(self._documents)
            for item in items
            if len(labels := [v for n, v in item.labels.items() if n in self._annotators]) > 1
        ]
        values = sorted({label for _, labels in units for label in labels})
        if len(values) < 2:  # with one label there is nothing to agree on
            return Estimate()
        uses = np.zeros((len(self._documents), len(values)))
        clashes = np.zeros(len(self._documents))
        for document, labels in units:
            for label in labels:
                uses[document, values.index(label)] += 1
            differing = sum(a != b for a, b in combinations(labels, 2))
            clashes[document] += 2 * differing / (len(labels) - 1)
        drawn = self._draws @ uses
        total = drawn.sum(axis=1)
        by_chance = total**2 - (drawn**2).sum(axis=1)
        return _estimate(1 - _divided((self._draws @ clashes) * (total - 1), by_chance))

    def kappa(self) -> Estimate:
        """Cohen's kappa over the items that both have; for several pairs, the mean (Light's)."""
        kappas = np.array([self._kappa(pair) for pair in self._pairs]).reshape(-1, len(self._draws))
        return _estimate(_divided(np.nansum(kappas, axis=0), np.isfinite(kappas).sum(axis=0)))

    def _kappa(self, pair: Pair) -> _Array:
        cells = [
            (document, a, b, times)
            for document, table in enumerate(self._tables[pair])
            for (a, b), times in table.items()
            if a and b
        ]
        values = sorted({label for _, a, b, _ in cells for label in (a, b)})
        first, second = np.zeros((2, len(self._documents), len(values)))
        equal = np.zeros(len(self._documents))
        for document, a, b, times in cells:
            first[document, values.index(a)] += times
            second[document, values.index(b)] += times
            equal[document] += times * (a == b)
        first, second, equal = self._draws @ first, self._draws @ second, self._draws @ equal
        total, by_chance = first.sum(axis=1), (first * second).sum(axis=1)
        return _divided(total * equal - by_chance, total**2 - by_chance)

    @cached_property
    def _sums(self) -> _Array:
        """By document, over all pairs: equal labels, items of both, of the first, of the second."""
        sums = [[0, 0, 0, 0] for _ in self._documents]
        for tables in self._tables.values():
            for row, table in zip(sums, tables, strict=True):
                for (a, b), times in table.items():
                    for column, counts in enumerate((a == b, a and b, a, b)):
                        row[column] += times * bool(counts)
        return np.array(sums, dtype=float).reshape(-1, 4).T

    def _ratio(self, above: _Array, below: _Array) -> Estimate:
        return _estimate(_divided(self._draws @ above, self._draws @ below))


def _table(items: Sequence[Item], pair: Pair) -> Counter[Pair]:
    a, b = pair
    return Counter(
        (item.labels.get(a, ""), item.labels.get(b, ""))
        for item in items
        if a in item.compared and b in item.compared and (a in item.labels or b in item.labels)
    )


def _divided(above: _Array, below: _Array) -> _Array:
    quotients: _Array = np.divide(above, below, out=np.full(len(below), np.nan), where=below != 0)
    return quotients


def _estimate(figures: _Array) -> Estimate:
    """The first figure, with the percentile interval of the others that are defined."""
    value, resampled = figures[0], figures[1:]
    if not np.isfinite(value):
        return Estimate()
    defined = resampled[np.isfinite(resampled)]
    if not len(defined):
        return Estimate(float(value))
    low, high = np.percentile(defined, _PERCENTILES)
    return Estimate(float(value), (float(low), float(high)))
