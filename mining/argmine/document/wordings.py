"""The digests by which a debate notices that an entry which it names has come to mean another.

`Document.wordings` has, for each such entry, its digests as of when it was linked or confirmed.
There are several where the debate's readings have its document word the entry differently.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from argmine.document.debate import brought_graphs, qualified_graph
from argmine.document.mentions import without
from argmine.document.model import Document, Graph, Stance, Statement
from argmine.document.qualified import key_of
from argmine.document.readings import graph_of
from argmine.text.display import shorten
from argmine.text.source import sha256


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
