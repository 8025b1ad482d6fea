"""A proposed statement's words as a sentence that stands alone."""

import re
from collections.abc import Sequence
from functools import cache

from argmine.document.edits import statements
from argmine.suggest.rules.cues.patterns import CueMatch, Rule, load_rules
from argmine.suggest.rules.grammar import Grammar, grammar_for
from argmine.suggest.rules.statements.clauses import cuts
from argmine.suggest.rules.statements.markdown import HIDDEN
from argmine.suggest.rules.word_classes import WordClass, shape
from argmine.suggest.rules.words import Phrases
from argmine.text.quotes import Span

_FIRST_WORD = re.compile(r"[\s,:;–—-]*(\w*)")
_LONGEST_OPENING = 6
_LOOK_AHEAD = 60  # characters
_THAT_CLAUSE = shape("that ([determiner quantifier subject_pronoun pronoun contraction] | $)")
_COMMA_AFTER = re.compile(r"\s*(,|$)")


def wording(text: str, span: Span, cues: Sequence[CueMatch], grammar: Grammar) -> str:
    """The span's words without its markers. `cues` are those from its start to its end."""
    markers = [cue for cue in cues if not cue.rule.keep]
    start = _after_markers(text, span[0][0], markers, grammar)
    if start >= span[0][1]:
        start, markers = span[0][0], []
    parts = []
    for first, end in ((start, span[0][1]), *span[1:]):
        for cue in markers:
            if first < cue.start and cue.end <= end:
                before = text[first : cue.start].rstrip()
                comma = _COMMA_AFTER.match(text, cue.end, end)
                if before.endswith(",") and comma:
                    parts.append(before[:-1])
                    first = comma.end()
                elif text[cue.start : cue.end].isalpha() and _is_inner_adverb(
                    grammar.words(text, first, cue.end).classes, grammar
                ):
                    parts.append(before)
                    first = cue.end
        parts.append(text[first:end])
    words = " ".join(parts).replace(HIDDEN, "").replace(" ,", ",")
    # "Must we not conclude that it is so?" asserts that it is so.
    if text[span[0][0] : start].rstrip().endswith("that"):
        words = words.rstrip("?…")
    if words.strip()[:1].islower() or start > span[0][0]:
        words = _reordered(words, grammar)
    sentence = statements.wording(words, ((0, len(words)),))
    # A name with capitals inside it, such as "mRNA", keeps its spelling.
    return words[0] + sentence[1:] if words[1:2].isupper() else sentence


def without_joiners(sentence: str, language: str) -> str:
    """A wording without the markers that open it: "And since it rains." becomes "It rains."

    It is for spans that a person chose, and needs no spaCy.
    """
    grammar = grammar_for(language)
    words = grammar.words(sentence, 0, len(sentence))
    # In "Because it rains, we stay" the marker still joins two clauses.
    if not words.forms or cuts(words, grammar):
        return sentence
    cues = [
        CueMatch(words.start(first), words.end(stop - 1), rule)
        for first in range(min(len(words.forms), _LONGEST_OPENING))
        for stop, rule in sorted(_markers(language).at(words.forms, first), key=lambda m: m[0])
        if rule.context.holds(words, first, stop)
    ]
    opening = _after_markers(sentence, 0, cues, grammar)
    if not opening or not sentence[opening:].strip(".!?"):
        return sentence
    span = ((0, len(sentence.removesuffix("."))),)
    return wording(sentence, span, [c for c in cues if c.end <= opening], grammar)


@cache
def _markers(language: str) -> Phrases[Rule]:
    return Phrases((rule.phrases, rule) for rule in load_rules(language))


def _is_inner_adverb(classes: str, grammar: Grammar) -> bool:
    """Do these words end as "we should therefore" does, and not as "it rains and thus"?"""
    return classes.endswith(WordClass.ADVERB) and not grammar.shapes["finite"].search(classes[:-2])


def _reordered(clause: str, grammar: Grammar) -> str:
    """A dependent clause in the word order of a main one, where the grammar can tell it."""
    for parts, order in grammar.reorderings:
        words = grammar.words(clause, 0, len(clause))
        if match := parts.fullmatch(words.classes):
            groups = (match.span(group) for group in order if match[group])
            return " ".join(clause[words.start(a) : words.end(b - 1)] for a, b in groups)
    return clause


def _after_markers(text: str, start: int, markers: Sequence[CueMatch], grammar: Grammar) -> int:
    ends = {cue.start: cue.end for cue in markers if not cue.rule.keep}
    after_cue = False
    while word := _FIRST_WORD.match(text, start):
        form = word[1].lower()
        if word.start(1) in ends:
            start, after_cue = ends[word.start(1)], True
        elif form in grammar.conjunctions or _introduces_clause(text, word, after_cue, grammar):
            start = word.end()
        else:
            return word.start(1)
    return start


def _introduces_clause(text: str, word: re.Match[str], after_cue: bool, grammar: Grammar) -> bool:
    """Is this the "as" that a sentence was divided at, or the "that" of "conclude that it is"?"""
    if not (after_cue or word[1].islower()):
        return False
    classes = grammar.words(text, word.start(1), word.end() + _LOOK_AHEAD).classes
    if classes.startswith(WordClass.AS):
        return not after_cue and bool(grammar.shapes["clause"].match(classes, 1))
    return after_cue and bool(_THAT_CLAUSE.match(classes))  # not "so that is why"
