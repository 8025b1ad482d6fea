"""Digests, by which an assessment, a judgement or a debate notices that its basis changed."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from argmine.document.fields import given
from argmine.document.joining import brought_graphs, joined, qualified_graph
from argmine.document.mentions import without
from argmine.document.model import (
    Document,
    Entries,
    Graph,
    Judgement,
    Link,
    Stance,
    Statement,
    key_of,
)
from argmine.document.readings import graph_of
from argmine.document.traversal import (
    Key,
    Records,
    bearing_on,
    filed,
    filed_under,
    handed_on,
    refiled,
    with_records,
)
from argmine.text.decoding import sha256
from argmine.text.words import shorten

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
    """Give what was typed in without a basis its old one, if an edit changes that."""
    return _keeping_assessments(before, _keeping_judgements(before, after))


@handed_on(refiled)
def _assessed_by_basis(_: Entries, records: Records) -> dict[str, set[Key]]:
    return filed(
        (record.assessment.basis, id)
        for id, record in records.items()
        if isinstance(record, Statement) and record.assessment
    )


def _keeping_assessments(before: Document, after: Document) -> Document:
    unrecorded = {
        id: assessment
        for id in filed_under(after, _assessed_by_basis(after), [""])
        if id in before.statements and (assessment := after.statements[id].assessment)
    }
    if not unrecorded:
        return after
    old, new = bases(graph_of(before), unrecorded), bases(graph_of(after), unrecorded)
    stamped = {
        id: replace(after.statements[id], assessment=replace(assessment, basis=old[id]))
        for id, assessment in unrecorded.items()
        if old[id] != new[id]
    }
    return with_records(after, stamped)


def judgement_basis(graph: Graph, judgement: Judgement) -> str:
    return sha256(json.dumps([_wording(graph, id) for id in judgement.mentions]))[:12]


def _keeping_judgements(before: Document, after: Document) -> Document:
    unrecorded = [id for id, each in after.judgements.items() if not each.basis]
    if not unrecorded:
        return after
    old, new = graph_of(before), graph_of(after)
    stamped = {
        id: replace(after.judgements[id], basis=basis)
        for id in unrecorded
        if id in old.judgements
        and (basis := judgement_basis(old, old.judgements[id]))
        != judgement_basis(new, after.judgements[id])
    }
    return replace(after, judgements={**after.judgements, **stamped}) if stamped else after


# The digests by which a debate notices that an entry which it names has come to mean another.
#
# `Document.wordings` has, for each such entry, its digests as of when it was linked or confirmed.
# There are several where the debate's readings have its document word the entry differently.


class Version(NamedTuple):
    """An entry as its document has it in one reading of the debate. None is the usual one."""

    id: str
    graph: Graph
    reading: str | None

    @property
    def digest(self) -> str:
        return _digest(self.graph, self.id)

    @property
    def change(self) -> str:
        return "was reworded" if self.id in self.graph.statements else "was changed"

    @property
    def gist(self) -> str:
        """What it says now, as the end of a sentence."""
        if (link := self.graph.links.get(self.id)) is None:
            return f"says {self._quoted(self.id)}"
        verb = link.type if isinstance(link, Stance) else "supports"
        inputs = " and ".join(map(self._quoted, link.inputs))
        return f"says that {inputs} {verb} {self._quoted(link.target)}"

    def _quoted(self, id: str) -> str:
        statement = self.graph.statements.get(id)
        return f"“{shorten(statement.text, 130)}”" if statement else id


def _digest(graph: Graph, id: str) -> str:
    """A statement is known by its wording, and a link by its type and what its ends say."""
    links: dict[str, object] = {}
    while id not in links and (link := graph.connectors.get(id) or graph.stances.get(id)):
        kind = link.type if isinstance(link, Stance) else "supports"
        links[id] = kind, sorted(_wording(graph, each) for each in link.inputs)
        id = link.target
    wording = _wording(graph, id)
    return sha256(json.dumps([*links.values(), wording]) if links else wording)[:12]


def _wording(graph: Graph, id: str) -> str:
    return " ".join((graph.statements.get(id) or Statement()).text.split())


def _is_as_recorded(debate: Document, id: str, graph: Graph) -> bool:
    """Whether a document's graph has an entry, in a version that the debate has no doubt about."""
    recorded = debate.wordings.get(id)
    return bool(graph.get(id)) and (not recorded or _digest(graph, id) in recorded.split())


def changed_entries(debate: Document) -> dict[str, Version]:
    """Each entry that has a version which was not recorded, with the first such version."""
    changed: dict[str, Version] = {}
    for version in _versions(debate) if debate.wordings else ():
        if not _is_as_recorded(debate, version.id, version.graph):
            changed.setdefault(version.id, version)
    return changed


def has_digests(debate: Document, key: str) -> bool:
    return any(key_of(id) == key for id in debate.wordings)


def likeness(debate: Document, key: str, document: Document) -> float:
    """Which share of the entries that a debate names under a key a document has, as recorded."""
    if document.is_debate or not document.statements:
        return 0
    graphs = [qualified_graph(key, graph_of(document, name)) for name in document.reading_names]
    named = {id for id in debate.mentions if key_of(id) == key}
    fitting = [id for id in named if any(_is_as_recorded(debate, id, graph) for graph in graphs)]
    return len(fitting) / len(named) if named else 1


def recording(debate: Document) -> Document:
    """The debate with a digest for each entry that it names, and for no other."""
    if not debate.is_debate:
        return debate
    named = dict.fromkeys(filter(key_of, debate.mentions))
    wordings = {id: digests for id, digests in debate.wordings.items() if id in named}
    if new := named.keys() - wordings.keys():
        wordings |= _present_digests(debate, new)
    return debate if wordings == debate.wordings else replace(debate, wordings=wordings)


def confirmed(debate: Document, id: str) -> Document:
    """The debate with the digests of all present versions of an entry."""
    return replace(debate, wordings={**debate.wordings, **_present_digests(debate, {id})})


def _present_digests(debate: Document, ids: set[str]) -> dict[str, str]:
    found = defaultdict(list)
    for version in _versions(debate):
        if version.id in ids:
            found[version.id].append(version.digest)
    return {id: " ".join(dict.fromkeys(digests)) for id, digests in found.items()}


def _versions(debate: Document) -> Iterator[Version]:
    """The entries of its documents that each reading of a debate names, the main reading first."""
    own = replace(debate, readings={}) if debate.readings else debate
    yield from _named(own.mentions, brought_graphs(debate, {}), None)
    for name, changes in debate.readings.items():
        ids = changes.mentions
        if changes.use:
            ids += without(own, {*changes.drop, *changes.replace}).mentions
        yield from _named(ids, brought_graphs(debate, changes.use), name if changes.use else None)


def _named(ids: tuple[str, ...], graphs: dict[str, Graph], name: str | None) -> Iterator[Version]:
    for id in dict.fromkeys(ids):
        if (graph := graphs.get(key_of(id))) and graph.get(id):
            yield Version(id, graph, name)
