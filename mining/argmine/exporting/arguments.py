"""Describing a framework, whose nodes are arguments and not always statements."""

from argmine.document.model import Graph
from argmine.reasoning.arguments import Argument, Argumentation
from argmine.text.display import counted


def wording(graph: Graph, argument: Argument) -> str:
    if argument.conclusion:
        statement = graph.statements[argument.conclusion]
        return statement.text or statement.span or argument.conclusion
    if stance := graph.stances.get(argument.top):
        return f"{' and '.join(stance.inputs)} {stance.type} {stance.target}."
    return f"The step {argument.top} holds."


def unused_entries(graph: Graph, built: Argumentation) -> tuple[str, ...]:
    """The entries of which the framework shows no trace, as losses."""
    used = {attack.stance for attack in built.attacks if attack.defeats}
    used.update(id for argument in built.arguments for id in (argument.top, argument.conclusion))
    sections = {
        "statement": graph.statements,
        "connector": graph.connectors,
        "stance": graph.stances,
    }
    return tuple(
        f"{counted(number, noun)} with no part in the framework"
        for noun, section in sections.items()
        if (number := len(section.keys() - used))
    )
