"""What is printed on a page and is no part of its text: heads, numbers and stamps."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from statistics import median_low

from argmine.sources._pdf.lines import Line, Word, upright, usual_angle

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


def stamps(words: Sequence[Word]) -> set[Word]:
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


def line_numbers(words: Sequence[Word], height: float) -> set[Word]:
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


def running_heads(pages: Sequence[Sequence[Line]], body_size: float) -> set[Line]:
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
