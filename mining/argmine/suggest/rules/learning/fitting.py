"""Fitting linear models to annotated documents, and keeping those that beat the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from argmine.document.model import Document
from argmine.document.readings import graph_of
from argmine.document.spans import anchored
from argmine.errors import ArgmineError
from argmine.suggest.engine import Learned, Outcome
from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.learning.questions import FindCues, Question, questions
from argmine.suggest.rules.learning.weights import Linear

_PARTS = {
    "candidates": "which candidates are arguments",
    "boundaries": "where sentences divide",
    "statements": "which parts are statements",
    "links": "link target, first choice",
}
# With fewer decisions than this, beating the rules would be luck.
_FEWEST_CASES = 20

_FOLDS = 5
_REGULARISATION = 0.3  # the smaller, the less a rare word counts
_DECIMALS = 3


def learn(documents: Iterable[Document], grammar: Grammar, find_cues: FindCues) -> Learned:
    """Fit each part to the main readings of documents that have their texts."""
    # Annotations of the same text stay in one fold, or the model would be tested on what it saw.
    by_text: dict[str | None, list[Question]] = {}
    for document in map(anchored, documents):
        if found := list(questions(document, graph_of(document), grammar, find_cues)):
            by_text.setdefault(document.text, []).extend(found)
    if len(by_text) < 2:
        raise ArgmineError(
            "Learning needs accepted statements or decided candidates in at least two texts, "
            "so that it can be tested on a text that it has not seen. Annotate more first."
        )
    fitted, outcomes = {}, []
    for part in _PARTS:
        texts = [[q for q in found if q.part == part] for found in by_text.values()]
        texts = [found for found in texts if found]
        outcomes.append(_cross_validated(part, texts))
        if outcomes[-1].used == "learned":
            fitted[part] = asdict(_fit(_joined(texts)))
    return Learned(fitted, outcomes)


def _cross_validated(part: str, texts: Sequence[list[Question]]) -> Outcome:
    everything = _joined(texts)
    count = len(everything)
    rules = sum(question.rules_right for question in everything) / count if count else None
    if count < _FEWEST_CASES or len(texts) < 2:
        remark = f"learning needs {_FEWEST_CASES} cases, from two texts"
        return Outcome(part, _PARTS[part], count, rules, None, remark)
    folds, right = min(_FOLDS, len(texts)), 0
    for fold in range(folds):
        model = _fit(_joined(found for i, found in enumerate(texts) if i % folds != fold))
        right += sum(_is_right(model, question) for question in _joined(texts[fold::folds]))
    return Outcome(part, _PARTS[part], count, rules, right / count)


def _is_right(model: Linear, question: Question) -> bool:
    scores = [model.score(option) for option in question.options]
    if question.part == "links":
        return question.answers[scores.index(max(scores))]
    return [score > 0 for score in scores] == question.answers


def _fit(asked: Sequence[Question]) -> Linear:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    options = [option for question in asked for option in question.options]
    answers = [answer for question in asked for answer in question.answers]
    if len(set(answers)) == 1:
        return Linear(1.0 if answers[0] else -1.0, {})
    vectorizer = CountVectorizer(analyzer=iter)
    matrix = vectorizer.fit_transform(options)
    # Weighing every sample alike is the same as setting C, which scikit-learn is retiring.
    model = LogisticRegression(max_iter=1000).fit(matrix, answers, [_REGULARISATION] * len(answers))
    features = zip(
        vectorizer.get_feature_names_out(), model.coef_[0], matrix.getnnz(0), strict=True
    )
    # A feature that was seen once says little, and such features are most of them.
    weights = {name: round(float(weight), _DECIMALS) for name, weight, seen in features if seen > 1}
    return Linear(round(float(model.intercept_[0]), _DECIMALS), weights)


def _joined(texts: Iterable[list[Question]]) -> list[Question]:
    return [question for found in texts for question in found]
