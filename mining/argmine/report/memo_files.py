"""A memo as headings, paragraphs and a table, and those as Markdown and as a Word document.

All text is written as text. Only the kind of a block and the style of a run become markup.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING, Literal, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from argmine.text.words import printable

if TYPE_CHECKING:
    from docx.document import Document as WordDocument
    from docx.text.paragraph import Paragraph as WordParagraph


class Run(NamedTuple):
    text: str
    style: Literal["plain", "bold", "italic"] = "plain"


Runs = Sequence[Run]


@dataclass(frozen=True)
class Heading:
    text: str
    level: int  # 0 for the title


@dataclass(frozen=True)
class Paragraph:
    runs: Runs
    depth: int = 0  # from 1 on, it is an item of a list


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    shares: Sequence[float]  # of the width, where the form has widths
    rows: Sequence[Sequence[Runs]]  # one with a single cell heads the rows below it


Block = Heading | Paragraph | Table


def word_count(blocks: Iterable[Block]) -> int:
    """As in Markdown, where a bullet or a table's rule counts too."""
    return len(as_markdown(blocks).split())


# XML cannot hold these, and `printable` leaves them.
_NO_CHARACTER = re.compile("[\ud800-\udfff\ufffe\uffff]")


def _one_line(text: str) -> str:
    return _NO_CHARACTER.sub("\ufffd", re.sub(" +", " ", printable(text)))


# Markdown

# What is markup anywhere in a line, in CommonMark or in a common extension: for tables, formulas,
# citations, footnotes, emoji, or addresses that become links.
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>|~$&#@^{}]|:(?=\S)|(?<=www)\.|=(?==)", re.IGNORECASE)
# The last character of what would begin a list or underline a heading.
_BLOCK_MARKUP = re.compile(r"^((?:\d+|[A-Za-z]|[ivxlcIVXLC]+)(?=[.)])|(?=[-+=:(]))")
_EMPHASIS = {"plain": "", "bold": "**", "italic": "*"}


def as_markdown(blocks: Iterable[Block]) -> str:
    lines: list[str] = []
    was_item = False
    for block in blocks:
        is_item = isinstance(block, Paragraph) and block.depth > 0
        if lines and not (is_item and was_item):
            lines.append("")
        lines += _markdown_lines(block)
        was_item = is_item
    return "\n".join(lines) + "\n"


def _markdown_lines(block: Block) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield f"{'#' * (level + 1)} {_inline([Run(text)])}"
        case Paragraph(runs, depth):
            bullet = "  " * (depth - 1) + "- " if depth else ""
            yield bullet + _BLOCK_MARKUP.sub(r"\1\\", _inline(runs))
        case Table(columns, _, rows):
            header = [_inline([Run(column)]) for column in columns]
            body = ([*map(_inline, row), *[""] * (len(columns) - len(row))] for row in rows)
            for cells in (header, ["---"] * len(columns), *body):
                yield f"| {' | '.join(cells)} |"


def _inline(runs: Runs) -> str:
    def marked(run: Run) -> str:
        text, mark = _INLINE_MARKUP.sub(r"\\\g<0>", _one_line(run.text)), _EMPHASIS[run.style]
        words = text.strip()
        return text.replace(words, f"{mark}{words}{mark}", 1) if words else text

    return "".join(map(marked, runs)).strip()


# Word

_LIST_STYLES = ("Normal", "List Bullet", "List Bullet 2", "List Bullet 3")
_TABLE_TEXT = "Table Text"
# By style, in points: the size of its letters, and the space above and below a paragraph.
_TYPE = {
    "Normal": (11, 0, 5),
    "Title": (20, 0, 8),
    "Heading 1": (13, 12, 3),
    "Heading 2": (11, 8, 2),
    _TABLE_TEXT: (9.5, 2, 2),
}
_A4 = 210, 297  # in millimetres, as is the margin
_MARGIN = 22


def as_docx(blocks: Iterable[Block]) -> bytes:
    """The look is in named styles, so that whoever edits the memo can change it in one place."""
    document = _empty_document()
    for block in blocks:
        match block:
            case Heading(text, level):
                document.add_heading(_one_line(text), level)
            case Paragraph(runs, depth):
                style = _LIST_STYLES[min(depth, len(_LIST_STYLES) - 1)]
                _fill(document.add_paragraph(style=style), runs)
            case Table():
                _add_table(document, block)
    document.save(saved := BytesIO())
    return _without_times(saved)


def _empty_document() -> "WordDocument":
    import docx
    from docx.enum.style import WD_STYLE_TYPE
    from docx.shared import Mm, Pt

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    [page], styles = document.sections, document.styles
    page.page_width, page.page_height = map(Mm, _A4)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(_MARGIN)
    styles["Normal"].font.name = "Times New Roman"
    styles.add_style(_TABLE_TEXT, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
    for name, (size, above, below) in _TYPE.items():
        spacing, styles[name].font.size = styles[name].paragraph_format, Pt(size)
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(above), Pt(below), 1
    return document


def _fill(paragraph: "WordParagraph", runs: Runs) -> None:
    for text, style in runs:
        paragraph.add_run(_one_line(text), {"bold": "Strong", "italic": "Emphasis"}.get(style))


def _add_table(document: "WordDocument", block: Table) -> None:
    from docx.oxml.parser import OxmlElement
    from docx.shared import Mm

    table = document.add_table(0, len(block.columns), "Table Grid")
    table.autofit = False
    for column, share in zip(table.columns, block.shares, strict=True):
        column.width = Mm(share * (_A4[0] - 2 * _MARGIN))
    header = [[Run(column, "bold")] for column in block.columns]
    for cells in (header, *block.rows):
        row = table.add_row()
        # python-docx has no names for keeping a row on one page and for repeating the first.
        for tag in ("w:cantSplit", "w:tblHeader") if cells is header else ("w:cantSplit",):
            row._tr.get_or_add_trPr().append(OxmlElement(tag))
        if is_heading := len(cells) < len(block.columns):
            row.cells[0].merge(row.cells[-1])
        for cell, runs in zip(row.cells, cells, strict=False):
            [paragraph] = cell.paragraphs
            paragraph.style = _TABLE_TEXT
            paragraph.paragraph_format.keep_with_next = is_heading or cells is header
            _fill(paragraph, runs)


def _without_times(archive: BytesIO) -> bytes:
    """The same memo then gives the same bytes, and a second export needs no --force."""
    with ZipFile(archive) as old, ZipFile(timeless := BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(ZipInfo(name), old.read(name), ZIP_DEFLATED)
    return timeless.getvalue()
