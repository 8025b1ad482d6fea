"""Key bindings that explain themselves, and the bar that shows them."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any, Protocol, runtime_checkable

from rich.text import Text
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widget import Widget

from argmine.errors import ArgmineError
from argmine.text.words import printable_lines
from argmine_tui.drawing import plain


def key(keys: str, action: str, label: str, help: str, *, show: bool = True) -> Binding:
    """A binding with a label for the key bar, and a sentence for the help and the palette."""
    return Binding(keys, action, label, show=show, tooltip=help)


LEARN_KEY = key("T", "app.learn", "learn", "Fit the suggestions to the project's finished files.")


@runtime_checkable
class Speaks(Protocol):
    def say(self, text: str, *, alarm: bool = False) -> None: ...


@contextmanager
def refusals_shown(screen: Screen[Any]) -> Iterator[None]:
    """What the library refuses ends in a message on the screen, and the app goes on."""
    try:
        yield
    except ArgmineError as error:
        if isinstance(screen, Speaks):
            screen.say(str(error), alarm=True)
        else:
            screen.notify(printable_lines(str(error)), severity="error", markup=False)


def documented_bindings(screen: Screen[Any]) -> Iterator[ActiveBinding]:
    """The bindings of ours that apply now, each once however many keys it has."""
    seen = set()
    for node, group in groupby(screen.active_bindings.values(), lambda active: active.node):
        # Textual lists inherited bindings first, but a widget's own are the more useful.
        own = {binding.action for binding in Binding.make_bindings(node.BINDINGS)}
        for active in sorted(group, key=lambda active: active.binding.action not in own):
            binding = active.binding
            if binding.tooltip and not binding.system and binding.action not in seen:
                seen.add(binding.action)
                yield active


_ALWAYS = ("save", "reading", "next open", "undo", "help", "advice", "quit", "cancel")


class KeyBar(Widget):
    """The keys of the moment, on two lines. The ways on and out are always among them."""

    DEFAULT_CSS = "KeyBar { height: 2; background: $panel; }"

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Text:
        bindings = (active.binding for active in documented_bindings(self.screen))
        items = {
            binding.description: plain(
                (f" {self.app.get_key_display(binding)} ", "bold"), f"{binding.description} "
            )
            for binding in bindings
            if binding.show
        }
        last = Text().join(items.pop(label) for label in _ALWAYS if label in items)
        lines = [Text(), Text()]
        rooms = [self.size.width, self.size.width - last.cell_len]
        for item in items.values():
            for line, room in zip(lines, rooms, strict=True):
                if line.cell_len + item.cell_len <= room:
                    line.append_text(item)
                    break
        lines[1].align("left", max(0, rooms[1]))
        return Text("\n", no_wrap=True).join([lines[0], lines[1] + last])
