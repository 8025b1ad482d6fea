"""The text of a PDF, in the order in which it was typeset."""

import io
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, groupby, pairwise, takewhile
from statistics import median_high, median_low

import pypdf
import pypdfium2
from pypdf.errors import LimitReachedError
from pypdf.generic import IndirectObject, StreamObject
from pypdfium2 import raw

from argmine.errors import ArgmineError
from argmine.sources.extraction import Extracted, Original, examples, metadata, struck_out_notices
from argmine.sources.pdf_lines import (
    Line,
    Word,
    characters_on,
    lines_of,
    struck_out,
    upright,
    usual_angle,
    usual_size,
    words_on,
)
from argmine.text.decoding import MEGABYTE, PAGE_BREAK, SOURCE_LIMIT, TooLargeError
from argmine.text.words import RAISED_MARK, counted

# pypdf logs each fault that it works round. With no handler, Python would print them all.
logging.getLogger("pypdf").addHandler(logging.NullHandler())

_PAGES_NAMED = 10
_TYPED_OVER = (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WIDGET)


@dataclass(frozen=True)
class _Page:
    lines: list[Line]
    stamps: list[Line]
    struck_out: list[Line]
    line_numbers: int
    boxes: int  # text boxes and form fields, which lie over the page and are not read


def extract(original: Original) -> Extracted:
    _check_streams(original)
    pages = list(_pages(original))
    lines = [line for page in pages for line in page.lines]
    if not lines:
        raise ArgmineError(
            "this PDF has no text, so it is probably a scan. "
            "Run text recognition (OCR) on it first.",
            original.path,
        )
    size = usual_size(word for line in lines for word in line.words)
    heads = _running_heads([page.lines for page in pages], size)
    bodies = [[line for line in page.lines if line not in heads] for page in pages]
    notes = {line for body in bodies for line in _notes_on(body, size)}
    text = _joined([line for body in bodies for line in body], notes, len(pages))
    return Extracted(text, list(_notices(pages, [line for line in lines if line in heads], text)))


def describe(original: Original) -> dict[str, str]:
    with _opened(original) as pdf:
        info = pdf.get_metadata_dict()
    day = re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)", info["CreationDate"])
    return metadata(
        {"title": info["Title"], "author": info["Author"], "date": day and "-".join(day.groups())}
    )


def _notices(pages: list[_Page], heads: list[Line], text: str) -> Iterator[str]:
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page.lines]:
        numbers = ", ".join([*blank[:_PAGES_NAMED], "…"] if len(blank) > _PAGES_NAMED else blank)
        yield (
            f"no text on {counted(len(blank), 'page')} ({numbers}). If that is a scan, run text "
            "recognition (OCR) on the PDF first."
        )
    if left_out := [line.text for line in (*heads, *(s for page in pages for s in page.stamps))]:
        yield (
            f"left out {len(left_out):,} running heads, page numbers and stamps: "
            f"{examples(left_out)}."
        )
    if count := sum(page.line_numbers for page in pages):
        yield f"left out {counted(count, 'line number')} in the margins."
    if count := sum(page.boxes for page in pages):
        yield (
            f"left out {count:,} form fields and added text boxes. "
            "To have their text, print the file to a new PDF."
        )
    if count := text.count("\ufffd"):
        yield f"its fonts give no letter for {counted(count, 'sign')}. Each is written as \ufffd."
    yield from struck_out_notices(line.text for page in pages for line in page.struck_out)


def _pages(original: Original) -> Iterator[_Page]:
    room = SOURCE_LIMIT
    with _opened(original) as pdf:
        for number, page in enumerate(pdf, 1):
            with closing(page):
                text = page.get_textpage()
                if (room := room - text.count_chars()) < 0:
                    raise _too_large(original, f"{SOURCE_LIMIT // MEGABYTE} MB of text")
                words, struck = _words(page, text)
                height, boxes = page.get_height(), _boxes(page)
            stamped = _stamps(words)
            rest = [word for word in words if word not in stamped]
            numbers = _line_numbers(rest, height)
            lines = lines_of([word for word in rest if word not in numbers], number)
            margin = lines_of([word for word in words if word in stamped], number)
            yield _Page(lines, margin, lines_of(struck, number), len(numbers), boxes)


def _words(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage) -> tuple[list[Word], list[Word]]:
    """The words that stand, and those that are struck out."""
    characters = characters_on(text)
    if not (struck := struck_out(page, text, characters)):
        return list(words_on(text, characters)), []
    standing = [each for each in characters if each not in struck]
    others = [each for each in characters if each in struck or each.text.isspace()]
    return list(words_on(text, standing)), list(words_on(text, others))


