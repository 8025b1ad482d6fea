"""Guessing the word that is being typed, from the words of the document."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_BEGUN = re.compile(r"(?:\w[\w'’-]*)?\Z")
# How much it counts that a word has been seen after none, one and two of the words before it.
_CONTEXT_WEIGHTS = (1, 3, 9)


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

    def completion(self, before: str) -> str:
        """What to add to a text to finish its last word or, if that is whole, to give the next."""
        begun = _BEGUN.search(before)
        start = begun.start() if begun else len(before)
        typed = before[start:]
        word = self._likeliest(before[:start], typed.lower())
        if not word:
            return ""
        if len(word) <= len(typed):
            return (following := self.completion(f"{before} ")) and f" {following}"
        if not before.strip():
            return word[0].upper() + word[1:]
        gap = " " if not typed and before.endswith(tuple(",;:.")) else ""
        return gap + word[len(typed) :]

    def _likeliest(self, before: str, begun: str) -> str:
        scores: dict[str, float] = defaultdict(float)
        contexts = _contexts(["", "", *_WORD.findall(before.lower())])
        for context, weight in zip(contexts, _CONTEXT_WEIGHTS, strict=True):
            counts = self._after.get(context, Counter())
            total = counts.total()
            for word, count in counts.items():
                if word.startswith(begun):
                    # A short word is as quickly typed as completed, so letters saved count too.
                    scores[word] += weight * count / total * (1 + len(word) - len(begun))
        return self._spellings.get(max(scores, key=scores.__getitem__, default=""), "")


def _contexts(words: list[str]) -> tuple[tuple[str, ...], ...]:
    return (), tuple(words[-1:]), tuple(words[-2:])
