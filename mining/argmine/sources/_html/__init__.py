"""The text of a web page: its article, or all of it."""

import re
from collections import Counter
from dataclasses import replace

from argmine.sources._extraction import Extracted, Original, examples, struck_out_notices
from argmine.sources._html.article import article, byline
from argmine.sources._html.blocks import as_text, paragraphs, take_struck_out, visible
from argmine.text.display import counted
from argmine.text.source import MEGABYTE, SOURCE_LIMIT, Decoded, TooLargeError, decode

# Past this size a page is a book, and finding an article in it takes minutes.
ARTICLE_LIMIT = 3 * MEGABYTE
# Pages that declare Latin-1 have €, quotes and dashes here. The parser knows them as references.
_UPPER_CONTROL = re.compile("[\x80-\x9f]")


def extract(original: Original) -> Extracted:
    decoded = _decoded(original)
    page = visible(decoded.text, original.path)
    struck = take_struck_out(page)
    notices = [*decoded.notices(original.path), *struck_out_notices(struck, original.path)]
    blocks = paragraphs(page)
    if original.whole_page:
        return Extracted(as_text(blocks), tuple(notices))
    if len(page.html or "") > ARTICLE_LIMIT:
        notice = (
            f"{original.path}: this page is too large to find its article in, so the whole page "
            "is kept."
        )
        return Extracted(as_text(blocks), (*notices, notice))
    kept = article(page)
    if (words := len(as_text(blocks).split()) - len(as_text(kept).split())) > 0:
        longest = sorted(Counter(blocks) - Counter(kept), key=len, reverse=True)[:2]
        notices.append(
            f"{original.path}: kept the article, and left out {counted(words, 'word')} around it, "
            f"such as {examples(longest)}. "
            "To keep them, delete the extracted text and use --whole-page."
        )
    return Extracted(as_text(kept), tuple(notices))


def describe(original: Original) -> dict[str, str]:
    return byline(_decoded(original).text[:ARTICLE_LIMIT])


def _decoded(original: Original) -> Decoded:
    if len(original.data) > SOURCE_LIMIT:
        limit = SOURCE_LIMIT // MEGABYTE
        raise TooLargeError(
            f"this page is over the limit of {limit} MB. Copy its text into a .txt file.",
            original.path,
        )
    decoded = decode(original.data, original.path, original.encoding, markup="html")
    return replace(decoded, text=_UPPER_CONTROL.sub(lambda c: f"&#{ord(c[0])};", decoded.text))
