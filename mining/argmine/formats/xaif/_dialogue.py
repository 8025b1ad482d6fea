"""Speakers in AIF's own terms: a participant says a locution, which asserts a statement."""

from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

from argmine.document.joining import instances_of
from argmine.document.model import Graph
from argmine.formats.xaif._analysis import Analysis
from argmine.importing.account import Item
from argmine.text.source import canonical


class Locution(NamedTuple):
    statement: str
    speaker: str
    text: str


def locutions_of(graph: Graph) -> list[Locution]:
    """A claim has one for each of its instances that has a speaker."""
    return [
        Locution(id, each.speaker, canonical(f"{each.speaker}: {each.text}"))
        for id in graph.statements
        for each in instances_of(graph, id).values()
        if each.speaker
    ]


def without_our_locutions(analysis: Analysis, texts: Container[str]) -> Analysis:
    """They add nothing to the graph. OVA drops them outside its dialogue mode, which is no edit."""
    nodes = analysis.nodes
    ours = {key for key, node in nodes.items() if node.type == "L" and node.text in texts}
    ends = {end for start, end in analysis.edges if start in ours and end in nodes}
    ours |= {key for key in ends if (nodes[key].type, nodes[key].text) == ("YA", "Asserting")}
    return replace(
        analysis,
        nodes={key: node for key, node in nodes.items() if key not in ours},
        edges=[edge for edge in analysis.edges if ours.isdisjoint(edge)],
        others=[*analysis.others, *(Item(key, "other", "merged") for key in nodes if key in ours)],
    )
