"""A table of texts, as a spreadsheet saves it: which cells hold the texts, and whose they are."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from argmine.errors import ArgmineError, did_you_mean
from argmine.sources.extraction import CONTROLS, metadata
from argmine.sources.text_folders import (
    Piece,
    Spread,
    files_for,
    folder_for,
    index_of,
    write_pieces,
)
from argmine.text.decoding import SOURCE_LIMIT, TooLargeError, canonical, read_source
from argmine.text.words import counted, has_words, shorten

TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
ROW_LIMIT = 100_000

_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_DELIMITERS = ",;\t|"
_ROWS_SAMPLED = 200
_MOST_TITLE_ROWS = 20
_LEAST_WORDS = 4  # in the average cell of a column of prose
_NAMED_DELIMITER = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{1,2}|[^\W\d_]\S*")
_NO_NAME = re.compile(r"\d[-\d./: ]*|.*\w \w+[.!。]", re.DOTALL)

# What a column holds, by its name in lower case and without marks. The likelier names come first.
_TEXT = re.compile(
    r"(?:(?:comment|full|post|review|response) )?(?:text|body|content)|(?:your |public )?"
    r"(?:comment|response|answer|message|statement|submission|feedback|argument|opinion)s?"
    r"|kommentar|beitrag|stellungnahme"
)
_WHO = r"(?:author|submitter|commenter|respondent|speaker|user|autor(?:in)?|verfasser(?:in)?)"
_ROLES = {
    "id": [r"id", rf"(?!{_WHO} id|parent |reply ).* id", r"reference|ref|identifier|kennung"],
    "author": [rf"{_WHO}(?: ?name)?|(?:submitted|posted) by", r"(?:full |your )?name|from"],
    "first": [r"(?:first|given) name|vorname"],
    "last": [r"(?:last|family) name|surname|nachname"],
    "group": [r"organi[sz]ation(?: name)?", rf"{_WHO} id"],
    "date": [
        r"date|datum|(?:date )?(?:received|submitted|posted|created|sent)(?: (?:date|at|on))?",
        r"date ?time|time ?stamp|zeitstempel|(?!birth).* date",
    ],
    "title": [r"title|subject|headline|titel|betreff"],
}


class _Row(NamedTuple):
    line: int
    cells: Sequence[str]  # up to the last one that is filled

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class _Table:
    names: Sequence[str]
    rows: Sequence[_Row]
    titles: Sequence[_Row] = ()  # what stands above the names

    def named(self, pattern: str | re.Pattern[str]) -> list[int]:
        return [n for n, name in enumerate(self.names) if re.fullmatch(pattern, _plain(name))]

    def filled(self, column: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.at(column))]


def is_table(path: Path) -> bool:
    return path.suffix.lower() in TABLE_SUFFIXES + _WORKBOOK_SUFFIXES and not path.is_dir()


def spread_table(path: Path, column: str | None = None, encoding: str | None = None) -> Spread:
    """Write a text for each row that has none yet. A row is known by its ID and its words."""
    if path.suffix.lower() in _WORKBOOK_SUFFIXES:
        raise ArgmineError("this is a workbook. Save its sheet of texts as CSV.", path)
    decoded, folder = read_source(path, encoding), folder_for(path)
    index = index_of(folder)
    try:
        table = _table(CONTROLS.sub("", decoded.text.replace("\v", "\n")), column)
        earlier = next(iter(index.values()), {})
        text = _text_column(table, column, earlier.get("column"))
    except ArgmineError as error:
        raise type(error)(error.message, path, error.line) from None
    pieces = list(_pieces(table, text, folder.name, earlier))
    files = files_for(pieces, folder)
    write_pieces(zip(files, pieces, strict=True), folder)

    name, new = table.names[text], sum(file.name not in index for file in files)
    said = f"{path}: {folder} has {counted(len(files), 'text')} from the column '{shorten(name)}'"
    notices = [*decoded.notices(path), f"{said}, {new:,} new." if index else f"{said}."]
    if table.titles:
        notices.append(f"{path}: left out {counted(len(table.titles), 'row')} above the table.")
    if empty := len(table.rows) - len(files):
        notices.append(f"{path}: left out {counted(empty, 'row')} with no words in that column.")
    if gone := sum(each.get("column") == name for each in index.values()) + new - len(files):
        notices.append(
            f"{path}: {counted(gone, 'row')} of an earlier run changed or went. What was written "
            f"for such a row stays in {folder}."
        )
    return Spread(folder, files, notices)


def _pieces(table: _Table, text: int, stem: str, earlier: Mapping[str, str]) -> Iterator[Piece]:
    columns = {role: _column_for(table, role) for role in _ROLES}
    if earlier.get("id column") in table.names:  # as a table grows, another may come to fit better
        columns["id"] = table.names.index(earlier["id column"])
    origin = {"column": table.names[text]}
    if columns["id"] is not None:
        origin["id column"] = table.names[columns["id"]]
    if earlier.get("column", origin["column"]) != origin["column"]:
        stem = f"{stem}-{_plain(origin['column'])[:20].strip().replace(' ', '-')}"
    for row in table.rows:
        if not has_words(words := canonical(row.at(text))):
            continue
        cell = {role: row.at(column) for role, column in columns.items() if column != text}
        person = f"{cell.get('first', '')} {cell.get('last', '')}".strip()
        author, id = cell.get("author") or person or cell.get("group", ""), cell.get("id", "")
        about = metadata({**cell, "author": author}) | ({"id": id} if id else {}) | origin
        # A spreadsheet rewrites dates and drops leading zeros, so neither tells rows apart.
        piece = Piece("", f"{words}\n", f"{stem} {id.lstrip('0') if id else author}", about)
        yield replace(piece, name=f"{stem}-{id or piece.digest[:6]}")


# Which column is which.


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def _column_for(table: _Table, role: str) -> int | None:
    """Of columns with such a name, the most varied: all rows may have one "Docket ID"."""
    for pattern in _ROLES[role]:
        if found := [column for column in table.named(pattern) if table.filled(column)]:
            return max(found, key=lambda column: len(set(table.filled(column))))
    return None


def _text_column(table: _Table, given: str | None, earlier: str | None) -> int:
    if given is not None:
        return _column_called(table, given)
    if table.names.count(earlier) == 1:  # a name that several have does not say which it was
        return table.names.index(earlier)
    others = {n for patterns in _ROLES.values() for each in patterns for n in table.named(each)}
    words = {n: _mean_words(table.filled(n)) for n in range(len(table.names))}
    named = [n for n in table.named(_TEXT) if words[n]]
    prose = [n for n in words if n in named or (words[n] >= _LEAST_WORDS and n not in others)]
    if len(prose) == 1 or (len(named) == 1 and named[0] == max(prose, key=words.__getitem__)):
        return (named or prose)[0]
    cause = "several columns hold texts" if prose else "no column seems to hold texts"
    raise ArgmineError(f"{cause}. Name one with --column: {_listed(table, prose or list(words))}.")


def _mean_words(cells: Sequence[str]) -> float:
    return sum(len(_WORD.findall(cell[:1000])) for cell in cells) / max(len(cells), 1)


def _column_called(table: _Table, given: str) -> int:
    """By its name, or else by its letter."""
    columns = range(len(table.names))
    found = [n for n in columns if _plain(table.names[n]) == _plain(given)]
    found = found or [n for n in columns if _letters(n) == given.upper()]
    if len(found) > 1:
        raise ArgmineError(
            f"several columns have that name. Give a letter: {_listed(table, found)}."
        )
    if not found:
        remedy = did_you_mean(given, table.names) or f" It has: {_listed(table, columns)}."
        raise ArgmineError(f"it has no column '{given}'.{remedy}")
    if not any(map(has_words, table.filled(found[0]))):
        raise ArgmineError(f"the column '{given}' has no words in it. Name another with --column.")
    return found[0]


def _listed(table: _Table, columns: Sequence[int]) -> str:
    return shorten(", ".join(f"'{shorten(table.names[n])}' ({_letters(n)})" for n in columns), 600)


def _letters(column: int) -> str:
    """A to Z, and then AA."""
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)


# From the text of a file to its rows.


def _table(text: str, column: str | None) -> _Table:
    if named := _NAMED_DELIMITER.match(text):
        text, delimiter = text[named.end() - 1 :], named[1]
    else:
        delimiter = max(_DELIMITERS, key=lambda each: _fit(text, each, column))
    rows = list(islice(_rows(text, delimiter), ROW_LIMIT + _MOST_TITLE_ROWS + 2))
    table = _with_names(rows, column)
    if len(table.rows) > ROW_LIMIT:
        raise TooLargeError(f"this table is over the limit of {ROW_LIMIT:,} rows. Split it.")
    if not table.rows:
        raise ArgmineError("this table has no rows of text. Save the sheet that has them as CSV.")
    if wide := next((row for row in table.rows if len(row.cells) > len(table.names)), None):
        raise ArgmineError(
            "this row has more cells than the table has names for. Name each column, and put a "
            f"text with {delimiter!r} in it between double quotes.",
            line=wide.line,
        )
    return table


def _fit(text: str, delimiter: str, column: str | None) -> tuple[bool, bool, bool, int]:
    """How well a delimiter does. csv.Sniffer is misled by title rows, and by commas in prose."""
    rows: list[_Row] = []
    with suppress(ArgmineError):
        rows.extend(islice(_rows(text, delimiter), _ROWS_SAMPLED))
    table = _with_names(rows, column)
    is_known = any(_is_known(name, column) for name in table.names)
    # A single column has no delimiter, so there a wrong one cuts the rows unevenly.
    widths = {len(row.cells) for row in (*table.titles, *table.rows)}
    has_names = len(table.titles) + len(table.rows) < len(rows)
    is_even = widths == {len(table.names)} or (has_names and len(table.names) > 1)
    return is_known, is_even, len(table.names) > 1, len(rows) - len(table.titles)


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    csv.field_size_limit(max(csv.field_size_limit(), SOURCE_LIMIT))
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for read in reader:
            cells = [cell.strip() for cell in read]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield _Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise ArgmineError(
            "a cell of this row opens with a double quote, and does not end with one. Mend that, "
            "or save the table from a spreadsheet as CSV.",
            line=line,
        ) from None


def _is_known(name: str, column: str | None) -> bool:
    plain = _plain(name)
    return bool(_TEXT.fullmatch(plain)) or plain == "id" or plain == _plain(column or "id")


def _with_names(rows: Sequence[_Row], column: str | None) -> _Table:
    """The names are in the first row that has a known one, or else that is as wide as most."""
    if not rows:
        return _Table([], [])
    top, widths = rows[: _MOST_TITLE_ROWS + 1], Counter(len(row.cells) for row in rows)
    usual = max(widths, key=lambda width: (widths[width], width))
    known = [n for n, row in enumerate(top) if any(_is_known(cell, column) for cell in row.cells)]
    wide = [n for n, row in enumerate(top) if len(row.cells) >= usual]
    first = next(iter([n for n in known if n in wide] or known[:1] or wide), 0)
    # A known name alone above wider rows may be a title: "Comments".
    if wide and first < wide[0] and not any(map(_NO_NAME.fullmatch, rows[wide[0]].cells)):
        first = wide[0]
    names = rows[first].cells
    if first not in known and any(map(_NO_NAME.fullmatch, names)):  # the table has no names
        return _Table([_letters(n) for n in range(max(widths))], rows[first:], rows[:first])
    names = [name or _letters(n) for n, name in enumerate(names)]
    return _Table(names, rows[first + 1 :], rows[:first])
