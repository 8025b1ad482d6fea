"""The words on a PDF page with their places, and the lines that they make."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median_low

import pypdfium2

from argmine.sources._extraction import shifted
from argmine.sources._pdf.characters import Character, edges_of, origin_of, place_of
from argmine.text.words import RAISED_MARK

# PDFium writes this for a hyphen at the end of a line, and adds no space after it.
_LINE_END_HYPHEN = "\x02"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?")
_LIGATURES = re.compile("[\ufb00-\ufb06\ufb1d-\ufdff\ufe70-\ufefc]")  # and Arabic's shaped letters
_DIGIT = re.compile(r"\d")
_SENTENCE_END = re.compile(rf"""[.!?:…。！？؟]["'”’»«)\]]*(?:\d{{1,3}}|{RAISED_MARK})?$""")


@dataclass(frozen=True)
class Word:
    """Its place is measured in points along its own direction of writing, with y upwards."""

    text: str
    x: float
    right: float
    y: float
    size: float
    angle: int
    attached: bool = False  # to the word before it, as an exponent is


@dataclass(frozen=True, eq=False)
class Line:
    words: tuple[Word, ...]
    page: int

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def x(self) -> float:
        return self.words[0].x

    @cached_property
    def y(self) -> float:
        return median_low(word.y for word in self.words)

    @cached_property
    def size(self) -> float:
        return usual_size(self.words)

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.text))


def usual_size(words: Iterable[Word]) -> float:
    """The size of type that most letters have."""
    letters = Counter[float]()
    for word in words:
        letters[word.size] += len(word.text)
    return max(letters, key=letters.__getitem__, default=0.0)


def usual_angle(words: Iterable[Word]) -> int:
    """The direction in which most words run. Only their places can be compared."""
    angles = Counter(word.angle for word in words)
    return max(angles, key=angles.__getitem__, default=0)


def upright(lines: Sequence[Line]) -> list[Line]:
    angle = usual_angle(word for line in lines for word in line.words)
    return [line for line in lines if line.words[0].angle == angle]


def words_on(page: pypdfium2.PdfTextPage, characters: Sequence[Character]) -> Iterator[Word]:
    """The words in the order in which they were typeset. A raised number is a word of its own."""
    text, end = "".join(each.text for each in characters), 0
    for match in _WORD.finditer(text):
        # PDFium also begins a new line where the text only rises or falls.
        attached = text[end : match.start()] == "\r\n" and end > 0
        attached = attached and _touch(page, characters[end - 1], characters[match.start()])
        word, end = characters[match.start() : match.end()], match.end()
        for run in _level_runs(page, word) if _DIGIT.search(match[0]) else [word]:
            yield _placed(page, run, attached)
            attached = True


def _touch(page: pypdfium2.PdfTextPage, first: Character, second: Character) -> bool:
    gap = edges_of(page, second.id)[0] - edges_of(page, first.id)[1]
    place = place_of(page, first.id)
    return not place.turn and abs(gap) < 0.15 * place.size


def _level_runs(page: pypdfium2.PdfTextPage, word: Sequence[Character]) -> list[list[Character]]:
    """A word's parts that have one baseline. PDFium runs even a column of digits together."""
    start = place_of(page, word[0].id)
    runs: list[list[Character]] = [[]]
    level = start.y
    for each in word:
        _, y = origin_of(page, each.id, start.turn)
        if abs(y - level) > 0.05 * start.size:
            runs.append([])
            level = y
        runs[-1].append(each)
    return runs


def _placed(page: pypdfium2.PdfTextPage, run: Sequence[Character], attached: bool) -> Word:
    start = place_of(page, run[0].id)
    last, _ = origin_of(page, run[-1].id, start.turn)
    text = "".join(each.text for each in run).replace(_LINE_END_HYPHEN, "-")
    # A letter outside the basic plane comes as the two halves that UTF-16 has for it.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LIGATURES.sub(lambda glyph: unicodedata.normalize("NFKC", glyph[0]), text)
    right, angle = max(start.x, last) + start.size / 2, round(math.degrees(start.turn) / 15) * 15
    return Word(text, start.x, right, start.y, round(start.size, 1), angle, attached)


def lines_of(words: Sequence[Word], page: int) -> list[Line]:
    rows: list[list[Word]] = []
    for word in words:
        # Raised and lowered words, such as the marks of footnotes, stay in their line.
        if rows and any(_in_reach(near, word) for near in rows[-1][-2:]):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [Line(_levelled(row), page) for row in rows]


def _in_reach(first: Word, second: Word) -> bool:
    smaller, larger = sorted((first.size, second.size))
    return first.angle == second.angle and abs(first.y - second.y) < min(0.6 * larger, smaller)


def _levelled(row: Sequence[Word]) -> tuple[Word, ...]:
    """The words of a line, with what is raised or lowered written so, and joined to its word."""
    words: list[Word] = []
    base = row[1] if len(row) > 1 and row[0].size < 0.9 * row[1].size else row[0]
    for word in row:
        before = words[-1].text if words and word.attached else ""
        text, rise = word.text, word.y - base.y
        is_small = word.size < 0.9 * base.size
        is_raised = rise > 0.2 * base.size and (is_small or bool(before))
        is_lowered = bool(before) and -rise > (0.08 if is_small else 0.2) * base.size
        if is_raised or is_lowered:
            text = text if text.startswith("[") else shifted(before, text, raised=is_raised)
        else:
            base = word
        if before:
            words[-1] = replace(words[-1], text=before + text, right=word.right)
        else:
            words.append(word if text == word.text else replace(word, text=text))
    return tuple(words)
