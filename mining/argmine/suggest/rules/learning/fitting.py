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


def learn(documents: Iterable[Document], grammar: Grammar, find_cues: FindCues) -> Learning:
    """Fit each part to the main readings of documents that have their texts."""
    cases = {part: Cases(is_ranking=part.startswith("links")) for part in _TITLES}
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
    for part in _TITLES:
        own = cases.pop(part)  # so that its memory is free for the next
        if part in _WITH_MAIN_CLAIMS and not own.texts:
            continue
        outcomes.append(_cross_validated(part, own))
        if outcomes[-1].used == "learned":
            fitted[part] = asdict(own.fitted())
    return Learning(fitted, outcomes)


def _cross_validated(part: str, cases: Cases) -> Outcome:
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
