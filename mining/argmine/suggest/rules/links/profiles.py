"""What a statement's words and place show of its part in the argument."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from argmine.suggest.rules.grammar import Grammar, language_file
from argmine.suggest.rules.word_classes import any_of
from argmine.suggest.rules.words import Phrases, Words
from argmine.text.quotes import Fragment
from argmine.text.words import RAISED_MARK

SUBORDINATE = frozenset(["premise", "concession"])
PREMISES = frozenset(["premise", "reason"])
CONCLUDING = frozenset(["conclusion", "result", "summary"])
TURNING = frozenset(["objection", "contrast", "reply"])
OTHER_SIDE = frozenset(["opponent", "concession"])

# A full stop with any footnote mark, a blank line, or the bullet of a list item.
_SENTENCE_END = re.compile(
    rf"""[.!?…]["'”’“»«)\]*_]*(?:\[\d+\]|\(\d+\)|{RAISED_MARK})?\s|\n\s*(?:\n|[*+•-]|\d+[.)])"""
)
_CLOSING_MARKS = 3
_LEADING_MARKS = ",;:-–— \r\n"
_BEFORE_AN_OPENING = any_of("conjunction quote that")
_LONGEST_LEAD_IN = 100
_MARKER = 2  # words
_LONGEST_READ = 1000
_STEM = 5


@dataclass(frozen=True, slots=True)
class Profile:
    words: Words  # with any marker just before its span
    signals: frozenset[str]
    stems: frozenset[str]
    paragraph: int
    opens_sentence: bool
    # Does it begin its paragraph, or follow the statement before it, with little in between?
    follows_directly: bool
    # Is it a subordinate clause that comes before its main clause, as in "since X, Y"?
    fronted: bool


def profiles_of(
    text: str, paragraphs: Sequence[Fragment], places: Sequence[Fragment], grammar: Grammar
) -> list[Profile]:
    tops = [start for start, _ in paragraphs] or [0]
    profiles, previous_end = list[Profile](), 0
    for start, end in places:
        paragraph = max(0, bisect_right(tops, start) - 1)
        is_first = not profiles or profiles[-1].paragraph != paragraph
        earliest = tops[paragraph] if is_first else previous_end
        first, after_stop = _with_lead_in(text, start, earliest)
        stop = min(end, first + _LONGEST_READ)
        words, opens_sentence = grammar.words(text, first, stop), is_first or after_stop
        signals = _signals(words, opens_sentence, grammar)
        if opens_sentence and signals & SUBORDINATE and _has_main_clause(text, end, words):
            signals -= SUBORDINATE  # "Although X, Y." asserts Y
        if "objection" in signals and (
            "correction" in signals
            or (not opens_sentence and _corrects(words, profiles[-1], grammar))
        ):
            signals = signals - {"objection"} | {"addition"}
        fronted = bool(signals & SUBORDINATE) and (
            opens_sentence or words.classes[:1] in _BEFORE_AN_OPENING or ";" in text[earliest:first]
        )
        if first < start and (lead_in := words.between(start, end)[0]) > _MARKER:
            words = grammar.words(text, words.start(lead_in - _MARKER), stop)
        stems = [form[:_STEM] for form in set(words.forms) - grammar.function_words if form[2:]]
        directly = start - earliest < _LONGEST_LEAD_IN
        profiles.append(
            Profile(words, signals, frozenset(stems), paragraph, opens_sentence, directly, fronted)
        )
        previous_end = end
    return profiles


def _with_lead_in(text: str, start: int, earliest: int) -> tuple[int, bool]:
    """Where to start reading a statement, and whether a sentence ends between `earliest` and there.

    People often leave "because" or "critics say that" out of a span. Those words still say what
    the statement does.
    """
    looked_at = max(0, min(earliest, start) - _CLOSING_MARKS, start - _LONGEST_READ)
    ends = [stop.end() for stop in _SENTENCE_END.finditer(text, looked_at, start)]
    first = min(start, max([earliest, *ends]))
    if start - first > _LONGEST_LEAD_IN:
        first = start
    ahead = text[first : start + _CLOSING_MARKS]
    return first + len(ahead) - len(ahead.lstrip(_LEADING_MARKS)), bool(ends)


def _has_main_clause(text: str, end: int, words: Words) -> bool:
    """Does a statement run to a full stop, with room for a main clause after a comma?"""
    return "," in words.forms and any(mark in text[end - 1 : end + 1] for mark in ".!?")


def _corrects(words: Words, previous: Profile, grammar: Grammar) -> bool:
    """Is this the second half of "not X but Y"? A clause with a subject of its own does object."""
    return "not_only" in previous.signals or (
        "negation" in previous.signals and not grammar.shapes["clause"].match(words.classes, 1)
    )


def _signals(words: Words, opens_sentence: bool, grammar: Grammar) -> frozenset[str]:
    forms, (opening, anywhere) = words.forms, _signal_phrases(grammar.code)
    found = opening.at(forms, 0)
    if not opens_sentence:
        found += [(stop - 1, name) for stop, name in opening.at((";", *forms[:1]), 0)]
    joiners = len(words.classes) - len(words.classes.lstrip(_BEFORE_AN_OPENING))
    for index in range(joiners):
        found += opening.at(forms, index + 1)
    for stop, _ in found + anywhere.at(forms, 0):  # "First, although X"
        if forms[stop : stop + 1] == (",",):
            found += opening.at(forms, stop + 1)
    forms, firsts = (*forms, "."), anywhere.lengths  # a span often leaves out its full stop
    for index in [index for index, form in enumerate(forms) if form in firsts]:
        found += anywhere.at(forms, index)
    return frozenset([name for _, name in found])


@cache
def _signal_phrases(code: str) -> list[Phrases[str]]:
    """Those that count at the start of a statement, and those that count anywhere in it."""
    data = language_file(code, "signals")
    return [
        Phrases((phrases, name) for name, phrases in data[key].items())
        for key in ("opening_signals", "signals")
    ]
