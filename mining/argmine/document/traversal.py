"""Walking one reading's graph. Being connected does not mean that one argument supports another."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from argmine.document.model import Connector, Entries, Link, Stance

if TYPE_CHECKING:
    import networkx


def bearing_on(graph: Entries) -> dict[str, list[str]]:
    """For each ID, the connectors that conclude it and then the stances that aim at it."""
    links = defaultdict(list)
    for id, link in graph.links.items():
        links[link.target].append(id)
    return dict(links)


def uses(graph: Entries) -> dict[str, list[str]]:
    """For each statement, the connectors and stances that have it as an input."""
    links = defaultdict(list)
    for id, link in graph.links.items():
        for statement in link.inputs:
            links[statement].append(id)
    return dict(links)


def ends_of(links: Iterable[Link]) -> set[str]:
    """The inputs and the targets of some links."""
    return {id for link in links for id in (link.target, *link.inputs)}


def role_links(graph: Entries) -> Iterator[tuple[str, str, str]]:
    """Each (statement, role, connector): the procedure's C, P and L, and joint premises."""
    for id, connector in graph.connectors.items():
        yield connector.conclusion, "conclusion", id
        for role, statement in connector.roles:
            yield statement, role, id


def network(graph: Entries) -> "networkx.DiGraph[str]":
    """The graph for networkx: edges run from each input to its link, and on to the target."""
    import networkx

    net: networkx.DiGraph[str] = networkx.DiGraph()
    net.add_nodes_from(graph.entries)
    for id, link in graph.links.items():
        edges = [*((statement, id) for statement in link.inputs), (id, link.target)]
        net.add_edges_from(edge for edge in edges if edge[0] in net and edge[1] in net)
    return net


def components(graph: Entries) -> list[list[str]]:
    """The connected parts, each as IDs in the order of the file."""
    import networkx

    order = {id: position for position, id in enumerate(graph.entries)}
    parts = networkx.weakly_connected_components(network(graph))
    return [sorted(part, key=order.__getitem__) for part in parts]


def components_in_order(graph: Entries) -> Iterator[list[str]]:
    """The strongly connected components, each after all that bear on it."""
    import networkx

    parts = networkx.condensation(network(graph))
    return (list(parts.nodes[part]["members"]) for part in networkx.topological_sort(parts))


def support_circles(graph: Entries) -> list[list[str]]:
    """The sets of connectors that support one another in a circle."""
    # Peeling off what supports nothing leaves nothing of an ordinary graph, and spares networkx.
    connectors = {
        id: connector
        for id, connector in graph.connectors.items()
        if connector.conclusion not in connector.inputs
    }
    concluding = bearing_on(Entries(connectors=connectors))
    used = {id: len(links) for id, links in uses(Entries(connectors=connectors)).items()}
    peeled = [statement for statement in concluding if statement not in used]
    while peeled:
        for id in concluding.get(peeled.pop(), ()):
            for statement in connectors.pop(id).inputs:
                used[statement] -= 1
                if not used[statement]:
                    peeled.append(statement)
    if not connectors:
        return []

    import networkx

    order = {id: position for position, id in enumerate(connectors)}
    parts = networkx.strongly_connected_components(network(Entries(graph.statements, connectors)))
    circles = [
        sorted(order.keys() & part, key=order.__getitem__) for part in parts if len(part) > 1
    ]
    return sorted(circles, key=lambda circle: order[circle[0]])


def consequences(graph: Entries, id: str) -> tuple[list[str], dict[str, Link]]:
    """If an entry goes: what goes with it, and the links that stay with an input less."""
    links, bearing, used = graph.links, bearing_on(graph), uses(graph)
    gone, pending = {id: None}, deque([id])
    weakened: dict[str, Link] = {}
    while pending:
        lost = pending.popleft()
        for other in (*bearing.get(lost, ()), *used.get(lost, ())):
            if other in gone:
                continue
            if rest := without_inputs(links[other], gone):
                weakened[other] = rest
            else:
                weakened.pop(other, None)
                gone[other] = None
                pending.append(other)
    return list(gone)[1:], weakened


def without_inputs(link: Link, gone: Collection[str]) -> Link | None:
    """A joint premise takes the place of a premise that goes. A lever alone is no argument."""
    first = link.premise if isinstance(link, Connector) else link.source
    reasons = [id for id in (first, *link.joint_with) if id not in gone]
    if link.target in gone or not reasons:
        return None
    if isinstance(link, Stance):
        return replace(link, source=reasons[0], joint_with=tuple(reasons[1:]))
    lever = "" if link.lever_statement in gone else link.lever_statement
    return replace(link, premise=reasons[0], lever_statement=lever, joint_with=tuple(reasons[1:]))
