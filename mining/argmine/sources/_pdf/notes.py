"""What stands between the two halves of a sentence that runs on: footnotes, captions and labels."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from argmine.sources._pdf.lines import Line, upright
from argmine.text.words import RAISED_MARK

_RULE = re.compile(r"[-_—–─]{5,}")
_MARK = re.compile(rf"[\d*†‡§]|{RAISED_MARK}")
_CAPTION = re.compile(r"(?:Fig\.|Figure|Table|Abbildung|Tabelle) \d+[:.] ")
_MOST_LABEL_LINES = 6


def notes_on(page: Sequence[Line], body_size: float) -> set[Line]:
    """The lines at the top and the bottom of each column that are apart from the running text."""

    def is_small(line: Line) -> bool:
        return line.size < 0.93 * body_size

    if not page:
        return set()
    lines = upright(page)
    middle = (max(line.y for line in lines) + min(line.y for line in lines)) / 2
    found, columns = set(page) - set(lines), list(_columns(lines))
    for column in columns:
        found.update(takewhile(is_small, column), takewhile(is_small, reversed(column)))
        found.update(dropwhile(lambda line: not (line.y < middle and _opens_note(line)), column))
        found.update(_float(column))
    # A stamp is added when the page is done, so it comes last, wherever it stands.
    last = columns[-1]
    if len(columns) > 1 and len(last) <= _MOST_LABEL_LINES and _is_label(last, columns[-2]):
        found.update(last)
    return found


def _columns(lines: Sequence[Line]) -> Iterator[list[Line]]:
    column: list[Line] = []
    for line in lines:
        if column and line.y > column[-1].y + line.size / 2:
            yield column
            column = []
        column.append(line)
    yield column


def _opens_note(line: Line) -> bool:
    """Footnotes in the type of the text are known by their rule, or by their raised mark."""
    first = line.words[0]
    raised = first.size < 0.85 * line.size and first.y > line.y and _MARK.match(first.text)
    return bool(raised or _RULE.fullmatch(line.text))


def _float(column: Sequence[Line]) -> Sequence[Line]:
    """A figure or a table at the top of a column, as far as the end of its caption."""
    for start, line in enumerate(column):
        if _CAPTION.match(line.text):
            end = start + 1
            while end < len(column) and column[end - 1].y - column[end].y < 1.6 * line.size:
                end += 1
            return column[:end]
        if sum(word.text.isalpha() for word in line.words) > 5 or line.ends_sentence:
            break
    return ()


def _is_label(lines: Sequence[Line], column: Sequence[Line]) -> bool:
    """Are these short lines that cannot be the column's sequel?"""
    width = max(len(line.text) for line in column)
    short = all(len(line.text) < 0.6 * width for line in lines)
    return short and not (lines[0].text[0].islower() or lines[-1].ends_sentence)
