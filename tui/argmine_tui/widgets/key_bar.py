"""The keys of the moment, on two lines. The ways on and out are always among them."""

from rich.text import Text
from textual.widget import Widget

from argmine_tui.text import plain
from argmine_tui.widgets.keys import documented_bindings

_ALWAYS = ("save", "reading", "next open", "undo", "help", "quit", "cancel")


class KeyBar(Widget):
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
