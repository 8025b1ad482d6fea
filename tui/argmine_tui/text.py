"""The one way in which text reaches the screen. It is never read as markup or as control codes."""

import re
from collections.abc import Iterable

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from argmine.text.display import printable_lines

# A message that starts with any other word starts with a path, an ID or a field's name.
_OPENING = re.compile(r"(an?|both|choose|every|its?|no|that|the|there|this|type) ")
_FILE_NAME = re.compile(r"[^:.,]*\.\w+[:\s]")


def sentence(message: str) -> str:
    """The library's messages are worded to follow "file: ". Here they stand alone."""
    if _OPENING.match(message) and not _FILE_NAME.match(message):
        return message[0].upper() + message[1:]
    return message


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
