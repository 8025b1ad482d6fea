"""Checks of one reading's graph. To add one, write it and list it in GRAPH_CHECKS."""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from argmine.document.digests import stale
from argmine.document.findings import Finding
from argmine.document.joining import joined
from argmine.document.model import (
    SECTIONS,
    Connector,
    Document,
    Entries,
    Graph,
    Link,
    Reading,
    Stance,
    Statement,
    key_of,
)
from argmine.document.readings import changes_of, graph_of
from argmine.document.traversal import ends_of, proposed_links, support_circles
from argmine.text.words import shorten


@dataclass(frozen=True)
class Scope:
    """A reading's graph, and what explains the gaps in it."""

    graph: Graph
    main_statements: Mapping[str, Statement]
    changes: Reading
    keys: Container[str]  # those of a debate's documents
    proposed_links: Mapping[str, Link]

    @classmethod
    def of(cls, document: Document, reading: str | None) -> "Scope":
        proposed = proposed_links(document)
        graph, changes = graph_of(document, reading), changes_of(document, reading)
        return cls(graph, document.statements, changes, document.documents, proposed)

    @cached_property
    def joined(self) -> Graph:
        """Only a judgement can make the rebuttals between positions matter to a check."""
        return joined(self.graph if self.graph.judgements else replace(self.graph, issues={}))


def _references(link: Link) -> Iterator[tuple[str, str]]:
    if isinstance(link, Connector):
        yield "conclusion", link.conclusion
        yield "premise", link.premise
        yield "lever_statement", link.lever_statement
    else:
        yield "source", link.source
        yield "target", link.target
    for id in link.joint_with:
        yield "joint_with", id


def references(scope: Scope) -> Iterator[Finding]:
    graph = scope.graph
    for id, link in graph.links.items():
        if not has_sound_ends(graph, link):
            yield from link_references(scope, id, link)


def has_sound_ends(graph: Entries, link: Link) -> bool:
    """Whether the graph has all that a link names, and each is of the right kind."""
    if isinstance(link, Stance) and link.type == "undercuts":
        has_target = link.target in graph.connectors or link.target in graph.stances
    else:
        has_target = link.target in graph.statements
    return has_target and all(map(graph.statements.__contains__, link.inputs))


def link_references(scope: Scope, id: str, link: Link) -> Iterator[Finding]:
    """The ends of one link that name nothing, or an entry of the wrong kind."""
    graph, undercuts = scope.graph, isinstance(link, Stance) and link.type == "undercuts"
    for field, named in _references(link):
        wants_link = undercuts and field == "target"
        if not named or (not wants_link and named in graph.statements):
            continue
        place = (SECTIONS[type(link)], id, field)
        if graph.get(named) is None:
            message = f"{id} names {absent(scope, named)}"
            yield Finding("unknown-reference", message, place, missing=named)
        elif isinstance(link, Stance) and link.type is None and field == "target":
            continue  # the schema check has asked for the type
        elif not wants_link:
            remedy = "Name a statement"
            if field == "target":
                remedy += ", or use the type undercuts"
            message = f"the {field} of {id} is {named}, which is not a statement. {remedy}."
            yield Finding("wrong-target", message, place)
        elif named in graph.statements:
            message = (
                f"{id} undercuts the statement {named}, but only a link can be undercut. Aim "
                "it at a connector or a stance, or use the type rebuts."
            )
            yield Finding("wrong-target", message, place)


def absent(scope: Scope, id: str) -> str:
    """The end of a sentence on why an ID names nothing."""
    if id in scope.changes.drop:
        return f"{id}, which this reading drops. Drop or replace this entry in the reading too."
    if (entry := scope.main_statements.get(id) or scope.proposed_links.get(id)) and entry.proposed:
        return (
            f"{id}, which is a suggested {type(entry).__name__.lower()} that nobody has accepted "
            "yet. Accept it, or name another."
        )
    if (key := key_of(id)) in scope.keys:
        return (
            f"{id}, which the document {key} does not have in this reading. Name another entry, or "
            "accept it there if it is proposed."
        )
    if key:
        return (
            f"{id}, but {key} is not a key under 'documents'. Add it there, or name another entry."
        )
    return f"{id}, which does not exist. Add it, or name another entry."


def self_support(scope: Scope) -> Iterator[Finding]:
    for id, connector in scope.graph.connectors.items():
        if connector.conclusion in connector.inputs:
            message = (
                f"{id} supports {connector.conclusion} with itself. Give it another premise or "
                "conclusion, or delete it."
            )
            yield Finding("self-support", message, ("connectors", id))


