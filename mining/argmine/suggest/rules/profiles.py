"""What statements' words and places show of their parts in the argument.

Each statement has a profile. From the profiles come each paragraph's point, and the two sides.
"""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from argmine.suggest.rules.grammar import Grammar, language_file
from argmine.suggest.rules.word_classes import Phrases, Words, any_of
from argmine.text.quotes import Fragment
from argmine.text.words import RAISED_MARK

_SUBORDINATE = frozenset(["premise", "concession"])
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
        if opens_sentence and signals & _SUBORDINATE and _has_main_clause(text, end, words):
            signals -= _SUBORDINATE  # "Although X, Y." asserts Y
        if "objection" in signals and (
            "correction" in signals
            or (not opens_sentence and _corrects(words, profiles[-1], grammar))
        ):
            signals = signals - {"objection"} | {"addition"}
        fronted = bool(signals & _SUBORDINATE) and (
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


# Each paragraph's point, and which of the points reads most like the main claim.

# What says that a statement is the point of its paragraph. Words that mark its part outrank its
# place, and its place outranks a hint.
_POINT_EVIDENCE = {
    "demand": 3,
    "conclusion": 3,
    "summary": 3,
    "place": 2,
    "result": 1,
    "opinion": 1,
    "verdict": 1,
    "brief": 1,
    "addition": -3,
    "example": -3,
    "opponent": -3,
    "premise": -3,
    "reason": -3,
    "concession": -3,
}
_MARKED = 3
# What says, beyond that, that a point is the main claim.
_CLAIM_EVIDENCE = {"summary": 4, "opinion": 2, "first or last paragraph": 2}
_BRIEF = 12  # words and punctuation marks
_LONGEST_PARAGRAPH = 24  # statements; a longer one has no single point, and is read as several


class Points:
    def __init__(self, profiles: Sequence[Profile], main_claims: Collection[int]) -> None:
        self._profiles = profiles
        self._paragraphs = list(_paragraphs(profiles))
        self._scores = [score for each in self._paragraphs for score in self._scored(each)]
        self._numbers = [number for number, each in enumerate(self._paragraphs) for _ in each]
        self._points = [
            max(each, key=lambda i: (i in main_claims, self._may_claim(i), self._scores[i]))
            for each in self._paragraphs
        ]
        self._claims = list(filter(self._may_claim, self._points))
        self.is_one_paragraph = len(self._paragraphs) == 1

    def paragraph(self, index: int) -> range:
        """The statements of the paragraph in which one stands."""
        return self._paragraphs[self._numbers[index]]

    def point(self, index: int) -> int:
        """The point of the paragraph in which a statement stands."""
        return self._points[self._numbers[index]]

    def runner_up(self, point: int) -> int:
        others = (index for index in self.paragraph(point) if index != point)
        return max(others, key=self._scores.__getitem__, default=point)

    def is_marked(self, index: int) -> bool:
        """Does more than its place make a statement read like a point?"""
        return self._scores[index] >= _MARKED

    def likeliest_first(self) -> list[int]:
        """The points, by how much each reads like the main claim."""
        return sorted(self._claims, key=self._claim_score, reverse=True)

    def sums_up(self) -> bool:
        """Does the text draw to a verdict, as one that argues for a thesis does?"""
        if not self._claims:
            return False
        # Notes or a signature may follow the summary.
        last = self.paragraph(self._claims[-1])
        last_quarter = self._claims[3 * len(self._claims) // 4 :]
        return bool(self._profiles[last.start].signals & {"conclusion", "opinion"}) or any(
            "summary" in self._profiles[index].signals for index in (*last_quarter, *last)
        )

    def _may_claim(self, index: int) -> bool:
        """Thanks are never what a text argues for, wherever they stand."""
        return "thanks" not in self._profiles[index].signals

    def _claim_score(self, point: int) -> int:
        evidence = set(self._profiles[point].signals)
        if point in (self._claims[0], self._claims[-1]):
            evidence.add("first or last paragraph")
        return self._scores[point] + sum([_CLAIM_EVIDENCE.get(sign, 0) for sign in evidence])

    def _scored(self, paragraph: range) -> Iterator[int]:
        place = self._place_of_point(paragraph)
        for index in paragraph:
            profile = self._profiles[index]
            evidence = set(profile.signals)
            if index == paragraph.start:
                evidence.discard("addition")  # here, "secondly" brings in the next point
            if index == place:
                evidence.add("place")
            if profile.opens_sentence and len(profile.words.forms) <= _BRIEF:
                evidence.add("brief")
            yield sum([_POINT_EVIDENCE.get(sign, 0) for sign in evidence])

    def _place_of_point(self, paragraph: range) -> int:
        """A paragraph leads with its point, or, if it opens with background, ends with it."""
        first, *rest = self._profiles[paragraph.start : paragraph.start + 2]
        if not first.follows_directly:
            return paragraph[-1]
        if rest and not rest[0].opens_sentence:
            # In "X, but Y" and "although X, Y", the point is Y.
            return paragraph.start + bool(first.signals & _SUBORDINATE or rest[0].signals & TURNING)
        return paragraph.start + ("opponent" in first.signals)


def _paragraphs(profiles: Sequence[Profile]) -> Iterator[range]:
    for _, members in groupby(range(len(profiles)), lambda index: profiles[index].paragraph):
        indexes = list(members)
        for start in indexes[::_LONGEST_PARAGRAPH]:
            yield range(start, min(start + _LONGEST_PARAGRAPH, indexes[-1] + 1))


# Which statements speak for the author's opponent, and so which links are objections.

# Over how many statements a "but" reaches back.
_LONGEST_CONCESSION = 3


class Sides:
    def __init__(self, profiles: Sequence[Profile], main_claims: Collection[int]) -> None:
        self._profiles = profiles
        # For each statement that turns against something, the statement that it turns against.
        self.answered = {
            index: self._turned_against(index)
            for index, profile in enumerate(profiles)
            if index and profile.signals & TURNING and profile.follows_directly
        }
        self.other = {i for i, profile in enumerate(profiles) if profile.signals & OTHER_SIDE}
        # Writers give their own side the last word, so a run of turns is read from its end.
        for turn, answered in reversed(self.answered.items()):
            if answered in main_claims:
                self.other.add(turn)
            elif turn not in self.other and self._in_one_paragraph(answered, turn):
                self.other.update(range(answered, turn))
        self.other.difference_update(main_claims)
        for index in range(1, len(profiles)):
            if index - 1 in self.other and self._continues(index) and index not in main_claims:
                self.other.add(index)

    def opposed(self, source: int, targets: Collection[int]) -> set[int]:
        """Those of some targets that a statement would argue against, rather than for."""
        signals = self._profiles[source].signals
        if "concession" in signals:
            return set(targets)
        if signals & PREMISES and not signals & TURNING:
            return set()
        against = self.other.intersection(targets)
        if source in self.other:
            against = set(targets) - against
        # A turn and what leads up to it oppose each other, unless both are the opponent's.
        against.update(range(self.answered.get(source, source), source))
        for turn in range(source + 1, source + 1 + _LONGEST_CONCESSION):
            if turn in self.answered and (turn == source + 1 or not {source, turn} <= self.other):
                against.add(turn)
        return against.intersection(targets)

    def _turned_against(self, turn: int) -> int:
        """In "Some say X. Y. But Z" and in "X because Y, but Z", Z answers X."""
        for index in reversed(range(max(0, turn - _LONGEST_CONCESSION), turn)):
            signals = self._profiles[index].signals
            if signals & TURNING or not self._in_one_paragraph(index, turn):
                break
            if "opponent" in signals:
                return index
        index = turn - 1
        while index and self._continues(index):
            index -= 1
        return index

    def _continues(self, index: int) -> bool:
        """Does a statement back up the one before it, or add to it within a sentence?"""
        profile = self._profiles[index]
        if profile.signals & TURNING or profile.fronted:
            return False
        backs_up = bool(profile.signals & PREMISES) or "example" in profile.signals
        return backs_up or ("addition" in profile.signals and not profile.opens_sentence)

    def _in_one_paragraph(self, one: int, other: int) -> bool:
        return self._profiles[one].paragraph == self._profiles[other].paragraph
