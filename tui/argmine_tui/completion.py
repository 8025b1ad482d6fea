"""Guessing the word that is being typed, from the words of the document."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import nlargest

_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_BEGUN = re.compile(r"(?:\w[\w'’-]*)?\Z")
# How much it counts that a word has been seen after none, one and two of the words before it.
_CONTEXT_WEIGHTS = (1, 3, 9)
_OFFERED = 2


class Completer:
    """A word is as likely as it is frequent after the last two words, after the last, or at all."""

    def __init__(self, sources: Iterable[tuple[str, int]]) -> None:
        """Each source is a text, with how many times its words count."""
        self._after: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        self._spellings: dict[str, str] = {}
        for text, weight in sources:
            before = ["", ""]
            for spelling in _WORD.findall(text):
                word = spelling.lower()
                for context in _contexts(before):
                    self._after[context][word] += weight
                before = [before[1], word]
                # Only a word that never occurs in small letters keeps its capitals.
                self._spellings[word] = max(spelling, self._spellings.get(word, spelling))

    def completions(self, before: str) -> list[str]:
        """What to add to a text to finish its last word or, if that is whole, to give the next.

        The likeliest comes first.
        """
        typed = _BEGUN.findall(before)[0]
        found = []
        for word in self._likeliest(before.removesuffix(typed), typed.lower()):
            if len(word) <= len(typed):
                found += [f" {following}" for following in self.completions(f"{before} ")[:1]]
            elif not before.strip():
                found.append(word[0].upper() + word[1:])
            else:
                gap = " " if before.endswith(tuple(",;:.")) else ""
                found.append(gap + word[len(typed) :])
        return found

    def _likeliest(self, before: str, begun: str) -> list[str]:
        scores: dict[str, float] = defaultdict(float)
        contexts = _contexts(["", "", *_WORD.findall(before.lower())])
        for context, weight in zip(contexts, _CONTEXT_WEIGHTS, strict=True):
            counts = self._after.get(context, Counter())
            total = counts.total()
            for word, count in counts.items():
                if word.startswith(begun):
                    # A short word is as quickly typed as completed, so letters saved count too.
                    scores[word] += weight * count / total * (1 + len(word) - len(begun))
        return [self._spellings[word] for word in nlargest(_OFFERED, scores, scores.__getitem__)]


def _contexts(words: list[str]) -> tuple[tuple[str, ...], ...]:
    return (), tuple(words[-1:]), tuple(words[-2:])
