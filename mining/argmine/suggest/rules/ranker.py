"""Which statement another may bear on. Statements are numbered here, in text order."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from argmine.suggest.engine import Passage
from argmine.suggest.ranking import MAIN_CLAIM, REACH, neighbourhood
from argmine.suggest.rules.grammar import Grammar, grammar_for
from argmine.suggest.rules.profiles import (
    CONCLUDING,
    OTHER_SIDE,
    PREMISES,
    TURNING,
    Points,
    Profile,
    Sides,
    profiles_of,
)
from argmine.text.quotes import Fragment

# Learned models name their weights by these keys, so a key must never be renamed.
WHY = {
    "same-sentence": "It is tied to the target within one sentence.",
    "reason": "Its opening words mark it as a reason for the statement before it.",
    "concluded": "The target follows it and is marked as a conclusion.",
    "conceded": "The target follows it and turns against it.",
    "sibling": "It continues the statement before it, which bears on the target.",
    "reply": "It turns against what was said just before it.",
    "refers-back": "Its opening words refer back to the statement just before it.",
    "main-claim": MAIN_CLAIM,
    "distant-claim": MAIN_CLAIM,
    "likely-claim": "The target reads like the claim that the text argues for.",
    "point": "The target reads like the point of its paragraph.",
    "previous": "The target comes just before it.",
    "next": "The target comes just after it.",
    "shared-words": "The target stands nearby and shares words with it.",
    "nearby": "The target stands nearby.",
    "learned": "In the team's files, statements like these two are often linked.",
}
_LONGEST_RUN_UP = 3  # statements that lead up to a conclusion or a turn

# A target, and a key of `WHY`.
_Choice = tuple[int, str]


class Ranker:
    """Ranks the statements of one passage as each other's targets."""

    def __init__(self, passage: Passage, grammar: Grammar) -> None:
        self.main_claims, self.confirmed = tuple(passage.main_claims), passage.confirmed
        paragraphs, places = tuple(passage.paragraphs), tuple(passage.statements)
        self.profiles, self.points, self.sides, self._theses = _structure(
            passage.text, paragraphs, places, self.main_claims, grammar.code
        )

    def around(self, index: int) -> range:
        return neighbourhood(index, len(self.profiles))

    def ranked(self, source: int) -> dict[int, str]:
        """The targets, best first, each with a key of `WHY`."""
        ranked: dict[int, str] = {}
        for target, why in self._likely_targets(source):
            ranked.setdefault(target, why)
        around = self.around(source)
        stems, profiles = self.profiles[source].stems, self.profiles
        shared = {index: len(stems & profiles[index].stems) for index in around}
        for index in sorted(around, key=lambda index: abs(index - source) - shared[index]):
            if index not in ranked:
                ranked[index] = "shared-words" if shared[index] else "nearby"
        ranked.pop(source, None)
        if self._concludes(source) and next(iter(ranked), None) == source - 1:
            ranked[source - 1] = ranked.pop(source - 1)  # its premise: the link runs the other way
        return ranked

    def _likely_targets(self, source: int) -> Iterator[_Choice]:
        """In a text with a thesis, points come before neighbours. In any other, after them."""
        point = self.points.point(source)
        theses = sorted(set(self._theses) - {source}, key=lambda thesis: abs(thesis - source))
        if tie := self._by_cue(source):
            yield tie
        # An opponent's words aim at the thesis, and not at the reply that follows them.
        is_opponent = "opponent" in self.profiles[source].signals
        is_answered = is_opponent and self.sides.answered.get(point) == source
        if (source == point or is_answered) and theses:
            yield self._as_point(theses[0])
        if tie := self._by_neighbour(source):
            yield tie
        if self._theses:
            is_top = source == point and source in self._theses
            yield self._as_point(self.points.runner_up(point) if is_top else point)
        yield from self._likely_neighbours(source)
        yield point, "point"
        for thesis in theses:
            yield thesis, "distant-claim" if self.main_claims else "likely-claim"

    def _likely_neighbours(self, source: int) -> Iterator[_Choice]:
        """Those that no cue ties a statement to, best first."""
        paragraph, point = self.points.paragraph(source), self.points.point(source)
        if source - 1 in paragraph and not self._concludes(source):
            yield source - 1, "previous"
        run_up = range(source + 1, min(source + 1 + _LONGEST_RUN_UP, paragraph.stop))
        if conclusion := next(filter(self._concludes, run_up), None):
            yield conclusion, "concluded"
        if self._theses and source - 1 in paragraph and (tie := self._tie(source - 1)):
            yield tie[0], "sibling"
        if self._theses and source != point:
            yield self._as_point(self.points.runner_up(point))
        if source + 1 in paragraph:
            yield source + 1, "next"
        if turn := next((index for index in run_up if index in self.sides.answered), None):
            yield turn, "conceded"
        if source == paragraph.start and source:
            yield source - 1, "previous"

    def _as_point(self, index: int) -> _Choice:
        if index in self.main_claims:
            return index, "main-claim"
        return index, "likely-claim" if self._is_guess(index) else "point"

    def _is_guess(self, index: int) -> bool:
        return index in self._theses or (self.points.is_one_paragraph and not self.main_claims)

    def _concludes(self, index: int) -> bool:
        return bool(self.profiles[index].signals & CONCLUDING)

    def _tie(self, source: int, steps: int = REACH) -> _Choice | None:
        return self._by_cue(source) or self._by_neighbour(source, steps)

    def _by_cue(self, source: int) -> _Choice | None:
        """The statement that a "because", an "although" or a "so" joins this one to."""
        profile, following = self.profiles[source], self.profiles[source + 1 : source + 2]
        goes_on = bool(following) and not following[0].opens_sentence
        if profile.fronted and goes_on:
            # In a short text, "While X, Y" raises X against the claim, and answers it with Y.
            if "concession" in profile.signals and self.points.is_one_paragraph:
                return None
            return source + 1, "same-sentence"
        if source and profile.signals & PREMISES:
            return source - 1, "reason" if profile.opens_sentence else "same-sentence"
        if "concession" in profile.signals and not profile.opens_sentence:
            return source - 1, "same-sentence"
        return (source + 1, "concluded") if goes_on and self._concludes(source + 1) else None

    def _by_neighbour(self, source: int, steps: int = REACH) -> _Choice | None:
        """The neighbour that a statement points back to, or that points back to it."""
        paragraph = self.points.paragraph(source)
        if self.profiles[source].fronted:
            return None
        if not self._theses and self.sides.answered.get(source + 1) == source:
            return source + 1, "conceded"
        opens_topic = source == paragraph.start and bool(self._theses)
        if source and not opens_topic and (tie := self._looking_back(source, steps)):
            return tie
        if source + 1 in paragraph and self._concludes(source + 1):
            return source + 1, "concluded"
        return None

    def _looking_back(self, source: int, steps: int) -> _Choice | None:
        profile, previous = self.profiles[source], self.profiles[source - 1]
        signals, other = profile.signals, self.sides.other
        if signals & CONCLUDING:
            return None
        if signals & TURNING:
            # In "X because Y, but Z", Z answers X.
            skips = bool(previous.signals & PREMISES) and not previous.opens_sentence
            return source - 1 - skips, "reply"
        if "addition" in signals:
            return self._sibling(source, steps)
        if self._theses and source in other and source - 1 not in other:
            return None  # a new objection aims at the point
        if "opponent" in previous.signals and not signals & OTHER_SIDE:
            return source - 1, "reply"
        if signals & {"elaboration", "example"}:
            return source - 1, "refers-back"
        is_main_clause = previous.fronted and self._by_cue(source - 1)
        return None if profile.opens_sentence or is_main_clause else (source - 1, "same-sentence")

    def _sibling(self, source: int, steps: int) -> _Choice | None:
        """A further point bears on what the point before it does."""
        target = self.confirmed.get(source - 1)
        if target is None and steps and not self.profiles[source].opens_sentence:
            target, _ = self._tie(source - 1, steps - 1) or (None, "")
        return None if target is None or target == source else (target, "sibling")


@lru_cache(1)  # the app asks about the statements of one text in turn
def _structure(
    text: str,
    paragraphs: tuple[Fragment, ...],
    places: tuple[Fragment, ...],
    main_claims: tuple[int, ...],
    language: str,
) -> tuple[Sequence[Profile], Points, Sides, Sequence[int]]:
    """The last item is the main claims, or a guess at one where the text seems to have one."""
    profiles = profiles_of(text, paragraphs, places, grammar_for(language))
    points = Points(profiles, main_claims)
    if main_claims or not (points.is_one_paragraph or points.sums_up()):
        return profiles, points, Sides(profiles, main_claims), main_claims
    guess = points.likeliest_first()[:1]
    return profiles, points, Sides(profiles, list(filter(points.is_marked, guess))), guess
