"""How much of a span other spans cover, at a cost that does not grow with their number."""

from bisect import bisect_right
from collections.abc import Iterable

from argmine.text.quotes import Span, overlap, united


class Coverage:
    def __init__(self, spans: Iterable[Span]) -> None:
        self._merged = united(fragment for span in spans for fragment in span)

    def shared(self, span: Span) -> int:
        """How many of a span's characters are covered."""
        first = bisect_right(self._merged, span[0][0], key=lambda fragment: fragment[1])
        stop = bisect_right(self._merged, span[-1][1], key=lambda fragment: fragment[0])
        return overlap(span, self._merged[first:stop])
