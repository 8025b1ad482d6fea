"""The rows of one step, and the keys that are about the screen and not the document."""

from collections.abc import Callable
from typing import Any

from rich.text import Text

from argmine_tui.screens.prompt_screen import TEXT_AND_PALETTE_KEYS
from argmine_tui.steps.step import Step
from argmine_tui.text import one_line
from argmine_tui.widgets.keys import LEARN_KEY, key
from argmine_tui.widgets.row_list import RowList


class StepList(RowList[Any]):
    COMPONENT_CLASSES = {"step-list--support", "step-list--stance"}
    BINDINGS = [
        LEARN_KEY,
        key(
            "N", "app.next_unfinished", "next document", "Open the next unfinished one.", show=False
        ),
        key(
            "Z",
            "screen.enlarge",
            "whole screen",
            "Give the whole screen to the list, then to the text, and then share it again.",
            show=False,
        ),
        *TEXT_AND_PALETTE_KEYS,
        key(
            "question_mark", "screen.help", "help", "Show the keys, and examples of each decision."
        ),
        key("q", "app.leave", "quit", "Close the document. It is already saved."),
    ]

    def __init__(
        self, step: Step[Any], moved: Callable[[], None], chosen: Callable[[], None]
    ) -> None:
        super().__init__(step, step.EMPTY, id=step.NAME.lower())
        self._step, self._moved, self._chosen = step, moved, chosen
        self._title = ""

    def show_rows(self) -> None:
        if (title := self._step.title()) != self._title:
            self._title, self.border_title = title, one_line(title)
        super().show_rows()

    def draw(self, row: Any, position: int) -> Text:
        text = self._step.draw(row, position)
        if style := self._step.style_of(row):
            text.stylize(self.get_component_rich_style(f"step-list--{style}", partial=True))
        return text

    def on_resize(self) -> None:
        if self.size.width not in (0, self._step.width):
            self._step.resize(self.size.width)
            self.show_rows()

    def cursor_moved(self) -> None:
        self._moved()

    def action_choose(self) -> None:
        self._chosen()
