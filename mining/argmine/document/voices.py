"""Whose statements they are: the author's, another speaker's, or the analyst's own."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from argmine.document.ids import renamed
from argmine.document.mentions import AnyEntries, deleting, forgetting, unchanged, without
from argmine.document.model import AnyEntry, Connector, Document, Entries, Graph, Reading, Statement
from argmine.document.readings import graph_of, resolve_merges
from argmine.document.traversal import bearing_on

ANALYST = "analyst"


def is_analysts(statement: Statement) -> bool:
    return statement.speaker.strip().casefold() == ANALYST


def speakers(graph: Entries) -> list[str]:
    """The speakers that a graph names, the most frequent first."""
    counts = Counter(each.speaker for each in graph.statements.values() if each.speaker)
    return [speaker for speaker, _ in counts.most_common()]


def critique_in(graph: Entries) -> set[str]:
    """The analyst's statements, the stances that come from questions, and the links that need them.

    A connector does not need its lever statement: it is the author's argument without it too.
    """
    found = {id for id, statement in graph.statements.items() if is_analysts(statement)}
    pending = [*found, *(id for id, stance in graph.stances.items() if stance.question)]
    for id, link in graph.links.items():
        reasons = (link.premise, *link.joint_with) if isinstance(link, Connector) else link.inputs
        if not found.isdisjoint(reasons):
            pending.append(id)
    bearing, gone = bearing_on(graph) if pending else {}, set()
    while pending:
        if (id := pending.pop()) not in gone:
            gone.add(id)
            pending += bearing.get(id, ())
    return gone


def authors_only(document: Document) -> Document:
    """The document as it was before any critique, in every reading. So are a debate's documents."""
    gone = {name: critique_in(graph_of(document, name)) for name in document.reading_names}
    main = gone[document.main_reading]
    loaded = {
        key: replace(
            each,
            document=each.document and authors_only(each.document),
            graphs={name: _authors_graph(graph) for name, graph in each.graphs.items()},
        )
        for key, each in document.loaded.items()
    }
    readings = {name: _reading(each, gone[name], main) for name, each in document.readings.items()}
    document = replace(
        _unquestioned(document, main), readings=readings, loaded=loaded, questions={}
    )
    return forgetting(deleting(document, main), set().union(*gone.values()))


def _reading(changes: Reading, gone: set[str], gone_in_main: set[str]) -> Reading:
    merged = {id for id, end in resolve_merges(changes.merge).items() if end in gone}
    gone, rest = gone | merged, unchanged(changes, gone | merged)
    dropped = sorted(gone - gone_in_main - changes.add.entries.keys())
    return replace(
        rest,
        add=_unquestioned(rest.add, gone),
        replace={id: _before_critique(entry, gone) for id, entry in rest.replace.items()},
        drop=(*rest.drop, *dropped),
    )


def _authors_graph(graph: Graph) -> Graph:
    gone = critique_in(graph)
    lines = {id: line for id, line in graph.lines.items() if line.claim not in gone}
    kept = replace(without(_unquestioned(graph, gone), gone), lines=lines)
    return renamed(kept, dict.fromkeys(gone, ""))


def _unquestioned(graph: AnyEntries, gone: Collection[str]) -> AnyEntries:
    connectors = {id: _before_critique(each, gone) for id, each in graph.connectors.items()}
    return replace(graph, connectors=connectors)


def _before_critique(entry: AnyEntry, gone: Collection[str]) -> AnyEntry:
    if not (isinstance(entry, Connector) and (entry.questions or entry.lever_statement in gone)):
        return entry
    lever = "" if entry.lever_statement in gone else entry.lever_statement
    return replace(entry, questions={}, lever_statement=lever)
