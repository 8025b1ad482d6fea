"""A debate's graph: the entries that its documents bring, and joining them for evaluation.

Each claim takes the place of its instances, and the positions of each issue rebut one another.
A stance that a judgement decides against is outweighed. What this would lose stays in
`Graph.unmerged`: who rated what, and which statement a link names.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import reduce
from itertools import chain, permutations
from operator import attrgetter, ior
from typing import Any, TypeVar, cast

from argmine.document.fields import with_values
from argmine.document.ids import renamed
from argmine.document.model import (
    CONTESTED,
    SECTIONS,
    Document,
    Entries,
    Graph,
    Judgement,
    Record,
    Stance,
    Statement,
    key_of,
    qualified,
)

Result = TypeVar("Result")
AnyRecord = TypeVar("AnyRecord", bound=Record)

# An issue makes a stance for each ordered pair of its positions.
POSITION_LIMIT = 200
REBUTTAL_LIMIT = 200_000  # for all issues of a reading


def joined(graph: Graph) -> Graph:
    """The graph to evaluate. It is the same graph if that is joined, or has nothing to join."""
    if graph.unmerged is not graph:
        return graph
    claim_of = claims_by_instance(graph)
    # An axiom is its author's: it stands by itself, and yet the debate may attack it.
    axioms = {
        id: replace(statement, axiom=False)
        for id, statement in graph.statements.items()
        if statement.axiom and key_of(id)
    }
    if not (claim_of or axioms or graph.issues or graph.judgements):
        return graph
    rebuttals = [] if issue_past_limit(graph) else list(_rebuttals(graph, claim_of))
    stances = {**graph.stances, **{id: stance for id, _, stance in rebuttals}}
    merged = (
        {id: _by_claims(each, claim_of) for id, each in stances.items()} if claim_of else stances
    )
    judgements = {id: renamed(each, claim_of) for id, each in graph.judgements.items()}
    judged_by = _judged(merged, judgements)
    return Graph(
        {id: each for id, each in {**graph.statements, **axioms}.items() if id not in claim_of},
        {id: _by_claims(connector, claim_of) for id, connector in graph.connectors.items()},
        {**merged, **{id: replace(merged[id], outweighed=True) for id in judged_by}},
        tuple(dict.fromkeys(claim_of.get(id, id) for id in graph.main_claims)),
        {id: renamed(line, claim_of) for id, line in graph.lines.items()},
        issues={id: renamed(issue, claim_of) for id, issue in graph.issues.items()},
        judgements=judgements,
        claim_of=claim_of,
        issue_of={id: issue for id, issue, _ in rebuttals},
        judged_by=judged_by,
        _unmerged=replace(graph, stances=stances),
    )


def _by_claims(link: AnyRecord, claim_of: Mapping[str, str]) -> AnyRecord:
    """The link between claims. It is kept with the link, as the app joins after every edit."""
    claims, kept = tuple(map(claim_of.get, link.mentions)), vars(link)
    if not any(claims):
        return link
    if kept.get("_by_claims", ((),))[0] != claims:
        kept["_by_claims"] = claims, renamed(link, claim_of)
    return cast(AnyRecord, kept["_by_claims"][1])


def _judged(
    stances: Mapping[str, Stance], judgements: Mapping[str, Judgement]
) -> dict[str, tuple[str, ...]]:
    """The stances that fail by judgements, with those. The author's own overruling comes first."""
    deciding = defaultdict(list)
    for id, judgement in judgements.items():
        if judgement.prefer != judgement.over:
            deciding[judgement.over, judgement.prefer].append(id)
    found = (
        (id, tuple(name for each in stance.inputs for name in deciding[each, stance.target]))
        for id, stance in (stances.items() if deciding else ())
        if is_denial(stance)
    )
    return {id: names for id, names in found if names}


def upheld(graph: Graph) -> dict[str, tuple[str, ...]]:
    """The denials by the side that judgements prefer, with those. No rating makes them fail."""
    deciding = {id for ids in graph.judged_by.values() for id in ids}
    turned = {
        id: Judgement(each.over, each.prefer)
        for id, each in graph.judgements.items()
        if id in deciding
    }
    return _judged(graph.stances, turned)


def unjudged(graph: Graph) -> Graph:
    """A joined graph in which the stances that fail by judgements count again."""
    restored = {id: replace(graph.stances[id], outweighed=False) for id in graph.judged_by}
    return replace(graph, stances={**graph.stances, **restored}, judged_by={})


def is_denial(stance: Stance) -> bool:
    """Whether it says that a statement is false, and its author has not overruled it."""
    return stance.type in CONTESTED and not stance.outweighed


