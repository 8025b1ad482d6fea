"""Where paragraphs begin and end."""

import re
from functools import lru_cache

from argmine.text.quotes import Fragment

_BLANK_LINES = re.compile(r"\n[\s>]*\n")


@lru_cache(1)  # the app asks again for each statement that it shows
def paragraphs(text: str) -> tuple[Fragment, ...]:
    """The stretches between blank lines. At either end of the text, one may be empty."""
    edges = [0, *(edge for gap in _BLANK_LINES.finditer(text) for edge in gap.span()), len(text)]
    return tuple(zip(edges[::2], edges[1::2], strict=True))
