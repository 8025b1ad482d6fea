"""Finding a quote again after a few of its letters were corrected in the text."""

from difflib import SequenceMatcher
from itertools import pairwise, product

from argmine.text import quotes
from argmine.text.quotes import Fragment, Span
from argmine.text.words import TOKEN

# A correction is small if it changes at most one character in so many, and so many in all.
_CHARACTERS_PER_CHANGE = 6
_MOST_CHANGES = 12
_SHORTEST_RUN = 3  # shorter runs of equal characters are chance


def corrected(text: str, quote: str, expected: Span) -> Span:
    """The words near the expected offsets that differ from a quote in a few characters."""
    words = quotes.without_ordinal(quote)
    parts = words.replace("...", "…").split("…") if len(expected) > 1 else [words]
    if len(parts) != len(expected):
        return ()
    allowed = min(len(words) // _CHARACTERS_PER_CHANGE, _MOST_CHANGES)
    changes, span = 0, []
    for part, fragment in zip(parts, expected, strict=True):
        if not (closest := _closest(text, _folded(part), fragment, allowed)):
            return ()
        changes += closest[0]
        span.append(closest[1])
    in_order = all(a[1] <= b[0] for a, b in pairwise(span))
    return tuple(span) if 0 < changes <= allowed and in_order else ()


def _closest(text: str, words: str, near: Fragment, allowed: int) -> tuple[int, Fragment] | None:
    """The run of whole words that is most like these, and in how many characters it differs."""
    reach = allowed + len(words) // 2
    offset = max(0, near[0] - reach)
    window = text[offset : max(0, near[1] + reach)]
    # One character for one, so that offsets hold.
    letters = [" " if char.isspace() else char.lower() for char in window]
    blocks = SequenceMatcher(None, words, letters, autojunk=False).get_matching_blocks()
    runs = [block for block in blocks if block.size >= min(_SHORTEST_RUN, len(words))]
    if not runs or sum(block.size for block in blocks) < len(words) - allowed:
        return None
    start, end = runs[0].b - runs[0].a, runs[-1].b + len(words) - runs[-1].a
    tokens = [token.span() for token in TOKEN.finditer(window)]
    starts = [offset + a for a, _ in tokens if abs(a - start) <= allowed]
    ends = [offset + b for _, b in tokens if abs(b - end) <= allowed]
    scored = [
        (_changes(words, _folded(text[a:b])), abs(b - a - len(words)), (a, b))
        for a, b in product(starts, ends)
        if a < b
    ]
    return min(scored)[::2] if scored else None


def _changes(old: str, new: str) -> int:
    edits = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return sum(max(b - a, d - c) for tag, a, b, c, d in edits if tag != "equal")


def _folded(words: str) -> str:
    return " ".join(words.lower().split())
