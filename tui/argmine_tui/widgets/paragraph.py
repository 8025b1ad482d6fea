"""Prose that takes the lines it needs: the guidance, and the message under it."""

from rich.text import Text
from textual.widgets import Static

from argmine_tui.text import one_line, sentence


class Paragraph(Static):
    def show(self, text: Text) -> None:
        """Laying the screen out is slow, so that is done only when the number of lines changes."""
        before = self._lines_needed()
        self.update(text, layout=False)
        if self._lines_needed() != before:
            self.refresh(layout=True)

    def _lines_needed(self) -> int:
        width = self.size.width
        return self.visual.get_height(self.styles.get_rules(), width) if width else 0


class MessageLine(Paragraph):
    def __init__(self) -> None:
        super().__init__(id="message")
        self.alarmed = False

    def say(self, text: str, *, alarm: bool = False) -> None:
        self.alarmed = alarm
        self.set_class(alarm, "-alarm")
        self.show(one_line("! " if alarm else "", sentence(text)))
