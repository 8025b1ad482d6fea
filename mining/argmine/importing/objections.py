"""Objections that an author raises and overrules.

An essay concedes a point and keeps its conclusion, often without a word of answer. Most formats
record only the attack, which would then defeat the author's own main claim.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from argmine.document.model import Graph, Stance
from argmine.document.readings import graph_of
from argmine.errors import ArgmineError
from argmine.importing.account import Imported
from argmine.reasoning.evaluation import Evaluation
from argmine.text.display import shorten


def with_objections_outweighed(imported: Imported) -> Imported:
    """Mark the unanswered objections that would defeat a main claim, and say so."""
    document = imported.document
    if not (document.main_claims and document.stances):
        return imported
    try:
        before = Evaluation(graph := graph_of(document)).statuses
    except ArgmineError as error:
        notice = f"no objection was marked as outweighed, because {error}"
        return replace(imported, notices=(*imported.notices, notice))
    fallen = [id for id in graph.main_claims if before[id] in ("defeated", "unsupported")]
    found = set(_unanswered(graph, fallen, _holding(graph, before)))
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


def _holding(graph: Graph, status: Mapping[str, str]) -> set[str]:
    """The accepted statements, and the links from them that count and are not undercut."""
    holding = {id for id in graph.statements if status[id] == "accepted"}
    undercut = set()
    # `assemble` puts each stance after its target, so backwards its undercutters come first.
    for id, link in reversed(graph.links.items()):
        idle = isinstance(link, Stance) and not _attacks(link)
        if not idle and id not in undercut and holding.issuperset(link.inputs):
            holding.add(id)
            if isinstance(link, Stance):
                undercut.add(link.target)
    return holding


def _unanswered(graph: Graph, fallen: list[str], holding: set[str]) -> Iterator[str]:
    """Go from the fallen claims through what fell with them, to the objections at the root."""
    links = graph.links
    attacks, reasons = defaultdict(list), defaultdict(list)
    for id, link in links.items():
        if not isinstance(link, Stance):
            reasons[link.target].append(id)
        elif _attacks(link):
            attacks[link.target].append(id)
    pending, seen, firm = list(fallen), set(), _never_conceded(graph)
    while pending:
        if (id := pending.pop()) in seen or id in holding:
            continue
        seen.add(id)
        if id in links:
            pending += links[id].inputs
        elif holding.isdisjoint(reasons[id]):  # one reason that holds is enough
            pending += reasons[id]
        for objection in filter(holding.__contains__, attacks[id]):
            sources = links[objection].inputs
            answers = [answer for part in (objection, *sources) for answer in attacks[part]]
            if not holding.issuperset(answers):
                pending += answers  # an answer fell too, so the cause lies further down
            elif firm.isdisjoint(sources):
                yield objection


def _never_conceded(graph: Graph) -> set[str]:
    """Nobody overrules their own main claim, or what another party to a discussion says."""
    claimants = {graph.statements[claim].speaker for claim in graph.main_claims}
    if "" in claimants:  # the author, who may quote others only to overrule them
        return set(graph.main_claims)
    others = (id for id, each in graph.statements.items() if each.speaker not in ("", *claimants))
    return {*graph.main_claims, *others}


def _attacks(stance: Stance) -> bool:
    return stance.type != "explains" and not stance.outweighed
