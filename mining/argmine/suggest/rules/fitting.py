"""Fitting linear models to annotated documents, and keeping those that beat the rules."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from argmine.document.model import ATTACKING, Document, Graph, Stance
from argmine.document.readings import graph_of
from argmine.document.spans import anchored, set_aside_in
from argmine.errors import ArgmineError
from argmine.suggest.engine import Learning, Outcome
from argmine.suggest.ranking import aimed_at, bears_on, links_among, passage_of
from argmine.suggest.rules import learned
from argmine.suggest.rules.clauses import clauses, cuts
from argmine.suggest.rules.cue_patterns import CueMatch
from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.learned import Linear
from argmine.suggest.rules.ranker import Ranker
from argmine.suggest.rules.sentences import chunks, is_heading, may_assert, sentence_in
from argmine.suggest.rules.word_classes import DIVIDERS, Words
from argmine.suggest.why import ARGUING
from argmine.text.paragraphs import paragraphs
from argmine.text.prose import unmarked
from argmine.text.quotes import Coverage, extent

_FindCues = Callable[[str, Sequence[Words]], list[CueMatch]]

_PARTS = {
    "candidates": "which candidates are arguments",
    "boundaries": "where sentences divide",
    "statements": "which parts are statements",
    "links": "link target, first choice",
    "against": "for or against",
}
# These are reported only where some document marks its main claims.
_WITH_MAIN_CLAIMS = {
    "links_with_main_claims": "link target, main claim marked",
    "against_with_main_claims": "for/against, main claim marked",
}
_TITLES = _PARTS | _WITH_MAIN_CLAIMS
# With fewer decisions than this, beating the rules would be luck.
_FEWEST_CASES = 20
_FOLDS = 5
# Standard errors: once in twenty runs, one of the seven parts wins by this much through luck.
_BEYOND_CHANCE = 2.45


def learn(documents: Iterable[Document], grammar: Grammar, find_cues: _FindCues) -> Learning:
    """Fit each part to the main readings of documents that have their texts."""
    cases = {part: _Cases(is_ranking=part.startswith("links")) for part in _TITLES}
    texts: dict[str | None, int] = {}
    for document in map(anchored, documents):
        for question in _questions(document, graph_of(document), grammar, find_cues):
            cases[question.part].add(question, texts.setdefault(document.text, len(texts)))
    if len(texts) < 2:
        raise ArgmineError(
            "Learning needs accepted statements or decided candidates in at least two texts, "
            "so that it can be tested on a text that it has not seen. Annotate more first."
        )
    fitted, outcomes = {}, []
    for part in _TITLES:
        own = cases.pop(part)  # so that its memory is free for the next
        if part in _WITH_MAIN_CLAIMS and not own.texts:
            continue
        outcomes.append(_cross_validated(part, own))
        if outcomes[-1].used == "learned":
            fitted[part] = asdict(own.fitted())
    return Learning(fitted, outcomes)


def _cross_validated(part: str, cases: "_Cases") -> Outcome:
    count, texts = len(cases.texts), len(set(cases.texts))
    rules = sum(cases.rules_right) / count if count else None
    if count < _FEWEST_CASES or texts < 2:
        remark = f"learning needs {_FEWEST_CASES} cases, from two texts"
        return Outcome(part, _TITLES[part], count, rules, None, remark)
    right = cases.learned_right(min(_FOLDS, texts))
    # McNemar's test, on the cases that just one of the two gets right.
    gains = [new - old for new, old in zip(right, cases.rules_right, strict=True) if new != old]
    by_chance = 0 < sum(gains) <= _BEYOND_CHANCE * len(gains) ** 0.5
    remark = "the gain may be chance" if by_chance else ""
    return Outcome(part, _TITLES[part], count, rules, sum(right) / count, remark, by_chance)


# The questions that a document answers.


@dataclass(frozen=True)
class _Example:
    """One decision of an annotator's: some options, each with its features and its answer."""

    part: str
    options: Sequence[Sequence[str]]
    answers: Sequence[bool]
    rules_right: bool


