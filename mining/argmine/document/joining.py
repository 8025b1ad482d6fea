"""A debate's graph: the entries that its documents bring, and joining them for evaluation.

Each claim takes the place of its instances, and the positions of each issue rebut one another.
What this would lose stays in `Graph.unmerged`: who rated what, and which statement a link names.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import permutations
from typing import TypeVar

from argmine.document.ids import renamed
from argmine.document.model import (
    Document,
    Entries,
    Graph,
    Record,
    Stance,
    Statement,
    key_of,
    qualified,
)

Result = TypeVar("Result")

# An issue makes a stance for each ordered pair of its positions.
POSITION_LIMIT = 200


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
    if not (claim_of or axioms or graph.issues):
        return graph
    rebuttals = list(_rebuttals(graph, claim_of))
    stances = {**graph.stances, **{id: stance for id, _, stance in rebuttals}}
    return Graph(
        {id: each for id, each in {**graph.statements, **axioms}.items() if id not in claim_of},
        {id: renamed(connector, claim_of) for id, connector in graph.connectors.items()},
        {id: renamed(each, claim_of) for id, each in stances.items()} if claim_of else stances,
        tuple(dict.fromkeys(claim_of.get(id, id) for id in graph.main_claims)),
        {id: renamed(line, claim_of) for id, line in graph.lines.items()},
        issues={id: renamed(issue, claim_of) for id, issue in graph.issues.items()},
        claim_of=claim_of,
        issue_of={id: issue for id, issue, _ in rebuttals},
        _unmerged=replace(graph, stances=stances),
    )


def claims_by_instance(graph: Entries) -> dict[str, str]:
    """The claim of each instance. What the checks refuse as an instance is left out."""
    found: dict[str, str] = {}
    for claim, statement in graph.statements.items():
        for id in statement.instances:
            if id in graph.statements and not graph.statements[id].instances:
                found.setdefault(id, claim)
    return found


def _rebuttals(graph: Graph, claim_of: Mapping[str, str]) -> Iterator[tuple[str, str, Stance]]:
    """Each (ID, issue, stance). I1-2-1 is the second position of I1 against its first."""
    taken: set[str] = set()
    for name, issue in graph.issues.items():
        positions: dict[str, tuple[int, str]] = {}
        for number, id in enumerate(issue.positions[:POSITION_LIMIT], 1):
            positions.setdefault(claim_of.get(id, id), (number, id))
        for (first, source), (second, target) in permutations(positions.values(), 2):
            id = f"{name}-{first}-{second}"
            while id in taken or graph.get(id):
                id += "_"
            taken.add(id)
            yield id, name, Stance("rebuts", source, target)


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


def with_instances(graph: Graph, results: Mapping[str, Result]) -> dict[str, Result]:
    """Results by statement, with each claim's result also under the IDs of its instances."""
    if not graph.claim_of:
        return dict(results)
    claims = ((id, graph.claim_for(id)) for id in graph.all_statements)
    return {id: results[claim] for id, claim in claims if claim in results}


# A debate's documents, and the entries that each brings.

AnyRecord = TypeVar("AnyRecord", bound=Record)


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


def together(graphs: Iterable[Graph]) -> Graph:
    """The entries of several graphs, in their order."""
    graphs = list(graphs)
    return Graph(
        {id: each for graph in graphs for id, each in graph.statements.items()},
        {id: each for graph in graphs for id, each in graph.connectors.items()},
        {id: each for graph in graphs for id, each in graph.stances.items()},
        tuple(id for graph in graphs for id in graph.main_claims),
        {id: each for graph in graphs for id, each in graph.lines.items()},
        issues={id: each for graph in graphs for id, each in graph.issues.items()},
    )
