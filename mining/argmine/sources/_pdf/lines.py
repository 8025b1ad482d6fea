"""The words on a PDF page with their places, and the lines that they make."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

import pypdfium2
from pypdfium2 import raw

# PDFium writes this for a hyphen at the end of a line, and adds no space after it.
_LINE_END_HYPHEN = "\x02"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?")
_LETTERS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
    | {_LINE_END_HYPHEN: "-"}
)
_SENTENCE_END = re.compile(r"""[.!?:…。！？]["'”’»«)\]]*\d{0,3}$""")


@dataclass(frozen=True)
class Word:
    """Its place is measured in points along its own direction of writing, with y upwards."""

    text: str
    x: float
    right: float
    y: float
    size: float
    angle: int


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


def words_on(page: pypdfium2.PdfTextPage) -> Iterator[Word]:
    """The words in the order in which they were typeset."""
    codes = (raw.FPDFText_GetUnicode(page.raw, index) for index in range(page.count_chars()))
    characters = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
    for word in _WORD.finditer(characters):
        yield from _placed(page, word[0], word.start())


def _placed(page: pypdfium2.PdfTextPage, text: str, start: int) -> Iterator[Word]:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(page.raw, start, matrix)
    turn = _finite(math.atan2(matrix.b, matrix.a))
    size = _finite(abs(raw.FPDFText_GetFontSize(page.raw, start)) * math.hypot(matrix.c, matrix.d))
    (x, y), (last, last_y) = (
        _origin(page, index, turn) for index in (start, start + len(text) - 1)
    )
    if text.isdecimal() and abs(last_y - y) > size:  # PDFium runs a column of digits together
        for offset, digit in enumerate(text):
            yield from _placed(page, digit, start + offset)
        return
    # A letter outside the basic plane comes as the two halves that UTF-16 has for it.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_LETTERS)
    yield Word(text, x, last + size / 2, y, round(size, 1), round(math.degrees(turn) / 15) * 15)


def _origin(page: pypdfium2.PdfTextPage, index: int, turn: float) -> tuple[float, float]:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(page.raw, index, x, y)
    cos, sin = math.cos(turn), math.sin(turn)
    return _finite(x.value * cos + y.value * sin), _finite(y.value * cos - x.value * sin)


def _finite(number: float) -> float:
    """A damaged page may scale its text past what a number can hold."""
    return number if math.isfinite(number) else 0.0


def lines_of(words: Sequence[Word], page: int) -> list[Line]:
    rows: list[list[Word]] = []
    for word in words:
        last = rows[-1][-1] if rows else None
        # Raised and lowered words, such as the marks of footnotes, stay in their line.
        if last and last.angle == word.angle and abs(last.y - word.y) < _reach(last, word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [Line(tuple(row), page) for row in rows]


def _reach(first: Word, second: Word) -> float:
    smaller, larger = sorted((first.size, second.size))
    return min(0.6 * larger, smaller)
