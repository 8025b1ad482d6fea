"""A key and what it does. The key bar, the help and the palette are all made from these."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

# A plain function, or a dialog that has been given its arguments.
Action = Callable[[], Awaitable[object] | None]


class Command(NamedTuple):
    keys: str  # one or several, separated by commas
    label: str
    help: str  # without it, the command is listed nowhere
    run: Action
    in_key_bar: bool = True
    key_display: str | None = None


# A command that only the help and the palette list.
rare_command = partial(Command, in_key_bar=False)
