"""A source text, cut wherever a span, a cue or a passage that is set aside begins or ends."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from argmine.document.model import SetAside
from argmine.text.quotes import Span

Key = tuple[int, str]  # the position of a reading, and a statement in it
Mark = Literal["cue", "aside"]


class Passage(NamedTuple):
    text: str
    statements: list[Key]  # all that cover it, shortest first
    opening: list[Key]  # those that begin with it
    marks: list[Mark]
    set_aside: SetAside | None  # the one that begins with it


def passages(
    text: str, spans: Mapping[Key, Span], cues: Sequence[Span], set_aside: Sequence[SetAside]
) -> Iterator[Passage]:
    """Each character once, however the spans overlap."""
    asides = {each.at[0][0]: each for each in set_aside if each.at}
    marked: list[tuple[Key | Mark, Span]] = [*spans.items()]
    marked += (("cue", cue) for cue in cues)
    marked += (("aside", ((start, each.at[-1][1]),)) for start, each in asides.items())
    changes: dict[int, list[tuple[Key | Mark, int]]] = defaultdict(list)
    for key, span in marked:
        for start, end in span:
            changes[start].append((key, 1))
            changes[end].append((key, -1))
    length = {key: sum(end - start for start, end in span) for key, span in spans.items()}
    covering: dict[Key | Mark, int] = defaultdict(int)
    for start, end in pairwise(sorted({0, *changes, len(text)})):
        for key, change in changes[start]:
            covering[key] += change
            if not covering[key]:
                del covering[key]
        keys = sorted((key for key in covering if isinstance(key, tuple)), key=length.__getitem__)
        opening = [key for key in reversed(keys) if spans[key][0][0] == start]
        marks = [key for key in covering if isinstance(key, str)]
        yield Passage(text[start:end], keys, opening, marks, asides.get(start))
