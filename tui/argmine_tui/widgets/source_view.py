"""The source text with its spans. Only the visible lines are ever drawn."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

from rich.cells import cell_len, set_cell_size, split_graphemes
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from argmine.text.quotes import Fragment, Span
from argmine.text.words import printable
from argmine_tui.drawing import Highlight, Key, Look
from argmine_tui.widgets.panes import scroll_to_show

_GUTTER = 10
_BUCKET = 512  # characters of text whose spans are listed together


class SourceView(ScrollView, can_focus=False, inherit_bindings=False):
    """The margin names the statements that start on each line, so colour never tells alone."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {
        f"source--{part}"
        for part in (
            *("margin", "statement", "proposal", "cue", "open-cue", "overlap"),
            *("neighbour", "current", "cursor", "label", "set-aside"),
        )
    }
    # These styles are laid over one another, which drops transparency: use solid colours only.
    DEFAULT_CSS = """
    SourceView {
        overflow-x: hidden; overflow-y: scroll; scrollbar-size-vertical: 1;
        background: $background;
        & > .source--margin { color: $text-secondary; }
        & > .source--set-aside { text-style: dim; }
        & > .source--statement { text-style: underline; }
        & > .source--proposal { text-style: italic; }
        & > .source--cue { color: $text-success; text-style: bold; }
        & > .source--open-cue { color: $text-warning; text-style: bold italic; }
        & > .source--overlap { background: $secondary-muted; text-style: bold; }
        & > .source--neighbour { background: $accent-muted; }
        & > .source--current { color: $text-primary; background: $background; text-style: reverse; }
        & > .source--cursor { color: $text-accent; text-style: bold underline reverse; }
        & > .source--label { color: $text-error; text-style: bold reverse; }
    }
    """

    @dataclass
    class Clicked(Message):
        offset: int

    @dataclass
    class Dragged(Message):
        start: int
        end: int

    def __init__(self) -> None:
        super().__init__()
        self.wrapped = Wrapped("", 80)
        self._look_of: Callable[[Key], Look] = lambda _: "statement"
        self._spans: Mapping[Key, Span] = {}
        self._buckets: dict[int, list[tuple[int, int, Key]]] = {}
        self._set_aside: Span = ()
        self._light = Highlight()
        self._styles: dict[tuple[str, ...], Style] = {}
        self._text = ""
        self._within: Fragment | None = None
        self._pressed: int | None = None
        self._dragging = False

    def show(
        self,
        text: str,
        spans: Mapping[Key, Span],
        look_of: Callable[[Key], Look],
        set_aside: Span = (),
        within: Fragment | None = None,
    ) -> None:
        self._within = within
        self._text, self._look_of, self._set_aside = text, look_of, set_aside
        self._wrap()
        if spans is not self._spans and spans != self._spans:
            self._buckets = defaultdict(list)
            for key, span in spans.items():
                for start, end in span:
                    for bucket in range(start // _BUCKET, min(end, len(text)) // _BUCKET + 1):
                        self._buckets[bucket].append((start, end, key))
        self._spans = spans
        self.refresh()

    def light(self, light: Highlight) -> None:
        self._light = light
        self._reveal()
        self.refresh()

    def visible_text(self) -> tuple[int, int]:
        top, last = self.scroll_offset.y, len(self.wrapped) - 1
        bottom = top + max(1, self.size.height) - 1
        return self.wrapped.bounds(min(top, last))[0], self.wrapped.bounds(min(bottom, last))[1]

    def on_resize(self) -> None:
        self._wrap()
        self.call_after_refresh(self._reveal)

    def _wrap(self) -> None:
        width = self.scrollable_content_region.width - _GUTTER - 1
        shown = self.wrapped.text, self.wrapped.width, self.wrapped.within
        if width > 0 and (self._text, max(2, width), self._within) != shown:
            self.wrapped = Wrapped(self._text, width, self._within)
            self.virtual_size = Size(0, len(self.wrapped))

    def _reveal(self) -> None:
        if self.size.height and (
            span := self._light.cursor or self._light.current or self._light.shown
        ):
            first, last = self.wrapped.line_of(span[0][0]), self.wrapped.line_of(span[-1][1] - 1)
            scroll_to_show(self, first, last)

    def _fragments(self, start: int, end: int) -> list[tuple[int, int, Key]]:
        buckets = (self._buckets.get(b, ()) for b in range(start // _BUCKET, end // _BUCKET + 1))
        found = dict.fromkeys(
            f for bucket in buckets for f in bucket if f[0] < end and f[1] > start
        )
        return sorted(found, key=lambda fragment: fragment[:2])

    def render_line(self, y: int) -> Strip:
        line, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        if line >= len(self.wrapped):
            return Strip.blank(width, self._style(()))
        start, end = self.wrapped.bounds(line)
        fragments = self._fragments(start, end)
        segments = [Segment(self._margin(start, end, fragments), self._style(("margin",)))]
        for first, last, looks in self._runs(start, end, fragments):
            words = printable(self.wrapped.text[first:last])
            if letter := self._light.jump_labels.get(first):
                words = letter.ljust(cell_len(words))
            segments.append(Segment(words, self._style(looks)))
        return Strip(segments).adjust_cell_length(width, self._style(()))

    def _runs(
        self, start: int, end: int, fragments: list[tuple[int, int, Key]]
    ) -> Iterator[tuple[int, int, tuple[str, ...]]]:
        """The stretches of a line that look alike, each with its styles from the bottom up."""
        light = self._light
        layers = [(a, b, "set-aside") for a, b in self._set_aside if a < end and start < b]
        layers += [(a, b, self._look_of(k)) for a, b, k in fragments]
        layers += [(a, b, "neighbour") for a, b, key in fragments if key in light.neighbours]
        layers += [(a, b, "current") for a, b in light.current]
        layers += [(a, b, "cursor") for a, b in light.cursor]
        layers += [(at, at + 1, "label") for at in light.jump_labels]
        edges = {start, end, *(at for layer in layers for at in layer[:2] if start < at < end)}
        for first, last in pairwise(sorted(edges)):
            looks = [look for a, b, look in layers if a <= first and last <= b]
            if looks.count("statement") > 1:
                looks.insert(0, "overlap")
            yield first, last, tuple(dict.fromkeys(looks))

    def _margin(self, start: int, end: int, fragments: list[tuple[int, int, Key]]) -> str:
        roles = self._light.neighbours
        ids = [key for at, _, key in fragments if isinstance(key, str) and at >= start]
        ids = sorted(dict.fromkeys(ids), key=lambda id: id not in roles)
        names = [self._name_of(id) for id in ids]
        margin = " ".join(names)
        if not names and any(a < end - 1 and start < b for a, b in self._set_aside):
            margin = "aside"
        while len(margin) > _GUTTER - 2 and len(names) > 1:
            names.pop()
            margin = " ".join(names) + "+"
        return f" {set_cell_size(printable(margin), _GUTTER - 2)} "

    def _name_of(self, id: str) -> str:
        name = f"{role}:{id}" if (role := self._light.neighbours.get(id)) else id
        return f"{name}?" if self._look_of(id) == "proposal" else name

    def _style(self, looks: tuple[str, ...]) -> Style:
        if looks not in self._styles:
            parts = (self.get_component_rich_style(f"source--{n}", partial=True) for n in looks)
            self._styles[looks] = sum(parts, self.rich_style)
        return self._styles[looks]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._styles = {}

    def _offset_under(self, event: events.MouseEvent) -> int:
        cell = event.get_content_offset_capture(self)
        return self.wrapped.offset_at(cell.y + self.scroll_offset.y, cell.x - _GUTTER)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed, self._dragging = self._offset_under(event), False
        self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._pressed is not None:
            self._drag_to(self._offset_under(event))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        if self._pressed is not None:
            self._drag_to(self._offset_under(event))
            if not self._dragging:
                self.post_message(self.Clicked(self._pressed))
        self._pressed = None

    def _drag_to(self, offset: int) -> None:
        if self._pressed is not None and (self._dragging or offset != self._pressed):
            self._dragging = True
            self.post_message(self.Dragged(self._pressed, offset))


class Wrapped:
    """A text broken into screen lines, with the way between offsets and cells."""

    def __init__(self, text: str, width: int, within: Fragment | None = None) -> None:
        """`within` is the only part to be shown. It consists of whole lines."""
        self.text, self.within = text, within
        first, self._end = within or (0, len(text))
        self.width = width = max(2, width)
        self._starts = [first]
        while (start := self._next_line(self._starts[-1])) < self._end:
            self._starts.append(start)

    def __len__(self) -> int:
        return len(self._starts)

    def _next_line(self, start: int) -> int:
        # One character more than fits, since a space or a line feed there may hang over the edge.
        ahead = self.text[start : start + self.width + 1]
        fits = self.width
        if not (
            ahead.isascii() or (ahead[-1].isascii() and cell_len(printable(ahead[:fits])) <= fits)
        ):
            fits = max(1, _index_at(printable(ahead), fits))
        if (feed := ahead.find("\n", 0, fits + 1)) >= 0:
            return start + feed + 1
        if fits >= len(ahead):
            return start + len(ahead)
        return start + (ahead.rfind(" ", 0, fits + 1) + 1 or fits)

    def bounds(self, line: int) -> tuple[int, int]:
        end = self._starts[line + 1] if line + 1 < len(self._starts) else self._end
        return self._starts[line], end

    def line_of(self, offset: int) -> int:
        return max(0, bisect_right(self._starts, offset) - 1)

    def cell_of(self, offset: int) -> tuple[int, int]:
        """The line and the column of an offset."""
        line = self.line_of(offset)
        return line, cell_len(printable(self.text[self._starts[line] : offset]))

    def place_for_label(self, offset: int) -> int:
        """The space before a word, where there is one on its line, so that no letter is hidden."""
        _, column = self.cell_of(offset)
        return offset - 1 if column and self.text[offset - 1] == " " else offset

    def offset_at(self, line: int, column: int) -> int:
        """The character in a cell; past the end of a line, its last visible one."""
        start, end = self.bounds(max(0, min(line, len(self) - 1)))
        shown = printable(self.text[start:end]).rstrip()
        return start + min(_index_at(shown, column), max(0, len(shown) - 1))


def _index_at(line: str, column: int) -> int:
    """Where the character that covers a column starts, however wide and of how many parts."""
    cells = 0
    for start, _, width in split_graphemes(line)[0]:
        cells += width
        if cells > column:
            return start
    return len(line)
