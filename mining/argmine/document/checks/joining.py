"""Checks of how a reading joins: its instances, and what arises only by joining."""

from collections.abc import Iterator
from dataclasses import replace

from argmine.document.checks.graph import Scope, absent, identity
from argmine.document.findings import Finding
from argmine.document.model import SECTIONS, Connector, Graph
from argmine.document.qualified import key_of
from argmine.document.spans import Place
from argmine.document.traversal import support_circles
from argmine.text.display import shorten


def instances(scope: Scope) -> Iterator[Finding]:
    graph = scope.graph
    claim_of: dict[str, str] = {}
    for claim, statement in graph.statements.items():
        for index, id in enumerate(statement.instances):
            place = ("statements", claim, "instances", index)
            if graph.get(id) is None:
                message = f"{claim} names {absent(scope, id)}"
                yield Finding("unknown-reference", message, place, missing=id)
            elif id not in graph.statements:
                message = (
                    f"{id} is not a statement, so it cannot be one of the statements that make "
                    f"the claim {claim}. Take it out of 'instances'."
                )
                yield Finding("wrong-target", message, place)
            elif graph.statements[id].instances:
                message = (
                    f"{id} is itself a claim with instances. List those instances instead, or "
                    f"merge it with {claim}."
                )
                yield Finding("wrong-target", message, place)
            elif (first := claim_of.setdefault(id, claim)) != claim:
                message = (
                    f"{id} is an instance of both {first} and {claim}, but a statement can make "
                    "only one claim. Take it out of one, or merge the two."
                )
                other = ("statements", first, "instances")
                yield Finding("duplicate-instance", message, place, other=other)


def positions(scope: Scope) -> Iterator[Finding]:
    graph = scope.graph
    for name, issue in graph.issues.items():
        first: dict[str, str] = {}
        for id in issue.positions:
            claim, place = scope.joined.claim_for(id), ("issues", name, "positions")
            if (twin := first.setdefault(claim, id)) != id:
                message = (
                    f"{twin} and {id} make the same claim, so they count as one position of "
                    f"{name}. Name it once."
                )
                yield Finding("same-position", message, place)
            elif scope.joined.statements[claim].axiom and len(issue.positions) > 1:
                message = (
                    f"the axiom {id} is a position of {name}, so the other positions attack it, "
                    "but an axiom is beyond dispute. Take it out of the issue, or take 'axiom' "
                    "off it."
                )
                yield Finding("attacked-axiom", message, place)


def arising_by_joining(scope: Scope) -> Iterator[Finding]:
    """Notices, since each text may be right by itself. They change no verdict for the worse."""
    if any(map(key_of, scope.graph.statements)):
        for check in (_self_support, _repeats, _circles):
            yield from (replace(finding, by_joining=True) for finding in check(scope.joined))


def _self_support(graph: Graph) -> Iterator[Finding]:
    written = graph.unmerged.links
    for id, link in graph.links.items():
        if link.target in link.inputs and written[id].target not in written[id].inputs:
            if isinstance(link, Connector):
                message = (
                    f"{id} links two statements that both make the claim {link.target}, so it "
                    "adds no support."
                )
                yield Finding("self-support", message, _place(graph, [id]))
            else:
                message = (
                    f"{id} sets two statements against each other that are both said to make the "
                    f"claim {link.target}. Check that they do make the same claim."
                )
                yield Finding("self-attack", message, _place(graph, [id]))


def _repeats(graph: Graph) -> Iterator[Finding]:
    first: dict[object, str] = {}
    written = graph.unmerged.connectors
    for id, connector in graph.connectors.items():
        twin = first.setdefault(identity(connector), id)
        if key_of(twin) != key_of(id) or identity(written[twin]) != identity(written[id]):
            message = (
                f"{id} has the same premises and conclusion as {twin}, once the documents are "
                "joined."
            )
            yield Finding("duplicate-connector", message, _place(graph, [id, twin]))


def _circles(graph: Graph) -> Iterator[Finding]:
    if not (circles := support_circles(graph)):
        return
    alone = [each for each in support_circles(graph.unmerged) if len(set(map(key_of, each))) == 1]
    known = set(map(frozenset, alone))
    for circle in circles:
        if frozenset(circle) not in known:
            message = (
                f"{shorten(', '.join(circle))} support one another in a circle, once the "
                "documents are joined. Each statement keeps the support that it had."
            )
            yield Finding("circular-support", message, _place(graph, circle))


def _place(graph: Graph, links: list[str]) -> Place:
    """The debate's own entry that has most to do with these links: one of them, or a claim."""
    entries = [(id, entry) for id in links if (entry := graph.get(id))]
    entries += [(id, end) for _, link in entries for id in link.mentions if (end := graph.get(id))]
    own = ((SECTIONS[type(entry)], id) for id, entry in entries if not key_of(id))
    return next(own, ("connectors", links[0]))


JOINING_CHECKS = (instances, positions, arising_by_joining)
