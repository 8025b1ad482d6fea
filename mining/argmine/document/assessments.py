"""Telling whether a person's verdict on a statement still rests on what it rested on."""

import json
from collections.abc import Collection
from dataclasses import replace

from argmine.document.fields import given
from argmine.document.joining import joined
from argmine.document.model import Document, Graph, Link, Statement
from argmine.document.readings import graph_of
from argmine.document.traversal import bearing_on
from argmine.text.source import sha256

# Files store digests of these fields, so one that is added to the model does not join them.
_DIGESTED = {
    *("conclusion", "premise", "lever_statement", "joint_with", "strength"),
    *("type", "source", "target", "outweighed", "confidence", "conditions_differ"),
}


def bases(graph: Graph, statements: Collection[str]) -> dict[str, str]:
    """For each statement, a digest of the links on it and of their inputs."""
    if not statements:
        return {}
    graph = joined(graph)
    bearing, links = bearing_on(graph), graph.links

    def basis(id: str) -> str:
        gists = (_gist(graph, links[on]) for on in bearing.get(graph.claim_for(id), ()))
        return sha256("\n".join(sorted(gists)))[:12]

    return {id: basis(id) for id in statements}


def _gist(graph: Graph, link: Link) -> str:
    inputs = [_input_gist(graph.statements[id]) for id in link.inputs if id in graph.statements]
    own = {name: value for name, value in given(link).items() if name in _DIGESTED}
    return json.dumps([own, inputs], sort_keys=True)


def _input_gist(statement: Statement) -> tuple[object, ...]:
    # Its own basis is left out, so that confirming one verdict disturbs no other.
    verdict = statement.assessment
    return statement.text, (verdict.status, verdict.reasoning) if verdict else None


def stale(graph: Graph) -> list[str]:
    """The assessed statements on which something has changed since."""
    recorded = {
        id: statement.assessment.basis
        for id, statement in graph.statements.items()
        if statement.assessment and statement.assessment.basis
    }
    return [id for id, basis in bases(graph, recorded).items() if basis != recorded[id]]


def keeping_bases(before: Document, after: Document) -> Document:
    """Give a verdict that was typed in without a basis its old one, if an edit changes it."""
    unrecorded = {
        id: statement.assessment
        for id, statement in after.statements.items()
        if statement.assessment and not statement.assessment.basis and id in before.statements
    }
    if not unrecorded:
        return after
    old, new = bases(graph_of(before), unrecorded), bases(graph_of(after), unrecorded)
    stamped = {
        id: replace(after.statements[id], assessment=replace(assessment, basis=old[id]))
        for id, assessment in unrecorded.items()
        if old[id] != new[id]
    }
    return replace(after, statements={**after.statements, **stamped}) if stamped else after
