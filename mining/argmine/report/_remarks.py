"""What a file records about a statement or a link, in a few words each."""

from collections.abc import Iterator

from argmine.document.argument_types import Classification, type_of
from argmine.document.data import to_data
from argmine.document.model import Stance, Statement


def on_statement(statement: Statement, *, quoting: bool) -> Iterator[str]:
    """`quoting` adds the span, for a page that lacks the text."""
    if statement.reconstructed:
        yield "reconstructed: not in the text"
    if statement.axiom:
        yield "axiom"
    if statement.origin:
        yield f"origin: {statement.origin}"
    if statement.evidence:
        axes = to_data(statement.evidence).items()
        given = (f"{axis} {value}" for axis, value in axes if not axis.startswith("x-"))
        yield ", ".join(given).replace("_", " ")
    if statement.span and quoting:
        yield f"“{statement.span}”"
    yield statement.context


def on_type(found: Classification | None) -> Iterator[str]:
    if found:
        details = [
            found.type,
            f"by a {found.by}",
            "" if found.confidence is None else f"confidence {found.confidence:.2f}",
            f"runner-up {found.runner_up}" if found.runner_up else "",
            "stale" if found.stale else "",
        ]
        yield f"type: {type_of(found.type).name} ({', '.join(filter(None, details))})"


def on_stance(stance: Stance) -> Iterator[str]:
    if stance.question:
        yield f"from the critical question “{stance.question}”"
    if stance.confidence is not None:
        yield f"confidence {stance.confidence:g}"
    if stance.conditions_differ:
        yield f"conditions differ: {stance.conditions_differ}"
