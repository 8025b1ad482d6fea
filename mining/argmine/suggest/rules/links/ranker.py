"""Which statement another may bear on. Statements are numbered here, in text order."""

from collections.abc import Collection
from itertools import accumulate

from argmine.suggest.engine import Passage
from argmine.suggest.ranking import MAIN_CLAIM, REACH, neighbourhood
from argmine.suggest.rules.grammar import Grammar
from argmine.suggest.rules.links.profiles import profiles_of

# What says that a statement is the claim of its paragraph. Words that mark its part outrank its
# place, and its place outranks a hint.
_CLAIM_EVIDENCE = {
    "demand": 3,
    "conclusion": 3,
    "place": 2,
    "result": 1,
    "opinion": 1,
    "verdict": 1,
    "brief": 1,
    "addition": -3,
    "opponent": -3,
    "premise": -3,
    "concession": -3,
}
_SAME_PARAGRAPH = 3
_BRIEF = 12  # words and punctuation marks
_SUBORDINATE = frozenset(["premise", "concession"])
_CONCLUDING = frozenset(["conclusion", "result"])
_TURNING = frozenset(["objection", "contrast"])
_OTHER_SIDE = frozenset(["opponent", "concession"])

WHY = {
    "same-sentence": "It is tied to this statement within one sentence.",
    "concluded": "This statement follows it and is marked as a conclusion.",
    "sibling": "It continues the statement before it, which bears on this one.",
    "reply": "It turns against what was said just before it.",
    "refers-back": "Its opening words refer back to the statement just before it.",
    "takes-up": "It takes up a word that the statement just before it brought in.",
    "main-claim": MAIN_CLAIM,
    "likely-claim": "This reads like the claim that the passage argues for.",
    "previous": "This statement comes just before it.",
    "shared-words": "This statement stands nearby and shares words with it.",
    "nearby": "This statement stands nearby.",
    "learned": "In the team's files, statements like these two are often linked.",
}


