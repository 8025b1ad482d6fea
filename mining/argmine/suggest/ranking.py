"""Link targets for the statements of a graph."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

from argmine.document.model import Graph, Link, Stance
from argmine.suggest.engine import Passage, Ranking, Suggester
from argmine.text.quotes import Fragment, extent

# How many statements on each side of one are ranked for it.
REACH = 8
MAIN_CLAIM = "The target is a main claim of the text."

_Links = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Target:
    """A statement that another may bear on."""

    id: str
    against: bool
    why: str


def rank_targets(suggester: Suggester, text: str, graph: Graph, source_id: str) -> list[Target]:
    """What a statement may bear on, best first: its neighbours, its point and the main claims.

    What it already bears on is left out, and what would close a circle comes last.
    """
    ids, passage = passage_of(text, suggester.paragraphs(text), graph)
    source = ids.index(source_id) if source_id in ids else None
    near = [] if source is None else [ids[index] for index in neighbourhood(source, len(ids))]
    links = bears_on(graph, {source_id, *near, *graph.main_claims})
    targets = {}
    if source is not None:
        confirmed = links_among(ids, {id: links[id] for id in near if id in links})
        [ranking] = suggester.targets(replace(passage, confirmed=confirmed), [source])
        for to in ranking.order:
            targets[ids[to]] = Target(ids[to], to in ranking.against, ranking.why.get(to, ""))
    for id in graph.main_claims:
        if id in graph.statements:
            targets.setdefault(id, Target(id, False, MAIN_CLAIM))
    for id in (source_id, *links.get(source_id, ())):
        targets.pop(id, None)
    return sorted(targets.values(), key=lambda target: _leads_to(target.id, source_id, links))


def paragraph_points(suggester: Suggester, text: str, graph: Graph) -> list[str]:
    """The statement that makes each paragraph's point. The likeliest main claim is first."""
    ids, passage = passage_of(text, suggester.paragraphs(text), graph)
    return [ids[index] for index in suggester.points(passage)]


def passage_of(
    text: str, paragraphs: Sequence[Fragment], graph: Graph
) -> tuple[list[str], Passage]:
    """The IDs of the statements that stand in the text, and the passage that those make."""
    ids = in_text_order(graph)
    places = [extent(graph.statements[id].at) for id in ids]
    main_claims = [ids.index(id) for id in graph.main_claims if id in ids]
    return ids, Passage(text, paragraphs, places, main_claims)


def first_targets(rankings: Mapping[int, Ranking], confirmed: Mapping[int, int]) -> dict[int, int]:
    """For each source, the best target that closes no circle with those chosen before it.

    A target with a certainty is a link that the engine drew itself, and comes before its guesses.
    """
    # Each statement leads to the top of its tree. Shortcuts are left on the way, to keep it quick.
    above: dict[int, int] = {}

    def top(index: int) -> int:
        while index in above:
            above[index] = above.get(above[index], above[index])
            index = above[index]
        return index

    def link(source: int, targets: Sequence[int]) -> int | None:
        target = next((to for to in targets if top(to) != source), None)
        if target is not None:
            above[source] = target
        return target

    for source, target in confirmed.items():
        link(source, [target])
    chosen = {
        source: link(source, sorted(ranking.order, key=lambda to: to not in ranking.certainty))
        for source, ranking in rankings.items()
    }
    return {source: target for source, target in chosen.items() if target is not None}


def neighbourhood(index: int, count: int) -> range:
    """The statements around one. Near an end of the text it reaches further the other way."""
    first = max(0, min(index - REACH, count - 2 * REACH - 1))
    return range(first, min(count, first + 2 * REACH + 1))


def in_text_order(graph: Graph) -> list[str]:
    """The statements that stand in the text, which reconstructed ones do not."""
    starts = {id: statement.at[0] for id, statement in graph.statements.items() if statement.at}
    return sorted(starts, key=starts.__getitem__)


def bears_on(graph: Graph, ids: Set[str]) -> dict[str, list[str]]:
    """What each of some statements argues for or against."""
    found: dict[str, list[str]] = {}
    for link in graph.links.values():
        # Asking every link for its `inputs` would cost more than the ranking itself.
        main = (link.source,) if isinstance(link, Stance) else (link.premise, link.lever_statement)
        if link.joint_with or not ids.isdisjoint(main):
            for id in link.inputs:
                if id in ids:
                    found.setdefault(id, []).extend(aimed_at(graph, link))
    return found


def links_among(ids: Sequence[str], links: _Links) -> dict[int, int]:
    """A target for each source, where both are among the IDs, by their indexes there."""
    number = {id: index for index, id in enumerate(ids)}
    return {number[id]: number[to] for id in links for to in links[id] if to in number}


def aimed_at(graph: Graph, link: Link) -> Sequence[str]:
    """The statements that a link argues for or against. Undercutting aims at the premises."""
    return graph.links[link.target].inputs if link.target in graph.links else (link.target,)


def _leads_to(start: str, goal: str, links: _Links) -> bool:
    reached = {start}
    for _ in range(REACH):
        reached = {target for id in reached for target in links.get(id, ())}
        if goal in reached:
            return True
    return False