def _boxes(page: pypdfium2.PdfPage) -> int:
    count = 0
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        count += raw.FPDFAnnot_GetSubtype(annotation) in _TYPED_OVER
        raw.FPDFPage_CloseAnnot(annotation)
    return count


@contextmanager
def _opened(original: Original) -> Iterator[pypdfium2.PdfDocument]:
    try:
        # One that only restricts printing or copying opens with no password.
        with closing(pypdfium2.PdfDocument(original.data)) as pdf:
            yield pdf
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise ArgmineError(
            "this PDF is encrypted. Save a copy without its password."
            if locked
            else "this PDF is damaged, or is not really a PDF. Download it or save it again.",
            original.path,
        ) from None


def _check_streams(original: Original) -> None:
    """PDFium unpacks a stream of any size, so pypdf, which has a limit, unpacks each first."""
    try:
        reader = pypdf.PdfReader(io.BytesIO(original.data))
        for generation, numbers in reader.xref.items():
            for number in list(numbers):
                found = IndirectObject(number, generation, reader).get_object()
                if isinstance(found, StreamObject) and found.get("/Subtype") != "/Image":
                    found.get_data()
    except LimitReachedError as error:
        raise _too_large(original, str(error).rstrip(".")) from None
    except Exception:  # damage may raise any kind, and PDFium will name it or read past it
        return


def _too_large(original: Original, limit: str) -> TooLargeError:
    return TooLargeError(
        f"this PDF unpacks past a limit ({limit}). Split it into smaller files. If it is short, "
        "it may be damaged, so print it to a new PDF.",
        original.path,
    )


# What is printed on a page, and is no part of its text: stamps, line numbers and running heads.

_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?:(?:page|p\.|seite|pagina|página) )?"
    r"(?:\d{1,5}|(?-i:[ivx]{1,5}))(?: ?(?:of|/|von|de|sur) ?\d+)?[-–—)\] ]*",
    re.IGNORECASE,
)
_STAMP = re.compile(r"\bPage:? \d+ of \d+\b|\bPage ?ID\b")
_NUMBER = re.compile(r"\d{1,9}")
_SENTENCE = re.compile(r"[a-zß-ÿ]{2}[.!?]$")
# How many lines a head or a foot may have, and within how many pages it has to come again.
_DEPTH = 6
_NEARBY = 4
_FEWEST_LINE_NUMBERS = 4


def _stamps(words: Sequence[Word]) -> set[Word]:
    """Words that run up the margin, or across the page at a slant."""
    if not words:
        return set()
    usual = usual_angle(words)
    text = [word for word in words if word.angle == usual]
    left, right = min(word.x for word in text), max(word.right for word in text)

    def is_stamp(word: Word) -> bool:
        turn = (word.angle - usual) % 360
        if turn in (90, 270):  # a quarter turn makes a word's y its place across the page
            return (
                not left - 2 * word.size < (-word.y if turn == 90 else word.y) < right + word.size
            )
        return turn % 180 != 0

    return set(filter(is_stamp, words))


def _line_numbers(words: Sequence[Word], height: float) -> set[Word]:
    """Numbers that count the lines in a margin. Numbers of paragraphs are not among them."""
    usual = usual_angle(words)
    words = [word for word in words if word.angle == usual]
    # A head or a foot may reach into the margin.
    text = [
        word for word in words if not word.text.isdecimal() and 0.1 < abs(word.y) / height < 0.9
    ]
    if not text:
        return set()
    left, right = min(word.x for word in text), max(word.right for word in text)
    numbers = [word for word in words if _NUMBER.fullmatch(word.text)]
    margins = [n for n in numbers if n.right < left], [n for n in numbers if n.x > right]
    baselines = {round(word.y) for word in text}
    runs = (run for margin in margins for run in _counting_runs(margin))
    return {word for run in runs if _counts_lines(run, baselines) for word in run}


def _counting_runs(numbers: Sequence[Word]) -> Iterator[list[Word]]:
    """The runs that count up by one or by five, from the top of the page down."""
    for step in (1, 5):
        runs: list[list[Word]] = []
        for word in sorted(numbers, key=lambda word: -word.y):
            if runs and int(word.text) - int(runs[-1][-1].text) == step:
                runs[-1].append(word)
            else:
                runs.append([word])
        yield from (run for run in runs if len(run) >= _FEWEST_LINE_NUMBERS)


