"""A text's prose, apart from its citations, its speakers' labels and its markup.

These are hidden one character for one, so that offsets hold.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from argmine.text.citations import Citation, citations
from argmine.text.paragraphs import blocks, metadata
from argmine.text.quotes import Span, extent, united
from argmine.text.transcripts import interjections, turns
from argmine.text.words import has_words

if TYPE_CHECKING:
    from markdown_it.token import Token as Block

# Python counts this as white space, so it parts words, yet it can be told from a typed space.
HIDDEN = "\x1f"
# It takes the place of a turn's label, so that no sentence runs on into another's words.
NEW_TURN = "\N{PARAGRAPH SEPARATOR}"
# It stands for a full stop in a citation that stays in its sentence.
_INNER_STOP = "\N{ONE DOT LEADER}"
_NOTE_LABEL = re.compile(r"^[ \t]*\[\d{1,3}\](?=\s)", re.MULTILINE)
_SPACE = re.compile(r"\s*")
_GOES_ON = re.compile(r"[.,;:!?]")


class _Reading(NamedTuple):
    text: str
    citations: Sequence[Citation]
    # The text with all hidden but its citations, and the labels of its notes.
    citing: str


def running_text(text: str) -> str:
    """A text with its citations, labels, times, page markers and stage directions hidden."""
    return _read(text).text


def without_interjections(text: str) -> str:
    """A text with only its times, page markers and stage directions hidden."""
    return _overwritten(text, _closed_up(text))


def visible(words: str) -> str:
    """Some words of a running text, without what is hidden among them."""
    return words.replace(HIDDEN, "").replace(_INNER_STOP, ".")


def speaker_of(text: str, span: Span) -> str:
    """Who says these words, if the text is a transcript and they lie within one turn."""
    (start, end), all_turns = extent(span), turns(text)
    number = bisect_right(all_turns, start, key=lambda turn: turn.label) - 1
    return all_turns[number].speaker if number >= 0 and end <= all_turns[number].end else ""


def sources_of(text: str, span: Span) -> tuple[str, ...]:
    """What is cited among these words, or directly after them."""
    reading = _read(text)
    sources: list[str] = []
    for start, end in span:
        first = bisect_right(reading.citations, start, key=lambda each: each.end)
        stop = bisect_left(reading.citations, end, key=lambda each: each.start)
        for number in range(first, len(reading.citations)):
            cited = reading.citations[number]
            if number >= stop and (cited.is_needed or not _adjoins(reading, end, cited.start)):
                break
            sources += cited.sources
            end = max(end, cited.end)
    return tuple(dict.fromkeys(sources))


def _adjoins(reading: _Reading, end: int, start: int) -> bool:
    between = reading.citing[end : min(start, end + 200)]
    return not has_words(between) and NEW_TURN not in between


@lru_cache(2)
def _read(text: str) -> _Reading:
    citing = without_interjections(text)
    labels = ((turn.label, NEW_TURN.ljust(turn.start - turn.label, HIDDEN)) for turn in turns(text))
    citing = _overwritten(citing, labels)
    without_notes = _NOTE_LABEL.sub(lambda label: NEW_TURN.ljust(len(label[0]), HIDDEN), citing)
    found = citations(without_notes)
    hidden = ((each.start, _hidden(without_notes, each)) for each in found)
    return _Reading(_overwritten(without_notes, hidden), found, citing)


def _closed_up(text: str) -> Iterator[tuple[int, str]]:
    """What hides each interjection, and the blank lines around it if it interrupts a sentence."""
    for start, end in united(interjections(text), lambda a, b: text[a:b].isspace()):
        before = text[max(0, start - 200) : start]
        first, stop = start - len(before) + len(before.rstrip()), _SPACE.match(text, end)
        last = stop.end() if stop else end
        if first and (text[first - 1].isalnum() or text[first - 1] in ",;-"):
            space = "" if _GOES_ON.match(text, last) else " "
            yield first, space.ljust(last - first, HIDDEN)
        else:
            yield start, HIDDEN * (end - start)


def _hidden(text: str, citation: Citation) -> str:
    words = text[citation.start : citation.end]
    return words.replace(".", _INNER_STOP) if citation.is_needed else HIDDEN * len(words)


def _overwritten(text: str, changes: Iterable[tuple[int, str]]) -> str:
    """A text with other characters from each of some offsets on, which are in order."""
    parts: list[str] = []
    done = 0
    for start, characters in changes:
        if start >= done:
            parts += text[done:start], characters
            done = start + len(characters)
    return "".join([*parts, text[done:]])


# Hiding what is no prose in Markdown.
#
# Nothing here is told what kind of file a text came from. So what would be code in Markdown, but
# is an indented paragraph or an underlined heading in a plain text, stays.

# markdown-it gives no offsets within a line, so these marks are found here.
# Each starts with its literal mark, which lets `re` skip quickly through text that has none.
_INLINE = [
    re.compile(r"(!\[[^\[\]]{0,300}\]\([^()]{1,500}\)|<!--.{0,500}?-->)()()"),
    re.compile(r"(\[\^[\w-]{1,30}\]:?)()()"),
    re.compile(r"(\[)([^\[\]]{1,300})(\]\((?:\w+://|[./#])[^()\s]{0,500}\))"),
    re.compile(r"(`)([^`'\n]{1,200})(`)"),
    *(
        re.compile(
            rf"({mark}(?<![^\W_]{mark}){mark}{{0,2}})(?!\s)([^{mark}]{{1,500}})(?<!\s)(\1)(?![^\W_])"
        )
        for mark in (r"\*", "_")
    ),
]
# Not the sign of "aged > 65" that a wrapped line happens to start with.
_QUOTE_MARKS = re.compile(r"(?<=\n)(?: {0,3}>(?=[\s>])(?! \d+\b(?!\. )))+")
# A text with none of these has no block to hide, and parsing it would only cost time.
_SIGNS_OF_BLOCKS = ("```", "~~~", "---", "|", "<", "]:", "    ", "\t")
_LINE_START = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")
_NO_PROSE_IN_HTML = re.compile(r"\s*<(!--|script|style|pre|table)", re.IGNORECASE)
_PROSE = re.compile(r"""[^\W\d][.!?]["'”’)]*(?:\s|$)|[。！？।]|^\s*[-*•] |(?:[^\W\d]+,? ){7}""")


