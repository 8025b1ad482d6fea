"""Walking one reading's graph. Being connected does not mean that one argument supports another."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from operator import or_
from typing import Any, TypeVar, cast

from argmine.document.model import Connector, Entries, Link, Stance, Statement
from argmine.ordering import strong_components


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


def components(graph: Entries) -> list[list[str]]:
    """The connected parts, each as IDs in the order of the file."""
    neighbours = _needs(graph)
    for id, needed in _needs(graph).items():
        for other in needed:
            neighbours[other].append(id)
    order = {id: position for position, id in enumerate(neighbours)}
    parts = strong_components(neighbours, neighbours.__getitem__)
    return [sorted(part, key=order.__getitem__) for part in parts]


def components_in_order(graph: Entries) -> Iterator[list[str]]:
    """The strongly connected components, each after all that bear on it."""
    needs = _needs(graph)
    return strong_components(needs, needs.__getitem__)


def support_circles(graph: Entries) -> list[list[str]]:
    """The sets of connectors that support one another in a circle."""
    # Peeling off what supports nothing leaves nothing of an ordinary graph, at little cost.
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

    parts = components_in_order(Entries(graph.statements, connectors))
    order = {id: position for position, id in enumerate(connectors)}
    circles = [
        sorted(order.keys() & part, key=order.__getitem__) for part in parts if len(part) > 1
    ]
    return sorted(circles, key=lambda circle: order[circle[0]])


def consequences(graph: Entries, *ids: str) -> tuple[list[str], dict[str, Link]]:
    """If some entries go: what goes with them, and the links that stay with an input less."""
    links, bearing, used = graph.links, bearing_on(graph), uses(graph)
    gone, pending = dict.fromkeys(ids), deque(ids)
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
    return list(gone)[len(set(ids)) :], weakened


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


def _needs(graph: Entries) -> dict[str, list[str]]:
    """For each entry, the links that aim at it, and its own inputs if it is a link."""
    needs: dict[str, list[str]] = {id: [] for id in graph.entries}
    for id, link in graph.links.items():
        needs[id] += filter(needs.__contains__, link.inputs)
        if link.target in needs:
            needs[link.target].append(id)
    return needs


# What each edit asks of a whole document. An edit that only adds an entry hands the answers on, so
# that a script which builds a document does not go through all of it for each new link.

Answer = TypeVar("Answer")
Question = Callable[[Entries], Answer]
_QUESTIONS: dict[str, tuple[Question[Any], Callable[[Any, Any], Any]]] = {}


def handed_on(
    both: Callable[[Answer, Answer], Answer],
) -> Callable[[Question[Answer]], Question[Answer]]:
    """Keep a question's answer with the entries. `both` combines the answers for two parts."""

    def keeping(question: Question[Answer]) -> Question[Answer]:
        _QUESTIONS[name := question.__name__] = question, both

        @wraps(question)
        def asking(graph: Entries) -> Answer:
            if name not in (answers := vars(graph).setdefault("_answers", {})):
                answers[name] = question(graph)
            return cast(Answer, answers[name])

        return asking

    return keeping


def hand_on(before: Entries, after: Entries, added: Entries) -> None:
    """`after` is `before` with the entries of `added`, all of them new, or with cues tied."""
    answers = vars(after)["_answers"] = dict(vars(before).get("_answers", {}))
    for name, answer in answers.items():
        question, both = _QUESTIONS[name]
        answers[name] = both(answer, question(added))


@handed_on(or_)
def proposed_entries(graph: Entries) -> frozenset[str]:
    return frozenset(id for id, entry in graph.entries.items() if entry.proposed)


def proposed_links(graph: Entries) -> dict[str, Link]:
    links = graph.links if proposed_entries(graph) else {}
    return {id: link for id, link in links.items() if link.proposed}


def _more_links(
    old: Mapping[str, Sequence[str]], new: Mapping[str, Sequence[str]]
) -> Mapping[str, Sequence[str]]:
    return {**old, **{target: [*old.get(target, ()), *ids] for target, ids in new.items()}}


@handed_on(_more_links)
def links_by_target(graph: Entries) -> Mapping[str, Sequence[str]]:
    """Like `bearing_on`, in no particular order."""
    return bearing_on(graph)


# Where evidence comes from. Three reports of one trial are one piece of evidence.


def origin_key(origin: str) -> str:
    """An origin as origins are compared: whatever their case and spacing."""
    return "".join(origin.casefold().split())


def origins_in(statements: Iterable[Statement]) -> list[str]:
    """The distinct origins, each as it was first written."""
    found: dict[str, str] = {}
    for statement in statements:
        if key := origin_key(statement.origin):
            found.setdefault(key, statement.origin)
    return list(found.values())
