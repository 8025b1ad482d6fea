"""A debate's documents, and the entries that each brings."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from argmine.document.ids import renamed
from argmine.document.model import Document, Graph, Record, Statement
from argmine.document.qualified import qualified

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
