"""The source text, cut wherever a span or a cue begins or ends."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from argmine.text.quotes import Span

Key = tuple[int, str]  # the position of a reading, and a statement in it


class Passage(NamedTuple):
    text: str
    statements: list[Key]  # all that cover it, shortest first
    opening: list[Key]  # those that begin with it
    cue: bool


def passages(text: str, spans: Mapping[Key, Span], cues: list[Span]) -> Iterator[Passage]:
    """Each character once, however the spans overlap."""
    changes: dict[int, list[tuple[Key | None, int]]] = defaultdict(list)
    for key, span in [*spans.items(), *((None, cue) for cue in cues)]:
        for start, end in span:
            changes[start].append((key, 1))
            changes[end].append((key, -1))
    length = {key: sum(end - start for start, end in span) for key, span in spans.items()}
    covering: dict[Key | None, int] = defaultdict(int)
    for start, end in pairwise(sorted({0, *changes, len(text)})):
        for key, change in changes[start]:
            covering[key] += change
            if not covering[key]:
                del covering[key]
        keys = sorted(filter(None, covering), key=length.__getitem__)
        opening = [key for key in reversed(keys) if spans[key][0][0] == start]
        yield Passage(text[start:end], keys, opening, None in covering)
