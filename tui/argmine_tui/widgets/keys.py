"""Key bindings that explain themselves, and what happens when their action is refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any, Protocol, runtime_checkable

from textual.binding import ActiveBinding, Binding
from textual.screen import Screen

from argmine.errors import ArgmineError
from argmine.text.display import printable_lines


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