def _counts_lines(run: Sequence[Word], baselines: set[int]) -> bool:
    """Is there a number for nearly each line, or are they ruled off, as on pleading paper?"""
    beside = sum(run[-1].y - 2 <= y <= run[0].y + 2 for y in baselines)
    steps = [above.y - below.y for above, below in pairwise(run)]
    ruled = max(steps) - min(steps) < 2 and max(steps) < 3 * run[0].size
    return ruled or int(run[-1].text) - int(run[0].text) + 1 >= 0.7 * beside


def _running_heads(pages: Sequence[Sequence[Line]], body_size: float) -> set[Line]:
    """The page numbers, and the lines at the top and the bottom that come again on other pages."""
    downwards = [sorted(upright(page), key=lambda line: -line.y) for page in pages]
    outer = [{*lines[:_DEPTH], *lines[-_DEPTH:]} for lines in downwards]
    found: set[Line] = set()
    for index, lines in enumerate(downwards):
        nearby = [
            line for page in outer[max(0, index - _NEARBY) : index + _NEARBY + 1] for line in page
        ]
        repeats = {line: sum(_repeats(line, other) for other in nearby) for line in outer[index]}
        for inwards in (lines, lines[::-1]):
            found.update(_head(inwards, repeats, body_size))
    return found


def _repeats(line: Line, other: Line) -> bool:
    """Is it the same line on another page, but for numbers that go with the page?"""
    pages = other.page - line.page
    if not pages or (abs(line.y - other.y) > line.size and not _PAGE_NUMBER.fullmatch(line.text)):
        return False
    if _NUMBER.sub("0", line.text) != _NUMBER.sub("0", other.text):
        return False
    numbers = zip(_NUMBER.findall(line.text), _NUMBER.findall(other.text), strict=True)
    return all(int(theirs) - int(ours) in (0, pages) for ours, theirs in numbers)


def _head(inwards: Sequence[Line], repeats: dict[Line, int], body_size: float) -> list[Line]:
    """The lines at one edge of a page that are no part of its text."""

    def is_label(line: Line) -> bool:
        return bool(_PAGE_NUMBER.fullmatch(line.text) or _STAMP.search(line.text))

    def is_apart(index: int) -> bool:
        line, inner = inwards[index : index + 2]
        return abs(line.y - inner.y) > 2 * line.size or line.size < 0.9 * body_size

    def may_belong(index: int) -> bool:
        line = inwards[index]
        is_sentence = _SENTENCE.search(line.text) and line.size > 0.95 * body_size
        is_text = (is_sentence and _NUMBER.search(line.text)) or (
            line.text[0].islower() and not is_apart(index)
        )
        return is_label(line) or (repeats[line] > 0 and not is_text)

    def may_end(index: int) -> bool:
        """A line that is close to the text has to show more clearly that it is none."""
        line = inwards[index]
        if is_label(line):
            indent = abs(line.x - median_low(each.x for each in inwards))
            return is_apart(index) or repeats[line] > 0 or indent > 4 * line.size
        return is_apart(index) or (repeats[line] > 1 and not line.ends_sentence)

    candidates = takewhile(may_belong, range(min(_DEPTH, len(inwards) - 1)))
    return list(inwards[: max(filter(may_end, candidates), default=-1) + 1])


# What stands between the two halves of a sentence that runs on: footnotes, captions and labels.

_RULE = re.compile(r"[-_—–─]{5,}")
_MARK = re.compile(rf"[\d*†‡§]|{RAISED_MARK}")
_CAPTION = re.compile(r"(?:Fig\.|Figure|Table|Abbildung|Tabelle) \d+[:.] ")
_MOST_LABEL_LINES = 6


def _notes_on(page: Sequence[Line], body_size: float) -> set[Line]:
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


# From lines on pages back to paragraphs.

_BULLET = re.compile(r"[•◦▪‣●■]")
_WORD = re.compile(r"\w+(?:-\w+)*")
_SOFT_HYPHEN = "\xad"
_TRUE_HYPHEN = "\N{HYPHEN}"
_ENGLISH_SHARE = 0.75


def _joined(lines: Sequence[Line], notes: set[Line], pages: int) -> str:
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


def _texts(paragraph: Sequence[Line], page: int, hyphens: "_Hyphens") -> Iterator[str]:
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


def _running_on(text: str, following: str, hyphens: "_Hyphens") -> str:
    """A line, with the ending that joins it to the next one."""
    if text.endswith(_SOFT_HYPHEN):
        return text[:-1]
    if text[-1] in "-‐" and text[-2:-1].isalnum():
        return text[:-1] if hyphens.splits_a_word(text, following) else text
    unspaced = all(unicodedata.east_asian_width(c) in "WF" for c in (text[-1], following[0]))
    return text if unspaced and not "가" <= text[-1] <= "힣" else text + " "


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
