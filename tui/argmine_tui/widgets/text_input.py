"""Typing an answer, with room for a sentence or two."""

from collections.abc import Callable

from textual.widgets import TextArea

from argmine.text.display import printable_lines
from argmine.text.source import canonical
from argmine_tui.widgets.keys import key


class TextInput(TextArea):
    BINDINGS = [
        key("enter", "confirm", "confirm", "Use what you typed."),
        key("ctrl+u", "clear", "clear", "Start from an empty line."),
    ]

    def __init__(self, answer: Callable[[str], None], id: str = "input") -> None:
        super().__init__(id=id, compact=True, highlight_cursor_line=False)
        self.cursor_blink = False
        self._initial, self._answer = "", answer

    def begin(self, initial: str) -> None:
        self._initial = initial
        self.load_text(printable_lines(initial))
        self.move_cursor(self.document.end)

    def on_resize(self) -> None:
        # Up and Down keep to a column, which was noted before the text had a width to wrap to.
        self.call_after_refresh(self.record_cursor_width)

    def take_text(self, text: str) -> None:
        self.replace(text, *self.selection, maintain_selection_offset=False)

    def action_clear(self) -> None:
        self.clear()

    def action_confirm(self) -> None:
        # What only stood in for a control character must not replace it.
        untouched = self.text == printable_lines(self._initial)
        self._answer(self._initial if untouched else canonical(self.text).strip())
