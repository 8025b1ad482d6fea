"""Hiding Markdown's marks from the rules, one character for one, so that offsets hold."""

import re

# Python counts this as white space, so it parts words, yet it can be told from a typed space.
HIDDEN = "\x1f"

# Each starts with its literal mark, which lets `re` skip quickly through text that has none.
_INLINE = [
    re.compile(r"(\[)([^\[\]]{1,300})(\]\((?:\w+://|[./#])[^()\s]{0,500}\))"),
    *(
        re.compile(
            rf"({mark}(?<![^\W_]{mark}){mark}{{0,2}})(?!\s)([^{mark}]{{1,500}})(?<!\s)(\1)(?![^\W_])"
        )
        for mark in (r"\*", "_")
    ),
]
# Not the sign of "aged > 65" that a wrapped line happens to start with.
_QUOTE_MARKS = re.compile(r"(?<=\n)(?: {0,3}>(?=[\s>])(?! \d+\b(?!\. )))+")


def unmarked(text: str) -> str:
    """The text with emphasis, the addresses of links and the margins of quotations hidden."""
    if ">" in text:
        text = _QUOTE_MARKS.sub(lambda match: " " * len(match[0]), f"\n{text}")[1:]
    for marks in _INLINE:
        text = marks.sub(lambda m: HIDDEN * len(m[1]) + m[2] + HIDDEN * len(m[3]), text)
    return text
