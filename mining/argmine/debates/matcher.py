"""Finding the statements that make the same claim, or opposed ones, in different documents."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy

from argmine.debates.letters import Relation, by_words, letter_vectors
from argmine.debates.sentence_models import Judge, embedder, inference_judge
from argmine.document.joining import brought_graphs, claims_by_instance
from argmine.document.model import Document, Graph, key_of
from argmine.document.outline import voiced
from argmine.document.proposals import DraftCount, draft_heading
from argmine.document.readings import changes_of, graph_of
from argmine.document.voices import is_analysts
from argmine.storage.project import Settings
from argmine.text.decoding import TooLargeError
from argmine.text.words import printable, shorten

# Every text is compared with every other.
TEXT_LIMIT = 100_000
# A statement is a sentence or two. More than this is not read, by a model either.
_LONGEST = 1000
# So many similarities are held at a time.
_CELLS = 4_000_000


class Neighbour(NamedTuple):
    text: int
    other: int
    score: float


@dataclass(frozen=True)
class Matcher:
    """Each of `vectors` gives a row of length 1 for each text, in a dense or a sparse matrix.

    A similarity is the sum of their cosines, each times its weight. It never decides a relation,
    since a claim and its opposite are as similar as two wordings of one claim.
    """

    vectors: Sequence[tuple[float, Callable[[Sequence[str]], Any]]]
    related: float  # the similarity from which texts are worth proposing
    # The `judge` is asked only about texts this similar, since it cannot tell what is unrelated.
    near: float
    judge: Judge | None = None

    def vectors_of(self, texts: Sequence[str]) -> list[Any]:
        if len(texts) > TEXT_LIMIT:
            raise TooLargeError(
                f"{len(texts):,} statements are over the limit of {TEXT_LIMIT:,} for matching. "
                "Split them by topic, and match each part by itself."
            )
        texts = [shorten(text, _LONGEST) for text in texts]
        return [vectors(texts) * weight**0.5 for weight, vectors in self.vectors]

    def relations(self, texts: Sequence[str], pairs: Sequence[Neighbour]) -> list[Relation]:
        def words(pair: Neighbour) -> tuple[str, str]:
            first, second = sorted(shorten(texts[each], _LONGEST) for each in pair[:2])
            return first, second

        found = {each: by_words(*each) for each in map(words, pairs)}
        near = {words(pair) for pair in pairs if pair.score >= self.near}
        if self.judge and (unsure := sorted(each for each in near if found[each] == "related")):
            found.update(zip(unsure, self.judge(unsure), strict=True))
        return [found[words(pair)] for pair in pairs]


def matcher_for(
    settings: Settings, embedding: str | None = None, nli: str | None = None
) -> Matcher:
    """A model that is named here overrides the settings', and is looked for from this folder."""
    named, matcher = settings.table("match"), Matcher([(1, letter_vectors)], related=0.15, near=0.3)
    if name := embedding or named.get("embedding"):
        model = embedder(name, Path() if embedding else settings.folder)
        # Letters still count, since a model makes little of names and rare terms.
        matcher = Matcher([(2 / 3, model), (1 / 3, letter_vectors)], related=0.33, near=0.4)
    if name := nli or named.get("nli"):
        matcher = replace(matcher, judge=inference_judge(name, Path() if nli else settings.folder))
    return matcher


def neighbours(vectors: Sequence[Any], groups: Sequence[int], count: int) -> Iterator[Neighbour]:
    """For each row, the most similar ones in other groups, best first. Ties go to the earlier."""
    group, size = numpy.asarray(groups), len(groups)
    sides = [(rows, rows.T.tocsr() if hasattr(rows, "tocsr") else rows.T) for rows in vectors]
    step = max(1, _CELLS // size)
    for start in range(0, size, step):
        products = (rows[start : start + step] @ columns for rows, columns in sides)
        table: Any = sum(each.toarray() if hasattr(each, "toarray") else each for each in products)
        for text, row in enumerate(table, start):
            row[group == group[text]] = 0
            least = numpy.partition(row, -count)[-count] if size > count else 0
            found = numpy.flatnonzero((row >= least) & (row > 0))
            for other in found[numpy.argsort(-row[found], kind="stable")][:count]:
                yield Neighbour(text, int(other), round(min(1.0, float(row[other])), 4))


# The pairs of statements in a debate that a person should look at.

_NEIGHBOURS = 3


@dataclass(frozen=True)
class ProposedPair:
    """Two statements of different documents. `relation` is `same`, `opposed` or `related`.

    `score` is the similarity of their `wordings`, from 0 to 1. A wording names its speaker, if any.
    A language model's pair is the debate's `proposal` of that ID, and its `score` is the model's
    certainty. It may also be an `issue`, or a `reply` of `a` to the link `b`.

    >>> import argmine
    >>> pair = argmine.match(argmine.example("debate"))[0]
    >>> pair.a.split(":")[0], pair.b.split(":")[0]
    ('editorial', 'reply')
    """

    a: str
    b: str
    relation: Relation | Literal["issue", "reply"]
    score: float
    wordings: tuple[str, str] = field(default=("", ""), repr=False, compare=False)
    proposal: str = field(default="", repr=False)
    why: str = field(default="", repr=False)
    # With `draft=True`: how much of the debate is only proposed, and which of these two are.
    draft: DraftCount | None = field(default=None, repr=False, compare=False, kw_only=True)
    proposed: tuple[str, ...] = field(default=(), repr=False, compare=False, kw_only=True)

    @property
    def caution(self) -> str:
        """What to say above the pairs, if they rest on proposals."""
        return "".join(draft_heading(self.draft))

    def record(self) -> dict[str, object]:
        """What `argmine match --json` prints."""
        keys = ["a", "b", "relation", "score"]
        keys += ["draft", "proposed"] if self.draft else []
        keys += ["proposal", "why"] if self.proposal else []
        return {key: getattr(self, key) for key in keys}

    def __str__(self) -> str:
        ends = zip((self.a, self.b), self.wordings, strict=True)
        rows = (f"  {id}{' ?' * (id in self.proposed)}  {wording}" for id, wording in ends)
        head = f"{self.relation} ({self.score:.2f}) {self.why}".rstrip()
        return "\n".join(map(printable, [head, *rows]))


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
    decided = decided_pairs(debate, graph)
    found: dict[frozenset[str], ProposedPair] = {}
    for pair in pairs:
        ends = frozenset((claim_of.get(pair.a, pair.a), claim_of.get(pair.b, pair.b)))
        if len(ends) == 2 and ends not in decided and ends <= graph.statements.keys():
            found.setdefault(ends, pair)
    return list(found.values())


def decided_pairs(debate: Document, graph: Graph) -> set[frozenset[str]]:
    """Those that are linked or rejected, each instance under the ID of its claim."""
    claim_of = claims_by_instance(graph)
    pairs = (*_linked(graph), *((pair.a, pair.b) for pair in debate.rejected))
    return {frozenset((claim_of.get(a, a), claim_of.get(b, b))) for a, b in pairs}


def _linked(graph: Graph) -> Iterator[tuple[str, str]]:
    links = graph.links
    for link in links.values():
        # To undercut a connector is to object to its conclusion.
        undercut = links.get(link.target)
        yield from product(
            link.inputs, [link.target, undercut.target] if undercut else [link.target]
        )
    for issue in graph.issues.values():
        yield from combinations(issue.positions, 2)
