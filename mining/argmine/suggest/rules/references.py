"""A pronoun that opens a wording, and what it may stand for."""

import re
from collections.abc import Iterator

from argmine.suggest.rules.grammar import Grammar, grammar_for
from argmine.suggest.rules.statements.clauses import clauses, cuts
from argmine.suggest.rules.statements.fragments import after_joiners
from argmine.suggest.rules.statements.markdown import HIDDEN, without_marks
from argmine.suggest.rules.statements.sentences import sentences
from argmine.suggest.rules.word_classes import WordClass, any_of
from argmine.suggest.rules.wording import without_joiners
from argmine.suggest.rules.words import Words
from argmine.text.quotes import extent

_OPENING = 200  # characters of a wording
_LOOK_BACK = 1500  # characters of the text
_LONGEST_FACT = 180
_CLAUSES_BACK = 5
_MOST_ANTECEDENTS = 8
_FIRST_WORD = re.compile(r"\w*")
_CONTRACTED = {"s": "is", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_NEVER_A_NAME = any_of("determiner quantifier plural gerund adjective")


def open_pronoun(wording: str, language: str) -> str:
    """The pronoun that a wording opens with, if it stands for something that was said before."""
    grammar = grammar_for(language)
    first = _FIRST_WORD.match(wording)
    if not first or first[0].lower() not in grammar.references:
        return ""
    opening = _uncontracted(wording[:_OPENING], first[0])
    words = grammar.words(opening, 0, len(opening))
    if words.forms[0] != first[0].lower():  # "He-men"
        return ""
    if words.classes[0] == WordClass.PRONOUN and grammar.references[words.forms[0]] == "singular":
        stands_for_something = not grammar.shapes["empty_it"].match(words.classes, 1)
    else:
        is_personal = words.classes[0] == WordClass.SUBJECT_PRONOUN
        stands_for_something = is_personal or bool(
            grammar.shapes["bare_reference"].match(words.classes, 1)
        )
    return first[0] if stands_for_something else ""


def resolutions(text: str, start: int, wording: str, language: str) -> dict[str, str]:
    """What the pronoun of the statement at `start` may stand for, the likeliest first.

    Each antecedent comes with the wording that has it in the pronoun's place.
    """
    if not (pronoun := open_pronoun(wording, language)):
        return {}
    grammar = grammar_for(language)
    before = without_marks(text[max(0, start - _LOOK_BACK) : start]).replace(HIDDEN, "")
    rest = _uncontracted(wording, pronoun)[len(pronoun) :]
    found: dict[str, str] = {}
    for phrase in _antecedents(before, grammar.references[pronoun.lower()], grammar):
        phrase = " ".join(phrase.split())
        phrase = phrase if phrase[1:2].isupper() else phrase[0].upper() + phrase[1:]
        found.setdefault(phrase, phrase + rest)
    return dict(list(found.items())[:_MOST_ANTECEDENTS])


def _uncontracted(wording: str, pronoun: str) -> str:
    """A wording with "It is" in place of its opening "It's"."""
    ending = re.match(rf"{pronoun}['’](s|re|ve|ll|d)\b", wording)
    return f"{pronoun} {_CONTRACTED[ending[1]]}{wording[ending.end() :]}" if ending else wording


def _antecedents(text: str, kind: str, grammar: Grammar) -> Iterator[str]:
    """The subjects of the last clauses, the latest first, and then their other noun phrases."""
    recent = _last_clauses(text, grammar)
    if kind == "clause" and recent and grammar.shapes["finite"].search(recent[0].classes):
        yield from _as_a_fact(text[recent[0].edges[0] : recent[0].edges[-1]], grammar)
    phrases = []
    for age, words in enumerate(recent):
        opening = after_joiners(words, 0, grammar)
        for first, stop in _noun_phrases(words, grammar):
            plural = bool(grammar.shapes["plural_phrase"].match(words.classes, first, stop))
            if kind == "any" or plural == (kind == "plural"):
                is_subject = first == opening or (
                    not words.classes.endswith(WordClass.PREPOSITION, 0, first)
                    and grammar.shapes["verb_next"].match(words.classes, stop)
                )
                # A subject counts as much as any other phrase that stands two clauses nearer.
                distance = age if is_subject else age + 2.5
                phrases.append((distance, first, text[words.start(first) : words.end(stop - 1)]))
    yield from (phrase for _, _, phrase in sorted(phrases))


def _last_clauses(text: str, grammar: Grammar) -> list[Words]:
    found = []
    for start, end in list(sentences(text, grammar))[-_CLAUSES_BACK:]:
        words = grammar.words(text, start, end)
        found += [extent(span) for span in clauses(words, cuts(words, grammar), grammar)]
    return [grammar.words(text, start, end) for start, end in found[: -_CLAUSES_BACK - 1 : -1]]


def _noun_phrases(words: Words, grammar: Grammar) -> Iterator[tuple[int, int]]:
    """Each noun phrase. One that goes on with "of" has that part, which also comes by itself."""
    spans = [match.span() for match in grammar.shapes["noun_phrase"].finditer(words.classes)]
    ends = dict(spans)
    for first, stop in spans:
        if stop + 1 in ends and words.forms[stop] == "of":
            stop = ends[stop + 1]
        if words.forms[stop - 1] not in grammar.never_antecedents:
            yield first, stop


def _as_a_fact(clause: str, grammar: Grammar) -> Iterator[str]:
    clause = without_joiners(clause, grammar.code)
    if grammar.fact and 0 < len(clause) <= _LONGEST_FACT and not clause.endswith("?"):
        words = grammar.words(clause, 0, len(clause))
        common = words.classes[0] in _NEVER_A_NAME or words.forms[0] in grammar.function_words
        lower = common and words.forms[0] != "i"
        yield f"{grammar.fact} {clause[0].lower() if lower else clause[0]}{clause[1:].rstrip('.')}"
