"""Sentences and word classes as a spaCy pipeline sees them, for `--model`."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.statements.sentences import pieces
from argmine.suggest.rules.word_classes import WordClass, any_of
from argmine.suggest.rules.words import Words
from argmine.text.quotes import Fragment

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# The grammar lists the words of the other classes, and tells them apart more finely than tags do.
_GUESSED = any_of("noun plural adjective verb verb_s past participle gerund")
_BY_TAG = {"ADJ": WordClass.ADJECTIVE, "ADV": WordClass.ADVERB, "PROPN": WordClass.NOUN}


def as_parsed(
    text: str,
    by_rule: Sequence[Words],
    doc: "Doc",
    offset_of: Callable[[int], int],
    grammar: Grammar,
) -> list[Words]:
    """Some sentences again, with whichever of their bounds and tags the pipeline has set."""
    sentences = list(by_rule)
    if doc.has_annotation("SENT_START"):
        starts = [offset_of(sentence[0].idx) for sentence in doc.sents]
        bounds = _bounds(text, by_rule, starts, grammar)
        sentences = [grammar.words(text, start, end) for start, end in bounds]
    if doc.has_annotation("POS"):
        tokens = {offset_of(token.idx): token for token in doc}
        sentences = [_tagged(words, tokens, grammar) for words in sentences]
    return sentences


def _bounds(
    text: str, by_rule: Sequence[Words], starts: Sequence[int], grammar: Grammar
) -> Iterator[Fragment]:
    """The pipeline sees no line breaks, so paragraphs, headings and list items still end one."""
    stretches = [(by_rule[0].edges[0], by_rule[0].edges[-1])]
    for before, words in pairwise(by_rule):
        gap = text[before.edges[-1] : words.edges[0]]
        wrapped = gap.count("\n") == 1 and before.classes.endswith(WordClass.STOP)
        if gap.isspace() and ("\n" not in gap or wrapped):
            stretches[-1] = stretches[-1][0], words.edges[-1]
        else:
            stretches.append((words.edges[0], words.edges[-1]))
    for start, end in stretches:
        inside = starts[bisect_right(starts, start) : bisect_left(starts, end)]
        for first, stop in pairwise([start, *inside, end]):
            yield from pieces(text, first, stop)


def _tagged(words: Words, tokens: dict[int, "Token"], grammar: Grammar) -> Words:
    classes = list(words.classes)
    for index, guess in enumerate(classes):
        token = tokens.get(words.start(index))
        # spaCy parts "co-ordinate", and the tag of "co" says nothing of the whole.
        if guess in _GUESSED and token is not None and len(token) == len(words.forms[index]):
            tagged = _class_of(token) or guess
            classes[index] = grammar.merged_classes.get(tagged, tagged)
    return replace(words, classes="".join(classes))


def _class_of(token: "Token") -> WordClass | None:
    morph = token.morph
    if token.pos_ == "NOUN":
        return WordClass.PLURAL if "Number=Plur" in morph else WordClass.NOUN
    if token.pos_ != "VERB":
        return _BY_TAG.get(token.pos_)
    if "VerbForm=Part" in morph or "VerbForm=Ger" in morph:
        return WordClass.GERUND if "Tense=Pres" in morph else WordClass.PARTICIPLE
    if "Tense=Past" in morph:
        return WordClass.PAST
    return WordClass.VERB_S if "Person=3" in morph else WordClass.VERB