def claims_by_instance(graph: Entries) -> dict[str, str]:
    """The claim of each instance. What the checks refuse as an instance is left out."""
    found: dict[str, str] = {}
    for claim, statement in graph.statements.items():
        for id in statement.instances:
            if id in graph.statements and not graph.statements[id].instances:
                found.setdefault(id, claim)
    return found


def issue_past_limit(graph: Graph) -> str:
    """The issue, if any, with which a reading has too many rebuttals. The checks refuse it."""
    total = 0
    for id, issue in graph.issues.items():
        total += math.perm(min(len(issue.positions), POSITION_LIMIT), 2)
        if total > REBUTTAL_LIMIT:
            return id
    return ""


def _rebuttals(graph: Graph, claim_of: Mapping[str, str]) -> Iterator[tuple[str, str, Stance]]:
    """Each (ID, issue, stance). I1-2-1 is the second position of I1 against its first."""
    taken: set[str] = set()
    for name, issue in graph.issues.items():
        positions: dict[str, tuple[int, str]] = {}
        for number, id in enumerate(issue.positions[:POSITION_LIMIT], 1):
            positions.setdefault(claim_of.get(id, id), (number, id))
        rebuts = {source: Stance("rebuts", source) for _, source in positions.values()}
        for (first, source), (second, target) in permutations(positions.values(), 2):
            id = f"{name}-{first}-{second}"
            while id in taken or graph.get(id):
                id += "_"
            taken.add(id)
            yield id, name, with_values(rebuts[source], target=target)


def starting_points(graph: Graph) -> dict[str, list[str]]:
    """The statements that are arguments by themselves: each with itself, or with its instances.

    Joining takes no support away. So a statement stands by itself unless a connector of its own
    document concludes it, and a claim stands through those of its instances that do.
    """
    unmerged = graph.unmerged
    concluded = {
        connector.conclusion
        for id, connector in unmerged.connectors.items()
        if key_of(id) == key_of(connector.conclusion)
    }
    found = defaultdict(list)
    for id, statement in unmerged.statements.items():
        if not statement.instances and (statement.axiom or id not in concluded):
            found[graph.claim_for(id)].append(id)
    return dict(found)


def as_written(graph: Graph) -> Graph:
    """A reading before it was joined: instances apart, and no stances that issues imply."""
    written = graph.unmerged
    stances = {id: each for id, each in written.stances.items() if id not in graph.issue_of}
    return replace(written, stances=stances)


def instances_of(graph: Graph, id: str) -> dict[str, Statement]:
    """The instances of a claim in a joined graph. Any other statement is its own only instance."""
    statement = graph.statements[id]
    named = (each for each in statement.instances if graph.claim_of.get(each) == id)
    return {each: graph.all_statements[each] for each in named} or {id: statement}


def documents_of(graph: Graph, id: str) -> tuple[str, ...]:
    """The keys of the documents that an entry of a joined graph comes from.

    A claim comes from those of its instances, and a link of the debate from those of its inputs.
    """
    entry = graph.unmerged.get(id)
    if key_of(id) or entry is None:
        return (key_of(id),) if key_of(id) else ()
    parts = entry.instances if isinstance(entry, Statement) else entry.inputs
    named = (each for part in parts for each in (part, *_instances(graph, part)))
    return tuple(dict.fromkeys(filter(None, map(key_of, named))))


def _instances(graph: Graph, id: str) -> tuple[str, ...]:
    return graph.statements[id].instances if id in graph.statements else ()


