"""Link targets for the statements of a graph, or of a bare text."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from argmine.document.model import Graph, Stance
from argmine.suggest.engine import Passage, Suggester
from argmine.text.quotes import Fragment, Span

# How many statements on each side of one are ranked for it.
REACH = 8
MAIN_CLAIM = "This is a main claim of the text."

_Links = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Target:
    """A statement that another may bear on."""

    id: str
    against: bool
    why: str


def rank_targets(suggester: Suggester, text: str, graph: Graph, source_id: str) -> list[Target]:
    """What a statement may bear on, best first: its neighbours and the main claims.

    What it already bears on is left out, and what would close a circle comes last.
    """
    order = in_text_order(graph)
    near = []
    if source_id in order:
        around = neighbourhood(order.index(source_id), len(order))
        near = order[around.start : around.stop]
    links = bears_on(graph, {source_id, *near, *graph.main_claims})
    targets = _in_the_text(suggester, text, graph, source_id, near, links) if near else {}
    for id in graph.main_claims:
        if id in graph.statements:
            targets.setdefault(id, Target(id, False, MAIN_CLAIM))
    for id in (source_id, *links.get(source_id, ())):
        targets.pop(id, None)
    return sorted(targets.values(), key=lambda target: _leads_to(target.id, source_id, links))


def _in_the_text(
    suggester: Suggester,
    text: str,
    graph: Graph,
    source_id: str,
    near: Sequence[str],
    links: _Links,
) -> dict[str, Target]:
    wanted = {*near, *graph.main_claims, *(target for found in links.values() for target in found)}
    ids = in_text_order(
        Graph({id: graph.statements[id] for id in sorted(wanted) if id in graph.statements})
    )
    number = {id: index for index, id in enumerate(ids)}
    passage = Passage(
        text,
        suggester.paragraphs(text),
        [extent(graph.statements[id].at) for id in ids],
        [number[id] for id in graph.main_claims if id in number],
        {number[id]: number[to] for id in ids for to in links.get(id, ()) if to in number},
    )
    [ranking] = suggester.targets(passage, [number[source_id]])
    return {
        ids[target]: Target(ids[target], target in ranking.against, ranking.why.get(target, ""))
        for target in ranking.order
    }


def rankings(suggester: Suggester, text: str, places: Sequence[Fragment]) -> list[list[int]]:
    """Each statement's targets, best first. A statement is named by its index in `places`."""
    order = sorted(range(len(places)), key=places.__getitem__)
    passage = Passage(text, suggester.paragraphs(text), sorted(places))
    found: list[list[int]] = [[] for _ in places]
    for index, ranking in zip(order, suggester.targets(passage, range(len(order))), strict=True):
        found[index] = [order[target] for target in ranking.order]
    return found


def neighbourhood(index: int, count: int) -> range:
    """The statements around one. Near an end of the text it reaches further the other way."""
    first = max(0, min(index - REACH, count - 2 * REACH - 1))
    return range(first, min(count, first + 2 * REACH + 1))


def in_text_order(graph: Graph) -> list[str]:
    """The statements that stand in the text, which reconstructed ones do not."""
    starts = {id: statement.at[0] for id, statement in graph.statements.items() if statement.at}
    return sorted(starts, key=starts.__getitem__)


def extent(span: Span) -> Fragment:
    """A span from its start to its end, gaps included."""
    return span[0][0], span[-1][1]


def bears_on(graph: Graph, ids: Set[str]) -> dict[str, list[str]]:
    """What each of some statements argues for or against. Undercutting aims at a premise."""
    links = graph.links
    found: dict[str, list[str]] = {}
    for link in links.values():
        # Asking every link for its `inputs` would cost more than the ranking itself.
        main = (link.source,) if isinstance(link, Stance) else (link.premise, link.lever_statement)
        if link.joint_with or not ids.isdisjoint(main):
            targets = links[link.target].inputs if link.target in links else (link.target,)
            for id in link.inputs:
                if id in ids:
                    found.setdefault(id, []).extend(targets)
    return found


def _leads_to(start: str, goal: str, links: _Links) -> bool:
    reached = {start}
    for _ in range(REACH):
        reached = {target for id in reached for target in links.get(id, ())}
        if goal in reached:
            return True
    return False
