"""Widgets that only show: a list of rows, a paragraph, and a page to read."""

from typing import ClassVar, Generic

from rich.console import RenderableType
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Region, Size
from textual.screen import ModalScreen
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Static

from argmine_tui.drawing import Item, Listing, one_line, plain, sentence
from argmine_tui.widgets.keys import key, refusals_shown


class RowList(ScrollView, Generic[Item], can_focus=True, inherit_bindings=False):
    """A subclass says how to `draw` a row, and may react in `cursor_moved` and `action_choose`."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"row-list--cursor"}
    DEFAULT_CSS = """
    RowList { overflow-x: hidden; scrollbar-size-vertical: 1; background: $background; }
    RowList > .row-list--cursor { background: $primary 30%; text-style: bold; }
    """
    BINDINGS = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "jump(0)", show=False),
        Binding("end", "jump(-1)", show=False),
    ]

    def __init__(self, listing: Listing[Item], empty: str = "", id: str | None = None) -> None:
        super().__init__(id=id)
        self.listing, self._empty = listing, empty
        self._row_style = Style()

    def draw(self, row: Item, position: int) -> Text:
        raise NotImplementedError

    def cursor_moved(self) -> None:
        pass

    def action_choose(self) -> None:
        pass

    def show_rows(self) -> None:
        """Catch up with the listing, and bring its cursor into view."""
        self.virtual_size = Size(0, len(self.listing.rows))
        self._show_cursor()
        self.refresh()

    def _show_cursor(self) -> None:
        if self.size.height:
            scroll_to_show(self, self.listing.cursor, self.listing.cursor)

    def move_to(self, position: int) -> None:
        self.listing.move_to(position)
        self.show_rows()
        self.cursor_moved()

    def action_move(self, distance: int) -> None:
        """Unless the list scrolls, only two rows are drawn again."""
        self.refresh_line(self.listing.cursor)
        self.listing.move_to(self.listing.cursor + distance)
        self.refresh_line(self.listing.cursor)
        self._show_cursor()
        self.cursor_moved()

    def action_page(self, direction: int) -> None:
        self.action_move(direction * max(1, self.size.height - 1))

    def action_jump(self, position: int) -> None:
        self.move_to(position % max(1, len(self.listing.rows)))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y + self.scroll_offset.y < len(self.listing.rows):
            self.move_to(offset.y + self.scroll_offset.y)
            if event.chain > 1:
                with refusals_shown(self.screen):
                    self.action_choose()

    def on_resize(self) -> None:
        self.show_rows()

    def render_lines(self, crop: Region) -> list[Strip]:
        self._row_style = self.rich_style  # too slow to look up for each row
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        position, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        style = self._row_style
        if position >= len(self.listing.rows):
            text = plain((f" {self._empty}" if position == 0 else "", "italic"))
        else:
            text = plain(">" if position == self.listing.cursor else " ")
            text += self.draw(self.listing.rows[position], position)
            if position == self.listing.cursor:
                style = self.get_component_rich_style("row-list--cursor")
        text.truncate(width, overflow="ellipsis", pad=True)
        return Strip(text.render(self.app.console)).apply_style(style)


def scroll_to_show(view: ScrollView, first: int, last: int) -> None:
    """Scroll as little as brings some lines into view, with a line to spare on each side.

    Lines that are far away are put near the top instead, so that what follows them is seen too.
    """
    top, height = view.scroll_offset.y, view.size.height
    margin = 1 if height > last - first + 3 else 0
    wanted = max(0, min(max(top, last + margin + 1 - height), first - margin))
    if abs(wanted - top) > height // 2:
        wanted = max(0, first - max(margin, (height - (last - first + 1)) // 3))
    if wanted != top:
        view.scroll_to(y=wanted, animate=False, immediate=True, force=True)


class Paragraph(Static):
    """Prose that takes the lines it needs: the guidance, and the message under it."""

    _shown: tuple[Text, int | None] = Text(), None

    def show(self, text: Text, rows: int | None = None) -> None:
        """Laying the screen out is slow, so that is done only when the number of lines changes."""
        before, self._shown = self.lines_needed(), (text, rows)
        self.update(self._cut(text, rows) if rows and self.size.width else text, layout=False)
        if self.lines_needed() != before:
            self.refresh(layout=True)

    def on_resize(self) -> None:
        self.show(*self._shown)

    def _cut(self, text: Text, rows: int) -> Text:
        """The longest paragraph gives way first. If there are too many, the last ones go."""
        width = self.size.width
        paragraphs = [list(each.wrap(self.app.console, width)) for each in text.split()][:rows]
        for _ in range(sum(map(len, paragraphs)) - rows):
            if len(lines := max(paragraphs, key=len)) > 1:
                lines.pop()
                lines[-1].rstrip()
                lines[-1].truncate(width - 1, overflow="crop")
                lines[-1].append("…")
        return Text("\n").join(line for lines in paragraphs for line in lines)

    def lines_needed(self) -> int:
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


class Page(ModalScreen[None]):
    """A page to read and close: help, an explanation, or what an export left out."""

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
