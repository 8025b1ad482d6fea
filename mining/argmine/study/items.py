"""Aligned entries as items with a label from each annotator. Every figure comes from these."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from argmine.document.model import Candidate, Connector, Document, Graph, Link, Stance, Statement
from argmine.document.spans import set_aside_in
from argmine.study.alignment import align, align_cues, normalised
from argmine.text.coverage import Coverage
from argmine.text.paragraphs import paragraphs

# The label of an item that is merely there or not.
FOUND = "1"
# The label of an entry that has no speaker, or no rating.
NOT_GIVEN = "(none)"

Pair = tuple[str, str]


class Item(NamedTuple):
    measure: str
    # The annotators who were compared. One with no label does not have the item.
    compared: tuple[str, ...]
    labels: Mapping[str, str]
    # Where each annotator's file has it.
    ids: Mapping[str, str]


@dataclass(frozen=True)
class Analysis:
    """One reading by one annotator, with its statements' statuses and its connectors' types."""

    graph: Graph
    statuses: Mapping[str, str] = field(default_factory=dict)
    types: Mapping[str, str] = field(default_factory=dict)


def cue_items(candidates: Mapping[str, Sequence[Candidate]]) -> Iterator[Item]:
    """A candidate that is still open is only a suggestion, and is left out."""
    decided = {name: [c for c in own if c.disposition] for name, own in candidates.items()}
    compared = tuple(candidates)
    for group in align_cues(decided):
        cues = {name: decided[name][index] for name, index in group.items()}
        ids = {name: cue.cue for name, cue in cues.items()}
        yield Item("candidates", compared, dict.fromkeys(cues, FOUND), ids)
        yield Item("dispositions", compared, {n: str(c.disposition) for n, c in cues.items()}, ids)


def set_aside_items(documents: Mapping[str, Document]) -> Iterator[Item]:
    """An item for each paragraph of which someone has set more than half aside."""
    aside = {name: Coverage([set_aside_in(d)]) for name, d in documents.items() if d.set_aside}
    text = next((documents[name].text or "" for name in aside), "")
    for number, (start, end) in enumerate(paragraphs(text), 1):
        names = [n for n, own in aside.items() if 2 * own.shared(((start, end),)) > end - start]
        if names:
            ids = dict.fromkeys(names, f"paragraph {number}")
            yield Item("set_aside", tuple(documents), dict.fromkeys(names, FOUND), ids)


def graph_items(analyses: Mapping[str, Analysis], min_overlap: float) -> list[Item]:
    graphs = {name: analysis.graph for name, analysis in analyses.items()}
    alignment, compared, items = align(graphs, min_overlap), tuple(analyses), []

    def add(measure: str, ids: Mapping[str, str], label: Callable[[str, str], str | None]) -> None:
        if labels := {name: found for name, id in ids.items() if (found := label(name, id))}:
            items.append(Item(measure, compared, labels, ids))

    def rating(name: str, id: str) -> str:
        entry = graphs[name].get(id)
        return (entry.strength if entry else None) or NOT_GIVEN

    for group in alignment.statements:
        add("statements", group, lambda *_: FOUND)
        equal: dict[Hashable, dict[str, str]] = defaultdict(dict)
        for name, id in group.items():
            equal[_extent(graphs[name].statements[id])][name] = id
        for ids in equal.values():
            add("statements_exact", ids, lambda *_: FOUND)
        add("main_claims", group, lambda name, id: _found(id in graphs[name].main_claims))
        add("speakers", group, lambda name, id: graphs[name].statements[id].speaker or NOT_GIVEN)
        add("ratings", group, rating)
        add("outcome", group, lambda name, id: analyses[name].statuses.get(id))
    for group in alignment.links:
        add("stance_types", group, lambda name, id: graphs[name].stances.get(id, Stance()).type)
        add("ratings", group, rating)
        add("types", group, lambda name, id: analyses[name].types.get(id))
    return items + list(_arrow_items(graphs, alignment.numbers()))


def _found(is_there: bool) -> str | None:
    return FOUND if is_there else None


def _extent(statement: Statement) -> Hashable:
    return statement.at or normalised(statement.text)


def _arrow_items(
    graphs: Mapping[str, Graph], numbers: Mapping[tuple[str, str], int]
) -> Iterator[Item]:
    """An item for each input and what it bears on, so that a missed lever costs only itself."""
    roles: dict[tuple[int, int], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    ids: dict[tuple[int, int], dict[str, str]] = defaultdict(dict)
    for name, graph in graphs.items():
        for link in graph.links.values():
            for id in link.inputs:
                arrow = numbers[name, id], numbers[name, link.target]
                roles[arrow][name].add(role_of(link, id))
                ids[arrow][name] = f"{id}>{link.target}"
    compared = tuple(graphs)
    for arrow in sorted(roles):
        labels = {name: "+".join(sorted(own)) for name, own in roles[arrow].items()}
        yield Item("links", compared, dict.fromkeys(labels, FOUND), ids[arrow])
        yield Item("roles", compared, labels, ids[arrow])


def role_of(link: Link, id: str) -> str:
    if not isinstance(link, Connector):
        return "stance"
    if id == link.lever_statement:
        return "lever"
    # Which of several joint premises is written first means nothing.
    return "joint" if link.joint_with else "premise"
