"""Describing a framework, whose nodes are arguments and not always statements."""

from argmine.document.model import Graph
from argmine.reasoning.arguments import Argument, Argumentation
from argmine.text.display import counted

# The nodes that only a framework of classes has, by kind. Each is about the entry in its `top`.
_HELPERS = {
    "inputs": "These inputs of {} hold together.",
    "choice": "One of these alternatives for {} holds.",
    "falls": "This part, which comes from {}, falls.",
    "no way": "None of these alternatives for {} holds.",
}


def role(graph: Graph, argument: Argument) -> str:
    if argument.conclusion:
        return f"argument for {argument.conclusion}"
    is_objection = argument.top in graph.stances and argument.kind not in _HELPERS
    return "objection" if is_objection else "step towards a class"


def wording(graph: Graph, argument: Argument) -> str:
    if argument.conclusion:
        statement = graph.statements[argument.conclusion]
        return statement.text or statement.span or argument.conclusion
    if argument.kind in _HELPERS:
        return _HELPERS[argument.kind].format(argument.top)
    if argument.top in graph.statements:
        return f"{argument.top} stands by itself."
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
