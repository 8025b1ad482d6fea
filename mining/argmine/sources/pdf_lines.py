"""The characters on a PDF page, and the words and lines that they make."""

import ctypes
import math
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby
from statistics import fmean, median_low
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from argmine.sources.extraction import in_font, shifted
from argmine.text.words import RAISED_MARK

# Symbol fonts keep their signs in this private part of Unicode.
_PRIVATE = re.compile("[\uf020-\uf0ff]")
_THICKEST_STROKE = 0.2  # as a share of the size of the type


class Character(NamedTuple):
    text: str
    id: int  # by which PDFium knows its place


@dataclass(frozen=True)
class _Place:
    """In points along the character's own direction of writing, with y upwards."""

    x: float
    y: float
    size: float
    turn: float


def characters_on(page: pypdfium2.PdfTextPage) -> list[Character]:
    codes = (raw.FPDFText_GetUnicode(page.raw, id) for id in range(page.count_chars()))
    text = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
    text = _PRIVATE.sub(lambda sign: in_font(sign[0], _font(page, sign.start())), text)
    found = list(map(Character, text, range(len(text))))
    return _in_reading_order(page, found) if _RIGHT_TO_LEFT.search(text) else found


def struck_out(
    page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage, characters: Sequence[Character]
) -> set[Character]:
    """The characters that have a line through them. A PDF draws that line apart from its text."""
    paths = page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1)
    boxes = (path.get_bounds() for path in paths)
    strokes = [(left, bottom, right, top) for left, bottom, right, top in boxes if top - bottom < 4]
    if not strokes:
        return set()
    printed = [each for each in characters if not each.text.isspace()]
    upwards = sorted((_origin_of(text, each.id, 0)[1], each) for each in printed)
    baselines = [y for y, _ in upwards]
    found = set[Character]()
    for left, bottom, right, top in strokes:
        y = (bottom + top) / 2
        below = upwards[bisect_left(baselines, y - 12) : bisect_right(baselines, y - 1)]
        if bounded := _within(text, (each for _, each in below), left, right):
            place = _place_of(text, bounded[len(bounded) // 2].id)
            is_thin = top - bottom < _THICKEST_STROKE * place.size
            if is_thin and not place.turn and 0.15 < (y - place.y) / (place.size or 1) < 0.5:
                found.update(bounded)
    return found


def _within(
    page: pypdfium2.PdfTextPage, characters: Iterable[Character], left: float, right: float
) -> list[Character]:
    """Those along a stroke, if it begins and ends with them. A rule or a chart's line does not."""
    edges = ((each, *_edges_of(page, each.id)) for each in characters)
    along = {each: (a, b) for each, a, b in edges if left < (a + b) / 2 < right}
    if not along:
        return []
    starts, ends = zip(*along.values(), strict=True)
    slack = max(end - start for start, end in along.values())
    return list(along) if min(starts) - left < slack and right - max(ends) < slack else []


def _place_of(page: pypdfium2.PdfTextPage, id: int) -> _Place:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(page.raw, id, matrix)
    turn = _finite(math.atan2(matrix.b, matrix.a))
    size = _finite(abs(raw.FPDFText_GetFontSize(page.raw, id)) * math.hypot(matrix.c, matrix.d))
    return _Place(*_origin_of(page, id, turn), size, turn)


def _origin_of(page: pypdfium2.PdfTextPage, id: int, turn: float) -> tuple[float, float]:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(page.raw, id, x, y)
    cos, sin = math.cos(turn), math.sin(turn)
    return _finite(x.value * cos + y.value * sin), _finite(y.value * cos - x.value * sin)


def _edges_of(page: pypdfium2.PdfTextPage, id: int) -> tuple[float, float]:
    """Where an upright character begins and ends."""
    box = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(page.raw, id, box)
    return box.left, box.right


def _finite(number: float) -> float:
    """A damaged page may scale its text past what a number can hold."""
    return number if math.isfinite(number) else 0.0


def _font(page: pypdfium2.PdfTextPage, id: int) -> str:
    """The family in a name such as ABCDEF+SymbolMT."""
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(page.raw, id, name, len(name), None)
    return re.sub(r"^\w+\+|MT$|[-,].*", "", name.value.decode(errors="replace"))


# The words on a PDF page with their places, and the lines that they make.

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
    gap = _edges_of(page, second.id)[0] - _edges_of(page, first.id)[1]
    place = _place_of(page, first.id)
    return not place.turn and abs(gap) < 0.15 * place.size


def _level_runs(page: pypdfium2.PdfTextPage, word: Sequence[Character]) -> list[list[Character]]:
    """A word's parts that have one baseline. PDFium runs even a column of digits together."""
    start = _place_of(page, word[0].id)
    runs: list[list[Character]] = [[]]
    level = start.y
    for each in word:
        _, y = _origin_of(page, each.id, start.turn)
        if abs(y - level) > 0.05 * start.size:
            runs.append([])
            level = y
        runs[-1].append(each)
    return runs


def _placed(page: pypdfium2.PdfTextPage, run: Sequence[Character], attached: bool) -> Word:
    start = _place_of(page, run[0].id)
    last, _ = _origin_of(page, run[-1].id, start.turn)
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


# Lines that run from right to left.

_RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LAM = "\N{ARABIC LETTER LAM}"
_ALEFS = "\u0622\u0623\u0625\u0627"
_BRACKETS = ("()", "[]", "{}")
# These patterns are over `_kinds`. Numbers and Latin words run from left to right in any line.
_FORWARDS = re.compile(r"L(?:[^RB]*[L9]|[^RB]*B[L9][^RB]*B)*|%?9+(?:[.+]9+)*%?|.")
_BACKWARDS = re.compile(r"R(?:[^L]*R)?")
# As shares of the size of the type.
_NARROWEST_SPACE = 0.15
_WIDEST_LETTER = 1.0

_Places = dict[Character, _Place]


def _in_reading_order(page: pypdfium2.PdfTextPage, characters: list[Character]) -> list[Character]:
    """PDFium turns round only some of what runs from right to left, so we go by the places."""
    places = {each: _place_of(page, each.id) for each in characters if each.text not in "\r\n"}
    if has_signs := any(map(_is_vowel_sign, places)):
        places = _as_typeset(page, places)
    # Some programs draw no spaces, and only leave room for them.
    room = _WIDEST_LETTER if any(each.text.isspace() for each in places) else _NARROWEST_SPACE
    kinds = _kinds(each.text for each in places)
    is_mostly_backwards = kinds.count("R") > kinds.count("L")
    ordered = []
    for row in _rows(places):
        has_backwards = any(_RIGHT_TO_LEFT.match(each.text) for each in row)
        glyphs = _glyphs(page, row, places) if has_backwards else [[each] for each in row]
        if has_signs:
            glyphs = list(_spaced(page, glyphs, places, room))
        if has_backwards:
            glyphs = _as_read(glyphs, is_mostly_backwards)
        ordered += [*chain(*glyphs), Character("\n", row[-1].id)]
    return ordered


def _is_vowel_sign(character: Character) -> bool:
    return bool(unicodedata.combining(character.text) and _RIGHT_TO_LEFT.match(character.text))


def _as_typeset(page: pypdfium2.PdfTextPage, places: _Places) -> _Places:
    """The characters in the order in which they were drawn, with only the spaces that were drawn.

    The steps up and down to vowel signs mislead PDFium. It mixes lines, guesses at spaces, and
    drops a real one that begins a part of the text, or that is a part by itself.
    """
    drawn = defaultdict(list)
    for each, place in places.items():
        is_guess = each.text.isspace() and len(set(_edges_of(page, each.id))) == 1
        if not is_guess and (part := raw.FPDFText_GetTextObject(page.raw, each.id)):
            drawn[ctypes.addressof(part.contents)].append((each, place))
    typeset: _Places = {}
    for number, part in enumerate(page.page.get_objects([raw.FPDF_PAGEOBJ_TEXT]), 1):
        own = dict(drawn[ctypes.addressof(part.raw.contents)])
        (left, _, right, _), (x, y) = part.get_bounds(), _origin(part)
        if all(p.x > x + 1 and not p.turn for p in own.values()) and (own or left == right):
            typeset[Character(" ", -number)] = _Place(x, y, 0, 0)
        typeset |= own
    return typeset or places


def _origin(part: pypdfium2.PdfObject) -> tuple[float, float]:
    """Where on the page a part begins, though it may lie in a form, and that in another."""
    point = part.get_matrix().on_point(0, 0)
    while part := part.container:
        point = part.get_matrix().on_point(*point)
    return _finite(point[0]), _finite(point[1])


def _spaced(
    page: pypdfium2.PdfTextPage, glyphs: list[list[Character]], places: _Places, room: float
) -> Iterator[list[Character]]:
    """The glyphs of a row, with a space in each gap that is wider than a share of their size."""
    end = math.inf
    for glyph in glyphs:
        first, place = glyph[0], places[glyph[0]]
        if place.x - end > room * place.size:
            yield [Character(" ", first.id)]
        yield glyph
        if first.text.isspace():
            end = math.inf
        elif place.turn:  # only an upright character has known edges
            end = place.x + place.size
        else:
            end = max(_edges_of(page, each.id)[1] for each in glyph if places[each] == place)


def _rows(places: _Places) -> Iterator[list[Character]]:
    row: list[Character] = []
    heights = 0.0  # their mean is steadier than the height of any one, which may be a vowel sign's
    for each, place in places.items():
        size = max(place.size, places[row[0]].size) if row else 0
        if row and not each.text.isspace() and abs(place.y - heights / len(row)) > 0.6 * size:
            yield row
            row, heights = [], 0.0
        row.append(each)
        heights += place.y
    yield row


def _glyphs(
    page: pypdfium2.PdfTextPage, row: Sequence[Character], places: _Places
) -> list[list[Character]]:
    """The row from left to right. A ligature, or a letter with its vowel signs, is one glyph."""
    by_x: dict[float, list[Character]] = {}
    bases = {places[each] for each in row if not unicodedata.combining(each.text)}
    marks = []
    for is_space, group in groupby(row, key=lambda each: each.text.isspace()):
        word = list(group)
        letters = [places[each].x for each in word if _RIGHT_TO_LEFT.match(each.text)]
        for each in word[::-1] if letters and letters[0] < letters[-1] else word:
            if places[each] in bases:  # PDFium may give a space the place of the glyph on its left
                by_x.setdefault(places[each].x + 0.01 * is_space, []).append(each)
            else:
                marks.append(each)
    xs = sorted(by_x)
    for glyph in by_x.values():
        is_lam_alef = glyph[0].text in _ALEFS and glyph[-1].text == _LAM
        if is_lam_alef or unicodedata.combining(glyph[0].text):
            glyph.reverse()
    if not xs:
        return [marks]
    for mark in marks:
        middle = places[mark].x if places[mark].turn else fmean(_edges_of(page, mark.id))
        by_x[xs[max(0, bisect_right(xs, middle) - 1)]].append(mark)
    return [by_x[x] for x in xs]


def _as_read(glyphs: list[list[Character]], is_backwards: bool) -> list[list[Character]]:
    """Undo what Unicode's bidirectional algorithm did to a line."""
    kinds = _kinds(glyph[0].text for glyph in glyphs)
    stretches = (
        [(0, len(kinds))] if is_backwards else [m.span() for m in _BACKWARDS.finditer(kinds)]
    )
    for start, end in stretches:
        runs = [glyphs[slice(*run.span())] for run in _FORWARDS.finditer(kinds, start, end)]
        glyphs[start:end] = [glyph for run in reversed(runs) for glyph in run]
    for pair in _BRACKETS:
        _face_inwards(glyphs, pair)
    return glyphs


def _kinds(characters: Iterable[str]) -> str:
    """L or R for a letter's direction, B for a bracket, and 9 . + % for the parts of a number."""
    text = list(characters)
    classes = list(map(unicodedata.bidirectional, text))
    kinds = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "CS": "."}
    if "AL" not in classes:  # in Arabic these signs are no part of a number
        kinds |= {"ES": "+", "ET": "%"}
    return "".join(
        "B" if sign in "()" else kinds.get(name, " ")
        for sign, name in zip(text, classes, strict=True)
    )


def _face_inwards(glyphs: list[list[Character]], pair: str) -> None:
    """Some programs store a bracket's look and some its meaning. So its neighbours decide."""
    signs = [" ", *(glyph[0].text for glyph in glyphs), " "]
    is_open = False
    for glyph, before, after in zip(glyphs, signs, signs[2:], strict=False):
        if glyph[0].text in pair:
            is_open = before.isspace() if before.isspace() != after.isspace() else not is_open
            is_open = is_open and after not in ".,;:!?،؛؟"
            glyph[0] = glyph[0]._replace(text=pair[0] if is_open else pair[1])
