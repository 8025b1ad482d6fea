"""Fitting linear models to annotated documents, and keeping those that beat the rules."""

from collections.abc import Iterable
from dataclasses import asdict

from argmine.document.model import Document
from argmine.document.readings import graph_of
from argmine.document.spans import anchored
from argmine.errors import ArgmineError
from argmine.suggest.engine import Learning, Outcome
from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.learning.cases import Cases
from argmine.suggest.rules.learning.questions import FindCues, questions

_PARTS = {
    "candidates": "which candidates are arguments",
    "boundaries": "where sentences divide",
    "statements": "which parts are statements",
    "links": "link target, first choice",
    "against": "for or against",
}
# With fewer decisions than this, beating the rules would be luck.
_FEWEST_CASES = 20
_FOLDS = 5


def learn(documents: Iterable[Document], grammar: Grammar, find_cues: FindCues) -> Learning:
    """Fit each part to the main readings of documents that have their texts."""
    cases = {part: Cases(is_ranking=part == "links") for part in _PARTS}
    texts: dict[str | None, int] = {}
    for document in map(anchored, documents):
        for question in questions(document, graph_of(document), grammar, find_cues):
            cases[question.part].add(question, texts.setdefault(document.text, len(texts)))
    if len(texts) < 2:
        raise ArgmineError(
            "Learning needs accepted statements or decided candidates in at least two texts, "
            "so that it can be tested on a text that it has not seen. Annotate more first."
        )
    fitted, outcomes = {}, []
    for part in _PARTS:
        own = cases.pop(part)  # so that its memory is free for the next
        outcomes.append(_cross_validated(part, own))
        if outcomes[-1].used == "learned":
            fitted[part] = asdict(own.fitted())
    return Learning(fitted, outcomes)


def _cross_validated(part: str, cases: Cases) -> Outcome:
    count, texts = len(cases.texts), len(set(cases.texts))
    rules = cases.rules_right / count if count else None
    if count < _FEWEST_CASES or texts < 2:
        remark = f"learning needs {_FEWEST_CASES} cases, from two texts"
        return Outcome(part, _PARTS[part], count, rules, None, remark)
    return Outcome(part, _PARTS[part], count, rules, cases.share_right(min(_FOLDS, texts)))
