"""The options that the commands which reason share, and how they meet `argmine.toml`."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from argmine.reasoning.options import CHOICES, DEFAULTS, Options, options_from
from argmine.storage.settings import settings_for

Command = TypeVar("Command", bound=Callable[..., Any])


class NumberRange(click.FloatRange):
    """Unlike its parent, it does not take nan to lie in every range."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail("nan is not a number.", param, ctx)
        return number


def choice_option(name: str, purpose: str) -> Callable[[Command], Command]:
    """An option for one of the choices in Options. Its value is None unless it is given."""
    return click.option(
        "--" + name.replace("_", "-"),
        type=click.Choice(CHOICES[name], case_sensitive=False),
        help=f"{purpose} [{getattr(DEFAULTS, name)}].",
    )


min_confidence_option = click.option(
    "--min-confidence",
    type=NumberRange(0, 1),
    metavar="C",
    help=f"Leave out stances with a lower confidence [{DEFAULTS.min_confidence}].",
)
author_only_option = click.option(
    "--author-only", is_flag=True, help="Leave out the analyst's own statements and questions."
)
timeout_option = click.option(
    "--timeout",
    type=NumberRange(min=0, min_open=True),
    metavar="SECONDS",
    help="Give up on a search for extensions after this long.",
)


def reasoning_options(command: Command) -> Command:
    """Add the five shared options. The command takes them as `**choices`, for `options_for`."""
    options: list[Callable[[Command], Command]] = [
        choice_option("semantics", "Which extensions to compute"),
        choice_option("framework", "Build arguments from connectors, or let claims stand alone"),
        choice_option("preference", "Which ratings to compare in an attack"),
        choice_option("set_comparison", "Let a side's lowest rating decide, or its highest"),
        min_confidence_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def options_for(path: Path, choices: Mapping[str, Any]) -> Options:
    """The options for a file: the command line's choices over its `argmine.toml`."""
    return options_from(settings_for(path), **choices)
