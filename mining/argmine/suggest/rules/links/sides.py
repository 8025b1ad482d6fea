"""Which statements speak for the author's opponent, and so which links are objections."""

from collections.abc import Collection, Sequence

from argmine.suggest.rules.links.profiles import OTHER_SIDE, PREMISES, TURNING, Profile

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