def duplicates(scope: Scope) -> Iterator[Finding]:
    first: dict[object, str] = {}
    for id, link in scope.graph.links.items():
        # A connector that repeats another document's is a matter for `joining`.
        key = key_of(id) if isinstance(link, Connector) or is_overruled(id, link) else ""
        if (twin := first.setdefault((key, identity(link)), id)) == id:
            continue
        section = SECTIONS[type(link)]
        code = "duplicate-connector" if isinstance(link, Connector) else "duplicate-stance"
        message = f"{id} joins the same statements as {twin}. Delete one of them."
        yield Finding(code, message, (section, id), other=(section, twin))


def is_overruled(id: str, link: Link) -> bool:
    """Whether it is a stance that its document outweighs. A debate may raise the same one anew."""
    return bool(key_of(id)) and isinstance(link, Stance) and link.outweighed


def identity(link: Link) -> tuple[object, ...]:
    """Links are the same if they have the same ends, in whatever roles."""
    return link.type if isinstance(link, Stance) else None, link.target, frozenset(link.inputs)


def circles(scope: Scope) -> Iterator[Finding]:
    for circle in support_circles(scope.graph):
        if len(set(map(key_of, circle))) > 1:
            continue
        message = (
            f"{shorten(', '.join(circle))} support one another in a circle, which establishes "
            "nothing. Check the direction of each link. If the author really does argue in a "
            "circle, leave them as they are."
        )
        yield Finding("circular-support", message, ("connectors", circle[0]))


def attacked_axioms(scope: Scope) -> Iterator[Finding]:
    for id, stance in scope.graph.stances.items():
        target = scope.joined.statements.get(stance.target)
        if target and target.axiom and stance.type not in ("explains", "undercuts"):
            message = (
                f"{id} attacks the axiom {stance.target}, but an axiom is beyond dispute. Delete "
                f"{id}, or take 'axiom' off {stance.target}."
            )
            yield Finding("attacked-axiom", message, ("stances", id, "target"))


def unused_statements(scope: Scope) -> Iterator[Finding]:
    linked = ends_of([*scope.graph.links.values(), *scope.proposed_links.values()])
    linked.update(id for issue in scope.graph.issues.values() for id in issue.positions)
    linked.update(id for each in scope.graph.statements.values() for id in each.instances)
    for id, statement in scope.graph.statements.items():
        if id in linked or statement.instances or key_of(id):
            continue
        if statement.reconstructed and id not in scope.graph.main_claims:
            message = (
                f"{id} is reconstructed (it is not in the text), but no argument needs it. Link "
                "it, or delete it."
            )
            yield Finding("unused-reconstruction", message, ("statements", id))
        else:
            yield _unused(id)


# Work on a long text begins with thousands of these, and they are found again after each edit.
@lru_cache(maxsize=20_000)
def _unused(id: str) -> Finding:
    message = f"{id} is not used in any argument. Link it, delete it, or leave it as it is."
    return Finding("unused-statement", message, ("statements", id))


def joint_premises(scope: Scope) -> Iterator[Finding]:
    for id, connector in scope.graph.connectors.items():
        if connector.joint_with:
            message = (
                f"{', '.join((connector.premise, *connector.joint_with))} work only together in "
                f"{id}. If each is a reason by itself, give each a connector."
            )
            yield Finding("joint-premises", message, ("connectors", id, "joint_with"))


def stale_assessments(scope: Scope) -> Iterator[Finding]:
    for id in stale(scope.graph):
        main = scope.main_statements.get(id)
        # A verdict on the main graph is not out of date just because another reading differs.
        inherited = main and main.assessment == scope.graph.statements[id].assessment
        if scope.changes == Reading() or not inherited:
            message = (
                f"the reasons for {id} or the objections to it changed after it was assessed. "
                "Confirm or revise the assessment in the app."
            )
            yield Finding("stale-assessment", message, ("statements", id, "assessment"))


GRAPH_CHECKS: tuple[Callable[[Scope], Iterator[Finding]], ...] = (stale_assessments,)
# These look only at links and at the marks of statements, so other edits do not run them again.
SHAPE_CHECKS: tuple[Callable[[Scope], Iterator[Finding]], ...] = (
    references,
    self_support,
    duplicates,
    circles,
    attacked_axioms,
    unused_statements,
    joint_premises,
)
