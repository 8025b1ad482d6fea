"""The pairs of statements in a debate that a person should look at."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from argmine.document.debate import brought_graphs
from argmine.document.joining import claims_by_instance
from argmine.document.model import Document, Graph
from argmine.document.outline import voiced
from argmine.document.qualified import key_of
from argmine.document.readings import changes_of, graph_of
from argmine.document.voices import is_analysts
from argmine.matching.letters import Relation
from argmine.matching.matcher import Matcher, Neighbour, matcher_for, neighbours
from argmine.storage.settings import Settings

_NEIGHBOURS = 3


@dataclass(frozen=True)
class ProposedPair:
    """Two statements of different documents. `relation` is `same`, `opposed` or `related`.

    `score` is the similarity of their `wordings`, from 0 to 1. A wording names its speaker, if any.

    >>> import argmine
    >>> pair = argmine.match(argmine.example("debate"))[0]
    >>> pair.a.split(":")[0], pair.b.split(":")[0]
    ('editorial', 'reply')
    """

    a: str
    b: str
    relation: Relation
    score: float
    wordings: tuple[str, str] = field(default=("", ""), repr=False, compare=False)


def proposed_pairs(
    debate: Document, reading: str | None, settings: Settings, matcher: Matcher | None = None
) -> list[ProposedPair]:
    """Best first, after those of main claims. `open_pairs` leaves out the ones that are decided."""
    graph, matcher = graph_of(debate, reading), matcher or matcher_for(settings)
    ids = [id for id, each in graph.statements.items() if key_of(id) and not is_analysts(each)]
    texts, main = [graph.statements[id].text for id in ids], _main_claims(debate, graph, reading)
    numbers = {key: number for number, key in enumerate(debate.documents)}
    groups = [numbers[key_of(id)] for id in ids]
    if len(set(groups)) < 2:
        return []
    vectors = matcher.vectors_of(texts)
    found = [
        each for each in neighbours(vectors, groups, _NEIGHBOURS) if each.score >= matcher.related
    ]
    # Main claims may well bear on each other though they have few words in common.
    if rows := [row for row, id in enumerate(ids) if id in main]:
        among = neighbours(
            [each[rows] for each in vectors], [groups[row] for row in rows], _NEIGHBOURS
        )
        found += (Neighbour(rows[text], rows[other], score) for text, other, score in among)
    scores = {(min(a, b), max(a, b)): score for a, b, score in found}
    distinct = [Neighbour(a, b, score) for (a, b), score in scores.items()]
    distinct.sort(key=lambda n: (-(ids[n.text] in main) - (ids[n.other] in main), -n.score, n))
    said = [voiced(graph.statements[id]) for id in ids]
    relations = matcher.relations(texts, distinct)
    return [
        ProposedPair(ids[a], ids[b], relation, score, (said[a], said[b]))
        for (a, b, score), relation in zip(distinct, relations, strict=True)
    ]


def _main_claims(debate: Document, graph: Graph, reading: str | None) -> set[str]:
    """Those of the documents, and those of the debate with their instances."""
    brought = brought_graphs(debate, changes_of(debate, reading).use).values()
    instances = (each for id in graph.main_claims for each in graph.statements[id].instances)
    return {*graph.main_claims, *instances, *(id for each in brought for id in each.main_claims)}


def open_pairs(
    pairs: Sequence[ProposedPair], debate: Document, reading: str | None
) -> list[ProposedPair]:
    """Without the pairs that are linked or rejected. A claim's instances count as one statement."""
    graph = graph_of(debate, reading)
    claim_of = claims_by_instance(graph)

    def claims(ids: Iterable[str]) -> frozenset[str]:
        return frozenset(claim_of.get(id, id) for id in ids)

    decided = {*map(claims, _linked(graph)), *(claims(pair.ends) for pair in debate.rejected)}
    found: dict[frozenset[str], ProposedPair] = {}
    for pair in pairs:
        ends = claims((pair.a, pair.b))
        if len(ends) == 2 and ends not in decided and ends <= graph.statements.keys():
            found.setdefault(ends, pair)
    return list(found.values())


def _linked(graph: Graph) -> Iterator[tuple[str, str]]:
    links = graph.links
    for link in links.values():
        # To undercut a connector is to object to its conclusion.
        target = links[link.target].target if link.target in links else link.target
        yield from ((id, target) for id in link.inputs)
    for issue in graph.issues.values():
        yield from combinations(issue.positions, 2)
