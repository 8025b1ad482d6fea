"""Making a user's text safe to show on a terminal."""

from collections.abc import Sequence

_REPLACEMENT = "\N{REPLACEMENT CHARACTER}"
_BIDI_CONTROLS = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_ON_ONE_LINE = {
    **{code: chr(0x2400 + code) for code in range(0x20)},  # Unicode's pictures of the controls
    **dict.fromkeys([*range(0x7F, 0xA0), *_BIDI_CONTROLS, *range(0xD800, 0xE000)], _REPLACEMENT),
    **dict.fromkeys(map(ord, "\t\n\v\f\r\x85\u2028\u2029"), " "),
}


def printable(text: str) -> str:
    """Swap control characters and line breaks one for one, so that offsets still hold."""
    return text if text.isprintable() else text.translate(_ON_ONE_LINE)


def printable_lines(text: str) -> str:
    """Like `printable`, but keep the line feeds."""
    return "\n".join(map(printable, text.split("\n")))


def shorten(text: str, width: int = 60) -> str:
    """One line of at most `width` characters, for quoting in a message."""
    line = " ".join(text.split())
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def in_columns(rows: Sequence[Sequence[str]], alignments: str) -> str:
    """Each column is aligned by a `<` or a `>`. One with nothing in it takes no room."""
    from rich.cells import cell_len

    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def line(row: Sequence[str]) -> str:
        padded = []
        for cell, width, alignment in zip(row, widths, alignments, strict=True):
            if width:
                space = " " * (width - cell_len(cell))
                padded.append(cell + space if alignment == "<" else space + cell)
        return "  ".join(padded).rstrip()

    return "\n".join(map(line, cells))
