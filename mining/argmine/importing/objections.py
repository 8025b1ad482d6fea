"""Objections that an author raises and overrules.

An essay concedes a point and keeps its conclusion, often without a word of answer. Most formats
record only the attack, which would then defeat the author's own main claim.
"""

from dataclasses import replace

from argmine.document.model import Graph
from argmine.document.readings import graph_of
from argmine.importing.account import Imported
from argmine.reasoning.evaluation import Evaluation
from argmine.text.display import shorten


def with_objections_outweighed(imported: Imported) -> Imported:
    """Mark the unanswered objections that would defeat a main claim, and say so."""
    document = imported.document
    if not (document.main_claims and document.stances):
        return imported
    evaluation = Evaluation(graph_of(document))
    if evaluation.refusal:
        notice = f"no objection was marked as outweighed, because {evaluation.refusal}"
        return replace(imported, notices=(*imported.notices, notice))
    graph, fallen = evaluation.graph, evaluation.fallen_claims
    felling = evaluation.grounds.felling(fallen) if fallen else {}
    firm = _never_conceded(graph)
    found = {id for id in felling if firm.isdisjoint(graph.stances[id].inputs)}
    if not found:
        return imported
    marked = {id: replace(s, outweighed=True) for id, s in graph.stances.items() if id in found}
    ids, claims = (shorten(", ".join(each), 200) for each in (marked, fallen))
    notice = (
        f"marked {ids} as outweighed. Otherwise the main claim ({claims}) would fall to what its "
        "own author concedes. To let every objection count, add --keep-objections."
    )
    return replace(
        imported,
        document=replace(document, stances={**document.stances, **marked}),
        notices=(*imported.notices, notice),
        outweighed=tuple(marked),
    )


def _never_conceded(graph: Graph) -> set[str]:
    """Nobody overrules their own main claim, or what another party to a discussion says."""
    claimants = {graph.statements[claim].speaker for claim in graph.main_claims}
    if "" in claimants:  # the author, who may quote others only to overrule them
        return set(graph.main_claims)
    others = (id for id, each in graph.statements.items() if each.speaker not in ("", *claimants))
    return {*graph.main_claims, *others}
