import random

import numpy as np
import pytest

from argmine.study.comparison import Item
from argmine.study.statistics import Estimate, Ratings, resamples


def items(**rows):
    """One item for each column of the annotators' labels. A dot is a missing label."""
    return [
        Item("roles", tuple(rows), {n: v for n, v in zip(rows, unit, strict=True) if v != "."}, {})
        for unit in zip(*rows.values(), strict=True)
    ]


def ratings(documents, draws=None):
    names = documents[0][0].compared
    pairs = [(a, b) for a in names for b in names if a < b]
    return Ratings(documents, pairs, np.zeros((0, len(documents))) if draws is None else draws)


def test_alpha_matches_krippendorffs_example_with_four_observers_and_missing_data():
    # Krippendorff, "Computing Krippendorff's Alpha-Reliability". The data are as the R package
    # krippendorffsalpha reprints them, and 0.743 is what others quote from the paper.
    units = items(a="123321412...", b="1233224125.3", c=".3332342251.", d="12332441251.")
    assert ratings([units]).alpha().value == pytest.approx(0.743, abs=5e-4)


def test_alpha_matches_nltks():
    from nltk.metrics.agreement import AnnotationTask

    rng = random.Random(2)
    for names in ("ab", "abc", "abcde") * 5:
        documents = [items(**{n: rng.choices("xxyz.", k=8) for n in names}) for _ in range(4)]
        units = enumerate(item.labels for document in documents for item in document)
        triples = [(name, unit, label) for unit, labels in units for name, label in labels.items()]
        assert ratings(documents).alpha().value == pytest.approx(AnnotationTask(triples).alpha())


def test_kappa_matches_scikit_learns():
    from sklearn.metrics import cohen_kappa_score

    rng = random.Random(3)
    for _ in range(10):
        a, b = (rng.choices("xxyz", k=30) for _ in "ab")
        documents = [items(a=a[:10], b=b[:10]), items(a=a[10:], b=b[10:])]
        assert ratings(documents).kappa().value == pytest.approx(cohen_kappa_score(a, b))


def test_kappa_matches_cohens_example():
    # The table that the R package psych takes from Cohen, as counts of its 200 cases. By hand:
    # chance agreement is .6 × .5 + .3 × .3 + .1 × .2 = .41, so kappa is (.70 - .41) / (1 - .41).
    table = {"xx": 88, "xy": 14, "xz": 18, "yx": 10, "yy": 40, "yz": 10, "zx": 2, "zy": 6, "zz": 12}
    a, b = ("".join(cell[side] * times for cell, times in table.items()) for side in (0, 1))
    judged = ratings([items(a=a, b=b)])
    assert judged.agreement().value == 0.7
    assert judged.kappa().value == pytest.approx(0.29 / 0.59)


def test_with_one_label_chance_correction_is_undefined():
    same = ratings([items(a="xxx", b="xx.")])
    assert (same.alpha(), same.kappa()) == (Estimate(), Estimate())
    assert (same.agreement().value, same.f1().value) == (1, 0.8)


@pytest.mark.parametrize("figure", ["f1", "precision", "recall", "agreement", "alpha", "kappa"])
def test_a_resample_scores_as_its_documents_do(figure):
    rng = random.Random(1)
    documents = [items(**{n: rng.choices("xxyz.", k=8) for n in "abc"}) for _ in range(6)]
    draw = resamples(len(documents), 1, seed=3)
    drawn = [
        each for each, times in zip(documents, draw[0], strict=True) for _ in range(int(times))
    ]
    assert drawn != documents
    low, high = getattr(ratings(documents, draw), figure)().interval
    assert low == high == pytest.approx(getattr(ratings(drawn), figure)().value)


def test_one_document_gives_no_interval():
    assert ratings([items(a="xy", b="xx")], resamples(1, 100, 0)).f1() == Estimate(0.5, None)