def unmarked(text: str) -> str:
    """A whole text as the rules read it: `running_text`, with nothing of Markdown in it."""
    original, text = text, running_text(text)
    if any(sign in original for sign in _SIGNS_OF_BLOCKS):
        lines = _LINE_START.split(original)
        starts = list(accumulate(map(len, lines), initial=0))
        blank = [
            (starts[row], " " * len(lines[row][:-1]) + "\n")
            for block in blocks(original)
            if block.map and _is_no_prose(block, lines)
            for row in range(*block.map)
        ]
        text = _overwritten(text, blank)
    return without_marks(text)


def without_marks(text: str) -> str:
    """Any stretch with emphasis, the addresses of links and the margins of quotations hidden."""
    if ">" in text:
        text = _QUOTE_MARKS.sub(lambda match: " " * len(match[0]), f"\n{text}")[1:]
    for marks in _INLINE:
        text = marks.sub(lambda m: HIDDEN * len(m[1]) + m[2] + HIDDEN * len(m[3]), text)
    return text


def _is_no_prose(block: "Block", lines: Sequence[str]) -> bool:
    first, stop = block.map or (0, 0)
    match block.type:
        case "front_matter":
            return bool(metadata(block))
        case "fence" if block.markup.startswith("~"):  # tildes also underline, and part scenes
            underlines = first > 0 and bool(lines[first - 1].strip())
            closed = stop - first > 1 and block.markup in lines[stop - 1]
            return closed and not underlines and not block.content.startswith("\n")
        case "code_block":
            return not _PROSE.search(block.content)
        case "html_block":
            return bool(_NO_PROSE_IN_HTML.match(block.content))
        case "definition":  # the address of a link, and not "[Ann]: No."
            return "/" in block.meta["url"]
    return block.type in ("fence", "table_open")
