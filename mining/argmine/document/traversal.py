"""Walking one reading's graph, and the indexes by which an edit finds its way in a document.

Being connected does not mean that one argument supports another.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from typing import Any, TypeVar, cast

from argmine.document.fields import with_values
from argmine.document.model import (
    SECTIONS,
    Candidate,
    Connector,
    Document,
    Entries,
    Entry,
    Link,
    Stance,
    Statement,
)
from argmine.ordering import needs_first, strong_components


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
    gone, pending = dict.fromkeys(ids), deque(ids)
    weakened: dict[str, Link] = {}
    while pending:
        lost = pending.popleft()
        links = links_naming(graph, [lost])
        for other in sorted(links, key=lambda id: links[id].target != lost):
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


def proposed_links(graph: Entries) -> dict[str, Link]:
    return {id: link for id, link in graph.links.items() if link.proposed}


# Indexes, by which an edit looks only at what is near it. Each is built when it is first asked for,
# and `with_records` hands it on, so that a series of edits goes through the whole document once.

AnyEntries = TypeVar("AnyEntries", bound=Entries)
Index = TypeVar("Index")
Heading = TypeVar("Heading")
# The ID of an entry, or the place of a cue among the candidates.
Key = str | int
Records = Mapping[Key, Entry | Candidate]
_INDEXES: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {}
_STEPS = 8  # more than a usual edit takes


@dataclass
class _Kept:
    """What is known of one graph."""

    indexes: dict[str, Any] = field(default_factory=dict)
    # The last steps that led to it: the `mark` of an earlier graph, and what was changed in that.
    steps: tuple[tuple[object, tuple[Key, ...]], ...] = ()
    mark: object = field(default_factory=object)


def handed_on(
    follow: Callable[[Index, Index, Index], Index | None],
) -> Callable[[Callable[[AnyEntries, Records], Index]], Callable[[AnyEntries], Index]]:
    """Make an index of a function that can build one for any of a graph's records.

    `follow` is given the index, that of the records that went, and that of those that came. It
    gives the next index, or None to have it built anew.
    """

    def keeping(build: Callable[[AnyEntries, Records], Index]) -> Callable[[AnyEntries], Index]:
        _INDEXES[name := build.__name__] = build, follow

        def index_of(graph: AnyEntries) -> Index:
            if (kept := _kept(graph).indexes).get(name) is None:
                cues = dict(enumerate(_cues(graph)))
                kept[name] = build(graph, {**graph.entries, **cues})  # type: ignore[dict-item]
            return cast(Index, kept[name])

        return index_of

    return keeping


def _kept(graph: Entries) -> _Kept:
    """It goes by the graph's size, since a script may have written into a section's dict."""
    size = len(graph.statements), len(graph.connectors), len(graph.stances)
    by_size: dict[object, _Kept] = vars(graph).setdefault("_kept", {})
    return by_size.get(size) or by_size.setdefault(size, _Kept())


def _cues(graph: Entries) -> Sequence[Candidate]:
    return graph.candidates if isinstance(graph, Document) else ()


def with_records(graph: AnyEntries, records: Mapping[Any, Entry | Candidate | None]) -> AnyEntries:
    """The graph with entries and cues added or replaced, and with None entries deleted."""
    old = records_at(graph, records)
    new = {key: record for key, record in records.items() if record}
    fields: dict[str, Any] = {}
    for kind, name in SECTIONS.items():
        section = getattr(graph, name)
        stored = {id: entry for id, entry in new.items() if isinstance(entry, kind)}
        gone = [id for id in old if id not in new and id in section]
        if stored or gone:
            fields[name] = section = section | stored
            for id in gone:
                del section[id]
    if changed_cues := [index for index in new if isinstance(index, int)]:
        cues: list[Any] = list(_cues(graph))
        for index in changed_cues:
            cues[index : index + 1] = [new[index]]
        fields["candidates"] = tuple(cues)
    return _handing_on(graph, with_values(graph, **fields), old, new) if fields else graph


def with_fields(graph: AnyEntries, **fields: object) -> AnyEntries:
    """`with_values` that hands on the indexes. It is not for the entries, the cues or the text."""
    return _handing_on(graph, with_values(graph, **fields), {}, {}) if fields else graph


def _handing_on(before: Entries, after: AnyEntries, old: Records, new: Records) -> AnyEntries:
    known, handed = _kept(before), _kept(after)
    handed.steps = (*known.steps[-_STEPS:], (known.mark, (*old, *new)))
    for name, (build, follow) in _INDEXES.items():
        if (index := known.indexes.get(name)) is not None:
            handed.indexes[name] = follow(index, build(before, old), build(after, new))
    return after


def records_at(graph: Entries, keys: Iterable[Key]) -> dict[Any, Entry | Candidate]:
    """Those of these entries and cues that the graph has."""
    return {key: record for key in keys if (record := _record_at(graph, key))}


def _record_at(graph: Entries, key: Key) -> Entry | Candidate | None:
    if isinstance(key, str):
        return graph.get(key)
    cues = _cues(graph)
    return cues[key] if key < len(cues) else None


def filed(pairs: Iterable[tuple[Heading, Key]]) -> dict[Heading, set[Key]]:
    """An index with keys under headings."""
    index = defaultdict(set)
    for heading, key in pairs:
        index[heading].add(key)
    return dict(index)


def refiled(
    index: dict[Heading, set[Key]], gone: dict[Heading, set[Key]], come: dict[Heading, set[Key]]
) -> dict[Heading, set[Key]]:
    """How such an index follows a change."""
    if gone == come:
        return index
    return index | {
        heading: index.get(heading, set())
        .difference(gone.get(heading, ()))
        .union(come.get(heading, ()))
        for heading in gone | come
    }


def filed_under(
    graph: Entries, index: Mapping[Heading, set[Key]], headings: Iterable[Heading]
) -> dict[Any, Entry | Candidate]:
    """The records under some headings."""
    keys = {key for heading in headings for key in index.get(heading, ())}
    return records_at(graph, sorted(keys, key=by_number))


def by_number(key: Key) -> tuple[int, str]:
    """Sorts S9 before S10, as a file has them, with no look at the file."""
    return len(str(key)), str(key)


@handed_on(refiled)
def _by_mention(_: Entries, records: Records) -> dict[str, set[Key]]:
    return filed((id, key) for key, record in records.items() for id in record.mentions)


def naming(graph: Entries, ids: Iterable[str]) -> dict[Any, Entry | Candidate]:
    """The entries and cues that name any of these IDs."""
    return filed_under(graph, _by_mention(graph), ids)


def links_naming(graph: Entries, ids: Iterable[str]) -> dict[str, Link]:
    """The connectors, and then the stances, that have any of these IDs at an end."""
    found = naming(graph, ids).items()
    connectors = {id: each for id, each in found if isinstance(each, Connector)}
    return {**connectors, **{id: each for id, each in found if isinstance(each, Stance)}}


def links_like(graph: Entries, records: Iterable[object]) -> dict[str, Link]:
    """The graph's links that have the same target and inputs as any link among these records."""
    ends = {(each.target, frozenset(each.inputs)) for each in records if isinstance(each, Link)}
    if not ends:
        return {}
    index = _by_mention(graph)
    rarest = (min([id, *inputs], key=lambda end: len(index.get(end, ()))) for id, inputs in ends)
    found = links_naming(graph, rarest).items()
    return {id: link for id, link in found if (link.target, frozenset(link.inputs)) in ends}


