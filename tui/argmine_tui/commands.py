"""A key and what it does. The key bar, the help and the palette are all made from these."""

from collections.abc import Awaitable, Callable, Iterable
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


def one_for_each_key(commands: Iterable[Command]) -> list[Command]:
    """Leave out a command whose keys are all taken by earlier ones."""
    kept: list[Command] = []
    taken: set[str] = set()
    for command in commands:
        if not taken.issuperset(keys := command.keys.split(",")):
            kept.append(command)
            taken.update(keys)
    return kept


# A command that only the help and the palette list.
rare_command = partial(Command, in_key_bar=False)
