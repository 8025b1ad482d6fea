"""From lines on pages back to paragraphs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from statistics import median_high

from argmine.sources._pdf.lines import Line
from argmine.text.source import PAGE_BREAK

_BULLET = re.compile(r"[•◦▪‣●■]")
_WORD = re.compile(r"\w+(?:-\w+)*")
_SOFT_HYPHEN = "\xad"
_TRUE_HYPHEN = "\N{HYPHEN}"
_ENGLISH_SHARE = 0.75


class _Hyphens:
    """Tells "argu-ment" from "well-known" at the end of a line."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = [line.text for line in lines]
        self._words = Counter(word.lower() for line in self._lines for word in _WORD.findall(line))

    def splits_a_word(self, text: str, following: str) -> bool:
        if not (text[-2].isalpha() and (rest := _WORD.match(following))):
            return False
        head, tail = _WORD.findall(text)[-1].lower(), rest[0].lower()
        if head + tail in self._words:
            return True
        if f"{head}-{tail}" in self._words or not following[0].islower():
            return False
        if self._splitting_signs:
            return text[-1] in self._splitting_signs
        head, tail, known = head.rpartition("-")[2], tail.partition("-")[0], self._word_list
        return not (head in known and tail in known and head + tail not in known)

    @cached_property
    def _splitting_signs(self) -> set[str]:
        """Some programs split words with a hyphen that they use for nothing else."""
        ends = {line[-1] for line in self._lines} & {_TRUE_HYPHEN, _SOFT_HYPHEN}
        return {sign for sign in ends if not any(sign in line[:-1] for line in self._lines)}

    @cached_property
    def _word_list(self) -> Container[str]:
        """None but for English. In German or Dutch, two words do make a word that no list has."""
        from spellchecker import SpellChecker

        english: Container[str] = SpellChecker("en").word_frequency.dictionary
        counts = {word: count for word, count in self._words.items() if word.isalpha()}
        known = sum(count for word, count in counts.items() if word in english)
        return english if known > _ENGLISH_SHARE * sum(counts.values()) else ()


def joined(lines: Sequence[Line], notes: set[Line], pages: int) -> str:
    """A paragraph to a line, a blank line between paragraphs, and a form feed after each page.

    The text and the notes are joined apart, so a note follows the paragraph that it interrupts.
    """
    hyphens = _Hyphens(lines)
    order = {line: index for index, line in enumerate(lines)}
    found = [
        *_paragraphs([line for line in lines if line not in notes], are_notes=False),
        *_paragraphs([line for line in lines if line in notes], are_notes=True),
    ]
    pieces, page = [], 1
    for paragraph in sorted(found, key=lambda paragraph: order[paragraph[0]]):
        pieces += [
            PAGE_BREAK * (paragraph[0].page - page),
            *_texts(paragraph, page, hyphens),
            "\n\n",
        ]
        page = max(page, paragraph[-1].page)
    return "".join(pieces) + PAGE_BREAK * (pages + 1 - page)


def _texts(paragraph: Sequence[Line], page: int, hyphens: _Hyphens) -> Iterator[str]:
    """Its lines, joined. A page break takes the place of a space, so that it splits no word."""
    page, text = max(page, paragraph[0].page), paragraph[0].text
    for line in paragraph[1:]:
        before, text = _running_on(text, line.text, hyphens), line.text
        if (breaks := PAGE_BREAK * (line.page - page)) and before.endswith(" "):
            before = before[:-1] + breaks
        elif breaks:
            text = text.replace(" ", breaks, 1) if " " in text else text + breaks
        page = max(page, line.page)
        yield before
    yield text


def _paragraphs(lines: Sequence[Line], *, are_notes: bool) -> list[list[Line]]:
    found: list[list[Line]] = []
    width = 0
    for _, group in groupby(lines, key=lambda line: line.page):
        page = list(group)
        # The lower quartile of the steps down the page: the others may be gaps between paragraphs.
        steps = sorted(a.y - b.y for a, b in pairwise(page) if a.y - b.y > 0.8 * b.size)
        leading = steps[len(steps) // 4] if steps else 0
        for line in page:
            last = found[-1][-1] if found else None
            if last and last.page == line.page:
                goes_on = not _ends_paragraph(last, line, leading, width)
            else:
                goes_on = last is not None and _crosses_pages(last, line, width, are_notes)
                width = median_high(len(line.text) for line in page)
            if goes_on:
                found[-1].append(line)
            else:
                found.append([line])
    return found


def _crosses_pages(line: Line, following: Line, width: int, are_notes: bool) -> bool:
    next_page = following.page == line.page + 1
    if are_notes and not (next_page and following.text[0].islower()):
        return False
    if line.ends_sentence and not next_page:
        return False
    return not _ends_paragraph(line, following, None, width)


def _ends_paragraph(line: Line, following: Line, leading: float | None, width: int) -> bool:
    """`leading` is the usual step between lines. There is none between two pages."""
    step, size = line.y - following.y, max(line.size, following.size)
    if abs(line.size - following.size) > 0.15 * size or _BULLET.match(following.text):
        return True
    if following.text[0].islower() and following.x > line.words[-1].right:  # the next column
        return False
    if leading is not None and step > max(min(1.25 * leading, 2.7 * size), 1.4 * size):
        return True
    if following.text[0].islower():
        return False
    if not line.ends_sentence:
        return len(line.text) < 0.5 * width and line.text[-1].isalnum()  # a heading
    indented = (step > 0 or leading is None) and 0.7 * size < following.x - line.x < 6 * size
    return indented or len(line.text) < 0.7 * width


def _running_on(text: str, following: str, hyphens: _Hyphens) -> str:
    """A line, with the ending that joins it to the next one."""
    if text.endswith(_SOFT_HYPHEN):
        return text[:-1]
    if text[-1] in "-‐" and text[-2:-1].isalnum():
        return text[:-1] if hyphens.splits_a_word(text, following) else text
    unspaced = all(unicodedata.east_asian_width(c) in "WF" for c in (text[-1], following[0]))
    return text if unspaced and not "가" <= text[-1] <= "힣" else text + " "
