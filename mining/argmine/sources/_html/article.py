"""Finding the article in a web page, and who wrote it."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from itertools import compress

from selectolax.lexbor import LexborHTMLParser

from argmine.sources._extraction import metadata
from argmine.sources._html.blocks import paragraphs

# It warns of a missing package for proxies, though nothing is downloaded here.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

# With less to go by than this many characters, the library's choice is a guess.
_SHORTEST_ARTICLE = 250
# Paragraphs are compared by runs of this many letters, as the library drops odd words.
_RUN = 24


def article(page: LexborHTMLParser) -> list[str]:
    """The paragraphs of the article, or if there is none, all but those of menus and buttons.

    The library only chooses. The words are always the page's own, in the page's order.
    """
    page.strip_tags(["nav", "select", "button"])
    blocks = paragraphs(page)
    found = trafilatura.extract(page.html, include_comments=False, favor_recall=True) or ""
    lines = {_letters(line) for line in found.split("\n")}
    runs = set(_runs(_letters(found), step=1))

    def is_chosen(block: str) -> bool:
        letters = _letters(block)
        own = list(_runs(letters, step=_RUN))
        return letters in lines or 2 * sum(run in runs for run in own) > len(own)

    chosen = list(map(is_chosen, blocks))
    if len(found) < _SHORTEST_ARTICLE or not any(chosen):
        return blocks
    headlines = {_letters(node.text()) for node in page.css("h1")}
    first = chosen.index(True)
    if above := [index for index in range(first + 1) if _letters(blocks[index]) in headlines]:
        chosen[above[-1]] = True
    return list(compress(blocks, chosen))


def byline(html: str) -> dict[str, str]:
    # An extensive search takes any year in the page for its date.
    found = trafilatura.extract_metadata(html, extensive=False)
    return metadata({"title": found.title, "author": found.author, "date": found.date})


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text))  # ⁶ is the library's 6


def _runs(letters: str, step: int) -> Iterator[str]:
    return (letters[start : start + _RUN] for start in range(0, len(letters) - _RUN + 1, step))
