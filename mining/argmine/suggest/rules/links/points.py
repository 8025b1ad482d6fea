"""Each paragraph's point, and which of the points reads most like the main claim."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from argmine.suggest.rules.links.profiles import SUBORDINATE, TURNING, Profile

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
            max(each, key=lambda index: (index in main_claims, self._scores[index]))
            for each in self._paragraphs
        ]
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
        return sorted(self._points, key=self._claim_score, reverse=True)

    def sums_up(self) -> bool:
        """Does the text draw to a verdict, as one that argues for a thesis does?"""
        if not self._paragraphs:
            return False
        # Notes or a signature may follow the summary.
        last, last_quarter = self._paragraphs[-1], self._points[3 * len(self._points) // 4 :]
        return bool(self._profiles[last.start].signals & {"conclusion", "opinion"}) or any(
            "summary" in self._profiles[index].signals for index in (*last_quarter, *last)
        )

    def _claim_score(self, point: int) -> int:
        evidence = set(self._profiles[point].signals)
        if self._numbers[point] in (0, len(self._paragraphs) - 1):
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
            return paragraph.start + bool(first.signals & SUBORDINATE or rest[0].signals & TURNING)
        return paragraph.start + ("opponent" in first.signals)


def _paragraphs(profiles: Sequence[Profile]) -> Iterator[range]:
    for _, members in groupby(range(len(profiles)), lambda index: profiles[index].paragraph):
        indexes = list(members)
        for start in indexes[::_LONGEST_PARAGRAPH]:
            yield range(start, min(start + _LONGEST_PARAGRAPH, indexes[-1] + 1))
