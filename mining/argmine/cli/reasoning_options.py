"""The options that the commands which reason share."""

from collections.abc import Callable
from typing import get_args, get_type_hints

import click

from argmine import Options
from argmine.cli.common import Command, NumberRange, together


def choice_option(name: str, purpose: str) -> Callable[[Command], Command]:
    """An option for one of the choices in Options. Its value is None unless it is given."""
    return click.option(
        "--" + name.replace("_", "-"),
        type=click.Choice(get_args(get_type_hints(Options)[name]), case_sensitive=False),
        help=f"{purpose} [default: {getattr(Options(), name)}].",
    )


min_confidence_option = click.option(
    "--min-confidence",
    type=NumberRange(0, 1),
    metavar="C",
    help="Leave out objections in which the annotator has less confidence than this [default: "
    f"{Options().min_confidence}].",
)
author_only_option = click.option(
    "--author-only",
    is_flag=True,
    help="Use only what the author argues. Leave out the statements and critical questions that "
    "the analyst added.",
)

draft_option = click.option(
    "--draft",
    is_flag=True,
    help="Take all proposals as if they were accepted. The result says that it is unchecked.",
)


reasoning_options = together(
    choice_option(
        "semantics",
        "The rule for which sets of arguments count as extensions. grounded gives the one "
        "most cautious set, and preferred gives every largest set that can be defended",
    ),
    choice_option(
        "framework",
        "With structured, a conclusion depends on its reasons. With claims, reasons are "
        "ignored and only objections count",
    ),
    choice_option(
        "preference",
        "How to find the stronger side of an objection: by the ratings of each argument's "
        "last step, by those of all its steps, or by one aspect of the evidence after another",
    ),
    choice_option(
        "set_comparison",
        "Where a side has several ratings, elitist uses its lowest and democratic its highest",
    ),
    min_confidence_option,
)
