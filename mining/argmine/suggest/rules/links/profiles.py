"""What a statement's words and place show of its part in the argument."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache

from argmine.suggest.engine import Passage
from argmine.suggest.rules.grammar import Grammar, language_file
from argmine.suggest.rules.word_classes import any_of
from argmine.suggest.rules.words import Phrases, Words

# A full stop, a blank line, or the bullet of a list item.
_SENTENCE_END = re.compile(r"""[.!?…]["'”’“»«)\]*_]*\s|\n\s*[\n*+•\d-]""")
_BEFORE_AN_OPENING = any_of("conjunction quote")
_LONGEST_HEADING = 100
_MARKER_BEFORE = re.compile(r"(?:[^\W\d]+[ ,\n]+){1,2}\Z")
_LONGEST_MARKER = 24
_LONGEST_READ = 1000
_STEM = 5


@dataclass(frozen=True, slots=True)
class Profile:
    words: Words
    signals: frozenset[str]
    stems: frozenset[str]
    opens_sentence: bool
    opens_paragraph: bool


def profiles_of(passage: Passage, grammar: Grammar) -> list[Profile]:
    text, profiles, previous_end = passage.text, list[Profile](), 0
    for start, end in passage.statements:
        start = _with_marker(text, start, previous_end)
        words = grammar.words(text, start, min(end, start + _LONGEST_READ))
        gap = text[max(0, previous_end - 3, start - _LONGEST_READ) : start]
        profiles.append(
            Profile(
                words,
                _signals(words, grammar),
                frozenset(
                    [form[:_STEM] for form in set(words.forms) - grammar.function_words if form[2:]]
                ),
                opens_sentence=not profiles or bool(_SENTENCE_END.search(gap)),
                opens_paragraph=(not profiles and start < _LONGEST_HEADING)
                or _opens_paragraph(passage, start, previous_end),
            )
        )
        previous_end = end
    return profiles


def _opens_paragraph(passage: Passage, start: int, previous_end: int) -> bool:
    """Does a paragraph after the first begin between two statements, shortly before the second?"""
    number = bisect_right(passage.paragraphs, start, key=lambda paragraph: paragraph[0]) - 1
    earliest = max(previous_end - 1, start - _LONGEST_HEADING + 2)
    return number > 0 and passage.paragraphs[number][0] >= earliest


def _with_marker(text: str, start: int, previous_end: int) -> int:
    """People often leave "because" out of a span. It still says what the statement does."""
    if start - previous_end < 3:
        return start
    marker = _MARKER_BEFORE.search(text, max(previous_end, start - _LONGEST_MARKER), start)
    return marker.start() if marker else start


def _signals(words: Words, grammar: Grammar) -> frozenset[str]:
    forms, (opening, anywhere) = words.forms, _signal_phrases(grammar.code)
    found = opening.at(forms, 0)
    if words.classes[:1] in _BEFORE_AN_OPENING:
        found += opening.at(forms, 1)
    firsts = anywhere.lengths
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
