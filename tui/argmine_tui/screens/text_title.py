"""The title of the text pane: which paragraph this is, and where the step's open work lies."""

from collections.abc import Collection
from math import ceil

from rich.text import Text

from argmine.text.paragraphs import paragraphs
from argmine_tui.state.view import View
from argmine_tui.text import one_line

_BORDER = 8  # the columns that a title leaves to the line on each side


def paragraph_signs(view: View, with_open_work: Collection[int | None]) -> str:
    return "".join(
        "?" if index in with_open_work else "-" if view.is_set_aside(paragraph) else "·"
        for index, paragraph in enumerate(paragraphs(view.text))
    )


def text_title(signs: str, here: int | None, width: int) -> Text:
    """Where room is short, one sign stands for several paragraphs."""
    where = f"{len(signs)} paragraphs" if here is None else f"¶ {here + 1} of {len(signs)}"
    title = one_line(f"Text · {where}".ljust(len(f"Text · {len(signs)} paragraphs ")))
    size = ceil(len(signs) / max(1, width - _BORDER - len(title)))
    for first in range(0, len(signs), size):
        sign = next(each for each in "?·-" if each in signs[first : first + size])
        title.append(sign, "reverse" if here in range(first, first + size) else "")
    return title