def outer_part(document: Document) -> Document:
    """What no index covers: the document without its own entries and cues."""
    return with_values(document, statements={}, connectors={}, stances={}, candidates=())


def surroundings(before: Document, after: Document) -> Document:
    """The later document with only the entries near what has changed, and all that those name.

    What its readings, issues and the like name counts as changed.
    """

    def named_by(id: str) -> Sequence[str]:
        return entry.mentions if (entry := after.get(id)) else ()

    ids = [*changed_ids(before, after), *outer_part(before).mentions, *outer_part(after).mentions]
    entries = (*records_at(before, ids).values(), *records_at(after, ids).values())
    ids += (id for entry in entries for id in entry.mentions)
    ids += [key for key in naming(after, ids) if isinstance(key, str)]
    return with_records(outer_part(after), records_at(after, needs_first(ids, named_by)))


def changed_ids(before: Entries, after: Entries, *sections: str) -> list[str]:
    """What was added, replaced or deleted in some sections, by default those of the entries."""
    mark = _kept(before).mark
    steps = list(dropwhile(lambda step: step[0] is not mark, _kept(after).steps))
    traced = {key for _, keys in steps for key in keys if isinstance(key, str)}
    changed = []
    for name in sections or SECTIONS.values():
        old, new = getattr(before, name), getattr(after, name)
        if old is not new:
            ids = traced if steps and name in SECTIONS.values() else old | new
            changed += sorted((id for id in ids if old.get(id) is not new.get(id)), key=by_number)
    return changed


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