class Conflicts:
    """Which documents hold the claims of a joined graph, and where one denies what another holds.

    A document holds what it says in its own voice, unless it refutes that itself.
    `Evaluation.conflicts` makes one, since only verdicts tell what is `refuted`.
    """

    def __init__(self, graph: Graph, refuted: set[str]) -> None:
        self._graph, self._written = graph, graph.unmerged.stances
        self._refuted = refuted
        self._holders: dict[str, dict[str, str]] = defaultdict(dict)
        for id in filter(self.is_held, graph.all_statements):
            self._holders[graph.claim_for(id)].setdefault(key_of(id), id)

    def is_held(self, id: str) -> bool:
        """Whether its own document holds this very statement."""
        is_reported = self._graph.all_statements[id].speaker
        return bool(key_of(id)) and not is_reported and id not in self._refuted

    def holders(self, id: str) -> Mapping[str, str]:
        """By the key of each document that holds a statement's claim, where it says so."""
        return self._holders.get(self._graph.claim_for(id), {})

    def as_held(self, id: str) -> str:
        """A statement if its document holds it, or else the best instance of its claim."""
        if holders := self.holders(id):
            return id if self.is_held(id) else next(iter(holders.values()))
        return next(iter(self._graph.all_statements[id].instances), id)

    def opponent(self, id: str) -> str:
        """Where another document holds what a stance denies, if there is one."""
        stance, statements = self._written[id], self._graph.all_statements
        if not (is_denial(stance) and stance.source in statements and stance.target in statements):
            return ""
        if key_of(id) and key_of(id) not in self.holders(stance.source):
            return ""  # an objection that its document only considers
        deniers = documents_of(self._graph, id if key_of(id) else stance.source)
        holding = chain(filter(self.is_held, [stance.target]), self.holders(stance.target).values())
        return (
            next((each for each in holding if key_of(each) not in deniers), "") if deniers else ""
        )

    def one_way(self) -> dict[str, str]:
        """Each such denial that has no stance in the other direction, with its `opponent`."""
        graph = self._graph
        opposed = {
            (each, stance.target)
            for id, stance in graph.stances.items()
            if stance.type in CONTESTED and not (key_of(id) and self._written[id].outweighed)
            for each in stance.inputs
        }
        return {
            id: opponent
            for id, stance in graph.stances.items()
            if id not in graph.issue_of
            and stance.target not in stance.inputs
            and opposed.isdisjoint((stance.target, each) for each in stance.inputs)
            and (opponent := self.opponent(id))
        }


def with_instances(graph: Graph, results: Mapping[str, Result]) -> dict[str, Result]:
    """Results by statement, with each claim's result also under the IDs of its instances."""
    if not graph.claim_of:
        return dict(results)
    claims = ((id, graph.claim_for(id)) for id in graph.all_statements)
    return {id: results[claim] for id, claim in claims if claim in results}


# A debate's documents, and the entries that each brings.


def qualified_graph(key: str, graph: Graph) -> Graph:
    """A document's reading, under the IDs that its entries have in a debate."""

    def section(records: Mapping[str, AnyRecord]) -> dict[str, AnyRecord]:
        return {
            qualified(key, id): renamed(
                record, {each: qualified(key, each) for each in record.mentions}
            )
            for id, record in records.items()
        }

    return Graph(
        {id: _without_basis(each) for id, each in section(graph.statements).items()},
        section(graph.connectors),
        section(graph.stances),
        tuple(qualified(key, id) for id in graph.main_claims),
        section(graph.lines),
        issues=section(graph.issues),
        judgements={id: replace(each, basis="") for id, each in section(graph.judgements).items()},
    )


def _without_basis(statement: Statement) -> Statement:
    """A basis digests IDs, so only its own document can tell whether an assessment is stale."""
    if statement.assessment is None:
        return statement
    return replace(statement, assessment=replace(statement.assessment, basis=""))


def reading_of(debate: Document, key: str, use: Mapping[str, str]) -> str:
    """The reading that a document brings: the one under `use`, else its `reading`, else main."""
    loaded = debate.loaded.get(key)
    main = loaded.document.main_reading if loaded and loaded.document else ""
    return use.get(key) or debate.documents[key].reading or main


def brought_graphs(debate: Document, use: Mapping[str, str]) -> dict[str, Graph]:
    """By key, the graph that each document brings. One that was not read brings none."""
    return {
        key: graph
        for key in debate.documents
        if (loaded := debate.loaded.get(key))
        and (graph := loaded.graphs.get(reading_of(debate, key, use))) is not None
    }


def apart(graph: Graph) -> Graph:
    """The documents as a joined reading has them, without all that relates them."""

    def brought(section: Mapping[str, AnyRecord]) -> dict[str, AnyRecord]:
        return {id: each for id, each in section.items() if key_of(id)}

    written = as_written(graph)
    connectors, stances = brought(written.connectors), brought(written.stances)
    issues, judgements = brought(written.issues), brought(written.judgements)
    # A reading may have put one of the debate's own statements into a document's link.
    records = chain(connectors.values(), stances.values(), issues.values(), judgements.values())
    named = {id for record in records for id in record.mentions}
    statements = {
        id: replace(each, instances=()) if each.instances else each
        for id, each in written.statements.items()
        if key_of(id) or id in named
    }
    return Graph(statements, connectors, stances, issues=issues, judgements=judgements)


def together(graphs: Iterable[Graph]) -> Graph:
    """The entries of several graphs, in their order."""
    graphs = list(graphs)
    sections: dict[str, Any] = {
        name: reduce(ior, map(attrgetter(name), graphs), {})
        for name in (*SECTIONS.values(), "lines", "issues", "judgements")
    }
    return Graph(**sections, main_claims=tuple(id for graph in graphs for id in graph.main_claims))