def _questions(
    document: Document, graph: Graph, grammar: Grammar, find_cues: _FindCues
) -> Iterator[_Example]:
    """What a document teaches. It needs its text, and `at` filled in. Open work teaches nothing."""
    text = unmarked(document.text or "")
    decided = {c.at: c.disposition in ARGUING for c in document.candidates if c.disposition}
    arguing = Coverage(at for at, argues in decided.items() if argues)
    aside = Coverage([set_aside_in(document)])
    any_decision = Coverage([*decided, set_aside_in(document)])
    spans = [statement.at for statement in graph.statements.values() if statement.at]
    marked = Coverage(spans)
    edges = sorted({edge for span in spans for edge in extent(span)})
    undecided = Coverage(s.at for s in document.statements.values() if s.proposed)
    # In unfinished work, nobody may have read beyond the last statement.
    read_to = len(text) if document.finished else max(edges, default=0)

    for chunk in chunks(text, grammar):
        for cue in find_cues(text, chunk) if decided or document.set_aside else ():
            if any_decision.shared(span := ((cue.start, cue.end),)):
                argues = bool(arguing.shared(span))
                by_rule = cue.rule.likely in ARGUING
                seen = learned.cue_features(cue, sentence_in(chunk, cue.start))
                yield _Example("candidates", [seen], [argues], argues == by_rule)
        for words in chunk:
            start, end = words.edges[0], words.edges[-1]
            was_read = start < read_to or aside.shared(((start, end),))
            if was_read and not undecided.shared(((start, end),)):
                inside = edges[bisect_left(edges, start) : bisect_left(edges, end)]
                yield from _of_sentence(text, words, inside, marked, grammar)
    yield from _of_links(text, graph, grammar)


def _of_sentence(
    text: str, words: Words, edges: Sequence[int], marked: Coverage, grammar: Grammar
) -> Iterator[_Example]:
    if is_heading(text, words, grammar):  # no model is asked about it
        return
    by_rule = cuts(words, grammar)
    places = learned.cut_features(words, by_rule, grammar)
    cut_at = {_word_at(words, edge) for edge in edges} & places.keys()
    start, end = words.edges[0], words.edges[-1]
    if places and marked.shared(((start, end),)):
        answers = [index in cut_at for index in places]
        yield _Example("boundaries", list(places.values()), answers, cut_at == set(by_rule))
    for span in clauses(words, sorted(cut_at), grammar):
        wanted = 2 * marked.shared(span) > sum(stop - first for first, stop in span)
        seen = learned.statement_features(text, span, words, grammar)
        yield _Example("statements", [seen], [wanted], wanted == may_assert(words, grammar))


def _word_at(words: Words, offset: int) -> int:
    """The first word from an offset on, dividing punctuation aside."""
    index = bisect_left(words.edges[1:-1:2], offset)
    return len(words.classes) - len(words.classes[index:].lstrip(DIVIDERS))


def _of_links(text: str, graph: Graph, grammar: Grammar) -> Iterator[_Example]:
    """The links as the app would suggest them: with no main claim marked, and with those marked.

    The ranker looks only at the links of earlier statements, so it never sees the answer.
    """
    ids, passage = passage_of(text, paragraphs(text), graph)
    passage = replace(passage, confirmed=links_among(ids, bears_on(graph, set(ids))))
    yield from _of_ranker(Ranker(replace(passage, main_claims=()), grammar), graph, ids)
    if passage.main_claims:
        for each in _of_ranker(Ranker(passage, grammar), graph, ids):
            yield replace(each, part=f"{each.part}_with_main_claims")


def _of_ranker(ranker: Ranker, graph: Graph, ids: Sequence[str]) -> Iterator[_Example]:
    targets_of = bears_on(graph, set(ids))
    for source, id in enumerate(ids):
        if id in targets_of and (links := learned.link_features(ranker, source)):
            answers = [ids[target] in targets_of[id] for target in links]
            yield _Example("links", list(links.values()), answers, answers[0])
    number = {id: index for index, id in enumerate(ids)}
    for link in graph.links.values():
        objects = isinstance(link, Stance) and link.type in ATTACKING
        targets = [number[id] for id in aimed_at(graph, link) if id in number]
        for source in (number[id] for id in link.inputs if id in number):
            by_rule = ranker.sides.opposed(source, targets)
            for target, seen in learned.against_features(ranker, source, targets).items():
                yield _Example("against", [seen], [objects], objects == (target in by_rule))


# The questions of one part as a sparse matrix, and the logistic model that is fitted to them.

_REGULARISATION = 0.3  # the smaller, the less a rare word counts
_DECIMALS = 3


class _Cases:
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

    def add(self, question: _Example, text: int) -> None:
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
