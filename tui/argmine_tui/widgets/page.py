"""A page to read and close: help, an explanation, or what an export left out."""

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from argmine_tui.text import one_line
from argmine_tui.widgets.keys import key


class Page(ModalScreen[None]):
    DEFAULT_CSS = """
    Page { align: center middle; }
    Page > VerticalScroll {
        width: 100%; max-width: 100; height: auto; max-height: 100%; padding: 0 1;
        border: round $primary; background: $surface; scrollbar-size-vertical: 1;
    }
    """
    BINDINGS = [key("escape,q,enter,question_mark", "app.pop_screen", "close", "Close.")]

    def __init__(self, title: str, content: RenderableType) -> None:
        super().__init__()
        self._title, self._content = title, content

    def compose(self) -> ComposeResult:
        with VerticalScroll() as frame:
            frame.border_title = one_line(self._title)
            frame.border_subtitle = "↑↓ scroll · esc close"
            yield Static(self._content)