class Ranker:
    """Ranks the statements of one passage as each other's targets."""

    def __init__(self, passage: Passage, grammar: Grammar) -> None:
        self.profiles = profiles_of(passage, grammar)
        self.main_claims, self.confirmed = passage.main_claims, passage.confirmed
        self._other_side = {i for i, each in enumerate(self.profiles) if each.signals & _OTHER_SIDE}
        # For each statement, the first of its paragraph.
        firsts = (i if profile.opens_paragraph else 0 for i, profile in enumerate(self.profiles))
        self._openers = list(accumulate(firsts, max))
        self.claim_scores = [self._claim_score(index) for index in range(len(self.profiles))]

    def around(self, index: int) -> range:
        return neighbourhood(index, len(self.profiles))

    def ranked(self, source: int) -> dict[int, str]:
        """The targets, best first, each with a key of `WHY`."""
        around = self.around(source)
        ranked: dict[int, str] = {}
        if local := self._local_target(source):
            ranked[local[0]] = local[1]
        for claim in sorted(self.main_claims, key=lambda claim: abs(claim - source)):
            ranked.setdefault(claim, "main-claim")
        if not self.main_claims:
            ranked.setdefault(self._likely_claim(source), "likely-claim")
        if source:
            ranked.setdefault(source - 1, "previous")
        stems, profiles = self.profiles[source].stems, self.profiles
        shared = {index: len(stems & profiles[index].stems) for index in around}
        for index in sorted(around, key=lambda index: abs(index - source) - shared[index]):
            if index not in ranked:
                ranked[index] = "shared-words" if shared[index] else "nearby"
        ranked.pop(source, None)
        return ranked

    def opposed(self, source: int, targets: Collection[int]) -> set[int]:
        """Those of some targets that a statement would argue against, rather than for."""
        signals = self.profiles[source].signals
        if "premise" in signals:
            return set()
        if "concession" in signals:
            return set(targets)
        across = self._other_side.intersection(targets)
        if source in self._other_side:
            across = set(targets) - across
        return across | {t for t in targets if t < source} if signals & _TURNING else across

    def _likely_claim(self, source: int) -> int:
        """The neighbour that reads most like a claim; of equals, the earliest."""
        openers = self._openers
        scores = {
            index: self.claim_scores[index] + _SAME_PARAGRAPH * (openers[index] == openers[source])
            for index in self.around(source)
            if index != source
        }
        return max(scores, key=scores.__getitem__, default=source)

    def _claim_score(self, index: int) -> int:
        profile = self.profiles[index]
        evidence = set(profile.signals)
        if self._has_claims_place(index):
            evidence.add("place")
        if profile.opens_sentence and len(profile.words.forms) <= _BRIEF:
            evidence.add("brief")
        return sum([_CLAIM_EVIDENCE.get(sign, 0) for sign in evidence])

    def _has_claims_place(self, index: int) -> bool:
        """A paragraph leads with its claim, or, if it opens with background, ends with it."""
        opener = self._openers[index]
        if self.profiles[opener].opens_paragraph:
            return index == self._first_point(opener)
        return index + 1 == len(self.profiles) or self.profiles[index + 1].opens_paragraph

    def _first_point(self, opener: int) -> int:
        """The first statement of a paragraph that its author stands behind."""
        signals = self.profiles[opener].signals
        following = self.profiles[opener + 1 : opener + 2]
        if following and not following[0].opens_sentence:
            # In "X, but Y" and "although X, Y", the point is Y.
            return opener + bool(signals & _SUBORDINATE or following[0].signals & _TURNING)
        return opener + ("opponent" in signals)

    def _local_target(self, source: int, steps: int = REACH) -> tuple[int, str] | None:
        """The neighbour to which a statement's own words tie it, if any."""
        profile = self.profiles[source]
        signals, following = profile.signals, self.profiles[source + 1 : source + 2]
        goes_on = bool(following) and not following[0].opens_sentence
        if signals & _SUBORDINATE:
            if not profile.opens_sentence:
                return source - 1, "same-sentence"
            # "While X, Y" raises X against the passage's claim, and answers it with Y.
            return (source + 1, "same-sentence") if goes_on and "premise" in signals else None
        if goes_on and following[0].signals & _CONCLUDING:
            return source + 1, "concluded"
        if not source or signals & _CONCLUDING:
            return None
        if "addition" in signals and not signals & _TURNING:
            return self._sibling_target(source, steps)
        tie = self._tie_to_previous(source)
        previous = self.profiles[source - 1]
        if tie == "reply" and "premise" in previous.signals and not previous.opens_sentence:
            return source - 2, tie  # in "X because Y, but Z", Z answers X
        return (source - 1, tie) if tie else None

    def _sibling_target(self, source: int, steps: int) -> tuple[int, str] | None:
        """A further point bears on what the point before it does."""
        target = self.confirmed.get(source - 1)
        if target is None and steps and not self.profiles[source].opens_sentence:
            target, _ = self._local_target(source - 1, steps - 1) or (None, "")
        return None if target is None or target == source else (target, "sibling")

    def _tie_to_previous(self, source: int) -> str:
        profile = self.profiles[source]
        signals = profile.signals
        answers = "opponent" in self.profiles[source - 1].signals and not signals & _OTHER_SIDE
        if answers or signals & _TURNING:
            return "reply"
        if "elaboration" in signals:
            return "refers-back"
        if not profile.opens_sentence:
            previous = self.profiles[source - 1]
            is_conclusion = previous.opens_sentence and "premise" in previous.signals
            return "" if is_conclusion else "same-sentence"
        return "takes-up" if "opponent" not in signals and self._takes_up(source) else ""

    def _takes_up(self, source: int) -> bool:
        """Does a statement repeat a word that the one before it brought in?"""
        taken_up = self.profiles[source].stems & self.profiles[source - 1].stems
        earlier = self.profiles[max(0, source - REACH) : source - 1]
        return bool(earlier and taken_up.difference(*[profile.stems for profile in earlier]))
