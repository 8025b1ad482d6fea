"""Which verdicts change on the way through AIF."""

from collections.abc import Mapping

from argmine.document.model import Graph
from argmine.reasoning.arguments import TooManyArgumentsError
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import DEFAULTS, Options

_LISTED = 20


def verdicts_of(graph: Graph, options: Options = DEFAULTS) -> Mapping[str, str]:
    """Each statement's status. A graph that is too large to evaluate has none to compare."""
    try:
        return Evaluation(graph, options).statuses
    except TooManyArgumentsError:
        return {}


def changes(before: Mapping[str, str], after: Mapping[str, str]) -> str:
    """Such as: S1 from accepted to defeated, S2 from undecided to accepted."""
    return listed(
        [
            f"{id} from {status} to {after[id]}"
            for id, status in before.items()
            if after.get(id, status) != status
        ]
    )


def listed(phrases: list[str]) -> str:
    more = f" and {len(phrases) - _LISTED:,} more" if phrases[_LISTED:] else ""
    return ", ".join(phrases[:_LISTED]) + more
