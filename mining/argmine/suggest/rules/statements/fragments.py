"""Telling a clause that can stand alone from a fragment, and the words that complete one."""

from collections.abc import Sequence
from itertools import pairwise

from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.word_classes import WordClass
from argmine.suggest.rules.words import Words


def without_fragments(words: Words, cuts: Sequence[int], grammar: Grammar) -> list[int]:
    """Of the words at which statements might begin, those that begin a whole one."""
    kept, host = [], 0
    for first, stop in pairwise([*cuts, len(words.forms)]):
        opening = after_joiners(words, first, grammar)
        if _lacks_its_opening(words, opening, stop, grammar):
            if _shared(words, host, first, grammar):
                kept.append(first)
        elif grammar.shapes["whole"].match(words.classes, opening, stop) or (
            "".join(words.forms[first : first + 1]) in grammar.relatives
        ):
            kept.append(host := first)
    return kept


def omitted(words: Words, cuts: Sequence[int], first: int, grammar: Grammar) -> range:
    """The earlier words that the clause at `first` goes on from, if it cannot do without them.

    They are "trams" in "Trams are dear, but last long", and "we deny that" in "We deny that it is
    dear; and that it is slow".
    """
    host = 0
    for start, stop in pairwise([*cuts, len(words.forms)]):
        if not _lacks_its_opening(words, after_joiners(words, start, grammar), stop, grammar):
            host = start
        elif start == first:
            return _shared(words, host, first, grammar)
    return range(0)


def after_joiners(words: Words, index: int, grammar: Grammar) -> int:
    """The first word from here on that does more than join a clause to another."""
    while found := grammar.joiners.at(words.forms, index):
        index = max(found)[0]
    return index


def _lacks_its_opening(words: Words, opening: int, stop: int, grammar: Grammar) -> bool:
    return bool(grammar.shapes["continuation"].match(words.classes, opening, stop))


def _shared(words: Words, host: int, first: int, grammar: Grammar) -> range:
    """What the clause at `first` shares with that at `host`. It is empty where in doubt."""
    classes, host = words.classes, after_joiners(words, host, grammar)
    opening = after_joiners(words, first, grammar)
    if words.forms[opening] in grammar.commands:
        return range(0)
    if classes[opening] == WordClass.THAT:
        match = grammar.shapes["that_frame"].match(classes, host, first)
    else:
        match = grammar.shapes["lone_subject"].match(classes, host, first)
    # "Nobody pays, but rides" does not say that nobody rides.
    return (
        range(*match.span()) if match and words.forms[host] not in grammar.negatives else range(0)
    )
