"""Breaking a text into screen lines, and going between offsets and cells."""

from bisect import bisect_right

from rich.cells import cell_len, split_graphemes

from argmine.text.display import printable
from argmine.text.quotes import Fragment


class Wrapped:
    def __init__(self, text: str, width: int, within: Fragment | None = None) -> None:
        """`within` is the only part to be shown. It consists of whole lines."""
        self.text, self.within = text, within
        first, self._end = within or (0, len(text))
        self.width = width = max(2, width)
        self._starts = [first]
        while (start := self._next_line(self._starts[-1])) < self._end:
            self._starts.append(start)

    def __len__(self) -> int:
        return len(self._starts)

    def _next_line(self, start: int) -> int:
        # One character more than fits, since a space or a line feed there may hang over the edge.
        ahead = self.text[start : start + self.width + 1]
        fits = self.width
        if not (
            ahead.isascii() or (ahead[-1].isascii() and cell_len(printable(ahead[:fits])) <= fits)
        ):
            fits = max(1, _index_at(printable(ahead), fits))
        if (feed := ahead.find("\n", 0, fits + 1)) >= 0:
            return start + feed + 1
        if fits >= len(ahead):
            return start + len(ahead)
        return start + (ahead.rfind(" ", 0, fits + 1) + 1 or fits)

    def bounds(self, line: int) -> tuple[int, int]:
        end = self._starts[line + 1] if line + 1 < len(self._starts) else self._end
        return self._starts[line], end

    def line_of(self, offset: int) -> int:
        return max(0, bisect_right(self._starts, offset) - 1)

    def cell_of(self, offset: int) -> tuple[int, int]:
        """The line and the column of an offset."""
        line = self.line_of(offset)
        return line, cell_len(printable(self.text[self._starts[line] : offset]))

    def place_for_label(self, offset: int) -> int:
        """The space before a word, where there is one on its line, so that no letter is hidden."""
        _, column = self.cell_of(offset)
        return offset - 1 if column and self.text[offset - 1] == " " else offset

    def offset_at(self, line: int, column: int) -> int:
        """The character in a cell; past the end of a line, its last visible one."""
        start, end = self.bounds(max(0, min(line, len(self) - 1)))
        shown = printable(self.text[start:end]).rstrip()
        return start + min(_index_at(shown, column), max(0, len(shown) - 1))


def _index_at(line: str, column: int) -> int:
    """Where the character that covers a column starts, however wide and of how many parts."""
    cells = 0
    for start, _, width in split_graphemes(line)[0]:
        cells += width
        if cells > column:
            return start
    return len(line)
