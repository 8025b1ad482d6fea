"""The questions of one part as a sparse matrix, and the logistic model that is fitted to them."""

from array import array
from collections import defaultdict
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from argmine.suggest.rules.learning.questions import Example
from argmine.suggest.rules.learning.weights import Linear

_REGULARISATION = 0.3  # the smaller, the less a rare word counts
_DECIMALS = 3


class Cases:
    """A row for each option of each question. Features are kept as numbers, to save memory.

    A ranking is right if its best option is. Any other question is right if all its answers are.
    """

    def __init__(self, *, is_ranking: bool) -> None:
        self.texts: list[int] = []  # for each question, the number of its text
        self.rules_right: list[bool] = []
        self._is_ranking = is_ranking
        self._option_counts: list[int] = []
        self._answers: list[bool] = []
        self._columns = defaultdict[str, int](count().__next__)
        self._cells, self._row_ends = array("i"), array("i", [0])

    def add(self, question: Example, text: int) -> None:
        self.texts.append(text)
        self.rules_right.append(question.rules_right)
        self._option_counts.append(len(question.options))
        self._answers += question.answers
        for option in question.options:
            self._cells.extend(map(self._columns.__getitem__, option))
            self._row_ends.append(len(self._cells))

    def fitted(self) -> Linear:
        names, _ = self._matrix
        bias, weights = self._fit(np.full(len(self._answers), fill_value=True))
        rounded = (round(weight, _DECIMALS) for weight in weights.tolist())
        return Linear(round(bias, _DECIMALS), dict(sorted(zip(names, rounded, strict=True))))

    def learned_right(self, folds: int) -> list[bool]:
        """Cross-validate. A text stays in one fold, or the model would be tested on what it saw."""
        _, matrix = self._matrix
        _, texts = np.unique(self.texts, return_inverse=True)
        fold_of_row = np.repeat(texts % folds, self._option_counts)
        scores = np.empty(len(fold_of_row))
        for fold in range(folds):
            tested = fold_of_row == fold
            bias, weights = self._fit(~tested)
            scores[tested] = (matrix @ weights + bias)[tested]
        ends = np.cumsum(self._option_counts)[:-1]
        asked = zip(np.split(scores, ends), np.split(np.array(self._answers), ends), strict=True)
        if self._is_ranking:
            return [bool(answers[scored.argmax()]) for scored, answers in asked]
        return [bool(((scored > 0) == answers).all()) for scored, answers in asked]

    @cached_property
    def _matrix(self) -> tuple[list[str], csr_array]:
        """With its columns' names. Features seen only once say little, and are most of them."""
        cells = np.asarray(self._cells)
        matrix = csr_array((np.ones(len(cells), np.float32), cells, np.asarray(self._row_ends)))
        kept, names = np.flatnonzero(matrix.sum(axis=0) > 1), list(self._columns)
        return [names[column] for column in kept], matrix[:, kept]

    def _fit(self, rows: NDArray[np.bool_]) -> tuple[float, NDArray[np.float32]]:
        """The bias and the weights that some of the rows give."""
        _, matrix = self._matrix
        answers = np.array(self._answers)
        if len(set(answers[rows])) == 1:
            return 1.0 if answers[rows][0] else -1.0, np.zeros(matrix.shape[1], np.float32)
        # Weighing rows does without a copy of them, and without C, which scikit-learn is retiring.
        model = LogisticRegression(max_iter=1000).fit(matrix, answers, rows * _REGULARISATION)
        return float(model.intercept_[0]), model.coef_[0]
