"""What is shown for a file that holds no document: its findings, until it is mended."""

from collections.abc import Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from argmine.document.findings import FindingsError
from argmine.storage.disk import stamp
from argmine_tui.screens.external_editor import edit_outside
from argmine_tui.text import one_line, plain
from argmine_tui.widgets.key_bar import KeyBar
from argmine_tui.widgets.keys import key


class UnreadableScreen(Screen[None]):
    BINDINGS = [
        key("enter,E", "edit", "open in editor", "Open the file in your text editor."),
        key("q", "app.leave", "quit", "Leave the file as it is."),
    ]

    def __init__(self, error: FindingsError, try_again: Callable[[], None]) -> None:
        super().__init__()
        self._error, self._try_again = error, try_again
        self._path = Path(str(error.file))
        self._seen = stamp(self._path)

    def compose(self) -> ComposeResult:
        yield Static(one_line((" This file cannot be opened as it is", "bold")), id="bar")
        advice = "\n\nThe file is untouched. Mend it in a text editor, and it opens when you save."
        yield Static(plain(str(self._error), advice), id="findings")
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_interval(0.5, self._look_again)

    def _look_again(self) -> None:
        if (now := stamp(self._path)) and now != self._seen:
            self._seen = now
            self._try_again()

    def action_edit(self) -> None:
        edit_outside(self.app, self._path, self._error.findings[0].line)
