"""What is drawn, apart from any widget: safe text, highlights, and rows with a cursor."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from argmine.document.model import Connector, Graph, Stance
from argmine.document.outline import label
from argmine.text.quotes import Span
from argmine.text.words import capitalised, printable_lines, shorten

# A message that starts with any other word starts with a path, an ID or a field's name.
_OPENING = re.compile(r"(an?|both|choose|every|its?|no|that|the|there|this|type) ")
_FILE_NAME = re.compile(r"[^:.,]*\.\w+[:\s]")


def sentence(message: str) -> str:
    """The library's messages are worded to follow "file: ". Here they stand alone."""
    if _OPENING.match(message) and not _FILE_NAME.match(message):
        return capitalised(message)
    return message


def describe(graph: Graph, id: str, kind: str = "") -> str:
    """An entry on one line, after its ID. `kind` is a connector's type of argument."""
    entry = graph.get(id)
    if isinstance(entry, Connector | Stance):
        lever = entry.lever_statement if isinstance(entry, Connector) else ""
        inputs = ", ".join(f"{each} (lever)" if each == lever else each for each in entry.inputs)
        first = shorten(label(graph, entry.inputs[0]), 80) if entry.inputs else ""
        return f"{id} {label(graph, id)}{f' [{kind}]' if kind else ''}, from {inputs}: {first}"
    proposed = "? " if entry and entry.proposed else ""
    main = "★ " if id in graph.main_claims else ""
    return f"{id} {proposed}{main}{label(graph, id)}"


def plain(*parts: str | tuple[str, str]) -> Text:
    """Strings, or pairs of a string and its style, as text to show."""
    text = Text()
    for part in parts:
        words, style = (part, "") if isinstance(part, str) else part
        text.append(printable_lines(words), style)
    return text


def one_line(*parts: str | tuple[str, str]) -> Text:
    """Like `plain`, with spaces for line breaks."""
    text = plain(*parts)
    text.plain = text.plain.replace("\n", " ")
    return text


def hanging(lines: Iterable[str | Text]) -> Group:
    """Indented lines that keep their indentation where they wrap."""

    def padded(line: Text) -> Padding:
        indent = len(line) - len(line.plain.lstrip(" "))
        return Padding(line[indent:] or Text(" "), (0, 0, 0, indent))

    return Group(*(padded(plain(line) if isinstance(line, str) else line) for line in lines))


# How words stand out in a text pane.

# A statement or a link is known by its ID, and a candidate by its index.
Key = str | int
Look = Literal["statement", "proposal", "cue", "open-cue"]


@dataclass(frozen=True)
class Highlight:
    """What stands out, on top of the spans."""

    current: Span = ()
    # The word that the arrow keys move, while selecting.
    cursor: Span = ()
    # Entries related to the current one, each with the letter of its role.
    neighbours: Mapping[Key, str] = field(default_factory=dict)
    # A letter to type, by the offset where it is shown.
    jump_labels: Mapping[int, str] = field(default_factory=dict)
    # What to bring into view where nothing is current.
    shown: Span = ()


# Rows with a cursor on one of them.

Item = TypeVar("Item")

# In characters. No screen shows more, and styling what is cut off anyway is slow.
WIDEST_ROW = 400


class Listing(Generic[Item]):
    def __init__(self, rows: Sequence[Item] = ()) -> None:
        self.rows, self.cursor = rows, 0

    @property
    def row(self) -> Item | None:
        return self.rows[self.cursor] if self.rows else None

    def move_to(self, position: int) -> None:
        self.cursor = max(0, min(position, len(self.rows) - 1))
